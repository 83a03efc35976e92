//! Lists the macro moves of each box in a position, and how each leaves the floor connected.

use super::obstacles::{Cut, Obstacles, SideSet};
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

    /// Every macro move of the box on `from` whose shifts are `allowed`, shortest first, and the
    /// connectivity if that box were gone.
    pub fn moves_of(
        &mut self,
        from: Cell,
        allowed: impl Fn(Shift) -> bool,
        meter: &mut Meter,
    ) -> Result<(&[Landing], Connectivity), Stop> {
        self.forget();
        let at_hand = |&side: &Direction| self.region.contains(self.maze.next(from, side));
        let Some(side) = Direction::ALL.into_iter().find(at_hand) else {
            return Ok((&[], self.connectivity));
        };
        let lifted = self.obstacles.lift(from);
        let cut = self.obstacles.cut(from, side);
        let connectivity = self.connectivity.without(cut);
        self.set_out(from, side, cut, connectivity);
        self.spread(allowed, |_| false);
        self.obstacles.put_back(lifted);
        meter.work(self.obstacles.effort() + 50 * self.landings.len())?;
        Ok((&self.landings[1..], connectivity))
    }

    /// Those of `movers`, which are among `boxes`, that one macro move of `allowed` shifts can
    /// take to `ends`, wherever the player has to be for it. Any state must then be arranged anew.
    pub fn able_to_reach(
        &mut self,
        (boxes, movers): (&CellSet, &CellSet),
        ends: &CellSet,
        allowed: impl Fn(Shift) -> bool,
        meter: &mut Meter,
    ) -> Result<CellSet, Stop> {
        let (maze, mut able) = (self.maze, self.maze.empty_set());
        self.obstacles.arrange(boxes);
        meter.work(2 * self.obstacles.effort())?;
        for from in maze.touching(movers, &(maze.floor() - boxes)).iter() {
            self.forget();
            let lifted = self.obstacles.lift(from);
            for side in Direction::ALL {
                if self.obstacles.is_free(maze.next(from, side))
                    && !self.seen[from.index()].contains(side)
                {
                    self.set_out(
                        from,
                        side,
                        self.obstacles.cut(from, side),
                        Connectivity::default(),
                    );
                }
            }
            if self.spread(&allowed, |cell| ends.contains(cell)) {
                able.insert(from);
            }
            self.obstacles.put_back(lifted);
            meter.work(self.obstacles.effort() + 50 * self.landings.len())?;
        }
        Ok(able)
    }

    fn forget(&mut self) {
        for landing in self.landings.drain(..) {
            self.seen[landing.macro_move.to.index()] = SideSet::default();
        }
    }

    /// Enters the box where it stands, with the player on its `side`.
    fn set_out(&mut self, from: Cell, side: Direction, cut: Cut, connectivity: Connectivity) {
        let macro_move =
            MacroMove { from, to: from, player: self.maze.next(from, side), direction: side };
        self.enter(Landing { macro_move, length: 0, connectivity, sides: cut.sides, previous: 0 });
    }

    /// Breadth first, over the box's cell and the sides of it that the player can get to. It is
    /// true, and ends early, if the box lands on a cell that `is_end`.
    fn spread(&mut self, allowed: impl Fn(Shift) -> bool, is_end: impl Fn(Cell) -> bool) -> bool {
        let Landing { macro_move: MacroMove { from, .. }, connectivity, .. } = self.landings[0];
        let mut previous = 0;
        while let Some(&landing) = self.landings.get(previous as usize) {
            for direction in Direction::ALL {
                let side = self.way.side(direction);
                let shift = self.way.shift(self.maze, landing.macro_move.to, direction);
                let Shift { to, player, .. } = shift;
                if landing.sides.contains(side)
                    & self.obstacles.is_free(to)
                    & self.obstacles.is_free(player)
                    & !self.seen[to.index()].contains(side)
                    && allowed(shift)
                {
                    if is_end(to) {
                        return true;
                    }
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
        false
    }

    #[inline]
    fn enter(&mut self, landing: Landing) {
        self.seen[landing.macro_move.to.index()].add(landing.sides);
        self.landings.push(landing);
    }

    /// The shifts that lead to `last`, a landing from the latest [`Self::moves_of`].
    pub fn shifts_to(&self, last: Landing) -> Vec<Shift> {
        let earlier = |landing: &Landing| Some(self.landings[landing.previous as usize]);
        let back = std::iter::successors(Some(last), earlier).take(last.length as usize);
        let mut shifts: Vec<_> = back.map(|it| it.macro_move.last_shift(self.maze)).collect();
        shifts.reverse();
        shifts
    }

    /// The fewest shifts of one box that turn `before` into `after`, if any do.
    pub fn route(
        &mut self,
        before: &State,
        after: &State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Shift>>, Stop> {
        self.arrange(before, meter)?;
        let (region, moved) = (after.region(self.maze), &before.boxes - &after.boxes);
        // A box may come back to its cell, having let the player through.
        let suspects = if moved.is_empty() { &before.boxes } else { &moved };
        for from in suspects.iter() {
            let to = (&after.boxes - &before.boxes).first().unwrap_or(from);
            let arrives =
                |it: &&Landing| it.macro_move.to == to && region.contains(it.macro_move.player);
            if let Some(&last) = self.moves_of(from, |_| true, meter)?.0.iter().find(arrives) {
                return Ok(Some(self.shifts_to(last)));
            }
        }
        Ok(None)
    }
}
