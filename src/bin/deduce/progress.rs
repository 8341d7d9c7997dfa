//! Shows how a long run is going, and lets Ctrl-C end it in good order.

use std::io::IsTerminal;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use deduce::ask::{Request, Response};
use deduce::{Event, Loaded, Progress, Question, Result, Solver, Stop};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::output::note;
use crate::signals::stop_on_request;

/// Asks `solver` as a [watched] job, and prints the notes of its response.
pub fn ask<R: Request>(
    solver: Solver,
    game: &Loaded,
    question: &Question,
    request: &R,
) -> Result<Response<R::Output>> {
    let response = watched(solver, |solver| solver.ask(game, question, request))?;
    response.notes.iter().for_each(note);
    Ok(response)
}

/// Runs `job` with `solver`, reporting on standard error once it has taken a while.
pub fn watched<T>(solver: Solver, job: impl FnOnce(&Solver) -> T) -> T {
    followed(|stop, listener| {
        let solver = solver.with_stop(stop).with_progress(listener);
        let result = job(&solver);
        // The process is about to end, which frees the tables sooner than dropping them would.
        std::mem::forget(solver);
        result
    })
}

/// Runs any `job` that heeds a stop and reports to a listener, as [`watched`] does.
pub fn followed<T>(job: impl FnOnce(&Stop, Box<dyn Fn(&Event) + Send + Sync>) -> T) -> T {
    let (progress, stop) = (Arc::new(Mutex::new(Progress::default())), Stop::new());
    let listener = progress.clone();
    stop_on_request(stop.clone());
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // Without the thread, the run merely goes unreported.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || show(&progress, &ended));
        let _running = running;
        job(&stop, Box::new(move |event| listener.lock().hear(event)))
    })
}

/// Redraws one line on a terminal. In a log, writes a line now and then.
fn show(progress: &Mutex<Progress>, ended: &mpsc::Receiver<()>) {
    let started = Instant::now();
    let line = || format!("{} s: {}", started.elapsed().as_secs(), progress.lock());
    let is_running = |pause| ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout);
    if !std::io::stderr().is_terminal() {
        while is_running(started.elapsed().clamp(Duration::from_secs(5), Duration::from_secs(60))) {
            note(line());
        }
    } else if is_running(Duration::from_millis(500)) {
        let style = ProgressStyle::with_template("{spinner:.cyan} {wide_msg}");
        let spinner =
            ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        while is_running(Duration::from_millis(100)) {
            spinner.set_message(line());
            spinner.tick();
        }
        spinner.finish_and_clear();
    }
}
