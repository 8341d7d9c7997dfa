//! When and where a run saves its checkpoint.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Checkpoint, Shard};
use crate::error::{Error, Result};

/// A run's link to its checkpoint: what it starts from, and where and when it saves.
pub struct Journal {
    earlier: Checkpoint,
    pub shard: Option<Shard>,
    path: Option<PathBuf>,
    next_save: Mutex<Instant>,
    /// How the last save went. A full disk should not end a search that may yet finish.
    outcome: Mutex<Result<()>>,
}

impl Journal {
    /// Starts from `earlier`, and saves nothing.
    pub fn new(earlier: Checkpoint) -> Self {
        Self {
            shard: earlier.shard,
            earlier,
            path: None,
            next_save: Mutex::new(Instant::now()),
            outcome: Mutex::new(Ok(())),
        }
    }

    /// Resumes from `path` if it exists, which it may only if it was made for the same job as `fresh`.
    pub fn at(path: &Path, fresh: Checkpoint) -> Result<Self> {
        let earlier = if path.exists() { Checkpoint::read(path)? } else { fresh.clone() };
        if let Some(what) = fresh.difference(&earlier).or((fresh.shard != earlier.shard).then_some("shard")) {
            return Err(Error::input(format!(
                "the checkpoint {} was made for another {what}",
                path.display()
            )));
        }
        Ok(Self { path: Some(path.to_owned()), ..Self::new(earlier) })
    }

    pub fn earlier(&self) -> &Checkpoint {
        &self.earlier
    }

    pub fn is_due(&self) -> bool {
        self.path.is_some() && Instant::now() >= *self.next_save.lock()
    }

    /// Saves the checkpoint as `fill` updates it.
    pub fn save(&self, is_finished: bool, fill: impl FnOnce(&mut Checkpoint)) {
        let Some(path) = &self.path else { return };
        let started = Instant::now();
        let mut checkpoint =
            Checkpoint { is_finished: is_finished || self.earlier.is_finished, ..self.earlier.clone() };
        fill(&mut checkpoint);
        *self.outcome.lock() = checkpoint.write(path);
        // Saving takes no more than a fiftieth of the run.
        *self.next_save.lock() = Instant::now() + (50 * started.elapsed()).max(Duration::from_secs(1));
    }

    /// Whether the last save worked.
    pub fn outcome(&self) -> Result<()> {
        self.outcome.lock().clone()
    }
}
