//! Works out a plan by undoing the end position.
//!
//! Boxes are hauled away from their targets, and vanish when they get to where a box sets out.
//! Any other haul that this takes is, played the right way round, a box that had to be parked.

use super::course::{Course, range};
use super::fess::{Arrival, Fess, Terrain};
use super::hauls::{Haul, Hauler};
use super::knob;
use super::score::{Choice, Niche, Score};
use crate::solver::bounds::{Distances, Targets};
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, NodeId, Packing, State, Store};

const NO_PARENT: u32 = u32::MAX;

/// Where the plan takes its boxes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// All come from the area in which most set out.
    Basin,
    /// Each comes from an origin of its own.
    Origins,
}

/// The states that a plan goes through, with only the boxes that it has dealt with so far. If
/// `effort` does not undo all, the first state has boxes already.
pub fn find_stages(course: Course, supply: Supply, effort: u64, budget: &mut Budget) -> Result<Vec<State>, Stop> {
    let mut undoing = Undoing::new(course, supply, budget)?;
    let sinks = match supply {
        Supply::Basin => largest_basin(course, budget)?,
        Supply::Origins => course.origins.clone(),
    };
    let ends = course.ends().into_iter();
    let roots: Vec<NodeId> = ends.map(|end| undoing.enter(&end, &sinks, NO_PARENT, budget)).collect::<Result<_, _>>()?;
    let mut search = Fess::new(undoing, &roots, budget)?;
    budget.attempt(effort, |budget| search.run(budget))?;
    let undoing = &search.terrain;
    let last = undoing.done.or(search.best.map(|best| best.1)).unwrap_or(roots[0]);
    let parent = |&node: &NodeId| Some(NodeId(undoing.store.notes(node)[0])).filter(|it| it.0 != NO_PARENT);
    let stages: Vec<State> = std::iter::successors(Some(last), parent).map(|node| undoing.unpack(node).0).collect();
    if knob!("V", 0) > 0 { eprintln!("  plan {:?} {supply:?}: {} nodes, {} steps for {} boxes, left {}", course.way, search.count, stages.len() - 1, course.origins.len(), stages[0].boxes.len()); }
    if knob!("V", 0) > 2 { super::draw(course.maze, &stages); }
    Ok(stages)
}

/// The most origins from which one target can be reached when all the others are filled.
fn largest_basin(course: Course, budget: &mut Budget) -> Result<CellSet, Stop> {
    let Course { maze, targets, .. } = course;
    let outside = course.origins - targets.cells;
    let mut largest = maze.empty_set();
    for target in targets.cells.iter() {
        let target = maze.set_of([target]);
        let basin = &range(maze, course.way.reversed(), &(targets.cells - &target), &target, None, budget)? & &outside;
        if basin.len() > largest.len() {
            largest = basin;
        }
    }
    Ok(if largest.is_empty() { outside } else { largest })
}

struct Undoing<'a> {
    course: Course<'a>,
    supply: Supply,
    hauler: Hauler<'a>,
    /// From the targets.
    distances: Distances,
    packing: Packing,
    /// A key is a state and then its sinks. The note is the parent.
    store: Store<1>,
    done: Option<NodeId>,
    corrals: super::corrals::Corrals<'a>,
}

impl<'a> Undoing<'a> {
    fn new(course: Course<'a>, supply: Supply, budget: &mut Budget) -> Result<Self, Stop> {
        let maze = course.maze;
        let packing = Packing::for_any_count(maze, course.live);
        Ok(Self {
            course,
            supply,
            hauler: Hauler::new(maze, course.way.reversed(), budget)?,
            distances: Distances::new(maze, maze.floor(), Targets { player: None, ..course.targets }, budget)?,
            store: Store::new(2 * packing.words(), budget.lease()),
            packing,
            done: None,
 corrals: super::corrals::Corrals::new(Course::new(course.problem, crate::solver::space::Way::Push, course.live), budget),
        })
    }

    fn enter(&mut self, state: &State, sinks: &CellSet, parent: u32, budget: &mut Budget) -> Result<NodeId, Stop> {
        budget.work(3 * self.course.maze.flood_effort())?;
        let mut key = vec![0; 2 * self.packing.words()];
        let (front, back) = key.split_at_mut(self.packing.words());
        self.packing.pack(&state.clone().normalised(self.course.maze), front);
        self.packing.pack(&State { boxes: sinks.clone(), player: Cell::WALL }, back);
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

    fn depth(&self, cell: Cell) -> u32 {
        let places = self.distances.sides().places_of(cell);
        places.map(|place| self.distances.nearest(place)).min().unwrap_or(0).min(255)
    }
}

impl Terrain for Undoing<'_> {
    fn survey(&mut self, node: NodeId, choices: &mut Vec<Choice>, budget: &mut Budget) -> Result<Score, Stop> {
        let Course { maze, live, targets, .. } = self.course;
        let (state, sinks) = self.unpack(node);
        let sinks = self.open_sinks(&sinks);
        let clutter = self.hauler.arrange(&state, budget)?;
        let (left, packed) = (state.boxes.len(), state.boxes.count_shared(targets.cells));
        let nearness: u32 = state.boxes.iter().map(|cell| 255 - self.depth(cell)).sum();
        choices.clear();
        let mut exits = Vec::new();
        for from in maze.touching(&state.boxes, self.hauler.region()).iter() {
            let packed = packed - usize::from(targets.cells.contains(from));
            let reaches = self.hauler.hauls(from, live, budget)?.to_vec();
            let mut sunk = reaches.iter().filter(|reach| sinks.contains(reach.haul.to));
            if let Some(first) = sunk.next() {
                let last = sunk.max_by_key(|it| (it.clutter.regions <= first.clutter.regions, self.depth(it.haul.to))).filter(|_| self.supply == Supply::Origins).unwrap_or(first);
                let niche = Niche::new(left - 1, packed, self.hauler.clutter_without_box());
                let niche = Niche { steps: 0, ..niche };
                exits.push(Choice { score: Score { niche, hotspots: 0, detail: first.length }, haul: last.haul });
            }
            choices.extend(reaches.iter().map(|reach| {
                let to = reach.haul.to;
                let niche = Niche::new(left, packed + usize::from(targets.cells.contains(to)), reach.clutter);
                let detail = nearness + self.depth(from) - self.depth(to);
                Choice { score: Score { niche, hotspots: 0, detail }, haul: reach.haul }
            }));
        }
        if !exits.is_empty() {
            *choices = exits;
        }
        Ok(Score { niche: Niche::new(left, packed, clutter), hotspots: 0, detail: 0 })
    }

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop> {
        let (state, mut sinks) = self.unpack(node);
        let mut state = haul.apply(&state);
        if self.open_sinks(&sinks).contains(haul.to) {
            state.boxes.remove(haul.to);
            if self.supply == Supply::Origins {
                sinks.remove(haul.to);
            }
        }
        else if self.course.way == crate::solver::space::Way::Pull && knob!("PD", 1) == 1 {
            let maze = self.course.maze;
            if self.course.problem.is_fatal(haul.last_shift(maze, crate::solver::space::Way::Push), &state) || self.corrals.any_dead(&state, &state.region(maze), budget)? { return Ok(Arrival::Dead); }
        }
        let node = self.enter(&state, &sinks, node.0, budget)?;
        if state.boxes.is_subset(self.course.origins) && (self.supply == Supply::Origins && state.boxes == sinks || state.boxes.is_empty()) {
            self.done = Some(node);
            return Ok(Arrival::Done);
        }
        Ok(Arrival::Open(node))
    }

    fn show(&self, _: NodeId) {}
}
