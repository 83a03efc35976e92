//! Breadth-first search with no pruning, on the rules alone: the judge of every faster method.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::rules::{Position, Pushes};

/// The fewest pushes that solve `start`; `None` if none do. Only for small levels.
pub fn fewest_pushes(start: &Position) -> Option<Pushes> {
    let mut seen = FxHashSet::from_iter([start.normalised()]);
    let mut queue = VecDeque::from([(start.clone(), Pushes(0))]);
    while let Some((position, pushes)) = queue.pop_front() {
        if position.is_solved() {
            return Some(pushes);
        }
        for next in position.legal_pushes().into_iter().filter_map(|push| position.after(push)) {
            if seen.insert(next.normalised()) {
                queue.push_back((next, pushes + Pushes(1)));
            }
        }
    }
    None
}
