//! Assembles a game from a built-in one and people's own lists and tables.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::common;
use super::games::{DEFAULT_GAME, POKEDLE, default_limit, identified, on_boards, pokedle};
use crate::error::{Error, Result, Setting};
use crate::game::attributes::Attribute;
use crate::game::{Clues, Game, Guess, Letters, Puzzle, Rule, Rules, Script};
use crate::import::{ListOptions, Note, Reader, Source};

/// What a game is made of. The default is the default game, `wordle`.
///
/// ```
/// use deduce::{Recipe, Source};
///
/// let mut recipe = Recipe::default();
/// recipe.answers = Some(Source::new("words", "Bills, dills, fills, it's"));
/// let loaded = recipe.load()?;
/// assert_eq!(loaded.puzzle.game().answers().len(), 3);
/// assert_eq!(loaded.notes[0].text, "words: skipped 1 entry (not only letters): `it's`");
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    /// The built-in game to start from.
    pub game: Option<String>,
    /// A game of your own to start from instead, such as one with its own rule. Not deserialised.
    #[serde(skip)]
    pub own: Option<Game>,
    /// A list of answers. It replaces that of `game`, or picks among the rows of `table`.
    pub answers: Option<Source>,
    /// A list of guesses, for a word game. The answers are always legal too.
    pub guesses: Option<Source>,
    /// Every legal guess can be the answer.
    pub all_answers: bool,
    /// A list for [`Game::excluding`].
    pub exclude: Option<Source>,
    /// A list of past answers, which can come again but weigh a tenth of what they would.
    pub past: Option<Source>,
    /// The letters whose places are known, with a dot for each other one, as in `.a...`.
    pub pattern: Option<String>,
    /// Letters that the answer has somewhere, each at least as often as it stands here.
    pub has: Option<String>,
    /// Letters that the answer does not have, or no more often than `pattern` or `has` say.
    pub lacks: Option<String>,
    /// How likely each answer is.
    pub weights: Option<Weights>,
    /// The column that holds the weights. Without `weights`, it is a column of the table or of `answers`.
    pub weight_column: Option<String>,
    /// A list for [`Puzzle::avoiding`].
    pub avoid: Option<Source>,
    /// Avoid all probes but familiar ones, which are the listed answers and everyday English words. A solution or a hint then
    /// says what that costs.
    pub familiar: bool,
    /// The feedback rule of the words or codes, in place of their usual one.
    pub rule: Option<Rule>,
    /// A spreadsheet with a row for each question and a column for each answer, or a `.npy` array. It takes the place of `game`.
    pub matrix: Option<Source>,
    /// For such an array, JSON with the names of its `guesses` and `answers`, and perhaps the `replies` of its codes.
    pub matrix_names: Option<Source>,
    /// A CSV, TSV or JSON table, for a guess-the-thing game. It takes the place of `game`.
    pub table: Option<Source>,
    /// The table's column of names. If there is none: `name`, else the first text column without repeats.
    /// With `A+B`, a name that is repeated in A gets its B in brackets.
    pub name: Option<String>,
    /// The table's columns to compare, each as `COLUMN=RULE` or `A+B=slots`. If there are none, they are
    /// inferred. The other rules are `equal`, `order`, `year`, `set`, `ignore` and `close:DISTANCE`; `order:A<B<C` orders categories.
    pub compare: Vec<String>,
    /// Tests such as `generation<=3`, which a table's row must all pass to be in the game. Deserialised as `where`.
    #[serde(rename = "where")]
    pub filters: Vec<String>,
    /// The length of the words to keep. If there is none: the one that nearly all have, else five.
    pub length: Option<usize>,
    /// The column of a list that holds the words, by its name or its number.
    pub column: Option<String>,
    /// Leave out the entries that start with a capital.
    pub skip_names: bool,
    /// Treat accented letters as plain ones.
    pub fold_accents: bool,
    /// What counts as one letter.
    pub letters: Letters,
    /// Letters that fill one tile together, such as `ij`. One text may have several, between commas.
    pub digraphs: Vec<String>,
    /// Tiles to read as others, each as `A=B`, between commas. `katakana=hiragana` names the whole script.
    pub same: Vec<String>,
    /// The encoding of the sources, such as `windows-1251`. If there is none, it is detected.
    pub encoding: Option<String>,
}

/// Where the weights of a [`Recipe`] come from.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Weights {
    /// How familiar each English word is, from 1 to 10, and a hundred times that if it is on the list of answers.
    Common,
    /// A name and a number for each answer. Answers that the list lacks get its least weight.
    Listed(Source),
}

/// What a [`Recipe`] makes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// The start of the game, with the usual limit of the built-in game that it was made from, unless it has another rule.
    pub puzzle: Puzzle,
    /// The boards that the built-in game is played on. [`Question::about`](crate::Question::about) applies them.
    pub boards: usize,
    /// Whether the puzzle keeps to [familiar words](Recipe::familiar).
    pub is_familiar: bool,
    /// What was skipped or assumed on the way.
    pub notes: Vec<Note>,
}

