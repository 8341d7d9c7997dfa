//! The README's examples, the help texts and the shell support.

use crate::harness::Folder;

/// Each `console` block of the README is a series of `$ deduce` commands, each above its output.
#[test]
fn the_examples_in_the_readme_print_what_it_shows() {
    let (folder, mut count) = (Folder::new(), 0);
    for block in include_str!("../../README.md").split("```console\n").skip(1) {
        for example in block.split("```").next().unwrap().split("$ deduce ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap();
            // A hint's usual limit of one second would make this a test of the machine's speed.
            let run = folder
                .run(&format!("{line}{}", if line.starts_with("hint") { " --time-limit 1h" } else { "" }));
            let mut printed = run.out.lines().map(str::trim_end);
            let is_printed =
                |shown: &str| shown.is_empty() || shown == "..." || printed.any(|line| line == shown);
            assert!(
                run.code == 0 && shown.lines().all(is_printed),
                "`{line}` prints:\n{}{}",
                run.out,
                run.err
            );
            count += 1;
        }
    }
    assert!(count >= 4);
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
    assert_eq!(commands.len(), 16);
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
