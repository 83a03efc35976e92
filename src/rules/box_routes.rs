//! Where one box can be pushed, or pulled, while the others stay put, and how in the fewest pushes.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Board, Direction, Move, Position, Push, Square};

/// Every square that one box can reach. Finding them takes time linear in the board's area.
#[derive(Clone, Debug)]
pub struct BoxRoutes {
    start: Position,
    origin: Square,
    handling: Handling,
    /// A push tells where both the box and the player end, so it serves as a state of the search.
    arrivals: FxHashMap<Push, Arrival>,
}

/// How the player moves a box. Either way, a [`Push`] tells from where the box goes, and which way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handling {
    #[default]
    Push,
    Pull,
}

impl Handling {
    /// Where the player stands before the box moves.
    fn stance(self, shift: Push) -> Square {
        if self == Self::Push { shift.stance() } else { shift.to() }
    }

    /// Where the player stands after it.
    fn landing(self, shift: Push) -> Square {
        self.stance(shift).towards(shift.direction)
    }
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    effort: Effort,
    previous: Option<Push>,
}

/// Each turn sends the player round the box, so among equal pushes fewer turns are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    pushes: u32,
    turns: u32,
}

impl BoxRoutes {
    /// The routes of the box on `origin`; there are none if no box stands there.
    pub fn new(start: &Position, origin: Square) -> Self {
        Self::by(Handling::Push, start, origin)
    }

    /// Like [`Self::new`], for a box that may be pulled instead.
    pub fn by(handling: Handling, start: &Position, origin: Square) -> Self {
        let is_open = |square| square == origin || start.is_free(square);
        let blocks = Blocks::new(start.board(), start.player(), is_open);
        let has_room = |push: Push| is_open(push.to()) && is_open(handling.landing(push));
        let mut queue =
            VecDeque::from(Direction::ALL.map(|direction| Push { from: origin, direction }));
        queue.retain(|&push| {
            start.has_box(origin)
                && has_room(push)
                && start.walk_to(handling.stance(push)).is_some()
        });
        let first = Arrival { effort: Effort { pushes: 1, turns: 0 }, previous: None };
        let mut arrivals: FxHashMap<_, _> = queue.iter().map(|&push| (push, first)).collect();
        while let Some(last) = queue.pop_front() {
            let Effort { pushes, turns } = arrivals[&last].effort;
            for direction in Direction::ALL {
                let push = Push { from: last.to(), direction };
                let player = handling.landing(last);
                let stance = handling.stance(push);
                if !has_room(push) || !blocks.go_round(push.from, player, stance) {
                    continue;
                }
                let turns = turns + u32::from(direction != last.direction);
                let effort = Effort { pushes: pushes + 1, turns };
                if arrivals.get(&push).is_none_or(|known| effort < known.effort)
                    && arrivals.insert(push, Arrival { effort, previous: Some(last) }).is_none()
                {
                    queue.push_back(push);
                }
            }
        }
        Self { start: start.clone(), origin, handling, arrivals }
    }

    /// The position that the routes begin in.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the box can be pushed to `target`, a square other than its own.
    pub fn reaches(&self, target: Square) -> bool {
        self.last_push_to(target).is_some()
    }

    /// The squares that the box reaches, in reading order.
    pub fn targets(&self) -> Vec<Square> {
        self.start.board().squares().filter(|&square| self.reaches(square)).collect()
    }

    /// The fewest pushes that take the box to `target`.
    pub fn pushes_to(&self, target: Square) -> Option<Vec<Push>> {
        let last = self.last_push_to(target)?;
        let mut pushes: Vec<_> =
            std::iter::successors(Some(last), |push| self.arrivals[push].previous).collect();
        pushes.reverse();
        Some(pushes)
    }

    /// The player's moves for [`Self::pushes_to`], with a shortest walk before each push. As in any
    /// reverse game, [`Move::Push`] stands for a pull.
    pub fn moves_to(&self, target: Square) -> Option<Vec<Move>> {
        let mut position = self.start.clone();
        let mut moves = Vec::new();
        for push in self.pushes_to(target)? {
            moves.extend(position.play(position.walk_to(self.handling.stance(push))?).ok()?);
            let step = Move::Push(push.direction);
            match self.handling {
                Handling::Push => _ = position.step(push.direction),
                Handling::Pull => _ = position.step_in_reverse(step),
            }
            moves.push(step);
        }
        Some(moves)
    }

    /// Where each of [`Self::moves_to`] goes.
    #[cfg(test)]
    pub fn steps_to(&self, target: Square) -> Option<Vec<Direction>> {
        Some(self.moves_to(target)?.into_iter().map(Move::direction).collect())
    }

    fn last_push_to(&self, target: Square) -> Option<Push> {
        Direction::ALL
            .map(|direction| Push { from: target.towards(direction.opposite()), direction })
            .into_iter()
            .filter(|push| target != self.origin && self.arrivals.contains_key(push))
            .min_by_key(|push| self.arrivals[push].effort)
    }
}

/// The biconnected blocks of the open floor. The player can go round a box, from one side to
/// another, exactly when the links from the box's square to those two sides lie in one block.
struct Blocks<'a> {
    board: &'a Board,
    visits: Vec<Option<Visit>>,
}

/// What a depth-first walk notes about a square.
#[derive(Clone, Copy)]
struct Visit {
    /// How many squares were entered before it.
    order: usize,
    /// The block of the link by which it was entered.
    block: usize,
}

