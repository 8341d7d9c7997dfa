//! Keeps a run's checkpoint in a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Checkpoint, save};
use crate::error::{Error, Result};
use crate::search::{Archive, Job, Journal, Record};

struct CheckpointFile {
    path: PathBuf,
    /// What the file held when the run began.
    earlier: Checkpoint,
    next_save: Mutex<Instant>,
    failure: Mutex<Option<Error>>,
}

impl Archive for CheckpointFile {
    fn is_due(&self) -> bool {
        Instant::now() >= *self.next_save.lock()
    }

    fn save(&self, is_finished: bool, make: &dyn Fn() -> Record) {
        let (started, mut checkpoint) = (Instant::now(), self.earlier.clone());
        checkpoint.record = make();
        checkpoint.is_finished |= is_finished;
        *self.failure.lock() = save(&self.path, checkpoint.to_bytes()).err();
        // Saving takes no more than a fiftieth of the run.
        *self.next_save.lock() = Instant::now() + (50 * started.elapsed()).max(Duration::from_secs(1));
    }

    fn failure(&self) -> Option<Error> {
        self.failure.lock().clone()
    }
}

impl Journal {
    /// Resumes from `path` if it exists, which it may only if it was made for `job`, or for a shard that covers it.
    pub fn at(path: &Path, job: Job) -> Result<Self> {
        let mut earlier =
            if path.exists() { Checkpoint::read(path)? } else { Checkpoint::empty(job.clone()) };
        if earlier.job.shard.zip(job.shard).is_some_and(|(wider, own)| wider.covers(own)) {
            earlier.job.shard = job.shard;
        }
        if let Some(what) =
            job.difference(&earlier.job).or((job.shard != earlier.job.shard).then_some("shard"))
        {
            return Err(Error::input(format!(
                "the checkpoint {} was made for another {what}",
                path.display()
            )));
        }
        let journal = earlier.journal();
        let file = CheckpointFile {
            path: path.to_owned(),
            earlier,
            next_save: Mutex::new(Instant::now()),
            failure: Mutex::default(),
        };
        Ok(Self { archive: Some(Arc::new(file)), ..journal })
    }
}
