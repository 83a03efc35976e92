//! The real level as the terrain of a search that follows a plan.

use super::course::Course;
use super::fess::{Arrival, Terrain};
use super::hauls::{Haul, Hauler};
use super::hotspots::Hotspots;
use super::judge::Judge;
use super::knob;
use super::plan::{Plan, Prospects};
use super::score::{Choice, Niche, Score};
use super::trails::{Mark, Trails};
use crate::solver::deadlocks::corral_pushes;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, NodeId, Shift, State, Way};

pub struct Pursuit<'a> {
    course: Course<'a>,
    trails: &'a Trails<'a>,
    plan: Plan,
    prospects: Prospects,
    hotspots: Hotspots,
    hauler: Hauler<'a>,
    judge: Judge<'a>,
    shifts: Vec<Shift>,
}

impl<'a> Pursuit<'a> {
    pub fn new(course: Course<'a>, trails: &'a Trails<'a>, plan: Plan, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            course,
            trails,
            plan,
            prospects: Prospects::default(),
            hotspots: Hotspots::new(course, budget)?,
            hauler: Hauler::new(course.maze, course.way, budget)?,
            judge: Judge::new(course, budget),
            shifts: Vec::new(),
        })
    }

    /// The boxes worth hauling: those of a PI-corral if there is one, else all that can move.
    fn movers(&mut self, state: &State) -> CellSet {
        let (Course { maze, way, live, .. }, region) = (self.course, self.hauler.region());
        way.list_shifts(maze, &state.boxes, region, live, &mut self.shifts);
        if way == Way::Push && knob!("PI", 1) == 1 {
            corral_pushes(maze, live, state, region, &mut self.shifts);
        }
        maze.set_of(self.shifts.iter().map(|shift| shift.from))
    }
}

impl Terrain for Pursuit<'_> {
    fn survey(&mut self, node: NodeId, choices: &mut Vec<Choice>, budget: &mut Budget) -> Result<Score, Stop> {
        let state = self.trails.state(node);
        let clutter = self.hauler.arrange(&state, budget)?;
        budget.work(self.plan.len() * (10 + state.boxes.words().len()) + 8 * self.course.maze.flood_effort())?;
        self.plan.assess(&state.boxes, &mut self.prospects);
        let hotspots = self.hotspots.among(&state.boxes);
        choices.clear();
        for from in self.movers(&state).iter() {
            let mut others = state.boxes.clone();
            others.remove(from);
            let hotspots = hotspots - self.hotspots.at(from, &others);
            let reaches = self.hauler.hauls(from, self.course.live, budget)?;
            choices.extend(reaches.iter().map(|reach| {
                let progress = self.plan.progress(&self.prospects, reach.haul);
                let mut niche = Niche::new(progress.strays, progress.steps, reach.clutter);
                if knob!("LOOPS", 1) == 0 { niche.loops = 0; }
                let hotspots = (hotspots + self.hotspots.at(reach.haul.to, &others)) as u16;
                Choice { score: Score { niche, hotspots, detail: reach.length }, haul: reach.haul }
            }));
        }
        let rest = Haul { from: state.player, to: state.player, player: state.player };
        let progress = self.plan.progress(&self.prospects, rest);
        let mut niche = Niche::new(progress.strays, progress.steps, clutter);
        if knob!("LOOPS", 1) == 0 { niche.loops = 0; }
        Ok(Score { niche, hotspots: hotspots as u16, detail: 0 })
    }

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop> {
        let Course { maze, way, .. } = self.course;
        budget.work(300 + 3 * maze.flood_effort())?;
        let mut state = haul.apply(&self.trails.state(node));
        if self.judge.is_plainly_dead(haul, &state) {
            return Ok(Arrival::Dead);
        }
        let region = state.region(maze);
        state.player = region.first().unwrap_or(state.player);
        let (next, mark) = match self.trails.find(&state) {
            Some(known) => known,
            None => {
                let dead = self.judge.is_dead(&state, &region, budget)?;
                let mark = if dead { Mark::Dead(way) } else { Mark::Reached(way) };
                self.trails.add(&state, Some(node), mark, budget)?
            }
        };
        match (mark, way) {
            (Mark::Dead(_), _) => Ok(Arrival::Dead),
            (Mark::Reached(by), _) if by == way => Ok(Arrival::Open(next)),
            (_, Way::Push) => self.trails.join(node, next, budget).map(|()| Arrival::Done),
            (_, Way::Pull) => self.trails.join(next, node, budget).map(|()| Arrival::Done),
        }
    }

    fn show(&self, node: NodeId) {
        let t = self.trails.trail(node);
        let step = t.len().div_ceil(6);
        let mut v: Vec<State> = t.into_iter().step_by(step).collect();
        v.reverse();
        super::draw(self.course.maze, &v);
    }
}
