//! Saves walking by letting two neighbouring stretches of pushes change places.
//!
//! Such a swap replaces three walks: before, between and after the stretches. Distances over the
//! empty floor tell at a glance whether the new three could be shorter, and only then is the swap
//! played out.

use super::push_list::{PushList, goes_straight_on};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Walker};

/// The most lines that two stretches may have together.
const HORIZON: usize = 40;

/// Pushes of one box straight on, and the walk that leads to them.
#[derive(Clone, Copy)]
struct BoxLine {
    /// Its pushes are `first..end` of the list's.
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
    lines: Vec<BoxLine>,
}

impl<'a> Rearranger<'a> {
    pub fn new(maze: &'a Maze, meter: &Meter) -> Self {
        let open_floor = OpenFloor::new(maze, meter);
        Self { maze, walker: Walker::new(maze), open_floor, lines: Vec::with_capacity(HORIZON + 1) }
    }

    /// Swaps stretches of `list` until no swap saves a step.
    pub fn rearrange(&mut self, list: &mut PushList, meter: &mut Meter) -> Result<(), Stop> {
        while self.sweep(list, meter)? {}
        Ok(())
    }

    /// Lets each line in turn head the first stretch. True if that saved steps.
    fn sweep(&mut self, list: &mut PushList, meter: &mut Meter) -> Result<bool, Stop> {
        let (mut state, mut saved) = (list.start.clone(), false);
        // The listed lines end before this push, and in this state.
        let (mut listed, mut ahead) = (0, state.clone());
        self.lines.clear();
        loop {
            while self.lines.len() <= HORIZON && listed < list.pushes.len() {
                listed = self.list_line(list, listed, &mut ahead, meter)?;
            }
            let Some(&head) = self.lines.first() else { return Ok(saved) };
            if self.swap_head(list, &state, meter)? {
                (listed, ahead, saved) = (head.first, state.clone(), true);
                self.lines.clear();
            } else {
                state.play(head.pushes(list));
                self.lines.remove(0);
            }
        }
    }

    /// Plays and lists the line that begins with the push `first`, and returns its end.
    fn list_line(
        &mut self,
        list: &PushList,
        first: usize,
        state: &mut State,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let pushes = list.pushes[first..].chunk_by(goes_straight_on).next().unwrap_or_default();
        let (player, stance, end) =
            (state.player, pushes[0].stance(self.maze), first + pushes.len());
        let walk = self.walker.follow(state, pushes, None, u32::MAX, meter)?.unwrap_or(0);
        self.open_floor.measure_from(stance, &mut self.walker, meter)?;
        self.lines.push(BoxLine { first, end, player, stance, walk });
        Ok(end)
    }

    /// Makes a swap that saves steps and postpones the first line, which begins in `state`.
    fn swap_head(
        &mut self,
        list: &mut PushList,
        state: &State,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.work(self.lines.len() * 8)?;
        for middle in 1..self.lines.len().min(HORIZON) {
            let (first, line) = (self.lines[0].first, self.lines[middle]);
            if line.is_clear(list, &state.boxes)
                && let Some(end) = self.end_of_better_start(list, state, middle, meter)?
            {
                list.pushes[first..end].rotate_left(line.first - first);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where a stretch ends that begins with the line `middle` and had better come first.
    fn end_of_better_start(
        &mut self,
        list: &PushList,
        state: &State,
        middle: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        let Self { lines, open_floor, walker, .. } = self;
        let (head, later) = (lines[0], lines[middle]);
        let postponed = &list.pushes[head.first..later.first];
        let inner_walks: u32 = lines[1..middle].iter().map(|line| line.walk).sum();
        // The boxes keep up with the stretch as it grows. The player follows only when needed.
        let (mut boxes, mut early, mut played) = (state.boxes.clone(), state.clone(), later.first);
        let (mut old, mut new) = (head.walk, 0);
        let mut unplayed = open_floor.steps(head.player, later.stance);
        for (index, last) in lines.iter().enumerate().take(HORIZON).skip(middle) {
            meter.work(30 + last.end - last.first)?;
            if !last.is_clear(list, &boxes) {
                break;
            }
            let last_push = list.pushes[last.end - 1];
            boxes.carry(list.pushes[last.first].from, last_push.to);
            old += last.walk;
            unplayed += if index == middle { 0 } else { last.walk };
            let exit = lines.get(index + 1).map(|next| next.stance);
            let to_beat = old + lines.get(index + 1).map_or(0, |next| next.walk);
            let joints = open_floor.steps(last_push.player, head.stance)
                + exit.map_or(0, |exit| open_floor.steps(later.player, exit));
            if new + unplayed + joints >= to_beat {
                continue;
            }
            let pushes = &list.pushes[played..last.end];
            let Some(steps) = walker.follow(&mut early, pushes, None, u32::MAX, meter)? else {
                break;
            };
            (new, unplayed, played) = (new + steps, 0, last.end);
            if new + joints < to_beat {
                let most = to_beat + inner_walks - new - 1;
                if walker.follow(&mut early.clone(), postponed, exit, most, meter)?.is_some() {
                    return Ok(Some(last.end));
                }
            }
        }
        Ok(None)
    }
}

impl BoxLine {
    fn pushes<'p>(&self, list: &'p PushList) -> &'p [Shift] {
        &list.pushes[self.first..self.end]
    }

    /// Whether its box is among `boxes`, and none is in its way.
    fn is_clear(&self, list: &PushList, boxes: &CellSet) -> bool {
        boxes.contains(list.pushes[self.first].from)
            && !boxes.contains(self.stance)
            && self.pushes(list).iter().all(|push| !boxes.contains(push.to))
    }
}

/// Walking distances with no boxes in the way, between any cell and those that were measured from.
struct OpenFloor {
    row_of: Vec<Option<usize>>,
    rows: Vec<u32>,
    lease: Lease,
}

impl OpenFloor {
    fn new(maze: &Maze, meter: &Meter) -> Self {
        Self { row_of: vec![None; maze.size()], rows: Vec::new(), lease: meter.lease() }
    }

    fn measure_from(
        &mut self,
        cell: Cell,
        walker: &mut Walker,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.row_of[cell.index()].is_none() {
            let row = walker.steps_everywhere(cell, &CellSet::new(self.row_of.len()), meter)?;
            self.lease.grow(2 * size_of_val(row))?;
            self.row_of[cell.index()] = Some(self.rows.len());
            self.rows.extend_from_slice(row);
        }
        Ok(())
    }

    fn steps(&self, cell: Cell, measured: Cell) -> u32 {
        self.row_of[measured.index()].map_or(0, |row| self.rows[row + cell.index()])
    }
}
