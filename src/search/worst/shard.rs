//! One shard of a worst-case search: it decides its own share of the openers, depth by depth.

use parking_lot::Mutex;

use super::Worst;
use super::depth::{Depth, Finding};
use crate::game::{Objective, Puzzle};
use crate::search::{Journal, Shard, Solution, Start, Status, Stopped};

impl Worst<'_> {
    /// Finds for each start the least depth that the shard's own openers leave possible. It stops
    /// short at a depth that has a tree anyway, since no other shard's result can be above that.
    pub(super) fn solve_shard(
        &self,
        puzzle: &Puzzle,
        starts: &[Start],
        journal: &Journal,
        shard: Shard,
    ) -> Solution {
        let (earlier, tree) = (journal.earlier(), self.greedy_tree(puzzle, starts));
        let limit =
            tree.as_ref().map(|tree| tree.stats().worst()).or(puzzle.turns_left()).unwrap_or(u32::MAX);
        let (mut depths, ledger) = (earlier.depths.clone(), Mutex::new(earlier.ledger.clone()));
        depths.resize(starts.len(), 1);
        let save = |is_finished, depths: &[u32]| {
            journal.save(is_finished, |saved| {
                (saved.depths, saved.ledger) = (depths.to_vec(), ledger.lock().clone())
            });
        };
        self.traps();
        let search = (0..starts.len()).try_for_each(|at| {
            while depths[at] <= limit {
                self.context.watch.check()?;
                self.announce(depths[at]);
                let depth = Depth::new(self.context, starts, depths[at], &earlier.ledger, Some(shard));
                let finding = depth.finding(*self, at, &|decided| {
                    if journal.is_due() {
                        ledger.lock().merge(decided());
                        save(false, &depths);
                    }
                });
                ledger.lock().merge(depth.ledger());
                let Finding::Refuted(_) = finding? else { break };
                depths[at] += 1;
            }
            Ok(())
        });
        save(search.is_ok(), &depths);
        let status = search.map_or_else(|Stopped| Status::Stopped, |()| Status::Partial);
        Solution::new(puzzle, status, Objective::Worst, tree, 1_u32)
    }
}
