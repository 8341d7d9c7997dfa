//! Ranks next guesses, or fixed sets of them: by a one-step score, by play, or exactly.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::sets::Sets;
use super::{By, RankOptions, Ranked, Ranking, Solver, Sort};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess, Mode, Objective, Puzzle};
use crate::matrix::Matrix;
use crate::parallel;
use crate::search::{Among, Context, Event, Start, Status, Stopped, Table, Task, Watch};
use crate::strategy::candidates::LetterCounts;
use crate::strategy::play::{Outcome, Playout};
use crate::strategy::score::{Score, Scorer};
use crate::strategy::{Arena, Policy, Strategy};

/// A [`Ranked`] while it is being worked on.
pub(super) struct Entry {
    guesses: Vec<Guess>,
    score: f64,
    /// `None` unless played out, or if it cannot win within the limit.
    outcome: Option<Outcome>,
    status: Option<Status>,
}

/// The same for a [`Ranking`].
pub(super) struct Standings {
    /// Best first. Where every entry had to be worked out anyway, they are all here.
    rows: Vec<Entry>,
    unit: &'static str,
    is_exhaustive: bool,
}

impl Solver {
    /// The best next guesses at the position of `puzzle`, after any that are forced, or the best fixed sets.
    ///
    /// # Errors
    /// The options do not go together, a guess is illegal or from another game, or the call is cut short
    /// and is not [by safety](By::Safe); or [`Solver::evaluate`] would fail.
    pub fn rank(&self, puzzle: &Puzzle, options: &RankOptions) -> Result<Ranking> {
        self.check(puzzle)?;
        let (candidates, guesses) = (puzzle.open_candidates()?, &options.guesses(puzzle)?);
        let standings = match (&options.by, options.by.score()) {
            (_, Some(score)) => {
                let watch = &self.watch()?;
                self.run(|| {
                    // Scores need only the rows, which are half of a board.
                    let matrix =
                        Matrix::new(&puzzle.game, candidates, self.engine.kernel, self.engine.memory)?;
                    by_score(&matrix, watch, puzzle, guesses, score, options.words, options.top)
                })?
            }
            (By::Safe, _) => return self.rank_safe(puzzle, options),
            (By::Play(player), _) => {
                let policy = &player.policy(puzzle)?;
                self.on_board(puzzle, |arena| by_play(arena, puzzle, options, guesses, policy))?
            }
            (&By::Optimal(objective), _) => {
                self.on_board(puzzle, |arena| exactly(arena, puzzle, options, guesses, objective))?
            }
            _ => by_letters(puzzle, options, &candidates, guesses)?,
        };
        Ok(standings.named(&puzzle.game, options.top))
    }
}

impl RankOptions {
    /// The guesses to choose from, if the options make sense for `puzzle`.
    fn guesses(&self, puzzle: &Puzzle) -> Result<Vec<Guess>> {
        let (guesses, words, is_score) =
            (legal_among(puzzle, &self.only)?, self.words, self.by.score().is_some());
        let (fault, setting) = if self.top == 0 {
            return Err(Error::input("a ranking lists one entry at least"));
        } else if !(1..=3).contains(&words) {
            ("a fixed set has one to three guesses".into(), Setting::Words)
        } else if guesses.len() < words {
            (format!("a set of {words} needs at least that many guesses to choose from"), Setting::Words)
        } else if words > 1 && !is_score && !matches!(self.by, By::Play(_)) {
            ("sets of guesses are ranked by a score of class sizes, or by play".into(), Setting::By)
        } else if is_score && puzzle.mode != Mode::Normal && words + puzzle.first.len() > 1 {
            (
                format!("{} mode can forbid part of a fixed set of guesses; rank by play", puzzle.mode),
                Setting::By,
            )
        } else {
            return Ok(guesses);
        };
        Err(Error::input(fault).see(setting))
    }
}

impl Standings {
    fn sorted(mut self, sort: Sort) -> Self {
        let key = |Outcome { total, worst, won }| match sort {
            Sort::Total => (Reverse(0), 0, total, worst),
            Sort::Won => (Reverse(won), 0, total, worst),
            Sort::Worst => (Reverse(0), worst, total, worst),
        };
        self.rows
            .sort_by_cached_key(|row| (row.outcome.is_none(), row.outcome.map(key), row.guesses.clone()));
        self
    }

    pub(super) fn named(self, game: &Game, top: usize) -> Ranking {
        let named = |Entry { guesses, score, outcome, status }| Ranked {
            guesses: game.names(&guesses),
            score,
            total: outcome.map(|outcome| outcome.total),
            worst: outcome.map(|outcome| outcome.worst),
            won: outcome.map(|outcome| outcome.won),
            status,
        };
        let mut rows: Vec<Ranked> = self.rows.into_iter().map(named).collect();
        let others = rows.split_off(top.min(rows.len()));
        Ranking {
            rows,
            exhaustive: self.is_exhaustive,
            unit: self.unit.into(),
            safety: None,
            others,
            save_error: None,
        }
    }
}

/// The guesses of `only` in list order, which must be legal; or if there are none, all legal ones.
pub(super) fn legal_among(puzzle: &Puzzle, only: &[Guess]) -> Result<Vec<Guess>> {
    only.iter().try_for_each(|&guess| puzzle.check_guess(guess))?;
    let only: BTreeSet<Guess> = only.iter().copied().collect();
    let wanted =
        |guess: &Guess| if only.is_empty() { puzzle.allows(&[], *guess) } else { only.contains(guess) };
    Ok(puzzle.game.guesses().filter(wanted).collect())
}

