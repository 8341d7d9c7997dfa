//! From the entries of word lists to a game: their length, their case, and what is left out.

use std::collections::BTreeMap;
use std::path::Path;

use super::entries::is_wordlike;
use super::{Reader, count_text};
use crate::error::{Error, Result};
use crate::game::tiles::MAX_LENGTH;
use crate::game::{Game, Guess, Letters, without_accents};

/// How to read word lists.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Reading lists"))]
pub struct ListOptions {
    /// Keep the words of this length [default: the one that nearly all have, else 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_LENGTH as i64)))]
    pub length: Option<u8>,
    /// The column that holds the words, by its name or its number
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub column: Option<String>,
    /// Leave out the entries that start with a capital
    #[cfg_attr(feature = "cli", arg(long))]
    pub skip_names: bool,
    /// Treat accented letters as plain ones
    #[cfg_attr(feature = "cli", arg(long))]
    pub fold_accents: bool,
    /// What counts as one letter
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub letters: Letters,
}

impl Reader {
    fn list(&mut self, path: &Path, column: Option<&str>) -> Result<Vec<String>> {
        let text = self.text(path)?;
        self.entries(&path.display(), &text, column).map_err(|error| error.at(path.display()))
    }

    /// The word game of these lists, one of which must be given. Without `base`, one list serves as
    /// both; with it, a list replaces that list of `base`.
    pub fn word_game(
        &mut self,
        base: Option<&Game>,
        paths: [Option<&Path>; 2],
        options: &ListOptions,
    ) -> Result<Game> {
        let mut lists = Vec::new();
        for path in paths {
            lists.push(
                path.map(|path| self.list(path, options.column.as_deref()).map(|entries| (path, entries)))
                    .transpose()?,
            );
        }
        let turkish = lists
            .iter()
            .flatten()
            .flat_map(|(_, entries)| entries)
            .any(|entry| entry.contains(['İ', 'ı']) || entry.contains("I\u{307}"));
        let mut length = options.length.map(usize::from).or(base.and_then(Game::length));
        let mut words = |list: Option<(&Path, Vec<String>)>| {
            list.map(|(path, entries)| self.words(path, entries, options, turkish, &mut length)).transpose()
        };
        let (answers, guesses) = (words(lists.remove(0))?, words(lists.remove(0))?);

        let names = |game: &Game, guesses: &[Guess]| {
            guesses.iter().map(|&guess| game.name(guess).to_owned()).collect()
        };
        let (answers, guesses) = match (base, answers, guesses) {
            (Some(base), answers, guesses) => (
                answers.unwrap_or_else(|| names(base, base.answers())),
                guesses.unwrap_or_else(|| names(base, &base.guesses().collect::<Vec<_>>())),
            ),
            (None, Some(answers), guesses) => (answers, guesses.unwrap_or_default()),
            (None, None, guesses) => (guesses.unwrap_or_default(), Vec::new()),
        };
        let files: Vec<_> = paths.iter().flatten().map(|path| path.display().to_string()).collect();
        Game::spelled(answers, guesses, options.letters).map_err(|error| error.at(files.join(" and ")))
    }

    /// The entries that are words of the game, in their stored spelling. Settles `length` if it is open.
    pub(super) fn words(
        &mut self,
        path: &Path,
        mut entries: Vec<String>,
        options: &ListOptions,
        turkish: bool,
        length: &mut Option<usize>,
    ) -> Result<Vec<String>> {
        let file = path.display();
        let mut skip = |entries: &mut Vec<String>, why: &str, unwanted: &mut dyn FnMut(&str) -> bool| {
            let skipped: Vec<String> = entries.extract_if(.., |entry| unwanted(entry)).collect();
            self.skipped(&file, &skipped, why);
        };
        if 2 * entries.iter().filter(|entry| is_wordlike(entry)).count() > entries.len() {
            skip(&mut entries, "not only letters", &mut |entry| !is_wordlike(entry));
        } else {
            skip(&mut entries, "not one word", &mut |entry| {
                entry.is_empty() || entry.contains(|c: char| c.is_whitespace() || c.is_control())
            });
        }
        // In a list that is all in capitals, they do not mark names.
        if options.skip_names && entries.iter().any(|entry| entry.starts_with(char::is_lowercase)) {
            skip(&mut entries, "names", &mut |entry| entry.starts_with(char::is_uppercase));
        }
        for entry in &mut entries {
            *entry = options.letters.normalise(entry, turkish);
            if options.fold_accents {
                *entry = without_accents(entry);
            }
        }

        let letters =
            |word: &str| if word.is_ascii() { word.len() } else { options.letters.split(word).len() };
        let mut lengths = BTreeMap::<usize, usize>::new();
        entries.iter().for_each(|word| *lengths.entry(letters(word)).or_default() += 1);
        let usual =
            lengths.iter().find(|&(_, &count)| 4 * count >= 3 * entries.len()).map(|(&length, _)| length);
        let length = *length.get_or_insert(usual.unwrap_or(5));
        if !lengths.contains_key(&length) {
            let found: Vec<String> = lengths
                .iter()
                .take(12)
                .map(|(length, count)| format!("{} of {length}", count_text(count)))
                .collect();
            return Err(Error::input(match found.is_empty() {
                true => format!("{file} has no words"),
                false => format!(
                    "{file} has no words of {length} letters, but {} (see --length)",
                    found.join(", ")
                ),
            }));
        }
        skip(&mut entries, &format!("not {length} letters long; see --length"), &mut |word| {
            letters(word) != length
        });
        let mut seen = ahash::AHashSet::new();
        skip(&mut entries, "repeats", &mut |word| !seen.insert(word.to_owned()));
        Ok(entries)
    }

    /// The guesses of `game` that a list names.
    pub fn guesses_in(&mut self, game: &Game, path: &Path, column: Option<&str>) -> Result<Vec<Guess>> {
        let text = self.text(path)?;
        // Names can hold spaces and commas, so a file of one name a line is taken as it is.
        let lines: Vec<String> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(String::from)
            .collect();
        let is_plain = game.length().is_none()
            && 2 * lines.iter().filter(|line| game.find(line).is_some()).count() > lines.len();
        let entries = if is_plain {
            lines
        } else {
            self.entries(&path.display(), &text, column).map_err(|error| error.at(path.display()))?
        };
        let (known, unknown): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| game.find(entry).is_some());
        if let (Some(example), true) = (unknown.first(), known.is_empty()) {
            return Err(Error::input(format!(
                "{} has no guess of this game; it starts with `{example}`",
                path.display()
            )));
        }
        self.skipped(path.display(), &unknown, "not in the game");
        Ok(known.iter().filter_map(|entry| game.find(entry)).collect())
    }
}
