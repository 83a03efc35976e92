//! The sentence of a proven idea, its marks, and what happens without it.

use itertools::Itertools;

use super::candidates::{Candidate, Leg};
use super::fact::Fact;
use super::prover::{Cause, Proof, Prover};
use super::{Holds, Idea, IdeaKind, Motif};
use crate::explain::diagram::{Diagram, Marks};
use crate::explain::sentence::{
    Sentence, THE_OTHER, THIS_BOX, by_count, clause, marked, marked_goals, other, other_boxes,
    sentence, shaded, these_boxes,
};
use crate::rules::{Position, Push, Square};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Maze, State};

/// With its heading, a sentence of so many characters fits a line of the smallest window.
const LONGEST: usize = 72;

pub fn idea(
    position: &Position,
    prover: &Prover,
    candidate: &Candidate,
    proof: &Proof,
    surprises: bool,
    meter: &mut Meter,
) -> Result<Idea, Stop> {
    let Candidate { fact, holds, .. } = candidate;
    let telling = Telling { position, maze: prover.maze, candidate, proof };
    let first = Diagram::new(position, telling.marks(), telling.sentence());
    let text = first.sentence.to_string();
    let mut account = vec![first];
    account.extend(telling.without_it(prover, meter)?);
    let lesson = sentence![telling.motif().lesson()];
    account.push(Diagram::new(position, telling.marks(), lesson));
    let kind = match fact {
        Fact::Visit(_) => IdeaKind::Visit,
        Fact::Lift(_) => IdeaKind::Lift,
        Fact::Push { .. } => IdeaKind::Push,
        Fact::Last(_) => IdeaKind::Last,
        Fact::Before { .. } => IdeaKind::Before,
    };
    let (squares, motif) = (telling.squares(), telling.motif());
    Ok(Idea { kind, squares, holds: *holds, text, motif, surprises, account })
}

struct Telling<'a> {
    position: &'a Position,
    maze: &'a Maze,
    candidate: &'a Candidate,
    proof: &'a Proof,
}

