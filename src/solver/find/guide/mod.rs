//! What tells a search that it is getting on. A guide may be wrong: it orders, and prunes nothing.

mod hotspots;
mod packing_order;
mod precedence;
mod progress;
#[cfg(test)]
mod tests;
mod unpacking;

pub use hotspots::Hotspots;
pub use packing_order::PackingOrder;
pub use precedence::Precedence;
pub use progress::Guide;
pub use unpacking::Supply;
