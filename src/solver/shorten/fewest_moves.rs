//! A beam search over a section, for the fewest moves.
//!
//! No bound on walking is tight enough for A*. So the search goes one action at a time, and each
//! layer keeps the few states that promise the shortest whole: the moves so far, those that the
//! schedule still needs, and a guess for each push that the free boxes still need.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::schedule::Schedule;
use super::section::{Action, Section};
use crate::rules::Metric;
use crate::solver::bounds::Matching;
use crate::solver::length::Length;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, Shift, State, Walker, Way};

/// Prospects are counted in this many parts of a move.
const PARTS: u32 = 16;
/// Each search guesses anew what a free push will cost, as a part of what one costs now.
const PRICE_PERCENT: RangeInclusive<u32> = 50..=125;

/// What a search may try.
#[derive(Clone, Copy)]
pub struct Beam {
    pub metric: Metric,
    /// The states that each layer keeps.
    pub width: usize,
    /// What the section takes now.
    pub length: Length,
    /// The moves and the pushes that a result may add to that.
    pub spare_moves: u32,
    pub spare_pushes: u32,
    /// A push that it must do without.
    pub avoided: Option<Shift>,
    pub tie_break: TieBreak,
}

/// Which of two equally short ways is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TieBreak {
    /// So that a solution keeps changing even when it gets no shorter.
    Random,
    /// The one with fewer box lines, and then fewer box changes.
    Straight,
}

/// An action that may be taken from a node of the last layer.
#[derive(Clone, Copy)]
struct Candidate {
    parent: usize,
    action: Action,
    length: Length,
    prospect: u32,
    tie: u32,
}

struct Node {
    /// All the boxes, free or not.
    state: State,
    phase: usize,
    /// The fingerprint of the phase and the free boxes.
    print: u64,
    length: Length,
    tie: u32,
    last_push: Option<Shift>,
    /// Its place in `links`; `None` at the start.
    link: Option<usize>,
}

struct Search<'a, 'w> {
    problem: Problem<'a>,
    section: &'w Section,
    schedule: Schedule,
    beam: Beam,
    walker: &'w mut Walker<'a>,
    rng: &'w mut ChaCha8Rng,
    /// A guess at the moves that one push of a free box causes, in [`PARTS`].
    price: u32,
    /// One for each pause.
    matchings: Vec<Matching>,
    /// The shortest length with which each state was expanded.
    closed: FxHashMap<(u64, Cell), Length>,
    /// For each node, the one before and the action from there.
    links: Vec<(Option<usize>, Action)>,
    candidates: Vec<Candidate>,
    best: Option<(Length, u32, Option<usize>)>,
    shifts: Vec<Shift>,
    lease: Lease,
}

/// The shortest way through `section` that `beam` finds: new pushes for its window, and their
/// length up to the exit.
pub fn fewest_moves<'a>(
    problem: Problem<'a>,
    section: &Section,
    beam: Beam,
    walker: &mut Walker<'a>,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<(Vec<Shift>, Length)>, Stop> {
    let schedule = Schedule::new(problem.maze, section, walker, meter)?;
    let caused = beam.length.moves() - schedule.timings[0].moves_from(section.start.player);
    let usual_price = PARTS * caused / section.free_pushes.len().max(1) as u32;
    let price = (usual_price * rng.random_range(PRICE_PERCENT) / 100).max(PARTS);
    let mut search = Search {
        problem,
        section,
        schedule,
        beam,
        walker,
        rng,
        price,
        matchings: section.distances.iter().map(Matching::new).collect(),
        closed: FxHashMap::default(),
        links: Vec::new(),
        candidates: Vec::new(),
        best: None,
        shifts: Vec::new(),
        lease: meter.lease(),
    };
    let boxes = &section.start.boxes | &section.phases[0].fixed;
    let (state, length) = (State { boxes, player: section.start.player }, Length::default());
    let mut layer =
        vec![Node { state, phase: 0, print: 0, length, tie: 0, last_push: None, link: None }];
    while !layer.is_empty() {
        for (index, node) in layer.iter().enumerate() {
            search.expand(index, node, meter)?;
        }
        layer = search.next_layer(&layer, meter)?;
    }
    Ok(search.best.map(|(length, _, link)| (search.pushes_to(link), length)))
}

