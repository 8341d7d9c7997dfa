//! Words as rows of numbered letters, in any alphabet.

use ahash::AHashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::Guess;
use super::tiles::MAX_LENGTH;
use crate::error::{Error, Result};

/// A letter, as its number in the game's alphabet.
pub(crate) type Symbol = u16;

/// What counts as one letter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Letters {
    /// What a reader sees as one character.
    #[default]
    Graphemes,
    /// Code points as written, for scripts whose games take syllables apart.
    Raw,
}

impl Letters {
    /// The letters of `word`. Both Greek sigmas are the same letter.
    pub(crate) fn split(self, word: &str) -> Vec<&str> {
        let letters: Vec<&str> = if self == Self::Raw || word.is_ascii() {
            word.split_inclusive(|_| true).collect()
        } else {
            word.graphemes(true).collect()
        };
        letters.into_iter().map(|letter| if letter == "ς" { "σ" } else { letter }).collect()
    }

    /// The one spelling of `word` that games store: lower case, with accents composed.
    pub(crate) fn normalise(self, word: &str, turkish: bool) -> String {
        if word.is_ascii() && !turkish {
            return word.to_ascii_lowercase();
        }
        let mut word = if self == Self::Raw { word.to_owned() } else { word.nfc().collect() };
        if turkish {
            word = word.replace('I', "ı").replace('İ', "i");
        }
        let mut word = word.to_lowercase().replace('ς', "σ");
        if word.ends_with('σ') {
            word.pop();
            word.push('ς');
        }
        word
    }
}

/// The letters of every guess of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub letters: Letters,
    pub length: usize,
    /// The text of each symbol.
    pub alphabet: Vec<String>,
    symbols: Vec<Symbol>,
}

impl Spelling {
    /// Spells `words`, which must all have one length.
    pub fn new(words: &[String], letters: Letters) -> Result<Self> {
        let first = words.first().map_or("", String::as_str);
        let length = letters.split(first).len();
        if !(1..=MAX_LENGTH).contains(&length) {
            return Err(Error::input(format!("`{first}` has {length} letters; the limit is {MAX_LENGTH}")));
        }
        let mut alphabet = Alphabet::default();
        let mut symbols = Vec::with_capacity(words.len() * length);
        for word in words {
            let start = symbols.len();
            if word.is_ascii() {
                symbols.extend(word.bytes().map(|byte| alphabet.ascii(byte)));
            } else {
                symbols.extend(letters.split(word).into_iter().map(|letter| alphabet.symbol(letter)));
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
        Ok(Self { letters, length, alphabet: alphabet.texts, symbols })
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

    /// `word` in lower case, by the rules of the game's language.
    pub fn lower_case(&self, word: &str) -> String {
        self.letters.normalise(word, self.alphabet.iter().any(|letter| letter == "ı"))
    }

    /// A typed word as this game would store it. A game that has no accents at all ignores them.
    pub fn normalise(&self, word: &str) -> String {
        let word = self.lower_case(word);
        let is_plain = |letter: &String| letter.is_ascii() || without_accents(letter) == *letter;
        if !word.is_ascii() && self.letters == Letters::Graphemes && self.alphabet.iter().all(is_plain) {
            return without_accents(&word);
        }
        word
    }
}

/// `text` without the accents of the Latin, Greek and Cyrillic scripts. The marks of other scripts
/// are vowels, and stay.
pub(crate) fn without_accents(text: &str) -> String {
    text.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect()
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
