//! What to tell the player. Nothing here knows of terminals.
//!
//! A [`Coach`] is plain data that answers at once from what it knows. It hands a [`Job`] to the
//! [`Analyst`], a thread that owns the solver, and learns from each [`Reply`].

mod analyst;
mod job;
mod judgement;
mod notes;
mod rejoin;
mod study;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Duration;

pub use analyst::Analyst;
pub use job::{Activity, Job, Reply};
pub use judgement::{Count, Hint, Judged, Mistake, Par, Review, Rewind, Stars, Verdict};

use crate::game::Game;
use crate::rules::{Position, Push, Pushes, Solution};
pub use crate::solver::blame::Blame;
use job::JobId;
use tree::{NodeId, Tree};

/// How long the analyst works on one position unasked.
const PATIENCE: Duration = Duration::from_secs(30);
/// Each request to go on doubles that time, up to this.
const MOST_PATIENCE: Duration = Duration::from_secs(240);
/// The tree is copied with every job, so it is begun again when its side lines grow past this.
const MOST_SIDE_NODES: usize = 30_000;

/// What is known about one level, and about the attempt at it that it follows.
#[derive(Clone, Debug)]
pub struct Coach {
    /// The game as it stood after its last change of pushes.
    game: Game,
    tree: Tree,
    /// The nodes of the start and of the position after each push.
    line: Vec<NodeId>,
    remembered_par: Option<Pushes>,
    /// The job whose replies count; `None` when a new one is due.
    job: Option<JobId>,
    patience: Duration,
    activity: Activity,
    blame: Option<Blame>,
}

impl Coach {
    /// A coach for the level `start`. A `remembered_par` is shown until it is proven again, but no
    /// count or verdict rests on it.
    pub fn new(start: &Position, remembered_par: Option<Pushes>) -> Self {
        Self {
            game: Game::new(start.clone()),
            tree: Tree::new(),
            line: vec![Tree::ROOT],
            remembered_par,
            job: None,
            patience: PATIENCE,
            activity: Activity::Resting,
            blame: None,
        }
    }

    /// Takes in a solution of the level, such as the player's best. It gives a hint at once.
    pub fn offer(&mut self, solution: &Solution) {
        let start = self.game.start();
        if let Ok(solution) = Solution::replay(start, solution.steps()) {
            self.tree.learn_solution(Tree::ROOT, solution.push_list(start));
            self.job = None;
        }
    }

    /// Catches up with `game`, and returns a job for the analyst if its pushes have changed.
    pub fn follow(&mut self, game: &Game) -> Option<Job> {
        let (old, new) = (self.game.push_list(), game.push_list());
        if self.job.is_some() && old == new {
            return None;
        }
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        self.line.truncate(shared + 1);
        if self.tree.size() > MOST_SIDE_NODES + new.len() {
            self.forget();
        }
        for &push in &new[self.line.len() - 1..] {
            let next = self.tree.grow(self.here(), push);
            self.line.push(next);
        }
        if game.position().is_solved() {
            self.tree.learn_solution(self.here(), Vec::new());
        } else {
            self.tree.learn_bound(self.here(), Some(Pushes(1)));
        }
        self.game.clone_from(game);
        (self.blame, self.patience) = (None, PATIENCE);
        Some(self.new_job())
    }

    /// The player wants an answer: returns a job if the analyst had stopped short of one.
    pub fn ask(&mut self) -> Option<Job> {
        let stopped = matches!(self.activity, Activity::Resting | Activity::Failed);
        (stopped && !self.knows_all()).then(|| {
            self.patience = (self.patience * 2).min(MOST_PATIENCE);
            self.new_job()
        })
    }

    /// Learns from `reply`, unless it answers an earlier job. Returns whether it did.
    pub fn hear(&mut self, reply: Reply) -> bool {
        let current = self.job == Some(reply.job);
        if current {
            self.activity = reply.activity;
            if let Some(findings) = reply.findings {
                (self.tree, self.blame) = (findings.tree, findings.blame);
            }
        }
        current
    }

    /// Follows `game` and does all the analysis on this thread.
    #[cfg(test)]
    pub fn settle(&mut self, game: &Game) {
        if let Some(job) = self.follow(game).or_else(|| self.ask()) {
            let mut desk = study::Desk::new(game.start().board());
            desk.study(job, &Default::default(), &mut |reply| _ = self.hear(reply));
        }
    }

    /// As if the analyst had run out of patience with nothing found.
    #[cfg(test)]
    pub fn give_up(&mut self) {
        self.activity = Activity::Resting;
    }

    /// What the analyst is doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The pushes left; `None` before the first push on a level that starts solved.
    pub fn count(&self) -> Option<Count> {
        (!self.game.awaits_first_push()).then(|| self.tree[self.here()].count())
    }

