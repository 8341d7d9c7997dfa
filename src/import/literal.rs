//! The data in JSON and in source code: strings, numbers, and the lists and records that hold them.
//!
//! JavaScript, Python, PHP, Rust and their kin all write those with the same quotes and brackets, so one lexer serves
//! them all, and the code around the data is passed over. A parser for one lenient kind of JSON would read few of these files.

use std::borrow::Cow;

use logos::Logos;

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

pub enum Literal<'a> {
    Text(Cow<'a, str>),
    /// A number or a name.
    Bare(&'a str),
    /// What stands between two brackets, or in a whole file.
    Group(Vec<Item<'a>>),
}

/// A literal, after its key if it has one.
pub type Item<'a> = (Option<Cow<'a, str>>, Literal<'a>);

/// A group that is still being read.
#[derive(Default)]
struct Open<'a> {
    items: Vec<Item<'a>>,
    key: Option<Cow<'a, str>>,
    /// The last string, number or name, which may yet turn out to be a key.
    last: Option<Literal<'a>>,
    /// Whether it stands where a value would: first in the file, after `=` or `return`, or in a call.
    is_value: bool,
    /// Whether a string or a record seems to come first in it.
    starts_as_data: bool,
}

impl<'a> Open<'a> {
    /// Adds the last literal to the group. A name that does not end its item is only code, and is dropped.
    fn flush(&mut self, ends_item: bool) {
        match self.last.take() {
            Some(Literal::Bare(_)) if !ends_item => {}
            last => self.items.extend(last.map(|last| (self.key.take(), last))),
        }
        self.key.take_if(|_| ends_item);
    }
}

impl<'a> Literal<'a> {
    /// The values of `text`, if they are most of it. A list of words may have the odd bracket or quote too.
    pub fn of(text: &'a str) -> Result<Option<Self>> {
        let starts_as_code = text.trim_start().starts_with(['"', '\'', '`', '{', '[']);
        if !starts_as_code && !text.bytes().any(|byte| b"[({=`".contains(&byte)) {
            return Ok(None);
        }
        let (mut lexer, mut top, mut outer) = (Token::lexer(text), Open::default(), Vec::<Open>::new());
        let (mut values, mut words, mut expects_value, mut has_empty_value) = (Vec::new(), 0, true, false);
        while let Some(token) = lexer.next() {
            let (token, slice) = (token.unwrap_or(Token::Other), lexer.slice());
            match token {
                Token::Text
                    if outer.is_empty()
                        && expects_value
                        && (words > 0 || lexer.remainder().trim().is_empty()) =>
                {
                    words += slice.split_whitespace().count();
                    values.push((top.key.take(), Self::Text(unquoted(slice))));
                }
                Token::Text | Token::Bare => {
                    top.flush(false);
                    top.last = Some(if token == Token::Text {
                        Self::Text(unquoted(slice))
                    } else {
                        Self::Bare(slice)
                    });
                    words += 1;
                }
                // In `name: Type = value`, the first is the key.
                Token::Is => top.key = top.key.take().or(top.last.take().and_then(Self::into_text)),
                Token::Comma => top.flush(true),
                Token::Open if outer.len() == MAX_DEPTH && outer[1].is_value && outer[1].starts_as_data => {
                    return Err(Error::too_large(format!(
                        "its brackets pass the recursion limit of {MAX_DEPTH}"
                    )));
                }
                Token::Open if outer.len() == MAX_DEPTH => return Ok(None),
                Token::Open => {
                    top.flush(false);
                    let starts_as_data = slice == "{"
                        || lexer.remainder().trim_start().starts_with(['"', '\'', '/', '#', '{', '[']);
                    let is_value = expects_value || top.key.is_some() || slice == "(";
                    outer.push(std::mem::replace(
                        &mut top,
                        Open { is_value, starts_as_data, ..Open::default() },
                    ));
                }
                Token::Close if let Some(parent) = outer.pop() => {
                    top.flush(true);
                    let Open { items, is_value, .. } = std::mem::replace(&mut top, parent);
                    has_empty_value |= is_value && outer.is_empty() && items.is_empty() && slice != ")";
                    let item =
                        (top.key.take_if(|_| !items.is_empty() || !outer.is_empty()), Self::Group(items));
                    if !outer.is_empty() {
                        top.items.push(item);
                    } else if is_value && item.1.is_data(slice == ")") {
                        values.push(item);
                    }
                }
                Token::Close | Token::Comment | Token::Other => {}
            }
            if outer.is_empty() && token != Token::Comment {
                top.items.clear();
                expects_value = ["=", "return", "default", "}"].contains(&slice);
            }
        }

        let is_cut_short = outer
            .iter()
            .skip(1)
            .chain([&top])
            .next()
            .is_some_and(|first| first.is_value && first.starts_as_data);
        let unclosed = Self::Group(outer.into_iter().chain([top]).flat_map(|open| open.items).collect());
        let is_most = |data: &Self| 8 * data.size(&|_| true) + 8 >= words;
        if is_cut_short && unclosed.is_data(false) && is_most(&unclosed) {
            return Err(Error::input("a bracket is never closed, so the file seems to be cut short"));
        }
        let is_lone = values.len() == 1;
        let whole = if is_lone { values.remove(0).1 } else { Self::Group(values) };
        Ok(Some(whole)
            .filter(|whole| (is_lone || has_empty_value || !whole.items().is_empty()) && is_most(whole)))
    }

    /// Whether it has a string or a key, or is a list of numbers. In round brackets, one item is not enough.
    fn is_data(&self, is_round: bool) -> bool {
        let has_text = |(key, item): &Item| key.is_some() || item.text().is_some() || item.is_data(false);
        (!is_round || self.size(&|_| true) > 1)
            && (self.items().iter().any(has_text) || !is_round && self.items().len() > 2)
    }

    fn into_text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bare(name) => Some(name.into()),
            Self::Group(_) => None,
        }
    }

    /// What a group holds. A string or a number holds nothing.
    pub fn items(&self) -> &[Item<'a>] {
        if let Self::Group(items) = self { items } else { &[] }
    }

    /// How many of its words, numbers and keys pass `test`.
    pub fn size(&self, test: &dyn Fn(&str) -> bool) -> usize {
        match self {
            Self::Text(text) if text.len() > 20 => {
                text.split([' ', ',', ';', '\n']).filter(|word| !word.is_empty() && test(word)).count()
            }
            Self::Text(text) => test(text).into(),
            Self::Bare(name) => test(name).into(),
            Self::Group(items) => items
                .iter()
                .map(|(key, item)| item.size(test) + usize::from(key.as_deref().is_some_and(test)))
                .sum(),
        }
    }

    /// Its item with this `key`, in any case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items()
            .iter()
            .find(|(own, _)| own.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(key)))
            .map(|(_, item)| item)
    }

    /// What it says, if it is a string.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

fn unquoted(string: &str) -> Cow<'_, str> {
    let quote =
        if string.starts_with("\"\"\"") || string.starts_with("'''") { &string[..3] } else { &string[..1] };
    let inner = string[quote.len()..].strip_suffix(quote).unwrap_or(&string[quote.len()..]);
    let unescaped = || serde_json::from_str::<String>(&format!("\"{}\"", inner.replace("\\'", "'"))).ok();
    inner.contains('\\').then(unescaped).flatten().map_or(inner.into(), Cow::from)
}
