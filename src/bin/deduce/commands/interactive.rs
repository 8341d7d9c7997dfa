//! `deduce hint --interactive`

use deduce::{Advice, AdviceOptions, Feedback, Game, Guess, Puzzle, Result, Row, Solver};

use super::Exit;
use crate::dialogue::{Dialogue, Reply};
use crate::messages::bad_input;
use crate::output::Output;
use crate::report::style::{dim, fields};
use crate::report::{self, words};

const COMMANDS: [&str; 5] = ["undo", "list", "fix", "help", "?"];

pub fn run(solver: &Solver, mut position: Puzzle, options: &AdviceOptions, output: Output) -> Result<Exit> {
    let start = position.clone().with_rows([]);
    let mut dialogue = Dialogue::new(start.game(), output);
    dialogue.say(&(fields(&words::puzzle(&start)[..1]) + &help(start.game())))?;
    loop {
        let advice = solver.advise(&position, options)?;
        dialogue.say(&format!("\n{}", report::advice::under_rows(&position, options, &advice)))?;
        if advice.solved {
            return Ok(Exit::Done);
        }
        if !advice.suspects.is_empty() {
            dialogue.say(&format!("{}\n", dim("Type `fix 1` to take the first of these, or `undo`.")))?;
        }
        match next_position(&mut dialogue, &start, &position, &advice)? {
            Some(next) => position = next,
            None => return Ok(Exit::Done),
        }
    }
}

fn help(game: &Game) -> String {
    let (guess, secret) = (game.answers()[0], game.answers()[game.answers().len() / 2]);
    let (name, feedback) = (game.name(guess), game.feedback_text(game.feedback(guess, secret)));
    let text = format!(
        "Type the feedback for the suggested guess ({feedback}), or another row ({name}={feedback}).\nTab completes a name. Commands: undo, list, quit.",
    );
    dim(text) + "\n"
}

/// Talks until the player has changed the rows, or has left.
fn next_position(
    dialogue: &mut Dialogue,
    start: &Puzzle,
    position: &Puzzle,
    advice: &Advice,
) -> Result<Option<Puzzle>> {
    let game = start.game();
    let mut guess = advice.best.as_deref().map(|name| game.guess(name)).transpose()?;
    let replay = |rows: &[Row]| rows.iter().try_fold(start.clone(), |position, &row| position.after(row));
    loop {
        let prompt = guess.map_or("> ".into(), |guess| format!("{} = ", game.name(guess)));
        let next = match dialogue.ask(&prompt, &COMMANDS) {
            None => return Ok(None),
            Some(Reply::Command("undo", _)) => match position.rows() {
                [] => Err(bad_input("there is no row to undo")),
                [earlier @ .., _] => replay(earlier),
            },
            Some(Reply::Command("fix", number)) => {
                fixed(position, advice, &number).and_then(|rows| replay(&rows))
            }
            Some(Reply::Command(command, _)) => {
                dialogue.say(&if command == "list" {
                    advice.candidates.join(", ") + "\n"
                } else {
                    help(game)
                })?;
                continue;
            }
            Some(Reply::Text(text)) => match read(game, guess, &text) {
                Ok((other, None)) => {
                    guess = Some(other);
                    continue;
                }
                Ok((guess, Some(feedback))) => position.after(Row { guess, feedback }),
                Err(error) => Err(error),
            },
        };
        match next {
            Ok(next) => return Ok(Some(next)),
            Err(error) => dialogue.object(&error)?,
        }
    }
}

/// The rows with the typo of this `number` put right, or else the first.
fn fixed(position: &Puzzle, advice: &Advice, number: &str) -> Result<Vec<Row>> {
    let number: Option<usize> = if number.is_empty() { Some(1) } else { number.parse().ok() };
    let suspect = number.and_then(|number| advice.suspects.get(number.checked_sub(1)?));
    let suspect = suspect.ok_or_else(|| bad_input("no such fix is on offer"))?;
    let mut rows = position.rows().to_vec();
    rows[suspect.row - 1].feedback = position.game().parse_feedback(&suspect.feedback)?;
    Ok(rows)
}

/// A feedback for the `suggested` guess, a whole row, or a guess whose feedback is yet to come.
fn read(game: &Game, suggested: Option<Guess>, text: &str) -> Result<(Guess, Option<Feedback>)> {
    let marks = text.matches(|c: char| !c.is_alphabetic() || "bygBYG".contains(c)).count();
    match (suggested, game.parse_feedback(text), game.guess(text)) {
        (Some(guess), Ok(_), _) => {
            game.row(&format!("{}={text}", game.name(guess))).map(|row| (guess, Some(row.feedback)))
        }
        (.., Ok(guess)) => Ok((guess, None)),
        _ if text.contains(['=', ':', ' ']) => game.row(text).map(|row| (row.guess, Some(row.feedback))),
        // A word that is mostly marks was meant as feedback.
        (_, Err(error), _) if 2 * marks > text.chars().count() => Err(error),
        (.., Err(error)) => Err(error),
    }
}
