//! The squares of a level by number, and how boxes move on them.

use std::fmt;

use itertools::Itertools;

use crate::rules::{Direction, Position, Square};

/// More than any number: the distance to what cannot be reached, and the waste of dead boxes.
/// Sums that may hold it saturate, and nothing is taken from it.
pub const NEVER: i64 = i64::MAX;

pub fn sum(amounts: impl IntoIterator<Item = i64>) -> i64 {
    amounts.into_iter().fold(0, i64::saturating_add)
}

/// A square that the player could reach if there were no boxes, numbered in reading order.
pub type Cell = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Push,
    Pull,
}

impl Way {
    /// Where the player is, seen from a box that moves in `direction`, both before and after.
    pub fn side(self, direction: Direction) -> Direction {
        if self == Self::Push { direction.opposite() } else { direction }
    }
}

/// Some boxes, in rising order, and the player on another square.
#[derive(Clone)]
pub struct State {
    pub player: Cell,
    pub boxes: Vec<Cell>,
}

/// A push or a pull.
#[derive(Clone, Copy)]
pub struct Shift {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    /// Where the player must stand to make it.
    pub stance: Cell,
    /// Where the player then is.
    pub player: Cell,
}

impl fmt::Display for Shift {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{} {}`", self.from, self.direction.letter())
    }
}

impl State {
    pub fn has_box(&self, cell: Cell) -> bool {
        self.boxes.binary_search(&cell).is_ok()
    }

    pub fn after(&self, shift: Shift) -> Self {
        let moved = |&cell: &Cell| if cell == shift.from { shift.to } else { cell };
        let mut boxes: Vec<Cell> = self.boxes.iter().map(moved).collect();
        boxes.sort_unstable();
        Self { player: shift.player, boxes }
    }
}

pub struct Floor {
    squares: Vec<Square>,
    /// One more cell than there are squares stands for every wall.
    neighbours: Vec<[Cell; 4]>,
    pub goals: Vec<Cell>,
    pub start: State,
}

impl Floor {
    /// `None` if the boxes that are walled off do not stand just on the goals that are.
    pub fn new(position: &Position) -> Option<Self> {
        let squares = position.board().inside();
        let goals = position.board().goals();
        let cell = |square: &Square| squares.binary_search(square).ok();
        let is_outside = |square: &&Square| cell(square).is_none();
        let stray_goals = goals.iter().filter(is_outside);
        position.boxes().iter().filter(is_outside).eq(stray_goals).then_some(())?;
        let wall = squares.len();
        let around = |it: &Square| Direction::ALL.map(|to| cell(&it.towards(to)).unwrap_or(wall));
        let neighbours = squares.iter().map(around).chain([[wall; 4]]).collect();
        let boxes = position.boxes().iter().filter_map(cell).collect();
        let start = State { player: cell(&position.player())?, boxes };
        Some(Self { neighbours, goals: goals.iter().filter_map(cell).collect(), start, squares })
    }

    /// The number of cells, and the cell that stands for walls.
    pub fn size(&self) -> usize {
        self.squares.len()
    }

    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbours[cell][direction as usize]
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// For each cell, whether it can be walked to from one of `seeds` without entering `boxes`.
    pub fn reach(&self, boxes: &[Cell], seeds: impl IntoIterator<Item = Cell>) -> Vec<bool> {
        let (mut seen, wall) = (vec![false; self.size() + 1], [self.size()]);
        boxes.iter().chain(&wall).for_each(|&cell| seen[cell] = true);
        let mut pending = Vec::with_capacity(self.size());
        pending.extend(seeds.into_iter().filter(|&it| !std::mem::replace(&mut seen[it], true)));
        while let Some(cell) = pending.pop() {
            for next in self.neighbours[cell] {
                if !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        boxes.iter().chain(&wall).for_each(|&cell| seen[cell] = false);
        seen
    }

    pub fn region(&self, state: &State) -> Vec<bool> {
        self.reach(&state.boxes, [state.player])
    }

    /// The shift of a box on `from`, unless a wall prevents it.
    pub fn shift(&self, way: Way, from: Cell, direction: Direction) -> Option<Shift> {
        let to = self.next(from, direction);
        let side = way.side(direction);
        let stance = self.next(from, side);
        let player = self.next(to, side);
        let is_clear = [from, to, stance, player].iter().all(|&cell| cell != self.size());
        is_clear.then_some(Shift { from, to, direction, stance, player })
    }

    /// Every shift that the player can make after a walk within `region`.
    pub fn shifts(&self, way: Way, state: &State, region: &[bool]) -> impl Iterator<Item = Shift> {
        let all = state.boxes.iter().cartesian_product(Direction::ALL);
        let is_free = |it: &Shift, cell| cell == it.from || !state.has_box(cell);
        all.filter_map(move |(&from, direction)| self.shift(way, from, direction))
            .filter(move |it| region[it.stance] && is_free(it, it.to) && is_free(it, it.player))
    }

    /// A number that is odd exactly if solutions have an odd number of pushes.
    pub fn colour_changes(&self) -> i64 {
        let squares = self.start.boxes.iter().chain(&self.goals).map(|&cell| self.squares[cell]);
        squares.map(|square| i64::from(square.row + square.column)).sum()
    }

    /// The image of each cell under each turn or mirroring that keeps the floor, the goals and the
    /// start. Leaving all as it is counts as one.
    pub fn symmetries(&self) -> Vec<Vec<Cell>> {
        let image = |way: u8| {
            let turn = |square: &Square| {
                let flip = |bit: u8, at: u16| i32::from(at) * if way & bit == 0 { 1 } else { -1 };
                let (row, column) = (flip(1, square.row), flip(2, square.column));
                if way & 4 == 0 { (row, column) } else { (column, row) }
            };
            // The first square of the image must come to lie on the first square of the floor.
            let corner = self.squares.iter().map(turn).min()?;
            let first = self.squares[0];
            let slide = |at: i32, from: i32, to: u16| u16::try_from(at - from + i32::from(to)).ok();
            let cell = |(row, column)| {
                let row = slide(row, corner.0, first.row)?;
                let column = slide(column, corner.1, first.column)?;
                self.squares.binary_search(&Square::new(row, column)).ok()
            };
            self.squares.iter().map(turn).map(cell).collect::<Option<Vec<Cell>>>()
        };
        let region = self.region(&self.start);
        let keeps_all = |image: &Vec<Cell>| {
            self.goals.iter().all(|&goal| self.is_goal(image[goal]))
                && self.start.boxes.iter().all(|&cell| self.start.has_box(image[cell]))
                && region[image[self.start.player]]
        };
        (0..8).filter_map(image).filter(keeps_all).collect()
    }
}
