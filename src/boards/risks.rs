//! Floors on the chance that a guess misses and a later one does too.
//!
//! On one board, the next guess misses all but the heaviest answer of each class, and so at least as many of the
//! lightest answers as there are repeats. That gives three floors for several boards.
//!
//! 1. The next guess misses as seldom as on the best board. That least chance is no less than the product of all, and
//!    the groups are independent, so their floors multiply. A group of several boards has no floor.
//! 2. Where weights are even, a board misses half the time unless it is certain. So the chance is at least half of the
//!    chance that no board is certain.
//! 3. Of two boards, let the player be told the smaller one's secret after the guess, which can only help. That word is
//!    then played at once, and the other board is left with the classes of both guesses together.

use std::borrow::Cow;

use super::position::{Class, Group, Position};
use super::stage::Stage;
use crate::game::Guess;
use crate::matrix::SearchMatrix;

pub struct Risks {
    /// The weight of all deals.
    pub all: i128,
    /// For each group and number of classes: the chance to miss, and the chance to be uncertain.
    chances: Vec<Vec<(f64, f64)>>,
    told: Vec<Told>,
    wanted: bool,
}

/// A class that a told secret leaves on the other board.
struct Told {
    secret: Guess,
    class: Class,
    /// The least chance of a deal of that secret and an answer of the class.
    chance: f64,
}

impl Risks {
    /// Unless they are `wanted`, every floor is zero.
    pub fn new(matrix: &SearchMatrix, position: &Position, wanted: bool) -> Self {
        let all = position.mass(matrix).all;
        let told = match position.groups[..] {
            [a, b] if position.boards() == 2 && all > 0 => match a.set().len() < b.set().len() {
                true => told(matrix, a, b, all),
                false => told(matrix, b, a, all),
            },
            _ => Vec::new(),
        };
        Self {
            all,
            chances: position.groups.iter().map(|&group| chances(matrix, group)).collect(),
            told,
            wanted,
        }
    }

    /// The floor for `guess`, which makes these numbers of `classes` of the groups.
    pub fn of(&self, matrix: &SearchMatrix, guess: Guess, classes: &[usize]) -> f64 {
        let repeats = |class: &Class| class.answers.len() - matrix.classes(guess, &class.answers);
        let missed = self.told.iter().filter(|told| told.secret != guess);
        let when_told: f64 = missed.map(|told| repeats(&told.class) as f64 * told.chance).sum();
        self.by_counts(classes.iter().copied()).max(when_told)
    }

    /// The floor for each guess that is no candidate, from the `counts` of classes that each makes of each group.
    pub fn of_all(&self, stage: Stage, counts: &[Cow<[f32]>]) -> Vec<f64> {
        let mut risks = vec![0.0; stage.matrix.game.guesses().len()];
        for told in &self.told {
            stage.add_repeats(&told.class, told.chance, &mut risks);
        }
        stage.charge(self.told.len() * risks.len() / 256);
        for (guess, risk) in risks.iter_mut().enumerate() {
            *risk = risk.max(self.by_counts(counts.iter().map(|counts| counts[guess] as usize)));
        }
        risks
    }

    #[inline]
    fn by_counts(&self, classes: impl Iterator<Item = usize>) -> f64 {
        let (mut missing, mut uncertain) = (1.0, 0.5);
        for (chances, classes) in self.chances.iter().zip(classes) {
            missing *= chances[classes].0;
            uncertain *= chances[classes].1;
        }
        f64::max(missing, uncertain)
    }

    /// A chance as a whole weight. The margin is far above all rounding.
    pub fn weight(&self, risk: f64) -> i128 {
        if self.wanted { (risk * self.all as f64 * (1.0 - 1e-9)).ceil() as i128 } else { 0 }
    }
}

fn chances(matrix: &SearchMatrix, group: Group) -> Vec<(f64, f64)> {
    let (set, size) = (matrix.falling(group.set()), group.set().len());
    let mut chances = vec![(0.0, 0.0); size + 1];
    if group.boards == 1 && set.total > 0 {
        let (is_even, mut lightest) = (set.weights[0] == set.weights[size - 1], 0);
        for classes in (1..size).rev() {
            lightest += set.weights[classes];
            let uncertain = if is_even { (size - classes + 1) as f64 / size as f64 } else { 0.0 };
            chances[classes] = (lightest as f64 / set.total as f64, uncertain);
        }
    }
    chances
}

fn told(matrix: &SearchMatrix, small: Group, large: Group, all: i128) -> Vec<Told> {
    let mut told = Vec::new();
    for &secret in small.set() {
        for class in matrix.partition(matrix.guess_of(secret), large.set()).larger_than(1) {
            let lightest = class.iter().map(|&answer| matrix.weight(answer)).min().unwrap_or(0);
            let chance = matrix.weight(secret) as f64 * lightest as f64 / all as f64;
            told.push(Told { secret: matrix.guess_of(secret), class: Class::new(class), chance });
        }
    }
    told
}
