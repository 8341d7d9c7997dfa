//! The solver: what it keeps, how a call runs, and the exact search itself.

use std::fmt;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Engine;
use super::incumbents::Incumbents;
use super::workspace::{Workspace, Workspaces};
use crate::catalogue::commonness;
use crate::error::{Error, ErrorKind, Result, Setting};
use crate::game::{Game, Objective, Puzzle};
use crate::platform::Threads;
use crate::proof::ShardRecord;
use crate::search::{
    Event, Job, Journal, Method, Outlet, Searches, Shard, Solution, Status, Stop, Watch, counted,
};
use crate::store::Checkpoint;
use crate::strategy::Arena;
use crate::tree::Tree;

/// Answers questions about one game, and keeps its matrix, tables and threads from one to the next.
///
/// Any number of threads may call it at once. A clone shares all that is kept, and costs next to nothing,
/// so a call that needs its own time limit, [`Stop`] or listener takes a clone with those.
///
/// Each call takes a [`Puzzle`] of the solver's game, or of one that differs only in its answers.
///
/// ```
/// use deduce::{AdviceOptions, Puzzle, Solver};
///
/// let start = Puzzle::built_in("wordle")?;
/// let (game, solver) = (start.game(), Solver::new(start.game()));
/// let position = start.after(game.row("tarse=BBYBB")?)?.after(game.row("colin=BYBYB")?)?;
///
/// let advice = solver.advise(&position, &AdviceOptions::default())?;
/// assert!(advice.exact && advice.remaining == 5);
/// assert!(solver.value(&position, game.guess("fuzzy")?)?.total > advice.choices[0].total);
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    game: Game,
    pub(crate) engine: Engine,
    threads: Arc<Threads>,
    kept: Arc<Kept>,

    long: LongRun,
}

/// How a run is shared out, and where it keeps its work.
#[derive(Clone, Default)]

struct LongRun {
    shard: Option<Shard>,
    checked: Option<Arc<ShardRecord>>,
    #[cfg(not(target_family = "wasm"))]
    checkpoint: Option<std::path::PathBuf>,
    proof: Option<Opener>,
}

/// Opens the place that the proof of a job goes to.
type Opener = Arc<dyn Fn(&Job) -> Result<Arc<dyn Outlet>> + Send + Sync>;

struct Kept {
    workspaces: Workspaces,
    incumbents: Incumbents,
    commonness: OnceLock<Vec<u8>>,
}

impl Solver {
    /// A solver with the default settings. [`Engine::solver`] makes one with others. Nothing is built
    /// until a call needs it.
    pub fn new(game: &Game) -> Self {
        Engine::new().solver(game)
    }

    pub(super) fn with_engine(game: Game, engine: Engine) -> Self {
        Self {
            game,
            threads: Arc::new(Threads::new(engine.threads)),
            kept: Arc::new(Kept {
                workspaces: Workspaces::default(),
                incumbents: Incumbents::default(),
                commonness: OnceLock::new(),
            }),
            engine,
            long: LongRun::default(),
        }
    }

