//! Which strategies attack a position, and how they share the cores and the memory.
//!
//! A new strategy is a function of a [`Problem`], the [`Findings`] and a [`Meter`]. Give it a
//! variant of [`Strategy`], a row in [`STRATEGIES`] and an arm in [`Entrant::play`].

use super::find::{Finders, Method, find_afresh};
use super::findings::Findings;
use super::limits::Aim;
use super::meter::{Meter, Portion, Stop};
use super::problem::Problem;
use super::prove::DEEP_STACK;
use super::race::{self, Claim, Seat};
use super::report::Report;
use super::space::Way::{Pull, Push};
use super::{moves, prove, shorten};

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    BothEnds,
    Learning,
    Find(Method),
    Shorten,
    BothEndsByMoves,
    Anneal,
}

/// Every strategy, with its shares of effort and memory. The provers work in large tables, where
/// the same effort takes about twice as long.
pub const STRATEGIES: [(Strategy, Claim); 10] = [
    (Strategy::BothEnds, Claim { share: 55, grace: 15_000_000, head_start: 250_000_000, ..PROVER }),
    (Strategy::Learning, Claim { share: 70, waits_by: 5, stack: DEEP_STACK, ..PROVER }),
    (Strategy::Find(Method::Packing(Push)), FINDER),
    (Strategy::Find(Method::Packing(Pull)), FINDER),
    (Strategy::Find(Method::Repair(Push)), FINDER),
    (Strategy::Find(Method::Repair(Pull)), FINDER),
    (Strategy::Find(Method::Width(Push)), FINDER),
    (Strategy::Find(Method::Width(Pull)), FINDER),
    (Strategy::Shorten, Claim { share: 200, spread: 25, gives_way_by: 20, ..ANNEALING }),
    (Strategy::Anneal, Claim { share: 40, ..ANNEALING }),
];
/// The second leg of a search that counts moves. It sets out with a solution.
pub const BY_MOVES: [(Strategy, Claim); 2] = [
    (Strategy::BothEndsByMoves, Claim { share: 25, head_start: 250_000_000, ..STEADY }),
    (Strategy::Anneal, ANNEALING),
];
const ANNEALING: Claim = Claim { share: 200, gives_way_by: 100, memory: SHORTENING, ..STEADY };
const STEADY: Claim = Claim {
    share: 1,
    gives_way_by: 1,
    waits_by: 1,
    grace: 0,
    head_start: 0,
    spread: 0,
    memory: Portion::ALL,
    stack: 2 << 20,
};
const PROVER: Claim = Claim { gives_way_by: 8, waits_by: 8, grace: 40_000_000, ..STEADY };
/// Its share depends on the level.
const FINDER: Claim = Claim { spread: 16, ..STEADY };

/// A search that would be given up anyway must not take the memory that a proof needs. A table of
/// this size still grows, and is freed, within milliseconds.
pub const SHORTENING: Portion = Portion { parts: 8, most: 64 << 20 };
/// The tablebase outlives the races, and leaves them the rest.
pub const TABLEBASE: Portion = Portion { parts: 3, ..Portion::ALL };

/// Most levels that people play fall to A* within this effort, before any thread is started.
pub const FIRST_TRY: u64 = 3_000_000;
/// With no more ways than this to place the boxes, the two ends of a search usually meet within
/// the head start, and other strategies would only delay that. With more, there is no head start.
const FEW_ARRANGEMENTS: f64 = 1e11;
/// With no more ways than this, the width searches solve more than all other finders together.
const CRAMPED: f64 = 1e13;
/// Boxes that are on average this near to a goal form a pattern, where repair does best.
const PATTERN_DISTANCE: f64 = 2.5;
/// Those that are this far are mostly hauled into a goal room, where packing does best.
const HAUL_DISTANCE: f64 = 9.0;
/// A further variant of a strategy is worth running only if the limit leaves it so many bytes.
const BYTES_PER_VARIANT: usize = 128 << 20;

pub fn search(problem: Problem, findings: &Findings, on_progress: &mut dyn FnMut(&Report)) {
    let first_try = |meter: &mut Meter| prove::search_forward(problem, None, findings, meter);
    // Whatever stops the first try, the budget knows it or the strategies will meet it too.
    let _ = Meter::new(findings.budget()).attempt(FIRST_TRY, first_try);
    if !findings.budget().is_over() {
        race(&STRATEGIES, problem, findings, on_progress);
    }
}

