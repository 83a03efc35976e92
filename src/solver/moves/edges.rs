//! The edges out of a state: each shift, with the shortest walk that leads to it.

use crate::rules::Metric;
use crate::solver::deadlocks::corral_pushes;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Walker, Way};

#[derive(Clone, Copy)]
pub struct Edge {
    pub shift: Shift,
    /// Where the walk ends and the shift begins.
    pub stance: Cell,
    pub walk: Length,
}

impl Edge {
    pub fn length(self) -> Length {
        self.walk + Length::PUSH
    }
}

pub struct Edges<'a> {
    maze: &'a Maze,
    live: &'a CellSet,
    way: Way,
    metric: Metric,
    walker: Walker<'a>,
    shifts: Vec<Shift>,
}

impl<'a> Edges<'a> {
    pub fn new(maze: &'a Maze, live: &'a CellSet, way: Way, metric: Metric) -> Self {
        Self { maze, live, way, metric, walker: Walker::new(maze), shifts: Vec::new() }
    }

    /// Lists the edges that land on live cells; none if a corral proves `state` dead.
    pub fn list(
        &mut self,
        state: &State,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { maze, live, way, metric, .. } = *self;
        meter.work(maze.flood_effort() * 3)?;
        // A lone box can have a huge board, nearly all of it within reach. The walker knows as well.
        let is_lone = maze.goals().len() == 1;
        let region = if is_lone { maze.floor() - &state.boxes } else { state.region(maze) };
        way.list_shifts(maze, &state.boxes, &region, live, &mut self.shifts);
        edges.clear();
        edges.extend(self.shifts.iter().map(|&shift| {
            let stance = maze.next(shift.from, way.side(shift.direction));
            Edge { shift, stance, walk: Length::default() }
        }));
        if way == Way::Push && !is_lone {
            // That a corral may be entered first says nothing of the walks. That it cannot be
            // entered at all is as fatal as ever.
            corral_pushes(maze, live, state, &region, &mut self.shifts);
            if self.shifts.is_empty() {
                edges.clear();
            }
        }
        self.walker.set_out_from(state.player);
        for edge in edges.iter_mut() {
            let steps = self.walker.steps_to(edge.stance, u32::MAX, &state.boxes, meter)?;
            edge.walk = steps.map_or(Length::ENDLESS, |steps| Length::of_walk(metric, steps));
        }
        edges.retain(|edge| edge.walk < Length::ENDLESS);
        Ok(())
    }
}

/// The solved states from which a pull could start: the player is next to a box.
pub fn solved_states(maze: &Maze) -> Vec<State> {
    let players = maze.touching(&(maze.floor() - maze.goals()), maze.goals());
    players.iter().map(|player| State { boxes: maze.goals().clone(), player }).collect()
}
