//! Are these boxes dead alone? The cheap rules answer first, and then the [`Subsearch`].

use super::{Destination, Focus, Subsearch, crowd, frozen_among};
use crate::solver::bounds::Distances;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Maze, State};

/// Answers for any boxes on one board, with any goals allowed. It remembers what it finds out.
pub struct DeadAlone<'a> {
    maze: &'a Maze,
    distances: &'a Distances,
    searches: [(Focus<'a>, Subsearch<'a>); 2],
}

impl<'a> DeadAlone<'a> {
    pub fn new(maze: &'a Maze, goals: Destination<'a>, meter: &Meter) -> Self {
        let searches = [Focus::Fences(maze.floor()), Focus::AllBoxes]
            .map(|focus| (focus, Subsearch::new(maze, goals, meter)));
        Self { maze, distances: goals.distances, searches }
    }

    /// Whether `state` is proven dead, by a rule or by a search of about this `effort`.
    pub fn proves_dead(
        &mut self,
        state: &State,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        Ok(self.decide(state, effort, meter)? == Some(true))
    }

    /// Whether `state` is dead; `None` if `effort` was not enough to tell.
    pub fn decide(
        &mut self,
        state: &State,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Stop> {
        let (maze, distances, boxes) = (self.maze, self.distances, &state.boxes);
        meter.work(maze.flood_effort() + boxes.len() * boxes.len())?;
        let mut is_dead = Some(
            distances.sum_of_nearest(state).is_none()
                || !frozen_among(maze, distances.live(), boxes).is_subset(maze.goals())
                || crowd(maze, distances, state).is_some(),
        );
        // Only the last search, of all the boxes, can show that they are not dead.
        for (focus, search) in &mut self.searches {
            if is_dead != Some(true) {
                let in_full = |meter: &mut Meter| {
                    search.proves_dead(state.clone(), *focus, |_| usize::MAX, meter)
                };
                is_dead = meter.attempt(effort, in_full)?;
            }
        }
        Ok(is_dead)
    }
}
