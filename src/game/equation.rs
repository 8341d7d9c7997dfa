//! Whether a Nerdle guess is true.

/// Is `text` a sum of products of whole numbers, then `=` and its whole value? Each side may start with a minus, and the
/// left needs another operator.
pub fn is_true(text: &str) -> bool {
    let check = || {
        let (left, right) = text.split_once('=')?;
        let (mut sum, mut term, mut operator) = ((0, 1), (1, 1), '*');
        let unsigned = left.strip_prefix('-').inspect(|_| term = (-1, 1)).unwrap_or(left);
        for part in unsigned.split_inclusive(['+', '-', '*', '/']) {
            let (digits, next) = part.split_at(part.trim_end_matches(['+', '-', '*', '/']).len());
            let number = whole(digits).filter(|&number| number != 0 || operator != '/')?;
            term = if operator == '/' { (term.0, term.1 * number) } else { (term.0 * number, term.1) };
            operator = next.chars().next().unwrap_or('=');
            if !['*', '/'].contains(&operator) {
                (sum, term) = (
                    (sum.0 * term.1 + term.0 * sum.1, sum.1 * term.1),
                    (if operator == '-' { -1 } else { 1 }, 1),
                );
            }
        }
        let value = right
            .strip_prefix('-')
            .map_or_else(|| whole(right), |digits| Some(-whole(digits).filter(|&value| value > 0)?))?;
        Some(operator == '=' && whole(unsigned).is_none() && sum.0 == value * sum.1)
    };
    // So few digits cannot overflow.
    text.len() <= super::tiles::MAX_LENGTH && check() == Some(true)
}

fn whole(digits: &str) -> Option<i64> {
    digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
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
        assert_eq!((game.answers().len(), game.guesses().len()), (17_723, 125_531));
    }
}
