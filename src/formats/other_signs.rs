//! Tells a board in signs that are not Sokoban's from prose. Such signs differ from program to
//! program, so the board is never read: this only gives its refusal the right cause.

use itertools::Itertools;

/// Follows the words "Sokoban's".
pub(super) const OUR_SIGNS: &str =
    "# for a wall, @ the player, $ a box, . a goal, * a box on a goal and + the player on one";

/// Whether `text` has a line of one sign, and under it a row that this sign walls in.
pub(super) fn has_foreign_board(text: &str) -> bool {
    const SHORTEST_WALL: usize = 3;
    let is_foreign = |sign| !"#@+$*.-_".contains(sign);
    let rows = text.split(['\n', ']']).filter(|row| squares(row).next().is_some());
    rows.tuple_windows().any(|(top, row)| {
        let wall = squares(top).next();
        squares(top).nth(SHORTEST_WALL - 1).is_some()
            && squares(top).all_equal()
            && [squares(row).next(), squares(row).next_back()] == [wall; 2]
            && squares(row).any(is_foreign)
    })
}

/// The signs of `row`, without what source code and JSON put between them.
fn squares(row: &str) -> impl DoubleEndedIterator<Item = char> {
    row.chars().filter(|&sign| !sign.is_whitespace() && !"\"',[{}".contains(sign))
}
