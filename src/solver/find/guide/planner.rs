//! Works out a plan by undoing the end position.
//!
//! Boxes are hauled away from their targets, and vanish when they get to a *sink*, where a box
//! sets out. Any other haul that this takes is, played the right way round, a box that had to be
//! parked.

use crate::solver::bounds::{Distances, Targets};
use crate::solver::find::course::Course;
use crate::solver::find::fess::{
    self, Arrival, Choice, Choices, Niche, Progress, Score, Temper, Terrain,
};
use crate::solver::find::hauls::{Haul, Hauler, Reach};
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, NodeId, Packing, State, Store};

/// On a vast level, the largest basin found with this effort will do.
const BASIN_EFFORT: u64 = 20_000_000;
/// A box that is parked this far from the targets is out of the way.
const FAR_ENOUGH: u32 = 255;

/// Where the plan takes its boxes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// All come from the area in which most set out.
    Basin,
    /// Each comes from an origin of its own.
    Origins,
}

/// The states that a plan goes through, the latest first, each with only the boxes that the plan
/// has dealt with so far. If `effort` does not undo all, the plan covers only the last boxes.
pub fn find_stages<'a>(
    course: Course<'a>,
    supply: Supply,
    effort: u64,
    budget: &mut Budget,
) -> Result<impl Iterator<Item = State> + use<'a>, Stop> {
    let sinks = match supply {
        Supply::Basin => largest_basin(course, budget)?,
        Supply::Origins => course.origins.clone(),
    };
    let mut undoing = Undoing::new(course, supply, budget)?;
    let ends = course.ends().map(|end| undoing.enter(end, &sinks, None, budget));
    let roots = ends.collect::<Result<Vec<_>, _>>()?;
    budget.attempt(effort, |budget| fess::search(&mut undoing, Temper::Eager, &roots, budget))?;
    let nodes: Vec<NodeId> = undoing.store.lineage(undoing.best.1).collect();
    Ok(nodes.into_iter().rev().map(move |node| undoing.unpack(node).0))
}

/// The most origins from which one target can be reached when all the others are filled.
fn largest_basin(course: Course, budget: &mut Budget) -> Result<CellSet, Stop> {
    let targets = course.targets.cells;
    let outside = course.origins - targets;
    let mut largest = course.maze.empty_set();
    budget.attempt(BASIN_EFFORT, |budget| {
        for target in targets.iter().map(|target| course.maze.set_of([target])) {
            let basin = &course.feeders(&target, &(targets - &target), None, budget)? & &outside;
            if basin.len() > largest.len() {
                largest = basin;
            }
        }
        Ok(())
    })?;
    Ok(if largest.is_empty() { outside } else { largest })
}

/// The terrain of the planner. Every box on the board is a stray, and each on a target a step.
struct Undoing<'a> {
    course: Course<'a>,
    supply: Supply,
    hauler: Hauler<'a>,
    depths: Depths,
    packing: Packing,
    /// A key is a state and then its sinks. The note is the parent; a root is its own.
    store: Store<1>,
    best: (Niche, NodeId),
}

/// How far each cell is from the targets.
struct Depths(Distances);

impl Depths {
    fn of(&self, cell: Cell) -> u32 {
        let places = self.0.sides().places_of(cell);
        places.map(|place| self.0.nearest(place)).fold(FAR_ENOUGH, u32::min)
    }
}

impl<'a> Undoing<'a> {
    fn new(course: Course<'a>, supply: Supply, budget: &mut Budget) -> Result<Self, Stop> {
        let (maze, targets) = (course.maze, Targets { player: None, ..course.targets });
        let packing = Packing::for_any_count(maze, course.live);
        Ok(Self {
            course,
            supply,
            hauler: Hauler::new(maze, course.way.reversed(), budget)?,
            depths: Depths(Distances::new(maze, maze.floor(), targets, budget)?),
            store: Store::new(2 * packing.words(), budget.lease()),
            packing,
            best: (Niche::WORST, NodeId(0)),
        })
    }

