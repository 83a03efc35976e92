//! The real level as the terrain of a search that follows a guide.

use super::course::Course;
use super::fess::{self, Arrival, Choice, Choices, Ending, Niche, Score, Temper, Terrain};
use super::guide::{Guide, Hotspots};
use super::hauls::{Haul, Hauler, Reach};
use super::judge::Judge;
use super::trails::{Mark, Trails};
use crate::solver::deadlocks::corral_pushes;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, NodeId, State, Way};

/// How one search goes about it.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub temper: Temper,
    /// Whether only the boxes of a PI-corral are hauled while there is one. That loses no
    /// solution and spares much search, but it can put off the haul that would show progress.
    corrals_first: bool,
}

impl Style {
    /// Every six rounds go through all styles.
    pub fn of_round(round: usize) -> Self {
        let temper = [Temper::Careful, Temper::Curious, Temper::Eager][round % 3];
        Self { temper, corrals_first: round.is_multiple_of(2) }
    }
}

/// What one finder keeps from search to search.
pub struct Finder<'a> {
    pub course: Course<'a>,
    pub trails: &'a Trails<'a>,
    hotspots: Hotspots,
    hauler: Hauler<'a>,
    judge: Judge<'a>,
}

impl<'a> Finder<'a> {
    pub fn new(
        course: Course<'a>,
        trails: &'a Trails<'a>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            course,
            trails,
            hotspots: Hotspots::new(course, budget)?,
            hauler: Hauler::new(course.maze, course.way, budget)?,
            judge: Judge::new(course, budget),
        })
    }

    /// Searches from `roots` until it meets a trail from the other end, and hands in the solution.
    pub fn pursue(
        &mut self,
        guide: impl Guide,
        Style { temper, corrals_first }: Style,
        roots: &[NodeId],
        budget: &mut Budget,
    ) -> Result<Ending, Stop> {
        let mut pursuit = Pursuit { finder: self, guide, corrals_first, best: None };
        fess::search(&mut pursuit, temper, roots, budget)
    }

    /// The boxes that must move first in `state`, or all that can.
    fn urgent_boxes(&self, state: &State, budget: &mut Budget) -> Result<CellSet, Stop> {
        let (Course { maze, live, .. }, region) = (self.course, self.hauler.region());
        budget.work(10 * maze.flood_effort())?;
        let mut pushes = Vec::new();
        self.course.list_shifts(&state.boxes, region, &mut pushes);
        corral_pushes(maze, live, state, region, &mut pushes);
        Ok(maze.set_of(pushes.iter().map(|push| push.from)))
    }
}

struct Pursuit<'f, 'a, G> {
    finder: &'f mut Finder<'a>,
    guide: G,
    corrals_first: bool,
    best: Option<Niche>,
}

impl<G: Guide> Pursuit<'_, '_, G> {
    /// Scores each haul of `movers` in `state`, which was the last surveyed and scored `now`.
    fn list_choices(
        &mut self,
        state: &State,
        now: Score,
        movers: &CellSet,
        choices: &mut Choices,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Finder { course, hotspots, hauler, .. } = self.finder;
        choices.clear();
        for from in movers.iter() {
            let (reaches, _) = hauler.hauls(from, course.live, budget)?;
            if reaches.is_empty() {
                continue;
            }
            budget.work((1 + reaches.len()) * self.guide.haul_effort())?;
            let mut others = state.boxes.clone();
            others.remove(from);
            let progress = self.guide.after_hauls(&others);
            let hotspots_left = now.hotspots - hotspots.at(from, &others);
            choices.add(reaches.iter().map(|&Reach { haul, clutter, length, .. }| {
                let niche = Niche { progress: progress(haul), clutter };
                let hotspots = hotspots_left + hotspots.at(haul.to, &others);
                Choice { score: Score { niche, hotspots, detail: length }, haul }
            }))?;
        }
        Ok(())
    }
}

impl<G: Guide> Terrain for Pursuit<'_, '_, G> {
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        budget: &mut Budget,
    ) -> Result<Score, Stop> {
        let Finder { course, trails, hotspots, hauler, .. } = self.finder;
        if trails.is_abandoned() {
            return Err(Stop::Over);
        }
        budget.work(6 * course.maze.flood_effort())?;
        let state = trails.state(node);
        let clutter = hauler.arrange(&state, budget)?;
        let niche = Niche { progress: self.guide.assess(&state, budget)?, clutter };
        if self.best.is_some_and(|best| niche < best) {
            trails.add_milestone(course.way, node);
        }
        self.best = Some(self.best.map_or(niche, |best| best.min(niche)));

        let now = Score { niche, hotspots: hotspots.among(&state.boxes), detail: 0 };
        let movers = if self.corrals_first && course.way == Way::Push {
            self.finder.urgent_boxes(&state, budget)?
        } else {
            hauler.at_hand(&state.boxes)
        };
        self.list_choices(&state, now, &movers, choices, budget)?;
        Ok(now)
    }

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop> {
        let Finder { course, trails, judge, .. } = self.finder;
        let Course { maze, way, .. } = *course;
        budget.work(500 + 6 * maze.flood_effort())?;
        let mut state = haul.apply(&trails.state(node));
        if course.is_fatal(way, haul, &state) {
            return Ok(Arrival::Dead);
        }
        let region = state.region(maze);
        state.player = region.first().unwrap_or(state.player);
        let (next, mark) = match trails.find(&state) {
            Some(known) => known,
            None => {
                let is_dead = judge.is_dead(&state, &region, budget)?;
                let mark = if is_dead { Mark::Dead } else { Mark::Reached(way) };
                trails.add(&state, Some(node), mark, budget)?
            }
        };
        match (mark, way) {
            (Mark::Dead, _) => Ok(Arrival::Dead),
            (Mark::Reached(by), _) if by == way => Ok(Arrival::Open(next)),
            (_, Way::Push) => trails.join(node, next, budget).map(|()| Arrival::Done),
            (_, Way::Pull) => trails.join(next, node, budget).map(|()| Arrival::Done),
        }
    }
}
