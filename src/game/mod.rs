//! The rules, written plainly. Everything fast elsewhere is tested against this module, and the
//! checker trusts nothing else.

pub(crate) mod attributes;
mod mode;
pub(crate) mod pegs;
mod puzzle;
mod spelling;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

use std::fmt;
use std::sync::Arc;

pub(crate) use attributes::Attributes;
pub use mode::Mode;
pub(crate) use pegs::{Pegs, Symmetry};
pub(crate) use puzzle::Branch;
pub use puzzle::{Objective, Puzzle, Row};
pub(crate) use spelling::{Letters, Spelling, Symbol, without_accents};

use crate::error::{Error, Result};
use tiles::Tile;

/// The most answers that a game can have.
pub(crate) const MAX_ANSWERS: usize = 65_535;
/// The most guesses that a game can have.
pub(crate) const MAX_GUESSES: usize = 1_000_000;

/// One entry of a game's list of guesses. Every answer is a guess too.
///
/// Guesses compare in list order. They mean nothing to another game: [`Game`]'s methods may panic
/// on a guess that is not theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guess(pub(crate) u32);

impl Guess {
    /// The place in the list, from zero.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a guess reveals about the secret. [`Game::feedback_text`] spells it out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback(pub(crate) u64);

impl Feedback {
    /// The guess is the secret. No other pair gives this feedback.
    pub const WIN: Self = Self(0);
}

/// How guesses are scored.
#[derive(Clone, PartialEq)]
pub(crate) enum Rules {
    /// A coloured tile for each letter.
    Tiles(Spelling),
    /// Black and white pegs for the whole code.
    Pegs(Pegs),
    /// A mark for each column of a table.
    Table(Attributes),
    /// Whatever a library user's function says.
    Own(OwnRule),
}

/// A feedback function over places in the list of guesses.
#[derive(Clone)]
pub(crate) struct OwnRule(Arc<dyn Fn(usize, usize) -> u32 + Send + Sync>);

impl PartialEq for OwnRule {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A list of guesses, the ones among them that can be the answer, and a feedback rule.
///
/// Cloning is cheap.
///
/// ```
/// let game = deduce::Game::from_words(["elder", "error"], ["those"])?;
/// let feedback = game.feedback(game.guess("error")?, game.guess("elder")?);
/// assert_eq!(game.feedback_text(feedback), "GBBBG");
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Game {
    list: Arc<List>,
    answers: Arc<[Guess]>,
}

#[derive(PartialEq)]
struct List {
    names: Vec<String>,
    /// The guesses in the order of their names.
    by_name: Vec<Guess>,
    rules: Rules,
}

impl Game {
    /// A word game with Wordle's tiles. Answers are always legal guesses, so `guesses` needs only
    /// the others. Case and repeats do not matter.
    ///
    /// # Errors
    /// There is no answer, the words differ in length, or a list is too long.
    pub fn from_words(
        answers: impl IntoIterator<Item: AsRef<str>>,
        guesses: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self> {
        let letters = Letters::default();
        let answers = answers.into_iter().map(|word| letters.normalise(word.as_ref(), false)).collect();
        let guesses = guesses.into_iter().map(|word| letters.normalise(word.as_ref(), false)).collect();
        Self::spelled(answers, guesses, letters)
    }

    /// A game with a feedback rule of your own, in which every guess can be the answer.
    ///
    /// `feedback(guess, secret)` takes two places in `names`, and must always give the same number
    /// for the same two. It is never asked about a guess that wins.
    ///
    /// ```
    /// // Higher or lower: three guesses are enough for seven numbers.
    /// use deduce::{Engine, Game, Objective, Puzzle};
    ///
    /// let game = Game::from_rule((1..=7).map(|n| n.to_string()), |guess, secret| u32::from(secret > guess))?;
    /// assert_eq!(Engine::new().solve(&Puzzle::new(game), Objective::Worst)?.lower_bound(), 3);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// There is no name, one is repeated, or there are too many.
    pub fn from_rule(
        names: impl IntoIterator<Item: Into<String>>,
        feedback: impl Fn(usize, usize) -> u32 + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::new(names.into_iter().map(Into::into).collect(), Rules::Own(OwnRule(Arc::new(feedback))))?
            .with_all_answers()
    }

    /// A game of words that are already in their stored spelling.
    pub(crate) fn spelled(
        mut answers: Vec<String>,
        mut names: Vec<String>,
        letters: Letters,
    ) -> Result<Self> {
        if answers.is_empty() {
            return Err(no_answers());
        }
        answers.sort();
        names.sort();
        names.dedup();
        let mut places = places_in(&names, &answers);
        if places.len() < answers.len() {
            names.extend_from_slice(&answers);
            names.sort();
            names.dedup();
            places = places_in(&names, &answers);
        }
        let spelling = Spelling::new(&names, letters)?;
        Self::new(names, Rules::Tiles(spelling))?.with_answers(places)
    }

    /// A game in which every guess can be the answer. The caller may still have to narrow that
    /// through [`Game::with_answers`], which is where their number is checked.
    pub(crate) fn new(names: Vec<String>, rules: Rules) -> Result<Self> {
        if names.len() > MAX_GUESSES {
            return Err(Error::too_large(format!("{} guesses pass the limit of {MAX_GUESSES}", names.len())));
        }
        if let Some(name) = names.iter().find(|name| name.is_empty() || name.contains(char::is_control)) {
            return Err(Error::input(format!("{name:?} cannot be the name of a guess")));
        }
        let mut by_name: Vec<Guess> = (0..names.len() as u32).map(Guess).collect();
        let answers = by_name.as_slice().into();
        if !names.is_sorted_by(|a, b| a < b) {
            by_name.sort_by_key(|guess| &names[guess.index()]);
            if let Some(pair) =
                by_name.windows(2).find(|pair| names[pair[0].index()] == names[pair[1].index()])
            {
                return Err(Error::input(format!("`{}` is listed twice", names[pair[0].index()])));
            }
        }
        Ok(Self { list: Arc::new(List { names, by_name, rules }), answers })
    }

    /// The same guesses and rules with other possible answers.
    ///
    /// # Errors
    /// There is no answer, or there are too many.
    pub fn with_answers(&self, answers: impl IntoIterator<Item = Guess>) -> Result<Self> {
        let mut answers: Vec<Guess> = answers.into_iter().collect();
        answers.sort_unstable();
        answers.dedup();
        match answers.len() {
            0 => Err(no_answers()),
            1..=MAX_ANSWERS => Ok(Self { list: self.list.clone(), answers: answers.into() }),
            count => Err(Error::too_large(format!("{count} answers pass the limit of {MAX_ANSWERS}"))),
        }
    }

    /// The same game, in which every guess can be the answer.
    pub(crate) fn with_all_answers(&self) -> Result<Self> {
        self.with_answers(self.guesses())
    }

    /// Every legal guess, in list order.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = Guess> + Clone + use<> {
        (0..self.list.names.len() as u32).map(Guess)
    }

