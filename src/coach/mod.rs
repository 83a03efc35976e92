//! What to tell the player. Nothing here knows of terminals.
//!
//! A [`Coach`] is plain data that answers at once from what it knows. It hands a [`Job`] to the
//! [`Analyst`], a thread that owns the solver, and learns from each [`Reply`].

mod analyst;
mod explaining;
mod ideas;
mod job;
mod judgement;
mod line;
#[cfg(test)]
mod moves_tests;
mod rejoin;
mod study;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use analyst::Analyst;
pub use explaining::{Hint, Standing};
pub use job::{Activity, Job, Reply};
pub use judgement::{Judged, Mistake, Par, Review, Rewind};

use crate::analysis::tree::{NodeId, Tree};
pub use crate::analysis::{Count, Verdict};
use crate::explain::Motif;
pub use crate::explain::{Diagram, Marks, Outlook, Plan, Purpose, dead_squares, fatal_landings};
use crate::game::Game;
use crate::rules::{Metric, Position, Push, Pushes, Solution};
use job::{JobId, Reasons};

/// How long the analyst works on one position unasked.
const PATIENCE: Duration = Duration::from_secs(30);
/// Each request to go on doubles that time, up to this.
const MOST_PATIENCE: Duration = Duration::from_secs(240);
/// The tree is copied with every job, so it is begun again when its side lines grow past this.
const MOST_SIDE_NODES: usize = 30_000;

/// What is known about one level, and about the attempt at it that it follows.
#[derive(Clone, Debug)]
pub struct Coach {
    /// The game as it stood after its last change of pushes or, where moves count, as it stands.
    game: Game,
    /// What is known by the metric in use.
    tree: Tree,
    /// What is known by the other metric.
    other_tree: Tree,
    /// What each push of the attempt took.
    spent: Vec<u32>,
    /// Where moves count, every legal push and the moves that it takes from the player's square.
    options: Vec<(Push, u32)>,
    /// The nodes of the start and of the position after each push.
    line: Vec<NodeId>,
    remembered_par: Option<Pushes>,
    /// The job whose replies count; `None` when a new one is due.
    job: Option<JobId>,
    patience: Duration,
    activity: Activity,
    reasons: Reasons,
    /// What is left of the solution that the player was told of, and has followed so far.
    told: Vec<Push>,
    /// What the level is there to teach, if it belongs to the course.
    pub(crate) lesson: Option<Motif>,
}

impl Coach {
    /// A coach for the level `start`. A `remembered_par` is shown until it is proven again, but no
    /// count or verdict rests on it.
    pub fn new(start: &Position, remembered_par: Option<Pushes>) -> Self {
        Self {
            game: Game::new(start.clone()),
            tree: Tree::new(Metric::Pushes),
            other_tree: Tree::new(Metric::Moves),
            spent: Vec::new(),
            options: Vec::new(),
            line: vec![Tree::ROOT],
            remembered_par,
            job: None,
            patience: PATIENCE,
            activity: Activity::Resting,
            reasons: Reasons::default(),
            told: Vec::new(),
            lesson: None,
        }
    }

    /// Takes in a solution of the level, such as the player's best. It gives a hint at once.
    pub fn offer(&mut self, solution: &Solution) {
        let start = self.game.start();
        if let Ok(solution) = Solution::replay(start, solution.steps()) {
            self.tree.learn_solution(Tree::ROOT, start, &solution);
            self.other_tree.learn_solution(Tree::ROOT, start, &solution);
            self.job = None;
        }
    }

    /// What the counts, verdicts and hints go by.
    pub fn metric(&self) -> Metric {
        self.tree.metric()
    }

    /// Changes the metric, and keeps all that is known by either. [`Self::follow`] must come next.
    pub fn count_in(&mut self, metric: Metric) {
        if metric != self.metric() {
            let start = self.game.start().clone();
            // The best solution so far is at least a beginning for the other metric.
            if let Some(solution) = Solution::from_pushes(&start, self.tree.plan(Tree::ROOT)) {
                self.other_tree.learn_solution(Tree::ROOT, &start, &solution);
            }
            self.told.clear();
            std::mem::swap(&mut self.tree, &mut self.other_tree);
            self.game = Game::new(start);
            self.line = vec![Tree::ROOT];
            self.job = None;
        }
    }

