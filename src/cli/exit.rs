//! Exit codes.

use std::io;
use std::process::ExitCode;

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
