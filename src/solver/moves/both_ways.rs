//! The search by moves from both ends at once.

use super::edges::solved_states;
use super::frontier::{Frontier, Meeting};
use crate::rules::{Metric, Push};
use crate::solver::bounds::{Distances, Targets};
use crate::solver::deadlocks::{DeadGroups, Destination};
use crate::solver::findings::Findings;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::prove::GroupBuilder;
use crate::solver::space::{Keys, State};

/// Finds the shortest solution by both counts, in the order of the findings' metric.
///
/// This is BAE*, as in the search by pushes. The matching bounds the pushes and so the moves, and
/// falls by at most one along an edge. So until the ends have met on a shortest solution, their
/// lowest costs add up to at most twice its length.
pub fn search_both_ways(
    problem: Problem,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (Problem { maze, start, distances, .. }, metric) = (problem, findings.metric());
    let to_start = Distances::new(maze, maze.floor(), Targets::start(start), meter)?;
    let homeward = Destination { distances: &to_start, dead_groups: &DeadGroups::default() };
    let keys = Keys::new(maze, distances.live()).with_symmetries(start);
    let mut forward = Frontier::new(maze, &keys, problem.into(), &to_start, metric, meter);
    let mut backward = Frontier::new(maze, &keys, homeward, distances, metric, meter);
    forward.add_root(start, meter)?;
    for solved in solved_states(maze) {
        backward.add_root(&solved, meter)?;
    }
    let (mut groups, mut proven) = (GroupBuilder::new(maze, [problem.into(), homeward]), 0);
    while let Some((one, other)) = forward.lowest_cost().zip(backward.lowest_cost()) {
        let to_beat = findings.length_to_beat();
        let has_roots = [one, other].contains(&Length::default());
        if one + other >= to_beat + to_beat && !has_roots {
            break;
        }
        if (one + other).first > proven && !has_roots && metric == Metric::Moves {
            proven = (one + other).first;
            findings.prove_moves_at_least(proven.div_ceil(2));
        }
        groups.build_if_due(meter)?;
        let pushing = if has_roots { one < other } else { forward.waiting() <= backward.waiting() };
        let meeting = if pushing {
            forward.advance(&backward, to_beat, meter)?
        } else {
            backward.advance(&forward, to_beat, meter)?
        };
        if let Some(Meeting { near, far }) = meeting {
            let (ours, theirs) = if pushing { (near, far) } else { (far, near) };
            let (first, second) = (forward.path(ours), backward.path(theirs));
            let landings = landings(first, &second, &mut backward, meter)?;
            findings.offer_pushes(pushes_through(problem, &landings, &mut forward, meter)?)?;
        }
    }
    findings.prove_best();
    Ok(())
}

/// The state after each push of the solution that two paths make, each from where they met.
fn landings(
    pushed: Vec<State>,
    pulled: &[State],
    backward: &mut Frontier,
    meter: &mut Meter,
) -> Result<Vec<State>, Stop> {
    let mut landings: Vec<State> = pushed.into_iter().rev().skip(1).collect();
    for (after, before) in pulled.iter().zip(&pulled[1..]) {
        // A push ends where the pull that undoes it begins.
        let player = backward.edge_between(before, after, meter)?.stance;
        landings.push(State { boxes: before.boxes.clone(), player });
    }
    Ok(landings)
}

fn pushes_through(
    problem: Problem,
    landings: &[State],
    forward: &mut Frontier,
    meter: &mut Meter,
) -> Result<Vec<Push>, Stop> {
    let mut state = problem.start.clone();
    let push = |next| {
        let shift = forward.edge_between(&state, next, meter)?.shift;
        state.play(&[shift]);
        Ok(shift.as_push(problem.maze))
    };
    landings.iter().map(push).collect()
}
