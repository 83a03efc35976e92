//! Grades a whole play: whether it solves the level, and where it first went wrong.
//!
//! Neither a wasted push nor a dead end is ever made good, so the first of each is found by halving.
//! A play of any length takes only a few searches.

use super::analyzer::{Allowance, Analyzer};
use super::verdict::{Count, Verdict};
use crate::rules::{Direction, Metric, Position, Pushes};
use crate::solver::{Aim, Cancel, Limits, Report, StopCause};

/// How a play went. Moves are numbered from 1, the illegal ones too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether it put every box on a goal, with at least one push.
    pub solved: bool,
    /// The pushes that it made.
    pub pushes: Pushes,
    /// Its pushes beyond the proven minimum, if it solved the level.
    pub excess: Option<Pushes>,
    /// The first move that made the shortest solution longer, but left one.
    pub first_costly: Option<usize>,
    /// The move that left no solution. A play that begins in a dead end has none.
    pub first_fatal: Option<usize>,
    /// The first move that could not be played.
    pub first_illegal: Option<usize>,
    /// What left a part of the grade unproven, and so `None`.
    pub stopped_by: Option<StopCause>,
}

/// The steps of a play, with the number of each that pushed.
struct Play<'a> {
    start: &'a Position,
    steps: Vec<Direction>,
    push_numbers: Vec<usize>,
}

impl Play<'_> {
    fn position_after(&self, pushes: usize) -> Position {
        let steps = self.push_numbers[..pushes].last().copied().unwrap_or(0);
        let mut position = self.start.clone();
        for &direction in &self.steps[..steps] {
            _ = position.step(direction);
        }
        position
    }
}

impl Analyzer {
    /// Plays `steps` from `start`, and judges them within `limits`, whose aim is ignored. An illegal
    /// step is passed over, and steps after the win are ignored.
    pub fn grade(
        &mut self,
        start: &Position,
        steps: impl IntoIterator<Item = Direction>,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Grade {
        let allowance = &mut Allowance::new(limits, cancel);
        let report = self.search(start, Aim::FewestPushes, allowance);
        self.judge(start, &report, steps.into_iter().collect(), allowance)
    }

    /// Grades `steps`. `report` is that of `start`.
    pub(crate) fn judge(
        &mut self,
        start: &Position,
        report: &Report,
        steps: Vec<Direction>,
        allowance: &mut Allowance,
    ) -> Grade {
        let mut grade = Grade::default();
        let mut position = start.clone();
        let mut push_numbers = Vec::new();
        for (number, &direction) in (1..).zip(&steps) {
            if position.is_solved() && !push_numbers.is_empty() {
                break;
            }
            match position.step(direction) {
                Ok(step) if step.is_push() => push_numbers.push(number),
                Ok(_) => {}
                Err(_) => _ = grade.first_illegal.get_or_insert(number),
            }
        }
        let play = Play { start, steps, push_numbers };
        let pushes = play.push_numbers.len();
        grade.solved = position.is_solved() && pushes > 0;
        grade.pushes = Pushes(pushes as u32);

        let at_start = count_of(report);
        let mut is_complete = at_start.is_proven();
        let mut count = |pushes, aim| match pushes {
            0 => at_start,
            _ => count_of(&self.search(&play.position_after(pushes), aim, allowance)),
        };
        let mut alive = pushes;
        if !grade.solved
            && at_start.most().is_some()
            && let Some((push, after)) =
                first_failure(pushes, |it| count(it, Aim::AnySolution), |_, it| it.most().is_some())
        {
            if after == Count::Dead {
                grade.first_fatal = Some(play.push_numbers[push - 1]);
                alive = push - 1;
            } else {
                is_complete = false;
            }
        }
        // A level that starts solved has no par.
        if let Count::Exact(par @ 1..) = at_start {
            grade.excess = grade.solved.then(|| Pushes(grade.pushes.0 - par));
            let is_best = |made: usize, count: Count| count.most() == Some(par - made as u32);
            // After `par` best pushes the level is solved, so no later one is the first to cost.
            let suspects = alive.min(par as usize);
            if let Some((push, after)) =
                first_failure(suspects, |it| count(it, Aim::FewestPushes), is_best)
            {
                match Verdict::between(Count::Exact(par + 1 - push as u32), 1, after) {
                    Some(Verdict::Wastes(_)) => {
                        grade.first_costly = Some(play.push_numbers[push - 1]);
                    }
                    _ => is_complete = false,
                }
            }
        }
        grade.stopped_by = (!is_complete).then(|| allowance.stop_cause());
        grade
    }
}

fn count_of(report: &Report) -> Count {
    let most = report.outcome.solution().map(|solution| solution.pushes().0);
    report.lower_bound(Metric::Pushes).map_or(Count::Dead, |least| Count::within(least, most))
}

/// The first of so many `pushes`, counted from 1, after which the `count` no longer `passes`, and
/// that count. The start must pass. A count that is not proven fails, which the caller can see.
fn first_failure(
    pushes: usize,
    mut count: impl FnMut(usize) -> Count,
    passes: impl Fn(usize, Count) -> bool,
) -> Option<(usize, Count)> {
    let last = count(pushes);
    if passes(pushes, last) {
        return None;
    }
    let mut passed = 0;
    let mut failure = (pushes, last);
    while passed + 1 < failure.0 {
        let middle = passed.midpoint(failure.0);
        match count(middle) {
            count if passes(middle, count) => passed = middle,
            count => failure = (middle, count),
        }
    }
    Some(failure)
}
