//! Solves small games of each kind on every kernel, and panics on a wrong result.
//!
//! It needs no files, no clock and no threads, so it runs on every target that the library builds for.

use deduce::{AdviceOptions, Engine, ErrorKind, EvalOptions, Mode, Objective, Player, Proof, Puzzle, Result};

/// The least value of `puzzle`, by way of a proof that has been written, read and checked.
fn proven(engine: &Engine, puzzle: &Puzzle, objective: Objective) -> Result<u32> {
    let solution = engine.clone().with_proof(true).solve(puzzle, objective)?;
    let bytes = solution.proof().expect("it was asked for").to_bytes();
    assert!(Proof::from_bytes(&bytes, None)?.verify()?.is_optimal());
    Ok(solution.lower_bound as u32)
}

fn check(engine: &Engine) -> Result<()> {
    let pegs = Puzzle::built_in("mastermind:3x4")?;
    assert_eq!(proven(engine, &pegs, Objective::Average)?, 206);
    assert_eq!(proven(engine, &pegs, Objective::Worst)?, 4);

    let equations = Puzzle::built_in("nerdle:6")?;
    assert_eq!(proven(engine, &equations, Objective::Average)?, 544);
    assert_eq!(proven(engine, &equations.clone().with_mode(Mode::Strict), Objective::Worst)?, 4);
    let players = [Player::named("optimal")];
    let played = engine.solver(equations.game()).evaluate(&equations, &players, &EvalOptions::default())?;
    assert_eq!(played.results[0].total, 544);

    let start = Puzzle::built_in("wordle")?;
    let position = start.clone().with_rows(start.game().parse_rows(&["tarse=BBYBB", "colin=BYBYB"])?.0);
    let advice = engine.solver(start.game()).advise(&position, &AdviceOptions::default())?;
    assert_eq!((advice.best.as_deref(), advice.total), (Some("prior"), Some(9)));

    // The size of this matrix passes 32 bits.
    let huge = Puzzle::built_in("mastermind:5x9")?;
    let solver = engine.clone().with_memory(u32::MAX as usize).solver(huge.game());
    let refusal = solver.evaluate(&huge, &players, &EvalOptions::default()).map(drop);
    assert_eq!(refusal.map_err(|error| error.kind()), Err(ErrorKind::TooLarge));
    Ok(())
}

fn main() -> Result<()> {
    let vectors =
        if cfg!(target_family = "wasm") { Engine::new().with_kernel("simd128")? } else { Engine::new() };
    check(&vectors)?;
    check(&Engine::new().with_kernel("portable")?)
}
