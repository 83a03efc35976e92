//! How large input may be.

use std::io::{self, Read};

use crate::rules::Board;

const MIB: u64 = 1 << 20;

/// A limit on input. It prints as the words that follow "past".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The squares along one side of a board.
    #[error("the limit of {} squares a side", self.most())]
    Side,
    /// The bytes of a file, or of an archive once unpacked.
    #[error("the limit of {} MiB for a file or an unpacked archive", self.most() / MIB)]
    File,
    /// The moves of one solution or saved game.
    #[error("the limit of {} million moves", self.most() / 1_000_000)]
    Moves,
    /// The nesting of run-length groups.
    #[error("the limit of groups {} deep", self.most())]
    Depth,
    /// The bytes of all boards and moves of a source, once expanded.
    #[error("the limit of {} MiB for a whole source once expanded", self.most() / MIB)]
    Expanded,
    /// The levels of one file.
    #[error("the limit of {},000 levels in a file", self.most() / 1000)]
    Levels,
    /// The levels of a folder or an archive.
    #[error("the limit of {} million levels in a whole source", self.most() / 1_000_000)]
    AllLevels,
    /// The lines of one file, blank ones aside.
    #[error("the limit of {} million lines in a file", self.most() / 1_000_000)]
    Lines,
}

impl Limit {
    /// The most that is allowed.
    pub(crate) const fn most(self) -> u64 {
        match self {
            Self::Side => Board::MAX_SIDE as u64,
            Self::File => 64 * MIB,
            Self::Moves => 10_000_000,
            Self::Depth => 32,
            Self::Expanded => 256 * MIB,
            Self::Levels => 250_000,
            Self::AllLevels => 1_000_000,
            Self::Lines => 4_000_000,
        }
    }

    /// The bytes of `stream`. One past the limit is enough to refuse it, so no more are read.
    pub(crate) fn read(self, stream: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        stream.take(self.most() + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn check(self, amount: u64) -> Result<(), Self> {
        if amount > self.most() { Err(self) } else { Ok(()) }
    }
}
