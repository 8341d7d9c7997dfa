//! The contest in a peg game. Scoring a vector of pegs is quicker than reading their codes would be.

use super::best::Entrants;
use super::contest::{Contest, Scored, Waiting};
use crate::game::{Guess, Spelling};
use crate::kernel::Codes;

/// Enters the guesses of `entrants`. `all` has the code of every guess of the game.
pub fn enter(contest: &mut Contest, spelling: &Spelling, all: &Codes, entrants: &Entrants) {
    let (matrix, length) = (contest.matrix, spelling.length);
    let secrets: Vec<&[u16]> =
        contest.set.iter().map(|&answer| spelling.word(matrix.guess_of(answer))).collect();
    let feedbacks = (length + 1) * (length + 2) / 2 - 1;
    for (guesses, is_probe) in entrants.kinds() {
        if !contest.is_open_to(Waiting { is_probe, from: 0 }) {
            continue;
        }
        // Laying out a guess costs about as much as scoring it against this many secrets.
        const LAYOUT: usize = 32;
        let is_sparse = matrix.overlap(guesses, guesses) * (secrets.len() + LAYOUT)
            < spelling.words().len() * secrets.len();
        let own = is_sparse.then(|| {
            let listed = guesses.numbers();
            let words = listed.iter().map(|&guess| spelling.word(Guess::at(guess as usize)));
            (Codes::new(length, spelling.alphabet.len(), words), listed)
        });
        let codes = own.as_ref().map_or(all, |(codes, _)| codes);
        let guess_at = |lane: usize| own.as_ref().map_or(lane, |(_, listed)| listed[lane] as usize);

        let blocks: Vec<usize> = (0..codes.blocks()).collect();
        contest.share_out(&blocks, Codes::BLOCK, &|heat, blocks| {
            let from = guess_at(blocks[0] * Codes::BLOCK);
            let mut most = heat.largest_class(Waiting { is_probe, from }, feedbacks);
            let blocks = blocks[0]..blocks[0] + blocks.len();
            matrix.kernel.census(codes, blocks, &secrets, most, &mut |lane, sizes| {
                let guess = guess_at(lane);
                if guesses.contains(guess) {
                    let cost = heat.scorer.of_sizes(sizes.iter().map(|&size| size.into()), !is_probe);
                    if heat.offer(Scored { cost, is_probe, guess: Guess::at(guess) }) {
                        most = heat.largest_class(Waiting { is_probe, from: guess + 1 }, feedbacks);
                    }
                }
                most
            });
        });
    }
}