impl Telling<'_> {
    fn squares(&self) -> Vec<Square> {
        self.candidate.fact.cells().into_iter().map(|cell| self.maze.square(cell)).collect()
    }

    fn squares_of(&self, cells: &CellSet) -> Vec<Square> {
        cells.iter().map(|cell| self.maze.square(cell)).collect()
    }

    fn motif(&self) -> Motif {
        match (&self.candidate.fact, self.proof.cause) {
            (Fact::Last(goals), _) if goals.len() == 1 => Motif::LastGoal,
            (Fact::Last(_) | Fact::Before { .. }, _) => Motif::Order,
            (Fact::Lift(_), _) if self.position.has_box(self.squares()[0]) => Motif::Lifting,
            (Fact::Lift(_), _) => Motif::PastTheGoal,
            (_, cause)
                if self.candidate.is_room && (cause.is_some() || self.candidate.is_detour()) =>
            {
                Motif::SideRoom
            }
            (_, Some(Cause::BehindIt)) => Motif::Turning,
            (_, Some(Cause::Passing)) => Motif::MakingWay,
            (_, Some(Cause::BehindOthers | Cause::BehindAll)) => Motif::RoomToWalk,
            _ => Motif::Route,
        }
    }

    /// The box that is proven to be the one.
    fn subject(&self) -> Option<Square> {
        match (self.motif(), self.position.boxes()) {
            (Motif::Lifting, _) => self.squares().into_iter().exactly_one().ok(),
            (_, &[only]) => Some(only),
            _ => self.proof.by.map(|cell| self.maze.square(cell)),
        }
    }

    /// The box that the subject is proven to be at odds with, if one is enough.
    fn others(&self) -> Vec<Square> {
        let others = match (self.proof.cause, self.proof.purpose) {
            (Some(Cause::BehindOthers), Some(leg)) => vec![self.maze.square(leg.origin)],
            (Some(Cause::Passing), _) if self.makes_way() => self.squares_of(&self.proof.boxes),
            _ => Vec::new(),
        };
        let others = others.into_iter().filter(|&square| Some(square) != self.subject());
        Vec::from_iter(others.exactly_one().ok().filter(|_| self.subject().is_some()))
    }

    fn marks(&self) -> Marks {
        let squares = self.squares();
        let marks = Marks { this: self.subject(), others: self.others(), ..Marks::default() };
        match self.candidate.fact {
            Fact::Visit(_) => Marks { area: squares, ..marks },
            Fact::Lift(_) if self.motif() == Motif::Lifting && squares.len() > 1 => {
                Marks { others: squares, ..marks }
            }
            Fact::Lift(_) if self.motif() == Motif::Lifting => marks,
            Fact::Lift(_) | Fact::Last(_) => Marks { goals: squares, ..marks },
            Fact::Push { .. } => match self.shaded_end() {
                Some((square, _)) => Marks { area: vec![square], ..marks },
                None => Marks { pushes: Vec::from_iter(self.push()), ..marks },
            },
            Fact::Before { .. } => {
                Marks { goals: vec![squares[0]], area: vec![squares[1]], ..marks }
            }
        }
    }

    fn push(&self) -> Option<Push> {
        self.candidate.met.map(|leg| leg.push.as_push(self.maze))
    }

    /// An arrow shows a push only beside its box. Otherwise an end of the push that has no box on it
    /// is shaded, and named with this word.
    fn shaded_end(&self) -> Option<(Square, &'static str)> {
        let push = self.push().filter(|push| Some(push.from) != self.subject())?;
        let ends = [(push.to(), " onto "), (push.from, " from ")];
        ends.into_iter().find(|&(square, _)| !self.position.has_box(square))
    }

    /// The fullest wording that fits.
    fn sentence(&self) -> Sentence {
        if self.candidate.holds == Holds::AtPar {
            return sentence!["for the fewest pushes, ", self.deed(), "."];
        }
        // An idea must not be taken for the thing to do first.
        let is_late = self.candidate.met.is_some_and(|leg| leg.is_late);
        let fitting = [if is_late { clause!["in time "] } else { clause![] }, clause![]]
            .into_iter()
            .map(|when| sentence![when, self.deed(), self.reason(), "."])
            .find(|it| it.width() <= LONGEST);
        fitting.unwrap_or_else(|| sentence![self.deed(), "."]).spelled_out(LONGEST)
    }

    fn deed(&self) -> Sentence {
        let subject = if self.subject().is_some() { clause![THIS_BOX] } else { clause!["a box"] };
        let goal = marked("the marked goal");
        match (&self.candidate.fact, self.push()) {
            _ if self.candidate.is_room => {
                clause![subject, " must go into ", shaded("the shaded room")]
            }
            (Fact::Visit(cells), _) => {
                let square = shaded(by_count(cells.len(), "the shaded square", "a shaded square"));
                let has_a_purpose = self.candidate.is_detour() || self.proof.cause.is_some();
                clause![
                    subject,
                    if has_a_purpose { " must go to " } else { " must go by way of " },
                    square
                ]
            }
            (Fact::Lift(goals), _) if goals.len() > 1 => {
                clause!["one of ", other("these boxes"), " must leave its goal"]
            }
            (Fact::Lift(_), _) if self.motif() == Motif::Lifting => {
                clause![subject, " must leave its goal"]
            }
            (Fact::Lift(_), _) => clause![subject, " must go past ", goal],
            (Fact::Push { .. }, push) => {
                let direction = push.map(|push| clause![push.direction]).unwrap_or_default();
                let place = match self.shaded_end() {
                    Some((_, word)) => clause![word, shaded("the shaded square")],
                    None => clause![" from here"],
                };
                clause![subject, " must go ", direction, place]
            }
            (Fact::Last(goals), _) if goals.len() == 1 => clause!["fill ", goal, " last"],
            (Fact::Last(_), _) => clause!["keep one of ", marked("the marked goals"), " for last"],
            (Fact::Before { .. }, _) => {
                clause!["fill ", goal, " before ", shaded("the shaded one")]
            }
        }
    }

    /// Whether the known solution bears out that the box is moved for the sake of another.
    fn makes_way(&self) -> bool {
        let Candidate { fact, met, is_room, .. } = self.candidate;
        *is_room || matches!(fact, Fact::Lift(_)) || met.is_some_and(|leg| leg.waits)
    }

    fn reason(&self) -> Sentence {
        let others = self.others().len();
        if let Some(Leg { push, .. }) = self.proof.purpose {
            let is_back = self.push().is_some_and(|it| it.direction == push.direction.opposite());
            let object = match others {
                0 => clause![if is_back { "it back" } else { "it" }],
                _ => clause![THE_OTHER],
            };
            return clause![", so you can push ", object, " ", push.direction];
        }
        match (self.proof.cause, &self.candidate.fact) {
            (Some(Cause::Walls), Fact::Before { .. }) => clause![", or no push can reach it"],
            (Some(Cause::Walls), Fact::Last(goals)) if goals.len() > 1 => {
                clause![": no other goal can be last"]
            }
            (Some(Cause::Walls), _) => clause![", or it shuts in another goal"],
            (Some(Cause::BehindIt), _) if self.motif() == Motif::Lifting => {
                clause![", so you can get past it"]
            }
            (Some(Cause::BehindIt), _) => clause![", so you can get behind it"],
            (Some(Cause::BehindOthers | Cause::BehindAll), _) => {
                clause![", to give you room to walk"]
            }
            (Some(Cause::Passing), _) if !self.makes_way() => clause![],
            (Some(Cause::Passing), _) if others > 0 => {
                clause![", to make way for ", other_boxes(others)]
            }
            (Some(Cause::Passing), _) => clause![", to make way for another"],
            (None, Fact::Last(goals)) if goals.len() == 1 => {
                clause![": a box left there sooner is in the way"]
            }
            (None, Fact::Before { .. }) => clause![", though that one is nearer"],
            (None, _) => clause![],
        }
    }

    /// What comes of a try without the idea.
    fn without_it(&self, prover: &Prover, meter: &mut Meter) -> Result<Option<Diagram>, Stop> {
        let (fact, maze) = (&self.candidate.fact, self.maze);
        if self.candidate.holds == Holds::AtPar {
            let sentence =
                sentence!["Any solution that does without this has more pushes than it needs."];
            return Ok(Some(Diagram::new(self.position, self.marks(), sentence)));
        }
        if self.proof.cause == Some(Cause::Walls) {
            return Ok(self.shut_in());
        }
        let is_too_soon = |state: &State| match *fact {
            Fact::Last(ref goals) => goals.len() == 1 && goals.is_subset(&state.boxes),
            Fact::Before { first, second } => {
                state.boxes.contains(second) && !state.boxes.contains(first)
            }
            _ => true,
        };
        let Some(miss) = prover.nearest_miss(fact, &self.proof.boxes, is_too_soon, meter)? else {
            return Ok(None);
        };
        let position =
            self.position.rearranged(self.squares_of(&miss.boxes), maze.square(miss.player));
        let unplaced = self.squares_of(&(&miss.boxes - maze.goals()));
        if fact.is_order() {
            let early = self.squares().into_iter().rfind(|&it| position.has_box(it));
            let marks = Marks { this: early, ..Marks::default() };
            let sentence = sentence![
                THIS_BOX,
                " is home too soon. While it stays, the level cannot be solved."
            ];
            return Ok(Some(Diagram::new(&position, marks, sentence)));
        }
        let sentence = match (miss.boxes.len(), self.position.boxes().len()) {
            (1, 1) => {
                sentence!["Without the idea, ", THIS_BOX, " can get this far, but never home."]
            }
            (1, _) => {
                sentence![
                    "Without the idea, ",
                    THIS_BOX,
                    " never gets home, even with the others gone."
                ]
            }
            (few, all) if few < all => {
                sentence![
                    "Without the idea, even these few alone get this far, but never all home."
                ]
            }
            _ => sentence!["Without the idea, you can get this far, but never get every box home."],
        };
        let marks = Marks { blamed: unplaced, area: self.marks().area, ..Marks::default() };
        Ok(Some(Diagram::new(&position, marks, sentence)))
    }

    /// The goals that the walls put last, filled too soon.
    fn shut_in(&self) -> Option<Diagram> {
        let (squares, board) = (self.squares(), self.position.board());
        let (early, filled) = match self.candidate.fact {
            Fact::Before { .. } => (squares[0], vec![squares[1]]),
            _ => {
                let is_inner =
                    |goal: &Square| !squares.contains(goal) && !self.position.has_box(*goal);
                let early = board.goals().iter().copied().find(is_inner)?;
                (early, board.goals().iter().copied().filter(|&goal| goal != early).collect())
            }
        };
        let is_free = |&square: &Square| square != early && !filled.contains(&square);
        let player = [self.position.player()].into_iter().chain(board.inside()).find(is_free)?;
        let boxes = these_boxes(filled.len());
        let sentence = sentence!["With ", boxes, " home, no push can reach ", marked_goals(1), "."];
        let marks = Marks { blamed: filled.clone(), goals: vec![early], ..Marks::default() };
        Some(Diagram::new(&self.position.rearranged(filled, player), marks, sentence))
    }
}
