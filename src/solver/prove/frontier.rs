//! One end of a best-first search: the same code pushes from the start and pulls from the goals.

use super::certificate::Writer;
use super::open_list::{OpenList, Priority};
use crate::solver::bounds::{Distances, FrozenWalls, Heuristic};
use crate::solver::deadlocks::{Destination, corral_effort, corral_pushes, frozen_among};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Keys, Maze, NodeId, Shift, State, Store, Way};

/// How a stored state was reached.
#[derive(Clone, Copy)]
struct Link {
    /// A root is its own parent.
    parent: NodeId,
    depth: u32,
    expanded: bool,
}

impl Link {
    fn from_notes([parent, rest]: [u32; 2]) -> Self {
        Self { parent: NodeId(parent), depth: rest >> 1, expanded: rest & 1 != 0 }
    }

    fn notes(self) -> [u32; 2] {
        [self.parent.0, self.depth << 1 | u32::from(self.expanded)]
    }
}

/// A state that was just reached for the first time, or by a shorter way.
#[derive(Clone, Copy)]
pub struct Successor {
    pub node: NodeId,
    pub depth: u32,
    pub ahead: u32,
}

pub struct Frontier<'a> {
    maze: &'a Maze,
    keys: &'a Keys<'a>,
    destination: Destination<'a>,
    ahead: Heuristic<'a>,
    /// Bounds the way back to this frontier's roots, when the other end is searched too.
    behind: Option<Heuristic<'a>>,
    /// If it is set, states are also bounded with their frozen boxes as walls.
    pub frozen_walls: Option<FrozenWalls<'a>>,
    store: Store<2>,
    open: OpenList<Priority>,
    shifts: Vec<Shift>,
    key: Vec<u32>,
}

impl<'a> Frontier<'a> {
    pub fn new(
        maze: &'a Maze,
        keys: &'a Keys<'a>,
        destination: Destination<'a>,
        behind: Option<&'a Distances>,
        meter: &Meter,
    ) -> Self {
        Self {
            maze,
            keys,
            destination,
            ahead: Heuristic::new(destination.distances),
            behind: behind.map(Heuristic::new),
            frozen_walls: None,
            store: Store::new(keys.encoding().words(), meter.lease()),
            open: OpenList::new(meter.lease()),
            shifts: Vec::new(),
            key: keys.encoding().blank_key(),
        }
    }

    pub fn add_root(&mut self, root: State, meter: &mut Meter) -> Result<(), Stop> {
        meter.work(self.maze.flood_effort() * 4)?;
        let Some(ahead) = self.ahead.bound(&root, meter)? else { return Ok(()) };
        self.keys.write(root, &mut self.key);
        if self.store.find(&self.key).is_none() {
            let link = Link { parent: NodeId(self.store.len() as u32), depth: 0, expanded: false };
            let node = self.store.add(&self.key, link.notes(), meter)?;
            self.open.push(Priority { cost: ahead, ahead }, node)?;
        }
        Ok(())
    }

    /// The lowest cost of a waiting state; `None` when the search is exhausted.
    pub fn lowest_cost(&self) -> Option<u32> {
        self.open.lowest().map(|priority| priority.cost)
    }

    /// How many states wait at the lowest cost.
    pub fn due(&self) -> usize {
        let lowest = self.lowest_cost();
        self.open.count_while(|priority| Some(priority.cost) == lowest)
    }

    /// The node of `other`'s state in this frontier, and its depth here.
    #[inline]
    pub fn meet(&self, other: &Self, node: NodeId) -> Option<(NodeId, u32)> {
        self.store.find(other.store.key(node)).map(|ours| (ours, self.link(ours).depth))
    }

    /// The keys from `node` back to its root.
    pub fn path(&self, node: NodeId) -> Vec<&[u32]> {
        self.store.lineage(node).map(|node| self.store.key(node)).collect()
    }

