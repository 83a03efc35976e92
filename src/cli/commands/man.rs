//! `sokoban man`: the manual page, made from the help.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap_mangen::Man as Page;

use crate::cli::exit::Exit;

/// Print the manual page
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban man | man -l -")]
pub struct Man;

/// One page for all commands, since only one can be printed.
pub fn run(program: clap::Command) -> Result<Exit> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Page::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        writeln!(page, ".SS \"sokoban {}\"", command.get_name())?;
        write_verbatim(&mut page, &command.clone().render_long_help().to_string())?;
    }
    let closing = program.get_after_help().map(ToString::to_string).unwrap_or_default();
    for (heading, text) in closing.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        writeln!(page, ".SH \"{}\"", heading.to_uppercase())?;
        write_verbatim(&mut page, text)?;
    }
    io::stdout().write_all(&page)?;
    Ok(Exit::Success)
}

/// Writes `text` as roff that keeps its lines and means nothing else.
fn write_verbatim(page: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(page, ".nf")?;
    for line in text.lines() {
        let line = line.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
        writeln!(page, r"\&{line}")?;
    }
    writeln!(page, ".fi")
}
