//! The least [`Cost`] of a position, by branch and bound. The position must be one that can be weighed.

use parking_lot::Mutex;

use super::contenders::{Contender, Probes};
use super::cost::Cost;
use super::position::Position;
use super::risks::Risks;
use super::split::{Listing, Outcome, Split};
use super::stage::Stage;
use crate::game::{Guess, NO_LIMIT};
use crate::parallel;
use crate::search::Stopped;
use crate::tuning::Shortcut;

/// The least cost of a position and the first guess that has it, or else a floor on that cost.
#[derive(Clone, Copy)]
pub struct Known {
    pub cost: Cost,
    pub guess: Option<Guess>,
}

/// Why the outcomes of a guess were not gone through to the end.
enum Cut {
    Stopped,
    TooDear,
}

impl From<Stopped> for Cut {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl Stage<'_> {
    /// The best play that starts with the `forced` guesses, and its first guess. It is the quickest sure win if there is
    /// one. Otherwise deals that weigh nothing do not count, and it loses least and is then the quickest.
    pub fn best_play(
        self,
        position: &Position,
        forced: &[Guess],
        spare: u32,
        wide: bool,
    ) -> Result<(Cost, Guess), Stopped> {
        let search = |stage: Stage, ceiling| match forced {
            [] => stage.cheapest(position, spare, ceiling, wide),
            [first, ..] => Ok(stage.cost_after(position, forced, spare, ceiling)?.map(|cost| (cost, *first))),
        };
        let mut answers = position.groups.iter().flat_map(|group| group.set());
        let has_weightless = answers.any(|&answer| self.matrix.weight(answer) == 0);
        if has_weightless && let Some(sure) = search(self, Cost::UNSURE)? {
            return Ok(sure);
        }
        let best = search(
            Self { is_strict: !has_weightless, ..self },
            Cost::beyond(position.mass(self.matrix).all),
        )?;
        let (cost, guess) = best.expect("every cost is below that ceiling");
        Ok((Cost { weightless: has_weightless.into(), ..cost }, guess))
    }

    /// The best guess and its cost, if that is below `ceiling`. If `wide`, the threads share the position.
    fn cheapest(
        self,
        position: &Position,
        spare: u32,
        ceiling: Cost,
        wide: bool,
    ) -> Result<Option<(Cost, Guess)>, Stopped> {
        let matrix = self.matrix;
        if self.floor(position, spare) >= ceiling {
            return Ok(None);
        }
        if position.is_settled() {
            return Ok(Some((Cost::default(), position.obvious(matrix))));
        }
        let key = &position.key(spare, self.is_strict.into());
        match self.kept.costs.get(key).filter(|_| self.takes(Shortcut::Table)) {
            Some(Known { cost, .. }) if cost >= ceiling => return Ok(None),
            Some(Known { cost, guess: Some(guess) }) => return Ok(Some((cost, guess))),
            _ => {}
        }
        let spare = spare.min(position.doubt());
        let best = match position.certain(matrix).filter(|_| self.takes(Shortcut::Certain)) {
            Some(certain) => {
                self.cost_after(position, &[certain], spare, ceiling)?.map(|cost| (cost, certain))
            }
            None => self.try_all(position, spare, ceiling, wide)?,
        };
        debug_assert!(
            best.is_none_or(|(cost, _)| cost >= self.floor(position, spare)),
            "a cost is below its floor"
        );
        let known =
            Known { cost: best.map_or(ceiling, |(cost, _)| cost), guess: best.map(|(_, guess)| guess) };
        self.kept.costs.put(
            key,
            known,
            |old, new| if old.guess.is_some() || old.cost > new.cost { old } else { new },
        );
        Ok(best)
    }

    /// The least cost of play that starts with the `forced` guesses, if that is below `ceiling`.
    pub fn cost(
        self,
        position: &Position,
        forced: &[Guess],
        spare: u32,
        ceiling: Cost,
        wide: bool,
    ) -> Result<Option<Cost>, Stopped> {
        match forced {
            _ if position.is_won() => Ok(Some(Cost::default()).filter(|&cost| cost < ceiling)),
            [] => Ok(self.cheapest(position, spare, ceiling, wide)?.map(|(cost, _)| cost)),
            _ => self.cost_after(position, forced, spare, ceiling),
        }
    }

    /// Unless some word is certain, the next guess misses at least the deals that the likeliest word does.
    pub fn floor(self, position: &Position, spare: u32) -> Cost {
        match position.certain(self.matrix) {
            Some(_) => Cost::default(),
            None => Cost::missing(position.mass(self.matrix).missed, 0, spare),
        }
    }

