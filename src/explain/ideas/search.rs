//! The search for a solution of which a fact is false. If there is none, the fact is an idea.
//!
//! Forbidding only removes solutions, so a position that the distances, the freeze test or the
//! table call dead stays dead, and their bounds stay bounds. No pushes are reordered or merged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fact::Fact;
use crate::rules::Direction;
use crate::solver::bounds::{Distances, Matching};
use crate::solver::deadlocks::freezes_after;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, Encoding, Maze, NodeId, Shift, State, Store, Way};
use crate::solver::tablebase::{Entry, Tablebase};

/// A game with a fact forbidden. It may have fewer boxes than goals, and then any goals will do.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub maze: &'a Maze,
    pub start: &'a State,
    pub fact: &'a Fact,
    /// The box that `ban` and `reach` speak of, or the wall.
    pub watched: Cell,
    /// The boxes that may not meet the fact.
    pub ban: Boxes,
    /// The boxes that the player can get behind without walking.
    pub reach: Boxes,
    /// The one direction of the pushes that `reach` is for, if it is not for all.
    pub side: Option<Direction>,
    pub most_pushes: Option<u32>,
    /// They are those of this game or of an easier one.
    pub distances: &'a Distances,
    /// It is given only for all the boxes and a player who walks.
    pub table: Option<&'a Tablebase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boxes {
    None,
    Watched,
    Others,
    All,
}

impl Boxes {
    fn include(self, is_watched: bool) -> bool {
        self == Self::All || self == if is_watched { Self::Watched } else { Self::Others }
    }
}

/// A position, with all that matters of how it was reached.
struct Node {
    state: State,
    watched: Cell,
    fact_is_true: bool,
}

impl<'a> Search<'a> {
    /// The real game, in which no box may meet `fact`.
    pub fn new(maze: &'a Maze, start: &'a State, fact: &'a Fact, distances: &'a Distances) -> Self {
        Self {
            maze,
            start,
            fact,
            watched: Cell::WALL,
            ban: Boxes::All,
            reach: Boxes::None,
            side: None,
            most_pushes: None,
            distances,
            table: None,
        }
    }

    /// A solution of which the fact is false, or `None` if it is proven that there is none.
    /// `on_state` sees each position that is examined.
    pub fn run(
        &self,
        meter: &mut Meter,
        mut on_state: impl FnMut(&State),
    ) -> Result<Option<Vec<Shift>>, Stop> {
        let maze = self.maze;
        let mut matching = Matching::new(self.distances);
        let Some(bound) = self.bound(self.start, &mut matching, meter)? else { return Ok(None) };
        let mut tree = Tree::new(self, meter);
        let root = Node { state: self.start.clone(), watched: self.watched, fact_is_true: false };
        let mut open =
            BinaryHeap::from_iter(tree.add(root, None, meter)?.map(|it| (self.rank(0, bound), it)));
        let mut pushes = Vec::new();
        while let Some((_, id)) = open.pop() {
            meter.work(maze.flood_effort() * 4)?;
            let node = tree.node(id);
            if node.state.boxes.is_subset(maze.goals()) {
                if node.fact_is_true {
                    continue;
                }
                return Ok(Some(tree.line_to(id)));
            }
            on_state(&node.state);
            self.list_pushes(&node, &mut pushes);
            for &push in &pushes {
                meter.work(150 + maze.flood_effort() * 3)?;
                let Some(child) = self.after(&node, push) else { continue };
                let Some(bound) = self.bound(&child.state, &mut matching, meter)? else { continue };
                let made = tree.depth(id) + 1;
                if self.most_pushes.is_none_or(|most| made + bound <= most)
                    && let Some(added) = tree.add(child, Some((id, push)), meter)?
                {
                    open.push((self.rank(made, bound), added));
                }
            }
        }
        Ok(None)
    }

    fn list_pushes(&self, node: &Node, pushes: &mut Vec<Shift>) {
        let (maze, boxes, live) = (self.maze, &node.state.boxes, self.distances.live());
        let region = node.state.region(maze);
        if self.reach == Boxes::None {
            return Way::Push.list_shifts(maze, boxes, &region, live, pushes);
        }
        Way::Push.list_shifts(maze, boxes, &(maze.floor() - boxes), live, pushes);
        pushes.retain(|push| {
            region.contains(push.stance(maze))
                || self.reach.include(push.from == node.watched)
                    && self.side.is_none_or(|side| side == push.direction)
        });
    }

