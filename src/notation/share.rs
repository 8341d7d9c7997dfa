//! The block of squares that a game offers for sharing, with whatever chat is around it.

use super::feedback::plain_squares;
use super::palette::{Palette, is_symbol, palettes};
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Rules};

/// What a share block says.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// The feedback of each turn.
    pub feedbacks: Vec<Feedback>,
    /// Whether its header, such as `Wordle 1,010 4/6*`, has the star of hard mode.
    pub is_hard: bool,
}

impl Game {
    /// A feedback as a line of a share block, which gives nothing away.
    pub fn squares(&self, feedback: Feedback) -> String {
        let squares = match self.rules() {
            Rules::Tiles(_) | Rules::Peaks(_) | Rules::Table(_) => ["🟩", "🟨", "⬛", "🔼", "🔽"].as_slice(),
            Rules::Pegs(_) => &["⚫", "⚪", "➖"],
            Rules::Count(..) | Rules::Matrix(_) | Rules::Own(_) => return self.feedback_text(feedback),
        };
        self.marks(feedback).into_iter().map(|mark| squares[mark as usize]).collect()
    }
}

/// One way to read the rows of a block.
pub(super) struct Reading {
    pub feedbacks: Vec<Feedback>,
    /// Whether its ending contradicts the header, and the oddness of its palette. Lower is likelier.
    pub rank: (bool, usize),
}

/// A header such as `Wordle 1,010 4/6*`.
#[derive(Clone, Copy)]
struct Header {
    turns: usize,
    is_lost: bool,
    is_hard: bool,
}

impl Share {
    /// Whether `argument` is some or all of a block, rather than a guess or a row.
    pub(crate) fn is_part(argument: &str) -> bool {
        let text = plain_squares(argument.trim());
        text.contains('\n') || text.starts_with(is_symbol) || text.contains(' ') && header(&text).is_some()
    }

    /// Finds the block in `text`, whatever chat is around it. Where its colours can be read in several ways, this is
    /// the likeliest; a [`Transcript`](crate::Transcript) goes by the guesses too.
    ///
    /// # Errors
    /// There are no squares, they are not this game's, or the header counts other turns.
    pub fn parse(game: &Game, text: &str) -> Result<Self> {
        let (mut readings, is_hard) = Self::readings(game, text)?;
        Ok(Self { feedbacks: readings.swap_remove(0).feedbacks, is_hard })
    }

    /// Each way to read the block, likeliest first and one at least, and whether it has the star of hard mode.
    pub(super) fn readings(game: &Game, text: &str) -> Result<(Vec<Reading>, bool)> {
        let text = plain_squares(text);
        let (rows, header) = (rows(game, &text), text.lines().find_map(header));
        if rows.is_empty() {
            return Err(Error::input("the share block has no rows of squares"));
        }
        if let Some(Header { turns, .. }) = header.filter(|header| header.turns != rows.len()) {
            return Err(Error::input(format!(
                "the share block says {turns} turns, but has squares for {}",
                rows.len()
            )));
        }
        let mut symbols: Vec<char> = rows.concat().chars().collect();
        symbols.sort_unstable();
        symbols.dedup();

        let mut readings = Vec::new();
        for Palette { marks, oddness } in palettes(game, &symbols) {
            let mark =
                |symbol| marks.iter().find(|&&(known, _)| known == symbol).map_or(symbol, |&(_, mark)| mark);
            let rows: Vec<String> = rows.iter().map(|row| row.chars().map(mark).collect()).collect();
            let mirrored =
                is_right_to_left(game).then(|| rows.iter().map(|row| row.chars().rev().collect()).collect());
            for feedbacks in
                [rows].into_iter().chain(mirrored).filter_map(|rows| feedbacks(game, rows, header).ok())
            {
                let is_won = feedbacks.last() == Some(&Feedback::WIN);
                let rank = (is_won == header.is_some_and(|header| header.is_lost), oddness);
                readings.push(Reading { feedbacks, rank });
            }
        }
        if readings.is_empty() {
            readings.push(Reading { feedbacks: feedbacks(game, rows, header)?, rank: (false, 0) });
        }
        readings.sort_by_key(|reading| reading.rank);
        Ok((readings, header.is_some_and(|header| header.is_hard)))
    }
}

fn is_right_to_left(game: &Game) -> bool {
    let is_hebrew_or_arabic = |letter: &String| letter.starts_with(|c| ('\u{590}'..='\u{8ff}').contains(&c));
    game.letters().is_some_and(|spelling| spelling.alphabet.iter().any(is_hebrew_or_arabic))
}

/// The rows of symbols in `text`. Spaces may stand between the symbols, or between rows on one line.
fn rows(game: &Game, text: &str) -> Vec<String> {
    let width = game.length().unwrap_or(game.columns().len()).max(1);
    let mut rows = Vec::new();
    for stretch in text.split(|c| c != ' ' && !is_symbol(c)) {
        let (runs, symbols): (Vec<&str>, Vec<char>) =
            (stretch.split_whitespace().collect(), stretch.chars().filter(|&c| c != ' ').collect());
        if symbols.len() == width {
            rows.push(symbols.into_iter().collect());
        } else {
            // One square on its own, or a few hearts, are somebody's emoji.
            let is_row = |run: &&str| {
                run.chars().count() == width
                    || run.chars().count() > 1
                        && run.chars().all(|c| "⬛⬜🟨🟩🟦🟧🟪🟥🔼🔽⚫⚪➖".contains(c))
            };
            rows.extend(runs.into_iter().filter(is_row).map(String::from));
        }
    }
    rows
}

/// The feedbacks of `rows`. A table's block has no mark for the win, which is the row of greens at the end, or at
/// the top if the latest is first.
fn feedbacks(game: &Game, mut rows: Vec<String>, header: Option<Header>) -> Result<Vec<Feedback>> {
    if !game.columns().is_empty() && !header.is_some_and(|header| header.is_lost) {
        let is_green =
            |row: &String| row.chars().count() == game.columns().len() && row.chars().all(|mark| mark == 'G');
        if is_green(&rows[0]) && !is_green(&rows[rows.len() - 1]) {
            rows.reverse();
        }
        rows.last_mut().filter(|row| is_green(row)).into_iter().for_each(|row| *row = "WIN".into());
    }
    rows.iter().map(|row| game.parse_feedback(row)).collect()
}

/// The header on this `line`. Stars that only close a chat's bold or italics do not mean hard mode.
fn header(line: &str) -> Option<Header> {
    line.match_indices('/').take(8).find_map(|(at, _)| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let turns = before.rsplit([' ', '*', '_', '(']).next()?;
        let (limit, rest) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let stars = rest.chars().take_while(|c| " *\\".contains(*c)).filter(|&c| c == '*').count();
        let is_hard = stars > open_stars(before);
        let limit: usize = limit
            .parse()
            .ok()
            .filter(|&limit| !rest.starts_with('/') && (limit == 6 || is_hard || turns == "X"))?;
        let is_lost = turns == "X";
        let turns = if is_lost { limit } else { turns.parse().ok().filter(|&turns| turns <= limit)? };
        Some(Header { turns, is_lost, is_hard })
    })
}

/// The stars in `text` that open a stretch of bold or italics which it does not close. One before a space is a bullet.
fn open_stars(mut text: &str) -> usize {
    let mut open = 0;
    while let Some(start) = text.find('*') {
        let rest = text[start..].trim_start_matches('*');
        open = if open > 0 || rest.starts_with(' ') { 0 } else { text.len() - start - rest.len() };
        text = rest;
    }
    open
}
