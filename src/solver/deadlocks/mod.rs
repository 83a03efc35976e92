//! What proves a position dead, or a push needless, without searching all of it.

mod alone;
mod corral;
mod crowd;
mod destination;
mod freeze;
mod groups;
mod subsearch;
#[cfg(test)]
mod tests;

pub use alone::DeadAlone;
pub use corral::{CorralSearch, corral_effort, corral_pushes, fence_round};
pub use crowd::crowd;
pub use destination::Destination;
#[cfg(test)]
pub use freeze::freezes;
pub use freeze::{freezes_after, frozen_among, frozen_around};
pub use groups::DeadGroups;
pub use subsearch::{Focus, Subsearch};
