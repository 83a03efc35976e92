//! Asking the coach for hints, costs and the way back, and keeping it abreast of the game.

use super::play::Aid;
use super::state::Session;
use super::tracked::Gait;
use super::work::Request;
use crate::coach::{Count, Reply};
use crate::game::Game;
use crate::rules::Pushes;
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
        let play = &mut self.play;
        play.coach.count_in(self.settings.metric);
        let job = play.coach.follow(trial.unwrap_or(play.attempt.game()));
        match &mut play.aid {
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
        play.aid = match (question, play.aid.take(), play.coach.hint()) {
            (Question::Hint, Some(Aid::Hint { gentle: false, .. }), Some(hint)) => {
                return play.attempt.advance(Gait::Stride, |game| _ = game.push(hint.push));
            }
            (Question::Costs, Some(Aid::Costs(_)), _) => return,
            (Question::Costs, ..) => Some(Aid::Costs(play.coach.costs())),
            (Question::Rewind, ..) => Some(Aid::Rewind),
            _ => Some(Aid::Hint { gentle: question == Question::GentleHint, moves }),
        };
        self.wake_coach();
    }

    /// Does what was asked once the coach knows enough. Only an answer that is shown counts as help.
    pub(super) fn serve(&mut self) {
        let play = &mut self.play;
        match &play.aid {
            Some(Aid::Hint { .. }) if play.coach.hint().is_some() => play.attempt.mark_helped(),
            Some(Aid::Costs(costs)) if costs.iter().any(|(_, verdict)| verdict.is_some()) => {
                play.attempt.mark_helped()
            }
            Some(Aid::Rewind) => self.rewind(),
            _ => {}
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
