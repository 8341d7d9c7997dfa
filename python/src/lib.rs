//! The native half of `deduce_solver`. It turns values into the library's and back, and the Python half gives them
//! their shape. `_engine.pyi` describes it.

mod bench;
mod call;
mod engine;
mod errors;
mod files;
mod game;
mod position;
mod verify;
mod waiting;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _engine {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        bench::bench,
        call::Call,
        engine::Engine,
        files::{Tree, read, save},
        game::Start,
        position::Position,
        verify::verify,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LICENCES: &str = deduce::files::LICENCES;

    #[pyfunction]
    fn catalogue(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(pythonize::pythonize(py, &deduce::results::Catalogue::built_in())?)
    }
}
