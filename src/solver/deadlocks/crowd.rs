//! Boxes that outnumber the goals that they can reach, and so cannot each have one.

use crate::solver::bounds::Distances;
use crate::solver::space::{Cell, CellSet, Maze, State};

/// Some boxes of `state` that together reach fewer goals than they number. Unlike the matching,
/// it takes any number of boxes, and names those at fault.
pub fn crowd(maze: &Maze, distances: &Distances, state: &State) -> Option<CellSet> {
    if !distances.has_rows() {
        return (state.boxes.len() > maze.goals().len()).then(|| state.boxes.clone());
    }
    let mut holders = vec![None; distances.targets().len()];
    state.boxes.iter().find_map(|cell| {
        let mut rivals = maze.empty_set();
        (!assign(distances, cell, state.player, &mut holders, &mut rivals)).then_some(rivals)
    })
}

/// Gives the box on `cell` a goal, moving `rivals` on to others. If that fails, they and it are
/// one more than the goals that they reach.
fn assign(
    distances: &Distances,
    cell: Cell,
    player: Cell,
    holders: &mut [Option<Cell>],
    rivals: &mut CellSet,
) -> bool {
    rivals.insert(cell);
    let row = distances.row(distances.sides().place(cell, player));
    let mut goals = (0..row.len()).filter(|&goal| row[goal] < Distances::FAR);
    let goal = goals.clone().find(|&goal| holders[goal].is_none()).or_else(|| {
        goals.find(|&goal| {
            holders[goal].is_some_and(|it| {
                !rivals.contains(it) && assign(distances, it, player, holders, rivals)
            })
        })
    });
    goal.inspect(|&goal| holders[goal] = Some(cell)).is_some()
}
