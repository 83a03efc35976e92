//! Nogoods: groups of boxes, each with the waste that it must cause with the board to itself.
//!
//! They may cite each other in a circle, since the induction is over the length of a solution.

use std::cell::LazyCell;

use itertools::Itertools;

use super::distances::{Place, Sides};
use super::floor::{Cell, NEVER, Shift, State, Way, sum};
use super::matching::Matching;
use super::text::{Argument, Flaw, Line, Proof, Step};

struct Nogood {
    way: Way,
    waste: i64,
    state: State,
}

pub struct Nogoods<'a> {
    sides: &'a Sides<'a>,
    list: Vec<Nogood>,
    prices: Vec<i64>,
    /// Waste on these cells is counted by pulls, and all other waste by pushes.
    zone: Vec<Cell>,
    heights: Vec<i64>,
    /// Each place's distance to the nearest square where a box starts.
    homeward: Vec<i64>,
}

/// A shift that may come first, what it leads to, and the waste that the cited nogoods add.
pub struct Opening {
    pub shift: Shift,
    /// Only the fence, unless the shift can be made at once among all the boxes.
    pub after: State,
    pub cited: i64,
}

/// The number, the way and the waste with which a nogood's line begins.
fn read_head(line: &mut Line) -> Result<(i64, Way, i64), Flaw> {
    let number = line.number()?;
    let way = line.word();
    line.require(way == "push" || way == "pull", "`push` or `pull` is expected")?;
    Ok((number, if way == "push" { Way::Push } else { Way::Pull }, line.amount()?))
}

impl<'a> Nogoods<'a> {
    pub fn read(sides: &'a Sides<'a>, proof: &Proof) -> Result<Self, Flaw> {
        let floor = sides.floor;
        let (mut prices, mut zone) = (vec![0; floor.goals.len()], Vec::new());
        if let Argument::Waste { prices: price_line, zone: zone_line } = proof.argument {
            prices = price_line.only(Line::numbers)?;
            price_line.require(prices.len() == floor.goals.len(), "each goal has one price")?;
            zone = zone_line.only(|line| line.cells(floor))?;
        }
        let mut list = Vec::new();
        for (due, mut line) in (1..).zip(proof.nogoods.clone()) {
            let (number, way, waste) = read_head(&mut line)?;
            line.require(number == due, format_args!("nogood {due} is expected"))?;
            let state = line.state(floor)?;
            // Such a nogood could apply to nothing, and would only take time.
            line.require(
                state.boxes.len() <= floor.goals.len(),
                "it has more boxes than the level",
            )?;
            list.push(Nogood { way, waste, state });
        }
        let heights = sides.heights(Way::Push, &sides.targets(Way::Push), &prices);
        Ok(Self { sides, list, prices, zone, heights, homeward: sides.nearest(Way::Pull) })
    }

    /// Staying and each first shift must waste what the nogood says.
    pub fn check_each(&self, proof: &Proof) -> Result<(), Flaw> {
        let floor = self.sides.floor;
        let matching = &mut None;
        for mut line in proof.nogoods.clone() {
            let (_, way, waste) = read_head(&mut line)?;
            let step = line.only(|line| line.step(floor, way))?;
            let staying = match way {
                Way::Push => self.waste_of_staying(way, &step.fence),
                Way::Pull if step.fence.boxes.iter().all(|&cell| floor.start.has_box(cell)) => 0,
                Way::Pull => NEVER,
            };
            line.require(staying >= waste, "the boxes waste less by staying")?;
            self.for_each_opening(line, way, step, |Opening { shift, after, cited }| {
                let own = self.waste_of(way, shift);
                let holds = sum([own, cited]) >= waste
                    || way == Way::Push && sum([own, self.unmatched(&after, matching)]) >= waste;
                line.require(holds, format_args!("{shift} is not shown to waste enough"))
            })?;
        }
        Ok(())
    }

    /// A solution's pushes are the start's heights, less the prices, plus all its waste.
    pub fn check_total(&self, proof: &Proof) -> Result<(), Flaw> {
        let start = &self.sides.floor.start;
        let mut inside = None;
        self.for_each_solved(proof, |_, solved, cited| {
            let waste = sum([self.waste_of_staying(Way::Pull, solved), cited]);
            inside = Some(inside.unwrap_or(NEVER).min(waste));
            Ok(())
        })?;
        let cited = self.cited_by(proof.start, Way::Push, start)?;
        let outside = cited.max(self.unmatched(start, &mut None));
        let heights = self.height_of(&self.sides.places(start));
        let needed = sum(self.prices.iter().copied().chain([proof.bound]));
        let holds = sum([heights, outside, inside.unwrap_or(0)]) >= needed;
        proof.start.require(holds, "the waste does not add up to the bound")
    }

