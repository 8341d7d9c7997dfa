use super::feedback::tile_text;
use super::*;

fn text(guess: &str, secret: &str) -> String {
    tile_text(tiles::score(guess.as_bytes(), secret.as_bytes()), guess.len())
}

#[test]
fn repeated_letters_use_up_the_copies_in_the_secret() {
    assert_eq!(text("error", "elder"), "GBBBG");
    assert_eq!(text("geese", "those"), "BBBGG");
    assert_eq!(text("added", "dread"), "YYBYG");
    assert_eq!(text("xxxii", "xxxix"), "GGGGB");
}

#[test]
fn a_row_is_the_sum_of_its_letters_terms() {
    let words: Vec<Vec<u8>> = (0..243).map(|n| tiles::decode(n, 5).map(|t| t as u8).collect()).collect();
    for guess in &words {
        for secret in &words {
            let term = |(letter, places)| tiles::term(places, tiles::places(secret, letter));
            assert_eq!(tiles::letters(guess).map(term).sum::<u32>(), tiles::score(guess, secret));
        }
    }
}

/// The worst-case search and the checker both rely on this.
#[test]
fn hints_that_a_guess_and_the_secret_both_follow_are_shown_again() {
    let words: Vec<Vec<u8>> = (0..81).map(|n| tiles::decode(n, 4).map(|t| t as u8).collect()).collect();
    // As bits, the words that may follow a row.
    let legal = |guess: &[u8], row| {
        words
            .iter()
            .fold(0_u128, |legal, word| legal << 1 | u128::from(tiles::reuses_hints(guess, row, word)))
    };
    let pools: std::collections::HashSet<u128> =
        words.iter().flat_map(|guess| (0..81).map(|row| legal(guess, row))).collect();
    for (guess, guess_bit) in words.iter().zip((0..81).rev()) {
        for (secret, secret_bit) in words.iter().zip((0..81).rev()) {
            let (both, after) = (1 << guess_bit | 1 << secret_bit, legal(guess, tiles::score(guess, secret)));
            assert!(pools.iter().all(|pool| pool & both != both || after & !pool == 0));
        }
    }
}

#[test]
fn hard_mode_keeps_greens_and_counts_and_nothing_else() {
    let allows =
        |guess: &[u8], secret: &[u8], word| tiles::reuses_hints(guess, tiles::score(guess, secret), word);
    assert!(allows(b"tarse", b"cable", b"pagle"));
    assert!(allows(b"tarse", b"cabed", b"tarse"), "grey letters and misplaced yellows may return");
    assert!(!allows(b"cecum", b"chick", b"candy"), "two c's were shown");
    assert!(!allows(b"tarse", b"cable", b"abide"), "the green a moved");
}

#[test]
fn words_of_mixed_length_are_refused_by_name() {
    let error = Game::from_words(["cigar", "cat"], [""; 0]).unwrap_err();
    assert_eq!(error.to_string(), "`cigar` has 5 letters, but `cat` has 3");
}
