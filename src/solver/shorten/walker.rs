//! Counts the steps between pushes.

use super::plan::{play, stance};
use crate::rules::Direction;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};

const UNREACHED: u32 = u32::MAX;

/// A breadth-first search that goes only as far as it is asked, so that a short walk is cheap on
/// a large board.
pub struct Walker<'a> {
    maze: &'a Maze,
    steps: Vec<u32>,
    reached: Vec<Cell>,
    expanded: usize,
}

impl<'a> Walker<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let mut steps = vec![UNREACHED; maze.size()];
        steps[Cell::WALL.index()] = 0;
        Self { maze, steps, reached: Vec::with_capacity(maze.size()), expanded: 0 }
    }

    pub fn set_out_from(&mut self, player: Cell) {
        self.reached.drain(..).for_each(|cell| self.steps[cell.index()] = UNREACHED);
        self.steps[player.index()] = 0;
        self.reached.push(player);
        self.expanded = 0;
    }

    /// The steps to the floor cell `target`, if at most `most` do. `boxes` must stay the same
    /// until the walker sets out again.
    pub fn steps_to(
        &mut self,
        target: Cell,
        most: u32,
        boxes: &CellSet,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        let before = self.expanded;
        while self.steps[target.index()] == UNREACHED
            && let Some(&cell) = self.reached.get(self.expanded)
            && let steps = self.steps[cell.index()]
            && steps < most
        {
            self.expanded += 1;
            for next in self.maze.neighbours(cell) {
                if self.steps[next.index()] == UNREACHED && !boxes.contains(next) {
                    self.steps[next.index()] = steps + 1;
                    self.reached.push(next);
                }
            }
        }
        budget.work(15 + (self.expanded - before) * 12)?;
        Ok(Some(self.steps[target.index()]).filter(|&steps| steps <= most && steps != UNREACHED))
    }

    /// Plays `pushes` and then walks to `exit`. The result is the steps walked, or `None`, with
    /// `state` half played, if that is illegal or takes more than `most`.
    pub fn follow(
        &mut self,
        state: &mut State,
        pushes: &[Shift],
        exit: Option<Cell>,
        most: u32,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        let mut walked = 0;
        for &push in pushes {
            let stance = stance(self.maze, push);
            if !state.boxes.contains(push.from) || state.boxes.contains(push.to) {
                return Ok(None);
            }
            let Some(steps) = self.walk(state, stance, most - walked, budget)? else {
                return Ok(None);
            };
            walked += steps;
            play(state, &[push]);
        }
        let Some(exit) = exit else { return Ok(Some(walked)) };
        Ok(self.walk(state, exit, most - walked, budget)?.map(|steps| walked + steps))
    }

    /// The steps that make the legal `pushes` from `start`.
    pub fn spell_out(
        &mut self,
        start: &State,
        pushes: &[Shift],
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop> {
        let (mut state, mut steps) = (start.clone(), Vec::new());
        for &push in pushes {
            let mut cell = stance(self.maze, push);
            let length = self.walk(&state, cell, u32::MAX, budget)?.unwrap_or(0);
            let (first, mut heading) = (steps.len(), push.direction);
            steps.push(heading);
            // Traced backwards. Trying straight on first avoids needless zigzags.
            for walked in (0..length).rev() {
                let before = |direction: Direction| self.maze.next(cell, direction.opposite());
                let on_the_way = |&direction: &Direction| {
                    before(direction) != Cell::WALL
                        && self.steps[before(direction).index()] == walked
                };
                heading =
                    [heading].into_iter().chain(Direction::ALL).find(on_the_way).unwrap_or(heading);
                cell = before(heading);
                steps.push(heading);
            }
            steps[first..].reverse();
            play(&mut state, &[push]);
        }
        Ok(steps)
    }

    fn walk(
        &mut self,
        state: &State,
        target: Cell,
        most: u32,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        budget.work(8)?;
        if state.player == target {
            return Ok(Some(0));
        }
        self.set_out_from(state.player);
        self.steps_to(target, most, &state.boxes, budget)
    }
}
