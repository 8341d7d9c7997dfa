//! Ranks next guesses, or fixed sets of them: by a one-step score, by play, or exactly.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::playoff::{by_play, exactly};
use super::sets::Sets;
use super::solver::unless_stopped;
use super::{By, RankOptions, Ranked, Ranking, Solver, Sort};
use crate::error::{Error, Result, Setting};
use crate::game::{Guess, Mode, Objective, Puzzle};
use crate::matrix::{Allowance, Matrix};
use crate::score::{Balance, Contest, Formula, Scorer};
use crate::search::{Event, Job, Journal, Kind, Status, Task, Watch};
use crate::strategy::candidates::LetterCounts;
use crate::tree::Outcome;
use crate::{parallel, tuning};

/// A [`Ranked`] while it is being worked on.
pub(super) struct Entry {
    pub guesses: Vec<Guess>,
    pub score: f64,
    /// `None` unless played out, or if it cannot win within the limit.
    pub outcome: Option<Outcome>,
    pub status: Option<Status>,
}

/// A [`Ranking`] while it is being worked on.
pub(super) struct Standings {
    /// Best first. Where every entry had to be worked out anyway, they are all here.
    pub rows: Vec<Entry>,
    pub unit: String,
    pub is_exhaustive: bool,
    pub is_stopped: bool,
}

impl Solver {
    /// The best next guesses at the position of `puzzle`, after any that are forced, or the best fixed sets.
    /// If the call is cut short, it has the entries that were finished.
    ///
    /// # Errors
    /// The options do not go together, a guess is illegal or from another game, or the checkpoint is of
    /// another job; or [`Solver::evaluate`] would fail.
    pub fn rank(&self, puzzle: &Puzzle, options: &RankOptions) -> Result<Ranking> {
        self.check(puzzle)?;
        let (candidates, guesses) = (puzzle.open_candidates()?, &options.guesses(puzzle)?);
        let mut journal = None;
        let standings = match (&options.by, options.by.score()) {
            (_, Some(score)) => {
                let watch = &self.watch()?;
                let lenient = watch.lenient();
                let allowance = Allowance { memory: self.engine.memory, is_late: &|| lenient.is_late() };
                self.run(|| {
                    // Sets need only the rows, which are half of a matrix, and single guesses seldom need those.
                    let build =
                        if options.words + puzzle.first.len() == 1 { Matrix::light } else { Matrix::new };
                    let matrix = build(&puzzle.game, candidates, self.engine.kernel, allowance)?;
                    Ok(by_score(&matrix, watch, puzzle, guesses, score, options.words, options.top))
                })
            }
            (By::Safe, _) => return self.rank_safe(puzzle, options),
            (By::Play(player), _) => {
                let policy = &player.policy(puzzle)?;
                let journal =
                    journal.insert(self.journal_of_play(puzzle, &policy.identity, player.objective())?);
                self.on_matrix(puzzle, |arena| by_play(arena, journal, options, guesses, policy))
            }
            (&By::Optimal(objective), _) => {
                let journal = journal.insert(self.journal_of_play(puzzle, "the exact search", objective)?);
                self.on_matrix(puzzle, |arena| exactly(arena, journal, options, guesses))
            }
            _ => by_letters(puzzle, options, &candidates, guesses),
        };
        let standings = unless_stopped(standings)?.unwrap_or_else(Standings::none);
        Ok(Ranking {
            save_error: journal.and_then(|journal| journal.failure()),
            ..standings.named(puzzle, options.top)
        })
    }

    fn journal_of_play(&self, puzzle: &Puzzle, by: &str, objective: Objective) -> Result<Journal> {
        let journal =
            self.journal(Job { kind: Kind::Ranking(by.into()), ..Job::solving(puzzle, objective) })?;
        if journal.job.shard.is_some() {
            Err(Error::input("of all rankings, only that by safety has shards").see(Setting::By))
        } else {
            Ok(journal)
        }
    }
}

