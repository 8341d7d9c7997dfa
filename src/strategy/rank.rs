//! Ranks next guesses, or fixed sets of them: by a one-step score, by play, or exactly.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::candidates::LetterCounts;
use super::play::{Outcome, Playout};
use super::position::Arena;
use super::score::{Score, Scorer};
use super::sets::Sets;
use super::{Player, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Mode, Objective, Puzzle};
use crate::matrix::Matrix;
use crate::search::{Context, Engine, Searches, Start, Status, Stopped, Table, Watch};

/// What guesses are ranked by.
pub enum By {
    Score(Score),
    LetterFrequency,
    LetterMatch,
    Play(Player),
    Optimal(Objective),
}

/// Which figure of a played-out guess comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Sort {
    /// The fewest guesses in total
    Total,
    /// The most games won within the limit
    Won,
    /// The shortest longest game
    Worst,
}

pub struct Request {
    pub by: By,
    /// The guesses in each set.
    pub words: usize,
    pub sort: Sort,
    /// The guesses to consider; all legal ones if empty.
    pub only: Vec<Guess>,
    pub top: usize,
    /// How many sets of two or three to play out.
    pub shortlist: usize,
}

#[derive(Debug, Clone)]
pub struct Ranked {
    pub guesses: Vec<Guess>,
    /// The one-step score, as people quote it.
    pub score: f64,
    /// `None` unless played out, or if it cannot win within the limit.
    pub outcome: Option<Outcome>,
}

pub struct Ranking {
    /// Best first. Where every entry had to be worked out anyway, they are all here.
    pub rows: Vec<Ranked>,
    /// What `score` measures.
    pub unit: &'static str,
    /// Whether nothing that was left out could be better.
    pub is_exhaustive: bool,
}

impl Engine {
    pub(crate) fn rank(&self, puzzle: &Puzzle, request: &Request) -> Result<Ranking> {
        let candidates = puzzle.open_candidates()?;
        let guesses = &request.guesses(puzzle)?;
        match &request.by {
            By::LetterFrequency | By::LetterMatch => by_letters(puzzle, request, &candidates, guesses),
            &By::Score(score) => self.run(|| {
                if puzzle.mode != Mode::Normal && request.words + puzzle.first.len() > 1 {
                    let mode = puzzle.mode;
                    return Err(Error::input(format!(
                        "{mode} mode can forbid part of a fixed set of guesses; use --by play"
                    )));
                }
                let matrix = Matrix::new(&puzzle.game, candidates, self.kernel, self.memory)?;
                by_score(&matrix, &self.watch(), puzzle, guesses, score, request.words, request.top)
            }),
            By::Play(player) => {
                self.on_board(puzzle, |context| by_play(context, puzzle, request, guesses, player))
            }
            &By::Optimal(objective) => {
                self.on_board(puzzle, |context| exactly(context, puzzle, request, guesses, objective))
            }
        }
    }
}

impl Request {
    fn guesses(&self, puzzle: &Puzzle) -> Result<Vec<Guess>> {
        let guesses = legal_among(puzzle, &self.only)?;
        if guesses.len() < self.words {
            return Err(Error::input(format!(
                "--words {} needs at least that many guesses to choose from",
                self.words
            )));
        }
        if self.words > 1 && !matches!(self.by, By::Score(_) | By::Play(_)) {
            return Err(Error::input("--words goes with a score of class sizes, or with --by play"));
        }
        Ok(guesses)
    }

    fn sorted(&self, mut rows: Vec<Ranked>) -> Vec<Ranked> {
        let key = |Outcome { total, worst, won }| match self.sort {
            Sort::Total => (Reverse(0), 0, total, worst),
            Sort::Won => (Reverse(won), 0, total, worst),
            Sort::Worst => (Reverse(0), worst, total, worst),
        };
        rows.sort_by_cached_key(|row| (row.outcome.is_none(), row.outcome.map(key), row.guesses.clone()));
        rows
    }
}

/// The guesses of `only` in list order, which must be legal; or if there are none, all legal ones.
pub(super) fn legal_among(puzzle: &Puzzle, only: &[Guess]) -> Result<Vec<Guess>> {
    only.iter().try_for_each(|&guess| puzzle.check_next(guess))?;
    let only: BTreeSet<Guess> = only.iter().copied().collect();
    let wanted =
        |guess: &Guess| if only.is_empty() { puzzle.allows(&[], *guess) } else { only.contains(guess) };
    Ok(puzzle.game.guesses().filter(wanted).collect())
}

