//! The least worst case, total or loss, with bounds on it where the time runs out.

use super::Boards;
use super::cost::Cost;
use super::position::Position;
use super::stage::Stage;
use super::sure::Effort;
use super::tactic::{Aim, Tactic, check_weight, spare};
use super::walk::Walked;
use crate::analysis::{Solver, check_limit, unless_stopped};
use crate::error::{Result, Setting};
use crate::game::boards::needs_one_board;
use crate::game::{Guess, NO_LIMIT, Objective};
use crate::score::Formula;
use crate::search::{Event, Solution, Status, Stopped, Task};
use crate::tuning;

/// A search, and what it has shown so far.
struct Run<'a, 'p> {
    stage: Stage<'a>,
    boards: &'a Boards,
    position: &'a Position<'p>,
    lower: u128,
    upper: Option<u128>,
    /// The games of a strategy that reaches `upper`.
    walked: Option<Walked>,
    /// The fewest guesses found that tell all the answers apart.
    fixed: Vec<Guess>,
}

impl Solver {
    /// Finds an optimal strategy for `boards`, or shows that none fits the limit. If it is stopped, it has bounds.
    ///
    /// # Errors
    /// The position is won, has no deal, is of another game or does not fit the memory; losses are minimised without a
    /// limit; totals pass 120 bits; or it is stopped before its matrix is built.
    pub fn solve_boards(&self, boards: &Boards, minimize: Objective) -> Result<Solution> {
        if let Some(puzzle) = boards.only() {
            return self.solve(&puzzle, minimize);
        }
        check_limit(boards.max_guesses(), minimize)?;
        if minimize == Objective::WorstThenAverage {
            return Err(needs_one_board("a second aim").see(Setting::Minimize));
        }
        self.on_stage(boards.game(), &boards.open_families()?, |stage, position| {
            let (started, mut run) = (
                stage.watch.now(),
                Run { stage, boards, position, lower: 0, upper: None, walked: None, fixed: Vec::new() },
            );
            stage.matrix.expect_sweeps();
            let status = unless_stopped(match minimize {
                Objective::Worst | Objective::WorstThenAverage => run.least_worst_case(),
                Objective::Average => run.least_total(),
                Objective::Losses => run.least_loss(),
            })?;
            let bounded = if status == Some(Status::Impossible) { Objective::Worst } else { minimize };
            Ok(Solution {
                answers: stage.matrix.width(),
                upper_bound: run.upper,
                fixed: boards.game().names(
                    if run.walked.is_none() && run.upper == Some(run.by_fixed().into()) {
                        &run.fixed
                    } else {
                        &[]
                    },
                ),
                figures: run
                    .walked
                    .as_ref()
                    .map(|walked| walked.lengths.figures(boards.game(), boards.turns(), walked.first)),
                playbook: run.walked.map(|walked| walked.playbook(boards, minimize == Objective::Losses)),
                nodes: stage.watch.nodes(),
                seconds: stage.watch.now().saturating_sub(started).as_secs_f64(),
                ..Solution::new(status.unwrap_or(Status::Stopped), bounded, None, run.lower)
            })
        })
    }
}

impl Run<'_, '_> {
    fn least_worst_case(&mut self) -> Result<Status> {
        let (stage, open) = (self.stage, self.position.boards() as u32);
        let limit = self.boards.turns();
        self.raise(open.into());

        // 1. Guesses that ignore the feedback give a first bound.
        let watch = stage.watch.lenient();
        self.offer_fixed(stage.under(&watch).fixed_guesses(self.position, NO_LIMIT)?.unwrap_or_default());
        if !self.position.can_be_walked() {
            stage.watch.report(Event::Task(Task::ScoringSets));
            let watch = stage.watch.for_share(0.75);
            while let Ok(Some(fewer)) = stage.under(&watch).fewer_fixed_guesses(self.position, &self.fixed) {
                self.offer_fixed(fewer);
            }
        }
        let mut enough = self.by_fixed();
        if stage.watch.has_deadline() {
            self.play_scores(Objective::Worst)?;
            enough = self.upper.map_or(enough, |upper| upper as u32);
        }

        // 2. Narrow searches look for a better one, which is far easier than to show that there is none.
        let watch = stage.watch.for_share(0.5);
        for turns in open..enough.min(limit.saturating_add(1)) {
            match self.is_sure(
                stage.under(&watch),
                turns,
                &tuning::SURE_WIDTHS[..tuning::SURE_WIDTHS.len() - 1],
            ) {
                Ok(false) => continue,
                Ok(true) => enough = turns,
                Err(Stopped) => {}
            }
            break;
        }
        if enough <= limit {
            self.upper = Some(enough.into());
            self.play_out(&Tactic::exact(Aim::Sure, self.boards.first(), Some(enough)), Objective::Worst)?;
        }

        // 3. Full searches rule out what is below it.
        while self.lower < self.upper.unwrap_or(u128::from(limit) + 1) {
            let turns = self.lower as u32;
            if self.is_sure(stage, turns, &[None])? {
                (self.upper, self.walked) = (Some(self.lower), None);
                self.play_out(&Tactic::exact(Aim::Sure, self.boards.first(), Some(turns)), Objective::Worst)?;
            } else {
                self.raise(self.lower + 1);
            }
        }
        Ok(if self.upper.is_some() { Status::Optimal } else { Status::Impossible })
    }

    /// The turns that it takes to play the forced guesses, the fixed ones, and then each secret.
    fn by_fixed(&self) -> u32 {
        (self.boards.first().len() + self.fixed.len() + self.position.boards()) as u32
    }

