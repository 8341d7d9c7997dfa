//! Plays strategies against a whole dictionary or a sample of it, and compares them.

use std::ops::Deref;
use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Solver;
use super::interval::margin;
use super::solver::unless_stopped;
use super::workspace::Workspaces;
use crate::error::{Error, Result};
use crate::game::Puzzle;
use crate::search::{Event, Task, Watch};
use crate::strategy::{Player, Policy, Strategy};
use crate::tree::figures::{Figures, Lengths};
use crate::tree::{Stats, Tree};

/// Which games [`Solver::evaluate`] plays, and how often. By default it plays each answer once.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EvalOptions {
    /// The strategies take every legal guess for a possible answer.
    pub agnostic: bool,
    /// Play only this many answers, chosen by the seed.
    pub sample: Option<usize>,
    /// The seed for the sample, and for strategies that use chance.
    pub seed: u64,
    /// How often to play a strategy that uses chance, or one of your own.
    pub trials: usize,
}

impl Default for EvalOptions {
    fn default() -> Self {
        Self { agnostic: false, sample: None, seed: 0, trials: 1 }
    }
}

/// How several strategies did in the same games.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each that was finished, in the order in which they were given.
    pub results: Vec<Evaluation>,
    /// Whether the call was cut short, so that strategies or trials are missing.
    pub stopped: bool,
}

/// How one strategy did, over all its trials. It derefs to its `figures`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Its name.
    pub strategy: String,
    /// Its games. A sample of deals is drawn by weight, so its plain mean is also the one by weight.
    #[serde(flatten)]
    pub figures: Figures,
    /// The guesses of the average game that was won within the limit.
    pub mean_when_won: Option<f64>,
    /// Whether it played only some answers or deals, or uses chance. Other games may then be longer than any of these.
    pub sampled: bool,
    /// On one board, the games in which no other strategy was faster.
    pub best_or_tied: Option<u64>,
    /// How often it was played.
    pub trials: usize,
    /// Where its true plain mean lies, with 95% confidence, if it played a sample or uses chance. The first
    /// takes two answers at least, and the second two trials.
    pub confidence_interval: Option<[f64; 2]>,
    /// The time that it took.
    pub seconds: f64,
    /// On one board, the games of the first trial. Not serialised.
    #[serde(skip)]
    pub tree: Option<Tree>,
    /// For each game of `tree`, its mean length over the trials.
    #[serde(skip)]
    pub(crate) lengths: Vec<f64>,
}

impl Deref for Evaluation {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.figures
    }
}

impl Evaluation {
    /// One trial that had so many `turns`. Its true mean lies within `margin` of that of `figures`, if it is not exact.
    pub(crate) fn new(
        strategy: &str,
        figures: Figures,
        turns: u32,
        margin: Option<f64>,
        time: Duration,
    ) -> Self {
        let won = Stats::of(figures.distribution.clone()).within(turns);
        Self {
            strategy: strategy.to_owned(),
            mean_when_won: (won.games() > 0).then(|| won.mean()),
            sampled: false,
            best_or_tied: None,
            trials: 1,
            confidence_interval: margin.map(|margin| [figures.mean - margin, figures.mean + margin]),
            seconds: time.as_secs_f64(),
            figures,
            tree: None,
            lengths: Vec::new(),
        }
    }
}

/// The games of one strategy.
struct Played {
    name: String,
    /// The first trial.
    tree: Tree,
    /// For each trial, the length of each game.
    lengths: Vec<Vec<u32>>,
    time: Duration,
    is_random: bool,
}

impl Solver {
    /// Plays each of `players` against the same candidates of `puzzle`. If the call is cut short, it has the
    /// trials that were finished.
    ///
    /// # Errors
    /// The sample is empty, or a player fails, breaks the mode or stops making
    /// progress; or [`Solver::solve`] would fail.
    pub fn evaluate(&self, puzzle: &Puzzle, players: &[Player], options: &EvalOptions) -> Result<Comparison> {
        self.check(puzzle)?;
        let mut played = Vec::new();
        let stopped = unless_stopped(self.play_all(puzzle, players, options, &mut played))?.is_none();
        let population = puzzle.candidates().len();
        Ok(Comparison {
            results: played.iter().map(|own| own.evaluation(&played, population)).collect(),
            stopped,
        })
    }

