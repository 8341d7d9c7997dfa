//! Words as rows of numbered letters, in any alphabet.

use ahash::AHashMap;

use super::Guess;
use super::script::{Script, without_accents};
use super::tiles::MAX_LENGTH;
use crate::error::{Error, Result};

/// A letter, as its number in the game's alphabet.
pub(crate) type Symbol = u16;

/// The letters of every guess of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub script: Script,
    pub length: usize,
    /// The text of each symbol.
    pub alphabet: Vec<String>,
    symbols: Vec<Symbol>,
    /// The guess that each row of tiles spells. Empty if the script is plain.
    by_tiles: AHashMap<Vec<String>, Guess>,
}

impl Spelling {
    /// Spells `words`, which must all have one length.
    pub fn new(words: &[String], script: impl Into<Script>) -> Result<Self> {
        let script = script.into();
        let first = words.first().map_or("", String::as_str);
        let length = script.length(first);
        if !(1..=MAX_LENGTH).contains(&length) {
            return Err(Error::input(format!("`{first}` has {length} letters; the limit is {MAX_LENGTH}")));
        }
        let mut alphabet = Alphabet::default();
        let mut symbols = Vec::with_capacity(words.len() * length);
        for word in words {
            let start = symbols.len();
            if word.is_ascii() && script.is_plain() {
                symbols.extend(word.bytes().map(|byte| alphabet.ascii(byte)));
            } else {
                symbols.extend(script.tiles(word).iter().map(|tile| alphabet.symbol(tile)));
            }
            let found = symbols.len() - start;
            if found != length {
                return Err(Error::input(format!(
                    "`{word}` has {found} letters, but `{first}` has {length}"
                )));
            }
        }
        if alphabet.texts.len() > usize::from(Symbol::MAX) {
            return Err(Error::too_large(format!(
                "the alphabet passes the limit of {} letters",
                Symbol::MAX
            )));
        }
        let indexed = if script.is_plain() { &[] } else { words };
        let by_tiles =
            indexed.iter().enumerate().map(|(at, word)| (script.tiles(word), Guess::at(at))).collect();
        Ok(Self { script, length, alphabet: alphabet.texts, symbols, by_tiles })
    }

    /// Two guesses that have the same letters, if there are any. Each would win against the other.
    pub fn namesakes(&self) -> Option<[Guess; 2]> {
        let mut seen = AHashMap::new();
        self.words().enumerate().find_map(|(at, word)| Some([seen.insert(word, at)?, at].map(Guess::at)))
    }

    /// The letters of one guess.
    #[inline]
    pub fn word(&self, guess: Guess) -> &[Symbol] {
        &self.symbols[guess.index() * self.length..][..self.length]
    }

    /// The letters of each guess, in list order.
    pub fn words(&self) -> std::slice::ChunksExact<'_, Symbol> {
        self.symbols.chunks_exact(self.length)
    }

    /// `word` in the spelling of the game's names, by the rules of its language.
    pub fn lower_case(&self, word: &str) -> String {
        self.script.normalise(word, self.alphabet.iter().any(|letter| letter == "ı"))
    }

    /// A typed `word` in the spelling of the game's names. A game that has no accents at all ignores them.
    pub fn normalise(&self, word: &str) -> String {
        let word = self.lower_case(word);
        let is_plain = |letter: &String| letter.is_ascii() || without_accents(letter) == *letter;
        if !word.is_ascii() && self.script == Script::default() && self.alphabet.iter().all(is_plain) {
            return without_accents(&word);
        }
        word
    }

    /// The guess that has the tiles of `word`, where that can be spelled in several ways.
    pub fn find(&self, word: &str) -> Option<Guess> {
        if self.by_tiles.is_empty() { None } else { self.by_tiles.get(&self.script.tiles(word)).copied() }
    }
}

/// Numbers letters in the order in which they first appear.
struct Alphabet {
    texts: Vec<String>,
    symbols: AHashMap<String, Symbol>,
    /// A shortcut past the map, which would otherwise dominate start-up.
    ascii: [Option<Symbol>; 128],
}

impl Default for Alphabet {
    fn default() -> Self {
        Self { texts: Vec::new(), symbols: AHashMap::new(), ascii: [None; 128] }
    }
}

impl Alphabet {
    fn symbol(&mut self, letter: &str) -> Symbol {
        if let Some(&symbol) = self.symbols.get(letter) {
            return symbol;
        }
        let symbol = self.texts.len() as Symbol;
        self.texts.push(letter.to_owned());
        self.symbols.insert(letter.to_owned(), symbol);
        symbol
    }

    fn ascii(&mut self, byte: u8) -> Symbol {
        self.ascii[usize::from(byte)].unwrap_or_else(|| {
            let symbol = self.symbol(&char::from(byte).to_string());
            *self.ascii[usize::from(byte)].insert(symbol)
        })
    }
}
