//! The options that say how to compute. None of them changes a finished result.

use clap::Args;

use crate::error::{Error, Result};
use crate::input::parse_size;
use crate::kernel::Kernel;
use crate::search::Engine;

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct RunOptions {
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

impl RunOptions {
    pub fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new().with_threads(self.threads.map_or(0, usize::from));
        engine.memory = self.memory.unwrap_or(engine.memory);
        if let Some(name) = &self.kernel {
            let kernels = Kernel::available();
            let names: Vec<_> = kernels.iter().map(|kernel| kernel.name()).collect();
            let unknown =
                || Error::input(format!("this CPU has no kernel `{name}`; it has {}", names.join(", ")));
            engine.kernel = kernels.into_iter().find(|kernel| kernel.name() == name).ok_or_else(unknown)?;
        }
        Ok(engine)
    }
}
