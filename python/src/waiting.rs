//! Runs a job on a thread of its own, while the caller's thread waits without the GIL.
//!
//! All Python code runs on the caller's thread: signal handlers, the listener and the strategies. So Ctrl-C, debuggers
//! and thread-local state work in a strategy as they do anywhere else.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use deduce::{Error, ErrorKind, Guess, Player, Progress, Solver, Stop, Strategy};
use parking_lot::Mutex;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::errors::{DeduceError, OrRaise, TooLargeError};
use crate::position::Position;

/// How often the caller's thread looks for signals, and reports progress.
const PULSE: Duration = Duration::from_millis(50);
/// Deep trees are dropped by recursion.
const STACK: usize = 16 << 20;

enum Message {
    /// The strategy of this number is to choose a guess.
    Choose(usize, Position, Sender<Guess>),
    Ended,
}

/// Says that the job has ended, even by a panic.
struct Ending(Sender<Message>);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Ended);
    }
}

/// A Python function as the library's threads see it.
struct Remote(usize, Sender<Message>);

impl Strategy for Remote {
    fn choose(&self, position: &deduce::Position) -> deduce::Result<Guess> {
        let (reply, chosen) = mpsc::channel();
        let _ = self.1.send(Message::Choose(self.0, position.into(), reply));
        chosen.recv().map_err(|_| Error::new(ErrorKind::Stopped, "the strategy was stopped"))
    }
}

/// What a job has made, and whether Ctrl-C cut it short.
pub type Outcome<T> = (T, bool);

pub struct Waiter<'py> {
    pub py: Python<'py>,
    listener: Option<Bound<'py, PyAny>>,
    strategies: Vec<Bound<'py, PyAny>>,
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    progress: Arc<Mutex<Progress>>,
    stop: Stop,
    /// Whether the job heeds `stop`.
    can_stop: bool,
}

impl<'py> Waiter<'py> {
    pub fn new(py: Python<'py>, listener: Option<Bound<'py, PyAny>>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let (progress, stop) = (Arc::default(), Stop::new());
        Self { py, listener, strategies: Vec::new(), sender, receiver, progress, stop, can_stop: false }
    }

    /// A player for `function`, which takes a position and returns a name.
    pub fn player(&mut self, name: String, function: Bound<'py, PyAny>) -> Player {
        self.strategies.push(function);
        Player::own(name, Remote(self.strategies.len() - 1, self.sender.clone()))
    }

    /// Runs `job` with `solver`, which reports here and can be stopped from here.
    pub fn run_with<T: Send + 'static>(
        self,
        solver: Solver,
        job: impl FnOnce(&Solver) -> deduce::Result<T> + Send + 'static,
    ) -> PyResult<Outcome<T>> {
        let progress = self.progress.clone();
        let solver = solver.with_stop(&self.stop).with_progress(move |event| progress.lock().hear(event));
        Self { can_stop: true, ..self }.run(move || job(&solver))
    }

    /// Runs `job`. If that cannot be stopped, an exception leaves it to end unheard, and so does a second exception.
    pub fn run<T: Send + 'static>(
        mut self,
        job: impl FnOnce() -> deduce::Result<T> + Send + 'static,
    ) -> PyResult<Outcome<T>> {
        let ending = Ending(self.sender.clone());
        let thread = std::thread::Builder::new().stack_size(STACK).spawn(move || {
            let _ending = ending;
            job()
        });
        let thread =
            thread.map_err(|cause| TooLargeError::new_err(format!("cannot start a thread: {cause}")))?;

        let raised = self.serve().err();
        if let Some(raised) = &raised {
            self.stop.stop();
            if !self.can_stop {
                return Err(raised.clone_ref(self.py));
            }
            self.wait_for_the_end()?;
        }
        let made = self.py.detach(|| thread.join());
        let made =
            made.map_err(|_| DeduceError::new_err("the engine has failed, which is a bug in deduce"))?;
        match (raised, made) {
            (None, made) => Ok((made.or_raise()?, false)),
            (Some(raised), Ok(made)) if raised.is_instance_of::<PyKeyboardInterrupt>(self.py) => {
                Ok((made, true))
            }
            (Some(raised), _) => Err(raised),
        }
    }

    /// Answers the job's questions until it ends, or Python raises an exception.
    fn serve(&mut self) -> PyResult<()> {
        let mut reported = Instant::now();
        loop {
            match self.next() {
                Ok(Message::Ended) => return Ok(()),
                Ok(Message::Choose(number, position, reply)) => {
                    let position = Bound::new(self.py, position)?;
                    let name: String = self.strategies[number].call1((&position,))?.extract()?;
                    let _ = reply.send(position.get().guess(&name)?);
                }
                Err(_) => self.py.check_signals()?,
            }
            if let Some(listener) = self.listener.as_ref().filter(|_| reported.elapsed() >= PULSE) {
                let progress = self.progress.lock().clone();
                listener.call1((progress.to_string(), pythonize::pythonize(self.py, &progress)?))?;
                reported = Instant::now();
            }
        }
    }

    /// A question that goes unanswered stops the strategy that it was for.
    fn wait_for_the_end(&mut self) -> PyResult<()> {
        while !matches!(self.next(), Ok(Message::Ended)) {
            self.py.check_signals()?;
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Message, RecvTimeoutError> {
        let receiver = &mut self.receiver;
        self.py.detach(move || receiver.recv_timeout(PULSE))
    }
}
