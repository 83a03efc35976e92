//! Tells when two levels are the same one, turned or mirrored.

use itertools::Itertools;

use crate::rules::{Board, Frame, Orientation, Square};

/// Equal for boards that have the same floor and goals up to rotation and reflection. Boxes are
/// left out, since a second start in the same room feels like the same level.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Likeness(Vec<(Square, bool)>);

impl Likeness {
    pub fn of(board: &Board) -> Self {
        let inside = board.inside();
        let frame = Frame::round(inside.iter().copied());
        let view = |orientation| {
            let seen = |&square| (frame.image(square, orientation), board.is_goal(square));
            inside.iter().map(seen).sorted_unstable().collect()
        };
        Self(Orientation::all().map(view).min().unwrap_or_default())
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
