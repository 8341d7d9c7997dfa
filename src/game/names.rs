//! From the names that people type to guesses, and back.

use super::attributes::loose;
use super::equation::is_true;
use super::{Game, Guess, NamedRow, Pegs, Row, Rules, Symbol};
use crate::error::{Error, Result};

impl Game {
    /// How a guess is written.
    pub fn name(&self, guess: Guess) -> &str {
        &self.list.names[guess.index()]
    }

    pub(crate) fn names(&self, guesses: &[Guess]) -> Vec<String> {
        guesses.iter().map(|&guess| self.name(guess).to_owned()).collect()
    }

    /// The letter on each tile of a guess. A game that has no tiles gives none.
    ///
    /// # Errors
    /// The guess is from another game.
    pub fn tiles(&self, guess: Guess) -> Result<Vec<&str>> {
        self.check_own(guess)?;
        let Some(spelling) = self.letters() else { return Ok(Vec::new()) };
        let text = |&letter: &Symbol| spelling.alphabet[usize::from(letter)].as_str();
        Ok(spelling.word(guess).iter().map(text).collect())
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
                Rules::Tiles(spelling) if spelling.script.length(&spelling.lower_case(typed)) != spelling.length => {
                    format!(", whose guesses have {} letters", spelling.length)
                }
                _ if let Some(length) = self.title().and_then(|title| title.strip_prefix("nerdle:")?.get(..1)) && is_true(typed) => {
                    format!(", which takes only equations that can be the answer; the game nerdle-wide:{length} takes zeros and signs too")
                }
                _ => suggestion(&typed.to_lowercase(), self.list.names.iter().map(String::as_str)),
            };
            Error::input(format!("`{typed}` is not a guess in this game{hint}"))
        })
    }

    /// The guesses that a person who has typed this much may mean, in list order.
    pub fn completions(&self, typed: &str) -> Vec<Guess> {
        let (start, loose_start) = (typed.to_lowercase(), loose(typed));
        let is_meant = |name: &str| {
            name.starts_with(&start) || self.length().is_none() && loose(name).starts_with(&loose_start)
        };
        self.guesses().filter(|&guess| is_meant(self.name(guess))).collect()
    }

    /// Scores one typed name against another. In a word game, any two words of one length will do.
    ///
    /// # Errors
    /// The words differ in length, or a game without letters has no such guess.
    pub fn score(&self, guess: &str, secret: &str) -> Result<NamedRow> {
        let game = match self.letters() {
            Some(spelling) => {
                let [guesses, answers] = [guess, secret].map(|word| vec![spelling.lower_case(word.trim())]);
                &Self::spelled(answers, guesses, spelling.script.clone())?
            }
            None => self,
        };
        Ok(Row::scored(game, game.guess(guess)?, game.guess(secret)?).named(game))
    }

    pub(crate) fn find(&self, typed: &str) -> Option<Guess> {
        self.exactly(typed).or_else(|| match self.rules() {
            Rules::Tiles(spelling) | Rules::Pegs(Pegs { spelling, .. }) => {
                let word = spelling.normalise(&typed.split_whitespace().collect::<String>());
                (word != typed)
                    .then(|| self.exactly(&word))
                    .flatten()
                    .or_else(|| Some(self.stamped(spelling.find(&word)?)))
            }
            Rules::Table(table) => {
                self.exactly(typed.trim()).or_else(|| Some(self.stamped(table.find(typed)?)))
            }
            Rules::Own(_) => None,
        })
    }

    /// The guess with exactly this name.
    pub(crate) fn exactly(&self, name: &str) -> Option<Guess> {
        let by_name = &self.list.by_name;
        by_name.binary_search_by(|&guess| self.name(guess).cmp(name)).ok().map(|at| by_name[at])
    }

    /// A guess named in one of our own files, where names are exact.
    pub(crate) fn stored_guess(&self, name: &str) -> Result<Guess> {
        self.exactly(name).ok_or_else(|| Error::invalid(format!("`{name}` is not in the list of guesses")))
    }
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
