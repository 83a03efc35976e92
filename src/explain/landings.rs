//! The squares on which a box is plainly lost.

use crate::rules::{Board, Position, Square};
use crate::solver::deadlocks::frozen_around;
use crate::solver::meter::{Budget, Memory, Meter};
use crate::solver::space::{Maze, Way, range};
use crate::solver::{Cancel, Limits};

/// The squares from which a lone box reaches no goal, wherever the player is, in reading order.
/// It takes time linear in the board's area.
pub fn dead_squares(board: &Board) -> Vec<Square> {
    let maze = Maze::new(board);
    let limits = Limits { time: None, ..Limits::default() };
    let budget = Budget::new(&limits, &Cancel::new(), &Memory::default());
    let live =
        range(&maze, Way::Pull, maze.goals(), &maze.empty_set(), None, &mut Meter::new(&budget));
    // With no limit, nothing stops it.
    let dead = live.map_or_else(|_| maze.empty_set(), |live| maze.floor() - &live);
    dead.iter().map(|cell| maze.square(cell)).collect()
}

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
    use crate::explain::dead_end::plain::can_go_home;
    use crate::explain::dead_end::tests::can_be_solved;
    use crate::rules::random::{any_position, solvable_position};
    use crate::rules::{BoxRoutes, Direction};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn a_square_is_dead_if_no_side_takes_a_box_on_it_home(position in any_position()) {
            let board = position.board();
            let is_live = |square: Square| {
                let sides = Direction::ALL.map(|side| square.towards(side));
                let mut players = sides.into_iter().filter(|&player| board.is_inside(player));
                board.is_goal(square)
                    || players.any(|player| can_be_solved(&position.rearranged(vec![], player), &[square]))
            };
            let dead: Vec<Square> = board.inside().into_iter().filter(|&it| !is_live(it)).collect();
            assert_eq!(dead_squares(board), dead);
        }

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
