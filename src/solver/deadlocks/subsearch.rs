//! The search that asks whether some boxes are dead with the board to themselves.
//!
//! Taking boxes away never makes a position harder, so long as any goals may be used. So if no
//! pushes bring these boxes to goals, every position that holds them is dead. All that a search
//! finds out is kept for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Destination, corral_pushes, fence_round};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{CellSet, Encoding, Maze, NodeId, Shift, State, Store, Way};

/// Which boxes stay on the board as a search goes on. Keep to one kind in one [`Subsearch`]: what
/// has come free in a zone may yet be dead in full.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    /// All. The search heads for the goals, so that boxes which are not dead are soon cleared.
    AllBoxes,
    /// Only those that close off a part of this zone. That spares the search the wanderings of
    /// the others, and it heads for the smallest corral.
    Fences(&'a CellSet),
}

/// What is known of a state.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Dead,
    /// Its boxes can all reach goals or leave the focus.
    Free,
    Unknown {
        asked: u32,
        last_search: u32,
    },
}

impl Status {
    const NEW: Self = Self::Unknown { asked: 0, last_search: 0 };

    fn from_notes(notes: [u32; 2]) -> Self {
        match notes {
            [u32::MAX, 0] => Self::Dead,
            [u32::MAX, _] => Self::Free,
            [asked, last_search] => Self::Unknown { asked, last_search },
        }
    }

    fn notes(self) -> [u32; 2] {
        match self {
            Self::Dead => [u32::MAX, 0],
            Self::Free => [u32::MAX, 1],
            Self::Unknown { asked, last_search } => [asked, last_search],
        }
    }
}

/// A state that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    node: NodeId,
    /// The visit that it was reached from.
    parent: Option<usize>,
}

pub struct Subsearch<'a> {
    maze: &'a Maze,
    goals: Destination<'a>,
    encoding: Encoding,
    key: Vec<u32>,
    known: Store<2>,
    searches: u32,
    pushes: Vec<Shift>,
    /// Covers the lists of the longest search so far.
    lease: Lease,
}

impl<'a> Subsearch<'a> {
    pub fn new(maze: &'a Maze, goals: Destination<'a>, meter: &Meter) -> Self {
        let encoding = Encoding::for_any_count(maze, goals.distances.live());
        Self {
            maze,
            goals,
            key: encoding.blank_key(),
            known: Store::new(encoding.words(), meter.lease()),
            encoding,
            searches: 0,
            pushes: Vec::new(),
            lease: meter.lease(),
        }
    }

    /// Whether the boxes of `state`, all on live cells, are proven dead. Unless that is known,
    /// `most_states` is told how often it has been asked, and says how far to search.
    pub fn proves_dead(
        &mut self,
        state: State,
        focus: Focus,
        most_states: impl FnOnce(u32) -> usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(root) = self.enter(state, meter)? else { return Ok(false) };
        if let Status::Unknown { asked, .. } = self.status(root) {
            self.searches += 1;
            self.record(root, Status::Unknown { asked: asked + 1, last_search: self.searches });
            self.search(root, focus, most_states(asked + 1), meter)?;
        }
        Ok(self.status(root) == Status::Dead)
    }

    /// Best first, until a line comes free or none is left.
    fn search(
        &mut self,
        root: NodeId,
        focus: Focus,
        most_states: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut visits = vec![Visit { node: root, parent: None }];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = open.pop() {
            if visits.len() > most_states {
                return Ok(());
            }
            self.lease.grow_to(visits.len() * 3 * size_of::<Visit>())?;
            let state = self.list_pushes(visits[index].node, meter)?;
            while let Some(push) = self.pushes.pop() {
                meter.work(2 * self.maze.flood_effort())?;
                let Some((child, rank)) = self.follow(&state, push, focus) else { continue };
                match self.enter(child, meter)?.map(|node| (node, self.status(node))) {
                    None | Some((_, Status::Free)) => {
                        let way_here = std::iter::successors(Some(index), |&at| visits[at].parent);
                        way_here.for_each(|at| self.record(visits[at].node, Status::Free));
                        return Ok(());
                    }
                    Some((node, Status::Unknown { asked, last_search }))
                        if last_search != self.searches =>
                    {
                        self.record(node, Status::Unknown { asked, last_search: self.searches });
                        open.push((Reverse(rank), visits.len()));
                        visits.push(Visit { node, parent: Some(index) });
                    }
                    Some(_) => {}
                }
            }
        }
        visits.iter().for_each(|visit| self.record(visit.node, Status::Dead));
        Ok(())
    }

    /// Lists the pushes worth trying at `node`, and returns its state.
    fn list_pushes(&mut self, node: NodeId, meter: &mut Meter) -> Result<State, Stop> {
        let (maze, live) = (self.maze, self.goals.distances.live());
        meter.work(10 * maze.flood_effort())?;
        let state = self.encoding.decode(self.known.key(node));
        let region = state.region(maze);
        Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut self.pushes);
        // A goal that is closed off may be empty only because its box was left out.
        if (maze.goals() - &state.boxes).is_subset(&region) {
            corral_pushes(maze, live, &state, &region, &mut self.pushes);
        }
        Ok(state)
    }

    /// What is left in `focus` after `push`, and its rank, the lower the sooner to be searched;
    /// `None` if a rule shows it dead.
    fn follow(&self, state: &State, push: Shift, focus: Focus) -> Option<(State, usize)> {
        let (maze, after) = (self.maze, state.after(push));
        if self.goals.is_fatal(maze, push, &after.boxes) {
            return None;
        }
        match focus {
            Focus::AllBoxes => {
                self.goals.distances.sum_of_nearest(&after).map(|sum| (after, sum as usize))
            }
            Focus::Fences(zone) => {
                let closed = &(zone - &after.region(maze)) - &after.boxes;
                let boxes = fence_round(maze, &after.boxes, &closed);
                let size = boxes.len() * 4 + closed.len();
                Some((State { boxes, ..after }, size))
            }
        }
    }

    /// The node of `state`; `None` if all its boxes are on goals.
    fn enter(&mut self, state: State, meter: &mut Meter) -> Result<Option<NodeId>, Stop> {
        meter.work(4 * self.maze.flood_effort())?;
        if state.boxes.is_subset(self.maze.goals()) {
            return Ok(None);
        }
        self.encoding.encode(&state.normalised(self.maze), &mut self.key);
        match self.known.find(&self.key) {
            None => self.known.add(&self.key, Status::NEW.notes(), meter).map(Some),
            known => Ok(known),
        }
    }

    fn status(&self, node: NodeId) -> Status {
        Status::from_notes(self.known.notes(node))
    }

    fn record(&mut self, node: NodeId, status: Status) {
        self.known.set_notes(node, status.notes());
    }
}
