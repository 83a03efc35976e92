//! The flags that limit a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::batch::{MIB, cores};
use crate::solver::{Aim, Limits};

#[derive(Debug, Args)]
pub(super) struct LimitFlags {
    /// Time for each level; may be a fraction
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,
    /// Memory for the whole process [default: a quarter of the machine's, at most 4096]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroUsize>,
    /// Positions to examine for each level [default: no limit]
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl LimitFlags {
    /// What all searches together may use, now that the levels are read.
    pub(super) fn limits(&self, aim: Aim) -> Limits {
        let mut limits = Limits {
            time: Some(self.time_limit),
            nodes: self.node_limit,
            aim,
            ..Limits::default()
        };
        // Time is counted on the clock, so more threads than cores would only take it from each other.
        limits.threads = self.threads.map_or(cores(), |threads| threads.min(cores()));
        if let Some(mebibytes) = self.memory_limit {
            let whole = mebibytes.get().saturating_mul(MIB);
            limits.memory = whole.saturating_sub(memory_in_use().unwrap_or(0)).max(MIB);
        }
        limits
    }
}

fn memory_in_use() -> Option<usize> {
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    usize::try_from(system.process(own)?.memory()).ok()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than anyone waits, and short enough to add to any clock.
    const CENTURY: f64 = 100.0 * 365.0 * 24.0 * 3600.0;
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("give a number of seconds, such as 10 or 0.5"),
    }
}
