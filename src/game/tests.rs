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

#[test]
fn a_forced_guess_is_skipped_where_the_mode_forbids_it() {
    let game = Game::from_words(["bills", "dills", "fills", "money"], ["bandh"]).unwrap();
    let first = ["bills", "money"].map(|name| game.guess(name).unwrap());
    let branches = Puzzle::new(game).with_mode(Mode::Hard).with_first(first).branches();
    let shape: Vec<_> = branches.iter().map(|branch| (branch.rows.len(), branch.candidates.len())).collect();
    assert_eq!(shape, [(1, 2), (0, 1), (1, 1)]);
}
