//! What the next guesses are worth: exactly if the position is small enough, and else by playing a sample.

use std::cmp::{Ordering, Reverse};
use std::sync::atomic::AtomicI64;

use super::Boards;
use super::cost::Cost;
use super::position::Position;
use super::sample::{Sample, sampling_margin};
use super::stage::Stage;
use super::tactic::{Tactic, spare};
use crate::analysis::Choice;
use crate::error::Result;
use crate::game::boards::Family;
use crate::game::{Guess, NO_LIMIT};
use crate::score::Formula;
use crate::search::{Method, Stopped};
use crate::tree::Figures;
use crate::tree::figures::chance;
use crate::tuning;

/// The first guess of games that a score has played, which have these `figures`.
pub fn estimated(boards: &Boards, figures: Figures, margin: Option<f64>, probe: bool) -> Choice {
    Choice {
        total: None,
        mean: figures.expected(),
        margin,
        worst: None,
        won: None,
        chance: boards.max_guesses().map(|_| figures.chance),
        always_wins: false,
        weighted: None,
        lost_weight: None,
        probe,
        exact: false,
        method: Method::Score,
        guess: figures.first,
    }
}

/// Values the next guesses at one position.
pub struct Assessor<'a, 'p> {
    pub stage: Stage<'a>,
    pub boards: &'a Boards,
    pub families: &'a [Family],
    pub position: &'a Position<'p>,
}

