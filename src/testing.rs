//! Small random games, and the brute force that the searches are held against.

use std::collections::BTreeMap;

use ahash::AHashMap;
use fastrand::Rng;

use crate::game::{Feedback, Game, Guess, Mode, Puzzle, Row, Rule};
use crate::import::Reader;
use crate::score::{Formula, Score};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub const MODES: [Mode; 4] = [Mode::Normal, Mode::Hard, Mode::Strict, Mode::Candidates];

fn word(rng: &mut Rng, length: usize, letters: u8) -> Vec<u8> {
    (0..length).map(|_| b'a' + rng.u8(..letters)).collect()
}

fn game_of(answers: Vec<Vec<u8>>, guesses: Vec<Vec<u8>>) -> Game {
    let text = |words: Vec<Vec<u8>>| words.into_iter().map(|word| String::from_utf8(word).unwrap());
    Game::from_words(text(answers), text(guesses)).unwrap()
}

/// Uniformly random words over the first `letters` letters.
pub fn word_game(rng: &mut Rng, length: usize, letters: u8, answers: usize, extra: usize) -> Game {
    let mut words = |count| (0..count).map(|_| word(rng, length, letters)).collect();
    game_of(words(answers), words(extra))
}

/// A game rich in words that are one letter apart, which is what makes searches work hard.
pub fn clustered_game(rng: &mut Rng) -> Game {
    let (length, letters) = (rng.usize(2..=4), rng.u8(4..=12));
    let mut answers: Vec<_> = (0..rng.usize(..9)).map(|_| word(rng, length, letters)).collect();
    for _ in 0..rng.usize(1..=3) {
        let (stem, place) = (word(rng, length, letters), rng.usize(..length));
        for _ in 0..rng.usize(3..=8) {
            answers.push(stem.clone());
            answers.last_mut().unwrap()[place] = b'a' + rng.u8(..letters);
        }
    }
    game_of(answers, (0..rng.usize(..20)).map(|_| word(rng, length, letters)).collect())
}

/// A game whose answers differ in only two places, with random words as further guesses.
pub fn grid_game(rng: &mut Rng, answers: usize, extra: usize) -> Game {
    let letters = 2 * answers.isqrt() as u8 + rng.u8(..4);
    let answer = |_| {
        let free = word(rng, 2, letters);
        vec![free[0], b'z', free[1]]
    };
    let answers = (0..answers).map(answer).collect();
    game_of(answers, (0..extra).map(|_| word(rng, 3, letters + 3)).collect())
}

/// A peg game whose answers are all its codes, those that fit some row, or any of them.
fn peg_game(rng: &mut Rng) -> Game {
    let game = Game::built_in(
        rng.choice([
            "mastermind:2x3",
            "mastermind:2x4",
            "mastermind:3x2",
            "mastermind:4x2",
            "mastermind:3x3",
            "mastermind:1x5",
        ])
        .unwrap(),
    )
    .unwrap();
    let (guess, secret) = (rng.choice(game.guesses()).unwrap(), rng.choice(game.guesses()).unwrap());
    match rng.u8(..3) {
        0 if game.answers().len() <= 16 => game,
        1 => game
            .with_answers(
                game.guesses().filter(|&other| Row::scored(&game, guess, secret).fits(&game, other)),
            )
            .unwrap(),
        _ => game.with_answers(rng.choose_multiple(game.guesses(), 12)).unwrap(),
    }
}

/// A table with every rule, in which many rows match in every column.
fn table_game(rng: &mut Rng) -> Game {
    let mut text = "name,kind,size,tags,a,b\n".to_owned();
    for row in 0..rng.usize(3..=14) {
        let [kind, size, a, b] = [2, 3, 2, 2].map(|values| rng.u8(..values));
        text += &format!("thing {row},k{kind},{size},{},t{a},t{b}\n", rng.choice(["x", "x|y", "z"]).unwrap());
    }
    let count = rng.usize(1..=3);
    let compare =
        rng.choose_multiple(["kind=equal", "size=order", "tags=set", "a+b=slots"].map(String::from), count);
    Reader::default().table("test", &text, None, &compare, &[]).unwrap()
}

/// A table whose columns only match or differ.
pub fn plain_table(rng: &mut Rng, rows: usize, columns: usize, values: u8) -> Game {
    let header: Vec<String> = (0..columns).map(|column| format!("c{column}")).collect();
    let mut text = format!("name,{}\n", header.join(","));
    for row in 0..rows {
        let cells: Vec<String> = (0..columns).map(|_| format!("v{}", rng.u8(..values))).collect();
        text += &format!("thing {row},{}\n", cells.join(","));
    }
    let compare: Vec<String> = header.iter().map(|column| format!("{column}=equal")).collect();
    Reader::default().table("test", &text, None, &compare, &[]).unwrap()
}

pub const RULES: [Rule; 5] = [Rule::Tiles, Rule::Pegs, Rule::Places, Rule::Letters, Rule::Peaks];

