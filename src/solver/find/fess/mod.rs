//! Feature-space search (FESS, by Shoham and Schaeffer).
//!
//! Each position is filed under the best feature cell reached on the way to it, and the feature
//! cells take turns, so that one hopeless position that looks good cannot take all the time. Within
//! a feature cell the lightest path goes first, and a path that reaches a better feature cell
//! starts there weightless.

mod advisors;
mod choices;
mod feature_space;
mod score;

use std::ops::ControlFlow::{self, Break, Continue};

pub use advisors::Policy;
use advisors::{Advisor, Explorer};
pub use choices::Choices;
use feature_space::{FeatureSpace, QueueId};
pub use score::{Choice, FeatureCell, Progress, Score};

use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{MacroMove, NodeId, Store};

/// An advisor gives up after naming so many macro moves that prove dead.
const MOST_TRIES: usize = 4;

/// The positions that a search moves among.
pub trait SearchSpace {
    /// Scores `node`, and replaces `choices` with its macro moves, in the order of their boxes'
    /// cells.
    fn survey(
        &mut self,
        node: NodeId,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<Score, Stop>;

    fn follow(
        &mut self,
        node: NodeId,
        macro_move: MacroMove,
        meter: &mut Meter,
    ) -> Result<Arrival, Stop>;
}

/// Where a macro move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Dead,
    Open(NodeId),
    Done,
}

/// Searches from `roots` until it is done or has no position left. It stops as soon as `findings`
/// have a solution, whoever found it.
pub fn search(
    space: &mut impl SearchSpace,
    policy: Policy,
    roots: &[NodeId],
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut search = Search {
        space,
        policy,
        feature_space: FeatureSpace::new(meter.lease()),
        explorer: Explorer::new(meter.lease()),
        expanded: Store::new(1, meter.lease()),
        choices: Choices::new(meter.lease()),
    };
    let queue = search.feature_space.queue(FeatureCell::WORST, meter)?;
    for &node in roots {
        let task = Pending { weight: 0, score: Score::default(), node, job: Job::Expand };
        search.feature_space.add(queue, task)?;
    }
    while let Some((queue, task)) = search.feature_space.take() {
        if findings.best_pushes().is_some() {
            return Err(Stop::Over);
        }
        if search.perform(queue, task, meter)?.is_break() {
            break;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    weight: u32,
    score: Score,
    node: NodeId,
    job: Job,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Expand,
    Follow(MacroMove),
    /// Queue the macro moves that weigh `tier`. Most are never wanted, so none is kept until then.
    Widen {
        tier: u32,
    },
}

struct Search<'a, T> {
    space: &'a mut T,
    policy: Policy,
    feature_space: FeatureSpace<Pending>,
    explorer: Explorer,
    expanded: Store<0>,
    choices: Choices,
}

impl<T: SearchSpace> Search<'_, T> {
    /// It breaks if the search is done.
    fn perform(
        &mut self,
        queue: QueueId,
        task: Pending,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Stop> {
        meter.work(200)?;
        match task.job {
            Job::Expand => self.expand(queue, task, meter),
            Job::Follow(macro_move) => match self.space.follow(task.node, macro_move, meter)? {
                Arrival::Dead => Ok(Continue(())),
                Arrival::Done => Ok(Break(())),
                Arrival::Open(node) => self.expand(queue, Pending { node, ..task }, meter),
            },
            Job::Widen { tier } => self.widen(queue, task, tier, meter).map(Continue),
        }
    }

    /// Files the task's node, and queues what the advisors pick and a task for all the rest.
    fn expand(
        &mut self,
        mut queue: QueueId,
        Pending { node, mut weight, .. }: Pending,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Stop> {
        if self.expanded.find(&[node.0]).is_some() {
            return Ok(Continue(()));
        }
        self.expanded.add(&[node.0], [], meter)?;
        meter.node(500)?;
        let now = self.space.survey(node, &mut self.choices, meter)?;
        let Some(best) = self.choices.list.iter().map(|choice| choice.score).min() else {
            return Ok(Continue(()));
        };
        if now.feature_cell < self.feature_space.feature_cell(queue) {
            (queue, weight) = (self.feature_space.queue(now.feature_cell, meter)?, 0);
        }
        if let Some(Choice { score, macro_move }) =
            self.explorer.discover(queue, &self.choices.list)?
        {
            match self.policy {
                Policy::Curious => weight = 0,
                _ => self
                    .feature_space
                    .add(queue, Pending { weight, score, node, job: Job::Follow(macro_move) })?,
            }
        }
        let job = Job::Widen { tier: 1 };
        self.feature_space.add(queue, Pending { weight: weight + 1, score: best, node, job })?;
        for advisor in Advisor::ALL {
            match self.consult(advisor, node, now, meter)? {
                Some((Arrival::Open(node), score)) => {
                    self.feature_space
                        .add(queue, Pending { weight, score, node, job: Job::Expand })?;
                }
                Some((Arrival::Done, _)) => return Ok(Break(())),
                Some((Arrival::Dead, _)) | None => {}
            }
        }
        Ok(Continue(()))
    }

    /// Follows the best macro move that `advisor` approves of and that is not dead.
    fn consult(
        &mut self,
        advisor: Advisor,
        node: NodeId,
        now: Score,
        meter: &mut Meter,
    ) -> Result<Option<(Arrival, Score)>, Stop> {
        for _ in 0..MOST_TRIES {
            meter.work(self.choices.list.len() * 4)?;
            let choices = self.choices.list.iter().enumerate();
            let approved = choices.filter(|it| advisor.approves(self.policy, now, it.1.score));
            let Some((index, &choice)) = approved.min_by_key(|it| it.1.score) else { break };
            match self.space.follow(node, choice.macro_move, meter)? {
                Arrival::Dead => _ = self.choices.list.swap_remove(index),
                arrival => return Ok(Some((arrival, choice.score))),
            }
        }
        Ok(None)
    }

    /// Queues the node's macro moves that weigh `tier`, and a task for the heavier ones.
    fn widen(
        &mut self,
        queue: QueueId,
        task: Pending,
        tier: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.space.survey(task.node, &mut self.choices, meter)?;
        let mut lightest_left: Option<(u32, Score)> = None;
        for (weight, Choice { score, macro_move }) in self.choices.weigh() {
            meter.work(60)?;
            if weight == tier {
                self.feature_space
                    .add(queue, Pending { score, job: Job::Follow(macro_move), ..task })?;
            } else if weight > tier && lightest_left.is_none_or(|least| (weight, score) < least) {
                lightest_left = Some((weight, score));
            }
        }
        let Some((next, score)) = lightest_left else { return Ok(()) };
        let job = Job::Widen { tier: next };
        self.feature_space
            .add(queue, Pending { weight: task.weight + next - tier, score, job, ..task })
    }
}
