//! The threads that wait for keys and signals, so that the loop has one thing to wait on.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, MouseEventKind};

use super::answers::Answers;
use super::clipboard::CopiedTo;
use super::mending::{self, Mender};
use crate::session::Response;

/// What wakes the loop.
pub enum Input {
    Event(Event),
    Response(Response),
    Resized,
    Answers(Answers),
    Copied(CopiedTo),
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
pub fn read_terminal(is_asked: bool, inputs: Sender<Input>) {
    #[cfg(unix)]
    watch_for_hang_up(inputs.clone());
    thread::spawn(move || {
        let answers = if is_asked { listen(&inputs) } else { Answers::default() };
        let mut mender = Mender {
            awaits_answer: answers.is_pending,
            pastes_as_keys: cfg!(windows),
            follows_escape: false,
        };
        let mut early = mending::keys_of(&answers.typed).into_iter();
        while let Some(event) = early.next().or_else(|| event::read().ok()) {
            let events = mender.mend(event, &mut |time| early.next().or_else(|| read_within(time)));
            if events.into_iter().filter_map(input_of).any(|input| inputs.send(input).is_err()) {
                return;
            }
        }
        let _ = inputs.send(Input::End(HUNG_UP));
    });
}

fn listen(inputs: &Sender<Input>) -> Answers {
    #[cfg(unix)]
    let answers = Answers::listen().unwrap_or_default();
    #[cfg(not(unix))]
    let answers = Answers::default();
    let _ = inputs.send(Input::Answers(answers.clone()));
    answers
}

fn read_within(time: Duration) -> Option<Event> {
    // A thread that is held up for its whole timeout looks at nothing, so it looks twice.
    (0..2).any(|_| event::poll(time).unwrap_or(false)).then(event::read)?.ok()
}

/// A terminal that is not the game's controlling one closes without SIGHUP. crossterm then reads
/// nothing, for ever and at full speed.
#[cfg(unix)]
fn watch_for_hang_up(inputs: Sender<Input>) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let terminal = io::stdout();
        let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
        let _ = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = inputs.send(Input::End(HUNG_UP));
        }
    });
}

fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        // On Unix the signal tells of it, also while the terminal is yet to answer.
        Event::Resize(..) => cfg!(not(unix)).then_some(Input::Resized),
        _ => Some(Input::Event(event)),
    }
}

#[cfg(unix)]
pub fn catch_signals(inputs: Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            inputs
                .send(match signal {
                    SIGTSTP => Input::Suspend,
                    SIGWINCH => Input::Resized,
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
