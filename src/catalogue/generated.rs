//! The games whose lists follow from their rules.

use crate::error::{Error, Result};
use crate::game::tiles::MAX_LENGTH;
use crate::game::{Game, Letters, MAX_ANSWERS, Pegs, Rules, Spelling};

/// The colours of Bulls and Cows. Those of Mastermind start at 1.
const COLOURS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// Every code of `pegs` places in `colours` colours.
pub fn mastermind(pegs: usize, colours: usize) -> Result<Game> {
    peg_game(format!("mastermind:{pegs}x{colours}"), (pegs, colours), true)
}

/// Every such code that has no colour twice.
pub fn bulls_and_cows(pegs: usize, colours: usize) -> Result<Game> {
    let title =
        if (pegs, colours) == (4, 10) { "bulls-cows".into() } else { format!("bulls-cows:{pegs}x{colours}") };
    peg_game(title, (pegs, colours), false)
}

/// The primes of five digits, scored as tiles.
pub fn primel() -> Result<Game> {
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    let primes = (10_000..100_000).filter(is_prime).map(|prime| prime.to_string()).collect();
    Ok(Game::spelled(primes, Vec::new(), Letters::Graphemes)?.titled("primel"))
}

fn peg_game(title: String, (pegs, colours): (usize, usize), repeats: bool) -> Result<Game> {
    let all = &COLOURS[usize::from(repeats)..];
    if !(1..=MAX_LENGTH).contains(&pegs) || !(1..=all.len()).contains(&colours) {
        return Err(Error::input(format!(
            "{title} passes the limit of 1 to {MAX_LENGTH} pegs and 1 to {} colours",
            all.len()
        )));
    } else if !repeats && colours < pegs {
        return Err(Error::input(format!("{title} has no codes, since it has fewer colours than pegs")));
    }
    let count: u128 = (0..pegs).map(|used| if repeats { colours } else { colours - used } as u128).product();
    if count > MAX_ANSWERS as u128 {
        let count = crate::units::count_text(count);
        return Err(Error::too_large(format!(
            "{title} has {count} codes, which passes the limit of {MAX_ANSWERS}"
        )));
    }
    let colours = &all[..colours];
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
    Ok(Game::new(codes, rules)?.titled(title))
}

/// Every true equation of `length` characters with a whole number, not negative, on the right. The
/// left has at least one operator, and no zero or leading zero.
pub fn nerdle(length: usize) -> Result<Game> {
    Ok(Game::spelled(equations(length, false), Vec::new(), Letters::Graphemes)?
        .titled(format!("nerdle:{length}")))
}

/// The answers of [`nerdle`], with guesses that may also have zeros, leading zeros, and signs before any number.
pub fn wide_nerdle(length: usize) -> Result<Game> {
    Ok(Game::spelled(equations(length, false), equations(length, true), Letters::Graphemes)?
        .titled(format!("nerdle-wide:{length}")))
}

fn equations(length: usize, is_wide: bool) -> Vec<String> {
    let mut search = Equations { length, is_wide, left: String::new(), found: Vec::new() };
    search.extend(Fraction(0, 1), Fraction(1, 1), false);
    search.found
}

#[derive(Clone, Copy)]
struct Fraction(i32, i32);

struct Equations {
    length: usize,
    is_wide: bool,
    /// The left side so far. It is empty, or ends in an operator or a sign.
    left: String,
    found: Vec<String>,
}

impl Equations {
    /// Adds the equations that start with `left`. Its finished terms come to `sum`, and the next number multiplies or
    /// `divides` `term`.
    fn extend(&mut self, sum: Fraction, term: Fraction, divides: bool) {
        let (start, length) = (self.left.len(), self.length);
        let has_number = self.left.contains(|c: char| c.is_ascii_digit());
        for (sign, factor) in [('+', 1), ('-', -1)] {
            if self.is_wide && start + 4 <= length {
                self.left.push(sign);
                self.extend(sum, Fraction(factor * term.0, term.1), divides);
                self.left.truncate(start);
            }
        }
        for digits in 1..=length.saturating_sub(start + 2).min(length - 4) {
            // The characters that are left for the result, or for more of the left side.
            let room = length - start - digits - 1;
            let least = if self.is_wide { divides.into() } else { POWERS[digits - 1] };
            for number in least..POWERS[digits] {
                let term = if divides {
                    Fraction(term.0, term.1 * number)
                } else {
                    Fraction(term.0 * number, term.1)
                };
                let value = Fraction(sum.0 * term.1 + term.0 * sum.1, sum.1 * term.1);
                if has_number && value.0 % value.1 == 0 {
                    self.finish(format_args!("{number:0digits$}"), value.0 / value.1, room);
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
                    self.left += &format!("{number:0digits$}{operator}");
                    self.extend(sum, term, operator == '/');
                    self.left.truncate(start);
                }
            }
        }
    }

    /// Adds the equations that end in `last` and each way for `result` to fill `room` characters.
    fn finish(&mut self, last: std::fmt::Arguments, result: i32, room: usize) {
        for signs in 0..if self.is_wide { room } else { 1 } {
            let digits = room - signs;
            let least = if self.is_wide || digits == 1 { 0 } else { POWERS[digits - 1] };
            // Each bit of a choice says that one sign is a minus.
            for choice in (0..1_u32 << signs).filter(|_| (least..POWERS[digits]).contains(&result.abs())) {
                if result == 0 || (choice.count_ones() % 2 == 1) == (result < 0) {
                    let signs: String =
                        (0..signs).map(|at| if choice >> at & 1 == 1 { '-' } else { '+' }).collect();
                    self.found.push(format!("{}{last}={signs}{:0digits$}", self.left, result.abs()));
                }
            }
        }
    }
}

const POWERS: [i32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
