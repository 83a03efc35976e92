//! Walking without pushing: shortest ways, and the pushes within reach.

use super::{Direction, Position, Push, Square};

/// The squares walked to, nearest first.
struct Reach {
    squares: Vec<Square>,
    /// By [`Board::index`](super::Board::index), the step that entered each square but the first.
    arrivals: Vec<Option<Direction>>,
}

impl Position {
    /// A shortest walk to `target` that moves no box.
    pub(crate) fn walk_to(&self, target: Square) -> Option<Vec<Direction>> {
        if target == self.player() {
            return Some(Vec::new());
        }
        let reach = self.explore(Some(target));
        let mut square = target;
        let mut walk = Vec::new();
        while square != self.player() {
            let direction = self.arrival(&reach, square)?;
            walk.push(direction);
            square = square.towards(direction.opposite());
        }
        walk.reverse();
        Some(walk)
    }

    /// The same boxes with the player on the first square of its region. Positions that differ
    /// only by walking have the same one.
    pub(crate) fn normalised(&self) -> Self {
        let first = self.explore(None).squares.into_iter().min().unwrap_or(self.player());
        Self::new(self.board().clone(), self.boxes().to_vec(), first)
    }

    /// Every push that the player can walk to and make.
    pub fn legal_pushes(&self) -> Vec<Push> {
        self.pushes_within(&self.explore(None))
    }

    fn pushes_within(&self, reach: &Reach) -> Vec<Push> {
        let can_stand = |square| square == self.player() || self.arrival(reach, square).is_some();
        let pushes = |&from: &Square| Direction::ALL.map(|direction| Push { from, direction });
        let legal = |push: &Push| can_stand(push.stance()) && self.is_free(push.to());
        self.boxes().iter().flat_map(pushes).filter(legal).collect()
    }

    /// Every legal push, with the moves that it takes: a shortest walk, and the push itself.
    pub(crate) fn moves_for_pushes(&self) -> Vec<(Push, u32)> {
        let board = self.board();
        let reach = self.explore(None);
        let mut steps = vec![0; board.area()];
        let index = |square| board.index(square).expect("a walk stays on the board");
        for &square in &reach.squares {
            if let Some(arrival) = self.arrival(&reach, square) {
                steps[index(square)] = steps[index(square.towards(arrival.opposite()))] + 1;
            }
        }
        let pushes = self.pushes_within(&reach).into_iter();
        pushes.map(|push| (push, steps[index(push.stance())] + 1)).collect()
    }

    /// A shortest walk to `push`, then the push itself; `None` if it is not legal.
    pub fn steps_for(&self, push: Push) -> Option<Vec<Direction>> {
        if !self.has_box(push.from) || !self.is_free(push.to()) {
            return None;
        }
        let mut steps = self.walk_to(push.stance())?;
        steps.push(push.direction);
        Some(steps)
    }

    /// The position after `push`; `None` if it is not legal.
    pub fn after(&self, push: Push) -> Option<Self> {
        let mut position = self.clone();
        for direction in self.steps_for(push)? {
            position.step(direction).ok()?;
        }
        Some(position)
    }

    fn arrival(&self, reach: &Reach, square: Square) -> Option<Direction> {
        reach.arrivals[self.board().index(square)?]
    }

    /// Breadth first, and no further than `target`, so a short walk is cheap on a large board.
    fn explore(&self, target: Option<Square>) -> Reach {
        let board = self.board();
        let mut squares = Vec::with_capacity(64);
        squares.push(self.player());
        let (mut reach, mut done) = (Reach { squares, arrivals: vec![None; board.area()] }, 0);
        while let Some(&square) = reach.squares.get(done) {
            done += 1;
            // Trying straight on first avoids needless zigzags.
            for direction in self.arrival(&reach, square).into_iter().chain(Direction::ALL) {
                let next = square.towards(direction);
                if let Some(index) = board.index(next)
                    && reach.arrivals[index].is_none()
                    && next != self.player()
                    && self.is_free(next)
                {
                    reach.arrivals[index] = Some(direction);
                    reach.squares.push(next);
                    if Some(next) == target {
                        return reach;
                    }
                }
            }
        }
        reach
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
