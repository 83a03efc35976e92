//! A* over a section, for the fewest pushes of its free boxes.
//!
//! Most edges are never followed, so a state is built and tested only when its edge is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::section::{Action, Section};
use crate::solver::bounds::Matching;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// Where a search stands: in the pause before `phase`, having pushed the free boxes so often.
#[derive(Clone, Copy)]
struct Cursor {
    phase: usize,
    pushes: u32,
    /// The fingerprint of the phase and the free boxes.
    print: u64,
}

/// A step from an expanded node.
#[derive(Clone, Copy)]
struct Edge {
    parent: usize,
    step: Action,
}

struct Node {
    cursor: Cursor,
    /// All the boxes, free or not.
    state: State,
    region: CellSet,
    arrival: Option<Edge>,
}

/// How a search may depart from the list's way. By default it may add nothing.
#[derive(Clone, Copy, Default)]
pub struct Leeway {
    /// A push that it must do without.
    pub avoided: Option<Shift>,
    /// The pushes that it may add.
    pub spare: usize,
}

/// A step, and the bound on the pushes left after it.
type Offshoot = (Action, u32);

struct Search<'a> {
    problem: Problem<'a>,
    section: &'a Section,
    avoided: Option<Shift>,
    most_pushes: u32,
    /// Whether the free boxes move as early as they can, or as late.
    eager: bool,
    /// One for each pause.
    matchings: Vec<Matching>,
    /// The expanded nodes, and an index of them.
    nodes: Vec<Node>,
    closed: HashTable<usize>,
    edges: Vec<Edge>,
    /// Edges by their bound on the pushes, and then the newest first.
    open: BinaryHeap<(Reverse<u32>, u32)>,
    shifts: Vec<Shift>,
    lease: Lease,
}

