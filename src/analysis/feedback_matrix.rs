//! The matrix as plain arrays, for strategies that look at every guess at once.

use std::cmp::Reverse;
use std::fmt;

use super::{By, Solver};
use crate::error::{Error, ErrorKind, Result, Setting};
use crate::game::{Game, Guess};
use crate::matrix::{Allowance, Answer, Matrix};
use crate::parallel;
use crate::score::{Balance, Contest, Scorer};

/// The feedback of every guess against every answer of a game. Guesses and answers are in list order.
///
/// ```
/// use deduce::{By, Game, Solver};
///
/// let game = Game::from_words(["bat", "cat", "hat"], ["cab"])?;
/// let matrix = Solver::new(&game).matrix(&game)?;
/// assert_eq!(matrix.class_sizes(game.answers(), false)?[..6], [2, 1, 0, 1, 1, 1]);
/// assert_eq!(matrix.scores(game.answers(), &By::MostParts)?, [2.0, 3.0, 2.0, 2.0]);
/// # Ok::<(), deduce::Error>(())
/// ```
pub struct FeedbackMatrix {
    matrix: Matrix,
    solver: Solver,
}

impl Solver {
    /// Builds the matrix of `game`, which is the solver's or differs only in its answers.
    ///
    /// # Errors
    /// It is another game, or does not fit the memory, or the call is cut short.
    pub fn matrix(&self, game: &Game) -> Result<FeedbackMatrix> {
        self.check_game(game)?;
        let watch = self.watch()?;
        let allowance = Allowance { memory: self.engine.memory, is_late: &|| watch.is_late() };
        let matrix =
            self.run(|| Matrix::new(game, game.answers().to_vec(), self.engine.kernel, allowance))?;
        Ok(FeedbackMatrix { matrix, solver: self.clone() })
    }
}

impl FeedbackMatrix {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.matrix.game
    }

    /// A row for each guess, with a little-endian code for each answer. A code takes one byte, or two if some guess
    /// needs that. Zero is the win, and two codes of one row are equal where their feedbacks are.
    pub fn bytes(&self) -> &[u8] {
        self.matrix.bytes()
    }

    /// A row for each guess, with the sizes of the classes that it makes of `candidates`. The largest come first, and
    /// zeros bring all rows to one length. If `by_weight`, a class counts as the weight of its answers.
    ///
    /// # Errors
    /// There is no candidate, or one is no answer; or the rows do not fit the memory.
    pub fn class_sizes(&self, candidates: &[Guess], by_weight: bool) -> Result<Vec<u64>> {
        let (matrix, set) = (&self.matrix, &self.set(candidates)?);
        let width = set.len().min(matrix.codes());
        let cells = width.saturating_mul(matrix.game.guesses().len());
        if cells > self.solver.engine.memory / size_of::<u64>() {
            return Err(Error::too_large("the class sizes do not fit the memory").see(Setting::Memory));
        }
        let size = |class: &[Answer]| if by_weight { matrix.load(class).total } else { class.len() as u64 };
        let fill = |at: usize, row: &mut [u64]| {
            let (guess, mut count) = (Guess::at(at), 0);
            let partition = matrix.partition(guess, set);
            let won = matrix.answer_of(guess).filter(|_| partition.wins);
            for class in partition.classes().chain(won.as_slice().chunks(1)) {
                row[count] = size(class);
                count += 1;
            }
            row[..count].sort_unstable_by_key(|&size| Reverse(size));
        };
        self.solver.run(|| {
            let mut sizes = vec![0; cells];
            parallel::fill_rows(&mut sizes, width, fill);
            Ok(sizes)
        })
    }

    /// The score of each guess for `candidates`, as a [ranking](Solver::rank) quotes it.
    ///
    /// # Errors
    /// There is no candidate, or one is no answer; or `by` is not a score of class sizes.
    pub fn scores(&self, candidates: &[Guess], by: &By) -> Result<Vec<f64>> {
        let (matrix, set) = (&self.matrix, &self.set(candidates)?);
        let formula =
            &by.score().ok_or_else(|| Error::input("that is no score of class sizes").see(Setting::By))?;
        let guesses: Vec<Guess> = matrix.game.guesses().collect();
        let mut scores = vec![0.0; guesses.len()];
        self.solver.run(|| {
            if let Some(balance) = Balance::new(formula, matrix, set) {
                for scored in balance.best(matrix.places_of(&guesses), guesses.len(), &|| false) {
                    scores[scored.guess.index()] = balance.quoted(scored.value);
                }
            } else {
                let scorer = &Scorer::new(formula.clone(), set.len());
                for scored in Contest::new(scorer, matrix, set, guesses.len()).among(&guesses).winners() {
                    scores[scored.guess.index()] = formula.quoted(scored.cost, set.len());
                }
            }
            Ok(scores)
        })
    }

    fn set(&self, candidates: &[Guess]) -> Result<Vec<Answer>> {
        let column = |&guess: &Guess| {
            self.game().check_own(guess)?;
            let refusal = || Error::input(format!("`{}` is not an answer", self.game().name(guess)));
            self.matrix.answer_of(guess).ok_or_else(refusal)
        };
        let mut set = candidates.iter().map(column).collect::<Result<Vec<_>>>()?;
        set.sort_unstable();
        set.dedup();
        if set.is_empty() {
            Err(Error::new(ErrorKind::Contradiction, "no answer fits these rows"))
        } else {
            Ok(set)
        }
    }
}

impl fmt::Debug for FeedbackMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FeedbackMatrix").field(self.game()).finish()
    }
}
