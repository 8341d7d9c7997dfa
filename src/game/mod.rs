//! The rules, written plainly. Everything fast elsewhere is tested against this module, and the
//! checker trusts nothing else.

pub(crate) mod attributes;
pub(crate) mod boards;
mod clues;
mod equation;
mod feedback;
mod guess;
mod layout;
mod mode;
mod names;
pub(crate) mod pegs;
mod puzzle;
pub(crate) mod replies;
mod row;
mod rule;
mod script;
mod spelling;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
mod weights;

use std::fmt;
use std::sync::Arc;

pub(crate) use attributes::Attributes;
pub(crate) use clues::Clues;
pub use feedback::{Feedback, Mark};
pub use guess::Guess;
use guess::Stamp;
pub use layout::{Layout, Tile};
pub use mode::Mode;
pub(crate) use names::{loose, suggestion};
pub(crate) use pegs::{Pegs, Symmetry};

pub use boards::Boards;
pub(crate) use puzzle::{IMPOSSIBLE, NO_LIMIT};
pub use puzzle::{Objective, Puzzle};
pub(crate) use replies::Replies;
pub use row::{NamedRow, Row};
pub use rule::Rule;
pub(crate) use rule::{Count, Peaks};
pub use script::Letters;
pub(crate) use script::Script;
pub(crate) use spelling::{Spelling, Symbol};
pub(crate) use weights::MAX_WEIGHT;

use crate::error::{Error, Result};
use crate::units::counted;

/// The most answers that a game can have.
pub(crate) const MAX_ANSWERS: usize = 65_535;
/// The most guesses that a game can have.
pub(crate) const MAX_GUESSES: usize = 1_000_000;

/// How guesses are scored.
#[derive(Clone, PartialEq)]
pub(crate) enum Rules {
    /// A coloured tile for each letter.
    Tiles(Spelling),
    /// Black and white pegs for the whole code.
    Pegs(Pegs),
    /// One count for the whole word.
    Count(Count, Spelling),
    /// For each place, how the two letters are ordered.
    Peaks(Peaks),
    /// A mark for each column of a table.
    Table(Attributes),
    /// A reply from each answer to each question.
    Matrix(Replies),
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
#[derive(Clone)]
pub struct Game {
    list: Arc<List>,
    answers: Arc<[Guess]>,
    /// The weight of each guess, in list order.
    weights: Option<Arc<[u64]>>,
    title: Option<Arc<str>>,
    /// The game as it was before [`Game::excluding`].
    unexcluded: Option<Arc<Game>>,
    /// The guesses that fit the [`Clues`], if there are any.
    fitting: Option<Arc<[Guess]>>,
}

/// Games are equal if they are played alike, wherever they come from.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.answers, &other.answers) || self.answers == other.answers)
            && self.has_list_of(other)
            && self.has_weights_of(other)
    }
}

#[derive(PartialEq)]
struct List {
    stamp: Stamp,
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
        let script = Script::default();
        let answers = answers.into_iter().map(|word| script.normalise(word.as_ref(), false)).collect();
        let guesses = guesses.into_iter().map(|word| script.normalise(word.as_ref(), false)).collect();
        Self::spelled(answers, guesses, script)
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
    /// assert_eq!(Engine::new().solve(&Puzzle::new(game), Objective::Worst)?.lower_bound, 3);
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

    /// A game of words that are already in their stored spelling. Of words that have the same tiles, the first
    /// stands for all, and answers come first.
    pub(crate) fn spelled(
        mut answers: Vec<String>,
        mut names: Vec<String>,
        script: impl Into<Script>,
    ) -> Result<Self> {
        if answers.is_empty() {
            return Err(no_answers());
        }
        let script = script.into().suiting(answers.iter().chain(&names))?;
        if !script.is_plain() {
            let mut seen = ahash::AHashSet::new();
            answers.retain(|word| seen.insert(script.tiles(word)));
            names.retain(|word| seen.insert(script.tiles(word)));
        }
        sort(&mut answers);
        sort(&mut names);
        names.dedup();
        let mut places = places_in(&names, &answers);
        if places.len() < answers.len() {
            names.extend_from_slice(&answers);
            names.sort();
            names.dedup();
            places = places_in(&names, &answers);
        }
        let spelling = Spelling::new(&names, script)?;
        Self::new(names, Rules::Tiles(spelling))?.with_answers(places)
    }

