//! What a tile is, and which tiles are equal.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::error::{Error, Result, Setting};

/// The forms that five Hebrew letters take at the end of a word, each before its usual form.
const HEBREW_FINALS: [(&str, &str); 5] = [("ך", "כ"), ("ם", "מ"), ("ן", "נ"), ("ף", "פ"), ("ץ", "צ")];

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
    /// Code points, without the marks above and below, as Thai games have it.
    Bare,
}

/// How words become tiles: they are split into letters, those are joined into digraphs, and each of the tiles
/// that this gives is replaced once by what it is the same as.
#[derive(Debug, Clone, Default, Eq)]
pub(crate) struct Script {
    pub letters: Letters,
    /// Runs of letters that fill one tile. Where several start at one place, the longest counts.
    pub digraphs: Vec<String>,
    /// The tiles that a tile is read as. The two Greek sigmas are always the same, and are not in here.
    pub same: BTreeMap<String, Vec<String>>,
    /// Whether the game's words have lost their accents, so that typed ones lose theirs too.
    pub is_folded: bool,
}

/// Folding changes the words, and not how they are scored.
impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        (self.letters, &self.digraphs, &self.same) == (other.letters, &other.digraphs, &other.same)
    }
}

impl From<Letters> for Script {
    fn from(letters: Letters) -> Self {
        Self { letters, ..Self::default() }
    }
}

impl Script {
    /// Whether each letter is a tile of its own.
    pub fn is_plain(&self) -> bool {
        self.letters != Letters::Bare && self.digraphs.is_empty() && self.same.is_empty()
    }

    /// Makes `digraph` fill one tile. All digraphs come before any [`Script::equate`].
    pub fn join(&mut self, digraph: &str) -> Result<()> {
        let letters = self.letters(&self.lower_case(digraph.trim(), false));
        if letters.len() < 2 {
            return Err(
                Error::input(format!("`{digraph}` is not two letters or more")).see(Setting::Digraphs)
            );
        }
        self.digraphs.push(letters.concat());
        self.digraphs.sort_unstable();
        self.digraphs.dedup();
        Ok(())
    }

    /// Reads the tile `from` as `to`, which may be several. Either may be `katakana` or `hiragana`, for the whole script.
    pub fn equate(&mut self, from: &str, to: &str) -> Result<()> {
        let [from, to] = [from, to].map(|side| self.lower_case(side.trim(), false));
        let kana = ('ぁ'..='ゖ').chain('ゝ'..='ゞ').zip(('ァ'..='ヶ').chain('ヽ'..='ヾ'));
        let mut kana = kana.map(|(hiragana, katakana)| (hiragana.to_string(), katakana.to_string()));
        match (from.as_str(), to.as_str()) {
            ("hiragana", "katakana") => return kana.try_for_each(|(from, to)| self.equate(&from, &to)),
            ("katakana", "hiragana") => return kana.try_for_each(|(to, from)| self.equate(&from, &to)),
            _ => {}
        }
        let (old, new) = (self.tiles(&from), self.tiles(&to));
        match old.as_slice() {
            _ if old == new && !old.is_empty() => {}
            [old] if !new.is_empty() && !new.contains(old) => {
                for tiles in self.same.values_mut() {
                    *tiles = tiles.split(|tile| tile == old).collect::<Vec<_>>().join(new.as_slice());
                }
                self.same.insert(old.clone(), new);
            }
            _ => {
                return Err(Error::input(format!("`{from}={to}` does not read one tile as others"))
                    .see(Setting::Same));
            }
        }
        Ok(())
    }

    /// The script with the final forms of Hebrew, if any of `words` has one of those letters.
    pub fn suiting(mut self, mut words: impl Iterator<Item = impl AsRef<str>>) -> Result<Self> {
        if words.any(|word| {
            !word.as_ref().is_ascii() && word.as_ref().contains(|letter| ('א'..='ת').contains(&letter))
        }) {
            HEBREW_FINALS.iter().try_for_each(|(last, usual)| self.equate(last, usual))?;
        }
        Ok(self)
    }

    fn letters(&self, word: &str) -> Vec<String> {
        let is_kept = |c: &char| c.general_category() != GeneralCategory::NonspacingMark;
        let letters: Vec<String> = match self.letters {
            Letters::Graphemes => word.graphemes(true).map(String::from).collect(),
            Letters::Raw => word.chars().map(String::from).collect(),
            Letters::Bare => word.nfd().filter(is_kept).nfc().map(String::from).collect(),
        };
        letters.into_iter().map(|letter| if letter == "ς" { "σ".into() } else { letter }).collect()
    }

    /// The tiles of `word`.
    pub fn tiles(&self, word: &str) -> Vec<String> {
        let letters = self.letters(word);
        if self.digraphs.is_empty() && self.same.is_empty() {
            return letters;
        }
        let (mut rest, mut tiles) = (letters.as_slice(), Vec::new());
        let longest = self.digraphs.iter().map(|digraph| digraph.chars().count()).max().unwrap_or(1);
        while !rest.is_empty() {
            let is_digraph = |&count: &usize| self.digraphs.contains(&rest[..count].concat());
            let count = (2..=longest.min(rest.len())).rev().find(is_digraph).unwrap_or(1);
            let tile = rest[..count].concat();
            tiles.extend(self.same.get(&tile).cloned().unwrap_or_else(|| vec![tile]));
            rest = &rest[count..];
        }
        tiles
    }

    /// The number of tiles in `word`.
    pub fn length(&self, word: &str) -> usize {
        if word.is_ascii() && self.is_plain() { word.len() } else { self.tiles(word).len() }
    }

    /// The one spelling of `word` that games store: lower case, with accents composed or folded.
    pub fn normalise(&self, word: &str, turkish: bool) -> String {
        let word = self.lower_case(word, turkish);
        if self.is_folded && !word.is_ascii() { without_accents(&word) } else { word }
    }

    fn lower_case(&self, word: &str, turkish: bool) -> String {
        if word.is_ascii() && !turkish {
            return word.to_ascii_lowercase();
        }
        let mut word = if self.letters == Letters::Raw { word.to_owned() } else { word.nfc().collect() };
        if turkish {
            word = word.replace('I', "ı").replace('İ', "i");
        }
        let mut word = word.to_lowercase().replace('ς', "σ");
        if word.ends_with('σ') {
            word.pop();
            word.push('ς');
        }
        if self.digraphs.iter().any(|digraph| digraph == "ij") { word.replace('ĳ', "ij") } else { word }
    }
}

/// `text` without the accents of the Latin, Greek and Cyrillic scripts. The marks of other scripts
/// are vowels, and stay.
pub(crate) fn without_accents(text: &str) -> String {
    text.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect()
}
