//! Feature-space search (FESS, by Shoham and Schaeffer).
//!
//! Each position is filed under the best niche reached on the way to it, and the niches take
//! turns, so that one hopeless position that looks good cannot take all the time. Within a niche
//! the lightest path goes first. A haul that an advisor picks weighs nothing.

use super::agenda::Agenda;
use super::hauls::Haul;
use super::knob;
use super::score::{Choice, Niche, Score};
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::NodeId;

/// The positions that a search moves among.
pub trait Terrain {
    /// Scores `node`, and lists its hauls box by box.
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Vec<Choice>,
        budget: &mut Budget,
    ) -> Result<Score, Stop>;

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop>;
    fn show(&self, node: NodeId);
    fn signature(&self, _: NodeId, _: Haul) -> u64 { 0 }
    fn milestone(&self, _: NodeId) {}
}

/// Where a haul leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Dead,
    Open(NodeId),
    Done,
}

/// Each advisor tells whether going from one score to another serves its purpose.
const ADVISORS: [fn(Score, Score) -> bool; 6] = [
    |now, then| then.niche.steps < now.niche.steps && (knob!("PACKC", 0) == 0 || then.niche.regions <= now.niche.regions),
    |now, then| then.niche.regions < now.niche.regions && then.niche.steps <= now.niche.steps,
    |now, then| then.niche.loops < now.niche.loops && is_harmless(now, then),
    |now, then| then.hotspots < now.hotspots && is_harmless(now, then),
    |now, then| then.niche.strays < now.niche.strays && is_harmless(now, then),
    |now, then| then.detail < now.detail && is_harmless(now, then),
];
/// An advisor gives up after naming so many hauls that prove dead.
const MOST_TRIES: usize = 4;

fn is_harmless(now: Score, then: Score) -> bool {
    then.niche.regions <= now.niche.regions && then.niche.steps <= now.niche.steps
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    weight: u32,
    score: Score,
    node: NodeId,
    job: Job,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Expand,
    Follow(Haul),
    Consider(Haul),
    /// Queue the hauls of this weight. Most are never wanted, so none is kept until then.
    Widen(u32),
}

pub struct Fess<T> {
    pub terrain: T,
    agenda: Agenda<Task>,
    expanded: Vec<bool>,
    came: rustc_hash::FxHashMap<NodeId, (NodeId, Haul)>,
    seen: Vec<u64>,
    counts: rustc_hash::FxHashMap<u64, u32>,
    choices: Vec<Choice>,
    lease: Lease,
    pub best: Option<(Score, NodeId)>,
    pub count: usize,
}

impl<T: Terrain> Fess<T> {
    pub fn new(terrain: T, roots: &[NodeId], budget: &Budget) -> Result<Self, Stop> {
        let mut agenda = Agenda::new(budget.lease());
        let niche = Niche { strays: u16::MAX, ..Niche::default() };
        for &node in roots {
            agenda.add(niche, Task { weight: 0, score: Score::default(), node, job: Job::Expand })?;
        }
        let (expanded, choices) = Default::default();
        Ok(Self { terrain, agenda, counts: Default::default(), came: Default::default(), seen: vec![0; 1 << 17], expanded, choices, lease: budget.lease(), best: None, count: 0 })
    }

