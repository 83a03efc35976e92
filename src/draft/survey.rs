//! What the walls of a level enclose, where they leak, and which walls, floor and boxes it needs.

use std::collections::VecDeque;
use std::iter;

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sketch::{Sign, Sketch};
use crate::rules::{Direction, Position, Solution, Square};

/// Where the player could walk if there were no boxes. The edge stops the player, as it does in play.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Each square, with the one before it on a shortest walk.
    inside: FxHashMap<Square, Option<Square>>,
    /// The nearest square at the edge.
    exit: Option<Square>,
}

impl Survey {
    pub fn of(sketch: &Sketch) -> Self {
        let mut survey = Self::default();
        let (Some(frame), Some(player)) = (sketch.frame(), sketch.find(Sign::has_player).next())
        else {
            return survey;
        };
        survey.inside.insert(player, None);
        let mut pending = VecDeque::from([player]);
        while let Some(square) = pending.pop_front() {
            for next in Direction::ALL.map(|way| square.towards(way)) {
                if !frame.contains(next) {
                    survey.exit.get_or_insert(square);
                } else if !survey.is_inside(next) && sketch.sign(next) != Sign::Wall {
                    survey.inside.insert(next, Some(square));
                    pending.push_back(next);
                }
            }
        }
        survey
    }

    pub fn is_inside(&self, square: Square) -> bool {
        self.inside.contains_key(&square)
    }

    pub fn leaks(&self) -> bool {
        self.exit.is_some()
    }

    /// The player's shortest way out, from its end; none if the walls close the level.
    pub fn leak(&self) -> impl Iterator<Item = Square> {
        iter::successors(self.exit, |square| self.inside[square])
    }
}

/// The same level with one layer of wall round its floor, and no other. Play cannot change: the
/// player reaches the same squares as before, and no box or goal is touched.
pub fn tidied(sketch: &Sketch) -> Sketch {
    let survey = Survey::of(sketch);
    if survey.inside.is_empty() {
        return sketch.clone();
    }
    let kept = || survey.inside.keys().copied().chain(sketch.find(|sign| sign != Sign::Wall));
    let mut tidy = Sketch::default();
    for Square { row, column } in kept() {
        for (row, column) in iproduct!(row - 1..=row + 1, column - 1..=column + 1) {
            tidy.put(Square::new(row, column), Sign::Wall);
        }
    }
    for square in kept() {
        tidy.put(square, sketch.sign(square));
    }
    tidy
}

/// The parts of a level that a solution has no use for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unused {
    /// Floor on which neither the player nor a box ever stands.
    pub floor: Vec<Square>,
    /// Boxes that are never pushed.
    pub boxes: Vec<Square>,
}

impl Unused {
    /// `solution` must solve `start`.
    pub fn by(solution: &Solution, start: &Position) -> Self {
        let mut player = start.player();
        let mut trodden = FxHashSet::from_iter([player]);
        for direction in solution.steps() {
            player = player.towards(direction);
            trodden.insert(player);
        }
        // The player steps onto each square that a box leaves, and every box ends on a goal.
        let is_untrodden = |square: &Square| !trodden.contains(square);
        let mut floor = start.board().inside();
        floor.retain(|square| is_untrodden(square) && !start.board().is_goal(*square));
        Self { floor, boxes: start.boxes().iter().copied().filter(is_untrodden).collect() }
    }
}