    /// The guesses that can be the answer, in list order.
    pub fn answers(&self) -> &[Guess] {
        &self.answers
    }

    /// How a guess is written.
    pub fn name(&self, guess: Guess) -> &str {
        &self.list.names[guess.index()]
    }

    /// Looks up a guess as a person would type it.
    ///
    /// # Errors
    /// The game has no such guess. The message suggests a near miss.
    pub fn guess(&self, typed: &str) -> Result<Guess> {
        self.find(typed).ok_or_else(|| {
            let hint = match self.rules() {
                Rules::Pegs(Pegs { spelling, .. }) => {
                    format!(", which takes {} of {}", spelling.length, spelling.alphabet.concat())
                }
                Rules::Tiles(spelling) if spelling.letters.split(typed).len() != spelling.length => {
                    format!(", whose guesses have {} letters", spelling.length)
                }
                _ => suggestion(&typed.to_lowercase(), self.list.names.iter().map(String::as_str)),
            };
            Error::input(format!("`{typed}` is not a guess in this game{hint}"))
        })
    }

    pub(crate) fn find(&self, typed: &str) -> Option<Guess> {
        self.exactly(typed).or_else(|| match self.rules() {
            Rules::Tiles(spelling) | Rules::Pegs(Pegs { spelling, .. }) => {
                self.exactly(&spelling.normalise(&typed.split_whitespace().collect::<String>()))
            }
            Rules::Table(table) => self.exactly(typed.trim()).or_else(|| table.find(typed)),
            Rules::Own(_) => None,
        })
    }

