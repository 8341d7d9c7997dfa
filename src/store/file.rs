//! Reads files within a size limit, and replaces them without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::error::{Error, Result};
use crate::units::size_text;

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| Error::io("read", path, cause))?))
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_rest(path, open(path)?, limit)
}

/// All the bytes of `source`, which is what `path` has.
pub fn read_rest(path: &Path, source: impl Read, limit: usize) -> Result<Vec<u8>> {
    let (mut bytes, is_known_large) =
        (Vec::new(), fs::metadata(path).is_ok_and(|found| found.len() > limit as u64));
    if !is_known_large {
        source
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::io("read", path, cause))?;
    }
    if is_known_large || bytes.len() > limit {
        return Err(Error::too_large(format!(
            "{} passes the size limit of {}",
            path.display(),
            size_text(limit as u64)
        )));
    }
    Ok(bytes)
}

/// Fails now, before any long work, where saving to `outputs` would fail or do harm later.
///
/// # Errors
/// One of them cannot be written, is named twice, or is one of `inputs`.
pub fn check_outputs(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    let mut seen = Vec::new();
    for path in outputs.iter().filter(|path| !is_special(path)) {
        let target = resolved(path);
        draft(&target).map_err(|cause| Error::io("write", path, cause))?;
        if inputs.iter().any(|input| is_read_as(&target, input)) {
            return Err(Error::input(format!("{} is an input, and would be overwritten", path.display())));
        }
        if seen.contains(&target) {
            return Err(Error::input(format!("two outputs both name {}", path.display())));
        }
        seen.push(target);
    }
    Ok(())
}

/// Writes a file as trees and proofs are written: any old one is replaced only once the new one is whole.
///
/// # Errors
/// The file cannot be written.
pub fn save(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path.as_ref(), |out| out.write_all(bytes.as_ref()))
}

/// Has `write` fill a new file beside `path`, and only then moves it there.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = Target::open(path).and_then(|mut target| {
        let mut out = BufWriter::new(&mut target);
        write(&mut out).and_then(|()| out.flush())?;
        drop(out);
        target.commit()
    });
    written.map_err(|cause| Error::io("write", path, cause))
}

/// Where the bytes for a path go.
pub enum Target {
    Stream(Box<dyn Write + Send>),
    Draft(AtomicWriteFile),
}

impl Target {
    pub fn open(path: &Path) -> io::Result<Self> {
        match is_special(path) {
            true => Ok(Self::Stream(Box::new(File::options().append(true).open(path)?))),
            false => draft(&resolved(path)).map(Self::Draft),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        if let Self::Draft(draft) = self { draft.commit() } else { Ok(()) }
    }

    fn out(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Draft(draft) => draft,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}

/// Whether `file` is what reading `input` gives, by whatever name, link or redirection.
fn is_read_as(file: &Path, input: &Path) -> bool {
    // Opening a pipe a second time would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(file)
}

/// Whether `path` is a device, a pipe or an open stream. Those are appended to, as replacing one would destroy it.
fn is_special(path: &Path) -> bool {
    let is_stream = links(path).any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc/self/fd"));
    is_stream || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `path`, the path that it links to, and so on. Links that go round in a circle end somewhere.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows links, so that it is their target that gets replaced, or made.
fn resolved(path: &Path) -> PathBuf {
    let target = links(path).last().unwrap_or_default();
    let name = target.file_name().filter(|_| !target.to_string_lossy().ends_with('/'));
    let beside = || Some(fs::canonicalize(folder_of(&target)).ok()?.join(name?));
    fs::canonicalize(&target).ok().or_else(beside).unwrap_or(target)
}

/// An empty file to take the place of `path`. On Linux it has no name until it is whole, so even a killed run leaves nothing.
fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) || path.to_string_lossy().ends_with('/') {
        return Err(io::Error::other("it is a folder"));
    }
    if path.is_symlink() {
        return Err(io::Error::other("its links go round in a circle"));
    }
    if !folder_of(path).is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    if existing.is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    AtomicWriteFile::open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path: &Path = &folder.path().join("tree.json");
        std::fs::write(path, "old").unwrap();
        let full = write_atomically(path, |out| {
            out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
        });
        assert!(full.unwrap_err().to_string().contains("tree.json"));
        assert_eq!(
            (std::fs::read(path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".into(), 1)
        );
    }
}
