//! The review of an attempt, on a board of its own so that the attempt stays as it is.

use std::sync::Arc;

use itertools::Itertools;

use crate::coach::{self, Coach, Diagram, Judged, Mistake, Verdict};
use crate::game::{Game, Harm, MarkedPush};
use crate::rules::{Metric, Move, Position, Push, Pushes};
use crate::session::TrackedGame;
use crate::tui::board::Stage;
use crate::tui::widgets::list::List;

pub struct ReviewScreen {
    /// The attempt, or the moves that led to a mistake that was taken back.
    pub line: Game,
    /// The row of that mistake.
    pub undone: Option<Row>,
    /// What the coach knows of the line.
    pub findings: coach::Review,
    pub metric: Metric,
    /// How many pushes of the line are made in the position under review.
    pub cursor: usize,
    /// The mistakes that stand and those that were taken back, in the order of their numbers.
    pub rows: Vec<Row>,
    pub list: List,
    /// The line as far as the cursor, and then what the player tries.
    pub copy: TrackedGame,
    pub stage: Stage,
    pub mode: Mode,
    pub shows_answer: bool,
    /// The better push and its reasons, once the player has asked for it and the coach has it.
    pub answer: Option<Vec<Diagram>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub judged: Judged,
    /// If it was taken back, the moves that ended in it.
    pub undone: Option<Arc<[Move]>>,
}

impl Row {
    fn taken_back(mistake: &MarkedPush, start: &Position, metric: Metric) -> Option<Self> {
        let mut position = start.clone();
        position.play(mistake.moves.iter().map(|step| step.direction())).ok()?;
        let judged = Judged {
            number: mistake.moves.iter().filter(|step| step.is_push()).count() as u32,
            push: Push { from: position.player(), direction: mistake.moves.last()?.direction() },
            verdict: match mistake.harm {
                Harm::Fatal => Some(Verdict::Fatal),
                Harm::Costs(cost, unit) => (unit == metric).then_some(Verdict::Wastes(cost)),
            },
            detour: 0,
        };
        Some(Self { judged, undone: Some(Arc::clone(&mistake.moves)) })
    }

    /// How many pushes come before it.
    pub fn place(&self) -> usize {
        self.judged.number as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Going through the pushes. While `seeking`, the cursor waits to land on the first mistake.
    Looking { seeking: bool },
    /// Trying to find a better push.
    Trying,
}

impl ReviewScreen {
    pub fn new(attempt: &Game, coach: &Coach) -> Self {
        let taken_back = attempt.taken_back().filter_map(|it| {
            Row::taken_back(it, attempt.start(), coach.metric()).map(|row| (it.lead_up(), row))
        });
        let distinct = taken_back.unique_by(|(lead_up, row)| (*lead_up, row.judged.push));
        Self {
            line: attempt.clone(),
            undone: None,
            findings: coach.review(),
            metric: coach.metric(),
            cursor: attempt.push_list().len(),
            rows: distinct.map(|(_, row)| row).collect(),
            list: List::default(),
            copy: TrackedGame::new(attempt.clone()),
            stage: Stage::default(),
            mode: Mode::Looking { seeking: true },
            shows_answer: false,
            answer: None,
        }
    }

    /// Takes in what the coach, which follows the line, has found.
    pub fn hear(&mut self, coach: &Coach) {
        self.findings = coach.review();
        if self.undone.is_none() {
            let row = |mistake| Row { judged: Judged::from(mistake), undone: None };
            self.rows.retain(|row| row.undone.is_some());
            self.rows.extend(self.findings.mistakes.iter().map(row));
            self.rows.sort_by_key(Row::place);
        }
    }

    /// Shows `attempt` as it stood after `pushes`.
    pub fn look_at_attempt(&mut self, attempt: &Game, pushes: usize) {
        if self.undone.take().is_some() {
            self.line.clone_from(attempt);
            self.shows_answer = false;
        }
        self.look_at(pushes);
    }

    /// Shows the position before the mistake in the row at `index`.
    pub fn look_at_row(&mut self, attempt: &Game, index: usize) {
        let row = self.rows[index].clone();
        let Some(moves) = &row.undone else { return self.look_at_attempt(attempt, row.place()) };
        self.line.clone_from(attempt);
        self.line.go_to(moves, moves.len(), attempt.is_helped());
        self.shows_answer = false;
        self.look_at(row.place());
        self.undone = Some(row);
    }

    /// Shows the line as it stood after `pushes`: just before the next or, where moves count,
    /// before the walk to it.
    pub fn look_at(&mut self, pushes: usize) {
        let pushes = pushes.min(self.line.push_list().len());
        self.shows_answer &= pushes == self.cursor;
        self.answer.take_if(|_| !self.shows_answer);
        self.cursor = pushes;
        self.mode = Mode::Looking { seeking: false };
        self.copy.jump(|game| {
            game.clone_from(&self.line);
            game.rewind_to(Pushes(pushes as u32));
            if self.metric == Metric::Moves {
                game.undo_walk();
            }
            true
        });
    }

    /// Takes back what the player has tried, for another go.
    pub fn retry(&mut self) {
        self.look_at(self.cursor);
        self.mode = Mode::Trying;
    }

    /// The row of the push under review.
    pub fn row_index(&self) -> Option<usize> {
        self.rows.iter().position(|row| match &self.undone {
            Some(undone) => row == undone,
            None => row.undone.is_none() && row.place() == self.cursor,
        })
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        self.findings.mistakes.iter().find(|mistake| mistake.number as usize == self.cursor + 1)
    }

    /// The answer in a sentence.
    pub fn answer(&self) -> Option<&Diagram> {
        self.answer.as_ref()?.first()
    }

    /// The verdict on the push in question: the one tried, or else the line's.
    pub fn verdict_in_question(&self, coach: &Coach) -> Option<Verdict> {
        if self.has_tried() { self.verdict(coach) } else { Some(self.mistake()?.verdict) }
    }

    /// The moves that were walked in vain, if that is all that is wrong with the push in question.
    pub fn mere_detour(&self, coach: &Coach) -> Option<u32> {
        let judged = match self.has_tried() {
            true => coach.verdicts().nth(self.cursor)?,
            false => Judged::from(self.mistake()?),
        };
        judged.is_mere_detour().then_some(judged.detour)
    }

    pub fn is_in_dead_end(&self) -> bool {
        self.findings.counts.get(self.cursor) == Some(&coach::Count::Dead)
    }

    /// Whether there is a costly push or a dead end to explain.
    pub fn has_reason(&self, coach: &Coach) -> bool {
        self.is_in_dead_end()
            || self.verdict_in_question(coach).is_some_and(|verdict| verdict != Verdict::Best)
    }

    /// Whether the player is trying, and has made a push for the coach to judge.
    pub fn has_tried(&self) -> bool {
        self.mode == Mode::Trying && self.copy.game().push_list().len() > self.cursor
    }

    /// The verdict on the push that the player tried.
    pub fn verdict(&self, coach: &Coach) -> Option<Verdict> {
        coach.verdicts().nth(self.cursor).filter(|_| self.has_tried())?.verdict
    }
}
