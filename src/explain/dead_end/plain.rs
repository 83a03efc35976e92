//! A search on the rules alone, which prunes nothing but corners: the judge of what is blamed.

use rustc_hash::FxHashSet;

use crate::rules::{Direction, Position, Square};

/// Whether `boxes`, with all others gone, can be put on any goals; `None` if telling that takes
/// more than `most` positions.
pub fn can_go_home(position: &Position, boxes: &[Square], most: usize) -> Option<bool> {
    let board = position.board();
    let is_cornered = |square: Square| {
        let [left, up, right, down] = Direction::ALL.map(|it| board.is_wall(square.towards(it)));
        (left || right) && (up || down) && !board.is_goal(square)
    };
    let mut pending = vec![position.rearranged(boxes.to_vec(), position.player())];
    let mut seen = FxHashSet::default();
    while let Some(position) = pending.pop() {
        if position.boxes().iter().all(|&square| board.is_goal(square)) {
            return Some(true);
        }
        let pushes = position.legal_pushes().into_iter().filter(|push| !is_cornered(push.to()));
        let after = pushes.filter_map(|push| position.after(push));
        pending.extend(after.filter(|next| seen.insert(next.normalised())));
        if seen.len() > most {
            return None;
        }
    }
    Some(false)
}