    fn offer_fixed(&mut self, fixed: Vec<Guess>) {
        self.fixed = fixed;
        let (turns, first) = (self.by_fixed(), self.boards.first().iter().chain(&self.fixed).next());
        self.upper = (turns <= self.boards.turns()).then_some(turns.into());
        if let Some(&first) = first.filter(|_| self.upper.is_some()) {
            self.stage.watch.report(Event::Best {
                guess: self.boards.game().name(first).to_owned(),
                value: turns.into(),
            });
        }
    }

    fn least_total(&mut self) -> Result<Status> {
        let (stage, position, turns) = (self.stage, self.position, self.boards.turns_left());
        check_weight(stage, position)?;
        let hits = position.mass(stage.matrix).all * position.boards() as i128;
        let as_cost = |total: u128| Cost { misses: total as i128 - hits, ..Cost::default() };
        self.raise((hits + stage.floor(position, NO_LIMIT).misses) as u128);

        self.play_scores(Objective::Average)?;
        if let Some(turns) = turns.filter(|_| self.upper.is_none()) {
            if !self.is_sure(stage, turns, &tuning::SURE_WIDTHS)? {
                self.lower = u128::from(turns) + 1;
                return Ok(Status::Impossible);
            }
            self.play_out(&Tactic::exact(Aim::Sure, self.boards.first(), Some(turns)), Objective::Average)?;
        }

        // Under a time limit the ceiling rises in steps, since each search that fails proves a bound.
        stage.watch.report(Event::Task(Task::Searching));
        let (spare, all) =
            (spare(turns, position).unwrap_or(NO_LIMIT), position.mass(stage.matrix).all as u128);
        let (top, step) = (
            self.upper.map_or(u128::MAX >> 2, |upper| upper + 1),
            all.div_ceil(tuning::CEILING_STEPS).max(1),
        );
        loop {
            let ceiling = if stage.watch.has_deadline() { top.min(self.lower + step) } else { top };
            match stage.cost(position, self.boards.first(), spare, as_cost(ceiling), true)? {
                Some(cost) => return self.finish((hits + cost.misses) as u128, Objective::Average),
                None => self.raise(ceiling),
            }
        }
    }

    fn least_loss(&mut self) -> Result<Status> {
        let (stage, position) = (self.stage, self.position);
        check_weight(stage, position)?;
        let (all, spare) = (position.mass(stage.matrix).all, spare(self.boards.turns_left(), position));
        self.raise(spare.map_or(all, |spare| stage.floor(position, spare).lost) as u128);
        self.play_scores(Objective::Losses)?;

        stage.watch.report(Event::Task(Task::Searching));
        let (cost, _) = stage.best_play(position, self.boards.first(), spare.unwrap_or(NO_LIMIT), true)?;
        self.finish(spare.map_or(all, |_| cost.lost) as u128, Objective::Losses)
    }

    /// Plays out the one-step scores. Each takes as long as many searches do, so without a time limit one is enough.
    fn play_scores(&mut self, objective: Objective) -> Result<()> {
        let scores = [Formula::MostParts, Formula::Entropy, Formula::Minimax, Formula::ExpectedSize];
        let mut scores =
            scores.into_iter().take(if self.stage.watch.has_deadline() { usize::MAX } else { 1 });
        scores.try_for_each(|score| self.play_out(&Tactic::by(score, self.boards.first()), objective))
    }

    /// Ends a search that has found the `least` total or loss.
    fn finish(&mut self, least: u128, objective: Objective) -> Result<Status> {
        self.raise(least);
        (self.upper, self.walked) = (Some(least), None);
        self.play_out(
            &Tactic::exact(Aim::Cheapest, self.boards.first(), self.boards.turns_left()),
            objective,
        )?;
        Ok(Status::Optimal)
    }

    /// Whether a search of one of these `widths` finds a sure win within `turns`.
    fn is_sure(&self, stage: Stage, turns: u32, widths: &[Option<u16>]) -> Result<bool, Stopped> {
        stage.watch.report(Event::Task(Task::Trying(turns)));
        let Some(spare) = spare(Some(turns), self.position) else { return Ok(false) };
        for &width in widths {
            if stage.is_sure(self.position, self.boards.first(), spare, Effort { width, is_wide: true })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays `tactic` against every deal, if there are few enough, and keeps it unless it is worse or illegal.
    fn play_out(&mut self, tactic: &Tactic, objective: Objective) -> Result<()> {
        if !self.position.can_be_walked() || !self.position.can_be_weighed(self.stage.matrix) {
            return Ok(());
        }
        let (watch, turns) = (self.stage.watch.lenient(), self.boards.turns());
        let walked = self.stage.under(&watch).record(self.boards, self.position, tactic)?;
        let value = match objective {
            Objective::Worst | Objective::WorstThenAverage => walked.lengths.worst().into(),
            Objective::Average => walked.lengths.weighted_total(),
            Objective::Losses => walked.lengths.weight_past(turns),
        };
        assert!(value >= self.lower || walked.lengths.worst() > turns, "no strategy beats a lower bound");
        if (objective == Objective::Losses || walked.lengths.worst() <= turns)
            && self.upper.is_none_or(|upper| value <= upper)
        {
            let guess = self.boards.game().name(walked.first).to_owned();
            watch.report(Event::Best { guess, value: value.try_into().unwrap_or(u64::MAX) });
            (self.upper, self.walked) = (Some(value), Some(walked));
        }
        Ok(())
    }

    fn raise(&mut self, lower: u128) {
        self.lower = lower;
        self.stage.watch.report(Event::LowerBound(lower.try_into().unwrap_or(u64::MAX)));
    }
}
