//! The options that say how to compute. None of them changes a finished result.

use clap::Args;
use deduce::{Engine, Game, Result, Solver};

use super::values::parse_size;

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The SIMD kernel: avx512, avx2, neon or portable [default: the best that the CPU has]
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// The most that matrices and tables may take, such as 2G [default: half the memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<usize>,
}

impl MachineOptions {
    pub fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new().with_threads(self.threads.map_or(0, usize::from));
        if let Some(bytes) = self.memory {
            engine = engine.with_memory(bytes);
        }
        match &self.kernel {
            Some(name) => engine.with_kernel(name),
            None => Ok(engine),
        }
    }

    pub fn solver(&self, game: &Game) -> Result<Solver> {
        Ok(self.engine()?.solver(game))
    }
}
