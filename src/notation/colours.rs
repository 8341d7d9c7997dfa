//! The pegs of a code by the names or the initials of their colours.
//!
//! Sets of pegs differ, and feedback is the same under any renaming. So each colour gets the next digit when it first comes up.

use crate::error::{Error, Result};
use crate::game::Game;

/// The first that starts with a letter is what that letter stands for.
const NAMES: [&str; 16] = [
    "red",
    "green",
    "blue",
    "yellow",
    "orange",
    "purple",
    "white",
    "cyan",
    "magenta",
    "violet",
    "silver",
    "turquoise",
    "black",
    "brown",
    "pink",
    "grey",
];

/// The colours that have come up, in the order of their digits.
#[derive(Default)]
pub struct Colours(Vec<String>);

impl Colours {
    /// `text`, which is a row or a code, with digits in place of any colours.
    pub fn translate(&mut self, game: &Game, text: &str) -> Result<String> {
        let (code, rest) = text.split_at(text.find(['=', ':']).unwrap_or(text.len()));
        let is_of_digits = game.words().is_none() && game.find(code).is_none();
        let Some((spelling, colours)) = game
            .spelling()
            .filter(|_| is_of_digits)
            .and_then(|spelling| Some((spelling, named(code, spelling.length)?)))
        else {
            return Ok(text.into());
        };
        let mut digits = String::new();
        for colour in colours {
            if !self.0.contains(&colour) {
                self.0.push(colour.clone());
            }
            let digit = self.0.iter().zip(&spelling.alphabet).find(|(known, _)| **known == colour);
            let too_many = || {
                Error::input(format!(
                    "the game has {} colours, but the rows have {}",
                    spelling.alphabet.len(),
                    self.0.join(", ")
                ))
            };
            digits += digit.ok_or_else(too_many)?.1;
        }
        Ok(digits + rest)
    }

    /// The line that says which digit each colour got, if there were any.
    pub fn legend(&self, game: &Game) -> Option<String> {
        let pairs: Vec<String> = self
            .0
            .iter()
            .zip(&game.spelling()?.alphabet)
            .map(|(colour, digit)| format!("{digit} is {colour}"))
            .collect();
        (!pairs.is_empty())
            .then(|| format!("{}; any other digit is a colour that has not been played", pairs.join(", ")))
    }
}

/// The colours of a `code` that has so many `pegs`, if it is written in names or in initials.
fn named(code: &str, pegs: usize) -> Option<Vec<String>> {
    let code = code.to_lowercase().replace("gray", "grey");
    let mut words: Vec<&str> = code.split([',', ' ', '-']).filter(|word| !word.is_empty()).collect();
    if let [initials] = words[..]
        && pegs > 1
    {
        words = initials.split_inclusive(|_| true).collect();
    }
    let colour = |word: &&str| match *word {
        "k" => Some("black".into()),
        _ if word.len() == 1 && word.starts_with(char::is_alphabetic) => {
            Some(NAMES.into_iter().find(|name| name.starts_with(word)).unwrap_or(word).into())
        }
        _ => NAMES.contains(word).then(|| (*word).into()),
    };
    words.iter().map(colour).collect::<Option<Vec<_>>>().filter(|colours| colours.len() == pegs)
}
