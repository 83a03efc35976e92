//! The hardest start for some walls and goals.

use super::bounds::{Distances, Targets};
use super::limits::{Cancel, Limits};
use super::meter::{Budget, Memory, Meter};
use super::space::Maze;
use super::tablebase::Tablebase;
use crate::rules::{Board, Position, Pushes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Farthest {
    pub position: Position,
    /// Proven, since the search is breadth first.
    pub par: Pushes,
    /// Whether the search saw every solvable position, so that none needs more pushes.
    pub is_hardest: bool,
}

/// The position that needs the most pushes, among those found by pulling within `limits`.
pub fn farthest(board: &Board, limits: &Limits, cancel: &Cancel) -> Option<Farthest> {
    let budget = Budget::new(limits, cancel, &Memory::default());
    let (maze, meter) = (Maze::new(board), &mut Meter::new(&budget));
    let distances = Distances::new(&maze, maze.floor(), Targets::goals(&maze), meter).ok()?;
    let mut table = Tablebase::new(&maze, distances.live(), meter);
    let is_hardest = table.grow(&maze, distances.live(), limits.memory, meter).is_ok();
    let (state, par) = table.last()?;
    // A goal beyond the walls can be filled only from the start.
    let walled_in = board.goals().iter().copied().filter(|&goal| !board.is_inside(goal));
    let mut setup = board.setup();
    setup.boxes.extend(state.boxes.iter().map(|cell| maze.square(cell)).chain(walled_in));
    setup.players.push(maze.square(state.player));
    let position = setup.position().ok()?;
    Some(Farthest { position, par, is_hardest })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rules::random::solvable_position;
    use crate::solver::plain;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

        #[test]
        fn its_par_is_the_plain_searchs_and_no_start_needs_more(start in solvable_position()) {
            let found = farthest(start.board(), &Limits::untimed(), &Cancel::new()).unwrap();
            prop_assert!(found.is_hardest);
            prop_assert_eq!(plain::fewest_pushes(&found.position), Some(found.par));
            prop_assert!(plain::fewest_pushes(&start) <= Some(found.par));
        }
    }
}
