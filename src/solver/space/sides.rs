//! The sides of a box: the parts into which the floor falls when a box blocks one square.
//!
//! One depth-first pass finds them for all squares. A subtree from which no edge climbs above its
//! parent is cut off when the parent is blocked.

use super::{Cell, CellSet, Maze, Way};
use crate::rules::Direction;

/// A box's cell together with the side of it that the player is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub u32);

impl Place {
    pub const NONE: Self = Self(u32::MAX);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A subtree of the depth-first pass, as the visit numbers of its cells.
#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    count: u32,
}

pub struct Sides {
    /// When each cell was visited, from 1.
    visit: Vec<u32>,
    /// The places of cell `c` are `first_place[c]..first_place[c + 1]`.
    first_place: Vec<u32>,
    /// For each place, its cell and its side. A cell's first place is all that the others leave.
    places: Vec<(Cell, Span)>,
    /// The place of each cell with the player on each neighbour.
    beside: Vec<[Place; 4]>,
}

impl Sides {
    pub fn new(maze: &Maze, floor: &CellSet) -> Self {
        let (visit, mut cut_off) = find_cuts(maze, floor);
        cut_off.sort_unstable_by_key(|&(cell, _)| cell);
        let mut cut_off = cut_off.into_iter().peekable();
        let mut first_place = Vec::with_capacity(maze.size() + 1);
        let mut places = Vec::with_capacity(maze.size());
        for cell in (0..maze.size() as u32).map(Cell) {
            first_place.push(places.len() as u32);
            if floor.contains(cell) {
                places.push((cell, Span::default()));
                places.extend(std::iter::from_fn(|| cut_off.next_if(|cut| cut.0 == cell)));
            }
        }
        first_place.push(places.len() as u32);
        let beside = vec![[Place::NONE; 4]; maze.size()];
        let mut sides = Self { visit, first_place, places, beside };
        for cell in floor.iter() {
            let first = Place(sides.first_place[cell.index()]);
            let is_cut = sides.first_place[cell.index() + 1] > first.0 + 1;
            for (side, next) in maze.neighbours(cell).into_iter().enumerate() {
                if sides.visit[next.index()] != 0 {
                    let place = if is_cut { sides.place(cell, next) } else { first };
                    sides.beside[cell.index()][side] = place;
                }
            }
        }
        sides
    }

    /// The length of a table with an entry for each place.
    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.places[place.index()].0
    }

    pub fn places_of(&self, cell: Cell) -> impl Iterator<Item = Place> + use<> {
        (self.first_place[cell.index()]..self.first_place[cell.index() + 1]).map(Place)
    }

    /// The place of a box on `cell` when the player is anywhere on `player`.
    #[inline]
    pub fn place(&self, cell: Cell, player: Cell) -> Place {
        let (first, end) = (self.first_place[cell.index()], self.first_place[cell.index() + 1]);
        let holds_player = |&place: &u32| {
            let span = self.places[place as usize].1;
            self.visit[player.index()].wrapping_sub(span.first) < span.count
        };
        Place((first + 1..end).find(holds_player).unwrap_or(first))
    }

    /// The place of a box on `cell` with the player next to it; [`Place::NONE`] at a wall.
    #[inline]
    pub fn beside(&self, cell: Cell, side: Direction) -> Place {
        self.beside[cell.index()][side as usize]
    }

    /// Where a lone box gets from `place` by one shift in `direction`, if it can.
    #[inline]
    pub fn step(&self, maze: &Maze, way: Way, place: Place, direction: Direction) -> Option<Place> {
        let (cell, side) = (self.cell(place), way.side(direction));
        let next = self.beside(maze.next(cell, direction), side);
        (self.beside(cell, side) == place && next != Place::NONE).then_some(next)
    }
}

/// The visit numbers, and each subtree that a cell cuts off.
fn find_cuts(maze: &Maze, floor: &CellSet) -> (Vec<u32>, Vec<(Cell, Span)>) {
    struct Frame {
        cell: Cell,
        neighbours_tried: usize,
        /// The earliest visit that an edge from this subtree reaches.
        low: u32,
    }
    let mut visit = vec![0; maze.size()];
    let (mut visited, mut cut_off) = (0, Vec::new());
    let mut path: Vec<Frame> = Vec::with_capacity(maze.size());
    for root in floor.iter() {
        let mut entering = (visit[root.index()] == 0).then_some(root);
        while entering.is_some() || !path.is_empty() {
            if let Some(cell) = entering.take() {
                visited += 1;
                visit[cell.index()] = visited;
                path.push(Frame { cell, neighbours_tried: 0, low: visited });
            }
            let Some(frame) = path.last_mut() else { break };
            for &next in &maze.neighbours(frame.cell)[frame.neighbours_tried..] {
                frame.neighbours_tried += 1;
                match visit[next.index()] {
                    0 if floor.contains(next) => {
                        entering = Some(next);
                        break;
                    }
                    0 => {}
                    earlier => frame.low = frame.low.min(earlier),
                }
            }
            if entering.is_none()
                && let Some(done) = path.pop()
                && let Some(parent) = path.last_mut()
            {
                parent.low = parent.low.min(done.low);
                let (first, above) = (visit[done.cell.index()], visit[parent.cell.index()]);
                // Nothing lies above the root, so its first subtree serves as its first place.
                if done.low >= above && !(parent.cell == root && first == above + 1) {
                    cut_off.push((parent.cell, Span { first, count: visited + 1 - first }));
                }
            }
        }
    }
    (visit, cut_off)
}
