//! Boxes on goals that keep others from the goals beyond, and how they do.

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern};
use crate::explain::diagram::Marks;
use crate::explain::sentence::*;
use crate::rules::Direction;
use crate::solver::deadlocks::frozen_among;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State, Way, range};

impl Inquiry<'_> {
    /// Boxes have no safe push off their goals, and as walls they leave the others too few.
    pub fn walled_off(&self, dead: &State, meter: &mut Meter) -> Result<Option<Pattern>, Stop> {
        let maze = self.maze;
        let walls = frozen_among(maze, self.distances.live(), &dead.boxes);
        let loose = State { boxes: &dead.boxes - &walls, player: dead.player };
        let open = &self.range(&loose, &walls, meter)? & maze.goals();
        let alone = &self.range(&loose, &maze.empty_set(), meter)? & maze.goals();
        let barred = &(&alone - &open) - &walls;
        let are_walls = !walls.is_empty() && walls.is_subset(maze.goals());
        if !are_walls || barred.is_empty() || open.len() >= loose.boxes.len() {
            return Ok(None);
        }
        // Of the goals that are lost, the empty ones are the plainer to see.
        let empty = barred.iter().filter(|&goal| !self.position.has_box(maze.square(goal)));
        let barred = Some(maze.set_of(empty)).filter(|it| !it.is_empty()).unwrap_or(barred);
        let mut pattern = self.barrier(&walls, &loose, &barred, meter)?;
        pattern.marks.others = self.squares(&loose.boxes);
        let routes = loose.boxes.iter().map(|cell| self.lone_route(cell, &barred));
        pattern.marks.pushes =
            routes.filter(|it| !it.is_empty()).min_by_key(Vec::len).unwrap_or_default();
        let area = self.squares(&self.range(&loose, &walls, meter)?);
        let count = loose.boxes.len();
        let sentence = sentence![
            "as things stand, ",
            other_boxes(count),
            " could at most reach ",
            shaded_squares(area.len()),
            "."
        ];
        pattern.premise =
            Some((Marks { area, pushes: Vec::new(), ..pattern.marks.clone() }, sentence));
        Ok(Some(pattern))
    }

    /// How `walls`, which are boxes with no safe push, keep the `loose` ones from `goals`.
    pub fn barrier(
        &self,
        walls: &CellSet,
        loose: &State,
        goals: &CellSet,
        meter: &mut Meter,
    ) -> Result<Pattern, Stop> {
        let (maze, count) = (self.maze, walls.len());
        let reached = self.range(loose, walls, meter)?;
        let leads_there = range(maze, Way::Pull, goals, &maze.empty_set(), None, meter)?;
        // A box gets to the goals only by one of these pushes.
        let pushes = reached.iter().cartesian_product(Direction::ALL);
        let exits = pushes.filter(|&(cell, direction)| {
            let to = maze.next(cell, direction);
            self.has_room(cell, direction) && leads_there.contains(to) && !reached.contains(to)
        });
        let (landings, stances): (Vec<_>, Vec<_>) =
            exits.map(|(cell, it)| (maze.next(cell, it), self.stance(cell, it))).unzip();
        let lost = marked(by_count(goals.len(), "the marked goal", "a marked goal"));
        let stances = maze.set_of(stances);
        let beyond = &stances - walls;
        let mut marks = Marks { goals: self.squares(goals), ..self.blame(walls) };
        let (kind, is_order) = (self.kind_of_barrier(walls), self.are_home_too_early(walls));
        let place = if landings.iter().any(|&cell| walls.contains(cell)) {
            clause!["in the way to ", lost]
        } else if beyond.is_empty() {
            clause!["where you must stand to fill ", lost]
        } else if beyond.intersects(&maze.region(walls, loose.player)) {
            clause!["where you must walk to fill ", lost]
        } else {
            marks.area = self.squares(&beyond);
            let square = shaded(by_count(stances.len(), "the shaded square", "a shaded square"));
            let (boxes, bar) =
                (this(by_count(count, "this box", "these")), by_count(count, " bars ", " bar "));
            let sentence = match is_order {
                true => {
                    sentence!["wrong order: ", boxes, bar, square, ", needed to fill ", lost, "."]
                }
                false => sentence![
                    "you need ",
                    square,
                    " to fill ",
                    lost,
                    ", but ",
                    boxes,
                    bar,
                    "the way."
                ],
            };
            return Ok(Pattern::new(kind, marks, sentence));
        };
        let (boxes, are) = (these_boxes(count), by_count(count, " is ", " are "));
        let sentence = match kind {
            _ if is_order => sentence!["wrong order: ", boxes, are, "now ", place, "."],
            DeadEndKind::Barred => sentence![boxes, are, "frozen ", place, "."],
            _ => sentence![boxes.clone(), ", with no safe push,", are, place.clone(), "."]
                .or_if_long(sentence![boxes, are, place, "."]),
        };
        Ok(Pattern::new(kind, marks, sentence))
    }

    /// The kind of dead end that `boxes` make by standing on goals.
    pub fn kind_of_barrier(&self, boxes: &CellSet) -> DeadEndKind {
        let are_frozen = frozen_among(self.maze, self.maze.floor(), boxes) == *boxes;
        if are_frozen { DeadEndKind::Barred } else { DeadEndKind::Order }
    }

    /// Whether `boxes` are all on goals, and one seems to have just got there.
    pub fn are_home_too_early(&self, boxes: &CellSet) -> bool {
        boxes.is_subset(self.maze.goals()) && boxes.iter().any(|cell| self.may_be_last_pushed(cell))
    }

    /// Whether the player stands as a push of the box on `cell` would have left things.
    pub fn may_be_last_pushed(&self, cell: Cell) -> bool {
        let (position, player) = (self.position, self.position.player());
        Direction::ALL.into_iter().any(|direction| {
            let before = player.towards(direction.opposite());
            let is_free = !position.board().is_wall(before) && !position.has_box(before);
            is_free && player.towards(direction) == self.maze.square(cell)
        })
    }
}
