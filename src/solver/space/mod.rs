//! The state space: the board as bits, positions up to walking, and how they are stored.

mod cells;
mod encoding;
mod keys;
mod maze;
mod sides;
mod state;
mod store;
mod walker;

pub use cells::{Cell, CellSet};
pub use encoding::Encoding;
pub use keys::Keys;
pub use maze::Maze;
pub use sides::{Place, Sides};
pub use state::{Shift, State, Way};
pub use store::{NodeId, Store};
pub use walker::Walker;
