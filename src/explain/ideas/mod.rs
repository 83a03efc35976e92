//! The ideas of a position: facts about every solution, which show no push to make now.
//!
//! The planning literature calls them landmarks. Each fact of one known solution is a candidate.
//! The most telling is forbidden, and the position is searched again: with no solution left it is
//! an idea, and a new solution strikes off every candidate that it avoids.

mod candidates;
mod fact;
mod prover;
mod relaxed;
mod search;
#[cfg(test)]
mod tests;
mod wording;

use std::cmp::Reverse;

use itertools::Itertools;

use super::diagram::Diagram;
use crate::rules::{Position, Push, Square};
use crate::solver::meter::{Budget, Memory, Meter, Stop};
use crate::solver::space::{Maze, Shift, State, Way};
use crate::solver::tablebase::Tablebase;
use crate::solver::{Cancel, Limits};
use candidates::{Candidate, NO_BOX_NAMED};
use prover::Prover;

/// More would be a plan, and no longer a hint.
const MOST_IDEAS: usize = 3;
/// The searches end after this effort, which is about two seconds.
const MOST_EFFORT: u64 = 2_000_000_000;
/// If they are cut short, this much goes to what needs no search.
const LAST_EFFORT: u64 = 100_000_000;

/// A proven fact about every solution of a position.
///
/// ```
/// use sokoban::{Collection, IdeaKind, Limits, Square};
///
/// let level = b"######\n#    #\n# ## ####\n#    $@.#\n#########";
/// let position = Collection::read("turn", level)?.levels[0].position()?;
/// let ideas = sokoban::explain(&position, &Limits::default()).ideas;
/// assert_eq!((ideas[0].kind, &ideas[0].squares[..]), (IdeaKind::Visit, &[Square::new(3, 3)][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idea {
    /// What is said of the squares.
    pub kind: IdeaKind,
    /// The squares that it speaks of.
    pub squares: Vec<Square>,
    /// The solutions of which it is proven.
    pub holds: Holds,
    /// One sentence of at most 72 characters.
    pub text: String,
    pub(crate) motif: Motif,
    /// Boxes that pass through each other, pushed from anywhere, would do without it at no cost.
    pub(crate) surprises: bool,
    /// The first diagram is the idea itself. The others show what happens without it.
    pub(crate) account: Vec<Diagram>,
}

/// What an [`Idea`] says of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum IdeaKind {
    /// A box is pushed onto one of them.
    Visit,
    /// A box is pushed off one of them, which are goals.
    Lift,
    /// A box is pushed from the first to the second.
    Push,
    /// The last push lands on one of them.
    Last,
    /// The first gets its final box before the second does.
    Before,
}

/// The solutions of which an [`Idea`] is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holds {
    /// All of them.
    Always,
    /// Those with the fewest pushes.
    AtPar,
}

/// The lesson of an idea, which carries over to other levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motif {
    Turning,
    SideRoom,
    MakingWay,
    RoomToWalk,
    PastTheGoal,
    Lifting,
    Order,
    LastGoal,
    Route,
}

impl IdeaKind {
    /// The word that `sokoban explain` prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Visit => "visit",
            Self::Lift => "lift",
            Self::Push => "push",
            Self::Last => "last",
            Self::Before => "before",
        }
    }

    pub(crate) const fn is_order(self) -> bool {
        matches!(self, Self::Last | Self::Before)
    }
}

impl Holds {
    /// The word that `sokoban explain` prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Always => "always",
            Self::AtPar => "at_par",
        }
    }
}

impl Motif {
    /// What a win calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Turning => "turn a box round",
            Self::SideRoom => "use the side room",
            Self::MakingWay => "make way",
            Self::RoomToWalk => "leave room to walk",
            Self::PastTheGoal => "go past a goal",
            Self::Lifting => "lift a box that is home",
            Self::Order => "fill the goals in order",
            Self::LastGoal => "leave a goal for last",
            Self::Route => "find the right way",
        }
    }

    /// What to remember of it.
    const fn lesson(self) -> &'static str {
        match self {
            Self::Turning => "To send a box back, first take it to where you can walk round it.",
            Self::SideRoom => {
                "Floor with no box and no goal is there for a reason: to turn or to park."
            }
            Self::MakingWay => {
                "Boxes cannot pass each other. One waits aside while the other goes by."
            }
            Self::RoomToWalk => {
                "A box is a wall to you too. Put it where it leaves you a way round."
            }
            Self::PastTheGoal => "A goal is also floor. A box may have to cross one, and not stop.",
            Self::Lifting => "A box on a goal is not yet home. Treat it like any other box.",
            Self::Order => "Picture the end, and ask which box could have come last. Work back.",
            Self::LastGoal => "A goal that you still need as floor is the one to fill last.",
            Self::Route => "Start from the goal: from which side can a box be pushed onto it?",
        }
    }
}

