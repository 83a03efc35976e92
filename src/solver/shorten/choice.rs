//! Which boxes to free, and for how long: a random choice of some that have to do with each other.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::plan::Plan;
use super::section::Cut;
use crate::solver::space::{Cell, Maze};

/// The boxes of a window, each named by where it stands as the window begins.
struct Window<'a> {
    maze: &'a Maze,
    plan: &'a Plan,
    runs: &'a [Range<usize>],
    boxes: Vec<Cell>,
    /// For each run, its box's index.
    movers: Vec<usize>,
    freed: Vec<bool>,
}

/// A cut of about `run_count` runs that frees up to `box_count` boxes.
pub fn random_cut(
    maze: &Maze,
    plan: &Plan,
    run_count: usize,
    box_count: usize,
    rng: &mut ChaCha8Rng,
) -> Cut {
    let runs = plan.runs();
    let centre = rng.random_range(0..runs.len());
    let first = centre.saturating_sub(rng.random_range(0..run_count));
    let end = (first + run_count).min(runs.len());
    let first = end.saturating_sub(run_count);
    let runs = &runs[first..end];
    let mut window = Window::new(maze, plan, runs);
    window.freed[window.movers[centre - first]] = true;
    let mut count = 1;
    for _ in 0..4 * box_count {
        if count < box_count
            && let Some(partner) = window.partner(rng)
        {
            count += usize::from(!std::mem::replace(&mut window.freed[partner], true));
        }
    }
    let freed = window.boxes.iter().zip(&window.freed).filter(|(_, freed)| **freed);
    let mut pauses: Vec<usize> = runs.sample(rng, 6).map(|run| run.start).collect();
    pauses.sort_unstable();
    Cut {
        window: runs[0].start..runs[runs.len() - 1].end,
        freed: maze.set_of(freed.map(|(&cell, _)| cell)),
        pauses,
    }
}

impl<'a> Window<'a> {
    fn new(maze: &'a Maze, plan: &'a Plan, runs: &'a [Range<usize>]) -> Self {
        let boxes: Vec<Cell> = plan.state_at(runs[0].start).boxes.iter().collect();
        let mut box_on = vec![0; maze.size()];
        boxes.iter().enumerate().for_each(|(index, cell)| box_on[cell.index()] = index);
        let mover = |run: &Range<usize>| {
            let mover = box_on[plan.pushes[run.start].from.index()];
            box_on[plan.pushes[run.end - 1].to.index()] = mover;
            mover
        };
        let movers = runs.iter().map(mover).collect();
        Self { maze, plan, runs, freed: vec![false; boxes.len()], boxes, movers }
    }

    /// A box that is related in some way to a run of a free box.
    fn partner(&self, rng: &mut ChaCha8Rng) -> Option<usize> {
        let (free, fixed): (Vec<usize>, Vec<usize>) =
            (0..self.runs.len()).partition(|&run| self.freed[self.movers[run]]);
        let run = *free.choose(rng)?;
        let pushes = &self.plan.pushes[self.runs[run].clone()];
        let spot = match rng.random_range(0..3) {
            0 => pushes[0].from,
            1 => pushes[pushes.len() - 1].to,
            _ => pushes.choose(rng)?.to,
        };
        let spot = self.maze.square(spot);
        let distance = |cell| {
            let square = self.maze.square(cell);
            usize::from(square.row.abs_diff(spot.row) + square.column.abs_diff(spot.column))
        };
        let (a, b, c, d) = (3, 3, 3, 1);
        let noise = 3;
        let kind = rng.random_range(0..a + b + c + d);
        let chosen = if kind < a {
            let mut boxes = self.boxes.clone();
            for (run, &mover) in self.runs[..run].iter().zip(&self.movers) {
                boxes[mover] = self.plan.pushes[run.end - 1].to;
            }
            let others = (0..boxes.len()).filter(|&index| !self.freed[index]);
            return others.min_by_key(|&index| distance(boxes[index]) + rng.random_range(0..noise));
        } else if kind < a + b {
            fixed.into_iter().min_by_key(|&other| other.abs_diff(run) + rng.random_range(0..noise))
        } else if kind < a + b + c {
            fixed.into_iter().min_by_key(|&other| {
                let pushes = &self.plan.pushes[self.runs[other].clone()];
                let nearest = pushes
                    .iter()
                    .map(|push| distance(push.to))
                    .fold(distance(pushes[0].from), usize::min);
                nearest + rng.random_range(0..noise)
            })
        } else {
            fixed.choose(rng).copied()
        };
        chosen.map(|run| self.movers[run])
    }
}
