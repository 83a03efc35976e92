//! Walking without pushing: shortest ways, and the pushes within reach.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Direction, Position, Push, Square};

/// For each square walked to, the step that entered it; none for the square walked from.
type Arrivals = FxHashMap<Square, Option<Direction>>;

impl Position {
    /// A shortest walk to `target` that moves no box.
    pub(crate) fn walk_to(&self, target: Square) -> Option<Vec<Direction>> {
        let arrivals = self.explore(Some(target));
        let (mut square, mut walk) = (target, Vec::new());
        while let &Some(direction) = arrivals.get(&square)? {
            walk.push(direction);
            square = square.towards(direction.opposite());
        }
        walk.reverse();
        Some(walk)
    }

    /// The same boxes with the player on the first square of its region. Positions that differ
    /// only by walking have the same one.
    pub(crate) fn normalised(&self) -> Self {
        let first = self.explore(None).into_keys().min().unwrap_or(self.player());
        Self::new(self.board().clone(), self.boxes().to_vec(), first)
    }

    /// Every push that the player can walk to and make.
    pub(crate) fn legal_pushes(&self) -> Vec<Push> {
        let region = self.explore(None);
        let pushes = |&from: &Square| Direction::ALL.map(|direction| Push { from, direction });
        let legal = |push: &Push| region.contains_key(&push.stance()) && self.is_free(push.to());
        self.boxes().iter().flat_map(pushes).filter(legal).collect()
    }

    /// A shortest walk to `push`, then the push itself; `None` if it is not legal.
    pub(crate) fn steps_for(&self, push: Push) -> Option<Vec<Direction>> {
        if !self.has_box(push.from) || !self.is_free(push.to()) {
            return None;
        }
        let mut steps = self.walk_to(push.stance())?;
        steps.push(push.direction);
        Some(steps)
    }

    /// The position after `push`; `None` if it is not legal.
    pub(crate) fn after(&self, push: Push) -> Option<Self> {
        let mut position = self.clone();
        for direction in self.steps_for(push)? {
            position.step(direction).ok()?;
        }
        Some(position)
    }

    /// Breadth first, and no further than `target`, so a short walk is cheap on a large board.
    fn explore(&self, target: Option<Square>) -> Arrivals {
        let mut arrivals = Arrivals::from_iter([(self.player(), None)]);
        let mut queue = VecDeque::from([self.player()]);
        while let Some(square) = queue.pop_front().filter(|&square| Some(square) != target) {
            // Trying straight on first avoids needless zigzags.
            let straight_on = arrivals[&square];
            for direction in straight_on.into_iter().chain(Direction::ALL) {
                let next = square.towards(direction);
                if self.is_free(next) && !arrivals.contains_key(&next) {
                    arrivals.insert(next, Some(direction));
                    if Some(next) == target {
                        return arrivals;
                    }
                    queue.push_back(next);
                }
            }
        }
        arrivals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn a_walk_goes_round_boxes_and_never_through() {
        let position = drawn("@$-#.\n---#-");
        let walk = position.walk_to(Square::new(0, 2)).unwrap();
        assert_eq!(walk.iter().map(|step| step.letter()).collect::<String>(), "drru");
        assert_eq!(position.walk_to(position.player()), Some(vec![]));
        assert_eq!(position.walk_to(Square::new(0, 1)), None);
        assert_eq!(position.walk_to(Square::new(0, 4)), None);
    }

    #[test]
    fn legal_pushes_need_a_stance_and_a_free_square() {
        let position = drawn("@$.\n---");
        let directions: Vec<_> =
            position.legal_pushes().iter().map(|push| push.direction).collect();
        assert_eq!(directions, [Direction::Left, Direction::Right]);
        assert_eq!(drawn("-$.\n--@").normalised(), position);
    }
}
