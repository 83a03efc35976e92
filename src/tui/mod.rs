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
pub(crate) mod simulation;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::io::{self, IsTerminal};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};

use crate::library::{Home, Library, Source};
use crate::session::{Editor, Request, Response, Session, Task, Workers};
use crate::solver::Cancel;
use crate::store::{Pixels, SettingsFile, Store};
use app::App;
use look::Abilities;
use runtime::Runtime;
use terminal::inputs::{self, Input};
use terminal::{Clipboard, Terminal};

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
    /// Practice, over the level at which the player left off.
    Practice,
}

/// Runs the game, and returns the exit code.
pub fn run(home: &Home, start: Start) -> Result<u8> {
    let practises = matches!(start, Start::Practice);
    let (source, level, editor) = match start {
        Start::Play { source, level } => (source, level, None),
        Start::Practice => (None, None, None),
        Start::Edit(editor) => (None, None, Some(*editor)),
    };
    ensure!(io::stdout().is_terminal(), NEEDS_TERMINAL);
    let (sender, inputs) = mpsc::channel();
    let respond = {
        let sender = sender.clone();
        move |response| _ = sender.send(Input::Response(response))
    };
    let report = {
        let respond = respond.clone();
        move |problem: String| respond(Response::Problem(problem))
    };

    let settings_file = SettingsFile::new(&home.config);
    let (settings, mistakes) = settings_file.read(check_binding);
    mistakes.iter().for_each(|mistake| report(mistake.to_string()));
    let store = Store::open(&home.data, {
        let report = report.clone();
        move |error| report(error.to_string())
    });
    let library = Library::new(home);
    let mouse = settings.mouse;
    let mut session = Session::begin(source, level, &library, store, settings, report)?;
    if let Some(editor) = editor {
        session.editing.is_standalone = true;
        session.edit(editor);
    }
    if practises {
        session.begin_practice();
    }
    let mut app = App::new(session, Abilities::detect(|name| std::env::var(name).ok()));
    let pixels =
        if app.cx.look.allows_pictures() { app.cx.session.settings.pixels } else { Pixels::Off };

    inputs::catch_signals(sender.clone()).context("cannot catch signals")?;
    let terminal = Terminal::open(mouse, pixels).context(NEEDS_TERMINAL)?;
    inputs::read_terminal(terminal.is_asked(), sender.clone());
    let clipboard = Clipboard::spawn(move |place| _ = sender.send(Input::Copied(place)));
    let mut workers = Workers::spawn(settings_file, respond);
    workers.submit(Request::Run(Task::ReadLibrary(library), Cancel::new()), app.cx.session.store());
    let ending = Runtime { clipboard, terminal, app, workers }.run(&inputs);
    Ok(report_unseen(&inputs, ending))
}

/// What is wrong with giving `key` to the action called `name`.
fn check_binding(name: &str, key: &str) -> Result<(), String> {
    app::default_keymap().bind(name, &[key.to_owned()]).map_err(|error| error.to_string())
}

/// Prints the problems that came too late for the screen, such as a failure of the last save.
fn report_unseen(inputs: &mpsc::Receiver<Input>, ending: io::Result<u8>) -> u8 {
    use std::io::Write;
    for input in inputs.try_iter() {
        if let Input::Response(Response::Problem(problem)) = input {
            let _ = writeln!(io::stderr(), "sokoban: {}", crate::formats::printable(&problem));
        }
    }
    // Most likely the terminal is gone, and with it anyone to tell.
    let tell =
        |error: &io::Error| _ = writeln!(io::stderr(), "sokoban: the terminal failed: {error}");
    ending.inspect_err(tell).unwrap_or(inputs::HUNG_UP)
}
