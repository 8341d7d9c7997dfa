//! A whole puzzle as JSON, which is what makes trees and proofs self-contained.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::replies::MatrixRecord;
use crate::error::{Error, ErrorKind, Result};
use crate::game::attributes::Attribute;
use crate::game::{
    Attributes, Game, Guess, Letters, Mode, Peaks, Pegs, Puzzle, Row, Rule, Rules, Script, Spelling,
};

/// The `puzzle` object of `docs/formats.md`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleRecord {
    rules: RulesRecord,
    mode: Mode,
    max_guesses: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    rows: Vec<(String, String)>,
    first: Vec<String>,
    answers: Vec<String>,
    guesses: Vec<String>,
    /// One for each of `answers`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum RulesRecord {
    Tiles {
        letters: Letters,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        digraphs: Vec<String>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        same: BTreeMap<String, Vec<String>>,
    },
    Pegs {},
    /// Words under any rule but tiles.
    Words {
        rule: Rule,
        letters: Letters,
        digraphs: Vec<String>,
        same: BTreeMap<String, Vec<String>>,
    },
    Matrix(MatrixRecord),
    Table {
        attributes: Vec<Attribute>,
    },
    Own {},
}

impl PuzzleRecord {
    pub fn new(puzzle: &Puzzle) -> Self {
        let game = &puzzle.game;
        let name = |guess: Guess| game.name(guess).to_owned();
        Self {
            rules: match game.rules() {
                Rules::Tiles(spelling) => {
                    let Script { letters, digraphs, same, .. } = spelling.script.clone();
                    RulesRecord::Tiles { letters, digraphs, same }
                }
                Rules::Pegs(_) if game.words().is_none() => RulesRecord::Pegs {},
                Rules::Pegs(Pegs { spelling, .. })
                | Rules::Count(_, spelling)
                | Rules::Peaks(Peaks { spelling, .. }) => {
                    let Script { letters, digraphs, same, .. } = spelling.script.clone();
                    RulesRecord::Words {
                        rule: game.rule().expect("words have a rule"),
                        letters,
                        digraphs,
                        same,
                    }
                }
                Rules::Matrix(replies) => RulesRecord::Matrix(MatrixRecord::new(game, replies)),
                Rules::Table(table) => RulesRecord::Table { attributes: table.list.clone() },
                Rules::Own(_) => RulesRecord::Own {},
            },
            mode: puzzle.mode,
            max_guesses: puzzle.limit,
            within: puzzle.within(),
            rows: puzzle.rows.iter().map(|row| (name(row.guess), game.feedback_text(row.feedback))).collect(),
            first: puzzle.first.iter().copied().map(name).collect(),
            answers: game.answers().iter().copied().map(name).collect(),
            guesses: game.guesses().map(name).collect(),
            weights: game
                .has_weights()
                .then(|| game.answers().iter().map(|&answer| game.weight(answer)).collect()),
            avoid: game.names(&puzzle.avoided),
        }
    }

    /// The puzzle, with its guesses in exactly the stored order: proofs refer to them by number.
    /// `own` supplies the feedback function, if the record has none.
    pub fn into_puzzle(self, own: Option<&Game>) -> Result<Puzzle> {
        if self.rules == (RulesRecord::Own {}) && own.is_none() {
            return Err(Error::input(
                "the file uses a program's own feedback rule; check it there, with `Game::verify`",
            ));
        }
        self.read(own).map_err(Error::into_invalid)
    }

