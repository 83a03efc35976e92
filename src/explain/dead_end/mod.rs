//! Why a dead position is dead: the fewest boxes found to be at fault, and the idea behind it.

mod account;
mod barred;
mod barrier;
mod glance;
pub(super) mod inquiry;
mod kind;
mod narrow;
mod patterns;
pub(crate) mod plain;
mod price;
mod prospects;

#[cfg(test)]
pub(crate) mod tests;

use itertools::Itertools;

pub use kind::DeadEndKind;

use super::diagram::{Diagram, Marks};
use crate::explain::sentence::{MOST_COLUMNS, Sentence, THIS_BOX, marked, sentence};
use crate::rules::{Position, Square};
use crate::solver::meter::{Budget, Memory, Meter, Stop};
use crate::solver::space::{Maze, State};
use crate::solver::{Cancel, Limits};
use account::Account;
use barred::Barred;
use inquiry::Inquiry;
use kind::Pattern;
use narrow::Narrowing;

/// More dead boxes than this are many: the goals that a few of them bar are blamed instead.
const FEW: usize = 3;
/// The effort for looking for barred goals.
const BARRED_EFFORT: u64 = 150_000_000;

/// Why a position has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The idea behind it.
    pub kind: DeadEndKind,
    /// The boxes at fault, in reading order. If `goals` is empty, they could not all reach goals
    /// even with every other box gone.
    pub boxes: Vec<Square>,
    /// Those of `boxes` that the text calls "the other" or "the others". The rest are "this box" or
    /// "these boxes".
    pub others: Vec<Square>,
    /// Goals that can no longer all be filled, where blaming boxes alone would take many. No pushes
    /// of `boxes` that keep them alive let another box reach one of these.
    pub goals: Vec<Square>,
    /// The other squares that the text speaks of: a wall, a room, the goals that are too few.
    pub area: Vec<Square>,
    /// One sentence of at most 78 characters.
    pub text: String,
    pub(crate) sentence: Sentence,
    pub(crate) marks: Marks,
    /// Its first diagram is the sentence and its marks, and its last the lesson.
    pub(crate) account: Vec<Diagram>,
}

impl DeadEnd {
    /// Explains `position`, which must be proven dead. Of `limits` it heeds time and memory. At a
    /// limit it blames the fewest boxes so far, at worst all of them.
    pub(crate) fn find(position: &Position, limits: &Limits, cancel: &Cancel) -> Self {
        if let Some(dead_end) = Self::outside(position) {
            return dead_end;
        }
        // Finding the boxes must leave time for saying what is wrong with them.
        let memory = Memory::default();
        let budget = |fifths| {
            let time = limits.time.map(|time| time / 5 * fifths);
            Budget::new(&Limits { time, nodes: None, ..limits.clone() }, cancel, &memory)
        };
        let (whole, for_blame, maze) = (budget(5), budget(4), &Maze::new(position.board()));
        let meter = &mut Meter::new(&whole);
        let (Ok(inquiry), Some(all)) =
            (&Inquiry::new(position, maze, meter), &State::of(maze, position))
        else {
            return Self::tangled(position, position.boxes().to_vec());
        };
        let (mut narrowing, mut barred) = (Narrowing::new(inquiry, all, meter), None);
        // A stop leaves what has been proven so far.
        _ = blame(inquiry, all, &mut narrowing, &mut barred, &mut Meter::new(&for_blame));
        let by_goals = barred.and_then(|it| Self::of_goals(inquiry, all, &it, meter).ok());
        by_goals.unwrap_or_else(|| Self::of_boxes(inquiry, &narrowing.guilty, meter))
    }

