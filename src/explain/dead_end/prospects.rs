//! All that a few boxes can still do, with the board to themselves and without a jam.
//!
//! A *jam* is a dead end that is seen at a glance. No solution passes through one, so what never
//! happens here never happens in a solution.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::inquiry::Inquiry;
use crate::rules::Direction;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// A state whose boxes keep their places in a list, so that each can be followed.
#[derive(Clone)]
pub struct Lineup {
    pub boxes: SmallVec<[Cell; 8]>,
    pub player: Cell,
}

impl Lineup {
    /// The boxes are listed in reading order.
    pub fn of(state: &State) -> Self {
        Self { boxes: state.boxes.iter().collect(), player: state.player }
    }

    pub fn state(&self, maze: &Maze) -> State {
        State { boxes: maze.set_of(self.boxes.iter().copied()), player: self.player }
    }

    pub fn after(&self, push: Shift) -> Self {
        let boxes = self.boxes.iter().map(|&it| if it == push.from { push.to } else { it });
        Self { boxes: boxes.collect(), player: push.player }
    }
}

/// Searches breadth first through the lineups that are `allowed`, for one that is `wanted` with the
/// player in the given region. Returns the pushes that lead there.
pub fn search(
    maze: &Maze,
    start: &Lineup,
    allowed: impl Fn(&Lineup, &State) -> bool,
    mut wanted: impl FnMut(&Lineup, &CellSet) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Shift>>, Stop> {
    let key = |lineup: &Lineup, state: &State| (lineup.boxes.clone(), state.region(maze).first());
    let mut seen = FxHashSet::from_iter([key(start, &start.state(maze))]);
    // Each lineup comes with the index of the one before it, and the push between the two.
    let mut queue: Vec<(Lineup, Option<(usize, Shift)>)> = vec![(start.clone(), None)];
    let (mut pushes, mut lease) = (Vec::new(), meter.lease());
    for index in 0.. {
        let Some((lineup, link)) = queue.get(index).cloned() else { break };
        let state = lineup.state(maze);
        let region = state.region(maze);
        if wanted(&lineup, &region) {
            let links = std::iter::successors(link, |&(before, _)| queue[before].1);
            let mut line: Vec<Shift> = links.map(|(_, push)| push).collect();
            line.reverse();
            return Ok(Some(line));
        }
        Way::Push.list_shifts(maze, &state.boxes, &region, maze.floor(), &mut pushes);
        for &push in &pushes {
            meter.work(200 + 2 * maze.flood_effort() + 20 * lineup.boxes.len())?;
            let (next, state) = (lineup.after(push), state.after(push));
            if allowed(&next, &state) && seen.insert(key(&next, &state)) {
                lease.grow(6 * size_of::<Lineup>() + 8 * next.boxes.len())?;
                queue.push((next, Some((index, push))));
            }
        }
    }
    Ok(None)
}

pub struct Prospects {
    /// One for each box of the lineup.
    pub boxes: Vec<Prospect>,
    /// Where the player can get.
    pub walked: CellSet,
    /// The lineup with the most boxes on goals, and among those the nearest to the rest.
    pub best: Lineup,
}

/// What can become of one box.
pub struct Prospect {
    pub start: Cell,
    pub range: CellSet,
    /// By the direction of a push, the cells on which the player can get behind the box for it.
    pub backed: [CellSet; 4],
}

impl Prospects {
    pub fn explore(inquiry: &Inquiry, start: &Lineup, meter: &mut Meter) -> Result<Self, Stop> {
        let maze = inquiry.maze;
        let prospect = |&start: &Cell| Prospect {
            start,
            range: maze.empty_set(),
            backed: std::array::from_fn(|_| maze.empty_set()),
        };
        let boxes = start.boxes.iter().map(prospect).collect();
        let mut prospects = Self { boxes, walked: maze.empty_set(), best: start.clone() };
        let note = |lineup: &Lineup, region: &CellSet| {
            prospects.note(inquiry, lineup, region);
            false
        };
        search(maze, start, |_, state| !inquiry.is_jammed(state), note, meter)?;
        Ok(prospects)
    }

    /// Whether every push jams a box at once.
    pub fn are_none(&self) -> bool {
        self.boxes.iter().all(|prospect| prospect.range.len() == 1)
    }

    fn note(&mut self, inquiry: &Inquiry, lineup: &Lineup, region: &CellSet) {
        let maze = inquiry.maze;
        self.walked |= region;
        for (prospect, &cell) in self.boxes.iter_mut().zip(&lineup.boxes) {
            prospect.range.insert(cell);
            for direction in Direction::ALL {
                if region.contains(inquiry.stance(cell, direction)) {
                    prospect.backed[direction as usize].insert(cell);
                }
            }
        }
        let left_to_do = |Lineup { boxes, player }: &Lineup| {
            let distances = boxes.iter().map(|&cell| inquiry.distance(cell, *player));
            let astray = boxes.iter().filter(|&&cell| !maze.goals().contains(cell));
            (astray.count(), distances.map(u64::from).sum::<u64>())
        };
        if left_to_do(lineup) < left_to_do(&self.best) {
            self.best = lineup.clone();
        }
    }
}
