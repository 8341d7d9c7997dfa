//! Where a search matrix's bit planes come from.
//!
//! Storing the planes of every answer is most of the cost of a short job. So where they are sums of
//! terms, each question adds up the few that it needs, until storing them would have been cheaper.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::{Answer, Matrix, with_rows};
use crate::game::Guess;
use crate::kernel::{Planes, Sums};

pub enum Columns {
    Unstored,
    Transposed(Planes),
    Summed {
        sums: Sums,
        stored: OnceLock<Planes>,
        /// Room for `stored`, until a thread takes it. The pages cost nothing while they are untouched.
        room: Mutex<Option<Planes>>,
        /// The columns that questions may still add up for themselves.
        credit: AtomicUsize,
    },
}

impl Columns {
    /// The planes of `matrix`, with a lane for each of `guesses`. They are incomplete if `is_late` says so.
    pub fn new(matrix: &Matrix, guesses: &[Guess], is_late: &(dyn Fn() -> bool + Sync)) -> io::Result<Self> {
        if !matrix.is_stored() {
            return Ok(Self::Unstored);
        }
        let terms = matrix.cells.terms.as_ref();
        // Few codes take fewer planes than a sum does.
        match terms.filter(|terms| terms.fit_a_byte() && terms.are_shared() && matrix.codes() > 16) {
            Some(terms) => {
                let sums = terms.sums(matrix.kernel, guesses);
                let (room, credit) = (Mutex::new(Some(sums.room()?)), AtomicUsize::new(3 * matrix.width()));
                Ok(Self::Summed { sums, stored: OnceLock::new(), room, credit })
            }
            None => with_rows!(matrix, rows => {
                let rows: Vec<_> = guesses.iter().map(|&guess| rows.of(guess)).collect();
                Planes::new(matrix.kernel, &rows, matrix.codes(), is_late).map(Self::Transposed)
            }),
        }
    }

    /// Stores all the planes, on every thread if `wide`. Other threads do not wait for that.
    pub fn store(&self, wide: bool) {
        let Self::Summed { sums, stored, room, .. } = self else { return };
        let Some(room) = room.lock().take() else { return };
        let planes = sums.all(room, wide);
        stored.get_or_init(|| planes);
    }

    /// Whether a sweep can take a set of this size.
    pub fn can_sweep(&self, answers: usize) -> bool {
        if let Self::Transposed(planes) = self { planes.can_sweep(answers) } else { true }
    }

    /// Calls `ask` with planes that hold `set`, and with the numbers of its answers in them, which
    /// rise as the answers do.
    #[inline]
    pub fn with<T>(&self, set: &[Answer], ask: impl FnOnce(&Planes, &[Answer]) -> T) -> T {
        match self {
            Self::Unstored => unreachable!("only scores and simple rules are played on an unstored matrix"),
            Self::Transposed(planes) => ask(planes, set),
            Self::Summed { sums, stored, credit, .. } => {
                let spend = |credit: usize| credit.checked_sub(set.len());
                if stored.get().is_none()
                    && credit.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_err()
                {
                    // The caller may hold a lock, so this thread must not take on other work meanwhile.
                    self.store(false);
                }
                match stored.get() {
                    Some(planes) => ask(planes, set),
                    None => ask(&sums.of(set), &(0..set.len() as u16).map(Answer).collect::<Vec<_>>()),
                }
            }
        }
    }
}
