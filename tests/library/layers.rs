//! The boundaries that `docs/architecture.md` states, checked on the source text.

use std::fs;
use std::path::{Path, PathBuf};

/// The library's modules. Each may use only those before it.
const LAYERS: [&str; 21] = [
    "error",
    "units",
    "platform",
    "parallel",
    "backoff",
    "tuning",
    "game",
    "kernel",
    "matrix",
    "score",
    "import",
    "notation",
    "tree",
    "proof",
    "search",
    "catalogue",
    "store",
    "strategy",
    "analysis",
    "boards",
    "ask",
];

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Calls `check` with each line of a module that is neither a comment nor a test, and with where it stands.
fn each_line(module: &str, check: impl Fn(&str, &str)) {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
    let sources: Vec<_> = files
        .iter()
        .filter(|path| {
            path.exists() && !path.ends_with("tests.rs") && !path.parent().unwrap().ends_with("tests")
        })
        .collect();
    assert!(!sources.is_empty(), "there is no module {module}");
    for path in sources {
        let text = fs::read_to_string(path).unwrap();
        let code = text
            .lines()
            .take_while(|&line| line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"));
        code.for_each(|line| check(line, &format!("{}: {line}", path.display())));
    }
}

#[test]
fn each_module_uses_only_those_before_it() {
    for (level, module) in LAYERS.into_iter().enumerate() {
        each_line(module, |line, place| {
            // Several modules can stand between braces.
            let paths = line.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
                Some(several) => several.split(',').map(str::trim).collect(),
                None => vec![path],
            });
            for path in paths {
                assert!(LAYERS[..=level].iter().any(|lower| path.starts_with(lower)), "{place}");
            }
        });
    }
}

#[test]
fn the_library_neither_prints_nor_names_a_flag() {
    for module in LAYERS {
        each_line(module, |line, place| {
            let names_flag = line.split(" --").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
            assert!(
                !names_flag
                    && !["print!", "println!", "stdout", "stderr"].iter().any(|call| line.contains(call)),
                "{place}"
            );
        });
    }
}

#[test]
fn only_the_store_and_the_platform_touch_files_or_the_clock() {
    for module in LAYERS.into_iter().filter(|module| !["store", "platform"].contains(module)) {
        each_line(module, |line, place| {
            assert!(!["fs::", "Instant", "SystemTime"].iter().any(|call| line.contains(call)), "{place}");
        });
    }
}
