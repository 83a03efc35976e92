//! Each reason on a drawn board, and the blamed sets against a search with no pruning.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashSet;

use super::*;
use crate::rules::random::{any_position, solvable_position};
use crate::rules::{Direction, drawn};
use crate::solver::meter::Budget;
use crate::solver::{Cancel, Limits, Solver};

fn blame(position: &Position) -> Blame {
    Blame::find(position, &mut Meter::new(&Budget::unlimited()))
}

/// Whether `boxes`, with all others gone, can be put on any goals. It tries every step.
pub fn can_be_solved(position: &Position, boxes: &[Square]) -> bool {
    let board = position.board();
    let mut pending = vec![(position.player(), boxes.to_vec())];
    let mut seen = FxHashSet::default();
    while let Some((player, boxes)) = pending.pop() {
        if boxes.iter().all(|&square| board.is_goal(square)) {
            return true;
        }
        for direction in Direction::ALL {
            let next = player.towards(direction);
            let pushed =
                |&square: &Square| if square == next { next.towards(direction) } else { square };
            let mut moved: Vec<Square> = boxes.iter().map(pushed).collect();
            moved.sort_unstable();
            let legal = moved.iter().chain([&next]).all(|&square| !board.is_wall(square))
                && moved.windows(2).all(|pair| pair[0] != pair[1]);
            if legal && seen.insert((next, moved.clone())) {
                pending.push((next, moved));
            }
        }
    }
    false
}

fn check(picture: &str, reason: Reason, boxes: &[(u16, u16)]) {
    let position = drawn(picture);
    let boxes: Vec<_> = boxes.iter().map(|&(row, column)| Square::new(row, column)).collect();
    assert!(!can_be_solved(&position, &boxes));
    assert_eq!(blame(&position), Blame { boxes, reason });
}

#[test]
fn a_box_in_a_corner_or_behind_walls_is_stranded() {
    check("$----\n-@$..\n-----", Reason::Stranded, &[(0, 0)]);
    check("@$..#$", Reason::Stranded, &[(0, 5)]);
}

#[test]
fn two_boxes_along_a_wall_block_each_other() {
    check(".-$$-.\n--@---\n--$.--\n------", Reason::Frozen, &[(0, 2), (0, 3)]);
}

#[test]
fn two_boxes_cannot_share_the_one_goal_of_their_wall() {
    check("-$-$-.\n--@---\n-$..--\n------", Reason::NoGoalLeft, &[(0, 1), (0, 3)]);
    check("-----#.\n@$-$.##\n-----##", Reason::NoGoalLeft, &[(1, 1), (1, 3)]);
}

#[test]
fn a_fence_that_can_only_be_pushed_inward_closes_off_its_area() {
    let picture = "
        ---$----.
        ##$#-----
        ---@-$-..
        ---------";
    check(picture, Reason::ClosedOff, &[(0, 3), (1, 2)]);
}

#[test]
fn with_no_time_every_box_is_blamed() {
    let position = drawn("$----\n-@$..\n-----");
    let cancel = Cancel::new();
    cancel.cancel();
    let blame = Solver::new(position.board()).blame(&position, &Limits::default(), &cancel);
    assert_eq!(blame.boxes, position.boxes());
}

/// Every set of `boxes` but the empty one.
fn subsets(boxes: &[Square]) -> impl Iterator<Item = Vec<Square>> {
    (1..1_u32 << boxes.len()).map(move |mask| {
        (0..).zip(boxes).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, &it)| it).collect()
    })
}

fn check_smallest_dead_set(position: &Position) {
    let dead = subsets(position.boxes()).filter(|boxes| !can_be_solved(position, boxes));
    let dead: Vec<_> = dead.collect();
    if let Some(fewest) = dead.iter().map(Vec::len).min() {
        let blamed = blame(position).boxes;
        assert!(dead.contains(&blamed), "{blamed:?} can be solved in {position:?}");
        assert_eq!(blamed.len(), fewest, "{position:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_blamed_set_is_a_smallest_dead_one(position in any_position()) {
        check_smallest_dead_set(&position);
    }

    /// One push from a solvable position the dead ends are subtler than in a random one.
    #[test]
    fn it_is_so_too_just_after_a_fatal_push(position in solvable_position()) {
        for push in position.legal_pushes() {
            check_smallest_dead_set(&position.after(push).unwrap());
        }
    }
}
