//! Choices at random, drawn the same way on every machine.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::grid::Grid;
use super::squares::Squares;

/// One of `squares`, and sometimes a neighbour: a straight wall cannot move one square at a time
/// without growing ragged on the way.
pub fn patch(grid: Grid, squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let first = any_of(squares, random);
    if random.random_ratio(1, 3) {
        first | any_of(grid.beside(first) & squares, random)
    } else {
        first
    }
}

/// One of `squares`; empty if there is none.
pub fn any_of(squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let place = random.random_range(0..squares.count().max(1));
    squares.iter().nth(place as usize).unwrap_or_default()
}

pub fn one_of<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    *choices.choose(random).expect("every list of choices has one")
}
