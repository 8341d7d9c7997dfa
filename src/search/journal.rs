//! A run's link to its checkpoint.

use super::{Checkpoint, Shard};
use crate::error::Error;

/// Somewhere to keep checkpoints.
pub trait Archive: Send + Sync {
    /// Is it time to save again?
    fn is_due(&self) -> bool;

    /// A failure, such as a full disk, should not end a search that may yet finish. So it is only noted.
    fn save(&self, make: &mut dyn FnMut() -> Checkpoint);

    /// Why the last save failed, if it did.
    fn failure(&self) -> Option<Error>;
}

/// What a run starts from, and where it saves.
pub struct Journal {
    earlier: Checkpoint,
    pub shard: Option<Shard>,
    archive: Option<Box<dyn Archive>>,
}

impl Journal {
    /// Starts from `earlier`, and saves nothing.
    pub fn new(earlier: Checkpoint) -> Self {
        Self { shard: earlier.shard, earlier, archive: None }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn saving_to(self, archive: impl Archive + 'static) -> Self {
        Self { archive: Some(Box::new(archive)), ..self }
    }

    pub fn earlier(&self) -> &Checkpoint {
        &self.earlier
    }

    pub fn is_due(&self) -> bool {
        self.archive.as_ref().is_some_and(|archive| archive.is_due())
    }

    /// Saves the checkpoint as `fill` updates it.
    pub fn save(&self, is_finished: bool, fill: impl Fn(&mut Checkpoint)) {
        let Some(archive) = &self.archive else { return };
        archive.save(&mut || {
            let is_finished = is_finished || self.earlier.is_finished;
            let mut checkpoint = Checkpoint { is_finished, ..self.earlier.clone() };
            fill(&mut checkpoint);
            checkpoint
        });
    }

    /// Why the last save failed, if it did.
    pub fn failure(&self) -> Option<Error> {
        self.archive.as_ref()?.failure()
    }
}
