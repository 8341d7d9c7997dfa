//! The best fixed sets of guesses by a one-step score: exactly for one or two, by search for three.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use ahash::AHashMap;
use parking_lot::Mutex;

use crate::game::{Guess, Spelling, Symbol, tiles};
use crate::kernel::Tally;
use crate::matrix::{Answer, Counters, Matrix, with_rows};
use crate::score::{Contest, Cost, Formula, Group, Leaders, Scorer};
use crate::search::{Event, Stopped, Watch};
use crate::{parallel, tuning};

/// The cost of a set of guesses, and the guesses in list order.
pub type ScoredSet = (Cost, Vec<Guess>);

/// A search among `guesses` for the sets that best split the matrix's answers after `forced`.
pub struct Sets<'a> {
    pub matrix: &'a Matrix,
    pub watch: &'a Watch,
    pub forced: &'a [Guess],
    pub guesses: &'a [Guess],
}

/// The classes that some fixed guesses leave, which one more guess is to split.
struct OpenClasses<'a> {
    matrix: &'a Matrix,
    scorer: &'a Scorer,
    /// The classes of two or more answers, largest first.
    groups: Vec<Vec<Answer>>,
    /// The number of answers that are in no group.
    alone: usize,
}

impl OpenClasses<'_> {
    /// The cost of following with `guess`, unless that passes `most`.
    fn cost(&self, counters: &mut Counters, guess: Guess, most: Cost) -> Option<Cost> {
        let Self { matrix, scorer, .. } = *self;
        if !scorer.is_built_in() {
            let mut sizes = vec![1; self.alone];
            with_rows!(matrix, rows => for group in &self.groups {
                counters.histogram.sizes(rows.cells(guess, group, &mut counters.cells), |size| sizes.push(size));
            });
            return Some(scorer.of_sizes(sizes.into_iter(), true)).filter(|&cost| cost <= most);
        }
        // Built-in costs only grow as groups are added, so the sum can stop early.
        let mut sum = Tally { sum: 0, largest: 1 };
        for group in &self.groups {
            let Tally { sum: more, largest } = matrix.tally(counters, guess, group, &scorer.weights);
            sum = Tally { sum: sum.sum + more, largest: sum.largest.max(largest) };
            if scorer.of_tally(sum, matrix.width(), true) > most {
                return None;
            }
        }
        Some(scorer.of_tally(sum, matrix.width(), true))
    }

    /// The least cost of following with a guess that makes at most this number of `classes`.
    fn floor(&self, classes: usize) -> Cost {
        let alone = Group { answers: self.alone, classes: usize::MAX };
        let groups = self.groups.iter().map(|group| Group { answers: group.len(), classes });
        self.scorer.floor(&groups.chain([alone]).collect::<Vec<_>>(), true)
    }

    /// Offers the `fixed` guesses, which left these classes, with each of `others`.
    fn extend(&self, fixed: &[Guess], others: impl Iterator<Item = Guess>, podium: &Podium) {
        let counters = &mut self.matrix.counters();
        for other in others.filter(|other| !fixed.contains(other)) {
            if let Some(cost) = self.cost(counters, other, podium.most()) {
                podium.offer(cost, [fixed, &[other]].concat());
            }
        }
    }
}

/// The best sets so far, shared between threads.
struct Podium {
    leaders: Mutex<(Leaders<ScoredSet>, ahash::AHashSet<Vec<Guess>>)>,
    /// The highest cost with which a set can still join the leaders.
    most: AtomicU64,
}

impl Podium {
    fn new(count: usize) -> Self {
        Self {
            leaders: Mutex::new((Leaders::new(count), Default::default())),
            most: AtomicU64::new(Cost::MAX),
        }
    }

    fn most(&self) -> Cost {
        self.most.load(Ordering::Relaxed)
    }

    fn offer(&self, cost: Cost, mut set: Vec<Guess>) {
        set.sort_unstable();
        let (leaders, seen) = &mut *self.leaders.lock();
        if !seen.contains(&set) && leaders.offer((cost, set.clone())) {
            seen.insert(set);
            leaders.last().inspect(|(most, _)| self.most.store(*most, Ordering::Relaxed));
        }
    }

