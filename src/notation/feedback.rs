//! Feedback as people type or paste it.

use crate::error::{Error, Result};
use crate::game::attributes::{self, Attribute, Compare};
use crate::game::replies::WIN;
use crate::game::tiles::{self, Tile};
use crate::game::{Attributes, Feedback, Game, Guess, Mark, Replies, Rules, Spelling, pegs, replies};
use crate::import::clean;

/// How chat programs write the squares.
const SHORTCODES: [(&str, &str); 9] = [
    (":black_large_square:", "⬛"),
    (":white_large_square:", "⬜"),
    (":large_yellow_square:", "🟨"),
    (":large_green_square:", "🟩"),
    (":large_blue_square:", "🟦"),
    (":large_orange_square:", "🟧"),
    (":large_purple_square:", "🟪"),
    (":large_red_square:", "🟥"),
    (":brown_square:", "🟫"),
];

/// `text` with each square as one character.
pub fn plain_squares(text: &str) -> String {
    let mut text = text.replace(['\u{fe0e}', '\u{fe0f}'], "");
    if text.contains("_square:") {
        for (code, square) in SHORTCODES {
            text = text.replace(code, square).replace(&code.replace("large_", ""), square);
        }
    }
    text
}

impl Game {
    /// Reads a feedback in any of the ways that people write one, such as `BYGBB`, `01200` or `⬛🟨🟩⬛⬛`.
    ///
    /// # Errors
    /// It has a mark that this game lacks, or too many or too few.
    pub fn parse_feedback(&self, text: &str) -> Result<Feedback> {
        let text = &plain_squares(text.trim());
        match self.rules() {
            Rules::Matrix(replies) => parse_reply(text, replies, 0..replies.texts.len() as u32),
            _ if text.eq_ignore_ascii_case("win") => Ok(Feedback::WIN),
            Rules::Count(count, Spelling { length, .. }) => self.decoded(text).ok_or_else(|| {
                Error::input(format!(
                    "`{text}` is not WIN or a number of {}, from 0 to {length}",
                    count.label()
                ))
            }),
            Rules::Peaks(peaks) => {
                let length = peaks.spelling.length;
                let letters: Option<String> =
                    packed(text).chars().map(|mark| peak(mark).map(Mark::letter)).collect();
                letters.filter(|letters| letters.len() == length).and_then(|letters| self.decoded(&letters)).ok_or_else(|| {
Error::input(format!("`{text}` is not {length} marks; use H (the secret's letter is later), L (earlier) and G (right)"))
})
            }
            Rules::Tiles(spelling) => parse_tiles(&packed(text), spelling.length),
            Rules::Pegs(pegs) => parse_pegs(text, pegs.spelling.length),
            Rules::Table(table) => parse_marks(&packed(text), table),
            Rules::Own(_) => match text.parse::<u32>() {
                Ok(number) => Ok(Feedback(1 + u64::from(number))),
                Err(_) => Err(Error::input(format!("`{text}` is not a whole number or WIN"))),
            },
        }
    }

    /// Reads the feedback to `guess`, unless it is ambiguous. Some people repeat the letters of the guess, for greens
    /// or for yellows as their custom is, and such a letter can look like a mark.
    pub(crate) fn parse_feedback_to(&self, guess: Guess, text: &str) -> Result<Feedback> {
        if let Rules::Matrix(replies) = self.rules() {
            return parse_reply_to(guess, &plain_squares(text.trim()), replies)
                .map_err(|error| error.at(format!("`{}`", self.name(guess))));
        }
        let marks = packed(text);
        let pairs = || marks.chars().zip(self.name(guess).chars()).filter(|(mark, _)| mark.is_alphabetic());
        let is_echo = self.letters().is_some()
            && marks.chars().count() == self.name(guess).chars().count()
            && pairs().all(|(mark, letter)| mark.to_lowercase().eq([letter]));
        // A capital G and a small y mean the same by any custom, and `-YG` is a notation of its own.
        let is_clear = |(mark, _)| {
            matches!(mark, 'G' | 'y')
                || matches!(mark, 'g' | 'Y') && marks.chars().all(|mark| mark.is_alphabetic() || mark == '-')
        };
        if is_echo && !pairs().all(is_clear) {
            return Err(Error::input(format!(
                "`{text}` is ambiguous, since it repeats letters of `{}`; write B (absent), Y (elsewhere) and G (right)",
                self.name(guess)
            )));
        }
        self.parse_feedback(text)
    }
}

