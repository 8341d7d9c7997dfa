//! The decision tree, its statistics and its file formats.

mod check;
mod dot;
pub(crate) mod figures;
mod games;
mod html;
mod json;
mod nodes;
mod olson;
mod outcome;
pub(crate) mod playbook;
pub(crate) mod record;
mod replies;
mod selby;
mod sheet;
mod stats;
#[cfg(test)]
mod tests;
mod turns;
mod weighted;

pub use figures::Figures;
pub(crate) use json::NodeRecord;
pub(crate) use nodes::Node;
pub(crate) use outcome::Outcome;
pub use playbook::Playbook;
pub use stats::Stats;
pub use weighted::Weighted;

use crate::error::{Error, Result, Setting};
use crate::game::{Feedback, Game, Guess, Puzzle, Row};

/// A strategy written out in full: the guesses that it plays against each answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    puzzle: Puzzle,
    /// The guesses of each game. None is empty, and the last guess is the answer.
    games: Vec<Vec<Guess>>,
    /// Whether its games may pass the limit.
    pub(crate) plays_on: bool,
}

/// The kinds of file that a tree can be written as. `docs/formats.md` describes them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeFormat {
    /// Our own, and the only one that holds its puzzle too.
    Json,
    /// One game a line.
    Csv,
    /// Alex Selby's, for games with letter tiles.
    Selby,
    /// Jonathan Olson's, for games with letter tiles.
    Olson,
    /// A graph for Graphviz, which cannot be read back.
    Dot,
    /// A page to play along with, which cannot be read back.
    Html,
    /// A table with a row for each turn of each game, which cannot be read back.
    Turns,
    /// A page to print, with only so many guesses of each game. It cannot be read back.
    Sheet(u32),
}

impl TreeFormat {
    pub(crate) fn suiting(self, game: &Game) -> Result<Self> {
        if matches!(self, Self::Selby | Self::Olson) && game.letters().is_none() {
            return Err(Error::input("this format is for games with letter tiles; use .json or .csv"));
        }
        Ok(self)
    }
}

/// Refuses a tree whose games have too many `guesses` in all. Some formats write what games share
/// only once, so a small file could otherwise unfold into gigabytes.
fn check_size(guesses: usize) -> Result<()> {
    const MOST: usize = 20_000_000;
    if guesses > MOST {
        return Err(Error::too_large(format!("the tree's games pass the limit of {MOST} guesses in all")));
    }
    Ok(())
}

impl Tree {
    /// A tree of `games`, which it puts in the order of their answers.
    pub(crate) fn new(puzzle: &Puzzle, mut games: Vec<Vec<Guess>>) -> Self {
        games.sort_by_key(|game| game.last().copied());
        games.iter_mut().flatten().for_each(|guess| *guess = puzzle.game.stamped(*guess));
        Self { puzzle: puzzle.clone(), games, plays_on: false }
    }

