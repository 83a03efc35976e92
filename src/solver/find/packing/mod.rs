//! The finder for goal rooms: a feature-space search that follows an [`order`] of packing.

mod order;
#[cfg(test)]
mod tests;
mod unpacking;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use order::PackingOrder;
use unpacking::Supply;

use super::course::Course;
use super::fess::{self, Arrival, Choice, Choices, FeatureCell, Policy, Score, SearchSpace};
use super::pruning::Pruner;
use super::transpositions::{Mark, TranspositionTable};
use crate::solver::deadlocks::corral_pushes;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Landing, MacroMove, MoveGenerator, NodeId, State, Way};

/// A search mostly succeeds soon or not for long, so after this effort it begins again with other
/// choices, each time with a twelfth more.
const FIRST_ROUND: u64 = 30_000_000;
/// After each round from the roots come so many *legs*, each with a third of its effort.
const LEGS: u64 = 4;

/// Searches from one end of the level until it meets a path from the other, or has no position
/// left.
pub fn search(
    course: Course,
    transpositions: &TranspositionTable,
    variant: usize,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let generator = &mut MoveGenerator::new(course.maze, course.way, meter)?;
    let pruner = &mut Pruner::new(course, meter);
    let (way, mut effort) = (course.way, FIRST_ROUND);
    let rng = &mut ChaCha8Rng::seed_from_u64(variant as u64 * 2 + way as u64);
    let mut play = |part: Course, supply, roots: &[NodeId], effort, rng: &mut ChaCha8Rng| {
        let seed = if meter.effort() < FIRST_ROUND && variant == 0 { 0 } else { rng.random() };
        let order = PackingOrder::new(part, supply, effort / 2, findings, meter)?;
        let policy = [Policy::Careful, Policy::Curious, Policy::Eager][seed as usize % 3];
        let corrals_first = way == Way::Push && seed & 2 == 0;
        let mut round = Round {
            course,
            transpositions,
            findings,
            generator,
            pruner,
            order,
            seed,
            corrals_first,
            best: None,
        };
        meter.attempt(effort, |meter| fess::search(&mut round, policy, roots, findings, meter))
    };
    for supply in [Supply::Basin, Supply::Origins].into_iter().cycle() {
        let supply = if way == Way::Push { supply } else { Supply::Origins };
        if play(course, supply, transpositions.roots(way), effort, rng)?.is_some() {
            break;
        }
        // Often one end gets through the opening and the other through the ending, and they pass
        // each other. Between two of their positions neither hard part is left.
        for _ in 0..LEGS {
            let [ours, theirs] =
                [way, way.reversed()].map(|it| transpositions.any_milestone(it, rng));
            let root = transpositions.any_before(ours, rng);
            let [from, to] = [root, theirs].map(|node| transpositions.state(node));
            play(course.leg(&from, &to), Supply::Origins, &[root], effort / 3, rng)?;
        }
        effort += effort / 12;
    }
    Ok(())
}

/// The level as the search space of one round.
struct Round<'r, 'a> {
    course: Course<'a>,
    transpositions: &'r TranspositionTable<'r>,
    findings: &'r Findings,
    generator: &'r mut MoveGenerator<'a>,
    pruner: &'r mut Pruner<'a>,
    order: PackingOrder,
    /// Varies the order of macro moves that are otherwise as good. With 0 the shortest goes first.
    seed: u32,
    /// Whether only the boxes of a PI-corral move while there is one. That loses no solution, but
    /// can put off the macro move that would show progress.
    corrals_first: bool,
    best: Option<FeatureCell>,
}

/// Up to 15 shifts by which `macro_move` is taken to be longer than it is.
#[inline]
fn handicap(MacroMove { from, to, .. }: MacroMove, seed: u32) -> u32 {
    const ODD: u32 = 0x9E37_79B1;
    let mix = |hash: u32| (hash ^ hash >> 15).wrapping_mul(ODD);
    mix(mix(from.0 << 16 | to.0).wrapping_mul(seed)) >> 28
}

impl Round<'_, '_> {
    /// Scores each macro move in `state`, which was the last surveyed.
    fn list_choices(
        &mut self,
        state: &State,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { course: Course { maze, live, .. }, seed, .. } = *self;
        let Self { generator, order, .. } = self;
        choices.list.clear();
        let mut movers = generator.at_hand(&state.boxes);
        if self.corrals_first {
            meter.work(10 * maze.flood_effort())?;
            let (region, mut pushes) = (generator.region(), Vec::new());
            Way::Push.list_shifts(maze, &state.boxes, region, live, &mut pushes);
            corral_pushes(maze, live, state, region, &mut pushes);
            movers = maze.set_of(pushes.iter().map(|push| push.from));
        }
        for from in movers.iter() {
            let (landings, _) = generator.moves_of(from, |shift| live.contains(shift.to), meter)?;
            meter.work(landings.len() * order.macro_move_effort())?;
            let choice = |&Landing { macro_move, connectivity, length, .. }| {
                let feature_cell = FeatureCell { progress: order.after(macro_move), connectivity };
                let detail = length + handicap(macro_move, seed);
                Choice { score: Score { feature_cell, detail }, macro_move }
            };
            choices.add(landings.iter().map(choice))?;
        }
        Ok(())
    }
}

impl SearchSpace for Round<'_, '_> {
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let Self { course, transpositions, .. } = *self;
        if transpositions.is_abandoned() {
            return Err(Stop::Over);
        }
        meter.work(6 * course.maze.flood_effort())?;
        let state = transpositions.state(node);
        let connectivity = self.generator.arrange(&state, meter)?;
        let feature_cell =
            FeatureCell { progress: self.order.assess(&state, meter)?, connectivity };
        if self.best.is_some_and(|best| feature_cell < best) {
            transpositions.add_milestone(course.way, node);
        }
        self.best = Some(self.best.map_or(feature_cell, |best| best.min(feature_cell)));
        self.list_choices(&state, choices, meter)?;
        Ok(Score { feature_cell, detail: 0 })
    }

    fn follow(
        &mut self,
        node: NodeId,
        macro_move: MacroMove,
        meter: &mut Meter,
    ) -> Result<Arrival, Stop> {
        let Self { course, transpositions, findings, .. } = *self;
        let Course { maze, way, .. } = course;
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
                let is_dead = self.pruner.is_dead(&state, &region, meter)?;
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
