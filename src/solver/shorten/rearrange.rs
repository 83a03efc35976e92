//! Saves walking by letting two neighbouring stretches of pushes change places.

use super::plan::{Plan, play, stance};
use super::walker::Walker;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Maze, Shift, State};

/// The place at which a straight line of pushes begins.
#[derive(Clone, Copy)]
struct Joint {
    index: usize,
    /// The steps walked by the time that the player stands ready for it.
    walked: u32,
}

/// Makes one pass over `plan`, swapping stretches that together have at most `lines` straight
/// lines of pushes. True if it saved steps.
pub fn rearrange(
    maze: &Maze,
    plan: &mut Plan,
    lines: usize,
    walker: &mut Walker,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let (mut state, mut done, mut saved) = (plan.start.clone(), 0, false);
    while done < plan.pushes.len() {
        let rest = &mut plan.pushes[done..];
        let joints = joints(maze, &state, rest, lines, walker, budget)?;
        if let Some((middle, end)) = better_swap(maze, &state, rest, &joints, walker, budget)? {
            rest[..end].rotate_left(middle);
            saved = true;
        } else {
            play(&mut state, &rest[..joints[0].index]);
            done += joints[0].index;
        }
    }
    Ok(saved)
}

/// The ends of the first `count` lines of `pushes`.
fn joints(
    maze: &Maze,
    state: &State,
    pushes: &[Shift],
    count: usize,
    walker: &mut Walker,
    budget: &mut Budget,
) -> Result<Vec<Joint>, Stop> {
    let (mut state, mut joints) = (state.clone(), Vec::with_capacity(count));
    let mut joint = Joint { index: 0, walked: 0 };
    let straight_on =
        |push: &Shift, next: &Shift| push.to == next.from && push.direction == next.direction;
    for line in pushes.chunk_by(straight_on).take(count) {
        joint.index += line.len();
        let exit = pushes.get(joint.index).map(|&push| stance(maze, push));
        joint.walked += walker.follow(&mut state, line, exit, u32::MAX, budget)?.unwrap_or(0);
        state.player = exit.unwrap_or(state.player);
        joints.push(joint);
    }
    Ok(joints)
}

/// A `middle` and an `end` such that `pushes[middle..end]` had better come first.
fn better_swap(
    maze: &Maze,
    state: &State,
    pushes: &[Shift],
    joints: &[Joint],
    walker: &mut Walker,
    budget: &mut Budget,
) -> Result<Option<(usize, usize)>, Stop> {
    for (number, middle) in joints.iter().enumerate() {
        let (mut early, mut walked) = (state.clone(), 0);
        for pair in joints[number..].windows(2) {
            let (line, end) = (&pushes[pair[0].index..pair[1].index], pair[1]);
            let Some(steps) = walker.follow(&mut early, line, None, u32::MAX, budget)? else {
                break;
            };
            walked += steps;
            let exit = pushes.get(end.index).map(|&push| stance(maze, push));
            let late = &pushes[..middle.index];
            if let Some(most) = end.walked.checked_sub(walked + 1)
                && walker.follow(&mut early.clone(), late, exit, most, budget)?.is_some()
            {
                return Ok(Some((middle.index, end.index)));
            }
        }
    }
    Ok(None)
}
