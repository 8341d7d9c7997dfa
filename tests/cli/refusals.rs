//! Bad input gets one line and exit code 2, and damages nothing.

use crate::harness::Folder;

#[test]
fn unreadable_lists_are_named() {
    let folder = Folder::new();
    folder.write("empty.txt", "");
    folder.write("picture.png", (0..=255).cycle().take(9999).collect::<Vec<u8>>());
    folder.refuses("solve --answers missing.txt", "missing.txt");
    folder.refuses("solve --answers empty.txt", "empty.txt");
    folder.refuses("solve --guesses picture.png", "picture.png");
    folder.refuses("verify picture.png", "picture.png");
}

#[test]
fn unknown_names_get_a_suggestion() {
    let folder = Folder::new();
    folder.refuses("solve --game wordel", "did you mean `wordle`?");
    folder.refuses("solve --first zzzzz", "zzzzz");
    folder.refuses("solve salet=BBY", "5 letters");
    folder.refuses("solve --kernel sse1", "portable");
    folder.refuses("solve --mode hard cecum=GBYBB candy=GBGBY", "hard mode forbids `candy`");
}

#[test]
fn output_paths_are_checked_before_the_search_and_old_files_survive() {
    let folder = Folder::new();
    folder.write("old.json", "precious");
    folder.refuses("solve --tree old.json --proof no/such/folder/p", "no/such/folder");
    folder.refuses("solve --tree old.json --proof old.json", "both name");
    folder.refuses("solve --tree old.txt", ".json");
    folder.says("solve --max-guesses 2 --tree old.json", 1, &["no tree to write"]);
    assert_eq!(folder.read("old.json"), "precious");
}
