//! Checks a scoring kernel of your own against the naive loop, and times it beside the built-in ones.

use std::time::Duration;

use deduce::{BenchOptions, Benchmark, Error, Game, Solver};

/// The row whose largest class is the smallest. It leaves a row as soon as that cannot win.
fn minimax(rows: &[&[u8]], columns: &[u32]) -> usize {
    let mut best = (usize::MAX, 0);
    for (at, row) in rows.iter().enumerate() {
        let (mut sizes, mut largest) = ([0; 256], 0);
        for &column in columns {
            let size = &mut sizes[usize::from(row[column as usize])];
            *size += 1;
            largest = largest.max(*size);
            if largest >= best.0 {
                break;
            }
        }
        best = best.min((largest, at));
    }
    best.1
}

fn main() -> Result<(), Error> {
    let game = Game::built_in("mastermind:4x6")?;
    let matrix = Solver::new(&game).matrix(&game)?;
    let rows: Vec<&[u8]> = matrix.bytes().chunks(game.answers().len()).collect();

    let mut options = BenchOptions::default();
    options.least_time = Duration::from_millis(20);
    let found =
        Benchmark::beside(&game, &options, "minimax", |columns| Ok::<_, Error>(minimax(&rows, columns)))?;
    for row in &found.rows {
        let ratio = row.seconds["own"].median / row.seconds[&found.machine.kernel].median;
        println!(
            "{:<22}{:>6} answers: {ratio:.1} times as long as {}",
            row.workload, row.answers, found.machine.kernel
        );
    }
    Ok(())
}
