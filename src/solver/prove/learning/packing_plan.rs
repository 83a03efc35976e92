//! A way to pack the goals, parking included: the backward end's pulls, read forward.
//!
//! The bound may say that packing wastes six pushes, but a dive does not know which. It would
//! spend them on its first steps, and find out an age later. A plan tells it.

use super::subproblem::Subproblem;
use crate::solver::space::{Cell, CellSet, Shift, Way};

/// Pushes of one box in the zone.
pub struct Run {
    /// `None` if any box from outside will do.
    pub from: Option<Cell>,
    pub to: Cell,
    pub pushes: Vec<Shift>,
    /// The boxes in the zone once it is made.
    pub after: CellSet,
}

pub struct PackingPlan {
    pub runs: Vec<Run>,
    pub waste: u32,
}

impl PackingPlan {
    /// `pulls` do `unpacking` from the solved position.
    pub fn undoing(pulls: &[Shift], unpacking: &Subproblem) -> Self {
        let Subproblem { maze, exits, .. } = unpacking;
        let undo = |pull: &Shift| Way::Push.shift(maze, pull.to, pull.direction.opposite());
        let (mut runs, mut boxes) = (Vec::new(), maze.goals().clone());
        for run in pulls.chunk_by(|one, next| one.to == next.from && !exits.contains(one.to)) {
            let (to, end) = (run[0].from, run[run.len() - 1].to);
            let from = Some(end).filter(|&end| !exits.contains(end));
            let pushes = run.iter().rev().map(undo).collect();
            runs.push(Run { from, to, pushes, after: boxes.clone() });
            boxes.remove(to);
            boxes.extend(from);
        }
        runs.reverse();
        Self { runs, waste: pulls.iter().map(|&pull| unpacking.waste(pull)).sum() }
    }
}
