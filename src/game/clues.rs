//! What someone knows of the answer without a row to show for it.

use std::sync::Arc;

use super::{Game, Guess, Spelling, Symbol};
use crate::error::{Error, Result, Setting};

/// Letters at known places, letters somewhere, and letters of which there are no others.
pub struct Clues {
    placed: Vec<Option<Symbol>>,
    /// The answer has each of these letters at least as often as it stands here.
    present: Vec<Symbol>,
    absent: Vec<Symbol>,
}

impl Clues {
    /// In `pattern`, any sign that is no letter of the game stands for an unknown one.
    pub fn new(game: &Game, pattern: &str, has: &str, lacks: &str) -> Result<Self> {
        let spelling = game
            .spelling()
            .ok_or_else(|| Error::input("only words and codes have letters to give clues about"))?;
        let known = |(tile, symbol): (String, Option<Symbol>), setting| match symbol {
            None if tile.contains(char::is_alphanumeric) => {
                Err(Error::input(format!("no guess of this game has `{tile}`")).see(setting))
            }
            symbol => Ok(symbol),
        };
        let read = |text: &str, setting| {
            tiles(spelling, text).map(|tile| known(tile, setting)).collect::<Result<Vec<_>>>()
        };
        // A phone makes one sign of three dots.
        let placed = read(&pattern.replace('…', "..."), Setting::Pattern)?;
        if !placed.is_empty() && placed.len() != spelling.length {
            let fault =
                format!("`{pattern}` has {} places, but a guess has {}", placed.len(), spelling.length);
            return Err(Error::input(fault).see(Setting::Pattern));
        }
        let present = read(has, Setting::Has)?.into_iter().flatten().collect();
        let absent = tiles(spelling, lacks).filter_map(|(_, symbol)| symbol).collect();
        Ok(Self { placed, present, absent })
    }

    fn fit(&self, word: &[Symbol]) -> bool {
        let count = |letters: &[Symbol], letter: &Symbol| letters.iter().filter(|&own| own == letter).count();
        let placed = |letter: &Symbol| self.placed.iter().filter(|&&own| own == Some(*letter)).count();
        let known_copies = |letter: &Symbol| placed(letter).max(count(&self.present, letter));
        self.placed.iter().zip(word).all(|(known, letter)| known.is_none_or(|known| known == *letter))
            && self.present.iter().all(|letter| count(word, letter) >= count(&self.present, letter))
            && self.absent.iter().all(|letter| count(word, letter) <= known_copies(letter))
    }
}

/// Each tile of `text`, with its symbol if the game has it.
fn tiles<'a>(spelling: &'a Spelling, text: &str) -> impl Iterator<Item = (String, Option<Symbol>)> + use<'a> {
    let tiles =
        spelling.script.tiles(&spelling.normalise(text)).into_iter().filter(|tile| !tile.trim().is_empty());
    tiles.map(|tile| {
        let symbol = spelling.alphabet.iter().position(|letter| *letter == tile).map(|at| at as Symbol);
        (tile, symbol)
    })
}

impl Game {
    /// This game with only the answers that fit `clues`; or if none does, with all the guesses that do.
    /// [`Game::with_all_answers`] then keeps to the clues too.
    pub(crate) fn with_clues(&self, clues: &Clues) -> Result<Self> {
        let fits = |&guess: &Guess| self.spelling().is_some_and(|spelling| clues.fit(spelling.word(guess)));
        let fitting: Arc<[Guess]> = self.guesses().filter(fits).collect();
        if fitting.is_empty() {
            return Err(Error::input("no guess of this game fits the clues"));
        }
        let listed: Vec<Guess> = self.answers.iter().copied().filter(fits).collect();
        let game = self.with_answers(if listed.is_empty() { fitting.to_vec() } else { listed })?;
        let title = self.title().map(|title| format!("{title} with clues").into());
        Ok(Self { title, fitting: Some(fitting), ..game })
    }

    pub(crate) fn has_clues(&self) -> bool {
        self.fitting.is_some()
    }
}
