//! Boxes that can never move again.
//!
//! A box needs both neighbours on an axis clear to move along it, and one of them live to gain
//! by it. If each box of a group lacks that on both axes while the others stand, none of them can
//! be the first to move, so none ever does. One of them off its goal makes the position dead.

use smallvec::{SmallVec, smallvec};

use crate::solver::space::{Cell, CellSet, Maze, Shift};

#[inline]
fn can_move(maze: &Maze, live: &CellSet, standing: &CellSet, cell: Cell) -> bool {
    let clear = |cell| (cell != Cell::WALL) & !standing.contains(cell);
    let along =
        |one, other| clear(one) & clear(other) & (live.contains(one) | live.contains(other));
    let [left, up, right, down] = maze.neighbours(cell);
    along(left, right) | along(up, down)
}

/// The largest group of `boxes` that hold each other still.
pub fn frozen_among(maze: &Maze, live: &CellSet, boxes: &CellSet) -> CellSet {
    let mut frozen = boxes.clone();
    let mut doubtful = boxes.clone();
    while !doubtful.is_empty() {
        let mut freed = maze.empty_set();
        for cell in doubtful.iter() {
            if can_move(maze, live, &frozen, cell) {
                frozen.remove(cell);
                freed.insert(cell);
            }
        }
        doubtful = maze.touching(&frozen, &freed);
    }
    frozen
}

/// The frozen group that the box on `cell` is part of, if it is frozen.
#[inline]
pub fn frozen_around(maze: &Maze, live: &CellSet, boxes: &CellSet, cell: Cell) -> Option<CellSet> {
    if can_move(maze, live, boxes, cell) {
        return None;
    }
    let mut group = maze.set_of([cell]);
    let mut pending: SmallVec<[Cell; 16]> = smallvec![cell];
    while let Some(member) = pending.pop() {
        for next in maze.neighbours(member) {
            if boxes.contains(next) && !group.contains(next) && !can_move(maze, live, boxes, next) {
                group.insert(next);
                pending.push(next);
            }
        }
    }
    if can_move(maze, live, &group, cell) {
        return None;
    }
    Some(frozen_among(maze, live, &group)).filter(|frozen| frozen.contains(cell))
}

/// Whether the box that has just arrived on `cell` freezes some box off its goal.
#[inline]
pub fn freezes(maze: &Maze, live: &CellSet, boxes: &CellSet, cell: Cell) -> bool {
    frozen_around(maze, live, boxes, cell).is_some_and(|frozen| !frozen.is_subset(maze.goals()))
}

/// Whether `push` of one of `boxes` would freeze some box off its goal.
#[inline]
pub fn freezes_after(maze: &Maze, live: &CellSet, boxes: &CellSet, push: Shift) -> bool {
    // The usual case: the cell that it left and the one beyond are both clear.
    let beyond = maze.next(push.to, push.direction);
    if beyond != Cell::WALL && !boxes.contains(beyond) && live.contains(push.from) {
        return false;
    }
    let mut after = boxes.clone();
    after.carry(push.from, push.to);
    freezes(maze, live, &after, push.to)
}
