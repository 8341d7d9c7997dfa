//! The checker's own table of feedback, filled cell by cell from the plain rules.

use std::sync::OnceLock;

use ahash::AHashMap;

use super::legal::Guesses;
use crate::error::{Error, Result, Setting};
use crate::game::{Feedback, Game, Guess, Pegs, Row, Rules, pegs, tiles};
use crate::parallel;
use crate::units::size_text;

/// One of the answers that a proof mentions, as its place among them.
pub type Column = u16;

/// Every guess scored against the answers that a proof mentions.
pub struct Scores {
    /// The answer of each column, in list order.
    pub answers: Vec<Guess>,
    cells: Vec<u16>,
    /// For each guess, the feedback that each number in its row stands for.
    legends: Vec<Vec<Feedback>>,
    /// For each answer that has been asked about: for each 64 guesses, a word for each bit of their numbers.
    slices: Vec<OnceLock<Vec<u64>>>,
    bits: usize,
}

impl Scores {
    pub fn new(
        game: &Game,
        answers: Vec<Guess>,
        memory: usize,
        pulse: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<Self> {
        let count = game.guesses().len() as u64 * answers.len() as u64;
        let mut cells = Vec::new();
        // A cell takes two bytes, and its slices up to one more in most games.
        if 3 * count > memory as u64 || cells.try_reserve_exact(count as usize).is_err() {
            let (size, limit) = (size_text(3 * count), size_text(memory as u64));
            let fault = format!("checking needs {size}, over the free memory or the limit of {limit}");
            return Err(Error::too_large(fault).see(Setting::Memory));
        }
        cells.resize(count as usize, 0);
        let places = vec![OnceLock::new(); game.spelling().map_or(0, |spelling| spelling.alphabet.len())];
        let fill = |guess: usize, row: &mut [u16]| {
            pulse().map(|()| number(feedbacks(game, Guess::at(guess), &answers, &places), row))
        };
        let mut legends =
            parallel::fill(&mut cells, answers.len().max(1), fill).into_iter().collect::<Result<Vec<_>>>()?;
        // Without answers there are no rows to fill.
        legends.resize(game.guesses().len(), Vec::new());
        let bits = legends.iter().map(Vec::len).fold(2, usize::max).next_power_of_two().ilog2() as usize;
        Ok(Self { slices: vec![OnceLock::new(); answers.len()], answers, cells, legends, bits })
    }

    /// Checks what all the reasoning assumes: that a guess wins against itself, and against nothing else.
    pub fn check_wins(&self, game: &Game) -> Result<()> {
        for guess in game.guesses() {
            let win = self.legend(guess).iter().position(|&feedback| feedback == Feedback::WIN);
            let cells = self.numbers(guess).iter().zip(&self.answers);
            let beaten = win
                .into_iter()
                .flat_map(|win| cells.clone().filter(move |&(&number, _)| usize::from(number) == win));
            if !beaten.map(|(_, &answer)| answer).eq(self.column(guess).map(|_| guess)) {
                let name = game.name(guess);
                return Err(Error::invalid(format!("`{name}` does not win against itself alone")));
            }
        }
        Ok(())
    }

    /// A number for each answer, equal where `guess` gets equal feedback.
    pub fn numbers(&self, guess: Guess) -> &[u16] {
        &self.cells[guess.index() * self.answers.len()..][..self.answers.len()]
    }

    /// The feedback behind each of the [numbers](Self::numbers) of `guess`.
    pub fn legend(&self, guess: Guess) -> &[Feedback] {
        &self.legends[guess.index()]
    }

    pub fn row(&self, guess: Guess, answer: Column) -> Row {
        Row { guess, feedback: self.legend(guess)[usize::from(self.numbers(guess)[usize::from(answer)])] }
    }

    pub fn answer(&self, column: Column) -> Guess {
        self.answers[usize::from(column)]
    }

    pub fn column(&self, answer: Guess) -> Option<Column> {
        self.answers.binary_search(&answer).ok().map(|column| column as Column)
    }

    /// The answers that fit all of `rows`.
    pub fn fitting(&self, rows: &[Row]) -> Vec<Column> {
        let mut set: Vec<Column> = (0..self.answers.len() as Column).collect();
        for row in rows {
            let wanted = self.legend(row.guess).iter().position(|&feedback| feedback == row.feedback);
            let numbers = self.numbers(row.guess);
            set.retain(|&answer| Some(usize::from(numbers[usize::from(answer)])) == wanted);
        }
        set.shrink_to_fit();
        set
    }

    /// The numbers of one answer for all guesses, taken apart into their bits.
    fn slices(&self, answer: Column) -> &[u64] {
        self.slices[usize::from(answer)].get_or_init(|| {
            let column: Vec<u16> =
                self.cells[answer.into()..].iter().step_by(self.answers.len()).copied().collect();
            let slice = |numbers: &[u16], bit| {
                numbers.iter().rev().fold(0, |word: u64, number| word << 1 | u64::from(number >> bit & 1_u16))
            };
            column.chunks(64).flat_map(|numbers| (0..self.bits).map(move |bit| slice(numbers, bit))).collect()
        })
    }

    /// Of the 64 guesses in word number `word`, those that tell two answers apart, given their slices.
    fn apart(&self, a: &[u64], b: &[u64], word: usize) -> u64 {
        let range = word * self.bits..(word + 1) * self.bits;
        a[range.clone()].iter().zip(&b[range]).fold(0, |apart, (a, b)| apart | (a ^ b))
    }

    /// The `guesses`, which are word number `word` of a set, that leave all of `set` in one class.
    pub fn together(&self, set: &[Column], word: usize, mut guesses: u64) -> u64 {
        for &answer in &set[1..] {
            if guesses == 0 {
                break;
            }
            guesses &= !self.apart(self.slices(set[0]), self.slices(answer), word);
        }
        guesses
    }

    /// The `guesses` that tell all of `set` apart.
    pub fn separating(&self, set: &[Column], guesses: &Guesses) -> Guesses {
        let slices: Vec<&[u64]> = set.iter().map(|&answer| self.slices(answer)).collect();
        guesses.filter(|word, mut guesses| {
            for (at, later) in slices.iter().enumerate() {
                guesses = slices[..at]
                    .iter()
                    .fold(guesses, |left, earlier| left & self.apart(earlier, later, word));
                if guesses == 0 {
                    break;
                }
            }
            guesses
        })
    }

    /// Whether some member of `set`, when guessed, tells all of it apart.
    pub fn has_separating_member(&self, set: &[Column]) -> bool {
        set.iter().any(|&member| {
            let numbers = self.numbers(self.answer(member));
            let number = |answer: &Column| numbers[usize::from(*answer)];
            (1..set.len()).all(|at| set[..at].iter().all(|earlier| number(earlier) != number(&set[at])))
        })
    }
}

/// Numbers `feedbacks` in `row` as they first appear, and gives the feedback behind each number.
fn number(feedbacks: Vec<Feedback>, row: &mut [u16]) -> Vec<Feedback> {
    // Most games have only small feedbacks, which need no hashing.
    let (mut small, mut large, mut legend) = ([None; 256], AHashMap::new(), Vec::new());
    for (cell, feedback) in row.iter_mut().zip(feedbacks) {
        let number = match u8::try_from(feedback.0) {
            Ok(byte) => &mut small[usize::from(byte)],
            Err(_) => large.entry(feedback).or_insert(None),
        };
        *cell = *number.get_or_insert_with(|| {
            legend.push(feedback);
            (legend.len() - 1) as u16
        });
    }
    legend
}

/// The feedback of `guess` against each of `answers`. `places` caches, for each letter or colour that has been met,
/// where it stands in each answer.
fn feedbacks(game: &Game, guess: Guess, answers: &[Guess], places: &[OnceLock<Vec<u16>>]) -> Vec<Feedback> {
    let (Rules::Tiles(spelling) | Rules::Pegs(Pegs { spelling, .. })) = game.rules() else {
        return answers.iter().map(|&answer| game.feedback(guess, answer)).collect();
    };
    let of_letter = |letter: &u16| {
        let find = || answers.iter().map(|&answer| tiles::places(spelling.word(answer), *letter)).collect();
        places[usize::from(*letter)].get_or_init(find).as_slice()
    };
    let word = spelling.word(guess);
    let letters: Vec<&[u16]> = word.iter().map(of_letter).collect();
    if game.letters().is_none() {
        return pegs_by_places(word, &letters);
    }
    let score = |at: usize| {
        let mut holding = [0; tiles::MAX_LENGTH];
        holding.iter_mut().zip(&letters).for_each(|(holding, places)| *holding = places[at]);
        Feedback(tiles::score_by_places(&holding[..letters.len()]).into())
    };
    (0..answers.len()).map(score).collect()
}

/// The pegs of `code`, given for each of its places where each answer has the colour of that place. A place is black if
/// the answer has its colour there, and earns some peg while the copies of that colour last.
fn pegs_by_places(code: &[u16], holding: &[&[u16]]) -> Vec<Feedback> {
    let (mut black, mut earned) = (vec![0_u16; holding[0].len()], vec![0_u16; holding[0].len()]);
    for (place, holding) in holding.iter().enumerate() {
        let earlier = code[..place].iter().filter(|&&colour| colour == code[place]).count() as u32;
        for ((black, earned), places) in black.iter_mut().zip(&mut earned).zip(*holding) {
            *black += places >> place & 1;
            *earned += u16::from(earlier < places.count_ones());
        }
    }
    let feedback =
        |(black, earned): (u16, u16)| pegs::encode(code.len(), black.into(), (earned - black).into());
    black.into_iter().zip(earned).map(|pegs| Feedback(feedback(pegs).into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_a_peg_game_has_the_plain_feedback() {
        for name in ["mastermind:4x4", "mastermind:7x2", "mastermind:2x11"] {
            let game = Game::built_in(name).unwrap();
            let scores = Scores::new(&game, game.answers().to_vec(), usize::MAX, &|| Ok(())).unwrap();
            for (column, &answer) in (0..).zip(game.answers()) {
                assert!(
                    game.guesses()
                        .all(|guess| scores.row(guess, column).feedback == game.feedback(guess, answer))
                );
            }
        }
    }
}
