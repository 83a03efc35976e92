//! What a search that the player waits for may spend.

use std::time::Duration;

use crate::solver::Limits;

/// Tests have no time limit, so that a busy machine cannot change their answers.
pub fn limits(time: Duration) -> Limits {
    Limits { time: (!cfg!(test)).then_some(time), ..Limits::default() }
}
