//! The parts of a level that a solution has no use for.

use rustc_hash::FxHashSet;

use crate::rules::{Position, Solution, Square};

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
