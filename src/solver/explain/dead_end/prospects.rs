//! All that a few boxes can still do, with the board to themselves and without a jam.
//!
//! A *jam* is a dead end that is seen at a glance. No solution passes through one, so what never
//! happens here never happens in a solution.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::inquiry::Inquiry;
use crate::rules::Direction;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State, Way};

/// The boxes in the reading order of the start, so that each can be followed.
type Boxes = SmallVec<[Cell; 8]>;

pub struct Prospects {
    /// One for each box, in reading order.
    pub careers: Vec<Career>,
    /// Where the player can get.
    pub walked: CellSet,
    /// The state with the most boxes on goals, and among those the nearest to the rest.
    pub best: State,
}

/// What can become of one box.
pub struct Career {
    pub start: Cell,
    pub range: CellSet,
    /// By direction, the cells on which the player can stand behind it.
    backed: [CellSet; 4],
}

impl Career {
    pub fn is_ever_backed(&self, cell: Cell, direction: Direction) -> bool {
        self.backed[direction as usize].contains(cell)
    }
}

impl Prospects {
    pub fn explore(inquiry: &Inquiry, start: &State, meter: &mut Meter) -> Result<Self, Stop> {
        let maze = inquiry.maze;
        let career = |start| Career {
            start,
            range: maze.empty_set(),
            backed: std::array::from_fn(|_| maze.empty_set()),
        };
        let careers = start.boxes.iter().map(career).collect();
        let mut prospects = Self { careers, walked: maze.empty_set(), best: start.clone() };
        let mut queue: Vec<(Boxes, Cell)> = vec![(start.boxes.iter().collect(), start.player)];
        let (mut seen, mut pushes, mut lease) = (FxHashSet::default(), Vec::new(), meter.lease());
        for index in 0.. {
            let Some((boxes, player)) = queue.get(index).cloned() else { break };
            let state = State { boxes: maze.set_of(boxes.iter().copied()), player };
            let region = state.region(maze);
            prospects.note(inquiry, &boxes, &state, &region);
            Way::Push.list_shifts(
                maze,
                &state.boxes,
                &region,
                inquiry.distances.live(),
                &mut pushes,
            );
            for &push in &pushes {
                meter.work(200 + 2 * maze.flood_effort() + 20 * boxes.len())?;
                let next = state.after(push);
                let moved: Boxes =
                    boxes.iter().map(|&it| if it == push.from { push.to } else { it }).collect();
                if seen.insert((moved.clone(), next.region(maze).first()))
                    && !inquiry.is_jammed(&next)
                {
                    lease.grow(4 * size_of::<(Boxes, Cell)>() + 8 * boxes.len())?;
                    queue.push((moved, next.player));
                }
            }
        }
        Ok(prospects)
    }

    fn note(&mut self, inquiry: &Inquiry, boxes: &[Cell], state: &State, region: &CellSet) {
        let maze = inquiry.maze;
        self.walked |= region;
        for (career, &cell) in self.careers.iter_mut().zip(boxes) {
            career.range.insert(cell);
            for direction in Direction::ALL {
                if region.contains(maze.next(cell, direction.opposite())) {
                    career.backed[direction as usize].insert(cell);
                }
            }
        }
        let left_to_do = |state: &State| {
            let distances = state.boxes.iter().map(|cell| inquiry.distance(cell, state.player));
            ((&state.boxes - maze.goals()).len(), distances.map(u64::from).sum::<u64>())
        };
        if left_to_do(state) < left_to_do(&self.best) {
            self.best = state.clone();
        }
    }
}
