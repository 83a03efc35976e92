//! The transposition table: every position that any finder has reached, and where it came from.
//!
//! The start is the root of the forward paths, and the solved positions are the roots of the
//! backward ones. A position that is reached both ways joins two paths into a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rand::RngExt;

use crate::rules::Push;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::shorten::PushList;
use crate::solver::space::{Encoding, Maze, MoveGenerator, NodeId, Shift, State, Store, Way};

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
    full: AtomicBool,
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
        let (roots, abandoned, full) = Default::default();
        let mut transpositions =
            Self { maze, encoding, roots, record: record.into(), abandoned, full };
        let ends = State::in_every_region(maze, maze.goals()).map(|end| (Way::Pull, end));
        for (way, root) in ends.chain([(Way::Push, start.clone().normalised(maze))]) {
            meter.work(2 * maze.flood_effort())?;
            let (node, _) = transpositions.add(&root, None, Mark::Reached(way), meter)?;
            transpositions.roots[way as usize].push(node);
            transpositions.add_milestone(way, node);
        }
        transpositions.add_earlier_solution(problem, meter)?;
        Ok(transpositions)
    }

    /// After a stray push most of the earlier solution still works. So it is recorded as a line
    /// of pulls, which a forward finder can rejoin. Wherever it has as many boxes in their starting
    /// places as ever, the backward finders get a milestone.
    fn add_earlier_solution(&self, problem: Problem, meter: &mut Meter) -> Result<(), Stop> {
        let Problem { maze, start, earlier, .. } = problem;
        let Some(last) = earlier.last() else { return Ok(()) };
        let solved = State { boxes: maze.goals().clone(), player: maze.cell(last.from) };
        let undo = |it: &Push| Way::Pull.shift(maze, maze.cell(it.to()), it.direction.opposite());
        let line = PushList { start: solved, pushes: earlier.iter().rev().map(undo).collect() };
        let mut most_in_place = 0;
        for node in self.add_line(Way::Pull, &line, meter)?.0 {
            let in_place = self.state(node).boxes.count_shared(&start.boxes);
            if in_place >= most_in_place {
                most_in_place = in_place;
                self.add_milestone(Way::Pull, node);
            }
        }
        Ok(())
    }

    /// Records a `line` from a root of `way`, up to the first position that is dead or was reached
    /// from the other end. It returns the nodes before that one, and in the second case that one.
    pub fn add_line(
        &self,
        way: Way,
        line: &PushList,
        meter: &mut Meter,
    ) -> Result<(Vec<NodeId>, Option<NodeId>), Stop> {
        let (mut state, mut nodes) = (line.start.clone(), Vec::new());
        for shifts in [&[][..]].into_iter().chain(line.pushes.chunks(1)) {
            meter.work(150 + 3 * self.maze.flood_effort())?;
            state.play(shifts);
            state = state.normalised(self.maze);
            match self.add(&state, nodes.last().copied(), Mark::Reached(way), meter)? {
                (node, Mark::Reached(by)) if by == way => nodes.push(node),
                (node, mark) => return Ok((nodes, (mark != Mark::Dead).then_some(node))),
            }
        }
        Ok((nodes, None))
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

    /// Notes that a finder has run out of memory.
    pub fn note_full(&self) {
        self.full.store(true, Relaxed);
    }

    /// Whether no finder has given up, or run out of memory.
    pub fn is_growing(&self) -> bool {
        !self.is_abandoned() && !self.full.load(Relaxed)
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

    pub fn any_milestone(&self, way: Way, rng: &mut impl RngExt) -> NodeId {
        let milestones = &self.lock().milestones[way as usize];
        milestones[rng.random_range(0..milestones.len())]
    }

    /// A milestone may be a dead end, so this is any position on the way to it.
    pub fn any_before(&self, milestone: NodeId, rng: &mut impl RngExt) -> NodeId {
        let path = self.path(milestone);
        path[rng.random_range(0..path.len())]
    }

    /// The milestone of `way` that came after so many `others`, if it has come.
    pub fn milestone_after(&self, way: Way, others: usize) -> Option<NodeId> {
        self.lock().milestones[way as usize].get(others).copied()
    }

    /// The nodes from `node` back to its root.
    fn path(&self, node: NodeId) -> Vec<NodeId> {
        self.lock().store.lineage(node).collect()
    }

    /// The shifts by which `way` has reached `node` from its root.
    pub fn line(&self, way: Way, node: NodeId, meter: &mut Meter) -> Result<PushList, Stop> {
        let path = self.path(node);
        let start = self.state(path[path.len() - 1]);
        Ok(PushList { start, pushes: self.shifts_along(way, path.into_iter().rev(), meter)? })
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
        let pushes = self.shifts_along(Way::Push, nodes, meter)?;
        findings.offer_pushes(Way::Push.as_pushes(self.maze, &pushes))
    }

    fn shifts_along(
        &self,
        way: Way,
        nodes: impl Iterator<Item = NodeId>,
        meter: &mut Meter,
    ) -> Result<Vec<Shift>, Stop> {
        let mut generator = MoveGenerator::new(self.maze, way, meter)?;
        let mut shifts = Vec::new();
        for (before, after) in nodes.map(|node| self.state(node)).tuple_windows() {
            shifts.extend(generator.route(&before, &after, meter)?.into_iter().flatten());
        }
        Ok(shifts)
    }
}
