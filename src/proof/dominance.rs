//! Strikes out the guesses that fare no better than one that has been checked.
//!
//! Let a probe, a guess that is no member of the set, keep each class of a *dominant* guess together. Each class of the
//! probe is then a union of those. Where every guess is always legal, a strategy for that union is one for each of its
//! parts, and wins each answer on the same turn. So the dominant guess can do all that the probe can.

use super::claim::Context;
use super::legal::Guesses;
use super::scores::Column;
use super::step::Step;
use crate::game::Mode;

impl Step<'_> {
    /// Checks each of the `dominant` guesses, and gives those of `open` that none of them dominates.
    pub fn undominated(&self, dominant: &[u32], mut open: Guesses) -> Result<Guesses, String> {
        let (set, Context { puzzle, scores, legality, .. }) = (&self.claim.set, self.premises.context);
        if puzzle.mode != Mode::Normal || !puzzle.avoided.is_empty() || !legality.follows_the_mode() {
            return Err("it has `dominant` guesses, but not every guess is always legal".into());
        }
        let mut members = vec![0; puzzle.game.guesses().len().div_ceil(64)];
        for member in set.iter().map(|&answer| scores.answer(answer).index()) {
            members[member / 64] |= 1 << (member % 64);
        }
        let (mut scratch, mut sorted) = (Vec::new(), set.clone());
        for &number in dominant {
            let guess = puzzle.game.numbered(number).ok_or_else(|| format!("there is no guess {number}"))?;
            if !self.is_refuted(guess, &mut scratch)? {
                return Err(format!("nothing rules out the dominant guess `{}`", puzzle.game.name(guess)));
            }
            let class_of = |&answer: &Column| scores.numbers(guess)[usize::from(answer)];
            sorted.sort_unstable_by_key(class_of);
            let classes: Vec<&[Column]> = sorted.chunk_by(|a, b| class_of(a) == class_of(b)).collect();
            open = open.filter(|word, bits| {
                let probes = bits & !members[word];
                !classes.iter().fold(probes, |dominated, class| scores.together(class, word, dominated))
            });
        }
        Ok(open)
    }
}
