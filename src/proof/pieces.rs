//! Puts a bound together from earlier ones: about some of its answers, or about some of its openers.

use std::borrow::Cow;

use super::claim::Claim;
use super::legal::Guesses;
use super::step::{Premises, Step};

impl Premises<'_> {
    /// What is left to show of `claim`, given the lemmas `inside` it.
    ///
    /// A strategy for the set wins each answer of a subset on some turn, and is a strategy for that subset. So the set
    /// costs at least the sum of those lemmas and of the answers that are in none of them.
    pub fn outside<'c>(
        &self,
        claim: &'c Claim,
        inside: &[usize],
        before: usize,
    ) -> Result<Cow<'c, Claim>, String> {
        let mut rest = Cow::Borrowed(claim);
        for &number in inside {
            let (piece, rest) = (self.context.claims.named(number, before)?, rest.to_mut());
            let size = rest.set.len();
            rest.set.retain(|answer| piece.set.binary_search(answer).is_err());
            if rest.set.len() + piece.set.len() != size {
                return Err(format!("lemma {number} is not inside what the others leave of its set"));
            }
            if piece.openers.is_some() || !self.covers(piece, &[], claim.turns) {
                return Err(format!("lemma {number} is inside it, but allows fewer guesses or turns"));
            }
            rest.cost = rest.cost.saturating_sub(piece.cost);
        }
        match rest.set.len() {
            2.. => Ok(rest),
            _ if self.context.costs.counted(&rest.set, claim.turns, None) < rest.cost => {
                Err("the lemmas inside it do not reach its cost".into())
            }
            _ => Ok(Cow::Owned(Claim { cost: 0, ..claim.clone() })),
        }
    }
}

impl Step<'_> {
    /// Those of `open` that the claim is about, and that no lemma about some of its openers has dealt with.
    pub fn unproven_openers(&self, open: &Guesses) -> Guesses {
        let (claim, premises) = (&self.claim, &self.premises);
        let count = premises.context.puzzle.game.guesses().len();
        let mut is_open = vec![claim.openers.is_none(); count.next_multiple_of(64)];
        claim.openers.iter().flatten().for_each(|guess| is_open[guess.index()] = true);
        for earlier in &premises.partial {
            if earlier.set == claim.set
                && earlier.cost >= claim.cost
                && premises.covers(earlier, &[], claim.turns)
            {
                earlier.openers.iter().flatten().for_each(|guess| is_open[guess.index()] = false);
            }
        }
        open.filter(|word, _| {
            is_open[64 * word..][..64].iter().rev().fold(0, |bits, &is| bits << 1 | u64::from(is))
        })
    }
}
