//! A conversation with the player: with line editing on a terminal, line by line on a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use deduce::{Error, Game, Result};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Editor, Helper};

use crate::messages;
use crate::output::{Output, note, try_print};
use crate::report::style::caution;

pub struct Dialogue {
    editor: Option<Editor<Names, DefaultHistory>>,
    game: Game,
    output: Output,
    /// Whether anyone still reads what is said.
    is_heard: bool,
}

/// What the player typed.
pub enum Reply {
    /// One of the commands that were offered, and what followed it.
    Command(&'static str, String),
    Text(String),
}

impl Dialogue {
    pub fn new(game: &Game, output: Output) -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut editor = is_terminal.then(|| Editor::with_config(config).ok()).flatten();
        editor.iter_mut().for_each(|editor| editor.set_helper(Some(Names(game.clone()))));
        Self { editor, game: game.clone(), output, is_heard: true }
    }

    /// Says `text`; on standard error if standard output is kept for JSON.
    pub fn say(&mut self, text: &str) -> Result<()> {
        if self.output.json {
            note(text.trim_end());
        } else {
            self.is_heard &= try_print(text)?;
        }
        Ok(())
    }

    /// Says what was wrong with a reply.
    pub fn object(&mut self, error: &Error) -> Result<()> {
        self.say(&format!("{}\n", caution(messages::error(error))))
    }

    /// The next reply, or `None` once the player quits or leaves. A command may start with a colon,
    /// and must where it is also a guess.
    pub fn ask(&mut self, prompt: &str, commands: &[&'static str]) -> Option<Reply> {
        let line = std::iter::from_fn(|| self.line(prompt)).find(|line| !line.is_empty())?;
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let is_guess = !word.starts_with([':', '?']) && self.game.guess(word).is_ok();
        let word = word.trim_start_matches(':').to_lowercase();
        match commands.iter().chain(&["quit"]).find(|&&command| command == word && !is_guess) {
            Some(&"quit") => None,
            Some(command) => Some(Reply::Command(command, rest.to_owned())),
            None => Some(Reply::Text(line)),
        }
    }

    fn line(&mut self, prompt: &str) -> Option<String> {
        /// Longer lines than this are cut up, so that a stream without line ends cannot fill the memory.
        const LONGEST: u64 = 4096;
        if !self.is_heard {
            return None;
        }
        if let Some(editor) = &mut self.editor {
            return editor.readline(prompt).ok().map(|line| line.trim().to_owned());
        }
        let mut line = Vec::new();
        io::stdin().lock().take(LONGEST).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        Some(String::from_utf8_lossy(&line).trim().trim_start_matches('\u{feff}').to_owned())
    }
}

/// Completes the names of a game's guesses.
struct Names(Game);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Self(game) = self;
        let meant = game.completions(&line[..cursor]);
        Ok((0, meant.into_iter().map(|guess| format!("{} ", game.name(guess))).collect()))
    }
}

impl Hinter for Names {
    type Hint = String;
}
impl Highlighter for Names {}
impl Validator for Names {}
impl Helper for Names {}
