//! Proves a known answer again, with only the rules that a proof's checker knows.
//!
//! So it makes no difference which method found the answer, and a search that nobody wants a proof
//! of keeps no records.

use super::deadlocks::frozen_among;
use super::findings::Findings;
use super::knowledge::Knowledge;
use super::limits::{Aim, Cancel, Limits};
use super::meter::{Budget, Memory, Meter, Stop};
use super::portfolio::{FIRST_TRY, STRATEGIES, Strategy, is_small};
use super::problem::Problem;
use super::prove::certificate::{Certificate, Log};
use super::prove::{search_both_ways, search_by_learning, search_forward};
use super::race::{self, Claim, Seat};
use super::report::Outcome;
use super::space::{State, Way};
use crate::rules::{Position, Pushes};

/// The text of a proof that `outcome` is right. `None` if that claims neither a minimum nor a dead
/// end, or if `limits` do not suffice.
pub fn certify(
    position: &Position,
    outcome: &Outcome,
    limits: &Limits,
    cancel: &Cancel,
) -> Option<String> {
    let solution = match outcome {
        Outcome::Optimal(solution) => Some(solution),
        Outcome::Unsolvable => None,
        Outcome::Solved { .. } | Outcome::Unknown { .. } => return None,
    };
    let memory = &Memory::default();
    let limits = Limits { aim: Aim::FewestPushes, ..limits.clone() };
    let findings = Findings::new(position, Budget::new(&limits, cancel, memory));
    solution.into_iter().for_each(|solution| findings.offer(solution.clone()));
    let writing = Budget::new(&Limits { nodes: None, ..limits }, cancel, memory);
    let knowledge = Knowledge::new(position.board(), &mut Meter::new(&writing)).ok()?;
    let certificate = Certificate::new(position, solution, writing);
    prove_again(&knowledge, &findings, &certificate).ok()?;
    certificate.into_text()
}

fn prove_again(
    knowledge: &Knowledge,
    findings: &Findings,
    certificate: &Certificate,
) -> Result<(), Stop> {
    let (maze, meter) = (&knowledge.maze, &mut Meter::new(findings.budget()));
    let mut log = Log::new(meter.lease());
    let Some(start) = &State::of(maze, findings.start()).filter(|_| !findings.is_proven()) else {
        // It takes one push at most, or a box or goal is walled off. The checker sees either by itself.
        return certificate.write(maze, Pushes(0), log, |writer| {
            writer.radius(Some(0));
            writer.start(&[], &[])
        });
    };
    let problem = knowledge.problem(start);
    let frozen = frozen_among(maze, problem.distances.live(), &start.boxes);
    if !frozen.is_subset(maze.goals()) {
        let entry = log.dead(maze, Way::Push, State { boxes: frozen, player: start.player })?;
        return certificate.write(maze, Findings::ENDLESS, log, |writer| {
            writer.radius(Some(0));
            writer.start(&[entry], &[problem.into()])
        });
    }
    // Without a matching there are no prices, and the two ends' estimates are not the checker's.
    let effort = if problem.distances.has_rows() { FIRST_TRY } else { u64::MAX };
    let first_try = |meter: &mut Meter| search_forward(problem, Some(certificate), findings, meter);
    if !matches!(meter.attempt(effort, first_try), Ok(Some(()))) && !findings.is_proven() {
        race_provers(problem, findings, certificate);
    }
    Ok(())
}

fn race_provers(problem: Problem, findings: &Findings, certificate: &Certificate) {
    type Prover = fn(Problem, Option<&Certificate>, &Findings, &mut Meter) -> Result<(), Stop>;
    let entrant = |(strategy, claim): (Strategy, Claim)| {
        let prover: Prover = match strategy {
            Strategy::BothEnds => search_both_ways,
            Strategy::Learning => search_by_learning,
            _ => return None,
        };
        Some((prover, if is_small(problem) { claim } else { Claim { head_start: 0, ..claim } }))
    };
    let prove = |prover: Prover, seat: &Seat, meter: &mut Meter| {
        prover(problem, Some(certificate), seat.findings(), meter)
    };
    race::run(STRATEGIES.into_iter().filter_map(entrant).collect(), prove, findings, &mut |_| {});
}
