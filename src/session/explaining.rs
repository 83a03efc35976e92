//! The coach's reasons, as the player asks for them, and which of them count as help.

use super::play::Aid;
use super::state::Session;
use crate::coach::{Count, Diagram, Outlook, Plan, dead_squares};
use crate::rules::Square;
use crate::store::CoachMode;

/// The answer to "why?".
pub enum Reason {
    Account(Vec<Diagram>),
    /// The coach has its account, or soon will.
    DeadEnd,
}

impl Session {
    /// Whether the position is dead, and the coach may say so.
    pub fn announces_dead_end(&self) -> bool {
        self.is_dead_end() && self.coach_mode() != CoachMode::Off
    }

    pub fn is_dead_end(&self) -> bool {
        self.play.coach.count() == Some(Count::Dead)
    }

    /// What a hint says while no solution is known.
    pub fn hinted_outlook(&self) -> Option<&Outlook> {
        let is_asked = matches!(self.play.aid, Some(Aid::Hint { shown: None, .. }));
        self.play.coach.outlook().filter(|_| is_asked)
    }

    /// Whether something on the screen has a reason that [`Self::explain`] would give.
    pub fn has_reason(&self) -> bool {
        let coach = &self.play.coach;
        self.announces_dead_end()
            || self.play.hint().is_some()
            || self.hinted_outlook().is_some_and(|outlook| outlook.account.len() > 1)
            || self.coach_mode() == CoachMode::Full
                && (coach.last_push_was_costly() || coach.cost_of_walk().is_some())
    }

    /// The reason for the dead end, the hint, the step of auto-solve, or the cost of the last walk
    /// or push.
    pub fn explain(&mut self) -> Option<Reason> {
        if self.is_dead_end() {
            return Some(Reason::DeadEnd);
        }
        if let Some(outlook) = self.hinted_outlook() {
            return Some(Reason::Account(outlook.account.clone()));
        }
        let play = &mut self.play;
        let account = match play.hint() {
            Some((hint, _)) => hint.account.clone(),
            None if play.autoplay.as_ref().is_some_and(|auto| !auto.is_replay()) => {
                play.coach.hint()?.account
            }
            None if play.coach.cost_of_walk().is_some() => play.coach.better_than_walk()?,
            None => play.coach.better_than(play.game().push_list().len().checked_sub(1)?)?,
        };
        self.mark_helped();
        Some(Reason::Account(account))
    }

    /// The plan, and what the attempt comes to by it. Until there is one, the outlook is on show.
    pub fn show_plan(&mut self) -> Option<(Plan, u32)> {
        let coach = &mut self.play.coach;
        let plan = coach.steps().zip(coach.total());
        if plan.is_some() || coach.outlook().is_some_and(|outlook| !outlook.order.is_empty()) {
            self.mark_helped();
        }
        plan
    }

    /// Shades the squares from which a lone box reaches no goal, or stops doing so.
    pub fn toggle_dead_squares(&mut self) {
        self.shades_dead_squares ^= true;
        if self.shades_dead_squares {
            self.notices.say(match self.shaded_squares() {
                [] => "Here a lone box can reach a goal from every square.",
                _ => "From the shaded squares, a box can never reach a goal.",
            });
        }
    }

    pub fn shaded_squares(&self) -> &[Square] {
        let find = || dead_squares(self.play.game().start().board());
        if self.shades_dead_squares { self.play.dead_squares.get_or_init(find) } else { &[] }
    }

    /// Whether a win earns stars. Those of a draft would not be kept.
    pub fn has_stars(&self) -> bool {
        !self.play.game().start().is_solved() && !self.is_trying_draft()
    }

    /// Says what help costs, when the first of the sitting has just been taken.
    pub(super) fn tell_price_of_help(&mut self) {
        let is_new = self.play.attempt.take_new_help();
        let has_price = self.has_stars() && !self.play.game().is_won();
        if is_new && has_price && !self.knows_price_of_help && self.notices.remark().is_none() {
            self.knows_price_of_help = true;
            self.notices
                .say("Help costs stars: this try can earn only one. A restart is a new try.");
        }
    }
}
