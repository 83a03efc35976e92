//! The best solution and the best lower bound so far. When they meet, the minimum is proven.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::length::Length;
use super::limits::Aim;
use super::meter::{Budget, Stop};
use super::report::{Bounds, Outcome, Report};
use crate::rules::{Metric, Position, Push, Pushes, Solution, Square};

/// How long after the deadline a solution that was found in time may still be replayed.
const TIME_TO_REPLAY: Duration = Duration::from_millis(20);

/// One thread's access to what is known of a position. Once that meets the aim, the budget is
/// closed, which stops every meter.
pub struct Findings {
    shared: Arc<Shared>,
    own_bound: Cell<Option<Pushes>>,
    on_better: Box<dyn Fn() + Send>,
}

struct Shared {
    start: Position,
    budget: Budget,
    /// That of the budget's limits, or of their first leg.
    aim: Aim,
    /// A push changes one box's checkerboard colour, so all solutions are odd or all are even.
    parity: u32,
    best: Mutex<Option<Solution>>,
    /// The pushes of `best`, to be read without the lock.
    upper_bound: AtomicU32,
    lower_bound: AtomicU32,
    least_moves: AtomicU32,
}

impl Findings {
    /// More pushes than any solution has.
    pub const ENDLESS: Pushes = Pushes(u32::MAX);

    /// Findings for the search by pushes with which every search begins.
    pub fn new(start: &Position, budget: Budget) -> Self {
        let aim = budget.limits().aim.first_leg();
        Self::aiming_at(aim, start, budget)
    }

    /// Findings for the search by moves that comes after these, if the limits ask for one.
    pub fn second_leg(&self) -> Option<Self> {
        let aim = Some(self.budget().limits().aim).filter(|&aim| aim != self.aim())?;
        let second = Self::aiming_at(aim, self.start(), self.budget().remainder());
        if let Some(solution) = self.best() {
            second.offer(solution);
        }
        second.prove_at_least(self.lower_bound());
        Some(second)
    }

    /// The best solution alone, with `time` for finishing touches after the search is over.
    pub fn extension(&self, time: Duration) -> Option<Self> {
        let (best, aim) = (self.best()?, Aim::fewest(self.metric()));
        let extension = Self::aiming_at(aim, self.start(), self.budget().extension(time));
        extension.offer(best);
        Some(extension)
    }

    /// Empty findings on the same budget, which no solution of theirs closes.
    pub fn apart(&self) -> Self {
        Self::aiming_at(Aim::FewestPushesThenMoves, self.start(), self.budget().clone())
    }

    fn aiming_at(aim: Aim, start: &Position, budget: Budget) -> Self {
        let colour = |square: &Square| u32::from(square.row + square.column) % 2;
        let parity = start.boxes().iter().chain(start.board().goals()).map(colour).sum::<u32>() % 2;
        let shared = Arc::new(Shared {
            start: start.clone(),
            budget,
            aim,
            parity,
            best: Mutex::new(None),
            upper_bound: AtomicU32::new(Self::ENDLESS.0),
            lower_bound: AtomicU32::new(parity),
            least_moves: AtomicU32::new(0),
        });
        Self { shared, own_bound: Cell::new(None), on_better: Box::new(|| {}) }
    }

    /// The same findings for another thread. `on_better` hears when that improves the solution.
    pub fn share(&self, on_better: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::clone(&self.shared);
        Self { shared, own_bound: Cell::new(None), on_better: Box::new(on_better) }
    }

    /// The position to solve.
    pub fn start(&self) -> &Position {
        &self.shared.start
    }

    pub fn budget(&self) -> &Budget {
        &self.shared.budget
    }

    pub fn aim(&self) -> Aim {
        self.shared.aim
    }