    /// Tries the candidates, and then the probes in growing batches.
    fn try_all(
        self,
        position: &Position,
        spare: u32,
        ceiling: Cost,
        wide: bool,
    ) -> Result<Option<(Cost, Guess)>, Stopped> {
        let risks = &Risks::new(self.matrix, position, self.takes(Shortcut::Risks));
        let mut best =
            self.first_best(position, self.candidates(position, spare, risks), spare, ceiling, wide)?;
        let bar = |best: Option<(Cost, Guess)>| best.map_or(ceiling, |(cost, _)| cost);
        let (mut probes, mut count) = (Probes::new(self, position, spare, risks, bar(best)), 2);
        loop {
            let batch = probes.take(count, bar(best));
            if batch.is_empty() {
                return Ok(best);
            }
            best = self.first_best(position, batch, spare, bar(best), wide)?.or(best);
            count *= 2;
        }
    }

    /// The first of the cheapest `contenders`, if it is below `ceiling`.
    fn first_best(
        self,
        position: &Position,
        contenders: Vec<Contender>,
        spare: u32,
        ceiling: Cost,
        wide: bool,
    ) -> Result<Option<(Cost, Guess)>, Stopped> {
        let best = Mutex::new(None::<(Cost, Contender)>);
        parallel::try_for_each_if(wide, &contenders, |&contender| {
            let bar = match *best.lock() {
                Some((cost, leader)) if contender < leader => cost + Cost::STEP,
                Some((cost, _)) => cost,
                None => ceiling,
            };
            if contender.floor >= bar {
                return Ok(());
            }

            if let Some(cost) = self.cost_after(position, &[contender.guess], spare, bar)? {
                debug_assert!(cost >= contender.floor, "a guess costs less than its floor");
                let best = &mut *best.lock();
                *best = best.iter().copied().chain([(cost, contender)]).min();
            }
            Ok(())
        })?;
        Ok(best.into_inner().map(|(cost, contender)| (cost, contender.guess)))
    }

    fn cost_after(
        self,
        position: &Position,
        guesses: &[Guess],
        spare: u32,
        ceiling: Cost,
    ) -> Result<Option<Cost>, Stopped> {
        let (matrix, guess) = (self.matrix, guesses[0]);
        self.visit(position.groups.len())?;
        let split = Split::new(matrix, position, guess);
        // How often the cost of an outcome counts, and its spare guesses.
        let terms = |outcome: &Outcome| match outcome.is_hit {
            true => (outcome.ways as i128 * i128::from(matrix.game.weight(guess)), spare),
            false => (outcome.ways as i128, spare.checked_sub(1).unwrap_or(NO_LIMIT)),
        };
        let mut sum = Cost::missing(position.missed_by(matrix, guess), 0, spare);

        if guesses.len() == 1 && spare > 0 && split.classes().all(|class| class.answers.len() == 1) {
            return Ok(Some(sum).filter(|&sum| sum < ceiling));
        }

        // 1. Add up the floors of all outcomes, which rules out most guesses.
        let mut listed = 0;
        let floors = split.each(Listing::All, |outcome| {
            listed += 1;
            if listed % 64 == 0 {
                self.visit(64)?;
            }
            let (factor, left) = terms(&outcome);
            sum = sum + self.floor(&outcome.position, left) * factor;
            sum.weightless += i128::from(
                self.is_strict && spare == 0 && !outcome.is_hit && outcome.position.mass(matrix).all == 0,
            );
            if sum < ceiling { Ok(()) } else { Err(Cut::TooDear) }
        });
        self.charge(listed % 64);

        // 2. Replace each floor with the cost.
        let settle = |outcome: Outcome| {
            let ((factor, left), next) = (terms(&outcome), &outcome.position);
            if guesses.len() == 1 && next.is_settled() || factor == 0 && !self.is_strict {
                return Ok(());
            }
            self.visit(1)?;
            if factor == 0 {
                sum.weightless +=
                    i128::from(self.cost(next, &guesses[1..], left, Cost::UNSURE, false)?.is_none());
                return if sum < ceiling { Ok(()) } else { Err(Cut::TooDear) };
            }
            let others = sum - self.floor(next, left) * factor;
            let cost = self.cost(next, &guesses[1..], left, (ceiling - others).shared_by(factor), false)?;
            sum = others + cost.ok_or(Cut::TooDear)? * factor;
            Ok(())
        };
        match floors.and_then(|()| split.each(Listing::All, settle)) {
            Ok(()) => Ok(Some(sum)),
            Err(Cut::TooDear) => Ok(None),
            Err(Cut::Stopped) => Err(Stopped),
        }
    }
}
