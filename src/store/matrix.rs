//! A game's matrix as a file, which reads back as the same game.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};

use super::file::{save, write_atomically};
use crate::error::{Error, Result};
use crate::game::{Feedback, Game};
use crate::import::matrix::Names;
use crate::import::{inert, npy};

/// The file that has the names of the matrix at `path`, if that is a `.npy` array.
pub fn names_beside(path: impl AsRef<Path>) -> Option<PathBuf> {
    has_extension(path.as_ref(), "npy").then(|| path.as_ref().with_extension("names.json"))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Game {
    /// Writes the feedback of every guess against every answer, as `.csv`, or as `.npy` with its
    /// [names beside it](crate::files::names_beside). [`Recipe::matrix`](crate::Recipe::matrix) reads either.
    ///
    /// # Errors
    /// The extension is neither, or a file cannot be written.
    pub fn save_matrix(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        match names_beside(path) {
            Some(names) => self.save_array(path, &names),
            None if has_extension(path, "csv") => write_atomically(path, |out| self.write_spreadsheet(out)),
            None => Err(Error::input("a matrix file ends in .csv or .npy").at(path.display())),
        }
    }

    fn write_spreadsheet(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut table, mut texts) = (csv::Writer::from_writer(out), AHashMap::new());
        table.write_field("guess")?;
        table.write_record(self.answers().iter().map(|&answer| inert(self.name(answer))))?;
        for guess in self.guesses() {
            table.write_field(inert(self.name(guess)))?;
            for feedback in self.answers().iter().map(|&answer| self.feedback(guess, answer)) {
                table.write_field(
                    texts.entry(feedback).or_insert_with(|| inert(&self.feedback_text(feedback))),
                )?;
            }
            table.write_record(None::<&[u8]>)?;
        }
        table.flush()
    }

    fn save_array(&self, path: &Path, names_path: &Path) -> Result<()> {
        let row = |guess| self.answers().iter().map(move |&answer| self.feedback(guess, answer));
        let mut seen = AHashSet::new();
        let feedbacks: BTreeSet<Feedback> =
            self.guesses().flat_map(row).filter(|&own| seen.insert(own)).collect();
        let codes: AHashMap<Feedback, u32> = feedbacks.iter().copied().zip(0..).collect();
        let size = [1, 2].into_iter().find(|size| codes.len() <= 1 << (8 * size)).unwrap_or(4);
        write_atomically(path, |out| {
            out.write_all(&npy::header([self.guesses().len(), self.answers().len()], size))?;
            self.guesses().try_for_each(|guess| {
                let bytes =
                    row(guess).flat_map(|feedback| codes[&feedback].to_le_bytes().into_iter().take(size));
                out.write_all(&bytes.collect::<Vec<u8>>())
            })
        })?;
        let names = Names {
            version: Names::VERSION,
            guesses: self.names(&self.guesses().collect::<Vec<_>>()),
            answers: self.names(self.answers()),
            replies: Some(feedbacks.iter().map(|&feedback| self.feedback_text(feedback)).collect()),
        };
        save(names_path, serde_json::to_vec(&names).expect("texts always serialise"))
    }
}
