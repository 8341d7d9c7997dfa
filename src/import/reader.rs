//! Turns people's files into text, whatever their encoding, and keeps the notes on what was skipped.

use std::fmt::{self, Display};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::workbook;
use crate::error::{Error, Result, Setting};
use crate::units::{counted, size_text};

/// The most bytes in a list, a table or a tree.
pub const MAX_TEXT_SIZE: usize = 500_000_000;

/// A list, a table or any other text, as someone saved or typed it.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Source {
    pub(crate) name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Source {
    /// A source that messages call `name`. A name that ends in `.csv` or `.tsv` also marks it as a spreadsheet.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What it holds, as text with plain line ends. The first sheet of a workbook becomes CSV.
    ///
    /// # Errors
    /// It is empty, too large, or not text in the encoding that it seems to have.
    pub fn text(&self) -> Result<String> {
        Reader::default().text(self)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?}, {} bytes)", self.name, self.bytes.len())
    }
}

/// Something that was skipped or assumed in reading a [`Source`], and that its user should hear of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// One line, which starts with the name of the source.
    pub text: String,
    /// The setting that changes what was skipped or assumed.
    pub setting: Option<Setting>,
    /// The value that was inferred for that setting.
    pub value: Option<String>,
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.value.iter().try_for_each(|value| write!(f, ": {value}"))
    }
}

/// The entries that were left out for one reason.
#[derive(Default)]
pub(super) struct Skipped {
    pub count: usize,
    pub examples: Vec<String>,
}

impl Skipped {
    pub fn add(&mut self, entry: &str) {
        self.count += 1;
        if self.examples.len() < 3 {
            self.examples.push(format!("`{}`", entry.chars().take(40).collect::<String>()));
        }
    }
}

/// Reads sources, and notes whatever the user should know about how they were understood.
#[derive(Default)]
pub struct Reader {
    /// The encoding of every source, if the user has named it.
    pub encoding: Option<&'static Encoding>,
    /// Whether the game is to have weights, so that a list's own counts need no note.
    pub has_weights: bool,
    /// The column of a table that holds its weights, and so is not compared unless the user says so.
    pub weight_column: Option<String>,
    pub notes: Vec<Note>,
}

impl Reader {
    /// The text of a source, with every line ending in `\n`.
    pub fn text(&mut self, source: &Source) -> Result<String> {
        self.decode(&source.name, &source.bytes)
    }

    /// The text in `bytes`, which messages call `name`.
    pub fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        if bytes.len() > MAX_TEXT_SIZE {
            let limit = size_text(MAX_TEXT_SIZE as u64);
            return Err(Error::too_large(format!("{name} passes the size limit of {limit}")));
        }
        self.decode_any_size(name, bytes)
    }

    /// [`Reader::decode`] for a file that can hold a whole matrix.
    pub fn decode_any_size(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        let text = if workbook::is_workbook(bytes) {
            self.first_sheet(name, bytes)?
        } else {
            self.decoded(name, bytes)?
        };
        let text = unfenced(tidy(text));
        if text.trim().is_empty() { Err(Error::input(format!("{name} is empty"))) } else { Ok(text) }
    }

    /// A byte order mark overrules the encoding that is named or detected.
    fn decoded(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        if cfg!(all(target_family = "wasm", feature = "utf8-only")) {
            return String::from_utf8(bytes.to_vec())
                .map_err(|_| Error::input(format!("{name} is not UTF-8 text")));
        }
        let detect = || {
            let (mut detector, start) =
                (EncodingDetector::new(Iso2022JpDetection::Deny), &bytes[..bytes.len().min(1 << 20)]);
            detector.feed(start, start.len() == bytes.len());
            detector.guess(None, Utf8Detection::Allow)
        };
        let (text, encoding, is_damaged) = self.encoding.unwrap_or_else(detect).decode(bytes);
        // UTF-16 without a mark comes out with a null in each line end.
        if let Some(at) = text.find(if is_damaged { char::REPLACEMENT_CHARACTER } else { '\0' }) {
            let line = text[..at].matches('\n').count() + 1;
            let fault = format!(
                "{name}: line {line} is not valid {} text; it may be in another encoding, such as utf-16le",
                encoding.name()
            );
            return Err(Error::input(fault).see(Setting::Encoding));
        }
        if self.encoding.is_none() && encoding.output_encoding() != UTF_8 {
            self.note(name, format!("read as {}", encoding.name())).setting = Some(Setting::Encoding);
        }
        Ok(text.into_owned())
    }

    pub fn note(&mut self, file: &str, text: impl Display) -> &mut Note {
        self.notes.push(Note { text: format!("{file}: {text}"), setting: None, value: None });
        self.notes.last_mut().expect("one has just been added")
    }

    /// Notes how many entries were left out and why, with a few examples.
    pub(super) fn skipped(
        &mut self,
        file: &str,
        Skipped { count, examples }: &Skipped,
        why: &str,
        setting: Option<Setting>,
    ) {
        if *count > 0 {
            let (entries, such_as) = (
                counted(*count as u64, "entry", "entries"),
                if *count > examples.len() { ", such as" } else { ":" },
            );
            self.note(file, format!("skipped {entries} ({why}){such_as} {}", examples.join(", "))).setting =
                setting;
        }
    }
}

/// One kind of line end and of space, and no invisible characters that editors leave behind.
fn tidy(text: String) -> String {
    if text.is_ascii() && !text.bytes().any(|byte| b"\r\x0b\x0c\x1a".contains(&byte)) {
        return text;
    }
    // Beside the usual line ends, Unicode's own are breaks inside a cell.
    let other_break = if text.trim_end().contains(['\n', '\r']) { ' ' } else { '\n' };
    let plain = |c| match c {
        '\r' => Some('\n'),
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(other_break),
        '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '\u{1a}' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        c => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// `text` without the Markdown fence around it that a chat leaves. Lines keep their numbers.
fn unfenced(text: String) -> String {
    let inner = text.strip_prefix("```").and_then(|text| text.trim_end().strip_suffix("```"));
    inner.and_then(|inner| Some(inner[inner.find('\n')?..].to_owned())).unwrap_or(text)
}
