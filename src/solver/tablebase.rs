//! The tablebase: every solvable position of a board, with its fewest pushes.
//!
//! Pulling from the solved positions, breadth first, reaches exactly the solvable ones, each at
//! its true distance. A position that the finished table lacks is dead.

use super::meter::{Meter, Stop};
use super::space::{CellSet, Encoding, Maze, NodeId, State, Store, Way};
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
    encoding: Encoding,
    /// In the order of their distance, which so needs no room of its own.
    store: Store<0>,
    /// The end in `store` of each distance that is complete.
    layer_ends: Vec<usize>,
    expanded: usize,
}

impl Tablebase {
    pub fn new(maze: &Maze, live: &CellSet, meter: &Meter) -> Self {
        let encoding = Encoding::new(maze, live, maze.goals().len());
        let store = Store::new(encoding.words(), meter.lease());
        Self { encoding, store, layer_ends: Vec::new(), expanded: 0 }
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
        let (mut key, mut pulls) = (self.encoding.blank_key(), Vec::new());
        if self.layer_ends.is_empty() {
            for solved in State::in_every_region(maze, maze.goals()) {
                self.add(maze, solved, &mut key, meter)?;
            }
            self.layer_ends.push(self.store.len());
        }
        while self.expanded < self.store.len() {
            if self.store.bytes() > most_bytes {
                return Err(Stop::Memory);
            }
            meter.node(maze.flood_effort())?;
            let state = self.encoding.decode(self.store.key(NodeId(self.expanded as u32)));
            Way::Pull.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut pulls);
            for &pull in &pulls {
                self.add(maze, state.after(pull), &mut key, meter)?;
            }
            self.expanded += 1;
            if self.layer_ends.last() == Some(&self.expanded) {
                self.layer_ends.push(self.store.len());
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
        self.encoding.encode(&state.normalised(maze), key);
        if self.store.find(key).is_none() {
            self.store.add(key, [], meter)?;
        }
        Ok(())
    }

    /// The newest position and its distance, than which none in the table is greater.
    pub fn last(&self) -> Option<(State, Pushes)> {
        let node = NodeId(self.store.len().checked_sub(1)? as u32);
        Some((self.encoding.decode(self.store.key(node)), self.distance(node)))
    }

    fn distance(&self, node: NodeId) -> Pushes {
        Pushes(self.layer_ends.partition_point(|&end| end <= node.0 as usize) as u32)
    }

    /// The boxes of `state` must all be on live cells.
    pub fn entry(&self, maze: &Maze, state: &State) -> Entry {
        let mut key = self.encoding.blank_key();
        self.encoding.encode(&state.clone().normalised(maze), &mut key);
        match self.store.find(&key) {
            Some(node) => Entry::Exactly(self.distance(node)),
            None if self.expanded == self.store.len() && self.expanded > 0 => Entry::Dead,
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
