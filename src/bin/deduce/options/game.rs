//! The options that choose a game, shared by every command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use deduce::files::names_beside;
use deduce::results::Note;
use deduce::{Game, Guess, Letters, Loaded, Recipe, Result, Rule, Source, Weights};

use crate::{messages, output};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// A built-in game, such as wordle-2021, pokedle or mastermind:4x6; `deduce list` shows them
    /// [default: wordle]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Your own list of answers; with --game, it replaces that game's
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Your own list of guesses; the answers are always legal too
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,
    /// Every legal guess can be the answer
    #[arg(long)]
    all_answers: bool,
    /// Past answers, which can come again but are a tenth as likely
    #[arg(long, value_name = "FILE")]
    past: Option<PathBuf>,

    /// Words that are not the answer; they stay legal guesses
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,
    /// How likely each answer is: a file of words and counts, a column of the table or the answers, or `common` for English words
    #[arg(long, value_name = "FILE|COLUMN|common")]
    weights: Option<PathBuf>,
    /// Words never to play as probes; they can still be the answer
    #[arg(long, value_name = "FILE")]
    avoid: Option<PathBuf>,
    /// Probe only with listed answers and everyday English words; `solve` and `hint` say what that costs
    #[arg(long)]
    familiar: bool,
    /// The feedback on the words or codes [default: that of the game, and tiles on your own lists]
    #[arg(long, value_enum)]
    rule: Option<Rule>,
    /// Any game, from a CSV file with a row for each question and a column for each answer, or from a .npy file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "guesses", "table", "rule"])]
    matrix: Option<MatrixFiles>,
    /// A guess-the-thing game from a CSV, TSV or JSON table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "guesses"])]
    table: Option<PathBuf>,
    /// The table's column of names; with A+B, repeated names get their B in brackets [default: `name`, else the first text column without repeats]
    #[arg(long, value_name = "COLUMN", requires = "table")]
    name: Option<String>,
    /// The columns to compare, by equal, order, order:LOW/HIGH, year, close:DISTANCE, set, ignore or A+B=slots [default: inferred]
    #[arg(long, value_name = "COLUMN=RULE,...")]
    compare: Vec<String>,
    /// Keep the rows of a table that pass, such as 'generation<=3'; the signs are = != < <= > >=, and it can be repeated
    #[arg(long = "where", value_name = "COLUMN<=VALUE")]
    filters: Vec<String>,

    #[command(flatten)]
    clues: ClueOptions,

    #[command(flatten)]
    lists: ListOptions,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Clues without rows")]
struct ClueOptions {
    /// The letters whose places you know, with a dot for each other one
    #[arg(long, value_name = ".a...")]
    pattern: Option<String>,

    /// Letters that the answer has somewhere
    #[arg(long, value_name = "LETTERS")]
    has: Vec<String>,

    /// Letters that it does not have, other than those of --pattern and --has
    #[arg(long, value_name = "LETTERS")]
    lacks: Vec<String>,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Reading lists")]
struct ListOptions {
    /// Keep the words of this length [default: the one that nearly all have, else 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=15))]
    length: Option<u8>,
    /// The column that holds the words, by its name or its number
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The column that holds the weights, in --weights or else in the list of answers
    #[arg(long, value_name = "NAME")]
    weight_column: Option<String>,
    /// Leave out the entries that start with a capital
    #[arg(long)]
    skip_names: bool,
    /// Treat accented letters as plain ones
    #[arg(long)]
    fold_accents: bool,
    /// What counts as one letter
    #[arg(long, value_enum, default_value_t)]
    letters: Letters,
    /// Letters that fill one tile together
    #[arg(long, value_name = "ij,ll,...")]
    digraphs: Vec<String>,
    /// Read the letter A as B; katakana=hiragana names the whole script
    #[arg(long, value_name = "A=B,...")]
    same: Vec<String>,
    /// The encoding of your files, such as utf-8 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

/// The file of a matrix, and that of its names if it needs one.
#[derive(Clone, PartialEq)]
pub struct MatrixFiles {
    pub cells: PathBuf,
    names: Option<PathBuf>,
}

impl From<OsString> for MatrixFiles {
    fn from(path: OsString) -> Self {
        Self { names: names_beside(&path), cells: path.into() }
    }
}

impl MatrixFiles {
    pub fn paths(&self) -> Vec<&Path> {
        [self.cells.as_path()].into_iter().chain(self.names.as_deref()).collect()
    }
}

impl GameOptions {
    /// The files that the game is read from.
    pub fn inputs(&self) -> Vec<&Path> {
        let lists = [
            &self.answers,
            &self.guesses,
            &self.past,
            &self.exclude,
            &self.table,
            &self.weights,
            &self.avoid,
        ];
        lists
            .into_iter()
            .filter_map(Option::as_deref)
            .chain(self.matrix.iter().flat_map(MatrixFiles::paths))
            .collect()
    }