    /// The guess with exactly this name.
    pub(crate) fn exactly(&self, name: &str) -> Option<Guess> {
        let by_name = &self.list.by_name;
        by_name.binary_search_by(|&guess| self.name(guess).cmp(name)).ok().map(|at| by_name[at])
    }

    /// Scores `guess` against `secret`.
    #[inline]
    pub fn feedback(&self, guess: Guess, secret: Guess) -> Feedback {
        match self.rules() {
            Rules::Tiles(spelling) => {
                Feedback(tiles::score(spelling.word(guess), spelling.word(secret)).into())
            }
            Rules::Pegs(Pegs { spelling, .. }) => {
                Feedback(pegs::score(spelling.word(guess), spelling.word(secret)).into())
            }
            Rules::Table(table) => table.score(guess, secret),
            Rules::Own(_) if guess == secret => Feedback::WIN,
            Rules::Own(rule) => Feedback(1 + u64::from(rule.0(guess.index(), secret.index()))),
        }
    }

    /// A feedback in its canonical spelling, such as `BYGBB` or `1B2W`.
    pub fn feedback_text(&self, feedback: Feedback) -> String {
        match self.rules() {
            Rules::Tiles(spelling) => tile_text(feedback.0 as u32, spelling.length),
            Rules::Pegs(Pegs { spelling, .. }) => {
                let (black, white) = pegs::decode(spelling.length, feedback.0 as u32);
                format!("{black}B{white}W")
            }
            _ if feedback == Feedback::WIN => "WIN".into(),
            Rules::Table(table) => table.marks(feedback).into_iter().map(attributes::Mark::letter).collect(),
            Rules::Own(_) => (feedback.0 - 1).to_string(),
        }
    }

    pub(crate) fn is_answer(&self, guess: Guess) -> bool {
        self.answers.binary_search(&guess).is_ok()
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.list.rules
    }

    /// The letters of the guesses, in a game that has letters.
    pub(crate) fn letters(&self) -> Option<&Spelling> {
        if let Rules::Tiles(spelling) = self.rules() { Some(spelling) } else { None }
    }

    /// The codes of a peg game, if they have symmetries.
    pub(crate) fn symmetric_pegs(&self) -> Option<&Pegs> {
        if let Rules::Pegs(pegs) = self.rules() {
            Some(pegs).filter(|pegs| pegs.is_symmetric())
        } else {
            None
        }
    }

    /// The letters or pegs in a guess.
    pub(crate) fn length(&self) -> Option<usize> {
        match self.rules() {
            Rules::Tiles(spelling) | Rules::Pegs(Pegs { spelling, .. }) => Some(spelling.length),
            Rules::Table(_) | Rules::Own(_) => None,
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({} answers, {} guesses)", self.answers.len(), self.list.names.len())
    }
}

/// A row of tiles as the letters `B`, `Y` and `G`.
pub(crate) fn tile_text(row: u32, length: usize) -> String {
    let letter = |tile| match tile {
        Tile::Right => 'G',
        Tile::Elsewhere => 'Y',
        Tile::Absent => 'B',
    };
    tiles::decode(row, length).map(letter).collect()
}

/// The tail of a message that offers the name closest to `typed`, or nothing if none is close.
pub(crate) fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let near = |name: &&str| name.len().abs_diff(typed.len()) <= 4;
    let distance = |name: &'a str| (strsim::osa_distance(typed, &name.to_lowercase()), name);
    match names.into_iter().filter(near).map(distance).min() {
        Some((distance, name)) if distance <= typed.chars().count().div_ceil(5) => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}

/// Where each of `words` that is in `names` stands there. Both lists are sorted.
fn places_in(names: &[String], words: &[String]) -> Vec<Guess> {
    let mut at = 0;
    let place = |word: &String| {
        at += names[at..].iter().take_while(|&name| name < word).count();
        (names.get(at) == Some(word)).then_some(Guess(at as u32))
    };
    words.iter().filter_map(place).collect()
}

fn no_answers() -> Error {
    Error::input("the game has no answers")
}
