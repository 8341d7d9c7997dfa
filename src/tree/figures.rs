//! The figures of a strategy, on any number of boards.

use serde::{Deserialize, Serialize, Serializer};

use super::{Stats, Tree};
use crate::game::{Game, Guess};

/// How a strategy did. Games are played to their end, past the limit too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// Its first guess.
    pub first: String,
    /// The number of games. On several boards, each deal is one.
    pub games: u64,
    /// The guesses of all of them together.
    pub total: u64,
    /// The guesses of the average game.
    pub mean: f64,
    /// The standard deviation of their lengths.
    pub stdev: f64,
    /// The guesses of the longest.
    pub worst: u32,
    /// How many games take one guess, how many two, and so on.
    pub distribution: Vec<u64>,
    /// The games that were won within the limit.
    pub won: u64,
    /// The games that were not.
    pub lost: u64,
    /// The chance to win, by weight if the game has weights.
    pub chance: f64,
    /// The answers of the longest games, sorted. On several boards, the secrets of one such game.
    pub hardest: Vec<String>,
    /// On several boards, the [sum of the turns](crate::boards::Boards::turn_sum) to expect, unless no deal weighs anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_turn_sum: Option<f64>,
    /// The weight of all the games, if there are weights. A deal weighs the product of its secrets' weights, and a sample of
    /// deals has none.
    #[serde(default, deserialize_with = "wide", skip_serializing_if = "Option::is_none")]
    pub weight: Option<u128>,
    /// The sum of weight × guesses, wherever there is a `weight`.
    #[serde(default, deserialize_with = "wide", skip_serializing_if = "Option::is_none")]
    pub weighted_total: Option<u128>,
    /// The weight of the games that were lost, wherever there is a `weight` or that is minimised.
    #[serde(default, deserialize_with = "wide", skip_serializing_if = "Option::is_none")]
    pub lost_weight: Option<u128>,
    /// The guesses to expect by weight, if the game has weights and some deal weighs anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weighted_mean: Option<f64>,
}

impl Figures {
    /// The guesses to expect: by weight, if there is any.
    pub fn expected(&self) -> f64 {
        self.weighted_mean.unwrap_or(self.mean)
    }

    /// Serialises figures that may be missing. The main ones are then `null`.
    pub(crate) fn or_null<S: Serializer>(figures: &Option<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        match figures {
            Some(figures) => figures.serialize(serializer),
            None => serializer.collect_map(
                ["first", "games", "worst", "total", "mean", "distribution"].map(|name| (name, ())),
            ),
        }
    }
}

impl Tree {
    /// How it does against the limit of its puzzle.
    pub fn figures(&self) -> Figures {
        let (game, turns, mut lengths) = (&self.puzzle.game, self.puzzle.timely_turns(), Lengths::default());
        self.games().for_each(|played| lengths.add_game(game, played[played.len() - 1], played.len()));
        let figures = lengths.figures(game, turns, self.first());
        let counts_losses = self.plays_on || self.puzzle.spare.is_some();
        Figures {
            lost_weight: figures.lost_weight.or(counts_losses.then_some(figures.lost.into())),
            ..figures
        }
    }
}

/// Serde reads a flattened field that passes 64 bits as a float.
fn wide<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<u128>, D::Error> {
    let number = Option::<serde_json::Number>::deserialize(deserializer)?;
    Ok(number.and_then(|number| number.as_u128().or(number.as_f64().map(|float| float as u128))))
}

/// How long a game has gone on.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    pub turns: usize,
    /// Each turn once for every board that was open before it. At the end, that is the sum of the turns that solved them.
    sum: usize,
}

impl Elapsed {
    /// After one more guess at so many `open` boards.
    pub fn after_guess(self, open: usize) -> Self {
        Self { turns: self.turns + 1, sum: self.sum + open }
    }

    /// After each of so many `open` boards has been solved by one guess.
    pub fn after_hits(self, open: usize) -> Self {
        (1..=open).fold(self, Self::after_guess)
    }
}

/// The games of each length, and their weight.
#[derive(Default)]
pub struct Lengths {
    counts: Vec<(u64, u128)>,
    hardest: Vec<Guess>,
    /// The sums of turns of all games, by weight.
    turn_sums: u128,
}

