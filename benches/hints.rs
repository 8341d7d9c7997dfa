//! The time of a hint on a warm solver, two rows into the default game.
//!
//! Run it with `cargo bench --bench hints`.

use std::time::Instant;

use deduce::{AdviceOptions, Guess, Puzzle, Result, Row, Solver};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn after(position: &Puzzle, guess: Guess, secret: Guess) -> Result<Puzzle> {
    position.after(Row { guess, feedback: position.game().feedback(guess, secret) })
}

/// Each game opens with `opener`, follows the first hint, and has its second hint timed.
fn measure(opener: &str) -> Result<()> {
    let start = Puzzle::built_in("wordle")?;
    let (game, options) = (start.game(), AdviceOptions::default());
    let (solver, mut times) = (Solver::new(game), Vec::new());
    for &secret in game.answers().iter().step_by(16) {
        let first = after(&start, game.guess(opener)?, secret)?;
        let Some(hint) = solver.advise(&first, &options)?.best else { continue };
        let second = after(&first, game.guess(&hint)?, secret)?;
        let started = Instant::now();
        if !solver.advise(&second, &options)?.solved {
            times.push(started.elapsed());
        }
    }
    times.sort_unstable();
    let [median, ninth, slowest] = [50, 90, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{opener}: {} hints, median {median:.2?}, nine in ten {ninth:.2?}, slowest {slowest:.2?}",
        times.len()
    );
    Ok(())
}

fn main() -> Result<()> {
    ["tarse", "crane", "adieu"].into_iter().try_for_each(measure)
}
