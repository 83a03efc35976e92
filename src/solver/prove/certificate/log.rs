//! Every nogood that a search has made, with what answers each of its first shifts.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::solver::deadlocks::Destination;
use crate::solver::meter::{Lease, Stop};
use crate::solver::space::{CellSet, Maze, Shift, State, Way};

/// Where a nogood stands in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry(u32);

/// Disjoint nogoods whose waste adds up. It stays empty unless a log is kept.
pub type Grounds = SmallVec<[Entry; 4]>;

/// A line of a proof: a state, and the nogoods that answer its first shifts.
#[derive(Clone)]
pub struct Step {
    pub state: State,
    pub fence: Option<CellSet>,
    pub citations: Vec<(Shift, Entry)>,
}

#[derive(Clone)]
pub struct Record {
    pub way: Way,
    /// `None` for dead boxes.
    pub waste: Option<u32>,
    pub step: Step,
    /// Boxes that were found dead without a record of why. That is worked out only if needed.
    is_pending: bool,
}

pub struct Log {
    records: Vec<Record>,
    /// The dead groups for pushes and for pulls.
    dead: [FxHashMap<State, Entry>; 2],
    lease: Lease,
}

impl Log {
    pub fn new(lease: Lease) -> Self {
        Self { records: Vec::new(), dead: Default::default(), lease }
    }

    pub fn add(&mut self, way: Way, waste: Option<u32>, step: Step) -> Result<Entry, Stop> {
        self.lease.reserve(&mut self.records, 1)?;
        let sets = 3 * size_of_val(step.state.boxes.words());
        self.lease.grow(sets + step.citations.capacity() * size_of::<(Shift, Entry)>())?;
        self.records.push(Record { way, waste, step, is_pending: false });
        Ok(Entry(self.records.len() as u32 - 1))
    }

    /// The entry for boxes that can never all get to the targets of `way`.
    pub fn dead(&mut self, maze: &Maze, way: Way, state: State) -> Result<Entry, Stop> {
        let state = state.normalised(maze);
        if let Some(&entry) = self.dead[way as usize].get(&state) {
            return Ok(entry);
        }
        self.lease.grow(3 * size_of::<(State, Entry)>())?;
        let step = Step { state: state.clone(), fence: None, citations: Vec::new() };
        let entry = self.add(way, None, step)?;
        self.records[entry.0 as usize].is_pending = true;
        self.dead[way as usize].insert(state, entry);
        Ok(entry)
    }

    /// Answers each first shift of `state`, or of its `fence`: by nothing if `grounds` gives
    /// `None`, else by the dead group that it forms, else by those grounds.
    pub fn step(
        &mut self,
        maze: &Maze,
        destination: Destination,
        (state, fence): (State, Option<CellSet>),
        mut grounds: impl FnMut(Shift) -> Option<Grounds>,
    ) -> Result<Step, Stop> {
        let movers = State { boxes: fence.as_ref().unwrap_or(&state.boxes).clone(), ..state };
        let mut citations = Vec::new();
        for shift in destination.shifts(maze, &movers) {
            let Some(grounds) = grounds(shift) else { continue };
            let dead_in = |it: &State| destination.dead_group(maze, shift, &it.after(shift).boxes);
            // A push of a fence that does not freeze the fence can be made among all the boxes.
            match dead_in(&movers).or_else(|| fence.as_ref().and_then(|_| dead_in(&state))) {
                Some(boxes) => {
                    let group = State { boxes, player: shift.player };
                    citations.push((shift, self.dead(maze, destination.distances.way(), group)?));
                }
                None => citations.extend(grounds.into_iter().map(|entry| (shift, entry))),
            }
        }
        Ok(Step { state, fence, citations })
    }

    /// The whole record of `entry`. Each shift of a dead group leads to another, which is logged.
    pub fn complete<'a>(
        &mut self,
        maze: &Maze,
        entry: Entry,
        destination: impl Fn(Way) -> Destination<'a>,
    ) -> Result<Record, Stop> {
        let mut record = self.records[entry.0 as usize].clone();
        let Record { way, ref mut step, is_pending: true, .. } = record else { return Ok(record) };
        for shift in destination(way).shifts(maze, &step.state) {
            let State { boxes, player } = step.state.after(shift);
            let boxes = destination(way).dead_group(maze, shift, &boxes).unwrap_or(boxes);
            step.citations.push((shift, self.dead(maze, way, State { boxes, player })?));
        }
        Ok(record)
    }
}
