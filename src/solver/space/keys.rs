//! One key for all the states that are equally far from solved by plain symmetry: those that
//! differ by a walk, or by a turn or mirroring of the level.

use super::{Cell, CellSet, Encoding, Maze, Shift, State, Symmetry, Way};
use crate::rules::Push;

pub struct Keys<'a> {
    maze: &'a Maze,
    live: &'a CellSet,
    encoding: Encoding,
    symmetries: Vec<Symmetry>,
}

impl<'a> Keys<'a> {
    /// Keys for states with a box for each goal, all on `live` cells.
    pub fn new(maze: &'a Maze, live: &'a CellSet) -> Self {
        let encoding = Encoding::new(maze, live, maze.goals().len());
        Self { maze, live, encoding, symmetries: Vec::new() }
    }

    /// Also merges images under each symmetry that keeps the walls, the goals and `start`. Keeping
    /// the start makes it valid for a backward search too.
    pub fn with_symmetries(mut self, start: &State) -> Self {
        let region = start.region(self.maze);
        self.symmetries = Symmetry::keeping(self.maze, &[&start.boxes, &region]);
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
                let image = State { boxes, player: symmetry.cell(state.player) };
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
        // The player's square decides first, which spares working out most images of the boxes.
        let players = self.symmetries.iter().map(|symmetry| symmetry.cell(state.player));
        let first = players.fold(state.player, Cell::min);
        let mut least = (state.player == first).then(|| state.clone());
        for symmetry in self.symmetries.iter().filter(|it| it.cell(state.player) == first) {
            let image = symmetry.state(self.maze, state);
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
