//! Whether a Nerdle guess is true.

/// Whether `text` is a sum of products of whole numbers, then `=` and its whole value. Any number may have signs
/// before it, and the left needs two numbers.
pub fn is_true(text: &str) -> bool {
    let check = || {
        let (left, right) = text.split_once('=')?;
        let (first, mut rest) = number(left).filter(|(_, rest)| !rest.is_empty())?;
        let (mut sum, mut term) = ((0, 1), (first, 1));
        let add = |a: (i64, i64), b: (i64, i64)| (a.0 * b.1 + b.0 * a.1, a.1 * b.1);
        while let Some((operator, after)) = rest.split_at_checked(1) {
            let next;
            (next, rest) = number(after)?;
            match operator {
                "*" => term.0 *= next,
                "/" if next != 0 => term.1 *= next,
                "+" => (sum, term) = (add(sum, term), (next, 1)),
                "-" => (sum, term) = (add(sum, term), (-next, 1)),
                _ => return None,
            }
        }
        let (sum, (value, after)) = (add(sum, term), number(right)?);
        Some(after.is_empty() && sum.0 == value * sum.1)
    };
    // The digits that fit the longest word cannot overflow.
    text.len() <= super::tiles::MAX_LENGTH && text.is_ascii() && check() == Some(true)
}

/// The number that `text` starts with, and what follows it.
fn number(text: &str) -> Option<(i64, &str)> {
    let unsigned = text.trim_start_matches(['+', '-']);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let value: i64 = unsigned[..unsigned.len() - rest.len()].parse().ok()?;
    let is_negative = text[..text.len() - unsigned.len()].matches('-').count() % 2 == 1;
    Some((if is_negative { -value } else { value }, rest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn the_wide_nerdle_takes_exactly_the_true_equations() {
        let spell = |number: usize| {
            (0..6)
                .map(|place| char::from(b"*+-/0123456789="[number / 15_usize.pow(5 - place) % 15]))
                .collect()
        };
        let every: Vec<String> =
            (0..15_usize.pow(6)).map(spell).filter(|text: &String| is_true(text)).collect();
        let game = Game::built_in("nerdle-wide:6").unwrap();
        assert_eq!(game.names(&game.guesses().collect::<Vec<_>>()), every);
        let game = Game::built_in("nerdle-wide").unwrap();
        assert_eq!((game.answers().len(), game.guesses().len()), (17_723, 224_998));
    }
}