/// Goes on from the solution that `findings` hold, for the fewest moves.
pub fn search_by_moves(
    problem: Problem,
    findings: &Findings,
    on_progress: &mut dyn FnMut(&Report),
) {
    let first_try = |meter: &mut Meter| moves::search_both_ways(problem, findings, meter);
    let _ = Meter::new(findings.budget()).attempt(FIRST_TRY, first_try);
    if !findings.budget().is_over() {
        race(&BY_MOVES, problem, findings, on_progress);
    }
}

/// Races those of `strategies` that have anything to add to `findings`.
pub fn race(
    strategies: &[(Strategy, Claim)],
    problem: Problem,
    findings: &Findings,
    on_progress: &mut dyn FnMut(&Report),
) {
    let finders = &Finders::new(problem);
    let play = |entrant: Entrant, seat: &Seat, meter: &mut Meter| {
        entrant.play(problem, finders, seat, meter)
    };
    race::run(entrants(strategies, problem, findings), play, findings, on_progress);
}

/// One run of a strategy. Its variants make different choices, and one core runs only the first.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    strategy: Strategy,
    variant: usize,
}

impl Entrant {
    pub fn play(
        self,
        problem: Problem,
        finders: &Finders,
        seat: &Seat,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (Self { strategy, variant }, findings) = (self, seat.findings());
        match strategy {
            Strategy::BothEnds => prove::search_both_ways(problem, None, findings, meter),
            Strategy::Learning => prove::search_by_learning(problem, None, findings, meter),
            Strategy::Find(method) => finders.find(method, variant, findings, meter),
            Strategy::BothEndsByMoves => moves::search_both_ways(problem, findings, meter),
            Strategy::Shorten | Strategy::Anneal => {
                let metric = matches!(strategy, Strategy::Anneal).then(|| findings.metric());
                shorten::keep_shortening(metric, variant, find_afresh, problem, seat, meter)
            }
        }
    }
}

/// Those of `strategies` that are wanted, with their claims fitted to the level and the limits.
pub fn entrants(
    strategies: &[(Strategy, Claim)],
    problem: Problem,
    findings: &Findings,
) -> Vec<(Entrant, Claim)> {
    let (budget, wants_fewest) = (findings.budget(), findings.aim() != Aim::AnySolution);
    let is_wanted = |(strategy, _): &&(Strategy, Claim)| match strategy {
        Strategy::Find(..) => findings.best_pushes().is_none(),
        Strategy::Shorten => wants_fewest,
        Strategy::Anneal => wants_fewest && budget.limits().aim != Aim::FewestPushes,
        _ => true,
    };
    let cores = budget.limits().threads.get().min(budget.memory().limit() / BYTES_PER_VARIANT);
    let mut entrants = Vec::new();
    for &(strategy, mut claim) in strategies.iter().filter(is_wanted) {
        if !(wants_fewest && is_small(problem)) {
            claim.head_start = 0;
        }
        if let Strategy::Find(method) = strategy {
            claim.share = finder_share(method, problem);
        }
        let variants = 0..((cores * claim.spread + 50) / 100).max(1);
        entrants.extend(variants.map(|variant| (Entrant { strategy, variant }, claim)));
    }
    entrants
}

/// Which finder solves a level cannot be foretold, but the odds differ with its kind.
fn finder_share(method: Method, problem: Problem) -> u32 {
    let [pattern, between, haul] = match (method, arrangements(problem) <= CRAMPED) {
        (Method::Packing(Push), _) => [12, 80, 140],
        (Method::Packing(Pull), _) => [12, 55, 90],
        (Method::Repair(_), _) => [115, 45, 20],
        (Method::Width(Push), false) => [22, 22, 22],
        (Method::Width(Pull), false) => [26, 28, 22],
        (Method::Width(Push), true) => [1100, 1200, 200],
        (Method::Width(Pull), true) => [900, 950, 200],
    };
    let distance = problem.distances.sum_of_nearest(problem.start).unwrap_or(0);
    match f64::from(distance) / problem.start.boxes.len() as f64 {
        ..=PATTERN_DISTANCE => pattern,
        HAUL_DISTANCE.. => haul,
        _ => between,
    }
}

pub fn is_small(problem: Problem) -> bool {
    arrangements(problem) <= FEW_ARRANGEMENTS
}

/// The ways to place the boxes on live cells.
fn arrangements(problem: Problem) -> f64 {
    let cells = problem.distances.live().len();
    let choices = |placed: usize| (cells - placed) as f64 / (placed + 1) as f64;
    (0..problem.start.boxes.len()).map(choices).product()
}
