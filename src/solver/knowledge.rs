//! What a solver has learnt about its board, and what that says of a position without a search.

use std::collections::VecDeque;

use super::bounds::{Distances, Matching, Targets};
use super::deadlocks::{DeadGroups, Destination, frozen_among};
use super::findings::Findings;
use super::meter::{Meter, Stop};
use super::moves::MovesTablebase;
use super::one_box;
use super::problem::Problem;
use super::space::{Maze, State};
use super::tablebase::{Entry, Tablebase};
use crate::rules::{Board, Metric, Push, Pushes};

/// The pushes of earlier solutions that are remembered, in total.
const PUSHES_REMEMBERED: usize = 20_000;

pub struct Knowledge {
    pub maze: Maze,
    distances: Distances,
    matching: Matching,
    dead_groups: DeadGroups,
    pub table: Option<Tablebase>,
    moves_table: Option<MovesTablebase>,
    earlier: VecDeque<Earlier>,
}

/// A solved position. All along its solution the rest of it is a solution too, and the lower bound
/// falls by at most one with each push.
struct Earlier {
    start: State,
    pushes: Vec<Push>,
    lower_bound: Pushes,
}

impl Knowledge {
    pub fn new(board: &Board, meter: &mut Meter) -> Result<Self, Stop> {
        let maze = Maze::new(board);
        let distances = Distances::new(&maze, maze.floor(), Targets::goals(&maze), meter)?;
        let matching = Matching::new(&distances);
        let (dead_groups, table, moves_table, earlier) = Default::default();
        Ok(Self { maze, distances, matching, dead_groups, table, moves_table, earlier })
    }

    pub fn goals(&self) -> Destination<'_> {
        Destination { distances: &self.distances, dead_groups: &self.dead_groups }
    }

    pub fn problem<'a>(&'a self, start: &'a State) -> Problem<'a> {
        Problem {
            maze: &self.maze,
            distances: &self.distances,
            dead_groups: &self.dead_groups,
            start,
            earlier: self.earlier.front().map_or(&[], |earlier| &earlier.pushes),
        }
    }

    /// Adds to `findings` all that is known of `start` without a search.
    pub fn recall(
        &mut self,
        start: &State,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (maze, live) = (&self.maze, self.distances.live());
        let frozen_off_goal = || !frozen_among(maze, live, &start.boxes).is_subset(maze.goals());
        match self.matching.bound(&self.distances, start, meter)? {
            Some(bound) if !frozen_off_goal() => findings.prove_at_least(Pushes(bound)),
            _ => {
                findings.prove_nothing_shorter();
                return Ok(());
            }
        }
        if let (Some(cell), 1) = (start.boxes.first(), start.boxes.len()) {
            let place = self.distances.sides().place(cell, start.player);
            findings.offer_pushes(one_box::route(maze, &self.distances, place))?;
        } else if let Some(table) = &self.table {
            match table.entry(maze, start) {
                Entry::Dead => findings.prove_nothing_shorter(),
                Entry::AtLeast(bound) => findings.prove_at_least(bound),
                Entry::Exactly(pushes) => {
                    findings.offer_pushes(table.solution(maze, live, start, pushes))?;
                    findings.prove_at_least(pushes);
                }
            }
        }
        if !findings.is_proven() {
            for earlier in &self.earlier {
                meter.work(earlier.pushes.len() * 10)?;
                if let Some(played) = earlier.pushes_until(maze, start) {
                    findings.offer_pushes(earlier.pushes[played..].iter().copied())?;
                    findings.prove_at_least(Pushes(
                        earlier.lower_bound.0.saturating_sub(played as u32),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Adds to `findings` what the tablebase of moves knows of `start`, which [`Self::recall`] did
    /// not find dead.
    pub fn recall_moves(
        &self,
        start: &State,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some(table) = &self.moves_table else { return Ok(()) };
        let entry = table.entry(&self.maze, self.distances.live(), start, meter)?;
        entry.solution.map(|pushes| findings.offer_pushes(pushes)).transpose()?;
        match entry.least_moves {
            Some(bound) => findings.prove_moves_at_least(bound),
            None => findings.prove_nothing_shorter(),
        }
        Ok(())
    }

    pub fn remember(&mut self, start: State, pushes: Vec<Push>, lower_bound: Pushes) {
        self.earlier.retain(|earlier| earlier.start != start);
        let mut total = 0;
        self.earlier.retain(|earlier| {
            total += earlier.pushes.len() + start.boxes.words().len();
            total < PUSHES_REMEMBERED
        });
        self.earlier.push_front(Earlier { start, pushes, lower_bound });
    }

    pub fn grow_table(
        &mut self,
        metric: Metric,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (maze, live) = (&self.maze, self.distances.live());
        if metric == Metric::Moves {
            let table =
                self.moves_table.get_or_insert_with(|| MovesTablebase::new(maze, live, meter));
            return table.grow(maze, live, most_bytes, meter);
        }
        if maze.goals().len() <= 1 {
            return Ok(());
        }
        self.table
            .get_or_insert_with(|| Tablebase::new(maze, live, meter))
            .grow(maze, live, most_bytes, meter)
    }
}

impl Earlier {
    /// How many pushes of this solution lead to `wanted`, if it lies on the way.
    fn pushes_until(&self, maze: &Maze, wanted: &State) -> Option<usize> {
        let mut state = self.start.clone();
        for (played, push) in self.pushes.iter().enumerate() {
            if state.boxes == wanted.boxes && state.region(maze).contains(wanted.player) {
                return Some(played);
            }
            state.player = maze.cell(push.from);
            state.boxes.carry(state.player, maze.cell(push.to()));
        }
        None
    }
}
