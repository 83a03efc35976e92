//! One step of a plan: a run of pushes, what it is for, and the words for that.

use super::reason::{Hindrance, Reason, Reasoner};
use super::runs::Runs;
use crate::explain::diagram::{Diagram, Marks};
use crate::explain::sentence::{
    OTHER_BOX, Sentence, THIS_BOX, by_count, clause, marked, marked_goals, other, sentence, shaded,
};
use crate::rules::{Direction, Push, Pushes, Square};
use crate::solver::space::State;

/// Consecutive pushes of one box, turns included, and what they are for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where the box stands before the step.
    pub from: Square,
    /// Where it stands afterwards.
    pub to: Square,
    /// How often it is pushed.
    pub pushes: Pushes,
    /// What the step is for.
    pub purpose: Purpose,
    /// Where another box that the step serves stands at that moment. It is "the other box" of the
    /// text.
    pub serves: Option<Square>,
    /// One sentence of at most 78 characters.
    pub text: String,
    /// What the step is for, as a clause that does not give the push away.
    pub(crate) aim: Sentence,
    /// Its `pushes` are the whole route.
    pub(crate) marks: Marks,
    pub(super) reason: Reason,
    /// Where the box comes twice, so that the player gets to its other side.
    pub(super) turning_point: Option<Square>,
}

/// What a [`Step`] is for, in the solution that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// The box goes to a goal and never moves again.
    Home,
    /// It leaves the path of another box.
    Park,
    /// It clears the player's way to another box.
    Door,
    /// It lets the player get behind another box.
    Behind,
    /// It goes out and comes back, so that the player can push it from another side.
    Turn,
    /// It moves now because another box is about to block its way.
    Early,
    /// It goes part of its way, and no other box was found to need that.
    Advance,
}

impl Purpose {
    /// The word that `sokoban explain` prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Park => "park",
            Self::Door => "door",
            Self::Behind => "behind",
            Self::Turn => "turn",
            Self::Early => "early",
            Self::Advance => "advance",
        }
    }
}

impl Step {
    /// The step for the run with this `index`, which begins in `state`.
    pub(super) fn new(runs: &Runs, reasoner: &Reasoner, index: usize, state: &State) -> Self {
        let run = &runs.list[index];
        let (reason, turning_point) =
            (reasoner.reason(index, state), reasoner.turning_point(run, state));
        let purpose = match reason {
            _ if run.next.is_none() => Purpose::Home,
            _ if turning_point.is_some() => Purpose::Turn,
            Reason::Serves { hindrance: Hindrance::Path, .. } => Purpose::Park,
            Reason::Serves { hindrance: Hindrance::Stance(_), .. } => Purpose::Behind,
            Reason::Serves { hindrance: Hindrance::Door, .. } => Purpose::Door,
            Reason::Precedes { .. } => Purpose::Early,
            Reason::ShutOut { .. } | Reason::Free => Purpose::Advance,
        };
        // Going past the goal is the harder thing to see, so the sentence tells that instead.
        let overshoots =
            run.next.is_none() && run.from() != run.to() && turning_point == Some(run.to());
        let serves = reason
            .later()
            .filter(|_| !overshoots)
            .map(|later| runs.square_before(index, runs.list[later].box_id));
        let mut marks = Marks { others: Vec::from_iter(serves), ..Marks::route(&run.pushes) };
        match &reason {
            _ if overshoots => {}
            Reason::Serves { hindrance: Hindrance::Door, .. } => marks.area = vec![run.from()],
            &Reason::Serves { hindrance: Hindrance::Stance(stance), .. }
                if Direction::ALL.iter().any(|&side| Some(stance.towards(side)) == serves) =>
            {
                marks.area = vec![stance]
            }
            Reason::ShutOut { by } if *by == [run.from()] => {}
            Reason::ShutOut { by } => marks.goals.clone_from(by),
            _ if purpose == Purpose::Advance => marks.goals = vec![runs.goal_of(run.box_id)],
            _ => {}
        }
        let mut step = Self {
            from: run.from(),
            to: run.to(),
            pushes: Pushes(run.pushes.len() as u32),
            purpose,
            serves,
            text: String::new(),
            aim: Sentence::default(),
            marks,
            reason,
            turning_point,
        };
        step.aim = step.clause(runs, index);
        step.text = step.sentence().to_string();
        step
    }

