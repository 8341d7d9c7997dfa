//! Times a Python function beside the library's kernels.

use std::time::Duration;

use deduce::{BenchOptions, Benchmark};
use pyo3::prelude::*;

use crate::call::{Fields, fields};
use crate::engine::copied;
use crate::errors::{InputError, exception};
use crate::game::Start;

/// An error of the library's, or an exception of the function's.
struct Failure(PyErr);

impl From<deduce::Error> for Failure {
    fn from(error: deduce::Error) -> Self {
        Self(exception(&error))
    }
}

/// `kernel` gets the columns of a position, as the bytes of 32-bit numbers.
#[pyfunction]
pub fn bench<'py>(
    start: &Start,
    score: &str,
    seconds: f64,
    kernel: &Bound<'py, PyAny>,
) -> PyResult<Fields<'py>> {
    let (py, mut options) = (kernel.py(), BenchOptions::default());
    options.least_time = Duration::try_from_secs_f64(seconds)
        .map_err(|_| InputError::new_err("the seconds are a number from 0 up"))?;
    let call = |columns: &[u32]| kernel.call1((copied(py, bytemuck::cast_slice(columns))?,))?.extract();
    let found = Benchmark::beside(start.game(), &options, score, |columns| call(columns).map_err(Failure));
    fields(py, &found.map_err(|Failure(raised)| raised)?)
}
