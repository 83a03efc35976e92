//! The analyst's short tasks beside its searches, and the time that each gets.

use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Errand {
    /// Finding a way back to the plan.
    Rejoin,
    DeadEnd,
    Outlook,
}

impl Errand {
    /// Each also ends after a bounded effort. Tests go by that alone, so that a busy machine cannot
    /// change what they are told.
    pub fn time(self) -> Option<Duration> {
        let time = match self {
            Self::Rejoin => Duration::from_millis(100),
            Self::DeadEnd | Self::Outlook => Duration::from_secs(1),
        };
        (!cfg!(test)).then_some(time)
    }
}
