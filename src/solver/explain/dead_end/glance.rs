//! The dead ends that a player sees at a glance: they need no trying of pushes.

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern, by_count};
use super::rail::Rail;
use crate::rules::Direction;
use crate::solver::deadlocks::frozen_around;
use crate::solver::explain::diagram::Marks;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State};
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
        let within =
            |area: &CellSet| Marks { area: self.squares(area), ..self.blame(&alone.boxes) };
        let [left, up, right, down] = maze.neighbours(cell).map(|next| next == Cell::WALL);
        if (left || right) && (up || down) {
            let text = "This box is stuck in a corner: it can never move again.";
            return Ok(Pattern::new(DeadEndKind::Corner, self.blame(&alone.boxes), text));
        }
        if let Some(rail) = Rail::under(maze, &alone.boxes)
            && !rail.cells.intersects(maze.goals())
        {
            let text =
                format!("This box can only slide along {}, where there is no goal.", rail.name);
            return Ok(Pattern::new(DeadEndKind::Wall, within(&rail.cells), text));
        }
        Ok(if self.range_from_all_sides(cell).intersects(maze.goals()) {
            let text = "You can never get behind this box to push it all the way to a goal.";
            let (stances, text) = match self.wanted_push(cell) {
                Some(direction) => (
                    maze.set_of([maze.next(cell, direction.opposite())]),
                    format!(
                        "You can never get behind this box to push it {} from here.",
                        direction.name()
                    ),
                ),
                None => (maze.empty_set(), text.into()),
            };
            Pattern::new(DeadEndKind::Behind, within(&stances), text)
        } else {
            let area = self.range(&alone, &maze.empty_set(), meter)?;
            let text = "This box can never leave the shaded area, where there is no goal.";
            Pattern::new(DeadEndKind::Stranded, within(&area), text)
        })
    }

    /// Where a lone box could go if the player could stand wherever there is floor.
    fn range_from_all_sides(&self, cell: Cell) -> CellSet {
        let (mut range, mut pending) = (self.maze.set_of([cell]), vec![cell]);
        while let Some(from) = pending.pop() {
            for direction in Direction::ALL {
                let [to, stance] =
                    [direction, direction.opposite()].map(|it| self.maze.next(from, it));
                if to != Cell::WALL && stance != Cell::WALL && !range.contains(to) {
                    range.insert(to);
                    pending.push(to);
                }
            }
        }
        range
    }

    /// The push that would start a lone box on its shortest way to a goal, if the player were
    /// there.
    pub fn wanted_push(&self, cell: Cell) -> Option<Direction> {
        let remaining = |direction: Direction| {
            let [to, stance] = [direction, direction.opposite()].map(|it| self.maze.next(cell, it));
            let is_useful = to != Cell::WALL && stance != Cell::WALL && !self.is_stranded(to, cell);
            is_useful.then(|| (self.distance(to, cell), direction))
        };
        Direction::ALL.into_iter().filter_map(remaining).min().map(|(_, direction)| direction)
    }

    fn frozen(&self, state: &State) -> Option<Pattern> {
        let (maze, live) = (self.maze, self.distances.live());
        let rules = [
            (maze.floor(), "These boxes are frozen against each other: none can ever move again."),
            (live, "These boxes are frozen: any push leaves one with no way to a goal."),
        ];
        rules.into_iter().find_map(|(landings, text)| {
            let off_goal = &state.boxes - maze.goals();
            let frozen = off_goal
                .iter()
                .find_map(|cell| frozen_around(maze, landings, &state.boxes, cell))?;
            Some(Pattern::new(DeadEndKind::Frozen, self.blame(&frozen), text))
        })
    }

    fn crowded(&self, crowd: &State, meter: &mut Meter) -> Result<Pattern, Stop> {
        let (maze, boxes) = (self.maze, crowd.boxes.len());
        if let Some(rail) = Rail::under(maze, &crowd.boxes)
            && let goals = &rail.cells & maze.goals()
            && goals.len() < boxes
        {
            let (area, has) = (self.squares(&rail.cells), by_count(goals.len(), "is", "are"));
            let (name, few) = (rail.name, counted(goals.len(), "goal"));
            let text = format!(
                "These {boxes} boxes can never leave {name}, where there {has} only {few}."
            );
            let marks = Marks { area, goals: self.squares(&goals), ..self.blame(&crowd.boxes) };
            return Ok(Pattern::new(DeadEndKind::Wall, marks, text));
        }
        let goals = &self.range(crowd, &maze.empty_set(), meter)? & maze.goals();
        let few = counted(goals.len(), "goal");
        let text = format!("These {boxes} boxes can reach only {few} between them.");
        let marks = Marks { goals: self.squares(&goals), ..self.blame(&crowd.boxes) };
        Ok(Pattern::new(DeadEndKind::Crowded, marks, text))
    }
}
