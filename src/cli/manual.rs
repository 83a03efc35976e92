//! `sokoban completions` and `sokoban man`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Exit;
use super::args::Arguments;

pub(super) fn completions(shell: Shell) -> Result<Exit> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "sokoban", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// One page for all commands, since only one can be printed.
pub(super) fn man_page() -> Result<Exit> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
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
