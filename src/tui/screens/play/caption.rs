//! What the line under the board says in play.

use unicode_width::UnicodeWidthStr;

use super::coaching;
use super::layout::{Layout, Panel, win_on_show};
use super::{sending, win};
use crate::coach::Verdict;
use crate::explain::sentence::{Span, sentence};
use crate::picture::Ink;
use crate::rules::Push;
use crate::session::{Aid, Autoplay, AutoplayState, TourStop};
use crate::store::{CoachMode, Settings};
use crate::tui::board::{Stage, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::sentence::sentence;
use crate::tui::widgets::caption::{Caption, labelled, meeting, plain, stacked};

pub fn choose(stage: &Stage, cx: &Context) -> Option<Caption> {
    let (play, game) = (&cx.session.play, cx.session.play.game());
    let told = coaching::telling(stage, play)
        .and_then(|told| sentence(told.label, &told.sentence, &told.marks, cx));
    if let Some(autoplay) = &play.autoplay {
        return told.or_else(|| watching(cx, autoplay));
    }
    if let Some(advice) = sending::advice(stage, cx) {
        return plain(advice);
    }
    if game.awaits_first_push() {
        return plain("This level starts solved: move a box, then put everything back.");
    }
    match &play.aid {
        Some(Aid::Rewind) => plain("Looking for the last position that can be solved…"),
        _ if cx.session.play.announces_dead_end() => dead_end(told, cx),
        Some(Aid::Hint { .. }) => told.or_else(|| labelled("Hint", Ink::Mark, no_solution_yet(cx))),
        Some(Aid::Ideas(_)) => told.or_else(|| no_idea(cx)),
        Some(Aid::Costs(all)) => costs(all, Layout::of(stage, cx).board.zoom),
        None => None,
    }
}

/// What is said when nothing else is.
pub fn idle(stage: &Stage, cx: &Context) -> Option<Caption> {
    if cx.session.play.win.is_none() {
        return meeting(&cx.session, &cx.keymap).or_else(|| introduction(cx));
    }
    let has_no_card = matches!(Layout::of(stage, cx).panel, Panel::Folded(_));
    plain(win::remark(win_on_show(stage, &cx.session.play).filter(|_| has_no_card)?, cx))
}

/// The lesson of the chapter that this level opens, or else the level's own comment.
pub fn introduction(cx: &Context) -> Option<Caption> {
    let play = &cx.session.play;
    let opened = play.chapter().filter(|chapter| chapter.levels.start == play.address.level);
    opened.map_or_else(|| comment(cx), |chapter| labelled("Lesson", Ink::Gold, chapter.lesson))
}

fn dead_end(reason: Option<Caption>, cx: &Context) -> Option<Caption> {
    let play = &cx.session.play;
    let asked = matches!(play.aid, Some(Aid::Hint { .. })) && play.coach.rewind_point().is_some();
    let way_back =
        sentence!["No hint: ", Span::Key(cx.keymap.label(Action::Rewind)), " goes back."];
    let way_back = || sentence(("", Ink::Text), &way_back, &Default::default(), cx);
    let bare = || labelled("Dead end", Ink::Danger, "There is no solution from here.");
    stacked(asked.then(way_back).flatten(), reason.or_else(bare))
}

fn no_idea(cx: &Context) -> Option<Caption> {
    let key = cx.keymap.label(Action::GentleHint);
    let text = match cx.session.play.idea_stop()? {
        (TourStop::NoneLeft, has_seen_any) => {
            let end = if has_seen_any { "That was the last" } else { "None is proven here" };
            format!("{end}. {key} again names a box to move, and costs stars.")
        }
        _ => "Thinking…".into(),
    };
    labelled(coaching::IDEA.0, coaching::IDEA.1, text)
}

/// Explains only the signs that are on the board.
fn costs(costs: &[(Push, Option<Verdict>)], zoom: Zoom) -> Option<Caption> {
    let in_words = zoom >= Zoom::DETAILED;
    let has = |verdict| costs.iter().any(|&(_, cost)| cost == verdict);
    let fatal = if has(Some(Verdict::Fatal)) && !in_words { "; × is fatal" } else { "" };
    let open = if has(None) { "; ? is not proven" } else { "" };
    labelled("Costs", Ink::Gold, format!("What each push adds to the minimum{fatal}{open}."))
}

/// The first sentence in the level's notes. It may give the idea away, so it goes off with the coach.
fn comment(cx: &Context) -> Option<Caption> {
    let mut notes = cx.session.play.level().notes.lines();
    let remark = notes.find(|line| line.ends_with(['.', '!', '?']))?;
    let width = usize::from(cx.size.width).saturating_sub(4);
    // Unasked, it must not take room from the board.
    labelled("", Ink::Muted, remark)
        .filter(|_| cx.session.play.coach_mode() != CoachMode::Off && remark.width() <= width)
}

/// What to say while an answer has yet to come.
fn no_solution_yet(cx: &Context) -> String {
    if cx.session.play.coach_is_working() {
        "Looking for a solution…".into()
    } else {
        format!("No solution was found. {} searches on.", cx.keymap.label(Action::Hint))
    }
}

fn watching(cx: &Context, autoplay: &Autoplay) -> Option<Caption> {
    let label = if autoplay.is_replay() { "Replay" } else { "Auto-solve" };
    let speed = format!("{} of {}", cx.session.settings.speed, Settings::SPEEDS.end());
    let text = match autoplay.state {
        AutoplayState::Waiting | AutoplayState::Stepping => no_solution_yet(cx),
        AutoplayState::Opening(_) => "Looking for the idea…".into(),
        AutoplayState::Paused => format!("Paused, at speed {speed}."),
        AutoplayState::Running(_) => format!("Speed {speed}. Any move takes over."),
    };
    labelled(label, Ink::Mark, text)
}
