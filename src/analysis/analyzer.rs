//! Prices every push of a position, and remembers what that proved for the next.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::tree::{NodeId, Tree};
use super::verdict::Verdict;
use crate::rules::{Board, Metric, Position, Push, Solution, Square};
use crate::solver::{Aim, Cancel, Limits, Outcome, Report, Solver, StopCause, TableState};

/// The nodes that each push gets in the first round, and how that grows in the next. So the easy
/// ones do not wait for the hard.
const FIRST_SLICE: u64 = 5_000;
const SLICE_GROWTH: u64 = 8;
/// The time for a glance at each push, even if the position itself has used all there was.
const GLANCE_TIME: Duration = Duration::from_millis(100);
/// With more ways than this to place the boxes, the table of all solvable positions seldom pays.
const FEW_ARRANGEMENTS: f64 = 1e8;
/// The table grows by at least so many nodes at a time.
const TABLE_TURN: u64 = 1_000;
/// The proven positions may take one part in so many of the memory.
const PROVEN_PARTS: usize = 16;

/// What a search found of a position, and the cost of each push in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// What is known of the position itself.
    pub report: Report,
    /// Every legal push, with its verdict where that is proven. In a dead end all are fatal.
    pub options: Vec<(Push, Option<Verdict>)>,
    /// What left the position or a push unproven.
    pub stopped_by: Option<StopCause>,
}

/// Analyzes positions of one board by their pushes, and keeps what it learns from one to the next.
///
/// ```
/// use sokoban::{Analyzer, Cancel, Collection, Limits, Verdict, parse_moves};
///
/// let room = b"######\n#    #\n#@$ .#\n#    #\n######";
/// let position = Collection::read("room", room)?.levels[0].position()?;
/// let mut analyzer = Analyzer::new(position.board());
/// let (limits, cancel) = (Limits::default(), Cancel::new());
///
/// let analysis = analyzer.analyze(&position, &limits, &cancel);
/// let best = analysis.options.iter().filter(|(_, verdict)| *verdict == Some(Verdict::Best));
/// assert_eq!((best.count(), position.legal_pushes().len()), (1, 4));
///
/// let grade = analyzer.grade(&position, parse_moves("up, right, down")?, &limits, &cancel);
/// assert_eq!((grade.solved, grade.first_fatal), (false, Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Analyzer {
    board: Board,
    solver: Solver,
    /// A shortest solution of each proven position, or `None` if it is dead.
    proven: FxHashMap<Key, Option<Vec<Push>>>,
    proven_bytes: usize,
    table: TableState,
    /// The table gets as many nodes as the searches take, which at worst doubles the work.
    owed_to_table: u64,
}

/// The boxes, and the first square of the player's region.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Key(Vec<Square>, Square);

impl Key {
    fn of(position: &Position) -> Self {
        Self(position.boxes().to_vec(), position.normalised().player())
    }
}

impl Analyzer {
    /// An analyzer for `board`. A position of another board makes it start afresh.
    pub fn new(board: &Board) -> Self {
        let table_pays = arrangements(board) <= FEW_ARRANGEMENTS;
        Self {
            board: board.clone(),
            solver: Solver::new(board),
            proven: FxHashMap::default(),
            proven_bytes: 0,
            table: if table_pays { TableState::Growing } else { TableState::TooLarge },
            owed_to_table: 0,
        }
    }

    /// Proves the fewest pushes of `position`, and then the cost of each push. All of that shares
    /// `limits`, whose aim is ignored.
    pub fn analyze(&mut self, position: &Position, limits: &Limits, cancel: &Cancel) -> Analysis {
        let allowance = &mut Allowance::new(limits, cancel);
        let report = self.search(position, Aim::FewestPushes, allowance);
        self.price(position, report, allowance)
    }

    /// Gives each push of `position` its cost. `report` is that of the position itself.
    pub(crate) fn price(
        &mut self,
        position: &Position,
        report: Report,
        allowance: &mut Allowance,
    ) -> Analysis {
        let mut tree = Tree::new(Metric::Pushes);
        tree.learn(Tree::ROOT, position, &report);
        tree.expand(Tree::ROOT, position);
        let mut open = tree[Tree::ROOT].children().to_vec();
        let mut slice = FIRST_SLICE;
        // The first round is made whatever is left, since many a fatal push is plain at once.
        let mut overtime = GLANCE_TIME;
        while !open.is_empty() {
            let mut wants_more = Vec::new();
            for &(push, node) in &open {
                if tree[node].count().is_proven() {
                    continue;
                }
                let Some(limits) = allowance.slice(slice, overtime) else { break };
                let after = position.after(push).expect("each option is legal");
                if !self.settle(&mut tree, node, &after, &limits, allowance) {
                    wants_more.push((push, node));
                }
            }
            open = wants_more;
            slice = if open.len() > 1 { slice.saturating_mul(SLICE_GROWTH) } else { u64::MAX };
            overtime = Duration::ZERO;
        }
        let options = tree.costs(Tree::ROOT, position, tree[Tree::ROOT].count());
        let is_complete = options.iter().all(|(_, verdict)| verdict.is_some());
        let stopped_by = report.stopped_by.or((!is_complete).then(|| allowance.stop_cause()));
        Analysis { report, options, stopped_by }
    }

    /// Works on `node`, which stands for `position`. It returns false if more nodes might help.
    fn settle(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        position: &Position,
        limits: &Limits,
        allowance: &mut Allowance,
    ) -> bool {
        match self.proven.get(&Key::of(position)) {
            Some(Some(pushes)) => {
                tree.learn_plan(node, pushes.clone(), pushes.len() as u32);
                tree.learn_bound(node, Some(pushes.len() as u32));
            }
            Some(None) => tree.learn_bound(node, None),
            None => {
                let report = self.run(position, limits, allowance);
                tree.learn(node, position, &report);
                return report.stopped_by != Some(StopCause::Nodes);
            }
        }
        true
    }

