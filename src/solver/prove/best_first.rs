//! The two best-first searches: A* from the start, and a search from both ends at once.
//!
//! Given a certificate, each keeps to the rules of a written proof, and writes one.

use super::certificate::{Certificate, Log};
use super::frontier::Frontier;
use super::group_builder::GroupBuilder;
use crate::rules::Pushes;
use crate::solver::bounds::{Distances, FrozenWalls, Targets};
use crate::solver::deadlocks::{DeadGroups, Destination};
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Keys, State};

/// A*. It needs no preparation, which suits easy levels.
pub fn search_forward(
    problem: Problem,
    certificate: Option<&Certificate>,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut keys = Keys::new(problem.maze, problem.distances.live());
    if certificate.is_some() {
        // A proof may not list a position together with its mirror image.
        keys = keys.with_symmetries(problem.start);
    }
    let mut forward = Frontier::new(problem.maze, &keys, problem.into(), None, meter);
    forward.add_root(problem.start.clone(), meter)?;
    let (mut reached, mut proven) = (Vec::new(), 0);
    while let Some(cost) = forward.lowest_cost() {
        if cost > proven {
            proven = cost;
            findings.prove_at_least(Pushes(cost));
        }
        if findings.is_proven() {
            break;
        }
        forward.advance(findings.upper_bound().0, &mut reached, meter)?;
        if let Some(solved) = reached.iter().find(|reached| reached.ahead == 0) {
            let path = forward.path(solved.node).into_iter().rev().skip(1);
            findings.offer_pushes(keys.pushes_along(problem.start, path))?;
        }
    }
    findings.prove_nothing_shorter();
    let Some(certificate) = certificate else { return Ok(()) };
    let bound = forward.lowest_cost().map_or(Findings::ENDLESS, Pushes);
    certificate.write(problem.maze, bound, Log::new(meter.lease()), |writer| {
        writer.radius(Some(0));
        forward.write(writer)?;
        writer.start(&[], &[problem.into()])
    })
}

/// Searches from the start and from the goals in turn (the method known as BAE*).
///
/// A state's cost is that of A* plus the detour that it has already made: its depth minus the
/// bound on the way back. Until the two ends have met on a shortest solution, each has a state of
/// it waiting. A bound falls by at most one for each step towards its own end, so their costs add
/// up to at most twice that solution's length. Only the forward end drops solutions by reordering,
/// so the one that it keeps is there for the backward end too.
pub fn search_both_ways(
    problem: Problem,
    certificate: Option<&Certificate>,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, distances, .. } = problem;
    let to_start = Distances::new(maze, maze.floor(), Targets::start(start), meter)?;
    let homeward = Destination { distances: &to_start, dead_groups: &DeadGroups::default() };
    let keys = Keys::new(maze, distances.live()).with_symmetries(start);
    let mut forward = Frontier::new(maze, &keys, problem.into(), Some(&to_start), meter);
    let mut backward = Frontier::new(maze, &keys, homeward, Some(distances), meter);
    // Each end takes the other's bound from its costs, so both must be the checker's exactly.
    if certificate.is_some() && !(distances.has_rows() && to_start.has_rows()) {
        return Ok(());
    }
    // A written proof has no such rule.
    let walls = || FrozenWalls::new(maze, Targets::goals(maze), meter);
    forward.frozen_walls = certificate.is_none().then(walls);
    forward.add_root(start.clone(), meter)?;
    for solved in State::in_every_region(maze, maze.goals()) {
        backward.add_root(solved, meter)?;
    }
    let (mut reached, mut proven) = (Vec::new(), 0);
    let mut groups = GroupBuilder::new(maze, [problem.into(), homeward]);
    let (mut layers, mut pushing) = ((0, 0), true);
    while let Some((one, other)) = forward.lowest_cost().zip(backward.lowest_cost()) {
        if one + other > proven {
            proven = one + other;
            findings.prove_at_least(Pushes(proven.div_ceil(2)));
        }
        if certificate.is_some_and(|it| it.is_met_by(Pushes(proven.div_ceil(2)))) {
            break;
        }
        groups.build_if_due(meter)?;
        // Only a finished layer raises the bound, so an end that has begun one goes on with it.
        if (one, other) != layers {
            layers = (one, other);
            pushing = forward.due() <= backward.due();
        }
        let (near, far) =
            if pushing { (&mut forward, &backward) } else { (&mut backward, &forward) };
        near.advance(findings.upper_bound().0, &mut reached, meter)?;
        for here in &reached {
            if let Some((there, depth)) = far.meet(near, here.node)
                && here.depth + depth < findings.upper_bound().0
            {
                let (near, far) = (near.path(here.node), far.path(there));
                let (first, second) = if pushing { (near, far) } else { (far, near) };
                let path = first.into_iter().rev().skip(1).chain(second.into_iter().skip(1));
                findings.offer_pushes(keys.pushes_along(start, path))?;
            }
        }
    }
    findings.prove_nothing_shorter();
    let Some(certificate) = certificate else { return Ok(()) };
    let (one, other) = (forward.lowest_cost(), backward.lowest_cost());
    let bound = one.zip(other).map_or(Findings::ENDLESS, |_| Pushes(proven.div_ceil(2)));
    certificate.write(maze, bound, Log::new(meter.lease()), |writer| {
        // An end at which nothing waits is a proof by itself.
        writer.radius(if one.is_some() { other } else { Some(0) });
        if one.is_some() {
            backward.write(writer)?;
        }
        if one.is_none() || other.is_some() {
            forward.write(writer)?;
        }
        if one.is_some() {
            State::in_every_region(maze, maze.goals()).for_each(|it| writer.solved(it.player, &[]));
        }
        writer.start(&[], &[problem.into(), homeward])
    })
}