impl Search<'_, '_> {
    fn expand(&mut self, index: usize, node: &Node, meter: &mut Meter) -> Result<(), Stop> {
        let (maze, section) = (self.problem.maze, self.section);
        let (phase, distances) = (&section.phases[node.phase], &section.distances[node.phase]);
        meter.node(150 + maze.flood_effort())?;
        let free = State { boxes: &node.state.boxes - &phase.fixed, player: node.state.player };
        let Some(left) = self.matchings[node.phase].bound(distances, &free, meter)? else {
            return Ok(());
        };
        let region = node.state.region(maze);
        self.walker.set_out_from(free.player);
        Way::Push.list_shifts(maze, &free.boxes, &region, distances.live(), &mut self.shifts);
        while let Some(push) = self.shifts.pop() {
            meter.work(40 + 8 * distances.targets().len())?;
            if Some(push) != self.beam.avoided
                && let Some(left) = self.matchings[node.phase].bound_after_shift(distances, push)
            {
                self.propose(index, node, Action::Push(push), left, meter)?;
            }
        }
        let entrance = self.schedule.timings[node.phase].entrance;
        if entrance.is_some_and(|cell| !region.contains(cell)) {
            return Ok(());
        }
        match phase.pushes.last() {
            None if left == 0 => self.finish(node, entrance, meter),
            Some(last) if !free.boxes.intersects(&phase.swept) => {
                let (free, next) = (State { player: last.player, ..free }, node.phase + 1);
                match self.matchings[next].bound(&section.distances[next], &free, meter)? {
                    Some(left) => self.propose(index, node, Action::PlayPhase, left, meter),
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    /// Makes `action` a candidate if it may be good enough. The free boxes then need `left` pushes.
    fn propose(
        &mut self,
        parent: usize,
        node: &Node,
        action: Action,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (pushes, phase) = action.outcome(self.section, node.phase);
        let (first, last, timing) =
            (pushes[0], pushes[pushes.len() - 1], &self.schedule.timings[phase]);
        let walking =
            if phase == node.phase { 0 } else { self.schedule.timings[node.phase].walking };
        let length = node.length + Length::of_pushes(pushes.len() as u32) + self.walk(walking);
        if length.pushes() + timing.pushes_left + left
            > self.beam.length.pushes() + self.beam.spare_pushes
        {
            return Ok(());
        }
        let scheduled = timing.moves_from(last.player);
        let least = length.moves() + scheduled.max(timing.pushes_left + left);
        let Some(most) = self.most_moves().checked_sub(least) else { return Ok(()) };
        let stance = first.stance(self.problem.maze);
        if let Some(steps) = self.walker.steps_to(stance, most, &node.state.boxes, meter)? {
            let length = length + self.walk(steps);
            let prospect = PARTS * (length.moves() + scheduled) + self.price * left;
            let tie = match self.beam.tie_break {
                TieBreak::Random => self.rng.random(),
                TieBreak::Straight => node.tie + kink(node.last_push, first),
            };
            self.candidates.push(Candidate { parent, action, length, prospect, tie });
        }
        Ok(())
    }

    /// The best candidates that are new and alive.
    fn next_layer(&mut self, layer: &[Node], meter: &mut Meter) -> Result<Vec<Node>, Stop> {
        let (mut next, mut candidates) = (Vec::new(), std::mem::take(&mut self.candidates));
        meter.work(50 + candidates.len() * 30)?;
        candidates.sort_unstable_by_key(|it| u64::from(it.prospect) << 32 | u64::from(it.tie));
        for candidate in candidates.drain(..) {
            if next.len() < self.beam.width {
                next.extend(self.follow(&layer[candidate.parent], candidate, meter)?);
            }
        }
        self.candidates = candidates;
        self.lease.grow(next.len() * 200)?;
        Ok(next)
    }

    fn follow(
        &mut self,
        parent: &Node,
        Candidate { action, mut length, tie, .. }: Candidate,
        meter: &mut Meter,
    ) -> Result<Option<Node>, Stop> {
        meter.work(60)?;
        let (pushes, phase) = action.outcome(self.section, parent.phase);
        let last = pushes[pushes.len() - 1];
        let print = parent.print ^ action.fingerprint(parent.phase);
        if self.closed.get(&(print, last.player)).is_some_and(|&known| known <= length) {
            return Ok(None);
        }
        let (mut state, timing) =
            (parent.state.after(pushes[0]), &self.schedule.timings[parent.phase]);
        if phase == parent.phase {
            if self.problem.is_fatal(last, &state) {
                return Ok(None);
            }
        } else if (&parent.state.boxes - &self.section.phases[parent.phase].fixed)
            .intersects(&timing.trodden)
        {
            let most = self.most_moves();
            let Some(steps) = self.walker.follow(&mut state, &pushes[1..], None, most, meter)?
            else {
                return Ok(None);
            };
            length = length + self.walk(steps - timing.walking);
        } else {
            state.play(&pushes[1..]);
        }
        self.closed.insert((print, last.player), length);
        self.links.push((parent.link, action));
        let link = Some(self.links.len() - 1);
        Ok(Some(Node { state, phase, print, length, tie, last_push: Some(last), link }))
    }

    fn finish(&mut self, node: &Node, exit: Option<Cell>, meter: &mut Meter) -> Result<(), Stop> {
        let Some(most) = self.most_moves().checked_sub(node.length.moves()) else { return Ok(()) };
        let exit = exit.unwrap_or(node.state.player);
        if let Some(steps) = self.walker.steps_to(exit, most, &node.state.boxes, meter)? {
            let finish = (node.length + self.walk(steps), node.tie, node.link);
            self.best = Some(self.best.map_or(finish, |best| best.min(finish)));
        }
        Ok(())
    }

    fn most_moves(&self) -> u32 {
        let allowed = self.beam.length.moves() + self.beam.spare_moves;
        self.best.map_or(allowed, |(length, ..)| length.moves())
    }

    fn walk(&self, steps: u32) -> Length {
        Length::of_walk(self.beam.metric, steps)
    }

    fn pushes_to(&self, link: Option<usize>) -> Vec<Shift> {
        let links = std::iter::successors(link, |&link| self.links[link].0);
        let actions: Vec<Action> = links.map(|link| self.links[link].1).collect();
        self.section.pushes(actions.into_iter().rev())
    }
}

/// What `push` adds after `last`: a box line outweighs any number of box changes.
fn kink(last: Option<Shift>, push: Shift) -> u32 {
    match last.filter(|last| last.to == push.from) {
        Some(last) if last.direction == push.direction => 0,
        Some(_) => 1 << 16,
        None => (1 << 16) + 1,
    }
}
