//! Checks a proof that a solution has the fewest pushes, or that there is none.
//!
//! docs/proofs.md gives the format and says why each rule is sound. Nothing here comes from the
//! solver, and nothing in a proof is believed. The checker never searches: it looks one shift
//! ahead from each line.

mod distances;
mod floor;
mod matching;
mod nogoods;
mod positions;
#[cfg(test)]
mod tests;
mod text;

use crate::rules::{Position, Pushes, Solution};
use distances::Sides;
use floor::Floor;
use nogoods::Nogoods;
use text::{Argument, Proof};
pub use text::{Flaw, MOST_BYTES};

/// What the checker makes of a proof. With no flaw, the solution has the fewest pushes; or both
/// numbers are missing, and the position is dead.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// No solution has fewer pushes. Only set if every step holds.
    pub lower_bound: Option<Pushes>,
    /// The pushes of the proof's solution, if that solves the position.
    pub pushes: Option<Pushes>,
    /// The first thing that is wrong.
    pub flaw: Option<Flaw>,
}

/// Judges `bytes` as a proof for `position`.
pub fn check(position: &Position, bytes: &[u8]) -> Verdict {
    let mut verdict = Verdict::default();
    verdict.flaw = establish(position, bytes, &mut verdict).err();
    verdict
}

fn establish(position: &Position, bytes: &[u8], verdict: &mut Verdict) -> Result<(), Flaw> {
    let proof = Proof::read(position, bytes)?;
    if let Some((line, steps)) = &proof.solution {
        let solution = Solution::replay(position, steps.iter().copied());
        verdict.pushes = Some(solution.map_err(|error| line.flaw(error))?.pushes());
    }
    // Without a floor to play on, the position is dead and every bound is true.
    let Some(floor) = &Floor::new(position) else { return Ok(()) };
    let sides = &Sides::new(floor);
    let nogoods = Nogoods::read(sides, &proof)?;
    nogoods.check_each(&proof)?;
    match proof.argument {
        Argument::Waste { .. } => nogoods.check_total(&proof)?,
        Argument::Search { radius } => positions::check(sides, &nogoods, &proof, radius)?,
    }
    let Some((line, _)) = proof.solution else { return Ok(()) };
    // Each push changes one box's colour on a checkerboard, so all solutions are odd or all even.
    let bound = Pushes((proof.bound + (proof.bound + floor.colour_changes()) % 2) as u32);
    verdict.lower_bound = Some(bound);
    line.require(verdict.pushes == Some(bound), "the solution is longer than the bound")
}
