//! Two sets of positions, round the start and round the end, that no short solution can leave.

use std::cell::LazyCell;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::distances::{Place, Sides};
use super::floor::{Cell, Floor, NEVER, State, Way, sum};
use super::matching::Matching;
use super::nogoods::{Nogoods, Opening};
use super::text::{Flaw, Proof, Section};

/// Checks that no solution has fewer pushes than the proof's bound.
pub fn check(sides: &Sides, nogoods: &Nogoods, proof: &Proof, radius: i64) -> Result<(), Flaw> {
    let floor = sides.floor;
    let symmetries = &sides.floor.symmetries();
    let mut ends = Ends {
        to: Depths::read(floor, symmetries, proof.to.clone())?,
        from: Depths::read(floor, symmetries, proof.from.clone())?,
        ahead: Matching::new(sides, Way::Push),
        behind: Matching::new(sides, Way::Pull),
        bound: proof.bound,
        radius,
    };
    for (way, section) in [(Way::Pull, &proof.to), (Way::Push, &proof.from)] {
        for mut line in section.clone() {
            let depth = line.number()?;
            let step = line.only(|line| line.step(floor, way))?;
            let outside = LazyCell::new(|| floor.region(&step.fence));
            let must_move = step.fence.boxes.iter().any(|&cell| !floor.is_goal(cell))
                || floor.goals.iter().any(|&goal| !outside[goal] && !step.state.has_box(goal));
            line.require(way == Way::Pull || must_move, "the boxes need not move")?;
            let before = sides.places(&step.state);
            nogoods.for_each_opening(line, way, step, |Opening { shift, after, cited }| {
                // The player passes through no other box, and so stays on the same side of each.
                let moved = sides.place(way, shift.to, shift.direction);
                let place = |&place: &Place| if place / 4 == shift.from { moved } else { place };
                let places: Vec<Place> = before.iter().map(place).collect();
                let holds = cited == NEVER
                    || after.boxes.len() == places.len()
                        && ends.cover(way, &after, &places, depth + 1);
                line.require(holds, format_args!("{shift} leads to a position that is left open"))
            })?;
        }
    }
    let mut has_solved = false;
    nogoods.for_each_solved(proof, |line, solved, cited| {
        has_solved = true;
        let holds = cited == NEVER || ends.cover(Way::Pull, solved, &sides.places(solved), 0);
        line.require(holds, "this solved position is left open")
    })?;
    proof.start.require(has_solved || radius == 0, "a region has no `solved` line")?;
    let holds = nogoods.cited_by(proof.start, Way::Push, &floor.start)? == NEVER
        || ends.cover(Way::Push, &floor.start, &sides.places(&floor.start), 0);
    proof.start.require(holds, "the start is left open")
}

struct Ends<'a> {
    to: Depths<'a>,
    from: Depths<'a>,
    /// Estimates the pushes from a position to the end.
    ahead: Matching,
    /// Estimates the pushes from the start to a position.
    behind: Matching,
    bound: i64,
    radius: i64,
}

impl Ends<'_> {
    /// Whether `state`, reached by `depth` shifts of `way`, is listed or need not be.
    ///
    /// Along a solution, twice the pushes left plus `behind` less `ahead` never rises. So where one
    /// below the bound is not on a `to` line, that sum is at least the radius.
    fn cover(&mut self, way: Way, state: &State, places: &[Place], depth: i64) -> bool {
        let own = if way == Way::Push { &self.from } else { &self.to };
        if own.depth(state).is_some_and(|listed| listed <= depth) {
            return true;
        }
        let ahead = self.ahead.estimate(places);
        let behind = self.behind.estimate(places);
        let onward = if way == Way::Push { ahead } else { behind };
        if ahead == NEVER || behind == NEVER || sum([depth, onward]) >= self.bound {
            return true;
        }
        match way {
            Way::Pull => 2 * depth + behind - ahead >= self.radius,
            Way::Push => {
                let unlisted = match self.radius {
                    NEVER => NEVER,
                    radius => (radius + ahead - behind + 1).div_euclid(2),
                };
                sum([depth, unlisted.min(self.to.depth(state).unwrap_or(NEVER))]) >= self.bound
            }
        }
    }
}

/// The positions of one section, each with its depth. A line stands for its mirror images too.
struct Depths<'a> {
    floor: &'a Floor,
    symmetries: &'a [Vec<Cell>],
    /// For each position its depth, its player and its boxes.
    numbers: Vec<u32>,
    /// Where each position begins among the numbers, by the hash of its boxes.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<'a> Depths<'a> {
    fn read(floor: &'a Floor, symmetries: &'a [Vec<Cell>], lines: Section) -> Result<Self, Flaw> {
        let (numbers, index, hasher) = Default::default();
        let mut all = Self { floor, symmetries, numbers, index, hasher };
        let count = floor.goals.len();
        for mut line in lines {
            let depth = line.number()?;
            let state = line.state(floor)?;
            line.require(state.boxes.len() == count, "a position has a box for each goal")?;
            line.require(all.depth(&state).is_none(), "the position is listed twice")?;
            let begin = all.numbers.len() as u32;
            all.numbers.extend([depth as u32, state.player as u32]);
            all.numbers.extend(state.boxes.iter().map(|&cell| cell as u32));
            let hash = |&at: &u32| all.hasher.hash_one(&all.numbers[at as usize + 2..][..count]);
            all.index.insert_unique(hash(&begin), begin, hash);
        }
        Ok(all)
    }

    fn depth(&self, state: &State) -> Option<i64> {
        let region = LazyCell::new(|| self.floor.region(state));
        self.symmetries.iter().find_map(|image| {
            let mut boxes: Vec<u32> = state.boxes.iter().map(|&cell| image[cell] as u32).collect();
            boxes.sort_unstable();
            let is_same = |&at: &u32| {
                let listed = &self.numbers[at as usize + 1..];
                let is_its_player = |cell: Cell| image[cell] == listed[0] as Cell;
                listed[1..].starts_with(&boxes)
                    && (0..image.len()).any(|cell| is_its_player(cell) && region[cell])
            };
            let at = self.index.find(self.hasher.hash_one(&boxes[..]), is_same)?;
            Some(i64::from(self.numbers[*at as usize]))
        })
    }
}
