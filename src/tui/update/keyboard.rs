//! From a key to an action, and from an action to the screen that takes it.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Effect, Effects, browser, play, review};
use crate::rules::Direction;
use crate::store::{CoachMode, Setting, ThemeName};
use crate::tui::board::Zoom;
use crate::tui::help;
use crate::tui::keys::{Action, Key};
use crate::tui::layout::Layout;
use crate::tui::look::Look;
use crate::tui::model::{Arrow, Model, Screen};

/// Terminals do not tell when a key is let go, but a held one repeats faster than this.
const REPEAT: Duration = Duration::from_millis(100);

pub fn press(model: &mut Model, event: KeyEvent, effects: &mut Effects) {
    if event.kind == KeyEventKind::Release {
        return;
    }
    // Esc and a key that arrive together are reported as Alt with that key.
    if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT {
        press(model, KeyCode::Esc.into(), effects);
    }
    let key = Key::from(event);
    if model.help.is_none() && browser::type_key(model, key) {
        return;
    }
    match model.preferences.keymap.action(key) {
        Some(Action::Move(direction) | Action::Run(direction))
            if is_held_over(model, direction) => {}
        Some(action) => act(model, action, effects),
        None => {}
    }
}

/// Whether this press only repeats a key that has been down since before the level opened.
fn is_held_over(model: &mut Model, direction: Direction) -> bool {
    let at = model.clock.now;
    let repeats = |last: Arrow| last.stale && last.direction == direction && at < last.at + REPEAT;
    let stale = model.last_arrow.is_some_and(repeats);
    model.last_arrow = Some(Arrow { direction, at, stale });
    stale
}

pub fn act(model: &mut Model, action: Action, effects: &mut Effects) {
    if action == Action::Cancel && model.notices.dismiss(model.clock.now) {
        return;
    }
    model.notices.move_on(model.clock.now);
    match action {
        Action::Quit => effects.push(Effect::Quit),
        Action::Suspend => effects.push(Effect::Suspend),
        Action::Theme => next_theme(model, effects),
        _ if model.help.is_some() => read_help(model, action),
        Action::Help => {
            play::pause(model);
            model.help = Some(0);
        }
        Action::CoachMode => next_coach_mode(model, effects),
        Action::ZoomIn | Action::ZoomOut => zoom(model, action == Action::ZoomIn),
        _ => match model.screen {
            Screen::Play => play::act(model, action, effects),
            Screen::Browser(_) => browser::act(model, action, effects),
            Screen::Review(_) => review::act(model, action, effects),
        },
    }
}

/// Scrolls the help. Any other action closes it.
fn read_help(model: &mut Model, action: Action) {
    let lines = match action {
        Action::Move(Direction::Up) => -1,
        Action::Move(Direction::Down) => 1,
        Action::PreviousLevel => -10,
        Action::NextLevel => 10,
        _ => return model.help = None,
    };
    let most = help::lines_out_of_view(model);
    model.help = model.help.map(|scrolled| scrolled.saturating_add_signed(lines).min(most));
}

fn next_theme(model: &mut Model, effects: &mut Effects) {
    let preferences = &mut model.preferences;
    let theme = preferences.settings.theme.next();
    preferences.settings.theme = theme;
    preferences.look = Look::new(&preferences.settings, preferences.terminal);
    effects.push(Effect::Remember(Setting::Theme(theme)));
    model.notices.say(match theme {
        ThemeName::Dark => "Theme: dark.",
        ThemeName::Light => "Theme: light.",
        ThemeName::HighContrast => "Theme: high contrast.",
    });
}

fn next_coach_mode(model: &mut Model, effects: &mut Effects) {
    let mode = model.preferences.settings.coach.next();
    model.preferences.settings.coach = mode;
    model.play.aid = None;
    effects.push(Effect::Remember(Setting::Coach(mode)));
    model.notices.say(match mode {
        CoachMode::Full => "Coach: full. It counts what is left and judges each push.",
        CoachMode::Warnings => "Coach: warnings only. It tells of par and dead ends.",
        CoachMode::Off => "Coach: off. It says nothing until you ask.",
    });
}

fn zoom(model: &mut Model, larger: bool) {
    let Some(now) = Layout::of(model).board().map(|viewport| viewport.zoom) else { return };
    let mut sizes = Zoom::all(&model.preferences.look).iter().copied();
    let next =
        if larger { sizes.find(|&size| size > now) } else { sizes.rfind(|&size| size < now) };
    let Some(next) = next else {
        return model.notices.say(if larger {
            "This is the largest size."
        } else {
            "This is the smallest size."
        });
    };
    // Back at the size that fits, the board follows the window again.
    model.play.zoom = None;
    if Layout::of(model).board().is_some_and(|viewport| viewport.zoom != next) {
        model.play.zoom = Some(next);
    }
}
