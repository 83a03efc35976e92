//! What each push costs, and where a play went wrong.
//!
//! The `tree` draws conclusions from the solver's reports, and gives each push its `verdict`. The
//! coach fills a tree while the player thinks, and an [`Analyzer`] fills one for a program.

mod analyzer;
mod grade;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod verdict;

pub(crate) use analyzer::Allowance;
pub use analyzer::{Analysis, Analyzer};
pub use grade::Grade;
pub use verdict::{Count, Verdict};