/// Marks with nothing between them, and with a letter in place of each name of a colour.
fn packed(text: &str) -> String {
    fn mark(word: &str) -> &str {
        match word.to_lowercase().as_str() {
            "green" => "G",
            "yellow" => "Y",
            "grey" | "gray" | "black" => "B",
            "red" => "🟥",
            "orange" => "🟧",
            "up" | "higher" => "H",
            "down" | "lower" => "L",
            _ => word,
        }
    }
    text.split(|c: char| c.is_whitespace() || c == ',').map(mark).collect()
}

fn tile(mark: char) -> Option<Tile> {
    match mark.to_ascii_uppercase() {
        'B' | '0' | '-' | '_' | '.' | 'W' | 'X' | '⬛' | '⬜' => Some(Tile::Absent),
        'Y' | '1' | '?' | 'M' | 'P' | '🟨' | '🟦' | '🟪' => Some(Tile::Elsewhere),
        'G' | '2' | '+' | '*' | 'C' | '🟩' | '🟧' => Some(Tile::Right),
        _ => None,
    }
}

fn arrow(mark: char) -> Option<Mark> {
    match mark.to_ascii_uppercase() {
        'H' | '↑' | '⬆' | '🔼' | '>' => Some(Mark::Higher),
        'L' | '↓' | '⬇' | '🔽' | '<' => Some(Mark::Lower),
        _ => None,
    }
}

fn peak(mark: char) -> Option<Mark> {
    arrow(mark).or(matches!(mark, 'G' | 'g' | '🟩').then_some(Mark::Same))
}

/// Reads one of the replies with these `numbers`, as it is written or in another case; or the win.
fn parse_reply(
    text: &str,
    replies: &Replies,
    numbers: impl Iterator<Item = u32> + Clone,
) -> Result<Feedback> {
    let text_of = |number: u32| plain_squares(&replies.texts[number as usize]);
    let (numbers, typed) = (numbers.filter(|&number| number > 0), clean(text));
    let exact = numbers.clone().find(|&number| text_of(number) == typed);
    let alike = || numbers.clone().find(|&number| text_of(number).to_lowercase() == typed.to_lowercase());
    match exact.or_else(alike) {
        Some(number) if typed != WIN => Ok(replies::feedback(number)),
        _ if typed.eq_ignore_ascii_case(WIN) => Ok(Feedback::WIN),
        _ => {
            let known: Vec<String> = numbers.clone().take(12).map(text_of).collect();
            let rest = if numbers.count() > known.len() { " and others" } else { "" };
            Err(Error::input(format!(
                "`{text}` is not {WIN} or one of the replies: {}{rest}",
                known.join(", ")
            )))
        }
    }
}

/// Reads a reply to `guess`. What only the answer of that name would say is the win, and so is `yes`.
fn parse_reply_to(guess: Guess, text: &str, replies: &Replies) -> Result<Feedback> {
    let (&own, others) = replies.to(guess).split_first().expect("the first reply is that of the win");
    let is_winning = |winning: &str| {
        replies.column(guess).is_some() && clean(text).to_lowercase() == plain_squares(winning).to_lowercase()
    };
    parse_reply(text, replies, others.iter().copied()).or_else(|error| {
        if is_winning(&replies.texts[own as usize]) || is_winning("yes") {
            return Ok(Feedback::WIN);
        }
        // A reply that only other questions get fits no answer, which advice then explains.
        parse_reply(text, replies, 0..replies.texts.len() as u32).map_err(|_| error)
    })
}

fn parse_tiles(text: &str, length: usize) -> Result<Feedback> {
    let unknown = |mark| {
        Error::input(format!(
            "`{mark}` in `{text}` is not a tile; use B (absent), Y (elsewhere) and G (right)"
        ))
    };
    let row = text.chars().map(|mark| tile(mark).ok_or_else(|| unknown(mark))).collect::<Result<Vec<_>>>()?;
    if row.len() != length {
        return Err(Error::input(format!(
            "`{text}` has {} tiles, but the words have {length} letters",
            row.len()
        )));
    }
    Ok(Feedback(tiles::encode(row).into()))
}

