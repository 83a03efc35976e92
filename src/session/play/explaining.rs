//! The coach's reasons, as the player asks for them, and which of them count as help.

use super::{Aid, Play};
use crate::coach::{Count, Diagram, Outlook, Plan, dead_squares};
use crate::explain::PlanStage;
use crate::rules::Square;
use crate::store::CoachMode;

/// The answer to "why?". It does not repeat the caption.
pub enum Reason {
    Account(Vec<Diagram>),
    /// The coach has its account, or soon will.
    DeadEnd,
}

impl Play {
    /// Whether the position is dead, and the coach may say so.
    pub fn announces_dead_end(&self) -> bool {
        self.is_dead_end() && self.coach_mode() != CoachMode::Off
    }

    pub fn is_dead_end(&self) -> bool {
        self.coach.count() == Some(Count::Dead)
    }

    /// What a hint says while no solution is known.
    pub fn hinted_outlook(&self) -> Option<&Outlook> {
        let is_asked = matches!(self.aid, Some(Aid::Hint { shown: None, .. }));
        self.coach.outlook().filter(|_| is_asked)
    }

    /// Whether something on the screen has a reason that [`Self::explain`] would give.
    pub fn has_reason(&self) -> bool {
        let coach = &self.coach;
        self.announces_dead_end()
            || self.hint().is_some()
            || self.idea().is_some()
            || self.hinted_outlook().is_some_and(|outlook| outlook.account.len() > 1)
            || self.coach_mode() == CoachMode::Full
                && (coach.last_push_was_costly() || coach.cost_of_walk().is_some())
    }

    /// The reason for the dead end, the idea, the hint, the step of auto-solve, or the cost of the
    /// last walk or push.
    pub fn explain(&mut self) -> Option<Reason> {
        if self.is_dead_end() {
            return Some(Reason::DeadEnd);
        }
        if let Some(idea) = self.idea() {
            return Some(Reason::Account(Diagram::after_first(&idea.account)));
        }
        if let Some(outlook) = self.hinted_outlook() {
            return Some(Reason::Account(Diagram::after_first(&outlook.account)));
        }
        let account = match self.hint() {
            Some((hint, _)) => Diagram::after_first(&hint.account),
            None if self.autoplay.as_ref().is_some_and(|auto| !auto.is_replay()) => {
                Diagram::after_first(&self.coach.hint()?.account)
            }
            None if self.coach_mode() != CoachMode::Full => return None,
            None if self.coach.cost_of_walk().is_some() => self.coach.better_than_walk()?,
            None => self.coach.better_than(self.game().push_list().len().checked_sub(1)?)?,
        };
        self.mark_helped();
        Some(Reason::Account(account))
    }

    /// The plan's stages, which end at the ideas that are known by now. It asks for the rest.
    pub fn stages_of(&mut self, plan: &Plan) -> Vec<PlanStage> {
        self.want_ideas();
        plan.stages(self.coach.ideas())
    }

    /// The plan, and what the attempt comes to by it. Until there is one, the outlook is on show.
    pub fn show_plan(&mut self) -> Option<(Plan, u32)> {
        let plan = self.coach.steps().zip(self.coach.total());
        if plan.is_some() || self.coach.outlook().is_some_and(|outlook| !outlook.order.is_empty()) {
            self.mark_helped();
        }
        plan
    }

    /// The squares from which a lone box reaches no goal.
    pub fn dead_squares(&self) -> &[Square] {
        self.dead_squares.get_or_init(|| dead_squares(self.game().start().board()))
    }
}
