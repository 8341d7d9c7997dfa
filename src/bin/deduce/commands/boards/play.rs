//! `deduce play --boards`

use crate::report::boards::solved_in;
use deduce::boards::Boards;
use deduce::{AdviceOptions, Guess, Player, Result, Solver};

use crate::commands::Exit;
use crate::commands::play::{HELP, ask};
use crate::dialogue::Dialogue;
use crate::output::Output;
use crate::report::boards::{advice, grid, heading};
use crate::report::style::{dim, fields};

/// Hosts a game for a person, or for a `watched` strategy.
pub fn run(
    solver: &Solver,
    mut position: Boards,
    secrets: &[Guess],
    watched: Option<Player>,
    output: Output,
) -> Result<Exit> {
    let game = solver.game();
    position.record(secrets)?;
    let mut dialogue = Dialogue::new(game, output);
    let help = if watched.is_some() { String::new() } else { dim(HELP) + "\n" };
    dialogue.say(&(fields(&heading(&position)) + &help))?;

    while !position.is_won() && position.turns_left() != Some(0) {
        let guess = match (position.first(), &watched) {
            (&[forced, ..], _) => Some(forced),
            (_, Some(player)) => Some(solver.choose_boards(&position, player)?),
            (_, None) => {
                let options = AdviceOptions::default();
                let hint = || {
                    solver
                        .advise_boards(&position, &options)
                        .map(|found| advice::render(&position, &options, &found))
                };
                ask(&mut dialogue, position.rows().len(), position.max_guesses(), hint, |text| {
                    game.guess(text)
                })?
            }
        };
        let Some(guess) = guess else { break };
        position = position.after(position.scored(guess, secrets)?)?;
        if watched.is_none() {
            dialogue.say(&format!("\n{}{}", grid::rows(&position), grid::untried(&position)?))?;
        }
    }

    let (record, rows) = (
        position.record(secrets)?,
        watched.map_or(String::new(), |_| format!("\n{}", grid::rows(&position))),
    );
    let result = match record.won {
        true => format!("Solved in {}", solved_in(&position)),
        false => "Not solved".into(),
    };
    dialogue.say(&format!("{rows}\n{result}. The answers were {}\n", record.answers.join(", ")))?;
    output.result(&record, String::new)?;
    Ok(if record.won { Exit::Done } else { Exit::No })
}
