//! The squares on which a box is plainly lost.

use super::outlook::dead_squares;
use crate::rules::{Position, Square};
use crate::solver::deadlocks::frozen_around;
use crate::solver::space::Maze;

/// Those of `targets` on which the box from `origin` ends the game: it reaches no goal from there,
/// or is frozen in a group that is not all home. Neither depends on where the player stands.
pub fn fatal_landings(position: &Position, origin: Square, targets: &[Square]) -> Vec<Square> {
    let (board, maze) = (position.board(), Maze::new(position.board()));
    let live = maze.floor() - &maze.set_of(dead_squares(board).into_iter().map(|it| maze.cell(it)));
    let others = position.boxes().iter().filter(|&&it| it != origin && board.is_inside(it));
    let others = maze.set_of(others.map(|&it| maze.cell(it)));
    let is_fatal = |&target: &Square| {
        let cell = maze.cell(target);
        let frozen = || frozen_around(&maze, &live, &others.with(cell), cell);
        !live.contains(cell) || frozen().is_some_and(|group| !group.is_subset(maze.goals()))
    };
    targets.iter().copied().filter(is_fatal).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rules::BoxRoutes;
    use crate::rules::random::solvable_position;
    use crate::solver::explain::dead_end::plain::can_go_home;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn the_plain_search_solves_nothing_after_a_fatal_landing(start in solvable_position()) {
            for &origin in start.boxes() {
                let routes = BoxRoutes::new(&start, origin);
                for target in fatal_landings(&start, origin, &routes.targets()) {
                    let mut after = start.clone();
                    after.play(routes.steps_to(target).unwrap()).unwrap();
                    prop_assert_ne!(can_go_home(&after, after.boxes(), 1000), Some(true));
                }
            }
        }
    }
}
