//! Solves small games of each kind on every kernel, and panics on a wrong result.
//!
//! It needs no files, no clock and no threads, so it runs on every target that the library builds for.

use deduce::{AdviceOptions, Engine, ErrorKind, EvalOptions, Objective, Player, Proof, Puzzle, Result};

/// The least value of `puzzle`, by way of a proof that has been written, read and checked.
fn proven(engine: &Engine, puzzle: &Puzzle, objective: Objective) -> Result<u32> {
    let solution = engine.clone().with_proof(true).solve(puzzle, objective)?;
    let bytes = solution.proof().expect("it was asked for").to_bytes();
    assert!(Proof::from_bytes(&bytes, None)?.verify()?.is_optimal());
    Ok(solution.lower_bound())
}

fn check(engine: &Engine) -> Result<()> {
    let pegs = Puzzle::built_in("mastermind:4x4")?;
    assert_eq!(proven(engine, &pegs, Objective::Average)?, 905);
    assert_eq!(proven(engine, &pegs, Objective::Worst)?, 4);

    let start = Puzzle::built_in("wordle-2021")?;
    let (game, solver) = (start.game(), engine.solver(start.game()));
    let opened = start.clone().with_first([game.guess("salet")?]);
    assert_eq!(solver.solve(&opened, Objective::Average)?.lower_bound(), 7920);
    let played = solver.evaluate(&start, &[Player::named("entropy")], &EvalOptions::default())?;
    assert_eq!(played.results[0].first, "soare");
    let position = start.after(game.row("salet=BBYBB")?)?;
    let advice = solver.advise(&position, &AdviceOptions::default())?;
    assert_eq!(advice.total, Some(proven(engine, &position, Objective::Average)?.into()));

    // The size of this matrix passes 32 bits.
    let huge = Puzzle::built_in("mastermind:5x9")?;
    let refusal = engine.clone().with_memory(u32::MAX as usize).solve(&huge, Objective::Worst).map(drop);
    assert_eq!(refusal.map_err(|error| error.kind()), Err(ErrorKind::TooLarge));
    Ok(())
}

fn main() -> Result<()> {
    let vectors =
        if cfg!(target_family = "wasm") { Engine::new().with_kernel("simd128")? } else { Engine::new() };
    check(&vectors)?;
    check(&Engine::new().with_kernel("portable")?)
}
