//! Random small positions for property tests.

use std::ops::RangeInclusive;

use itertools::Itertools;
use proptest::prelude::*;

use super::{Direction, Position, Setup, Square};

/// Columns, rows, boxes and walls.
type Size =
    (RangeInclusive<u16>, RangeInclusive<u16>, RangeInclusive<usize>, RangeInclusive<usize>);

const SMALL: Size = (4..=6, 4..=5, 1..=3, 0..=7);
const CROWDED: Size = (5..=7, 5..=5, 2..=4, 4..=11);

/// A position on a small board with scattered walls. Most have no solution.
pub fn any_position() -> impl Strategy<Value = Position> {
    scattered(SMALL).prop_map(|setup| setup.position().unwrap())
}

/// A position that has a solution, as it is reached by walks and pulls from a solved one.
pub fn solvable_position() -> impl Strategy<Value = Position> {
    pulled(scattered(SMALL))
}

/// Like [`solvable_position`], on a board of this size.
pub fn solvable_in(
    width: u16,
    height: u16,
    boxes: RangeInclusive<usize>,
) -> impl Strategy<Value = Position> {
    pulled(scattered((width..=width, height..=height, boxes, 0..=3)))
}

/// A position with enough boxes and walls for them to get in each other's way. It is solvable, a
/// few random pushes past that, or scattered anyhow.
pub fn crowded_position() -> impl Strategy<Value = Position> {
    let solvable = || prop_oneof![pulled(scattered(CROWDED)), pulled(with_goal_room())];
    let stray = |(mut position, steps): (Position, Vec<Direction>)| {
        for direction in steps {
            let _ = position.step(direction);
        }
        position
    };
    prop_oneof![
        4 => solvable(),
        2 => (solvable(), prop::collection::vec(any_direction(), 1..12)).prop_map(stray),
        1 => scattered(CROWDED).prop_map(|setup| setup.position().unwrap()),
    ]
}

/// The goals lie side by side, so the order of packing matters.
fn with_goal_room() -> impl Strategy<Value = Setup> {
    scattered(CROWDED).prop_map(|mut setup| {
        let first = setup.goals[0];
        let squares = (0..setup.height).cartesian_product(0..setup.width);
        setup.goals = squares
            .map(|(row, column)| Square::new(row, column))
            .filter(|square| !setup.walls.contains(square) && !setup.players.contains(square))
            .sorted_by_key(|it| it.distance(first))
            .take(setup.goals.len())
            .collect();
        setup
    })
}

fn pulled(setups: impl Strategy<Value = Setup>) -> impl Strategy<Value = Position> {
    let pulled = (setups, prop::collection::vec(any_direction(), 60..400));
    let pull = |(mut setup, steps): (Setup, Vec<Direction>)| {
        setup.boxes.clone_from(&setup.goals);
        for direction in steps {
            let (from, to) = (setup.players[0], setup.players[0].towards(direction));
            let on_board = to.row < setup.height && to.column < setup.width;
            if on_board && !setup.walls.contains(&to) && !setup.boxes.contains(&to) {
                let behind = from.towards(direction.opposite());
                setup.boxes.iter_mut().filter(|it| **it == behind).for_each(|it| *it = from);
                setup.players[0] = to;
            }
        }
        setup.position().unwrap()
    };
    pulled.prop_map(pull).prop_filter("it starts solved", |position| !position.is_solved())
}

pub fn any_direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

fn scattered(size: Size) -> impl Strategy<Value = Setup> {
    size.prop_flat_map(|(width, height, boxes, walls)| {
        let squares: Vec<_> =
            (0..width * height).map(|index| Square::new(index / width, index % width)).collect();
        Just(squares).prop_shuffle().prop_map(move |squares| {
            let mut squares = squares.into_iter();
            let mut take = |count| squares.by_ref().take(count).collect();
            let mut setup = Setup::new(width, height);
            (setup.players, setup.boxes) = (take(1), take(boxes));
            (setup.goals, setup.walls) = (take(boxes), take(walls));
            setup
        })
    })
}
