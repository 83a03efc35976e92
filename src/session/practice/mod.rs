//! Practice: a sitting of positions in which to find a best push.
//!
//! `drills` makes them of the player's mistakes and schedules them, and `choosing` picks a sitting.
//! Each position has a game and a coach of its own, so the open level stays as it is.

mod choosing;
pub(super) mod drills;
#[cfg(test)]
mod tests;

pub use choosing::{Chosen, Exercise, choose};

use super::play::TrackedGame;
use super::work::Running;
use crate::coach::{Activity, Coach, Diagram, Job, Reply, Verdict};
use crate::explain::sentence::{THIS_BOX, sentence};
use crate::explain::{self, Marks};
use crate::game::Game;
use crate::rules::Push;
use crate::store::{LevelId, Store};

pub struct Practice {
    /// The task that chooses the positions, until it has.
    choosing: Option<Running>,
    pub chosen: Chosen,
    /// How each position has gone, as far as the one on the board.
    pub scores: Vec<Score>,
    /// The position on the board. There is none before the sitting and after it.
    pub turn: Option<Turn>,
}

/// Only the first answer to a position counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Unanswered,
    Hit,
    Miss,
}

pub struct Turn {
    /// It starts at the position to solve, and has at most one push.
    pub attempt: TrackedGame,
    pub coach: Coach,
    job: Option<Job>,
    /// The push that the player once made here.
    mistake: Option<Push>,
    pub wants_answer: bool,
    /// A best push and its reasons, once the player has asked for it and it is proven.
    pub answer: Option<Vec<Diagram>>,
}

impl Practice {
    pub(super) fn new(choosing: Running) -> Self {
        Self { choosing: Some(choosing), chosen: Chosen::default(), scores: Vec::new(), turn: None }
    }

    pub fn is_choosing(&self) -> bool {
        self.choosing.is_some()
    }

    pub(super) fn begin(&mut self, chosen: Chosen) {
        if self.choosing.take().is_some() {
            self.chosen = chosen;
            self.next();
        }
    }

    /// The exercise on the board.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.turn.as_ref().map(|_| &self.chosen.exercises[self.scores.len() - 1])
    }

    pub fn has_more_due(&self) -> bool {
        self.count(Score::Miss) + self.chosen.left_over > 0
    }

    pub fn count(&self, score: Score) -> usize {
        self.scores.iter().filter(|&&it| it == score).count()
    }

    /// Whether a sitting has ended, so that another may follow.
    pub fn is_over(&self) -> bool {
        self.turn.is_none() && !self.scores.is_empty()
    }

    /// When the first drill that is not due now will be.
    pub fn next_due(&self) -> Option<u64> {
        let drills = self.chosen.exercises.iter().map(|exercise| &exercise.drill);
        let learnt = drills.filter(|drill| drill.hits > 0 && !drill.retired);
        learnt.map(|drill| drill.due).chain(self.chosen.next_due).min()
    }

    /// The level of which the player has asked to see a best push.
    pub(super) fn level_of_answer(&self) -> Option<LevelId> {
        self.turn.as_ref().filter(|turn| turn.wants_answer)?;
        Some(LevelId::of(&self.exercise()?.start))
    }

    /// Goes on to the next position, or to the end. One that got no answer stays due.
    pub fn next(&mut self) {
        self.turn = self.chosen.exercises.get(self.scores.len()).map(Turn::new);
        if self.turn.is_some() {
            self.scores.push(Score::Unanswered);
        }
    }

    /// Keeps the coach abreast of the game, and saves the first answer as soon as it is judged.
    pub(super) fn settle(&mut self, store: &mut Store, now: u64) {
        let Some(turn) = &mut self.turn else { return };
        turn.settle();
        let index = self.scores.len() - 1;
        let is_hit = match turn.verdict() {
            _ if self.scores[index] != Score::Unanswered => return,
            _ if turn.answer.is_some() => false,
            Some(verdict) => verdict == Verdict::Best,
            None => return,
        };
        self.scores[index] = if is_hit { Score::Hit } else { Score::Miss };
        let Exercise { start, name, drill } = &mut self.chosen.exercises[index];
        *drill = drills::answered(drill, is_hit, now);
        store.put_drill(start, name, drill.clone());
    }

    pub(super) fn take_job(&mut self) -> Option<Job> {
        self.turn.as_mut()?.job.take()
    }

    pub(super) fn hear(&mut self, reply: Reply) {
        if let Some(turn) = &mut self.turn {
            turn.coach.hear(reply);
        }
    }
}

impl Turn {
    fn new(exercise: &Exercise) -> Self {
        let position = exercise.drill.position(&exercise.start);
        Self {
            coach: Coach::new(&position, None),
            attempt: TrackedGame::new(Game::new(position)),
            job: None,
            mistake: drills::wrong_push(&exercise.drill, &exercise.start),
            wants_answer: false,
            answer: None,
        }
    }

    pub fn has_pushed(&self) -> bool {
        !self.attempt.game().push_list().is_empty()
    }

    /// The verdict on the player's push, once that is proven.
    pub fn verdict(&self) -> Option<Verdict> {
        self.coach.verdicts().next()?.verdict
    }

    pub fn coach_is_working(&self) -> bool {
        matches!(self.coach.activity(), Activity::Searching { .. } | Activity::Pondering)
    }

    /// Puts the position back, for another try.
    pub fn retry(&mut self) {
        self.attempt.jump(|game| {
            *game = Game::new(game.start().clone());
            true
        });
    }

    pub fn ask_for_answer(&mut self) {
        self.retry();
        self.wants_answer = true;
    }

    /// Why the player's push is best, costly or fatal or, before any push, why the answer is right.
    /// The first diagram is left out where it is on show already.
    pub fn reason(&mut self) -> Option<Vec<Diagram>> {
        let game = self.attempt.game();
        match self.verdict() {
            _ if !self.has_pushed() => Some(Diagram::after_first(self.answer.as_ref()?)),
            Some(Verdict::Best) => {
                let pushes = [game.push_list(), &self.coach.plan()?].concat();
                let account = explain::Hint::new(game.start(), &pushes)?.account;
                Some(self.old_mistake().into_iter().chain(account).collect())
            }
            Some(Verdict::Wastes(_)) => {
                // The reason names a better push.
                self.wants_answer = true;
                self.coach.better_than(0)
            }
            Some(Verdict::Fatal) => Some(Diagram::after_first(&self.coach.dead_end()?.account)),
            None => None,
        }
    }

    fn old_mistake(&self) -> Option<Diagram> {
        let push = self.mistake?;
        let sentence = sentence![
            "here you once pushed ",
            THIS_BOX,
            " ",
            push.direction,
            ", which was a mistake."
        ];
        Some(Diagram::new(self.attempt.game().start(), Marks::route(&[push]), sentence))
    }

    fn settle(&mut self) {
        self.job = self.coach.follow(self.attempt.game()).or(self.job.take());
        let is_proven = self.coach.count().is_some_and(|count| count.is_proven());
        if self.wants_answer && self.answer.is_none() && is_proven && !self.has_pushed() {
            self.answer = self.coach.hint().map(|hint| hint.account);
        }
    }
}
