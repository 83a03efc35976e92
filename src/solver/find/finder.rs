//! The real level as the search space of a search that follows a guide.

use super::course::Course;
use super::fess::{
    self, Arrival, Choice, Choices, Ending, FeatureCell, Policy, Score, SearchSpace,
};
use super::guide::{Guide, Hotspots};
use super::pruning::Pruner;
use super::transpositions::{Mark, TranspositionTable};
use crate::solver::deadlocks::corral_pushes;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Landing, MacroMove, MoveGenerator, NodeId, State, Way};

/// A search mostly succeeds soon or not for long, so after this effort it begins again in
/// another style, each time with a fifth more.
const FIRST_ROUND: u64 = 40_000_000;

/// Each variant sets out so many rounds on, and so with another policy and other seeds.
const ROUNDS_APART: usize = 1001;

/// How one search goes about it.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub policy: Policy,
    /// Whether only the boxes of a PI-corral are moved while there is one. That loses no
    /// solution and spares much search, but it can put off the macro move that would show progress.
    corrals_first: bool,
    /// Varies the order of macro moves that are otherwise as good. With 0 the shortest goes first.
    seed: u32,
}

impl Style {
    /// Every six rounds go through all policies, with corrals first and without.
    pub fn of_round(round: usize) -> Self {
        let policy = [Policy::Careful, Policy::Curious, Policy::Eager][round % 3];
        Self { policy, corrals_first: round.is_multiple_of(2), seed: round as u32 }
    }

    /// Up to 15 shifts by which `macro_move` is taken to be longer than it is.
    #[inline]
    fn handicap(self, MacroMove { from, to, .. }: MacroMove) -> u32 {
        const ODD: u32 = 0x9E37_79B1;
        let mix = |hash: u32| (hash ^ hash >> 15).wrapping_mul(ODD);
        mix(mix(from.0 << 16 | to.0).wrapping_mul(self.seed)) >> 28
    }
}

/// What one finder keeps from search to search.
pub struct Finder<'a> {
    pub course: Course<'a>,
    pub transpositions: &'a TranspositionTable<'a>,
    findings: &'a Findings,
    hotspots: &'a Hotspots,
    generator: MoveGenerator<'a>,
    pruner: Pruner<'a>,
}

impl<'a> Finder<'a> {
    pub fn new(
        course: Course<'a>,
        transpositions: &'a TranspositionTable<'a>,
        hotspots: &'a Hotspots,
        findings: &'a Findings,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Ok(Self {
            course,
            transpositions,
            findings,
            hotspots,
            generator: MoveGenerator::new(course.maze, course.way, meter)?,
            pruner: Pruner::new(course, meter),
        })
    }

    /// Searches from its end of the level until a round ends of its own accord. `guide` is told
    /// the effort of each round.
    pub fn search_in_rounds<G: Guide>(
        &mut self,
        variant: usize,
        meter: &mut Meter,
        guide: impl Fn(u64, &mut Meter) -> Result<G, Stop>,
    ) -> Result<(), Stop> {
        let (roots, mut effort) = (self.transpositions.roots(self.course.way), FIRST_ROUND);
        for style in (variant * ROUNDS_APART..).map(Style::of_round) {
            let guide = guide(effort, meter)?;
            if meter.attempt(effort, |meter| self.search(guide, style, roots, meter))?.is_some() {
                break;
            }
            effort += effort / 5;
        }
        Ok(())
    }

    /// Searches from `roots` until it meets a path from the other end, and hands in the solution.
    pub fn search(
        &mut self,
        guide: impl Guide,
        style: Style,
        roots: &[NodeId],
        meter: &mut Meter,
    ) -> Result<Ending, Stop> {
        let findings = self.findings;
        let mut space = GuidedSpace { finder: self, guide, style, best: None };
        fess::search(&mut space, style.policy, roots, findings, meter)
    }

    /// The boxes that must move first in `state`, or all that can.
    fn urgent_boxes(&self, state: &State, meter: &mut Meter) -> Result<CellSet, Stop> {
        let (Course { maze, live, .. }, region) = (self.course, self.generator.region());
        meter.work(10 * maze.flood_effort())?;
        let mut pushes = Vec::new();
        self.course.list_shifts(&state.boxes, region, &mut pushes);
        corral_pushes(maze, live, state, region, &mut pushes);
        Ok(maze.set_of(pushes.iter().map(|push| push.from)))
    }
}

