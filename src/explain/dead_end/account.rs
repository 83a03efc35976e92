//! The longer account of a dead end: the boxes alone, the pushes left to them and how each ends.
//!
//! A box that the first sentence calls "this box" or "the other box" stays so in every diagram.

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern};
use super::price::{Harm, Trial};
use super::prospects::{Lineup, Prospects};
use crate::explain::diagram::{Diagram, Marks};
use crate::explain::sentence::*;
use crate::rules::Push;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Shift, State};
use crate::words::counted;

/// So many pushes are followed up one by one.
const PUSHES_FOLLOWED: usize = 6;
/// The effort for playing out what follows one push.
const SEQUEL_EFFORT: u64 = 10_000_000;

/// Writes the diagrams that lie between a dead end's sentence and its lesson.
pub struct Account<'a> {
    inquiry: &'a Inquiry<'a>,
    pattern: &'a Pattern,
    /// The boxes that the pattern speaks of.
    dead: &'a State,
    start: Lineup,
    pub diagrams: Vec<Diagram>,
}

impl<'a> Account<'a> {
    pub fn new(inquiry: &'a Inquiry, pattern: &'a Pattern, dead: &'a State) -> Self {
        Self { inquiry, pattern, dead, start: Lineup::of(dead), diagrams: Vec::new() }
    }

    /// For boxes that are dead with the board to themselves.
    pub fn of_boxes(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Self { inquiry, pattern, dead, .. } = *self;
        let (count, marks) = (dead.boxes.len(), self.roles(&self.start));
        if count < inquiry.position.boxes().len() {
            let sentence = match count {
                1 => sentence![
                    "even with every other box taken away, ",
                    this("this one"),
                    " could not get home."
                ],
                _ => sentence![
                    "even with the rest taken away, these ",
                    count,
                    " could not all get home."
                ],
            };
            self.show(dead, marks.clone(), sentence);
        }
        if let Some((marks, sentence)) = pattern.premise.clone() {
            self.show(dead, marks, sentence);
        }
        match pattern.kind {
            _ if !pattern.trials.is_empty() => {
                for trial in pattern.trials.iter().take(PUSHES_FOLLOWED) {
                    self.play(trial, meter)?;
                }
            }
            DeadEndKind::Corner | DeadEndKind::Frozen => {
                let sentence = sentence![
                    "a push needs floor behind the box, and a free square in front of it."
                ];
                self.show(dead, marks, sentence);
            }
            DeadEndKind::Wall => {
                let sentence = sentence![
                    "to push a box away from a wall, you would have to stand inside that wall."
                ];
                self.show(dead, pattern.marks.clone(), sentence);
            }
            _ if count == 1 || inquiry.crowd(dead).is_some() => self.ranges(meter)?,

            _ => self.pushes(meter)?,
        }
        Ok(())
    }

    /// For boxes that keep the rest of `all` from the pattern's goals.
    pub fn of_goals(&mut self, all: &State, meter: &mut Meter) -> Result<(), Stop> {
        let Self { inquiry, pattern, dead: barring, .. } = *self;
        let rest = State { boxes: &all.boxes - &barring.boxes, player: all.player };
        let is_far = pattern.kind == DeadEndKind::OutOfReach;
        let walls = if is_far { inquiry.maze.empty_set() } else { barring.boxes.clone() };
        let area = inquiry.squares(&inquiry.range(&rest, &walls, meter)?);
        let opening = match (barring.boxes.is_empty(), is_far) {
            (true, _) => "even with the board to itself, each box stays within ",
            (false, true) => "even with the board to itself, each other box stays within ",
            (false, false) => "as things stand, the other boxes could at most reach ",
        };
        let marks = Marks { pushes: Vec::new(), ..pattern.marks.clone() };
        self.show(all, Marks { area, ..marks.clone() }, sentence![opening, shaded_squares(2), "."]);
        let pushes = self.arrows(&inquiry.legal_pushes(barring));
        if !is_far && !pushes.is_empty() {
            let these = by_count(pushes.len(), "this push", "these pushes");
            let sentence = sentence![
                "whatever follows ",
                these,
                ", a box is lost or ",
                marked("a marked goal"),
                " stays empty."
            ];
            self.show(barring, Marks { pushes, ..marks }, sentence);
        }
        Ok(())
    }

    /// Where the boxes can go, each with the board to itself.
    fn ranges(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Self { inquiry, dead, .. } = *self;
        let range = inquiry.range(dead, &inquiry.maze.empty_set(), meter)?;
        let sentence = match (dead.boxes.len(), range.len()) {
            (1, 1) => sentence!["from your side it cannot be pushed at all."],
            (1, _) => sentence![
                "from your side it can be pushed only to ",
                shaded_squares(2),
                ". None is a goal."
            ],
            _ => {
                let goals = counted(range.count_shared(inquiry.maze.goals()), "goal");
                sentence![
                    "they can be pushed only to ",
                    shaded_squares(2),
                    ", with ",
                    goals,
                    " among them."
                ]
            }
        };
        let marks = Marks { area: inquiry.squares(&range), ..self.roles(&self.start) };
        self.show(dead, marks, sentence);
        Ok(())
    }

