//! Writes a proof to a file while the run goes on.

use std::io;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::file::Target;
use crate::error::{Error, Result};
use crate::proof::{Part, Proof, Writer};
use crate::search::{Job, Outlet};

pub struct ProofFile {
    path: PathBuf,
    job: Job,
    /// `None` once it has ended, or failed.
    writer: Mutex<Option<Writer<Target>>>,
}

impl ProofFile {
    pub fn open(path: &Path, job: &Job) -> Result<Self> {
        Ok(Self::new(path, Target::open(path).map_err(|cause| Error::io("write", path, cause))?, job))
    }

    pub fn on_stream(stream: impl io::Write + Send + 'static, job: &Job) -> Self {
        Self::new(Path::new("the proof"), Target::Stream(Box::new(stream)), job)
    }

    fn new(path: &Path, target: Target, job: &Job) -> Self {
        Self { path: path.to_owned(), job: job.clone(), writer: Mutex::new(Some(Writer::new(target))) }
    }

    fn failed(&self, cause: io::Error) -> Error {
        Error::io("write", &self.path, cause)
    }
}

impl Outlet for ProofFile {
    fn part(&self, part: &Part) -> Result<()> {
        let writer = &mut *self.writer.lock();
        let written = writer
            .as_mut()
            .map_or(Ok(()), |writer| writer.part((&self.job.puzzle, self.job.objective), part));
        written.inspect_err(|_| *writer = None).map_err(|cause| self.failed(cause))
    }

    fn end(&self, proof: &Proof) -> Result<bool> {
        let Some(writer) = self.writer.lock().take() else { return Ok(false) };
        writer.end(proof).and_then(Target::commit).map(|()| true).map_err(|cause| self.failed(cause))
    }
}
