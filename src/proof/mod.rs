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
mod legal;
mod replay;
mod scores;
mod screen;
mod sieve;
mod step;
mod symmetry;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

pub use audit::{Audit, Evidence};
pub(crate) use check::Pulse;
pub(crate) use evasion::Evasion;

use crate::error::{Error, Result};
use crate::game::{Game, Objective, Puzzle, Row, Symmetry};
use crate::tree::record::{self, PuzzleRecord};
use crate::tree::{NodeRecord, Tree};

const FORMAT: &str = "deduce-proof";
const VERSION: u32 = 4;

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
    pub(crate) lemmas: Vec<Lemma>,
    /// The lemmas that the bound follows from, once the forced guesses are played.
    pub(crate) root: Vec<usize>,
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

/// A guess and its feedback.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RowRecord(u32, Box<str>);

impl RowRecord {
    pub fn all(game: &Game, rows: &[Row]) -> Vec<Self> {
        rows.iter().map(|row| Self(row.guess.number(), game.feedback_text(row.feedback).into())).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProofFile<Lemmas> {
    format: String,
    version: u32,
    objective: Objective,
    lower_bound: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    least_worst: Option<u32>,
    puzzle: PuzzleRecord,
    tree: Option<Vec<NodeRecord>>,
    lemmas: Lemmas,
    root: Vec<usize>,
}

impl Proof {
    /// The proof of a bound that needs no lemma.
    pub(crate) fn bare(puzzle: &Puzzle, objective: Objective, lower_bound: u64) -> Self {
        let (lemmas, root) = Default::default();
        Self { puzzle: puzzle.clone(), objective, lower_bound, least_worst: None, tree: None, lemmas, root }
    }

    /// Joins this proof of a worst case and that of the `total` within it.
    pub(crate) fn then(mut self, total: Self) -> Self {
        let shift = self.lemmas.len();
        let shifted = |numbers: Vec<usize>| numbers.into_iter().map(move |number| number + shift);
        self.lemmas.extend(
            total.lemmas.into_iter().map(|lemma| Lemma { uses: shifted(lemma.uses).collect(), ..lemma }),
        );
        self.root.extend(shifted(total.root));
        Self {
            objective: Objective::WorstThenAverage,
            lower_bound: total.lower_bound,
            least_worst: self.lower_bound.try_into().ok(),
            tree: total.tree.map(|tree| tree.for_puzzle(&self.puzzle)),
            ..self
        }
    }
    /// The proof as a file, which `docs/proofs.md` describes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("a vector takes every write");
        bytes
    }

    /// Whether `bytes` are meant to be a proof. One that is cut short still is.
    pub(crate) fn is_format_of(bytes: &[u8]) -> bool {
        record::has_format(bytes, FORMAT)
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let file = ProofFile {
            format: FORMAT.into(),
            version: VERSION,
            objective: self.objective,
            lower_bound: self.lower_bound,
            least_worst: self.least_worst,
            puzzle: PuzzleRecord::new(&self.puzzle),
            tree: self.tree.as_ref().map(Tree::records),
            lemmas: &self.lemmas,
            root: self.root.clone(),
        };
        // A buffer of its own spares the millions of tiny writes a dynamic call each.
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, &file)?;
        writeln!(out).and_then(|()| out.flush())
    }

    /// `own` supplies the feedback function, if the file needs one.
    pub(crate) fn parse(json: &[u8], own: Option<&Game>) -> Result<Self> {
        record::check_format(json, FORMAT, VERSION)?;
        let ProofFile { objective, lower_bound, least_worst, puzzle, tree, lemmas, root, .. } =
            record::parse_json(json)?;
        if least_worst.is_some() != (objective == Objective::WorstThenAverage) {
            return Err(Error::invalid(
                "a proof has `least_worst` if its objective is `worst,average`, and only then",
            ));
        }
        let puzzle = puzzle.into_puzzle(own)?;
        let tree = tree.map(|nodes| Tree::from_records(puzzle.clone(), &nodes)).transpose()?;
        let tree = tree.map(|tree| tree.aiming_at(objective));
        Ok(Self { puzzle, objective, lower_bound, least_worst, tree, lemmas, root })
    }
}
