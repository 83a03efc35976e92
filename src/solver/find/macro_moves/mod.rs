//! Macro moves: one box goes as far as it likes while the others stay put.

mod obstacles;
#[cfg(test)]
mod tests;

use obstacles::{Cut, Obstacles, SideSet};

use crate::rules::Direction;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// A run of pushes, or of pulls, on one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MacroMove {
    pub from: Cell,
    pub to: Cell,
    /// Where the player ends up.
    pub player: Cell,
    /// That of the last shift.
    pub direction: Direction,
}

impl MacroMove {
    pub fn apply(self, state: &State) -> State {
        let mut boxes = state.boxes.clone();
        boxes.carry(self.from, self.to);
        State { boxes, player: self.player }
    }

    /// The push or pull that it ends with.
    pub fn last_shift(self, maze: &Maze) -> Shift {
        let Self { to, player, direction, .. } = self;
        Shift { from: maze.next(to, direction.opposite()), to, player, direction }
    }
}

/// How much the boxes hem the player in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Connectivity {
    /// The parts into which the free floor falls.
    pub regions: u32,
    /// The ways round an island of wall that are closed.
    pub loops: u32,
}

impl Connectivity {
    fn with(self, cut: Cut) -> Self {
        let regions = self.regions + u32::from(cut.regions);
        Self { regions, loops: self.loops + u32::from(cut.loops) }
    }

    fn without(self, cut: Cut) -> Self {
        let regions = self.regions - u32::from(cut.regions);
        Self { regions, loops: self.loops - u32::from(cut.loops) }
    }
}

/// Somewhere that a box can be moved to.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub macro_move: MacroMove,
    /// The fewest shifts that it takes.
    pub length: u32,
    pub connectivity: Connectivity,
    sides: SideSet,
    /// The landing that is one shift shorter.
    previous: u32,
}

/// Lists the macro moves in one position after another.
pub struct MoveGenerator<'a> {
    maze: &'a Maze,
    way: Way,
    obstacles: Obstacles,
    region: CellSet,
    connectivity: Connectivity,
    seen: Vec<SideSet>,
    /// The last box's macro moves, shortest first, after an entry for where it stands.
    landings: Vec<Landing>,
    _lease: Lease,
}

impl<'a> MoveGenerator<'a> {
    pub fn new(maze: &'a Maze, way: Way, meter: &mut Meter) -> Result<Self, Stop> {
        let mut lease = meter.lease();
        lease.grow(maze.size() * (Obstacles::BYTES_PER_CELL + 4 * size_of::<Landing>()))?;
        meter.work(maze.size() * 30)?;
        Ok(Self {
            maze,
            way,
            obstacles: Obstacles::new(maze),
            region: maze.empty_set(),
            connectivity: Connectivity::default(),
            seen: vec![SideSet::default(); maze.size()],
            landings: Vec::new(),
            _lease: lease,
        })
    }

    /// Turns to `state`, and tells its connectivity.
    pub fn arrange(&mut self, state: &State, meter: &mut Meter) -> Result<Connectivity, Stop> {
        let loops = self.obstacles.arrange(&state.boxes) as u32;
        self.region = state.region(self.maze);
        let mut closed = &(self.maze.floor() - &self.region) - &state.boxes;
        let mut regions = 1;
        while let Some(seed) = closed.first() {
            meter.work(self.maze.flood_effort())?;
            closed -= &self.maze.region(&state.boxes, seed);
            regions += 1;
        }
        meter.work(2 * self.obstacles.effort() + self.maze.flood_effort())?;
        self.connectivity = Connectivity { regions, loops };
        Ok(self.connectivity)
    }

    /// Where the player can walk.
    pub fn region(&self) -> &CellSet {
        &self.region
    }

    /// Those of `boxes` that the player can walk up to.
    pub fn at_hand(&self, boxes: &CellSet) -> CellSet {
        self.maze.touching(boxes, &self.region)
    }

    /// Every macro move of the box on `from` that keeps to `allowed`, shortest first, and the
    /// connectivity if that box were gone.
    pub fn moves_of(
        &mut self,
        from: Cell,
        allowed: &CellSet,
        meter: &mut Meter,
    ) -> Result<(&[Landing], Connectivity), Stop> {
        self.landings
            .drain(..)
            .for_each(|landing| self.seen[landing.macro_move.to.index()] = SideSet::default());
        let at_hand = |&side: &Direction| self.region.contains(self.maze.next(from, side));
        let Some(side) = Direction::ALL.into_iter().find(at_hand) else {
            return Ok((&[], self.connectivity));
        };
        let lifted = self.obstacles.lift(from);
        let cut = self.obstacles.cut(from, side);
        let macro_move =
            MacroMove { from, to: from, player: self.maze.next(from, side), direction: side };
        let connectivity = self.connectivity.without(cut);
        self.enter(Landing { macro_move, length: 0, connectivity, sides: cut.sides, previous: 0 });
        self.spread(allowed);
        self.obstacles.put_back(lifted);
        meter.work(self.obstacles.effort() + 50 * self.landings.len())?;
        Ok((&self.landings[1..], connectivity))
    }

    /// Breadth first, over the box's cell and the sides of it that the player can get to.
    fn spread(&mut self, allowed: &CellSet) {
        let Landing { macro_move: MacroMove { from, .. }, connectivity, .. } = self.landings[0];
        let mut previous = 0;
        while let Some(&landing) = self.landings.get(previous as usize) {
            for direction in Direction::ALL {
                let side = self.way.side(direction);
                let Shift { to, player, .. } =
                    self.way.shift(self.maze, landing.macro_move.to, direction);
                if landing.sides.contains(side)
                    & allowed.contains(to)
                    & self.obstacles.is_free(to)
                    & self.obstacles.is_free(player)
                    & !self.seen[to.index()].contains(side)
                {
                    let cut = self.obstacles.cut(to, side);
                    self.enter(Landing {
                        macro_move: MacroMove { from, to, player, direction },
                        length: landing.length + 1,
                        connectivity: connectivity.with(cut),
                        sides: cut.sides,
                        previous,
                    });
                }
            }
            previous += 1;
        }
    }

    #[inline]
    fn enter(&mut self, landing: Landing) {
        self.seen[landing.macro_move.to.index()].add(landing.sides);
        self.landings.push(landing);
    }

    /// The fewest shifts of one box that turn `before` into `after`, if any do.
    pub fn route(
        &mut self,
        before: &State,
        after: &State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Shift>>, Stop> {
        self.arrange(before, meter)?;
        let (maze, region) = (self.maze, after.region(self.maze));
        let moved = &before.boxes - &after.boxes;
        // A box may come back to its cell, having let the player through.
        let suspects = if moved.is_empty() { &before.boxes } else { &moved };
        for from in suspects.iter() {
            let to = (&after.boxes - &before.boxes).first().unwrap_or(from);
            let arrives =
                |it: &&Landing| it.macro_move.to == to && region.contains(it.macro_move.player);
            if let Some(&last) = self.moves_of(from, maze.floor(), meter)?.0.iter().find(arrives) {
                let earlier = |landing: &Landing| Some(self.landings[landing.previous as usize]);
                let back = std::iter::successors(Some(last), earlier).take(last.length as usize);
                let mut shifts: Vec<_> = back.map(|it| it.macro_move.last_shift(maze)).collect();
                shifts.reverse();
                return Ok(Some(shifts));
            }
        }
        Ok(None)
    }
}