/// A game as it was understood.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// The number of answers.
    pub answers: usize,
    /// The number of guesses.
    pub guesses: usize,
    /// The letters or pegs in a guess.
    pub length: Option<usize>,
    /// How a table's columns are compared, as [`Recipe::compare`] takes it.
    pub compare: Option<String>,
    /// The groups of a table's rows that match in every compared column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twins: Option<Vec<Vec<String>>>,
    /// What the answers weigh together, if they have weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The notes on reading it.
    pub notes: Vec<String>,
}

impl Recipe {
    /// Reads the sources and makes the game.
    ///
    /// # Errors
    /// A source cannot be understood, or the settings do not go together.
    pub fn load(&self) -> Result<Loaded> {
        let mut reader = self.reader()?;
        let listed = self.listed_game(&mut reader)?;
        let game = if self.all_answers { listed.with_all_answers()? } else { listed.clone() };
        let mut game = self.weighed(game, &listed, &mut reader)?;
        if let Some(source) = &self.past {
            game = common::with_past(&game, &reader.guesses_in(&game, source, self.column.as_deref())?)?;
        }
        game = self.with_clues(game, &mut reader)?;
        if let Some(source) = &self.exclude {
            let excluded = reader.guesses_in(&game, source, self.column.as_deref())?;
            match game.excluding(excluded) {
                Ok(rest) => game = rest,
                Err(_) if game.has_clues() => {
                    _ = reader.note(&source.name, "only its words fit the clues, so they count again")
                }
                Err(_) => return Err(Error::input(format!("{} excludes every answer", source.name))),
            }
        }
        let other_rule = self.rule.filter(|&rule| Some(rule) != game.rule());
        let limit = self.built_in().filter(|_| other_rule.is_none()).and_then(default_limit);
        let game = other_rule.map(|rule| game.with_rule(rule)).transpose()?.unwrap_or(game);
        let mut puzzle = Puzzle::new(game).with_max_guesses(limit);
        if let Some(source) = &self.avoid {
            let avoided = reader.any_guesses_in(&puzzle.game, source, self.column.as_deref())?;
            puzzle = puzzle.avoiding(avoided);
        }
        if self.familiar {
            let avoided = [common::unfamiliar(&puzzle.game, &listed)?, puzzle.avoided.to_vec()].concat();
            puzzle = puzzle.avoiding(avoided);
        }
        let boards = self.game.as_deref().and_then(on_boards).map_or(1, |(_, boards)| boards);
        Ok(Loaded { puzzle, boards, is_familiar: self.familiar, notes: reader.notes })
    }

    /// The guesses of `game` that one more list names, read as the recipe's own lists are.
    ///
    /// # Errors
    /// The list cannot be understood, or names no guess of the game.
    pub fn read_guesses(&self, game: &Game, source: &Source) -> Result<(Vec<Guess>, Vec<Note>)> {
        let mut reader = self.reader()?;
        let guesses = reader.guesses_in(game, source, self.column.as_deref())?;
        if guesses.is_empty() {
            return Err(Error::input(format!("{} names no guess", source.name)));
        }
        Ok((guesses, reader.notes))
    }

