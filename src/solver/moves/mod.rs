//! Proving the fewest moves, outright or among the solutions with the fewest pushes.
//!
//! Here a state has the player's exact square, and an edge costs a walk and one push. A rule that
//! reorders pushes keeps their number but not the walks, so only rules that prove a state dead
//! may prune.

mod both_ways;
mod edges;
mod frontier;
mod tablebase;

pub use both_ways::search_both_ways;
pub use tablebase::MovesTablebase;
