//! Every switch and threshold that trades one kind of work for another. No optimum depends on any of them.
//!
//! Those in the table decide when a pruning rule is used. The property tests set them at random, and low enough for games that
//! brute force can solve. The constants below it share out time, threads and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

macro_rules! table {
    (
        rules { $($(#[doc = $rule_doc:literal])+ $rule:ident,)+ }
        thresholds { $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $shipped:expr, tested in $range:expr,)+ }
    ) => {
        /// A way to save work, which can be switched off.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Shortcut {
            $($(#[doc = $rule_doc])+ $rule,)+
        }

        impl Shortcut {
            pub const ALL: &[Self] = &[$(Self::$rule),+];
        }

        #[derive(Debug, Clone)]
        pub struct Tuning {
            switches: [bool; Shortcut::ALL.len()],
            pub uses: Arc<Uses>,
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { switches: [true; Shortcut::ALL.len()], uses: Arc::default(), $($name: $shipped,)+ }
            }
        }

        #[cfg(test)]
        impl Tuning {
            /// Every shortcut on, and each threshold either as shipped or anywhere in its tested range.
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
        Clusters,
        /// A set too large for the turns left is given up by counting.
        Capacity,
        /// A set from which each guess takes too few answers is given up by counting.
        Peel,
        /// So is a cluster whose members come in groups of twins.
        Twins,
        /// So is a table of which two rows can differ in every column from all the guesses.
        Evasion,
        /// What fails with more legal guesses fails with fewer.
        Relax,
        /// A small position is searched on a matrix of its own.
        Pack,
        /// A class or a guess that takes long waits while others are tried.
        Postpone,
        /// A small set's own candidates bound its total.
        ByCandidates,
        /// The classes of many guesses are surveyed together.
        Batch,
        /// Of guesses that a symmetry turns into each other, only one is tried.
        Symmetry,
        /// A search by weight asks the worst-case search whether a position can be solved.
        Solvable,

        /// A set or a pool that is swept many times gets planes of its own.
        Focus,
        /// The search for a total asks the worst-case search which guesses cannot win in time.
        Viable,
        /// A guess that splits none of the classes that refute another is no better.
        Dominance,
        /// A set costs at least the sum of the classes of other openers that lie inside it.
        Inside,
        /// The sizes of a guess's classes are counted before the classes are built.
        Tally,
        /// On several boards, the search for the least cost plays a word that is certain at once.
        Certain,
        /// On several boards, a sure win on those that are uncertain is enough.
        Uncertain,
        /// On several boards, only a guess that can make some word certain may use up the last spare one.
        Unblocking,
        /// On several boards, guesses that ignore the feedback are tried before any search.
        Fixed,
        /// On several boards, the chance of a second miss bounds a guess before its outcomes are listed.
        Risks,
        /// Results are remembered.
        Table,
    }
    thresholds {
        /// From this many answers up, symmetries are worth finding.
        symmetric_answers: usize = 12, tested in 2..6,
        /// With fewer turns than this, small cores rule out more than symmetry would.
        symmetric_turns: u32 = 4, tested in 3..5,
        /// From this many answers up, the search for sums keeps a record of a position's openers.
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
        /// From this many guesses up, the search for sums surveys their classes together.
        batched_guesses: usize = 128, tested in 1..8,
        /// Below this size, a sweep is always quicker than a batch.
        batched_answers: usize = 24, tested in 3..6,
        /// A batch takes about as long as sweeping its position this many times.
        batch_sweeps: usize = 80, tested in 0..1,
        /// From this many answers up, the class of an opener is kept for the sets that it lies inside.
        filed_answers: usize = 48, tested in 3..5,
        /// From this many answers up, the openers of a position are proven in parts.
        parted_answers: usize = 500, tested in 3..12,
        /// A part of a proof has the openers that about this many nodes have settled.
        part_nodes: u64 = 50_000, tested in 1..20,
        /// From this many answers up, a set may get planes of its own.
        focused_answers: usize = 24, tested in 3..8,
        /// Before that, the search for sums sweeps about this often, and more the more guesses and answers there are.
        focus_patience: usize = 20, tested in 1..4,
        /// This many guesses at a position need sweeps before the search for sums looks for heirs and cores.
        plain_guesses: u32 = 2, tested in 0..2,
        /// Above this many answers, the search for sums counts the sizes of classes before it builds any.
        tallied_answers: usize = 64, tested in 3..8,
        /// The least work that is allowed for one attempt.
        least_work: u64 = 2000, tested in 1..50,
        /// In a long game whose best tree is known to be optimal, the work that the search may take to find its own.
        final_work: u64 = 50_000_000, tested in 50_000_000..100_000_000,
        /// The work of the first round of a run, which doubles from round to round.
        round_work: u64 = 100_000_000, tested in 1..2000,
    }
}

#[cfg(test)]
impl Shortcut {
    /// Those that only the searches on several boards take.
    pub const OF_BOARDS: [Self; 5] =
        [Self::Certain, Self::Uncertain, Self::Unblocking, Self::Fixed, Self::Risks];
}

impl Tuning {
    #[inline(always)]
    pub fn has(&self, shortcut: Shortcut) -> bool {
        self.switches[shortcut as usize]
    }

    #[cfg(test)]
    pub fn switch(&mut self, shortcut: Shortcut, is_on: bool) {
        self.switches[shortcut as usize] = is_on;
    }
}

/// How often each shortcut has saved work. Only builds with debug assertions count.
#[derive(Debug, Default)]
pub struct Uses([AtomicU64; Shortcut::ALL.len()]);

impl Uses {
    #[inline(always)]
    pub fn note(&self, shortcut: Shortcut) {
        if cfg!(debug_assertions) {
            self.0[shortcut as usize].fetch_add(1, Ordering::Relaxed);
        }
    }

    #[cfg(test)]
    pub fn of(&self, shortcut: Shortcut) -> u64 {
        self.0[shortcut as usize].load(Ordering::Relaxed)
    }
}

// The worst-case search

/// An explanation of why a limit is too tight aims at no more words than this.
pub const SHOWN_WORDS: usize = 20;
/// Cores of up to three turns are quick to find again, so they get no more memory than this.
pub const SHALLOW_CORE_MEMORY: usize = 500_000_000;
/// The exact search of one subtree gets one part in so many of the work of a repair.
pub const REPAIR_PARTS: u64 = 32;
/// The guesses with which the cover search continues each line.
pub const COVER_BRANCHES: usize = 24;
/// With this few turns left, the cover search hands over to the exact one.
pub const COVER_EXACT_TURNS: u32 = 4;
/// With this few turns left, the narrow search tries every guess.
pub const NARROW_EXACT_TURNS: u32 = 3;
/// The clusters that the narrow search looks at, and with four turns left, the guesses.
pub const NARROW_SHORTLIST: usize = 256;
/// From this many turns up, ranking guesses is most of the narrow search's work, and failures multiply.
pub const NARROW_LONG_TURNS: u32 = 7;
/// Up to this many answers, a sweep of all guesses is quick.
pub const QUICKLY_SWEPT_ANSWERS: usize = 64;
/// Guesses are ranked by how they split this many of the largest clusters.
pub const RANKING_CLUSTERS: usize = 48;
/// From this many turns up, a game is long because of its twins, and greedy play is often as short as any.
pub const GREEDY_TURNS: u32 = 10;
/// With this few turns, classes are so quick to decide that ordering them would not pay.
pub const UNORDERED_THREAT_TURNS: u32 = 3;
/// A new member of a cluster is held against at most this many of the others.
pub const CLUSTER_CHECKS: usize = 40;

// The search for sums

/// Up to this many answers, a position is bounded by its candidates before anything else.
pub const FIRST_LOOK_ANSWERS: usize = 16;
/// Up to this many answers, the bound of a class by its candidates is quicker than the table.
pub const UNTABLED_ANSWERS: usize = 5;
/// Above this many answers, the candidates of a class seldom raise the bound on a plain total.
pub const PLAIN_CANDIDATE_ANSWERS: usize = 12;
/// Above this many answers, the candidates of a class seldom raise the bound on a weighted total.
pub const WEIGHTED_CANDIDATE_ANSWERS: usize = 64;
/// The square of the most classes of a set is about 15 times its size. Below this many times, its answers are look-alikes.
pub const LOOK_ALIKE_CLASSES: usize = 6;
/// Up to this many answers, trying the candidates one by one gives a survey's sweep a head start.
pub const PRESURVEYED_ANSWERS: usize = 32;
/// Up to this many codes, one sweep weighs the sizes of the classes sooner than the guesses can be tallied one by one.
pub const SIZED_CODES: usize = 96;
/// Where very many guesses have nearly the lowest bound, only this many are put in order of their estimates.
pub const ESTIMATED_TIES: usize = 16;
/// Looking for the guesses that a refuted one dominates has paid if it finds this many.
pub const PAYING_DOMINANCE: usize = 4;
/// From this many answers up, the threads share the guesses of a position.
pub const SHARED_EXPANSION_ANSWERS: usize = 24;
/// A cluster of more answers takes too long to solve for a mere bound on a loss.
pub const SOLVED_CLUSTER_ANSWERS: usize = 24;
/// Where the cost no longer depends on the play, a set of up to this many answers gets the least total.
pub const SHORTENED_ANSWERS: usize = 200;

/// A tree for another aim gets the least total if its whole position has up to this many answers.
pub const TOUCHED_UP_GAME_ANSWERS: usize = 40;
/// In a larger one, its subtrees of up to this many answers do.
pub const TOUCHED_UP_ANSWERS: usize = 12;
/// Its other positions try this many guesses that promise more than their own.
pub const TOUCH_UP_RIVALS: usize = 2;
/// Up to this many turns, such a guess is played on by the worst-case search.
pub const TOUCH_UP_SEARCHED_TURNS: u32 = 4;
/// All that may visit a quarter as many nodes as the search did, or this many.
pub const TOUCH_UP_NODES: u64 = 100_000;

/// A chance to win at once is worth a look while there are this few candidates.
pub const HOPEFUL_ANSWERS: usize = 64;
/// From this many answers up, the threads share the classes of a plan.
pub const SHARED_PLAN_ANSWERS: usize = 100;
/// From this many answers up, a class with few legal guesses is looked up with all of them.
pub const RELAXED_ANSWERS: usize = 32;
/// A proof of this many bytes fits, whatever the limit on memory.
pub const LEAST_PROOF_MEMORY: usize = 16_000_000;
/// The guesses that are tried before any batch, so that the ceiling is low from early on.
pub const LEADING_GUESSES: usize = 3;
/// The most rounds of batches. A small table could forget their results, and ask for them forever.
pub const BATCH_ROUNDS: usize = 6;
/// From this many answers up, a search is unlikely to finish soon, so it looks after its tree meanwhile.
pub const SLOW_ANSWERS: usize = 500;
/// In a knockout, one in this many guesses goes through to the next round.
pub const KNOCKOUT_ODDS: usize = 3;
/// The level at which the knockout ends.
pub const KNOCKOUT_LEVELS: u32 = 20;
/// With this many turns, the limit seldom gets in the way.
pub const LOOSE_TURNS: usize = 12;

// How a call spends its time

/// How long a call may go on with what it owes, once it should have stopped.
pub const GRACE: Duration = Duration::from_millis(800);
/// The share of a time limit in which the exact search has to solve its first opener.
pub const TRIAL_SHARE: f64 = 0.1;
/// The share of the remaining time that the exact search gets once it has solved one.
pub const EXACT_SHARE: f64 = 0.6;
/// It first tries one opener in so many.
pub const SAMPLED_OPENERS: usize = 32;
/// It gives up if those take more than this share of its time. That is generous, since later openers gain from their work.
pub const SAMPLE_SHARE: f64 = 2.0 / SAMPLED_OPENERS as f64;
/// A stint at the tree or at the bound takes one part in so many of the time that has passed.
pub const STINT_PARTS: u32 = 3;
/// The most of the remaining time that one stint may take if a proof has to follow it.
pub const SHARE_BEFORE_PROOF: f64 = 0.25;
/// Without a time limit, how long the exact search goes on before the tree gets a stint.
pub const FIRST_STINT: Duration = Duration::from_secs(4);
/// Roughly how fast a matrix is built.
pub const CELLS_PER_SECOND: f64 = 7e8;

// Hints, rankings and what a solver keeps

/// From this many answers up, the exact search seldom finishes in the time of a hint.
pub const INEXACT_HINT_ANSWERS: usize = 500;
/// Up to this many answers, a hint that can lose also tries the least total without the limit, which may end sooner.
pub const UNLIMITED_HINT_ANSWERS: usize = 32;
/// The share of the time that finding rivals or a trap may take. The advice stands without them.
pub const ASIDE_SHARE: f64 = 0.05;
/// With more answers than this, even a quick tree for a rival is not worth a late answer.
pub const RIVAL_ANSWERS: usize = 4000;
/// How many of the candidates a player is likely to think of, and so which of them can be a trap.
pub const TEMPTING_CANDIDATES: usize = 16;
/// The trees of stopped calls that a solver keeps, which is enough for a few hints with their rivals.
pub const KEPT_INCUMBENTS: usize = 24;
/// The matrices that a solver keeps besides the one in use.
pub const KEPT_MATRICES: usize = 7;
/// A matrix of more cells may take so long that a stopped call must leave its grace to the scores.
pub const SLOW_MATRIX_CELLS: u64 = 1 << 26;
/// However few its answers, a matrix takes as long as this many cells for each guess.
pub const MATRIX_OVERHEAD: u64 = 4096;
/// Up to this many guesses, every triple can be tried.
pub const EXHAUSTIVE_TRIPLE_GUESSES: usize = 300;
/// The most informative pairs, from which the search for triples starts.
pub const TRIPLE_SEEDS: usize = 300;
/// A search for safe pairs or triples lists this many of the most informative at first.
pub const FIRST_SAFE_SETS: usize = 512;
/// With weights, this many of the pairs or triples that do best without them are scored.
pub const WEIGHTED_SETS: usize = 5000;
/// The entries of a ranking whose positions are scored in one batch.
pub const REHEARSED_ENTRIES: usize = 256;
/// From this many answers up, the threads share the classes of a strategy that is played out.
pub const SHARED_PLAY_ANSWERS: usize = 64;
/// A set of fewer answers is quicker to score alone than in a batch.
pub const REHEARSED_ANSWERS: usize = 26;

// One-step scores

/// Up to this many answers, the candidates are scored one by one, since one of the first often settles it.
pub const SINGLY_SCORED_ANSWERS: usize = 16;
/// From this many answers up, finding symmetric guesses is quicker than scoring them.
pub const SYMMETRIC_SCORE_ANSWERS: usize = 400;
/// Up to this many answers, comparing all their pairs is quicker than finding floors.
pub const PAIRED_ANSWERS: usize = 64;
/// The guesses that are scored first to set a bar for the others, besides as many as are wanted.
pub const TRIAL_GUESSES: usize = 8;
/// Up to this many answers, the number of classes rules out enough guesses to be counted first.
pub const COUNTED_FIRST_ANSWERS: usize = 64;
/// Classes are sampled for as long as that rules out one guess in this many.
pub const SAMPLING_ODDS: usize = 4;
/// The tries that sampling gets before it is judged.
pub const SAMPLING_TRIES: usize = 64;
/// The answers by whose classes the guesses are put in their lanes.
pub const LANE_SAMPLE: usize = 256;

// Several boards

/// The work of the exact search in a call without a time limit. It takes about a tenth of a second.
pub const BOARDS_WORK: i64 = 400_000;
/// In a call without a time limit, an estimate gives up on a game that takes more turns, since each is dear.
pub const LONGEST_ESTIMATE: usize = 200;
/// The fewest guesses among which an estimate picks the best.
pub const ESTIMATED_GUESSES: usize = 5;
/// The deals that an estimate rests on. Where there are no more, it plays them all.
pub const ESTIMATED_DEALS: usize = 256;
/// The deals of a sample whose size was not given.
pub const USUAL_SAMPLE: usize = 10_000;
/// A rough estimate plays two deals, and then more until they have taken this many feedbacks.
pub const ROUGH_FEEDBACKS: usize = 1_500_000;
/// The guesses per position that the search for a sure win tries, from one attempt to the next. The last tries all.
pub const SURE_WIDTHS: [Option<u16>; 4] = [Some(2), Some(12), Some(60), None];
/// The local search for fewer fixed guesses starts afresh this often.
pub const FIXED_ATTEMPTS: usize = 2;
/// Each of its attempts makes this many swaps for each answer.
pub const FIXED_SWAPS: usize = 8;
/// Under a time limit, the ceiling on a total rises by one guess a deal in so many steps.
pub const CEILING_STEPS: u128 = 16;
/// With more pairs of answers, few probes are dominated.
pub const DOMINANCE_PAIRS: usize = 2048;
/// The earliest probes, which dominate most of those that any probe does.
pub const DOMINATORS: usize = 512;
/// Up to this many answers, comparing all their pairs beats counting. Classes alone need no weights, and take twice as many.
pub const PAIRED_MEASURE_ANSWERS: usize = 48;
/// From this many answers up, pruning guesses beats measuring them all.
pub const PRUNED_MEASURE_ANSWERS: usize = 500;
/// From this many deals up, the threads share a position.
pub const SHARED_DEALS: u64 = 2000;