    /// [`Self::text`], as spans.
    pub(crate) fn sentence(&self) -> Sentence {
        sentence!["Push ", self.first_push().direction, ": ", self.aim.clone()]
    }

    /// The sentence without the push.
    pub(crate) fn idea(&self) -> Sentence {
        sentence![self.aim.clone()]
    }

    pub(crate) fn first_push(&self) -> Push {
        self.marks.pushes[0]
    }

    /// The marks that go with [`Self::idea`]: they do not give the push away.
    pub(crate) fn idea_marks(&self) -> Marks {
        Marks { pushes: Vec::new(), ..self.marks.clone() }
    }

    fn clause(&self, runs: &Runs, index: usize) -> Sentence {
        match self.purpose {
            Purpose::Home | Purpose::Turn
                if self.from == self.to && matches!(self.reason, Reason::Serves { .. }) =>
            {
                clause!["move ", THIS_BOX, " aside and back, to get through to ", OTHER_BOX, "."]
            }
            Purpose::Home if self.from != self.to && self.turning_point == Some(self.to) => {
                clause!["take ", THIS_BOX, " past its goal to turn it, then home from that side."]
            }
            Purpose::Home => self.home_clause(runs, index),
            Purpose::Park if runs.start.board().is_goal(self.from) => {
                clause!["take ", THIS_BOX, " off its goal to make way for ", OTHER_BOX, "."]
            }
            Purpose::Park => clause!["park ", THIS_BOX, " so that ", OTHER_BOX, " can pass."],
            Purpose::Door => {
                clause!["move ", THIS_BOX, " to open the door that leads to ", OTHER_BOX, "."]
            }
            Purpose::Behind => {
                clause!["move ", THIS_BOX, " so that you can get behind ", OTHER_BOX, "."]
            }
            Purpose::Turn if matches!(self.reason, Reason::Serves { .. }) => {
                clause![
                    "take ",
                    THIS_BOX,
                    " out and back to turn it, making way for ",
                    other("the other"),
                    "."
                ]
            }
            Purpose::Turn if self.serves.is_some() => {
                clause![
                    "take ",
                    THIS_BOX,
                    " out and back to turn it, before ",
                    other("the other"),
                    " blocks it."
                ]
            }
            Purpose::Turn => {
                clause!["take ", THIS_BOX, " out and back, to push it from another side."]
            }
            Purpose::Early => clause![
                "in this solution, ",
                THIS_BOX,
                " moves before ",
                other("the other"),
                " blocks its way."
            ],
            Purpose::Advance => {
                clause!["take ", THIS_BOX, " part of its way to ", marked("the marked goal"), "."]
            }
        }
    }

    fn home_clause(&self, runs: &Runs, index: usize) -> Sentence {
        let is_last = index + 1 == runs.list.len();
        match &self.reason {
            Reason::ShutOut { by } if *by == [self.from] => {
                clause!["take ", THIS_BOX, " on to another goal, which must be filled first."]
            }
            Reason::ShutOut { by } if by.len() == 1 => {
                clause![
                    "take ",
                    THIS_BOX,
                    " home; its goal must be filled before ",
                    marked("the marked one"),
                    "."
                ]
            }
            Reason::ShutOut { .. } => {
                clause![
                    "take ",
                    THIS_BOX,
                    " home before ",
                    marked("the marked goals"),
                    " shut its goal in."
                ]
            }
            Reason::Serves { hindrance: Hindrance::Path, .. } => {
                clause!["take ", THIS_BOX, " home, which clears the way for ", OTHER_BOX, "."]
            }
            Reason::Serves { hindrance: Hindrance::Stance(_), .. } => {
                clause!["take ", THIS_BOX, " home, which lets you get behind ", OTHER_BOX, "."]
            }
            Reason::Serves { hindrance: Hindrance::Door, .. } => {
                clause!["take ", THIS_BOX, " home, which opens the door to ", OTHER_BOX, "."]
            }
            Reason::Precedes { .. } => {
                clause![
                    "in this solution, ",
                    THIS_BOX,
                    " goes home before ",
                    other("the other"),
                    " blocks it."
                ]
            }
            Reason::Free if self.turning_point.is_some() => {
                clause!["take ", THIS_BOX, " out and back to get behind it, then home."]
            }
            Reason::Free if runs.start.boxes().len() == 1 => clause!["take ", THIS_BOX, " home."],
            Reason::Free if is_last => clause!["take the last box home."],
            Reason::Free => {
                clause!["take ", THIS_BOX, " home; there it will be in no other box's way."]
            }
        }
    }

