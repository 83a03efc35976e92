//! The real terminal: what comes from it, and what goes to it.

pub mod inputs;
mod output;

pub use output::Terminal;
