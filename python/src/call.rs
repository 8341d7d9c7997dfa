//! One question to the solver. Each method returns the library's result as dicts and lists.

use deduce::ask::{
    Evaluate, Rank, RegretOf, RegretsOf, Request, Response, ReviewGame, ReviewLog, Solve, Subject, ValueOf,
};
use deduce::boards::Playbook;
use deduce::{AdviceOptions, Loaded, Player, Proof, Question, Solver, Source};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::engine::{Engine, copied};
use crate::errors::{InputError, OrRaise, parsed};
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
    fn player(self, waiter: &mut Waiter<'py>) -> Player {
        match self {
            Self::Named(spec) => Player::named(spec),
            Self::Own(name, function) => waiter.player(name, function),
        }
    }
}

#[pyclass(module = "deduce_solver._engine")]
pub struct Call {
    solver: Solver,
    pub settings: deduce::Engine,
    game: Loaded,
    question: Question,
    /// What a file to verify has to be about.
    pub subject: Subject,
    listener: Option<Py<PyAny>>,
    /// Whether Ctrl-C has cut it short.
    #[pyo3(get)]
    interrupted: bool,
}

impl Call {
    fn waiter<'py>(&self, py: Python<'py>) -> Waiter<'py> {
        Waiter::new(py, self.listener.as_ref().map(|listener| listener.bind(py).clone()))
    }

    /// The result of `request`, and its fields with the `notes` of the response.
    fn ask<'py, R>(&mut self, waiter: Waiter<'py>, request: R) -> PyResult<(R::Output, Fields<'py>)>
    where
        R: Request<Output: Send + 'static> + Send + 'static,
    {
        let (py, game, question) = (waiter.py, self.game.clone(), self.question.clone());
        let (Response { result, notes, .. }, interrupted) =
            waiter.run_with(self.solver.clone(), move |solver| solver.ask(&game, &question, &request))?;
        self.interrupted = interrupted;
        let found = fields(py, &result)?;
        found.set_item("notes", notes)?;
        Ok((result, found))
    }
}

#[pymethods]
impl Call {
    #[new]
    fn new(
        engine: &Engine,
        start: &Start,
        question: &Bound<'_, PyAny>,
        listener: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (has_mode, question) =
            (question.contains("mode")?, parsed::<Question>(question)?.about(&start.loaded));
        let mut subject = Subject::default();
        subject.game = Some(start.loaded.clone());
        subject.mode = has_mode.then_some(question.mode);
        subject.question = question.clone();
        let (solver, settings) = (engine.solver(), engine.settings.clone());
        Ok(Self {
            solver,
            settings,
            game: start.loaded.clone(),
            question,
            subject,
            listener,
            interrupted: false,
        })
    }

    fn position(&self) -> PyResult<Position> {
        let only = self.question.pose(self.game.puzzle.clone()).or_raise()?.only();
        Ok(Position::from(&only.ok_or_else(|| {
            InputError::new_err("a position for arrays does not combine with several boards")
        })?))
    }

    fn solve<'py>(&mut self, request: &Bound<'py, PyAny>, start: Option<Vec<u8>>) -> PyResult<Fields<'py>> {
        let (py, start) = (request.py(), start.map(|bytes| Source::new("the tree", bytes)));
        let (solution, found) = self.ask(self.waiter(py), Solve { start, ..parsed(request)? })?;
        let proof = py.detach(|| solution.proof().map(Proof::to_bytes));
        found.set_item("tree", solution.tree().cloned().map(Tree))?;
        found.set_item("proof", proof.map(|bytes| copied(py, &bytes)).transpose()?)?;
        found.set_item("playbook", py.detach(|| solution.playbook.as_ref().map(Playbook::to_bytes)))?;
        found.set_item("note", solution.memory_error.map(|error| error.to_string()))?;
        Ok(found)
    }

    fn hint<'py>(
        &mut self,
        request: &Bound<'py, PyAny>,
        strategy: Option<Strategy<'py>>,
    ) -> PyResult<Fields<'py>> {
        let (mut waiter, mut request) = (self.waiter(request.py()), parsed::<AdviceOptions>(request)?);
        request.player = strategy.map(|strategy| strategy.player(&mut waiter));
        Ok(self.ask(waiter, request)?.1)
    }

    fn value<'py>(&mut self, py: Python<'py>, guess: String) -> PyResult<Fields<'py>> {
        Ok(self.ask(self.waiter(py), ValueOf(guess))?.1)
    }

    fn regret<'py>(&mut self, py: Python<'py>, guess: String) -> PyResult<Fields<'py>> {
        Ok(self.ask(self.waiter(py), RegretOf(guess))?.1)
    }

    fn regrets<'py>(&mut self, py: Python<'py>, moves: Vec<(Vec<String>, String)>) -> PyResult<Fields<'py>> {
        Ok(self.ask(self.waiter(py), RegretsOf(moves))?.1)
    }

    fn review_log<'py>(&mut self, py: Python<'py>, name: String, log: &[u8]) -> PyResult<Fields<'py>> {
        Ok(self.ask(self.waiter(py), ReviewLog(Source::new(name, log)))?.1)
    }

    fn rank<'py>(
        &mut self,
        request: &Bound<'py, PyAny>,
        strategy: Option<Strategy<'py>>,
    ) -> PyResult<Fields<'py>> {
        let mut waiter = self.waiter(request.py());
        let strategy = strategy.map(|strategy| strategy.player(&mut waiter));
        Ok(self.ask(waiter, Rank { strategy, ..parsed(request)? })?.1)
    }

    fn evaluate<'py>(
        &mut self,
        request: &Bound<'py, PyAny>,
        strategies: Vec<Strategy<'py>>,
    ) -> PyResult<Fields<'py>> {
        let mut waiter = self.waiter(request.py());
        let strategies = strategies.into_iter().map(|strategy| strategy.player(&mut waiter)).collect();
        let (comparison, found) = self.ask(waiter, Evaluate { strategies, ..parsed(request)? })?;
        found.set_item(
            "trees",
            comparison.results.into_iter().map(|result| result.tree.map(Tree)).collect::<Vec<_>>(),
        )?;
        Ok(found)
    }

    fn review<'py>(&mut self, py: Python<'py>, secret: Option<String>) -> PyResult<Fields<'py>> {
        Ok(self.ask(self.waiter(py), ReviewGame { secret })?.1)
    }
}

/// By way of JSON, so that they are just what the command line prints.
pub fn fields<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Fields<'py>> {
    let json = serde_json::to_string(result).expect("every result has a JSON form");
    Ok(py.import("json")?.call_method1("loads", (json,))?.cast_into()?)
}
