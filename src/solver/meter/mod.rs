//! The bottom layer: counting work, leasing memory and stopping. It knows no position and no race.
//!
//! A search has one [`Budget`] and a solver one pool of [`Memory`]. Each thread draws on them
//! through a [`Meter`] of its own.

mod budget;
mod memory;
mod stop;

pub use budget::Budget;
pub use memory::{Lease, Memory, Portion};
pub use stop::Stop;

/// Effort between two looks at the clock and the other limits.
const CHECK_INTERVAL: u64 = 100_000;

/// Counts work in nodes and in *effort*: a rough guess at nanoseconds that, unlike the clock,
/// is the same in every run.
pub struct Meter<'a> {
    budget: &'a Budget,
    portion: Portion,
    on_check: Option<&'a dyn Fn(u64)>,
    effort: u64,
    next_check: u64,
    allowance_ends: u64,
    unreported_nodes: u64,
    nodes_before_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            portion: Portion::ALL,
            on_check: None,
            effort: 0,
            next_check: 0,
            allowance_ends: u64::MAX,
            unreported_nodes: 0,
            nodes_before_check: 0,
        }
    }

    /// Keeps each of its leases within `portion`.
    pub fn within(mut self, portion: Portion) -> Self {
        self.portion = portion;
        self
    }

    /// At each look at the limits it tells its effort to `on_check`, which may make it wait.
    pub fn paced_by(mut self, on_check: &'a dyn Fn(u64)) -> Self {
        self.on_check = Some(on_check);
        self
    }

    /// Another meter on the same budget, which never waits: for work that others wait for.
    pub fn unpaced(&self) -> Self {
        Self::new(self.budget).within(self.portion)
    }

    /// An empty claim on the memory limit.
    pub fn lease(&self) -> Lease {
        self.budget.memory().lease(self.portion)
    }

    /// All the effort spent so far.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Counts one position that is about to be examined at about this `effort`.
    #[inline]
    pub fn node(&mut self, effort: usize) -> Result<(), Stop> {
        if self.unreported_nodes >= self.nodes_before_check {
            self.check()?;
        }
        self.work(effort)?;
        self.unreported_nodes += 1;
        Ok(())
    }

    /// Counts work that examines no position. No loop may run for a millisecond without it.
    #[inline]
    pub fn work(&mut self, effort: usize) -> Result<(), Stop> {
        self.effort += effort as u64;
        if self.effort >= self.next_check { self.check() } else { Ok(()) }
    }

    /// Runs `work` with at most `effort`; `None` if that was not enough.
    pub fn attempt<T>(
        &mut self,
        effort: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let outer = self.allowance_ends;
        self.allowance_ends = outer.min(self.effort.saturating_add(effort));
        self.next_check = self.next_check.min(self.allowance_ends);
        let result = work(self);
        self.allowance_ends = outer;
        match result {
            Err(Stop::Allowance) if self.effort < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Looks at the limits now.
    #[cold]
    pub fn check(&mut self) -> Result<(), Stop> {
        self.report_nodes();
        self.next_check = 0;
        if self.effort >= self.allowance_ends {
            return Err(Stop::Allowance);
        }
        if let Some(on_check) = self.on_check {
            on_check(self.effort);
        }
        if self.budget.is_over() {
            return Err(Stop::Over);
        }
        self.nodes_before_check = self.budget.nodes_left();
        self.next_check = self.allowance_ends.min(self.effort + CHECK_INTERVAL);
        Ok(())
    }

    fn report_nodes(&mut self) {
        self.budget.count_nodes(std::mem::take(&mut self.unreported_nodes));
        self.nodes_before_check = 0;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report_nodes();
        if std::thread::panicking() {
            self.budget.close();
        }
    }
}
