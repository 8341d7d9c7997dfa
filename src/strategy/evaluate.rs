//! Whole-dictionary evaluation, and the statistics of its games.

use std::time::{Duration, Instant};

use fastrand::Rng;
use rayon::prelude::*;

use super::pegs::PegPlayer;
use super::position::Arena;
use super::{Player, Position, Strategy, play};
use crate::error::Result;
use crate::game::{Guess, Mode, Puzzle};
use crate::matrix::Bitset;
use crate::search::{Engine, Start};
use crate::tree::{Stats, Tree};

/// Which games to play, and how often.
pub struct Trials {
    /// The strategy takes every legal guess for a possible answer.
    pub agnostic: bool,
    /// Play only this many answers, chosen by the seed.
    pub sample: Option<usize>,
    pub seed: u64,
    /// How often to play a strategy that uses chance.
    pub count: usize,
}

/// How one strategy did.
pub struct Evaluation {
    pub name: String,
    /// The games of the first trial.
    pub tree: Tree,
    /// For each trial, the length of each game.
    pub lengths: Vec<Vec<u32>>,
    pub time: Duration,
}

impl Engine {
    /// Plays `strategy` against every candidate of `puzzle`, to the end and so past the limit too.
    ///
    /// # Errors
    /// The strategy fails, breaks the mode or stops making progress; or [`Engine::solve`] would fail.
    pub fn evaluate(&self, puzzle: &Puzzle, strategy: &dyn Strategy) -> Result<Tree> {
        self.on_board(puzzle, |context| {
            Arena::new(context).tree(puzzle, strategy, context.board.everyone(), 0)
        })
    }

    /// Evaluates several strategies on the same games.
    pub(crate) fn compare(
        &self,
        puzzle: &Puzzle,
        players: &[Player],
        trials: &Trials,
    ) -> Result<Vec<Evaluation>> {
        let mut secrets = puzzle.open_candidates()?;
        if let Some(sample) = trials.sample {
            secrets = Rng::with_seed(trials.seed)
                .choose_multiple(secrets.iter().copied(), sample.min(secrets.len()));
        }
        let believed = believed(puzzle, trials.agnostic)?;
        // To a player who takes every guess for an answer, the candidates are the guesses that fit.
        let mode =
            if trials.agnostic && puzzle.mode == Mode::Candidates { Mode::Strict } else { puzzle.mode };
        let actual = puzzle.clone().with_mode(mode);
        secrets.sort_unstable();
        let watch = &self.watch();
        let evaluate = |player: &Player, trial: &dyn Fn(u64) -> Result<Tree>| {
            let started = Instant::now();
            watch.report(|state| state.task = format!("playing {}", player.spec));
            let mut seeds = Rng::with_seed(trials.seed);
            let lengths_of = |tree: &Tree| tree.games().map(|game| game.len() as u32).collect();
            let tree = trial(seeds.u64(..))?.for_puzzle(&actual);
            let mut lengths = vec![lengths_of(&tree)];
            for _ in 1..if player.is_random { trials.count } else { 1 } {
                lengths.push(lengths_of(&trial(seeds.u64(..))?));
            }
            Ok(Evaluation { name: player.spec.clone(), tree, lengths, time: started.elapsed() })
        };

        let without_matrix = |player: &Player| {
            PegPlayer::new(&believed, player.score.filter(|_| player.is_plain)?, self.kernel, watch)
        };
        if let Some(direct) = players.iter().map(without_matrix).collect::<Option<Vec<_>>>() {
            let evaluate = |(player, direct): (&Player, &PegPlayer)| {
                evaluate(player, &|_| direct.tree(player.opening(), &secrets))
            };
            return self.run(|| players.iter().zip(&direct).map(evaluate).collect());
        }
        self.on_board(&believed, |context| {
            let (arena, secrets) =
                (Arena::new(context), context.board.bitset(&context.board.answers_of(&secrets)));
            players
                .iter()
                .map(|player| evaluate(player, &|seed| arena.tree(&believed, player, &secrets, seed)))
                .collect()
        })
    }
}