    /// The puzzle that this is a strategy for.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The guesses played against each answer, which is the last of them.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &[Guess]> {
        self.games.iter().map(Vec::as_slice)
    }

    /// The opening guess.
    pub fn first(&self) -> Guess {
        self.games[0][0]
    }

    /// The rest of the tree, once its first guess has got `feedback`. There is none after a win, or if no
    /// answer gives that feedback.
    ///
    /// ```
    /// use deduce::{Engine, Game, Objective, Puzzle};
    ///
    /// let game = Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"])?;
    /// let solution = Engine::new().solve(&Puzzle::new(game.clone()), Objective::Worst)?;
    /// let rest = solution.tree().and_then(|tree| tree.after(game.parse_feedback("BBBYB").ok()?));
    /// assert_eq!(rest.map(|tree| game.name(tree.first())), Some("dills"));
    /// # Ok::<(), deduce::Error>(())
    /// ```
    pub fn after(&self, feedback: Feedback) -> Option<Self> {
        let row = Row { guess: self.first(), feedback };
        let fitting =
            self.games().filter(|game| game.len() > 1 && row.fits(&self.puzzle.game, game[game.len() - 1]));
        let games: Vec<Vec<Guess>> = fitting.map(|game| game[1..].to_vec()).collect();
        // The forced guesses before the one that was played were skipped, as the mode forbids them.
        let forced = self.puzzle.first.iter().copied().skip_while(|&forced| forced != row.guess).skip(1);
        let puzzle = self.puzzle.clone().with_rows([self.puzzle.rows(), &[row]].concat()).with_first(forced);
        (!games.is_empty()).then_some(Self { puzzle, games, plays_on: self.plays_on })
    }

    /// How long its games are.
    pub fn stats(&self) -> Stats {
        Stats::new(self.games().map(<[Guess]>::len))
    }

    /// The same games as a strategy for `puzzle`, whose game has the same guesses.
    pub(crate) fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), ..self }
    }

    /// The same games in `game`, which may list its guesses differently.
    pub(crate) fn translated(&self, game: &Game) -> Result<Self> {
        let ours = &self.puzzle.game;
        let guess = |&guess: &Guess| game.guess(ours.name(guess));
        let row = |row: &Row| {
            Ok(Row {
                guess: guess(&row.guess)?,
                feedback: game.parse_feedback(&ours.feedback_text(row.feedback))?,
            })
        };
        let puzzle = Puzzle::new(game.clone())
            .with_rows(self.puzzle.rows.iter().map(row).collect::<Result<Vec<_>>>()?);
        let games = self.games().map(|played| played.iter().map(guess).collect()).collect::<Result<_>>()?;
        Ok(Self::new(&puzzle, games))
    }

    /// The number of guesses in its longest game.
    pub(crate) fn depth(&self) -> u32 {
        self.games().map(<[Guess]>::len).max().unwrap_or(0) as u32
    }

    /// The tree as a file of some format.
    ///
    /// # Errors
    /// The format does not suit the game, or the tree is too deep for it.
    pub fn to_bytes(&self, format: TreeFormat) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let written = match format.suiting(&self.puzzle.game)? {
            TreeFormat::Json => json::write(self, &mut bytes),
            TreeFormat::Csv => games::write(self, &mut bytes),
            TreeFormat::Selby => selby::write(self, &mut bytes),
            TreeFormat::Olson => olson::write(self, &mut bytes),
            TreeFormat::Dot => dot::write(self, &mut bytes),
            TreeFormat::Html => html::write(self, &mut bytes),
            TreeFormat::Turns => turns::write(self, &mut bytes),
            TreeFormat::Sheet(depth) => sheet::write(self, depth, &mut bytes),
        };
        written.map(|()| bytes).map_err(|cause| Error::too_large(cause.to_string()))
    }

    /// Reads a tree in any format, by its content. Only our own format names its puzzle; the others need
    /// `puzzle`, which also supplies a feedback rule that no file can hold. The tree still needs [`Tree::check`].
    pub(crate) fn parse(text: &str, puzzle: Option<&Puzzle>) -> Result<Self> {
        let unnamed =
            || Error::input("this kind of tree does not say which game it is for").see(Setting::Game);
        let given = || puzzle.cloned().ok_or_else(unnamed);
        match text.trim_start() {
            start if olson::matches(start) => olson::read(start, given()?),
            start if json::is_foreign(start) => Err(Error::input(
                "this is JSON, but no tree in our format or in Olson's; write its games one a line, with commas between the guesses",
            )),
            start if start.starts_with('{') => json::read(start, puzzle.map(Puzzle::game)),
            start if ["digraph ", "<!doctype", turns::HEADER].iter().any(|own| start.starts_with(own)) => {
                Err(Error::input("a .tsv, .dot or .html tree cannot be read back; keep a .json beside it"))
            }
            start if selby::matches(start) => selby::read(text, given()?),
            _ => games::read(text, given()?),
        }
    }

    /// A tree as a file lists it, so that faults can be named by their line.
    fn listed(puzzle: Puzzle, games: Vec<Vec<Guess>>) -> Result<Self> {
        if games.is_empty() {
            return Err(Error::invalid("the tree wins no game"));
        }
        Ok(Self { puzzle, games, plays_on: false })
    }
}
