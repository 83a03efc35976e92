//! The search for a way through a section, which pushes a free box or plays the next phase.
//!
//! For the fewest pushes it is A*. No bound on walking is tight enough for that, so for the fewest
//! moves it is a beam: it goes one action at a time, and each layer keeps the few states that
//! promise the shortest whole. Most edges are never followed, so a state is built and tested only
//! when its edge is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::schedule::Schedule;
use super::section::{Action, Section};
use crate::rules::Metric;
use crate::solver::bounds::Matching;
use crate::solver::deadlocks::Destination;
use crate::solver::length::Length;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Walker};

/// What a search may try.
#[derive(Clone, Copy)]
pub struct Terms {
    /// A result has at most so many pushes, and so many moves.
    pub most_pushes: u32,
    pub most_moves: u32,
    /// A push that it must do without.
    pub avoided: Option<Shift>,
    /// What each push that the free boxes still need is taken to cost, in hundredths of what one
    /// costs in the list. More finds a way sooner, but not the shortest.
    pub greed: u32,
}

/// How a search counts walking. Without one, each push is one move and nothing else is.
pub struct Beam<'w, 'a> {
    pub metric: Metric,
    pub walker: &'w mut Walker<'a>,
    /// The moves that the section takes now.
    pub moves: u32,
    /// The states that each layer keeps.
    pub width: usize,
    /// Whether ties go to fewer box lines and box changes. If not they fall at random, so that a
    /// solution keeps changing even when it gets no shorter.
    pub straightens: bool,
}

/// An action from an expanded node, and what the way then amounts to.
#[derive(Clone, Copy)]
struct Edge {
    parent: usize,
    action: Action,
    length: Length,
    tie: u32,
}

/// An edge's layer, its prospect and its tie.
type Rank = (u32, u32, u32);

struct Node {
    /// All the boxes, free or not.
    state: State,
    region: CellSet,
    phase: usize,
    /// The fingerprint of the phase and the free boxes.
    print: u64,
    length: Length,
    arrival: Option<Edge>,
}

struct Search<'s, 'w, 'a> {
    maze: &'s Maze,
    destination: Destination<'s>,
    section: &'s Section,
    schedule: Schedule,
    terms: Terms,
    beam: Option<Beam<'w, 'a>>,
    rng: &'s mut ChaCha8Rng,
    /// A guess at the moves that one push of a free box causes, in hundredths.
    price: u32,
    /// Whether the free boxes move as early as they can, or as late.
    eager: bool,
    /// One for each pause.
    matchings: Vec<Matching>,
    /// The expanded nodes, and an index of them.
    nodes: Vec<Node>,
    closed: HashTable<usize>,
    edges: Vec<Edge>,
    /// Edges by their rank, and then the newest first.
    open: BinaryHeap<(Reverse<Rank>, u32)>,
    /// The layer in hand, and its first node. A* has only one.
    layer: (u32, usize),
    shifts: Vec<Shift>,
    /// The edges of the node in hand, each with its prospect.
    offshoots: Vec<(Edge, u32)>,
    lease: Lease,
}