    /// With no limit on pushes any solution will do, so the search is greedy. Otherwise it is A*.
    fn rank(&self, made: u32, bound: u32) -> Reverse<(u32, u32)> {
        Reverse((self.most_pushes.map_or(0, |_| made + bound), bound))
    }

    /// `None` if `push` is forbidden, or freezes a box off its goal.
    fn after(&self, node: &Node, push: Shift) -> Option<Node> {
        let is_watched = node.watched == push.from;
        if self.ban.include(is_watched) && self.fact.is_met_by(push)
            || freezes_after(self.maze, self.distances.live(), &node.state.boxes, push)
        {
            return None;
        }
        Some(Node {
            state: node.state.after(push),
            watched: if is_watched { push.to } else { node.watched },
            fact_is_true: self.fact.is_order() && self.fact.is_true_after(node.fact_is_true, push),
        })
    }

    /// The pushes that `state` needs at least; `None` if it is dead.
    fn bound(
        &self,
        state: &State,
        matching: &mut Matching,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let nearest = self.distances.sum_of_nearest(state);
        if nearest.is_none() || state.boxes.len() < self.maze.goals().len() {
            return Ok(nearest);
        }
        let known = match self.table.map(|table| table.entry(self.maze, state)) {
            Some(Entry::Dead) => return Ok(None),
            Some(Entry::Exactly(pushes) | Entry::AtLeast(pushes)) => pushes.0,
            None => 0,
        };
        Ok(matching.bound(self.distances, state, meter)?.map(|bound| bound.max(known)))
    }
}

/// The nodes that have been reached, each with its parent, its depth and the push that led to it.
struct Tree<'a> {
    search: &'a Search<'a>,
    encoding: Encoding,
    store: Store<3>,
    key: Vec<u32>,
}

impl<'a> Tree<'a> {
    fn new(search: &'a Search, meter: &Meter) -> Self {
        let boxes = search.start.boxes.len();
        let encoding = Encoding::new(search.maze, search.distances.live(), boxes);
        let key = vec![0; encoding.words() + 1];
        Self { search, encoding, store: Store::new(key.len(), meter.lease()), key }
    }

    /// `None` if the node is known, and there is nothing to gain by this way to it.
    fn add(
        &mut self,
        mut node: Node,
        origin: Option<(NodeId, Shift)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        node.state = match self.search.reach {
            Boxes::All => State { player: self.search.start.player, ..node.state },
            _ => node.state.normalised(self.search.maze),
        };
        self.key[0] = node.watched.0 << 1 | u32::from(node.fact_is_true);
        self.encoding.encode(&node.state, &mut self.key[1..]);
        let notes = origin.map_or([0; 3], |(parent, push)| {
            [parent.0, self.depth(parent) + 1, push.from.0 << 2 | push.direction as u32]
        });
        match self.store.find(&self.key) {
            None => self.store.add(&self.key, notes, meter).map(Some),
            Some(id) if self.search.most_pushes.is_some() && notes[1] < self.depth(id) => {
                self.store.set_notes(id, notes);
                Ok(Some(id))
            }
            Some(_) => Ok(None),
        }
    }

    fn node(&self, id: NodeId) -> Node {
        let key = self.store.key(id);
        let state = self.encoding.decode(&key[1..]);
        Node { state, watched: Cell(key[0] >> 1), fact_is_true: key[0] & 1 == 1 }
    }

    fn depth(&self, id: NodeId) -> u32 {
        self.store.notes(id)[1]
    }

    fn line_to(&self, id: NodeId) -> Vec<Shift> {
        let push_to = |id| {
            let push = self.store.notes(id)[2];
            Way::Push.shift(self.search.maze, Cell(push >> 2), Direction::ALL[push as usize & 3])
        };
        let past_the_root = self.store.lineage(id).filter(|&id| self.depth(id) > 0);
        let mut line: Vec<Shift> = past_the_root.map(push_to).collect();
        line.reverse();
        line
    }
}
