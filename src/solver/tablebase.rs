//! The tablebase: every solvable position of a board, with its fewest pushes.
//!
//! Pulling from the solved positions, breadth first, reaches exactly the solvable ones, each at
//! its true distance. A position that the finished table lacks is dead.

use super::meter::{Meter, Stop};
use super::space::{CellSet, Maze, NodeId, State, Way};
use super::table_store::TableStore;
use crate::rules::{Push, Pushes};

/// How far the table of all solvable positions has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableState {
    /// It was stopped by time, nodes or cancellation, and can go on.
    Growing,
    /// Every position of the board is now a look-up.
    Complete,
    /// It does not fit in memory.
    TooLarge,
}

/// What the table knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Exactly(Pushes),
    AtLeast(Pushes),
    Dead,
}

pub struct Tablebase {
    /// In the order of their distance, which so needs no room of its own.
    store: TableStore<0>,
    /// The end in `store` of each distance that is complete.
    layer_ends: Vec<usize>,
    expanded: usize,
}

impl Tablebase {
    pub fn new(maze: &Maze, live: &CellSet, meter: &Meter) -> Self {
        let store = TableStore::new(maze, live, meter);
        Self { store, layer_ends: Vec::new(), expanded: 0 }
    }

    /// Goes on until the table is complete, or has `most_bytes`. After a stop it can be called
    /// again.
    pub fn grow(
        &mut self,
        maze: &Maze,
        live: &CellSet,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut key, mut pulls) = (self.store.blank_key(), Vec::new());
        if self.layer_ends.is_empty() {
            for solved in State::in_every_region(maze, maze.goals()) {
                self.add(maze, solved, &mut key, meter)?;
            }
            self.layer_ends.push(self.store.nodes.len());
        }
        while self.expanded < self.store.nodes.len() {
            self.store.keep_within(most_bytes)?;
            meter.node(maze.flood_effort())?;
            let state = self.store.state(NodeId(self.expanded as u32));
            Way::Pull.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut pulls);
            for &pull in &pulls {
                self.add(maze, state.after(pull), &mut key, meter)?;
            }
            self.expanded += 1;
            if self.layer_ends.last() == Some(&self.expanded) {
                self.layer_ends.push(self.store.nodes.len());
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        maze: &Maze,
        state: State,
        key: &mut [u32],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.work(maze.flood_effort() * 2)?;
        if self.store.find(&state.normalised(maze), key).is_none() {
            self.store.nodes.add(key, [], meter)?;
        }
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.store.nodes.len() && self.expanded > 0
    }

    /// The newest position and its distance, than which none in the table is greater.
    pub fn last(&self) -> Option<(State, Pushes)> {
        let node = NodeId(self.store.nodes.len().checked_sub(1)? as u32);
        Some((self.store.state(node), self.distance(node)))
    }

    fn distance(&self, node: NodeId) -> Pushes {
        Pushes(self.layer_ends.partition_point(|&end| end <= node.0 as usize) as u32)
    }

    /// The boxes of `state` must all be on live cells.
    pub fn entry(&self, maze: &Maze, state: &State) -> Entry {
        let mut key = self.store.blank_key();
        match self.store.find(&state.clone().normalised(maze), &mut key) {
            Some(node) => Entry::Exactly(self.distance(node)),
            None if self.is_complete() => Entry::Dead,
            None => Entry::AtLeast(Pushes(self.layer_ends.len() as u32)),
        }
    }

    /// A shortest solution of `start`, which is in the table at this `distance`. Where pushes are
    /// equally good it stays with the same box.
    pub fn solution(
        &self,
        maze: &Maze,
        live: &CellSet,
        start: &State,
        distance: Pushes,
    ) -> Vec<Push> {
        let (mut state, mut pushes, mut last_landing) = (start.clone(), Vec::new(), None);
        let step = |left| {
            Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut pushes);
            pushes.sort_by_key(|push| Some(push.from) != last_landing);
            let wanted = Entry::Exactly(Pushes(left));
            let &push =
                pushes.iter().find(|&&push| self.entry(maze, &state.after(push)) == wanted)?;
            (state, last_landing) = (state.after(push), Some(push.to));
            Some(push.as_push(maze))
        };
        (0..distance.0).rev().map_while(step).collect()
    }
}
