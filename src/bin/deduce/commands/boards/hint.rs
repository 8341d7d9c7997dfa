//! `deduce hint --boards`

use deduce::boards::{Advice, Boards};
use deduce::{AdviceOptions, Result, Solver};

use crate::commands::Exit;
use crate::dialogue::{Dialogue, Reply};
use crate::messages::bad_input;
use crate::output::Output;
use crate::progress::watched;
use crate::report::boards::{advice, heading};
use crate::report::style::{dim, fields};

const COMMANDS: [&str; 5] = ["undo", "list", "fix", "help", "?"];
const HELP: &str = "Type the feedback of each open board for the suggested guess, with / or spaces between them, or another \
row (GUESS=F1/F2).\nTab completes a name. Commands: undo, list, quit.";

pub fn once(solver: Solver, position: &Boards, options: &AdviceOptions, output: Output) -> Result<Exit> {
    let found = watched(solver, |solver| solver.advise_boards(position, options))?;
    output.result(&found, || {
        format!("{}\n{}", fields(&heading(position)[..1]), advice::under_rows(position, options, &found))
    })?;
    Ok(if found.games == Some(0) { Exit::No } else { Exit::Done })
}

pub fn interactive(
    solver: &Solver,
    mut position: Boards,
    options: &AdviceOptions,
    output: Output,
) -> Result<Exit> {
    let mut dialogue = Dialogue::new(position.game(), output);
    dialogue.say(&format!("{}{}\n", fields(&heading(&position)[..1]), dim(HELP)))?;
    loop {
        let found = solver.advise_boards(&position, options)?;
        dialogue.say(&format!("\n{}", advice::under_rows(&position, options, &found)))?;
        if found.solved {
            return Ok(Exit::Done);
        }
        if advice::fixes(&found).next().is_some() {
            dialogue
                .say(&format!("{}\n", dim("Type `fix 1` to take the first typo's correction, or `undo`.")))?;
        }
        match next_position(&mut dialogue, &position, &found)? {
            Some(next) => position = next,
            None => return Ok(Exit::Done),
        }
    }
}

/// Talks until the player has changed the rows, or has left.
fn next_position(dialogue: &mut Dialogue, position: &Boards, found: &Advice) -> Result<Option<Boards>> {
    let mut guess = found.best.clone();
    loop {
        let prompt = guess.as_ref().map_or("> ".into(), |guess| format!("{guess} = "));
        let next = match dialogue.ask(&prompt, &COMMANDS) {
            None => return Ok(None),
            Some(Reply::Command("undo", _)) => match position.rows() {
                [] => Err(bad_input("there is no row to undo")),
                [earlier @ .., _] => position.with_rows(earlier.iter().cloned()),
            },
            Some(Reply::Command("fix", number)) => fixed(position, found, &number),
            Some(Reply::Command(command, _)) => {
                dialogue.say(&if command == "list" {
                    advice::left(found, usize::MAX)
                } else {
                    dim(HELP) + "\n"
                })?;
                continue;
            }
            Some(Reply::Text(text)) if let Ok(other) = position.game().guess(&text) => {
                guess = Some(position.game().name(other).to_owned());
                continue;
            }
            Some(Reply::Text(text)) => {
                let row = match guess.as_ref().filter(|_| !text.contains('=')) {
                    Some(guess) => position
                        .row(&format!("{guess}={text}"))
                        .or_else(|error| position.row(&text).map_err(|_| error)),
                    None => position.row(&text),
                };
                row.and_then(|row| position.after(row))
            }
        };
        match next {
            Ok(next) => return Ok(Some(next)),
            Err(error) => dialogue.object(&error)?,
        }
    }
}

/// The position with the typo of this `number` put right, or else the first.
fn fixed(position: &Boards, found: &Advice, number: &str) -> Result<Boards> {
    let number: Option<usize> = if number.is_empty() { Some(1) } else { number.parse().ok() };
    let fix = number.and_then(|number| advice::fixes(found).nth(number.checked_sub(1)?));
    let (board, suspect) = fix.ok_or_else(|| bad_input("no such fix is on offer"))?;
    let mut rows = position.rows().to_vec();
    rows[suspect.row - 1].feedbacks[board] = Some(position.game().parse_feedback(&suspect.feedback)?);
    position.with_rows(rows)
}