impl RankOptions {
    /// The guesses to choose from, if the options make sense for `puzzle`.
    fn guesses(&self, puzzle: &Puzzle) -> Result<Vec<Guess>> {
        let (guesses, words, is_score) =
            (legal_among(puzzle, &self.only)?, self.words, self.by.score().is_some());
        let (fault, setting) = if self.top == 0 {
            return Err(Error::input("a ranking lists one entry at least"));
        } else if self.sort == Sort::Won && puzzle.limit.is_none() {
            ("without a limit on guesses every game is won".into(), Setting::MaxGuesses)
        } else if !(1..=3).contains(&words) {
            ("a fixed set has one to three guesses".into(), Setting::Words)
        } else if guesses.len() < words {
            (format!("a set of {words} needs at least that many guesses to choose from"), Setting::Words)
        } else if words > 1 && !is_score && !matches!(self.by, By::Play(_) | By::Safe) {
            ("sets of guesses are ranked by a score of class sizes, by play or by safety".into(), Setting::By)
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
    /// What there is if the time runs out before the matrix is ready.
    pub fn none() -> Self {
        Self { rows: Vec::new(), unit: "score".into(), is_exhaustive: false, is_stopped: true }
    }

    pub fn sorted(mut self, sort: Sort) -> Self {
        let key = |Outcome { cost, worst, lost, .. }| match sort {
            Sort::Total => (0, cost, worst),
            Sort::Won => (lost, cost, worst),
            Sort::Worst => (worst.into(), cost, worst),
        };
        self.rows
            .sort_by_cached_key(|row| (row.outcome.is_none(), row.outcome.map(key), row.guesses.clone()));
        self
    }

    pub(super) fn named(self, puzzle: &Puzzle, top: usize) -> Ranking {
        let (game, weight) = (&puzzle.game, puzzle.game.weight_of(&puzzle.candidates()));
        let by_weight = |outcome: Option<Outcome>| {
            outcome.map(|outcome| outcome.by_weight(game, weight)).unwrap_or_default()
        };
        let named = |Entry { guesses, score, outcome, status }| Ranked {
            guesses: game.names(&guesses),
            score,
            total: outcome.map(|outcome| outcome.total),
            worst: outcome.map(|outcome| outcome.worst),
            won: outcome.map(|outcome| outcome.won),
            weighted: by_weight(outcome).0,
            lost_weight: by_weight(outcome).1,
            status,
        };
        let mut rows: Vec<Ranked> = self.rows.into_iter().map(named).collect();
        let others = rows.split_off(top.min(rows.len()));
        Ranking {
            rows,
            exhaustive: self.is_exhaustive && !self.is_stopped,
            stopped: self.is_stopped,
            unit: self.unit,
            safety: None,
            others,
            save_error: None,
        }
    }
}

/// The guesses of `only` in list order, which must be legal; or if there are none, all that a strategy may choose.
pub(super) fn legal_among(puzzle: &Puzzle, only: &[Guess]) -> Result<Vec<Guess>> {
    only.iter().try_for_each(|&guess| puzzle.check_guess(guess))?;
    let only: BTreeSet<Guess> = only.iter().copied().collect();
    Ok(if only.is_empty() { puzzle.legal_guesses() } else { only.into_iter().collect() })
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
    Ok(Standings {
        rows: scored.into_iter().map(row).collect(),
        unit: "points".into(),
        is_exhaustive: true,
        is_stopped: false,
    })
}

pub(super) fn by_score(
    matrix: &Matrix,
    watch: &Watch,
    puzzle: &Puzzle,
    guesses: &[Guess],
    score: Formula,
    words: usize,
    count: usize,
) -> Standings {
    if let Some(balance) = Balance::new(&score, matrix, &matrix.all()) {
        return by_weight(
            &balance,
            Sets { matrix, watch, forced: &puzzle.first, guesses },
            &score,
            words,
            count,
        );
    }
    let is_stopped;
    let (sets, is_exhaustive) = if words == 1 && puzzle.first.is_empty() {
        let (scorer, all, lenient) =
            (Scorer::new(score.clone(), matrix.width()), matrix.all(), watch.lenient());
        let scored =
            Contest::new(&scorer, matrix, &all, count).until(&|| lenient.is_late()).among(guesses).winners();
        is_stopped = lenient.is_late();
        (scored.into_iter().map(|scored| (scored.cost, vec![scored.guess])).collect(), true)
    } else {
        watch.report(Event::Task(Task::ScoringSets));
        let (sets, outcome) =
            Sets { matrix, watch, forced: &puzzle.first, guesses }.best(score.clone(), words, count);
        is_stopped = outcome.is_err();
        (sets, outcome == Ok(true))
    };
    let row = |(cost, guesses)| Entry {
        guesses,
        score: score.quoted(cost, matrix.width()),
        outcome: None,
        status: None,
    };
    Standings {
        rows: sets.into_iter().map(row).collect(),
        unit: score.unit().into(),
        is_exhaustive,
        is_stopped,
    }
}

/// Of pairs and triples, only those that do best without weights are scored.
fn by_weight(balance: &Balance, sets: Sets, score: &Formula, words: usize, count: usize) -> Standings {
    let row = |guesses, value| Entry { guesses, score: balance.quoted(value), outcome: None, status: None };
    let (rows, is_exhaustive, is_stopped) = if words == 1 && sets.forced.is_empty() {
        let lenient = sets.watch.lenient();
        let best = balance.best(sets.matrix.places_of(sets.guesses), count, &|| lenient.is_late());
        (
            best.into_iter().map(|scored| row(vec![scored.guess], scored.value)).collect(),
            true,
            lenient.is_late(),
        )
    } else {
        sets.watch.report(Event::Task(Task::ScoringSets));
        let wanted = if words == 1 { usize::MAX } else { count.max(tuning::WEIGHTED_SETS) };
        let (listed, outcome) = sets.best(score.clone(), words, wanted);
        let mut valued = parallel::map(&listed, |(_, set)| {
            (balance.of_all(sets.forced.iter().chain(set).copied()), set.clone())
        });
        valued.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        let rows = valued.into_iter().take(count).map(|(value, set)| row(set, value));
        (rows.collect(), outcome == Ok(true) && listed.len() < wanted, outcome.is_err())
    };
    Standings { rows, unit: format!("{} by weight", score.unit()), is_exhaustive, is_stopped }
}
