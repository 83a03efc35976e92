//! Making a solution shorter: first in pushes, then in walking.
//!
//! Nothing here feeds a bound, and every result is replayed before it is kept. A *run* is a
//! longest stretch of pushes of one box, and a *window* any stretch of a solution's pushes.
//!
//! - [`rounds`] cuts the pushes of a [`descent`]. It draws a [`neighbourhood`] of boxes in a
//!   window, turns that into a [`section`] with distances for each [`pause`], and searches it for
//!   the [`fewest_pushes`].
//! - [`annealing`] cuts the moves. It searches the same sections for the [`fewest_moves`], guided
//!   by their [`schedule`].
//! - [`mod@mend`] searches a section that begins off the solution, after a stray push.
//! - [`mod@tidy`] cuts walking quickly. It has two methods: [`rearrange`] and [`rewalk`].

mod annealing;
mod descent;
mod fewest_moves;
mod fewest_pushes;
mod mend;
mod neighbourhood;
mod pause;
mod phase;
mod push_list;
mod rearrange;
mod rewalk;
mod rounds;
mod schedule;
mod section;
mod straight_walks;
#[cfg(test)]
mod tests;
mod tidy;

pub use annealing::{keep_annealing, straighten};
pub use mend::mend;
pub use rounds::keep_shortening;
pub use tidy::{Care, tidy};
