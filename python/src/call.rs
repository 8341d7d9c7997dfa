//! One question to the solver. Each method returns the library's result as dicts and lists.

use std::time::Duration;

use deduce::Subject;
use deduce::boards::Playbook;
use deduce::{
    AdviceOptions, By, EvalOptions, Objective, Player, Posed, Proof, Puzzle, Question, RankOptions, Solver,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::engine::{Engine, copied};
use crate::errors::{InputError, OrRaise, needs_one_board, parsed};
use crate::files::Tree;
use crate::game::Start;
use crate::position::Position;
use crate::waiting::Waiter;

pub type Fields<'py> = Bound<'py, PyDict>;

/// A built-in strategy by its name, or a function with what to call it.
#[derive(FromPyObject)]
enum Strategy<'py> {
    Named(String),
    Own(String, Bound<'py, PyAny>),
}

impl<'py> Strategy<'py> {
    fn player(self, waiter: &mut Waiter<'py>, minimize: Objective) -> Player {
        match self {
            Self::Named(spec) => Player::named(spec).minimizing(minimize),
            Self::Own(name, function) => waiter.player(name, function),
        }
    }
}

#[pyclass(module = "deduce_solver._engine")]
pub struct Call {
    solver: Solver,
    pub settings: deduce::Engine,
    start: Puzzle,
    question: Question,
    /// What a file to verify has to be about.
    pub subject: Subject,
    listener: Option<Py<PyAny>>,
    /// Whether Ctrl-C has cut it short.
    #[pyo3(get)]
    interrupted: bool,
}

impl Call {
    fn posed(&self) -> PyResult<Posed> {
        self.question.pose(self.start.clone()).or_raise()
    }

    pub fn puzzle(&self, what: &str) -> PyResult<Puzzle> {
        match self.posed()? {
            Posed::One(puzzle) => Ok(puzzle),
            Posed::Several(_) => Err(needs_one_board(what)),
        }
    }

    fn waiter<'py>(&self, py: Python<'py>) -> Waiter<'py> {
        Waiter::new(py, self.listener.as_ref().map(|listener| listener.bind(py).clone()))
    }

    fn run<T: Send + 'static>(
        &mut self,
        waiter: Waiter,
        job: impl FnOnce(&Solver) -> deduce::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let made;
        (made, self.interrupted) = waiter.run_with(self.solver.clone(), job)?;
        Ok(made)
    }
}

#[pymethods]
impl Call {
    #[new]
    fn new(
        engine: &Engine,
        start: &Start,
        question: &Bound<'_, PyAny>,
        time_limit: Option<f64>,
        listener: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let time_limit = time_limit.map(Duration::try_from_secs_f64).transpose();
        let time_limit =
            time_limit.map_err(|_| InputError::new_err("a time limit is a number of seconds, from 0 up"))?;
        let (has_mode, question) =
            (question.contains("mode")?, parsed::<Question>(question)?.about(&start.loaded));
        let mut subject = Subject::default();
        subject.game = Some(start.loaded.clone());
        subject.mode = has_mode.then_some(question.mode);
        subject.question = question.clone();
        Ok(Self {
            subject,
            solver: engine.solver().with_time_limit(time_limit),
            settings: engine.settings.clone(),
            start: start.loaded.puzzle.clone(),
            question,
            listener,
            interrupted: false,
        })
    }

    fn position(&self) -> PyResult<Position> {
        Ok(Position::from(&self.puzzle("a position for arrays")?))
    }

