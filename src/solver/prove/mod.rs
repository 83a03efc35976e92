//! Proving the fewest pushes. Every rule used here keeps at least one shortest solution.

mod best_first;
pub mod certificate;
mod frontier;
mod group_builder;
mod learning;
mod open_list;

pub use best_first::{search_both_ways, search_forward};
pub use group_builder::GroupBuilder;
pub use learning::{DEEP_STACK, search_by_learning};
pub use open_list::OpenList;
