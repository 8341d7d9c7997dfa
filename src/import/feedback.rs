//! Feedback as people type or paste it.

use crate::error::{Error, Result};
use crate::game::attributes::{self, Attribute, Compare};
use crate::game::tiles::{self, Tile};
use crate::game::{Attributes, Feedback, Game, Guess, Mark, Rules, pegs};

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
            _ if text.eq_ignore_ascii_case("win") => Ok(Feedback::WIN),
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
        let mark = match (typed.to_ascii_uppercase(), tile(typed)) {
            ('H' | '↑' | '⬆' | '🔼' | '>', _) => Some(Mark::Higher),
            ('L' | '↓' | '⬇' | '🔽' | '<', _) => Some(Mark::Lower),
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
