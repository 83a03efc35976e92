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
    /// Queue the hauls of this weight. Most are never wanted, so none is kept until then.
    Widen(u32),
}

pub struct Fess<T> {
    pub terrain: T,
    agenda: Agenda<Task>,
    expanded: Vec<bool>,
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
        Ok(Self { terrain, agenda, expanded, choices, lease: budget.lease(), best: None, count: 0 })
    }

    /// Searches until the terrain says that it is done (true), or nothing is left (false).
    pub fn run(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        while let Some((niche, task)) = self.agenda.take() {
            let done = match task.job {
                Job::Expand => self.expand(niche, task.node, task.weight, budget)?,
                Job::Follow(haul) => match self.terrain.follow(task.node, haul, budget)? {
                    Arrival::Dead => false,
                    Arrival::Open(node) => self.expand(niche, node, task.weight, budget)?,
                    Arrival::Done => true,
                },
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
            self.best = Some((score, node));
        }
        let niche = niche.min(score.niche);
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
        let now = self.terrain.survey(task.node, &mut self.choices, budget)?;
        budget.work(self.choices.len() * 30)?;
        let mut later: Option<(u32, Score)> = None;
        for choices in self.choices.chunk_by_mut(|one, other| one.haul.from == other.haul.from) {
            choices.sort_unstable_by_key(|choice| choice.score);
            for (rank, choice) in (1u32..).zip(choices) {
                let weight = match knob!("TIER", 1) { 0 => 1, 1 => 1 + rank.ilog2(), 2 => 1 + rank.ilog2() / 2,
                  3 => 1 + rank.ilog2() + u32::from(!is_harmless(now, choice.score)),
                  _ => 1 + rank.ilog2() + 2 * u32::from(choice.score.niche.steps > now.niche.steps) };
                if weight == tier {
                    let job = Job::Follow(choice.haul);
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
