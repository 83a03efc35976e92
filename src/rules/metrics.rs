//! What a solution is measured by, and which of two is the better.

use std::fmt::Debug;

use super::{Move, Square};

/// What counts first when solutions are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The fewest pushes, and among those the fewest moves.
    #[default]
    Pushes,
    /// The fewest moves, and among those the fewest pushes.
    Moves,
}

impl Metric {
    /// The metric with this [`Self::name`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Pushes, Self::Moves].into_iter().find(|metric| metric.name() == name)
    }

    /// The word for what it counts first: `pushes` or `moves`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        }
    }
}

/// The six counts that players compare solutions by. The last four break ties, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metrics {
    /// Walks and pushes.
    pub moves: u32,
    /// Moves of a box.
    pub pushes: u32,
    /// Runs of pushes in one direction.
    pub box_lines: u32,
    /// Pushes of another box than the last one pushed. The first push counts.
    pub box_changes: u32,
    /// Runs of pushes with no walk between them.
    pub pushing_sessions: u32,
    /// Runs of moves in one direction, walks and pushes alike.
    pub player_lines: u32,
}

impl Metrics {
    /// Counts `moves`, which need not solve anything.
    pub(crate) fn of(moves: &[Move]) -> Self {
        let mut metrics = Self::default();
        let mut previous: Option<Move> = None;
        // Any start will do to tell boxes apart, since squares wrap round.
        let mut player = Square::new(0, 0);
        let mut last_box = None;
        for &step in moves {
            let direction = step.direction();
            player = player.towards(direction);
            metrics.moves += 1;
            metrics.player_lines += u32::from(previous.map(Move::direction) != Some(direction));
            if step.is_push() {
                metrics.pushes += 1;
                metrics.box_lines += u32::from(previous != Some(step));
                metrics.box_changes += u32::from(last_box != Some(player));
                metrics.pushing_sessions += u32::from(!previous.is_some_and(Move::is_push));
                last_box = Some(player.towards(direction));
            }
            previous = Some(step);
        }
        metrics
    }

    /// The count that `metric` puts first.
    pub const fn count(self, metric: Metric) -> u32 {
        match metric {
            Metric::Pushes => self.pushes,
            Metric::Moves => self.moves,
        }
    }

    /// A key to sort by: of two solutions, the better by `metric` has the lower rank.
    pub fn rank(self, metric: Metric) -> impl Ord + Copy + Debug {
        let [first, second] = match metric {
            Metric::Pushes => [self.pushes, self.moves],
            Metric::Moves => [self.moves, self.pushes],
        };
        [first, second, self.box_lines, self.box_changes, self.pushing_sessions, self.player_lines]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn metrics(letters: &str) -> Metrics {
        Metrics::of(&Vec::from_iter(letters.chars().filter_map(Move::from_letter)))
    }

    #[test]
    fn the_secondary_metrics_count_runs_and_boxes() {
        // Box lines, box changes, pushing sessions, player lines.
        for (letters, expected) in [
            ("", [0, 0, 0, 0]),
            ("rrd", [0, 0, 0, 2]),
            ("rRR", [1, 1, 1, 1]),
            ("RurD", [2, 1, 2, 4]),
            ("RRD", [2, 2, 1, 2]),
            ("RlrR", [2, 1, 2, 3]),
            ("RlLrrR", [3, 3, 3, 3]),
        ] {
            let Metrics { box_lines, box_changes, pushing_sessions, player_lines, .. } =
                metrics(letters);
            let counted = [box_lines, box_changes, pushing_sessions, player_lines];
            assert_eq!(counted, expected, "{letters}");
        }
    }

    #[test]
    fn the_metric_decides_first_then_the_other_count_then_the_lines() {
        let rank = |letters, metric| metrics(letters).rank(metric);
        assert!(rank("uurrD", Metric::Pushes) < rank("RRR", Metric::Pushes));
        assert!(rank("RRR", Metric::Moves) < rank("uurrD", Metric::Moves));
        assert!(rank("rrR", Metric::Moves) < rank("RRR", Metric::Moves));
        assert!(rank("urrRR", Metric::Pushes) < rank("RurrR", Metric::Pushes));
        assert!(rank("uurrR", Metric::Moves) < rank("ururR", Metric::Moves));
    }
}
