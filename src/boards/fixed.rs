//! Guesses that together tell all the answers apart. After those, each board takes one more.

use ahash::AHashMap;
use fastrand::Rng;

use super::position::{Class, Position};
use super::scores::least;
use super::split::Split;
use super::stage::Stage;
use crate::game::Guess;
use crate::kernel::Measure;
use crate::matrix::Answer;
use crate::search::Stopped;
use crate::{parallel, tuning};

impl Stage<'_> {
    /// Up to `most` guesses that together make every secret known, whatever they show. They are chosen greedily.
    pub fn fixed_guesses(self, position: &Position, most: u32) -> Result<Option<Vec<Guess>>, Stopped> {
        let (matrix, mut guesses, mut split) = (self.matrix, Vec::new(), None::<Split>);
        loop {
            let mut classes: Vec<&Class> = match &split {
                Some(split) => split.classes().collect(),
                None => position.classes(),
            };
            classes.retain(|class| class.answers.len() > 1);
            self.visit(classes.len())?;
            match most - guesses.len() as u32 {
                _ if classes.is_empty() => return Ok(Some(guesses)),
                0 => return Ok(None),
                1 => return Ok(self.separator(&classes).map(|last| [guesses, vec![last]].concat())),
                _ => {}
            }
            let mut costs = vec![0.0; matrix.game.guesses().len()];
            classes.iter().for_each(|class| self.add(class, Measure::Classes, -1.0, &mut costs));
            let guess = least(&costs, &position.candidates(matrix), 1)[0];
            guesses.push(guess);
            split =
                Some(split.map_or_else(
                    || Split::new(matrix, position, guess),
                    |split| split.refined(matrix, guess),
                ));
        }
    }

    /// One guess fewer than `fixed` that do the same, if a local search finds any.
    ///
    /// Each step takes out a guess, other than the newest, and puts in the best. A pair of answers that stays together has a toll
    /// that rises from step to step, until some guess that splits it is worth taking.
    pub fn fewer_fixed_guesses(
        self,
        position: &Position,
        fixed: &[Guess],
    ) -> Result<Option<Vec<Guess>>, Stopped> {
        let Some((_, fewer)) = fixed.split_last().filter(|(_, fewer)| !fewer.is_empty()) else {
            return Ok(None);
        };
        let attempt = |seed| {
            self.swap_until_apart(position, fewer.to_vec(), &mut Rng::with_seed(seed as u64)).transpose()
        };
        parallel::find_first(tuning::FIXED_ATTEMPTS, attempt).transpose()
    }

    fn swap_until_apart(
        self,
        position: &Position,
        mut guesses: Vec<Guess>,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Guess>>, Stopped> {
        let all: Vec<Vec<Answer>> = position.classes().iter().map(|class| class.answers.to_vec()).collect();
        let mut tolls = AHashMap::<[Answer; 2], f64>::new();
        for _ in 0..tuning::FIXED_SWAPS * self.matrix.width() {
            self.visit(1)?;
            guesses.remove(rng.usize(..(guesses.len() - 1).max(1)));
            let open = self.together(all.clone(), &guesses);
            let mut costs = vec![0.0; self.matrix.game.guesses().len()];
            for class in &open {
                self.add_repeats(&Class::new(class), 1.0, &mut costs);
                for (pair, &toll) in pairs(class).filter_map(|pair| tolls.get_key_value(&pair)) {
                    self.add_repeats(&Class::new(pair), toll, &mut costs);
                }
            }
            let lowest = costs.iter().copied().fold(f64::INFINITY, f64::min);
            let best: Vec<usize> = (0..costs.len()).filter(|&at| costs[at] == lowest).collect();
            let guess = Guess::at(best[rng.usize(..best.len())]);
            guesses.push(guess);

            let left = self.together(open, &[guess]);
            if left.is_empty() {
                return Ok(Some(guesses));
            }
            left.iter()
                .flat_map(|class| pairs(class))
                .for_each(|pair| *tolls.entry(pair).or_default() += 1.0);
        }
        Ok(None)
    }

    /// The parts of `classes` that `guesses` leave with several answers.
    fn together(self, mut classes: Vec<Vec<Answer>>, guesses: &[Guess]) -> Vec<Vec<Answer>> {
        for &guess in guesses {
            for class in std::mem::take(&mut classes) {
                classes.extend(
                    self.matrix.partition(guess, &class).larger_than(1).iter().map(|part| part.to_vec()),
                );
            }
        }
        classes
    }
}

/// The pairs among the first few answers of `class`, which are all of nearly every class.
fn pairs(class: &[Answer]) -> impl Iterator<Item = [Answer; 2]> {
    let few = &class[..class.len().min(8)];
    few.iter().enumerate().flat_map(|(at, &one)| few[at + 1..].iter().map(move |&other| [one, other]))
}
