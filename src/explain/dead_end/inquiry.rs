//! The board on which a dead end is looked into, and the questions that every part of that asks.

use crate::explain::diagram::Marks;
use crate::rules::{BoxRoutes, Direction, Position, Push, Square};
use crate::solver::bounds::{Distances, Targets};
use crate::solver::deadlocks::{
    DeadAlone, DeadGroups, Destination, crowd, fence_round, frozen_among,
};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way, range};

pub struct Inquiry<'a> {
    pub position: &'a Position,
    pub maze: &'a Maze,
    /// To the goals, by pushes.
    pub distances: Distances,
    /// None are listed: making the tables would take longer than an explanation.
    dead_groups: DeadGroups,
}

impl<'a> Inquiry<'a> {
    pub fn new(position: &'a Position, maze: &'a Maze, meter: &mut Meter) -> Result<Self, Stop> {
        let distances = Distances::new(maze, maze.floor(), Targets::goals(maze), meter)?;
        Ok(Self { position, maze, distances, dead_groups: DeadGroups::default() })
    }

    pub fn dead_alone(&self, meter: &Meter) -> DeadAlone<'_> {
        let goals = Destination { distances: &self.distances, dead_groups: &self.dead_groups };
        DeadAlone::new(self.maze, goals, meter)
    }

    /// Some boxes that together reach fewer goals than they number.
    pub fn crowd(&self, state: &State) -> Option<CellSet> {
        crowd(self.maze, &self.distances, state)
    }

    /// The boxes that border floor which the player cannot reach, and the boxes beside those.
    pub fn fences(&self, state: &State) -> CellSet {
        let closed = &(self.maze.floor() - &state.boxes) - &state.region(self.maze);
        fence_round(self.maze, &state.boxes, &closed)
    }

    /// Whether a box reaches no goal, is frozen off its goal, or is one too many for its goals.
    pub fn is_jammed(&self, state: &State) -> bool {
        let frozen = || frozen_among(self.maze, self.distances.live(), &state.boxes);
        state.boxes.iter().any(|cell| self.is_stranded(cell, state.player))
            || !frozen().is_subset(self.maze.goals())
            || self.crowd(state).is_some()
    }

    /// The pushes that take a lone box on `cell` to the nearest goal.
    pub fn distance(&self, cell: Cell, player: Cell) -> u32 {
        self.distances.nearest(self.distances.sides().place(cell, player))
    }

    pub fn is_stranded(&self, cell: Cell, player: Cell) -> bool {
        self.distance(cell, player) >= Distances::FAR
    }

    /// Where the boxes can go, each with the board to itself, if `walls` stay put. A box that the
    /// walls keep the player from stays where it is.
    pub fn range(
        &self,
        state: &State,
        walls: &CellSet,
        meter: &mut Meter,
    ) -> Result<CellSet, Stop> {
        let within_reach = &state.boxes & &self.maze.region(walls, state.player);
        let range = range(self.maze, Way::Push, &within_reach, walls, Some(state.player), meter)?;
        Ok(&range | &state.boxes)
    }

    /// Where a lone box could go with no push in the `banned` directions, if the player could stand
    /// wherever there is floor.
    pub fn range_without(&self, cell: Cell, banned: &[Direction]) -> CellSet {
        let (mut range, mut pending) = (self.maze.set_of([cell]), vec![cell]);
        while let Some(from) = pending.pop() {
            for direction in Direction::ALL.into_iter().filter(|it| !banned.contains(it)) {
                let to = self.maze.next(from, direction);
                if self.has_room(from, direction) && !range.contains(to) {
                    range.insert(to);
                    pending.push(to);
                }
            }
        }
        range
    }

    /// The fewest pushes that take a lone box from `cell` to one of `goals`; none if it reaches none.
    pub fn lone_route(&self, cell: Cell, goals: &CellSet) -> Vec<Push> {
        let from = self.maze.square(cell);
        let alone = self.position.rearranged(vec![from], self.position.player());
        let routes = BoxRoutes::new(&alone, from);
        let to_goals = goals.iter().filter_map(|goal| routes.pushes_to(self.maze.square(goal)));
        to_goals.min_by_key(Vec::len).unwrap_or_default()
    }

    pub fn legal_pushes(&self, state: &State) -> Vec<Shift> {
        let (maze, mut shifts) = (self.maze, Vec::new());
        Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), maze.floor(), &mut shifts);
        shifts
    }

    /// Where the player stands to push a box on `cell` in `direction`.
    pub fn stance(&self, cell: Cell, direction: Direction) -> Cell {
        self.maze.next(cell, direction.opposite())
    }

    /// Whether the walls allow a push of a box on `cell` in `direction`.
    pub fn has_room(&self, cell: Cell, direction: Direction) -> bool {
        self.maze.next(cell, direction) != Cell::WALL && self.stance(cell, direction) != Cell::WALL
    }

    pub fn is_corner(&self, cell: Cell) -> bool {
        !Direction::ALL.into_iter().any(|direction| self.has_room(cell, direction))
    }

    /// The player has most likely just made the fatal push, so the boxes near are suspected first.
    pub fn nearest_first(&self, state: &State) -> Vec<Cell> {
        let player = self.maze.square(state.player);
        let mut boxes: Vec<Cell> = state.boxes.iter().collect();
        boxes.sort_by_key(|&cell| self.maze.square(cell).distance(player));
        boxes
    }

    pub fn squares(&self, cells: &CellSet) -> Vec<Square> {
        cells.iter().map(|cell| self.maze.square(cell)).collect()
    }

    pub fn blame(&self, boxes: &CellSet) -> Marks {
        Marks { blamed: self.squares(boxes), ..Marks::default() }
    }
}
