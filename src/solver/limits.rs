//! What a search may spend, and how to stop it early.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

use crate::rules::Metric;

/// What one search may spend. Reaching a limit never means that a level is unsolvable.
///
/// With one thread, a node limit and no time limit, a search is deterministic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Time on the clock. The default is 30 seconds.
    pub time: Option<Duration>,
    /// Bytes that the solver may hold. The default is a quarter of what the machine, the
    /// process's cgroup, `ulimit -v` and `ulimit -d` allow, and at most 4 GiB. glibc keeps
    /// freed tables on top of that, unless `MALLOC_MMAP_THRESHOLD_=131072` is set.
    ///
    /// Under either `ulimit` a search takes at most a third of what that allows. With glibc, also
    /// set `MALLOC_ARENA_MAX=1`: otherwise each of its ten or so threads reserves 64 MiB.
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
    /// When the fewest moves are proven, and the fewest pushes among those. The report's
    /// [`lower_bound`](crate::Report::lower_bound) gives the bound on the moves.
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

static DEFAULT_MEMORY: LazyLock<usize> =
    LazyLock::new(|| default_memory([physical_memory(), *ADDRESS_SPACE]));

/// A quarter of the least of what the process may have. A platform may tell neither.
fn default_memory(available: [Option<u64>; 2]) -> usize {
    const GIB: u64 = 1 << 30;
    let least = available.into_iter().flatten().min();
    usize::try_from(least.map_or(GIB, |least| (least / 4).min(4 * GIB))).unwrap_or(1 << 30)
}

/// The memory of the process's own cgroup or, if it has none, of the machine.
fn physical_memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(ram).ok()?;
    let group = sysinfo::get_current_pid().ok().and_then(|own| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
        system.process(own)?.cgroup_limits()
    });
    Some(group.map_or(system.total_memory(), |group| group.total_memory)).filter(|&bytes| bytes > 0)
}

/// The lower of the limits that `ulimit -v` and `ulimit -d` set, if either does. Both count what
/// is reserved, whether it is used or not.
static ADDRESS_SPACE: LazyLock<Option<u64>> = LazyLock::new(|| {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(all(unix, not(target_os = "openbsd"))))]
    None
});

/// The stack that a thread gets if it asks for `bytes`. The stacks of a race shrink with a tight
/// limit on address space, so that together they take about a third of it.
pub(super) fn usable_stack(bytes: usize) -> usize {
    const ROOMY: u64 = 192 << 20;
    const LEAST: usize = 256 << 10;
    let space = ADDRESS_SPACE.map_or(ROOMY, |space| space.min(ROOMY));
    ((bytes as u128 * u128::from(space) / u128::from(ROOMY)) as usize).max(LEAST)
}

impl Limits {
    /// Limits under which no clock decides anything, not even in the finishing touches.
    #[cfg(test)]
    pub(super) fn untimed() -> Self {
        Self { time: None, nodes: Some(u64::MAX), ..Self::default() }
    }

    /// The memory that a search really gets. Two thirds of a limit on address space are left for
    /// stacks, the allocator and the rest of the program.
    pub(crate) fn usable_memory(&self) -> usize {
        let most = ADDRESS_SPACE.and_then(|space| usize::try_from(space / 3).ok());
        most.map_or(self.memory, |most| most.min(self.memory))
    }
}

/// What stopped a search before it met its aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopCause {
    /// [`Limits::time`] ran out.
    Time,
    /// [`Limits::nodes`] were examined.
    Nodes,
    /// Every strategy that could have gone on needed more than [`Limits::memory`].
    Memory,
    /// The system refused a thread, so a strategy was missing, whatever else ended the search.
    Threads,
    /// Its [`Cancel`] was raised.
    Cancel,
}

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

#[test]
fn the_default_memory_follows_the_tightest_limit() {
    let mebibytes =
        |available: [Option<u64>; 2]| default_memory(available.map(|it| Some(it? << 20))) >> 20;
    assert_eq!(mebibytes([Some(8000), None]), 2000);
    assert_eq!(mebibytes([Some(8000), Some(512)]), 128);
    assert_eq!(mebibytes([Some(256), Some(512)]), 64);
    assert_eq!(mebibytes([None, None]), 1024);
}
