//! The games that come with the crate. `data/README.md` credits the lists.

use crate::error::{Error, Result};
use crate::game::{Game, Guess, Letters, Rules, suggestion};

/// The game that `build.rs` precomputes.
pub const DEFAULT_GAME: &str = "wordle";

/// Each built-in game or family of games, and what it is.
pub const GAMES: [(&str, &str); 3] = [
    ("wordle", "Wordle with the answers known since 2023: 3,158 answers, 14,855 guesses"),
    ("wordle-2022", "Wordle as of August 2022: 2,309 answers, 14,855 guesses"),
    ("wordle-2021", "the original Wordle: 2,315 answers, 12,972 guesses"),
];

macro_rules! data {
    ($file:literal) => {
        include_str!(concat!("../../data/", $file))
    };
}

/// A game made of two lists, each a word a line in list order.
struct Listed {
    name: &'static str,
    answers: &'static str,
    guesses: &'static str,
}

static WORDLE_GUESSES: &str = data!("wordle/guesses.txt");

static LISTED: [Listed; 3] = [
    Listed { name: DEFAULT_GAME, answers: data!("wordle/answers.txt"), guesses: WORDLE_GUESSES },
    Listed { name: "wordle-2022", answers: data!("wordle/answers-2022.txt"), guesses: WORDLE_GUESSES },
    Listed {
        name: "wordle-2021",
        answers: data!("wordle/answers-2021.txt"),
        guesses: data!("wordle/guesses-2021.txt"),
    },
];

impl Listed {
    fn game(&self) -> Result<Game> {
        let words = |list: &str| list.lines().map(String::from).collect();
        Game::spelled(words(self.answers), words(self.guesses), Letters::Graphemes, Rules::Tiles)
    }

    fn has_guesses_of(&self, game: &Game) -> bool {
        game.letters().is_some() && self.guesses.lines().eq(game.guesses().map(|guess| game.name(guess)))
    }

    fn has_answers(&self, game: &Game, answers: &[Guess]) -> bool {
        self.answers.lines().eq(answers.iter().map(|&answer| game.name(answer)))
    }
}

impl Game {
    /// A game that comes with the crate: `wordle`, `wordle-2022` or `wordle-2021`.
    ///
    /// # Errors
    /// There is no game of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        if let Some(listed) = LISTED.iter().find(|listed| listed.name == name) {
            return listed.game();
        }
        let names = GAMES.map(|(name, _)| name);
        Err(Error::input(format!(
            "there is no game `{name}` (the games are {}){}",
            names.join(", "),
            suggestion(&name, names)
        )))
    }
}

/// The limit on guesses that a built-in game is played with.
pub fn default_limit(name: &str) -> Option<u32> {
    name.trim().to_lowercase().starts_with("wordle").then_some(6)
}

/// Are these the guesses and the answers of the default game?
pub fn is_default_game(game: &Game, answers: &[Guess]) -> bool {
    LISTED[0].has_answers(game, answers) && LISTED[0].has_guesses_of(game)
}

/// The options that name `game`, if it equals a built-in one.
pub fn built_in_name(game: &Game) -> Option<String> {
    let all_answers = game.answers().len() == game.guesses().len();
    LISTED.iter().filter(|listed| listed.has_guesses_of(game)).find_map(|listed| {
        if listed.has_answers(game, game.answers()) {
            Some(listed.name.to_owned())
        } else {
            all_answers.then(|| format!("{} --all-answers", listed.name))
        }
    })
}
