//! Finds the best start of a room, and takes away the floor and the walls that play no part in it.

use rand_chacha::ChaCha8Rng;

use super::blueprint::{Blueprint, Recipe};
use crate::generator::evolve::{Breed, discounted};
use crate::generator::grid::Squares;
use crate::generator::interest::{Critic, Interest};
use crate::generator::room::{Placement, Room};
use crate::generator::table::Table;
use crate::rules::Direction;

/// Starts that are tried in each room while it evolves.
const QUICK_STARTS: usize = 4;

/// The clutter of each box that starts on a goal, where it hides the goal.
const HIDDEN_GOAL_COST: u32 = 10;

/// A room with a start.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub room: Room,
    pub start: Placement,
    pub interest: Interest,
    /// Interest, discounted for clutter. Evolution raises it.
    pub fitness: u32,
}

pub struct Judge<'a> {
    pub blueprint: &'a Blueprint,
    recipe: &'a Recipe,
    table: Table,
}

impl<'a> Judge<'a> {
    pub fn new(recipe: &'a Recipe, blueprint: &'a Blueprint) -> Self {
        Self { blueprint, recipe, table: Table::default() }
    }

    /// The fittest of up to `starts` starts far from solved; `None` if `room` is too loose.
    pub fn best_start(&mut self, room: &Room, starts: usize) -> Option<Candidate> {
        self.table.fill(room, self.recipe.table_size).ok()?;
        let farthest = || self.table.farthest(self.blueprint.most_par);
        let is_bare =
            |start: &Placement| (start.boxes & room.goals).count() <= room.goals.count() / 4;
        let starts = farthest().take(starts / 2).chain(farthest().filter(is_bare).take(starts / 2));
        let critic = Critic::new(room, &self.table);
        let candidates: Vec<Candidate> =
            starts.filter_map(|start| self.candidate(room, start, &critic)).collect();
        self.table.work +=
            candidates.iter().map(|candidate| 2 * candidate.interest.par.0 as usize).sum::<usize>();
        candidates.into_iter().max_by_key(|candidate| candidate.fitness)
    }

    /// The candidate of `room` with `start`; `None` if it is too loose or unsolvable.
    pub fn with_start(&mut self, room: &Room, start: Placement) -> Option<Candidate> {
        self.table.fill(room, self.recipe.table_size).ok()?;
        self.candidate(room, start, &Critic::new(room, &self.table))
    }

    fn candidate(&self, room: &Room, start: Placement, critic: &Critic) -> Option<Candidate> {
        let interest = critic.measure(start)?;
        let length = interest.par.0.min(self.recipe.wanted_par);
        let merit = (4 * length).saturating_add_signed(interest.score());
        let clutter =
            self.blueprint.clutter(room) + HIDDEN_GOAL_COST * (start.boxes & room.goals).count();
        Some(Candidate { room: *room, start, interest, fitness: discounted(merit, clutter) })
    }
}

impl Breed for Judge<'_> {
    type Design = Room;

    fn founder(&self, random: &mut ChaCha8Rng) -> Option<Room> {
        Some(self.blueprint.random_room(random))
    }

    fn mutate(&self, room: &Room, random: &mut ChaCha8Rng) -> Option<Room> {
        self.blueprint.mutate(room, random)
    }

    fn fitness(&mut self, room: &Room) -> Option<u32> {
        Some(self.best_start(room, QUICK_STARTS)?.fitness)
    }

    fn work(&self) -> usize {
        self.table.work
    }
}

/// Fills floor and removes pillars for as long as that leaves the par as it is, the level no less
/// interesting, its outline no more ragged and its symmetry whole.
pub fn trim(mut candidate: Candidate, judge: &mut Judge) -> Candidate {
    // Filling never adds corners and removing a pillar takes some away, so this ends.
    while let Some(simpler) = simplify(&candidate, judge) {
        candidate = simpler;
    }
    candidate
}

fn simplify(candidate: &Candidate, judge: &mut Judge) -> Option<Candidate> {
    let (Room { grid, floor, goals }, blueprint) = (candidate.room, judge.blueprint);
    let pieces = goals | candidate.start.boxes;
    // A whole side at once, since a part of it would leave the outline more ragged.
    let sides =
        Direction::ALL.into_iter().flat_map(|way| grid.parts(floor - grid.shift(floor, way)));
    let filled =
        sides.chain((floor - pieces).iter()).map(|patch| floor - blueprint.with_twins(patch));
    let pillars = (blueprint.canvas.squares() - floor)
        .iter()
        .filter(|&wall| (grid.beside(wall) & floor).count() == 4);
    let opened = pillars.map(|pillar| floor | blueprint.with_twins(pillar));
    let is_tidy =
        |&new: &Squares| grid.raggedness(new) <= grid.raggedness(floor) && grid.is_joined(new);
    filled.chain(opened).filter(|&new| (pieces - new).is_empty()).filter(is_tidy).find_map(
        |floor| {
            let room = Room { floor, ..candidate.room };
            let start = room.place(candidate.start.boxes, (candidate.start.region & floor).first());
            judge.with_start(&room, start).filter(|simpler| {
                simpler.interest.par == candidate.interest.par
                    && simpler.interest.score() >= candidate.interest.score()
            })
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Difficulty;
    use crate::rules::drawn;

    /// `picture` is nine squares wide, as the generator's grid is.
    fn trimmed(picture: &str) -> String {
        let (room, start) = Room::of(&drawn(picture)).unwrap();
        let (recipe, blueprint) = (Recipe::of(Difficulty::Easy), Blueprint::without_symmetry());
        let mut judge = Judge::new(&recipe, &blueprint);
        let Candidate { room, start, .. } =
            trim(judge.with_start(&room, start).unwrap(), &mut judge);
        room.position(start.boxes, start.region.first()).to_string()
    }

    #[test]
    fn unused_floor_and_pillars_go() {
        let level = "---------
                     -#-------
                     ---@$.---";
        assert_eq!(trimmed(level), "#####\n#@$.#\n#####");
    }

    #[test]
    fn floor_that_is_only_walked_on_stays() {
        let level = "@$.######
                     --#######
                     $-#######
                     .--------";
        assert_eq!(trimmed(level), "#####\n#@$.#\n# ###\n#$#\n#.#\n###");
    }
}
