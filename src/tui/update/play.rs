//! The keys of the play screen, and the saving of what they change.

use std::time::Duration;

use super::{Effects, autoplay, browser, clipboard, coaching, levels, review};
use crate::coach::Par;
use crate::game::Game;
use crate::store::LevelName;
use crate::tui::keys::Action;
use crate::tui::model::{Aid, AutoplayState, Model, Screen, Way, Win};

/// How long a single step slides.
pub const STEP: Duration = Duration::from_millis(80);
/// How long each step of a longer way slides.
pub const STRIDE: Duration = Duration::from_millis(45);
const AT_ONCE: Duration = Duration::ZERO;

pub fn act(model: &mut Model, action: Action, effects: &mut Effects) {
    match action {
        Action::Move(_) | Action::Run(_) => walk(model, action),
        Action::Undo => travel(model, Way::Back, STRIDE, Game::undo),
        Action::UndoPush => travel(model, Way::Back, STRIDE, Game::undo_push),
        Action::Redo => travel(model, Way::On, STRIDE, Game::redo),
        Action::First => travel(model, Way::Back, AT_ONCE, Game::undo_all),
        Action::Last => travel(model, Way::On, AT_ONCE, Game::redo_all),
        Action::Restart => {
            model.play.aid = None;
            travel(model, Way::Back, AT_ONCE, Game::restart);
        }
        Action::Hint | Action::GentleHint | Action::Costs | Action::Rewind => {
            coaching::ask(model, action, effects);
        }
        Action::AutoSolve => autoplay::toggle(model, effects),
        Action::Replay => autoplay::replay(model),
        Action::Faster => autoplay::change_speed(model, 1, effects),
        Action::Slower => autoplay::change_speed(model, -1, effects),
        Action::PushOn => autoplay::push_on(model, effects),
        Action::PushBack => autoplay::push_back(model),
        Action::Review => review::open(model, effects),
        Action::PreviousLevel => levels::previous(model, effects),
        Action::NextLevel => levels::next(model, effects),
        Action::NextUnsolved => levels::next_unsolved(model, effects),
        Action::Confirm if model.play.win.is_some() => levels::go_on(model, effects),
        Action::Browse => browser::open(model, effects),
        Action::Search => {
            browser::open(model, effects);
            browser::act(model, action, effects);
        }
        Action::Copy => clipboard::copy(model, effects),
        Action::Cancel => cancel(model),
        _ => {}
    }
}

/// Takes the step, or the run, that `action` asks for on the board in view.
pub fn walk(model: &mut Model, action: Action) {
    match action {
        Action::Move(direction) => take_over(model, STEP, |game| _ = game.step(direction)),
        Action::Run(direction) => take_over(model, STRIDE, |game| _ = game.run(direction)),
        _ => {}
    }
}

/// The player's own moves, which end an auto-solve and the wait for a new level.
pub fn take_over(model: &mut Model, pace: Duration, play: impl FnOnce(&mut Game)) {
    model.play.autoplay = None;
    if !model.stage().game().is_won() {
        model.orders.awaited = None;
        slide(model, pace, play);
    }
}

/// Makes moves on the board in view, and animates them if the settings allow.
pub fn slide(model: &mut Model, pace: Duration, play: impl FnOnce(&mut Game)) {
    glide(model, Way::On, pace, |game| {
        let before = game.moves().len();
        play(game);
        game.moves().len() != before
    });
}

fn glide(
    model: &mut Model,
    way: Way,
    pace: Duration,
    change: impl FnOnce(&mut Game) -> bool,
) -> bool {
    let pace = if model.preferences.settings.animate { pace } else { AT_ONCE };
    let now = model.clock.now;
    model.stage_mut().glide(way, now, pace, change)
}

/// Goes through the history.
fn travel(model: &mut Model, way: Way, pace: Duration, change: impl FnOnce(&mut Game) -> bool) {
    model.play.autoplay = None;
    if glide(model, way, pace, change) && model.play.game().is_won() {
        // It may have come straight from the win of another try.
        model.play.win = None;
    }
}

/// Holds an auto-solve while the board is out of sight.
pub fn pause(model: &mut Model) {
    if let Some(autoplay) = &mut model.play.autoplay {
        autoplay.state = AutoplayState::Paused;
    }
}

/// Shows `screen` in the place of the game, which is left at rest.
pub fn leave_for(model: &mut Model, screen: Screen) {
    model.play.autoplay = None;
    model.play.aid.take_if(|aid| !matches!(aid, Aid::Costs(_)));
    model.orders.awaited = None;
    model.screen = screen;
}

fn cancel(model: &mut Model) {
    let play = &mut model.play;
    (play.aid, play.autoplay, play.stage.selection) = (None, None, None);
    model.orders.awaited = None;
    if let Some(win) = &mut play.win {
        win.dismissed = true;
    }
}

/// Hands a changed game, and a newly proven par, to the store, and notes a win.
pub fn save(model: &mut Model) {
    let play = &mut model.play;
    if let Some(Par::Proven(par)) = play.coach.par()
        && model.store.summary(play.id).par != Some(par)
    {
        model.store.save_par(play.game().start(), par);
    }
    if !play.stage.take_change() {
        return;
    }
    if play.win.is_some() && play.game().is_won() {
        // Only the help mark is new, and help that comes after a win had no part in it.
        return model.store.save_attempt(play.game());
    }
    let name = LevelName {
        pack: model.shelves[play.spot.shelf].pack.title.clone(),
        title: model.shelves.level(play.spot).title.clone(),
    };
    let (game, before) = (play.stage.game(), model.store.summary(play.id));
    let helped = game.is_helped();
    let solved_before = if helped { before.helped } else { before.own }.is_some();
    let new_best = model.store.save_game(game, &name) && solved_before;
    if game.is_won() != play.win.is_some() {
        play.win = game.is_won().then_some(Win { helped, new_best, dismissed: false });
        if let Some(solution) = game.solution() {
            play.coach.offer(&solution);
            (play.aid, play.autoplay) = (None, None);
        }
        levels::save_place(model);
    }
}
