//! The state space: the board as bits, positions up to walking, how they are stored,
//! and the macro moves between them.

mod cells;
mod encoding;
mod keys;
mod macro_moves;
mod maze;
mod sides;
mod state;
mod store;
mod symmetry;
mod walker;

pub use cells::{Cell, CellSet};
pub use encoding::Encoding;
pub use keys::Keys;
pub use macro_moves::{Connectivity, Landing, LoneBox, MacroMove, MoveGenerator, range};
pub use maze::Maze;
pub use sides::{Place, Sides};
pub use state::{Shift, State, Way};
pub use store::{NodeId, Store};
pub use symmetry::Symmetry;
pub use walker::Walker;
