//! A solution as a list of pushes that can be edited.

use std::ops::Range;

use crate::rules::{Metric, Solution};
use crate::solver::findings::Findings;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, Maze, Shift, State, Walker, Way};

/// Legal pushes that solve `start`. Every edit keeps them so. A finder's plan is a list too, but it
/// may be of pulls, and ends short of a solution.
#[derive(Clone)]
pub struct PushList {
    pub start: State,
    pub pushes: Vec<Shift>,
}

impl PushList {
    /// The best solution so far, if there is one.
    pub fn best_of(findings: &Findings, maze: &Maze) -> Option<Self> {
        let start = findings.start();
        let pushes = findings.best()?.push_list(start).into_iter();
        let shifts = pushes.map(|push| Way::Push.shift(maze, maze.cell(push.from), push.direction));
        Some(Self { start: State::of(maze, start)?, pushes: shifts.collect() })
    }

    /// The length of `window`, with the walk to the push after it.
    pub fn measure(
        &self,
        maze: &Maze,
        window: Range<usize>,
        metric: Metric,
        walker: &mut Walker,
        meter: &mut Meter,
    ) -> Result<Length, Stop> {
        let (mut state, exit) = (self.state_at(window.start), self.exit(maze, window.end));
        let steps =
            walker.follow(&mut state, &self.pushes[window.clone()], exit, u32::MAX, meter)?;
        let walk = Length::of_walk(metric, steps.expect("the pushes of a list are legal"));
        Ok(walk + Length::of_pushes(window.len() as u32))
    }

    /// Joins the pushes by shortest walks, and offers them.
    pub fn offer(
        &self,
        walker: &mut Walker,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let steps = walker.spell_out(&self.start, &self.pushes, meter)?;
        let solution = Solution::replay(findings.start(), steps);
        debug_assert!(solution.is_ok(), "an edit spoilt the solution");
        solution.into_iter().for_each(|solution| findings.offer(solution));
        Ok(())
    }

    /// The state before the push with this `index`.
    pub fn state_at(&self, index: usize) -> State {
        let mut state = self.start.clone();
        state.play(&self.pushes[..index]);
        state
    }

    /// Where the player must get to after the pushes before `index`, unless they are the last.
    pub fn exit(&self, maze: &Maze, index: usize) -> Option<Cell> {
        self.pushes.get(index).map(|&push| push.stance(maze))
    }

    pub fn replace(&mut self, window: Range<usize>, pushes: Vec<Shift>) {
        self.pushes.splice(window, pushes);
    }

    /// The runs: each longest stretch of pushes of one box.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let runs = self.pushes.chunk_by(|push, next| push.to == next.from).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        runs.collect()
    }
}

/// Whether the two pushes belong to one box line.
pub fn goes_straight_on(push: &Shift, next: &Shift) -> bool {
    push.to == next.from && push.direction == next.direction
}

/// Random-looking bits for a box on `cell`. Their exclusive or stands for a set of boxes. A clash
/// could cost a gain but never a wrong answer, as each solution is replayed when it is offered.
pub fn fingerprint(cell: Cell) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(ODD);
    mix(mix(mix(cell.0.into())))
}
