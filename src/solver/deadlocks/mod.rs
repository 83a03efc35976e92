//! Rules that prove a position dead, or a push needless, without searching it.

mod corral;
mod freeze;
mod groups;

pub use corral::{Scene, corral_pushes};
pub use freeze::{freezes, frozen_among, frozen_around};
pub use groups::DeadGroups;
