//! How a run ends: its exit code, and what Ctrl-C does to it.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::solver::Cancel;

/// How a run ends. They are in order of precedence: of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Success,
    /// A level is unsolvable, or a solution is wrong.
    Negative,
    /// A level got no answer within its limits.
    NoAnswer,
    /// Bad usage, unreadable input, no levels, input past a limit, or an invalid level.
    BadInput,
    Interrupted,
}

impl Exit {
    pub(super) const fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::NoAnswer => 3,
            Self::Interrupted => 130,
        }
    }

    /// How a run that has come this far ends, given how its `printing` went. A reader that has
    /// seen enough, as `head` has, is no failure, and hides none.
    pub(super) fn after(self, printing: io::Result<()>) -> io::Result<Self> {
        match printing {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => Ok(self),
        }
    }

    pub(super) fn worsen(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

pub(super) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Ctrl-C ends the process at once, until a command has something to save.
pub(super) struct Interrupt {
    is_fatal: Arc<AtomicBool>,
    cancel: Cancel,
}

impl Interrupt {
    pub(super) fn watch() -> io::Result<Self> {
        let is_fatal = Arc::new(AtomicBool::new(true));
        let cancel = Cancel::new();
        let code = Exit::Interrupted.code().into();
        flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&is_fatal))?;
        flag::register(SIGINT, cancel.flag())?;
        Ok(Self { is_fatal, cancel })
    }

    /// From now on Ctrl-C only raises the flag that this returns.
    pub(super) fn into_cancel(self) -> Cancel {
        self.is_fatal.store(false, Ordering::SeqCst);
        self.cancel
    }
}
