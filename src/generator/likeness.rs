//! Tells when two levels are the same one, turned or mirrored.

use super::room::bounds;
use crate::rules::{Board, Square};

/// Equal for boards that have the same floor and goals up to rotation and reflection. Boxes are
/// left out, since a second start in the same room feels like the same level.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Likeness(Vec<(Square, bool)>);

impl Likeness {
    pub fn of(board: &Board) -> Self {
        let inside = || board.squares().filter(|&square| board.is_inside(square));
        let (corner, width, height) = bounds(inside());
        let view = |turn: u8| {
            let image = |square: Square| {
                let (row, column) = (square.row - corner.row, square.column - corner.column);
                let row = if turn & 1 == 0 { row } else { height - 1 - row };
                let column = if turn & 2 == 0 { column } else { width - 1 - column };
                if turn & 4 == 0 { Square::new(row, column) } else { Square::new(column, row) }
            };
            let mut view: Vec<_> = inside().map(|at| (image(at), board.is_goal(at))).collect();
            view.sort_unstable();
            view
        };
        Self((0..8).map(view).min().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn turning_mirroring_and_framing_change_nothing() {
        let of = |picture| Likeness::of(drawn(picture).board());
        let level = of("@$.\n-##");
        for same in [".$@\n##-", "-##\n@$.", "@-\n$#\n.#", "#.\n#$\n-@", "####\n#$@.\n#-##"] {
            assert_eq!(of(same), level, "{same}");
        }
        assert_ne!(of("@$.\n##-"), level);
        assert_ne!(of("@$.\n--#"), level);
    }
}
