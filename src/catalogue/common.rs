//! How common each English word is, and the weights that follow from that.

use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess};

/// Lines of a word and its *commonness*: ten times the decimal logarithm of its count. `data/README.md` has the source.
const COMMONNESS: &str = include_str!("../../data/english/commonness.txt");

/// How much likelier a word is for being on the game's list of answers.
const LISTED: u64 = 100;

/// The commonness of each guess, which is zero for an unknown word; or `None` if few of the answers are known.
pub fn commonness(game: &Game) -> Option<Vec<u8>> {
    let (length, mut commonness) = (game.letters()?.length, vec![0; game.guesses().len()]);
    // The words are in order of length, and each line has a space and two digits more.
    let lines = COMMONNESS
        .lines()
        .skip_while(|line| line.len() < length + 3)
        .take_while(|line| line.len() == length + 3);
    for (word, number) in lines.map(|line| line.split_at(length)) {
        if let Some(guess) = game.exactly(word) {
            commonness[guess.index()] = number.trim_start().parse().ok()?;
        }
    }
    let known = game.answers().iter().filter(|answer| commonness[answer.index()] > 0).count();
    (4 * known >= game.answers().len()).then_some(commonness)
}

/// `game` with weights by familiarity. The answers of `listed` are likely, and any others only possible.
pub fn weighed(game: &Game, listed: &Game) -> Result<Game> {
    let commonness = commonness(listed).ok_or_else(|| {
        Error::input("the common weights are for English words of 4 to 11 letters; give a file of your own")
            .see(Setting::Weights)
    })?;
    game.with_weights(|guess: Guess| {
        familiarity(commonness[guess.index()]) * if listed.is_answer(guess) { LISTED } else { 1 }
    })
}

/// From one to ten, a step for each doubling of the count. Raw counts would be a poor guide: an editor picks all
/// familiar words about equally often.
fn familiarity(commonness: u8) -> u64 {
    (commonness.saturating_sub(35) / 3).clamp(1, 10).into()
}