    fn into_sorted(self) -> Vec<ScoredSet> {
        self.leaders.into_inner().0.into_sorted()
    }
}

impl Sets<'_> {
    /// The best `count` sets of `words` guesses, and whether no other set can be better, or the search was stopped.
    pub fn best(
        &self,
        score: Formula,
        words: usize,
        count: usize,
    ) -> (Vec<ScoredSet>, Result<bool, Stopped>) {
        let (scorer, podium) = (&Scorer::new(score, self.matrix.width()), Podium::new(count));
        let is_exhaustive = words < 3 || self.guesses.len() <= tuning::EXHAUSTIVE_TRIPLE_GUESSES;
        let outcome = match words {
            1 => self.each(1, |_| self.extend(scorer, &[], self.guesses, &podium)),
            2 => self.pairs(scorer, &podium),
            _ if self.guesses.len() <= tuning::EXHAUSTIVE_TRIPLE_GUESSES => {
                self.each(self.guesses.len(), |last| {
                    for middle in 0..last {
                        let pair = [self.guesses[middle], self.guesses[last]];
                        self.extend(scorer, &pair, &self.guesses[..middle], &podium);
                    }
                })
            }
            _ => self.triples(scorer, &podium),
        };
        (podium.into_sorted(), outcome.map(|()| is_exhaustive))
    }

    /// Runs `job` on the numbers below `count`, in rising order and in parallel.
    fn each(&self, count: usize, job: impl Fn(usize) + Sync) -> Result<(), Stopped> {
        let left = AtomicUsize::new(count);
        let outcomes = parallel::try_numbers(true, count, &|at| {
            job(at);
            self.watch.report(Event::Left(left.fetch_sub(1, Ordering::Relaxed) - 1));
            self.watch.check()
        });
        outcomes.map(drop)
    }

    /// Offers `fixed` with each of `others`.
    fn extend(&self, scorer: &Scorer, fixed: &[Guess], others: &[Guess], podium: &Podium) {
        self.classes_after(scorer, fixed).extend(fixed, others.iter().copied(), podium);
    }

    /// The classes that the forced guesses and then `fixed` leave.
    fn classes_after<'a>(&'a self, scorer: &'a Scorer, fixed: &[Guess]) -> OpenClasses<'a> {
        let matrix = self.matrix;
        let mut groups = vec![matrix.all()];
        for &guess in self.forced.iter().chain(fixed) {
            for group in std::mem::take(&mut groups) {
                groups.extend(
                    matrix.partition(guess, &group).larger_than(1).iter().map(|class| class.to_vec()),
                );
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let alone = matrix.width() - groups.iter().map(Vec::len).sum::<usize>();
        OpenClasses { matrix, scorer, groups, alone }
    }

    /// Branch and bound over all pairs, each guess with the guesses that score better alone.
    fn pairs(&self, scorer: &Scorer, podium: &Podium) -> Result<(), Stopped> {
        let (matrix, all) = (self.matrix, self.matrix.all());
        let alone = Contest::new(scorer, matrix, &all, usize::MAX).among(self.guesses).winners();
        let classes: Vec<usize> = parallel::map(&alone, |scored| matrix.classes(scored.guess, &all));
        // Information is subadditive only before any other guess has been played.
        let is_subadditive = matches!(scorer.formula, Formula::Entropy) && self.forced.is_empty();
        self.each(alone.len(), |at| {
            let guess = alone[at].guess;
            let mut shared = is_subadditive.then(|| SharedLetters::new(matrix, scorer, guess));
            // H(a, b) ≤ H(a) + H(b) − H(what both reveal), which in costs reads as below.
            let mut could_inform = |other: usize| {
                shared.as_mut().is_none_or(|shared| {
                    let apart = alone[at].cost + alone[other].cost;
                    let beats = |common: Cost| apart.saturating_sub(common) <= podium.most();
                    beats(scorer.weights[all.len()]) && beats(shared.cost(alone[other].guess))
                })
            };
            let mut others: Vec<usize> = (0..at).filter(|&other| could_inform(other)).collect();
            if others.is_empty() {
                return;
            }
            // A guess makes no more classes of a group than of all the answers.
            let open = self.classes_after(scorer, &[guess]);
            let counts: Vec<usize> = (1..=matrix.codes()).collect();
            let needed = 1 + counts.partition_point(|&classes| open.floor(classes) > podium.most());
            others.retain(|&other| classes[other] >= needed);
            open.extend(&[guess], others.into_iter().map(|other| alone[other].guess), podium);
        })
    }

    /// Extends the most informative pairs, then swaps one guess at a time while that finds anything new.
    fn triples(&self, scorer: &Scorer, podium: &Podium) -> Result<(), Stopped> {
        let (seeds, mut outcome) = self.best(Formula::Entropy, 2, tuning::TRIPLE_SEEDS);
        let mut pairs: Vec<Vec<Guess>> = seeds.into_iter().map(|(_, pair)| pair).collect();
        let mut tried = ahash::AHashSet::new();
        let beam = Podium::new(tuning::TRIPLE_SEEDS.max(podium.leaders.lock().0.count()));
        loop {
            pairs.retain(|pair| tried.insert(pair.clone()));
            if pairs.is_empty() {
                break;
            }
            let round = self.each(pairs.len(), |at| self.extend(scorer, &pairs[at], self.guesses, &beam));
            outcome = outcome.and(round.map(|()| true));
            if outcome.is_err() {
                break;
            }
            let without = |set: &[Guess], skip| [&set[..skip], &set[skip + 1..]].concat();
            let leaders = &beam.leaders.lock().0;
            pairs = leaders.iter().flat_map(|(_, set)| (0..3).map(move |skip| without(set, skip))).collect();
        }
        beam.into_sorted().into_iter().for_each(|(cost, set)| podium.offer(cost, set));
        outcome.map(drop)
    }
}

/// What two guesses both reveal: which of the letters that they share are in the answer.
struct SharedLetters<'a> {
    scorer: &'a Scorer,
    spelling: Option<&'a Spelling>,
    letters: Vec<Symbol>,
    /// How many answers have each subset of `letters`.
    answers: AHashMap<usize, usize>,
    costs: Vec<Option<Cost>>,
}