/// Words that are rich in anagrams, or codes, under any rule.
fn ruled_game(rng: &mut Rng) -> Game {
    let (length, letters, answers, extra) =
        (rng.usize(2..=4), rng.u8(3..=5), rng.usize(3..=10), rng.usize(..8));
    let game = if rng.u8(..4) == 0 { peg_game(rng) } else { word_game(rng, length, letters, answers, extra) };
    let few = game.with_answers(game.answers().iter().copied().take(10)).unwrap();
    few.with_rule(RULES[rng.usize(1..RULES.len())]).unwrap()
}

/// Random replies to some questions, of which a few name an answer.
fn matrix_game(rng: &mut Rng) -> Game {
    let answers: Vec<String> = (0..rng.usize(2..=7)).map(|at| format!("thing {at}")).collect();
    let mut questions: Vec<String> = (0..rng.usize(..7)).map(|at| format!("question {at}")).collect();
    questions.extend(answers.iter().filter(|_| rng.u8(..3) == 0).cloned());
    rng.shuffle(&mut questions);
    let (replies, kinds) = (["no", "yes", "maybe", "never"], rng.u32(2..=4));
    let cells: Vec<u32> = (0..questions.len() * answers.len()).map(|_| rng.u32(..kinds)).collect();
    Game::from_matrix(&questions, &answers, &replies, cells).unwrap()
}

/// A small puzzle under any rule, or of a table or a matrix.
pub fn any_puzzle(rng: &mut Rng) -> Puzzle {
    let games = [clustered_game, clustered_game, peg_game, table_game, ruled_game, matrix_game];
    let game = games[rng.usize(..games.len())](rng);
    puzzle_in(rng, game)
}

/// A small puzzle of words.
pub fn small_puzzle(rng: &mut Rng) -> Puzzle {
    let game = clustered_game(rng);
    puzzle_in(rng, game)
}

/// `game` in any mode that suits it, sometimes with a row played or guesses forced.
fn puzzle_in(rng: &mut Rng, game: Game) -> Puzzle {
    let mode = rng.choice(MODES).filter(|&mode| Puzzle::new(game.clone()).with_mode(mode).check().is_ok());
    let mut puzzle = Puzzle::new(game.clone()).with_mode(mode.unwrap_or_default());
    if rng.u8(..5) == 0 {
        let row =
            Row::scored(&game, *rng.choice(game.answers()).unwrap(), *rng.choice(game.answers()).unwrap());
        puzzle.rows.extend(Some(row).filter(|row| row.feedback != Feedback::WIN));
    }
    if rng.u8(..4) == 0 {
        puzzle.first = (0..rng.usize(1..=2)).map(|_| rng.choice(game.guesses()).unwrap()).collect();
    }
    puzzle
}

/// `puzzle` with weights that have ties, zeros and values past 32 bits.
pub fn weighed(rng: &mut Rng, puzzle: Puzzle) -> Puzzle {
    let choices: &[u64] = rng
        .choice([&[0, 1, 1, 2, 7, 100, 5_000_000_000][..], &[5, 6, 7], &[0, 1], &[1, 1, 1, 9], &[3]])
        .unwrap();
    Puzzle { game: puzzle.game.with_weights(|_| *rng.choice(choices).unwrap()).unwrap(), ..puzzle }
}

/// `puzzle` with about a third of its guesses avoided.
pub fn avoiding(rng: &mut Rng, puzzle: Puzzle) -> Puzzle {
    let avoided: Vec<Guess> = puzzle.game.guesses().filter(|_| rng.u8(..3) == 0).collect();
    puzzle.avoiding(avoided)
}

/// Tries every legal guess at every position, from the plain rules and with no pruning at all.
pub struct BruteForce<'a> {
    puzzle: &'a Puzzle,
    counts_losses: bool,
    known: AHashMap<Position, Option<u64>>,
    /// By the guess and then the secret, from the plain rules.
    feedbacks: Vec<Vec<Feedback>>,
}

/// The candidates, the legal guesses, the forced guesses used and the turns left.
type Position = (Vec<Guess>, Vec<Guess>, usize, u32);

