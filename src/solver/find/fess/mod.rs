//! Feature-space search (FESS, by Shoham and Schaeffer).
//!
//! Each position is filed under the best niche reached on the way to it, and the niches take
//! turns, so that one hopeless position that looks good cannot take all the time. Within a niche
//! the lightest path goes first, and a path that reaches a better niche starts there weightless.

mod advisors;
mod agenda;
mod choices;
mod score;

pub use advisors::Temper;
use advisors::{Advisor, Explorer};
use agenda::{Agenda, QueueId};
pub use choices::Choices;
pub use score::{Choice, Niche, Progress, Score};

use super::hauls::Haul;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, NodeId, Store};

/// An advisor gives up after naming so many hauls that prove dead.
const MOST_TRIES: usize = 4;

/// The positions that a search moves among.
pub trait Terrain {
    /// Scores `node`, and replaces `choices` with its hauls, in the order of their boxes' cells.
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        budget: &mut Budget,
    ) -> Result<Score, Stop>;

    fn follow(&mut self, node: NodeId, haul: Haul, budget: &mut Budget) -> Result<Arrival, Stop>;
}

/// Where a haul leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Dead,
    Open(NodeId),
    Done,
}

/// Why a search ended of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    Exhausted,
}

/// Searches from `roots`. It stops as soon as the race has a solution, whoever found it.
pub fn search(
    terrain: &mut impl Terrain,
    temper: Temper,
    roots: &[NodeId],
    budget: &mut Budget,
) -> Result<Ending, Stop> {
    let mut search = Search {
        terrain,
        temper,
        agenda: Agenda::new(budget.lease()),
        explorer: Explorer::new(budget.lease()),
        expanded: Store::new(1, budget.lease()),
        choices: Choices::new(budget.lease()),
        choices_before: Choices::new(budget.lease()),
    };
    let queue = search.agenda.queue(Niche::WORST, budget)?;
    for &node in roots {
        let task = Task { weight: 0, score: Score::default(), node, job: Job::Expand };
        search.agenda.add(queue, task)?;
    }
    while let Some((queue, task)) = search.agenda.take() {
        if budget.race().findings().best_pushes().is_some() {
            return Err(Stop::Over);
        }
        if let Some(ending) = search.perform(queue, task, budget)? {
            return Ok(ending);
        }
    }
    Ok(Ending::Exhausted)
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
    /// Queue the hauls that weigh `tier`. Most are never wanted, so none is kept until then.
    Widen {
        tier: u32,
        after: Option<Detour>,
    },
}

/// How a position was reached, if not by an advisor's pick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Detour {
    parent: NodeId,
    moved: Cell,
}

struct Search<'a, T> {
    terrain: &'a mut T,
    temper: Temper,
    agenda: Agenda<Task>,
    explorer: Explorer,
    expanded: Store<0>,
    choices: Choices,
    choices_before: Choices,
}

impl<T: Terrain> Search<'_, T> {
    fn perform(
        &mut self,
        queue: QueueId,
        task: Task,
        budget: &mut Budget,
    ) -> Result<Option<Ending>, Stop> {
        budget.work(200)?;
        match task.job {
            Job::Expand => self.expand(queue, task, None, budget),
            Job::Follow(haul) => match self.terrain.follow(task.node, haul, budget)? {
                Arrival::Dead => Ok(None),
                Arrival::Done => Ok(Some(Ending::Done)),
                Arrival::Open(node) => {
                    let detour = Detour { parent: task.node, moved: haul.to };
                    self.expand(queue, Task { node, ..task }, Some(detour), budget)
                }
            },
            Job::Widen { tier, after } => {
                self.widen(queue, task, tier, after, budget).map(|()| None)
            }
        }
    }

    /// Files the task's node, and queues what the advisors pick and a task for all the rest.
    fn expand(
        &mut self,
        mut queue: QueueId,
        Task { node, mut weight, .. }: Task,
        after: Option<Detour>,
        budget: &mut Budget,
    ) -> Result<Option<Ending>, Stop> {
        if self.expanded.find(&[node.0]).is_some() {
            return Ok(None);
        }
        self.expanded.add(&[node.0], [], budget)?;
        budget.node(500)?;
        let now = self.terrain.survey(node, &mut self.choices, budget)?;
        let Some(best) = self.choices.iter().map(|choice| choice.score).min() else {
            return Ok(None);
        };
        if now.niche < self.agenda.niche(queue) {
            (queue, weight) = (self.agenda.queue(now.niche, budget)?, 0);
        }
        if let Some(Choice { score, haul }) = self.explorer.discover(queue, &self.choices)? {
            match self.temper {
                Temper::Curious => weight = 0,
                _ => {
                    self.agenda.add(queue, Task { weight, score, node, job: Job::Follow(haul) })?
                }
            }
        }
        let job = Job::Widen { tier: 1, after };
        self.agenda.add(queue, Task { weight: weight + 1, score: best, node, job })?;
        for advisor in Advisor::ALL {
            match self.consult(advisor, node, now, budget)? {
                Some((Arrival::Open(node), score)) => {
                    self.agenda.add(queue, Task { weight, score, node, job: Job::Expand })?;
                }
                Some((Arrival::Done, _)) => return Ok(Some(Ending::Done)),
                Some((Arrival::Dead, _)) | None => {}
            }
        }
        Ok(None)
    }

    /// Follows the best haul that `advisor` approves of and that is not dead.
    fn consult(
        &mut self,
        advisor: Advisor,
        node: NodeId,
        now: Score,
        budget: &mut Budget,
    ) -> Result<Option<(Arrival, Score)>, Stop> {
        for _ in 0..MOST_TRIES {
            budget.work(self.choices.len() * 4)?;
            let choices = self.choices.iter().enumerate();
            let approved = choices.filter(|it| advisor.approves(self.temper, now, it.1.score));
            let Some((index, &choice)) = approved.min_by_key(|it| it.1.score) else { break };
            match self.terrain.follow(node, choice.haul, budget)? {
                Arrival::Dead => self.choices.strike(index),
                arrival => return Ok(Some((arrival, choice.score))),
            }
        }
        Ok(None)
    }

    /// Queues the node's hauls that weigh `tier`, and a task for the heavier ones.
    fn widen(
        &mut self,
        queue: QueueId,
        task: Task,
        tier: u32,
        after: Option<Detour>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.terrain.survey(task.node, &mut self.choices, budget)?;
        self.choices_before.clear();
        if let Some(Detour { parent, .. }) = after {
            self.terrain.survey(parent, &mut self.choices_before, budget)?;
        }
        let mut lightest_left: Option<(u32, Score)> = None;
        let moved = after.map(|detour| detour.moved);
        for (weight, Choice { score, haul }) in self.choices.weigh(&mut self.choices_before, moved)
        {
            budget.work(60)?;
            if weight == tier {
                self.agenda.add(queue, Task { score, job: Job::Follow(haul), ..task })?;
            } else if weight > tier && lightest_left.is_none_or(|least| (weight, score) < least) {
                lightest_left = Some((weight, score));
            }
        }
        let Some((next, score)) = lightest_left else { return Ok(()) };
        let job = Job::Widen { tier: next, after };
        self.agenda.add(queue, Task { weight: task.weight + next - tier, score, job, ..task })
    }
}