    /// Sets the time that each call may take. It then ends as it would after a [`Stop`], within two seconds.
    #[must_use]
    pub fn with_time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { engine: self.engine.with_time_limit(limit), ..self }
    }

    /// Sets whether solutions come with a [`Proof`](crate::Proof). A search for one starts with empty tables.
    #[must_use]
    pub fn with_proof(self, proof: bool) -> Self {
        Self { engine: self.engine.with_proof(proof), ..self }
    }

    /// Lets `stop` end its calls.
    #[must_use]
    pub fn with_stop(self, stop: &Stop) -> Self {
        Self { engine: self.engine.with_stop(stop), ..self }
    }

    /// Has `listener` hear how each call is going. It runs on the solver's threads and holds them up, so it
    /// should be quick. It may throw a [`Stop`], but must not call a solver.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { engine: self.engine.with_progress(listener), ..self }
    }

    /// Has [`Solver::solve`], and a ranking by play, by the exact search or by safety, save their progress to
    /// `path`, and resume from it if it exists. With a `shard`, the first and the last search only that share of the
    /// openers.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<std::path::PathBuf>, shard: Option<Shard>) -> Self {
        Self { long: LongRun { checkpoint: Some(path.into()), shard, ..self.long }, ..self }
    }

    /// Has a long run search only one share of the openers, with or without a checkpoint. [`Solver::solve`] then leaves out those that a
    /// record of `checked` ones rules out, and proves the others.
    #[must_use]
    pub fn with_shard(self, shard: Shard, checked: Option<ShardRecord>) -> Self {
        Self { long: LongRun { shard: Some(shard), checked: checked.map(Arc::new), ..self.long }, ..self }
    }

    /// Has the proof of a solution go to `path` a part at a time, so that it need not fit the memory.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn with_proof_file(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        let path = path.into();
        self.long.proof = Some(Arc::new(move |job| Ok(Arc::new(crate::store::ProofFile::open(&path, job)?))));
        self.with_proof(true)
    }

    /// Likewise, to the stream that `open` gives for each proof.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn with_proof_stream<W: std::io::Write + Send + 'static>(
        mut self,
        open: impl Fn() -> W + Send + Sync + 'static,
    ) -> Self {
        self.long.proof =
            Some(Arc::new(move |job| Ok(Arc::new(crate::store::ProofFile::on_stream(open(), job)))));
        self.with_proof(true)
    }

    /// The same solver for a question on the side, which gets no proof and leaves the files alone.
    pub(crate) fn aside(&self) -> Self {
        Self { long: LongRun::default(), ..self.clone().with_proof(false) }
    }

    /// The same solver for each of `count` calls that run side by side. They report nothing, and unless they are few, each
    /// has one thread, so that its time goes to its own work.
    pub(super) fn for_one_of(&self, count: usize) -> Self {
        let threads = if count > 2 { Arc::new(Threads::new(1)) } else { self.threads.clone() };
        Self { threads, ..self.clone().with_progress(|_| ()) }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Finds an optimal strategy for `puzzle`, or shows that none fits its limit. If it is stopped, or its matrix does not
    /// [fit the memory](Solution::memory_error), it has the best tree found and a lower bound.
    ///
    /// # Errors
    /// The puzzle is of another game, its rows are illegal or contradict each other, not even a score fits
    /// the memory, the checkpoint is of another job, or losses are minimised without a limit.
    pub fn solve(&self, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.solve_from(&self.journal(Job::solving(puzzle, objective))?)
    }

    /// Solves `puzzle`, beginning with a tree that you have. The result is no worse than that.
    ///
    /// The tree may have been made for other weights, another limit or another aim. One that passes the limit is mended.
    ///
    /// # Errors
    /// As for [`Solver::solve`]; or `start` is for another game or position, lacks an answer or breaks the rules of `puzzle`.
    pub fn improve(&self, puzzle: &Puzzle, objective: Objective, start: &Tree) -> Result<Solution> {
        let journal = self.journal(Job::solving(puzzle, objective))?;
        let start = start.as_strategy_for(puzzle).map_err(|error| error.see(Setting::Start))?;
        self.solve_from(&Journal { start: Some(start), ..journal })
    }

    /// Finishes the search that `checkpoint` is from, and saves nothing.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the checkpoint is of a ranking.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<Solution> {
        checkpoint
            .objective()
            .ok_or_else(|| Error::input("the checkpoint is of a ranking, which has no tree"))?;
        self.solve_from(&checkpoint.journal())
    }

    pub(crate) fn solve_from(&self, journal: &Journal) -> Result<Solution> {
        let (watch, Job { puzzle, objective, .. }) = (&self.watch()?, &journal.job);
        self.check(puzzle).and_then(|()| puzzle.open_candidates())?;
        let journal = &Journal { outlet: self.outlet(&journal.job)?, ..journal.stage(journal.job.clone()) };
        let (started, incumbent) = (watch.now(), self.incumbents().take(puzzle, *objective));
        self.run(|| {
            journal.trees().for_each(|tree| incumbent.offer_tree(tree, Method::Given));
            Ok(())
        })?;
        let searched = self.search_or_play_scores(puzzle, (watch, &incumbent), |arena| {
            arena.context.matrix.expect_sweeps();
            // Kept tables lack what a proof needs.
            let proving = self.engine.proof.then(|| Searches::keeping(arena.context, true));
            proving.as_ref().unwrap_or_else(|| arena.searches()).solve(arena.context, journal, &incumbent)
        })?;
        let solution = searched.or_else(|cause| {
            let solution = self.run(|| Ok(counted::solution(journal, &incumbent, self.engine.proof)))?;
            Ok::<_, Error>(Solution {
                memory_error: (cause.kind() == ErrorKind::TooLarge).then_some(cause),
                ..solution
            })
        })?;
        if solution.status == Status::Stopped {
            self.incumbents().keep(incumbent);
        }
        let mut solution = solution.with_figures(puzzle);
        if let Some(outlet) = &journal.outlet
            && let Some(proof) = solution.proof.take()
        {
            match outlet.end(&proof) {
                Ok(is_saved) => solution.has_saved_proof = is_saved,
                Err(error) => solution.save_error = Some(error),
            }
        }
        Ok(Solution { seconds: watch.now().saturating_sub(started).as_secs_f64(), ..solution })
    }

    /// Where the proof of `job` goes, unless it stays in the solution.
    fn outlet(&self, job: &Job) -> Result<Option<Arc<dyn Outlet>>> {
        let Some(open) = self.long.proof.as_ref().filter(|_| self.engine.proof) else { return Ok(None) };
        job.shard.iter().try_for_each(|_| ShardRecord::check_job(&job.puzzle, job.objective))?;
        open(job).map(Some)
    }

    pub(super) fn incumbents(&self) -> &Incumbents {
        &self.kept.incumbents
    }

    /// The journal of `job`, on the solver's checkpoint if it has one.
    pub(super) fn journal(&self, job: Job) -> Result<Journal> {
        self.check(&job.puzzle).and_then(|()| check_limit(job.puzzle.limit, job.objective))?;
        let (job, checked) = (Job { shard: self.long.shard, ..job }, self.long.checked.clone());
        if checked
            .as_ref()
            .is_some_and(|checked| !checked.is_like(&ShardRecord::new(&job.puzzle, job.objective)))
        {
            return Err(Error::input("the record is about another game, position or aim"));
        }
        #[cfg(not(target_family = "wasm"))]
        if let Some(path) = &self.long.checkpoint {
            return Ok(Journal { checked, ..Journal::at(path, job)? });
        }
        Ok(Journal { checked, ..Journal::new(job) })
    }

    /// Checks that `puzzle` is legal, and of this game.
    pub(crate) fn check(&self, puzzle: &Puzzle) -> Result<()> {
        self.check_game(&puzzle.game).and_then(|()| puzzle.check())
    }

    pub(crate) fn check_game(&self, game: &Game) -> Result<()> {
        match game.has_list_of(&self.game) {
            true => Ok(()),
            false => Err(Error::input("the puzzle is of another game than the solver")),
        }
    }

    /// For each guess, how common a word it is; or nothing, if the game has weights or is not in English.
    pub(super) fn commonness(&self, puzzle: &Puzzle) -> &[u8] {
        if puzzle.game.has_weights() {
            &[]
        } else {
            self.kept.commonness.get_or_init(|| commonness(&self.game).ok().flatten().unwrap_or_default())
        }
    }

    /// The watch of a call that starts now.
    pub(crate) fn watch(&self) -> Result<Watch> {
        self.engine.watch(self.engine.time_limit)
    }

    /// Runs `job` on the solver's threads.
    pub(super) fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.threads.run(job)
    }

    /// Runs `job` as a call of its own, with the matrix of `puzzle`.
    pub(crate) fn on_matrix<T: Send>(
        &self,
        puzzle: &Puzzle,
        job: impl FnOnce(&Arena) -> Result<T> + Send,
    ) -> Result<T> {
        self.run_on_matrix(puzzle, &self.watch()?, Workspaces::own, job)
    }

    /// Runs `job` for a call that has begun, on the matrix that `find` picks.
    pub(super) fn run_on_matrix<T: Send>(
        &self,
        puzzle: &Puzzle,
        watch: &Watch,
        find: fn(&Workspaces, &Puzzle, &Engine, &Watch) -> Result<Arc<Workspace>>,
        job: impl FnOnce(&Arena) -> Result<T> + Send,
    ) -> Result<T> {
        self.check(puzzle)?;
        self.run(
            || job(&find(&self.kept.workspaces, puzzle, &self.engine, watch)?.arena(&self.engine, watch)),
        )
    }
}

pub(crate) fn check_limit(limit: Option<u32>, objective: Objective) -> Result<()> {
    if objective == Objective::Losses && limit.is_none() {
        return Err(Error::input("without a limit on guesses no game is lost").see(Setting::MaxGuesses));
    }
    Ok(())
}

/// `None` in place of the error of a step that was cut short.
pub(crate) fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", &self.game).finish_non_exhaustive()
    }
}
