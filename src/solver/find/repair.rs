//! A search over partial plans, known in vehicle routing as *ruin and recreate*.
//!
//! In a dense pattern a search gets most boxes home, spoils the rest somewhere on the way, and
//! cannot back out. So this one keeps the line of shifts, its *plan*, and frees a few boxes near one
//! that is left over. The others keep their shifts, and the free ones may move at any point of the
//! plan, even long before the trouble showed. That is a [`Section`] that must end with one more box
//! home.

use std::ops::Range;

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::course::Course;
use super::transpositions::TranspositionTable;
use crate::rules::Direction;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::shorten::{self, Finish, Neighbourhood, PushList, Section, Terms};
use crate::solver::space::{Cell, CellSet, Place, Shift, State};

/// A new plan is the line to the best of up to so many random milestones,
const MILESTONES_DRAWN: usize = 10;
/// and with this chance only a part of that line.
const CUT_CHANCE: f64 = 0.4;
/// The first plan is dropped after so many rounds with no record of boxes home. Each later one has
/// a few more.
const FIRST_PATIENCE: u32 = 80;
/// After so many rounds with no gain, some targets are given up.
const STUCK: u32 = 25;
/// After every so many of those rounds, the plan is put in another order.
const ROUNDS_PER_ORDER: u32 = 5;
/// A round frees at most so many boxes,
const MOST_FREED: usize = 7;
/// and lets them move before so many runs near them, and so many anywhere.
const NEAR_PAUSES: usize = 6;
const FAR_PAUSES: usize = 3;
/// Any way through a section will do, so its search is greedy and may add any number of shifts.
const TERMS: Terms =
    Terms { most_pushes: u32::MAX, most_moves: u32::MAX, avoided: None, greed: 300 };

/// Repairs one plan after another, until one meets a path from the other end.
pub fn search(
    course: Course,
    transpositions: &TranspositionTable,
    variant: usize,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Course { way, targets, .. } = course;
    let rng = &mut ChaCha8Rng::seed_from_u64(variant as u64 * 2 + way as u64);
    let mut patience = FIRST_PATIENCE;
    // It stores few positions, so nothing else would end it once the others are out of memory.
    let goes_on = || findings.best_pushes().is_none() && transpositions.is_growing();
    while goes_on() {
        let drawn = (0..rng.random_range(1..=MILESTONES_DRAWN))
            .map(|_| transpositions.any_milestone(way, rng));
        let home = |&node: &_| transpositions.state(node).boxes.count_shared(targets.cells);
        let mut milestone = drawn.max_by_key(home).unwrap_or(transpositions.roots(way)[0]);
        if rng.random_bool(CUT_CHANCE) {
            milestone = transpositions.any_before(milestone, rng);
        }
        let plan = transpositions.line(way, milestone, meter)?;
        let best = Repair { course, rng, plan, failures: 0 }.improve(patience, goes_on, meter)?;
        // The other finders may finish it, or head for it from the other end.
        let (nodes, meeting) = transpositions.add_line(way, &best, meter)?;
        let last = nodes.last().copied().unwrap_or(milestone);
        if let Some(theirs) = meeting {
            return transpositions.join(way, last, theirs, findings, meter);
        }
        if !best.pushes.is_empty() {
            transpositions.add_milestone(way, last);
            patience = patience.saturating_add(patience / 24);
        }
    }
    Err(Stop::Over)
}

struct Repair<'a> {
    course: Course<'a>,
    rng: &'a mut ChaCha8Rng,
    plan: PushList,
    /// The rounds since a box was gained, or a part of the plan undone.
    failures: u32,
}

/// What a round asks of the boxes that it frees.
#[derive(Clone, Copy)]
struct Demand {
    /// Whether one of them must fill an empty target.
    fills_target: bool,
    /// How many of the targets that they fill now may be left empty.
    released: usize,
}

/// What a plan does with one box.
struct Track {
    first: Cell,
    last: Cell,
    cells: CellSet,
}

