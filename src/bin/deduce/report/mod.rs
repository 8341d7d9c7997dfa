//! Results as people read them: sentences, tables and charts. Nothing here prints.

pub mod advice;
pub mod bars;
pub mod benchmark;
pub mod ending;
pub mod evaluation;
pub mod grid;
pub mod log;
pub mod plot;
pub mod ranking;
pub mod records;
pub mod review;
pub mod rows;
pub mod solution;
pub mod style;
pub mod table;
pub mod verdict;
pub mod words;
