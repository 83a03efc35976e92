//! One key for all the states that are equally far from solved by plain symmetry: those that
//! differ by a walk, or by a turn or mirroring of the level.

use super::{Cell, CellSet, Encoding, Maze, Shift, State, Way};
use crate::rules::{Orientation, Push};

pub struct Keys<'a> {
    maze: &'a Maze,
    live: &'a CellSet,
    encoding: Encoding,
    symmetries: Vec<Symmetry>,
}

/// The image of each cell.
struct Symmetry(Vec<Cell>);

impl<'a> Keys<'a> {
    /// Keys for states with a box for each goal, all on `live` cells.
    pub fn new(maze: &'a Maze, live: &'a CellSet) -> Self {
        let encoding = Encoding::new(maze, live, maze.goals().len());
        Self { maze, live, encoding, symmetries: Vec::new() }
    }

    /// Also merges images under each symmetry that keeps the walls, the goals and `start`. Keeping
    /// the start makes it valid for a backward search too.
    pub fn with_symmetries(mut self, start: &State) -> Self {
        let (maze, region) = (self.maze, start.region(self.maze));
        let keeps = |symmetry: &Symmetry| {
            [maze.goals(), &start.boxes, &region]
                .iter()
                .all(|&set| symmetry.image(maze, set) == *set)
        };
        let turned = Orientation::all().skip(1).filter_map(|it| Symmetry::new(maze, it));
        self.symmetries = turned.filter(keeps).collect();
        self
    }

    pub fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    #[inline]
    pub fn write(&self, state: State, key: &mut [u32]) {
        if self.symmetries.is_empty() {
            return self.encoding.encode(&state.normalised(self.maze), key);
        }
        let mut least = state.clone().normalised(self.maze);
        for symmetry in &self.symmetries {
            let boxes = symmetry.image(self.maze, &state.boxes);
            if boxes.words() <= least.boxes.words() {
                let image = State { boxes, player: symmetry.0[state.player.index()] };
                let image = image.normalised(self.maze);
                if image.boxes != least.boxes || image.player < least.player {
                    least = image;
                }
            }
        }
        self.encoding.encode(&least, key);
    }

    /// Like [`Self::write`], but states that differ by a walk get different keys.
    #[inline]
    pub fn write_exactly(&self, state: &State, key: &mut [u32]) {
        let image = |symmetry: &Symmetry| State {
            boxes: symmetry.image(self.maze, &state.boxes),
            player: symmetry.0[state.player.index()],
        };
        // The player's square decides first, which spares working out most images of the boxes.
        let players = self.symmetries.iter().map(|symmetry| symmetry.0[state.player.index()]);
        let first = players.fold(state.player, Cell::min);
        let mut least = (state.player == first).then(|| state.clone());
        for symmetry in self.symmetries.iter().filter(|it| it.0[state.player.index()] == first) {
            let image = image(symmetry);
            if least.as_ref().is_none_or(|least| image.boxes.words() < least.boxes.words()) {
                least = Some(image);
            }
        }
        self.encoding.encode(least.as_ref().unwrap_or(state), key);
    }

    /// The pushes that lead from `start` through states with these `keys`, one push apart.
    pub fn pushes_along<'k>(
        &self,
        start: &State,
        keys: impl Iterator<Item = &'k [u32]>,
    ) -> Vec<Push> {
        let (mut state, mut shifts, mut key) =
            (start.clone(), Vec::new(), self.encoding.blank_key());
        let step = |wanted: &[u32]| {
            let region = state.region(self.maze);
            Way::Push.list_shifts(self.maze, &state.boxes, &region, self.live, &mut shifts);
            // Without symmetries the boxes alone tell which push it was.
            let boxes = self.encoding.decode(wanted).boxes;
            let leads_there = |shift: &&Shift| {
                if self.symmetries.is_empty() {
                    return !boxes.contains(shift.from) && boxes.contains(shift.to);
                }
                self.write(state.after(**shift), &mut key);
                key == wanted
            };
            let shift = *shifts.iter().find(leads_there)?;
            state = state.after(shift);
            Some(shift.as_push(self.maze))
        };
        keys.map_while(step).collect()
    }
}

impl Symmetry {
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
    fn image(&self, maze: &Maze, set: &CellSet) -> CellSet {
        maze.set_of(set.iter().map(|cell| self.0[cell.index()]))
    }
}
