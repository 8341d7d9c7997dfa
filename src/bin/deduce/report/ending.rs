//! The end of a game that was played in the terminal.

use std::cmp::Ordering;

use deduce::{Match, Mode};

use super::{rows, words};

/// The share grid, and a plain last line that names the answer.
pub fn render(hosted: &Match) -> String {
    let (position, record) = (hosted.position(), hosted.record());
    let (game, turns) = (position.game(), record.turns.len());
    let (score, result) = match record.won {
        true => (turns.to_string(), format!("Solved in {}", words::solved_in(hosted.boards()))),
        false => ("X".into(), "Not solved".into()),
    };
    if let [_, _, ..] = record.answers[..] {
        return format!("\n{result}. The answers were {}\n", record.answers.join(", "));
    }
    let limit = position.max_guesses().map_or(String::new(), |limit| format!("/{limit}"));
    let star = if position.mode() == Mode::Hard { "*" } else { "" };
    let squares: String = position.rows().iter().map(|row| game.squares(row.feedback) + "\n").collect();
    let name = game.title().and_then(|title| title.split(' ').next()).unwrap_or("deduce");
    let grid = if turns == 0 { String::new() } else { format!("\n{name} {score}{limit}{star}\n{squares}") };
    format!("{grid}\n{result}. The answer was {}\n", record.answer)
}

/// The computer's game, and who was faster.
pub fn race(ours: &Match, theirs: &Match) -> String {
    let turns =
        |hosted: &Match| if hosted.record().won { hosted.position().rows().len() } else { usize::MAX };
    let result = match turns(ours).cmp(&turns(theirs)) {
        Ordering::Less => "You win the race.",
        Ordering::Equal => "The race is a draw.",
        Ordering::Greater => "The computer wins the race.",
    };
    let position = theirs.position();
    format!("\nThe computer's game:\n{}{result}\n", rows::rows(position.game(), position.rows()))
}