    fn enter(
        &mut self,
        state: State,
        sinks: &CellSet,
        parent: Option<NodeId>,
        budget: &mut Budget,
    ) -> Result<NodeId, Stop> {
        budget.work(4 * self.course.maze.flood_effort())?;
        let mut key = vec![0; 2 * self.packing.words()];
        let (front, back) = key.split_at_mut(self.packing.words());
        self.packing.pack(&state.normalised(self.course.maze), front);
        self.packing.pack(&State { boxes: sinks.clone(), player: Cell::WALL }, back);
        let parent = parent.map_or(self.store.len() as u32, |node| node.0);
        self.store.find(&key).map_or_else(|| self.store.add(&key, [parent], budget), Ok)
    }

    fn unpack(&self, node: NodeId) -> (State, CellSet) {
        let (front, back) = self.store.key(node).split_at(self.packing.words());
        (self.packing.unpack(front), self.packing.unpack(back).boxes)
    }

    /// Boxes that set out on targets are dealt with first, so their origins open last.
    fn open_sinks(&self, sinks: &CellSet) -> CellSet {
        let outside = sinks - self.course.targets.cells;
        if outside.is_empty() { sinks.clone() } else { outside }
    }
}

/// The haul by which a box should vanish, if it can, and the length of the shortest such. Where
/// sinks are used up, it takes the deepest that is no worse to get to, to leave the near ones.
fn exit(
    reaches: &[Reach],
    sinks: &CellSet,
    supply: Supply,
    depths: &Depths,
) -> Option<(Haul, u32)> {
    let mut sunk = reaches.iter().filter(|reach| sinks.contains(reach.haul.to));
    let first = sunk.next()?;
    let merit = |it: &&Reach| (it.clutter.regions <= first.clutter.regions, depths.of(it.haul.to));
    let chosen = match supply {
        Supply::Basin => first,
        Supply::Origins => sunk.max_by_key(merit).unwrap_or(first),
    };
    Some((chosen.haul, first.length))
}

impl Terrain for Undoing<'_> {
    /// If any box can vanish, nothing else is tried. Otherwise deep parking is best.
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        budget: &mut Budget,
    ) -> Result<Score, Stop> {
        let Course { live, targets, .. } = self.course;
        let (state, sinks) = self.unpack(node);
        let (sinks, depths) = (self.open_sinks(&sinks), &self.depths);
        let clutter = self.hauler.arrange(&state, budget)?;
        let (left, packed) = (state.boxes.len(), state.boxes.count_shared(targets.cells));
        let nearness: u32 = state.boxes.iter().map(|cell| FAR_ENOUGH - depths.of(cell)).sum();
        let score = |left, packed, clutter, detail| {
            let niche = Niche { progress: Progress::new(left, packed), clutter };
            Score { niche, hotspots: 0, detail }
        };
        let mut exits = Vec::new();
        choices.clear();
        for from in self.hauler.at_hand(&state.boxes).iter() {
            let (reaches, cleared) = self.hauler.hauls(from, live, budget)?;
            if let Some((haul, length)) = exit(reaches, &sinks, self.supply, depths) {
                exits.push(Choice { score: score(left - 1, 0, cleared, length), haul });
            } else if exits.is_empty() {
                let on_target = |cell| usize::from(targets.cells.contains(cell));
                choices.add(reaches.iter().map(|&Reach { haul, clutter, .. }| {
                    let packed = packed + on_target(haul.to) - on_target(from);
                    let nearness = nearness + depths.of(from) - depths.of(haul.to);
                    Choice { score: score(left, packed, clutter, nearness), haul }
                }))?;
            }
        }
        if !exits.is_empty() {
            choices.clear();
            choices.add(exits.into_iter())?;
        }
        let now = score(left, packed, clutter, 0);
        self.best = self.best.min((now.niche, node));
        Ok(now)
    }

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop> {
        let (state, mut sinks) = self.unpack(node);
        let mut state = haul.apply(&state);
        if self.open_sinks(&sinks).contains(haul.to) {
            state.boxes.remove(haul.to);
            if self.supply == Supply::Origins {
                sinks.remove(haul.to);
            }
        } else if self.course.is_fatal(self.course.way.reversed(), haul, &state) {
            return Ok(Arrival::Dead);
        }
        let is_undone =
            state.boxes.is_empty() || self.supply == Supply::Origins && state.boxes == sinks;
        let node = self.enter(state, &sinks, Some(node), budget)?;
        if is_undone {
            self.best = (Niche::default(), node);
        }
        Ok(if is_undone { Arrival::Done } else { Arrival::Open(node) })
    }
}