fn by_letters(
    puzzle: &Puzzle,
    options: &RankOptions,
    candidates: &[Guess],
    guesses: &[Guess],
) -> Result<Standings> {
    if !puzzle.first.is_empty() {
        return Err(Error::input("letter scores take no account of forced guesses").see(Setting::First));
    }
    let by_frequency = matches!(options.by, By::LetterFrequency);
    let words = if by_frequency { puzzle.game.answers() } else { candidates };
    let counts = LetterCounts::new(&puzzle.game, words.iter().copied());
    let counts =
        counts.ok_or_else(|| Error::input("this score goes by letters, which this game does not have"))?;
    let points = |guess| if by_frequency { counts.frequency(guess) } else { counts.matches(guess) };
    let mut scored: Vec<_> = guesses.iter().map(|&guess| (Reverse(points(guess)), guess)).collect();
    scored.sort_unstable();
    let row = |(Reverse(points), guess)| Entry {
        guesses: vec![guess],
        score: points as f64,
        outcome: None,
        status: None,
    };
    Ok(Standings { rows: scored.into_iter().map(row).collect(), unit: "points", is_exhaustive: true })
}

pub(super) fn by_score(
    matrix: &Matrix,
    watch: &Watch,
    puzzle: &Puzzle,
    guesses: &[Guess],
    score: Score,
    words: usize,
    count: usize,
) -> Result<Standings> {
    let (sets, is_exhaustive) = if words == 1 && puzzle.first.is_empty() {
        let mut scored = Scorer::new(score, matrix.width()).all(matrix, &matrix.all(), guesses);
        if count < scored.len() {
            scored.select_nth_unstable(count);
            scored.truncate(count);
        }
        scored.sort_unstable();
        (scored.into_iter().map(|scored| (scored.cost, vec![scored.guess])).collect(), true)
    } else {
        watch.report(Event::Task(Task::ScoringSets));
        Sets { matrix, watch, forced: &puzzle.first, guesses }.best(score, words, count)?
    };
    let row = |(cost, guesses)| Entry {
        guesses,
        score: score.quoted(cost, matrix.width()),
        outcome: None,
        status: None,
    };
    Ok(Standings { rows: sets.into_iter().map(row).collect(), unit: score.unit(), is_exhaustive })
}

fn by_play(
    arena: &Arena,
    puzzle: &Puzzle,
    options: &RankOptions,
    guesses: &[Guess],
    player: &Policy,
) -> Result<Standings> {
    let Context { board, watch, spare_memory, .. } = arena.context;
    let (score, count) = match options.words {
        1 => (player.score.unwrap_or(Score::Entropy), usize::MAX),
        _ => (Score::Entropy, options.shortlist.max(options.top.min(10_000))),
    };
    let Standings { mut rows, unit, .. } =
        by_score(board, watch, puzzle, guesses, score, options.words, count)?;
    let sets = (0..options.words)
        .fold(1.0, |sets, taken| sets * (guesses.len() - taken) as f64 / (taken + 1) as f64);

    let known = Table::new(spare_memory.min(2_000_000_000) / 2);
    let playout = Playout { strategy: player, known: (!player.has_memory).then_some(&known) };
    let left = AtomicUsize::new(rows.len());
    watch.report(Event::Task(Task::Playing(player.spec.clone())));
    let outcomes = parallel::try_map(&rows, |row| {
        let opened = puzzle
            .clone()
            .with_first([puzzle.first.as_slice(), &row.guesses].concat())
            .then_opening(player.opening());
        let outcome = Start::all(board, &opened).iter().try_fold(Outcome::default(), |sum, start| {
            let outcome = arena.at(puzzle, start, 0, |position| playout.from(position))?;
            Ok::<_, Error>(sum.with(outcome, start.set.len(), start.rows.len() as u32))
        })?;
        watch.report(Event::Left(left.fetch_sub(1, Ordering::Relaxed) - 1));
        Ok::<_, Error>(outcome)
    })?;
    rows.iter_mut().zip(outcomes).for_each(|(row, outcome)| row.outcome = Some(outcome));
    Ok(Standings { is_exhaustive: rows.len() as f64 >= sets, rows, unit }.sorted(options.sort))
}

fn exactly(
    arena: &Arena,
    puzzle: &Puzzle,
    options: &RankOptions,
    guesses: &[Guess],
    objective: Objective,
) -> Result<Standings> {
    let (context @ Context { board, watch, .. }, searches) = (arena.context, arena.searches());
    board.expect_sweeps();
    let is_open = options.only.is_empty();
    if is_open && (!puzzle.first.is_empty() || objective != Objective::Average || options.sort != Sort::Total)
    {
        return Err(Error::input(
            "among all guesses, the exact search ranks by the least total alone; with forced guesses, another order or the worst case, name the guesses",
        ).see(Setting::Only));
    }
    let guesses = if is_open {
        searches.best_openers(context, puzzle, options.top, Among::All)?
    } else {
        guesses.to_vec()
    };
    let Standings { mut rows, unit, .. } =
        by_score(board, watch, puzzle, &guesses, Score::Entropy, 1, usize::MAX)?;
    for row in &mut rows {
        let opened = puzzle.clone().with_first([puzzle.first.as_slice(), &row.guesses].concat());
        let solution = searches.solution(context, &opened, objective)?;
        if solution.status == Status::Stopped {
            return Err(Stopped.into());
        }
        row.outcome = solution.tree().map(|tree| Outcome::of(tree, puzzle));
        row.status = Some(solution.status);
    }
    let sort = if objective == Objective::Worst { Sort::Worst } else { options.sort };
    Ok(Standings { rows, unit, is_exhaustive: true }.sorted(sort))
}
