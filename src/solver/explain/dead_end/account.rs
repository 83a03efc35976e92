//! The longer account of a dead end: the boxes alone, the pushes left to them and how each ends.

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern, by_count};
use super::prospects::Prospects;
use crate::rules::{Position, Push};
use crate::solver::explain::diagram::{Diagram, Marks};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Shift, State, Way};
use crate::words::counted;

/// So many pushes are followed up one by one.
const PUSHES_FOLLOWED: usize = 8;
/// The effort for playing out what follows one push.
const SEQUEL_EFFORT: u64 = 10_000_000;

const NO_PUSH: &str = "No push is left: each needs a square that is taken, or out of your reach.";

/// Writes the diagrams that lie between a dead end's sentence and its lesson.
pub struct Account<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub position: &'a Position,
    pub diagrams: &'a mut Vec<Diagram>,
}

impl Account<'_> {
    /// For boxes that are `dead` with the board to themselves.
    pub fn of_boxes(
        &mut self,
        dead: &State,
        pattern: &Pattern,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let count = dead.boxes.len();
        if count < self.position.boxes().len() {
            let text = by_count(
                count,
                "Even with every other box taken away, this one could not get home.",
                "Even with the rest taken away, the boxes left here could not all get home.",
            );
            self.show(dead, pattern.marks.clone(), text);
        }
        match pattern.kind {
            DeadEndKind::Corner => {
                self.show(
                    dead,
                    pattern.marks.clone(),
                    "Any push would need you inside a wall, or send the box into one.",
                );
            }
            DeadEndKind::Wall => {
                self.show(
                    dead,
                    pattern.marks.clone(),
                    "To push a box away from a wall, you would have to stand inside that wall.",
                );
            }
            _ if count == 1 => self.range(dead, pattern, meter)?,
            DeadEndKind::Crowded if self.inquiry.crowd(dead).is_some() => {
                self.range(dead, pattern, meter)?
            }
            DeadEndKind::Barred => self.range_past_frozen(dead, pattern, meter)?,
            _ => self.pushes(dead, meter)?,
        }
        Ok(())
    }

    /// For `barring` boxes, among `all`, that keep the others from the pattern's goals.
    pub fn of_goals(
        &mut self,
        all: &State,
        barring: &State,
        pattern: &Pattern,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let inquiry = self.inquiry;
        let others = State { boxes: &all.boxes - &barring.boxes, player: all.player };
        let is_far = pattern.kind == DeadEndKind::OutOfReach;
        let walls = if is_far { inquiry.maze.empty_set() } else { barring.boxes.clone() };
        let area = inquiry.squares(&inquiry.range(&others, &walls, meter)?);
        let text = match (barring.boxes.is_empty(), is_far) {
            (true, _) => "Even with the board to itself, each box stays within the shaded squares.",
            (false, true) => {
                "Even with the board to itself, each other box stays within the shaded squares."
            }
            (false, false) => {
                "As things stand, the other boxes could at most reach the shaded squares."
            }
        };
        self.show(all, Marks { area, ..pattern.marks.clone() }, text);
        if matches!(pattern.kind, DeadEndKind::Order | DeadEndKind::Blocked) {
            let pushes: Vec<Push> =
                self.legal_pushes(barring).into_iter().map(|it| it.as_push(inquiry.maze)).collect();
            let text = match pushes.len() {
                0 => NO_PUSH,
                1 => "Whatever follows this push, a box is lost or a marked goal stays empty.",
                _ => "Whatever follows these pushes, a box is lost or a marked goal stays empty.",
            };
            self.show(barring, Marks { pushes, ..pattern.marks.clone() }, text);
        }
        Ok(())
    }

    fn range(&mut self, dead: &State, pattern: &Pattern, meter: &mut Meter) -> Result<(), Stop> {
        let inquiry = self.inquiry;
        let range = inquiry.range(dead, &inquiry.maze.empty_set(), meter)?;
        let text = match (dead.boxes.len(), range.len()) {
            (1, 1) => "From your side it cannot be pushed at all.".into(),
            (1, _) => {
                "From your side it can be pushed only to the shaded squares. None is a goal.".into()
            }
            _ => {
                let goals = counted(range.count_shared(inquiry.maze.goals()), "goal");
                format!("They can be pushed only to the shaded squares, with {goals} among them.")
            }
        };
        self.show(dead, Marks { area: inquiry.squares(&range), ..pattern.marks.clone() }, text);
        Ok(())
    }

    fn range_past_frozen(
        &mut self,
        dead: &State,
        pattern: &Pattern,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let frozen = maze.set_of(pattern.marks.blamed.iter().map(|&square| maze.cell(square)));
        let loose = State { boxes: &dead.boxes - &frozen, player: dead.player };
        let area = inquiry.squares(&inquiry.range(&loose, &frozen, meter)?);
        let whom = by_count(loose.boxes.len(), "other box gets", "others get");
        let text = format!("A frozen box is a wall, so the {whom} only to the shaded squares.");
        self.show(dead, Marks { area, ..pattern.marks.clone() }, text);
        Ok(())
    }

    /// Every push that is left, and how it ends.
    fn pushes(&mut self, dead: &State, meter: &mut Meter) -> Result<(), Stop> {
        let (inquiry, mut shifts) = (self.inquiry, self.legal_pushes(dead));
        let arrows = |shifts: &[Shift]| {
            let pushes: Vec<Push> =
                shifts.iter().map(|&shift| shift.as_push(inquiry.maze)).collect();
            Marks { pushes, ..inquiry.blame(&dead.boxes) }
        };
        let text = match shifts.len() {
            0 => NO_PUSH.into(),
            1 => "Only this push is left to them.".into(),
            count => format!("Only these {count} pushes are left to them."),
        };
        self.show(dead, arrows(&shifts), text);
        if shifts.len() > PUSHES_FOLLOWED {
            let jams: Vec<Shift> =
                shifts.extract_if(.., |it| inquiry.is_jammed(&dead.after(*it))).collect();
            if !jams.is_empty() {
                self.show(dead, arrows(&jams), "Each push shown here jams a box at once.");
            }
        }
        shifts
            .into_iter()
            .take(PUSHES_FOLLOWED)
            .try_for_each(|shift| self.follow(dead, shift, meter))
    }

    fn follow(&mut self, dead: &State, shift: Shift, meter: &mut Meter) -> Result<(), Stop> {
        let (inquiry, after) = (self.inquiry, dead.after(shift));
        let push = shift.as_push(inquiry.maze);
        self.show(
            dead,
            Marks::route(&[push]),
            format!("Suppose that you push this box {}.", push.direction.name()),
        );
        if let Some(Pattern { marks, text, .. }) = inquiry.glance(&after, meter)? {
            self.show(&after, marks, text);
            return Ok(());
        }
        let explore = |meter: &mut Meter| Prospects::explore(inquiry, &after, meter);
        match meter.attempt(SEQUEL_EFFORT, explore)? {
            Some(Prospects { best, .. }) => {
                let left = &best.boxes - inquiry.maze.goals();
                let boxes = counted(left.len(), "box");
                let text = format!(
                    "Short of a jam, the best that can follow is this, with {boxes} not home."
                );
                self.show(&best, inquiry.blame(&left), text);
            }
            None => {
                let text = "Much can follow from here, and none of it gets all these boxes home.";
                self.show(&after, inquiry.blame(&after.boxes), text);
            }
        }
        Ok(())
    }

    fn legal_pushes(&self, state: &State) -> Vec<Shift> {
        let (maze, mut shifts) = (self.inquiry.maze, Vec::new());
        Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), maze.floor(), &mut shifts);
        shifts
    }

    fn show(&mut self, state: &State, marks: Marks, text: impl Into<String>) {
        let player = self.inquiry.maze.square(state.player);
        let position = self.position.rearranged(self.inquiry.squares(&state.boxes), player);
        self.diagrams.push(Diagram { position, marks, text: text.into() });
    }
}
