//! The checker's own view of the symmetries of a peg game.

use ahash::{AHashMap, AHashSet};

use crate::game::{Game, Guess, Rules, Spelling, Symbol, Symmetry};

/// The codes of a game that has every code, or every code without repeats. In those, reordering the places
/// and renaming the colours turns each guess into a guess.
pub struct Codes<'a> {
    spelling: &'a Spelling,
    guesses: AHashMap<&'a [Symbol], Guess>,
}

impl<'a> Codes<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let Rules::Pegs(pegs) = game.rules() else { return None };
        let spelling = &pegs.spelling;
        let guesses: AHashMap<_, _> = spelling.words().zip(game.guesses()).collect();
        let count = |is_each_colour_once: bool| {
            let choices = |place: usize| {
                spelling.alphabet.len().saturating_sub(if is_each_colour_once { place } else { 0 })
            };
            (0..spelling.length).map(choices).fold(1, usize::saturating_mul)
        };
        let has_no_repeat = |code: &[Symbol]| (1..code.len()).all(|at| !code[..at].contains(&code[at]));
        let is_whole = guesses.len() == count(false)
            || guesses.len() == count(true) && spelling.words().all(has_no_repeat);
        (is_whole && guesses.len() == game.guesses().len()).then_some(Self { spelling, guesses })
    }

    /// Whether both halves of `symmetry` are permutations.
    pub fn have(&self, Symmetry { places, colours }: &Symmetry) -> bool {
        fn is_permutation(values: &[impl Copy + Into<usize>], count: usize) -> bool {
            values.len() == count
                && (0..count).all(|wanted| values.iter().any(|&value| value.into() == wanted))
        }
        is_permutation(places, self.spelling.length) && is_permutation(colours, self.spelling.alphabet.len())
    }

    /// What a symmetry that the codes [have](Codes::have) turns `guess` into.
    pub fn image(&self, Symmetry { places, colours }: &Symmetry, guess: Guess) -> Guess {
        let code = self.spelling.word(guess);
        let image: Vec<Symbol> =
            places.iter().map(|&place| colours[usize::from(code[usize::from(place)])]).collect();
        self.guesses[image.as_slice()]
    }

    /// Whether `symmetries`, applied any number of times, turn `guess` into an earlier one.
    pub fn lead_below(&self, symmetries: &[Symmetry], guess: Guess) -> bool {
        let (mut seen, mut unvisited) = (AHashSet::from([guess]), vec![guess]);
        while let Some(reached) = unvisited.pop() {
            for image in symmetries.iter().map(|symmetry| self.image(symmetry, reached)) {
                if image < guess {
                    return true;
                }
                if seen.insert(image) {
                    unvisited.push(image);
                }
            }
        }
        false
    }
}
