//! Word lists.

use std::path::Path;

use super::read_text;
use crate::error::{Error, Result};
use crate::game::Letters;

/// The words of a file that has one on each line.
pub fn read_list(path: &Path) -> Result<Vec<String>> {
    let text = read_text(path)?;
    let lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let words: Vec<String> = lines.map(|word| Letters::Graphemes.normalise(word, false)).collect();
    if words.is_empty() {
        return Err(Error::input(format!("{} has no words", path.display())));
    }
    Ok(words)
}
