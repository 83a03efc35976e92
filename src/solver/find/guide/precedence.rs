//! Which targets must be filled before which: a guide that leaves every other order open.
//!
//! It knows nothing of parking, but needs no search. Where no order can be told, as in a dense
//! pattern, it simply counts the boxes on targets.

use super::progress::Guide;
use crate::solver::find::course::Course;
use crate::solver::find::fess::Progress;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, MacroMove, Packing, State};

/// Targets that have not been looked at after this effort count as closing nothing off.
const EFFORT: u64 = 20_000_000;

pub struct Precedence {
    targets: CellSet,
    /// Each target on which a box would close off others, with those others.
    gates: Vec<(Cell, CellSet)>,
    /// Cells that are to be cleared first: a box on one is a stray.
    zone: CellSet,
    _lease: Lease,
}

impl Precedence {
    pub fn new(course: Course, zone: CellSet, meter: &mut Meter) -> Result<Self, Stop> {
        let (targets, mut gates, mut lease) = (course.targets.cells, Vec::new(), meter.lease());
        let Course { maze, way, origins, .. } = course;
        meter.attempt(EFFORT, |meter| {
            let mut packing = Packing::new(maze, way, origins, targets, meter)?;
            let anyway = packing.unfillable(&maze.empty_set(), |_| true, meter)?;
            for gate in (targets - &anyway).iter() {
                let closed = &packing.unfillable(&maze.set_of([gate]), |_| true, meter)? - &anyway;
                if !closed.is_empty() {
                    lease.grow(2 * size_of::<CellSet>() + maze.size() / 8)?;
                    gates.push((gate, closed));
                }
            }
            Ok(())
        })?;
        Ok(Self { targets: targets.clone(), gates, zone, _lease: lease })
    }

    /// A box counts as packed if it is on a target and closes off no empty one.
    fn progress(&self, boxes: &CellSet) -> Progress {
        let is_early =
            |(gate, closed): &&(Cell, CellSet)| boxes.contains(*gate) && !closed.is_subset(boxes);
        let packed = boxes.count_shared(&self.targets) - self.gates.iter().filter(is_early).count();
        Progress::new(boxes.count_shared(&self.zone), self.targets.len() - packed)
    }
}

impl Guide for Precedence {
    fn assess(&mut self, state: &State, meter: &mut Meter) -> Result<Progress, Stop> {
        meter.work(self.macro_move_effort())?;
        Ok(self.progress(&state.boxes))
    }

    fn after_macro_moves(&self, others: &CellSet) -> impl Fn(MacroMove) -> Progress {
        let without = self.progress(others);
        move |MacroMove { to, .. }| {
            if !self.targets.contains(to) {
                let strays = without.strays + u32::from(self.zone.contains(to));
                return Progress { strays, ..without };
            }
            let mut boxes = others.clone();
            boxes.insert(to);
            self.progress(&boxes)
        }
    }

    fn macro_move_effort(&self) -> usize {
        10 + self.gates.len() + self.targets.words().len()
    }
}
