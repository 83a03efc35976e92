//! Proving the fewest pushes. Every rule used here keeps at least one shortest solution.

mod best_first;
pub mod certificate;
mod destination;
mod frontier;
mod group_builder;
mod learning;
mod open_list;

pub use best_first::{certify_both_ways, certify_forward, search_both_ways, search_forward};
pub use destination::Destination;
#[cfg(feature = "internals")]
pub use frontier::Frontier;
pub use group_builder::GroupBuilder;
pub use learning::{certify_by_learning, search_by_learning};
pub use open_list::OpenList;