    pub fn metric(&self) -> Metric {
        self.aim().metric()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Solution>> {
        self.shared.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn best(&self) -> Option<Solution> {
        self.lock().clone()
    }

    pub fn best_pushes(&self) -> Option<Pushes> {
        Some(self.upper_bound()).filter(|&pushes| pushes != Self::ENDLESS)
    }

    /// The pushes to beat: those of the best solution, or [`Self::ENDLESS`].
    pub fn upper_bound(&self) -> Pushes {
        Pushes(self.shared.upper_bound.load(SeqCst))
    }

    /// The length of the best solution, or [`Length::ENDLESS`].
    pub fn length_to_beat(&self) -> Length {
        self.lock().as_ref().map_or(Length::ENDLESS, |best| Length::of(self.metric(), best))
    }

    pub fn lower_bound(&self) -> Pushes {
        Pushes(self.shared.lower_bound.load(SeqCst))
    }

    /// The best bound that this thread has proven itself, if it proves any.
    pub fn own_bound(&self) -> Option<Pushes> {
        self.own_bound.get()
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound() >= self.upper_bound()
    }

    /// Replays `pushes`, and keeps them if they are the best solution yet. If they are not
    /// replayed to the end it stops, so that a prover concludes nothing from having offered them.
    pub fn offer_pushes(&self, pushes: impl IntoIterator<Item = Push>) -> Result<(), Stop> {
        // On a huge board the walks between the pushes can take seconds to find.
        let is_late = || self.budget().is_late_by(TIME_TO_REPLAY);
        let in_time = (1..).zip(pushes).take_while(|(count, _)| count % 64 != 0 || !is_late());
        let solution = Solution::from_pushes(self.start(), in_time.map(|(_, push)| push));
        debug_assert!(solution.is_some() || is_late(), "these pushes solve nothing");
        solution.map(|solution| self.offer(solution)).ok_or(Stop::Over)
    }

    /// Offers `known`, and the same pushes with shortest walks even if no time is left for more.
    pub fn offer_known(&self, known: &Solution) {
        self.offer(known.clone());
        let _ = self.offer_pushes(known.push_list(self.start()));
    }

    /// Keeps `solution` if it is the best yet by the metric.
    pub fn offer(&self, solution: Solution) {
        let mut best = self.lock();
        let rank = |solution: &Solution| solution.metrics().rank(self.metric());
        if best.as_ref().is_none_or(|best| rank(&solution) < rank(best)) {
            self.shared.upper_bound.store(solution.pushes().0, SeqCst);
            *best = Some(solution);
            drop(best);
            self.close_if_done();
            (self.on_better)();
        }
    }

    /// Records that no solution has fewer pushes than `bound`, unless it is the best one offered.
    /// A prover that drops all that cannot beat that one goes on raising its bound past the truth.
    pub fn prove_at_least(&self, bound: Pushes) {
        self.own_bound.set(self.own_bound().max(Some(bound.min(self.upper_bound()))));
        let with_parity = bound.0.saturating_add((bound.0 ^ self.shared.parity) & 1);
        self.shared.lower_bound.fetch_max(with_parity.min(self.upper_bound().0), SeqCst);
        self.close_if_done();
    }

    /// Records that no solution is shorter than the best one offered. If none was, there is none.
    pub fn prove_nothing_shorter(&self) {
        self.prove_at_least(Self::ENDLESS);
    }

    /// Records that no solution has fewer moves than `bound`, unless it is no better than the best.
    pub fn prove_moves_at_least(&self, bound: u32) {
        let best = self.length_to_beat().moves();
        self.shared.least_moves.fetch_max(bound.min(best), SeqCst);
    }

    /// Records that no solution beats the best one by the metric's two counts.
    pub fn prove_best(&self) {
        match self.metric() {
            Metric::Pushes => self.prove_nothing_shorter(),
            Metric::Moves => self.prove_moves_at_least(u32::MAX),
        }
        self.budget().close();
    }

    fn close_if_done(&self) {
        let is_done = match self.aim() {
            Aim::AnySolution => self.is_proven() || self.best_pushes().is_some(),
            Aim::FewestPushes => self.is_proven(),
            Aim::FewestMoves | Aim::FewestPushesThenMoves => false,
        };
        if is_done {
            self.budget().close();
        }
    }

    /// What is known of the pushes, whatever the aim.
    pub fn outcome(&self) -> Outcome {
        let (best, bounds) = self.best_and_bounds();
        Outcome::new(best, bounds, Metric::Pushes)
    }

    /// The bounds are read first, since other threads may go on to prove more of a later solution.
    fn best_and_bounds(&self) -> (Option<Solution>, Bounds) {
        let (least, moves) = (self.lower_bound(), self.shared.least_moves.load(SeqCst));
        let best = self.best();
        let least = best.as_ref().map_or(least, |best| least.min(best.pushes()));
        (best, Bounds { pushes: (least != Self::ENDLESS).then_some(least.0), moves })
    }

    /// The report of a search that has ended.
    pub fn final_report(&self) -> Report {
        let report = self.report();
        let needs_search = report.outcome != Outcome::Unsolvable && !self.start().is_solved();
        Report { stopped_by: self.budget().limit_reached().filter(|_| needs_search), ..report }
    }

    pub fn report(&self) -> Report {
        let (budget, (best, bounds)) = (self.budget(), self.best_and_bounds());
        Report {
            outcome: Outcome::new(best, bounds, budget.limits().aim.metric()),
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            stopped_by: None,
            bounds,
        }
    }
}
