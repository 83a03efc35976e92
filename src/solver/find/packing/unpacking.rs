//! Works out a packing order by unpacking the end position.
//!
//! Boxes are moved away from their targets, and vanish when they get to a *sink*, where a box
//! sets out. Any other macro move that this takes is, played the right way round, a box that had to
//! be parked.

use crate::solver::bounds::{Distances, Targets};
use crate::solver::deadlocks::Destination;
use crate::solver::find::course::Course;
use crate::solver::find::fess::{
    self, Arrival, Choice, Choices, FeatureCell, Policy, Progress, Score, SearchSpace,
};
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{
    Cell, CellSet, Encoding, Landing, MacroMove, MoveGenerator, NodeId, State, Store, Way,
};

/// On a vast level, the largest basin found with this effort will do.
const BASIN_EFFORT: u64 = 20_000_000;
/// A box that is parked this far from the targets is out of the way.
const FAR_ENOUGH: u32 = 255;

/// Where the packing order takes its boxes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// All come from the area in which most set out.
    Basin,
    /// Each comes from an origin of its own.
    Origins,
}

/// The states that a packing order goes through, the latest first, each with only the boxes that
/// the packing order has dealt with so far. If `effort` does not undo all, the packing order covers
/// only the last boxes.
pub fn find_phases<'a>(
    course: Course<'a>,
    supply: Supply,
    effort: u64,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<impl Iterator<Item = State> + use<'a>, Stop> {
    let sinks = match supply {
        Supply::Basin => largest_basin(course, meter)?,
        Supply::Origins => course.origins.clone(),
    };
    let mut unpacking = Unpacking::new(course, supply, meter)?;
    let ends = course.ends().map(|end| unpacking.enter(end, &sinks, None, meter));
    let roots = ends.collect::<Result<Vec<_>, _>>()?;
    meter.attempt(effort, |meter| {
        fess::search(&mut unpacking, Policy::Eager, &roots, findings, meter)
    })?;
    let nodes: Vec<NodeId> = unpacking.store.lineage(unpacking.best.1).collect();
    Ok(nodes.into_iter().rev().map(move |node| unpacking.decode(node).0))
}

/// The most origins from which one target can be reached when all the others are filled.
fn largest_basin(course: Course, meter: &mut Meter) -> Result<CellSet, Stop> {
    let targets = course.targets.cells;
    let outside = course.origins - targets;
    let mut largest = course.maze.empty_set();
    meter.attempt(BASIN_EFFORT, |meter| {
        for target in targets.iter().map(|target| course.maze.set_of([target])) {
            let basin = &course.feeders(&target, &(targets - &target), None, meter)? & &outside;
            if basin.len() > largest.len() {
                largest = basin;
            }
        }
        Ok(())
    })?;
    Ok(if largest.is_empty() { outside } else { largest })
}

/// The search space of unpacking. Every box on the board is a stray, and each on a target a step.
struct Unpacking<'a> {
    course: Course<'a>,
    supply: Supply,
    generator: MoveGenerator<'a>,
    depths: Depths,
    encoding: Encoding,
    /// A key is a state and then its sinks. The note is the parent; a root is its own.
    store: Store<1>,
    best: (FeatureCell, NodeId),
}

/// How far each cell is from the targets.
struct Depths(Distances);

impl Depths {
    fn of(&self, cell: Cell) -> u32 {
        let places = self.0.sides().places_of(cell);
        places.map(|place| self.0.nearest(place)).fold(FAR_ENOUGH, u32::min)
    }
}

impl<'a> Unpacking<'a> {
    fn new(course: Course<'a>, supply: Supply, meter: &mut Meter) -> Result<Self, Stop> {
        let (maze, targets) = (course.maze, Targets { player: None, ..course.targets });
        let encoding = Encoding::for_any_count(maze, course.live);
        Ok(Self {
            course,
            supply,
            generator: MoveGenerator::new(maze, course.way.reversed(), meter)?,
            depths: Depths(Distances::new(maze, maze.floor(), targets, meter)?),
            store: Store::new(2 * encoding.words(), meter.lease()),
            encoding,
            best: (FeatureCell::WORST, NodeId(0)),
        })
    }

    fn enter(
        &mut self,
        state: State,
        sinks: &CellSet,
        parent: Option<NodeId>,
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        meter.work(4 * self.course.maze.flood_effort())?;
        let mut key = vec![0; 2 * self.encoding.words()];
        let (front, back) = key.split_at_mut(self.encoding.words());
        self.encoding.encode(&state.normalised(self.course.maze), front);
        self.encoding.encode(&State { boxes: sinks.clone(), player: Cell::WALL }, back);
        let parent = parent.map_or(self.store.len() as u32, |node| node.0);
        self.store.find(&key).map_or_else(|| self.store.add(&key, [parent], meter), Ok)
    }

