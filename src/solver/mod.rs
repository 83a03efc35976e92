//! From a position to a report. Nothing here knows of titles, stored solutions or printing.

pub(crate) mod bounds;
mod certify;
pub(crate) mod deadlocks;
pub(crate) mod farthest;
mod find;
mod findings;
mod knowledge;
mod length;
mod limits;
pub(crate) mod meter;
mod moves;
mod one_box;
pub(crate) mod plain;
mod portfolio;
mod problem;
mod prove;
mod race;
mod report;
mod shorten;
pub(crate) mod space;
mod table_store;
pub(crate) mod tablebase;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

pub(crate) use certify::certify;
pub use limits::{Aim, Cancel, Limits, StopCause};
pub use report::{Outcome, Report};
pub(crate) use tablebase::TableState;

use crate::rules::{Board, Metric, Position, Solution};
use findings::Findings;
use knowledge::Knowledge;
use meter::{Budget, Memory, Meter, Stop};
use shorten::Care;
use space::State;

/// How long after a search its solution may still be rid of needless walking.
const TIME_TO_TIDY: Duration = Duration::from_millis(40);

/// Solves positions of one board, and keeps what it learns from one to the next.
///
/// ```
/// use sokoban::{Cancel, Collection, Direction, Limits, Metric, Solver};
///
/// let mut position = Collection::read("corridor", b"#######\n#@$  .#\n#######")?.levels[0].position()?;
/// let mut solver = Solver::new(position.board());
/// position.step(Direction::Right)?;
/// let report = solver.solve(&position, &Limits::default(), &Cancel::new(), |_progress| {});
/// assert!(report.is_proven(Metric::Pushes));
/// assert_eq!(report.lower_bound(Metric::Pushes), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    board: Board,
    memory: Memory,
    knowledge: Option<Knowledge>,
    care: Care,
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("board", &self.board).finish_non_exhaustive()
    }
}

/// Solves one position within `limits`.
///
/// ```
/// use sokoban::{Collection, Limits, Outcome};
///
/// let position = Collection::read("grid", br#"[["S","B",".","T"]]"#)?.levels[0].position()?;
/// match sokoban::solve(&position, &Limits::default()).outcome {
///     Outcome::Optimal(solution) => assert_eq!(solution.to_string(), "RR"),
///     other => panic!("{other:?}"),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(position: &Position, limits: &Limits) -> Report {
    Solver::new(position.board()).solve(position, limits, &Cancel::new(), |_| {})
}

