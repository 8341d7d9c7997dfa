//! Alex Selby's format: a line for each answer, `salet BBBBB1 courd BBBBB2 whiff GGGGG3`.
//!
//! Each feedback carries its turn. That is what lets a line leave blank whatever it shares with the
//! line above.

use std::io::{self, Write};

use super::Tree;
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Puzzle, Row};

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let game = &tree.puzzle.game;
    let fields = |guesses: &[Guess]| -> Vec<String> {
        let played = guesses.iter().map(|&guess| Row::scored(game, guess, guesses[guesses.len() - 1]));
        let rows = tree.puzzle.rows.iter().copied().chain(played).zip(1..);
        rows.flat_map(|(row, turn)| {
            [game.name(row.guess).to_owned(), format!("{}{turn}", game.feedback_text(row.feedback))]
        })
        .collect()
    };
    let mut lines: Vec<Vec<String>> = tree.games().map(fields).collect();
    lines.sort();
    let mut above: &[String] = &[];
    for line in &lines {
        let shared = line.iter().zip(above).take_while(|(ours, theirs)| ours == theirs).count();
        let blank: usize = line[..shared].iter().map(|field| field.chars().count() + 1).sum();
        writeln!(out, "{}{}", " ".repeat(blank), line[shared..].join(" "))?;
        above = line;
    }
    Ok(())
}

/// Whether `text` is in Selby's format.
pub(super) fn matches(text: &str) -> bool {
    text.split_whitespace().nth(1).and_then(tiles_and_turn).is_some()
}

fn tiles_and_turn(field: &str) -> Option<(&str, usize)> {
    let (tiles, turn) = field.split_at(field.find(|c: char| !"BYGbyg".contains(c)).filter(|&at| at > 0)?);
    Some((tiles, turn.parse().ok()?))
}

pub(super) fn read(text: &str, mut puzzle: Puzzle) -> Result<Tree> {
    let (mut rows, mut games, mut size) = (puzzle.rows.clone(), Vec::new(), 0);
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        read_line(&puzzle.game, line, &mut rows)
            .map_err(|error| error.at(format!("line {number}")).into_invalid())?;
        size += rows.len();
        super::check_size(size)?;
        games.push(rows.clone());
    }
    if puzzle.rows.is_empty() && puzzle.first.is_empty() {
        puzzle = subtree_position(&puzzle, &games).unwrap_or(puzzle);
    }
    let guesses = |rows: &Vec<Row>| {
        let rest = rows.strip_prefix(puzzle.rows.as_slice()).filter(|rest| !rest.is_empty());
        rest.unwrap_or(rows).iter().map(|row| row.guess).collect()
    };
    let games = games.iter().map(guesses).collect();
    Tree::listed(puzzle, games)
}

/// Turns `rows`, the game of the line above, into the game of `line`.
fn read_line(game: &Game, line: &str, rows: &mut Vec<Row>) -> Result<()> {
    let mut fields = line.split_whitespace().peekable();
    let mut is_first = true;
    while let Some(field) = fields.next() {
        let guess = (!is_first || tiles_and_turn(field).is_none()).then(|| game.guess(field)).transpose()?;
        let scored = if guess.is_some() { fields.next() } else { Some(field) };
        let (tiles, turn) = scored
            .and_then(tiles_and_turn)
            .ok_or_else(|| Error::input(format!("`{field}` has no feedback and turn, such as BYGBB2")))?;
        let earlier =
            turn.checked_sub(1).filter(|&earlier| earlier == rows.len() || is_first && earlier < rows.len());
        let guess = guess.or_else(|| Some(rows.get(earlier?)?.guess));
        let (earlier, guess) = earlier.zip(guess).ok_or_else(|| Error::input(format!("turn {turn} does not follow from the turns before it; if the tree starts later, give those rows after the file")))?;
        rows.truncate(earlier);
        rows.push(Row { guess, feedback: game.parse_feedback(tiles)? });
        is_first = false;
    }
    let Some(&Row { guess: answer, feedback: Feedback::WIN }) = rows.last() else {
        return Err(Error::input("the game does not end in a win"));
    };
    match rows.iter().find(|row| !row.fits(game, answer)) {
        Some(&row) => Err(super::nodes::misplaced(game, row, answer)),
        None => Ok(()),
    }
}

/// The position after the rows that all `games` begin with, if they are all the games from there.
fn subtree_position(puzzle: &Puzzle, games: &[Vec<Row>]) -> Option<Puzzle> {
    let (first, others) = games.split_first()?;
    let shared =
        |other: &Vec<Row>| first.iter().zip(other).take_while(|(ours, theirs)| ours == theirs).count();
    let shared = others.iter().map(shared).min()?.min(first.len() - 1);
    Some(puzzle.clone().with_rows(first[..shared].iter().copied()))
        .filter(|puzzle| puzzle.candidates().len() == games.len())
}