/// What is known of a position when its ideas are looked for.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub position: &'a Position,
    /// With none, only the order that the walls prove is found.
    pub solution: &'a [Push],
    /// Whether `solution` is proven to have the fewest pushes.
    pub is_shortest: bool,
    pub table: Option<&'a Tablebase>,
    /// What the level is there to teach. If every solution needs that, it is told first.
    pub lesson: Option<Motif>,
}

impl Idea {
    /// Tells `on_idea` of at most three, the most telling first. Of `limits` it heeds time and
    /// memory, and reaching one leaves the ideas that are proven so far.
    pub(crate) fn find(
        known: Known,
        limits: &Limits,
        cancel: &Cancel,
        mut on_idea: impl FnMut(Self),
    ) {
        let memory = Memory::default();
        let searching = Budget::new(&Limits { nodes: None, ..limits.clone() }, cancel, &memory);
        let finishing =
            Budget::new(&Limits { time: None, ..searching.limits().clone() }, cancel, &memory);
        let maze = Maze::new(known.position.board());
        let Ok(Some(mut finder)) = Finder::new(&maze, known, &mut Meter::new(&searching)) else {
            return;
        };
        if let Some(lesson) = known.lesson {
            let tell = |meter: &mut Meter| finder.tell_lesson(lesson, &mut on_idea, meter);
            _ = Meter::new(&searching).attempt(MOST_EFFORT / 4, tell);
        }
        let mut tell = |finder: &mut Finder, budget, effort| {
            Meter::new(budget).attempt(effort, |meter| finder.tell(&mut on_idea, meter))
        };
        if tell(&mut finder, &searching, MOST_EFFORT) != Ok(Some(())) {
            finder.prover.stop_searching();
            finder.proven.iter_mut().for_each(|(it, _)| it.worth = i32::MAX);
            _ = tell(&mut finder, &finishing, LAST_EFFORT);
        }
    }

    /// The idea as a sentence, and its marks.
    pub(crate) fn diagram(&self) -> &Diagram {
        &self.account[0]
    }

    fn names_no_box(&self) -> bool {
        !self.kind.is_order() && self.diagram().marks.this.is_none()
    }

    /// Whether `push` does what the idea asks. No single push settles an order.
    pub(crate) fn is_met_by(&self, push: Push) -> bool {
        match self.kind {
            IdeaKind::Visit => self.squares.contains(&push.to()),
            IdeaKind::Lift => self.squares.contains(&push.from),
            IdeaKind::Push => self.squares == [push.from, push.to()],
            IdeaKind::Last | IdeaKind::Before => false,
        }
    }

    /// Whether the two are about one spot, and so say much the same.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.squares.iter().any(|square| other.squares.contains(square))
    }

    /// The same idea once `push` is made, if it is sure to be still to do. A solution of the new
    /// position is the rest of a solution of the old, though perhaps not of a shortest.
    pub(crate) fn after(mut self, push: Push) -> Option<Self> {
        if self.kind.is_order() || self.holds == Holds::AtPar || self.is_met_by(push) {
            return None;
        }
        let (position, marks) =
            (self.diagram().position.after(push)?, self.diagram().marks.clone());
        let is_a_copy = |it: &&mut Diagram| it.marks == marks;
        for diagram in self.account.iter_mut().filter(is_a_copy) {
            diagram.position = position.clone();
            let boxes = diagram.marks.this.iter_mut().chain(&mut diagram.marks.others);
            boxes.filter(|square| **square == push.from).for_each(|square| *square = push.to());
        }
        Some(self)
    }
}