struct GuidedSpace<'f, 'a, G> {
    finder: &'f mut Finder<'a>,
    guide: G,
    style: Style,
    best: Option<FeatureCell>,
}

impl<G: Guide> GuidedSpace<'_, '_, G> {
    /// Scores each macro move of `movers` in `state`, which was the last surveyed and scored `now`.
    fn list_choices(
        &mut self,
        state: &State,
        now: Score,
        movers: &CellSet,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Finder { course, hotspots, generator, .. } = self.finder;
        choices.clear();
        for from in movers.iter() {
            let (landings, _) =
                generator.moves_of(from, |shift| course.live.contains(shift.to), meter)?;
            if landings.is_empty() {
                continue;
            }
            meter.work((1 + landings.len()) * self.guide.macro_move_effort())?;
            let mut others = state.boxes.clone();
            others.remove(from);
            let progress = self.guide.after_macro_moves(&others);
            let hotspots_left = now.hotspots - hotspots.at(from, &others);
            choices.add(landings.iter().map(
                |&Landing { macro_move, connectivity, length, .. }| {
                    let feature_cell = FeatureCell { progress: progress(macro_move), connectivity };
                    let hotspots = hotspots_left + hotspots.at(macro_move.to, &others);
                    let detail = length + self.style.handicap(macro_move);
                    Choice { score: Score { feature_cell, hotspots, detail }, macro_move }
                },
            ))?;
        }
        Ok(())
    }
}

impl<G: Guide> SearchSpace for GuidedSpace<'_, '_, G> {
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let Finder { course, transpositions, hotspots, generator, .. } = self.finder;
        if transpositions.is_abandoned() {
            return Err(Stop::Over);
        }
        meter.work(6 * course.maze.flood_effort())?;
        let state = transpositions.state(node);
        let connectivity = generator.arrange(&state, meter)?;
        let feature_cell =
            FeatureCell { progress: self.guide.assess(&state, meter)?, connectivity };
        if self.best.is_some_and(|best| feature_cell < best) {
            transpositions.add_milestone(course.way, node);
        }
        self.best = Some(self.best.map_or(feature_cell, |best| best.min(feature_cell)));

        let now = Score { feature_cell, hotspots: hotspots.among(&state.boxes), detail: 0 };
        let movers = if self.style.corrals_first && course.way == Way::Push {
            self.finder.urgent_boxes(&state, meter)?
        } else {
            generator.at_hand(&state.boxes)
        };
        self.list_choices(&state, now, &movers, choices, meter)?;
        Ok(now)
    }

    fn follow(
        &mut self,
        node: NodeId,
        macro_move: MacroMove,
        meter: &mut Meter,
    ) -> Result<Arrival, Stop> {
        let Finder { course, transpositions, findings, pruner, .. } = self.finder;
        let Course { maze, way, .. } = *course;
        meter.work(500 + 6 * maze.flood_effort())?;
        let mut state = macro_move.apply(&transpositions.state(node));
        if course.is_fatal(macro_move.last_shift(maze), &state) {
            return Ok(Arrival::Dead);
        }
        let region = state.region(maze);
        state.player = region.first().unwrap_or(state.player);
        let (next, mark) = match transpositions.find(&state) {
            Some(known) => known,
            None => {
                let is_dead = pruner.is_dead(&state, &region, meter)?;
                let mark = if is_dead { Mark::Dead } else { Mark::Reached(way) };
                transpositions.add(&state, Some(node), mark, meter)?
            }
        };
        match mark {
            Mark::Dead => Ok(Arrival::Dead),
            Mark::Reached(by) if by == way => Ok(Arrival::Open(next)),
            Mark::Reached(_) => {
                transpositions.join(way, node, next, findings, meter).map(|()| Arrival::Done)
            }
        }
    }
}