    /// The same options, with another game in place of the usual default.
    pub fn or_game(&self, name: &str) -> Self {
        let is_own =
            self.answers.is_some() || self.guesses.is_some() || self.table.is_some() || self.matrix.is_some();
        Self { game: self.game.clone().or_else(|| (!is_own).then(|| name.into())), ..self.clone() }
    }

    /// Reads the game, and prints the notes about that.
    pub fn load(&self) -> Result<Loaded> {
        let read = |path: &Option<PathBuf>| path.as_ref().map(Source::read).transpose();
        let mut recipe = self.lists.recipe();
        recipe.game = self.game.clone();
        recipe.answers = read(&self.answers)?;
        recipe.guesses = read(&self.guesses)?;
        recipe.all_answers = self.all_answers;
        recipe.past = read(&self.past)?;
        recipe.pattern = self.clues.pattern.clone();
        recipe.has = Some(self.clues.has.join(","));
        recipe.lacks = Some(self.clues.lacks.join(","));
        recipe.filters = self.filters.clone();
        recipe.exclude = read(&self.exclude)?;
        recipe.rule = self.rule;
        if let Some(MatrixFiles { cells, names }) = &self.matrix {
            (recipe.matrix, recipe.matrix_names) = (Some(Source::read_proof(cells)?), read(names)?);
        }
        recipe.table = read(&self.table)?;
        recipe.avoid = read(&self.avoid)?;
        recipe.familiar = self.familiar;
        match self.weights.as_deref() {
            Some(value) if value.as_os_str() == "common" => recipe.weights = Some(Weights::Common),
            Some(value) if self.names_a_column(value) => {
                recipe.weight_column = Some(value.display().to_string())
            }
            file => recipe.weights = file.map(Source::read).transpose()?.map(Weights::Listed),
        }
        recipe.name = self.name.clone();
        recipe.compare = self.compare.clone();
        recipe.load().inspect(|loaded| print_notes(&loaded.notes))
    }

    /// Whether this `value` of `--weights` is no file, in a game that has columns.
    fn names_a_column(&self, value: &Path) -> bool {
        let has_columns = self.table.is_some()
            || self.answers.is_some()
            || self.game.as_ref().is_some_and(|game| game.to_lowercase().starts_with("pokedle"));
        has_columns && !value.exists() && value.extension().is_none()
    }

    /// The guesses of `game` that a list names, read as the game's own files are.
    pub fn guesses_in(&self, game: &Game, path: &Path) -> Result<Vec<Guess>> {
        let (guesses, notes) = self.lists.recipe().read_guesses(game, &Source::read(path)?)?;
        print_notes(&notes);
        Ok(guesses)
    }
}

impl ListOptions {
    fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::default();
        recipe.length = self.length.map(usize::from);
        recipe.column = self.column.clone();
        recipe.weight_column = self.weight_column.clone();
        recipe.skip_names = self.skip_names;
        recipe.fold_accents = self.fold_accents;
        recipe.letters = self.letters;
        recipe.digraphs = self.digraphs.clone();
        recipe.same = self.same.clone();
        recipe.encoding = self.encoding.clone();
        recipe
    }
}

fn print_notes(notes: &[Note]) {
    notes.iter().for_each(|note| output::note(messages::harmless(&messages::note(note))));
}
