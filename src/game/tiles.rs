//! Wordle's coloured tiles. `build.rs` shares this file, so it uses nothing else of the crate.
//!
//! A row of tiles is a number in base three whose lowest digit is the first tile. Green is zero,
//! so the winning row is zero.

/// The longest word: its places fit a `u16` and its row of tiles fits 24 bits.
pub const MAX_LENGTH: usize = 15;

/// The colour of one tile, as its digit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// Green.
    Right = 0,
    /// Yellow.
    Elsewhere = 1,
    /// Grey.
    Absent = 2,
}

/// Scores `guess` against `secret`: greens first, then yellows from the left while copies last.
pub fn score<T: PartialEq>(guess: &[T], secret: &[T]) -> u32 {
    let mut holding = [0; MAX_LENGTH];
    holding.iter_mut().zip(guess).for_each(|(holding, letter)| *holding = places(secret, letter));
    score_by_places(&holding[..guess.len()])
}

/// The [`score`] of a guess, where `holding` has the [`places`] in the secret of each of its letters in turn.
#[inline]
pub fn score_by_places(holding: &[u16]) -> u32 {
    let greens = holding.iter().enumerate().fold(0, |greens, (place, places)| greens | places & 1 << place);
    let mut spare = !greens;
    encode(holding.iter().enumerate().map(|(place, places)| {
        let is_green = greens >> place & 1 == 1;
        let copies = if is_green { 0 } else { places & spare };
        // A yellow uses up the first of the copies.
        spare &= !(copies & copies.wrapping_neg());
        let otherwise = if copies == 0 { Tile::Absent } else { Tile::Elsewhere };
        if is_green { Tile::Right } else { otherwise }
    }))
}

/// A row of tiles as a number.
pub fn encode(tiles: impl IntoIterator<Item = Tile>) -> u32 {
    tiles.into_iter().fold((0, 1), |(row, weight), tile| (row + weight * tile as u32, weight * 3)).0
}

/// The tiles of a row, from the left.
pub fn decode(mut row: u32, length: usize) -> impl Iterator<Item = Tile> {
    (0..length).map(move |_| {
        let tile = [Tile::Right, Tile::Elsewhere, Tile::Absent][row as usize % 3];
        row /= 3;
        tile
    })
}

/// Whether hard mode lets `word` follow `guess`, which scored `row`. Greens stay in place, and each letter
/// appears at least as often as it was green or yellow.
pub fn reuses_hints<T: PartialEq>(guess: &[T], row: u32, word: &[T]) -> bool {
    let mut shown = 0_u16;
    decode(row, guess.len()).enumerate().all(|(place, tile)| {
        let letter = &guess[place];
        if tile == Tile::Absent {
            return true;
        }
        shown |= 1 << place;
        (tile == Tile::Elsewhere || word[place] == *letter)
            && places(word, letter).count_ones() >= (places(guess, letter) & shown).count_ones()
    })
}

/// The places of `word` that hold `letter`, as bits.
pub fn places<T: PartialEq>(word: &[T], letter: impl std::borrow::Borrow<T>) -> u16 {
    word.iter().rev().fold(0, |places, other| places << 1 | u16::from(other == letter.borrow()))
}

/// Each distinct letter of `word` with its [`places`].
pub fn letters<T: PartialEq + Copy>(word: &[T]) -> impl Iterator<Item = (T, u16)> {
    word.iter().enumerate().filter_map(|(place, &letter)| {
        let places = places(word, letter);
        (places.trailing_zeros() as usize == place).then_some((letter, places))
    })
}

/// What one letter adds to a row, given its places in the guess and in the secret. Letters do not
/// affect each other's tiles, so [`score`] is the sum of this over the guess's [`letters`].
pub fn term(guessed: u16, hidden: u16) -> u32 {
    let mut copies = (hidden & !guessed).count_ones();
    let mut missed = guessed & !hidden;
    let mut sum = 0;
    while missed != 0 {
        let tile = if copies > 0 { Tile::Elsewhere } else { Tile::Absent };
        sum += tile as u32 * 3_u32.pow(missed.trailing_zeros());
        copies = copies.saturating_sub(1);
        missed &= missed - 1;
    }
    sum
}