    /// What is known of `position`, after a search with all that is left if it needs one.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        aim: Aim,
        allowance: &mut Allowance,
    ) -> Report {
        if *position.board() != self.board {
            *self = Self::new(position.board());
        }
        let replay = |pushes: &Vec<Push>| {
            Solution::from_pushes(position, pushes.iter().copied()).expect("it was a solution")
        };
        match self.proven.get(&Key::of(position)) {
            Some(pushes) => Report::proven(pushes.as_ref().map(replay)),
            None => self.run(position, &Limits { aim, ..allowance.rest() }, allowance),
        }
    }

    fn run(&mut self, position: &Position, limits: &Limits, allowance: &mut Allowance) -> Report {
        let most_proven = limits.memory / PROVEN_PARTS;
        let limits = Limits { memory: limits.memory - most_proven, ..limits.clone() };
        let report = self.solver.solve(position, &limits, &allowance.cancel, |_| {});
        allowance.nodes += report.nodes;
        if self.proven_bytes > most_proven {
            self.proven = FxHashMap::default();
            self.proven_bytes = 0;
        }
        self.remember(position, &report);
        self.owed_to_table += report.nodes;
        if self.table == TableState::Growing
            && self.owed_to_table >= TABLE_TURN
            && let Some(turn) = allowance.slice(self.owed_to_table, Duration::ZERO)
        {
            let turn = Limits { memory: limits.memory, ..turn };
            self.table = self.solver.grow_table(Metric::Pushes, &turn, &allowance.cancel);
            allowance.nodes += turn.nodes.unwrap_or(0);
            self.owed_to_table = 0;
        }
        report
    }

    /// Keeps the answer of `report`, if it is final.
    fn remember(&mut self, position: &Position, report: &Report) {
        let pushes = match &report.outcome {
            Outcome::Optimal(solution) => Some(solution.push_list(position)),
            Outcome::Unsolvable => None,
            Outcome::Solved { .. } | Outcome::Unknown { .. } => return,
        };
        // A hash table is at least half empty just after it has grown.
        self.proven_bytes += 3 * size_of::<(Key, Option<Vec<Push>>)>()
            + size_of_val(position.boxes())
            + pushes.as_ref().map_or(0, |pushes| pushes.capacity() * size_of::<Push>());
        self.proven.insert(Key::of(position), pushes);
    }

    /// About how much memory it holds between calls.
    pub(crate) fn bytes(&self) -> usize {
        // The solver counts only its large tables. It also has the board in several forms, and a
        // second copy of the solutions.
        let small_parts = 8_192 + 64 * self.board.area();
        self.solver.leased_bytes() + small_parts + 2 * self.proven_bytes
    }

    #[cfg(test)]
    pub(super) fn without_table(board: &Board) -> Self {
        Self { table: TableState::TooLarge, ..Self::new(board) }
    }
}

/// The ways to place the boxes of `board` on its floor.
fn arrangements(board: &Board) -> f64 {
    let squares = board.inside().len() as f64;
    (0..board.goals().len()).map(|placed| (squares - placed as f64) / (placed + 1) as f64).product()
}

/// Limits that several searches share, and what those have spent.
pub(crate) struct Allowance {
    limits: Limits,
    cancel: Cancel,
    began: Instant,
    nodes: u64,
}

impl Allowance {
    pub fn new(limits: &Limits, cancel: &Cancel) -> Self {
        let limits = Limits { aim: Aim::FewestPushes, ..limits.clone() };
        Self { limits, cancel: cancel.clone(), began: Instant::now(), nodes: 0 }
    }

    /// What is left of `limits` after the search that made `report`.
    pub fn after(report: &Report, limits: &Limits, cancel: &Cancel) -> Self {
        let time = limits.time.map(|time| time.saturating_sub(report.elapsed));
        Self { nodes: report.nodes, ..Self::new(&Limits { time, ..limits.clone() }, cancel) }
    }

    fn rest(&self) -> Limits {
        Limits {
            time: self.limits.time.map(|time| time.saturating_sub(self.began.elapsed())),
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes)),
            ..self.limits.clone()
        }
    }

    /// The limits for a search of at most `nodes`, unless nothing is left. With `overtime`, one
    /// node is always left.
    fn slice(&self, nodes: u64, overtime: Duration) -> Option<Limits> {
        let left =
            |time: Duration| time.saturating_add(overtime).saturating_sub(self.began.elapsed());
        let time = self.limits.time.map(left);
        let rest = self.rest();
        let is_late = rest.time.is_some_and(|time| time.is_zero());
        let nodes = if is_late { 0 } else { nodes.min(rest.nodes.unwrap_or(u64::MAX)) };
        let nodes = nodes.max(u64::from(!overtime.is_zero()));
        let is_over = nodes == 0 || time == Some(Duration::ZERO) || self.cancel.is_cancelled();
        (!is_over).then_some(Limits { time, nodes: Some(nodes), ..rest })
    }

    /// Why a search ended with no proof. If no other limit is reached, it lacked memory.
    pub(super) fn stop_cause(&self) -> StopCause {
        match self.rest() {
            _ if self.cancel.is_cancelled() => StopCause::Cancel,
            Limits { nodes: Some(0), .. } => StopCause::Nodes,
            Limits { time: Some(Duration::ZERO), .. } => StopCause::Time,
            _ => StopCause::Memory,
        }
    }
}
