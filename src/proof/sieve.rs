//! Checks a core against 64 guesses at a time, and leaves to [`Step::check`] the few that remain.

use rayon::prelude::*;

use super::check::{Claim, Context};
use super::legal::Guesses;
use super::step::Step;
use crate::game::{Guess, Mode};

impl Step<'_> {
    /// Checks a core that has a limit on its turns, and none on its branches.
    pub fn check_core(&self, turns: u32, peeled: Option<u32>) -> Result<(), String> {
        let (set, scores) = (&self.claim.set, &self.premises.context.scores);
        if let Some(peeled) = peeled {
            return self.check_peeled(turns, peeled as usize);
        }
        let left = match turns {
            0 | 1 => return Ok(()),
            // A class of two cannot be solved with the one turn that is left.
            2 => scores.separating(set, &self.premises.legal),
            _ => self.not_ruled_out(turns),
        };
        let left: Vec<Guess> = left.iter().collect();
        let check = |guesses: &[Guess]| {
            let mut classes = Vec::new();
            guesses.iter().try_for_each(|&guess| self.check(guess, &mut classes)).err()
        };
        left.par_chunks(256).find_map_first(check).map_or(Ok(()), Err)
    }

    /// The legal guesses, without those that leave a core in one class where it is easily seen to apply.
    fn not_ruled_out(&self, turns: u32) -> Guesses {
        let Context { puzzle, scores, legality, .. } = self.premises.context;
        let (mut left, mut named) = (Guesses::clone(&self.premises.legal), Vec::new());
        for core in self.premises.cores.iter().filter(|core| core.allows(Some(turns - 1))) {
            let demands = legality.demands(&core.legal);
            // In hard mode, the hints that a guess and a secret both follow are all shown by their feedback.
            let shows_hints =
                puzzle.mode == Mode::Hard && demands.are_met_by(scores.answers[usize::from(core.set[0])]);
            if shows_hints || demands.are_met_by_all(&self.premises.legal) {
                left = left.filter(|word, bits| !scores.together(&core.set, word, demands.met(word, bits)));
            } else {
                named.extend(self.own_guess(core));
            }
        }
        named.sort_unstable();
        left.filter(|word, _| {
            let here = named[named.partition_point(|&guess| guess / 64 < word)..].iter();
            !here.take_while(|&&guess| guess / 64 == word).fold(0, |bits, guess| bits | 1 << (guess % 64))
        })
    }

    /// The guess of the core's last row, if it leads from our rows to the core's and leaves it in one class.
    fn own_guess(&self, core: &Claim) -> Option<usize> {
        let (last, earlier) = core.legal.split_last()?;
        let scores = &self.premises.context.scores;
        let follows = earlier.iter().all(|row| self.claim.legal.contains(row))
            && core.set.iter().all(|&answer| scores.row(last.guess, answer) == *last);
        follows.then_some(last.guess.index())
    }

    /// Let each guess get the feedback of its largest class. The guesses before the last then peel off
    /// no more answers than the best `turns` − 1 different ones would, and one of two answers is lost.
    fn check_peeled(&self, turns: u32, most: usize) -> Result<(), String> {
        let (set, scores) = (&self.claim.set, &self.premises.context.scores);
        let peeled = |guess| {
            let numbers = scores.numbers(guess);
            let mut numbers: Vec<u16> = set.iter().map(|&answer| numbers[usize::from(answer)]).collect();
            numbers.sort_unstable();
            set.len() - numbers.chunk_by(|a, b| a == b).map(<[u16]>::len).max().unwrap_or(0)
        };
        let splitting = self.premises.legal.filter(|word, bits| !scores.together(set, word, bits));
        let mut peels: Vec<usize> = splitting.iter().map(peeled).collect();
        peels.sort_unstable();
        match peels.iter().rev().take(turns.saturating_sub(1) as usize).sum::<usize>() {
            total if total > most => {
                Err(format!("its guesses peel off {total} answers, more than it allows"))
            }
            _ if set.len() < most.saturating_add(2) => Err("what is peeled off leaves no two answers".into()),
            _ => Ok(()),
        }
    }
}
