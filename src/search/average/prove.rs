//! The argument of a [lemma](crate::search::lemmas) about a plain total.

use parking_lot::Mutex;

use super::bounds::floor;
use super::total::Move;
use super::{Average, IMPOSSIBLE, Site};
use crate::error::Result;
use crate::game::Guess;
use crate::matrix::{Answer, Partition, Pool};
use crate::proof::Lemma;
use crate::search::lemmas::{Case, Gain};

/// One lemma while its guesses are refuted.
struct Brief<'a> {
    site: Site<'a>,
    case: &'a Case<'a>,
    weight: u64,
    /// The case's cost without the weight.
    total: u32,
    /// The guesses that cores rule out.
    lost: Mutex<Vec<Guess>>,
    /// The numbers of the guesses that have heirs.
    dominant: Mutex<Vec<u32>>,
}

impl Average<'_> {
    /// Every answer has this `weight`, which the case's cost includes.
    pub fn argue(&self, case: &Case, weight: u64) -> Result<Lemma> {
        let (node, total) = (case.node, case.cost.div_ceil(weight) as u32);
        let bound = self.recall(node, self.first_look(node));
        if (3 * node.set.len() as u32).saturating_sub(bound.merit) >= total {
            return Ok(Lemma::default());
        }
        let listed = self.listing(node, bound.branches, 0..total);
        let listed: Vec<Guess> = listed.into_iter().map(|(_, guess)| guess).collect();
        let (matrix, mut site) = (self.context.matrix, Site::new(*self, node, bound.branches));
        // A proof may name dominant guesses only if no word is avoided, not even a probe.
        if matrix.count(matrix.lanes(&Pool::Free)) == matrix.game.guesses().len() {
            site = site.with_heirs(matrix.lanes_of(&listed));
        }
        let brief = Brief { site, case, weight, total, lost: Mutex::default(), dominant: Mutex::default() };
        let mut lemma = case.against(&listed, |guess| brief.refute(guess))?;
        if let Some(viability) = brief.site.viability.get() {
            lemma.uses.extend(case.use_cores(viability.arguments(&brief.lost.lock()))?);
        }
        Ok(Lemma {
            // With few enough answers, no class is large enough for the number of branches to matter.
            branches: Some(bound.branches.into()).filter(|&branches| node.set.len() > branches as usize + 2),
            dominant: brief.dominant.into_inner(),
            ..lemma
        })
    }
}

impl Brief<'_> {
    /// The bounds that `guess` needs, if it is no heir and no core rules it out.
    fn refute(&self, guess: Guess) -> Result<Vec<usize>> {
        let (site @ &Site { search, node, branches, .. }, total) = (&self.site, self.total);
        if site.known(guess) < total {
            let partition = search.context.matrix.partition(guess, node.set);
            // At a large position, it pays to look up every class and so to have a choice of bounds.
            let enough = if search.context.is_large(node) { IMPOSSIBLE } else { total };
            let mut trial = search.begin(node, branches, guess, &partition, enough);
            if trial.is_settled(total) || site.finish(&mut trial, total)? {
                let uses = self.demand(&trial, &partition)?;
                if !uses.is_empty() && site.bequeath(guess, &partition, total) {
                    self.dominant.lock().push(guess.number());
                }
                return Ok(uses);
            }
        }
        if site.is_known_lost(guess) {
            self.lost.lock().push(guess);
        }
        Ok(Vec::new())
    }

    fn demand(&self, trial: &Move, partition: &Partition) -> Result<Vec<usize>> {
        let Site { search, node, branches, .. } = self.site;
        let weighed = |total: u32| self.weight.saturating_mul(total.into());
        let granted = |set: &[Answer]| {
            let least = floor(set.len(), node.turns - 1, branches);
            let is_perfect = least == 2 * set.len() as u32 - 1 && set.len() > 2;
            weighed(
                least + u32::from(is_perfect && search.context.matrix.separating_candidate(set).is_none()),
            )
        };
        let free = partition.classes().map(granted).fold(weighed(node.set.len() as u32), u64::saturating_add);
        let gains = trial.parts.iter().zip(trial.eased(self.total)).map(|(part, lower)| Gain {
            set: part.set,
            granted: granted(part.set),
            lower: weighed(lower),
        });
        self.case.demand(trial.guess, free, gains.collect(), |class, cost| {
            search.table.get(class).is_some_and(|bound| weighed(bound.lower) >= cost)
        })
    }
}
