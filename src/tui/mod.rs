//! The game in a terminal.
//!
//! [`update`] turns a message into a change of the [`model`] and a list of effects, the [`view`]
//! only reads the model, and the [`runtime`] is the one loop that waits, runs effects and draws.

mod board;
mod footer;
mod help;
mod inputs;
mod keys;
mod layout;
mod look;
mod model;
mod opening;
mod runtime;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod simulation;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod view;

use std::io::{self, IsTerminal};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};

use crate::library::{Home, Library, Source};
use crate::store::{Settings, SettingsFile, SettingsWriter, Store, Trouble};
use inputs::Input;
use keys::Keymap;
use look::Abilities;
use model::{Clock, Model, Preferences};
use runtime::{Runtime, in_background};
use terminal::Terminal;
use update::Message;

const NEEDS_TERMINAL: &str =
    "the game needs a terminal; to solve levels without one, use `sokoban solve`";

/// Plays `source`, or goes on where the player left off, and returns the exit code.
///
/// `level` counts from 1, straight through the source.
pub fn run(home: &Home, source: Option<Source>, level: Option<usize>) -> Result<u8> {
    ensure!(io::stdout().is_terminal(), NEEDS_TERMINAL);
    let (sender, inputs) = mpsc::channel();
    let troubles = sender.clone();
    let report =
        move |problem: String| _ = troubles.send(Input::Message(Message::Problem(problem)));

    let settings_file = SettingsFile::new(&home.config);
    let settings = settings_file.load(Keymap::check).unwrap_or_else(|trouble| {
        report(trouble.to_string());
        Settings::default()
    });
    let on_trouble = {
        let report = report.clone();
        move |trouble: Trouble| report(trouble.to_string())
    };
    let settings_writer = SettingsWriter::spawn(settings_file, on_trouble.clone());
    let store = Store::open(&home.data, on_trouble);
    let library = Library::new(home);
    let opening = opening::open(source, level, &library, &store)?;
    opening.problems.into_iter().for_each(report);

    let mouse = settings.mouse;
    let preferences =
        Preferences::new(settings, Abilities::detect(|name| std::env::var(name).ok()));
    if preferences.look.has_colour() {
        // The settings may ask for colour in spite of NO_COLOR, which crossterm would obey.
        crossterm::style::force_color_output(true);
    }
    let model = Model::new(opening.play, opening.shelves, store, preferences, Clock::read());

    inputs::catch_signals(sender.clone()).context("cannot catch signals")?;
    let terminal = Terminal::open(mouse).context(NEEDS_TERMINAL)?;
    inputs::read_terminal(sender.clone());
    in_background(&sender, std::iter::once(library).flat_map(read_library));
    let ending = Runtime::new(model, terminal, settings_writer, sender).run(&inputs);
    Ok(report_unseen(&inputs, ending))
}

/// The imported packs may be large, so the game starts without them.
fn read_library(library: Library) -> Vec<Message> {
    let Source { packs, problems } = library.packs();
    let problems = problems.iter().map(|problem| Message::Problem(problem.to_string()));
    problems.chain([Message::Shelved(packs)]).collect()
}

/// Prints the problems that came too late for the screen, such as a failure of the last save.
fn report_unseen(inputs: &mpsc::Receiver<Input>, ending: io::Result<u8>) -> u8 {
    use std::io::Write;
    for input in inputs.try_iter() {
        if let Input::Message(Message::Problem(problem)) = input {
            let _ = writeln!(io::stderr(), "sokoban: {}", crate::formats::printable(&problem));
        }
    }
    // A terminal that cannot be written to is gone, and with it anyone to tell.
    ending.unwrap_or(inputs::HUNG_UP)
}
