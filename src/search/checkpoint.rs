//! Checkpoints: what a run has established, in a file from which it can resume or be merged.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::average::{Fact, Facts};
use super::worst::{Decided, Ledger};
use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle};
use crate::input::{self, PuzzleRecord};
use crate::tree::{NodeRecord, Tree};

const FORMAT: &str = "deduce-checkpoint";
const VERSION: u32 = 2;
const MAX_SIZE: usize = 500_000_000;

/// One of several runs that share out the openers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From one.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    pub fn holds(self, opener: Guess) -> bool {
        opener.0 % self.of + 1 == self.number
    }

    fn is_valid(&self) -> bool {
        (1..=self.of).contains(&self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        shard.filter(Self::is_valid).ok_or_else(|| Error::input("write I/N with I from 1 to N, as in 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// What one run, or several shards together, have established.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub puzzle: Puzzle,
    pub objective: Objective,
    /// For a list of the safe openers rather than a tree: the openers to decide, or none for all.
    pub safe_among: Option<Vec<Guess>>,
    pub shard: Option<Shard>,
    pub is_finished: bool,
    /// The best tree of each run. They are complete and within the limit.
    pub trees: Vec<Tree>,
    /// For the average: what is known about the openers of each start.
    pub facts: Vec<Facts>,
    /// For the worst case: for each start, the turns that it takes at least, forced guesses
    /// included, if it opens with one of the shard's guesses.
    pub depths: Vec<u32>,
    /// For the worst case: the openers decided at the depths that are still open.
    pub ledger: Ledger,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckpointFile {
    format: String,
    version: u32,
    /// XXH3 of `body` as it is written. A bound that changed unnoticed would be believed.
    checksum: String,
    body: Box<serde_json::value::RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    objective: Objective,
    shard: Option<Shard>,
    finished: bool,
    puzzle: PuzzleRecord,
    tree: Option<Vec<NodeRecord>>,
    openers: Vec<Vec<(u32, u32, bool)>>,
    depths: Vec<u32>,
    /// Since version 2, as is the next.
    #[serde(default)]
    safe_among: Option<Vec<u32>>,
    #[serde(default)]
    decided: Vec<DecidedRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecidedRecord {
    depth: u32,
    start: usize,
    safe: Vec<u32>,
    lost: Vec<u32>,
}

fn guesses<All: FromIterator<Guess>>(numbers: Vec<u32>) -> All {
    numbers.into_iter().map(Guess).collect()
}

fn numbers<'a>(guesses: impl IntoIterator<Item = &'a Guess>) -> Vec<u32> {
    guesses.into_iter().map(|guess| guess.0).collect()
}

fn checksum(body: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(body.as_bytes()))
}

impl Checkpoint {
    pub fn empty(puzzle: &Puzzle, objective: Objective, shard: Option<Shard>) -> Self {
        let (trees, facts, depths, ledger) = Default::default();
        Self {
            puzzle: puzzle.clone(),
            objective,
            safe_among: None,
            shard,
            is_finished: false,
            trees,
            facts,
            depths,
            ledger,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let parsed = Self::parse(&input::read_bytes(path, MAX_SIZE)?);
        parsed
            .map_err(|error| Error::input(format!("{} is not a usable checkpoint: {error}", path.display())))
    }

    pub fn parse(json: &[u8]) -> Result<Self> {
        input::check_format(json, FORMAT, VERSION)?;
        let file: CheckpointFile = input::parse_json(json)?;
        if file.checksum != checksum(file.body.get()) {
            return Err(Error::invalid("its checksum does not match"));
        }
        let Body { objective, shard, finished, puzzle, tree, openers, depths, safe_among, decided } =
            input::parse_json(file.body.get().as_bytes())?;
        let puzzle = puzzle.into_puzzle(None)?;
        let tree = tree.map(|nodes| Tree::from_records(puzzle.clone(), &nodes)).transpose()?;
        let fits = |tree: &Tree| puzzle.turns().is_none_or(|turns| tree.stats().worst() <= turns);
        let is_legal =
            |&guess: &Guess| guess.index() < puzzle.game.guesses().len() && puzzle.allows(&[], guess);
        let (safe_among, mut ledger) = (safe_among.map(guesses::<Vec<_>>), Ledger::default());
        for DecidedRecord { depth, start, safe, lost } in decided {
            ledger.add(depth, start, Decided { safe: guesses(safe), lost: guesses(lost) });
        }
        if !tree.iter().all(|tree| tree.check().is_ok_and(|missing| missing.is_empty()) && fits(tree))
            || !openers.iter().flatten().all(|&(guess, ..)| is_legal(&Guess(guess)))
            || !ledger.0.values().flat_map(|decided| decided.safe.iter().chain(&decided.lost)).all(is_legal)
            || !safe_among.iter().flatten().all(is_legal)
            || !ledger.is_consistent()
            || !shard.iter().all(Shard::is_valid)
        {
            return Err(Error::invalid("it does not fit its own puzzle"));
        }
        let facts = |openers: Vec<_>| {
            Facts(
                openers
                    .into_iter()
                    .map(|(guess, lower, is_exact)| (Guess(guess), Fact { lower, is_exact }))
                    .collect(),
            )
        };
        let (trees, facts) = (tree.into_iter().collect(), openers.into_iter().map(facts).collect());
        Ok(Self { puzzle, objective, safe_among, shard, is_finished: finished, trees, facts, depths, ledger })
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let openers = |facts: &Facts| {
            facts.0.iter().map(|(guess, fact)| (guess.0, fact.lower, fact.is_exact)).collect()
        };
        let decided = |(&(depth, start), Decided { safe, lost }): (&(u32, usize), &Decided)| DecidedRecord {
            depth,
            start,
            safe: numbers(safe),
            lost: numbers(lost),
        };
        let body = Body {
            objective: self.objective,
            shard: self.shard,
            finished: self.is_finished,
            puzzle: PuzzleRecord::new(&self.puzzle),
            tree: self.trees.first().map(Tree::records),
            openers: self.facts.iter().map(openers).collect(),
            depths: self.depths.clone(),
            safe_among: self.safe_among.as_ref().map(numbers),
            decided: self.ledger.0.iter().map(decided).collect(),
        };
        input::write_atomically(path, |out| {
            let body = serde_json::value::to_raw_value(&body)?;
            let file = CheckpointFile {
                format: FORMAT.into(),
                version: VERSION,
                checksum: checksum(body.get()),
                body,
            };
            Ok(serde_json::to_writer(out, &file)?)
        })
    }

    /// What `other` was made for, if that is not what this was.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.puzzle, &other.puzzle);
        let differences = [
            (ours.game != theirs.game, "game"),
            (self.safe_among.is_some() != other.safe_among.is_some(), "command"),
            (self.safe_among != other.safe_among, "choice of guesses"),
            (self.objective != other.objective, "objective"),
            (ours.mode != theirs.mode, "mode"),
            (ours.limit != theirs.limit, "limit on guesses"),
            (ours != theirs, "position or other forced guesses"),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, what)| what)
    }

    /// Joins the finished shards 1/N to N/N into one checkpoint that holds all their work.
    pub fn merge(paths: &[PathBuf]) -> Result<Self> {
        let mut shards =
            paths.iter().map(|path| Ok((path.display(), Self::read(path)?))).collect::<Result<Vec<_>>>()?;
        let (first_name, first) = shards.first().ok_or_else(|| Error::input("there is nothing to merge"))?;
        let shard = |checkpoint: &Self| checkpoint.shard.unwrap_or(Shard { number: 1, of: 1 });
        let of = shard(first).of;
        for (at, (name, checkpoint)) in shards.iter().enumerate() {
            let own = shard(checkpoint);
            let fault = match first.difference(checkpoint) {
                Some(what) => format!("{name} was made for another {what} than {first_name}"),
                None if own.of != of => format!("{name} is shard {own}, but {first_name} is one of {of}"),
                None if shards[..at].iter().any(|(_, other)| shard(other) == own) => {
                    format!("shard {own} is given twice")
                }
                None if !checkpoint.is_finished => {
                    format!("shard {own} ({name}) has not finished; run it again to resume")
                }
                None => continue,
            };
            return Err(Error::input(fault));
        }
        let is_missing = |wanted: &Shard| shards.iter().all(|(_, checkpoint)| shard(checkpoint) != *wanted);
        let missing: Vec<String> = (1..=of)
            .map(|number| Shard { number, of })
            .filter(is_missing)
            .take(20)
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            let more = if missing.len() + shards.len() < of as usize { " and more" } else { "" };
            return Err(Error::input(format!("shards are missing: {}{more}", missing.join(", "))));
        }

        let mut merged = Self { shard: None, ..shards.remove(0).1 };
        for (_, shard) in shards {
            merged.trees.extend(shard.trees);
            for (ours, theirs) in merged.facts.iter_mut().zip(shard.facts) {
                theirs.0.into_iter().for_each(|(guess, fact)| ours.add(guess, fact));
            }
            merged.ledger.merge(shard.ledger);
            merged.depths.truncate(shard.depths.len());
            merged.depths.iter_mut().zip(shard.depths).for_each(|(ours, theirs)| *ours = theirs.min(*ours));
        }
        if !merged.ledger.is_consistent() {
            return Err(Error::input("the shards contradict each other"));
        }
        Ok(merged)
    }
}