    fn solve<'py>(
        &mut self,
        minimize: &Bound<'py, PyAny>,
        proof: bool,
        start: Option<Vec<u8>>,
    ) -> PyResult<Fields<'py>> {
        let (py, minimize) = (minimize.py(), parsed::<Objective>(minimize)?);
        match self.posed()? {
            Posed::One(puzzle) => {
                let (solution, proof) = self.run(self.waiter(py), move |solver| {
                    let solver = solver.clone().with_proof(proof);
                    let solution = match start {
                        Some(start) => solver.improve(
                            &puzzle,
                            minimize,
                            &deduce::Tree::from_bytes(&start, Some(&puzzle))?,
                        )?,
                        None => solver.solve(&puzzle, minimize)?,
                    };
                    let proof = solution.proof().map(Proof::to_bytes);
                    Ok((solution, proof))
                })?;
                let found = fields(py, &solution)?;
                found.set_item("tree", solution.tree().cloned().map(Tree))?;
                found.set_item("proof", proof.map(|bytes| copied(py, &bytes)).transpose()?)?;
                found.set_item("note", solution.memory_error().map(ToString::to_string))?;
                Ok(found)
            }
            Posed::Several(_) if start.is_some() => Err(needs_one_board("a tree to start from")),
            Posed::Several(_) if proof => Err(needs_one_board("a proof")),
            Posed::Several(boards) => {
                let solution =
                    self.run(self.waiter(py), move |solver| solver.solve_boards(&boards, minimize))?;
                let found = fields(py, &solution)?;
                found
                    .set_item("playbook", py.detach(|| solution.playbook.as_ref().map(Playbook::to_bytes)))?;
                Ok(found)
            }
        }
    }

    fn hint<'py>(
        &mut self,
        minimize: &Bound<'py, PyAny>,
        strategy: Option<Strategy<'py>>,
        rivals: usize,
    ) -> PyResult<Fields<'py>> {
        let (py, mut options) = (minimize.py(), AdviceOptions::default());
        let mut waiter = self.waiter(py);
        (options.minimize, options.rivals) = (parsed(minimize)?, rivals);
        options.player = strategy.map(|strategy| strategy.player(&mut waiter, options.minimize));
        match self.posed()? {
            Posed::One(puzzle) => {
                fields(py, &self.run(waiter, move |solver| solver.advise(&puzzle, &options))?)
            }
            Posed::Several(boards) => {
                fields(py, &self.run(waiter, move |solver| solver.advise_boards(&boards, &options))?)
            }
        }
    }

    fn value<'py>(&mut self, py: Python<'py>, guess: String) -> PyResult<Fields<'py>> {
        if let Posed::One(puzzle) = self.posed()? {
            let value = move |solver: &Solver| solver.value(&puzzle, puzzle.game().guess(&guess)?);
            return fields(py, &self.run(self.waiter(py), value)?);
        }
        self.question.first = vec![guess];
        let Posed::Several(boards) = self.posed()? else { unreachable!("the boards are the same") };
        let advice = self
            .run(self.waiter(py), move |solver| solver.advise_boards(&boards, &AdviceOptions::default()))?;
        fields(
            py,
            advice
                .choices
                .first()
                .ok_or_else(|| InputError::new_err("the game is won, or nothing fits its rows"))?,
        )
    }

    fn regret<'py>(&mut self, py: Python<'py>, guess: String) -> PyResult<Fields<'py>> {
        let puzzle = self.puzzle("the regret of one guess")?;
        fields(
            py,
            &self.run(self.waiter(py), move |solver| solver.regret(&puzzle, puzzle.game().guess(&guess)?))?,
        )
    }

    /// `sizes` is the words of a set, the entries to list, and the sets to play out.
    fn rank<'py>(
        &mut self,
        by: &str,
        strategy: Option<Strategy<'py>>,
        minimize: &Bound<'py, PyAny>,
        sort: &Bound<'py, PyAny>,
        only: Vec<String>,
        sizes: (usize, usize, usize),
    ) -> PyResult<Fields<'py>> {
        let (py, minimize, puzzle) = (minimize.py(), parsed(minimize)?, self.puzzle("a ranking")?);
        let (mut waiter, mut options) = (self.waiter(py), RankOptions::default());
        options.by = match (by.parse().or_raise()?, strategy) {
            (By::Play(_), Some(strategy)) => By::Play(strategy.player(&mut waiter, minimize)),
            (_, Some(_)) => return Err(InputError::new_err("a strategy goes with by=\"play\"")),
            (By::Optimal(_), None) => By::Optimal(minimize),
            (by, None) => by,
        };
        (options.sort, options.only) = (parsed(sort)?, puzzle.game().parse_guesses(&only).or_raise()?);
        (options.words, options.top, options.shortlist) = sizes;
        fields(py, &self.run(waiter, move |solver| solver.rank(&puzzle, &options))?)
    }

    fn evaluate<'py>(
        &mut self,
        strategies: Vec<Strategy<'py>>,
        minimize: &Bound<'py, PyAny>,
        agnostic: bool,
        sample: Option<usize>,
        seed: u64,
        trials: usize,
    ) -> PyResult<Fields<'py>> {
        let (py, minimize) = (minimize.py(), parsed(minimize)?);
        let (mut waiter, mut options) = (self.waiter(py), EvalOptions::default());
        (options.agnostic, options.sample, options.seed) = (agnostic, sample, seed);
        options.trials = trials;
        let players: Vec<_> =
            strategies.into_iter().map(|strategy| strategy.player(&mut waiter, minimize)).collect();
        match self.posed()? {
            Posed::One(puzzle) => {
                let comparison =
                    self.run(waiter, move |solver| solver.evaluate(&puzzle, &players, &options))?;
                let found = fields(py, &comparison)?;
                let trees: Vec<_> =
                    comparison.results.into_iter().map(|result| result.tree.map(Tree)).collect();
                found.set_item("trees", trees)?;
                Ok(found)
            }
            Posed::Several(boards) => fields(
                py,
                &self.run(waiter, move |solver| solver.evaluate_boards(&boards, &players, &options))?,
            ),
        }
    }

    fn review<'py>(&mut self, py: Python<'py>, secret: Option<&str>) -> PyResult<Fields<'py>> {
        let played = self.question.played(self.start.clone(), secret).or_raise()?;
        let found = match played.end {
            Posed::One(end) => {
                fields(py, &self.run(self.waiter(py), move |solver| solver.review(&end, played.secret))?)?
            }
            Posed::Several(end) => {
                fields(py, &self.run(self.waiter(py), move |solver| solver.review_boards(&end))?)?
            }
        };
        found.set_item("note", played.note.map(|note| note.text))?;
        Ok(found)
    }
}

/// By way of JSON, so that they are just what the command line prints.
pub fn fields<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Fields<'py>> {
    let json = serde_json::to_string(result).expect("every result has a JSON form");
    Ok(py.import("json")?.call_method1("loads", (json,))?.cast_into()?)
}