impl<'a> BruteForce<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let game = &puzzle.game;
        let feedbacks =
            game.guesses().map(|guess| game.guesses().map(|secret| game.feedback(guess, secret)).collect());
        Self { puzzle, counts_losses: false, known: AHashMap::new(), feedbacks: feedbacks.collect() }
    }

    /// The least weight that is not won within the limit of `puzzle`.
    pub fn losses(puzzle: &'a Puzzle) -> u64 {
        Self::late(puzzle).unwrap()
    }

    /// The same where it may have spare guesses, which are too late, and after which no game may go on.
    pub fn late(puzzle: &'a Puzzle) -> Option<u64> {
        Self { counts_losses: true, ..Self::new(puzzle) }.total(puzzle.turns_left().unwrap())
    }

    /// The least weighted total within `turns`.
    pub fn total(&mut self, turns: u32) -> Option<u64> {
        let legal = self.puzzle.game.guesses().filter(|&guess| self.puzzle.allows(&[], guess)).collect();
        self.best((self.puzzle.candidates(), legal, 0, turns))
    }

    /// The least number of turns.
    pub fn depth(&mut self) -> u32 {
        (1..).find(|&turns| self.total(turns).is_some()).unwrap()
    }

    /// The least total within `turns`, and the least depth that reaches it.
    pub fn optimum(&mut self, turns: u32) -> Option<(u64, u32)> {
        let total = self.total(turns)?;
        Some((total, (1..).find(|&depth| self.total(depth) == Some(total))?))
    }

    fn best(&mut self, position: Position) -> Option<u64> {
        if let Some(&total) = self.known.get(&position) {
            return total;
        }
        let (puzzle, (set, legal, forced, turns)) = (self.puzzle, &position);
        let total = match puzzle.first.get(*forced) {
            _ if *turns == 0 => {
                (self.counts_losses && puzzle.spare.is_none()).then(|| puzzle.game.weight_of(set))
            }
            Some(&guess) if legal.contains(&guess) => self.play(guess, &position, forced + 1),
            Some(_) => self.best((set.clone(), legal.clone(), forced + 1, *turns)),
            None => {
                let free =
                    legal.iter().filter(|guess| set.contains(guess) || !puzzle.avoided.contains(guess));
                free.filter_map(|&guess| self.play(guess, &position, *forced)).min()
            }
        };
        self.known.insert(position, total);
        total
    }

    fn play(&mut self, guess: Guess, (set, legal, _, turns): &Position, forced: usize) -> Option<u64> {
        let Puzzle { game, mode, .. } = self.puzzle;
        let mut classes = BTreeMap::<Feedback, Vec<Guess>>::new();
        for &secret in set.iter().filter(|&&secret| secret != guess) {
            classes.entry(self.feedbacks[guess.index()][secret.index()]).or_default().push(secret);
        }
        let own = match self.counts_losses {
            true if set.contains(&guess) && Some(*turns) <= self.puzzle.spare => game.weight(guess),
            true => 0,
            false => game.weight_of(set),
        };
        classes.into_iter().try_fold(own, |total, (feedback, class)| {
            let allowed = |&other: &Guess| mode.allows_after(game, Row { guess, feedback }, other);
            Some(
                total
                    + self.best((
                        class,
                        legal.iter().copied().filter(allowed).collect(),
                        forced,
                        turns - 1,
                    ))?,
            )
        })
    }
}

/// A convex score, with its bound.
pub struct Cubes;

impl Score for Cubes {
    fn name(&self) -> &str {
        "cubes"
    }

    fn cost(&self, sizes: &[usize], can_win: bool) -> f64 {
        assert!(sizes.is_sorted_by(|a, b| a >= b) && !sizes.contains(&0));
        sizes.iter().map(|&size| (size as f64).powi(3)).sum::<f64>() - if can_win { 10.0 } else { 0.0 }
    }

    fn bound(&self, evenest: &[usize], can_win: bool) -> Option<f64> {
        Some(self.cost(evenest, can_win))
    }
}

/// A score that no bound could serve: the most classes of odd size, by a probe if possible.
pub struct Odd;

impl Score for Odd {
    fn name(&self) -> &str {
        "odd"
    }

    fn cost(&self, sizes: &[usize], can_win: bool) -> f64 {
        f64::from(u8::from(can_win)) / 2.0 - sizes.iter().filter(|&size| size % 2 == 1).count() as f64
    }
}

/// The value of playing all of `guesses`, straight from the definition; less is better.
pub fn score_of(game: &Game, score: &Formula, guesses: &[Guess], set: &[Guess], is_candidate: bool) -> f64 {
    let mut classes = AHashMap::<Vec<Feedback>, f64>::new();
    for &secret in set {
        *classes.entry(guesses.iter().map(|&guess| game.feedback(guess, secret)).collect()).or_default() +=
            1.0;
    }
    let (largest, squares) =
        classes.values().fold((0.0_f64, 0.0), |(most, sum), &size| (most.max(size), sum + size * size));
    match score {
        Formula::Minimax => largest,
        Formula::ExpectedSize => squares,
        Formula::MostParts => -(classes.len() as f64),
        Formula::Entropy => classes.values().map(|size| size * size.log2()).sum(),
        Formula::Blend { .. } => {
            10.0 * largest + squares / set.len() as f64 + if is_candidate { 0.0 } else { 5.0 }
        }
        Formula::Own(score) => {
            let mut sizes: Vec<usize> = classes.values().map(|&size| size as usize).collect();
            sizes.sort_unstable_by(|a, b| b.cmp(a));
            score.cost(&sizes, is_candidate)
        }
    }
}

/// A clock of its own that goes on by a millisecond whenever it is read, which every step of a search with a time limit does.
/// So a limit counts work, and on one thread it stops a search at the same place on every machine.
macro_rules! ticking_clock {
    () => {{
        static READINGS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        || std::time::Duration::from_millis(READINGS.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    }};
}
pub(crate) use ticking_clock;
