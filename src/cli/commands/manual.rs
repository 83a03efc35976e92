//! `sokoban completions` and `sokoban man`, which are both made from the help.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;
use clap_mangen::Man as Page;
use textwrap::{Options, WordSplitter};

use crate::cli::exit::Exit;

/// What a window of 80 columns has left beside the margins of a manual page.
const COLUMNS: usize = 71;

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban completions bash >> ~/.bash_completion
  sokoban completions fish > ~/.config/fish/completions/sokoban.fish")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

pub fn completions(
    &Completions { shell }: &Completions,
    mut program: clap::Command,
) -> Result<Exit> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "sokoban", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// Print the manual page
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban man | man -l -")]
pub struct Man;

/// One page for all commands, since only one can be printed.
pub fn man(program: clap::Command) -> Result<Exit> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Page::new(program.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    writeln!(page, ".SH SYNOPSIS")?;
    write_verbatim(&mut page, &program.render_usage().to_string().replace("Usage:", "      "))?;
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

/// Writes `text` as roff that keeps its lines, if they fit, and means nothing else.
fn write_verbatim(page: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(page, ".nf")?;
    let rows = text.lines().flat_map(|line| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = Options::new(COLUMNS).word_splitter(WordSplitter::NoHyphenation);
        textwrap::wrap(line, options.subsequent_indent(indent))
    });
    for line in rows {
        let line = line.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
        writeln!(page, r"\&{line}")?;
    }
    writeln!(page, ".fi")
}
