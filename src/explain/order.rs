//! What the walls alone prove about the order of the goals.
//!
//! The last push onto a goal needs two free squares in a row beside it: one for the box, and one
//! for the player. A goal that is filled for good is no longer free.

use crate::rules::{Board, Direction, Square};

/// For each side from which a box can be pushed onto `goal`, the two squares that this needs.
fn approaches(board: &Board, goal: Square) -> impl Iterator<Item = [Square; 2]> {
    let squares = |side| [goal.towards(side), goal.towards(side).towards(side)];
    let approaches = Direction::ALL.map(squares).into_iter();
    approaches.filter(|squares| squares.iter().all(|&square| !board.is_wall(square)))
}

/// Goals for which `is_filled` holds and which together leave no push onto `goal`, one for each
/// side. `None` if a push remains, or if there never was one.
pub fn shut_out_by(
    board: &Board,
    goal: Square,
    is_filled: impl Fn(Square) -> bool,
) -> Option<Vec<Square>> {
    let blocker = |squares: [Square; 2]| squares.into_iter().find(|&square| is_filled(square));
    let blockers: Option<Vec<Square>> = approaches(board, goal).map(blocker).collect();
    blockers.filter(|blockers| !blockers.is_empty())
}

/// The `empty` goals in layers, the innermost first. Each goal of a layer must be filled before
/// some goal of a later one, and any goal of the last layer has room to be the last.
pub fn layers(board: &Board, mut empty: Vec<Square>) -> Vec<Vec<Square>> {
    let mut layers = Vec::new();
    while !empty.is_empty() {
        let is_filled = |square| empty.binary_search(&square).is_ok();
        let (inner, outer): (Vec<_>, Vec<_>) =
            empty.iter().partition(|&&goal| shut_out_by(board, goal, is_filled).is_some());
        if outer.is_empty() {
            layers.push(inner);
            break;
        }
        layers.push(outer);
        empty = inner;
    }
    layers.reverse();
    layers
}