    fn read(self, own: Option<&Game>) -> Result<Puzzle> {
        let rules = match self.rules {
            RulesRecord::Tiles { letters, digraphs, same } => {
                Rules::Tiles(Spelling::new(&self.guesses, Script { digraphs, same, ..letters.into() })?)
            }
            RulesRecord::Pegs {} => Rules::Pegs(Pegs::new(Spelling::new(&self.guesses, Letters::Raw)?)),
            RulesRecord::Words { rule, letters, digraphs, same } => {
                Rules::of(rule, Spelling::new(&self.guesses, Script { digraphs, same, ..letters.into() })?)
            }
            RulesRecord::Matrix(matrix) => matrix.game(&self.guesses)?.rules().clone(),
            RulesRecord::Table { attributes } => Rules::Table(Attributes::new(&self.guesses, attributes)?),
            RulesRecord::Own {} => {
                let own = own.filter(|game| game.guesses().map(|guess| game.name(guess)).eq(&self.guesses));
                own.ok_or_else(|| Error::invalid("the file is about another game"))?.rules().clone()
            }
        };
        let game = Game::new(self.guesses, rules)?;
        if let Some(pair) = game.spelling().and_then(Spelling::namesakes) {
            let [first, second] = pair.map(|guess| game.name(guess));
            return Err(Error::invalid(format!(
                "`{first}` and `{second}` are spelled with the same letters"
            )));
        }
        let guess = |name: &String| game.stored_guess(name);
        let row = |(name, text): &(String, String)| {
            Ok(Row { guess: guess(name)?, feedback: game.stored_feedback(text)? })
        };
        let guesses = |names: &[String]| names.iter().map(guess).collect::<Result<Vec<_>>>();
        let answers = guesses(&self.answers)?;
        let listed = game.with_answers(answers.iter().copied())?;
        let weighed = self.weights.map(|weights| with_weights(&listed, answers, weights)).transpose()?;
        let puzzle = Puzzle::new(weighed.unwrap_or(listed))
            .with_mode(self.mode)
            .with_max_guesses(self.max_guesses)
            .with_rows(self.rows.iter().map(row).collect::<Result<Vec<_>>>()?)
            .with_first(guesses(&self.first)?)
            .avoiding(guesses(&self.avoid)?);
        self.within.into_iter().try_fold(puzzle, Puzzle::with_within)
    }
}

fn with_weights(game: &Game, answers: Vec<Guess>, weights: Vec<u64>) -> Result<Game> {
    if weights.len() != answers.len() || answers.len() != game.answers().len() {
        return Err(Error::invalid("`weights` needs one number for each answer"));
    }
    let weights: ahash::AHashMap<Guess, u64> = answers.into_iter().zip(weights).collect();
    game.with_weights(|guess| weights.get(&guess).copied().unwrap_or(0))
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// Is `json` meant to be a file of this format? One that is cut short still is.
pub fn has_format(json: &[u8], format: &str) -> bool {
    let start = String::from_utf8_lossy(&json[..json.len().min(64)]);
    start.contains(&format!("\"{format}\""))
        || parse_json::<Header>(json).is_ok_and(|header| header.format == format)
}

/// Checks that `json` is a whole file of this format, in a version up to `newest`.
pub fn check_format(json: &[u8], format: &str, newest: u32) -> Result<()> {
    let header: Header = parse_json(json)?;
    check_header((&header.format, header.version), format, newest)
}

/// Checks the format and the version that a file has.
pub fn check_header((own, version): (&str, u32), format: &str, newest: u32) -> Result<()> {
    if own != format {
        return Err(Error::input(format!("this is a {own} file, not a {format} file")));
    }
    if !(1..=newest).contains(&version) {
        return Err(Error::input(format!(
            "this {format} file has version {version}; upgrade deduce to read it"
        )));
    }
    Ok(())
}

/// Reads one of our own files, blaming the file for whatever is wrong with it.
pub fn parse_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|cause| damaged(&cause))
}

/// The error for a file of ours that cannot be read.
pub fn damaged(cause: &serde_json::Error) -> Error {
    if cause.is_io() {
        return Error::new(ErrorKind::Io, format!("cannot read the file: {cause}"));
    }
    let state = if cause.is_eof() { "cut short" } else { "damaged" };
    Error::invalid(format!("the file is {state}: {cause}"))
}

/// The XXH3 hash of `json`, as files hold it.
pub fn checksum(json: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(json.as_bytes()))
}
