//! Counts the steps between pushes.

use std::hint::select_unpredictable;

use super::{Cell, CellSet, Maze, Shift, State};
use crate::rules::Direction;
use crate::solver::meter::{Meter, Stop};

const UNREACHED: u32 = u32::MAX;

/// A breadth-first search that goes only as far as it is asked, so that a short walk is cheap on
/// a large board.
pub struct Walker<'a> {
    maze: &'a Maze,
    steps: Vec<u32>,
    /// The first `reached` of these have their steps, and the first `expanded` are done with.
    queue: Vec<Cell>,
    reached: usize,
    expanded: usize,
}

impl<'a> Walker<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let mut steps = vec![UNREACHED; maze.size()];
        steps[Cell::WALL.index()] = 0;
        Self { maze, steps, queue: vec![Cell::WALL; maze.size()], reached: 0, expanded: 0 }
    }

    pub fn set_out_from(&mut self, player: Cell) {
        self.queue[..self.reached].iter().for_each(|cell| self.steps[cell.index()] = UNREACHED);
        (self.queue[0], self.steps[player.index()]) = (player, 0);
        (self.reached, self.expanded) = (1, 0);
    }

    /// The steps to the floor cell `target`, if at most `most` do. `boxes` must stay the same
    /// until the walker sets out again.
    pub fn steps_to(
        &mut self,
        target: Cell,
        most: u32,
        boxes: &CellSet,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        self.spread(boxes, |steps, next| next < most && steps[target.index()] == UNREACHED, meter)?;
        Ok(Some(self.steps[target.index()]).filter(|&steps| steps <= most && steps != UNREACHED))
    }

    /// The steps from `from` to each floor cell among `boxes`.
    pub fn steps_everywhere(
        &mut self,
        from: Cell,
        boxes: &CellSet,
        meter: &mut Meter,
    ) -> Result<&[u32], Stop> {
        self.set_out_from(from);
        self.spread(boxes, |_, _| true, meter)?;
        Ok(&self.steps)
    }

    /// Plays `pushes` and then walks to `exit`. The result is the steps walked, or `None`, with
    /// `state` half played, if that is illegal or takes more than `most`.
    pub fn follow(
        &mut self,
        state: &mut State,
        pushes: &[Shift],
        exit: Option<Cell>,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let mut walked = 0;
        for &push in pushes {
            if !state.boxes.contains(push.from) || state.boxes.contains(push.to) {
                return Ok(None);
            }
            let Some(steps) = self.walk(state, push.stance(self.maze), most - walked, meter)?
            else {
                return Ok(None);
            };
            walked += steps;
            state.play(&[push]);
        }
        let Some(exit) = exit else { return Ok(Some(walked)) };
        Ok(self.walk(state, exit, most - walked, meter)?.map(|steps| walked + steps))
    }

    /// Every step, walk or push, that makes the legal `pushes` from `start`.
    pub fn spell_out(
        &mut self,
        start: &State,
        pushes: &[Shift],
        meter: &mut Meter,
    ) -> Result<Vec<Direction>, Stop> {
        let (mut state, mut steps) = (start.clone(), Vec::new());
        for &push in pushes {
            let (mut cell, mut heading) = (push.stance(self.maze), push.direction);
            let length = self.walk(&state, cell, u32::MAX, meter)?.unwrap_or(0);
            let first = steps.len();
            steps.push(heading);
            // Traced backwards. Trying straight on first avoids needless zigzags.
            for walked in (0..length).rev() {
                let before = |direction: Direction| self.maze.next(cell, direction.opposite());
                let on_the_way = |&direction: &Direction| {
                    before(direction) != Cell::WALL
                        && self.steps[before(direction).index()] == walked
                };
                let mut headings = std::iter::once(heading).chain(Direction::ALL);
                heading = headings.find(on_the_way).unwrap_or(heading);
                cell = before(heading);
                steps.push(heading);
            }
            steps[first..].reverse();
            state.play(&[push]);
        }
        Ok(steps)
    }

    fn walk(
        &mut self,
        state: &State,
        target: Cell,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        meter.work(10)?;
        if state.player == target {
            return Ok(Some(0));
        }
        if state.boxes.contains(target) {
            return Ok(None);
        }
        self.set_out_from(state.player);
        self.steps_to(target, most, &state.boxes, meter)
    }

    /// Goes on while `go_on` says so, given all the steps and those of the next cell to expand.
    #[inline]
    fn spread(
        &mut self,
        boxes: &CellSet,
        go_on: impl Fn(&[u32], u32) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        let (mut expanded, mut reached) = (self.expanded, self.reached);
        while expanded < reached && go_on(steps, steps[queue[expanded].index()]) {
            let onward = steps[queue[expanded].index()] + 1;
            for next in self.maze.neighbours(queue[expanded]) {
                // Written without a branch, which no processor could predict.
                let is_new = (steps[next.index()] == UNREACHED) & !boxes.contains(next);
                steps[next.index()] = select_unpredictable(is_new, onward, steps[next.index()]);
                queue[reached] = next;
                reached += usize::from(is_new);
            }
            expanded += 1;
        }
        let effort = 20 + (expanded - self.expanded) * 12;
        (self.expanded, self.reached) = (expanded, reached);
        meter.work(effort)
    }
}
