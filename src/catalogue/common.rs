//! How common each English word is, and the weights that follow from that.

use super::lists::{List, list};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess};

macro_rules! by_length {
    ($($length:literal)*) => { [$(($length, list!("english/commonness-", $length, ".txt")),)*] };
}

/// For each length, lines of a word and its *commonness*: ten times the decimal logarithm of its count.
/// `data/README.md` has the source.
static COMMONNESS: [(usize, List); 8] = by_length!(4 5 6 7 8 9 10 11);

/// How much likelier a word is for being on the game's list of answers.
const LISTED_FACTOR: u64 = 100;

/// The commonness of each guess, which is zero for an unknown word; or `None` if few of the answers are known.
pub fn commonness(game: &Game) -> Result<Option<Vec<u8>>> {
    let length = game.words().map(|spelling| spelling.length);
    let Some((_, list)) = COMMONNESS.iter().find(|&&(own, _)| Some(own) == length) else { return Ok(None) };
    let mut commonness = vec![0; game.guesses().len()];
    for (word, number) in list.text()?.lines().filter_map(|line| line.split_once(' ')) {
        if let Some(guess) = game.exactly(word) {
            commonness[guess.index()] = number.parse().unwrap_or(0);
        }
    }
    let known = game.answers().iter().filter(|answer| commonness[answer.index()] > 0).count();
    Ok((4 * known >= game.answers().len()).then_some(commonness))
}

/// `game` with weights by familiarity. The answers of `listed` are likely, and any others only possible.
pub fn weighed(game: &Game, listed: &Game) -> Result<Game> {
    let commonness = commonness(listed)?.ok_or_else(|| {
        Error::input("the common weights are for English words of 4 to 11 letters; give a file of your own")
            .see(Setting::Weights)
    })?;
    game.with_weights(|guess: Guess| {
        familiarity(commonness[guess.index()]) * if listed.is_answer(guess) { LISTED_FACTOR } else { 1 }
    })
}

/// The guesses of `game` that are answers neither in `listed`, which has the same guesses, nor in the English game of their length.
pub fn unfamiliar(game: &Game, listed: &Game) -> Result<Vec<Guess>> {
    let length = game.words().ok_or_else(|| Error::input("only a game of words has familiar ones"))?.length;
    let has_english = COMMONNESS.iter().any(|&(own, _)| own == length);
    let english = has_english.then(|| Game::built_in(&format!("english:{length}"))).transpose()?;
    let is_in = |list: &Game, guess| list.exactly(game.name(guess)).is_some_and(|word| list.is_answer(word));
    Ok(game
        .guesses()
        .filter(|&guess| !english.iter().chain([listed]).any(|list| is_in(list, guess)))
        .collect())
}

/// What a listed answer weighs beside unlisted words, in a game that has no weights of its own.
const LISTED_WEIGHT: u64 = 10;

/// `game` with weights, if it has none, for when the answer is not on its list: other English words weigh by familiarity.
pub fn with_unlisted_weights(game: &Game) -> Game {
    if game.has_weights() {
        return game.clone();
    }
    let Ok(Some(commonness)) = commonness(game) else { return game.clone() };
    let is_listed = |guess| game.unexcluded().is_answer(guess);
    let weight =
        |guess| if is_listed(guess) { LISTED_WEIGHT } else { familiarity(commonness[guess.index()]) };
    game.with_weights(weight).unwrap_or_else(|_| game.clone())
}

/// `game`, in which each of the `past` answers weighs a tenth of what it did.
pub fn with_past(game: &Game, past: &[Guess]) -> Result<Game> {
    let game = with_unlisted_weights(game);
    // Weights that are too large to be multiplied are rounded up.
    let scaled = game.with_weights(|guess| game.weight(guess).saturating_mul(10)).unwrap_or(game);
    let past: ahash::AHashSet<&Guess> = past.iter().collect();
    scaled.with_weights(|guess| scaled.weight(guess).div_ceil(if past.contains(&guess) { 10 } else { 1 }))
}

/// From one to ten, a step for each doubling of the count. Raw counts would be a poor guide: an editor picks all
/// familiar words about equally often.
fn familiarity(commonness: u8) -> u64 {
    (commonness.saturating_sub(35) / 3).clamp(1, 10).into()
}
