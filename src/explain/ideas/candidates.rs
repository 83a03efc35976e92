//! The facts of one solution, the most telling first. Only these can hold in every solution.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Holds;
use super::fact::{Fact, fit_to_be_last};
use crate::rules::Direction;
use crate::solver::bounds::Distances;
use crate::solver::deadlocks::freezes_after;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

// What a fact is worth to a player. The less a glance would show, the more it is.
const SIDE_ROOM: i32 = 80;
const LIFT_A_BOX: i32 = 62;
const PAST_A_GOAL: i32 = 50;
const DETOUR: i32 = 44;
const AWAY_FROM_GOALS: i32 = 40;
const ON_THE_WAY: i32 = 24;
const TEMPTING_ORDER: i32 = 20;
const SHUT_IN: i32 = 6;
const PLAIN_ORDER: i32 = 4;
/// What a square gains if the box waits there for another, and loses if it is pushed straight on.
const A_STOP: i32 = 14;
/// Each square by which a detour goes deeper adds this, up to four.
const DEPTH: i32 = 5;
/// What it loses if it comes at the very end, and if it holds only at par.
const LATENESS: i32 = 20;
const ONLY_AT_PAR: i32 = 30;
/// What it loses if it leaves a choice of squares.
const A_CHOICE: i32 = 14;
/// What it loses if anyone would do it: there is no other push, or a box plugs a door.
const FORCED: i32 = 45;
/// What it loses if the box that meets it turns out not to be the same in every solution.
pub const NO_BOX_NAMED: i32 = 12;

/// The purpose of a fact is looked for among so many of the pushes that follow it.
const SEQUEL: usize = 3;

/// A choice of more squares or rooms than this says too little.
const MOST_PLACES: usize = 4;

#[derive(Clone)]
pub struct Candidate {
    pub fact: Fact,
    pub holds: Holds,
    /// The push that first meets it in the known solution.
    pub met: Option<Leg>,
    /// The next few pushes after that to which the player has to walk.
    pub sequel: Vec<Leg>,
    /// Whether the squares of a visit are one room, and not a choice.
    pub is_room: bool,
    /// Whether a solution that goes elsewhere adds to its squares, and does not refute it.
    pub may_widen: bool,
    places: usize,
    pub worth: i32,
}

/// A push as part of the journey of its box.
#[derive(Clone, Copy)]
pub struct Leg {
    pub push: Shift,
    /// Where the box stands at the start.
    pub origin: Cell,
    /// How many detours the box has begun.
    detour: u32,
    /// How much farther from its goal the box now is than it has been.
    depth: u32,
    /// Whether another box is pushed next.
    pub waits: bool,
    /// Whether another box has been pushed before.
    pub is_late: bool,
}

impl Leg {
    /// Whether `next` pushes the same box straight on.
    fn goes_on_as(self, next: Self) -> bool {
        (self.origin, self.push.direction) == (next.origin, next.push.direction)
    }
}

impl Candidate {
    fn new(fact: Fact, met: Option<Leg>, worth: i32) -> Self {
        let is_room = matches!(&fact, Fact::Visit(cells) if cells.len() > 1);
        let (holds, sequel) = (Holds::Always, Vec::new());
        Self { fact, holds, met, sequel, is_room, may_widen: false, places: 1, worth }
    }

    /// Whether it is a visit that takes a box away from its goal.
    pub fn is_detour(&self) -> bool {
        matches!(self.fact, Fact::Visit(_)) && self.met.is_some_and(|leg| leg.depth > 0)
    }

    /// Its box, and which of that box's detours. An order has none.
    fn manoeuvre(&self) -> Option<(Cell, u32)> {
        self.met.map(|leg| (leg.origin, leg.detour))
    }

    /// Whether the two are one manoeuvre, or are about one spot.
    pub fn repeats(&self, other: &Self, maze: &Maze) -> bool {
        let ours = maze.set_of(self.fact.cells());
        let theirs = maze.set_of(other.fact.cells());
        let are_beside = !maze.touching(&ours, &theirs).is_empty();
        self.manoeuvre() == other.manoeuvre()
            || ours.intersects(&theirs)
            || are_beside && !self.fact.is_order() && !other.fact.is_order()
    }
}