    /// A game in which every guess can be the answer. The caller may still have to narrow the answers
    /// through [`Game::with_answers`], which is where their number is checked.
    pub(crate) fn new(names: Vec<String>, rules: Rules) -> Result<Self> {
        if names.len() > MAX_GUESSES {
            return Err(Error::too_large(format!("{} guesses pass the limit of {MAX_GUESSES}", names.len())));
        }
        if let Some(name) = names.iter().find(|name| name.is_empty() || name.contains(char::is_control)) {
            return Err(Error::input(format!("{name:?} cannot be the name of a guess")));
        }
        let stamp = Stamp::of(&names);
        let mut by_name: Vec<Guess> = (0..names.len()).map(|place| stamp.put_on(Guess::at(place))).collect();
        let answers = by_name.as_slice().into();
        if !names.is_sorted_by(|a, b| a < b) {
            by_name.sort_by_key(|guess| &names[guess.index()]);
            if let Some(pair) =
                by_name.windows(2).find(|pair| names[pair[0].index()] == names[pair[1].index()])
            {
                return Err(Error::input(format!("`{}` is listed twice", names[pair[0].index()])));
            }
        }
        Ok(Self {
            list: Arc::new(List { stamp, names, by_name, rules }),
            answers,
            weights: None,
            title: None,
            unexcluded: None,
            fitting: None,
        })
    }

    /// The same guesses, rules and weights with other possible answers.
    ///
    /// # Errors
    /// There is no answer, or there are too many, or they weigh too much.
    pub fn with_answers(&self, answers: impl IntoIterator<Item = Guess>) -> Result<Self> {
        let mut answers: Vec<Guess> = answers.into_iter().map(|answer| self.stamped(answer)).collect();
        answers.sort_unstable();
        answers.dedup();
        self.check_columns(answers.iter().copied())?;
        match answers.len() {
            0 => Err(no_answers()),
            1..=MAX_ANSWERS => {
                let title = self.title.clone().filter(|_| *answers == *self.answers);
                Self { answers: answers.into(), title, unexcluded: None, ..self.clone() }.within_weight()
            }
            count => Err(Error::too_large(format!("{count} answers pass the limit of {MAX_ANSWERS}"))),
        }
    }

    /// The same game, in which every guess can be the answer unless a clue says otherwise, or it is only a question.
    pub(crate) fn with_all_answers(&self) -> Result<Self> {
        let all = || self.guesses().filter(|&guess| !self.is_question(guess)).collect();
        let game = self.with_answers(self.fitting.as_ref().map_or_else(all, |fitting| fitting.to_vec()))?;
        Ok(match (self.title(), game.title()) {
            (Some(title), None) => game.titled(format!("{title} with all answers")),
            _ => game,
        })
    }

    /// The same game without some answers. They stay legal guesses, and advice
    /// falls back on them when no other answer fits.
    ///
    /// # Errors
    /// A guess is from another game, or no answer is left.
    pub fn excluding(&self, excluded: impl IntoIterator<Item = Guess>) -> Result<Self> {
        let mut excluded: Vec<Guess> = excluded.into_iter().collect();
        excluded.iter().try_for_each(|&guess| self.check_own(guess))?;
        excluded.sort_unstable();
        let kept = self.answers.iter().copied().filter(|answer| excluded.binary_search(answer).is_err());
        let game = self.with_answers(kept).map_err(|_| Error::input("every answer is excluded"))?;
        let whole = self.unexcluded();
        let title =
            whole.title().map(|title| title_of_part(title, whole.answers.len() - game.answers.len()).into());
        Ok(Self { title, unexcluded: Some(Arc::new(whole.clone())), ..game })
    }

