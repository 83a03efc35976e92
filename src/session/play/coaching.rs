//! Asking the coach for hints, costs and the way back, and keeping it abreast of the game.

use super::ideas::IdeaTour;
use super::{Pace, Play};
use crate::coach::{Activity, Count, Hint, Job, Reply, Standing, Verdict};
use crate::game::Game;
use crate::rules::{Metric, Push, Pushes};
use crate::session::Notices;
use crate::store::CoachMode;
use crate::words;

/// What the player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AidKind {
    /// Asked again, it plays the push.
    Hint,
    GentleHint,
    /// Asked again, it puts them away.
    Costs,
    Rewind,
}

/// What the player has asked the coach for. It is shown, or done, as soon as the coach knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aid {
    Hint {
        gentle: bool,
        /// How many moves the player had made on asking.
        moves: usize,
        /// It holds still, though the coach may find a better one.
        shown: Option<Box<Hint>>,
    },
    Ideas(IdeaTour),
    Costs(Vec<(Push, Option<Verdict>)>),
    Rewind,
}

impl Play {
    /// How much the coach may say now: all, while the player is asking it for an answer.
    pub fn coach_mode(&self) -> CoachMode {
        let is_solving = self.autoplay.as_ref().is_some_and(|auto| !auto.is_replay());
        // Ideas last over many pushes, and must not bring verdicts that the player has turned off.
        let is_asking = !matches!(self.aid, None | Some(Aid::Ideas(_)));
        if is_asking || is_solving { CoachMode::Full } else { self.mode }
    }

    pub fn coach_is_working(&self) -> bool {
        matches!(self.coach.activity(), Activity::Searching { .. } | Activity::Pondering)
    }

    /// The hint on show, and whether it is a gentle one.
    pub fn hint(&self) -> Option<(&Hint, bool)> {
        match &self.aid {
            Some(Aid::Hint { shown: Some(hint), gentle, .. }) => Some((hint, *gentle)),
            _ => None,
        }
    }

    /// Whether the coach has anything to help with. If not, the screen already says why.
    pub fn can_help(&self) -> bool {
        !self.game().is_won() && !self.game().awaits_first_push()
    }

    /// Notes that the player has been shown an answer.
    pub fn mark_helped(&mut self) {
        self.attempt.mark_helped();
    }

    /// Wakes a search that has stopped.
    pub fn wake_coach(&mut self) {
        self.job = self.coach.ask().or(self.job.take());
    }

    pub fn ask(&mut self, kind: AidKind) {
        if !self.can_help() {
            return;
        }
        self.autoplay = None;
        let moves = self.game().moves().len();
        let is_current = |hint: &Hint| self.coach.standing(hint.total) != Standing::Outdated;
        self.aid = match (kind, self.aid.take()) {
            (AidKind::Hint, Some(Aid::Hint { gentle: false, shown: Some(hint), .. }))
                if is_current(&hint) =>
            {
                let push = hint.step.first_push();
                return self.attempt.advance(Pace::Stride, |game| _ = game.push(push));
            }
            (AidKind::Costs, Some(Aid::Costs(_))) => return,
            (AidKind::Costs, _) => Some(Aid::Costs(self.coach.costs())),
            (AidKind::Rewind, _) => Some(Aid::Rewind),
            (AidKind::Hint | AidKind::GentleHint, asked) => {
                let shown = match asked {
                    Some(Aid::Hint { shown, .. }) => shown.filter(|hint| is_current(hint)),
                    _ => None,
                };
                Some(Aid::Hint { gentle: kind == AidKind::GentleHint, moves, shown })
            }
        };
        self.wake_coach();
    }

    pub(in crate::session) fn take_job(&mut self) -> Option<Job> {
        self.job.take()
    }

    pub(in crate::session) fn hear(&mut self, reply: Reply) {
        if self.coach.hear(reply)
            && let Some(Aid::Costs(costs)) = &mut self.aid
        {
            *costs = self.coach.costs();
        }
    }

    /// Tells the coach of the game that the player is making moves in.
    pub(super) fn follow(&mut self, trial: Option<&Game>) {
        let was_dead = self.is_dead_end();
        let job = self.coach.follow(trial.unwrap_or(self.attempt.game()));
        let is_helped = self.game().is_helped();
        match &mut self.aid {
            // The costs were free in the dead end, and must not become help unasked.
            Some(Aid::Costs(_)) if was_dead && job.is_some() && !is_helped => self.aid = None,
            // Where moves count, a mere walk changes the costs.
            Some(Aid::Costs(costs)) => *costs = self.coach.costs(),
            Some(Aid::Ideas(tour)) if job.is_some() && trial.is_none() => {
                let made = self.attempt.game().push_list();
                self.aid = std::mem::take(tour).after(made).map(Aid::Ideas);
            }
            aid if job.is_some() => *aid = None,
            _ => {}
        }
        self.job = job.or(self.job.take());
    }

    /// Does what was asked once the coach knows enough. Only an answer that is shown counts as help,
    /// and none does in a dead end.
    pub(super) fn serve(&mut self, notices: &mut Notices) {
        let made = self.game().moves().len();
        let is_help = match &mut self.aid {
            Some(Aid::Hint { shown, moves, .. }) => {
                // Where moves count, a walk may make another push the best.
                if self.coach.metric() == Metric::Moves && *moves != made {
                    *shown = None;
                    *moves = made;
                }
                if shown.is_none() {
                    *shown = self.coach.hint().map(Box::new);
                }
                shown.is_some() || self.coach.outlook().is_some_and(|it| it.account.len() > 1)
            }
            Some(Aid::Costs(costs)) => costs.iter().any(|(_, verdict)| verdict.is_some()),
            Some(Aid::Rewind) => return self.rewind(notices),
            Some(Aid::Ideas(_)) => return self.serve_idea(),
            None => false,
        };
        if is_help && !self.is_dead_end() {
            self.mark_helped();
        }
    }

    fn rewind(&mut self, notices: &mut Notices) {
        let (made, working) = (self.game().pushes(), self.coach_is_working());
        let remark = match (self.coach.count(), self.coach.rewind_point()) {
            (Some(Count::Exact(_) | Count::Between(..)), _) => {
                "This position can still be solved.".into()
            }
            (Some(Count::Dead), _) if made.0 == 0 => "This level has no solution.".into(),
            // While the coach is at work, it may yet find a later position to go back to.
            (_, Some(point)) if point.sure || !working => {
                self.attempt.jump(|game| game.rewind_to(point.pushes));
                let back = words::pushes(Pushes(made.0 - point.pushes.0));
                let place = match self.coach.count_after(point.pushes.0 as usize).most() {
                    Some(_) if point.sure => "the last position that can be solved.",
                    Some(_) => "a position that can be solved. Later ones may be too.",
                    None => "the start. No solution is known yet.",
                };
                format!("Went back {back}, to {place}")
            }
            _ if working => return,
            _ => "No position of this attempt is known to be solvable.".into(),
        };
        self.aid = None;
        notices.say(remark);
    }
}