    /// Catches up with `game`, and returns a job for the analyst if its pushes have changed.
    pub fn follow(&mut self, game: &Game) -> Option<Job> {
        let (old, new) = (self.game.push_list(), game.push_list());
        if self.job.is_some() && old == new {
            if self.metric() == Metric::Moves && self.game.moves() != game.moves() {
                self.stand_in(game);
            }
            return None;
        }
        let told = std::mem::take(&mut self.told);
        if let Some(rest) = new.strip_prefix(old).and_then(|made| told.strip_prefix(made))
            && !told.is_empty()
        {
            // The tree may have these pushes in another order, and would lose the count.
            self.told = rest.to_vec();
            self.tree.learn_plan(self.here(), told.clone(), told.len() as u32);
        }
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        self.line.truncate(shared + 1);
        if self.tree.size() > MOST_SIDE_NODES + new.len() {
            self.forget();
        }
        line::extend(&mut self.line, &mut self.tree, game);
        if game.position().is_solved() {
            self.tree.learn_plan(self.here(), Vec::new(), 0);
        } else {
            self.tree.learn_bound(self.here(), Some(1));
        }
        if self.metric() == Metric::Moves {
            // With a node for each push, a walk needs no analyst.
            self.tree.expand(self.here(), &line::position_after(game, new.len(), Metric::Moves));
        }
        self.stand_in(game);
        self.reasons = Reasons::default();
        self.patience = PATIENCE;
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
            if let Some(known) = reply.known {
                self.tree = known.tree;
                self.other_tree = known.other_tree;
                self.reasons.add(known.reasons);
            }
        }
        current
    }

    /// Acts as if the analyst had run out of patience with nothing found.
    #[cfg(test)]
    pub fn give_up(&mut self) {
        self.activity = Activity::Resting;
    }

    /// What the analyst is doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The pushes or moves left; `None` before the first push on a level that starts solved.
    pub fn count(&self) -> Option<Count> {
        (!self.game.awaits_first_push()).then(|| self.count_here().0)
    }

    /// What the whole attempt comes to if it goes on by [`Self::plan`].
    pub fn total(&self) -> Option<u32> {
        let made = match self.metric() {
            Metric::Pushes => self.game.push_list().len(),
            Metric::Moves => self.game.moves().len(),
        };
        Some(made as u32 + self.count()?.most()?)
    }

    /// The count just after the first `pushes` of the attempt.
    pub fn count_after(&self, pushes: usize) -> Count {
        self.tree[self.line[pushes]].count()
    }

    /// The pushes of the attempt, first to last.
    pub fn verdicts(&self) -> impl DoubleEndedIterator<Item = Judged> + ExactSizeIterator {
        self.game.push_list().iter().enumerate().map(|(index, &push)| {
            let forced = index == 0 && self.game.start().is_solved();
            let (before, after) = (self.count_after(index), self.count_after(index + 1));
            let verdict = Verdict::between(before, self.spent[index], after);
            let detour = self.spent[index] - self.tree[self.line[index + 1]].takes;
            Judged { number: index as u32 + 1, push, verdict: verdict.filter(|_| !forced), detour }
        })
    }

    /// Whether the last of `pushes`, which lead from the start and may have been undone since, is
    /// proven to cost pushes or the level. It is `None` while that is open.
    pub fn is_mistake(&self, pushes: &[Push]) -> Option<bool> {
        let (&last, earlier) = pushes.split_last()?;
        let before =
            earlier.iter().try_fold(Tree::ROOT, |node, &push| self.tree[node].child(push))?;
        let after = self.tree[self.tree[before].child(last)?].count();
        match (self.tree[before].count(), self.metric()) {
            (Count::Exact(0) | Count::Dead, _) => Some(false),
            (count @ Count::Exact(_), Metric::Pushes) => {
                Some(Verdict::between(count, 1, after)? != Verdict::Best)
            }
            (Count::Exact(_), Metric::Moves) => after.is_proven().then_some(after == Count::Dead),
            (Count::Between(..) | Count::AtLeast(_), _) => None,
        }
    }

    /// Notes that the analyst has dropped our job for another coach's, so that a new one is due.
    pub fn lose_job(&mut self) {
        self.job = None;
    }

    /// Every legal push, with its cost where that is proven. A won game has none.
    pub fn costs(&self) -> Vec<(Push, Option<Verdict>)> {
        let Some(before) = self.count().filter(|_| !self.game.is_won()) else { return Vec::new() };
        self.tree.costs(self.here(), self.game.position(), before)
    }

    /// The best solution known from here. It is empty in a solved position.
    pub fn plan(&self) -> Option<Vec<Push>> {
        self.count()?.most().map(|_| self.pushes_ahead().collect())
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

    /// The pushes to beat, whatever the metric. A level that starts solved has none.
    pub fn par(&self) -> Option<Par> {
        match (self.count_at_start(Metric::Pushes)?, self.remembered_par) {
            (Count::AtLeast(least), Some(par)) if least <= par.0 => Some(Par::Proven(par)),
            (Count::Between(least, most), Some(par)) if (least..=most).contains(&par.0) => {
                Some(Par::Proven(par))
            }
            (count, _) => Some(Par::of(count)?.map(Pushes)),
        }
    }

    /// The moves to beat. They are looked for while moves count, and after a win.
    pub fn moves_par(&self) -> Option<Par<u32>> {
        Par::of(self.count_at_start(Metric::Moves)?)
    }

    fn count_at_start(&self, metric: Metric) -> Option<Count> {
        let tree = if metric == self.metric() { &self.tree } else { &self.other_tree };
        (!self.game.start().is_solved()).then(|| tree[Tree::ROOT].count())
    }

    /// The attempt so far, looked back on.
    pub fn review(&self) -> Review {
        let mistake = |Judged { number, push, verdict, detour }| {
            let verdict = verdict.filter(|&verdict| verdict != Verdict::Best)?;
            let better = self.tree.plan(self.line[number as usize - 1]).next();
            Some(Mistake { number, push, verdict, better, detour })
        };
        Review {
            counts: self.line.iter().map(|&node| self.tree[node].count()).collect(),
            mistakes: self.verdicts().filter_map(mistake).collect(),
        }
    }

    fn here(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    fn stand_in(&mut self, game: &Game) {
        self.game.clone_from(game);
        self.spent = line::spent(game, self.metric());
        if self.metric() == Metric::Moves {
            self.options = self.tree.options(game.position());
        }
    }

    /// The count where the player stands. If it depends on the square, the push that gives it too.
    fn count_here(&self) -> (Count, Option<Push>) {
        if self.metric() == Metric::Moves && !self.game.position().is_solved() {
            self.tree.after_walking(self.here(), &self.options)
        } else {
            (self.tree[self.here()].count(), None)
        }
    }

    fn pushes_ahead(&self) -> impl Iterator<Item = Push> {
        let (here, (_, first)) = (self.here(), self.count_here());
        let onward = first.and_then(|push| self.tree[here].child(push));
        first.into_iter().chain(self.tree.plan(onward.unwrap_or(here)))
    }

    fn knows_all(&self) -> bool {
        self.line.iter().all(|&node| self.tree[node].count().is_proven())
            && self.costs().iter().all(|(_, cost)| cost.is_some())
    }

    /// Begins the tree again, with only what is known along the line.
    fn forget(&mut self) {
        let metric = self.metric();
        let old = std::mem::replace(&mut self.tree, Tree::new(metric));
        let old_line = std::mem::replace(&mut self.line, vec![Tree::ROOT]);
        for (&push, &was) in self.game.push_list().iter().zip(&old_line[1..]) {
            let next = self.tree.grow(self.here(), push, old[was].takes);
            self.line.push(next);
        }
        for (&was, &node) in old_line.iter().zip(&self.line) {
            let count = old[was].count();
            if let Some(most) = count.most()
                && Some(most) != self.tree[node].count().most()
            {
                self.tree.learn_plan(node, old.plan(was).collect(), most);
            }
            self.tree.learn_bound(node, count.least());
        }
    }

    fn new_job(&mut self) -> Job {
        let id = JobId::next();
        self.job = Some(id);
        self.activity = Activity::on(self.tree[self.here()].count(), 0);
        let (game, tree, line) = (self.game.clone(), self.tree.clone(), self.line.clone());
        Job {
            id,
            game,
            tree,
            other_tree: self.other_tree.clone(),
            line,
            patience: self.patience,
            wish: self.reasons.wish.clone(),
            lesson: self.lesson,
        }
    }
}