    /// Every legal guess, in list order.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = Guess> + Clone + use<> {
        let stamp = self.list.stamp;
        (0..self.list.names.len()).map(move |place| stamp.put_on(Guess::at(place)))
    }

    /// The guesses that can be the answer, in list order.
    pub fn answers(&self) -> &[Guess] {
        &self.answers
    }

    /// The name of a built-in game, such as `wordle-2021`, with a few words more if it has all its guesses as answers
    /// or some excluded. Other answers make another game, which has none.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub(crate) fn titled(self, title: impl Into<Arc<str>>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub(crate) fn untitled(&self) -> Self {
        Self { title: None, ..self.clone() }
    }

    /// The game as it was before [`Game::excluding`].
    pub(crate) fn unexcluded(&self) -> &Self {
        self.unexcluded.as_deref().unwrap_or(self)
    }

    /// Whether `other` has the same guesses and rules. Its answers may differ.
    pub(crate) fn has_list_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.list, &other.list) || self.list == other.list
    }

    /// The guess with this number in a file, if there is one.
    pub(crate) fn numbered(&self, number: u32) -> Option<Guess> {
        ((number as usize) < self.list.names.len()).then(|| self.stamped(Guess::at(number as usize)))
    }

    /// `guess` with this list's stamp, as callers get it, so that other games can refuse it.
    pub(crate) fn stamped(&self, guess: Guess) -> Guess {
        self.list.stamp.put_on(guess)
    }

    pub(crate) fn check_own(&self, guess: Guess) -> Result<()> {
        if guess.index() < self.list.names.len() && self.list.stamp.matches(guess) {
            Ok(())
        } else {
            Err(Error::input("a guess is from another game"))
        }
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
            Rules::Count(count, spelling) => {
                Feedback(count.score(spelling.word(guess), spelling.word(secret)).into())
            }
            Rules::Peaks(peaks) => {
                Feedback(peaks.score(peaks.spelling.word(guess), peaks.spelling.word(secret)).into())
            }
            Rules::Table(table) => table.score(guess, secret),
            Rules::Matrix(replies) => replies.score(guess, secret),
            Rules::Own(_) if guess == secret => Feedback::WIN,
            Rules::Own(rule) => Feedback(1 + u64::from(rule.0(guess.index(), secret.index()))),
        }
    }

    pub(crate) fn is_answer(&self, guess: Guess) -> bool {
        self.answers.binary_search(&guess).is_ok()
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.list.rules
    }

    /// The letters of the guesses, in a game of tiles.
    pub(crate) fn letters(&self) -> Option<&Spelling> {
        if let Rules::Tiles(spelling) = self.rules() { Some(spelling) } else { None }
    }

    /// The words or codes, in a game that has a [`Rule`].
    pub(crate) fn spelling(&self) -> Option<&Spelling> {
        match self.rules() {
            Rules::Tiles(spelling)
            | Rules::Pegs(Pegs { spelling, .. })
            | Rules::Count(_, spelling)
            | Rules::Peaks(Peaks { spelling, .. }) => Some(spelling),
            Rules::Table(_) | Rules::Matrix(_) | Rules::Own(_) => None,
        }
    }

    /// The codes of a peg game, if they have symmetries.
    pub(crate) fn symmetric_pegs(&self) -> Option<&Pegs> {
        match self.rules() {
            Rules::Pegs(pegs) if pegs.is_symmetric() => Some(pegs),
            _ => None,
        }
    }

    /// The columns that a table game compares, in the order of their marks. Other games have none.
    pub fn columns(&self) -> Vec<&str> {
        let Rules::Table(table) = self.rules() else { return Vec::new() };
        table.columns().map(|(name, _)| name).collect()
    }

    /// The letters or pegs in a guess, if the game has either.
    pub fn length(&self) -> Option<usize> {
        self.spelling().map(|spelling| spelling.length)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({} answers, {} guesses)", self.answers.len(), self.list.names.len())
    }
}

/// Sorts by the first bytes before whole words are compared, since in a long list each look at a word misses the cache.
fn sort(words: &mut [String]) {
    if !words.is_sorted() {
        words.sort_by_cached_key(|word| {
            u64::from_be_bytes(std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)))
        });
        words.sort();
    }
}

/// Where each of `words` that is in `names` stands there. Both lists are sorted.
fn places_in(names: &[String], words: &[String]) -> Vec<Guess> {
    let mut at = 0;
    let place = |word: &String| {
        at += names[at..].iter().take_while(|&name| name < word).count();
        (names.get(at) == Some(word)).then(|| Guess::at(at))
    };
    words.iter().filter_map(place).collect()
}

/// What the game of this `title` is called when `missing` of its answers are left out.
pub(crate) fn title_of_part(title: &str, missing: usize) -> String {
    if missing == 0 {
        title.into()
    } else {
        format!("{title} without {}", counted(missing as u64, "answer", "answers"))
    }
}

fn no_answers() -> Error {
    Error::input("the game has no answers")
}
