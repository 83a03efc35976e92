//! Proving the fewest pushes. Every rule used here keeps at least one shortest solution.

mod best_first;
#[cfg(feature = "internals")]
pub mod capacity;
mod frontier;
mod learning;
mod open_list;

pub use best_first::{Tables, search_both_ways, search_forward};
pub use frontier::{Destination, Heuristic};
pub use learning::search_by_learning;
pub use open_list::OpenList;