    fn of_boxes(inquiry: &Inquiry, dead: &State, meter: &mut Meter) -> Self {
        let pattern = inquiry.pattern(dead, meter).ok().flatten();
        let pattern = pattern.unwrap_or_else(|| Pattern::tangled(inquiry.squares(&dead.boxes)));
        // A glance may blame fewer boxes than a search that was cut short.
        let named = pattern.marks.blamed.iter().chain(&pattern.marks.others);
        let boxes = inquiry.maze.set_of(named.map(|&square| inquiry.maze.cell(square)));
        let dead = State { boxes, player: dead.player };
        let mut account = Account::new(inquiry, &pattern, &dead);
        // A stop leaves the diagrams made so far.
        _ = account.of_boxes(meter);
        Self::new(inquiry.position, &pattern, account.diagrams)
    }

    fn of_goals(
        inquiry: &Inquiry,
        all: &State,
        barred: &Barred,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let pattern = inquiry.barred_pattern(all, barred, meter)?;
        let barring = State { boxes: barred.boxes.clone(), player: all.player };
        let mut account = Account::new(inquiry, &pattern, &barring);
        _ = account.of_goals(all, meter);
        Ok(Self::new(inquiry.position, &pattern, account.diagrams).blaming_goals())
    }

    /// A box or a goal that walls keep from the player, with no partner on its square.
    fn outside(position: &Position) -> Option<Self> {
        let board = position.board();
        let is_lost = |square: &&Square| {
            !board.is_inside(**square) && board.is_goal(**square) != position.has_box(**square)
        };
        if let Some(&square) = position.boxes().iter().find(is_lost) {
            let marks = Marks { blamed: vec![square], ..Marks::default() };
            let text = sentence![THIS_BOX, " is walled in: you can never get behind it."];
            return Some(Self::new(
                position,
                &Pattern::new(DeadEndKind::Behind, marks, text),
                Vec::new(),
            ));
        }
        let marks = Marks { goals: vec![*board.goals().iter().find(is_lost)?], ..Marks::default() };
        let text = sentence![marked("the marked goal"), " is walled in: no box can reach it."];
        Some(
            Self::new(position, &Pattern::new(DeadEndKind::OutOfReach, marks, text), Vec::new())
                .blaming_goals(),
        )
    }

    fn tangled(position: &Position, boxes: Vec<Square>) -> Self {
        Self::new(position, &Pattern::tangled(boxes), Vec::new())
    }

    fn new(position: &Position, pattern: &Pattern, details: Vec<Diagram>) -> Self {
        let (kind, marks, sentence) = (
            pattern.kind,
            pattern.marks.clone(),
            pattern.sentence.clone().spelled_out(MOST_COLUMNS),
        );
        let joined = |one: &[Square], other: &[Square]| {
            one.iter().chain(other).copied().sorted_unstable().dedup().collect()
        };
        let (boxes, area) =
            (joined(&marks.blamed, &marks.others), joined(&marks.area, &marks.goals));
        let first = Diagram::new(position, marks.clone(), sentence.clone());
        let lesson = Diagram::new(
            position,
            Marks { pushes: Vec::new(), ..marks.clone() },
            kind.lesson().into(),
        );
        let account = [vec![first], details, vec![lesson]].concat();
        let (others, text) = (marks.others.clone(), sentence.to_string());
        Self { kind, boxes, others, goals: Vec::new(), area, text, sentence, marks, account }
    }

    fn blaming_goals(self) -> Self {
        Self { goals: self.marks.goals.clone(), area: self.marks.area.clone(), ..self }
    }
}

/// Narrows the guilty boxes, and while they are many looks for fewer that bar goals.
fn blame(
    inquiry: &Inquiry,
    all: &State,
    narrowing: &mut Narrowing,
    barred: &mut Option<Barred>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    narrowing.quickly(meter)?;
    let guilty = narrowing.guilty.boxes.len();
    if guilty > FEW {
        meter
            .attempt(BARRED_EFFORT, |meter| inquiry.find_barred(all, guilty - 2, barred, meter))?;
    }
    if barred.is_none() {
        narrowing.thoroughly(meter)?;
    }
    Ok(())
}
