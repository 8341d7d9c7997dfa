//! The format of checkpoints, which `docs/formats.md` describes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Checkpoint;
use crate::catalogue::identified;
use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle};
use crate::search::{Decided, Fact, Facts, Job, Kind, Ledger, Record, Shard};
use crate::tree::record::{PuzzleRecord, check_format, checksum, parse_json};
use crate::tree::{NodeRecord, Outcome, Tree};

const FORMAT: &str = "deduce-checkpoint";
const VERSION: u32 = 5;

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
    openers: Vec<Vec<(u32, u64, bool)>>,
    depths: Vec<u32>,
    /// Since version 2, as is the next.
    #[serde(default)]
    safe_among: Option<Vec<u32>>,
    #[serde(default)]
    decided: Vec<DecidedRecord>,
    /// Since version 3, as are the next two.
    #[serde(default = "first_release")]
    written_by: BTreeSet<String>,
    #[serde(default)]
    totals: Vec<u64>,
    #[serde(default)]
    played: Option<PlayedRecord>,
    /// Since version 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    safe_words: Option<usize>,
}

fn first_release() -> BTreeSet<String> {
    ["0.1.0".into()].into()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayedRecord {
    by: String,
    entries: Vec<(Vec<u32>, Option<Figures>)>,
}

/// The total, the worst case and the games won. With weights, the weighted total and the lost weight follow.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
enum Figures {
    Plain(u64, u32, u32),
    Weighted(u64, u32, u32, u64, u64),
}

impl Figures {
    fn new(Outcome { total, worst, won, cost, lost }: Outcome, puzzle: &Puzzle) -> Self {
        if puzzle.game.has_weights() {
            Self::Weighted(total, worst, won, cost, lost)
        } else {
            Self::Plain(total, worst, won)
        }
    }

    fn outcome(self, games: usize) -> Outcome {
        match self {
            Self::Plain(total, worst, won) => {
                Outcome { total, worst, won, cost: total, lost: (games as u64).saturating_sub(won.into()) }
            }
            Self::Weighted(total, worst, won, cost, lost) => Outcome { total, worst, won, cost, lost },
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecidedRecord {
    depth: u32,
    start: usize,
    safe: Vec<u32>,
    lost: Vec<u32>,
}

fn numbers<'a>(guesses: impl IntoIterator<Item = &'a Guess>) -> Vec<u32> {
    guesses.into_iter().map(|guess| guess.number()).collect()
}

fn misfit() -> Error {
    Error::invalid("it does not fit its own puzzle")
}

fn opener(puzzle: &Puzzle, number: u32) -> Result<Guess> {
    puzzle.game.numbered(number).filter(|&guess| puzzle.allows(&[], guess)).ok_or_else(misfit)
}

fn openers<All: FromIterator<Guess>>(puzzle: &Puzzle, numbers: Vec<u32>) -> Result<All> {
    numbers.into_iter().map(|number| opener(puzzle, number)).collect()
}

impl Checkpoint {
    /// Reads what [`Checkpoint::to_bytes`] or a run has written.
    ///
    /// # Errors
    /// It is damaged, or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        check_format(bytes, FORMAT, VERSION)?;
        let file: CheckpointFile = parse_json(bytes)?;
        if file.checksum != checksum(file.body.get()) {
            return Err(Error::invalid("its checksum does not match"));
        }
        let body: Body = parse_json(file.body.get().as_bytes())?;
        let mut puzzle = body.puzzle.into_puzzle(None)?;
        puzzle.game = identified(puzzle.game);

        let tree = body.tree.map(|nodes| Tree::from_records(puzzle.clone(), &nodes)).transpose()?;
        let tree = tree.map(|tree| tree.aiming_at(body.objective));
        let mut ledger = Ledger::default();
        for DecidedRecord { depth, start, safe, lost } in body.decided {
            ledger.add(
                depth,
                start,
                Decided { safe: openers(&puzzle, safe)?, refuted: openers(&puzzle, lost)? },
            );
        }
        let is_whole = |tree: &Tree| tree.verify().is_ok_and(|verdict| verdict.tree().is_some());
        if !tree.iter().all(is_whole) || !ledger.is_consistent() || !body.shard.iter().all(Shard::is_valid) {
            return Err(misfit());
        }
        let fact = |(number, lower, is_exact)| Ok((opener(&puzzle, number)?, Fact { lower, is_exact }));
        let facts = |records: Vec<_>| records.into_iter().map(fact).collect::<Result<_>>().map(Facts);
        let games = puzzle.candidates().len();
        let entry = |(numbers, figures): (_, Option<Figures>)| {
            Ok((openers(&puzzle, numbers)?, figures.map(|figures| figures.outcome(games))))
        };
        let (kind, entries) = match (body.safe_among, body.played) {
            (Some(numbers), Some(PlayedRecord { entries, .. }))
                if let Some(words @ 2..=3) = body.safe_words =>
            {
                (Kind::SafeSets(words, openers(&puzzle, numbers)?), entries)
            }
            (Some(numbers), _) => (Kind::SafeOpeners(openers(&puzzle, numbers)?), Vec::new()),
            (_, Some(PlayedRecord { by, entries })) => (Kind::Ranking(by), entries),
            _ => (Kind::Tree, Vec::new()),
        };
        let record = Record {
            trees: tree.into_iter().collect(),
            facts: body.openers.into_iter().map(facts).collect::<Result<_>>()?,
            totals: body.totals,
            depths: body.depths,
            ledger,
            played: entries.into_iter().map(entry).collect::<Result<_>>()?,
        };
        let job = Job { puzzle, objective: body.objective, kind, shard: body.shard };
        Ok(Self { job, record, versions: body.written_by, is_finished: body.finished })
    }

    /// The checkpoint as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Job { puzzle, objective, kind, shard }, record) = (&self.job, &self.record);
        let openers = |facts: &Facts| {
            facts.0.iter().map(|(guess, fact)| (guess.number(), fact.lower, fact.is_exact)).collect()
        };
        let decided = |(&(depth, start), Decided { safe, refuted }): (&(u32, usize), &Decided)| {
            DecidedRecord { depth, start, safe: numbers(safe), lost: numbers(refuted) }
        };
        let entry = |(guesses, outcome): (&Vec<Guess>, &Option<Outcome>)| {
            (numbers(guesses), outcome.map(|outcome| Figures::new(outcome, puzzle)))
        };
        let played =
            |by: &str| PlayedRecord { by: by.into(), entries: record.played.iter().map(entry).collect() };
        let (safe_among, safe_words, played) = match kind {
            Kind::Tree => (None, None, None),
            Kind::SafeOpeners(among) => (Some(numbers(among)), None, None),
            Kind::SafeSets(words, among) => {
                (Some(numbers(among)), Some(*words), Some(played("any sure win")))
            }
            Kind::Ranking(by) => (None, None, Some(played(by))),
        };
        let body = Body {
            objective: *objective,
            shard: *shard,
            finished: self.is_finished,
            puzzle: PuzzleRecord::new(puzzle),
            tree: record.trees.iter().min_by_key(|tree| tree.rank(*objective)).map(Tree::records),
            openers: record.facts.iter().map(openers).collect(),
            depths: record.depths.clone(),
            safe_among,
            decided: record.ledger.0.iter().map(decided).collect(),
            written_by: self.versions.iter().cloned().chain([env!("DEDUCE_BUILD").into()]).collect(),
            totals: record.totals.clone(),
            played,
            safe_words,
        };
        let file = serde_json::value::to_raw_value(&body).and_then(|body| {
            let checksum = checksum(body.get());
            serde_json::to_vec(&CheckpointFile { format: FORMAT.into(), version: VERSION, checksum, body })
        });
        file.expect("its keys are all text")
    }
}
