//! Proofs of optimality, and the checker that trusts nothing but the plain rules.
//!
//! A tree proves an upper bound. A proof adds the lower bound as a list of lemmas, each of which
//! follows from the rules and from earlier lemmas that it names. `docs/proofs.md` defines the format
//! and the reasoning; this module and its children follow that page and share no code with the
//! matrix, the kernels or the search.

mod audit;
mod check;
mod claim;
mod conclusion;
mod costs;
mod dominance;
mod evasion;
mod file;
mod legal;
mod pieces;
mod record;
mod replay;
mod scores;
mod screen;
mod sieve;
mod step;
mod symmetry;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use audit::Means;
pub use audit::{Audit, Evidence};
pub(crate) use evasion::Evasion;
#[cfg(not(target_family = "wasm"))]
pub(crate) use file::Writer;
pub use record::{Checked, ShardRecord};

use crate::game::{Game, Objective, Puzzle, Row, Symmetry};
use crate::tree::Tree;

/// Evidence that no strategy does better than some bound, with the tree that reaches it, if any.
#[derive(Debug, Clone)]
pub struct Proof {
    pub(crate) puzzle: Puzzle,
    pub(crate) objective: Objective,
    /// No strategy has a smaller worst case, or within the puzzle's limit a smaller total or lost weight.
    pub(crate) lower_bound: u64,
    /// For two aims: no strategy has a smaller worst case than this, and `lower_bound` is on the total of those that have no larger.
    pub(crate) least_worst: Option<u32>,
    pub(crate) tree: Option<Tree>,
    /// The parts that have not been handed on.
    pub(crate) parts: Vec<Part>,
    /// The lemmas that all its parts keep, after which its own are numbered.
    pub(crate) kept: usize,
    pub(crate) lemmas: Vec<Lemma>,
    /// The lemmas that the bound follows from, once the forced guesses are played.
    pub(crate) root: Vec<usize>,
}

/// Lemmas that can be checked and then let go. They are numbered after those that earlier parts keep.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub lemmas: Vec<Lemma>,
    /// Those whose claims stay, and get the next numbers.
    pub keep: Vec<usize>,
}

/// A claim about one set of answers. Guesses appear as their place in the list.
///
/// A *core* has a `set`, and claims that it cannot be solved in `turns`. A *bound* has `after`,
/// and claims that the candidates left by those rows cost at least `cost`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lemma {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<RowRecord>>,
    /// Rows that restrict the legal guesses, as the mode says.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub legal: Vec<RowRecord>,
    /// The guesses left; no limit if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The claim of a bound is only about the strategies that open with one of these, if there are any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openers: Vec<u32>,
    /// Earlier lemmas about disjoint subsets. The other answers have to cost only what those leave of the bound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inside: Vec<usize>,
    /// No legal guess makes more classes of the set than this, not counting the win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branches: Option<u32>,
    /// The most answers, or cores of `uses`, that the legal guesses can peel off in time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peeled: Option<u32>,
    /// Two of its answers differ in every column from any guesses before the last.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub evasive: bool,
    /// Guesses that fare no worse than any probe that keeps each of their classes together.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dominant: Vec<u32>,
    /// Each maps the set and the legal guesses onto themselves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symmetries: Vec<Symmetry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<usize>,
}

impl Lemma {
    /// The same lemma, with other numbers for those that it names.
    pub fn renumbered(self, number: impl Fn(usize) -> usize) -> Self {
        let all = |numbers: Vec<usize>| numbers.into_iter().map(&number).collect();
        Self { uses: all(self.uses), inside: all(self.inside), ..self }
    }
}

/// A guess and its feedback.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RowRecord(u32, Box<str>);

impl RowRecord {
    pub fn all(game: &Game, rows: &[Row]) -> Vec<Self> {
        rows.iter().map(|row| Self(row.guess.number(), game.feedback_text(row.feedback).into())).collect()
    }
}

impl Proof {
    /// The proof of a bound that needs no lemma.
    pub(crate) fn bare(puzzle: &Puzzle, objective: Objective, lower_bound: u64) -> Self {
        let (least_worst, tree, parts, kept, lemmas, root) = Default::default();
        Self { puzzle: puzzle.clone(), objective, lower_bound, least_worst, tree, parts, kept, lemmas, root }
    }

    /// Joins this proof of a worst case and that of the `total` within it.
    pub(crate) fn then(self, mut total: Self) -> Self {
        let shift = total.kept + total.lemmas.len();
        total.lemmas.extend(self.lemmas.into_iter().map(|lemma| lemma.renumbered(|number| number + shift)));
        total.root.extend(self.root.iter().map(|number| number + shift));
        Self {
            objective: Objective::WorstThenAverage,
            least_worst: self.lower_bound.try_into().ok(),
            tree: total.tree.map(|tree| tree.for_puzzle(&self.puzzle)),
            puzzle: self.puzzle,
            ..total
        }
    }
}
