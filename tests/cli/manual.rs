//! The examples in the docs, the help texts and the shell support.

use crate::harness::Folder;

/// Runs the `console` blocks of a page in one folder, and returns the number of commands. `$ cat` shows a file, which is
/// then written. `$ deduce` has to print the lines below it, in order, and three dots stand for the rest of a line, or for whole lines.
fn run_examples(page: &str) -> usize {
    let (folder, mut count) = (Folder::new(), 0);
    let blocks = page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, shown) = example.split_once('\n').unwrap();
        if let Some(file) = line.strip_prefix("cat ") {
            folder.write(file, shown);
            continue;
        }
        let line = line.strip_prefix("deduce ").unwrap();
        // The usual time limits would make this a test of the machine's speed.
        let is_timed = line.starts_with("hint") || line.starts_with("review");
        let run = folder.run(&format!("{line}{}", if is_timed { " --time-limit 1h" } else { "" }));
        let mut printed = run.out.lines().map(str::trim_end);
        let is_printed = |shown: &str| match shown.strip_suffix("...") {
            Some(start) => start.is_empty() || printed.any(|line| line.starts_with(start.trim_end())),
            None => shown.is_empty() || printed.any(|line| line == shown),
        };
        let code = i32::from(shown.contains("Proven impossible"));
        assert!(
            run.code == code && shown.lines().all(is_printed),
            "`{line}` prints:\n{}{}",
            run.out,
            run.err
        );
        count += 1;
    }
    count
}

#[test]
fn the_examples_in_the_readme_print_what_it_shows() {
    assert!(run_examples(include_str!("../../README.md")) >= 2);
}

#[test]
fn the_examples_in_the_guide_print_what_it_shows() {
    assert!(run_examples(include_str!("../../docs/guide.md")) >= 19);
    assert_eq!(run_examples(include_str!("../../docs/boards.md")), 1);
}

#[test]
fn every_command_has_an_example_and_a_place_in_the_manual() {
    let folder = Folder::new();
    let (help, man) = (folder.run("--help").out, folder.run("man").out);
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 17);
    for command in commands {
        folder.says(&format!("{command} --help"), 0, &["Example", &format!("  deduce {command}")]);
        assert!(man.contains(&format!(".SH {}", command.to_uppercase())));
        assert!(include_str!("../../docs/commands.md").contains(&format!("`{command}")), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        folder.says(&format!("completions {shell}"), 0, &["max-guesses"]);
    }
}

#[test]
fn the_notices_of_the_lists_are_in_the_program() {
    Folder::new().says("licences", 0, &["Kevin Atkinson", "Permission is hereby granted", "CC0"]);
}