/// What a player would see of a position, and so which facts about it are worth telling.
pub struct Survey<'a> {
    maze: &'a Maze,
    start: &'a State,
    /// Those of a player who is everywhere.
    relaxed: &'a Distances,
    rooms: Vec<CellSet>,
    legal_pushes: Vec<Shift>,
}

impl<'a> Survey<'a> {
    pub fn new(maze: &'a Maze, start: &'a State, relaxed: &'a Distances) -> Self {
        let mut legal_pushes = Vec::new();
        Way::Push.list_shifts(
            maze,
            &start.boxes,
            &start.region(maze),
            maze.floor(),
            &mut legal_pushes,
        );
        Self { maze, start, relaxed, rooms: side_rooms(maze, &start.boxes), legal_pushes }
    }

    /// `solution` solves the start, or is empty if none is known.
    pub fn candidates(&self, solution: &[Shift]) -> Vec<Candidate> {
        let mut all = self.movements(solution);
        all.extend(
            self.orders(solution)
                .into_iter()
                .map(|(fact, worth)| Candidate::new(fact, None, worth)),
        );
        let at_par = |it: &Candidate| Candidate {
            holds: Holds::AtPar,
            worth: it.worth - ONLY_AT_PAR,
            ..it.clone()
        };
        let choice = |it: &Candidate| Candidate {
            may_widen: true,
            worth: it.worth - A_CHOICE,
            ..it.clone()
        };
        let may_widen = |it: &&Candidate| it.is_detour() || matches!(it.fact, Fact::Last(_));
        let choices =
            all.iter().filter(may_widen).unique_by(|it| it.manoeuvre()).map(choice).collect_vec();
        all.extend(choices);
        all.extend(all.iter().map(at_par).collect_vec());
        all.sort_by_key(|it| Reverse(it.worth));
        all
    }

    /// `candidate`, with the choice of doing what `refutation` does instead. `None` if that would
    /// leave too little said.
    pub fn widened(&self, candidate: &Candidate, refutation: &[Shift]) -> Option<Candidate> {
        let fact = if let Fact::Last(goals) = &candidate.fact {
            let (wider, empty) =
                (goals.with(refutation.last()?.to), self.maze.goals() - &self.start.boxes);
            (wider.is_subset(&empty) && wider != empty).then_some(Fact::Last(wider))?
        } else {
            let origin = |it: &Candidate| it.met.map(|leg| leg.origin);
            let detours = self.movements(refutation).into_iter().filter(Candidate::is_detour);
            let instead = detours.min_by_key(|it| origin(it) != origin(candidate))?;
            let cells = self.maze.set_of([candidate.fact.cells(), instead.fact.cells()].concat());
            (candidate.places < MOST_PLACES).then_some(Fact::Visit(cells))?
        };
        Some(Candidate { fact, is_room: false, places: candidate.places + 1, ..candidate.clone() })
    }

    /// The facts about where boxes go, the most telling first.
    fn movements(&self, solution: &[Shift]) -> Vec<Candidate> {
        // An idea shows no push to make now. A room or a lift leaves the push open.
        let gives_a_push_away = |it: &Candidate| {
            let is_open = it.is_room || matches!(it.fact, Fact::Lift(_));
            !is_open && self.legal_pushes.iter().any(|&push| it.fact.is_met_by(push))
        };
        let (legs, forced) = (&self.legs(solution), self.forced_opening(solution));
        let at_its_time = |(index, &leg): (usize, &Leg)| {
            let lateness = LATENESS * index as i32 / solution.len() as i32;
            let goes_on = legs.get(index + 1).is_some_and(|next| leg.goes_on_as(*next));
            let stop = A_STOP * (i32::from(leg.waits) - i32::from(goes_on));
            let steps = legs[index..].iter().tuple_windows();
            let turns = steps.filter(|(last, next)| !last.goes_on_as(**next));
            let sequel = turns.map(|(_, &next)| next).take(SEQUEL).collect_vec();
            self.facts_of(leg).into_iter().map(move |(fact, worth)| {
                let worth = match &fact {
                    // A player is loath to lift a box that is home, even with no other push.
                    Fact::Lift(goals) if goals.intersects(&self.start.boxes) => worth,
                    _ if index < forced => worth - FORCED,
                    Fact::Lift(_) => worth,
                    _ if self.leaves_a_door(leg) => worth - FORCED,
                    Fact::Visit(cells) if cells.len() > 1 => worth,
                    _ => worth + stop,
                } - lateness;
                Candidate { sequel: sequel.clone(), ..Candidate::new(fact, Some(leg), worth) }
            })
        };
        let all = legs.iter().enumerate().flat_map(at_its_time);
        let shown = all.filter(|it| !gives_a_push_away(it));
        shown.sorted_by_key(|it| Reverse(it.worth)).unique_by(|it| it.fact.clone()).collect()
    }