    /// Visits the first shifts of the fence, but for those after which its box is dead alone.
    ///
    /// Until the fence moves, nothing enters the cells that it encloses. A push into those that can
    /// be made now is in nobody's way, so a solution that makes it later may as well begin with it.
    pub fn for_each_opening(
        &self,
        line: Line,
        way: Way,
        mut step: Step,
        mut visit: impl FnMut(Opening) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let (Step { state, fence, citations }, floor) = (&mut step, self.sides.floor);
        let outside = floor.region(fence);
        let region = LazyCell::new(|| floor.region(state));
        let distances = if way == Way::Push { &self.heights } else { &self.homeward };
        for shift in floor.shifts(way, fence, &outside) {
            let is_inward = !outside[shift.to] && !state.has_box(shift.to) && region[shift.stance];
            let after = if is_inward { state.after(shift) } else { fence.after(shift) };
            let numbers = citations.remove(&(shift.from, shift.direction)).unwrap_or_default();
            let cited = self.add_up(line, way, &after, &numbers)?;
            if distances[self.sides.place(way, shift.to, shift.direction)] != NEVER {
                visit(Opening { shift, after, cited })?;
            }
        }
        line.require(citations.is_empty(), "a shift is answered that cannot be made")
    }

    /// Visits the `solved` lines. Unless there is none, each region round the goals must have one.
    pub fn for_each_solved(
        &self,
        proof: &Proof,
        mut visit: impl FnMut(Line, &State, i64) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let floor = self.sides.floor;
        let mut players = Vec::new();
        for mut line in proof.solved.clone() {
            let solved = State { player: line.cell(floor)?, boxes: floor.goals.clone() };
            line.require(!solved.has_box(solved.player), "the player stands on a box")?;
            line.require(players.last() < Some(&solved.player), "squares go in rising order")?;
            visit(line, &solved, self.cited_by(line, Way::Pull, &solved)?)?;
            players.push(solved.player);
        }
        let reached = floor.reach(&floor.goals, players.iter().copied());
        let is_whole = (0..floor.size()).all(|cell| reached[cell] || floor.is_goal(cell));
        proof.start.require(is_whole || players.is_empty(), "a region has no `solved` line")
    }

    /// The waste of the nogoods whose numbers make up the rest of `line`.
    pub fn cited_by(&self, line: Line, way: Way, state: &State) -> Result<i64, Flaw> {
        self.add_up(line, way, state, &line.only(Line::numbers)?)
    }

    /// Other boxes can only be in the way, and each push's waste belongs to one box.
    fn add_up(&self, line: Line, way: Way, state: &State, numbers: &[i64]) -> Result<i64, Flaw> {
        let mut total = 0;
        let mut blamed = Vec::<Cell>::new();
        for &number in numbers {
            let nogood = self.list.get((number as usize).wrapping_sub(1));
            let nogood = nogood.ok_or_else(|| line.flaw(format_args!("no nogood is {number}")))?;
            let applies = nogood.way == way
                && nogood.state.boxes.iter().all(|&cell| state.has_box(cell))
                && self.sides.floor.region(&nogood.state)[state.player];
            line.require(applies, format_args!("nogood {number} does not apply"))?;
            blamed.extend(&nogood.state.boxes);
            line.require(blamed.len() <= state.boxes.len(), "cited nogoods share a box")?;
            total = sum([total, nogood.waste]);
        }
        let are_apart = numbers.len() < 2 || blamed.iter().all_unique();
        line.require(are_apart, "cited nogoods share a box").map(|()| total)
    }

    fn counts(&self, way: Way, cell: Cell) -> bool {
        self.zone.binary_search(&cell).is_ok() == (way == Way::Pull)
    }

    /// By how much a push, or the push that a pull undoes, fails to lower its box by one.
    fn waste_of(&self, way: Way, Shift { from, to, direction, .. }: Shift) -> i64 {
        let (from, to) = if way == Way::Push { (from, to) } else { (to, from) };
        let height = |cell| self.heights[self.sides.place(way, cell, direction)];
        match height(to) {
            NEVER => NEVER,
            after if self.counts(way, to) => after + 1 - height(from),
            _ => 0,
        }
    }

    /// By how much the prices of the goals under the boxes exceed their heights.
    fn waste_of_staying(&self, way: Way, state: &State) -> i64 {
        let waste =
            |(&cell, place): (&Cell, Place)| match self.sides.floor.goals.binary_search(&cell) {
                Ok(goal) if self.counts(way, cell) => self.prices[goal] - self.heights[place],
                Ok(_) => 0,
                Err(_) => NEVER,
            };
        sum(state.boxes.iter().zip(self.sides.places(state)).map(waste))
    }

    /// What a state wastes because its boxes cannot all have their cheapest goal.
    fn unmatched(&self, state: &State, matching: &mut Option<Matching>) -> i64 {
        if !self.zone.is_empty() {
            return 0;
        }
        let places = self.sides.places(state);
        let matching = matching.get_or_insert_with(|| Matching::new(self.sides, Way::Push));
        match matching.cheapest(&places, &self.prices) {
            None => 0,
            Some(NEVER) => NEVER,
            Some(paid) => paid - self.height_of(&places),
        }
    }

    fn height_of(&self, places: &[Place]) -> i64 {
        sum(places.iter().map(|&place| self.heights[place]))
    }
}