/// The shortest way through `section`, as new pushes for its window. Ties are broken at random,
/// so that a solution keeps changing even when it gets no shorter.
pub fn fewest_pushes(
    problem: Problem,
    section: &Section,
    leeway: Leeway,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Shift>>, Stop> {
    let mut search = Search {
        problem,
        section,
        avoided: leeway.avoided,
        most_pushes: (section.free_pushes.len() + leeway.spare) as u32,
        eager: rng.random(),
        matchings: section.distances.iter().map(Matching::new).collect(),
        nodes: Vec::new(),
        closed: HashTable::new(),
        edges: Vec::new(),
        open: BinaryHeap::new(),
        shifts: Vec::new(),
        lease: meter.lease(),
    };
    let boxes = &section.start.boxes | &section.phases[0].fixed;
    let state = State { boxes, player: section.start.player };
    let cursor = Cursor { phase: 0, pushes: 0, print: 0 };
    let mut next = Some(Node { cursor, region: state.region(problem.maze), state, arrival: None });
    while let Some(node) = next {
        if search.is_finish(&node) {
            return Ok(Some(search.pushes_to(&node)));
        }
        search.expand(node, rng, meter)?;
        next = search.next_node(meter)?;
    }
    Ok(None)
}

impl Cursor {
    fn after(self, step: Action) -> Self {
        let print = self.print ^ step.fingerprint(self.phase);
        match step {
            Action::Push(_) => Self { pushes: self.pushes + 1, print, ..self },
            Action::PlayPhase => Self { phase: self.phase + 1, print, ..self },
        }
    }
}

impl Search<'_> {
    fn is_finish(&self, node: &Node) -> bool {
        let phase = node.cursor.phase;
        phase + 1 == self.section.phases.len()
            && self.section.distances[phase]
                .targets()
                .iter()
                .all(|&it| node.state.boxes.contains(it))
            && self.section.exit.is_none_or(|exit| node.region.contains(exit))
    }

    fn pushes_to(&self, node: &Node) -> Vec<Shift> {
        let edges = std::iter::successors(node.arrival, |edge| self.nodes[edge.parent].arrival);
        let steps: Vec<Action> = edges.map(|edge| edge.step).collect();
        self.section.pushes(steps.into_iter().rev())
    }

    fn is_closed(&self, cursor: Cursor, player: Cell) -> bool {
        let same = |&index: &usize| {
            let node = &self.nodes[index];
            node.cursor.print == cursor.print && node.region.contains(player)
        };
        self.closed.find(cursor.print, same).is_some()
    }

    /// Follows open edges until one leads somewhere new.
    fn next_node(&mut self, meter: &mut Meter) -> Result<Option<Node>, Stop> {
        let maze = self.problem.maze;
        while let Some((_, edge)) = self.open.pop() {
            meter.work(100 + maze.size() / 16)?;
            let edge = self.edges[edge as usize];
            let parent = &self.nodes[edge.parent];
            let cursor = parent.cursor.after(edge.step);
            let (pushes, _) = edge.step.outcome(self.section, parent.cursor.phase);
            if self.is_closed(cursor, pushes[pushes.len() - 1].player) {
                continue;
            }
            let mut state = parent.state.clone();
            state.play(&pushes[..1]);
            let viable = match edge.step {
                Action::Push(push) => !self.problem.is_fatal(push, &state),
                Action::PlayPhase => try_to_play(maze, &mut state, &pushes[1..], meter)?,
            };
            if viable {
                let region = state.region(maze);
                return Ok(Some(Node { cursor, state, region, arrival: Some(edge) }));
            }
        }
        Ok(None)
    }

    fn expand(&mut self, node: Node, rng: &mut ChaCha8Rng, meter: &mut Meter) -> Result<(), Stop> {
        meter.node(300 + self.problem.maze.flood_effort())?;
        let fixed = &self.section.phases[node.cursor.phase].fixed;
        let free = State { boxes: &node.state.boxes - fixed, player: node.state.player };
        let mut offshoots = self.free_pushes(&node, &free, meter)?;
        offshoots.extend(self.next_phase(&node, free, meter)?);
        offshoots.shuffle(rng);
        offshoots.sort_by_key(|&(step, _)| self.preference(&node, step));
        self.lease_node(offshoots.len())?;
        let parent = self.nodes.len();
        for (step, left) in offshoots {
            let bound = node.cursor.after(step).pushes + left;
            if bound <= self.most_pushes {
                self.open.push((Reverse(bound), self.edges.len() as u32));
                self.edges.push(Edge { parent, step });
            }
        }
        self.nodes.push(node);
        let print = |&index: &usize| self.nodes[index].cursor.print;
        self.closed.insert_unique(print(&parent), parent, print);
        Ok(())
    }

    /// The pushes of the `free` boxes that may lead somewhere new.
    fn free_pushes(
        &mut self,
        node: &Node,
        free: &State,
        meter: &mut Meter,
    ) -> Result<SmallVec<[Offshoot; 32]>, Stop> {
        let (phase, mut offshoots) = (node.cursor.phase, SmallVec::new());
        let distances = &self.section.distances[phase];
        if self.matchings[phase].bound(distances, free, meter)?.is_none() {
            return Ok(offshoots);
        }
        let (maze, live) = (self.problem.maze, distances.live());
        Way::Push.list_shifts(maze, &free.boxes, &node.region, live, &mut self.shifts);
        meter.work(self.shifts.len() * (50 + 10 * distances.targets().len()))?;
        for &push in &self.shifts {
            if Some(push) != self.avoided
                && !self.is_closed(node.cursor.after(Action::Push(push)), push.player)
                && let Some(left) = self.matchings[phase].bound_after_shift(distances, push)
            {
                offshoots.push((Action::Push(push), left));
            }
        }
        Ok(offshoots)
    }

    /// Playing the phase, if it can begin and none of the `free` boxes stands on its cells.
    fn next_phase(
        &mut self,
        node: &Node,
        free: State,
        meter: &mut Meter,
    ) -> Result<Option<Offshoot>, Stop> {
        let (phase, next) = (&self.section.phases[node.cursor.phase], node.cursor.phase + 1);
        let Some((&first, last)) = phase.pushes.first().zip(phase.pushes.last()) else {
            return Ok(None);
        };
        if !node.region.contains(first.stance(self.problem.maze))
            || free.boxes.intersects(&phase.swept)
        {
            return Ok(None);
        }
        let free = State { player: last.player, ..free };
        let left = self.matchings[next].bound(&self.section.distances[next], &free, meter)?;
        Ok(left.map(|left| (Action::PlayPhase, left)))
    }

    /// Among equal bounds the highest is tried first. Going on with the box just pushed wins, as
    /// whole runs are easier to move later.
    fn preference(&self, node: &Node, step: Action) -> u8 {
        match (node.arrival.map(|edge| edge.step), step) {
            (Some(Action::Push(last)), Action::Push(push)) if last.to == push.from => 3,
            (_, Action::PlayPhase) if !self.eager => 2,
            (_, Action::Push(_)) => 1,
            (_, Action::PlayPhase) => 0,
        }
    }

    /// Leases the bytes of one more node and its `edges`, twice over for the lists' growth.
    fn lease_node(&mut self, edges: usize) -> Result<(), Stop> {
        let listed = size_of::<Node>() + 16 + edges * (size_of::<Edge>() + 8);
        self.lease.grow(2 * listed + self.problem.maze.size() / 4)
    }
}

/// Plays `pushes`, whose cells are clear, for as long as the player can walk to them.
fn try_to_play(
    maze: &Maze,
    state: &mut State,
    pushes: &[Shift],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    meter.work(pushes.len() * 5)?;
    for &push in pushes {
        let stance = push.stance(maze);
        let round_the_corner = || {
            let corner = maze.next(state.player, push.direction.opposite());
            maze.neighbours(stance).contains(&corner)
                && corner != Cell::WALL
                && !state.boxes.contains(corner)
        };
        if state.player != stance && !round_the_corner() {
            meter.work(maze.flood_effort())?;
            if !state.region(maze).contains(stance) {
                return Ok(false);
            }
        }
        state.play(&[push]);
    }
    Ok(true)
}