    fn decode(&self, node: NodeId) -> (State, CellSet) {
        let (front, back) = self.store.key(node).split_at(self.encoding.words());
        (self.encoding.decode(front), self.encoding.decode(back).boxes)
    }

    /// Boxes that set out on targets are dealt with first, so their origins open last.
    fn open_sinks(&self, sinks: &CellSet) -> CellSet {
        let outside = sinks - self.course.targets.cells;
        if outside.is_empty() { sinks.clone() } else { outside }
    }
}

/// The macro move by which a box should vanish, if it can, and the length of the shortest such.
/// Where sinks are used up, it takes the deepest that is no worse to get to, to leave the near
/// ones.
fn exit(
    landings: &[Landing],
    sinks: &CellSet,
    supply: Supply,
    depths: &Depths,
) -> Option<(MacroMove, u32)> {
    let mut sunk = landings.iter().filter(|landing| sinks.contains(landing.macro_move.to));
    let first = sunk.next()?;
    let merit = |it: &&Landing| {
        (it.connectivity.regions <= first.connectivity.regions, depths.of(it.macro_move.to))
    };
    let chosen = match supply {
        Supply::Basin => first,
        Supply::Origins => sunk.max_by_key(merit).unwrap_or(first),
    };
    Some((chosen.macro_move, first.length))
}

impl SearchSpace for Unpacking<'_> {
    /// If any box can vanish, nothing else is tried. Otherwise deep parking is best.
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let Course { live, targets, .. } = self.course;
        let (state, sinks) = self.decode(node);
        let (sinks, depths) = (self.open_sinks(&sinks), &self.depths);
        let connectivity = self.generator.arrange(&state, meter)?;
        let (left, packed) = (state.boxes.len(), state.boxes.count_shared(targets.cells));
        let nearness: u32 = state.boxes.iter().map(|cell| FAR_ENOUGH - depths.of(cell)).sum();
        let score = |left, packed, connectivity, detail| {
            let feature_cell = FeatureCell { progress: Progress::new(left, packed), connectivity };
            Score { feature_cell, detail }
        };
        let mut exits = Vec::new();
        choices.list.clear();
        for from in self.generator.at_hand(&state.boxes).iter() {
            let (landings, cleared) =
                self.generator.moves_of(from, |shift| live.contains(shift.to), meter)?;
            if let Some((macro_move, length)) = exit(landings, &sinks, self.supply, depths) {
                exits.push(Choice { score: score(left - 1, 0, cleared, length), macro_move });
            } else if exits.is_empty() {
                let on_target = |cell| usize::from(targets.cells.contains(cell));
                choices.add(landings.iter().map(
                    |&Landing { macro_move, connectivity, .. }| {
                        let packed = packed + on_target(macro_move.to) - on_target(from);
                        let nearness = nearness + depths.of(from) - depths.of(macro_move.to);
                        Choice { score: score(left, packed, connectivity, nearness), macro_move }
                    },
                ))?;
            }
        }
        if !exits.is_empty() {
            choices.list.clear();
            choices.add(exits.into_iter())?;
        }
        let now = score(left, packed, connectivity, 0);
        self.best = self.best.min((now.feature_cell, node));
        Ok(now)
    }

    fn follow(
        &mut self,
        node: NodeId,
        macro_move: MacroMove,
        meter: &mut Meter,
    ) -> Result<Arrival, Stop> {
        let Course { problem, maze, .. } = self.course;
        let (state, mut sinks) = self.decode(node);
        let mut state = macro_move.apply(&state);
        if self.open_sinks(&sinks).contains(macro_move.to) {
            state.boxes.remove(macro_move.to);
            if self.supply == Supply::Origins {
                sinks.remove(macro_move.to);
            }
        } else if self.course.way == Way::Pull
            && Destination::from(problem).is_fatal(maze, macro_move.last_shift(maze), &state.boxes)
        {
            return Ok(Arrival::Dead);
        }
        let is_undone =
            state.boxes.is_empty() || self.supply == Supply::Origins && state.boxes == sinks;
        let node = self.enter(state, &sinks, Some(node), meter)?;
        if is_undone {
            self.best = (FeatureCell::default(), node);
        }
        Ok(if is_undone { Arrival::Done } else { Arrival::Open(node) })
    }
}
