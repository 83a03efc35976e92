//! A position as the searches see it, and the two ways to move a box.

use super::{Cell, CellSet, Maze};
use crate::rules::{Direction, Position, Push, Square};
use crate::solver::meter::{Meter, Stop};

/// Boxes and the player. Where the player stands within its region makes no difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub boxes: CellSet,
    pub player: Cell,
}

/// Forward from the start by pushes, or backward from the goals by pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Push,
    Pull,
}

/// A box going one square, by a push or by a pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: Cell,
    pub to: Cell,
    /// Where the player ends up.
    pub player: Cell,
    pub direction: Direction,
}

impl Way {
    pub const fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// On which side of a box the player is, before and after moving it in `direction`.
    #[inline]
    pub const fn side(self, direction: Direction) -> Direction {
        match self {
            Self::Push => direction.opposite(),
            Self::Pull => direction,
        }
    }

    /// The shift of the box on `from` in `direction`, legal or not.
    #[inline]
    pub fn shift(self, maze: &Maze, from: Cell, direction: Direction) -> Shift {
        let to = maze.next(from, direction);
        Shift { from, to, player: maze.next(to, self.side(direction)), direction }
    }

    /// The pushes that a line of `shifts` amounts to. Pulls are played backward.
    pub fn as_pushes(self, maze: &Maze, shifts: &[Shift]) -> Vec<Push> {
        let undo = |pull: &Shift| Push {
            from: maze.square(pull.to),
            direction: pull.direction.opposite(),
        };
        match self {
            Self::Push => shifts.iter().map(|push| push.as_push(maze)).collect(),
            Self::Pull => shifts.iter().rev().map(undo).collect(),
        }
    }

    /// Lists each legal shift of `boxes` from `region` that lands in `allowed`.
    #[inline]
    pub fn list_shifts(
        self,
        maze: &Maze,
        boxes: &CellSet,
        region: &CellSet,
        allowed: &CellSet,
        shifts: &mut Vec<Shift>,
    ) {
        shifts.clear();
        let mut landings = allowed - boxes;
        if self == Self::Pull {
            landings &= region;
        }
        for from in maze.touching(boxes, region).iter() {
            for direction in Direction::ALL {
                let shift = self.shift(maze, from, direction);
                let room = match self {
                    Self::Push => maze.next(from, direction.opposite()),
                    Self::Pull => shift.player,
                };
                if landings.contains(shift.to) & region.contains(room) {
                    shifts.push(shift);
                }
            }
        }
    }
}

impl Shift {
    /// The push that this is, in the terms of the rules.
    pub fn as_push(self, maze: &Maze) -> Push {
        Push { from: maze.square(self.from), direction: self.direction }
    }

    /// Where the player stands to make it: behind the box for a push, and before it for a pull.
    #[inline]
    pub fn stance(self, maze: &Maze) -> Cell {
        maze.next(self.player, self.direction.opposite())
    }
}

impl State {
    /// The boxes inside and the player; `None` if a box or goal outside can never be paired.
    pub fn of(maze: &Maze, position: &Position) -> Option<Self> {
        let (board, boxes) = (position.board(), position.boxes());
        let outside = |square: &&Square| !board.is_inside(**square);
        let inside = boxes.iter().filter(|square| !outside(square)).map(|&it| maze.cell(it));
        let is_paired = boxes.iter().filter(outside).eq(board.goals().iter().filter(outside));
        is_paired.then(|| Self { boxes: maze.set_of(inside), player: maze.cell(position.player()) })
    }

    /// Plays `shifts`, which must be legal.
    #[inline]
    pub fn play(&mut self, shifts: &[Shift]) {
        for shift in shifts {
            self.boxes.carry(shift.from, shift.to);
            self.player = shift.player;
        }
    }

    /// Plays `shifts` for as long as they are legal. True if all are.
    pub fn try_to_play(
        &mut self,
        maze: &Maze,
        shifts: &[Shift],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.work(shifts.len() * 5)?;
        for &shift in shifts {
            let (stance, is_clear) = (shift.stance(maze), |cell| !self.boxes.contains(cell));
            let has_room = [stance, shift.to, shift.player]
                .into_iter()
                .all(|cell| cell == shift.from || is_clear(cell));
            if is_clear(shift.from) || !has_room {
                return Ok(false);
            }
            let round_the_corner = || {
                let corner = maze.next(self.player, shift.direction.opposite());
                maze.neighbours(stance).contains(&corner)
                    && corner != Cell::WALL
                    && is_clear(corner)
            };
            if self.player != stance && !round_the_corner() {
                meter.work(maze.flood_effort())?;
                if !self.region(maze).contains(stance) {
                    return Ok(false);
                }
            }
            self.play(&[shift]);
        }
        Ok(true)
    }

    #[inline]
    pub fn region(&self, maze: &Maze) -> CellSet {
        maze.region(&self.boxes, self.player)
    }

    #[inline]
    pub fn after(&self, shift: Shift) -> Self {
        let mut boxes = self.boxes.clone();
        boxes.carry(shift.from, shift.to);
        Self { boxes, player: shift.player }
    }

    /// Moves the player to the first cell of its region, which names the region.
    #[inline]
    pub fn normalised(mut self, maze: &Maze) -> Self {
        self.player = self.region(maze).first().unwrap_or(self.player);
        self
    }

    /// These boxes with the player in each region in turn, normalised.
    pub fn in_every_region<'a>(maze: &'a Maze, boxes: &'a CellSet) -> impl Iterator<Item = Self> {
        let players = maze.regions(boxes).filter_map(|region| region.first());
        players.map(|player| Self { boxes: boxes.clone(), player })
    }
}