impl Lengths {
    /// Adds some `games`, of which one has these `secrets`.
    pub fn add(
        &mut self,
        Elapsed { turns: length, sum }: Elapsed,
        games: u64,
        weight: u128,
        secrets: impl FnOnce() -> Vec<Guess>,
    ) {
        self.turn_sums += weight * sum as u128;
        if length > self.counts.len() {
            self.counts.resize(length, (0, 0));
            self.hardest = secrets();
        }
        self.counts[length - 1].0 += games;
        self.counts[length - 1].1 += weight;
    }

    /// Adds the game on one board that takes `length` guesses to find `answer`.
    pub fn add_game(&mut self, game: &Game, answer: Guess, length: usize) {
        self.add(Elapsed { turns: length, sum: 0 }, 1, game.weight(answer).into(), Vec::new);
        self.hardest.extend((length == self.counts.len()).then_some(answer));
    }

    pub fn merge(&mut self, other: Self) {
        for (at, &(games, weight)) in other.counts.iter().enumerate().rev() {
            self.add(Elapsed { turns: at + 1, sum: 0 }, games, weight, || other.hardest.clone());
        }
        self.turn_sums += other.turn_sums;
    }

    pub fn worst(&self) -> u32 {
        self.counts.len() as u32
    }

    /// The weight of the games that take more than `turns`.
    pub fn weight_past(&self, turns: u32) -> u128 {
        self.counts.iter().skip(turns as usize).map(|&(_, weight)| weight).sum()
    }

    pub fn weighted_total(&self) -> u128 {
        self.counts.iter().zip(1..).map(|(&(_, weight), length)| weight * length).sum()
    }

    /// The length of each game.
    pub fn each(&self) -> Vec<u32> {
        let games = |(&(games, _), length)| std::iter::repeat_n(length, games as usize);
        self.counts.iter().zip(1..).flat_map(games).collect()
    }

    /// The figures of games that all began with `first`, and had so many `turns` to be won in.
    pub fn figures(&self, game: &Game, turns: u32, first: Guess) -> Figures {
        let stats = Stats::of(self.counts.iter().map(|&(games, _)| games).collect());
        let (weight, lost, won) = (self.weight_past(0), self.weight_past(turns), stats.within(turns).games());
        let shown = |sum: u128| game.has_weights().then_some(sum);
        let by_weight = |sum: u128| (weight > 0).then(|| sum as f64 / weight as f64);
        let mut hardest = game.names(&self.hardest);
        hardest.sort_unstable();
        hardest.dedup();
        Figures {
            first: game.name(first).to_owned(),
            games: stats.games(),
            total: stats.total(),
            mean: stats.mean(),
            stdev: stats.stdev(),
            worst: stats.worst(),
            distribution: stats.distribution().to_vec(),
            won,
            lost: stats.games() - won,
            chance: if weight > 0 { chance(lost, weight) } else { won as f64 / stats.games() as f64 },
            mean_turn_sum: by_weight(self.turn_sums).filter(|&sum| sum > 0.0),
            hardest,
            weight: shown(weight),
            weighted_total: shown(self.weighted_total()),
            lost_weight: shown(lost),
            weighted_mean: by_weight(self.weighted_total()).filter(|_| game.has_weights()),
        }
    }
}

/// The chance to win where so much of a `weight` is `lost`. No rounding makes it one.
pub fn chance(lost: u128, weight: u128) -> f64 {
    ((weight - lost) as f64 / weight as f64).min(if lost > 0 { 1.0_f64.next_down() } else { 1.0 })
}

/// Whether all sums of weight × guesses fit 126 bits. Each family comes as its weight, its candidates and its boards.
pub fn can_be_summed(families: impl Iterator<Item = (u64, usize, usize)>) -> bool {
    let (mut weight, mut turns) = (1.0, 1.0);
    for (own, candidates, boards) in families {
        // Answers of no weight count as one, since the deals below them can weigh more than theirs do.
        weight *= (own as f64 + candidates as f64).powi(boards as i32);
        turns += (candidates + boards) as f64;
    }
    weight * turns < 1e36
}
