//! Proving a fact of every solution, and finding out why it is so.
//!
//! Taking boxes away only makes a position easier. So what a few boxes cannot do without, all of
//! them cannot, and the smallest such group is both the cheapest proof and the best reason.

use itertools::Itertools;

use super::Holds;
use super::candidates::{Candidate, Leg, Survey};
use super::fact::Fact;
use super::relaxed::{self, Player};
use super::search::{Boxes, Search};
use crate::solver::bounds::Distances;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};
use crate::solver::tablebase::Tablebase;

/// The effort for one search of a few boxes, and of all with and without a table to help.
const GROUP_EFFORT: u64 = 8_000_000;
const TABLE_EFFORT: u64 = 25_000_000;
const WHOLE_EFFORT: u64 = 150_000_000;
/// Each box is tried in a pair with so many of its neighbours, and in groups up to this size.
const PARTNERS: usize = 3;
const LARGEST_GROUP: usize = 5;

/// Why no solution does without a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A player who could always get behind the box that meets it would manage.
    BehindIt,
    /// A player who could always get behind the other boxes would manage.
    BehindOthers,
    /// Only a player who could get behind them all would manage.
    BehindAll,
    /// Not even that player would, so the boxes are in each other's way.
    Passing,
    /// Filled goals leave no room for the last push onto another.
    Walls,
}

/// What the proof of a fact has shown.
pub struct Proof {
    /// These boxes need it even with the board to themselves.
    pub boxes: CellSet,
    /// The box that is proven to be the one to meet it.
    pub by: Option<Cell>,
    pub cause: Option<Cause>,
    /// The push that it is for: it follows in the known solution, and a player who could always
    /// get behind that box for it would manage.
    pub purpose: Option<Leg>,
}

impl Proof {
    fn new(boxes: CellSet, cause: Option<Cause>) -> Self {
        Self { boxes, by: None, cause, purpose: None }
    }
}

/// Some boxes, and what searches of them have shown.
struct Group {
    start: State,
    /// Each refutes every fact that is false of it.
    solutions: Vec<Vec<Shift>>,
    /// It halves whenever it is not enough, which bounds what a large group can waste.
    effort: u64,
}

pub struct Prover<'a> {
    pub maze: &'a Maze,
    table: Option<&'a Tablebase>,
    walking: Distances,
    /// Those of the game in which boxes pass through each other and the player is everywhere.
    relaxed: Distances,
    relaxed_cost: Option<u32>,
    pairs: Vec<Group>,
    whole: Group,
    /// Larger groups, smallest first, for when the whole is too much to search.
    clusters: Vec<Group>,
    /// The fewest pushes, if they are proven, and the solutions that have no more.
    par: Option<(u32, Group)>,
}

impl<'a> Prover<'a> {
    pub fn new(
        maze: &'a Maze,
        start: &State,
        table: Option<&'a Tablebase>,
        par: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let walking = relaxed::distances(maze, None, Player::Walks, meter)?;
        let relaxed = relaxed::distances(maze, None, Player::Everywhere, meter)?;
        let relaxed_cost = relaxed::cost(&relaxed, start, meter)?;
        let group = |boxes, effort| Group {
            start: State { boxes, player: start.player },
            solutions: Vec::new(),
            effort,
        };
        let effort =
            if table.is_some_and(Tablebase::is_complete) { TABLE_EFFORT } else { WHOLE_EFFORT };
        let groups = neighbourhoods(maze, &start.boxes).map(|boxes| group(boxes, GROUP_EFFORT));
        let (pairs, clusters) = groups.partition(|group| group.start.boxes.len() == 2);
        Ok(Self {
            maze,
            table,
            walking,
            relaxed,
            relaxed_cost,
            pairs,
            clusters,
            whole: group(start.boxes.clone(), effort),
            par: par.map(|par| (par, group(start.boxes.clone(), effort))),
        })
    }

