//! Decides whether a position can always be won in time.
//!
//! Each board takes one guess that hits it, so the limit is counted as the *spare* guesses, which may miss. Two facts
//! are used throughout: a strategy for some deals serves any part of them, and every guess is always legal.

use super::position::{Class, Position};
use super::scores::least;
use super::split::{Listing, Outcome, Split};
use super::stage::Stage;
use crate::game::Guess;
use crate::matrix::{Answer, Bitset};
use crate::score::Formula;
use crate::search::{Event, Stopped};
use crate::tuning::Shortcut;
use crate::{parallel, tuning};

/// How a search goes about it. Whatever it finds is sure, but only a full one refutes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The guesses to try at each position, or all.
    pub width: Option<u16>,
    /// Whether the position is shared among the threads.
    pub is_wide: bool,
}

/// Why a guess is not sure to win.
enum Failure {
    Stopped,
    /// It can miss and leave these sets, each with its boards.
    Miss(Vec<(Vec<Answer>, usize)>),
    Other,
}

impl From<Stopped> for Failure {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl Effort {
    fn below(self) -> Self {
        Self { is_wide: false, ..self }
    }
}

impl Stage<'_> {
    /// A guess that is sure to win, from the narrowest search that finds one.
    pub fn any_sure_guess(self, position: &Position, spare: u32) -> Result<Option<Guess>, Stopped> {
        let attempts = tuning::SURE_WIDTHS
            .iter()
            .map(|&width| self.sure_guess(position, spare, Effort { width, is_wide: false }));
        attempts.filter_map(Result::transpose).next().transpose()
    }

    /// Whether there is a sure win that starts with the `forced` guesses.
    pub fn is_sure(
        self,
        position: &Position,
        forced: &[Guess],
        spare: u32,
        effort: Effort,
    ) -> Result<bool, Stopped> {
        match forced {
            _ if position.is_won() => Ok(true),
            [] => Ok(self.sure_guess(position, spare, effort)?.is_some()),
            _ => match self.hold(position, forced, spare, effort) {
                Err(Failure::Stopped) => Err(Stopped),
                outcome => Ok(outcome.is_ok()),
            },
        }
    }

    fn sure_guess(self, position: &Position, spare: u32, effort: Effort) -> Result<Option<Guess>, Stopped> {
        if let Some(certain) = position.certain(self.matrix) {
            // The certain words can also be played last, so a win on the other boards is enough.
            let narrow = Effort { width: effort.width.or(tuning::SURE_WIDTHS[0]), ..effort };
            let holds = self.takes(Shortcut::Uncertain)
                && self.is_sure(&position.uncertain(), &[], spare, narrow)?
                || self.is_sure(position, &[certain], spare, effort)?;
            return Ok(holds.then_some(certain));
        }
        if spare == 0 {
            return Ok(None);
        }
        self.visit(1)?;
        if let Some(guess) =
            self.separating_candidate(position).or_else(|| self.separator(&position.classes()))
        {
            return Ok(Some(guess));
        }
        if spare >= position.doubt() {
            return Ok(Some(self.best_by(position, &Formula::MostParts)));
        }
        let key = &position.key(spare, effort.width.unwrap_or(0));
        if let Some(known) = self.kept.sure.get(key).filter(|_| self.takes(Shortcut::Table)) {
            return Ok(known);
        }
        let fixed = if self.takes(Shortcut::Fixed) { self.fixed_guesses(position, spare)? } else { None };
        let found = match fixed {
            Some(fixed) => Some(fixed[0]),
            None => self.search(position, spare, effort)?,
        };
        self.kept.sure.put(key, found, |old, new| {
            debug_assert_eq!(old.is_some(), new.is_some(), "two searches of one width disagree");
            old
        });
        Ok(found)
    }

