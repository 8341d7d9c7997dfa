//! A stored strategy for several boards, in the format that `docs/formats.md` describes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::{PuzzleRecord, check_format, has_format, parse_json};
use crate::error::{Error, Result};
use crate::game::boards::Row;
use crate::game::{Boards, Game, Guess, Puzzle};
use crate::import::Reader;

const FORMAT: &str = "deduce-playbook";
const VERSION: u32 = 2;

/// A strategy for several boards. A tree would have a leaf for each deal, so this lists a guess for each position
/// instead, and only where that is not the obvious one.
#[derive(Debug, Clone, PartialEq)]
pub struct Playbook {
    pub(crate) boards: Boards,
    pub(crate) moves: BTreeMap<Situation, Guess>,
    /// Whether its games may pass the limit.
    pub(crate) plays_on: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    /// The guesses that the strategy has made.
    pub turn: usize,
    /// The candidates of each open board, all sorted.
    pub candidates: Vec<Vec<Guess>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    puzzle: PuzzleRecord,
    boards: usize,
    rows: Vec<(String, Vec<Option<String>>)>,
    plays_on: bool,
    classes: Vec<Vec<u32>>,
    moves: Vec<(usize, Vec<usize>, u32)>,
}

impl Playbook {
    /// The question that it answers.
    pub fn boards(&self) -> &Boards {
        &self.boards
    }

    /// Whether `bytes` are meant to be a playbook, even a damaged one.
    pub(crate) fn is_format_of(bytes: &[u8]) -> bool {
        let start = Reader::default().decode("the file", &bytes[..bytes.len().min(256)]);
        start.is_ok_and(|start| start.contains(FORMAT)) || has_format(bytes, FORMAT)
    }

    /// The playbook as JSON, with its game.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (boards, game) = (&self.boards, self.boards.game());
        let mut numbers = ahash::AHashMap::new();
        let (mut classes, mut moves) = (Vec::new(), Vec::new());
        for (Situation { turn, candidates }, guess) in &self.moves {
            let mut own = Vec::new();
            for class in candidates {
                own.push(*numbers.entry(class).or_insert_with(|| {
                    classes.push(class.iter().map(|answer| answer.number()).collect());
                    classes.len() - 1
                }));
            }
            moves.push((*turn, own, guess.number()));
        }
        let row = |row: &Row| {
            let texts = row.feedbacks.iter().map(|feedback| feedback.map(|own| game.feedback_text(own)));
            (game.name(row.guess).to_owned(), texts.collect())
        };
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            puzzle: PuzzleRecord::new(&boards.start),
            boards: boards.count(),
            rows: boards.rows().iter().map(row).collect(),
            plays_on: self.plays_on,
            classes,
            moves,
        };
        [serde_json::to_vec(&file).expect("every part has a JSON form"), b"\n".into()].concat()
    }

    /// `own` supplies the feedback function, if the file needs one.
    pub(crate) fn parse(bytes: &[u8], own: Option<&Game>) -> Result<Self> {
        let text = Reader::default().decode_any_size("the file", bytes)?;
        check_format(text.as_bytes(), FORMAT, VERSION)?;
        let file: File = parse_json(text.as_bytes())?;
        let start = file.puzzle.into_puzzle(own)?;
        let boards = position(&start, file.boards, &file.rows).map_err(Error::into_invalid)?;

        let guess = |number: u32| {
            start.game.numbered(number).ok_or_else(|| Error::invalid(format!("there is no guess {number}")))
        };
        let sorted = |class: &Vec<u32>| {
            let mut class = class.iter().copied().map(guess).collect::<Result<Vec<_>>>()?;
            class.sort_unstable();
            Ok(class)
        };
        let classes = file.classes.iter().map(sorted).collect::<Result<Vec<_>>>()?;
        let class = |&at: &usize| {
            classes.get(at).cloned().ok_or_else(|| Error::invalid(format!("there is no class {at}")))
        };
        let mut moves = BTreeMap::new();
        for (turn, own, played) in file.moves {
            if own.len() > file.boards || turn > usize::from(u16::MAX) {
                return Err(Error::invalid("a move has too many boards, or too late a turn"));
            }
            let mut candidates = own.iter().map(class).collect::<Result<Vec<_>>>()?;
            candidates.sort_unstable();
            if moves.insert(Situation { turn, candidates }, guess(played)?).is_some() {
                return Err(Error::invalid("one position has two moves"));
            }
        }
        Ok(Self { boards, moves, plays_on: file.plays_on })
    }
}

/// The forced guesses of `start` come after the `rows`, and its limit is already that of all the boards.
fn position(start: &Puzzle, count: usize, rows: &[(String, Vec<Option<String>>)]) -> Result<Boards> {
    if count < 2 {
        return Err(Error::invalid("a playbook is for two boards or more"));
    }
    let (game, mut boards) = (&start.game, Boards::new(start, count)?.with_max_guesses(start.limit));
    for (guess, texts) in rows {
        let feedbacks =
            texts.iter().map(|text| text.as_ref().map(|text| game.stored_feedback(text)).transpose());
        boards = boards
            .after(Row { guess: game.stored_guess(guess)?, feedbacks: feedbacks.collect::<Result<_>>()? })?;
    }
    boards.start.first.clone_from(&start.first);
    Ok(boards)
}