fn parse_pegs(text: &str, length: usize) -> Result<Feedback> {
    let mut upper = text.to_uppercase();
    for (word, letter) in [
        ("BULLS", "B"),
        ("BULL", "B"),
        ("COWS", "W"),
        ("COW", "W"),
        ("BLACKS", "B"),
        ("BLACK", "B"),
        ("WHITES", "W"),
        ("WHITE", "W"),
        ("AND", ""),
        ("NO ", "0"),
    ] {
        upper = upper.replace(word, letter);
    }
    // Two bare numbers are the blacks and the whites.
    let parts: Vec<&str> =
        upper.split(|c: char| c.is_whitespace() || c == ',').filter(|part| !part.is_empty()).collect();
    let upper = parts.join(if upper.contains(char::is_alphabetic) || !upper.is_ascii() { "" } else { "," });
    let upper = upper.replace('⚫', "B").replace('⚪', "W").replace('➖', "0W");
    // Bulls and Cows writes 1A2B, or 1B2C, for one black and two white.
    let (black, white) = if upper.contains('A') {
        ('A', 'B')
    } else if upper.contains('C') {
        ('B', 'C')
    } else {
        ('B', 'W')
    };
    let counted = || {
        let mut counts = (0_usize, 0_usize);
        for part in upper.split_inclusive([black, white]) {
            let digits = part.strip_suffix([black, white])?;
            let count: u8 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
            *if part.ends_with(black) { &mut counts.0 } else { &mut counts.1 } += usize::from(count);
        }
        Some(counts)
    };
    let number = |text: &str| text.trim().parse::<u8>().ok().map(usize::from);
    let counts = match upper.split_once(',') {
        Some((black, white)) => number(black).zip(number(white)),
        None if ["0", "-", "NONE"].contains(&upper.as_str()) => Some((0, 0)),
        None => counted().filter(|_| !upper.is_empty()),
    };
    match counts {
        Some((black, white)) if black + white <= length => {
            Ok(Feedback(pegs::encode(length, black, white).into()))
        }
        Some(_) => Err(Error::input(format!("`{text}` is more pegs than the {length} of a code"))),
        None => {
            Err(Error::input(format!("`{text}` is not a count of black and white pegs, such as 1B2W or 1,2")))
        }
    }
}

fn parse_marks(text: &str, table: &Attributes) -> Result<Feedback> {
    let columns: Vec<_> = table.columns().collect();
    if text.chars().count() != columns.len() {
        let names: Vec<&str> = columns.iter().map(|&(name, _)| name).collect();
        return Err(Error::input(format!(
            "`{text}` is not WIN or {} marks, for {}",
            columns.len(),
            names.join(", ")
        )));
    }
    let mark = |(typed, &(name, attribute)): (char, &(&str, &Attribute))| {
        let rule = attribute.rule;
        let mark = match (typed, tile(typed)) {
            _ if let Some(arrow) = arrow(typed) => Some(arrow),
            // In these games orange is a partial match.
            ('🟧', _) | (_, Some(Tile::Elsewhere)) => Some(Mark::Partly),
            ('🟥', _) | (_, Some(Tile::Absent)) => Some(Mark::Different),
            (_, tile) => tile.map(|_| Mark::Same),
        };
        let mark = mark.map(|mark| match mark {
            Mark::Higher | Mark::Lower if rule == Compare::Ignore => Mark::Different,
            Mark::Higher | Mark::Lower if attribute.has_plain_numbers() => Mark::Different,
            mark => mark,
        });
        mark.filter(|&mark| rule.gives(mark)).ok_or_else(|| {
            let marks: String = rule.letters(Mark::ALL).collect();
            Error::input(format!(
                "`{typed}` in `{text}` is not a mark for {name}, which takes one of {marks}"
            ))
        })
    };
    let marks = text.chars().zip(&columns).map(mark).collect::<Result<Vec<_>>>()?;
    let is_ignored = |at: usize| columns[at].1.rule == Compare::Ignore;
    if marks.iter().all(|&mark| mark == Mark::Same) && (0..marks.len()).any(is_ignored) {
        return Ok(Feedback::WIN);
    }
    Ok(attributes::encode(
        marks.into_iter().enumerate().map(|(at, mark)| if is_ignored(at) { Mark::Different } else { mark }),
    ))
}
