//! What the worker does for the engine: it tells the time, fetches lists, and passes on news in both directions.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::time::Duration;

use deduce::{Engine, Error, ErrorKind, Event, Progress, Solver, Stop};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = host, js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_namespace = host)]
    fn report(line: &str, progress: &str);
    #[wasm_bindgen(js_namespace = host)]
    fn list(path: &str) -> Option<String>;
}

/// The milliseconds between two looks at whether the page wants a stop.
const PULSE: f64 = 100.0;

thread_local! {
    /// The stop of the call in hand.
    static STOP: RefCell<Stop> = RefCell::new(Stop::new());
    static NEXT_LOOK: Cell<f64> = const { Cell::new(0.0) };
}

/// A busy worker gets no messages, so the clock, which every search reads, also asks about a stop.
fn clock() -> Duration {
    let time = now();
    if time >= NEXT_LOOK.get() {
        NEXT_LOOK.set(time + PULSE);
        if is_stopped() {
            STOP.with_borrow(Stop::stop);
        }
    }
    Duration::from_secs_f64(time / 1000.0)
}

pub fn engine(memory: usize) -> Engine {
    deduce::files::fetch_lists_with(|path| {
        let offline = || Error::new(ErrorKind::Io, format!("cannot fetch the list {path}; are you offline?"));
        list(path).ok_or_else(offline)
    });
    Engine::new().with_clock(clock).with_memory(memory)
}

/// `solver` for one call, which the page can follow and stop.
pub fn watched(solver: &Solver) -> Solver {
    let (stop, listener) = follower();
    solver.clone().with_stop(&stop).with_progress(listener)
}

/// The stop and the listener of a call that begins now.
pub fn follower() -> (Stop, impl Fn(&Event) + Send + Sync) {
    let (stop, progress) = (Stop::new(), Mutex::new(Progress::default()));
    STOP.set(stop.clone());
    NEXT_LOOK.set(now() + PULSE);
    (stop, move |event: &Event| {
        let progress = &mut *progress.lock().expect("there is one thread");
        progress.hear(event);
        report(&progress.to_string(), &serde_json::json!(progress).to_string());
    })
}
