//! The threads that wait for keys and signals, so that the loop has one thing to wait on.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, MouseEventKind};

use super::escapes;
use crate::session::News;

/// What wakes the loop.
pub enum Input {
    Event(Event),
    News(News),
    /// The game must end, with this exit code.
    End(u8),
    #[cfg(unix)]
    Suspend,
    /// The process runs again, and others may have used the terminal meanwhile.
    #[cfg(unix)]
    Resumed,
}

/// The exit code of a hang-up, as a shell would report it.
pub const HUNG_UP: u8 = 129;

/// Nobody joins this thread: once the terminal is gone, its `read` may never return.
pub fn read_terminal(inputs: Sender<Input>) {
    // crossterm listens for resizes only from its first use, which must come before the game
    // measures the window. A failure here is met again by `read`.
    let _ = event::poll(Duration::ZERO);
    thread::spawn(move || {
        let mut follows_escape = false;
        while let Ok(event) = event::read() {
            let events = if follows_escape {
                escapes::after_escape(event, read_at_once)
            } else {
                vec![event]
            };
            follows_escape = events.last() == Some(&Event::Key(KeyCode::Esc.into()));
            for event in events.into_iter().filter(|event| !is_mere_motion(event)) {
                if inputs.send(Input::Event(event)).is_err() {
                    return;
                }
            }
        }
        let _ = inputs.send(Input::End(HUNG_UP));
    });
}

/// The next event, if it comes sooner than a person could type it.
fn read_at_once() -> Option<Event> {
    const MOMENT: Duration = Duration::from_millis(25);
    // A thread that is held up for its whole timeout looks at nothing, so it looks twice.
    (0..2).any(|_| event::poll(MOMENT).unwrap_or(false)).then(event::read)?.ok()
}

fn is_mere_motion(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse)
        if mouse.kind == MouseEventKind::Moved)
}

#[cfg(unix)]
pub fn catch_signals(inputs: Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            inputs
                .send(match signal {
                    SIGTSTP => Input::Suspend,
                    SIGCONT => Input::Resumed,
                    _ => Input::End(128 + signal as u8),
                })
                .ok()
        })
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn catch_signals(_inputs: Sender<Input>) -> io::Result<()> {
    Ok(())
}
