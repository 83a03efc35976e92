//! The analyst's work on one job, the most urgent questions first.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use super::analyst::{Activity, Findings, Job, Reply};
use super::rejoin::rejoin;
use super::tree::{NodeId, Tree};
use super::{Blame, Count};
use crate::rules::{Position, Push, Pushes, Solution};
use crate::solver::{Aim, Cancel, Limits, Report, Solver, TableState};

/// A game shares the machine with other work.
const MOST_MEMORY: usize = 512 << 20;
/// The first search of the player's position. Only after it does the table get a turn.
const FIRST_SEARCH: Duration = Duration::from_secs(4);
/// The time for each side question in the first round, and how it grows in the next.
const FIRST_SLICE: Duration = Duration::from_millis(20);
const SLICE_GROWTH: u32 = 4;
/// The table answers all questions at once, so in each round it gets this many slices.
const TABLE_SLICES: u32 = 8;
const REJOIN_TIME: Duration = Duration::from_millis(100);
const BLAME_TIME: Duration = Duration::from_millis(300);
/// With more legal pushes than this, there is no hope of a cost for each.
const MOST_OPTIONS: usize = 256;

/// The player's own position may use two cores; side questions get one.
static URGENT_THREADS: LazyLock<NonZeroUsize> = LazyLock::new(|| {
    let two = NonZeroUsize::MIN.saturating_add(1);
    thread::available_parallelism().map_or(NonZeroUsize::MIN, |cores| cores.min(two))
});

/// Works on `job` until all is known, its patience ends or `cancel` is raised.
pub fn study(job: Job, solver: &mut Solver, cancel: &Cancel, on_reply: &mut dyn FnMut(Reply)) {
    let deadline = Instant::now() + job.patience;
    let here = job.line.len() - 1;
    let told = (job.tree.revision(), Activity::at_first(job.tree[job.line[here]].count()));
    let notes = Notes { job, blame: None, nodes: 0, told, on_reply };
    let mut study = Study { notes, solver, cancel, deadline, here, options: Vec::new() };
    study.answer();
    study.ponder();
    study.notes.send(Activity::Resting);
}

/// A position that the player may want to know about.
#[derive(Clone, Copy)]
enum Question {
    /// The one after this many pushes of the attempt.
    After(usize),
    /// The one that this push would lead to.
    Option(Push),
}

struct Study<'a> {
    notes: Notes<'a>,
    solver: &'a mut Solver,
    cancel: &'a Cancel,
    deadline: Instant,
    /// How many pushes the player has made.
    here: usize,
    options: Vec<Push>,
}

