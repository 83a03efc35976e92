//! The keys that do the same on every screen.

use super::board::Zoom;
use super::context::{Context, Effect};
use super::keys::{Action, Group, Topic, row};
use super::look::Look;
use super::screen::Screen;
use crate::rules::{Metric, Orientation};
use crate::store::{CoachMode, Setting, ThemeName};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Coach, only_on: &[], rows: &[
        row(Action::CoachMode,     "coach",          "c",               "more or less coaching"),
        row(Action::Metric,        "metric",         "m",               "count moves or pushes"),
    ] },
    Group { topic: Topic::Screen, only_on: &[], rows: &[
        row(Action::ZoomIn,        "zoom-in",        "i",               "zoom in, out"),
        row(Action::ZoomOut,       "zoom-out",       "I",               ""),
        row(Action::TurnView,      "turn",           "T",               "turn, mirror the view"),
        row(Action::MirrorView,    "mirror",         "F",               ""),
        row(Action::Theme,         "theme",          "t",               "theme"),
        row(Action::Commands,      "commands",       ":",               "any action by name"),
        row(Action::Help,          "help",           "? f1",            "help"),
        row(Action::Cancel,        "cancel",         "esc",             "close, cancel"),
        row(Action::Suspend,       "suspend",        "ctrl-z",          "suspend"),
        row(Action::Quit,          "quit",           "q ctrl-c",        "quit"),
    ] },
];

/// Does `action` if it is global, with `top` in view.
pub fn act(action: Action, top: &dyn Screen, cx: &mut Context) {
    match action {
        Action::Quit => cx.effects.push(Effect::Quit),
        Action::Suspend => cx.effects.push(Effect::Suspend),
        Action::Theme => next_theme(cx),
        Action::CoachMode => next_coach_mode(cx),
        Action::Metric => other_metric(cx),
        Action::TurnView => orient(Orientation::CLOCKWISE, cx),
        Action::MirrorView => orient(Orientation::MIRRORED, cx),
        Action::ZoomIn | Action::ZoomOut => zoom(action == Action::ZoomIn, top, cx),
        _ => {}
    }
}

fn orient(change: Orientation, cx: &mut Context) {
    cx.view = cx.view.then(change);
    if cx.view == Orientation::SAME {
        cx.session.notices.say("The level is seen as it was made.");
    }
}

fn next_theme(cx: &mut Context) {
    let theme = cx.session.settings.theme.next();
    cx.session.choose(Setting::Theme(theme));
    cx.look = Look::new(&cx.session.settings, cx.terminal);
    cx.session.notices.say(match theme {
        ThemeName::Dark => "Theme: dark.",
        ThemeName::Light => "Theme: light.",
        ThemeName::HighContrast => "Theme: high contrast.",
    });
}

fn next_coach_mode(cx: &mut Context) {
    let mode = cx.session.settings.coach.next();
    cx.session.choose(Setting::Coach(mode));
    cx.session.notices.say(match mode {
        CoachMode::Full => "Coach: full. It counts what is left and judges each push.",
        CoachMode::Warnings => "Coach: warnings only. It shows par and warns of dead ends.",
        CoachMode::Off => "Coach: off. It says nothing until you ask.",
    });
}

fn other_metric(cx: &mut Context) {
    let (metric, notice) = match cx.session.settings.metric {
        Metric::Pushes => (Metric::Moves, "The coach counts moves. Stars still go by pushes."),
        Metric::Moves => (Metric::Pushes, "The coach counts pushes."),
    };
    cx.session.choose(Setting::Metric(metric));
    cx.session.notices.say(notice);
}

fn zoom(larger: bool, top: &dyn Screen, cx: &mut Context) {
    let Some(now) = top.board(cx).map(|viewport| viewport.zoom) else { return };
    let chosen = cx.zoom.take();
    let fitting = top.board(cx).map(|viewport| viewport.zoom);
    let sizes = Zoom::all(&cx.look).into_iter().chain(fitting);
    let next = match larger {
        true => sizes.filter(|&size| size > now).min(),
        false => sizes.filter(|&size| size < now).max(),
    };
    // Back at the size that fits, the board follows the window again.
    cx.zoom = next.or(chosen).filter(|&size| Some(size) != fitting);
    if next.is_none() {
        let end = if larger { "largest" } else { "smallest" };
        cx.session.notices.say(format!("This is the {end} size."));
    }
}