    /// Tries the guesses in the order of their numbers of classes.
    fn search(self, position: &Position, spare: u32, effort: Effort) -> Result<Option<Guess>, Stopped> {
        let matrix = self.matrix;
        let mut lanes = if spare == 1 && self.takes(Shortcut::Unblocking) {
            self.unblocking(position)
        } else {
            self.lanes().clone()
        };
        if matrix.count(&lanes) == 0 {
            return Ok(None);
        }
        let mut costs = self.costs(position, &Formula::MostParts);
        let mut barred = self.lanes().clone();
        barred -= &lanes;
        barred.iter().for_each(|lane| costs[matrix.guess_at(lane).index()] = f64::INFINITY);
        let mut guesses =
            least(&costs, &position.candidates(matrix), effort.width.map_or(usize::MAX, usize::from));
        // A guess that tells nothing only uses up a spare one.
        guesses.retain(|&guess| matrix.has(&lanes, guess) && costs[guess.index()] < -1.0);

        if effort.is_wide && effort.width.is_none() {
            let attempt = |at: usize| match self.hold(position, &guesses[at..=at], spare, effort.below()) {
                Ok(()) => Some(Ok(guesses[at])),
                Err(Failure::Stopped) => Some(Err(Stopped)),
                Err(_) => {
                    self.watch.report(Event::Left(guesses.len() - at - 1));
                    None
                }
            };
            return parallel::find_first(guesses.len(), attempt).transpose();
        }
        for guess in guesses {
            if !matrix.has(&lanes, guess) {
                continue;
            }
            match self.hold(position, &[guess], spare, effort) {
                Ok(()) => return Ok(Some(guess)),
                Err(Failure::Stopped) => return Err(Stopped),
                Err(Failure::Miss(left))
                    if spare > 1 && effort.width.is_none() && self.takes(Shortcut::Dominance) =>
                {
                    self.rule_out(left, spare - 1, &mut lanes)
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }

    /// Checks that the game is won after `guesses`, whatever they show.
    fn hold(self, position: &Position, guesses: &[Guess], spare: u32, effort: Effort) -> Result<(), Failure> {
        let (matrix, boards) = (self.matrix, position.boards());
        self.visit(boards)?;
        let split = Split::new(matrix, position, guesses[0]);
        let go_on = |outcome: &Outcome, later: &[Guess], spare: Option<u32>| match spare
            .map(|spare| self.is_sure(&outcome.position, later, spare, effort.below()))
            .transpose()?
        {
            Some(true) => Ok(()),
            _ if outcome.position.boards() < boards => Err(Failure::Other),
            _ => Err(Failure::Miss(
                outcome.position.groups.iter().map(|own| (own.set().to_vec(), own.boards)).collect(),
            )),
        };

        // Far fewer positions are left once the certain groups are dropped, and it is enough to win those.
        let misses = guesses.len() as u32 - u32::from(position.certain(matrix) == Some(guesses[0]));
        if let Some(left) =
            spare.checked_sub(misses).filter(|_| effort.width.is_some() && self.takes(Shortcut::Uncertain))
        {
            let refine = |split: Split, &guess: &Guess| split.refined(matrix, guess);
            let joint = (guesses.len() > 1)
                .then(|| guesses[1..].iter().fold(Split::new(matrix, position, guesses[0]), refine));
            let check = |outcome: &Outcome| go_on(outcome, &[], Some(left));
            match joint.as_ref().unwrap_or(&split).map((Listing::Uncertain, effort.is_wide), check, drop) {
                Err(Failure::Other) => {}
                settled => return settled,
            }
        }
        let check =
            |outcome: &Outcome| go_on(outcome, &guesses[1..], spare.checked_sub((!outcome.is_hit).into()));
        split.map((Listing::All, effort.is_wide), check, drop)
    }

    /// The lanes that can use up the last spare guess. Some word must be certain after it. A group whose answers repeat
    /// a class once for each of its boards can leave room in every class, so not all groups may be like that.
    fn unblocking(self, position: &Position) -> Bitset {
        let mut lanes = Bitset::of(self.matrix.game.guesses().len(), []);
        for group in &position.groups {
            match group.boards {
                1 => lanes |= self.separators(group.class),
                boards => lanes |= &self.nearly_separating(group.set(), boards),
            }
        }
        lanes
    }

    /// Takes from `lanes` the guesses that miss all of the sets `left` and split none. Any of them leaves those deals
    /// together, which are known to be lost with `spare` guesses.
    fn rule_out(self, mut left: Vec<(Vec<Answer>, usize)>, spare: u32, lanes: &mut Bitset) {
        let matrix = self.matrix;
        if spare == 1 && left.iter().all(|(set, boards)| self.is_blocked(set, *boards)) {
            left.iter_mut().for_each(|(set, boards)| self.shrink(set, *boards));
        }
        let mut useless = lanes.clone();
        for (set, _) in &left {
            match set[..] {
                [only] => {
                    matrix.lane_of(matrix.guess_of(only)).into_iter().for_each(|lane| useless.remove(lane))
                }
                _ => matrix.keep_together(set, &mut useless),
            }
        }
        *lanes -= &useless;
    }

    /// Whether no guess is [unblocking](Self::unblocking) for this group.
    fn is_blocked(self, set: &[Answer], boards: usize) -> bool {
        let mut is_blocked = set.len() > boards;
        if is_blocked {
            self.matrix.sweep(set, self.lanes(), set.len() + 1 - boards, |_, _| {
                is_blocked = false;
                usize::MAX
            });
        }
        is_blocked
    }

    /// Drops answers from a blocked `set` for as long as it stays so. More guesses fail to split a smaller set.
    fn shrink(self, set: &mut Vec<Answer>, boards: usize) {
        let mut step = set.len() / 2;
        while step > 0 {
            let mut start = 0;
            while start + step <= set.len() {
                let rest = [&set[..start], &set[start + step..]].concat();
                if self.is_blocked(&rest, boards) { *set = rest } else { start += step }
            }
            step = step.min(set.len()) / 2;
        }
    }

    /// A guess that tells apart the answers of each of `classes`.
    pub fn separator(self, classes: &[&Class]) -> Option<Guess> {
        let mut lanes = self.lanes().clone();
        for class in classes {
            lanes &= self.separators(class);
            lanes.iter().next()?;
        }
        lanes.iter().map(|lane| self.matrix.guess_at(lane)).min()
    }
}
