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
    far: Vec<u32>,
    relay: bool,
    pub zone: CellSet,
    prec: Option<super::precedence::Precedence>,
}

impl<'a> Pursuit<'a> {
    pub fn new(course: Course<'a>, trails: &'a Trails<'a>, plan: Plan, budget: &mut Budget) -> Result<Self, Stop> {
        let d = crate::solver::bounds::Distances::new(course.maze, course.maze.floor(), course.targets, budget)?;
        let far = (0..course.maze.size() as u32).map(|c| d.sides().places_of(crate::solver::space::Cell(c)).map(|p| d.nearest(p)).min().unwrap_or(0).min(999)).collect();
        Ok(Self {
            far, relay: false, zone: course.maze.empty_set(),
            prec: if plan.len() == 1 { Some(super::precedence::Precedence::new(course, budget)?) } else { None },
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

    pub fn aim(&mut self, aim: Course, plan: Option<Plan>, budget: &mut Budget) -> Result<(), Stop> {
        self.relay = true;
        match plan { Some(plan) => { self.plan = plan; self.prec = None } None => self.prec = Some(super::precedence::Precedence::new(aim, budget)?) }
        Ok(())
    }

    /// The boxes worth hauling: those of a PI-corral if there is one, else all that can move.
    fn movers(&mut self, state: &State) -> CellSet {
        let (Course { maze, way, live, .. }, region) = (self.course, self.hauler.region());
        way.list_shifts(maze, &state.boxes, region, live, &mut self.shifts);
        if way == Way::Push && knob!("PI", 0) == 1 {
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
        let n = state.boxes.len();
        let det = knob!("DET", 0);
        let total: u32 = state.boxes.iter().map(|cell| self.far[cell.index()]).sum();
        for from in self.movers(&state).iter() {
            let mut others = state.boxes.clone();
            others.remove(from);
            let hotspots = hotspots - self.hotspots.at(from, &others);
            let packed = self.prec.as_ref().map_or(0, |p| p.packed(&others));
            let inz = self.zone.count_shared(&others);
            let reaches = self.hauler.hauls(from, self.course.live, budget)?;
            choices.extend(reaches.iter().map(|reach| {
                let progress = match &self.prec { Some(p) => super::plan::Progress { strays: inz + usize::from(self.zone.contains(reach.haul.to)), steps: n - p.packed_with(&others, packed, reach.haul.to) }, None => self.plan.progress(&self.prospects, reach.haul) };
                let mut niche = Niche::new(progress.strays, progress.steps, reach.clutter);
                if knob!("LOOPS", 1) == 0 { niche.loops = 0; }
                let hotspots = (hotspots + self.hotspots.at(reach.haul.to, &others)) as u16;
                Choice { score: Score { niche, hotspots, detail: if det == 0 { reach.length } else if det == 2 { use std::hash::BuildHasher; (rustc_hash::FxBuildHasher.hash_one((node, reach.haul.from, reach.haul.to)) >> 20) as u32 } else { total + self.far[reach.haul.to.index()] - self.far[from.index()] } }, haul: reach.haul }
            }));
        }
        let rest = Haul { from: state.player, to: state.player, player: state.player };
        let progress = match &self.prec { Some(p) => super::plan::Progress { strays: self.zone.count_shared(&state.boxes), steps: n - p.packed(&state.boxes) }, None => self.plan.progress(&self.prospects, rest) };
        let mut niche = Niche::new(progress.strays, progress.steps, clutter);
        if knob!("LOOPS", 1) == 0 { niche.loops = 0; }
        Ok(Score { niche, hotspots: hotspots as u16, detail: if det == 1 { total } else { 0 } })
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

    fn milestone(&self, node: NodeId) { if !self.relay || knob!("RM", 1) == 1 { self.trails.milestones[self.course.way as usize].lock().unwrap().push(node); } }
    fn signature(&self, node: NodeId, haul: Haul) -> u64 {
        use std::hash::BuildHasher;
        let maze = self.course.maze;
        let state = haul.apply(&self.trails.state(node));
        let mut near = maze.set_of([haul.to]);
        for _ in 0..knob!("RAD", 3) { near |= &maze.touching(maze.floor(), &near); }
        rustc_hash::FxBuildHasher.hash_one((haul.to, haul.player, (&near & &state.boxes).words()))
    }

    fn show(&self, node: NodeId) {
        let t = self.trails.trail(node);
        let step = t.len().div_ceil(6);
        let mut v: Vec<State> = t.into_iter().step_by(step).collect();
        v.reverse();
        super::draw(self.course.maze, &v);
    }
}