    fn play_all(
        &self,
        puzzle: &Puzzle,
        players: &[Player],
        options: &EvalOptions,
        played: &mut Vec<Played>,
    ) -> Result<()> {
        let mut secrets = puzzle.open_candidates()?;
        if let Some(sample) = options.sample {
            secrets = Rng::with_seed(options.seed)
                .choose_multiple(secrets.iter().copied(), sample.min(secrets.len()));
            secrets.sort_unstable();
        }
        if secrets.is_empty() {
            return Err(Error::input("a sample needs one answer at least"));
        }
        let (believed, actual) = match options.agnostic {
            true => (puzzle.agnostic()?, puzzle.for_agnostic()),
            false => (puzzle.clone(), puzzle.clone()),
        };
        let policies = players.iter().map(|player| player.policy(&believed)).collect::<Result<Vec<_>>>()?;
        let watch = &self.watch()?;
        let mut play = |policy: &Policy, trial: &dyn Fn(u64) -> Result<Tree>| {
            Played::add(played, policy, &actual, options, watch, trial)
        };
        let find =
            if policies.iter().all(|policy| policy.is_light) { Workspaces::light } else { Workspaces::own };
        self.run_on_matrix(&believed, watch, find, |arena| {
            let matrix = arena.context.matrix;
            let secrets = matrix.bitset(&matrix.answers_of(&secrets));
            policies
                .iter()
                .try_for_each(|policy| play(policy, &|seed| arena.tree(&believed, policy, &secrets, seed)))
        })
    }
}

impl Played {
    /// Runs `trial` with a seed, as often as `policy` needs, and adds to `all` whatever it finishes.
    fn add(
        all: &mut Vec<Self>,
        policy: &Policy,
        puzzle: &Puzzle,
        options: &EvalOptions,
        watch: &Watch,
        trial: &dyn Fn(u64) -> Result<Tree>,
    ) -> Result<()> {
        let (started, mut seeds) = (watch.now(), Rng::with_seed(options.seed));
        watch.report(Event::Task(Task::Playing(policy.spec.clone())));
        let lengths_of = |tree: &Tree| tree.games().map(|game| game.len() as u32).collect();
        // A player's own opening is exempt, as forced guesses are.
        let avoided = puzzle.avoided.iter().copied().filter(|guess| !policy.opening().contains(guess));
        let tree = trial(seeds.u64(..))?.for_puzzle(&puzzle.clone().avoiding(avoided));
        let mut lengths = vec![lengths_of(&tree)];
        let is_random = policy.is_random.unwrap_or(options.trials > 1);
        let mut later = 1..if is_random { options.trials } else { 1 };
        let outcome =
            later.try_for_each(|_| trial(seeds.u64(..)).map(|tree| lengths.push(lengths_of(&tree))));
        let time = watch.now().saturating_sub(started);
        all.push(Self { name: policy.spec.clone(), tree, lengths, time, is_random });
        outcome
    }

    fn evaluation(&self, all: &[Self], population: usize) -> Evaluation {
        let (puzzle, trials, mut lengths) = (self.tree.puzzle(), self.lengths.len(), Lengths::default());
        for (game, &length) in self.lengths.iter().flat_map(|trial| self.tree.games().zip(trial)) {
            lengths.add_game(&puzzle.game, game[game.len() - 1], length as usize);
        }
        let figures = lengths.figures(&puzzle.game, puzzle.turns(), self.tree.first());
        let mean_length =
            |at: usize| self.lengths.iter().map(|trial| f64::from(trial[at])).sum::<f64>() / trials as f64;
        let margin = margin(&self.lengths, population, self.is_random);
        Evaluation {
            sampled: self.is_random || self.tree.games().len() < population,
            best_or_tied: Some(self.best_or_tied(all) as u64),
            trials,
            tree: Some(self.tree.clone()),
            lengths: (0..self.tree.games().len()).map(mean_length).collect(),
            ..Evaluation::new(&self.name, figures, puzzle.turns(), margin, self.time)
        }
    }

    /// The games in which none of `rivals` was faster. Each trial meets the rivals' trial of the
    /// same number, or their only one.
    fn best_or_tied(&self, rivals: &[Self]) -> usize {
        let in_trial = |(trial, lengths): (usize, &Vec<u32>)| {
            let holds = |&at: &usize| {
                rivals.iter().all(|rival| lengths[at] <= rival.lengths[trial % rival.lengths.len()][at])
            };
            (0..lengths.len()).filter(holds).count()
        };
        self.lengths.iter().enumerate().map(in_trial).sum()
    }
}
