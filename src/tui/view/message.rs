//! The line under the board, which says the one thing that matters most at the moment.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::Page;
use crate::coach::{Count, Verdict};
use crate::rules::Push;
use crate::store::{CoachMode, Settings};
use crate::tui::board::Zoom;
use crate::tui::keys::Action;
use crate::tui::layout::Layout;
use crate::tui::look::Ink;
use crate::tui::model::{Aid, Autoplay, AutoplayState, Browser, Model, Review, Screen, Task};
use crate::words;

/// A long message covers no more of the board than this.
const MOST_LINES: usize = 3;

struct Message {
    label: &'static str,
    ink: Ink,
    text: String,
}

fn labelled(label: &'static str, ink: Ink, text: impl Into<String>) -> Option<Message> {
    Some(Message { label, ink, text: text.into() })
}

fn plain(text: impl Into<String>) -> Option<Message> {
    labelled("", Ink::Text, text)
}

pub fn draw(model: &Model, line: Rect, page: &mut Page) {
    let Some(Message { label, ink, text }) = choose(model).filter(|_| !line.is_empty()) else {
        return;
    };
    let (label, ink) = match label {
        "" => (page.text("", ink), ink),
        _ => (page.strong(format!("{label}  "), ink), Ink::Text),
    };
    let indent = " ".repeat(label.width());
    let options = textwrap::Options::new(line.width.into()).initial_indent(&indent);
    let mut rows = textwrap::wrap(&text, options);
    // A problem names its file first and its cause last, so it is never cut.
    let most = if model.notices.problem().is_some() { usize::MAX } else { MOST_LINES };
    rows.truncate(most.min(usize::from(line.y) / 2 + 1));
    let above = (rows.len() as u16).saturating_sub(1);
    let area = Rect { y: line.y - above, height: above + 1, ..line };
    page.fill(area, Ink::Paper);
    let mut label = Some(label);
    for (number, row) in (0..).zip(&rows) {
        let text =
            Line::from_iter(label.take().into_iter().chain([page.text(row.trim_start(), ink)]));
        page.write_line(area, number, text.centered());
    }
}

fn choose(model: &Model) -> Option<Message> {
    let browser = if let Screen::Browser(browser) = &model.screen { Some(browser) } else { None };
    if let Some(question) = browser.and_then(|browser| question(model, browser)) {
        return Some(question);
    }
    if let Some((problem, waiting)) = model.notices.problem() {
        let more = if waiting > 0 { format!(" ({waiting} more)") } else { String::new() };
        return labelled("Problem", Ink::Danger, format!("{problem}{more}"));
    }
    if let Some(remark) = model.notices.remark() {
        return plain(remark);
    }
    if model.orders.awaited.is_some() {
        return plain("Making a new level…");
    }
    match &model.screen {
        Screen::Play => playing(model),
        Screen::Review(review) => reviewing(model, review),
        Screen::Browser(browser) => {
            let notes = &model.shelves[browser.packs.cursor].pack.notes;
            let about = notes.lines().next().filter(|_| browser.search.is_none())?;
            labelled(
                "",
                Ink::Muted,
                super::fit(about, usize::from(model.size.width).saturating_sub(4)),
            )
        }
    }
}

fn key(model: &Model, action: Action) -> String {
    model.preferences.keymap.label(action)
}

fn question(model: &Model, browser: &Browser) -> Option<Message> {
    let title = super::fit(&model.shelves.level(browser.clearing?).title, 24);
    labelled(
        "Clear?",
        Ink::Danger,
        format!("Your moves and solutions for \"{title}\" will be lost."),
    )
}

fn playing(model: &Model) -> Option<Message> {
    let (play, game) = (&model.play, model.play.game());
    if game.is_won() {
        let (next, review) = (key(model, Action::Confirm), key(model, Action::Review));
        return plain(format!("{next} goes on, and {review} reviews your pushes."));
    }
    if let Some(autoplay) = &play.autoplay {
        return watching(model, autoplay);
    }
    if play.stage.selection.is_some() {
        return plain("Click a marked square to push the box there.");
    }
    if game.awaits_first_push() {
        return plain("This level starts solved: move a box, then put everything back.");
    }
    match &play.aid {
        Some(Aid::Rewind) => plain("Looking for the last position that can be solved…"),
        _ if play.coach.count() == Some(Count::Dead) && model.coach_mode() != CoachMode::Off => {
            dead_end(model)
        }
        Some(Aid::Hint { gentle, .. }) => hint(model, *gentle),
        Some(Aid::Costs(all)) => costs(model, all),
        None => comment(model),
    }
}

fn dead_end(model: &Model) -> Option<Message> {
    let play = &model.play;
    let cause = play.coach.dead_end().map(|blame| blame.to_string());
    let mut text = cause.unwrap_or_else(|| "There is no solution from here.".into());
    if matches!(play.aid, Some(Aid::Hint { .. })) && play.coach.rewind_point().is_some() {
        text += &format!(" No hint: {} goes back.", key(model, Action::Rewind));
    }
    labelled("Dead end", Ink::Danger, text)
}

