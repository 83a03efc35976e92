//! The style `rooms`: a few boxes in one small, dense room.
//!
//! A level begins as a `blueprint`: a size, a symmetry and a number of boxes. The `judge` builds each
//! room's table of all solvable positions, and keeps the start of most interest.

mod blueprint;
mod judge;

use rand_chacha::ChaCha8Rng;

pub use blueprint::Recipe;

use super::constraints::Attempt;
use super::evolve::evolve;
use super::finalist::Finalist;
use super::kind::Difficulty;
use crate::solver::Cancel;
use blueprint::Blueprint;
use judge::{Candidate, Judge, trim};

/// Starts that are tried in the winner.
const FINAL_STARTS: usize = 600;

/// A level, whose par its table proves.
pub fn make(
    difficulty: Difficulty,
    attempt: Attempt,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<Finalist> {
    let recipe = Recipe::of(difficulty).fitted_to(attempt);
    let blueprint = Blueprint::draw(&recipe, attempt, random)?;
    let mut judge = Judge::new(&recipe, &blueprint);
    let room =
        evolve(&mut judge, attempt.work(recipe.work, blueprint.canvas.area()), random, cancel)?;
    let winner = judge.best_start(&room, FINAL_STARTS)?;
    if winner.interest.par.0 < recipe.least_par || cancel.is_cancelled() {
        return None;
    }
    let Candidate { room, start, interest, .. } = trim(winner, &mut judge);
    Some(Finalist::unrivalled(room.level(start), interest.par))
}
