//! What signals do to the process.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use deduce::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Has a file that passes `ulimit -f` fail like one on a full disk, which leaves no half of it behind.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// The first Ctrl-C, SIGTERM or hangup ends the search; a later one ends the process.
pub fn stop_on_request(stop: Stop) {
    /// `timeout` signals both the process and its group, and that has to count as one request.
    const ECHO: Duration = Duration::from_secs(1);
    let is_requested = Arc::new(AtomicBool::new(false));
    let heard = is_requested.clone();
    let listener = std::thread::Builder::new().spawn(move || {
        let mut first = None;
        loop {
            std::thread::sleep(Duration::from_millis(50));
            if heard.swap(false, Ordering::Relaxed) {
                stop.stop();
                if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                    std::process::exit(130);
                }
            }
        }
    });
    // Without a listener or a handler, a signal simply ends the process.
    if listener.is_ok() {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            let _ = flag::register(signal, is_requested.clone());
        }
    }
}

/// The hangup signal, for a run that writes to the terminal. Any other run is left to ignore it, as under `nohup`.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use std::io::{IsTerminal, stderr, stdout};
    (stdout().is_terminal() || stderr().is_terminal()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
