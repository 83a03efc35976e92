//! The analyst's work on one job, the most urgent questions first.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use super::errand::Errand;
use super::job::{Job, Reply};
use super::judgement::Count;
use super::line;
use super::notes::Notes;
use super::rejoin::rejoin;
use super::tree::{NodeId, Tree};
use crate::rules::{Board, Metric, Position, Push, Solution};
use crate::solver::explain::DeadEnd;
use crate::solver::{Aim, Cancel, Limits, Report, Solver, TableState};

/// A game shares the machine with other work.
const MOST_MEMORY: usize = 512 << 20;
/// The first long search of the player's position, and the table's turn while that is open.
const FIRST_SEARCH: Duration = Duration::from_secs(4);
const TABLE_TURN: Duration = Duration::from_secs(2);
/// The time for each side question in the first round, and how it grows in the next.
const FIRST_SLICE: Duration = Duration::from_millis(20);
const SLICE_GROWTH: u32 = 4;
/// The table answers all questions at once, so in each round it gets this many slices.
const TABLE_SLICES: u32 = 8;
/// With more legal pushes than this, there is no hope of a cost for each.
const MOST_OPTIONS: usize = 256;

/// The player's own position may use two cores; side questions get one.
static URGENT_THREADS: LazyLock<NonZeroUsize> = LazyLock::new(|| {
    let two = NonZeroUsize::MIN.saturating_add(1);
    thread::available_parallelism().map_or(NonZeroUsize::MIN, |cores| cores.min(two))
});

/// What is kept from one job to the next on the same board.
pub struct Desk {
    pub board: Board,
    pub solver: Solver,
    /// How far the tables of pushes and of moves have come.
    pub table: TableState,
    pub moves_table: TableState,
    /// The time that is due to the table of moves, for searches that ended with no proof.
    pub owed: Duration,
}

impl Desk {
    pub fn new(board: &Board) -> Self {
        let (table, moves_table) = (TableState::Growing, TableState::Growing);
        let solver = Solver::for_play(board);
        Self { board: board.clone(), solver, table, moves_table, owed: Duration::ZERO }
    }

    fn table(&mut self, metric: Metric) -> &mut TableState {
        match metric {
            Metric::Pushes => &mut self.table,
            Metric::Moves => &mut self.moves_table,
        }
    }

    /// Works on `job` until all is known, its patience ends or `cancel` is raised.
    pub fn study(&mut self, job: Job, cancel: &Cancel, on_reply: &mut dyn FnMut(Reply)) {
        let (deadline, here) = (Instant::now() + job.patience, job.line.len() - 1);
        let notes = Notes::new(job, cancel, on_reply);
        let mut study = Study { notes, desk: self, cancel, deadline, here, options: Vec::new() };
        study.answer();
        study.ponder();
        study.notes.close();
    }
}

/// A position that the player may want to know about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// The one after this many pushes of the attempt.
    After(usize),
    /// The one that this push would lead to.
    Option(Push),
    /// The start, by the metric that is not in use.
    OtherPar,
}

impl Question {
    fn tree_in(self, job: &mut Job) -> &mut Tree {
        if self == Self::OtherPar { &mut job.other_tree } else { &mut job.tree }
    }
}

