//! One end of the search by moves: the same code pushes from the start and pulls from the goals.
//!
//! Each end stores the states in which its shifts leave the player. So the pushing end knows the
//! squares on which walks begin, the pulling end those on which they finish, and the two meet
//! across a walk.

use super::edges::{Edge, Edges};
use crate::rules::Metric;
use crate::solver::bounds::{Distances, Heuristic};
use crate::solver::deadlocks::Destination;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::prove::OpenList;
use crate::solver::space::{Keys, Maze, NodeId, State, Store};

/// How a stored state was reached.
#[derive(Clone, Copy)]
struct Link {
    /// A root is its own parent.
    parent: NodeId,
    length: Length,
    expanded: bool,
}

impl Link {
    fn from_notes([parent, first, rest]: [u32; 3]) -> Self {
        let length = Length { first, second: rest >> 1 };
        Self { parent: NodeId(parent), length, expanded: rest & 1 != 0 }
    }

    fn notes(self) -> [u32; 3] {
        [self.parent.0, self.length.first, self.length.second << 1 | u32::from(self.expanded)]
    }
}

/// Two nodes with the same boxes, one of each end, that a walk joins.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub near: NodeId,
    pub far: NodeId,
}

pub struct Frontier<'a> {
    maze: &'a Maze,
    keys: &'a Keys<'a>,
    destination: Destination<'a>,
    ahead: Heuristic<'a>,
    /// Bounds the way back to this frontier's roots.
    behind: Heuristic<'a>,
    store: Store<3>,
    open: OpenList<Length>,
    edges: Edges<'a>,
    listed: Vec<Edge>,
    key: Vec<u32>,
}

impl<'a> Frontier<'a> {
    pub fn new(
        maze: &'a Maze,
        keys: &'a Keys<'a>,
        destination: Destination<'a>,
        behind: &'a Distances,
        metric: Metric,
        meter: &Meter,
    ) -> Self {
        let (live, way) = (destination.distances.live(), destination.distances.way());
        Self {
            maze,
            keys,
            destination,
            ahead: Heuristic::new(destination.distances),
            behind: Heuristic::new(behind),
            store: Store::new(keys.encoding().words(), meter.lease()),
            open: OpenList::new(meter.lease()),
            edges: Edges::new(maze, live, way, metric),
            listed: Vec::new(),
            key: keys.encoding().blank_key(),
        }
    }

    /// Roots cost nothing, so each is expanded before the search can end.
    pub fn add_root(&mut self, root: &State, meter: &mut Meter) -> Result<(), Stop> {
        meter.work(self.maze.flood_effort())?;
        self.keys.write_exactly(root, &mut self.key);
        if self.store.find(&self.key).is_none() {
            let parent = NodeId(self.store.len() as u32);
            let link = Link { parent, length: Length::default(), expanded: false };
            self.open.push(link.length, self.store.add(&self.key, link.notes(), meter)?)?;
        }
        Ok(())
    }

    /// The lowest cost of a waiting state; `None` when the search is exhausted.
    pub fn lowest_cost(&self) -> Option<Length> {
        self.open.lowest()
    }

    pub fn waiting(&self) -> usize {
        self.open.len()
    }

    fn link(&self, node: NodeId) -> Link {
        Link::from_notes(self.store.notes(node))
    }

    fn state(&self, node: NodeId) -> State {
        self.keys.encoding().decode(self.store.key(node))
    }

    /// Expands the best waiting state, and returns its best meeting with `far` if that is shorter
    /// than `to_beat`. States that cannot lead to so short a solution are dropped.
    pub fn advance(
        &mut self,
        far: &Self,
        mut to_beat: Length,
        meter: &mut Meter,
    ) -> Result<Option<Meeting>, Stop> {
        let Some((_, near)) = self.open.pop() else { return Ok(None) };
        let link = self.link(near);
        if link.expanded {
            return meter.work(80).map(|()| None);
        }
        meter.node(self.maze.flood_effort() * 4)?;
        self.store.set_notes(near, Link { expanded: true, ..link }.notes());
        let (state, mut meeting, mut is_measured) = (self.state(near), None, false);
        self.edges.list(&state, &mut self.listed, meter)?;
        for index in 0..self.listed.len() {
            meter.work(150)?;
            let edge = self.listed[index];
            let onward =
                Link { parent: near, length: link.length + edge.length(), expanded: false };
            if !self.write_child(&state, edge) {
                continue;
            }
            let known = self.store.find(&self.key);
            let before = known.map_or(Length::ENDLESS, |node| self.link(node).length);
            if onward.length < before {
                // Many states lead nowhere new, and need no matching.
                if !std::mem::replace(&mut is_measured, true) {
                    if self.ahead.bound(&state, meter)?.is_none() {
                        break;
                    }
                    self.behind.bound(&state, meter)?;
                }
                self.enter(known, edge, onward, to_beat, meter)?;
            }
            // An edge that is beaten lies on no shortest solution.
            if onward.length <= before {
                let stance = State { boxes: state.boxes.clone(), player: edge.stance };
                self.keys.write_exactly(&stance, &mut self.key);
                if let Some(node) = far.store.find(&self.key)
                    && link.length + edge.walk + far.link(node).length < to_beat
                {
                    to_beat = link.length + edge.walk + far.link(node).length;
                    meeting = Some(Meeting { near, far: node });
                }
            }
        }
        Ok(meeting)
    }

    /// Writes the key of the state that `edge` leads to, unless that is dead.
    #[inline]
    fn write_child(&mut self, parent: &State, Edge { shift, .. }: Edge) -> bool {
        let child = parent.after(shift);
        let is_dead = self.destination.is_fatal(self.maze, shift, &child.boxes);
        if !is_dead {
            self.keys.write_exactly(&child, &mut self.key);
        }
        !is_dead
    }

    /// Stores and queues the state whose key was just written.
    #[inline]
    fn enter(
        &mut self,
        known: Option<NodeId>,
        edge: Edge,
        link: Link,
        to_beat: Length,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.work(100 + self.ahead.distances.targets().len() * 20)?;
        let places = self.ahead.distances.places(edge.shift);
        let least = self.ahead.bound_after(places).map(|it| link.length + Length::of_pushes(it));
        let Some(least) = least.filter(|&least| least < to_beat) else { return Ok(()) };
        let behind = self.behind.bound_after(places).map(Length::of_pushes);
        let detour = behind.map_or(Length::default(), |behind| link.length - behind);
        let node = match known {
            Some(node) => node,
            None => self.store.add(&self.key, link.notes(), meter)?,
        };
        self.store.set_notes(node, link.notes());
        self.open.push(least + detour, node)
    }

    /// The states from `node` back to its root.
    pub fn path(&self, node: NodeId) -> Vec<State> {
        self.store.lineage(node).map(|node| self.state(node)).collect()
    }

    /// The shortest edge from `state` to `next` or to one of its mirror images.
    pub fn edge_between(
        &mut self,
        state: &State,
        next: &State,
        meter: &mut Meter,
    ) -> Result<Edge, Stop> {
        let mut wanted = self.keys.encoding().blank_key();
        self.keys.write_exactly(next, &mut wanted);
        self.edges.list(state, &mut self.listed, meter)?;
        let leads_there = |edge: &Edge| {
            self.keys.write_exactly(&state.after(edge.shift), &mut self.key);
            self.key == wanted
        };
        let shortest = self.listed.iter().copied().filter(leads_there).min_by_key(|it| it.walk);
        Ok(shortest.expect("the states of a path are one edge apart"))
    }
}
