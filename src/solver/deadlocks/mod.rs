//! Rules that prove a position dead, or a push needless, without searching it.

mod corral;
mod freeze;
mod groups;

pub use corral::{CorralSearch, corral_pushes};
pub use freeze::{freezes, freezes_after, frozen_among, frozen_around};
pub use groups::DeadGroups;
