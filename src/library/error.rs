//! Why levels cannot be opened, imported or removed.

use std::io;
use std::path::Path;

use crate::formats::{ReadError, printable};
use crate::words::counted;

/// Every name in it is printable.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{file}: {error}")]
    Io { file: String, error: io::Error },
    #[error("{file}: the archive cannot be unpacked: {cause}")]
    Archive { file: String, cause: String },
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{file}: this is not one solution for each level of the file beside it")]
    StraySolutions { file: String },
    #[error("{file} is stale: it has {} for the levels beside it", counted(*wrong, "wrong solution"))]
    StaleSolutions { file: String, wrong: usize },
    #[error("{file}: there is no level file of this name beside it")]
    OrphanSolutions { file: String },
    #[error("there is no file or pack named '{name}'; {}", advice(nearest.as_deref()))]
    Unknown { name: String, nearest: Option<String> },
    #[error("'{0}' is built in, and cannot be removed")]
    BuiltIn(String),
}

/// `path` as a message may show it.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn advice(nearest: Option<&str>) -> String {
    nearest
        .map_or("`sokoban list` shows the packs".into(), |name| format!("did you mean '{name}'?"))
}

impl OpenError {
    pub(super) fn io(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::Io { file: shown(path.as_ref()), error }
    }

    /// Whether it is about a `.sol` file, and so costs no level.
    pub fn is_about_solutions(&self) -> bool {
        matches!(
            self,
            Self::StraySolutions { .. }
                | Self::StaleSolutions { .. }
                | Self::OrphanSolutions { .. }
        )
    }

    pub(super) fn is_no_levels(&self) -> bool {
        matches!(self, Self::Read(ReadError::NoLevels { .. }))
    }
}
