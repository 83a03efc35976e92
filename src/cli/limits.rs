//! The flags that limit a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::batch::{MIB, cores};
use crate::solver::{Aim, Limits};

#[derive(Debug, Args)]
pub(super) struct LimitFlags {
    /// Time for each level: seconds, or with a unit, as in 0.5, 500ms or 2m
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,
    /// Memory for the whole process: MiB, or with a unit, as in 2G [default: a quarter of the machine's, at most 4096]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<NonZeroUsize>,
    /// Positions to examine for each level, as in 5000, 1e6 or 2M [default: no limit]
    #[arg(long, value_name = "N", value_parser = nodes)]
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
        let whole = self.memory_limit.map_or(limits.memory, |it| it.get().saturating_mul(MIB));
        limits.memory = whole.saturating_sub(memory_in_use().unwrap_or(0)).max(MIB);
        limits
    }
}

fn memory_in_use() -> Option<usize> {
    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    usize::try_from(system.process(own)?.memory()).ok()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than anyone waits, and short enough to add to any clock.
    const CENTURY: f64 = 100.0 * 365.0 * 24.0 * 3600.0;
    let with_unit = || Some(humantime::parse_duration(&text.to_lowercase()).ok()?.as_secs_f64());
    match text.parse::<f64>().ok().or_else(with_unit) {
        Some(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("give a number of seconds, such as 10 or 0.5, or a time, such as 2m"),
    }
}

fn mebibytes(text: &str) -> Result<NonZeroUsize, &'static str> {
    let text = text.to_lowercase();
    let short = text
        .strip_suffix("ib")
        .or(text.strip_suffix('b'))
        .filter(|it| it.ends_with(['k', 'm', 'g', 't']));
    let units = [('k', 1.0 / 1024.0), ('m', 1.0), ('g', 1024.0), ('t', 1024.0 * 1024.0)];
    let amount = scaled(short.unwrap_or(&text), &units);
    amount
        .and_then(|amount| NonZeroUsize::new(amount as usize))
        .ok_or("give at least 1 MiB, as a number of MiB, such as 512, or a size, such as 2G")
}

fn nodes(text: &str) -> Result<u64, &'static str> {
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9)];
    let rounded = || scaled(&text.to_lowercase(), &units).map(|amount| amount.round() as u64);
    text.parse().ok().or_else(rounded).ok_or("give a number of positions, such as 5000, 1e6 or 2M")
}

/// The number in `text`, times the factor of the one of `units` that it may end in.
fn scaled(text: &str, units: &[(char, f64)]) -> Option<f64> {
    let with_unit =
        units.iter().find_map(|&(unit, factor)| Some((text.strip_suffix(unit)?, factor)));
    let (number, factor) = with_unit.unwrap_or((text, 1.0));
    // A comma parts thousands. Anywhere else it may be a decimal one, and is refused.
    let is_grouped = number.trim().split(',').skip(1).all(|group| group.len() == 3);
    let number: f64 = number.trim().replace(['_', ','], "").parse().ok()?;
    (is_grouped && number.is_finite() && number >= 0.0).then_some(number * factor)
}

#[test]
fn limits_may_have_units_and_bare_numbers_need_none() {
    for (text, expected) in
        [("90", 90.0), ("2m", 120.0), ("1H30M", 5400.0), ("1.5 min", 90.0), ("250ms", 0.25)]
    {
        assert_eq!(seconds(text), Ok(Duration::from_secs_f64(expected)), "{text}");
    }
    for (text, expected) in
        [("512", 512), ("2G", 2048), ("1.5 GiB", 1536), ("300mb", 300), ("2048K", 2)]
    {
        assert_eq!(mebibytes(text).map(NonZeroUsize::get), Ok(expected), "{text}");
    }
    for text in ["1500000", "1.5e6", "1.5M", "1500k", "1_500_000", "1,500,000"] {
        assert_eq!(nodes(text), Ok(1_500_000), "{text}");
    }
    for text in ["0", "-1G", "1,5G", "512b", "G", "inf", "2x"] {
        assert!(mebibytes(text).is_err(), "{text}");
    }
}
