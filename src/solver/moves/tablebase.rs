//! Every solvable position of a board, with its fewest moves.
//!
//! Dijkstra's search pulls from the solved positions. It stores only the states in which the
//! player is about to push: any other is a walk away from one of those.

use super::edges::{Edge, Edges, solved_states};
use crate::rules::{Metric, Push};
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::prove::OpenList;
use crate::solver::space::{CellSet, Maze, NodeId, State, Way};
use crate::solver::table_store::TableStore;

pub struct MovesTablebase {
    /// Each state with the shortest length yet found from it.
    store: TableStore<2>,
    open: OpenList<Length>,
    has_roots: bool,
}

/// What the tablebase knows of a position.
pub struct Entry {
    /// The best solution that it holds.
    pub solution: Option<Vec<Push>>,
    /// No solution has fewer moves; `None` if there is no solution.
    pub least_moves: Option<u32>,
}

impl MovesTablebase {
    pub fn new(maze: &Maze, live: &CellSet, meter: &Meter) -> Self {
        let store = TableStore::new(maze, live, meter);
        Self { store, open: OpenList::new(meter.lease()), has_roots: false }
    }

    /// Goes on until the tablebase is complete, or has `most_bytes`. After a stop it can be called
    /// again.
    pub fn grow(
        &mut self,
        maze: &Maze,
        live: &CellSet,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut key, mut pulls) = (self.store.blank_key(), Vec::new());
        let mut edges = Edges::new(maze, live, Way::Pull, Metric::Moves);
        if !self.has_roots {
            for solved in solved_states(maze) {
                self.reach(&solved, Length::default(), &mut key, meter)?;
            }
            self.has_roots = true;
        }
        // A state waits until it is fully expanded, so that a stop loses nothing.
        while let Some((length, node)) = self.open.peek() {
            self.store.keep_within(most_bytes)?;
            meter.node(maze.flood_effort())?;
            if length == self.length(node) {
                let state = self.store.state(node);
                edges.list(&state, &mut pulls, meter)?;
                for pull in &pulls {
                    self.reach(&state.after(pull.shift), length + pull.length(), &mut key, meter)?;
                }
            }
            self.open.pop();
        }
        Ok(())
    }

    fn reach(
        &mut self,
        state: &State,
        length: Length,
        key: &mut [u32],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.work(100)?;
        let node = match self.store.find(state, key) {
            Some(node) => node,
            None => self.store.nodes.add(key, notes(Length::ENDLESS), meter)?,
        };
        if length < self.length(node) {
            self.open.push(length, node)?;
            self.store.nodes.set_notes(node, notes(length));
        }
        Ok(())
    }

    fn length(&self, node: NodeId) -> Length {
        let [first, second] = self.store.nodes.notes(node);
        Length { first, second }
    }

    /// The boxes of `start` must all be on live cells.
    pub fn entry(
        &self,
        maze: &Maze,
        live: &CellSet,
        start: &State,
        meter: &mut Meter,
    ) -> Result<Entry, Stop> {
        let mut edges = Edges::new(maze, live, Way::Push, Metric::Moves);
        let (length, mut choices) = self.best_pushes(maze, start, &mut edges, meter)?;
        // What the search has not settled is at least as long as what waits.
        let unsettled = if self.has_roots { self.open.lowest() } else { Some(Length::default()) };
        let least = length.min(unsettled.unwrap_or(Length::ENDLESS));
        let least_moves = (least < Length::ENDLESS).then_some(least.first);
        let (mut state, mut pushes) = (start.clone(), Vec::new());
        while !choices.is_empty() {
            let mut best = (Length::ENDLESS, choices[0], Vec::new());
            for &edge in &choices {
                let after = state.after(edge.shift);
                let (length, onward) = self.best_pushes(maze, &after, &mut edges, meter)?;
                if edge.walk + length < best.0 {
                    best = (edge.walk + length, edge, onward);
                }
            }
            state.play(&[best.1.shift]);
            pushes.push(best.1.shift.as_push(maze));
            choices = best.2;
        }
        Ok(Entry { solution: (length < Length::ENDLESS).then_some(pushes), least_moves })
    }

    /// The shortest length known from `state`, and the pushes from the stance that gives it.
    fn best_pushes(
        &self,
        maze: &Maze,
        state: &State,
        edges: &mut Edges,
        meter: &mut Meter,
    ) -> Result<(Length, Vec<Edge>), Stop> {
        let (mut key, mut pushes) = (self.store.blank_key(), Vec::new());
        if state.boxes == *maze.goals() {
            return Ok((Length::default(), pushes));
        }
        edges.list(state, &mut pushes, meter)?;
        let through = |edge: &Edge| {
            let stance = State { boxes: state.boxes.clone(), player: edge.stance };
            Some((edge.walk + self.length(self.store.find(&stance, &mut key)?), edge.stance))
        };
        let best = pushes.iter().filter_map(through).min().filter(|best| best.0 < Length::ENDLESS);
        pushes.retain(|edge| best.is_some_and(|(_, stance)| edge.stance == stance));
        Ok((best.map_or(Length::ENDLESS, |(length, _)| length), pushes))
    }
}

fn notes(length: Length) -> [u32; 2] {
    [length.first, length.second]
}