struct Study<'a> {
    notes: Notes<'a>,
    desk: &'a mut Desk,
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
            if self.tree_of(question)[self.node(question)].effort.is_none() {
                self.look_up(question);
            }
        }
        self.notes.tell();
        self.rejoin();
        let counts_moves = self.tree().metric() == Metric::Moves;
        if counts_moves && !self.desk.owed.is_zero() && self.table_is_growing() {
            self.put_table_first();
        }
        let began = Instant::now();
        self.settle(here, FIRST_SEARCH);
        if !self.count(here).is_proven() {
            self.grow_table(TABLE_TURN);
            self.settle(here, Duration::MAX);
        }
        if counts_moves && !self.count(here).is_proven() {
            self.desk.owed += began.elapsed() * TABLE_SLICES;
        }
        self.explain();
    }

    /// A long search by moves often costs as much as the whole table, and is lost with the next push,
    /// while the table is kept. So once searches are lost, only a hint and a short search come first.
    fn put_table_first(&mut self) {
        let here = Question::After(self.here);
        if self.count(here).most().is_none() {
            self.search(here, FIRST_SEARCH, Aim::AnySolution);
        }
        self.settle(here, FIRST_SLICE);
        if !self.count(here).is_proven() {
            let began = Instant::now();
            self.grow_table(TABLE_TURN.min(self.desk.owed));
            self.desk.owed = self.desk.owed.saturating_sub(began.elapsed());
        }
    }

    /// Gives every open question a slice of time, and then a longer one, so that the easy ones do
    /// not wait for the hard.
    fn ponder(&mut self) {
        let mut slice = FIRST_SLICE;
        while !self.must_stop() {
            self.find_last_solvable(slice);
            self.grow_table(slice * TABLE_SLICES);
            for question in self.questions() {
                if self.tree_of(question)[self.node(question)].effort < Some(slice) {
                    self.settle(question, slice);
                }
            }
            self.explain();
            let open = self.questions().into_iter().any(|it| !self.count(it).is_proven());
            if (!open && !self.table_is_growing()) || slice > self.notes.job.patience {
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
        // Stars need the par in pushes, and the card of a win shows both.
        let wants_both = self.tree().metric() == Metric::Moves || self.notes.job.game.is_won();
        let other_par = wants_both.then_some(Question::OtherPar);
        earlier.into_iter().chain(other_par).chain(options).chain(older).collect()
    }

    fn list_options(&mut self) {
        let position = self.position(Question::After(self.here));
        let (job, options) = (&mut self.notes.job, position.legal_pushes());
        if options.len() <= MOST_OPTIONS && !job.game.is_won() {
            job.tree.expand(job.here(), &position);
            self.options = options;
        }
    }

    /// In a dead end, narrows down which push was fatal: most often the last that is in doubt,
    /// and otherwise it is found by halving.
    fn find_last_solvable(&mut self, slice: Duration) {
        let mut halving = false;
        loop {
            let count = |&node: &NodeId| self.tree()[node].count();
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
        let (job, tree) = (&self.notes.job, self.tree());
        let Some(left) = job.line.iter().rposition(|&node| tree[node].count().most().is_some())
        else {
            return;
        };
        if left == self.here || job.count() == Count::Dead {
            return;
        }
        let plan: Vec<Push> = tree.plan(job.line[left]).collect();
        let until = Errand::Rejoin.time().map(|time| Instant::now() + time);
        let must_stop = || self.must_stop() || until.is_some_and(|until| Instant::now() > until);
        let planned = self.position(Question::After(left));
        let strayed = self.position(Question::After(self.here));
        let pushes = rejoin(&strayed, planned, &plan, must_stop);
        if let Some(solution) = pushes.and_then(|pushes| Solution::from_pushes(&strayed, pushes)) {
            let job = &mut self.notes.job;
            job.tree.learn_solution(job.here(), &strayed, &solution);
            self.notes.tell();
        }
    }

    /// Tells what is known so far, and then why the position is dead, if it is.
    fn explain(&mut self) {
        self.notes.tell();
        if self.notes.lack_dead_end() && !self.cancel.is_cancelled() {
            // A dead end is explained even when patience has run out.
            let limits = Limits { time: Errand::DeadEnd.time(), ..self.limits(Duration::MAX) };
            let dead_end = DeadEnd::find(self.notes.job.game.position(), &limits, self.cancel);
            self.notes.tell_dead_end(dead_end);
        }
    }

    fn table_is_growing(&mut self) -> bool {
        *self.desk.table(self.notes.job.tree.metric()) == TableState::Growing
    }

    fn grow_table(&mut self, time: Duration) {
        if !self.table_is_growing() || self.must_stop() {
            return;
        }
        let metric = self.tree().metric();
        let state = self.desk.solver.grow_table(metric, &self.limits(time), self.cancel);
        *self.desk.table(metric) = state;
        // Even a part of the table of moves is exact near the end, where a search may not be.
        if state == TableState::Complete || (state, metric) == (TableState::TooLarge, Metric::Moves)
        {
            self.look_up(Question::After(self.here));
            self.questions().into_iter().for_each(|question| self.look_up(question));
            self.notes.tell();
        }
    }

    fn look_up(&mut self, question: Question) {
        if let Some((node, position)) = self.open(question) {
            let tree = question.tree_in(&mut self.notes.job);
            tree.learn(node, &position, &self.desk.solver.look_up(&position, tree.metric()));
            tree.note_effort(node, Duration::ZERO);
        }
    }

    /// Searches for the exact count.
    fn settle(&mut self, question: Question, time: Duration) {
        self.search(question, time, Aim::fewest(self.tree_of(question).metric()));
    }

    fn search(&mut self, question: Question, time: Duration, aim: Aim) {
        let Some((node, position)) = self.open(question) else { return };
        let mut limits = Limits { aim, ..self.limits(time) };
        if question == Question::After(self.here) {
            limits.threads = *URGENT_THREADS;
        }
        let tree = self.tree_of(question);
        let (metric, known) = (tree.metric(), Solution::from_pushes(&position, tree.plan(node)));
        let (nodes_before, notes) = (self.notes.nodes, &mut self.notes);
        let mut last = None;
        let mut hear = |report: &Report| {
            let news = Some((report.outcome.clone(), report.lower_bound(metric)));
            if last != news {
                question.tree_in(&mut notes.job).learn(node, &position, report);
                last = news;
            }
            notes.nodes = nodes_before + report.nodes;
            notes.tell();
        };
        let report = match &known {
            Some(known) => {
                self.desk.solver.improve(&position, known, &limits, self.cancel, &mut hear)
            }
            None => self.desk.solver.solve(&position, &limits, self.cancel, &mut hear),
        };
        hear(&report);
        if aim != Aim::AnySolution && !self.cancel.is_cancelled() {
            question.tree_in(&mut self.notes.job).note_effort(node, limits.time.unwrap_or(time));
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
                self.tree()[line[self.here]].child(push).expect("each option has a node")
            }
            Question::OtherPar => Tree::ROOT,
        }
    }

    fn position(&self, question: Question) -> Position {
        let game = &self.notes.job.game;
        match question {
            Question::After(pushes) => line::position_after(game, pushes, self.tree().metric()),
            Question::Option(push) => game.position().after(push).expect("each option is legal"),
            Question::OtherPar => game.start().clone(),
        }
    }

    fn tree(&self) -> &Tree {
        &self.notes.job.tree
    }

    fn tree_of(&self, question: Question) -> &Tree {
        if question == Question::OtherPar { &self.notes.job.other_tree } else { self.tree() }
    }

    fn count(&self, question: Question) -> Count {
        self.tree_of(question)[self.node(question)].count()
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
