//! Saves walking by letting two neighbouring stretches of pushes change places.
//!
//! Such a swap replaces three walks: before, between and after the stretches. Distances over the
//! empty floor tell at a glance whether the new three could be shorter, and only then is the swap
//! played out.

use super::plan::{Plan, play, stance};
use super::room::Room;
use super::walker::Walker;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};

/// The most lines that two stretches may have together.
const HORIZON: usize = 40;

/// Pushes of one box straight on, and the walk that leads to them.
#[derive(Clone, Copy)]
struct Line {
    /// Its pushes are `first..end` of the plan's.
    first: usize,
    end: usize,
    /// Where the walk begins and ends.
    player: Cell,
    stance: Cell,
    walk: u32,
}

pub struct Rearranger<'a> {
    maze: &'a Maze,
    walker: Walker<'a>,
    open_floor: OpenFloor,
    /// The lines up to the horizon, and one more.
    lines: Vec<Line>,
}

impl<'a> Rearranger<'a> {
    pub fn new(maze: &'a Maze, budget: &Budget) -> Self {
        let open_floor = OpenFloor::new(maze, budget);
        Self { maze, walker: Walker::new(maze), open_floor, lines: Vec::with_capacity(HORIZON + 1) }
    }

    /// Swaps stretches of `plan` until no swap saves a step.
    pub fn rearrange(&mut self, plan: &mut Plan, budget: &mut Budget) -> Result<(), Stop> {
        while self.sweep(plan, budget)? {}
        Ok(())
    }

    /// Lets each line in turn head the first stretch. True if that saved steps.
    fn sweep(&mut self, plan: &mut Plan, budget: &mut Budget) -> Result<bool, Stop> {
        let (mut state, mut saved) = (plan.start.clone(), false);
        // The listed lines end before this push, and in this state.
        let (mut listed, mut ahead) = (0, state.clone());
        self.lines.clear();
        loop {
            while self.lines.len() <= HORIZON && listed < plan.pushes.len() {
                listed = self.list_line(plan, listed, &mut ahead, budget)?;
            }
            let Some(&head) = self.lines.first() else { return Ok(saved) };
            if self.swap_head(plan, &state, budget)? {
                (listed, ahead, saved) = (head.first, state.clone(), true);
                self.lines.clear();
            } else {
                play(&mut state, head.pushes(plan));
                self.lines.remove(0);
            }
        }
    }

    /// Plays and lists the line that begins with the push `first`, and returns its end.
    fn list_line(
        &mut self,
        plan: &Plan,
        first: usize,
        state: &mut State,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let straight_on =
            |push: &Shift, next: &Shift| push.to == next.from && push.direction == next.direction;
        let pushes = plan.pushes[first..].chunk_by(straight_on).next().unwrap_or_default();
        let (player, stance, end) =
            (state.player, stance(self.maze, pushes[0]), first + pushes.len());
        let walk = self.walker.follow(state, pushes, None, u32::MAX, budget)?.unwrap_or(0);
        self.open_floor.measure_from(stance, &mut self.walker, budget)?;
        self.lines.push(Line { first, end, player, stance, walk });
        Ok(end)
    }

    /// Makes a swap that saves steps and postpones the first line, which begins in `state`.
    fn swap_head(
        &mut self,
        plan: &mut Plan,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.work(self.lines.len() * 8)?;
        for middle in 1..self.lines.len().min(HORIZON) {
            let (first, line) = (self.lines[0].first, self.lines[middle]);
            if line.is_clear(plan, &state.boxes)
                && let Some(end) = self.end_of_better_start(plan, state, middle, budget)?
            {
                plan.pushes[first..end].rotate_left(line.first - first);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where a stretch ends that begins with the line `middle` and had better come first.
    fn end_of_better_start(
        &mut self,
        plan: &Plan,
        state: &State,
        middle: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        let Self { lines, open_floor, walker, .. } = self;
        let (head, rival) = (lines[0], lines[middle]);
        let postponed = &plan.pushes[head.first..rival.first];
        let inner_walks: u32 = lines[1..middle].iter().map(|line| line.walk).sum();
        // The boxes keep up with the stretch as it grows. The player follows only when needed.
        let (mut boxes, mut early, mut played) = (state.boxes.clone(), state.clone(), rival.first);
        let (mut old, mut new) = (head.walk, 0);
        let mut unplayed = open_floor.steps(head.player, rival.stance);
        for (index, last) in lines.iter().enumerate().take(HORIZON).skip(middle) {
            budget.work(30 + last.end - last.first)?;
            if !last.is_clear(plan, &boxes) {
                break;
            }
            let last_push = plan.pushes[last.end - 1];
            boxes.carry(plan.pushes[last.first].from, last_push.to);
            old += last.walk;
            unplayed += if index == middle { 0 } else { last.walk };
            let exit = lines.get(index + 1).map(|next| next.stance);
            let to_beat = old + lines.get(index + 1).map_or(0, |next| next.walk);
            let joints = open_floor.steps(last_push.player, head.stance)
                + exit.map_or(0, |exit| open_floor.steps(rival.player, exit));
            if new + unplayed + joints >= to_beat {
                continue;
            }
            let pushes = &plan.pushes[played..last.end];
            let Some(steps) = walker.follow(&mut early, pushes, None, u32::MAX, budget)? else {
                break;
            };
            (new, unplayed, played) = (new + steps, 0, last.end);
            if new + joints < to_beat {
                let most = to_beat + inner_walks - new - 1;
                if walker.follow(&mut early.clone(), postponed, exit, most, budget)?.is_some() {
                    return Ok(Some(last.end));
                }
            }
        }
        Ok(None)
    }
}

impl Line {
    fn pushes<'p>(&self, plan: &'p Plan) -> &'p [Shift] {
        &plan.pushes[self.first..self.end]
    }

    /// Whether its box is among `boxes`, and none is in its way.
    fn is_clear(&self, plan: &Plan, boxes: &CellSet) -> bool {
        boxes.contains(plan.pushes[self.first].from)
            && !boxes.contains(self.stance)
            && self.pushes(plan).iter().all(|push| !boxes.contains(push.to))
    }
}

/// Walking distances with no boxes in the way, between any cell and those that were measured from.
struct OpenFloor {
    row_of: Vec<Option<usize>>,
    rows: Vec<u32>,
    room: Room,
}

impl OpenFloor {
    fn new(maze: &Maze, budget: &Budget) -> Self {
        Self { row_of: vec![None; maze.size()], rows: Vec::new(), room: Room::new(budget) }
    }

    fn measure_from(
        &mut self,
        cell: Cell,
        walker: &mut Walker,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.row_of[cell.index()].is_none() {
            let row = walker.steps_everywhere(cell, budget)?;
            self.room.take(2 * size_of_val(row))?;
            self.row_of[cell.index()] = Some(self.rows.len());
            self.rows.extend_from_slice(row);
        }
        Ok(())
    }

    fn steps(&self, cell: Cell, measured: Cell) -> u32 {
        self.row_of[measured.index()].map_or(0, |row| self.rows[row + cell.index()])
    }
}
