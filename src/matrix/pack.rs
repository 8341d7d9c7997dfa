//! A small position on a matrix of its own.
//!
//! In the restricted modes a position soon has a few dozen answers and far fewer legal guesses than
//! the game. A pack numbers both afresh, so that a set of answers is one word and a set of guesses a
//! few vectors, and everything that a search asks of it stays in the cache.

use super::hints::Hints;
use super::{Answer, Roster};
use crate::kernel::Strip;

/// Some answers of a pack, a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Members(pub u64);

impl Members {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn has(self, member: usize) -> bool {
        self.0 >> member & 1 == 1
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn without(self, member: usize) -> Self {
        Self(self.0 & !(1 << member))
    }

    /// The members that come before `member`.
    #[inline(always)]
    pub fn before(self, member: usize) -> Self {
        Self(self.0 & !(u64::MAX << member))
    }
}

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then_some(self.first())?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// Up to 64 answers, and the guesses that are legal for them, each in a lane of its own.
///
/// A guess is a list of yes-or-no *questions* about the secret, and answers that agree on all of
/// them share a class. In a game of letters the questions are its hints. Elsewhere they are the bits
/// of its codes.
pub struct Pack<'a> {
    pub roster: Roster<'a>,
    answers: Vec<Answer>,
    /// In a game without letters, the numbers of the questions of each lane, `bits` of them.
    numbers: Vec<u32>,
    bits: usize,
    /// For each question, the answers that say yes.
    yes: Vec<Members>,
    /// For each pair of answers, the lanes that tell them apart.
    apart: Vec<Strip>,
}

impl<'a> Pack<'a> {
    pub const MOST_ANSWERS: usize = 64;

    /// `roster` must hold all of `answers`, as every pool does.
    pub fn new(roster: Roster<'a>, answers: Vec<Answer>) -> Self {
        assert!(answers.len() <= Self::MOST_ANSWERS);
        let (matrix, apart) = (roster.matrix, Vec::with_capacity(pairs_below(answers.len()) * roster.strips));
        let mut pack = Self { roster, answers, numbers: Vec::new(), bits: 0, yes: Vec::new(), apart };
        matrix.kernel.compiled(
            #[inline(always)]
            || match matrix.hints() {
                Some(hints) => pack.ask_hints(hints),
                None => pack.ask_codes(),
            },
        );
        pack
    }

    #[inline(always)]
    fn ask_hints(&mut self, hints: &Hints) {
        let Self { roster, answers, yes, apart, .. } = self;
        let hints_of = |member: usize| hints.of(roster.matrix.guess_of(answers[member]));
        *yes = vec![Members(0); hints.count()];
        for member in 0..answers.len() {
            hints_of(member).iter().for_each(|&hint| yes[hint as usize].0 |= 1 << member);
        }
        // A guess tells two words apart if it has a hint that only one of them has.
        for later in 0..answers.len() {
            for earlier in 0..later {
                let (ours, theirs) = (hints_of(later), hints_of(earlier));
                let mut differences = 0_u64;
                for (at, (&our, &their)) in ours.iter().zip(theirs).enumerate() {
                    differences |= u64::from(!yes[our as usize].has(earlier)) << at;
                    differences |= u64::from(!yes[their as usize].has(later)) << (32 + at);
                }
                let start = apart.len();
                apart.resize(start + roster.strips, Strip::NONE);
                let holders = |at: usize| roster.holders(if at < 32 { ours[at] } else { theirs[at - 32] });
                if let [only] = &mut apart[start..] {
                    let mut lanes = Strip::NONE;
                    for at in Members(differences) {
                        lanes |= holders(at)[0];
                    }
                    *only = lanes;
                    continue;
                }
                for at in Members(differences) {
                    apart[start..]
                        .iter_mut()
                        .zip(holders(at))
                        .for_each(|(lanes, &holders)| *lanes |= holders);
                }
            }
        }
    }