    /// Every push that can be made, and how it ends.
    fn pushes(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Self { inquiry, dead, .. } = *self;
        let shifts = inquiry.legal_pushes(dead);
        let sentence = match shifts.len() {
            0 => sentence![
                "no push is possible: each needs a square that is taken, or out of reach."
            ],
            1 => sentence!["only this push is possible."],
            count => sentence!["only these ", count, " pushes are possible."],
        };
        self.show(
            dead,
            Marks { pushes: self.arrows(&shifts), ..self.roles(&self.start) },
            sentence,
        );
        for shift in shifts.into_iter().take(PUSHES_FOLLOWED) {
            match inquiry.trial(&self.start, vec![shift]) {
                Some(trial) => self.play(&trial, meter)?,
                None => self.follow(shift, meter)?,
            }
        }
        Ok(())
    }

    /// A push that jams nothing yet, and the best that can come of it.
    fn follow(&mut self, shift: Shift, meter: &mut Meter) -> Result<(), Stop> {
        let inquiry = self.inquiry;
        let after = self.suppose(&[shift]);
        let explore = |meter: &mut Meter| Prospects::explore(inquiry, &after, meter);
        let (end, sentence) = match meter.attempt(SEQUEL_EFFORT, explore)? {
            Some(Prospects { best, .. }) => {
                let astray = &best.state(inquiry.maze).boxes - inquiry.maze.goals();
                let boxes = counted(astray.len(), "box");
                (
                    best,
                    sentence![
                        "short of a jam, the best that can follow is this, with ",
                        boxes,
                        " not home."
                    ],
                )
            }
            None => {
                (after, sentence!["much can follow from here, and none of it gets them all home."])
            }
        };
        self.show(&end.state(inquiry.maze), self.roles(&end), sentence);
        Ok(())
    }

    /// The pushes of `trial`, and the jam that they end in.
    fn play(&mut self, trial: &Trial, meter: &mut Meter) -> Result<(), Stop> {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let end = self.suppose(&trial.pushes);
        let mut area = maze.empty_set();
        let mut range = |index: usize| -> Result<CellSet, Stop> {
            let alone = State { boxes: maze.set_of([end.boxes[index]]), player: end.player };
            inquiry.range(&alone, &maze.empty_set(), meter)
        };
        let sentence = match trial.harm {
            Harm::Cornered(index) => {
                sentence!["now ", self.name(index), " is stuck in a corner that is no goal."]
            }
            Harm::Pinned(index) | Harm::Stranded(index) => {
                area = range(index)?;
                sentence![
                    "now ",
                    self.name(index),
                    " can reach only ",
                    shaded_squares(area.len()),
                    ", and no goal."
                ]
            }
            Harm::Frozen => {
                sentence!["now boxes hold each other still, and one of them is not on a goal."]
            }
            Harm::Locked => {
                sentence!["now boxes hold each other so that any push of one strands it."]
            }
            Harm::Crowded => sentence!["now they can reach too few goals between them."],
        };
        let marks = Marks { area: inquiry.squares(&area), ..self.roles(&end) };
        self.show(&end.state(maze), marks, sentence);
        Ok(())
    }

    /// Shows `pushes` from the start, a box at a time, and returns where they lead.
    fn suppose(&mut self, pushes: &[Shift]) -> Lineup {
        let (mut lineup, mut opening) = (self.start.clone(), "suppose that you push ");
        for run in pushes.chunk_by(|push, next| push.to == next.from) {
            let index =
                lineup.boxes.iter().position(|&cell| cell == run[0].from).unwrap_or_default();
            let is_straight = run.iter().all(|push| push.direction == run[0].direction);
            let way = if is_straight { clause![run[0].direction] } else { clause!["this way"] };
            let marks = Marks { pushes: self.arrows(run), ..self.roles(&lineup) };
            let sentence = sentence![opening, self.name(index), " ", way, "."];
            self.show(&lineup.state(self.inquiry.maze), marks, sentence);
            lineup = run.iter().fold(lineup, |lineup, &push| lineup.after(push));
            opening = "then you push ";
        }
        lineup
    }

    fn is_other(&self, index: usize) -> bool {
        self.pattern.marks.others.contains(&self.inquiry.maze.square(self.start.boxes[index]))
    }

    fn name(&self, index: usize) -> Span {
        let Marks { blamed, others, .. } = &self.pattern.marks;
        match self.is_other(index) {
            true => other(by_count(others.len(), "the other box", "one of the others")),
            false => this(by_count(blamed.len(), "this box", "one of these boxes")),
        }
    }

    /// Marks each box of `lineup` as the pattern marks it, wherever it has gone.
    fn roles(&self, lineup: &Lineup) -> Marks {
        let mut marks = Marks::default();
        for (index, &cell) in lineup.boxes.iter().enumerate() {
            let role = if self.is_other(index) { &mut marks.others } else { &mut marks.blamed };
            role.push(self.inquiry.maze.square(cell));
        }
        marks
    }

    fn arrows(&self, shifts: &[Shift]) -> Vec<Push> {
        shifts.iter().map(|shift| shift.as_push(self.inquiry.maze)).collect()
    }

    fn show(&mut self, state: &State, marks: Marks, sentence: Sentence) {
        let inquiry = self.inquiry;
        let player = inquiry.maze.square(state.player);
        let position = inquiry.position.rearranged(inquiry.squares(&state.boxes), player);
        self.diagrams.push(Diagram { position, marks, sentence });
    }
}
