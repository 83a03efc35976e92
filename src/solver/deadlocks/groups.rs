//! Every dead group of two, three and four boxes.
//!
//! Put so many boxes on targets in every way, and move them away in every way. An arrangement that
//! this never reaches cannot get to the targets with the board to itself, and more boxes only
//! hinder it.
//!
//! [`DeadAlone`](super::DeadAlone) could answer for each group in turn, but takes over twice the
//! effort even on a small board, as a test shows.

use std::sync::OnceLock;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::rules::Direction;
use crate::solver::bounds::Distances;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};

const LARGEST: usize = 4;
/// Tables with more arrangements than this cost more than they save.
const MOST_ARRANGEMENTS: usize = 6_000_000;

/// The cells of a few boxes.
pub type Group = SmallVec<[Cell; LARGEST]>;

/// Tables for one way and one set of targets. They can be read while a larger one is built.
#[derive(Default)]
pub struct DeadGroups([OnceLock<PatternTable>; LARGEST - 1]);

/// The dead groups up to some size that hold no smaller one.
struct PatternTable {
    /// For each shift, by its landing and direction, the cells that complete a dead group.
    partners: Vec<Vec<Partner>>,
    /// The boxes in the largest groups.
    size: usize,
    _lease: Lease,
}

/// A tree of cells, laid out flat: the next `below` entries hang from this one. A path from the
/// top to a leaf is a dead group.
#[derive(Clone, Copy)]
struct Partner {
    cell: Cell,
    below: u32,
}

impl DeadGroups {
    fn largest(&self) -> Option<&PatternTable> {
        self.0.iter().rev().find_map(OnceLock::get)
    }

    /// The other boxes of a dead group that `shift` has completed among `boxes`.
    #[inline]
    pub fn completed_by(&self, shift: Shift, boxes: &CellSet) -> Option<Group> {
        let mut group = Group::new();
        let partners = &self.largest()?.partners[slot(shift.to, shift.direction)];
        find_path(partners, boxes, &mut group).then_some(group)
    }

    /// The size of group for the next table; `None` if no larger one is worth having.
    pub fn next_size(&self, distances: &Distances) -> Option<usize> {
        let size = self.largest().map_or(2, |table| table.size + 1);
        let is_affordable = choose(distances.live().len(), size) <= MOST_ARRANGEMENTS;
        (size <= LARGEST && size < distances.targets().len() && is_affordable).then_some(size)
    }

    /// The effort that [`Self::build`] takes.
    pub fn effort(size: usize, maze: &Maze, distances: &Distances) -> u64 {
        (choose(distances.live().len(), size) * arrangement_effort(maze, size)) as u64
    }

    /// Builds the table for groups of `size`, which was the [`Self::next_size`]. Another thread
    /// may have been quicker.
    pub fn build(
        &self,
        size: usize,
        maze: &Maze,
        distances: &Distances,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.0[size - 2].get().is_some() {
            return Ok(());
        }
        let reached = Retrograde::explore(maze, distances, size, meter)?;
        let mut lease = meter.lease();
        lease.grow(2 * maze.size() * 4 * size_of::<Vec<Group>>())?;
        let mut paths = vec![Vec::new(); maze.size() * 4];
        for (paths, partners) in
            paths.iter_mut().zip(self.largest().iter().flat_map(|it| &it.partners))
        {
            list_paths(partners, &mut Group::new(), paths);
        }
        for (group, boxes) in groups_of(maze, distances.live(), size) {
            meter.work(100)?;
            let alive = reached.contacts[reached.rank(&group)];
            for (index, direction) in (0..size).cartesian_product(Direction::ALL) {
                if alive & contact(index, distances.way().side(direction)) == 0
                    && let Some(shift) = arrival(maze, distances, group[index], direction, &boxes)
                    && self.completed_by(shift, &boxes).is_none()
                {
                    let paths = &mut paths[slot(shift.to, shift.direction)];
                    lease.reserve(paths, 1)?;
                    paths.push(group.iter().copied().filter(|&cell| cell != shift.to).collect());
                }
            }
        }
        let mut partners = Vec::new();
        for mut paths in paths {
            meter.work(paths.len() * 100)?;
            paths.sort_unstable();
            let mut tree = Vec::new();
            lay_out(&paths, 0, &mut tree);
            partners.push(tree);
        }
        self.0[size - 2].get_or_init(|| PatternTable { partners, size, _lease: lease });
        Ok(())
    }
}

fn slot(landing: Cell, direction: Direction) -> usize {
    landing.index() * 4 + direction as usize
}

fn find_path(partners: &[Partner], boxes: &CellSet, path: &mut Group) -> bool {
    let mut rest = partners;
    while let Some((partner, after)) = rest.split_first() {
        let below;
        (below, rest) = after.split_at(partner.below as usize);
        if boxes.contains(partner.cell) && (below.is_empty() || find_path(below, boxes, path)) {
            path.push(partner.cell);
            return true;
        }
    }
    false
}

