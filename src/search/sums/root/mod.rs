//! A whole search for the least total or the least loss: the books that a long run keeps at the root.
//!
//! | File | Its job |
//! |---|---|
//! | [`solve`] | from a puzzle to its solution and its proof |
//! | [`run`] | the lower bound of each start, and the checkpoint |
//! | [`openers`] | the record of each opener |
//! | [`anytime`], with [`repair`] and [`polish`] | how a run that may be cut short spends its time |
//! | [`scribe`] | its proof, a part at a time |
//! | [`ranking`] | the best few openers |

mod anytime;
mod openers;
mod polish;
mod ranking;
mod repair;
mod run;
mod scribe;
mod solve;

pub use openers::{Fact, Facts};
pub use ranking::{Among, OpenerLog};
pub use repair::Repairs;
pub use run::Run;
