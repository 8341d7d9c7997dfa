//! Precomputes the default game's guess × answer feedback matrix into `OUT_DIR`, and names the build after its source.
//!
//! A feedback is the sum of one term for each letter of the guess, so a row is the sum of a few
//! rows of terms. Adding those eight bytes at a time keeps this quick even though build scripts
//! are not optimised.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

#[path = "src/game/tiles.rs"]
pub mod tiles;

const ANSWERS: &str = "data/wordle/answers.txt";
const GUESSES: &str = "data/wordle/guesses.txt";

fn main() -> io::Result<()> {
    for input in [ANSWERS, GUESSES, "src"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let mut source = DefaultHasher::new();
    hash_files(Path::new("src"), &mut source)?;
    println!("cargo::rustc-env=DEDUCE_BUILD={}+{:08x}", env!("CARGO_PKG_VERSION"), source.finish() as u32);

    println!(
        "cargo::rustc-env=DEDUCE_COMPILER={}",
        printed(&env::var("RUSTC").unwrap_or_default(), &["--version"])
    );
    // A copy of the crate may lie in another project's repository.
    let commit = Path::new(".git")
        .exists()
        .then(|| printed("git", &["describe", "--always", "--dirty", "--exclude=*"]));
    println!("cargo::rustc-env=DEDUCE_COMMIT={}", commit.unwrap_or_default());

    let out = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("wordle.matrix");
    // A web page would take far longer to fetch the matrix than to build it.
    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    if is_wasm || env::var_os("CARGO_FEATURE_EMBEDDED_MATRIX").is_none() {
        return fs::write(out, []);
    }
    let (answers, guesses) = (fs::read_to_string(ANSWERS)?, fs::read_to_string(GUESSES)?);
    let answers: Vec<&[u8]> = answers.lines().map(str::as_bytes).collect();

    let mut terms = HashMap::new();
    let mut matrix = Vec::new();
    for guess in guesses.lines().map(str::as_bytes) {
        let mut row = vec![0; answers.len().div_ceil(8)];
        for (letter, places) in tiles::letters(guess) {
            let term = terms.entry((letter, places)).or_insert_with(|| term_row(letter, places, &answers));
            // No byte carries into its neighbour: five tiles sum to at most 242.
            row.iter_mut().zip(term).for_each(|(sum, term)| *sum += *term);
        }
        let end = matrix.len() + answers.len();
        row.iter().for_each(|word| matrix.extend_from_slice(&word.to_le_bytes()));
        matrix.truncate(end);
    }
    fs::write(out, matrix)
}

/// What `program` prints, or nothing if it cannot run.
fn printed(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()).unwrap_or_default()
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_files(entry, hasher))
}

/// What `letter`, guessed at `places`, adds to the feedback of each answer; eight answers a word.
fn term_row(letter: u8, places: u16, answers: &[&[u8]]) -> Vec<u64> {
    let term = |answer: &[u8]| u64::from(tiles::term(places, tiles::places(answer, letter)));
    let pack = |eight: &[&[u8]]| eight.iter().rev().fold(0, |word, &answer| word << 8 | term(answer));
    answers.chunks(8).map(pack).collect()
}
