//! Planes of their own for one set, whose subsets are about to be swept many times.
//!
//! A guess makes no more classes of a subset than of the set. With the lanes in that order, a sweep leaves out the
//! guesses that have too few, and those that are left fail together, a window at a time.

use super::{Answer, Bitset, Board, Falling, with_rows};
use crate::game::Guess;
use crate::kernel::{BLOCK, Code, Planes, gather};

/// The lanes that a sweep goes through before it settles how far to go.
const FIRST: usize = BLOCK;

pub struct Focus {
    set: Vec<Answer>,
    /// The guesses that split the set, each after its number of classes, which falls.
    guesses: Vec<(usize, Guess)>,
    planes: Planes,
    /// The first lanes, and the others.
    stages: [Bitset; 2],
}

impl Focus {
    /// The bytes that building one for so many `answers` takes.
    pub fn size(board: &Board, answers: usize) -> usize {
        2 * board.bytes().len() / board.width() * answers
    }

    /// `None` if there is no room for it.
    pub fn new(board: &Board, set: &[Answer]) -> Option<Self> {
        let guesses = board.by_classes(set, &board.lanes.every);
        let planes = with_rows!(board, rows => planes_of(board, set, guesses.iter().map(|&(_, guess)| rows.of(guess))))?;
        let (lanes, first) = (guesses.len(), FIRST.min(guesses.len()));
        Some(Self {
            set: set.to_vec(),
            guesses,
            planes,
            stages: [Bitset::of(lanes, 0..first), Bitset::of(lanes, first..lanes)],
        })
    }

    /// As [`Board::sweep_by_weight`] for a subset and every lane, but for guesses that do not split the whole set.
    pub fn sweep_by_weight(
        &self,
        board: &Board,
        set: &Falling,
        most: u64,
        mut visit: impl FnMut(Guess, u64) -> Option<u64>,
    ) {
        let (answers, weights) = set.weighty();
        if answers.len() < 2 || !self.planes.can_sweep(answers.len()) {
            return board.sweep_by_weight(set, &board.lanes.every, most, visit);
        }
        let column = |answer| Answer(self.set.binary_search(answer).expect("it is a subset") as u16);
        let (columns, mut limit) = (answers.iter().map(column).collect::<Vec<_>>(), Some(most));
        for (stage, end) in self.stages.iter().zip([FIRST, usize::MAX]) {
            let Some(most) = limit else { return };
            let fewest = set.fewest_classes(most);
            let end = self.guesses.partition_point(|&(classes, _)| classes >= fewest).min(end);
            let lanes = &stage.words()[..end.next_multiple_of(BLOCK) / 64];
            if weights[0] == weights[weights.len() - 1] {
                board.kernel.sweep(&self.planes, &columns, lanes, fewest, &mut |lane, classes| {
                    limit = visit(self.guesses[lane].1, (columns.len() - classes) as u64 * weights[0]);
                    limit.map_or(usize::MAX, |most| set.fewest_classes(most))
                });
            } else {
                board.kernel.sweep_weighted(&self.planes, (&columns, weights), lanes, most, &mut |lane| {
                    let guess = self.guesses[lane].1;
                    if let Some(repeats) = board.repeats(guess, set, limit?) {
                        limit = visit(guess, repeats);
                    }
                    limit
                });
            }
        }
    }
}

fn planes_of<'a, C: Code>(
    board: &Board,
    set: &[Answer],
    rows: impl ExactSizeIterator<Item = &'a [C]>,
) -> Option<Planes> {
    let mut cells = vec![C::zeroed(); rows.len() * set.len()];
    rows.zip(cells.chunks_mut(set.len())).for_each(|(row, cells)| gather(row, set, cells));
    Planes::new(board.kernel, &cells.chunks(set.len()).collect::<Vec<_>>(), board.codes(), &|| false).ok()
}