fn by_letters(
    puzzle: &Puzzle,
    request: &Request,
    candidates: &[Guess],
    guesses: &[Guess],
) -> Result<Ranking> {
    if !puzzle.first.is_empty() {
        return Err(Error::input("letter scores take no account of forced guesses; leave out --first"));
    }
    let by_frequency = matches!(request.by, By::LetterFrequency);
    let words = if by_frequency { puzzle.game.answers() } else { candidates };
    let counts = LetterCounts::new(&puzzle.game, words.iter().copied());
    let counts =
        counts.ok_or_else(|| Error::input("this score goes by letters, which this game does not have"))?;
    let points = |guess| if by_frequency { counts.frequency(guess) } else { counts.matches(guess) };
    let mut scored: Vec<_> = guesses.iter().map(|&guess| (Reverse(points(guess)), guess)).collect();
    scored.sort_unstable();
    let row = |(Reverse(points), guess)| Ranked { guesses: vec![guess], score: points as f64, outcome: None };
    Ok(Ranking { rows: scored.into_iter().map(row).collect(), unit: "points", is_exhaustive: true })
}

pub(super) fn by_score(
    matrix: &Matrix,
    watch: &Watch,
    puzzle: &Puzzle,
    guesses: &[Guess],
    score: Score,
    words: usize,
    count: usize,
) -> Result<Ranking> {
    let (sets, is_exhaustive) = if words == 1 && puzzle.first.is_empty() {
        let mut scored = Scorer::new(score, matrix.width()).all(matrix, &matrix.all(), guesses);
        if count < scored.len() {
            scored.select_nth_unstable(count);
            scored.truncate(count);
        }
        scored.sort_unstable();
        (scored.into_iter().map(|scored| (scored.cost, vec![scored.guess])).collect(), true)
    } else {
        watch.report(|state| state.task = "scoring sets".into());
        Sets { matrix, watch, forced: &puzzle.first, guesses }.best(score, words, count)?
    };
    let row = |(cost, guesses)| Ranked { guesses, score: score.quoted(cost, matrix.width()), outcome: None };
    Ok(Ranking { rows: sets.into_iter().map(row).collect(), unit: score.unit(), is_exhaustive })
}

fn by_play(
    context: Context,
    puzzle: &Puzzle,
    request: &Request,
    guesses: &[Guess],
    player: &Player,
) -> Result<Ranking> {
    let Context { board, watch, .. } = context;
    let (score, count) = match request.words {
        1 => (player.score.unwrap_or(Score::Entropy), usize::MAX),
        _ => (Score::Entropy, request.shortlist.max(request.top.min(10_000))),
    };
    let Ranking { mut rows, unit, .. } =
        by_score(board, watch, puzzle, guesses, score, request.words, count)?;
    let sets = (0..request.words)
        .fold(1.0, |sets, taken| sets * (guesses.len() - taken) as f64 / (taken + 1) as f64);

    let (arena, known) = (Arena::new(context), Table::new(board.spare_memory.min(2_000_000_000) / 2));
    let playout = Playout { strategy: player, known: (!player.has_memory).then_some(&known) };
    let left = AtomicUsize::new(rows.len());
    watch.report(|state| state.task = format!("playing {}", player.spec));
    rows.par_iter_mut().with_max_len(1).try_for_each(|row| {
        let opened = puzzle
            .clone()
            .with_first([puzzle.first.as_slice(), &row.guesses].concat())
            .then_opening(player.opening());
        row.outcome =
            Some(Start::all(board, &opened).iter().try_fold(Outcome::default(), |sum, start| {
                let outcome = arena.at(puzzle, start, 0, |position| playout.from(position))?;
                Ok::<_, Error>(sum.with(outcome, start.set.len(), start.rows.len() as u32))
            })?);
        watch.report(|state| state.left = Some((left.fetch_sub(1, Ordering::Relaxed) - 1, "openers")));
        Ok::<(), Error>(())
    })?;
    Ok(Ranking { is_exhaustive: rows.len() as f64 >= sets, rows: request.sorted(rows), unit })
}

fn exactly(
    context: Context,
    puzzle: &Puzzle,
    request: &Request,
    guesses: &[Guess],
    objective: Objective,
) -> Result<Ranking> {
    let Context { board, watch, .. } = context;
    context.board.expect_sweeps();
    let searches = Searches::new(context);
    let is_open = request.only.is_empty();
    if is_open && (!puzzle.first.is_empty() || objective != Objective::Average || request.sort != Sort::Total)
    {
        return Err(Error::input(
            "--by optimal finds the least totals; with --first, --sort or --minimize worst it needs --only",
        ));
    }
    let guesses = if is_open {
        searches.best_openers(context, puzzle, request.top, |_| true)?
    } else {
        guesses.to_vec()
    };
    let Ranking { mut rows, unit, .. } =
        by_score(board, watch, puzzle, &guesses, Score::Entropy, 1, usize::MAX)?;
    for row in &mut rows {
        let opened = puzzle.clone().with_first([puzzle.first.as_slice(), &row.guesses].concat());
        let solution = searches.solution(context, &opened, objective)?;
        if solution.status == Status::Stopped {
            return Err(Stopped.into());
        }
        row.outcome = solution.tree().map(|tree| Outcome::of(tree, puzzle));
    }
    let request = Request {
        by: By::Optimal(objective),
        only: Vec::new(),
        sort: if objective == Objective::Worst { Sort::Worst } else { request.sort },
        ..*request
    };
    Ok(Ranking { rows: request.sorted(rows), unit, is_exhaustive: true })
}
