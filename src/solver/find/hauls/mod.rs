//! Macro moves: one box goes as far as it likes while the others stay put.

mod obstacles;
#[cfg(test)]
mod tests;

use obstacles::{Cut, Obstacles, SideSet};

use crate::rules::Direction;
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// A run of pushes, or of pulls, on one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Haul {
    pub from: Cell,
    pub to: Cell,
    /// Where the player ends up.
    pub player: Cell,
    /// That of the last shift.
    pub direction: Direction,
}

impl Haul {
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
pub struct Clutter {
    /// The parts into which the free floor falls.
    pub regions: u32,
    /// The ways round an island of wall that are closed.
    pub loops: u32,
}

impl Clutter {
    fn with(self, cut: Cut) -> Self {
        let regions = self.regions + u32::from(cut.regions);
        Self { regions, loops: self.loops + u32::from(cut.loops) }
    }

    fn without(self, cut: Cut) -> Self {
        let regions = self.regions - u32::from(cut.regions);
        Self { regions, loops: self.loops - u32::from(cut.loops) }
    }
}

/// Somewhere that a box can be hauled to.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub haul: Haul,
    /// The fewest shifts that it takes.
    pub length: u32,
    pub clutter: Clutter,
    sides: SideSet,
    /// The reach that is one shift shorter.
    previous: u32,
}

/// Lists the hauls in one position after another.
pub struct Hauler<'a> {
    maze: &'a Maze,
    way: Way,
    obstacles: Obstacles,
    region: CellSet,
    clutter: Clutter,
    seen: Vec<SideSet>,
    /// The last box's hauls, shortest first, after an entry for where it stands.
    reaches: Vec<Reach>,
    _lease: Lease,
}

impl<'a> Hauler<'a> {
    pub fn new(maze: &'a Maze, way: Way, budget: &mut Budget) -> Result<Self, Stop> {
        let mut lease = budget.lease();
        lease.grow(maze.size() * (Obstacles::BYTES_PER_CELL + 4 * size_of::<Reach>()))?;
        budget.work(maze.size() * 30)?;
        Ok(Self {
            maze,
            way,
            obstacles: Obstacles::new(maze),
            region: maze.empty_set(),
            clutter: Clutter::default(),
            seen: vec![SideSet::default(); maze.size()],
            reaches: Vec::new(),
            _lease: lease,
        })
    }

    /// Turns to `state`, and tells its clutter.
    pub fn arrange(&mut self, state: &State, budget: &mut Budget) -> Result<Clutter, Stop> {
        let loops = self.obstacles.arrange(&state.boxes) as u32;
        self.region = state.region(self.maze);
        let mut closed = &(self.maze.floor() - &self.region) - &state.boxes;
        let mut regions = 1;
        while let Some(seed) = closed.first() {
            budget.work(self.maze.flood_effort())?;
            closed -= &self.maze.region(&state.boxes, seed);
            regions += 1;
        }
        budget.work(2 * self.obstacles.effort() + self.maze.flood_effort())?;
        self.clutter = Clutter { regions, loops };
        Ok(self.clutter)
    }

    /// Where the player can walk.
    pub fn region(&self) -> &CellSet {
        &self.region
    }

    /// Those of `boxes` that the player can walk up to.
    pub fn at_hand(&self, boxes: &CellSet) -> CellSet {
        self.maze.touching(boxes, &self.region)
    }

    /// Every haul of the box on `from` that keeps to `allowed`, shortest first, and the clutter
    /// if that box were gone.
    pub fn hauls(
        &mut self,
        from: Cell,
        allowed: &CellSet,
        budget: &mut Budget,
    ) -> Result<(&[Reach], Clutter), Stop> {
        self.reaches
            .drain(..)
            .for_each(|reach| self.seen[reach.haul.to.index()] = SideSet::default());
        let at_hand = |&side: &Direction| self.region.contains(self.maze.next(from, side));
        let Some(side) = Direction::ALL.into_iter().find(at_hand) else {
            return Ok((&[], self.clutter));
        };
        let lifted = self.obstacles.lift(from);
        let cut = self.obstacles.cut(from, side);
        let haul = Haul { from, to: from, player: self.maze.next(from, side), direction: side };
        let clutter = self.clutter.without(cut);
        self.enter(Reach { haul, length: 0, clutter, sides: cut.sides, previous: 0 });
        self.spread(allowed);
        self.obstacles.put_back(lifted);
        budget.work(self.obstacles.effort() + 50 * self.reaches.len())?;
        Ok((&self.reaches[1..], clutter))
    }

    /// Breadth first, over the box's cell and the sides of it that the player can get to.
    fn spread(&mut self, allowed: &CellSet) {
        let Reach { haul: Haul { from, .. }, clutter, .. } = self.reaches[0];
        let mut previous = 0;
        while let Some(&reach) = self.reaches.get(previous as usize) {
            for direction in Direction::ALL {
                let side = self.way.side(direction);
                let Shift { to, player, .. } = self.way.shift(self.maze, reach.haul.to, direction);
                if reach.sides.contains(side)
                    & allowed.contains(to)
                    & self.obstacles.is_free(to)
                    & self.obstacles.is_free(player)
                    & !self.seen[to.index()].contains(side)
                {
                    let cut = self.obstacles.cut(to, side);
                    self.enter(Reach {
                        haul: Haul { from, to, player, direction },
                        length: reach.length + 1,
                        clutter: clutter.with(cut),
                        sides: cut.sides,
                        previous,
                    });
                }
            }
            previous += 1;
        }
    }

    #[inline]
    fn enter(&mut self, reach: Reach) {
        self.seen[reach.haul.to.index()].add(reach.sides);
        self.reaches.push(reach);
    }

    /// The fewest shifts of one box that turn `before` into `after`, if any do.
    pub fn route(
        &mut self,
        before: &State,
        after: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Shift>>, Stop> {
        self.arrange(before, budget)?;
        let (maze, region) = (self.maze, after.region(self.maze));
        let moved = &before.boxes - &after.boxes;
        // A box may come back to its cell, having let the player through.
        let suspects = if moved.is_empty() { &before.boxes } else { &moved };
        for from in suspects.iter() {
            let to = (&after.boxes - &before.boxes).first().unwrap_or(from);
            let arrives = |it: &&Reach| it.haul.to == to && region.contains(it.haul.player);
            if let Some(&last) = self.hauls(from, maze.floor(), budget)?.0.iter().find(arrives) {
                let earlier = |reach: &Reach| Some(self.reaches[reach.previous as usize]);
                let back = std::iter::successors(Some(last), earlier).take(last.length as usize);
                let mut shifts: Vec<_> = back.map(|it| it.haul.last_shift(maze)).collect();
                shifts.reverse();
                return Ok(Some(shifts));
            }
        }
        Ok(None)
    }
}
