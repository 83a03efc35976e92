//! What the line under the board says in play.

use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use crate::coach::{Count, Verdict};
use crate::picture::Ink;
use crate::rules::Push;
use crate::session::{Aid, Autoplay, AutoplayState};
use crate::store::{CoachMode, Settings};
use crate::tui::board::{Stage, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::caption::{Caption, labelled, meeting, plain};

pub fn choose(stage: &Stage, cx: &Context) -> Option<Caption> {
    let (play, game) = (&cx.session.play, cx.session.play.game());
    if game.is_won() {
        let (next, review) = (cx.keymap.label(Action::Confirm), cx.keymap.label(Action::Review));
        return plain(format!("{next} goes on, and {review} reviews your pushes."));
    }
    if let Some(autoplay) = &play.autoplay {
        return watching(cx, autoplay);
    }
    if stage.selection.is_some() {
        return plain("Click a marked square to push the box there.");
    }
    if game.awaits_first_push() {
        return plain("This level starts solved: move a box, then put everything back.");
    }
    match &play.aid {
        Some(Aid::Rewind) => plain("Looking for the last position that can be solved…"),
        _ if play.coach.count() == Some(Count::Dead)
            && cx.session.coach_mode() != CoachMode::Off =>
        {
            dead_end(cx)
        }
        Some(Aid::Hint { gentle, .. }) => hint(cx, *gentle),
        Some(Aid::Costs(all)) => costs(all, Layout::of(stage, cx).board.zoom),
        None => meeting(&cx.session, &cx.keymap).or_else(|| comment(cx)),
    }
}

fn dead_end(cx: &Context) -> Option<Caption> {
    let play = &cx.session.play;
    let cause = play.coach.dead_end().map(|blame| blame.to_string());
    let mut text = cause.unwrap_or_else(|| "There is no solution from here.".into());
    if matches!(play.aid, Some(Aid::Hint { .. })) && play.coach.rewind_point().is_some() {
        text += &format!(" No hint: {} goes back.", cx.keymap.label(Action::Rewind));
    }
    labelled("Dead end", Ink::Danger, text)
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
    let mut notes = cx.session.shelves.level(cx.session.play.spot).notes.lines();
    let remark = notes.find(|line| line.ends_with(['.', '!', '?']))?;
    let width = usize::from(cx.size.width).saturating_sub(4);
    // Unasked, it must not grow over the board.
    labelled("", Ink::Muted, remark)
        .filter(|_| cx.session.coach_mode() != CoachMode::Off && remark.width() <= width)
}

/// What to say while an answer has yet to come.
fn no_solution_yet(cx: &Context, action: Action) -> String {
    if cx.session.play.coach_is_working() {
        "Looking for a solution…".into()
    } else {
        format!("No solution was found. {} searches on.", cx.keymap.label(action))
    }
}

fn hint(cx: &Context, gentle: bool) -> Option<Caption> {
    let space = cx.keymap.label(Action::Hint);
    let Some(hint) = cx.session.play.coach.hint() else {
        return labelled("Hint", Ink::Mark, no_solution_yet(cx, Action::Hint));
    };
    let label = if hint.proven { "Hint" } else { "Hint, not yet proven best" };
    let way = hint.push.direction.name();
    let text = match (gentle, hint.proven) {
        (true, _) => format!("Think about the marked box. {space} tells more."),
        (false, true) => format!("Push the marked box {way}. {space} again plays it."),
        (false, false) => format!("Push the marked box {way}. {space} plays it."),
    };
    labelled(label, Ink::Mark, text)
}

fn watching(cx: &Context, autoplay: &Autoplay) -> Option<Caption> {
    let label = if autoplay.is_replay() { "Replay" } else { "Auto-solve" };
    let proven = autoplay.is_replay()
        || cx.session.play.coach.count().is_some_and(|count| count.is_proven());
    let doubt = if proven { "" } else { " Not yet proven shortest." };
    let speed = format!("{} of {}", cx.session.settings.speed, Settings::SPEEDS.end());
    let text = match autoplay.state {
        AutoplayState::Waiting | AutoplayState::Stepping => no_solution_yet(cx, Action::Hint),
        AutoplayState::Paused => format!("Paused, at speed {speed}.{doubt}"),
        AutoplayState::Running(_) => format!("Speed {speed}.{doubt} Any move takes over."),
    };
    labelled(label, Ink::Mark, text)
}