impl Assessor<'_, '_> {
    /// The best guess and its `rivals`, and whether it is proven to be the best.
    pub fn best(&self, rivals: usize) -> Result<(Vec<Choice>, bool)> {
        let (position, certain) = (self.position, self.position.certain(self.stage.matrix));
        let mut guesses = self.shortlist(if certain.is_some() {
            rivals + 1
        } else {
            tuning::ESTIMATED_GUESSES.max(rivals + 1)
        });
        let mut exact = Vec::new();
        let _ = self.exactly(|stage, spare| {
            let (cost, best) = stage.best_play(position, &[], spare, true)?;
            exact.push((cost, best));
            for &guess in guesses.iter().filter(|&&guess| guess != best).take(rivals) {
                exact.push(stage.best_play(position, &[guess], spare, true)?);
            }
            Ok(())
        });
        exact.sort_by_key(|&(cost, _)| cost);
        guesses.retain(|guess| exact.iter().all(|(_, valued)| valued != guess));

        let proven = exact.first().map(|&(_, guess)| guess).or(certain);
        guesses.truncate(if proven.is_some() { rivals + 1 - exact.len() } else { usize::MAX });
        let mut choices: Vec<Choice> = exact.iter().map(|&(cost, guess)| self.choice(guess, cost)).collect();
        for guess in guesses {
            match self.estimate(&Tactic::by(Formula::MostParts, &[guess])) {
                Ok(choice) => choices.push(choice),
                Err(_) if !choices.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        // The first guesses are nearly alike, so without time to spare a sample would only shuffle them.
        if !self.is_opening() || self.stage.watch.has_deadline() {
            let is_thorough = proven.is_none() && (rivals > 0 || self.stage.watch.has_deadline());
            let others = [Formula::Entropy, Formula::Minimax, Formula::ExpectedSize]
                .into_iter()
                .filter(|_| is_thorough);
            choices.extend(others.map_while(|score| self.estimate(&Tactic::by(score, &[])).ok()));
            let merit = |choice: &Choice| (-choice.chance.unwrap_or(0.0), choice.mean);
            choices[exact.len().max(proven.is_some().into())..]
                .sort_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(Ordering::Equal));
            let mut seen = ahash::AHashSet::new();
            choices.retain(|choice| seen.insert(choice.guess.clone()));
        }
        choices.truncate(rivals + 1);
        Ok((choices, proven.is_some()))
    }

    /// The first of these guesses, when the others follow.
    pub fn forced(&self, guesses: &[Guess]) -> Result<Choice> {
        match self.exactly(|stage, spare| stage.best_play(self.position, guesses, spare, true)) {
            Ok((cost, guess)) => Ok(self.choice(guess, cost)),
            Err(Stopped) => self.estimate(&Tactic::by(Formula::MostParts, guesses)),
        }
    }

    /// The guess of `tactic`, when that plays on.
    pub fn estimate(&self, tactic: &Tactic) -> Result<Choice> {
        let (watch, position) = (self.stage.watch.lenient(), self.position);
        let (stage, game) = (self.stage.under(&watch), self.boards.game());
        let tactic = &tactic.clone().giving_up_after(if watch.has_deadline() {
            usize::MAX
        } else {
            tuning::LONGEST_ESTIMATE
        });
        let is_whole =
            position.deals() <= tuning::ESTIMATED_DEALS as u64 && position.can_be_weighed(stage.matrix);
        let (first, lengths, margin) = if is_whole {
            stage.walk(position, tactic).map(|walked| (walked.first, walked.lengths, None))?
        } else {
            let (first, lengths) = Sample::new(
                game,
                self.families,
                if self.is_opening() { tuning::ESTIMATED_DEALS / 4 } else { tuning::ESTIMATED_DEALS },
                0,
            )
            .play(stage, position, tactic)?;
            let margin = sampling_margin(&lengths);
            (first, lengths, margin)
        };
        let figures = lengths.figures(game, self.boards.turns(), first);
        let always_wins = self.boards.max_guesses().is_some() && is_whole && figures.lost == 0;
        Ok(Choice {
            always_wins,
            ..estimated(self.boards, figures, margin, !position.has(stage.matrix, first))
        })
    }

    /// Runs an exact search, which gets the spare guesses, for as long as it may.
    fn exactly<T>(&self, search: impl FnOnce(Stage, u32) -> Result<T, Stopped>) -> Result<T, Stopped> {
        let (stage, position) = (self.stage, self.position);
        // The search goes through most deals many times.
        let is_hopeless =
            !stage.watch.has_deadline() && position.unordered_deals() > tuning::BOARDS_WORK as f64 / 8.0;
        if is_hopeless || !position.can_be_weighed(stage.matrix) {
            return Err(Stopped);
        }
        let (watch, credit) = (stage.watch.for_share(0.8), AtomicI64::new(tuning::BOARDS_WORK));
        let stage = Stage { credit: (!watch.has_deadline()).then_some(&credit), ..stage.under(&watch) };
        let spare = spare(self.boards.turns_left(), position).unwrap_or(NO_LIMIT);
        search(stage, spare)
    }

    fn choice(&self, guess: Guess, cost: Cost) -> Choice {
        let (matrix, position) = (self.stage.matrix, self.position);
        let all = position.mass(matrix).all;
        let total = cost.misses + all * position.boards() as i128;
        let (has_limit, lost) = (
            self.boards.max_guesses().is_some(),
            spare(self.boards.turns_left(), position).map_or(all, |_| cost.lost),
        );
        Choice {
            guess: matrix.game.name(guess).to_owned(),
            total: u64::try_from(total).ok().filter(|_| !matrix.game.has_weights()),
            mean: total as f64 / all as f64,
            margin: None,
            worst: None,
            won: None,
            weighted: None,
            lost_weight: None,
            chance: has_limit.then(|| chance(lost as u128, all as u128)),
            always_wins: has_limit && lost == 0 && cost < Cost::UNSURE,
            probe: !position.has(matrix, guess),
            exact: true,
            method: Method::Search,
        }
    }

    /// Promising guesses that tell something: any certain word, and then in turn the best candidates and the best of all.
    fn shortlist(&self, count: usize) -> Vec<Guess> {
        let (stage, matrix, position) = (self.stage, self.stage.matrix, self.position);
        let informative = stage.leaders(position, &Formula::MostParts, count);
        let mut hopeful = position.candidates(matrix);
        if self.is_opening() {
            hopeful.clear();
        } else {
            // A hit saves a whole guess, which would bring a few bits on each board.
            let (costs, per_hit) =
                (stage.costs(position, &Formula::MostParts), 3.0 * position.boards() as f64);
            let bits =
                |guess: Guess| (-costs[guess.index()]).log2() + per_hit * position.chance_of(matrix, guess);
            hopeful.sort_by_cached_key(|&guess| Reverse(bits(guess).to_bits()));
        }

        let in_turn = (0..count).flat_map(|at| [hopeful.get(at), informative.get(at)]).flatten().copied();
        let mut shortlist = Vec::new();
        for guess in position.certain(matrix).into_iter().chain(in_turn) {
            shortlist.extend((!shortlist.contains(&guess)).then_some(guess));
        }
        shortlist.truncate(count);
        shortlist
    }

    /// Whether so little is known that games are dear to play, and the best few guesses are nearly alike.
    fn is_opening(&self) -> bool {
        self.position.groups.iter().all(|group| group.set().len() >= tuning::PRUNED_MEASURE_ANSWERS)
    }
}
