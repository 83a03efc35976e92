//! Tells when two levels are one.
//!
//! A level's outline is the smallest rectangle round the squares that matter, with `#` on all others,
//! `-` for floor and a line feed after each row. Margins and decoration make no difference to it.

use super::{Board, Frame, Orientation, Position, Square};

impl Position {
    /// Saved files are named by it, so it must never change.
    pub(crate) fn outline(&self) -> Vec<u8> {
        outlines(&self.signs_that_matter())(Orientation::SAME)
    }

    /// An outline that is the same however the level is turned or mirrored.
    pub(crate) fn shape(&self) -> Vec<u8> {
        least_outline(&self.signs_that_matter())
    }

    /// A box or a goal that is walled off matters, unless each is on the other.
    fn signs_that_matter(&self) -> Vec<(Square, char)> {
        let board = self.board();
        let matters = |&it: &Square| board.is_inside(it) || board.is_goal(it) != self.has_box(it);
        let mut signs = Vec::with_capacity(board.area());
        signs.extend(board.squares().filter(matters).map(|square| (square, self.sign(square))));
        signs
    }
}

impl Board {
    /// Like [`Position::shape`], but of the floor and the goals alone.
    pub(crate) fn shape(&self) -> Vec<u8> {
        let sign = |square| (square, if self.is_goal(square) { '.' } else { ' ' });
        least_outline(&Vec::from_iter(self.inside().into_iter().map(sign)))
    }
}

fn least_outline(signs: &[(Square, char)]) -> Vec<u8> {
    Orientation::all().map(outlines(signs)).min().unwrap_or_default()
}

/// Draws `signs` in any orientation.
fn outlines(signs: &[(Square, char)]) -> impl Fn(Orientation) -> Vec<u8> {
    let frame = Frame::round(signs.iter().map(|&(square, _)| square));
    move |orientation| {
        let Frame { width, height, .. } = frame.laid(orientation);
        let mut row = vec![b'#'; width.into()];
        row.push(b'\n');
        let mut outline = row.repeat(height.into());
        for &(square, sign) in signs {
            let image = frame.image(square, orientation);
            let place = usize::from(image.row) * row.len() + usize::from(image.column);
            outline[place] = if sign == ' ' { b'-' } else { sign as u8 };
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::drawn;

    #[test]
    fn only_turning_mirroring_and_decoration_leave_a_shape_as_it_is() {
        let level = drawn("@$.\n-##");
        for same in [".$@\n##-", "-##\n@$.", "@-\n$#\n.#", "#.\n#$\n-@", "*####\n##@$.\n##-##"] {
            assert_eq!(drawn(same).shape(), level.shape(), "{same}");
            assert_eq!(drawn(same).board().shape(), level.board().shape(), "{same}");
        }
        for other in ["@$.\n##-", "@$.\n--#"] {
            assert_ne!(drawn(other).shape(), level.shape(), "{other}");
            assert_ne!(drawn(other).board().shape(), level.board().shape(), "{other}");
        }
        for restarted in ["$@.\n-##", "-$.\n@##"] {
            assert_ne!(drawn(restarted).shape(), level.shape(), "{restarted}");
            assert_eq!(drawn(restarted).board().shape(), level.board().shape(), "{restarted}");
        }
    }
}
