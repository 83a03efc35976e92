//! The game in a terminal.
//!
//! The [`runtime`] is the one loop that waits. It hands each message to the [`app`], which holds
//! the stack of [`screens`]; they act on the session, and draw with [`board`] and [`widgets`].

mod app;
mod board;
mod context;
mod global;
mod held_key;
mod keys;
mod look;
mod mouse;
mod runtime;
mod screen;
mod screens;
mod sentence;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod simulation;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::io::{self, IsTerminal};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};

use crate::library::{Home, Library, Source};
use crate::session::{self, Clock, Editor, News, Session};
use crate::store::{SettingsFile, SettingsWriter, Store, Trouble};
use app::App;
use look::Abilities;
use runtime::{Runtime, in_background};
use terminal::Terminal;
use terminal::inputs::{self, Input};

const NEEDS_TERMINAL: &str =
    "the game needs a terminal; to solve levels without one, use `sokoban solve`";

/// What the game opens on.
pub enum Start {
    /// Without a `source`, where the player left off. `level` counts from 1, straight through it.
    Play {
        source: Option<Source>,
        level: Option<usize>,
    },
    Edit(Box<Editor>),
}

/// Runs the game, and returns the exit code.
pub fn run(home: &Home, start: Start) -> Result<u8> {
    let (source, level, editor) = match start {
        Start::Play { source, level } => (source, level, None),
        Start::Edit(editor) => (None, None, Some(*editor)),
    };
    ensure!(io::stdout().is_terminal(), NEEDS_TERMINAL);
    let (sender, inputs) = mpsc::channel();
    let troubles = sender.clone();
    let report = move |problem: String| _ = troubles.send(Input::News(News::Problem(problem)));

    let settings_file = SettingsFile::new(&home.config);
    let (settings, mistakes) = settings_file.read(check_binding);
    mistakes.iter().for_each(|mistake| report(mistake.to_string()));
    let on_trouble = {
        let report = report.clone();
        move |trouble: Trouble| report(trouble.to_string())
    };
    let settings_writer = SettingsWriter::spawn(settings_file, on_trouble.clone());
    let store = Store::open(&home.data, on_trouble);
    let library = Library::new(home);
    let opening = session::open(source, level, &library, &store)?;
    opening.problems.into_iter().for_each(report);

    let mouse = settings.mouse;
    let mut session = Session::new(opening.play, opening.shelves, store, settings, Clock::read());
    (session.editing.library, session.editing.is_all) = (library.clone(), editor.is_some());
    editor.into_iter().for_each(|editor| session.edit(editor));
    let app = App::new(session, Abilities::detect(|name| std::env::var(name).ok()));
    if app.cx.look.has_colour() {
        // The settings may ask for colour in spite of NO_COLOR, which crossterm would obey.
        crossterm::style::force_color_output(true);
    }

    inputs::catch_signals(sender.clone()).context("cannot catch signals")?;
    let terminal = Terminal::open(mouse).context(NEEDS_TERMINAL)?;
    inputs::read_terminal(sender.clone());
    in_background(&sender, std::iter::once(library).flat_map(read_library));
    let ending = Runtime::new(app, terminal, settings_writer, sender).run(&inputs);
    Ok(report_unseen(&inputs, ending))
}

/// What is wrong with giving `key` to the action called `name`.
fn check_binding(name: &str, key: &str) -> Result<(), String> {
    app::default_keymap().bind(name, &[key.to_owned()]).map_err(|error| error.to_string())
}

/// The imported packs may be large, so the game starts without them.
fn read_library(library: Library) -> Vec<News> {
    let Source { packs, problems } = library.packs();
    let problems = problems.iter().map(|problem| News::Problem(problem.to_string()));
    problems.chain([News::Shelved(packs)]).collect()
}

/// Prints the problems that came too late for the screen, such as a failure of the last save.
fn report_unseen(inputs: &mpsc::Receiver<Input>, ending: io::Result<u8>) -> u8 {
    use std::io::Write;
    for input in inputs.try_iter() {
        if let Input::News(News::Problem(problem)) = input {
            let _ = writeln!(io::stderr(), "sokoban: {}", crate::formats::printable(&problem));
        }
    }
    // A terminal that cannot be written to is gone, and with it anyone to tell.
    ending.unwrap_or(inputs::HUNG_UP)
}
