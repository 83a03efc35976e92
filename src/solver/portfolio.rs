//! Which strategies attack a position, and how they share the cores and the memory.
//!
//! A new strategy is a function of a [`Problem`], the [`Findings`] and a [`Meter`]. Give it a
//! variant of [`Strategy`], a row in [`STRATEGIES`] and an arm in [`Entrant::play`].

use super::find::{Finders, Method, Supply};
use super::findings::Findings;
use super::limits::Aim;
use super::meter::{Meter, Portion, Stop};
use super::problem::Problem;
use super::race::{self, Claim, Seat};
use super::report::Report;
use super::space::Way::{self, Pull, Push};
use super::{moves, prove, shorten};
use crate::rules::Metric;

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    BothEnds,
    Learning,
    Find(Way, Method),
    Shorten,
    BothEndsByMoves,
    RoundTrips,
    Anneal,
}

/// Every strategy, with its shares of effort and memory. The provers work in large tables, where
/// the same effort takes about half as long again. Which finder solves a level cannot be foretold,
/// and sometimes it is the learning search.
pub const STRATEGIES: [(Strategy, Claim); 13] = [
    (Strategy::BothEnds, Claim { share: 55, head_start: 250_000_000, ..PROVER }),
    (Strategy::Learning, Claim { share: 70, waits_by: 3, spread: 75, stack: DEEP_STACK, ..PROVER }),
    (Strategy::Find(Push, Method::Packing(Supply::Basin)), finder(36, 12)),
    (Strategy::Find(Push, Method::Packing(Supply::Origins)), finder(36, 12)),
    (Strategy::Find(Pull, Method::Packing(Supply::Origins)), finder(28, 12)),
    (Strategy::Find(Push, Method::Greedy), finder(16, 0)),
    (Strategy::Find(Pull, Method::Greedy), finder(12, 0)),
    (Strategy::Find(Push, Method::Relay), finder(32, 15)),
    (Strategy::Find(Pull, Method::Relay), finder(36, 15)),
    (Strategy::Find(Push, Method::Width), finder(6, 12)),
    (Strategy::Find(Pull, Method::Width), finder(28, 12)),
    (Strategy::Shorten, Claim { share: 200, spread: 25, gives_way_by: 20, ..ANNEALING }),
    (Strategy::Anneal, Claim { share: 40, ..ANNEALING }),
];
/// The second leg of a search that counts moves. It sets out with a solution.
pub const BY_MOVES: [(Strategy, Claim); 3] = [
    (Strategy::BothEndsByMoves, Claim { share: 25, head_start: 250_000_000, ..STEADY }),
    (Strategy::RoundTrips, Claim { share: 25, ..STEADY }),
    (Strategy::Anneal, ANNEALING),
];
const ANNEALING: Claim = Claim { share: 200, gives_way_by: 100, memory: SHORTENING, ..STEADY };
/// For a search that recurses once for each of up to 8,000 pushes, at 4 KiB each if unoptimised.
const DEEP_STACK: usize = 40 << 20;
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

const fn finder(share: u32, spread: usize) -> Claim {
    Claim { share, spread, ..STEADY }
}

/// A search that would be given up anyway must not take the memory that a proof needs. A table of
/// this size still grows, and is freed, within milliseconds.
pub const SHORTENING: Portion = Portion { parts: 8, most: 64 << 20 };
/// The tablebase outlives the races, and leaves them the rest.
pub const TABLEBASE: Portion = Portion { parts: 3, ..Portion::ALL };

/// Most levels that people play fall to A* within this effort, before any thread is started.
pub const FIRST_TRY: u64 = 2_000_000;
/// With no more ways than this to place the boxes, the two ends of a search usually meet within
/// the head start, and other strategies would only delay that. With more, there is no head start.
const FEW_ARRANGEMENTS: f64 = 1e11;
/// With no more ways than this, the width searches solve more than all other finders together,
const CRAMPED: f64 = 1e13;
/// and each takes this share.
const CRAMPED_WIDTH_SHARE: u32 = 240;
/// A further variant of a strategy is worth running only if the limit leaves it so many bytes.
const BYTES_PER_VARIANT: usize = 128 << 20;

pub fn search(problem: Problem, findings: &Findings, on_progress: &mut dyn FnMut(&Report)) {
    let first_try = |meter: &mut Meter| prove::search_forward(problem, findings, meter);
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
            Strategy::BothEnds => prove::search_both_ways(problem, findings, meter),
            Strategy::Learning => prove::search_by_learning(variant, problem, findings, meter),
            Strategy::Find(way, method) => finders.find(way, method, variant, findings, meter),
            Strategy::Shorten => shorten::keep_shortening(variant, problem, seat, meter),
            Strategy::BothEndsByMoves => moves::search_both_ways(problem, findings, meter),
            Strategy::RoundTrips => moves::bound_by_round_trips(problem, findings, meter),
            Strategy::Anneal => shorten::keep_annealing(problem, seat, meter),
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
        Strategy::RoundTrips => findings.metric() == Metric::Moves,
        Strategy::Anneal => wants_fewest && budget.limits().aim != Aim::FewestPushes,
        _ => true,
    };
    let cores = budget.limits().threads.get().min(budget.memory().limit() / BYTES_PER_VARIANT);
    let mut entrants = Vec::new();
    for &(strategy, mut claim) in strategies.iter().filter(is_wanted) {
        if !(wants_fewest && is_small(problem)) {
            claim.head_start = 0;
        }
        if matches!(strategy, Strategy::Find(_, Method::Width)) && arrangements(problem) <= CRAMPED
        {
            claim.share = CRAMPED_WIDTH_SHARE;
        }
        let variants = 0..((cores * claim.spread + 50) / 100).max(1);
        entrants.extend(variants.map(|variant| (Entrant { strategy, variant }, claim)));
    }
    entrants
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
