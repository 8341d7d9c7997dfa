//! The games whose lists follow from their rules.

use crate::error::{Error, Result};
use crate::game::tiles::MAX_LENGTH;
use crate::game::{Game, Letters, MAX_ANSWERS, Pegs, Rules, Spelling};

const COLOURS: &str = "123456789abcdefghijklmnopqrstuvwxyz";

/// Every code of `pegs` places in `colours` colours.
pub fn mastermind(pegs: usize, colours: usize) -> Result<Game> {
    if !(1..=MAX_LENGTH).contains(&pegs) || !(1..=COLOURS.len()).contains(&colours) {
        return Err(Error::input(format!(
            "the limit for Mastermind is 1 to {MAX_LENGTH} pegs and 1 to {} colours",
            COLOURS.len()
        )));
    }
    let count = (colours as u128).pow(pegs as u32);
    if count > MAX_ANSWERS as u128 {
        let count = crate::units::count_text(count);
        return Err(Error::too_large(format!(
            "mastermind:{pegs}x{colours} has {count} codes, which passes the limit of {MAX_ANSWERS}"
        )));
    }
    Ok(peg_game(pegs, &COLOURS[..colours], true)?.titled(format!("mastermind:{pegs}x{colours}")))
}

/// Four different digits.
pub fn bulls_and_cows() -> Result<Game> {
    Ok(peg_game(4, "0123456789", false)?.titled("bulls-cows"))
}

fn peg_game(pegs: usize, colours: &str, repeats: bool) -> Result<Game> {
    let mut codes = vec![String::new()];
    for _ in 0..pegs {
        let longer = |code: &String| -> Vec<String> {
            colours
                .matches(|_| true)
                .filter(|&colour| repeats || !code.contains(colour))
                .map(|colour| [code, colour].concat())
                .collect()
        };
        codes = codes.iter().flat_map(longer).collect();
    }
    let rules = Rules::Pegs(Pegs::new(Spelling::new(&codes, Letters::Raw)?));
    Game::new(codes, rules)
}

/// Every true equation of `length` characters with a whole number, not negative, on the right. The
/// left has at least one operator, and no zero or leading zero.
pub fn nerdle(length: usize) -> Result<Game> {
    let mut equations = Vec::new();
    extend(&mut String::new(), Fraction(0, 1), Fraction(1, 1), false, length, &mut equations);
    Ok(Game::spelled(equations, Vec::new(), Letters::Graphemes)?.titled(format!("nerdle:{length}")))
}

#[derive(Clone, Copy)]
struct Fraction(i32, i32);

/// Adds the equations that start with `left`, which is empty or ends in an operator. Its finished
/// terms come to `sum`, and the next number multiplies or `divides` `term`.
fn extend(
    left: &mut String,
    sum: Fraction,
    term: Fraction,
    divides: bool,
    length: usize,
    found: &mut Vec<String>,
) {
    let start = left.len();
    for digits in 1..=length.saturating_sub(start + 2).min(length - 4) {
        // The characters that are left for the result, or for more of the left side.
        let room = length - start - digits - 1;
        for number in with_digits(digits) {
            let term =
                if divides { Fraction(term.0, term.1 * number) } else { Fraction(term.0 * number, term.1) };
            let value = Fraction(sum.0 * term.1 + term.0 * sum.1, sum.1 * term.1);
            if start > 0 && value.0 % value.1 == 0 {
                let result = value.0 / value.1;
                if with_digits(room).contains(&result) || (room, result) == (1, 0) {
                    found.push(format!("{left}{number}={result}"));
                }
            }
            if room < 3 {
                continue;
            }
            for (operator, sum, term) in [
                ('+', value, Fraction(1, 1)),
                ('-', value, Fraction(-1, 1)),
                ('*', sum, term),
                ('/', sum, term),
            ] {
                *left += &format!("{number}{operator}");
                extend(left, sum, term, operator == '/', length, found);
                left.truncate(start);
            }
        }
    }
}

/// The numbers above zero that have so many `digits`.
fn with_digits(digits: usize) -> std::ops::Range<i32> {
    const POWERS: [i32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    POWERS[digits - 1]..POWERS[digits]
}
