//! Runs the binary in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deduce"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        // A command that refuses its options never reads its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    /// Checks the exit code and the fields of `wanted`, and returns the whole JSON result.
    #[track_caller]
    pub fn expect(&self, line: &str, code: i32, wanted: Value) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.code, code, "`{line}`: {}", run.err);
        let found: Value = serde_json::from_str(&run.out).unwrap();
        assert_has(&found, &wanted);
        found
    }

    /// Checks the exit code, and that the text mentions each of `phrases`.
    #[track_caller]
    pub fn says(&self, line: &str, code: i32, phrases: &[&str]) {
        let run = self.run(line);
        assert_eq!(run.code, code, "`{line}`: {}", run.err);
        let text = run.out + &run.err;
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "`{line}` says: {text}");
    }

    /// Checks for exit code 2, no result, and one line that mentions `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert_eq!(
            (run.code, run.out.as_str(), run.err.lines().count()),
            (2, "", 1),
            "`{line}`: {}",
            run.err
        );
        assert!(run.err.contains(cause), "`{line}`: {}", run.err);
    }
}

#[track_caller]
pub fn assert_has(found: &Value, wanted: &Value) {
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key} in {found}");
    }
}