    #[inline(always)]
    fn ask_codes(&mut self) {
        let Roster { matrix, ref guesses, strips, .. } = self.roster;
        let bits = matrix.codes().next_power_of_two().ilog2() as usize;
        (self.bits, self.numbers) = (bits, (0..(guesses.len() * bits) as u32).collect());
        self.yes = vec![Members(0); self.numbers.len()];
        let mut planes = vec![Strip::NONE; self.answers.len() * strips * bits];
        for (lane, &guess) in guesses.iter().enumerate() {
            for (member, &answer) in self.answers.iter().enumerate() {
                for bit in Members(matrix.code(guess, answer) as u64) {
                    self.yes[lane * bits + bit].0 |= 1 << member;
                    planes[(member * strips + lane / Strip::LANES) * bits + bit].insert(lane);
                }
            }
        }
        let code = |member: usize, strip: usize| &planes[(member * strips + strip) * bits..][..bits];
        for later in 0..self.answers.len() {
            for earlier in 0..later {
                for strip in 0..strips {
                    let mut lanes = Strip::NONE;
                    for (&ours, &theirs) in code(later, strip).iter().zip(code(earlier, strip)) {
                        lanes |= ours ^ theirs;
                    }
                    self.apart.push(lanes);
                }
            }
        }
    }

    /// Every answer.
    pub fn everyone(&self) -> Members {
        Members(u64::MAX >> (64 - self.answers.len()))
    }

    #[inline(always)]
    pub fn answer(&self, member: usize) -> Answer {
        self.answers[member]
    }

    pub fn answers(&self, set: Members) -> Vec<Answer> {
        set.map(|member| self.answers[member]).collect()
    }

    /// The answers of `set` that are in the pack.
    pub fn members(&self, set: &[Answer]) -> Members {
        let places = set.iter().filter_map(|answer| self.answers.binary_search(answer).ok());
        Members(places.fold(0, |members, place| members | 1 << place))
    }

    #[inline(always)]
    fn questions(&self, lane: usize) -> &[u32] {
        match self.roster.matrix.hints() {
            Some(hints) => hints.of(self.roster.guess_at(lane)),
            None => &self.numbers[lane * self.bits..][..self.bits],
        }
    }

    /// Calls `visit` with each class of over `size` answers that `lane` makes of `set`. `size` is at least one.
    #[inline(always)]
    pub fn classes(&self, lane: usize, mut set: Members, size: usize, mut visit: impl FnMut(Members)) {
        while set.len() > size {
            let (witness, mut class) = (set.first(), set.0);
            for &question in self.questions(lane) {
                let yes = self.yes[question as usize];
                class &= yes.0 ^ u64::from(yes.has(witness)).wrapping_sub(1);
            }
            set.0 ^= class;
            if Members(class).len() > size {
                visit(Members(class));
            }
        }
    }

    /// Keeps those of `lanes` that stay legal once `lane` has been scored against `witness`.
    #[inline(always)]
    pub fn narrow(&self, lane: usize, witness: usize, lanes: &mut [Strip]) {
        if self.roster.matrix.hints().is_none() {
            return self.roster.keep_fitting(self.roster.guess_at(lane), self.answers[witness], lanes);
        }
        for &hint in self.questions(lane) {
            self.roster.follow(hint, self.yes[hint as usize].has(witness), lanes);
        }
    }

    /// The lanes of one strip that tell `member` from each of the earlier members of `set`.
    #[inline(always)]
    pub fn apart_from_earlier(&self, strip: usize, member: usize, set: Members) -> Strip {
        let (start, mut lanes) = (pairs_below(member) * self.roster.strips + strip, Strip::splat(true));
        for earlier in set.before(member) {
            lanes &= self.apart[start + earlier * self.roster.strips];
        }
        lanes
    }

    /// The lanes of one strip that leave all of `set` in one class.
    #[inline(always)]
    pub fn together(&self, strip: usize, set: Members) -> Strip {
        let (first, mut split) = (set.first(), Strip::NONE);
        for member in set.without(first) {
            split |= self.apart[(pairs_below(member) + first) * self.roster.strips + strip];
        }
        !split
    }

    /// Whether one of `lanes` tells all of `set` apart.
    #[inline(always)]
    pub fn can_separate(&self, set: Members, lanes: &[Strip]) -> bool {
        'strips: for (strip, &(mut alive)) in lanes.iter().enumerate() {
            for member in set.without(set.first()) {
                alive &= self.apart_from_earlier(strip, member, set);
                if !alive.any() {
                    continue 'strips;
                }
            }
            return true;
        }
        false
    }
}

/// The number of pairs among the first `members` answers.
#[inline(always)]
fn pairs_below(members: usize) -> usize {
    members * members.wrapping_sub(1) / 2
}
