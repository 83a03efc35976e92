//! The rules of Sokoban. Nothing here knows of files, search or terminals.

mod board;
mod box_routes;
mod frame;
mod metrics;
mod moves;
mod outline;
mod position;
#[cfg(test)]
pub(crate) mod random;
mod setup;
mod solution;
mod square;
mod walk;

pub use board::{Board, Tile};
pub(crate) use box_routes::{BoxRoutes, Handling};
pub(crate) use frame::{Frame, Orientation};
pub use metrics::{Metric, Metrics};
pub(crate) use moves::letters;
pub use moves::{Move, Push, Pushes};
pub use position::{Blocked, Position};
pub use setup::{Setup, SetupError};
pub use solution::{ReplayError, Solution};
pub use square::{Direction, Square};

#[cfg(test)]
pub(crate) use setup::drawn;