    /// Lists the expanded states in a proof.
    pub fn write(&self, writer: &mut Writer) -> Result<(), Stop> {
        let (maze, distances, mut pushes) = (self.maze, self.ahead.distances, Vec::new());
        let live = distances.live();
        for node in (0..self.store.len() as u32).map(NodeId).filter(|&it| self.link(it).expanded) {
            let (state, mut fence) = (self.keys.encoding().decode(self.store.key(node)), None);
            if distances.way() == Way::Push {
                let region = state.region(maze);
                Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut pushes);
                fence = corral_pushes(maze, live, &state, &region, &mut pushes);
            }
            writer.position(self.destination, self.link(node).depth, state, fence)?;
        }
        Ok(())
    }

    fn link(&self, node: NodeId) -> Link {
        Link::from_notes(self.store.notes(node))
    }

    /// Expands the best waiting state, and lists what that `reached`. States that cannot lead to
    /// a solution shorter than `to_beat` are dropped.
    pub fn advance(
        &mut self,
        to_beat: u32,
        reached: &mut Vec<Successor>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        reached.clear();
        let Some((priority, node)) = self.open.pop() else { return Ok(()) };
        let link = self.link(node);
        if link.expanded || link.depth + priority.ahead >= to_beat {
            return meter.work(50);
        }
        meter.node(self.maze.flood_effort() * 6)?;
        self.store.set_notes(node, Link { expanded: true, ..link }.notes());
        let state = self.keys.encoding().decode(self.store.key(node));
        let (maze, distances) = (self.maze, self.ahead.distances);
        let (region, live) = (state.region(maze), distances.live());
        distances.way().list_shifts(maze, &state.boxes, &region, live, &mut self.shifts);
        if distances.way() == Way::Push {
            meter.work(corral_effort(maze, &state))?;
            corral_pushes(maze, live, &state, &region, &mut self.shifts);
        }
        if self.shifts.is_empty() {
            return Ok(());
        }
        if let Some(walls) = &mut self.frozen_walls
            && let frozen = frozen_among(maze, live, &(&state.boxes & maze.goals()))
            && !frozen.is_empty()
            && walls.bound(&state, &frozen, meter)?.is_none_or(|it| link.depth + it >= to_beat)
        {
            return Ok(());
        }
        self.ahead.bound(&state, meter)?;
        self.behind.as_mut().map(|behind| behind.bound(&state, meter)).transpose()?;
        let onward = Link { parent: node, depth: link.depth + 1, expanded: false };
        for index in 0..self.shifts.len() {
            meter.work(maze.flood_effort() * 3 + distances.targets().len() * 10)?;
            reached.extend(self.follow(&state, self.shifts[index], onward, to_beat, meter)?);
        }
        Ok(())
    }

    #[inline]
    fn follow(
        &mut self,
        parent: &State,
        shift: Shift,
        link: Link,
        to_beat: u32,
        meter: &mut Meter,
    ) -> Result<Option<Successor>, Stop> {
        let (distances, child) = (self.ahead.distances, parent.after(shift));
        if self.destination.is_fatal(self.maze, shift, &child.boxes) {
            return Ok(None);
        }
        self.keys.write(child, &mut self.key);
        let known = self.store.find(&self.key);
        if known.is_some_and(|node| self.link(node).depth <= link.depth) {
            return Ok(None);
        }
        let (places, depth) = (distances.places(shift), link.depth);
        let Some(ahead) = self.ahead.bound_after(places).filter(|ahead| depth + ahead < to_beat)
        else {
            return Ok(None);
        };
        let behind = self.behind.as_mut().and_then(|behind| behind.bound_after(places));
        let detour = behind.map_or(0, |behind| depth - behind);
        let node = match known {
            Some(node) => node,
            None => self.store.add(&self.key, link.notes(), meter)?,
        };
        self.store.set_notes(node, link.notes());
        self.open.push(Priority { cost: depth + ahead + detour, ahead }, node)?;
        Ok(Some(Successor { node, depth, ahead }))
    }
}
