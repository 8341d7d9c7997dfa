//! The options that say how to compute. None of them changes a finished result.

use clap::Args;
use deduce::{Engine, Game, Result, Solver};

use super::values::{Memory, parse_memory};

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The SIMD kernel: avx512, avx2, neon or portable [default: the best that the CPU has]
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// The most that matrices, tables and proofs may take: a size such as 2G, or a share [default: 1/2]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<Memory>,
}

impl MachineOptions {
    pub fn engine(&self) -> Result<Engine> {
        let engine = Engine::new().with_threads(self.threads.map_or(0, usize::from));
        let engine = match self.memory {
            Some(Memory::Bytes(bytes)) => engine.with_memory(bytes),
            Some(Memory::Share(share)) => engine.with_memory_share(share),
            None => engine,
        };
        match &self.kernel {
            Some(name) => engine.with_kernel(name),
            None => Ok(engine),
        }
    }

    pub fn solver(&self, game: &Game) -> Result<Solver> {
        Ok(self.engine()?.solver(game))
    }
}
