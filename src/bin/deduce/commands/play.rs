//! `deduce play`

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::Args;
use deduce::boards::Boards;
use deduce::{AdviceOptions, Guess, Host, Level, Match, Player, Result, Solver};

use super::Exit;
use crate::dialogue::{Dialogue, Reply};
use crate::messages::refuse_with_boards;
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::Output;
use crate::report::style::{dim, fields};
use crate::report::{advice, ending, grid, words};

/// Play a game in the terminal
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce play --game german:5 --versus medium\n  deduce play --watch entropy --secret bunny"
)]
pub struct Play {
    /// The answer; with --boards, one for each, as A,B [default: a random one]
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Fixes the random answer and the computer's choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Race a computer player to the same answer
    #[arg(long, value_enum, value_name = "LEVEL")]
    versus: Option<Level>,
    /// The answer is settled only when there is no other way out, as in Absurdle
    #[arg(long, conflicts_with_all = ["secret", "versus"])]
    adversary: bool,
    /// Let this strategy play, and watch
    #[arg(long, value_name = "STRATEGY", conflicts_with = "versus")]
    watch: Option<String>,
    /// The strategy of --watch does not know which guesses can be answers
    #[arg(long, requires = "watch")]
    agnostic: bool,
    /// How long the exact search may take for a hint or a guess [default: 1s; a moment with --boards]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

const HELP: &str = "Type a guess, ? for a hint, or quit. Tab completes a name.";

impl Play {
    pub fn run(self, output: Output) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let (loaded, question) = self.puzzle.load(&[], None)?;
        refuse_with_boards(&question, &[("--versus", self.versus.is_some()), ("--agnostic", self.agnostic)])?;
        let start = question.pose(loaded.puzzle)?;
        let game = start.game();
        let host = match &self.secret {
            Some(words) => Host::Secrets(game.parse_guesses(&[words])?),
            None if self.adversary => Host::Adversary,
            None => Host::Random(seed),
        };
        let time_limit = self.time_limit.or(AdviceOptions::default().usual_time_limit(&start));
        let solver = self.machine.solver(game)?.with_time_limit(time_limit);
        let hosted = solver.host_boards(&start, host)?;
        let mut ours = if self.agnostic { hosted.agnostic() } else { hosted };
        let mut rival = self.versus.map(|level| (Player::at_level(level), ours.clone()));
        let mut dialogue = Dialogue::new(game, output);

        if let Some(spec) = self.watch {
            play_out(&mut ours, &Player::named(spec), seed)?;
            dialogue.say(&format!("{}\n{}", fields(&words::heading(&start)), grid::rows(ours.boards())))?;
        } else {
            dialogue.say(&format!("{}{}\n", fields(&words::heading(&start)), dim(HELP)))?;
        }
        while !ours.is_over() {
            let guess = match ours.forced() {
                None => ask_for(&mut dialogue, &solver, ours.boards())?,
                forced => forced,
            };
            let Some(guess) = guess else { break };
            ours.play(guess)?;
            dialogue.say(&format!("\n{}{}", grid::rows(ours.boards()), grid::letters(ours.boards())?))?;
            if let Some((player, theirs)) = rival.as_mut().filter(|(_, theirs)| !theirs.is_over()) {
                let squares = game.squares(theirs.play_by(player, seed)?.feedback);
                dialogue.say(&format!("  {} {squares}\n", dim("the computer got")))?;
            }
        }
        if let Some((player, theirs)) = &mut rival {
            play_out(theirs, player, seed)?;
            dialogue.say(&ending::race(&ours, theirs))?;
        }

        dialogue.say(&ending::render(&ours))?;
        let record = ours.record();
        output.result(&record, String::new)?;
        Ok(if record.won { Exit::Done } else { Exit::No })
    }
}

fn play_out(hosted: &mut Match, player: &Player, seed: u64) -> Result<()> {
    while !hosted.is_over() {
        hosted.play_by(player, seed)?;
    }
    Ok(())
}

/// Asks until the player has typed a legal guess, or leaves.
fn ask_for(dialogue: &mut Dialogue, solver: &Solver, position: &Boards) -> Result<Option<Guess>> {
    let options = AdviceOptions::default();
    let hint =
        || solver.advise_boards(position, &options).map(|found| advice::render(position, &options, &found));
    let read = |text: &str| {
        position.game().guess(text).and_then(|guess| position.each()[0].check_guess(guess).map(|()| guess))
    };
    let limit = position.max_guesses().map_or(String::new(), |limit| format!(" of {limit}"));
    let prompt = format!("Guess {}{limit}: ", position.rows().len() + 1);
    while let Some(reply) = dialogue.ask(&prompt, &["?", "hint", "help"]) {
        let answer = match reply {
            Reply::Command("help", _) => Ok(format!("{}\n", dim(HELP))),
            Reply::Command(..) => hint(),
            Reply::Text(text) => match read(&text) {
                Ok(guess) => return Ok(Some(guess)),
                Err(error) => Err(error),
            },
        };
        match answer {
            Ok(text) => dialogue.say(&text)?,
            Err(error) => dialogue.object(&error)?,
        }
    }
    Ok(None)
}
