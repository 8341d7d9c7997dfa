//! Rankings whose entries are played out, by a strategy or by the exact search. Each entry that is finished
//! is kept, for a call that is stopped and for its checkpoint.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::rank::{Entry, Standings, by_score};
use super::solver::unless_stopped;
use super::{RankOptions, Sort};
use crate::error::{Error, Result, Setting};
use crate::game::{Guess, Mode, Objective, Puzzle};
use crate::score::Formula;
use crate::search::{
    Among, Context, Event, Facts, Incumbent, Job, Journal, OpenerLog, Start, Status, Stopped, Table, Task,
    Watch,
};
use crate::strategy::play::Playout;
use crate::strategy::{Arena, Policy, Rehearsed, Strategy};
use crate::tree::Outcome;
use crate::{parallel, tuning};

/// What this run and earlier ones have worked out.
pub(super) struct Results<'a> {
    journal: &'a Journal,
    entries: Mutex<BTreeMap<Vec<Guess>, Option<Outcome>>>,
    /// For the exact search among all guesses.
    facts: Mutex<Facts>,
}

impl<'a> Results<'a> {
    pub fn new(journal: &'a Journal) -> Self {
        let (entries, facts) = (journal.earlier.played.clone(), journal.earlier.facts.first().cloned());
        Self { journal, entries: Mutex::new(entries), facts: Mutex::new(facts.unwrap_or_default()) }
    }

    /// The puzzle that opens with the guesses of `entry`, unless that has been worked out.
    fn to_play(&self, entry: &Entry) -> Option<Puzzle> {
        let puzzle = &self.journal.job.puzzle;
        let is_new = !self.entries.lock().contains_key(&entry.guesses);
        is_new.then(|| puzzle.clone().with_first([puzzle.first.as_slice(), &entry.guesses].concat()))
    }

    /// The figures of `entry`, if it has been worked out. It has none if the limit is impossible after it.
    pub fn of(&self, entry: &Entry) -> Option<Option<Outcome>> {
        self.entries.lock().get(&entry.guesses).copied()
    }

    /// Has `play` work out that puzzle.
    pub fn work_out(
        &self,
        entry: &Entry,
        play: impl FnOnce(Puzzle) -> Result<Option<Outcome>>,
    ) -> Result<()> {
        if let Some(opened) = self.to_play(entry) {
            let outcome = play(opened)?;
            self.entries.lock().insert(entry.guesses.clone(), outcome);
            self.save_if_due();
        }
        Ok(())
    }

    fn save_if_due(&self) {
        // Under the lock, only one thread finds it due.
        let entries = self.entries.lock();
        if self.journal.is_due() {
            self.save(false, &entries);
        }
    }

    fn save(&self, is_finished: bool, entries: &BTreeMap<Vec<Guess>, Option<Outcome>>) {
        self.journal.save(is_finished, |saved| {
            saved.played = entries.clone();
            saved.facts = vec![self.facts.lock().clone()];
        });
    }

    /// Those of `listed` that are finished, with their figures. `outcome` is how the work on them ended.
    pub fn finish<T>(self, mut listed: Standings, outcome: Result<T>) -> Result<Standings> {
        listed.is_stopped |= outcome.is_err();
        let entries = self.entries.lock();
        self.save(!listed.is_stopped, &entries);
        unless_stopped(outcome)?;
        listed.rows.retain(|row| entries.contains_key(&row.guesses));
        for row in &mut listed.rows {
            row.outcome = entries[&row.guesses];
        }
        Ok(listed)
    }
}