    /// How many pushes at the start of `solution` are the only ones that jam no box at once.
    fn forced_opening(&self, solution: &[Shift]) -> usize {
        let (maze, live) = (self.maze, self.relaxed.live());
        let (mut state, mut pushes) = (self.start.clone(), Vec::new());
        let is_forced = |&&push: &&Shift| {
            Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut pushes);
            pushes.retain(|&it| !freezes_after(maze, live, &state.boxes, it));
            state = state.after(push);
            pushes.len() == 1
        };
        solution.iter().take_while(is_forced).count()
    }

    /// Whether it is the first push of a box that stands between two walls.
    fn leaves_a_door(&self, Leg { push, origin, .. }: Leg) -> bool {
        let along = [push.direction, push.direction.opposite()];
        let mut beside = Direction::ALL.into_iter().filter(|it| !along.contains(it));
        push.from == origin && beside.all(|side| self.maze.next(origin, side) == Cell::WALL)
    }

    /// The pushes from `cell` to each goal.
    fn row(&self, cell: Cell) -> &[u32] {
        self.relaxed.row(self.relaxed.sides().place(cell, self.start.player))
    }

    fn distance(&self, cell: Cell, goal: Cell) -> u32 {
        self.row(cell)[self.relaxed.targets().partition_point(|&other| other < goal)]
    }

    fn legs(&self, solution: &[Shift]) -> Vec<Leg> {
        let mut goal_of: FxHashMap<Cell, Cell> =
            self.maze.goals().iter().map(|it| (it, it)).collect();
        let mut goals = Vec::new();
        for push in solution.iter().rev() {
            let goal = goal_of.remove(&push.to).unwrap_or(push.to);
            goal_of.insert(push.from, goal);
            goals.push(goal);
        }
        let mut latest: FxHashMap<Cell, (Leg, bool)> = FxHashMap::default();
        let leg = |((index, &push), goal): ((usize, &Shift), Cell)| {
            let waits = solution.get(index + 1).is_some_and(|next| next.from != push.to);
            let unmoved =
                Leg { push, origin: push.from, detour: 0, depth: 0, waits, is_late: false };
            let (before, was_leaving) = latest.remove(&push.from).unwrap_or((unmoved, false));
            let is_late = !latest.is_empty();
            let (from, to) = (self.distance(push.from, goal), self.distance(push.to, goal));
            let detour = before.detour + u32::from(to > from && !was_leaving);
            let depth = (before.depth + to).saturating_sub(from);
            let leg = Leg { push, origin: before.origin, detour, depth, waits, is_late };
            latest.insert(push.to, (leg, to > from));
            leg
        };
        solution.iter().enumerate().zip(goals.into_iter().rev()).map(leg).collect()
    }

    fn facts_of(&self, leg: Leg) -> Vec<(Fact, i32)> {
        let Shift { from, to, .. } = leg.push;
        let (goals, boxes) = (self.maze.goals(), &self.start.boxes);
        let if_detour = |worth| if leg.depth > 0 { worth } else { ON_THE_WAY };
        let is_away = self.row(to).iter().min() > self.row(from).iter().min();
        let away = if is_away && !goals.contains(from) { AWAY_FROM_GOALS } else { ON_THE_WAY - 1 };
        // Between two other boxes, a push could not be marked.
        let is_hidden = from != leg.origin && boxes.contains(from) && boxes.contains(to);
        let mut facts = Vec::from_iter((!is_hidden).then_some((Fact::Push { from, to }, away)));
        if !goals.contains(to) && !boxes.contains(to) {
            let worth = if_detour(DETOUR + DEPTH * leg.depth.min(4) as i32);
            facts.push((Fact::Visit(self.maze.set_of([to])), worth));
        }
        if let Some(room) = self.rooms.iter().find(|room| room.contains(to)) {
            facts.push((Fact::Visit(room.clone()), if_detour(SIDE_ROOM)));
        }
        let home = boxes & goals;
        if home.contains(from) {
            facts.push((Fact::Lift(self.maze.set_of([from])), LIFT_A_BOX));
            facts.push((Fact::Lift(home), LIFT_A_BOX - 2 * A_CHOICE));
        } else if goals.contains(from) {
            facts.push((Fact::Lift(self.maze.set_of([from])), if_detour(PAST_A_GOAL)));
        }
        facts
    }

    /// An order is telling if it goes against the urge to fill the nearest goal first.
    fn orders(&self, solution: &[Shift]) -> Vec<(Fact, i32)> {
        let (maze, boxes) = (self.maze, &self.start.boxes);
        let empty = maze.goals() - boxes;
        let reach = |goal| (boxes - maze.goals()).iter().map(|it| self.distance(it, goal)).min();
        let reaches: FxHashMap<Cell, Option<u32>> =
            empty.iter().map(|it| (it, reach(it))).collect();
        let is_tempting = |late: Cell, early: Cell| reaches[&late] < reaches[&early];
        let mut tempting = Vec::new();
        let mut plain = Vec::new();
        if let Some(last) =
            solution.last().filter(|last| empty.contains(last.to) && empty.len() > 1)
        {
            let tempts = empty.iter().any(|other| is_tempting(last.to, other));
            if tempts { &mut tempting } else { &mut plain }
                .push(Fact::Last(maze.set_of([last.to])));
        }
        let pairs = empty.iter().cartesian_product(empty.iter().collect_vec());
        let against_the_urge = pairs.filter(|&(first, second)| is_tempting(second, first));
        let befores = against_the_urge.map(|(first, second)| Fact::Before { first, second });
        tempting
            .extend(befores.filter(|it| it.follows_from_walls(maze) || it.is_true_of(solution)));
        let outer = fit_to_be_last(maze);
        // With a solution there is more to say than that one of most goals comes last.
        let most =
            if solution.is_empty() { empty.len().saturating_sub(1) } else { empty.len() / 2 };
        if outer.is_subset(&empty) && (1..=most).contains(&outer.len()) {
            plain.push(Fact::Last(outer));
        }
        // What the walls prove is seen at a glance.
        let worth = |it: &Fact| if it.follows_from_walls(maze) { SHUT_IN } else { TEMPTING_ORDER };
        let tempting = tempting.into_iter().map(|it| (it.clone(), worth(&it)));
        tempting.chain(plain.into_iter().map(|it| (it, PLAIN_ORDER))).collect()
    }
}

/// The rooms with no box and no goal. A room is floor at least two squares wide, up to its doors.
fn side_rooms(maze: &Maze, boxes: &CellSet) -> Vec<CellSet> {
    let block = |corner: Cell| {
        let (right, below) =
            (maze.next(corner, Direction::Right), maze.next(corner, Direction::Down));
        [corner, right, below, maze.next(right, Direction::Down)]
    };
    let corners = maze.set_of(maze.floor().iter().filter(|&it| !block(it).contains(&Cell::WALL)));
    let others = maze.floor() - &corners;
    let rooms = maze.regions(&others).map(|corners| maze.set_of(corners.iter().flat_map(block)));
    rooms.filter(|room| !room.intersects(boxes) && !room.intersects(maze.goals())).collect()
}