fn list_paths(mut partners: &[Partner], path: &mut Group, paths: &mut Vec<Group>) {
    while let Some((partner, after)) = partners.split_first() {
        let below;
        (below, partners) = after.split_at(partner.below as usize);
        path.push(partner.cell);
        if below.is_empty() {
            paths.push(path.clone());
        }
        list_paths(below, path, paths);
        path.pop();
    }
}

/// `paths` are sorted, share their first `depth` cells, and none begins with another.
fn lay_out(paths: &[Group], depth: usize, tree: &mut Vec<Partner>) {
    for branch in paths.chunk_by(|one, other| one.get(depth) == other.get(depth)) {
        let Some(&cell) = branch[0].get(depth) else { return };
        let index = tree.len();
        tree.push(Partner { cell, below: 0 });
        lay_out(branch, depth + 1, tree);
        tree[index].below = (tree.len() - index - 1) as u32;
    }
}

/// The shift in `direction` that could have brought one of `boxes` to `cell`.
fn arrival(
    maze: &Maze,
    distances: &Distances,
    cell: Cell,
    direction: Direction,
    boxes: &CellSet,
) -> Option<Shift> {
    let from = maze.next(cell, direction.opposite());
    let shift = distances.way().shift(maze, from, direction);
    let possible = distances.live().contains(from)
        && !boxes.contains(from)
        && shift.player != Cell::WALL
        && !boxes.contains(shift.player)
        // A box that is dead by itself needs no partners, and would take every cell for one.
        && distances.nearest(distances.places(shift).1) < Distances::FAR;
    possible.then_some(shift)
}

fn groups_of<'a>(
    maze: &'a Maze,
    cells: &'a CellSet,
    size: usize,
) -> impl Iterator<Item = (Group, CellSet)> {
    cells.iter().combinations(size).map(|cells| (Group::from_slice(&cells), maze.set_of(cells)))
}

/// The bit that stands for the player being on `side` of the box with this `index` in its group.
fn contact(index: usize, side: Direction) -> u16 {
    1 << (index * 4 + side as usize)
}

fn choose(cells: usize, size: usize) -> usize {
    (0..size).fold(1, |ways: usize, taken| {
        ways.saturating_mul(cells.saturating_sub(taken)) / (taken + 1)
    })
}

fn arrangement_effort(maze: &Maze, size: usize) -> usize {
    maze.flood_effort() + 120 * size
}

/// The arrangements that can get to the targets.
struct Retrograde {
    /// What each cell adds to a group's rank as its first, second, ... box.
    ranks: Vec<[usize; LARGEST]>,
    /// For each group by rank, the contacts that lie in a region from which it can.
    contacts: Vec<u16>,
    lease: Lease,
}

impl Retrograde {
    fn explore(
        maze: &Maze,
        distances: &Distances,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (live, back) = (distances.live(), distances.way().reversed());
        let mut ranks = vec![[0; LARGEST]; maze.size()];
        for (number, cell) in live.iter().enumerate() {
            ranks[cell.index()] = std::array::from_fn(|index| choose(number, index + 1));
        }
        let mut lease = meter.lease();
        lease.grow(choose(live.len(), size) * size_of::<u16>())?;
        let mut reached = Self { ranks, contacts: vec![0; choose(live.len(), size)], lease };
        let targets = maze.set_of(distances.targets().iter().copied());
        let (mut pending, mut shifts) = (Vec::new(), Vec::new());
        for (_, boxes) in groups_of(maze, &targets, size) {
            for end in State::in_every_region(maze, &boxes) {
                meter.work(2 * maze.flood_effort())?;
                reached.enter(maze, &end, &mut pending)?;
            }
            while let Some((group, player)) = pending.pop() {
                meter.work(arrangement_effort(maze, size))?;
                let state = State { boxes: maze.set_of(group), player };
                back.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut shifts);
                for &shift in &shifts {
                    reached.enter(maze, &state.after(shift), &mut pending)?;
                }
            }
        }
        Ok(reached)
    }

    fn rank(&self, group: &[Cell]) -> usize {
        group.iter().enumerate().map(|(index, cell)| self.ranks[cell.index()][index]).sum()
    }

    /// Records and queues `state` unless it is known. A player next to a box needs no flood fill
    /// to tell that.
    fn enter(
        &mut self,
        maze: &Maze,
        state: &State,
        pending: &mut Vec<(Group, Cell)>,
    ) -> Result<(), Stop> {
        let group: Group = state.boxes.iter().collect();
        let rank = self.rank(&group);
        if self.contacts[rank] & contacts(maze, &group, |cell| cell == state.player) == 0 {
            let region = state.region(maze);
            let touched = contacts(maze, &group, |cell| region.contains(cell));
            if self.contacts[rank] & touched == 0 {
                self.contacts[rank] |= touched;
                self.lease.reserve(pending, 1)?;
                pending.push((group, state.player));
            }
        }
        Ok(())
    }
}

fn contacts(maze: &Maze, group: &[Cell], holds_player: impl Fn(Cell) -> bool) -> u16 {
    let mut found = 0;
    for (index, &cell) in group.iter().enumerate() {
        for side in Direction::ALL {
            found |= contact(index, side) * u16::from(holds_player(maze.next(cell, side)));
        }
    }
    found
}