pub fn by_play(
    arena: &Arena,
    journal: &Journal,
    options: &RankOptions,
    guesses: &[Guess],
    player: &Policy,
) -> Result<Standings> {
    let (Context { matrix, watch, spare_memory, .. }, puzzle) = (arena.context, &journal.job.puzzle);
    let (score, count) = match options.words {
        1 => (player.score.clone().unwrap_or(Formula::Entropy), usize::MAX),
        _ => (Formula::Entropy, options.shortlist.max(options.top.min(10_000))),
    };
    let mut listed = by_score(matrix, watch, puzzle, guesses, score, options.words, count);
    let sets = (0..options.words)
        .fold(1.0, |sets, taken| sets * (guesses.len() - taken) as f64 / (taken + 1) as f64);
    listed.is_exhaustive = listed.rows.len() as f64 >= sets;

    let known = Table::new(spare_memory.min(2_000_000_000) / 2);
    let (results, left) = (Results::new(journal), AtomicUsize::new(listed.rows.len()));
    let starts = |opened: Puzzle| Start::all(matrix, &opened.then_opening(player.opening()));
    let is_batched = player.is_plain()
        && matches!(player.score, Some(Formula::MostParts))
        && puzzle.mode == Mode::Normal
        && puzzle.avoided.is_empty()
        && puzzle.game.is_even();
    let play_group = |group: &[Entry]| {
        let unplayed: Vec<Puzzle> =
            group.iter().filter(|_| is_batched).filter_map(|entry| results.to_play(entry)).collect();
        let sets = parallel::map(&unplayed, |opened| starts(opened.clone())).into_iter().flatten();
        let sets = sets.filter(|start| known.get(start.node(puzzle.turns())).is_none());
        let strategy = &Rehearsed::new(player, arena.context, sets.map(|start| start.set).collect());
        let playout = Playout { strategy, known: (!player.has_memory).then_some(&known) };
        let play = |opened: Puzzle| {
            watch.check()?;
            let mut sum = Outcome::default();
            for start in starts(opened) {
                let outcome = arena.at(puzzle, &start, 0, |position| playout.from(position))?;
                sum = sum.with(
                    outcome,
                    (start.set.len(), matrix.load(&start.set).total),
                    start.rows.len() as u32,
                );
            }
            Ok(Some(sum))
        };
        parallel::try_map(group, |entry| {
            results
                .work_out(entry, play)
                .map(|()| watch.report(Event::Left(left.fetch_sub(1, Ordering::Relaxed) - 1)))
        })
        .map(drop)
    };
    watch.report(Event::Task(Task::Playing(player.spec.clone())));
    // A first few go alone, so that a short time limit has something to show.
    let (first, rest) = listed.rows.split_at(listed.rows.len().min(8));
    let outcome = [first]
        .into_iter()
        .chain(rest.chunks(if is_batched { tuning::REHEARSED_ENTRIES } else { usize::MAX }))
        .try_for_each(play_group);
    Ok(results.finish(listed, outcome)?.sorted(options.sort))
}

pub fn exactly(
    arena: &Arena,
    journal: &Journal,
    options: &RankOptions,
    guesses: &[Guess],
) -> Result<Standings> {
    let (context, searches, results) = (arena.context, arena.searches(), Results::new(journal));
    let Job { ref puzzle, objective, .. } = journal.job;
    let is_open = options.only.is_empty();
    let sort = match (objective, options.sort) {
        (Objective::Worst | Objective::WorstThenAverage, _) => Sort::Worst,
        (Objective::Losses, Sort::Total) => Sort::Won,
        (_, sort) => sort,
    };
    let is_by_cost =
        matches!((objective, sort), (Objective::Average, Sort::Total) | (Objective::Losses, Sort::Won));
    if is_open && (!puzzle.first.is_empty() || !is_by_cost) {
        let fault = "among all guesses, the exact search ranks by the least total or loss alone; \
            with forced guesses, another order or the worst case, name the guesses";
        return Err(Error::input(fault).see(Setting::Only));
    }
    context.matrix.expect_sweeps();
    let record = OpenerLog { facts: &results.facts, on_progress: &|| results.save_if_due() };
    let found = if is_open {
        searches.best_openers(context, (puzzle, objective), options.top, Among::All, record)
    } else {
        Ok(guesses.to_vec())
    };
    let is_stopped = found.is_err();
    let solved =
        || results.facts.lock().solved().into_iter().take(options.top).map(|(_, guess)| guess).collect();
    let guesses = found.unwrap_or_else(|Stopped| solved());
    let scored =
        by_score(context.matrix, &Watch::default(), puzzle, &guesses, Formula::Entropy, 1, usize::MAX);

    // The tree of an opener whose total has been found is quick to read off.
    let watch = &if is_open { context.watch.lenient() } else { context.watch.clone() };
    let solve = |opened: Puzzle| {
        watch.check()?;
        match searches.improve(
            Context { watch, ..context },
            &Incumbent::new(&opened, objective),
            objective,
        )? {
            solution if solution.status == Status::Stopped => Err(Stopped.into()),
            solution => Ok(solution.tree().map(|tree| Outcome::of(tree, puzzle))),
        }
    };
    let outcome = scored.rows.iter().try_for_each(|entry| results.work_out(entry, solve));
    let mut standings = results.finish(Standings { is_exhaustive: true, is_stopped, ..scored }, outcome)?;
    let is_overlooked = is_open
        && standings.rows.is_empty()
        && !standings.is_stopped
        && matches!(searches.any_tree(context, puzzle), Ok(Some(_)));
    let recorded = |row: &Entry| {
        journal
            .earlier
            .facts
            .first()?
            .0
            .get(&row.guesses[0])
            .filter(|fact| fact.is_exact)
            .map(|fact| fact.lower)
    };
    let is_belied = |row: &Entry| {
        recorded(row).is_some_and(|total| {
            row.outcome.is_none_or(|outcome| {
                total != if objective == Objective::Losses { outcome.lost } else { outcome.cost }
            })
        })
    };
    if is_overlooked || standings.rows.iter().any(is_belied) {
        return Err(Error::input("the checkpoint claims a total that the search cannot reproduce"));
    }
    for row in &mut standings.rows {
        row.status = Some(if row.outcome.is_some() { Status::Optimal } else { Status::Impossible });
    }
    Ok(standings.sorted(sort))
}
