//! Asking the coach for hints, costs and the way back, and keeping it abreast of the game.

use super::play::Aid;
use super::state::Session;
use super::tracked::Gait;
use super::work::Request;
use crate::coach::{Count, Hint, Reply, Standing};
use crate::game::Game;
use crate::rules::{Metric, Pushes};
use crate::words;

/// What the player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Asked again, it plays the push.
    Hint,
    GentleHint,
    /// Asked again, it puts them away.
    Costs,
    Rewind,
}

impl Session {
    /// Tells the coach of the game that the player is making moves in.
    pub(super) fn follow(&mut self, trial: Option<&Game>) {
        let was_dead = self.is_dead_end();
        let play = &mut self.play;
        play.coach.count_in(self.settings.metric);
        let job = play.coach.follow(trial.unwrap_or(play.attempt.game()));
        let is_helped = play.game().is_helped();
        match &mut play.aid {
            // They were free in the dead end, and must not become help unasked.
            Some(Aid::Costs(_)) if was_dead && job.is_some() && !is_helped => play.aid = None,
            // In moves, a mere walk changes the costs.
            Some(Aid::Costs(costs)) => *costs = play.coach.costs(),
            aid if job.is_some() => *aid = None,
            _ => {}
        }
        self.requests.extend(job.map(|job| Request::Analyse(job.into())));
    }

    pub(super) fn hear_analyst(&mut self, reply: Reply) {
        if self.play.coach.hear(reply)
            && let Some(Aid::Costs(costs)) = &mut self.play.aid
        {
            *costs = self.play.coach.costs();
        }
    }

    /// Wakes a search that has stopped.
    pub fn wake_coach(&mut self) {
        self.requests.extend(self.play.coach.ask().map(|job| Request::Analyse(job.into())));
    }

    /// Whether the coach has anything to help with. If not, the screen already says why.
    pub fn can_help(&self) -> bool {
        let game = self.play.game();
        !game.is_won() && !game.awaits_first_push()
    }

    pub fn ask(&mut self, question: Question) {
        if !self.can_help() {
            return;
        }
        let play = &mut self.play;
        play.autoplay = None;
        let moves = play.game().moves().len();
        let is_current = |hint: &Hint| play.coach.standing(hint.total) != Standing::Outdated;
        play.aid = match (question, play.aid.take()) {
            (Question::Hint, Some(Aid::Hint { gentle: false, shown: Some(hint), .. }))
                if is_current(&hint) =>
            {
                let push = hint.step.first_push();
                return play.attempt.advance(Gait::Stride, |game| _ = game.push(push));
            }
            (Question::Costs, Some(Aid::Costs(_))) => return,
            (Question::Costs, _) => Some(Aid::Costs(play.coach.costs())),
            (Question::Rewind, _) => Some(Aid::Rewind),
            (_, asked) => {
                let shown = match asked {
                    Some(Aid::Hint { shown, .. }) => shown.filter(|hint| is_current(hint)),
                    _ => None,
                };
                Some(Aid::Hint { gentle: question == Question::GentleHint, moves, shown })
            }
        };
        self.wake_coach();
    }

    /// Does what was asked once the coach knows enough. Only an answer that is shown counts as help,
    /// and none does in a dead end.
    pub(super) fn serve(&mut self) {
        let (is_dead, play) = (self.is_dead_end(), &mut self.play);
        let made = play.attempt.game().moves().len();
        let is_help = match &mut play.aid {
            Some(Aid::Hint { shown, moves, .. }) => {
                // Where moves count, a walk may make another push the best.
                if play.coach.metric() == Metric::Moves && *moves != made {
                    (*shown, *moves) = (None, made);
                }
                if shown.is_none() {
                    *shown = play.coach.hint().map(Box::new);
                }
                shown.is_some() || play.coach.outlook().is_some_and(|it| it.account.len() > 1)
            }
            Some(Aid::Costs(costs)) => costs.iter().any(|(_, verdict)| verdict.is_some()),
            Some(Aid::Rewind) => return self.rewind(),
            None => false,
        };
        if is_help && !is_dead {
            play.attempt.mark_helped();
        }
    }

    fn rewind(&mut self) {
        let play = &mut self.play;
        let (made, working) = (play.game().pushes(), play.coach_is_working());
        let remark = match (play.coach.count(), play.coach.rewind_point()) {
            (Some(Count::Exact(_) | Count::Between(..)), _) => {
                "This position can still be solved.".into()
            }
            (Some(Count::Dead), _) if made.0 == 0 => "This level has no solution.".into(),
            // While the coach is at work, it may yet find a later position to go back to.
            (_, Some(point)) if point.sure || !working => {
                play.attempt.jump(|game| game.rewind_to(point.pushes));
                let back = words::pushes(Pushes(made.0 - point.pushes.0));
                let place = match play.coach.count_after(point.pushes.0 as usize).most() {
                    Some(_) if point.sure => "the last position that can be solved.",
                    Some(_) => "a position that can be solved. Later ones may be too.",
                    None => "the start. No solution is known yet.",
                };
                format!("Went back {back}, to {place}")
            }
            _ if working => return,
            _ => "No position of this attempt is known to be solvable.".into(),
        };
        play.aid = None;
        self.notices.say(remark);
    }
}
