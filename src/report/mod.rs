//! Results as people read them: sentences, tables and charts. Nothing here prints.

pub mod bars;
pub mod solution;
pub mod style;
pub mod verdict;
pub mod words;
