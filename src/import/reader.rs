//! Turns people's files into text, whatever their encoding, and keeps the notes on what was skipped.

use std::fmt::{self, Display};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, Setting};
use crate::units::{counted, size_text};

/// The most bytes in a list, a table or a tree.
pub const MAX_TEXT_SIZE: usize = 64_000_000;

/// How ZIP, old Office, RTF and PDF files start.
const DOCUMENT_STARTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-"];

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

    /// What it holds, as text with plain line ends.
    ///
    /// # Errors
    /// It is empty, too large, or not text in any encoding.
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
        if DOCUMENT_STARTS.iter().any(|start| bytes.starts_with(start)) {
            return Err(Error::input(format!(
                "{name} is a workbook, a document or an archive; save it as CSV or plain text"
            )));
        }
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let encoding = marked.or(self.encoding).unwrap_or_else(|| guess_encoding(bytes));
        let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err(Error::input(format!("{name} is not a text file, or is in another encoding"))
                .see(Setting::Encoding));
        }
        if is_damaged {
            let line =
                text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
            return Err(Error::input(format!("{name}: line {line} is not valid {}", encoding.name()))
                .see(Setting::Encoding));
        }
        if self.encoding.is_none() && ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            self.note(name, format!("read as {}", encoding.name())).setting = Some(Setting::Encoding);
        }
        let text = unfenced(tidy(text));
        if text.trim().is_empty() { Err(Error::input(format!("{name} is empty"))) } else { Ok(text) }
    }

    pub fn note(&mut self, file: &str, text: impl Display) -> &mut Note {
        self.notes.push(Note { text: format!("{file}: {text}"), setting: None, value: None });
        self.notes.last_mut().expect("one has just been added")
    }

    /// Notes how many `entries` were left out and why, with a few examples.
    pub(super) fn skipped(
        &mut self,
        file: &str,
        entries: &[impl AsRef<str>],
        why: &str,
        setting: Option<Setting>,
    ) {
        if !entries.is_empty() {
            let short = |entry: &str| format!("`{}`", entry.chars().take(40).collect::<String>());
            let examples: Vec<String> = entries.iter().take(3).map(|entry| short(entry.as_ref())).collect();
            let count = counted(entries.len() as u64, "entry", "entries");
            let such_as = if entries.len() > examples.len() { ", such as" } else { ":" };
            self.note(file, format!("skipped {count} ({why}){such_as} {}", examples.join(", "))).setting =
                setting;
        }
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // No detector knows UTF-16 without a mark. Its high bytes are small, at least in each line end, and no byte of other text is.
    let small = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte < 9).count();
    match (small(0), small(1)) {
        (0, 0) if str::from_utf8(bytes).is_ok() => UTF_8,
        (0, 0) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(1 << 20)], true);
            detector.guess(None, Utf8Detection::Deny)
        }
        (even, odd) if 16 * even.max(odd) < bytes.len() => UTF_8,
        (even, odd) if even > odd => UTF_16BE,
        _ => UTF_16LE,
    }
}

/// One kind of line end and of space, and no invisible characters that editors leave behind.
fn tidy(text: &str) -> String {
    if text.is_ascii() && !text.contains(['\r', '\u{b}', '\u{c}']) {
        return text.to_owned();
    }
    let plain = |c| match c {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        c => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// `text` without the Markdown fence around it that a chat leaves. Lines keep their numbers.
fn unfenced(text: String) -> String {
    let inner = text.strip_prefix("```").and_then(|text| text.trim_end().strip_suffix("```"));
    inner.and_then(|inner| Some(inner[inner.find('\n')?..].to_owned())).unwrap_or(text)
}
