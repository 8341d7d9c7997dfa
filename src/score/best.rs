//! Enters the guesses of a position into a contest, in the way that suits the game and the size of the set.

use super::contest::{Contest, Scored, Waiting};
use super::{Balance, Scorer, letters, pegs, rows};
use crate::game::Guess;
use crate::matrix::{Answer, Bitset, Board, Symmetries};

/// Up to this many answers, the candidates are scored one by one, since one of the first often settles it.
const FEW: usize = 16;

/// Guesses by their places in the list. Candidates win ties, so they enter first.
pub(super) struct Field {
    pub candidates: Bitset,
    pub probes: Bitset,
}

impl Field {
    /// The candidates and then the probes, each with whether they are probes.
    pub fn kinds(&self) -> [(&Bitset, bool); 2] {
        [(&self.candidates, false), (&self.probes, true)]
    }
}

impl Scorer {
    /// The best `count` of `lanes` for `set`, best first, without any that tell nothing. Once it `is_late`, guesses may
    /// be left untried.
    pub fn leaders(
        &self,
        board: &Board,
        (set, lanes): (&[Answer], &Bitset),
        count: usize,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Guess> {
        let mut leaders: Vec<Guess> = match Balance::new(&self.formula, board, set) {
            Some(balance) => balance
                .best(board.in_list_order(lanes), count, is_late)
                .into_iter()
                .map(|scored| scored.guess)
                .collect(),
            None => {
                let contest = Contest::new(self, board, set, count).until(is_late).among_lanes(board, lanes);
                contest.winners().into_iter().map(|scored| scored.guess).collect()
            }
        };
        leaders.retain(|&guess| board.splits(guess, set));
        leaders
    }
}

impl Contest<'_> {
    /// Enters the guesses of `lanes`, which include every candidate. `board` is that of the contest's matrix.
    pub fn among_lanes(mut self, board: &Board, lanes: &Bitset) -> Self {
        /// From this many answers up, finding symmetric guesses is quicker than scoring them.
        const SYMMETRIC: usize = 400;

        let is_swept =
            board.scoring_terms().is_none() && board.peg_codes().is_none() && rows::pays_to_sweep(&self);
        let has_candidates = is_swept || self.set.len() <= FEW;
        if has_candidates && !self.enter_candidates() {
            return self;
        }
        if is_swept {
            rows::sweep(&mut self, board, lanes);
            return self;
        }
        let mut guesses = board.in_list_order(lanes);
        if self.count == 1 && self.set.len() >= SYMMETRIC {
            // Symmetric guesses score alike, and the tie goes to the first of them.
            let symmetries = Symmetries::of(board, self.set, lanes);
            if !symmetries.is_empty() {
                guesses.retain(|guess| symmetries.leads(Guess::at(guess)));
            }
        }
        if has_candidates {
            self.set.iter().for_each(|&answer| guesses.remove(board.guess_of(answer).index()));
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
        let field = &Field { candidates, probes };
        if let Some(terms) = matrix.scoring_terms() {
            letters::enter(&mut self, terms, field);
        } else if let Some((spelling, codes)) = matrix.peg_codes() {
            pegs::enter(&mut self, spelling, codes, field);
        } else {
            rows::enter(&mut self, field);
        }
        self
    }

    /// Scores the candidates one by one, and says whether any other guess could still win.
    fn enter_candidates(&mut self) -> bool {
        let (matrix, set) = (self.matrix, self.set);
        let mut counters = (set.len() > FEW).then(|| matrix.counters());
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
    fn ranks(&self, guess: Guess) -> [u8; FEW] {
        let (mut codes, mut ranks) = ([0; FEW], [0; FEW]);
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
