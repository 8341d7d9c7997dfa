//! The questions that a search matrix asks of every guess at once.

use super::{Answer, Bitset, SearchMatrix};
use crate::game::Guess;
use crate::kernel::{BLOCK, Rooms, Separation};
use crate::{parallel, tuning};

impl SearchMatrix {
    /// Calls `visit(guess, classes)` for each of `lanes` that makes at least `floor` classes of
    /// `set`. The visitor returns the floor from then on. Equal counts arrive in lane order.
    pub fn sweep(
        &self,
        set: &[Answer],
        lanes: &Bitset,
        mut floor: usize,
        mut visit: impl FnMut(Guess, usize) -> usize,
    ) {
        if floor > set.len() {
            return;
        }
        let known = (set.len() == self.width() && set.len() >= 500).then(|| self.opening_classes());
        if known.is_none() && self.is_worth_sweeping(set, lanes) {
            let visit = &mut |lane, classes| visit(self.guess_at(lane), classes);
            return self
                .columns
                .with(set, |planes, set| self.kernel.sweep(planes, set, lanes.words(), floor, visit));
        }
        let slab = self.slab(set, self.count(lanes));
        for lane in lanes.iter() {
            if floor > set.len() {
                return;
            }
            let classes = known.map_or_else(|| slab.classes(self.guess_at(lane)), |known| known[lane]);
            if classes >= floor {
                floor = visit(self.guess_at(lane), classes);
            }
        }
    }

    /// Whether [`SearchMatrix::sweep_rooms`] takes these `lanes`, and is quicker than their rows.
    pub fn can_sweep_rooms(&self, lanes: &Bitset) -> bool {
        self.codes() <= tuning::SIZED_CODES && !self.is_sparse(lanes, self.codes() / 4)
    }

    /// As [`SearchMatrix::sweep`], with the places that the classes take in `rooms` instead of their number.
    pub fn sweep_rooms(
        &self,
        (set, rooms): (&[Answer], Rooms),
        lanes: &Bitset,
        floor: usize,
        mut visit: impl FnMut(Guess, usize) -> usize,
    ) {
        let visit = &mut |lane, taken| visit(self.guess_at(lane), taken);
        self.columns.with(set, |planes, set| {
            self.kernel.sweep_rooms(planes, (set, rooms), lanes.words(), floor, visit)
        });
    }

    /// Each of `lanes` that splits `set`, with its number of classes. The most classes come first, then earlier lanes.
    pub fn by_classes(&self, set: &[Answer], lanes: &Bitset) -> Vec<(usize, Guess)> {
        let mut ranks = vec![Vec::new(); set.len().min(self.codes()) + 1];
        self.sweep(set, lanes, 2, |guess, classes| {
            ranks[classes].push((classes, guess));
            2
        });
        ranks.reverse();
        ranks.concat()
    }

    /// Whether the planes are quicker than the rows at counting the classes that `lanes` make of `set`.
    #[inline]
    pub(super) fn is_worth_sweeping(&self, set: &[Answer], lanes: &Bitset) -> bool {
        !self.is_sparse(lanes, if set.len() > 64 { 8 } else { 1 }) && self.columns.can_sweep(set.len())
    }

    fn opening_classes(&self) -> &[usize] {
        parallel::found_once(&self.opening_classes, || self.count_opening_classes()).as_slice()
    }

    /// The number of classes that each lane makes of all the answers.
    fn count_opening_classes(&self) -> Vec<usize> {
        let guesses = &self.lanes.guesses;
        if !self.columns.can_sweep(self.width()) {
            // Codes of two bytes are numbered without gaps, from one, and the win is zero.
            let highest = |guess| self.rows::<u16>().of(guess).iter().fold(0, |most, &code| code.max(most));
            let count =
                |&guess: &Guess| usize::from(highest(guess)) + usize::from(self.answer_of(guess).is_some());
            return parallel::map_runs(guesses, 1, |guesses| guesses.iter().map(count).collect());
        }
        let mut classes = vec![0; guesses.len()];
        self.columns.with(&self.all(), |planes, all| {
            parallel::fill(&mut classes, BLOCK, |block, classes| {
                let lanes = Bitset::of(guesses.len(), (block * BLOCK..).take(classes.len()));
                self.kernel.sweep(planes, all, lanes.words(), 1, &mut |lane, count| {
                    classes[lane % BLOCK] = count;
                    1
                });
            });
        });
        classes
    }

    /// Keeps those of `lanes` that leave all of `set` in one class.
    pub fn keep_together(&self, set: &[Answer], lanes: &mut Bitset) {
        if !self.is_sparse(lanes, 1) {
            return self
                .columns
                .with(set, |planes, set| self.kernel.keep_together(planes, set, lanes.words_mut()));
        }
        let few: Vec<usize> = lanes.iter().collect();
        few.iter().for_each(|&lane| self.prefetch(self.guess_at(lane), set));
        for lane in few {
            if self.splits(self.guess_at(lane), set) {
                lanes.remove(lane);
            }
        }
    }

    /// Whether the rows of `lanes` are quicker than the planes, a word of which costs as much as `per_word` rows.
    fn is_sparse(&self, lanes: &Bitset, per_word: usize) -> bool {
        self.count(lanes) <= per_word * lanes.words().len()
    }

    /// Whether one of `lanes` tells all of `set` apart.
    pub fn can_separate(&self, set: &[Answer], lanes: &Bitset) -> bool {
        let mut found = false;
        self.sweep(set, lanes, set.len(), |_, _| {
            found = true;
            usize::MAX
        });
        found
    }

    /// A subset of `set` that none of `lanes` tells apart, if there is one. Among many lanes it is small.
    pub fn inseparable(&self, set: &[Answer], lanes: &Bitset) -> Option<Vec<Answer>> {
        if self.is_sparse(lanes, 1) {
            return (!lanes.iter().any(|lane| self.separates(self.guess_at(lane), set)))
                .then(|| set.to_vec());
        }
        self.columns.with(set, |planes, numbers| match self.kernel.separate(planes, numbers, lanes.words()) {
            Separation::By(_) => None,
            Separation::Blocked(places) => Some(places.into_iter().map(|at| set[at]).collect()),
        })
    }
}
