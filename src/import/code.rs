//! The data in source code: its strings, and the lists and records that hold them.
//!
//! JavaScript, Python, PHP, Rust and their kin all write those with the same quotes and brackets, so one lexer serves
//! them all, and the code around the data is passed over.

use logos::Logos;
use serde_json::Value;

use crate::error::{Error, Result};

const MAX_DEPTH: usize = 128;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+", skip(r"(//|#)[^\n]*", allow_greedy = true))]
enum Token {
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    #[regex(r"'([^'\\\n]|\\[^\n])*'")]
    #[regex(r"`[^`]*`")]
    #[token(r#"""""#, |lexer| run_to(lexer, r#"""""#))]
    #[token("'''", |lexer| run_to(lexer, "'''"))]
    Text,
    #[token("/*", |lexer| run_to(lexer, "*/"))]
    Comment,
    #[regex(r"-?[0-9][0-9A-Za-z_.]*([eE][+-][0-9]+)?|[A-Za-z_$\u{80}-\u{10ffff}--\s][0-9A-Za-z_$\u{80}-\u{10ffff}--\s]*")]
    Bare,
    #[regex(r"[\[({]")]
    Open,
    #[regex(r"[\])}]")]
    Close,
    #[regex(r":|=|=>")]
    Is,
    #[regex(r"[,;]")]
    Comma,
    #[regex(r"[!-~]", priority = 0)]
    Other,
}

fn run_to(lexer: &mut logos::Lexer<Token>, end: &str) {
    lexer.bump(lexer.remainder().find(end).map_or(lexer.remainder().len(), |at| at + end.len()));
}

enum Literal {
    Text(String),
    /// A number or a name.
    Bare(String),
    Group(Literals),
}

/// What stands between two brackets, or in a whole file.
#[derive(Default)]
pub struct Literals {
    /// Each literal, with its key if it has one.
    items: Vec<(Option<String>, Literal)>,
    /// The length of their source text.
    bytes: usize,
}

/// A group that is still being read.
#[derive(Default)]
struct OpenGroup {
    group: Literals,
    start: usize,
    key: Option<String>,
    /// The last string, number or name, which may yet turn out to be a key.
    last: Option<Literal>,
}

impl OpenGroup {
    fn add(&mut self, literal: Literal) {
        self.group.items.push((self.key.take(), literal));
    }

    fn hold(&mut self, literal: Literal) {
        self.flush(false);
        self.last = Some(literal);
    }

    /// Adds the last literal to the group. A name that does not end its item is only code, and is dropped.
    fn flush(&mut self, ends_item: bool) {
        match self.last.take() {
            Some(Literal::Bare(_)) if !ends_item => {}
            last => last.into_iter().for_each(|last| self.add(last)),
        }
        self.key.take_if(|_| ends_item);
    }
}

impl Literals {
    /// The literals of `text`, which has none unless it seems to be code.
    pub fn of(text: &str) -> Result<Self> {
        let starts_data = |after: &str| after.trim_start().starts_with(['"', '\'', '`', '/', '#', '{', '[']);
        let opens_a_list = text.split(['[', '(', '{']).skip(1).any(starts_data);
        if !opens_a_list && !text.contains('=') && !text.trim_start().starts_with(['"', '\'', '`', '{', '['])
        {
            return Ok(Self::default());
        }
        let (mut lexer, mut top, mut outer) = (Token::lexer(text), OpenGroup::default(), Vec::new());
        while let Some(token) = lexer.next() {
            match token.unwrap_or(Token::Other) {
                Token::Text => top.hold(Literal::Text(unquoted(lexer.slice()))),
                Token::Bare => top.hold(Literal::Bare(lexer.slice().into())),
                // In `name: Type = value`, the first is the key.
                Token::Is => {
                    if let Some(Literal::Text(key) | Literal::Bare(key)) = top.last.take() {
                        top.key.get_or_insert(key);
                    }
                }
                Token::Comma => top.flush(true),
                Token::Open if outer.len() == MAX_DEPTH => return Ok(Self::default()),
                Token::Open => {
                    top.flush(false);
                    let inner = OpenGroup { start: lexer.span().start, ..OpenGroup::default() };
                    outer.push(std::mem::replace(&mut top, inner));
                }
                Token::Close if let Some(parent) = outer.pop() => {
                    top.flush(true);
                    let OpenGroup { group, start, .. } = std::mem::replace(&mut top, parent);
                    if !group.items.is_empty() {
                        top.add(Literal::Group(Self { bytes: lexer.span().end - start, ..group }));
                    }
                }
                Token::Close | Token::Comment | Token::Other => {}
            }
        }
        top.flush(true);
        let whole = Self { bytes: text.len(), ..top.group };
        if outer.is_empty() {
            return Ok(whole);
        }
        let strings =
            outer.iter().map(|open| open.group.strings().len()).sum::<usize>() + whole.strings().len();
        if opens_a_list && has_strings_of_code(text, strings) {
            return Err(Error::input("a bracket is never closed, so the list seems to be cut short"));
        }
        Ok(Self::default())
    }

    fn groups(&self) -> impl Iterator<Item = (Option<&str>, &Self)> {
        self.items.iter().filter_map(|(key, item)| {
            if let Literal::Group(group) = item { Some((key.as_deref(), group)) } else { None }
        })
    }

    fn is_record(&self) -> bool {
        self.items.iter().all(|(key, _)| key.is_some())
    }

    /// The list that is called `name`, at any depth.
    pub fn named(&self, name: &str) -> Option<&Self> {
        self.groups().find_map(|(key, group)| match key {
            Some(key) if key.eq_ignore_ascii_case(name) => Some(group),
            _ => group.named(name),
        })
    }

    /// The rows, or the map from names to values, that most of the text is taken up by; as JSON.
    pub fn table(&self) -> Option<Value> {
        /// Longer rows are lists of their own.
        const WIDEST_ROW: usize = 50;
        /// The code around a small table can be longer than it.
        const SURROUNDING_BYTES: usize = 400;
        let (_, group) = self.groups().max_by_key(|(_, group)| group.bytes)?;
        if 2 * group.bytes + SURROUNDING_BYTES <= self.bytes {
            return None;
        }
        let rows: Vec<&Self> = group.groups().map(|(_, row)| row).collect();
        let is_row = |row: &&Self| {
            row.is_record()
                || !group.is_record()
                    && row.items.len() == rows[0].items.len()
                    && row.items.len() <= WIDEST_ROW
        };
        let is_table = match rows.len() {
            0 => group.is_record(),
            count => count == group.items.len() && rows.iter().all(is_row),
        };
        let is_main = group.items.len() > 1 && 2 * group.strings().len() >= self.strings().len();
        if is_table && is_main { Some(group.json()) } else { group.table() }
    }

    fn json(&self) -> Value {
        let value = |literal: &Literal| match literal {
            Literal::Bare(name) if ["null", "None", "nil", "undefined"].contains(&name.as_str()) => {
                Value::Null
            }
            Literal::Bare(number) if number.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                number.replace('_', "").into()
            }
            Literal::Text(text) | Literal::Bare(text) => text.as_str().into(),
            Literal::Group(group) => group.json(),
        };
        match self.is_record() {
            true => {
                self.items.iter().map(|(key, item)| (key.clone().unwrap_or_default(), value(item))).collect()
            }
            false => self.items.iter().map(|(_, item)| value(item)).collect(),
        }
    }

    /// The strings inside brackets. Keys are not among them.
    pub fn listed(&self) -> Vec<&str> {
        self.groups().flat_map(|(_, group)| group.strings()).collect()
    }

    /// All the strings, inside brackets or not. Keys are not among them.
    pub fn strings(&self) -> Vec<&str> {
        fn within(item: &Literal) -> Vec<&str> {
            match item {
                Literal::Text(text) => vec![text],
                Literal::Bare(_) => Vec::new(),
                Literal::Group(group) => group.strings(),
            }
        }
        self.items.iter().flat_map(|(_, item)| within(item)).collect()
    }
}

/// Whether `text` has enough `strings` to be code, which has one for most of its lines. A list of words may have the
/// odd bracket or quote too.
pub fn has_strings_of_code(text: &str, strings: usize) -> bool {
    strings > 0 && 8 * strings >= text.lines().count().saturating_sub(40)
}

fn unquoted(string: &str) -> String {
    let quote =
        if string.starts_with("\"\"\"") || string.starts_with("'''") { &string[..3] } else { &string[..1] };
    let inner = &string[quote.len()..];
    let inner = inner.strip_suffix(quote).unwrap_or(inner);
    let unescaped = || serde_json::from_str(&format!("\"{}\"", inner.replace("\\'", "'"))).ok();
    inner.contains('\\').then(unescaped).flatten().unwrap_or_else(|| inner.to_owned())
}
