//! Counts nodes, reports progress and says when to stop.

use std::fmt;
use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use super::Event;
use crate::error::{Error, ErrorKind};
use crate::platform::Clock;
use crate::tuning;

/// A search was cut short, and knows nothing about the position that it was working on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(Stopped: Stopped) -> Self {
        Self::new(ErrorKind::Stopped, "stopped before there was a result")
    }
}

/// A switch that ends calls from any thread. Its clones are the same switch, and it stays thrown.
///
/// A call that has a partial result returns that. The others fail with [`ErrorKind::Stopped`].
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    is_thrown: AtomicBool,
    /// When a call first saw that.
    noticed: OnceLock<Duration>,
}

impl Stop {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the calls of every solver that has it, now and from now on.
    pub fn stop(&self) {
        self.0.is_thrown.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone)]
pub struct Listener(pub Arc<dyn Fn(&Event) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

/// The searches' view of one call.
#[derive(Clone)]
pub struct Watch {
    call: Arc<Call>,
    deadline: Option<Duration>,
    /// How long work may go on once it should have stopped.
    grace: Duration,
    /// The nodes that may still be visited, if they are limited.
    credit: Option<Arc<AtomicI64>>,
}

struct Call {
    nodes: AtomicU64,
    clock: Clock,
    started: Duration,
    stop: Stop,
    listener: Option<Listener>,
    /// The last event of each kind that the listener has heard, and when.
    heard: Mutex<Vec<(Event, Duration)>>,
}

/// A watch that never stops, and reports to nobody.
impl Default for Watch {
    fn default() -> Self {
        Self::new(Duration::default, Stop::new(), None)
    }
}

impl Watch {
    pub fn new(clock: Clock, stop: Stop, listener: Option<Listener>) -> Self {
        let call = Call {
            nodes: AtomicU64::new(0),
            clock,
            started: clock(),
            stop,
            listener,
            heard: Mutex::default(),
        };
        Self { call: Arc::new(call), deadline: None, grace: Duration::ZERO, credit: None }
    }

    pub fn now(&self) -> Duration {
        (self.call.clock)()
    }

    /// Counts a node, unless it is time to stop.
    #[inline]
    pub fn node(&self) -> Result<(), Stopped> {
        self.count(1);
        self.check()
    }

    #[inline]
    pub fn count(&self, nodes: u64) {
        /// The nodes between two chances to report them.
        const STRIDE: u64 = 1 << 10;
        self.credit.as_ref().map(|credit| credit.fetch_sub(nodes as i64, Ordering::Relaxed));
        let before = self.call.nodes.fetch_add(nodes, Ordering::Relaxed);
        if before % STRIDE + nodes >= STRIDE {
            self.report(Event::Nodes(before + nodes));
        }
    }

    /// Fails if the call has been stopped or its time is up.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let is_late = |moment: Duration| self.now() >= moment.saturating_add(self.grace);
        let Switch { is_thrown, noticed } = &*self.call.stop.0;
        let is_stopped = is_thrown.load(Ordering::Relaxed) && is_late(*noticed.get_or_init(|| self.now()));
        let is_spent = self.credit.as_ref().is_some_and(|credit| credit.load(Ordering::Relaxed) < 0);
        if is_stopped || is_spent || self.deadline.is_some_and(is_late) { Err(Stopped) } else { Ok(()) }
    }

    pub fn is_late(&self) -> bool {
        self.check().is_err()
    }

    /// The same watch for what a stopped call still owes, such as a first tree or the proof of its bound. All
    /// such work together gets a moment more.
    pub fn lenient(&self) -> Self {
        Self { grace: tuning::GRACE, ..self.clone() }
    }

    /// The same watch with most of the grace, which leaves a little to what follows.
    pub fn mostly_lenient(&self) -> Self {
        Self { grace: tuning::GRACE / 4 * 3, ..self.clone() }
    }

    /// How long a search may go ahead of what the call owes: as long as the grace, which makes up for the delay, or a small
    /// part of the time that the caller has said it will wait.
    pub fn head_start(&self) -> Duration {
        self.deadline
            .map_or(tuning::GRACE, |end| tuning::GRACE.max(end.saturating_sub(self.call.started) / 8))
    }

    /// The same watch, which also stops at the end of the head start.
    pub fn for_head_start(&self) -> Self {
        self.for_time(Some((self.call.started + self.head_start()).saturating_sub(self.now())))
    }

    /// The same watch, which also stops after so many `nodes`.
    pub fn for_nodes(&self, nodes: u64) -> Self {
        Self { credit: Some(Arc::new(AtomicI64::new(nodes.try_into().unwrap_or(i64::MAX)))), ..self.clone() }
    }

    pub fn nodes(&self) -> u64 {
        self.call.nodes.load(Ordering::Relaxed)
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// The same watch, with only this share of the time that is left.
    pub fn for_share(&self, share: f64) -> Self {
        self.for_time(self.deadline.map(|end| end.saturating_sub(self.now()).mul_f64(share)))
    }

    /// The same watch, which also stops after `time`.
    pub fn for_time(&self, time: Option<Duration>) -> Self {
        let end = time.and_then(|time| self.now().checked_add(time));
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..self.clone() }
    }

    /// Tells the listener, unless `event` is no news, or is a count that it has only just heard.
    #[cold]
    pub fn report(&self, event: Event) {
        const PAUSE: Duration = Duration::from_millis(50);
        let Some(Listener(listener)) = &self.call.listener else { return };
        let (mut heard, now) = (self.call.heard.lock(), self.now());
        if let Some(at) = heard.iter().position(|(last, _)| discriminant(last) == discriminant(&event)) {
            let (last, then) = &heard[at];
            if *last == event || matches!(event, Event::Left(1..) | Event::Nodes(_)) && now < *then + PAUSE {
                return;
            }
            heard.swap_remove(at);
        }
        listener(&event);
        heard.push((event, now));
    }
}
