//! One shard of a worst-case search: it decides its own share of the openers, depth by depth.

use parking_lot::Mutex;

use super::Worst;
use super::depth::{Depth, Finding};
use crate::game::Objective;
use crate::search::{Incumbent, Journal, Shard, Solution, Start, Status, Stopped};
use crate::tree::Tree;

impl Worst<'_> {
    /// Finds for each start the least depth that the shard's own openers leave possible. It stops
    /// short at a depth that has a tree anyway, since no other shard's result can be above that.
    pub(super) fn solve_shard(
        &self,
        incumbent: &Incumbent,
        starts: &[Start],
        journal: &Journal,
        shard: Shard,
    ) -> Solution {
        incumbent.play_scores(self.context.matrix, self.context.watch, starts);
        let (earlier, tree) = (&journal.earlier, incumbent.tree_for(Objective::Worst));
        let limit = tree.as_ref().map_or(incumbent.turns(), Tree::depth);
        let (mut depths, ledger) = (earlier.depths.clone(), Mutex::new(earlier.ledger.clone()));
        depths.resize(starts.len(), 1);
        let save = |is_finished, depths: &[u32]| {
            journal.save(is_finished, |saved| {
                (saved.depths, saved.ledger) = (depths.to_vec(), ledger.lock().clone());
                saved.trees = tree.iter().cloned().collect();
            });
        };
        self.clusters();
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
        let best = tree.map(|tree| (tree, incumbent.method()));
        Solution::new(status, Objective::Worst, best, 1_u32)
    }
}