    fn reader(&self) -> Result<Reader> {
        let encoding = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                let known = "utf-8, utf-16le, latin1 or windows-1251";
                Error::input(format!("there is no encoding `{label}`; try a name such as {known}"))
                    .see(Setting::Encoding)
            })
        };
        Ok(Reader {
            encoding: self.encoding.as_deref().map(encoding).transpose()?,
            has_weights: self.weights.is_some() || self.weight_column.is_some(),
            weight_column: self.weight_column.clone().filter(|_| self.weights.is_none()),
            notes: Vec::new(),
        })
    }

    /// `game` with its weights, if the recipe has any. `listed` is the game before `all_answers` added to it.
    fn weighed(&self, game: Game, listed: &Game, reader: &mut Reader) -> Result<Game> {
        let (names, column) =
            (self.name.as_deref().or(self.column.as_deref()), self.weight_column.as_deref());
        let is_pokedle = self.table.is_none() && !game.columns().is_empty();
        let pokedle =
            is_pokedle.then(|| POKEDLE.text()).transpose()?.map(|text| Source::new("pokedle", text));
        let own =
            self.table.as_ref().or(pokedle.as_ref()).or(self.answers.as_ref()).or(self.guesses.as_ref());
        match (&self.weights, column, own) {
            (None, None, _) => Ok(game),
            (Some(Weights::Common), None, _) => common::weighed(&game, listed),
            (Some(Weights::Listed(source)), ..) => reader.weights(&game, source, None, column),
            (None, _, Some(source)) => reader.weights(&game, source, names, column),
            _ => Err(Error::input("a column of weights needs a file that has it").see(Setting::Weights)),
        }
    }

    fn with_clues(&self, game: Game, reader: &mut Reader) -> Result<Game> {
        let [pattern, has, lacks] =
            [&self.pattern, &self.has, &self.lacks].map(|clue| clue.as_deref().unwrap_or_default());
        if [pattern, has, lacks].concat().trim().is_empty() {
            return Ok(game);
        }
        let clues = Clues::new(&game, pattern, has, lacks)?;
        let narrowed = game.with_clues(&clues)?;
        if game.is_answer(narrowed.answers()[0]) {
            return Ok(narrowed);
        }
        reader.note("the clues", "no answer on the list fits, so every legal guess that does counts");
        common::with_unlisted_weights(&game).with_clues(&clues)
    }

    fn script(&self) -> Result<Script> {
        fn parts(texts: &[String]) -> impl Iterator<Item = &str> {
            texts.iter().flat_map(|text| text.split([',', '،'])).filter(|part| !part.trim().is_empty())
        }
        let mut script = Script::from(self.letters);
        parts(&self.digraphs).try_for_each(|digraph| script.join(digraph))?;
        for pair in parts(&self.same) {
            let (from, to) = pair
                .split_once('=')
                .ok_or_else(|| Error::input(format!("`{pair}` is not A=B")).see(Setting::Same))?;
            script.equate(from, to)?;
        }
        Ok(Script { is_folded: self.fold_accents, ..script })
    }

    /// The built-in game that the recipe starts from, if any.
    fn built_in(&self) -> Option<&str> {
        let has_lists = self.answers.is_some() || self.guesses.is_some();
        let named = self.game.as_deref().map(|name| on_boards(name).map_or(name, |(game, _)| game));
        named
            .or((!has_lists).then_some(DEFAULT_GAME))
            .filter(|_| self.table.is_none() && self.matrix.is_none() && self.own.is_none())
    }

    /// The game of the table, the matrix or the name, before any list changes it.
    fn base(&self, reader: &mut Reader) -> Result<Option<Game>> {
        match (&self.table, self.built_in()) {
            _ if self.matrix.is_some() && (self.table.is_some() || self.game.is_some()) => {
                Err(Error::input("a matrix takes the place of a table or a built-in game")
                    .see(Setting::Matrix))
            }
            (Some(source), _) => {
                let text = reader.text(source)?;
                reader
                    .table(&source.name, &text, self.name.as_deref(), &self.compare, &self.filters)
                    .map(Some)
            }
            (None, Some(name)) if let Some(game) = pokedle(name, &self.compare, &self.filters) => {
                game.map(Some)
            }
            _ if !self.filters.is_empty() => {
                Err(Error::input("only a table, or pokedle, has columns to choose rows by")
                    .see(Setting::Where))
            }
            _ if !self.compare.is_empty() => {
                Err(Error::input("only a table, or pokedle, has columns to compare").see(Setting::Compare))
            }
            (None, Some(name)) => Game::built_in(name).map(Some),
            (None, None) if let Some(source) = &self.matrix => {
                reader.matrix(source, self.matrix_names.as_ref()).map(Some)
            }
            (None, None) => Ok(self.own.clone()),
        }
    }

    fn listed_game(&self, reader: &mut Reader) -> Result<Game> {
        let for_words = ListOptions {
            length: self.length,
            column: None,
            skip_names: self.skip_names,
            script: self.script()?,
        };
        let changes_tiles = !self.digraphs.is_empty() || !self.same.is_empty();
        let column = self.column.as_deref();
        match (self.base(reader)?, &self.answers, &self.guesses) {
            (Some(base), ..) if changes_tiles && base.letters().is_none() => Err(Error::input("only a word game has tiles to join or to equate").see(Setting::Same)),
            (Some(_), None, None) if !changes_tiles && (self.fold_accents || for_words != ListOptions::default()) => Err(Error::input(
                "a length, and the rules for names, accents and letters, say how to read your own lists; for other lengths try the game english:6",
            ).see(Setting::Game)),
            (Some(base), None, None) if !changes_tiles => Ok(base),
            (Some(base), Some(answers), None) if base.letters().is_none() => {
                base.with_answers(reader.guesses_in(&base, answers, column)?)
            }
            (Some(base), ..) if base.letters().is_none() => {
                Err(Error::input("only a word game takes a list of guesses; this game has its own").see(Setting::Guesses))
            }
            (base, answers, guesses) => {
                let sources = [answers.as_ref(), guesses.as_ref()];
                let game = reader.word_game(base.as_ref(), sources, &ListOptions { column, ..for_words })?;
                // A title stands for a game's limit too, which lists alone do not bring.
                Ok(if self.built_in().is_some() { identified(game) } else { game })
            }
        }
    }
}

impl Loaded {
    /// The figures of the game, and the notes.
    pub fn describe(&self) -> Description {
        let game = &self.puzzle.game;
        let table = if let Rules::Table(table) = game.rules() { Some(table) } else { None };
        let compare = table.map(|table| table.list.iter().map(Attribute::text).collect::<Vec<_>>().join(","));
        Description {
            answers: game.answers().len(),
            guesses: game.guesses().len(),
            length: game.length(),
            compare,
            twins: table
                .map(|table| table.twins(game.guesses()).iter().map(|group| game.names(group)).collect()),
            weight: game.has_weights().then(|| game.weight_of(game.answers())),
            notes: self.notes.iter().map(Note::to_string).collect(),
        }
    }
}
