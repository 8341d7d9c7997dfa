//! A game given as a matrix: a spreadsheet of replies, or a NumPy array with a file of names.

use ahash::AHashMap;
use csv::StringRecord;
use serde::{Deserialize, Serialize};

use super::delimited::{clean, delimiter, each_record, without_guard};
use super::npy;
use super::reader::{Reader, Source};
use crate::error::{Error, Result, Setting};
use crate::game::replies::Draft;
use crate::game::{Game, Guess, Rules};

/// What the rows, the columns and the codes of an array stand for.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    #[serde(default)]
    pub version: u32,
    pub guesses: Vec<String>,
    pub answers: Vec<String>,
    /// The reply of each code. Without it, a code is its own reply.
    pub replies: Option<Vec<String>>,
}

impl Names {
    pub const VERSION: u32 = 1;
}

impl Reader {
    /// The game of a spreadsheet, or of an array that has these `names`.
    pub fn matrix(&mut self, source: &Source, names: Option<&Source>) -> Result<Game> {
        let game = if source.bytes().starts_with(npy::MAGIC) {
            let missing =
                || Error::input(format!("{} is an array, which needs a file of names", source.name));
            from_array(source.bytes(), self.names(names.ok_or_else(|| missing().see(Setting::Matrix))?)?)
        } else {
            from_spreadsheet(&self.decode_any_size(&source.name, source.bytes())?)
        };
        game.map_err(|error| error.at(&source.name))
    }

    fn names(&mut self, source: &Source) -> Result<Names> {
        let fault = |cause| Error::input(format!("{}: {cause}", source.name));
        let names: Names =
            serde_json::from_str(&self.text(source)?).map_err(|cause| fault(cause.to_string()))?;
        match names.version {
            0..=Names::VERSION => Ok(names),
            later => Err(fault(format!("it has version {later}; upgrade deduce to read it"))),
        }
    }
}

fn from_array(bytes: &[u8], Names { guesses, answers, replies, .. }: Names) -> Result<Game> {
    let array = npy::Array::read(bytes)?;
    if array.shape != [guesses.len(), answers.len()] {
        let ([rows, columns], guesses, answers) = (array.shape, guesses.len(), answers.len());
        return Err(Error::input(format!(
            "it is {rows} × {columns}, but has names for {guesses} × {answers}"
        )));
    }
    if let Some(replies) = replies {
        let cells = array.cells().map(|code| code.try_into().unwrap_or(u32::MAX));
        return Game::from_matrix(&guesses, &answers, &replies, cells);
    }
    let mut codes: Vec<i128> = array.cells().collect::<ahash::AHashSet<_>>().into_iter().collect();
    codes.sort_unstable();
    let replies: Vec<String> = codes.iter().map(i128::to_string).collect();
    let cells = array.cells().map(|code| codes.partition_point(|&other| other < code) as u32);
    Game::from_matrix(&guesses, &answers, &replies, cells)
}

fn from_spreadsheet(text: &str) -> Result<Game> {
    let shape = || {
        Error::input(
            "a matrix has a header with any first cell and then the answers, and a row for each question",
        )
    };
    let (mut rows, mut lines) = (None::<Rows>, Vec::new());
    each_record(text, delimiter(text).ok_or_else(shape)?, |number, record| {
        let outcome = match &mut rows {
            Some(rows) => rows.add(record).map(|()| lines.push(number)),
            // A line of one cell is a title.
            None if filled(record) < 2 => Ok(()),
            None => Rows::under(record).map(|new| rows = Some(new)),
        };
        outcome.map_err(|error| error.at(format!("line {number}")))
    })?;
    let game = rows.ok_or_else(shape)?.draft.finish()?;
    match mixed_case(&game) {
        Some((row, [one, other])) => Err(Error::input(format!(
            "line {}: the replies `{one}` and `{other}` differ only in case; write them alike, or tell them apart in another way",
            lines[row]
        ))),
        None => Ok(game),
    }
}

/// The rows of a spreadsheet, as they are read.
struct Rows {
    draft: Draft,
    /// The number of the reply in each cell that has been met, as it stands in the file.
    numbers: AHashMap<String, u32>,
    cells: Vec<u32>,
}

impl Rows {
    fn under(header: &StringRecord) -> Result<Self> {
        let answers: Vec<String> = header.iter().take(filled(header)).skip(1).map(text_of).collect();
        if let Some(column) = answers.iter().position(String::is_empty) {
            return Err(Error::input(format!("column {} has no name", column + 2)));
        }
        Ok(Self { draft: Draft::new(answers)?, numbers: AHashMap::new(), cells: Vec::new() })
    }

    fn add(&mut self, record: &StringRecord) -> Result<()> {
        let (question, width) = (text_of(&record[0]), self.draft.answers().len());
        let found = filled(record).max(record.len().min(1 + width)) - 1;
        if question.is_empty() {
            return Err(Error::input("the first cell is empty, so the question has no name"));
        } else if found != width {
            return Err(Error::input(format!(
                "`{question}` has replies for {found}, but the answers are {width}"
            )));
        }
        self.cells.clear();
        for (column, cell) in record.iter().skip(1).take(width).enumerate() {
            let number = match self.numbers.get(cell) {
                Some(&number) => number,
                None if clean(cell).is_empty() => {
                    let answer = &self.draft.answers()[column];
                    return Err(Error::input(format!("the cell of `{question}` for `{answer}` is empty")));
                }
                None => *self.numbers.entry(cell.into()).or_insert(self.draft.reply(&text_of(cell))?),
            };
            self.cells.push(number);
        }
        self.draft.add(question, &self.cells)
    }
}

fn text_of(cell: &str) -> String {
    without_guard(&clean(cell)).to_owned()
}

/// The cells of `record`, without the empty ones that spreadsheets leave at its end.
fn filled(record: &StringRecord) -> usize {
    record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// A row with two replies that differ only in case, and those. They may be one reply, or may be two.
fn mixed_case(game: &Game) -> Option<(usize, [&str; 2])> {
    let Rules::Matrix(replies) = game.rules() else { return None };
    let lower: Vec<String> = replies.texts.iter().map(|text| text.to_lowercase()).collect();
    let is_mixed = |row| {
        let mut seen = AHashMap::new();
        let texts = replies.to(Guess::at(row))[1..].iter().map(|&reply| reply as usize);
        let mut texts = texts.map(|reply| (&lower[reply], replies.texts[reply].as_str()));
        texts.find_map(|(lower, text)| Some((row, [seen.insert(lower, text)?, text])))
    };
    (0..replies.rows.len()).find_map(is_mixed)
}
