//! A sitting at the game: the open pack and level, navigation, play, auto-solve and what to save.
//! Nothing here knows of keys, terminals or pixels.
//!
//! A caller changes the [`Session`] by its methods, lets it [`Session::settle`], and carries out its
//! [`Request`]s, whose results come back as [`News`]. Its methods are filed by job.

mod autoplay;
mod clipboard;
mod coaching;
mod editing;
mod editor;
mod errands;
mod explaining;
mod levels;
mod limits;
mod lines;
mod moving;
mod notices;
mod opening;
mod play;
mod progress;
mod reverse;
mod saving;
mod shelves;
mod solutions;
mod state;
#[cfg(test)]
mod tests;
mod tracked;
mod upkeep;
mod watching;
mod work;

pub use autoplay::{Autoplay, State as AutoplayState};
pub use coaching::Question;
pub use editor::{Editor, Saving};
#[cfg(any(test, feature = "internals"))]
pub use errands::Errand;
pub use errands::Runner;
pub use explaining::Reason;
pub use lines::Side;
pub use notices::READING_TIME;
pub use opening::open;
pub use play::{Aid, Win};
pub use shelves::{Identity, Order, Shelves, Spot};
pub use solutions::{Finder, Listed, shorten};
pub use state::{Clock, Session};
pub use tracked::{Change, Gait, TrackedGame, Way};
pub use work::{News, Request, identify};
