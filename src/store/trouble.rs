//! What can go wrong with saved files. None of it stops the game.

use std::path::PathBuf;

/// A message for the player. What happened comes first, since a narrow window cuts off the rest.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Trouble {
    #[error("A damaged save was set aside as {}: {cause}", aside.display())]
    SetAside { aside: PathBuf, cause: String },
    #[error("A save from a newer release is left as it is: {}", path.display())]
    Newer { path: PathBuf },
    #[error("Cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("Cannot save ({cause}) in {}", folder.display())]
    Unsaved { folder: PathBuf, cause: String },
    /// The store has closed, and this kept its last changes from the disk.
    #[error("Your latest progress is not saved. {0}")]
    Lost(Box<Trouble>),
    #[error("Mistake in settings.toml, line {line}: {cause} (in {})", folder.display())]
    Setting { folder: PathBuf, line: usize, cause: String },
}
