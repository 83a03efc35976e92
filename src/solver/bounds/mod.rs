//! Lower bounds on the pushes left. Each rests on one fact: taking boxes away never makes a
//! position harder.

mod distances;
mod frozen_walls;
mod heuristic;
mod matching;
mod prices;

pub use distances::{Distances, Targets};
pub use frozen_walls::FrozenWalls;
pub use heuristic::Heuristic;
pub use matching::Matching;
pub use prices::Prices;
