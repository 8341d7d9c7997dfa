//! `deduce hint --interactive`

use super::Exit;
use super::dialogue::{Dialogue, Reply};
use super::hint::Finding;
use super::output::Output;
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Puzzle, Row};
use crate::report::style::{dim, fields};
use crate::report::{board, words};
use crate::search::Engine;
use crate::strategy::Adviser;

const COMMANDS: [&str; 5] = ["undo", "list", "fix", "help", "?"];

pub fn run(
    engine: &Engine,
    mut puzzle: Puzzle,
    unexcluded: &Game,
    adviser: Adviser,
    output: Output,
) -> Result<Exit> {
    let (game, first) = (puzzle.game.clone(), std::mem::take(&mut puzzle.first));
    let mut dialogue = Dialogue::new(&game, output);
    dialogue.say(&(fields(&words::puzzle(&puzzle)[..1]) + &help(&game)))?;
    loop {
        let found = Finding::new(engine, &puzzle.then_opening(&first), unexcluded, adviser)?;
        let rows = board::rows(&game, &puzzle.rows);
        dialogue.say(&format!(
            "\n{rows}{}{}",
            if rows.is_empty() { "" } else { "\n" },
            found.text(adviser)
        ))?;
        if found.is_won() {
            return Ok(Exit::Done);
        }
        if !found.suspects.is_empty() {
            dialogue.say(&format!("{}\n", dim("Type `fix 1` to take the first of these, or `undo`.")))?;
        }
        match next_rows(&mut dialogue, &puzzle, &found)? {
            Some(rows) => puzzle.rows = rows,
            None => return Ok(Exit::Done),
        }
    }
}

fn help(game: &Game) -> String {
    let example = Row::scored(game, game.answers()[0], game.answers()[game.answers().len() / 2]);
    let text = format!(
        "Type the feedback for the suggested guess ({}), or another row ({}).\nTab completes a name. Commands: undo, list, quit.",
        game.feedback_text(example.feedback),
        example.text(game)
    );
    dim(text) + "\n"
}

/// Talks until the player has changed the rows, or has left.
fn next_rows(dialogue: &mut Dialogue, puzzle: &Puzzle, found: &Finding) -> Result<Option<Vec<Row>>> {
    let (game, mut guess) = (&puzzle.game, found.best());
    loop {
        let prompt = guess.map_or("> ".into(), |guess| format!("{} = ", game.name(guess)));
        let mut rows = puzzle.rows.clone();
        let change = match dialogue.ask(&prompt, &COMMANDS) {
            None => return Ok(None),
            Some(Reply::Command("undo", _)) => {
                rows.pop().map(drop).ok_or_else(|| Error::input("there is no row to undo"))
            }
            Some(Reply::Command("fix", number)) => {
                let at = if number.is_empty() {
                    Some(0)
                } else {
                    number.parse::<usize>().ok().and_then(|number| number.checked_sub(1))
                };
                let suspect = at
                    .and_then(|at| found.suspects.get(at))
                    .ok_or_else(|| Error::input("no such fix is on offer"));
                suspect.map(|suspect| rows[suspect.row].feedback = suspect.feedback)
            }
            Some(Reply::Command(command, _)) => {
                let list = || words::names(game, &found.puzzle.candidates(), usize::MAX) + "\n";
                dialogue.say(&if command == "list" { list() } else { help(game) })?;
                continue;
            }
            Some(Reply::Text(text)) => match read(game, guess, &text) {
                Ok((other, None)) => {
                    guess = Some(other);
                    continue;
                }
                Ok((guess, Some(feedback))) => {
                    rows.push(Row { guess, feedback });
                    puzzle.check_next(guess)
                }
                Err(error) => Err(error),
            },
        };
        match change {
            Ok(()) => return Ok(Some(rows)),
            Err(error) => dialogue.object(&error)?,
        }
    }
}

/// A feedback for the `suggested` guess, a whole row, or a guess whose feedback is yet to come.
fn read(game: &Game, suggested: Option<Guess>, text: &str) -> Result<(Guess, Option<crate::game::Feedback>)> {
    match (suggested, game.parse_feedback(text), game.find(text)) {
        (Some(guess), Ok(feedback), _) => Ok((guess, Some(feedback))),
        (.., Some(guess)) => Ok((guess, None)),
        _ if text.contains(['=', ':', ' ']) => game.row(text).map(|row| (row.guess, Some(row.feedback))),
        // A word that is mostly marks was meant as feedback.
        (_, Err(error), _)
            if 2 * text.matches(|c: char| !c.is_alphabetic() || "bygBYG".contains(c)).count()
                > text.chars().count() =>
        {
            Err(error)
        }
        _ => game.guess(text).map(|guess| (guess, None)),
    }
}
