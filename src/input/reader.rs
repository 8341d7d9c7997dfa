//! Turns people's files into text, whatever their encoding, and keeps the notes on what was skipped.

use std::fmt::Display;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{counted, read_bytes, size_text};
use crate::error::{Error, Result};

/// The largest list, table or tree.
const MAX_TEXT_SIZE: usize = 64_000_000;

/// Reads files, and notes whatever the user should know about how they were understood.
#[derive(Default)]
pub struct Reader {
    /// The encoding of every file, if the user has named it.
    pub encoding: Option<&'static Encoding>,
    pub notes: Vec<String>,
}

impl Reader {
    /// The text of a file, with every line ending in `\n`.
    pub fn text(&mut self, path: &Path) -> Result<String> {
        self.decode(path, read_bytes(path, MAX_TEXT_SIZE)?)
    }

    /// The text in `bytes`, which came from `path`.
    pub fn decode(&mut self, path: &Path, bytes: Vec<u8>) -> Result<String> {
        let name = path.display();
        if bytes.len() > MAX_TEXT_SIZE {
            return Err(Error::too_large(format!(
                "{name} passes the size limit of {}",
                size_text(MAX_TEXT_SIZE)
            )));
        }
        if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-"]
            .iter()
            .any(|magic| bytes.starts_with(magic))
        {
            return Err(Error::input(format!(
                "{name} is a workbook, a document or an archive; save it as CSV or plain text"
            )));
        }
        let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let encoding = marked.or(self.encoding).unwrap_or_else(|| guess_encoding(&bytes));
        let (text, is_damaged) = encoding.decode_with_bom_removal(&bytes);
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err(Error::input(format!("{name} is not a text file, or needs --encoding")));
        }
        if is_damaged {
            let line =
                text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
            return Err(Error::input(format!(
                "{name}: line {line} is not valid {} (see --encoding)",
                encoding.name()
            )));
        }
        if self.encoding.is_none() && ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            self.note(name.to_string(), format!("read as {}; --encoding names another", encoding.name()));
        }
        let text = unfenced(tidy(text));
        if text.trim().is_empty() { Err(Error::input(format!("{name} is empty"))) } else { Ok(text) }
    }

    pub(super) fn note(&mut self, file: impl Display, note: impl Display) {
        self.notes.push(format!("{file}: {note}"));
    }

    /// Counts aloud the `entries` that were left out, and why.
    pub(super) fn skipped(&mut self, file: impl Display, entries: &[impl AsRef<str>], why: &str) {
        if !entries.is_empty() {
            let short = |entry: &str| format!("`{}`", entry.chars().take(40).collect::<String>());
            let examples: Vec<String> = entries.iter().take(3).map(|entry| short(entry.as_ref())).collect();
            let count = counted(entries.len() as u64, "entry", "entries");
            let such_as = if entries.len() > examples.len() { ", such as" } else { ":" };
            self.note(file, format!("skipped {count} ({why}){such_as} {}", examples.join(", ")));
        }
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // UTF-16 can be valid UTF-8 too, but then it has control bytes, which text never has.
    if bytes.iter().any(|&byte| byte < 9) {
        let line_ends = |pair: [u8; 2]| bytes.as_chunks().0.iter().filter(|&&unit| unit == pair).count();
        let low_bytes = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte < 9).count();
        let big = (line_ends([0, b'\n']), low_bytes(0)) > (line_ends([b'\n', 0]), low_bytes(1));
        // Each line end has a zero beside it, so a file with hardly any is binary.
        return match 8 * low_bytes(usize::from(!big)) >= bytes.len() / 2 {
            true if big => UTF_16BE,
            true => UTF_16LE,
            false => UTF_8,
        };
    }
    // A file that is mostly UTF-8 is damaged or mixed. Reading it as a code page would hide that.
    let (valid, invalid) = bytes.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (valid + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), invalid + chunk.invalid().len())
    });
    if valid >= invalid {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 20)], true);
    detector.guess(None, Utf8Detection::Deny)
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
