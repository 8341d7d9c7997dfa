//! Every switch and threshold of the exact searches, in one table.
//!
//! No optimum depends on any of them. The property tests show that by setting them at random, with
//! thresholds low enough for games that brute force can solve.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

macro_rules! table {
    (
        rules { $($(#[doc = $rule_doc:literal])+ $rule:ident,)+ }
        thresholds { $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $shipped:expr, tested in $range:expr,)+ }
    ) => {
        /// A way to save work, which can be switched off.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Rule {
            $($(#[doc = $rule_doc])+ $rule,)+
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),+];
        }

        #[derive(Debug, Clone)]
        pub struct Tuning {
            switches: [bool; Rule::ALL.len()],
            pub uses: Arc<Uses>,
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { switches: [true; Rule::ALL.len()], uses: Arc::default(), $($name: $shipped,)+ }
            }
        }

        #[cfg(test)]
        impl Tuning {
            /// Every rule on, and each threshold either as shipped or anywhere in its tested range.
            pub fn random(rng: &mut fastrand::Rng) -> Self {
                Self {
                    $($name: if rng.u8(..4) == 0 { $shipped } else { rng.u64($range) as $type },)+
                    ..Self::default()
                }
            }
        }
    };
}

table! {
    rules {
        /// A known core rules out every guess that leaves it in one class.
        Cores,
        /// Cores are cut down to the answers that matter.
        Shrink,
        /// Families of look-alikes are tried before the sets that hold them.
        Traps,
        /// A set too large for the turns left is given up by counting.
        Capacity,
        /// A set from which each guess takes too few answers is given up by counting.
        Peel,
        /// So is a trap whose members come in groups of twins.
        Twins,
        /// So is a table of which two rows can differ in every column from all the guesses.
        Evasion,
        /// What fails with more legal guesses fails with fewer.
        Relax,
        /// A small position is searched on a board of its own.
        Pack,
        /// A class or a guess that takes long waits while others are tried.
        Postpone,
        /// A small set's own candidates bound its total.
        ByCandidates,
        /// The classes of many openers are surveyed together.
        Bulk,
        /// Of guesses that a symmetry turns into each other, only one is tried.
        Symmetry,
        /// The search by weight asks the worst-case search whether a position can be solved.
        Solvable,
        /// A guess that splits none of the classes that refute another loses as much.
        Inherit,
        /// A set or a pool that is swept many times gets planes of its own.
        Focus,
        /// The search for a plain total asks the worst-case search which guesses cannot win in time.
        Viable,
        /// A probe that keeps all the classes of another guess together is no better.
        Dominance,
        /// The sizes of a guess's classes are counted before the classes are built.
        Tally,
        /// Results are remembered.
        Table,
    }
    thresholds {
        /// From this many answers up, symmetries are worth finding.
        symmetric_answers: usize = 12, tested in 2..6,
        /// With fewer turns than this, small cores rule out more than symmetry would.
        symmetric_turns: u32 = 4, tested in 3..5,
        /// From this many answers up, the average search keeps a record of a position's openers.
        recorded_answers: usize = 64, tested in 3..12,
        /// Up to this many answers, a position is packed.
        packed_answers: usize = 64, tested in 3..16,
        /// The guesses that the narrow search tries at each position. This shapes the tree.
        width: usize = 4, tested in 0..3,
        /// From this many turns up, a guess or one of its threats may be postponed.
        postponing_turns: u32 = 5, tested in 3..6,
        /// A position is shared among the threads once its answers, times four for each turn, reach this.
        shared_size: usize = 50_000, tested in 100..5000,
        /// From this many answers up, the classes of a tree are shared among the threads. This shapes the tree.
        wide_answers: usize = 500, tested in 3..12,
        /// A file of the index of cores is divided once it holds this many.
        filed_cores: usize = 128, tested in 1..6,
        /// From this many turns up, a position that is not packed is worth the count of what peels off.
        peeling_turns: u32 = 5, tested in 3..5,
        /// From this many turns up, a position is searched for groups of twins, and is not packed.
        long_turns: u32 = 10, tested in 3..7,
        /// From this many openers up, the average search surveys their classes together.
        bulk_openers: usize = 256, tested in 1..8,
        /// From this many answers up, a set may get planes of its own.
        focused_answers: usize = 24, tested in 3..8,
        /// Before that, the average search sweeps about this often, and more the more guesses and answers there are.
        focus_patience: usize = 20, tested in 1..4,
        /// This many guesses at a position need sweeps before the average search looks for heirs and cores.
        plain_guesses: u32 = 2, tested in 0..2,
        /// Above this many answers, the average search counts the sizes of classes before it builds any.
        tallied_answers: usize = 64, tested in 3..8,
        /// The least work that is allowed for one attempt.
        least_work: u64 = 2000, tested in 1..50,
        /// In a long game whose best tree is known to be optimal, the work that the search may take to find its own.
        final_work: u64 = 50_000_000, tested in 50_000_000..100_000_000,
        /// The work of the first round of a run, which doubles from round to round.
        round_work: u64 = 100_000_000, tested in 1..2000,
    }
}

impl Tuning {
    #[inline(always)]
    pub fn has(&self, rule: Rule) -> bool {
        self.switches[rule as usize]
    }

    #[cfg(test)]
    pub fn switch(&mut self, rule: Rule, is_on: bool) {
        self.switches[rule as usize] = is_on;
    }
}

/// How often each rule has saved work. Only builds with debug assertions count.
#[derive(Debug, Default)]
pub struct Uses([AtomicU64; Rule::ALL.len()]);

impl Uses {
    #[inline(always)]
    pub fn note(&self, rule: Rule) {
        if cfg!(debug_assertions) {
            self.0[rule as usize].fetch_add(1, Ordering::Relaxed);
        }
    }

    #[cfg(test)]
    pub fn of(&self, rule: Rule) -> u64 {
        self.0[rule as usize].load(Ordering::Relaxed)
    }
}
