//! The guesses that are likeliest to solve a position: those that split it well, and leave no cluster
//! too large for the guesses that stay legal.

use super::Worst;
use super::open::Goal;
use super::threats::Outlook;
use crate::game::Guess;
use crate::matrix::{Answer, Bitset};
use crate::search::{Node, order};
use crate::{parallel, tuning};

impl Worst<'_> {
    /// About the work of [`Worst::promising`], or zero where ordering always pays.
    pub(super) fn price_of_order(&self, node: Node) -> u64 {
        let matrix = self.context.matrix;
        if node.pool.is_free() && node.set.len() <= tuning::QUICKLY_SWEPT_ANSWERS {
            return 0;
        }
        // Beyond this many guesses, the planes take over from the rows.
        (node.set.len() * matrix.count(matrix.lanes(node.pool)).min(2000) / 8) as u64
    }

    /// The guesses to try first at `node`, best first. Unless any guess will do, they depend on the
    /// position alone and not on which are still `open`.
    pub(super) fn promising(&self, node: Node, outlook: &Outlook, goal: Goal, open: &Bitset) -> Vec<Guess> {
        let matrix = self.context.matrix;
        if goal == Goal::Any && node.pool.is_free() && node.set.len() <= tuning::QUICKLY_SWEPT_ANSWERS {
            return order::ranked(matrix, node.set, open).take(8).collect();
        }
        let (lanes, count) = match goal {
            Goal::Any => (open, 32),
            Goal::First | Goal::All => (matrix.lanes(node.pool), node.set.len().clamp(8, 256)),
        };
        let clusters =
            &outlook.clusters[..outlook.clusters.len().min(count / 2).min(tuning::RANKING_CLUSTERS)];
        let splitters =
            order::most_classes(matrix, node.set, lanes, count).into_iter().map(|(_, guess)| guess);
        let mut guesses: Vec<Guess> =
            splitters.chain(self.cluster_splitters(node, clusters, lanes, count)).collect();
        guesses.sort_unstable();
        guesses.dedup();
        let cost = |&guess: &Guess| {
            let hardness = self.hardness_after(node, outlook, guess, clusters) * 32.0 * node.set.len() as f32;
            (hardness as u64).saturating_add(order::estimate_after(matrix, guess, node.set).into())
        };
        let mut costs = parallel::map_if(self.is_wide(node), &guesses, |guess| (cost(guess), *guess));
        costs.sort_unstable();
        self.charge(self.price_of_order(node) + (guesses.len() * node.set.len() / 2) as u64);
        costs.into_iter().map(|(_, guess)| guess).collect()
    }

    /// The `count` of `lanes` that do best on the `clusters`, judged by their number of classes alone.
    fn cluster_splitters(
        &self,
        node: Node,
        clusters: &[Vec<Answer>],
        lanes: &Bitset,
        count: usize,
    ) -> Vec<Guess> {
        let matrix = self.context.matrix;
        if clusters.is_empty() {
            return Vec::new();
        }
        let (legal, mut hardnesses) = (matrix.count(lanes), vec![0.0_f32; matrix.game.guesses().len()]);
        self.charge((legal * clusters.len()) as u64);
        for cluster in clusters {
            let of_size: Vec<f32> =
                (0..=cluster.len()).map(|size| hardness(size, legal / 8, node.turns - 1)).collect();
            matrix.sweep(cluster, lanes, 1, |guess, classes| {
                hardnesses[guess.index()] += of_size[cluster.len() + 1 - classes];
                1
            });
        }
        let mut ranked: Vec<_> =
            lanes.iter().map(|lane| (hardnesses[matrix.guess_at(lane).index()].to_bits(), lane)).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(count).map(|(_, lane)| matrix.guess_at(lane)).collect()
    }

    /// The [`hardness`] of all that `guess` leaves of `clusters`.
    fn hardness_after(&self, node: Node, outlook: &Outlook, guess: Guess, clusters: &[Vec<Answer>]) -> f32 {
        let (matrix, turns, mut sum) = (self.context.matrix, node.turns - 1, 0.0);
        for cluster in clusters {
            matrix.large_classes(guess, cluster, turns as usize, |part| {
                sum += hardness(part.len(), outlook.guesses_after(matrix, node, guess, &[part])[0], turns);
            });
        }
        sum
    }
}

/// How hard a cluster is: about one if it is just too large for its `guesses` and `turns`, and far less if smaller.
///
/// A guess peels one answer off a cluster, and a quarter more for each doubling of the guesses to choose
/// from. Only the basic operations are used, which give the same result on every machine.
fn hardness(answers: usize, guesses: usize, turns: u32) -> f32 {
    if answers <= turns as usize {
        return 0.0;
    }
    let doublings = ((guesses / answers).max(1) as u64).pow(2).ilog2() as f32 / 2.0;
    let load = (answers - 1) as f32 / ((turns - 1) as f32 * (1.0 + 0.25 * doublings));
    let fourth_power = (load * load) * (load * load);
    fourth_power * fourth_power
}
