//! Every position that any finder has reached, forward or backward, and where it came from.
//!
//! The start is the root of the forward trails, and the solved positions are the roots of the
//! backward ones. A position that is reached both ways joins two trails into a solution.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::hauls::Hauler;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Maze, NodeId, Packing, State, Store, Way};

const NO_PARENT: u32 = u32::MAX;

/// What is known of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Reached(Way),
    /// Reached, but of no use to a search that goes this way.
    Dead(Way),
}

impl Mark {
    const ALL: [Self; 4] = [
        Self::Reached(Way::Push),
        Self::Reached(Way::Pull),
        Self::Dead(Way::Push),
        Self::Dead(Way::Pull),
    ];

    fn code(self) -> u32 {
        Self::ALL.iter().take_while(|&&mark| mark != self).count() as u32
    }
}

pub struct Trails<'a> {
    maze: &'a Maze,
    packing: Packing,
    /// The notes are the parent and the mark.
    store: Mutex<(Store<2>, Vec<u32>)>,
    starts: Vec<NodeId>,
    pub milestones: [Mutex<Vec<NodeId>>; 2],
    ends: Vec<NodeId>,
}

impl<'a> Trails<'a> {
    pub fn new(problem: Problem<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let Problem { maze, start, .. } = problem;
        let packing = Packing::new(maze, problem.distances.live(), start.boxes.len());
        let store = Mutex::new((Store::new(packing.words(), budget.lease()), packing.blank_key()));
        let mut trails = Self { maze, packing, store, milestones: Default::default(), starts: Vec::new(), ends: Vec::new() };
        let start = start.clone().normalised(maze);
        trails.starts = vec![trails.add(&start, None, Mark::Reached(Way::Push), budget)?.0];
        for end in State::in_every_region(maze, maze.goals()) {
            budget.work(maze.flood_effort())?;
            let (node, _) = trails.add(&end, None, Mark::Reached(Way::Pull), budget)?;
            trails.ends.push(node);
        }
        Ok(trails)
    }

    fn lock(&self) -> MutexGuard<'_, (Store<2>, Vec<u32>)> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn roots(&self, way: Way) -> &[NodeId] {
        match way {
            Way::Push => &self.starts,
            Way::Pull => &self.ends,
        }
    }

    pub fn state(&self, node: NodeId) -> State {
        self.packing.unpack(self.lock().0.key(node))
    }

    /// Looks up a normalised state.
    pub fn find(&self, state: &State) -> Option<(NodeId, Mark)> {
        let (store, key) = &mut *self.lock();
        self.packing.pack(state, key);
        store.find(key).map(|node| (node, Mark::ALL[store.notes(node)[1] as usize]))
    }

    /// Records a normalised state, unless another finder was quicker.
    pub fn add(
        &self,
        state: &State,
        parent: Option<NodeId>,
        mark: Mark,
        budget: &Budget,
    ) -> Result<(NodeId, Mark), Stop> {
        let (store, key) = &mut *self.lock();
        self.packing.pack(state, key);
        if let Some(node) = store.find(key) {
            return Ok((node, Mark::ALL[store.notes(node)[1] as usize]));
        }
        let notes = [parent.map_or(NO_PARENT, |node| node.0), mark.code()];
        // This budget takes no turns: to wait for one with the lock held would stall the others.
        Ok((store.add(key, notes, &mut budget.race().budget())?, mark))
    }

    /// The states from `node` back to its root.
    pub fn trail(&self, node: NodeId) -> Vec<State> {
        let store = &self.lock().0;
        let parent = |&node: &NodeId| Some(NodeId(store.notes(node)[0])).filter(|it| it.0 != NO_PARENT);
        let nodes = std::iter::successors(Some(node), parent);
        nodes.map(|node| self.packing.unpack(store.key(node))).collect()
    }

    /// Hands in the solution that goes to `forward`, by one haul to `backward`, and on to the end.
    pub fn join(&self, forward: NodeId, backward: NodeId, budget: &mut Budget) -> Result<(), Stop> {
        let mut states = self.trail(forward);
        states.reverse();
        states.extend(self.trail(backward));
        let mut hauler = Hauler::new(self.maze, Way::Push, budget)?;
        let mut shifts = Vec::new();
        for [before, after] in states.array_windows() {
            shifts.extend(hauler.route(before, after, budget)?.into_iter().flatten());
        }
        budget.race().offer_pushes(shifts.into_iter().map(|shift| self.maze.push(shift)));
        Ok(())
    }
}
