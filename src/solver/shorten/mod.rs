//! Making a solution shorter: first in pushes, then in walking.
//!
//! Nothing here feeds a bound, and every result is replayed before it is kept. A *run* is a
//! longest stretch of pushes of one box, and a *window* any stretch of a solution's pushes.
//!
//! - [`rounds`] cuts the pushes of a [`descent`]. It makes a [`choice`] of boxes to free in a window,
//!   turns that into a [`section`] with distances for each [`pause`], and searches it for the
//!   [`fewest_pushes`].
//! - [`mod@tidy`] cuts walking. It has two methods: [`rearrange`] and [`rewalk`].

mod choice;
mod descent;
mod fewest_pushes;
mod pause;
mod plan;
mod rearrange;
mod rewalk;
mod room;
mod rounds;
mod section;
#[cfg(test)]
mod tests;
mod tidy;
mod walker;

pub use rounds::keep_shortening;
pub use tidy::{Care, tidy};