impl<'a> Blocks<'a> {
    fn new(board: &'a Board, root: Square, is_open: impl Fn(Square) -> bool) -> Self {
        let mut order_of = vec![None; board.area()];
        // By order of entry: the square entered from, and the earliest one linked to its subtree.
        let mut parents = Vec::new();
        let mut earliest = Vec::<usize>::new();
        let mut pending = vec![(root, 0)];
        while let Some((square, parent)) = pending.pop() {
            let Some(index) = board.index(square) else { continue };
            if let Some(order) = order_of[index] {
                earliest[parent] = earliest[parent].min(order);
                continue;
            }
            let order = parents.len();
            order_of[index] = Some(order);
            parents.push(parent);
            earliest.push(order);
            let around = Direction::ALL.map(|direction| square.towards(direction));
            pending.extend(around.into_iter().filter(|&next| is_open(next)).map(|it| (it, order)));
        }
        for (order, &parent) in parents.iter().enumerate().rev() {
            earliest[parent] = earliest[parent].min(earliest[order]);
        }
        let mut blocks = Vec::new();
        for (order, &parent) in parents.iter().enumerate() {
            blocks.push(if earliest[order] < parent { blocks[parent] } else { order });
        }
        let visit = |order| Visit { order, block: blocks[order] };
        Self { board, visits: order_of.into_iter().map(|order| order.map(visit)).collect() }
    }

    /// Whether the player can walk between two neighbours of `obstacle` without entering it.
    fn go_round(&self, obstacle: Square, from: Square, to: Square) -> bool {
        let block = self.block_of_link(obstacle, to);
        block.is_some() && block == self.block_of_link(obstacle, from)
    }

    fn block_of_link(&self, one: Square, other: Square) -> Option<usize> {
        let visit = |square| self.visits[self.board.index(square)?];
        let (one, other) = (visit(one)?, visit(other)?);
        Some(if one.order > other.order { one.block } else { other.block })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::rules::random::any_position;
    use crate::rules::{Pushes, drawn};

    /// The fewest pushes to each square, with a flood fill for every push.
    fn plain_distances(start: &Position, origin: Square) -> BTreeMap<Square, Pushes> {
        let mut distances = BTreeMap::new();
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([(start.clone(), origin, Pushes(0))]);
        while let Some((position, square, pushes)) = queue.pop_front() {
            distances.entry(square).or_insert(pushes);
            for push in position.legal_pushes() {
                if push.from == square && seen.insert(push) {
                    queue.push_back((position.after(push).unwrap(), push.to(), pushes + Pushes(1)));
                }
            }
        }
        distances.remove(&origin);
        distances
    }

    /// The fewest pulls to each square, by a search over the player's single steps.
    fn plain_pulls(start: &Position, origin: Square) -> BTreeMap<Square, Pushes> {
        let mut distances = BTreeMap::new();
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([(start.clone(), origin, Pushes(0))]);
        while let Some((position, square, pulls)) = queue.pop_front() {
            if !seen.insert((position.player(), square)) {
                continue;
            }
            distances.entry(square).or_insert(pulls);
            for direction in Direction::ALL {
                let (mut walked, mut pulled) = (position.clone(), position.clone());
                if walked.step_in_reverse(Move::Walk(direction)) {
                    queue.push_front((walked, square, pulls));
                }
                if square.towards(direction) == position.player()
                    && pulled.step_in_reverse(Move::Push(direction))
                {
                    queue.push_back((pulled, position.player(), pulls + Pushes(1)));
                }
            }
        }
        distances.remove(&origin);
        distances
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn routes_by_pulls_agree_with_a_plain_search(start in any_position()) {
            for &origin in start.boxes() {
                let routes = BoxRoutes::by(Handling::Pull, &start, origin);
                let expected = plain_pulls(&start, origin);
                prop_assert_eq!(routes.targets(), expected.keys().copied().collect::<Vec<_>>());
                for (target, pulls) in expected {
                    let (mut position, moves) = (start.clone(), routes.moves_to(target).unwrap());
                    prop_assert!(moves.iter().all(|&step| position.step_in_reverse(step)));
                    prop_assert_eq!(Pushes::among(&moves), pulls);
                    prop_assert!(position.has_box(target) && !position.has_box(origin));
                }
            }
        }

        #[test]
        fn routes_agree_with_a_plain_search(start in any_position()) {
            for &origin in start.boxes() {
                let routes = BoxRoutes::new(&start, origin);
                let expected = plain_distances(&start, origin);
                prop_assert_eq!(routes.targets(), expected.keys().copied().collect::<Vec<_>>());
                for (target, pushes) in expected {
                    let mut position = start.clone();
                    let moves = position.play(routes.steps_to(target).unwrap()).unwrap();
                    prop_assert_eq!(Pushes::among(&moves), pushes);
                    prop_assert!(position.has_box(target) && !position.has_box(origin));
                }
            }
        }
    }

    #[test]
    fn a_box_overshoots_so_that_the_player_can_get_behind_it() {
        let routes = BoxRoutes::new(&drawn("###---\n.@$---\n###---"), Square::new(1, 2));
        let steps = routes.steps_to(Square::new(1, 0)).unwrap();
        let pushes = Pushes::among(&routes.start.clone().play(steps).unwrap());
        assert_eq!(pushes, Pushes(6));
    }

    #[test]
    fn a_square_with_no_box_has_no_routes() {
        assert_eq!(BoxRoutes::new(&drawn("@-$-."), Square::new(0, 1)).targets(), []);
    }
}
