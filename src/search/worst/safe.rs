//! Every opener after which some strategy always wins within the limit.

use std::collections::BTreeSet;

use parking_lot::Mutex;

use super::open::{Goal, Open};
use super::{Decided, Ledger, Worst};
use crate::game::{Guess, Puzzle};
use crate::search::{Event, Journal, Node, Start, Stopped};

/// What is known of the openers that were asked about.
pub struct Safety {
    /// The safe openers, in list order.
    pub safe: Vec<Guess>,
    /// How many are neither safe nor refuted, because the search was stopped.
    pub undecided: usize,
}

struct Survey<'a> {
    search: Worst<'a>,
    journal: &'a Journal,
    depth: u32,
    ledger: Mutex<Ledger>,
}

impl Worst<'_> {
    /// Decides each of `openers`, played after the forced guesses of the journal's puzzle, within `depth`.
    pub fn safe_openers(&self, journal: &Journal, depth: u32, openers: &[Guess]) -> Safety {
        let (matrix, puzzle) = (self.context.matrix, &journal.job.puzzle);
        self.announce(depth);
        self.clusters();
        let survey = Survey { search: *self, journal, depth, ledger: journal.earlier.ledger.clone().into() };
        let (mut not_refuted, mut undecided) = (openers.to_vec(), BTreeSet::new());
        for (at, start) in Start::all(matrix, puzzle).iter().enumerate() {
            let Decided { safe, refuted } = survey.of_start(puzzle, at, start, &not_refuted);
            not_refuted.retain(|opener| !refuted.contains(opener));
            undecided.extend(not_refuted.iter().filter(|opener| !safe.contains(opener)).copied());
        }
        let (undecided, safe): (Vec<_>, _) =
            not_refuted.into_iter().partition(|opener| undecided.contains(opener));
        survey.save(undecided.is_empty());
        Safety { safe, undecided: undecided.len() }
    }
}

impl Survey<'_> {
    /// Decides `openers` at one start, as far as the time allows.
    fn of_start(&self, puzzle: &Puzzle, at: usize, start: &Start, openers: &[Guess]) -> Decided {
        let (matrix, node) = (self.search.context.matrix, start.node(self.depth));
        let known = || self.ledger.lock().0.get(&(self.depth, at)).cloned().unwrap_or_default();
        let earlier = known();
        let is_new = |opener: &Guess| !earlier.safe.contains(opener) && !earlier.refuted.contains(opener);
        // An opener is not played where a forced guess wins first, or where the mode forbids it.
        let is_won = node.set.len() == 1 && puzzle.first.contains(&matrix.guess_of(node.set[0]));
        let is_played = |&opener: &Guess| !is_won && matrix.has(matrix.lanes(node.pool), opener);
        let (played, skipped): (Vec<Guess>, Vec<Guess>) =
            openers.iter().copied().filter(is_new).partition(is_played);
        // What a stopped search had decided is in the ledger, and the rest stays undecided.
        let _ = self.skip(at, node, skipped).and_then(|()| self.play(at, node, played));
        known()
    }

    /// Openers that are skipped are as safe as the start itself.
    fn skip(&self, at: usize, node: Node, openers: Vec<Guess>) -> Result<(), Stopped> {
        if !openers.is_empty() {
            let is_safe = self.search.is_solvable_exhaustively(node)?;
            self.record(at, Decided::by(openers, |_| is_safe));
        }
        Ok(())
    }

    fn play(&self, at: usize, node: Node, openers: Vec<Guess>) -> Result<(), Stopped> {
        let Worst { context, .. } = self.search;
        if node.turns < 2 {
            let wins = |opener| node.turns == 1 && context.matrix.guesses_of(node.set) == [opener];
            self.record(at, Decided::by(openers, wins));
            return Ok(());
        }
        if openers.is_empty() || self.search.quick_core(node)?.is_some() {
            self.record(at, Decided::by(openers, |_| false));
            return Ok(());
        }
        // Of the openers that the symmetries turn into each other, one stands for all.
        let mut open = Open::new(context, node, Goal::All);
        let alike = open.symmetries.closure(openers);
        open.retain(|opener| alike.binary_search(&opener).is_ok());
        let record = |open: &Open| {
            let Decided { safe, refuted } = open.decided();
            let all = |leaders| BTreeSet::from_iter(open.symmetries.closure(Vec::from_iter(leaders)));
            self.record(at, Decided { safe: all(safe), refuted: all(refuted) });
        };
        self.search.rule_out_by_known_cores(&mut open);
        let open = Mutex::new(open);
        let outcome = self.search.try_guesses(node, &open, &|open| {
            context.watch.report(Event::Left(open.len()));
            if self.journal.is_due() {
                record(open);
                self.save(false);
            }
        });
        record(&open.lock());
        outcome
    }

    fn record(&self, at: usize, decided: Decided) {
        self.ledger.lock().add(self.depth, at, decided);
    }

    fn save(&self, is_finished: bool) {
        self.journal.save(is_finished, |saved| saved.ledger = self.ledger.lock().clone());
    }
}
