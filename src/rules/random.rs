//! Random small positions for property tests.

use proptest::prelude::*;

use super::{Direction, Position, Setup, Square};

/// A position on a small board with scattered walls. Most have no solution.
pub fn any_position() -> impl Strategy<Value = Position> {
    scattered().prop_map(|setup| setup.position().unwrap())
}

/// A position that has a solution, as it is reached by walks and pulls from a solved one.
pub fn solvable_position() -> impl Strategy<Value = Position> {
    let pulled = (scattered(), prop::collection::vec(any_direction(), 60..200));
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

fn scattered() -> impl Strategy<Value = Setup> {
    (4..=6_u16, 4..=5_u16, 1..=3_usize, 0..=7_usize).prop_flat_map(
        |(width, height, boxes, walls)| {
            let squares: Vec<_> = (0..width * height)
                .map(|index| Square::new(index / width, index % width))
                .collect();
            Just(squares).prop_shuffle().prop_map(move |squares| {
                let mut squares = squares.into_iter();
                let mut take = |count| squares.by_ref().take(count).collect();
                let mut setup = Setup::new(width, height);
                (setup.players, setup.boxes) = (take(1), take(boxes));
                (setup.goals, setup.walls) = (take(boxes), take(walls));
                setup
            })
        },
    )
}
