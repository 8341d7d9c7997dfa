//! From the names that people type to guesses, and back.

use ahash::AHashMap;
use unicode_normalization::UnicodeNormalization;

use super::equation::is_true;
use super::script::without_accents;
use super::{Attributes, Game, Guess, NamedRow, Replies, Row, Rule, Rules, Symbol};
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
        let has_tiles = matches!(self.rule(), Some(Rule::Tiles | Rule::Peaks));
        let Some(spelling) = self.spelling().filter(|_| has_tiles) else { return Ok(Vec::new()) };
        let text = |&letter: &Symbol| spelling.alphabet[usize::from(letter)].as_str();
        Ok(spelling.word(guess).iter().map(text).collect())
    }

    /// Looks up a guess as a person would type it.
    ///
    /// # Errors
    /// The game has no such guess. The message suggests a near miss.
    pub fn guess(&self, typed: &str) -> Result<Guess> {
        self.find(typed).ok_or_else(|| {
            let hint = match (self.words(), self.spelling()) {
(None, Some(spelling)) => {
                    format!(", which takes {} of {}", spelling.length, spelling.alphabet.concat())
                }
                (Some(spelling), _) if spelling.script.length(&spelling.lower_case(typed)) != spelling.length => {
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
        let game = match self.words().zip(self.rule()) {
            Some((spelling, rule)) => {
                let [guesses, answers] = [guess, secret].map(|word| vec![spelling.lower_case(word.trim())]);
                &Self::spelled(answers, guesses, spelling.script.clone())?.with_rule(rule)?
            }
            None => self,
        };
        let (guess, secret) = (game.guess(guess)?, game.guess(secret)?);
        game.check_secret(secret).map(|()| Row::scored(game, guess, secret).named(game))
    }

    pub(crate) fn find(&self, typed: &str) -> Option<Guess> {
        self.exactly(typed).or_else(|| match self.rules() {
            Rules::Table(Attributes { names, .. }) | Rules::Matrix(Replies { names, .. }) => {
                self.exactly(typed.trim()).or_else(|| Some(self.stamped(names.find(typed)?)))
            }
            _ => {
                let spelling = self.spelling()?;
                if spelling.script.is_plain()
                    && typed.len() != spelling.length
                    && typed.bytes().all(|byte| byte.is_ascii_graphic())
                {
                    return None;
                }
                let word = spelling.normalise(&typed.split_whitespace().collect::<String>());
                (word != typed)
                    .then(|| self.exactly(&word))
                    .flatten()
                    .or_else(|| Some(self.stamped(spelling.find(&word)?)))
            }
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

/// The guess for the [`loose`] form of each name, or `None` where several names have that form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LooseNames(AHashMap<String, Option<Guess>>);

impl LooseNames {
    pub fn new(names: &[String]) -> Self {
        let mut guesses = AHashMap::new();
        for (name, guess) in names.iter().zip(0..) {
            guesses.entry(loose(name)).and_modify(|known| *known = None).or_insert(Some(Guess::at(guess)));
        }
        Self(guesses)
    }

    /// The guess that `typed` names, in any case and with or without accents and punctuation.
    fn find(&self, typed: &str) -> Option<Guess> {
        *self.0.get(&loose(typed)).filter(|_| !loose(typed).is_empty())?
    }
}

/// A name with nothing left but its plain letters and digits.
pub(crate) fn loose(name: &str) -> String {
    let name =
        without_accents(&name.nfkc().collect::<String>()).to_lowercase().replace('♀', "f").replace('♂', "m");
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}