    pub fn survey(&self) -> Survey<'_> {
        Survey::new(self.maze, &self.whole.start, &self.relaxed)
    }

    /// From now on it proves only what the walls and the distances show.
    pub fn stop_searching(&mut self) {
        self.pairs.clear();
        self.clusters.clear();
        self.whole.effort = 0;
        self.par = None;
    }

    /// A solution that shows that `fact` does not hold, if one has been found.
    pub fn refutation(&self, fact: &Fact, holds: Holds) -> Option<&[Shift]> {
        let any_length = (holds == Holds::Always).then_some(&self.whole);
        let mut groups = self.par.iter().map(|(_, group)| group).chain(any_length);
        groups.find_map(|group| group.refutation(fact))
    }

    /// Whether the relaxed game does without `fact` at no cost. It fills goals in any order.
    pub fn surprises(&self, fact: &Fact, meter: &mut Meter) -> Result<bool, Stop> {
        let without = relaxed::distances(self.maze, Some(fact), Player::Everywhere, meter)?;
        Ok(relaxed::cost(&without, &self.whole.start, meter)? == self.relaxed_cost)
    }

    /// `None` if it is false, or too hard to prove.
    pub fn prove(
        &mut self,
        candidate: &Candidate,
        meter: &mut Meter,
    ) -> Result<Option<Proof>, Stop> {
        let Candidate { fact, holds, .. } = candidate;
        let (maze, start) = (self.maze, &self.whole.start.clone());
        let by_all = |cause| Proof::new(start.boxes.clone(), cause);
        if fact.follows_from_walls(maze) {
            // To say it of the shortest solutions alone would say too little.
            return Ok((*holds == Holds::Always).then(|| by_all(Some(Cause::Walls))));
        }
        let distances = &relaxed::distances(maze, Some(fact), Player::Walks, meter)?;
        let search = Search { table: self.table, ..Search::new(maze, start, fact, distances) };
        if *holds == Holds::AtPar {
            let Some((par, group)) = &mut self.par else { return Ok(None) };
            let is_needed = group.needs(Search { most_pushes: Some(*par), ..search }, meter)?;
            return Ok(is_needed.then(|| by_all(None)));
        }
        let is_stranded = |&cell: &Cell| {
            distances.nearest(distances.sides().place(cell, start.player)) == Distances::FAR
        };
        let mut proof = if let Some(cell) = start.boxes.iter().find(is_stranded) {
            Proof { by: Some(cell), ..Proof::new(maze.set_of([cell]), None) }
        } else if relaxed::cost(distances, start, meter)?.is_none() {
            by_all(None)
        } else if let Some(boxes) = self.smallest_group_that_needs(search, meter)? {
            Proof::new(boxes, None)
        } else {
            return Ok(None);
        };
        if !fact.is_order() {
            self.give_reasons(&mut proof, candidate, search, meter)?;
        }
        Ok(Some(proof))
    }

    /// Finds out which box of `proof` meets the fact that `search` forbids, why, and what for.
    fn give_reasons(
        &self,
        proof: &mut Proof,
        candidate: &Candidate,
        search: Search,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (fact, met) = (search.fact, candidate.met);
        let start = &State { boxes: proof.boxes.clone(), player: search.start.player };
        let mover = met.map(|leg| leg.origin).filter(|&it| proof.boxes.contains(it));
        let watched = proof.by.or(mover).unwrap_or(Cell::WALL);
        let search = Search { start, watched, ..search };
        let distances = &relaxed::distances(self.maze, Some(fact), Player::Everywhere, meter)?;
        let eased = Search { distances, table: None, ..search };
        proof.cause = match proof.by {
            // What even the relaxed game cannot do without has no cause but the walls.
            _ if relaxed::cost(distances, &self.whole.start, meter)?.is_none() => None,
            Some(_) => self.surprises(fact, meter)?.then_some(Cause::BehindIt),
            None => cause(eased, met.is_some_and(|leg| leg.waits), meter)?,
        };
        if proof.by.is_none() {
            let by_it_alone = Search { ban: Boxes::Watched, distances: &self.walking, ..search };
            proof.by = (is_solvable(by_it_alone, meter)? == Some(false)).then_some(watched);
        }
        let fits_the_cause = |leg: &&Leg| match proof.cause {
            Some(Cause::BehindIt) => leg.origin == watched,
            // The other box is marked where it stands now, so its push must be from there.
            Some(Cause::BehindOthers) => {
                leg.origin != watched && leg.push.from == leg.origin && proof.by.is_some()
            }
            _ => false,
        };
        for &leg in candidate.sequel.iter().filter(fits_the_cause).collect_vec() {
            let side = Some(leg.push.direction);
            let behind_it = Search { reach: Boxes::Watched, watched: leg.origin, side, ..eased };
            if start.boxes.contains(leg.origin) && is_solvable(behind_it, meter)? == Some(true) {
                proof.purpose = Some(leg);
                break;
            }
        }
        Ok(())
    }

    fn smallest_group_that_needs(
        &mut self,
        search: Search,
        meter: &mut Meter,
    ) -> Result<Option<CellSet>, Stop> {
        // A few boxes need not fill every goal, so they prove nothing about the order.
        let of_few = !search.fact.is_order();
        let pairs = self.pairs.iter_mut().filter(|_| of_few);
        let clusters = self.clusters.iter_mut().filter(|_| of_few);
        for group in pairs.chain([&mut self.whole]).chain(clusters) {
            if group.needs(search, meter)? {
                return Ok(Some(group.start.boxes.clone()));
            } else if group.start == *search.start && group.refutation(search.fact).is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// How near a short search gets `boxes` to the goals without `fact`, among the positions that
    /// `is_apt`.
    pub fn nearest_miss(
        &self,
        fact: &Fact,
        boxes: &CellSet,
        is_apt: impl Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<State>, Stop> {
        let maze = self.maze;
        let start = &State { boxes: boxes.clone(), player: self.whole.start.player };
        let search = Search::new(maze, start, fact, &self.walking);
        let gap = |state: &State| {
            ((&state.boxes - maze.goals()).len(), self.relaxed.sum_of_nearest(state))
        };
        let mut nearest: Option<State> = None;
        let consider = |state: &State| {
            if is_apt(state) && nearest.as_ref().is_none_or(|best| gap(state) < gap(best)) {
                nearest = Some(state.clone());
            }
        };
        meter.attempt(GROUP_EFFORT / 2, |meter| search.run(meter, consider))?;
        Ok(nearest)
    }
}

/// Lets the player get behind boxes without walking, to see what `search` was lacking. If that helps
/// with either, a box that `waits` does so for the others' sake.
fn cause(search: Search, waits: bool, meter: &mut Meter) -> Result<Option<Cause>, Stop> {
    let mut manages = |reach| is_solvable(Search { reach, ..search }, meter);
    let Some(could_manage) = manages(Boxes::All)? else { return Ok(None) };
    if !could_manage {
        return Ok(Some(Cause::Passing));
    }
    let mut causes = [(Boxes::Watched, Cause::BehindIt), (Boxes::Others, Cause::BehindOthers)];
    causes.rotate_left(usize::from(waits));
    for (reach, cause) in causes.into_iter().filter(|_| search.watched != Cell::WALL) {
        if manages(reach)? == Some(true) {
            return Ok(Some(cause));
        }
    }
    Ok(Some(Cause::BehindAll))
}

/// `None` if a short search cannot tell.
fn is_solvable(search: Search, meter: &mut Meter) -> Result<Option<bool>, Stop> {
    meter.attempt(GROUP_EFFORT / 2, |meter| Ok(search.run(meter, |_| {})?.is_some()))
}

impl Group {
    fn refutation(&self, fact: &Fact) -> Option<&[Shift]> {
        self.solutions.iter().map(Vec::as_slice).find(|solution| !fact.is_true_of(solution))
    }

    /// Whether it is proven that `search` finds no solution of these boxes.
    fn needs(&mut self, search: Search, meter: &mut Meter) -> Result<bool, Stop> {
        meter.work(self.solutions.iter().map(Vec::len).sum::<usize>() * 3)?;
        if self.effort < GROUP_EFFORT / 16 || self.refutation(search.fact).is_some() {
            return Ok(false);
        }
        let search = Search { start: &self.start, ..search };
        match meter.attempt(self.effort, |meter| search.run(meter, |_| {}))? {
            Some(None) => return Ok(true),
            Some(Some(solution)) => self.solutions.push(solution),
            None => self.effort /= 2,
        }
        Ok(false)
    }
}

/// Groups of boxes that stand near each other, smallest first. None holds them all.
fn neighbourhoods(maze: &Maze, boxes: &CellSet) -> impl Iterator<Item = CellSet> + use<> {
    let around = |cell: Cell| {
        let distance = |&other: &Cell| maze.square(cell).distance(maze.square(other));
        let nearest = boxes.iter().sorted_by_key(distance).collect_vec();
        let pairs = nearest.iter().skip(1).take(PARTNERS).map(|&other| maze.set_of([cell, other]));
        let larger =
            (3..=LARGEST_GROUP).map(|size| maze.set_of(nearest.iter().copied().take(size)));
        pairs.chain(larger).collect_vec()
    };
    let groups = boxes.iter().flat_map(around).filter(|group| group != boxes).unique();
    groups.sorted_by_key(CellSet::len)
}
