//! The style `rooms`: a few boxes in one small, dense room.
//!
//! A level begins as a `blueprint`: a size, a symmetry and a number of boxes. The `judge` builds each
//! room's table of all solvable positions, and keeps the start of most interest. The winner gets a
//! `trim`.

mod blueprint;
mod judge;
mod recipe;
mod trim;

use rand_chacha::ChaCha8Rng;

pub use recipe::Recipe;

use super::difficulty::Difficulty;
use super::evolve::evolve;
use crate::rules::{Position, Pushes};
use crate::solver::Cancel;
use blueprint::Blueprint;
use judge::{Candidate, Judge};

/// Starts that are tried in the winner.
const FINAL_STARTS: usize = 600;

/// A level and its par, which its table proves; `None` if it was cancelled.
pub fn make(
    difficulty: Difficulty,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<(Position, Pushes)> {
    let recipe = Recipe::of(difficulty);
    loop {
        let blueprint = Blueprint::draw(&recipe, random);
        let mut judge = Judge::new(&recipe, &blueprint);
        let winner = evolve(&mut judge, recipe.work, random, cancel)
            .and_then(|room| judge.best_start(&room, FINAL_STARTS));
        if cancel.is_cancelled() {
            return None;
        }
        if let Some(candidate) =
            winner.filter(|candidate| candidate.interest.par.0 >= recipe.least_par)
        {
            let Candidate { room, start, interest, .. } = trim::trim(candidate, &mut judge);
            return Some((room.level(start), interest.par));
        }
    }
}
