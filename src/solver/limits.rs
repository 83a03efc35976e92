//! What a search may spend, and how to stop it early.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::rules::Metric;

/// What one search may spend. Reaching a limit never means that a level is unsolvable.
///
/// With one thread, a node limit and no time limit, a search is deterministic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Time on the clock. The default is 30 seconds.
    pub time: Option<Duration>,
    /// Bytes that the solver may hold. The default is a quarter of the machine's memory, and at
    /// most 4 GiB.
    pub memory: usize,
    /// Threads that may search at once. The default is one.
    pub threads: NonZeroUsize,
    /// Positions that may be examined. By default there is no limit.
    pub nodes: Option<u64>,
    /// When the search is done.
    pub aim: Aim,
}

/// When a search is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// When the fewest pushes are proven.
    #[default]
    FewestPushes,
    /// At the first solution.
    AnySolution,
    /// When the fewest moves are proven, and the fewest pushes among those. Ask the report's
    /// [`lower_bound`](crate::Report::lower_bound) for moves: its outcome still speaks of pushes.
    FewestMoves,
    /// When the fewest pushes are proven, and the fewest moves among those.
    FewestPushesThenMoves,
}

impl Aim {
    /// The aim of proving the count that `metric` puts first.
    pub(crate) const fn fewest(metric: Metric) -> Self {
        match metric {
            Metric::Pushes => Self::FewestPushes,
            Metric::Moves => Self::FewestMoves,
        }
    }

    /// What ranks the solutions.
    pub(crate) const fn metric(self) -> Metric {
        if matches!(self, Self::FewestMoves) { Metric::Moves } else { Metric::Pushes }
    }

    /// A search by moves sets out from what a search by pushes has found. This is that one's aim.
    pub(super) const fn first_leg(self) -> Self {
        match self {
            Self::AnySolution | Self::FewestMoves => Self::AnySolution,
            Self::FewestPushes | Self::FewestPushesThenMoves => Self::FewestPushes,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(30)),
            memory: *DEFAULT_MEMORY,
            threads: NonZeroUsize::MIN,
            nodes: None,
            aim: Aim::default(),
        }
    }
}

static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| {
    const GIB: u64 = 1 << 30;
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let total = System::new_with_specifics(ram).map_or(0, |system| {
        system.cgroup_limits().map_or(system.total_memory(), |group| group.total_memory)
    });
    // A platform that does not tell its memory gives 0.
    let share = if total == 0 { GIB } else { (total / 4).min(4 * GIB) };
    usize::try_from(share).unwrap_or(1 << 30)
});

/// Stops a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this flag to return the best that it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The flag itself, for a signal handler to raise.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}