/// The puzzle as the player takes it to be.
pub(crate) fn believed(puzzle: &Puzzle, agnostic: bool) -> Result<Puzzle> {
    let game = if agnostic { puzzle.game.with_all_answers()? } else { puzzle.game.clone() };
    Ok(Puzzle { game, ..puzzle.clone() })
}

impl Arena<'_> {
    /// Runs `visit` on the position at one start of `puzzle`.
    pub fn at<T>(&self, puzzle: &Puzzle, start: &Start, seed: u64, visit: impl FnOnce(&Position) -> T) -> T {
        let rows = &[puzzle.rows.as_slice(), &start.rows].concat();
        visit(&Position { arena: self, set: &start.set, pool: &start.pool, rows, limit: puzzle.limit, seed })
    }

    /// The games that `strategy` plays against `secrets`.
    pub fn tree(
        &self,
        puzzle: &Puzzle,
        strategy: &dyn Strategy,
        secrets: &Bitset,
        seed: u64,
    ) -> Result<Tree> {
        let opened = puzzle.then_opening(strategy.opening());
        let mut starts = Start::all(self.context.board, &opened);
        starts.retain(|start| start.set.iter().any(|answer| secrets.contains(answer.index())));
        let plan = |start| self.at(puzzle, start, seed, |position| play::plan(strategy, position, secrets));
        let plans = starts.par_iter().with_max_len(1).map(plan).collect::<Result<Vec<_>>>()?;
        Ok(Start::join(puzzle, &starts, &plans))
    }
}

impl Evaluation {
    /// The games of all trials together.
    pub fn stats(&self) -> Stats {
        Stats::new(self.lengths.iter().flatten().map(|&length| length as usize))
    }

    /// The games that were won within the limit.
    pub fn won(&self) -> Stats {
        self.stats().within(self.tree.puzzle().turns().unwrap_or(u32::MAX))
    }

    pub fn answers(&self) -> impl Iterator<Item = Guess> {
        self.tree.games().map(|game| game[game.len() - 1])
    }

    /// The answers whose game was the longest of all in some trial.
    pub fn hardest(&self) -> Vec<Guess> {
        let worst = self.stats().worst();
        let is_hardest = |&(at, _): &(usize, Guess)| self.lengths.iter().any(|trial| trial[at] == worst);
        self.answers().enumerate().filter(is_hardest).map(|(_, answer)| answer).collect()
    }

    /// The games in which none of `rivals` was faster. Each trial meets the rivals' trial of the
    /// same number, or their only one.
    pub fn best_or_tied(&self, rivals: &[Self]) -> usize {
        let in_trial = |(trial, lengths): (usize, &Vec<u32>)| {
            let holds = |&at: &usize| {
                rivals.iter().all(|rival| lengths[at] <= rival.lengths[trial % rival.lengths.len()][at])
            };
            (0..lengths.len()).filter(holds).count()
        };
        self.lengths.iter().enumerate().map(in_trial).sum()
    }

    /// Half the width of a 95% confidence interval for the mean, from the spread between trials.
    pub fn margin(&self) -> Option<f64> {
        /// Student's t for one to nine degrees of freedom.
        const T: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
        let freedom = self.lengths.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
        let (overall, degrees) = (self.stats().mean(), freedom as f64);
        let mean = |trial: &Vec<u32>| trial.iter().copied().map(f64::from).sum::<f64>() / trial.len() as f64;
        let variance =
            self.lengths.iter().map(|trial| (mean(trial) - overall).powi(2)).sum::<f64>() / degrees;
        let t = T.get(freedom - 1).copied().unwrap_or(1.96 + 2.37 / degrees + 3.1 / degrees.powi(2));
        Some(t * (variance / (degrees + 1.0)).sqrt())
    }
}
