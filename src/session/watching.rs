//! Auto-solve and replay: starting, pausing, stepping, and the move that is due.

use super::autoplay::{Autoplay, State};
use super::play::Aid;
use super::solutions::{Finder, Listed};
use super::state::Session;
use super::tracked::Gait;
use crate::coach::Count;
use crate::game::Game;
use crate::store::{Setting, Settings};

impl Session {
    pub fn toggle_auto_solve(&mut self) {
        let paused = self.play.autoplay.as_ref().is_none_or(|auto| auto.state == State::Paused);
        self.set_autoplay(if paused { State::Waiting } else { State::Paused });
    }

    fn set_autoplay(&mut self, state: State) {
        if self.play.autoplay.is_none() && !self.can_help() {
            return;
        }
        self.play.aid = None;
        self.play.autoplay.get_or_insert_with(|| Autoplay::solving(state)).state = state;
        self.wake_coach();
    }

    /// Plays a stored solution after a restart, so that undo brings the attempt back.
    pub fn replay(&mut self) {
        let play = &self.play;
        let Some(solution) =
            play.replayable(&self.store).filter(|solution| solution.pushes().0 > 0)
        else {
            return self.notices.say("This level has no stored solution to replay.");
        };
        let is_own = self.own_solutions().contains(&solution);
        let finder = if is_own { Finder::Player } else { Finder::File };
        self.replay_listed(&Listed { finder, solution });
    }

    /// One push on, through the history or the solution being watched. It never begins an
    /// auto-solve, which would be help that the player did not ask for.
    pub fn push_on(&mut self) {
        if self.play.autoplay.is_some() {
            self.set_autoplay(State::Stepping);
        } else if !self.play.attempt.jump(Game::redo_push) {
            self.notices.say("There is no push to redo.");
        }
    }

    pub fn push_back(&mut self) {
        self.pause();
        // Going further would undo a restart, and leave the solution behind.
        self.play.attempt.jump(|game| !game.moves().is_empty() && game.undo_push());
    }

    /// Holds an auto-solve while the board is out of sight.
    pub fn pause(&mut self) {
        if let Some(autoplay) = &mut self.play.autoplay {
            autoplay.state = State::Paused;
        }
    }

    pub fn change_speed(&mut self, by: i8) {
        let (slowest, fastest) = Settings::SPEEDS.into_inner();
        let speed = self.settings.speed.saturating_add_signed(by).clamp(slowest, fastest);
        self.choose(Setting::Speed(speed));
        self.notices.say(format!("Auto-solve speed: {speed} of {fastest}."));
    }

    /// Makes the move that is due, if one is.
    pub(super) fn make_due_move(&mut self) {
        let (play, now) = (&mut self.play, self.clock.now);
        let Some(autoplay) = &mut play.autoplay else { return };
        let game = play.attempt.game();
        if !autoplay.is_replay()
            && (game.awaits_first_push() || play.coach.count() == Some(Count::Dead))
        {
            // Asking for a hint makes the coach explain, in any mode.
            play.aid = Some(Aid::Hint { gentle: false, moves: game.moves().len(), shown: None });
            return play.autoplay = None;
        }
        autoplay.consult(&mut play.coach, game);
        if autoplay.state == State::Paused || autoplay.due().is_some_and(|due| now < due) {
            return;
        }
        let (mut steps, mut gait) = (autoplay.next_steps(game), Gait::Stride);
        autoplay.state = match autoplay.state {
            State::Stepping if steps.is_empty() => return,
            _ if steps.is_empty() => return autoplay.state = State::Waiting,
            State::Stepping => State::Paused,
            _ => {
                steps.truncate(1);
                let interval = Autoplay::interval(self.settings.speed);
                gait = Gait::Timed(interval);
                State::Running(now + interval)
            }
        };
        if autoplay.is_help {
            play.attempt.mark_helped();
        }
        play.attempt.advance(gait, |game| _ = game.play(steps));
    }
}
