//! One-step scores: what a guess is worth by the sizes of its classes alone, and which guesses are best.
//!
//! A [`Contest`] keeps the best guesses so far, and says what another must achieve to join them. Each kind of
//! game has its own way to rule out the guesses that cannot, in `letters`, `pegs` and `rows`. Where answers differ in
//! weight, `weighted` rules them out for a [`Balance`].
//!
//! They all rest on one fact. Every built-in score is *convex*: moving an answer from a class to a smaller one
//! never raises its cost. So where some answers can form at most k classes, they cost at least what they
//! would in k even ones. That is a *floor*, and a guess whose floor cannot lead is never scored.

mod balance;
mod best;
mod contest;
mod formula;
mod leaders;
mod letters;
mod own;
mod pegs;
mod rows;
mod scorer;
#[cfg(test)]
mod tests;
mod weighted;

pub(crate) use balance::Balance;
pub(crate) use contest::{Contest, Scored};
pub(crate) use formula::{Cost, Formula};
pub(crate) use leaders::Leaders;
pub use own::Score;
pub(crate) use scorer::{Group, Scorer};