struct Finder<'a> {
    position: &'a Position,
    prover: Prover<'a>,
    candidates: Vec<Candidate>,
    /// These wait until no candidate that is worth more is left to try.
    proven: Vec<(Candidate, Idea)>,
    told: Vec<Candidate>,
}

impl<'a> Finder<'a> {
    /// `None` if there is nothing to solve.
    fn new(maze: &'a Maze, known: Known<'a>, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Known { position, solution, is_shortest, table, .. } = known;
        let Some(start) = State::of(maze, position).filter(|_| !position.is_solved()) else {
            return Ok(None);
        };
        let shift = |push: &Push| Way::Push.shift(maze, maze.cell(push.from), push.direction);
        let solution: Vec<Shift> = solution.iter().map(shift).collect();
        let par = is_shortest.then_some(solution.len() as u32);
        let prover = Prover::new(maze, &start, table, par, meter)?;
        let mut candidates = prover.survey().candidates(&solution);
        candidates.retain(|it| is_shortest || it.holds == Holds::Always);
        Ok(Some(Self { position, prover, candidates, proven: Vec::new(), told: Vec::new() }))
    }

    /// Tells the best idea that surprises, holds in every solution and teaches `lesson`.
    fn tell_lesson(
        &mut self,
        lesson: Motif,
        on_idea: &mut impl FnMut(Idea),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let is_order = matches!(lesson, Motif::Order | Motif::LastGoal);
        let is_apt = |it: &Candidate| it.holds == Holds::Always && it.fact.is_order() == is_order;
        for candidate in self.candidates.clone().into_iter().filter(is_apt) {
            if let Some((proven, idea)) = self.prove(candidate, true, meter)?
                && idea.motif == lesson
            {
                on_idea(idea);
                self.told.push(proven);
                break;
            }
        }
        Ok(())
    }

    /// Tells the best ideas that surprise or, since that is better than nothing, one that does not.
    fn tell(&mut self, on_idea: &mut impl FnMut(Idea), meter: &mut Meter) -> Result<(), Stop> {
        for (surprises, most) in [(true, MOST_IDEAS), (false, 1)] {
            for candidate in self.candidates.clone() {
                self.tell_proven(candidate.worth, most, on_idea);
                if self.told.len() < most
                    && self.is_new(&candidate)
                    && let Some((mut proven, idea)) = self.prove(candidate, surprises, meter)?
                {
                    if idea.names_no_box() && !proven.is_room {
                        proven.worth -= NO_BOX_NAMED;
                    }
                    self.proven.push((proven, idea));
                }
            }
            self.tell_proven(i32::MIN, most, on_idea);
        }
        Ok(())
    }

    /// Tells the proven ideas that are worth at least `least`, until `most` are told.
    fn tell_proven(&mut self, least: i32, most: usize, on_idea: &mut impl FnMut(Idea)) {
        let due = self.proven.extract_if(.., |(it, _)| it.worth >= least);
        for (candidate, idea) in due.sorted_by_key(|(it, _)| Reverse(it.worth)) {
            if self.told.len() < most && self.is_new(&candidate) {
                on_idea(idea);
                self.told.push(candidate);
            }
        }
    }

    fn is_new(&self, candidate: &Candidate) -> bool {
        !self.told.iter().any(|earlier| candidate.repeats(earlier, self.prover.maze))
    }

    /// What `candidate` has become and the idea that it is, if that is proven and `surprises` or
    /// not as asked.
    fn prove(
        &mut self,
        mut candidate: Candidate,
        surprises: bool,
        meter: &mut Meter,
    ) -> Result<Option<(Candidate, Idea)>, Stop> {
        let prover = &mut self.prover;
        loop {
            let Candidate { fact, holds, may_widen, .. } = &candidate;
            if prover.refutation(fact, *holds).is_none()
                && prover.surprises(fact, meter)? == surprises
                && let Some(proof) = prover.prove(&candidate, meter)?
            {
                let idea =
                    wording::idea(self.position, prover, &candidate, &proof, surprises, meter)?;
                return Ok(Some((candidate, idea)));
            }
            let refutation = prover.refutation(fact, *holds).filter(|_| *may_widen);
            match refutation.and_then(|it| prover.survey().widened(&candidate, it)) {
                Some(wider) => candidate = wider,
                None => return Ok(None),
            }
        }
    }
}
