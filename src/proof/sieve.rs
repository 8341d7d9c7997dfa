//! Checks a core against 64 guesses at a time, and leaves to [`Step::check`] the few that remain.

use super::claim::{Claim, Context};
use super::legal::Guesses;
use super::scores::Column;
use super::step::Step;
use crate::game::{Guess, Mode};
use crate::parallel;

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
        let check = |guesses: &&[Guess]| {
            let mut classes = Vec::new();
            guesses.iter().try_for_each(|&guess| self.check(guess, &mut classes))
        };
        parallel::try_map(&left.chunks(256).collect::<Vec<_>>(), check).map(drop)
    }

    /// The legal guesses, without those that leave a core in one class where it is easily seen to apply.
    pub fn not_ruled_out(&self, turns: u32) -> Guesses {
        let Context { puzzle, scores, legality, .. } = self.premises.context;
        let (mut left, mut named) = (Guesses::clone(&self.premises.legal), Vec::new());
        for core in self.premises.cores.iter().filter(|core| core.allows(Some(turns - 1))) {
            let demands = legality.demands(&core.legal);
            // In hard mode, the hints that a guess and a secret both follow are all shown by their feedback.
            let shows_hints = puzzle.mode == Mode::Hard
                && legality.follows_the_mode()
                && demands.are_met_by(scores.answer(core.set[0]));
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

    /// The guess of the core's last row, if it leads from this lemma's rows to the core's and keeps the core whole.
    fn own_guess(&self, core: &Claim) -> Option<usize> {
        let (last, earlier) = core.legal.split_last()?;
        let scores = &self.premises.context.scores;
        let follows = earlier.iter().all(|row| self.claim.legal.contains(row))
            && core.set.iter().all(|&answer| scores.row(last.guess, answer) == *last);
        follows.then_some(last.guess.index())
    }

    /// Let each guess get the feedback of the class that keeps the most *pieces* whole, and so *peel off*
    /// the others. A guess that is played again peels off nothing new, so n guesses peel off no more than
    /// the best n different ones would.
    ///
    /// The pieces are the cores that the lemma uses, of which one must be left when only their turns are. Without
    /// any, they are its answers, of which two must be left for the last turn.
    fn check_peeled(&self, turns: u32, most: usize) -> Result<(), String> {
        let (set, cores) = (&self.claim.set, &self.premises.cores);
        let (pieces, needed, last_turns): (Vec<&[Column]>, _, _) = if cores.is_empty() {
            (set.chunks(1).collect(), 2, 1)
        } else {
            let last_turns = cores.iter().filter_map(|core| core.turns).fold(turns, u32::min);
            (cores.iter().map(|core| core.set.as_slice()).collect(), 1, last_turns)
        };
        if !cores.iter().all(|core| self.premises.covers(core, &[], Some(last_turns))) {
            return Err("it uses a core that allows fewer guesses than it does".into());
        }
        let scores = &self.premises.context.scores;
        let peeled = |guess| {
            let number = |answer: &Column| scores.numbers(guess)[usize::from(*answer)];
            let whole =
                pieces.iter().filter(|piece| piece.iter().all(|answer| number(answer) == number(&piece[0])));
            let mut numbers: Vec<u16> = whole.map(|piece| number(&piece[0])).collect();
            numbers.sort_unstable();
            pieces.len() - numbers.chunk_by(|a, b| a == b).map(<[u16]>::len).max().unwrap_or(0)
        };
        let splitting = self.premises.legal.filter(|word, bits| !scores.together(set, word, bits));
        let mut peels: Vec<usize> = splitting.iter().map(peeled).collect();
        peels.sort_unstable();
        match peels.iter().rev().take(turns.saturating_sub(last_turns) as usize).sum::<usize>() {
            total if total > most => Err(format!("its guesses peel off {total}, more than it allows")),
            _ if pieces.len() < most.saturating_add(needed) => {
                Err("what is peeled off leaves too little".into())
            }
            _ => Ok(()),
        }
    }
}
