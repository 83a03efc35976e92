//! The dead ends that a player sees at a glance: they need no trying of pushes.

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern};

use crate::explain::diagram::Marks;
use crate::explain::sentence::*;
use crate::rules::Direction;
use crate::solver::deadlocks::frozen_around;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, State};
use crate::words::counted;

impl Inquiry<'_> {
    /// A box that reaches no goal, boxes that are frozen, or too many boxes for their goals.
    pub fn glance(&self, state: &State, meter: &mut Meter) -> Result<Option<Pattern>, Stop> {
        if let Some(cell) = state.boxes.iter().find(|&cell| self.is_stranded(cell, state.player)) {
            return self.lone(cell, state.player, meter).map(Some);
        }
        if let Some(frozen) = self.frozen(state) {
            return Ok(Some(frozen));
        }
        let crowd = self.crowd(state).map(|boxes| State { boxes, player: state.player });
        crowd.map(|crowd| self.crowded(&crowd, meter)).transpose()
    }

    fn lone(&self, cell: Cell, player: Cell, meter: &mut Meter) -> Result<Pattern, Stop> {
        let maze = self.maze;
        let alone = State { boxes: maze.set_of([cell]), player };
        let is_needed = |&direction: &Direction| {
            self.has_room(cell, direction)
                && !self.is_stranded(maze.next(cell, direction), cell)
                && !self.range_without(cell, &[direction]).intersects(maze.goals())
        };
        let (kind, area, sentence) = if self.is_corner(cell) {
            let sentence = sentence![THIS_BOX, " is stuck in a corner: it can never move again."];
            (DeadEndKind::Corner, maze.empty_set(), sentence)
        } else if let Some(Rail { cells, name }) = self.dead_rail(cell) {
            let sentence =
                sentence![THIS_BOX, " can only slide along ", name, ", where there is no goal."];
            (DeadEndKind::Wall, cells, sentence)
        } else if let Some(direction) = Direction::ALL.into_iter().find(is_needed) {
            let sentence = sentence![
                THIS_BOX,
                " must go ",
                direction,
                ", but it blocks your only way to get ",
                shaded("behind it"),
                "."
            ];
            (DeadEndKind::Behind, maze.region(&alone.boxes, self.stance(cell, direction)), sentence)
        } else if self.range_without(cell, &[]).intersects(maze.goals()) {
            let sentence = sentence![
                "you cannot get round ",
                THIS_BOX,
                ", so it can never leave ",
                shaded("the shaded area"),
                "."
            ];
            (DeadEndKind::Behind, self.range(&alone, &maze.empty_set(), meter)?, sentence)
        } else {
            let sentence = sentence![
                THIS_BOX,
                " can never leave ",
                shaded("the shaded area"),
                ", where there is no goal."
            ];
            (DeadEndKind::Stranded, self.range(&alone, &maze.empty_set(), meter)?, sentence)
        };
        let marks = Marks { area: self.squares(&area), ..self.blame(&alone.boxes) };
        Ok(Pattern::new(kind, marks, sentence))
    }

    /// The wall with no goal along which a box on `cell` can only slide, if there is one.
    pub fn dead_rail(&self, cell: Cell) -> Option<Rail> {
        let rail = Rail::under(self.maze, &self.maze.set_of([cell]))?;
        (!rail.cells.intersects(self.maze.goals())).then_some(rail)
    }

    fn frozen(&self, state: &State) -> Option<Pattern> {
        let maze = self.maze;
        let off_goal = &state.boxes - maze.goals();
        let frozen = off_goal
            .iter()
            .find_map(|cell| frozen_around(maze, maze.floor(), &state.boxes, cell))?;
        let how = match frozen.len() {
            2 => " are frozen: each blocks the only way to push the other.",
            _ => " are frozen against each other: none can ever move again.",
        };
        Some(Pattern::new(
            DeadEndKind::Frozen,
            self.blame(&frozen),
            sentence![this("these boxes"), how],
        ))
    }

    fn crowded(&self, crowd: &State, meter: &mut Meter) -> Result<Pattern, Stop> {
        let (maze, count) = (self.maze, crowd.boxes.len());
        let is_short = |rail: &Rail| rail.cells.count_shared(maze.goals()) < count;
        let (kind, area, place) = match Rail::under(maze, &crowd.boxes).filter(is_short) {
            Some(Rail { cells, name }) => (DeadEndKind::Wall, cells, name),
            None => {
                let range = self.range(crowd, &maze.empty_set(), meter)?;
                (DeadEndKind::Crowded, range, clause![shaded("the shaded area")])
            }
        };

        let boxes = Span::Mark(Role::This, format!("these {count} boxes").into());
        let few = counted(area.count_shared(maze.goals()), "goal");
        let sentence = sentence![boxes, " can never leave ", place, ", which has only ", few, "."];
        let marks = Marks { area: self.squares(&area), ..self.blame(&crowd.boxes) };
        Ok(Pattern::new(kind, marks, sentence))
    }
}

/// A straight run of floor from wall to wall, with a wall beside each of its cells. To push a box
/// off it the player would have to stand in that wall, or push the box into it.
pub struct Rail {
    pub cells: CellSet,
    /// What a player would call it.
    pub name: Sentence,
}

impl Rail {
    /// The rail that holds all of `boxes`, if there is one.
    pub fn under(maze: &Maze, boxes: &CellSet) -> Option<Self> {
        let cell = boxes.first()?;
        let along = |(along, across)| Self::along(maze, cell, along, across);
        let axes = [(Direction::Left, Direction::Up), (Direction::Up, Direction::Left)];
        axes.into_iter()
            .filter_map(along)
            .find(|it| it.cells.len() > 1 && boxes.is_subset(&it.cells))
    }

    fn along(maze: &Maze, cell: Cell, along: Direction, across: Direction) -> Option<Self> {
        let ray = |direction| {
            let cells =
                std::iter::successors(Some(cell), move |&it| Some(maze.next(it, direction)));
            cells.take_while(|&it| it != Cell::WALL)
        };
        let cells = maze.set_of(ray(along).chain(ray(along.opposite())));
        let sides = [across, across.opposite()];
        let is_walled = |cell, side| maze.next(cell, side) == Cell::WALL;
        let name = match sides.map(|side| cells.iter().all(|cell| is_walled(cell, side))) {
            [true, true] => clause!["this corridor"],
            [true, false] => clause!["the ", Span::Side(across), " wall"],
            [false, true] => clause!["the ", Span::Side(across.opposite()), " wall"],
            [false, false] => clause!["these walls"],
        };
        let holds = cells.iter().all(|cell| sides.iter().any(|&side| is_walled(cell, side)));
        holds.then_some(Self { cells, name })
    }
}
