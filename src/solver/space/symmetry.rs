//! The turns and mirrorings under which a level stays the same.

use super::{Cell, CellSet, Maze, State};
use crate::rules::Orientation;

/// The image of each cell.
pub struct Symmetry(Vec<Cell>);

impl Symmetry {
    /// All that keep the walls, the goals and each of `sets`, but for doing nothing.
    pub fn keeping(maze: &Maze, sets: &[&CellSet]) -> Vec<Self> {
        let keeps =
            |it: &Self| sets.iter().chain([&maze.goals()]).all(|&set| it.image(maze, set) == *set);
        Orientation::all().skip(1).filter_map(|it| Self::new(maze, it)).filter(keeps).collect()
    }

    /// `None` if laying the maze in `orientation` does not keep its floor.
    fn new(maze: &Maze, orientation: Orientation) -> Option<Self> {
        let frame = maze.frame();
        if orientation.transposes && frame.width != frame.height {
            return None;
        }
        let mut images = vec![Cell::WALL; maze.size()];
        for cell in maze.floor().iter() {
            let image = maze.cell(frame.on_board(frame.image(maze.square(cell), orientation)));
            images[cell.index()] = maze.floor().contains(image).then_some(image)?;
        }
        Some(Self(images))
    }

    #[inline]
    pub fn cell(&self, cell: Cell) -> Cell {
        self.0[cell.index()]
    }

    #[inline]
    pub fn image(&self, maze: &Maze, set: &CellSet) -> CellSet {
        maze.set_of(set.iter().map(|cell| self.cell(cell)))
    }

    #[inline]
    pub fn state(&self, maze: &Maze, state: &State) -> State {
        State { boxes: self.image(maze, &state.boxes), player: self.cell(state.player) }
    }
}
