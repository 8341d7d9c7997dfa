//! A position as the searches see it: classes of answers, each with the number of boards whose secrets it holds.
//!
//! Which board is which makes no difference to play, so one position stands for all their orders.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use crate::game::Guess;
use crate::kernel::Measure;
use crate::matrix::{Answer, Bitset, Pool, SearchMatrix};
use crate::search::Node;
use crate::tree::figures::can_be_summed;

/// A set of answers in rising order. It keeps what has been found out about it, for all the positions that have it.
pub struct Class {
    pub answers: SmallVec<[Answer; 8]>,
    /// Each [`Measure`] of each guess.
    pub measured: [OnceLock<Vec<f32>>; Measure::COUNT],
    /// The lanes that tell all its answers apart.
    pub separators: OnceLock<Bitset>,
}

#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub class: &'a Class,
    pub boards: usize,
}

#[derive(Clone)]
pub struct Position<'a> {
    /// In the order of their first answers. No answer is in two.
    pub groups: SmallVec<[Group<'a>; 4]>,
}

/// The weight of some deals, and of those among them in which the likeliest word is no secret.
#[derive(Clone, Copy)]
pub struct Mass {
    pub all: i128,
    pub missed: i128,
}

/// A position spelled as a list of answers, which is what a [`Table`](crate::search::Table) knows positions by.
pub struct Key(SmallVec<[Answer; 64]>, u32);

impl Class {
    pub fn new(answers: &[Answer]) -> Self {
        Self { answers: answers.into(), measured: Default::default(), separators: OnceLock::new() }
    }
}

impl<'a> Group<'a> {
    pub fn set(self) -> &'a [Answer] {
        &self.class.answers
    }

    /// The candidates that are no secret. With none, the group is *certain*.
    pub fn surplus(self) -> usize {
        self.set().len() - self.boards
    }

    /// The group's boards for each unit of its answers' weight.
    fn share(self, matrix: &SearchMatrix) -> f64 {
        self.boards as f64 / matrix.load(self.set()).total.max(1) as f64
    }

    /// The weight of the group's deals in which `absent` is no secret.
    fn weight(self, matrix: &SearchMatrix, absent: Option<Answer>) -> i128 {
        if let Some(weight) = matrix.even_weight(self.set()) {
            let present = self.set().len()
                - usize::from(absent.is_some_and(|own| self.set().binary_search(&own).is_ok()));
            return (0..self.boards)
                .map(|taken| present.saturating_sub(taken) as i128 * i128::from(weight))
                .product();
        }
        let present = self.set().iter().filter(|&&answer| Some(answer) != absent);
        if self.boards == 1 {
            return present.map(|&answer| matrix.weight(answer)).sum::<u64>().into();
        }
        // For each number of boards, the weight of their deals from the answers so far.
        let mut deals: SmallVec<[i128; 8]> = smallvec![0; self.boards + 1];
        deals[0] = 1;
        for &answer in present {
            for boards in (1..=self.boards).rev() {
                deals[boards] += deals[boards - 1] * i128::from(matrix.weight(answer) * boards as u64);
            }
        }
        deals[self.boards]
    }

    fn mass(self, matrix: &SearchMatrix) -> Mass {
        if self.boards == 1 {
            let load = matrix.load(self.set());
            return Mass { all: load.total.into(), missed: (load.total - load.heaviest).into() };
        }
        let heaviest = self.set().iter().copied().max_by_key(|&answer| matrix.weight(answer));
        Mass { all: self.weight(matrix, None), missed: self.weight(matrix, heaviest) }
    }
}

impl<'a> Position<'a> {
    pub fn new(groups: impl IntoIterator<Item = Group<'a>>) -> Self {
        let mut groups: SmallVec<[Group; 4]> = groups.into_iter().collect();
        groups.sort_unstable_by_key(|group| group.set()[0]);
        Self { groups }
    }

    pub fn boards(&self) -> usize {
        self.groups.iter().map(|group| group.boards).sum()
    }

