//! The calls that take a path.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::file::{open, read_bytes, read_rest, save, write_atomically};
use super::{Checkpoint, Document};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Puzzle};
use crate::import::{MAX_TEXT_SIZE, Source};
use crate::platform::{Threads, total_memory};
use crate::proof::{Audit, Proof, ShardRecord, Writer};
use crate::tree::{Tree, TreeFormat};

const MAX_PROOF_SIZE: usize = 2_000_000_000;
const MAX_CHECKPOINT_SIZE: usize = 500_000_000;

impl Source {
    /// Reads a list, a table or other text of up to 64 MB. The path `-` is standard input.
    ///
    /// # Errors
    /// The file cannot be read, or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_up_to(path.as_ref(), MAX_TEXT_SIZE)
    }

    /// Reads a file that may be a proof or a matrix, and so may have up to 2 GB.
    ///
    /// # Errors
    /// As for [`Source::read`].
    pub fn read_proof(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_up_to(path.as_ref(), MAX_PROOF_SIZE)
    }

    fn read_up_to(path: &Path, limit: usize) -> Result<Self> {
        Ok(Self::new(path.display().to_string(), read_bytes(path, limit)?))
    }
}

impl TreeFormat {
    /// The format that the extension of `path` stands for: `.json`, `.csv`, `.tsv`, `.tree`, `.js`, `.dot` or `.html`.
    ///
    /// # Errors
    /// The extension is unknown, or its format does not suit `game`.
    pub fn of(path: impl AsRef<Path>, game: &Game) -> Result<Self> {
        let path = path.as_ref();
        let format =
            match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
                Some("json") => Ok(Self::Json),
                Some("csv") => Ok(Self::Csv),
                Some("tsv") => Ok(Self::Turns),
                Some("tree") => Ok(Self::Selby),
                Some("js") => Ok(Self::Olson),
                Some("dot") => Ok(Self::Dot),
                Some("html") => Ok(Self::Html),
                _ => Err(Error::input("a tree file ends in .json, .csv, .tsv, .tree, .js, .dot or .html")),
            };
        format.and_then(|format| format.suiting(game)).map_err(|error| error.at(path.display()))
    }
}

impl Tree {
    /// Writes the tree in the format that the extension of `path` stands for: `.json`, `.csv`, `.tsv`, `.tree`,
    /// `.js`, `.dot` or `.html`. Any old file is replaced only once the new one is whole.
    ///
    /// # Errors
    /// The extension is unknown, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, format) = (path.as_ref(), TreeFormat::of(&path, &self.puzzle().game)?);
        save(path, self.to_bytes(format).map_err(|cause| Error::io("write", path, cause))?)
    }
}

impl Proof {
    /// Writes the proof, replacing any old file only once the new one is whole.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), |out| Writer::new(out).end(self).map(drop))
    }
}

impl Document<'_> {
    /// Opens a file, or standard input for `-`. Unless it is a proof, it may have up to 2 GB.
    ///
    /// # Errors
    /// It cannot be read, or is too large.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut start) = (path.as_ref(), Vec::new());
        let mut rest = open(path)?;
        rest.by_ref().take(64).read_to_end(&mut start).map_err(|cause| Error::io("read", path, cause))?;
        Ok(match Proof::is_format_of(&start) {
            true => Self { bytes: start.into(), rest: Some(rest), keeper: None },
            false => Self {
                bytes: read_rest(path, start.chain(rest), MAX_PROOF_SIZE)?.into(),
                rest: None,
                keeper: None,
            },
        })
    }

    /// Has the check of a proof add each opener that has passed to the record at `path`, even if a later one fails.
    ///
    /// # Errors
    /// There is a file at `path`, and it is no record.
    pub fn with_record(self, path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let earlier = path.is_file().then(|| ShardRecord::read(&path)).transpose()?;
        let keep = move |record: &ShardRecord| {
            if record.is_empty() {
                return Ok(());
            }
            let mut record = record.clone();
            earlier
                .iter()
                .try_for_each(|earlier| record.merge(earlier.clone()))
                .map_err(|error| error.at(path.display()))?;
            save(&path, record.to_bytes())
        };
        Ok(Self { keeper: Some(Box::new(keep)), ..self })
    }
}

impl ShardRecord {
    /// Reads the file that a check has left.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&read_bytes(path, MAX_CHECKPOINT_SIZE)?)
            .map_err(|error| Error::input(format!("{} is not a usable record: {error}", path.display())))
    }
}

impl Checkpoint {
    /// Reads the file that a run has saved.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&read_bytes(path, MAX_CHECKPOINT_SIZE)?)
            .map_err(|error| Error::input(format!("{} is not a usable checkpoint: {error}", path.display())))
    }
}

impl Game {
    /// Checks the proof, tree or playbook in a file, which must be about this game, from the plain rules alone.
    ///
    /// # Errors
    /// The file cannot be read, or (with the kind [`ErrorKind::Invalid`]) it has a fault or is about another game.
    pub fn verify(&self, path: impl AsRef<Path>) -> Result<Audit> {
        let audit = Document::open(&path)?
            .verify(Some(&Puzzle::new(self.clone())), (&Threads::new(0), total_memory(), &|_| Ok(())))
            .map_err(|error| {
                if error.kind() == ErrorKind::Invalid { error } else { error.at(path.as_ref().display()) }
            })?;
        match audit.position.as_ref().is_some_and(|position| position.game() == self) {
            true => Ok(audit),
            false => Err(Error::invalid("the file is about another game")),
        }
    }
}