    /// The longer account of this step, which is that of the run with this `index`.
    pub(super) fn account(&self, runs: &Runs, index: usize) -> Vec<Diagram> {
        let (before, after) = (runs.position_before(index), runs.position_before(index + 1));
        let mut account = vec![Diagram::new(&before, self.marks.clone(), self.sentence())];
        if let Some(square) = self.turning_point {
            let marks = Marks { area: vec![square], ..Marks::route(&self.marks.pushes) };
            let text = sentence![
                "It comes to ",
                shaded("the shaded square"),
                " twice: the second time you are on another side."
            ];
            account.push(Diagram::new(&before, marks, text));
        }
        account.extend(self.without_it(runs, index));
        let waits = match self.purpose {
            Purpose::Home => sentence!["It ends here, and in this solution it never moves again."],
            _ => sentence![
                "It waits here. In this solution it moves again, and ends on ",
                marked("the marked goal"),
                "."
            ],
        };
        let marks = Marks {
            this: Some(self.to),
            goals: vec![runs.goal_of(runs.list[index].box_id)],
            ..Marks::default()
        };
        account.push(Diagram::new(&after, marks, waits));
        if let Reason::Serves { later, .. } = self.reason {
            let (others, pushes) = (vec![runs.list[later].from()], runs.list[later].pushes.clone());
            let marks = Marks { this: Some(self.to), others, pushes, ..Marks::default() };
            let when = if later == index + 1 { "Now" } else { "Later" };
            let text = sentence![when, " ", OTHER_BOX, " can be pushed this way."];
            account.push(Diagram::new(&runs.position_before(later), marks, text));
        }
        account
    }

    /// What would go wrong if the box were left where it is.
    fn without_it(&self, runs: &Runs, index: usize) -> Option<Diagram> {
        let left_until = |later| runs.position_without(index, later);
        let this = Some(self.from);
        Some(match &self.reason {
            &Reason::Serves { later, hindrance } => {
                let (others, pushes) =
                    (vec![runs.list[later].from()], runs.list[later].pushes.clone());
                let (area, text) = match hindrance {
                    Hindrance::Path => (
                        vec![],
                        sentence![
                            "If it stayed, ",
                            THIS_BOX,
                            " would stand on ",
                            other("the other box's"),
                            " path."
                        ],
                    ),
                    Hindrance::Stance(square) => (
                        vec![square],
                        sentence![
                            "If it stayed, ",
                            THIS_BOX,
                            " would bar you from ",
                            shaded("the shaded square"),
                            ", behind ",
                            other("the other"),
                            "."
                        ],
                    ),
                    Hindrance::Door => (
                        vec![self.from],
                        sentence![
                            "If it stayed in this door, ",
                            THIS_BOX,
                            " would keep you from reaching ",
                            other("the other"),
                            "."
                        ],
                    ),
                };
                Diagram::new(
                    &left_until(later),
                    Marks { this, others, area, pushes, ..Marks::default() },
                    text,
                )
            }
            &Reason::Precedes { later } => {
                let marks = Marks {
                    others: vec![runs.list[later].to()],
                    ..Marks::route(&self.marks.pushes)
                };
                let text = sentence![
                    "If it waited until ",
                    OTHER_BOX,
                    " is here, it could no longer go this way."
                ];
                Diagram::new(&left_until(later + 1), marks, text)
            }
            Reason::ShutOut { by } => {
                let marks = Marks { goals: by.clone(), area: vec![self.to], ..Marks::default() };
                let (later, are) = (marked_goals(by.len()), by_count(by.len(), "is", "are"));
                let text = sentence![
                    "Once ",
                    later,
                    " ",
                    are,
                    " filled, no box can be pushed onto ",
                    shaded("the shaded one"),
                    "."
                ];
                Diagram::new(&runs.position_before(index), marks, text)
            }
            Reason::Free => return None,
        })
    }
}
