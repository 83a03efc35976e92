//! Why work ends before its result.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The search is decided, cancelled, or out of time or nodes.
    Over,
    /// The memory limit leaves no room.
    Memory,
    /// The effort granted to one attempt is used up.
    Allowance,
}