impl Solver {
    /// A solver for `board`. It does no work until it is asked.
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), memory: Memory::default(), knowledge: None, care: Care::Quick }
    }

    /// A solver whose solutions will be watched, and so are worth more care over their walking.
    pub(crate) fn for_play(board: &Board) -> Self {
        Self { care: Care::Watched, ..Self::new(board) }
    }

    /// Searches until the aim is met, a limit is reached or `cancel` is raised.
    ///
    /// While a search lasts, `on_progress` hears of each better solution at once, and of the bound
    /// and the node count about ten times a second. A position of another board makes the solver
    /// start afresh.
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        let findings = self.begin(position, limits, cancel);
        self.run(&findings, None, self.care, &mut on_progress)
    }

    /// Like [`Self::solve`], but starts from `known`, a solution of `position`. The report holds
    /// one with fewer pushes, or as many pushes and no more moves; with [`Aim::FewestMoves`] the
    /// two counts change places. Moves that do not solve `position` are ignored.
    pub fn improve(
        &mut self,
        position: &Position,
        known: &Solution,
        limits: &Limits,
        cancel: &Cancel,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        let findings = self.begin(position, limits, cancel);
        let known = Solution::replay(position, known.steps()).ok();
        let care = if self.care == Care::Quick { Care::Full } else { self.care };
        self.run(&findings, known.as_ref(), care, &mut on_progress)
    }

    /// What is known of `position` with no search: from the table, earlier reports and the cheap
    /// bounds and deadlock tests.
    pub(crate) fn look_up(&mut self, position: &Position, metric: Metric) -> Report {
        let limits =
            Limits { memory: self.memory.limit(), aim: Aim::fewest(metric), ..Limits::default() };
        let findings = self.begin(position, &limits, &Cancel::new());
        let start = self.recall(&findings);
        let Some(by_moves) = findings.second_leg() else {
            self.tidy(&findings, self.care);
            return findings.report();
        };
        if let (Some(start), Some(knowledge)) = (start, &self.knowledge) {
            recall_moves(knowledge, &start, &by_moves);
        }
        by_moves.report()
    }

    /// The bytes of the large tables that it keeps between searches.
    pub(crate) fn leased_bytes(&self) -> usize {
        self.memory.used()
    }

    /// Goes on building the table of all solvable positions from where it last stopped.
    pub(crate) fn grow_table(
        &mut self,
        metric: Metric,
        limits: &Limits,
        cancel: &Cancel,
    ) -> TableState {
        let budget = Budget::new(limits, cancel, &self.memory);
        let (meter, most_bytes) =
            (&mut Meter::new(&budget), portfolio::TABLEBASE.of(self.memory.limit()));
        match self
            .knowledge(meter)
            .and_then(|knowledge| knowledge.grow_table(metric, most_bytes, meter))
        {
            Ok(()) => TableState::Complete,
            Err(Stop::Memory) => TableState::TooLarge,
            Err(Stop::Over | Stop::Allowance) => TableState::Growing,
        }
    }

    /// The table of solvable positions, as far as it has been grown.
    pub(crate) fn table(&self) -> Option<&tablebase::Tablebase> {
        self.knowledge.as_ref()?.table.as_ref()
    }

    fn begin(&mut self, position: &Position, limits: &Limits, cancel: &Cancel) -> Findings {
        if *position.board() != self.board {
            *self = Self { care: self.care, ..Self::new(position.board()) };
        }
        Findings::new(position, Budget::new(limits, cancel, &self.memory))
    }

    fn knowledge(&mut self, meter: &mut Meter) -> Result<&mut Knowledge, Stop> {
        let knowledge = match self.knowledge.take() {
            Some(knowledge) => knowledge,
            None => Knowledge::new(&self.board, meter)?,
        };
        Ok(self.knowledge.insert(knowledge))
    }

    /// Adds what is already known to `findings`, and returns their start if a search could be made.
    fn recall(&mut self, findings: &Findings) -> Option<State> {
        let position = findings.start();
        if position.is_solved() {
            findings.offer_pushes([]).ok()?;
            return None;
        }
        let meter = &mut Meter::new(findings.budget());
        let knowledge = self.knowledge(meter).ok()?;
        let Some(start) = State::of(&knowledge.maze, position) else {
            findings.prove_nothing_shorter();
            return None;
        };
        knowledge.recall(&start, findings, meter).ok().map(|()| start)
    }

    fn run(
        &mut self,
        findings: &Findings,
        known: Option<&Solution>,
        care: Care,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Report {
        known.into_iter().for_each(|known| findings.offer_known(known));
        let start = self.recall(findings);
        if let (Some(start), Some(knowledge), false) =
            (&start, &self.knowledge, findings.budget().is_over())
        {
            portfolio::search(knowledge.problem(start), findings, on_progress);
        }
        self.tidy(findings, care);
        if let (Some(start), Some(knowledge)) = (&start, &mut self.knowledge)
            && let Some(solution) = findings.best()
        {
            knowledge.remember(
                start.clone(),
                solution.push_list(findings.start()),
                findings.lower_bound().min(solution.pushes()),
            );
        }
        let Some(by_moves) = findings.second_leg() else { return findings.final_report() };
        // The first leg may have dropped it for one with fewer pushes.
        known.into_iter().for_each(|known| by_moves.offer_known(known));
        // A known solution can close the first leg before its start is made ready.
        let start = start.or_else(|| self.recall(&by_moves));
        if let (Some(start), Some(knowledge)) = (&start, &self.knowledge) {
            recall_moves(knowledge, start, &by_moves);
            if by_moves.best().is_some() {
                portfolio::search_by_moves(knowledge.problem(start), &by_moves, on_progress);
            }
        }
        // A player waits for the count, which ties do not change.
        if care != Care::Watched {
            self.tidy(&by_moves, Care::Full);
        }
        by_moves.final_report()
    }

    /// Gives the best solution a little more time, even if the search has none left.
    fn tidy(&self, findings: &Findings, care: Care) {
        // A lone box already goes straight on where it can. Tidying would cost more than solving.
        if care == Care::Quick && self.board.goals().len() == 1 {
            return;
        }
        if let (Some(knowledge), Some(copy)) = (&self.knowledge, findings.extension(TIME_TO_TIDY)) {
            let meter = &mut Meter::new(copy.budget()).within(portfolio::SHORTENING);
            // A stop leaves the gains made so far.
            let _ = shorten::tidy((&knowledge.maze, knowledge.goals()), care, &copy, meter);
            copy.best().into_iter().for_each(|solution| findings.offer(solution));
        }
    }
}

fn recall_moves(knowledge: &Knowledge, start: &State, findings: &Findings) {
    if findings.metric() == Metric::Moves && findings.outcome() != Outcome::Unsolvable {
        // A stop only leaves less known.
        let _ = knowledge.recall_moves(start, findings, &mut Meter::new(findings.budget()));
    }
}
