//! Corrals that can never be opened, found by small searches whose results are kept.
//!
//! Only the boxes round the corral stay on the board, and each is taken off once it no longer
//! helps to close it. Taking boxes away never makes a position harder, so if even then no pushes
//! open the corral or bring its boxes to rest, the position is dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solver::deadlocks::corral_pushes;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{CellSet, Encoding, NodeId, Shift, State, Store, Way};

/// A corral that has come up `n` times is worth a search of `n` times this many fences.
const FENCES_PER_QUESTION: usize = 20;
/// So that a search's own lists stay small.
const MOST_FENCES: usize = 20_000;

/// What is known of a *fence*: the boxes round a corral, and the player's region.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Dead,
    Opens,
    Unknown { asked: u32, last_search: u32 },
}

impl Status {
    const NEW: Self = Self::Unknown { asked: 0, last_search: 0 };

    fn from_notes(notes: [u32; 2]) -> Self {
        match notes {
            [u32::MAX, 0] => Self::Dead,
            [u32::MAX, _] => Self::Opens,
            [asked, last_search] => Self::Unknown { asked, last_search },
        }
    }

    fn notes(self) -> [u32; 2] {
        match self {
            Self::Dead => [u32::MAX, 0],
            Self::Opens => [u32::MAX, 1],
            Self::Unknown { asked, last_search } => [asked, last_search],
        }
    }
}

/// A fence that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    fence: NodeId,
    /// The visit that it was reached from.
    parent: Option<usize>,
}

pub struct Corrals<'a> {
    problem: Problem<'a>,
    encoding: Encoding,
    key: Vec<u32>,
    fences: Store<2>,
    searches: u32,
    pushes: Vec<Shift>,
}

impl<'a> Corrals<'a> {
    pub fn new(problem: Problem<'a>, meter: &Meter) -> Self {
        let encoding = Encoding::for_any_count(problem.maze, problem.distances.live());
        let fences = Store::new(encoding.words(), meter.lease());
        Self {
            problem,
            key: encoding.blank_key(),
            encoding,
            fences,
            searches: 0,
            pushes: Vec::new(),
        }
    }

    /// Whether some corral of `state`, or all of them as one, is dead.
    pub fn any_dead(
        &mut self,
        state: &State,
        region: &CellSet,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let maze = self.problem.maze;
        let closed = &(maze.floor() - region) - &state.boxes;
        let (mut left, mut count) = (closed.clone(), 0);
        while let Some(seed) = left.first() {
            let area = maze.region(&state.boxes, seed);
            if self.is_dead(state, &area, meter)? {
                return Ok(true);
            }
            left -= &area;
            count += 1;
        }
        Ok(count > 1 && self.is_dead(state, &closed, meter)?)
    }

    fn is_dead(&mut self, state: &State, area: &CellSet, meter: &mut Meter) -> Result<bool, Stop> {
        let Some((fence, _)) = self.enter(state, area, meter)? else { return Ok(false) };
        let asked = match self.status(fence) {
            Status::Unknown { asked, .. } => asked + 1,
            status => return Ok(status == Status::Dead),
        };
        self.searches += 1;
        self.record(fence, Status::Unknown { asked, last_search: self.searches });
        // It is searched when first met, and again whenever it has come up four times as often.
        if asked.is_power_of_two() && asked.ilog2().is_multiple_of(2) {
            let most = (asked as usize * FENCES_PER_QUESTION).min(MOST_FENCES);
            self.search(fence, area, most, meter)?;
        }
        Ok(self.status(fence) == Status::Dead)
    }

    /// Best first, by the size of what is still closed. It records all that it finds out.
    fn search(
        &mut self,
        root: NodeId,
        area: &CellSet,
        most: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let maze = self.problem.maze;
        let zone = area | &maze.touching(maze.floor(), area);
        let mut visits = vec![Visit { fence: root, parent: None }];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = open.pop() {
            if visits.len() > most {
                return Ok(());
            }
            let state = self.list_pushes(visits[index].fence, meter)?;
            while let Some(push) = self.pushes.pop() {
                meter.work(2 * maze.flood_effort())?;
                let after = state.after(push);
                if self.problem.is_fatal(push, &after) {
                    continue;
                }
                let closed = &(&zone - &after.region(maze)) - &after.boxes;
                let entered = self.enter(&after, &closed, meter)?;
                match entered.map(|(fence, size)| (fence, size, self.status(fence))) {
                    None | Some((_, _, Status::Opens)) => {
                        let way_here = std::iter::successors(Some(index), |&at| visits[at].parent);
                        way_here.for_each(|at| self.record(visits[at].fence, Status::Opens));
                        return Ok(());
                    }
                    Some((fence, size, Status::Unknown { asked, last_search }))
                        if last_search != self.searches =>
                    {
                        self.record(fence, Status::Unknown { asked, last_search: self.searches });
                        open.push((Reverse(size), visits.len()));
                        visits.push(Visit { fence, parent: Some(index) });
                    }
                    Some(_) => {}
                }
            }
        }
        visits.iter().for_each(|visit| self.record(visit.fence, Status::Dead));
        Ok(())
    }

    /// Lists the pushes worth trying at `fence`, and returns its state.
    fn list_pushes(&mut self, fence: NodeId, meter: &mut Meter) -> Result<State, Stop> {
        let (maze, live) = (self.problem.maze, self.problem.distances.live());
        meter.work(10 * maze.flood_effort())?;
        let state = self.encoding.decode(self.fences.key(fence));
        let region = state.region(maze);
        Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut self.pushes);
        // A goal that is closed off may be empty only because its box was left out.
        if (maze.goals() - &state.boxes).is_subset(&region) {
            corral_pushes(maze, live, &state, &region, &mut self.pushes);
        }
        Ok(state)
    }

    /// Stores the fence round `area`, with the boxes that touch it, and tells its size; `None` if
    /// all those boxes are on goals.
    fn enter(
        &mut self,
        state: &State,
        area: &CellSet,
        meter: &mut Meter,
    ) -> Result<Option<(NodeId, usize)>, Stop> {
        let maze = self.problem.maze;
        meter.work(4 * maze.flood_effort())?;
        let mut boxes = maze.touching(&state.boxes, area);
        boxes |= &maze.touching(&state.boxes, &boxes);
        if boxes.is_subset(maze.goals()) {
            return Ok(None);
        }
        let size = boxes.len() * 4 + area.len();
        self.encoding
            .encode(&State { boxes, player: state.player }.normalised(maze), &mut self.key);
        let fence = match self.fences.find(&self.key) {
            Some(fence) => fence,
            None => self.fences.add(&self.key, Status::NEW.notes(), meter)?,
        };
        Ok(Some((fence, size)))
    }

    fn status(&self, fence: NodeId) -> Status {
        Status::from_notes(self.fences.notes(fence))
    }

    fn record(&mut self, fence: NodeId, status: Status) {
        self.fences.set_notes(fence, status.notes());
    }
}
