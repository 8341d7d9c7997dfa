//! Enters the guesses of a position into a contest, in the way that suits the game and the size of the set.

use super::contest::{Contest, Scored, Waiting};
use super::{Balance, Scorer, letters, pegs, rows};
use crate::game::Guess;
use crate::matrix::{Answer, Bitset, SearchMatrix, Symmetries};
use crate::tuning;

/// Guesses by their places in the list. Candidates win ties, so they enter first.
pub(super) struct Entrants {
    pub candidates: Bitset,
    pub probes: Bitset,
}

impl Entrants {
    /// The candidates and then the probes, each with whether they are probes.
    pub fn kinds(&self) -> [(&Bitset, bool); 2] {
        [(&self.candidates, false), (&self.probes, true)]
    }
}

impl Scorer {
    /// The best `count` of `lanes` for `set`, best first, without any that tell nothing. Once `is_late` says so,
    /// guesses may be left untried.
    pub fn leaders(
        &self,
        matrix: &SearchMatrix,
        (set, lanes): (&[Answer], &Bitset),
        count: usize,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Guess> {
        let mut leaders: Vec<Guess> = match Balance::new(&self.formula, matrix, set) {
            Some(balance) => {
                let best = balance.best(matrix.in_list_order(lanes), count, is_late);
                best.into_iter().map(|valued| valued.guess).collect()
            }
            None => {
                let contest =
                    Contest::new(self, matrix, set, count).until(is_late).among_lanes(matrix, lanes);
                contest.winners().into_iter().map(|scored| scored.guess).collect()
            }
        };
        leaders.retain(|&guess| matrix.splits(guess, set));
        leaders
    }
}

impl Contest<'_> {
    /// Enters the guesses of `lanes`, which include every candidate. `matrix` holds the contest's own rows.
    pub fn among_lanes(mut self, matrix: &SearchMatrix, lanes: &Bitset) -> Self {
        let is_swept =
            matrix.scoring_terms().is_none() && matrix.peg_codes().is_none() && rows::pays_to_sweep(&self);
        let has_candidates = is_swept || self.set.len() <= tuning::SINGLY_SCORED_ANSWERS;
        if has_candidates && !self.enter_candidates() {
            return self;
        }
        if is_swept {
            rows::sweep(&mut self, matrix, lanes);
            return self;
        }
        let mut guesses = matrix.in_list_order(lanes);
        if self.count == 1 && self.set.len() >= tuning::SYMMETRIC_SCORE_ANSWERS {
            // Symmetric guesses score alike, and the tie goes to the first of them.
            let symmetries = Symmetries::of(matrix, self.set, lanes);
            if !symmetries.is_empty() {
                guesses.retain(|guess| symmetries.leads(Guess::at(guess)));
            }
        }
        if has_candidates {
            self.set.iter().for_each(|&answer| guesses.remove(matrix.guess_of(answer).index()));
        }
        self.enter(guesses)
    }

    /// Enters just these `guesses`.
    pub fn among(self, guesses: &[Guess]) -> Self {
        let guesses = self.matrix.places_of(guesses);
        self.enter(guesses)
    }

    fn enter(mut self, mut probes: Bitset) -> Self {
        let matrix = self.matrix;
        let set = self.set.iter().map(|&answer| matrix.guess_of(answer).index());
        let mut candidates = Bitset::of(matrix.game.guesses().len(), set);
        candidates &= &probes;
        probes -= &candidates;
        let entrants = &Entrants { candidates, probes };
        if let Some(terms) = matrix.scoring_terms() {
            letters::enter(&mut self, terms, entrants);
        } else if let Some((spelling, codes)) = matrix.peg_codes() {
            pegs::enter(&mut self, spelling, codes, entrants);
        } else {
            rows::enter(&mut self, entrants);
        }
        self
    }

    /// Scores the candidates one by one, and says whether any other guess could still win.
    fn enter_candidates(&mut self) -> bool {
        let (matrix, set) = (self.matrix, self.set);
        let mut counters = (set.len() > tuning::SINGLY_SCORED_ANSWERS).then(|| matrix.counters());
        for guess in set.iter().map(|&answer| matrix.guess_of(answer)) {
            let cost = match &mut counters {
                Some(counters) => rows::cost(self, counters, guess, true),
                None => self.scorer.of_ranks(&self.ranks(guess)[..set.len()], true),
            };
            if self.offer(Scored { cost, is_probe: false, guess })
                && !self.is_open_to(Waiting { is_probe: false, from: guess.index() + 1 })
            {
                break;
            }
        }
        self.is_open_to(Waiting { is_probe: true, from: 0 })
    }

    /// For each answer of a small set, the number of earlier ones that give `guess` the same feedback.
    fn ranks(&self, guess: Guess) -> [u8; tuning::SINGLY_SCORED_ANSWERS] {
        let (mut codes, mut ranks) = ([0; tuning::SINGLY_SCORED_ANSWERS], [0; tuning::SINGLY_SCORED_ANSWERS]);
        codes
            .iter_mut()
            .zip(self.set)
            .for_each(|(code, &answer)| *code = self.matrix.any_code(guess, answer));
        for (at, rank) in ranks.iter_mut().enumerate().take(self.set.len()) {
            *rank = codes[..at].iter().filter(|&&code| code == codes[at]).count() as u8;
        }
        ranks
    }
}