/// Explains only the signs that are on the board.
fn costs(model: &Model, costs: &[(Push, Option<Verdict>)]) -> Option<Message> {
    let in_words = Layout::of(model).board().is_some_and(|board| board.zoom >= Zoom::DETAILED);
    let has = |verdict| costs.iter().any(|&(_, cost)| cost == verdict);
    let fatal = if has(Some(Verdict::Fatal)) && !in_words { "; × is fatal" } else { "" };
    let open = if has(None) { "; ? is not proven" } else { "" };
    labelled("Costs", Ink::Gold, format!("What each push adds to the minimum{fatal}{open}."))
}

/// The first sentence in the level's notes. It may give the idea away, so it goes off with the coach.
fn comment(model: &Model) -> Option<Message> {
    let mut notes = model.shelves.level(model.play.spot).notes.lines();
    let remark = notes.find(|line| line.ends_with(['.', '!', '?']))?;
    let width = usize::from(model.size.width).saturating_sub(4);
    // Unasked, it must not grow over the board.
    (model.coach_mode() != CoachMode::Off && remark.width() <= width).then(|| Message {
        label: "",
        ink: Ink::Muted,
        text: remark.into(),
    })
}

/// What to say while an answer has yet to come.
fn no_solution_yet(model: &Model, action: Action) -> String {
    if model.play.coach_is_working() {
        "Looking for a solution…".into()
    } else {
        format!("No solution was found. {} searches on.", key(model, action))
    }
}

fn hint(model: &Model, gentle: bool) -> Option<Message> {
    let space = key(model, Action::Hint);
    let Some(hint) = model.play.coach.hint() else {
        return labelled("Hint", Ink::Mark, no_solution_yet(model, Action::Hint));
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

fn watching(model: &Model, autoplay: &Autoplay) -> Option<Message> {
    let label = if autoplay.is_replay() { "Replay" } else { "Auto-solve" };
    let proven =
        autoplay.is_replay() || model.play.coach.count().is_some_and(|count| count.is_proven());
    let doubt = if proven { "" } else { " Not yet proven shortest." };
    let speed = format!("{} of {}", model.preferences.settings.speed, Settings::SPEEDS.end());
    let text = match autoplay.state {
        AutoplayState::Waiting | AutoplayState::Stepping => no_solution_yet(model, Action::Hint),
        AutoplayState::Paused => format!("Paused, at speed {speed}.{doubt}"),
        AutoplayState::Running(_) => format!("Speed {speed}.{doubt} Any move takes over."),
    };
    labelled(label, Ink::Mark, text)
}

fn reviewing(model: &Model, review: &Review) -> Option<Message> {
    let (enter, space) = (key(model, Action::Confirm), key(model, Action::Hint));
    let number = review.cursor + 1;
    let cost = |verdict| match verdict {
        Verdict::Best => "is a best push".into(),
        Verdict::Wastes(extra) => format!("costs {} more", words::pushes(extra)),
        Verdict::Fatal => "is fatal".into(),
    };
    if review.has_tried() {
        return match review.verdict(&model.play.coach) {
            Some(Verdict::Best) => labelled(
                "Found",
                Ink::Accent,
                format!("That is a best push. {enter} plays on from here."),
            ),
            Some(verdict) => {
                let undo = key(model, Action::Undo);
                labelled(
                    "Not that",
                    Ink::Costly,
                    format!("It {}. {undo} tries again.", cost(verdict)),
                )
            }
            None if model.play.coach_is_working() => plain("Judging that push…"),
            None => plain("Nothing is proven about that push."),
        };
    }
    if let Some(better) = review.answer() {
        return labelled(
            "Answer",
            Ink::Mark,
            format!("Push the marked box {}.", better.direction.name()),
        );
    }
    match (review.task, review.mistake()) {
        (Task::Trying, Some(_)) => labelled(
            "Your turn",
            Ink::Gold,
            format!("Find a better push. {space} shows the answer."),
        ),
        (Task::Trying, None) => {
            labelled("Your turn", Ink::Gold, "Make any push, and the coach judges it.")
        }
        (_, Some(mistake)) => plain(format!(
            "Push {number} {}. {enter} to find a better push.",
            cost(mistake.verdict)
        )),
        (_, None) => {
            match model.play.coach.verdicts().nth(review.cursor).map(|judged| judged.verdict) {
                Some(Some(verdict)) => plain(format!("Push {number} {}.", cost(verdict))),
                Some(None) if review.findings.counts.get(review.cursor) == Some(&Count::Dead) => {
                    plain(format!("Push {number} was made in a dead end."))
                }
                Some(None) => plain(format!("Nothing is proven about push {number}.")),
                None => plain("This is where the attempt ends."),
            }
        }
    }
}
