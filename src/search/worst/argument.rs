//! Why a set cannot be solved: what a proof is made of. It is kept only if a proof is wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use ahash::{AHashMap, AHashSet};

use crate::game::{Row, Symmetry};
use crate::matrix::{Answer, SearchMatrix};
use crate::proof::{Lemma, RowRecord};

/// `set` cannot be solved in `turns` with the guesses that `rows` leave legal.
pub struct Argument {
    set: Box<[Answer]>,
    rows: Box<[Row]>,
    turns: u32,
    cause: Cause,
    /// The bytes of all the arguments that are alive.
    meter: Arc<AtomicUsize>,
}

impl Argument {
    /// The memory that the argument takes now, plus what it will take as a lemma.
    fn bytes(&self) -> usize {
        let (Cause::Cores(uses, _) | Cause::Peel(_, uses)) = &self.cause else { return Self::BYTES };
        Self::BYTES + 6 * self.set.len() + 48 * self.rows.len() + 16 * uses.len()
    }

    const BYTES: usize = size_of::<Self>() + size_of::<Lemma>() + 96;
}

impl Drop for Argument {
    fn drop(&mut self) {
        self.meter.fetch_sub(self.bytes(), Ordering::Relaxed);
    }
}

/// Makes arguments for as long as they fit their memory, and none after that. So an argument that exists
/// never lacks one that it rests on.
pub struct Arguments {
    /// `None` if no proof is wanted.
    memory: Option<usize>,
    meter: Arc<AtomicUsize>,
    have_overflowed: AtomicBool,
}

impl Arguments {
    pub fn new(memory: Option<usize>) -> Self {
        Self { memory, meter: Arc::default(), have_overflowed: AtomicBool::new(false) }
    }

    pub fn are_wanted(&self) -> bool {
        self.memory.is_some()
    }

    pub fn have_overflowed(&self) -> bool {
        self.have_overflowed.load(Ordering::SeqCst)
    }

    #[inline]
    pub fn are_kept(&self) -> bool {
        self.are_wanted() && !self.have_overflowed()
    }

    /// Makes an argument. Call it only while arguments [are kept](Arguments::are_kept).
    pub fn make(&self, set: Box<[Answer]>, rows: Box<[Row]>, turns: u32, mut cause: Cause) -> Arc<Argument> {
        if let Cause::Cores(uses, _) = &mut cause {
            uses.shrink_to_fit();
        }
        let argument = Argument { set, rows, turns, cause, meter: self.meter.clone() };
        if Some(self.meter.fetch_add(argument.bytes(), Ordering::Relaxed)) > self.memory {
            self.have_overflowed.store(true, Ordering::SeqCst);
        }
        Arc::new(argument)
    }
}

pub enum Cause {
    /// Every guess that splits the set leaves one of these cores, or a class of two with one turn to go.
    /// With symmetries, that is shown only for the guesses that lead.
    Cores(Vec<Arc<Argument>>, Vec<Symmetry>),
    /// No guess makes more branches than this, which is too few for the size of the set.
    Capacity(usize),
    /// The most answers that the guesses before the last can peel off. If cores are given, it is the most of those
    /// that can be peeled off before only their turns are left.
    Peel(usize, Vec<Arc<Argument>>),
    /// Two answers of the set can differ in every column from all the guesses before the last.
    Evasion,
}

impl Cause {
    /// Two turns are left, and no guess tells the set apart.
    pub const INSEPARABLE: Self = Self::Cores(Vec::new(), Vec::new());
}

/// Arguments written out as lemmas, each after those that it uses.
#[derive(Default)]
pub struct CoreLemmas {
    pub lemmas: Vec<Lemma>,
    /// Each lemma's number, by the address of its argument. The argument is kept so that no other gets that address.
    numbers: AHashMap<usize, (usize, Arc<Argument>)>,
}

impl CoreLemmas {
    /// Adds `argument` and all that it rests on, and gives its number.
    pub fn add(&mut self, matrix: &SearchMatrix, argument: &Arc<Argument>) -> usize {
        let address = Arc::as_ptr(argument).addr();
        if let Some(&(number, _)) = self.numbers.get(&address) {
            return number;
        }
        let mut lemma = Lemma {
            set: Some(argument.set.iter().map(|&answer| matrix.guess_of(answer).number()).collect()),
            legal: RowRecord::all(&matrix.game, &argument.rows),
            turns: Some(argument.turns),
            ..Lemma::default()
        };
        let uses = match &argument.cause {
            Cause::Cores(uses, symmetries) => {
                lemma.symmetries.clone_from(symmetries);
                uses.as_slice()
            }
            Cause::Capacity(branches) => {
                lemma.branches = Some(*branches as u32);
                &[]
            }
            Cause::Evasion => {
                lemma.evasive = true;
                &[]
            }
            Cause::Peel(peeled, uses) => {
                lemma.peeled = Some(*peeled as u32);
                uses
            }
        };
        let mut seen = AHashSet::new();
        lemma.uses =
            uses.iter().map(|used| self.add(matrix, used)).filter(|&number| seen.insert(number)).collect();
        self.numbers.insert(address, (self.lemmas.len(), argument.clone()));
        self.lemmas.push(lemma);
        self.lemmas.len() - 1
    }
}