    pub fn classes(&self) -> Vec<&'a Class> {
        self.groups.iter().map(|group| group.class).collect()
    }

    pub fn is_won(&self) -> bool {
        self.groups.is_empty()
    }

    /// Whether every secret is known.
    pub fn is_settled(&self) -> bool {
        self.groups.iter().all(|group| group.surplus() == 0)
    }

    /// A word that is known to be a secret.
    ///
    /// Playing it at once loses nothing. Any strategy has to play it at some turn, and may as well move it to the
    /// front and ignore what it shows: each deal then gets the same guesses, and its game is no longer.
    pub fn certain(&self, matrix: &SearchMatrix) -> Option<Guess> {
        self.groups.iter().find(|group| group.surplus() == 0).map(|group| matrix.guess_of(group.set()[0]))
    }

    /// The first word of a group with the least surplus. A playbook leaves that guess out.
    pub fn obvious(&self, matrix: &SearchMatrix) -> Guess {
        let group = self.groups.iter().min_by_key(|group| group.surplus()).expect("some board is open");
        matrix.guess_of(group.set()[0])
    }

    /// The position without its certain groups.
    pub fn uncertain(&self) -> Self {
        Self { groups: self.groups.iter().copied().filter(|group| group.surplus() > 0).collect() }
    }

    /// The candidates of all boards, by their [chances](Self::chance_of) and then in list order.
    pub fn candidates(&self, matrix: &SearchMatrix) -> Vec<Guess> {
        let mut all: SmallVec<[(f64, Guess); 32]> = SmallVec::new();
        for group in &self.groups {
            let share = group.share(matrix);
            let with_chance = |&answer| (share * matrix.weight(answer) as f64, matrix.guess_of(answer));
            all.extend(group.set().iter().map(with_chance));
        }
        all.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        all.into_iter().map(|(_, guess)| guess).collect()
    }

    /// The chance that `guess` hits, if the boards were independent.
    pub fn chance_of(&self, matrix: &SearchMatrix, guess: Guess) -> f64 {
        let group = self.groups.iter().find(|group| matrix.is_among(guess, group.set()));
        group.map_or(0.0, |group| group.share(matrix) * matrix.game.weight(guess) as f64)
    }

    pub fn has(&self, matrix: &SearchMatrix, guess: Guess) -> bool {
        self.groups.iter().any(|group| matrix.is_among(guess, group.set()))
    }

    /// Whether `guess` tells anything.
    pub fn is_split_by(&self, matrix: &SearchMatrix, guess: Guess) -> bool {
        self.groups.iter().any(|group| matrix.splits(guess, group.set()))
    }

    /// The most guesses that can miss, if each tells something or hits. A split lowers this by one at least, and a hit
    /// never raises it.
    pub fn doubt(&self) -> u32 {
        self.groups.iter().map(|group| group.set().len() as u32 - 1).sum()
    }

    /// The number of deals, or `u64::MAX` if there are more.
    pub fn deals(&self) -> u64 {
        let choices = self.groups.iter().flat_map(|group| group.surplus() + 1..=group.set().len());
        choices.fold(1, |deals, choices| deals.saturating_mul(choices as u64))
    }

    /// The number of deals that differ in more than their order.
    pub fn unordered_deals(&self) -> f64 {
        let sets = |group: &Group| {
            (1..=group.boards).map(|at| (group.surplus() + at) as f64 / at as f64).product::<f64>()
        };
        self.groups.iter().map(sets).product()
    }

    /// Whether the masses and costs of this position, and of all that follow it, can be summed without overflow.
    pub fn can_be_weighed(&self, matrix: &SearchMatrix) -> bool {
        can_be_summed(
            self.groups.iter().map(|group| (matrix.load(group.set()).total, group.set().len(), group.boards)),
        )
    }

    pub fn mass(&self, matrix: &SearchMatrix) -> Mass {
        let both =
            |a: Mass, b: Mass| Mass { all: a.all * b.all, missed: (a.missed * b.all).min(a.all * b.missed) };
        self.groups.iter().map(|group| group.mass(matrix)).reduce(both).unwrap_or(Mass { all: 1, missed: 0 })
    }

    /// The weight of the deals in which `guess` is no secret.
    pub fn missed_by(&self, matrix: &SearchMatrix, guess: Guess) -> i128 {
        self.groups.iter().map(|group| group.weight(matrix, matrix.answer_of(guess))).product()
    }

    /// The position's key when `spare` guesses may miss. `kind` tells apart the questions that share a table.
    pub fn key(&self, spare: u32, kind: u16) -> Key {
        let mut spelled = smallvec![Answer(kind)];
        for group in &self.groups {
            spelled.extend([Answer(group.boards as u16), Answer(group.set().len() as u16)]);
            spelled.extend_from_slice(group.set());
        }
        Key(spelled, spare.min(self.doubt()))
    }
}

impl Key {
    /// The key as a table takes it. `None` if it is longer than a table's keys can be.
    pub fn node(&self) -> Option<Node<'_>> {
        (self.0.len() <= u16::MAX.into()).then_some(Node { set: &self.0, pool: &Pool::Free, turns: self.1 })
    }
}