    /// Searches until the terrain says that it is done (true), or nothing is left (false).
    pub fn run(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        while let Some((niche, task)) = self.agenda.take() {
            let done = match task.job {
                Job::Expand => self.expand(niche, task.node, task.weight, budget)?,
                Job::Follow(haul) => match self.terrain.follow(task.node, haul, budget)? {
                    Arrival::Dead => false,
                    Arrival::Open(node) => { if knob!("LOC", 2) > 0 { self.came.entry(node).or_insert((task.node, haul)); } self.expand(niche, node, task.weight, budget)? }
                    Arrival::Done => true,
                },
                Job::Consider(haul) => {
                    use std::hash::BuildHasher;
                    budget.work(200)?;
                    let key = rustc_hash::FxBuildHasher.hash_one((niche.steps, niche.strays, if knob!("PN", 0) == 0 { (niche.regions, niche.loops) } else { (0, 0) }, self.terrain.signature(task.node, haul)));
                    let count = self.counts.entry(key).or_insert(0);
                    let penalty = if *count == 0 { 0 } else { (count.ilog2() + 1) * knob!("PAT", 0) as u32 };
                    *count += 1;
                    let weight = match knob!("ACC", 0) { 0 => task.weight + penalty, 1 => task.weight - u32::from(penalty == 0) + penalty, _ => task.weight / 2 + 1 + penalty };
                    self.agenda.add(niche, Task { weight, job: Job::Follow(haul), ..task })?;
                    false
                }
                Job::Widen(tier) => self.widen(niche, task, tier, budget).map(|()| false)?,
            };
            if done {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn expand(
        &mut self,
        niche: Niche,
        node: NodeId,
        weight: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if !self.is_first_visit(node)? {
            return Ok(false);
        }
        budget.node(300)?;
        let score = self.terrain.survey(node, &mut self.choices, budget)?;
        self.count += 1;
        if self.best.is_none_or(|best| score < best.0) {
            if self.best.is_some_and(|b| score.niche < b.0.niche) { self.terrain.milestone(node); }
            self.best = Some((score, node));
        }
        let weight = if score.niche < niche { match knob!("RESET", 1) { 0 => weight, 1 => 0, _ => weight / 2 } } else { weight };
        let niche = if knob!("OWN", 0) == 1 && score.niche.steps <= niche.steps && score.niche.strays <= niche.strays { score.niche } else { niche.min(score.niche) };
        let mut weight = weight;
        let nov = knob!("NOV", 1);
        let mut fresh = Vec::new();
        if nov > 0 {
            use std::hash::BuildHasher;
            let base = rustc_hash::FxBuildHasher.hash_one(match knob!("NN", 0) { 0 => niche, 1 => Niche { regions: 0, loops: 0, ..niche }, _ => Niche { regions: score.niche.regions, loops: 0, ..niche } });
            for choice in &self.choices {
                let h = choice.haul;
                let atom = match knob!("ATOM", 0) { 0 => h.to.0 << 16 | h.player.0, 1 => h.to.0 << 16 | h.from.0, _ => h.to.0 };
                let bit = ((base ^ u64::from(atom)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 41) as usize;
                if self.seen[bit / 64] >> (bit % 64) & 1 == 0 { self.seen[bit / 64] |= 1 << (bit % 64); fresh.push(*choice); }
            }
            if nov & 2 != 0 && !fresh.is_empty() { weight = weight.saturating_sub(1); }
            if nov & 8 != 0 && !fresh.is_empty() { weight = 0; }
            if nov & 1 != 0 { fresh.sort_unstable(); if let Some(c) = fresh.first() { self.agenda.add(niche, Task { weight, score: c.score, node, job: Job::Follow(c.haul) })?; } }
            if nov & 4 != 0 { for c in &fresh { self.agenda.add(niche, Task { weight: weight + 1, score: c.score, node, job: Job::Follow(c.haul) })?; } }
        }
        if let Some(best) = self.choices.iter().map(|choice| choice.score).min() {
            let task = Task { weight: weight + 1, score: best, node, job: Job::Widen(1) };
            self.agenda.add(niche, task)?;
        }
        let mut advised = Vec::new();
        for (i, advisor) in ADVISORS.into_iter().enumerate() {
            if knob!("NOADV", 0) >> i & 1 != 0 { continue; }
            for _ in 0..MOST_TRIES {
                let fitting = self.choices.iter().enumerate().filter(|it| advisor(score, it.1.score));
                let Some((index, &choice)) = fitting.min_by_key(|it| it.1.score) else { break };
                if advised.contains(&choice.haul) {
                    break;
                }
                match self.terrain.follow(node, choice.haul, budget)? {
                    Arrival::Dead => drop(self.choices.swap_remove(index)),
                    Arrival::Open(node) => {
                        advised.push(choice.haul);
                        let task = Task { weight, score: choice.score, node, job: Job::Expand };
                        self.agenda.add(niche, task)?;
                        break;
                    }
                    Arrival::Done => return Ok(true),
                }
            }
        }
        Ok(false)
    }

    fn widen(&mut self, niche: Niche, task: Task, tier: u32, budget: &mut Budget) -> Result<(), Stop> {
        let mut old = Vec::new();
        let came = self.came.get(&task.node).copied();
        if let Some((parent, _)) = came {
            self.terrain.survey(parent, &mut self.choices, budget)?;
            old.extend(self.choices.iter().map(|c| (c.haul.from, c.haul.to, c.score.niche.regions)));
            old.sort_unstable();
        }
        let stale = |c: &Choice| came.is_some_and(|(_, h)| h.to == c.haul.from || old.binary_search_by_key(&(c.haul.from, c.haul.to), |o| (o.0, o.1)).is_ok());
        let now = self.terrain.survey(task.node, &mut self.choices, budget)?;
        budget.work(self.choices.len() * 30)?;
        let mut later: Option<(u32, Score)> = None;
        for choices in self.choices.chunk_by_mut(|one, other| one.haul.from == other.haul.from) {
            choices.sort_unstable_by_key(|choice| choice.score);
 let mut ranks = [0u32; 2];
            for choice in choices {
 let st = stale(choice); ranks[st as usize] += 1; let rank = ranks[st as usize];
                let weight = match knob!("TIER", 1) { 0 => 1, 1 => 1 + rank.ilog2(), 5 => rank, 2 => 1 + rank.ilog2() / 2,
                  3 => 1 + rank.ilog2() + u32::from(!is_harmless(now, choice.score)),
                  _ => 1 + rank.ilog2() + 2 * u32::from(choice.score.niche.steps > now.niche.steps) };
                let weight = weight + u32::from(st) * knob!("LOC", 2) as u32;
                if weight == tier {
                    let job = if knob!("PAT", 0) > 0 { Job::Consider(choice.haul) } else { Job::Follow(choice.haul) };
                    self.agenda.add(niche, Task { score: choice.score, job, ..task })?;
                } else if weight > tier && later.is_none_or(|it| (weight, choice.score) < it) {
                    later = Some((weight, choice.score));
                }
            }
        }
        let Some((next, score)) = later else { return Ok(()) };
        let weight = task.weight + next - tier;
        self.agenda.add(niche, Task { weight, score, job: Job::Widen(next), ..task })
    }

    fn is_first_visit(&mut self, node: NodeId) -> Result<bool, Stop> {
        let index = node.0 as usize;
        if let Some(more) = (index + 1).checked_sub(self.expanded.len()) {
            self.lease.reserve(&mut self.expanded, more)?;
            self.expanded.resize(index + 1, false);
        }
        Ok(!std::mem::replace(&mut self.expanded[index], true))
    }
}
