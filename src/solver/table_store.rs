//! The states of a tablebase, whichever count it is for.

use super::meter::{Meter, Stop};
use super::space::{CellSet, Encoding, Maze, NodeId, State, Store};

pub struct TableStore<const NOTES: usize> {
    encoding: Encoding,
    pub nodes: Store<NOTES>,
}

impl<const NOTES: usize> TableStore<NOTES> {
    /// For states with a box for each goal, all on `live` cells.
    pub fn new(maze: &Maze, live: &CellSet, meter: &Meter) -> Self {
        let encoding = Encoding::new(maze, live, maze.goals().len());
        Self { nodes: Store::new(encoding.words(), meter.lease()), encoding }
    }

    pub fn blank_key(&self) -> Vec<u32> {
        self.encoding.blank_key()
    }

    /// Leaves the key of `state` in `key`, ready to be added.
    #[inline]
    pub fn find(&self, state: &State, key: &mut [u32]) -> Option<NodeId> {
        self.encoding.encode(state, key);
        self.nodes.find(key)
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> State {
        self.encoding.decode(self.nodes.key(node))
    }

    /// Stops if the states take more than `most_bytes`.
    pub fn keep_within(&self, most_bytes: usize) -> Result<(), Stop> {
        if self.nodes.bytes() > most_bytes { Err(Stop::Memory) } else { Ok(()) }
    }
}
