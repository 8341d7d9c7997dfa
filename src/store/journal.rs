//! Keeps a run's checkpoint in a file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::save;
use crate::error::{Error, Result};
use crate::search::{Archive, Checkpoint, Journal};

struct CheckpointFile {
    path: PathBuf,
    next_save: Mutex<Instant>,
    failure: Mutex<Option<Error>>,
}

impl Archive for CheckpointFile {
    fn is_due(&self) -> bool {
        Instant::now() >= *self.next_save.lock()
    }

    fn save(&self, make: &mut dyn FnMut() -> Checkpoint) {
        let started = Instant::now();
        *self.failure.lock() = save(&self.path, make().to_bytes()).err();
        // Saving takes no more than a fiftieth of the run.
        *self.next_save.lock() = Instant::now() + (50 * started.elapsed()).max(Duration::from_secs(1));
    }

    fn failure(&self) -> Option<Error> {
        self.failure.lock().clone()
    }
}

impl Journal {
    /// Resumes from `path` if it exists, which it may only if it was made for the same job as `fresh`.
    pub fn at(path: &Path, fresh: Checkpoint) -> Result<Self> {
        let earlier = if path.exists() { Checkpoint::read(path)? } else { fresh.clone() };
        if let Some(what) = fresh.difference(&earlier).or((fresh.shard != earlier.shard).then_some("shard")) {
            return Err(Error::input(format!(
                "the checkpoint {} was made for another {what}",
                path.display()
            )));
        }
        let file = CheckpointFile {
            path: path.to_owned(),
            next_save: Mutex::new(Instant::now()),
            failure: Mutex::default(),
        };
        Ok(Self::new(earlier).saving_to(file))
    }
}
