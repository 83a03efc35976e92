//! Breadth-first search with no pruning, on the rules alone: the judge of every faster method.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

#[cfg(test)]
use crate::rules::{Direction, Metric, Square};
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

/// The two counts of the best solution by `metric`, in its order: Dijkstra's search over single
/// moves.
#[cfg(test)]
pub fn shortest(start: &Position, metric: Metric) -> Option<(u32, u32)> {
    use std::collections::BTreeMap;

    let mut closed = FxHashSet::<(Square, Vec<Square>)>::default();
    let mut open = BTreeMap::from([((0, 0), vec![start.clone()])]);
    while let Some(((first, second), positions)) = open.pop_first() {
        for mut position in positions {
            if position.is_solved() {
                return Some((first, second));
            }
            if !closed.insert((position.player(), position.boxes().to_vec())) {
                continue;
            }
            for direction in Direction::ALL {
                let Ok(step) = position.step(direction) else { continue };
                let counts = match metric {
                    Metric::Pushes => (first + u32::from(step.is_push()), second + 1),
                    Metric::Moves => (first + 1, second + u32::from(step.is_push())),
                };
                open.entry(counts).or_default().push(position.clone());
                position.step_back(step);
            }
        }
    }
    None
}
