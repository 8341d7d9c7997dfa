//! A log of many games, as JSON lines or as a spreadsheet.

use serde_json::Value;

use super::sheet::{Sheet, Wanted};
use super::{Reader, Source};
use crate::error::{Error, Result};

const IDS: [&str; 5] = ["id", "game", "gameid", "episode", "episodeid"];
const SECRETS: [&str; 5] = ["secret", "answer", "target", "solution", "secretword"];
const GUESSES: [&str; 4] = ["guesses", "guess", "moves", "rows"];
const FEEDBACKS: [&str; 2] = ["feedbacks", "feedback"];

/// One game as a log has it.
#[derive(Debug, Default, PartialEq)]
pub struct Logged {
    /// Where it begins.
    pub line: usize,
    pub id: Option<String>,
    pub secret: Option<String>,
    /// Guesses or rows. A text can hold several.
    pub guesses: Vec<String>,
    pub feedbacks: Vec<String>,
    /// Why its line cannot be read.
    pub fault: Option<String>,
    /// Whether it has a line for each guess.
    is_by_turn: bool,
}

impl Logged {
    /// `fields` are the titles and the texts of one line. A title can come again, or end in the number of a turn.
    fn new(line: usize, fields: impl Iterator<Item = (String, String)>) -> Self {
        let mut game = Self { line, ..Self::default() };
        for (title, text) in fields.filter(|(_, text)| !text.trim().is_empty()) {
            let name = title.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            game.is_by_turn |= title.trim().eq_ignore_ascii_case("guess");
            match name.as_str() {
                name if IDS.contains(&name) => game.id = Some(text),
                name if SECRETS.contains(&name) => game.secret = Some(text),
                name if GUESSES.contains(&name) => game.guesses.push(text),
                name if FEEDBACKS.contains(&name) => game.feedbacks.push(text),
                _ => {}
            }
        }
        game
    }

    fn of_json(line: usize, record: serde_json::Result<Value>) -> Self {
        let Ok(Value::Object(record)) = record else {
            return Self { line, fault: Some("the line is not a JSON object".into()), ..Self::default() };
        };
        let fields = record.iter().flat_map(|(key, value)| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
            items.iter().filter(|item| !item.is_null()).map(move |item| (key.clone(), text(item)))
        });
        Self::new(line, fields)
    }
}

impl Reader {
    /// The games of a log. Lines with one guess each make one game while they have the same id and secret.
    pub fn log(&mut self, source: &Source) -> Result<Vec<Logged>> {
        let text = self.text(source)?;
        let lines: Vec<Logged> = if let Ok(records) = serde_json::from_str::<Vec<Value>>(&text) {
            records.into_iter().zip(1..).map(|(record, number)| Logged::of_json(number, Ok(record))).collect()
        } else if text.lines().any(|line| line.trim_start().starts_with('{')) {
            let filled = text
                .lines()
                .zip(1..)
                .filter(|(line, _)| !line.trim().is_empty() && !line.starts_with(['#', '/']));
            filled
                .map(|(line, number)| {
                    Logged::of_json(number, serde_json::from_str(line.trim_end_matches([',', ' '])))
                })
                .collect()
        } else {
            let is_title = |cell: &&str| {
                !Logged::new(0, [(cell.to_string(), "a".into())].into_iter()).guesses.is_empty()
            };
            let sheet = Sheet::of(&text, Wanted::TABLE).map_err(|error| error.at(&source.name))?;
            let mut lines = sheet.rows.iter().skip_while(|line| !sheet.row(line).any(|cell| is_title(&cell)));
            let titles: Vec<String> =
                lines.next().into_iter().flat_map(|line| sheet.row(line)).map(String::from).collect();
            lines
                .map(|line| {
                    Logged::new(line.number, titles.iter().cloned().zip(sheet.row(line).map(String::from)))
                })
                .collect()
        };
        if lines.iter().all(|line| line.guesses.is_empty()) {
            let fault = "has no game: each needs `guesses`, with its `secret` or their `feedback`";
            return Err(Error::input(format!("{} {fault}", source.name)));
        }
        let mut games: Vec<Logged> = Vec::new();
        for line in lines {
            match games.last_mut() {
                Some(game)
                    if game.is_by_turn
                        && line.is_by_turn
                        && (&game.id, &game.secret) == (&line.id, &line.secret) =>
                {
                    game.guesses.extend(line.guesses);
                    game.feedbacks.extend(line.feedbacks);
                }
                _ => games.push(line),
            }
        }
        Ok(games)
    }
}