impl<'a> SharedLetters<'a> {
    fn new(matrix: &'a Matrix, scorer: &'a Scorer, guess: Guess) -> Self {
        let spelling = matrix.game.letters();
        // Any of the letters give a valid bound, and a few keep the table of subsets small.
        let letters: Vec<Symbol> = spelling
            .into_iter()
            .flat_map(|spelling| tiles::letters(spelling.word(guess)))
            .map(|(letter, _)| letter)
            .take(8)
            .collect();
        let costs = vec![None; 1 << letters.len()];
        let mut shared = Self { scorer, spelling, letters, answers: AHashMap::new(), costs };
        let partition = matrix.partition(guess, &matrix.all());
        let classes = partition.classes().map(|class| (matrix.guess_of(class[0]), class.len()));
        for (member, size) in classes.chain(partition.wins.then_some((guess, 1))) {
            let subset = shared.subset(member);
            *shared.answers.entry(subset).or_default() += size;
        }
        shared
    }

    fn subset(&self, word: Guess) -> usize {
        let word = self.spelling.map_or(&[][..], |spelling| spelling.word(word));
        self.letters.iter().fold(0, |subset, letter| subset << 1 | usize::from(word.contains(letter)))
    }

    /// The cost of splitting the answers by just the letters that `other` has too.
    fn cost(&mut self, other: Guess) -> Cost {
        let common = self.subset(other);
        *self.costs[common].get_or_insert_with(|| {
            let mut sizes = vec![0; common + 1];
            self.answers.iter().for_each(|(subset, size)| sizes[subset & common] += size);
            sizes.into_iter().map(|size| self.scorer.weights[size]).sum()
        })
    }
}