impl Repair<'_> {
    /// Plays rounds until the plan is complete, or has set no record for `patience` of them. It
    /// returns the latest plan with the most boxes home.
    fn improve(
        mut self,
        patience: u32,
        goes_on: impl Fn() -> bool,
        meter: &mut Meter,
    ) -> Result<PushList, Stop> {
        let Course { maze, targets, .. } = self.course;
        let (mut best, mut record, mut rounds_left) = (self.plan.clone(), usize::MAX, STUCK);
        while rounds_left > 0 && goes_on() {
            if (self.failures + 1).is_multiple_of(ROUNDS_PER_ORDER) {
                self.reorder(meter)?;
            }
            meter.node(3000 + self.plan.pushes.len() * 20 + targets.cells.len() * 200)?;
            let end = self.plan.state_at(self.plan.pushes.len());
            let left_over = (&end.boxes - targets.cells).len();
            if left_over == 0 && targets.player.is_none_or(|it| end.region(maze).contains(it)) {
                return Ok(self.plan);
            }
            // A plan that cannot even begin has the player in a hopeless region.
            if (1..record).contains(&left_over) && !self.plan.pushes.is_empty() {
                (record, rounds_left) = (left_over, patience);
            }
            if left_over == record {
                best.clone_from(&self.plan);
            }
            rounds_left -= 1;
            self.play(&end, meter)?;
        }
        Ok(best)
    }

    /// One round, for a plan that leads to `end`.
    fn play(&mut self, end: &State, meter: &mut Meter) -> Result<(), Stop> {
        self.failures += 1;
        let is_stuck = self.failures > STUCK;
        // All boxes are home, but the player is on the wrong side of them.
        if end.boxes == *self.course.targets.cells {
            let cut = self.plan.runs().choose(self.rng).map_or(0, |run| run.start);
            self.plan.pushes.truncate(cut);
            self.failures = 0;
            return Ok(());
        }
        // Trading one target for another gains nothing, but moves the trouble elsewhere.
        let trades = !is_stuck && self.rng.random_bool(0.25);
        let released = if is_stuck { self.rng.random_range(1..=3) } else { usize::from(trades) };
        if self.solve_again(end, Demand { fills_target: !is_stuck, released }, meter)? && !trades {
            self.failures = 0;
        }
        Ok(())
    }

    /// Sorts the runs by their distance from a random spot, as far as neighbours can change places.
    /// A section keeps their order, and in another one other doors are open at the same time.
    fn reorder(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (maze, shifts, mut runs) = (self.course.maze, &self.plan.pushes, self.plan.runs());
        let Some(spot) = shifts.choose(self.rng).map(|it| maze.square(it.to)) else {
            return Ok(());
        };
        let sign = if self.rng.random() { 1 } else { -1 };
        let key =
            |run: &Range<usize>| sign * maze.square(shifts[run.start].to).distance(spot) as isize;
        // There is a state before each run, and one after the last.
        let mut states = vec![self.plan.start.clone()];
        for next in 0..runs.len() {
            let mut state = states[next].clone();
            state.play(&shifts[runs[next].clone()]);
            states.push(state);
            for at in (1..=next).rev() {
                let (first, second) = (&runs[at - 1], &runs[at]);
                let (mut between, last_player) = (states[at - 1].clone(), states[at + 1].player);
                if key(second) >= key(first)
                    || !between.try_to_play(maze, &shifts[second.clone()], meter)?
                {
                    break;
                }
                let mut after = between.clone();
                if !after.try_to_play(maze, &shifts[first.clone()], meter)?
                    || !after.region(maze).contains(last_player)
                {
                    break;
                }
                states[at] = between;
                runs.swap(at - 1, at);
            }
        }
        self.plan.pushes = runs.into_iter().flat_map(|run| &shifts[run]).copied().collect();
        Ok(())
    }

    /// Frees some boxes round one that is left over in `end`, and looks for a plan that meets
    /// `demand`. True if it found one.
    fn solve_again(
        &mut self,
        end: &State,
        demand: Demand,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Course { maze, way, targets, live, destination, .. } = self.course;
        let began = meter.effort();
        let (left_over, empty) = (&end.boxes - targets.cells, targets.cells - &end.boxes);
        let at_hand = maze.touching(&left_over, &end.region(maze));
        let pool = if at_hand.is_empty() || self.rng.random() { &left_over } else { &at_hand };
        let Some(focus) = pool.iter().choose(self.rng) else { return Ok(false) };
        let route = self.route(focus, &empty);
        let free = self.free_boxes(&route, meter)?;
        let neighbourhood = self.neighbourhood(&free, &route);

        let filled = free.iter().map(|track| track.last).filter(|&it| targets.cells.contains(it));
        let mut ends: Vec<_> = filled.skip(demand.released).map(|it| maze.set_of([it])).collect();
        ends.extend(demand.fills_target.then_some(empty));
        ends.resize(free.len(), live.clone());
        let exit = targets.player.filter(|_| demand.fills_target && left_over.len() == 1);
        let finish = |_: &CellSet| Finish { way, ends, exit };
        let section = Section::ending(maze, &self.plan, &neighbourhood, finish, meter)?;
        let effort = 3 * (meter.effort() - began) + 300_000;
        let search = |meter: &mut Meter| {
            shorten::search((maze, destination), &section, TERMS, None, self.rng, meter)
        };
        let Some(Some((shifts, _))) = meter.attempt(effort, search)? else { return Ok(false) };
        self.plan.pushes = shifts;
        Ok(true)
    }

    /// The cells by which a lone box gets from `from` to one of the nearer `empty` targets.
    fn route(&mut self, from: Cell, empty: &CellSet) -> Vec<Cell> {
        let Course { maze, way, destination, .. } = self.course;
        let (distances, sides) = (destination.distances, destination.distances.sides());
        let start = sides.places_of(from).choose(self.rng).filter(|_| distances.has_rows());
        let Some(start) = start else { return vec![from] };
        let columns = distances.targets().iter().positions(|&target| empty.contains(target));
        let about_as_far =
            |&column: &usize| distances.row(start)[column] * self.rng.random_range(4..12);
        let column = columns.min_by_key(about_as_far).unwrap_or_default();
        let nearer = |&place: &Place| {
            let steps =
                Direction::ALL.into_iter().filter_map(|it| sides.step(maze, way, place, it));
            let is_nearer =
                |&next: &Place| distances.row(next)[column] < distances.row(place)[column];
            steps.filter(is_nearer).choose(self.rng)
        };
        let cells = std::iter::successors(Some(start), nearer).map(|place| sides.cell(place));
        cells.chain([distances.targets()[column]]).collect()
    }

    /// The box that ends where `route` begins, and a few that come near it or each other.
    fn free_boxes(&mut self, route: &[Cell], meter: &mut Meter) -> Result<Vec<Track>, Stop> {
        let (maze, mut fixed) = (self.course.maze, self.tracks());
        let mut free: Vec<Track> = fixed.extract_if(.., |track| track.last == route[0]).collect();
        let count = self.rng.random_range(2..=MOST_FREED);
        while free.len() < count && !fixed.is_empty() {
            let rng = &mut *self.rng;
            let spot = match rng.random_range(0..20) {
                0..6 => route.first().copied(),
                6..9 => route.last().copied(),
                9..15 => route.choose(rng).copied(),
                _ => free.choose(rng).and_then(|track| track.cells.iter().choose(rng)),
            };
            let (mut near, must_end_near) = (maze.set_of(spot), rng.random());
            let chosen = loop {
                meter.work(50 + fixed.len() * (4 + near.words().len()))?;
                near |= &maze.touching(maze.floor(), &near);
                let is_near = |track: &Track| {
                    if must_end_near {
                        near.contains(track.last)
                    } else {
                        track.cells.intersects(&near)
                    }
                };
                if let Some(index) = fixed.iter().positions(is_near).choose(rng)
                    && rng.random_bool(0.7)
                {
                    break index;
                }
            };
            free.push(fixed.swap_remove(chosen));
        }
        Ok(free)
    }

    fn tracks(&self) -> Vec<Track> {
        let track =
            |cell| Track { first: cell, last: cell, cells: self.course.maze.set_of([cell]) };
        let mut tracks: Vec<Track> = self.plan.start.boxes.iter().map(track).collect();
        for run in self.plan.runs().into_iter().map(|run| &self.plan.pushes[run]) {
            if let Some(track) = tracks.iter_mut().find(|track| track.last == run[0].from) {
                track.cells.extend(run.iter().map(|shift| shift.to));
                track.last = run[run.len() - 1].to;
            }
        }
        tracks
    }

    /// The whole plan with these boxes `free`. It pauses mostly where other boxes pass them or
    /// their `route`.
    fn neighbourhood(&mut self, free: &[Track], route: &[Cell]) -> Neighbourhood {
        let (maze, shifts, runs) = (self.course.maze, &self.plan.pushes, self.plan.runs());
        let passed = free.iter().flat_map(|track| track.cells.iter());
        let mut zone = maze.set_of(passed.chain(route.iter().copied()));
        zone |= &maze.touching(maze.floor(), &zone);
        let is_near = |shift: &Shift| zone.contains(shift.from) || zone.contains(shift.to);
        let near = runs.iter().filter(|&run| shifts[run.clone()].iter().any(is_near));
        let mut pauses = near.map(|run| run.start).sample(self.rng, NEAR_PAUSES);
        pauses.extend(runs.sample(self.rng, FAR_PAUSES).map(|run| run.start));
        pauses.sort_unstable();
        let freed = maze.set_of(free.iter().map(|track| track.first));
        Neighbourhood { window: 0..shifts.len(), freed, pauses }
    }
}
