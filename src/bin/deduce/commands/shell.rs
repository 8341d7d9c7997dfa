//! `deduce completions` and `deduce man`

use std::io;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};
use deduce::Result;

use super::Exit;
use crate::output::{print, unwritten};

/// Print a completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  deduce completions bash > ~/.local/share/bash-completion/completions/deduce"
)]
pub struct Completions {
    shell: Shell,
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Example:\n  deduce man > ~/.local/share/man/man1/deduce.1")]
pub struct Man;

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "deduce", &mut script);
        print(&String::from_utf8_lossy(&script)).map(|()| Exit::Done)
    }
}

impl Man {
    pub fn run(self, command: Command) -> Result<Exit> {
        let page = page(command).map_err(unwritten)?;
        print(&String::from_utf8_lossy(&page)).map(|()| Exit::Done)
    }
}

/// One page for everything, with each command's own help as a section.
fn page(mut command: Command) -> io::Result<Vec<u8>> {
    command = command.disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    let mut sections = Roff::new();
    sections.control("SH", ["EXIT STATUS"]).text([roman(super::EXIT_CODES)]);
    for command in command.get_subcommands_mut() {
        sections.control("SH", [command.get_name().to_uppercase().as_str()]).control("nf", []);
        for line in command.clone().term_width(72).render_help().to_string().lines() {
            sections.text([roman(line)]);
        }
        sections.control("fi", []);
    }
    sections.to_writer(&mut page)?;
    Ok(page)
}
