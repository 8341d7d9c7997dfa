//! Plays a playbook against every deal, from the plain rules. It shares no code with the searches, and does not use
//! that boards can swap places.

use std::collections::BTreeMap;

use super::{Audit, Evidence};
use crate::error::{Error, Result};
use crate::game::boards::deals;
use crate::game::{Feedback, Guess};
use crate::parallel;
use crate::platform::Threads;
use crate::tree::figures::{Elapsed, Lengths, can_be_summed};
use crate::tree::playbook::{Playbook, Situation};
use crate::units::count_text;

const MAX_DEALS: u64 = 5_000_000_000;
/// No replay goes deeper, so that a file cannot fill the stack.
const MAX_TURNS: usize = 500;

/// A game in progress: the candidates of each open board, and the secrets of the others.
#[derive(Clone)]
struct Progress<'a> {
    open: Vec<&'a [Guess]>,
    found: Vec<Guess>,
}

impl Playbook {
    /// Plays it against every deal, from the plain rules alone and on all cores.
    ///
    /// # Errors
    /// No deal fits its rows, or there are too many to play, or a game takes hundreds of guesses.
    pub fn verify(&self) -> Result<Audit> {
        let (boards, game) = (&self.boards, self.boards.game());
        let families = boards.open_families().map_err(Error::into_invalid)?;
        let sizes = families
            .iter()
            .map(|own| (game.weight_of(&own.candidates), own.candidates.len(), own.boards.len()));
        let Some(deals) = deals(&families).filter(|&deals| deals <= MAX_DEALS && can_be_summed(sizes)) else {
            let most = count_text(MAX_DEALS);
            return Err(Error::too_large(format!(
                "it has over {most} deals, or their weights are too large"
            )));
        };
        let open =
            families.iter().flat_map(|family| family.boards.iter().map(|_| family.candidates.as_slice()));
        let (start, mut lengths) = (Progress { open: open.collect(), found: Vec::new() }, Lengths::default());
        Threads::new(0).run(|| self.play(&start, Elapsed::default(), &mut lengths))?;

        let figures = lengths.figures(boards.game(), boards.turns(), self.guess(&start.open, 0));
        assert_eq!(figures.games, deals, "each deal is played once");
        let valid = self.plays_on || figures.won == deals;
        Ok(Audit {
            valid,
            complete: true,
            figures: Some(figures),
            ..Audit::about(Evidence::Playbook, boards.clone())
        })
    }

    /// A forced guess, or a listed one, or the first word of a board that has the fewest words to spare.
    fn guess(&self, open: &[&[Guess]], turn: usize) -> Guess {
        let listed = || {
            let mut candidates: Vec<Vec<Guess>> = open.iter().map(|words| words.to_vec()).collect();
            candidates.sort_unstable();
            self.moves.get(&Situation { turn, candidates }).copied()
        };
        let obvious = || open.iter().map(|words| (words.len() - sharing(open, words), words[0])).min();
        let guess = self.boards.first().get(turn).copied().or_else(listed).or_else(|| Some(obvious()?.1));
        guess.expect("some board is open")
    }

    fn play(&self, progress: &Progress, elapsed: Elapsed, lengths: &mut Lengths) -> Result<()> {
        let game = self.boards.game();
        if progress.open.is_empty() {
            let weight = progress.found.iter().map(|&secret| u128::from(game.weight(secret))).product();
            lengths.add(elapsed, 1, weight, || progress.found.clone());
            return Ok(());
        }
        if elapsed.turns == MAX_TURNS {
            return Err(Error::too_large(format!("a game takes over {MAX_TURNS} guesses")));
        }
        let guess = self.guess(&progress.open, elapsed.turns);
        let by_feedback = |words: &&[Guess]| {
            let mut classes = BTreeMap::<Feedback, Vec<Guess>>::new();
            words
                .iter()
                .for_each(|&secret| classes.entry(game.feedback(guess, secret)).or_default().push(secret));
            classes
        };
        let classes: Vec<_> = progress.open.iter().map(by_feedback).collect();
        let next = Progress { open: Vec::new(), found: progress.found.clone() };
        self.each_feedback(&classes, &next, elapsed.after_guess(classes.len()), lengths)
    }

    /// Goes on with each feedback that the first of `boards` can give, after those that `so_far` has from the others.
    fn each_feedback<'a>(
        &self,
        boards: &'a [BTreeMap<Feedback, Vec<Guess>>],
        so_far: &Progress<'a>,
        elapsed: Elapsed,
        lengths: &mut Lengths,
    ) -> Result<()> {
        let Some((classes, others)) = boards.split_first() else {
            return self.play(so_far, elapsed, lengths);
        };
        let go_on = |(&feedback, words): (&Feedback, &'a Vec<Guess>), lengths: &mut Lengths| {
            // The secrets differ, and boards that share one candidate share all.
            let mut next = so_far.clone();
            match feedback {
                Feedback::WIN if so_far.found.contains(&words[0]) => return Ok(()),
                Feedback::WIN => next.found.push(words[0]),
                _ if sharing(&so_far.open, words) == words.len() => return Ok(()),
                _ => next.open.push(words),
            }
            self.each_feedback(others, &next, elapsed, lengths)
        };
        if elapsed.turns > 1 {
            return classes.iter().try_for_each(|class| go_on(class, lengths));
        }
        let apart = |&class: &_| {
            let mut own = Lengths::default();
            go_on(class, &mut own).map(|()| own)
        };
        parallel::try_map(&classes.iter().collect::<Vec<_>>(), apart)?
            .into_iter()
            .for_each(|own| lengths.merge(own));
        Ok(())
    }
}

/// How many of the `open` boards have these `words` as their candidates.
fn sharing(open: &[&[Guess]], words: &[Guess]) -> usize {
    open.iter().filter(|&&other| other == words).count()
}
