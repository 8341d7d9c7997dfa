//! Plays a one-step score through a peg game without a matrix.
//!
//! Five pegs in eight colours make a billion cells, each of which an evaluation would read only a
//! few times. Working them out again on the spot is quicker, and needs next to no memory.

use super::best::Scored;
use super::score::{Score, Scorer};
use crate::error::Result;
use crate::game::{Feedback, Guess, Mode, Puzzle, Rules, Spelling};
use crate::kernel::{Codes, Kernel, Tally};
use crate::parallel;
use crate::search::{Branch, Plan, Watch};
use crate::tree::Tree;

pub struct PegPlayer<'a> {
    puzzle: &'a Puzzle,
    spelling: &'a Spelling,
    guesses: Codes,
    scorer: Scorer,
    kernel: Kernel,
    watch: &'a Watch,
}

impl<'a> PegPlayer<'a> {
    /// `None` unless `puzzle` has pegs, and every guess stays legal.
    pub fn new(puzzle: &'a Puzzle, score: Score, kernel: Kernel, watch: &'a Watch) -> Option<Self> {
        let Rules::Pegs(pegs) = puzzle.game.rules() else { return None };
        let spelling = Some(&pegs.spelling).filter(|spelling| {
            puzzle.mode == Mode::Normal && spelling.alphabet.len() <= Codes::MAX_COLOURS
        })?;
        let guesses = Codes::new(spelling.length, spelling.alphabet.len(), spelling.words());
        Some(Self {
            puzzle,
            spelling,
            guesses,
            scorer: Scorer::new(score, puzzle.game.answers().len()),
            kernel,
            watch,
        })
    }

    /// The games against `secrets`, which are in list order, after the forced guesses and `opening`.
    pub fn tree(&self, opening: &[Guess], secrets: &[Guess]) -> Result<Tree> {
        let mut branches = Branch::all(&self.puzzle.then_opening(opening));
        branches.retain(|branch| meets(&branch.candidates, secrets));
        let plans = parallel::try_map(&branches, |branch| self.plan(&branch.candidates, secrets))?;
        let mut games = Vec::new();
        for (branch, plan) in branches.iter().zip(plans) {
            plan.unfold(&mut branch.rows.iter().map(|row| row.guess).collect(), &mut games);
        }
        Ok(Tree::new(self.puzzle, games))
    }

    fn plan(&self, set: &[Guess], secrets: &[Guess]) -> Result<Plan> {
        self.watch.check()?;
        let guess = if set.len() <= 2 { set[0] } else { self.best(set) };
        let mut scored: Vec<(Feedback, Guess)> =
            set.iter().map(|&secret| (self.puzzle.game.feedback(guess, secret), secret)).collect();
        scored.sort_unstable();
        let classes = scored
            .chunk_by(|a, b| a.0 == b.0)
            .map(|class| class.iter().map(|&(_, secret)| secret).collect::<Vec<_>>());
        let (won, others): (Vec<_>, Vec<_>) =
            classes.filter(|class| meets(class, secrets)).partition(|class| *class == [guess]);
        let next = parallel::try_map_if(set.len() >= 50, &others, |class| self.plan(class, secrets))?;
        Ok(Plan::new(guess, !won.is_empty(), next))
    }

    /// Candidates win ties, so they go first. What they achieve, a probe has to beat.
    fn best(&self, set: &[Guess]) -> Guess {
        /// The guess × candidate cells that are worth a task of their own.
        const TASK: usize = 1 << 24;
        let secrets: Vec<&[u16]> = set.iter().map(|&secret| self.spelling.word(secret)).collect();
        let search =
            |codes: &Codes, best: Scored, is_probe: bool, guess_at: &(dyn Fn(usize) -> Guess + Sync)| {
                let share = (TASK / 64 / set.len()).max(1);
                let task = |&first: &usize| {
                    let mut best = best;
                    let mut most = self.largest_allowed(best, set.len(), is_probe);
                    self.kernel.census(
                        codes,
                        first..codes.blocks().min(first + share),
                        &secrets,
                        most,
                        &mut |lane, sizes| {
                            let sizes = sizes.iter().map(|&size| usize::from(size));
                            let tally = Tally {
                                sum: sizes.clone().map(|size| self.scorer.weights[size]).sum(),
                                largest: sizes.max().unwrap_or(0),
                            };
                            let cost = self.scorer.cost(tally, set.len(), !is_probe);
                            if cost < best.cost {
                                best = Scored { cost, is_probe, guess: guess_at(lane) };
                                most = self.largest_allowed(best, set.len(), is_probe);
                            }
                            most
                        },
                    );
                    best
                };
                parallel::map(&(0..codes.blocks()).step_by(share).collect::<Vec<_>>(), task)
                    .into_iter()
                    .min()
                    .unwrap_or(best)
            };
        let candidates =
            Codes::new(self.spelling.length, self.spelling.alphabet.len(), secrets.iter().copied());
        let best =
            search(&candidates, Scored { cost: u64::MAX, is_probe: true, guess: set[0] }, false, &|lane| {
                set[lane]
            });
        if set.len() == self.puzzle.game.guesses().len() {
            best
        } else {
            search(&self.guesses, best, true, &|lane| Guess::at(lane))
        }
        .guess
    }

    /// The largest class that a guess can leave and still cost less than `best`; zero if none can.
    fn largest_allowed(&self, best: Scored, size: usize, is_probe: bool) -> usize {
        let could_beat = |&largest: &usize| {
            self.scorer.cost(Tally { sum: self.scorer.weights[largest], largest }, size, !is_probe)
                < best.cost
        };
        (1..=size).take_while(could_beat).count()
    }
}

/// Is one of `set` among `secrets`?
fn meets(set: &[Guess], secrets: &[Guess]) -> bool {
    set.iter().any(|answer| secrets.binary_search(answer).is_ok())
}
