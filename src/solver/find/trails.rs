//! Every position that any finder has reached, forward or backward, and where it came from.
//!
//! The start is the root of the forward trails, and the solved positions are the roots of the
//! backward ones. A position that is reached both ways joins two trails into a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::hauls::Hauler;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Maze, NodeId, Packing, State, Store, Way};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Reached(Way),
    /// It lies on no way from the start to the goals.
    Dead,
}

impl Mark {
    const ALL: [Self; 3] = [Self::Reached(Way::Push), Self::Reached(Way::Pull), Self::Dead];

    fn code(self) -> u32 {
        Self::ALL.iter().take_while(|&&mark| mark != self).count() as u32
    }
}

pub struct Trails<'a> {
    maze: &'a Maze,
    packing: Packing,
    /// By way.
    roots: [Vec<NodeId>; 2],
    record: Mutex<Record>,
    abandoned: AtomicBool,
}

struct Record {
    /// The notes are the parent, which for a root is itself, and the mark.
    store: Store<2>,
    key: Vec<u32>,
    /// By way, the positions at which some search got further than it had before.
    milestones: [Vec<NodeId>; 2],
}

impl Record {
    fn find(&mut self, packing: &Packing, state: &State) -> Option<(NodeId, Mark)> {
        packing.pack(state, &mut self.key);
        let node = self.store.find(&self.key)?;
        Some((node, Mark::ALL[self.store.notes(node)[1] as usize]))
    }
}

impl<'a> Trails<'a> {
    pub fn new(problem: Problem<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let Problem { maze, start, .. } = problem;
        let packing = Packing::new(maze, problem.distances.live(), start.boxes.len());
        let store = Store::new(packing.words(), budget.lease());
        let record = Record { store, key: packing.blank_key(), milestones: Default::default() };
        let (roots, abandoned) = Default::default();
        let mut trails = Self { maze, packing, roots, record: record.into(), abandoned };
        let ends = State::in_every_region(maze, maze.goals()).map(|end| (Way::Pull, end));
        for (way, root) in ends.chain([(Way::Push, start.clone().normalised(maze))]) {
            budget.work(2 * maze.flood_effort())?;
            let (node, _) = trails.add(&root, None, Mark::Reached(way), budget)?;
            trails.roots[way as usize].push(node);
            trails.add_milestone(way, node);
        }
        Ok(trails)
    }

    fn lock(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells all finders to give up.
    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }

    pub fn roots(&self, way: Way) -> &[NodeId] {
        &self.roots[way as usize]
    }

    pub fn state(&self, node: NodeId) -> State {
        self.packing.unpack(self.lock().store.key(node))
    }

    /// Looks up a normalised state.
    pub fn find(&self, state: &State) -> Option<(NodeId, Mark)> {
        self.lock().find(&self.packing, state)
    }

    /// Records a normalised state, unless another finder was quicker.
    pub fn add(
        &self,
        state: &State,
        parent: Option<NodeId>,
        mark: Mark,
        budget: &Budget,
    ) -> Result<(NodeId, Mark), Stop> {
        let record = &mut *self.lock();
        if let Some(known) = record.find(&self.packing, state) {
            return Ok(known);
        }
        let notes = [parent.map_or(record.store.len() as u32, |node| node.0), mark.code()];
        // This budget takes no turns: to wait for one with the lock held would stall the others.
        Ok((record.store.add(&record.key, notes, &mut budget.race().budget())?, mark))
    }

    pub fn add_milestone(&self, way: Way, node: NodeId) {
        self.lock().milestones[way as usize].push(node);
    }

    /// The milestone of `way` whose index `pick` gives, when told how many there are.
    pub fn milestone(&self, way: Way, pick: impl FnOnce(usize) -> usize) -> NodeId {
        let milestones = &self.lock().milestones[way as usize];
        milestones[pick(milestones.len())]
    }

    /// The nodes from `node` back to its root.
    pub fn trail(&self, node: NodeId) -> Vec<NodeId> {
        self.lock().store.lineage(node).collect()
    }

    /// Hands in the solution that goes to `forward`, by one haul to `backward`, and on to the end.
    pub fn join(&self, forward: NodeId, backward: NodeId, budget: &mut Budget) -> Result<(), Stop> {
        let nodes = self.trail(forward).into_iter().rev().chain(self.trail(backward));
        let mut hauler = Hauler::new(self.maze, Way::Push, budget)?;
        let mut shifts = Vec::new();
        for (before, after) in nodes.map(|node| self.state(node)).tuple_windows() {
            shifts.extend(hauler.route(&before, &after, budget)?.into_iter().flatten());
        }
        budget.race().offer_pushes(shifts.into_iter().map(|shift| self.maze.push(shift)))
    }
}
