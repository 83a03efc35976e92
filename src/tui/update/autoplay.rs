//! Auto-solve and replay: starting, pausing, stepping, and the move that is due.

use super::play::{STRIDE, slide};
use super::{Effect, Effects, coaching};
use crate::coach::Count;
use crate::game::Game;
use crate::store::{Setting, Settings};
use crate::tui::model::{Aid, Autoplay, AutoplayState as State, Model};

pub fn toggle(model: &mut Model, effects: &mut Effects) {
    let paused = model.play.autoplay.as_ref().is_none_or(|auto| auto.state == State::Paused);
    set(model, if paused { State::Waiting } else { State::Paused }, effects);
}

fn set(model: &mut Model, state: State, effects: &mut Effects) {
    if model.play.autoplay.is_none() && !coaching::can_help(model) {
        return;
    }
    (model.play.aid, model.play.stage.selection) = (None, None);
    model.play.autoplay.get_or_insert_with(|| Autoplay::solving(state)).state = state;
    coaching::wake(model, effects);
}

/// Plays a stored solution after a restart, so that undo brings the attempt back.
pub fn replay(model: &mut Model) {
    let play = &mut model.play;
    let Some(solution) = play.replayable(&model.store).filter(|solution| solution.pushes().0 > 0)
    else {
        return model.notices.say("This level has no stored solution to replay.");
    };
    play.stage.jump(Game::restart);
    (play.aid, play.win) = (None, None);
    play.autoplay = Some(Autoplay::replaying(solution));
}

/// One push on: through the history if there is any ahead, and else by the solution.
pub fn push_on(model: &mut Model, effects: &mut Effects) {
    if model.play.autoplay.is_some() || !model.play.stage.jump(Game::redo_push) {
        set(model, State::Stepping, effects);
    }
}

pub fn push_back(model: &mut Model) {
    super::play::pause(model);
    // Going further would undo a restart, and leave the solution behind.
    model.play.stage.jump(|game| !game.moves().is_empty() && game.undo_push());
}

pub fn change_speed(model: &mut Model, by: i8, effects: &mut Effects) {
    let (slowest, fastest) = Settings::SPEEDS.into_inner();
    let settings = &mut model.preferences.settings;
    settings.speed = settings.speed.saturating_add_signed(by).clamp(slowest, fastest);
    effects.push(Effect::Remember(Setting::Speed(settings.speed)));
    if model.play.autoplay.is_none() {
        model.notices.say(format!("Auto-solve speed: {} of {fastest}.", settings.speed));
    }
}

/// Makes the move that is due, if one is.
pub fn advance(model: &mut Model) {
    let (play, now) = (&mut model.play, model.clock.now);
    let Some(autoplay) = &mut play.autoplay else { return };
    let game = play.stage.game();
    if !autoplay.is_replay()
        && (game.awaits_first_push() || play.coach.count() == Some(Count::Dead))
    {
        // Asking for a hint makes the coach explain, in any mode.
        play.aid = Some(Aid::Hint { gentle: false, moves: game.moves().len() });
        return play.autoplay = None;
    }
    autoplay.consult(&play.coach, game);
    if autoplay.state == State::Paused || autoplay.due().is_some_and(|due| now < due) {
        return;
    }
    let (mut steps, mut pace) = (autoplay.next_steps(game), STRIDE);
    autoplay.state = match autoplay.state {
        State::Stepping if steps.is_empty() => return,
        _ if steps.is_empty() => return autoplay.state = State::Waiting,
        State::Stepping => State::Paused,
        _ => {
            steps.truncate(1);
            pace = Autoplay::interval(model.preferences.settings.speed);
            State::Running(now + pace)
        }
    };
    play.stage.mark_helped();
    slide(model, pace, |game| _ = game.play(steps));
}
