//! Strategies against every deal, or against a sample.

use super::sample::{Sample, sampling_margin};
use super::tactic::Tactic;
use super::walk::MAX_DEALS;
use super::{Boards, Playbook};
use crate::analysis::{Comparison, EvalOptions, Evaluation, Solver, unless_stopped};
use crate::error::{Error, Result};
use crate::game::boards::needs_one_board;
use crate::search::{Event, Task};
use crate::strategy::Player;
use crate::tuning;
use crate::units::count_text;

impl Solver {
    /// Plays each of `players` against every deal. Unless the options ask for a sample, there is one only where more than
    /// two boards have over ten million deals, and it has ten thousand. If the call is cut short, it has the strategies
    /// that were finished.
    ///
    /// # Errors
    /// The position is won, has no deal or is of another game; the sample is empty or too large; or a player or an option
    /// is for one board only.
    pub fn evaluate_boards(
        &self,
        boards: &Boards,
        players: &[Player],
        options: &EvalOptions,
    ) -> Result<Comparison> {
        if let Some(puzzle) = boards.only() {
            return self.evaluate(&puzzle, players, options);
        }
        let (game, families) = (boards.game(), &boards.open_families()?);
        if options.agnostic {
            return Err(needs_one_board("agnostic play"));
        }
        if options.sample.is_some_and(|count| !(1..=MAX_DEALS).contains(&(count as u64))) {
            return Err(Error::input(format!("a sample has from 1 to {} deals", count_text(MAX_DEALS))));
        }
        let tactics = players.iter().map(|player| Tactic::of(player, boards)).collect::<Result<Vec<_>>>()?;
        let mut results = Vec::new();
        let played = self.on_stage(game, families, |stage, position| {
            let count = match options.sample {
                Some(count) if count as u64 >= position.deals() => None,
                count => count.or((!position.can_be_walked()).then_some(tuning::USUAL_SAMPLE)),
            };
            let sample = count.map(|count| Sample::new(game, families, count, options.seed));
            for (player, tactic) in players.iter().zip(&tactics) {
                let started = stage.watch.now();
                stage.watch.report(Event::Task(Task::Playing(player.name().to_owned())));
                let (first, lengths) = match &sample {
                    Some(sample) => sample.play(stage, position, tactic)?,
                    None => stage.walk(position, tactic).map(|walked| (walked.first, walked.lengths))?,
                };
                let mut figures = lengths.figures(boards.game(), boards.turns(), first);
                if sample.is_some() {
                    (figures.weight, figures.weighted_total, figures.lost_weight) = (None, None, None);
                }
                let margin = sample.as_ref().and_then(|_| sampling_margin(&lengths));
                let time = stage.watch.now().saturating_sub(started);
                let evaluation = Evaluation::new(player.name(), figures, boards.turns(), margin, time);
                results.push(Evaluation { sampled: sample.is_some(), ..evaluation });
            }
            Ok(())
        });
        Ok(Comparison { stopped: unless_stopped(played)?.is_none(), results })
    }

    /// Writes down how `player` plays against every deal.
    ///
    /// # Errors
    /// More than two boards have over ten million deals, or the call is cut short; or [`Solver::evaluate_boards`] would fail.
    pub fn playbook(&self, boards: &Boards, player: &Player) -> Result<Playbook> {
        if boards.count() == 1 {
            return Err(Error::input("a playbook is for two boards or more"));
        }
        let tactic = &Tactic::of(player, boards)?;
        self.on_stage(boards.game(), &boards.open_families()?, |stage, position| {
            if !position.can_be_walked() {
                let most = count_text(MAX_DEALS);
                return Err(Error::too_large(format!(
                    "a strategy is stored only for two boards, or up to {most} deals"
                )));
            }
            Ok(stage.record(boards, position, tactic)?.playbook(boards, false))
        })
    }
}
