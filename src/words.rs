//! Figures in words, as the game and the commands both write them.

use crate::rules::{Metric, Pushes};

/// "1 level", "2 boxes".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("sh") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

pub fn pushes(Pushes(count): Pushes) -> String {
    counted(count as usize, "push")
}

/// "1 push", "2 moves".
pub fn in_metric(count: u32, metric: Metric) -> String {
    match metric {
        Metric::Pushes => pushes(Pushes(count)),
        Metric::Moves => counted(count as usize, "move"),
    }
}

/// A large number in at most four signs.
pub fn rounded(number: u64) -> String {
    match number {
        0..10_000 => number.to_string(),
        10_000..1_000_000 => format!("{}k", number / 1000),
        1_000_000..10_000_000 => format!("{}.{}M", number / 1_000_000, number / 100_000 % 10),
        _ => format!("{}M", number / 1_000_000),
    }
}
