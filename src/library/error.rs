//! Why levels cannot be opened, imported or removed.

use std::io;
use std::path::Path;

use crate::formats::{ReadError, printable};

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
    #[error("there is no file or pack named '{name}'; {}", advice(nearest.as_deref()))]
    Unknown { name: String, nearest: Option<String> },
    #[error("'{0}' is built in, and cannot be removed")]
    BuiltIn(String),
    #[error("this pack may be the only copy of levels that you made; to remove it, delete {0}")]
    Own(String),
}

fn advice(nearest: Option<&str>) -> String {
    nearest
        .map_or("`sokoban list` shows the packs".into(), |name| format!("did you mean '{name}'?"))
}

impl OpenError {
    pub(super) fn io(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::Io { file: printable(&path.as_ref().to_string_lossy()), error }
    }

    pub(super) fn is_no_levels(&self) -> bool {
        matches!(self, Self::Read(ReadError::NoLevels { .. }))
    }
}