impl Study<'_> {
    /// Settles the position in which the player stands.
    fn answer(&mut self) {
        let here = Question::After(self.here);
        self.look_up(here);
        self.explain();
        self.list_options();
        for question in self.questions() {
            if self.notes.tree()[self.node(question)].effort.is_none() {
                self.look_up(question);
            }
        }
        self.notes.tell();
        self.rejoin();
        self.search(here, FIRST_SEARCH, Aim::FewestPushes);
        if !self.count(here).is_proven() {
            self.grow_table(FIRST_SEARCH / 2);
            self.search(here, Duration::MAX, Aim::FewestPushes);
        }
        self.explain();
    }

    /// Gives every open question a slice of time, and then a longer one, so that the easy ones do
    /// not wait for the hard.
    fn ponder(&mut self) {
        let mut slice = FIRST_SLICE;
        let mut table = TableState::Growing;
        while !self.must_stop() {
            self.find_last_solvable(slice);
            if table == TableState::Growing {
                table = self.grow_table(slice * TABLE_SLICES);
            }
            for question in self.questions() {
                if self.notes.tree()[self.node(question)].effort < Some(slice) {
                    self.search(question, slice, Aim::FewestPushes);
                }
            }
            self.explain();
            let open = self.questions().into_iter().any(|it| !self.count(it).is_proven());
            if (!open && table != TableState::Growing) || slice > self.notes.job.patience {
                break;
            }
            slice *= SLICE_GROWTH;
        }
    }

    /// The side questions, by what they are needed for: the last verdict, par, the next verdict,
    /// and the older verdicts.
    fn questions(&self) -> Vec<Question> {
        let earlier = [self.here.saturating_sub(1), 0].map(Question::After);
        let options = self.options.iter().copied().map(Question::Option);
        let older = (1..self.here.saturating_sub(1)).rev().map(Question::After);
        earlier.into_iter().chain(options).chain(older).collect()
    }

    fn list_options(&mut self) {
        let job = &mut self.notes.job;
        let options = job.game.position().legal_pushes();
        if options.len() <= MOST_OPTIONS {
            job.tree.expand(job.line[self.here], job.game.position());
            self.options = options;
        }
    }

    /// In a dead end, narrows down which push was fatal: most often the last that is in doubt,
    /// and otherwise it is found by halving.
    fn find_last_solvable(&mut self, slice: Duration) {
        let mut halving = false;
        loop {
            let count = |&node: &NodeId| self.notes.tree()[node].count();
            let line = &self.notes.job.line;
            let solvable = line.partition_point(|node| count(node).most().is_some());
            let alive = line.partition_point(|node| count(node) != Count::Dead);
            if solvable >= alive {
                return;
            }
            let doubtful =
                Question::After(if halving { (solvable + alive) / 2 } else { alive - 1 });
            self.search(doubtful, slice, Aim::AnySolution);
            if halving && matches!(self.count(doubtful), Count::AtLeast(_)) {
                return;
            }
            halving = true;
        }
    }

    /// If the player has left the plan, looks for a way back to it.
    fn rejoin(&mut self) {
        let (job, tree) = (&self.notes.job, self.notes.tree());
        let Some(left) = job.line.iter().rposition(|&node| tree[node].count().most().is_some())
        else {
            return;
        };
        if left == self.here || self.count(Question::After(self.here)) == Count::Dead {
            return;
        }
        let plan: Vec<Push> = tree.plan(job.line[left]).collect();
        let until = Instant::now() + REJOIN_TIME;
        let must_stop = || self.must_stop() || Instant::now() > until;
        let planned = self.position(Question::After(left));
        if let Some(pushes) = rejoin(job.game.position(), planned, &plan, must_stop) {
            let job = &mut self.notes.job;
            job.tree.learn_solution(job.line[self.here], pushes);
            self.notes.tell();
        }
    }

    /// Tells what is known so far, and then why the position is dead, if it is.
    fn explain(&mut self) {
        self.notes.tell();
        if self.notes.blame.is_none()
            && self.count(Question::After(self.here)) == Count::Dead
            && !self.cancel.is_cancelled()
        {
            let limits = Limits { time: Some(BLAME_TIME), ..self.limits(BLAME_TIME) };
            let position = self.notes.job.game.position();
            self.notes.blame = Some(Blame::find(position, &limits, self.cancel));
            self.notes.send(Activity::Pondering);
        }
    }

    fn grow_table(&mut self, time: Duration) -> TableState {
        let state = self.solver.grow_table(&self.limits(time), self.cancel);
        if state == TableState::Complete {
            self.look_up(Question::After(self.here));
            self.questions().into_iter().for_each(|question| self.look_up(question));
            self.notes.tell();
        }
        state
    }

    fn look_up(&mut self, question: Question) {
        if let Some((node, position)) = self.open(question) {
            let outcome = self.solver.look_up(&position);
            self.notes.job.tree.learn(node, &position, &outcome);
            self.notes.job.tree.note_effort(node, Duration::ZERO);
        }
    }

    fn search(&mut self, question: Question, time: Duration, aim: Aim) {
        let Some((node, position)) = self.open(question) else { return };
        let mut limits = Limits { aim, ..self.limits(time) };
        if node == self.notes.job.line[self.here] {
            limits.threads = *URGENT_THREADS;
        }
        let known = Solution::from_pushes(&position, self.notes.tree().plan(node));
        let (nodes_before, notes) = (self.notes.nodes, &mut self.notes);
        let mut last = None;
        let mut hear = |report: &Report| {
            if last.as_ref() != Some(&report.outcome) {
                notes.job.tree.learn(node, &position, last.insert(report.outcome.clone()));
            }
            notes.nodes = nodes_before + report.nodes;
            notes.tell();
        };
        let report = match &known {
            Some(known) => self.solver.improve(&position, known, &limits, self.cancel, &mut hear),
            None => self.solver.solve(&position, &limits, self.cancel, &mut hear),
        };
        hear(&report);
        if aim == Aim::FewestPushes && !self.cancel.is_cancelled() {
            self.notes.job.tree.note_effort(node, limits.time.unwrap_or(time));
        }
    }

    /// The node and position of `question`, unless it is settled or there is no time for it.
    fn open(&self, question: Question) -> Option<(NodeId, Position)> {
        (!self.count(question).is_proven() && !self.must_stop())
            .then(|| (self.node(question), self.position(question)))
    }

    fn node(&self, question: Question) -> NodeId {
        let line = &self.notes.job.line;
        match question {
            Question::After(pushes) => line[pushes],
            Question::Option(push) => {
                self.notes.tree()[line[self.here]].child(push).expect("each option has a node")
            }
        }
    }

    fn position(&self, question: Question) -> Position {
        let game = &self.notes.job.game;
        match question {
            Question::After(pushes) => game.position_after(Pushes(pushes as u32)),
            Question::Option(push) => game.position().after(push).expect("each option is legal"),
        }
    }

    fn count(&self, question: Question) -> Count {
        self.notes.tree()[self.node(question)].count()
    }

    fn limits(&self, time: Duration) -> Limits {
        let defaults = Limits::default();
        let time = Some(time.min(self.deadline.saturating_duration_since(Instant::now())));
        Limits { time, memory: defaults.memory.min(MOST_MEMORY), ..defaults }
    }

    fn must_stop(&self) -> bool {
        self.cancel.is_cancelled() || Instant::now() >= self.deadline
    }
}

/// What has been found, and how much of it the coach has been told.
struct Notes<'a> {
    job: Job,
    blame: Option<Blame>,
    nodes: u64,
    /// The revision of the tree and the activity in the last reply.
    told: (u64, Activity),
    on_reply: &'a mut dyn FnMut(Reply),
}

impl Notes<'_> {
    fn tree(&self) -> &Tree {
        &self.job.tree
    }

    /// Replies if there is news.
    fn tell(&mut self) {
        let here = self.tree()[self.job.line[self.job.line.len() - 1]].count();
        let activity = match Activity::at_first(here) {
            Activity::Searching { .. } => Activity::Searching { nodes: self.nodes },
            settled => settled,
        };
        if self.told.0 != self.tree().revision() {
            self.send(activity);
        } else if std::mem::replace(&mut self.told.1, activity) != activity {
            (self.on_reply)(Reply { job: self.job.id, activity, findings: None });
        }
    }

    fn send(&mut self, activity: Activity) {
        self.told = (self.tree().revision(), activity);
        let findings = Some(Findings { tree: self.tree().clone(), blame: self.blame.clone() });
        (self.on_reply)(Reply { job: self.job.id, activity, findings });
    }
}
