//! The real terminal: what comes from it, and what goes to it.

mod escapes;
pub mod inputs;
#[cfg(unix)]
mod job;
mod output;

pub use output::Terminal;
