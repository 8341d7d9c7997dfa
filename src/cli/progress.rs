//! Shows how a long run is going, and lets Ctrl-C end it in good order.

use std::io::IsTerminal;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::note;
use crate::input::count_text;
use crate::search::{Engine, Progress};

/// Runs `job` with `engine`, reporting on standard error once it has taken a while.
pub fn watched<T>(mut engine: Engine, job: impl FnOnce(&Engine) -> T) -> T {
    let progress = Arc::new(Progress::default());
    engine.progress = Some(progress.clone());
    stop_on_signal(progress.clone());
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // Without the thread, the run merely goes unreported.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || show(&progress, &ended));
        let _running = running;
        job(&engine)
    })
}

/// The first Ctrl-C or SIGTERM ends the search; a later one ends the process.
fn stop_on_signal(progress: Arc<Progress>) {
    /// `timeout` signals both the process and its group, and that has to count as one request.
    const ECHO: Duration = Duration::from_secs(1);
    let mut first = None;
    let _ = ctrlc::set_handler(move || {
        progress.stop.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(130);
        }
    });
}

/// Redraws one line on a terminal. In a log, writes a line now and then.
fn show(progress: &Progress, ended: &mpsc::Receiver<()>) {
    let started = Instant::now();
    let is_running = |pause| ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout);
    if !std::io::stderr().is_terminal() {
        while is_running(started.elapsed().clamp(Duration::from_secs(5), Duration::from_secs(60))) {
            note(format!("{} s: {}", started.elapsed().as_secs(), line(progress)));
        }
    } else if is_running(Duration::from_millis(500)) {
        let style = ProgressStyle::with_template("{spinner:.cyan} {wide_msg}");
        let spinner =
            ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        while is_running(Duration::from_millis(100)) {
            spinner.set_message(format!("{} s: {}", started.elapsed().as_secs(), line(progress)));
            spinner.tick();
        }
        spinner.finish_and_clear();
    }
}

fn line(progress: &Progress) -> String {
    let state = progress.state.lock().clone();
    let nodes = progress.nodes.load(Ordering::Relaxed);
    let parts = [
        Some(state.task).filter(|task| !task.is_empty()),
        state.best.map(|(opener, value)| format!("best {} ({opener})", count_text(value))),
        state.lower_bound.map(|bound| format!("lower bound {}", count_text(bound))),
        state.left.map(|(count, what)| format!("{} {what} left", count_text(count))),
        (nodes > 0).then(|| format!("{} nodes", count_text(nodes))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
