//! The transposition table: every position that any finder has reached, and where it came from.
//!
//! The start is the root of the forward paths, and the solved positions are the roots of the
//! backward ones. A position that is reached both ways joins two paths into a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Encoding, Maze, MoveGenerator, NodeId, State, Store, Way};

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

pub struct TranspositionTable<'a> {
    maze: &'a Maze,
    encoding: Encoding,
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
    fn find(&mut self, encoding: &Encoding, state: &State) -> Option<(NodeId, Mark)> {
        encoding.encode(state, &mut self.key);
        let node = self.store.find(&self.key)?;
        Some((node, Mark::ALL[self.store.notes(node)[1] as usize]))
    }
}

impl<'a> TranspositionTable<'a> {
    pub fn new(problem: Problem<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let Problem { maze, start, .. } = problem;
        let encoding = Encoding::new(maze, problem.distances.live(), start.boxes.len());
        let store = Store::new(encoding.words(), meter.lease());
        let record = Record { store, key: encoding.blank_key(), milestones: Default::default() };
        let (roots, abandoned) = Default::default();
        let mut transpositions = Self { maze, encoding, roots, record: record.into(), abandoned };
        let ends = State::in_every_region(maze, maze.goals()).map(|end| (Way::Pull, end));
        for (way, root) in ends.chain([(Way::Push, start.clone().normalised(maze))]) {
            meter.work(2 * maze.flood_effort())?;
            let (node, _) = transpositions.add(&root, None, Mark::Reached(way), meter)?;
            transpositions.roots[way as usize].push(node);
            transpositions.add_milestone(way, node);
        }
        Ok(transpositions)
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
        self.encoding.decode(self.lock().store.key(node))
    }

    /// Looks up a normalised state.
    pub fn find(&self, state: &State) -> Option<(NodeId, Mark)> {
        self.lock().find(&self.encoding, state)
    }

    /// Records a normalised state, unless another finder was quicker.
    pub fn add(
        &self,
        state: &State,
        parent: Option<NodeId>,
        mark: Mark,
        meter: &Meter,
    ) -> Result<(NodeId, Mark), Stop> {
        let record = &mut *self.lock();
        if let Some(known) = record.find(&self.encoding, state) {
            return Ok(known);
        }
        let notes = [parent.map_or(record.store.len() as u32, |node| node.0), mark.code()];
        // This meter takes no turns: to wait for one with the lock held would stall the others.
        Ok((record.store.add(&record.key, notes, &mut meter.unpaced())?, mark))
    }

    pub fn add_milestone(&self, way: Way, node: NodeId) {
        self.lock().milestones[way as usize].push(node);
    }

    /// The milestone of `way` whose index `pick` gives, when told how many there are.
    pub fn milestone(&self, way: Way, pick: impl FnOnce(usize) -> usize) -> NodeId {
        let milestones = &self.lock().milestones[way as usize];
        milestones[pick(milestones.len())]
    }

    /// The milestone of `way` that came after so many `others`, if it has come.
    pub fn milestone_after(&self, way: Way, others: usize) -> Option<NodeId> {
        self.lock().milestones[way as usize].get(others).copied()
    }

    /// The nodes from `node` back to its root.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        self.lock().store.lineage(node).collect()
    }

    /// Hands in the solution through `ours`, which `way` has reached, and `theirs`, which is one
    /// macro move further and was reached from the other end.
    pub fn join(
        &self,
        way: Way,
        ours: NodeId,
        theirs: NodeId,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (forward, backward) = if way == Way::Push { (ours, theirs) } else { (theirs, ours) };
        let nodes = self.path(forward).into_iter().rev().chain(self.path(backward));
        let mut generator = MoveGenerator::new(self.maze, Way::Push, meter)?;
        let mut shifts = Vec::new();
        for (before, after) in nodes.map(|node| self.state(node)).tuple_windows() {
            shifts.extend(generator.route(&before, &after, meter)?.into_iter().flatten());
        }
        findings.offer_pushes(shifts.into_iter().map(|shift| shift.as_push(self.maze)))
    }
}
