//! The review of an attempt, on a board of its own so that the attempt stays as it is.

use crate::coach::{self, Coach, Diagram, Judged, Mistake, Verdict};
use crate::game::Game;
use crate::rules::{Metric, Pushes};
use crate::session::TrackedGame;
use crate::tui::board::Stage;
use crate::tui::widgets::list::List;

pub struct Review {
    /// What the coach knows of the attempt.
    pub findings: coach::Review,
    pub metric: Metric,
    /// How many pushes of the attempt are made in the position under review.
    pub cursor: usize,
    pub mistakes: List,
    /// The attempt as far as the cursor, and then what the player tries.
    pub copy: TrackedGame,
    pub stage: Stage,
    pub mode: Mode,
    pub shows_answer: bool,
    /// The better push and its reasons, once the player has asked for it and the coach has it.
    pub answer: Option<Vec<Diagram>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Going through the pushes. While `seeking`, the cursor waits to land on the first mistake.
    Looking { seeking: bool },
    /// Trying to find a better push.
    Trying,
}

impl Review {
    pub fn new(attempt: &Game, coach: &Coach) -> Self {
        Self {
            findings: coach.review(),
            metric: coach.metric(),
            cursor: attempt.push_list().len(),
            mistakes: List::default(),
            copy: TrackedGame::new(attempt.clone()),
            stage: Stage::default(),
            mode: Mode::Looking { seeking: true },
            shows_answer: false,
            answer: None,
        }
    }

    /// Shows `attempt` as it stood after `pushes`: just before the next or, where moves count,
    /// before the walk to it.
    pub fn look_at(&mut self, attempt: &Game, pushes: usize) {
        let pushes = pushes.min(attempt.push_list().len());
        self.shows_answer &= pushes == self.cursor;
        self.answer.take_if(|_| !self.shows_answer);
        self.cursor = pushes;
        self.mode = Mode::Looking { seeking: false };
        self.copy.jump(|game| {
            game.clone_from(attempt);
            game.rewind_to(Pushes(pushes as u32));
            if self.metric == Metric::Moves {
                game.undo_walk();
            }
            true
        });
    }

    /// Takes back what the player has tried, for another go.
    pub fn retry(&mut self, attempt: &Game) {
        self.look_at(attempt, self.cursor);
        self.mode = Mode::Trying;
    }

    /// The place in the list of mistakes of the push under review.
    pub fn mistake_index(&self) -> Option<usize> {
        self.findings.mistakes.iter().position(|mistake| mistake.number as usize == self.cursor + 1)
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake_index().map(|index| &self.findings.mistakes[index])
    }

    /// The answer in a sentence.
    pub fn answer(&self) -> Option<&Diagram> {
        self.answer.as_ref()?.first()
    }

    /// The verdict on the push in question: the one tried, or else the attempt's.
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
