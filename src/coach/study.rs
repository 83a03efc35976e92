//! The analyst's work on one job, the most urgent positions first.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Activity, Job, Reply, Reporter};
use super::rejoin::rejoin;
use super::{ideas, line};
use crate::analysis::Count;
use crate::analysis::tree::{NodeId, Tree};
use crate::explain::{DeadEnd, Outlook};
use crate::rules::{Board, Metric, Position, Push, Solution};
use crate::solver::{Aim, Cancel, Limits, Report, Solver, TableState};

/// A game shares the machine with other work.
const MOST_MEMORY: usize = 512 << 20;
/// The first long search of the player's position, and the table's turn while that is open.
const FIRST_SEARCH: Duration = Duration::from_secs(4);
const TABLE_TURN: Duration = Duration::from_secs(2);
/// The time for each side position in the first round, and how it grows in the next.
const FIRST_SLICE: Duration = Duration::from_millis(20);
const SLICE_GROWTH: u32 = 4;
/// The table answers all positions at once, so in each round it gets this many slices.
const TABLE_SLICES: u32 = 8;
/// The time for finding a way back to the plan, and for each of the reasons. Each also ends after
/// a bounded effort, which usually comes first.
const REJOIN_TIME: Duration = Duration::from_millis(100);
const REASON_TIME: Duration = Duration::from_secs(1);
/// Most positions have a solution by this time, and so need no outlook.
const OUTLOOK_DELAY: Duration = Duration::from_millis(300);
/// With more legal pushes than this, there is no hope of a cost for each.
const MOST_OPTIONS: usize = 256;

/// The player's own position may use two cores; the others get one.
static URGENT_THREADS: LazyLock<NonZeroUsize> = LazyLock::new(|| {
    let two = NonZeroUsize::MIN.saturating_add(1);
    thread::available_parallelism().map_or(NonZeroUsize::MIN, |cores| cores.min(two))
});

/// What the analyst keeps from one job to the next on the same board.
pub struct Workspace {
    pub board: Board,
    pub solver: Solver,
    /// How far the tables of pushes and of moves have come.
    pub table: TableState,
    pub moves_table: TableState,
    /// The time that is due to the table of moves, for searches that ended with no proof.
    pub owed: Duration,
}

impl Workspace {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            solver: Solver::for_play(board),
            table: TableState::Growing,
            moves_table: TableState::Growing,
            owed: Duration::ZERO,
        }
    }

    fn table(&mut self, metric: Metric) -> &mut TableState {
        match metric {
            Metric::Pushes => &mut self.table,
            Metric::Moves => &mut self.moves_table,
        }
    }

    /// Works on `job` until all is known, its patience ends or `cancel` is raised.
    pub fn study(&mut self, job: Job, cancel: &Cancel, on_reply: &mut dyn FnMut(Reply)) {
        let mut study = Study {
            workspace: self,
            cancel,
            began: Instant::now(),
            here: job.line.len() - 1,
            options: Vec::new(),
            reporter: Reporter::new(job, on_reply),
        };
        study.answer();
        study.find_ideas();
        study.ponder();
        study.find_ideas();
        find_outlook(&mut study.reporter, cancel);
        study.reporter.send_all(Activity::Resting);
    }
}

/// A position that the analyst works on, since the player may want to know about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// The one after this many pushes of the attempt.
    After(usize),
    /// The one that this push would lead to.
    Option(Push),
    /// The start, by the metric that is not in use.
    OtherPar,
}

impl Target {
    fn tree_in(self, job: &mut Job) -> &mut Tree {
        if self == Self::OtherPar { &mut job.other_tree } else { &mut job.tree }
    }
}

struct Study<'a> {
    reporter: Reporter<'a>,
    workspace: &'a mut Workspace,
    cancel: &'a Cancel,
    began: Instant,
    /// How many pushes the player has made.
    here: usize,
    options: Vec<Push>,
}

