//! Making a solution shorter: first in pushes, then in walking.

mod choice;
mod fewest_pushes;
mod plan;
mod rearrange;
mod rewalk;
mod rounds;
mod section;
mod tidy;
mod walker;

pub use rounds::keep_shortening;
pub use tidy::tidy;