    /// The pushes left after the first `pushes` of the attempt.
    pub fn count_after(&self, pushes: usize) -> Count {
        self.tree[self.line[pushes]].count()
    }

    /// The pushes of the attempt, first to last.
    pub fn verdicts(&self) -> impl DoubleEndedIterator<Item = Judged> + ExactSizeIterator {
        self.game.push_list().iter().enumerate().map(|(index, &push)| {
            let forced = index == 0 && self.game.start().is_solved();
            let verdict = Verdict::between(self.count_after(index), self.count_after(index + 1));
            Judged { number: index as u32 + 1, push, verdict: verdict.filter(|_| !forced) }
        })
    }

    /// Every legal push, with its cost where that is proven. A won game has none.
    pub fn costs(&self) -> Vec<(Push, Option<Verdict>)> {
        let Some(before) = self.count().filter(|_| !self.game.is_won()) else { return Vec::new() };
        let cost = |push| match self.tree[self.tree[self.here()].child(push)?].count() {
            Count::Dead => Some(Verdict::Fatal),
            after => Verdict::between(before, after),
        };
        self.game.legal_pushes().into_iter().map(|push| (push, cost(push))).collect()
    }

    /// The best solution known from here. It is empty in a solved position.
    pub fn plan(&self) -> Option<Vec<Push>> {
        self.count()?.most().map(|_| self.tree.plan(self.here()).collect())
    }

    /// The first push of [`Self::plan`].
    pub fn hint(&self) -> Option<Hint> {
        let proven = self.count()?.is_proven();
        let mut plan = self.tree.plan(self.here());
        let push = plan.next()?;
        let mut ends_on = push.to();
        while let Some(next) = plan.next().filter(|next| next.from == ends_on) {
            ends_on = next.to();
        }
        Some(Hint { push, ends_on, proven })
    }

    /// Why the position is dead. It can come a little later than [`Count::Dead`].
    pub fn dead_end(&self) -> Option<&Blame> {
        self.blame.as_ref()
    }

    /// Where to go back to from a position that has no known solution: the last that has one, or
    /// else the start, unless that is dead too.
    pub fn rewind_point(&self) -> Option<Rewind> {
        let solvable = self.line.iter().rposition(|&node| self.tree[node].count().most().is_some());
        let pushes = solvable.or((self.count_after(0) != Count::Dead).then_some(0))?;
        let next = self.tree[*self.line.get(pushes + 1)?].count();
        let sure = solvable.is_some() && next == Count::Dead;
        Some(Rewind { pushes: Pushes(pushes as u32), sure })
    }

    /// The pushes to beat. A level that starts solved has none.
    pub fn par(&self) -> Option<Par> {
        match (self.count_after(0), self.remembered_par) {
            _ if self.game.start().is_solved() => None,
            (Count::Dead, _) => None,
            (Count::Exact(par), _) => Some(Par::Proven(par)),
            (Count::AtLeast(least), Some(par)) if least <= par => Some(Par::Proven(par)),
            (Count::Between(least, most), Some(par)) if (least..=most).contains(&par) => {
                Some(Par::Proven(par))
            }
            (count, _) => count.most().map(Par::BestKnown),
        }
    }

    /// The attempt so far, looked back on.
    pub fn review(&self) -> Review {
        let mistake = |Judged { number, push, verdict }| {
            let verdict = verdict.filter(|&verdict| verdict != Verdict::Best)?;
            let better = self.tree.plan(self.line[number as usize - 1]).next();
            Some(Mistake { number, push, verdict, better })
        };
        Review {
            counts: self.line.iter().map(|&node| self.tree[node].count()).collect(),
            mistakes: self.verdicts().filter_map(mistake).collect(),
        }
    }

    fn here(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    fn knows_all(&self) -> bool {
        self.line.iter().all(|&node| self.tree[node].count().is_proven())
            && self.costs().iter().all(|(_, cost)| cost.is_some())
    }

    /// Begins the tree again, with only what is known along the line.
    fn forget(&mut self) {
        let old = std::mem::replace(&mut self.tree, Tree::new());
        let old_line = std::mem::replace(&mut self.line, vec![Tree::ROOT]);
        for &push in &self.game.push_list()[..old_line.len() - 1] {
            let next = self.tree.grow(self.here(), push);
            self.line.push(next);
        }
        for (&was, &node) in old_line.iter().zip(&self.line) {
            let count = old[was].count();
            if count.most().is_some() && count.most() != self.tree[node].count().most() {
                self.tree.learn_solution(node, old.plan(was).collect());
            }
            self.tree.learn_bound(node, count.least());
        }
    }

    fn new_job(&mut self) -> Job {
        let id = JobId::next();
        self.job = Some(id);
        self.activity = Activity::on(self.tree[self.here()].count(), 0);
        let (game, tree, line) = (self.game.clone(), self.tree.clone(), self.line.clone());
        Job { id, game, tree, line, patience: self.patience }
    }
}