impl Study<'_> {
    /// Settles the position in which the player stands.
    fn answer(&mut self) {
        let here = Target::After(self.here);
        self.look_up(here);
        self.explain();
        self.list_options();
        for target in self.targets() {
            if self.tree_of(target)[self.node(target)].effort.is_none() {
                self.look_up(target);
            }
        }
        self.reporter.send_news();
        self.rejoin();
        let counts_moves = self.tree().metric() == Metric::Moves;
        if counts_moves && !self.workspace.owed.is_zero() && self.table_is_growing() {
            self.put_table_first();
        }
        let began = Instant::now();
        self.settle(here, FIRST_SEARCH);
        if !self.count(here).is_proven() {
            self.grow_table(TABLE_TURN);
            self.settle(here, Duration::MAX);
        }
        if counts_moves && !self.count(here).is_proven() {
            self.workspace.owed += began.elapsed() * TABLE_SLICES;
        }
        self.explain();
    }

    /// A long search by moves often costs as much as the whole table, and is lost with the next push,
    /// while the table is kept. So once searches are lost, only a hint and a short search come first.
    fn put_table_first(&mut self) {
        let here = Target::After(self.here);
        if self.count(here).most().is_none() {
            self.search(here, FIRST_SEARCH, Aim::AnySolution);
        }
        self.settle(here, FIRST_SLICE);
        if !self.count(here).is_proven() {
            let began = Instant::now();
            self.grow_table(TABLE_TURN.min(self.workspace.owed));
            self.workspace.owed = self.workspace.owed.saturating_sub(began.elapsed());
        }
    }

    /// Gives every open target a slice of time, and then a longer one, so that the easy ones do
    /// not wait for the hard.
    fn ponder(&mut self) {
        let mut slice = FIRST_SLICE;
        while !self.must_stop() {
            self.find_last_solvable(slice);
            self.grow_table(slice * TABLE_SLICES);
            for target in self.targets() {
                if self.tree_of(target)[self.node(target)].effort < Some(slice) {
                    self.settle(target, slice);
                }
            }
            self.explain();
            self.find_ideas();
            let open = self.targets().into_iter().any(|it| !self.count(it).is_proven());
            if (!open && !self.table_is_growing()) || slice > self.reporter.job.patience {
                break;
            }
            slice *= SLICE_GROWTH;
        }
    }

    /// The other positions, by what they are needed for: the last verdict, par, the next verdict,
    /// and the older verdicts.
    fn targets(&self) -> Vec<Target> {
        let earlier = [self.here.saturating_sub(1), 0].map(Target::After);
        let options = self.options.iter().copied().map(Target::Option);
        let older = (1..self.here.saturating_sub(1)).rev().map(Target::After);
        // Stars need the par in pushes, and the card of a win shows both.
        let wants_both = self.tree().metric() == Metric::Moves || self.reporter.job.game.is_won();
        let other_par = wants_both.then_some(Target::OtherPar);
        earlier.into_iter().chain(other_par).chain(options).chain(older).collect()
    }

    fn list_options(&mut self) {
        let position = self.position(Target::After(self.here));
        let (job, options) = (&mut self.reporter.job, position.legal_pushes());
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
            let line = &self.reporter.job.line;
            let solvable = line.partition_point(|node| count(node).most().is_some());
            let alive = line.partition_point(|node| count(node) != Count::Dead);
            if solvable >= alive {
                return;
            }
            let doubtful = Target::After(if halving { (solvable + alive) / 2 } else { alive - 1 });
            self.search(doubtful, slice, Aim::AnySolution);
            if halving && matches!(self.count(doubtful), Count::AtLeast(_)) {
                return;
            }
            halving = true;
        }
    }

    /// If the player has left the plan, looks for a way back to it.
    fn rejoin(&mut self) {
        let (job, tree) = (&self.reporter.job, self.tree());
        let Some(left) = job.line.iter().rposition(|&node| tree[node].count().most().is_some())
        else {
            return;
        };
        if left == self.here || job.count() == Count::Dead {
            return;
        }
        let plan: Vec<Push> = tree.plan(job.line[left]).collect();
        let began = Instant::now();
        let must_stop = || self.must_stop() || began.elapsed() > REJOIN_TIME;
        let planned = self.position(Target::After(left));
        let strayed = self.position(Target::After(self.here));
        let pushes = rejoin(&strayed, planned, &plan, must_stop);
        if let Some(solution) = pushes.and_then(|pushes| Solution::from_pushes(&strayed, pushes)) {
            let job = &mut self.reporter.job;
            job.tree.learn_solution(job.here(), &strayed, &solution);
            self.reporter.send_news();
        }
    }

    /// Tells what is known so far, and then why the position is dead, if it is.
    fn explain(&mut self) {
        self.reporter.send_news();
        let is_unexplained =
            self.reporter.job.count() == Count::Dead && self.reporter.reasons.dead_end.is_none();
        if is_unexplained && !self.cancel.is_cancelled() {
            // A dead end is explained even when patience has run out.
            let limits = Limits { time: Some(REASON_TIME), ..self.limits(Duration::MAX) };
            let dead_end = DeadEnd::find(self.reporter.job.game.position(), &limits, self.cancel);
            self.reporter.reasons.dead_end = Some(dead_end.into());
            self.reporter.send_all(Activity::Pondering);
        }
    }

    fn find_ideas(&mut self) {
        let limits = self.limits(Duration::MAX);
        ideas::find(&mut self.reporter, self.workspace.solver.table(), &limits, self.cancel);
    }

    fn table_is_growing(&mut self) -> bool {
        *self.workspace.table(self.reporter.job.tree.metric()) == TableState::Growing
    }

    fn grow_table(&mut self, time: Duration) {
        if !self.table_is_growing() || self.must_stop() {
            return;
        }
        let metric = self.tree().metric();
        let state = self.workspace.solver.grow_table(metric, &self.limits(time), self.cancel);
        *self.workspace.table(metric) = state;
        // Even a part of the table of moves is exact near the end, where a search may not be.
        if state == TableState::Complete || (state, metric) == (TableState::TooLarge, Metric::Moves)
        {
            self.look_up(Target::After(self.here));
            self.targets().into_iter().for_each(|target| self.look_up(target));
            self.reporter.send_news();
        }
    }

    fn look_up(&mut self, target: Target) {
        if let Some((node, position)) = self.open(target) {
            let tree = target.tree_in(&mut self.reporter.job);
            tree.learn(node, &position, &self.workspace.solver.look_up(&position, tree.metric()));
            tree.note_effort(node, Duration::ZERO);
        }
    }

    /// Searches for the exact count.
    fn settle(&mut self, target: Target, time: Duration) {
        self.search(target, time, Aim::fewest(self.tree_of(target).metric()));
    }

    fn search(&mut self, target: Target, time: Duration, aim: Aim) {
        let Some((node, position)) = self.open(target) else { return };
        let mut limits = Limits { aim, ..self.limits(time) };
        if target == Target::After(self.here) {
            limits.threads = *URGENT_THREADS;
        }
        let tree = self.tree_of(target);
        let (metric, known) = (tree.metric(), Solution::from_pushes(&position, tree.plan(node)));
        let (nodes_before, reporter) = (self.reporter.nodes, &mut self.reporter);
        let mut last = None;
        let mut hear = |report: &Report| {
            let news = Some((report.outcome.clone(), report.lower_bound(metric)));
            if last != news {
                target.tree_in(&mut reporter.job).learn(node, &position, report);
                last = news;
            }
            reporter.nodes = nodes_before + report.nodes;
            reporter.send_news();
            // The search goes on meanwhile, since its strategies have threads of their own.
            if self.began.elapsed() > OUTLOOK_DELAY {
                find_outlook(reporter, self.cancel);
                ideas::find(reporter, None, &limits, self.cancel);
            }
        };
        let report = match &known {
            Some(known) => {
                self.workspace.solver.improve(&position, known, &limits, self.cancel, &mut hear)
            }
            None => self.workspace.solver.solve(&position, &limits, self.cancel, &mut hear),
        };
        hear(&report);
        if aim != Aim::AnySolution && !self.cancel.is_cancelled() {
            target.tree_in(&mut self.reporter.job).note_effort(node, limits.time.unwrap_or(time));
        }
    }

    /// The node and position of `target`, unless it is settled or there is no time for it.
    fn open(&self, target: Target) -> Option<(NodeId, Position)> {
        (!self.count(target).is_proven() && !self.must_stop())
            .then(|| (self.node(target), self.position(target)))
    }

    fn node(&self, target: Target) -> NodeId {
        let line = &self.reporter.job.line;
        match target {
            Target::After(pushes) => line[pushes],
            Target::Option(push) => {
                self.tree()[line[self.here]].child(push).expect("each option has a node")
            }
            Target::OtherPar => Tree::ROOT,
        }
    }

    fn position(&self, target: Target) -> Position {
        let game = &self.reporter.job.game;
        match target {
            Target::After(pushes) => line::position_after(game, pushes, self.tree().metric()),
            Target::Option(push) => game.position().after(push).expect("each option is legal"),
            Target::OtherPar => game.start().clone(),
        }
    }

    fn tree(&self) -> &Tree {
        &self.reporter.job.tree
    }

    fn tree_of(&self, target: Target) -> &Tree {
        if target == Target::OtherPar { &self.reporter.job.other_tree } else { self.tree() }
    }

    fn count(&self, target: Target) -> Count {
        self.tree_of(target)[self.node(target)].count()
    }

    fn limits(&self, time: Duration) -> Limits {
        let defaults = Limits::default();
        let time = Some(time.min(self.time_left()));
        Limits { time, memory: defaults.memory.min(MOST_MEMORY), ..defaults }
    }

    fn must_stop(&self) -> bool {
        self.cancel.is_cancelled() || self.time_left().is_zero()
    }

    fn time_left(&self) -> Duration {
        self.reporter.job.patience.saturating_sub(self.began.elapsed())
    }
}

/// Says once what can be said of the player's position while no solution of it is known.
fn find_outlook(reporter: &mut Reporter, cancel: &Cancel) {
    let is_open = matches!(reporter.job.count(), Count::AtLeast(_));
    if is_open && reporter.reasons.outlook.is_none() && !cancel.is_cancelled() {
        let limits = Limits { time: Some(REASON_TIME), ..Limits::default() };
        let outlook = Outlook::find(reporter.job.game.position(), &limits, cancel);
        reporter.reasons.outlook = Some(outlook.into());
        reporter.send_all(reporter.activity());
    }
}