/// The shortest way through `section` that is found within `terms`: new pushes for its window, and
/// their length up to the exit.
pub fn search(
    (maze, destination): (&Maze, Destination),
    section: &Section,
    terms: Terms,
    mut beam: Option<Beam>,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<(Vec<Shift>, Length)>, Stop> {
    let schedule = Schedule::new(maze, section, beam.as_mut().map(|it| &mut *it.walker), meter)?;
    let scheduled = schedule.timings[0].moves_from(section.start.player);
    let price = beam.as_ref().map_or(terms.greed, |beam| {
        terms.greed * (beam.moves - scheduled) / section.free_pushes.len().max(1) as u32
    });
    let mut search = Search {
        maze,
        destination,
        section,
        schedule,
        terms,
        beam,
        price: price.max(100),
        eager: rng.random(),
        rng,
        matchings: section.distances.iter().map(Matching::new).collect(),
        nodes: Vec::new(),
        closed: HashTable::new(),
        edges: Vec::new(),
        open: BinaryHeap::new(),
        layer: (0, 0),
        shifts: Vec::new(),
        offshoots: Vec::new(),
        lease: meter.lease(),
    };
    let state = State { boxes: &section.start.boxes | &section.phases[0].fixed, ..section.start };
    let (region, length) = (state.region(maze), Length::default());
    let mut next = Some(Node { state, region, phase: 0, print: 0, length, arrival: None });
    let mut best: Option<(Length, u32, usize)> = None;
    while let Some(node) = next {
        if let Some(length) = search.expand(&node, meter)? {
            let finish = (length, node.arrival.map_or(0, |edge| edge.tie), search.nodes.len());
            best = Some(best.map_or(finish, |best| best.min(finish)));
            search.terms.most_moves = length.moves();
        }
        search.close(node)?;
        next = if best.is_some() && search.beam.is_none() { None } else { search.next(meter)? };
    }
    Ok(best.map(|(length, _, node)| (search.pushes_to(node), length)))
}

impl Search<'_, '_, '_> {
    /// Lists the offshoots of `node`. If it finishes the section, that way's length is returned.
    fn expand(&mut self, node: &Node, meter: &mut Meter) -> Result<Option<Length>, Stop> {
        let (maze, section) = (self.maze, self.section);
        let (phase, distances) = (&section.phases[node.phase], &section.distances[node.phase]);
        meter.node(300 + maze.flood_effort())?;
        let free = State { boxes: &node.state.boxes - &phase.fixed, player: node.state.player };
        let Some(left) = self.matchings[node.phase].bound(distances, &free, meter)? else {
            return Ok(None);
        };
        self.beam.iter_mut().for_each(|beam| beam.walker.set_out_from(free.player));
        let (way, live) = (distances.way(), distances.live());
        way.list_shifts(maze, &free.boxes, &node.region, live, &mut self.shifts);
        meter.work(self.shifts.len() * (50 + 10 * distances.targets().len()))?;
        while let Some(push) = self.shifts.pop() {
            let print = node.print ^ Action::Push(push).fingerprint(node.phase);
            if Some(push) != self.terms.avoided
                && !self.is_closed(print, push.player, node.length)
                && let Some(left) =
                    self.matchings[node.phase].bound_after(distances, distances.places(push))
            {
                self.propose(node, Action::Push(push), left, meter)?;
            }
        }
        let entrance = self.schedule.timings[node.phase].entrance;
        if entrance.is_some_and(|cell| !node.region.contains(cell)) {
            return Ok(None);
        }
        match phase.pushes.last() {
            None if left == 0 => {
                return self.walk(node, entrance.unwrap_or(free.player), node.length, 0, meter);
            }
            Some(last) if !free.boxes.intersects(&phase.swept) => {
                let (free, next) = (State { player: last.player, ..free }, node.phase + 1);
                let left = self.matchings[next].bound(&section.distances[next], &free, meter)?;
                left.map(|left| self.propose(node, Action::PlayPhase, left, meter)).transpose()?;
            }
            _ => {}
        }
        Ok(None)
    }

    /// `length` with the walk from `node` to `target`, if that leaves room for `later` moves.
    fn walk(
        &mut self,
        node: &Node,
        target: Cell,
        length: Length,
        later: u32,
        meter: &mut Meter,
    ) -> Result<Option<Length>, Stop> {
        let Some(Beam { metric, walker, .. }) = &mut self.beam else { return Ok(Some(length)) };
        let Some(most) = self.terms.most_moves.checked_sub(length.moves() + later) else {
            return Ok(None);
        };
        let steps = walker.steps_to(target, most, &node.state.boxes, meter)?;
        Ok(steps.map(|steps| length + Length::of_walk(*metric, steps)))
    }

    /// Makes `action` an offshoot if it may be good enough. The free boxes then need `left` pushes.
    fn propose(
        &mut self,
        node: &Node,
        action: Action,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (pushes, phase) = action.outcome(self.section, node.phase);
        let (first, last) = (pushes[0], pushes[pushes.len() - 1]);
        let mut length = node.length + Length::of_pushes(pushes.len() as u32);
        if let (Some(beam), Action::PlayPhase) = (&self.beam, action) {
            let walking = self.schedule.timings[node.phase].walking;
            length = length + Length::of_walk(beam.metric, walking);
        }
        let timing = &self.schedule.timings[phase];
        let (scheduled, pushes_left) = (timing.moves_from(last.player), timing.pushes_left + left);
        let (stance, later) = (first.stance(self.maze), scheduled.max(pushes_left));
        if length.pushes() + pushes_left <= self.terms.most_pushes
            && let Some(length) = self.walk(node, stance, length, later, meter)?
        {
            let tie = match &self.beam {
                Some(Beam { straightens: true, .. }) => self.kinks(node, first),
                Some(_) => self.rng.random(),
                None => 0,
            };
            let prospect = 100 * (length.moves() + scheduled) + self.price * left;
            self.offshoots.push((Edge { parent: self.nodes.len(), action, length, tie }, prospect));
        }
        Ok(())
    }

    /// The kinks of the way through `node` and `push`. A box line outweighs any box changes.
    fn kinks(&self, node: &Node, push: Shift) -> u32 {
        let Some(Edge { parent, action, tie, .. }) = node.arrival else { return 0 };
        let (pushes, _) = action.outcome(self.section, self.nodes[parent].phase);
        tie + match pushes.last().filter(|last| last.to == push.from) {
            Some(last) if last.direction == push.direction => 0,
            Some(_) => 1 << 16,
            None => (1 << 16) + 1,
        }
    }

    /// Stores `node`, and queues its offshoots. Among equals, going on with the box just pushed
    /// comes first, as whole runs are easier to move later.
    fn close(&mut self, node: Node) -> Result<(), Stop> {
        // The lists grow by doubling.
        let listed = size_of::<Node>() + 16 + self.offshoots.len() * (size_of::<Edge>() + 16);
        self.lease.grow(2 * listed + self.maze.size() / 4)?;
        self.offshoots.shuffle(self.rng);
        self.offshoots.sort_by_key(|(edge, _)| {
            match (node.arrival.map(|it| it.action), edge.action) {
                (Some(Action::Push(last)), Action::Push(push)) if last.to == push.from => 3,
                (_, Action::PlayPhase) if !self.eager => 2,
                (_, Action::Push(_)) => 1,
                (_, Action::PlayPhase) => 0,
            }
        });
        let layer = self.layer.0 + u32::from(self.beam.is_some());
        for (edge, prospect) in self.offshoots.drain(..) {
            self.open.push((Reverse((layer, prospect, edge.tie)), self.edges.len() as u32));
            self.edges.push(edge);
        }
        let index = self.nodes.len();
        self.nodes.push(node);
        let print = |&index: &usize| self.nodes[index].print;
        self.closed.insert_unique(print(&index), index, print);
        Ok(())
    }

    fn is_closed(&self, print: u64, player: Cell, length: Length) -> bool {
        let is_as_good = |node: &Node| match self.beam {
            Some(_) => node.state.player == player && node.length <= length,
            None => node.region.contains(player),
        };
        let same =
            |&index: &usize| self.nodes[index].print == print && is_as_good(&self.nodes[index]);
        self.closed.find(print, same).is_some()
    }

    /// Follows open edges until one leads somewhere new and alive.
    fn next(&mut self, meter: &mut Meter) -> Result<Option<Node>, Stop> {
        while let Some((Reverse((layer, ..)), edge)) = self.open.pop() {
            meter.work(60)?;
            if layer > self.layer.0 {
                self.layer = (layer, self.nodes.len());
            }
            if self.beam.as_ref().is_none_or(|beam| self.nodes.len() - self.layer.1 < beam.width)
                && let Some(node) = self.follow(self.edges[edge as usize], meter)?
            {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn follow(&mut self, edge: Edge, meter: &mut Meter) -> Result<Option<Node>, Stop> {
        let (maze, parent, mut length) = (self.maze, &self.nodes[edge.parent], edge.length);
        meter.work(40 + maze.size() / 16)?;
        let (pushes, phase) = edge.action.outcome(self.section, parent.phase);
        let print = parent.print ^ edge.action.fingerprint(parent.phase);
        if self.is_closed(print, pushes[pushes.len() - 1].player, length) {
            return Ok(None);
        }
        let (mut state, rest) = (parent.state.after(pushes[0]), &pushes[1..]);
        let timing = &self.schedule.timings[parent.phase];
        let free = || &parent.state.boxes - &self.section.phases[parent.phase].fixed;
        let is_alive = match (edge.action, &mut self.beam) {
            (Action::Push(push), _) => !self.destination.is_fatal(maze, push, &state.boxes),
            (Action::PlayPhase, None) => state.try_to_play(maze, rest, meter)?,
            (Action::PlayPhase, Some(beam)) if free().intersects(&timing.trodden) => {
                let steps =
                    beam.walker.follow(&mut state, rest, None, self.terms.most_moves, meter)?;
                let detour = steps.map_or(0, |steps| steps - timing.walking);
                length = length + Length::of_walk(beam.metric, detour);
                steps.is_some()
            }
            (Action::PlayPhase, Some(_)) => {
                state.play(rest);
                true
            }
        };
        let arrival = Some(edge);
        Ok(is_alive.then(|| Node {
            region: state.region(maze),
            state,
            phase,
            print,
            length,
            arrival,
        }))
    }

    fn pushes_to(&self, node: usize) -> Vec<Shift> {
        let arrival = |node: usize| self.nodes[node].arrival;
        let edges = std::iter::successors(arrival(node), |edge| arrival(edge.parent));
        let actions: Vec<Action> = edges.map(|edge| edge.action).collect();
        self.section.pushes(actions.into_iter().rev())
    }
}
