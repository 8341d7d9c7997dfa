//! `deduce hint --interactive`

use deduce::ask::Response;
use deduce::boards::{Boards, Row};
use deduce::{Advice, AdviceOptions, Loaded, Question, Result, Solver};

use super::Exit;
use crate::dialogue::{Dialogue, Reply};
use crate::messages::bad_input;
use crate::output::Output;
use crate::report::style::{dim, fields};
use crate::report::{advice, words};

const COMMANDS: [&str; 5] = ["undo", "list", "fix", "help", "?"];

/// What a line that is no command can say.
enum Typed {
    Row(Row),
    /// The name of a guess whose feedback is yet to come.
    Guess(String),
}

pub fn run(
    solver: &Solver,
    game: &Loaded,
    mut question: Question,
    options: &AdviceOptions,
    output: Output,
) -> Result<Exit> {
    let start = question.pose(game.puzzle.clone())?.with_rows([])?;
    let mut dialogue = Dialogue::new(start.game(), output);
    dialogue.say(&(fields(&words::heading(&start)[..1]) + &help(&start)?))?;
    loop {
        let Response { result: found, position, .. } = solver.ask(game, &question, options)?;
        dialogue.say(&format!("\n{}", advice::under_rows(&position, options, &found)))?;
        if found.solved {
            return Ok(Exit::Done);
        }
        if advice::fixes(&found).next().is_some() {
            dialogue.say(&format!("{}\n", dim("Type `fix 1` to take the first of these, or `undo`.")))?;
        }
        let Some(next) = next_position(&mut dialogue, &start, &position, &found)? else {
            return Ok(Exit::Done);
        };
        question.rows = next.rows().iter().map(|row| next.named(row).to_string()).collect();
        question.first = next.first().iter().map(|&guess| next.game().name(guess).to_owned()).collect();
    }
}

fn help(start: &Boards) -> Result<String> {
    let (answers, count) = (start.game().answers(), start.count());
    let example =
        start.named(&start.scored(answers[0], &answers[(answers.len() - count).div_ceil(2)..][..count])?);
    let text = format!(
        "Type the feedback for the suggested guess ({}), or another row ({example}).\nTab completes a name. Commands: undo, list, quit.",
        example.feedback
    );
    Ok(dim(text) + "\n")
}

/// Talks until the player has changed the rows, or has left.
fn next_position(
    dialogue: &mut Dialogue,
    start: &Boards,
    position: &Boards,
    found: &Advice,
) -> Result<Option<Boards>> {
    let mut guess = found.best.clone();
    loop {
        let prompt = guess.as_ref().map_or("> ".into(), |guess| format!("{guess} = "));
        let next = match dialogue.ask(&prompt, &COMMANDS) {
            None => return Ok(None),
            Some(Reply::Command("undo", _)) => match position.rows() {
                [] => Err(bad_input("there is no row to undo")),
                [earlier @ .., _] => start.with_rows(earlier.to_vec()),
            },
            Some(Reply::Command("fix", number)) => {
                fixed(position, found, &number).and_then(|rows| start.with_rows(rows))
            }
            Some(Reply::Command(command, _)) => {
                dialogue.say(&if command == "list" {
                    advice::left(found, usize::MAX)
                } else {
                    help(start)?
                })?;
                continue;
            }
            Some(Reply::Text(text)) => match read(position, guess.as_deref(), &text) {
                Ok(Typed::Guess(other)) => {
                    guess = Some(other);
                    continue;
                }
                Ok(Typed::Row(row)) => position.after(row),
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
fn fixed(position: &Boards, found: &Advice, number: &str) -> Result<Vec<Row>> {
    let number: Option<usize> = if number.is_empty() { Some(1) } else { number.parse().ok() };
    let fix = number.and_then(|number| advice::fixes(found).nth(number.checked_sub(1)?));
    let (board, suspect) = fix.ok_or_else(|| bad_input("no such fix is on offer"))?;
    let mut rows = position.rows().to_vec();
    rows[suspect.row - 1].feedbacks[board] = Some(position.game().parse_feedback(&suspect.feedback)?);
    Ok(rows)
}

/// Reads the feedback for the `suggested` guess, a whole row, or another guess.
fn read(position: &Boards, suggested: Option<&str>, text: &str) -> Result<Typed> {
    let game = position.game();
    let feedback =
        suggested.filter(|_| !text.contains('=')).map(|guess| position.row(&format!("{guess}={text}")));
    let marks = text.matches(|c: char| !c.is_alphabetic() || "bygBYG".contains(c)).count();
    match (feedback, game.guess(text)) {
        (Some(Ok(row)), guess) if guess.is_err() || game.parse_feedback(text).is_ok() => Ok(Typed::Row(row)),
        (_, Ok(guess)) => Ok(Typed::Guess(game.name(guess).to_owned())),
        (feedback, Err(not_a_guess)) => {
            position.row(text).map(Typed::Row).map_err(|not_a_row| match feedback {
                // A line that is mostly marks was meant as feedback.
                Some(Err(not_feedback)) if 4 * marks > 3 * text.chars().count() => not_feedback,
                _ if text.contains(['=', ':', ' ']) => not_a_row,
                Some(Err(not_feedback)) if 2 * marks > text.chars().count() => not_feedback,
                _ => not_a_guess,
            })
        }
    }
}
