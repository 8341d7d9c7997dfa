//! Draws deals, each as often as it weighs.

use fastrand::Rng;

use super::Boards;
use crate::error::Result;
use crate::game::boards::Family;
use crate::game::{Game, Guess};

/// Draws the secrets of one family. Candidates that have no deal of any weight count as equally likely.
pub struct Dealer<'a> {
    family: &'a Family,
    /// For each candidate and each number of secrets that are still to be drawn, the chance that it is one of them.
    chances: Vec<Vec<f64>>,
}

impl<'a> Dealer<'a> {
    pub fn new(game: &Game, family: &'a Family) -> Self {
        let (boards, candidates) = (family.boards.len(), &family.candidates);
        let average = game.weight_of(candidates) as f64 / candidates.len() as f64;
        let weight =
            |answer| if family.is_weightless(game) { 1.0 } else { game.weight(answer) as f64 / average };
        // For each number of secrets, the weight of their sets among the later candidates.
        let mut later = vec![0.0; boards + 1];
        later[0] = 1.0;
        let mut chances = Vec::new();
        for &answer in candidates.iter().rev() {
            let (mut own, weight) = (vec![0.0; boards + 1], weight(answer));
            for secrets in (1..=boards).rev() {
                let with = weight * later[secrets - 1];
                later[secrets] += with;
                own[secrets] = if with > 0.0 { with / later[secrets] } else { 0.0 };
            }
            chances.push(own);
        }
        chances.reverse();
        Self { family, chances }
    }

    /// Secrets for the family's boards, in list order.
    pub fn draw(&self, rng: &mut Rng) -> Vec<Guess> {
        let mut secrets = Vec::new();
        for (&answer, chances) in self.family.candidates.iter().zip(&self.chances) {
            match self.family.boards.len() - secrets.len() {
                0 => break,
                left => secrets.extend((rng.f64() < chances[left]).then_some(answer)),
            }
        }
        secrets
    }

    /// For each candidate, the chance that it is the secret of any one given board.
    pub fn chances(&self) -> Vec<f64> {
        let boards = self.family.boards.len();
        // For each number of secrets, the chance that exactly that many are still to be drawn.
        let mut left = vec![0.0; boards + 1];
        left[boards] = 1.0;
        let chance = |chances: &Vec<f64>| {
            let mut drawn = 0.0;
            for secrets in 1..=boards {
                let here = left[secrets] * chances[secrets];
                left[secrets] -= here;
                left[secrets - 1] += here;
                drawn += here;
            }
            drawn / boards as f64
        };
        self.chances.iter().map(chance).collect()
    }
}

impl Family {
    /// Whether each of the family's deals weighs nothing.
    pub fn is_weightless(&self, game: &Game) -> bool {
        self.candidates.iter().filter(|&&answer| game.weight(answer) > 0).nth(self.boards.len() - 1).is_none()
    }
}

impl Boards {
    /// A secret for each board that fits the rows, chosen by the `seed`. Each deal comes up as often as it weighs.
    ///
    /// # Errors
    /// The game is won, or no deal fits its rows.
    pub fn deal(&self, seed: u64) -> Result<Vec<Guess>> {
        let mut rng = Rng::with_seed(seed);
        let mut secrets: Vec<_> =
            self.each().iter().map(|board| board.rows.last().map(|row| row.guess)).collect();
        for family in &self.open_families()? {
            let mut drawn = Dealer::new(self.game(), family).draw(&mut rng);
            for &board in &family.boards {
                secrets[board] = Some(drawn.swap_remove(rng.u32(..drawn.len() as u32) as usize));
            }
        }
        Ok(secrets.into_iter().flatten().collect())
    }
}
