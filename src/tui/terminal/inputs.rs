//! The threads that wait for keys and signals, so that the loop has one thing to wait on.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, MouseEventKind};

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
        while let Ok(event) = event::read() {
            let mere_motion = matches!(event, Event::Mouse(mouse)
                if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)));
            if !mere_motion && inputs.send(Input::Event(event)).is_err() {
                return;
            }
        }
        let _ = inputs.send(Input::End(HUNG_UP));
    });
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
