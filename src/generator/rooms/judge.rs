//! Finds the best start of a room, and counts the work that it takes.

use rand_chacha::ChaCha8Rng;

use super::blueprint::Blueprint;
use super::recipe::Recipe;
use crate::generator::evolve::{Breed, discounted};
use crate::generator::interest::{Critic, Interest};
use crate::generator::room::{Placement, Room};
use crate::generator::table::Table;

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
    work: usize,
}

impl<'a> Judge<'a> {
    pub fn new(recipe: &'a Recipe, blueprint: &'a Blueprint) -> Self {
        Self { blueprint, recipe, table: Table::default(), work: 0 }
    }

    /// The fittest of up to `starts` starts far from solved; `None` if `room` is too loose.
    pub fn best_start(&mut self, room: &Room, starts: usize) -> Option<Candidate> {
        self.fill(room)?;
        let farthest = || self.table.farthest(self.blueprint.most_par);
        let is_bare =
            |start: &Placement| (start.boxes & room.goals).count() <= room.goals.count() / 4;
        let starts = farthest().take(starts / 2).chain(farthest().filter(is_bare).take(starts / 2));
        let critic = Critic::new(room, &self.table);
        let candidates: Vec<Candidate> =
            starts.filter_map(|start| self.candidate(room, start, &critic)).collect();
        self.work +=
            candidates.iter().map(|candidate| 2 * candidate.interest.par.0 as usize).sum::<usize>();
        candidates.into_iter().max_by_key(|candidate| candidate.fitness)
    }

    /// The candidate of `room` with `start`; `None` if it is too loose or unsolvable.
    pub fn with_start(&mut self, room: &Room, start: Placement) -> Option<Candidate> {
        self.fill(room)?;
        self.candidate(room, start, &Critic::new(room, &self.table))
    }

    fn fill(&mut self, room: &Room) -> Option<()> {
        let filled = self.table.fill(room, self.recipe.table_size);
        self.work += self.table.size() + room.floor.count() as usize;
        filled.ok()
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
        self.work
    }
}
