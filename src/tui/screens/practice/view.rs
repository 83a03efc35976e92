//! The position and what the coach says of it, and the words before and after a sitting.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use crate::coach::{Diagram, Verdict};
use crate::picture::Ink;
use crate::rules::Pushes;
use crate::session::{Practice, Score, Turn};
use crate::tui::board::{self, Stage, Viewport, diagram};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::sentence::sentence;
use crate::tui::widgets::caption::{Caption, labelled, plain};
use crate::tui::widgets::page::{Page, fit};
use crate::words::{self, counted};

/// The width of the words before and after a sitting.
const TEXT_WIDTH: u16 = 56;

pub fn draw_header(practice: &Practice, title: &str, area: Rect, page: &mut Page) {
    if let Some(exercise) = practice.exercise() {
        let (number, count) = (practice.scores.len(), practice.chosen.exercises.len());
        let mut line = Line::from(page.text(format!("{number} / {count}  "), Ink::Text));
        line.extend(scores(practice, page));
        let room = usize::from(area.width).saturating_sub(line.width() + title.len() + 1);
        let name = format!(" {}  {}", exercise.name.pack, exercise.name.title);
        line.push_span(page.text(fit(&name, room), Ink::Muted));
        page.write_line(area, 0, line);
    }
    page.write_line(area, 0, Line::from(page.text(title, Ink::Muted)).right_aligned());
}

/// A sign for each position of the sitting.
fn scores(practice: &Practice, page: &Page) -> Vec<Span<'static>> {
    let sign = |index| match practice.scores.get(index) {
        Some(Score::Hit) => page.text("✓ ", Ink::Accent),
        Some(Score::Miss) => page.text("× ", Ink::Costly),
        Some(Score::Unanswered) | None => page.text("· ", Ink::Muted),
    };
    (0..practice.chosen.exercises.len()).map(sign).collect()
}

/// What the caption says and the board marks: the answer, or why the player's push is fatal.
fn diagram_on_show(turn: &Turn) -> Option<&Diagram> {
    match turn.verdict() {
        Some(Verdict::Fatal) => turn.coach.dead_end()?.account.first(),
        _ if turn.has_pushed() => None,
        _ => turn.answer.as_ref()?.first(),
    }
}

pub fn draw_board(turn: &Turn, stage: &Stage, viewport: &Viewport, cx: &Context, page: &mut Page) {
    let mut scene = stage.scene(turn.attempt.game(), &cx.session);
    let is_free = stage.shows_last_push() && stage.selection.is_none();
    if let Some(shown) = diagram_on_show(turn).filter(|_| is_free) {
        scene.marks = diagram::marks(&shown.marks);
    }
    board::draw(&scene, viewport, page);
}

pub fn caption(practice: &Practice, cx: &Context) -> Option<Caption> {
    let (turn, exercise) = (practice.turn.as_ref()?, practice.exercise()?);
    if let Some(shown) = diagram_on_show(turn) {
        let label =
            if turn.has_pushed() { ("Dead end", Ink::Danger) } else { ("Answer", Ink::Mark) };
        return sentence(label, &shown.sentence, &shown.marks, cx);
    }
    let score = *practice.scores.last()?;
    match turn.verdict() {
        Some(Verdict::Best) => {
            let sequel = match score {
                Score::Hit if exercise.drill.retired => String::new(),
                Score::Hit => {
                    format!(" You meet this position again {}.", when(exercise.drill.due, cx))
                }
                _ => " You meet this position again next time.".to_owned(),
            };
            labelled("Found", Ink::Accent, format!("That is a best push.{sequel}"))
        }
        Some(Verdict::Wastes(extra)) => {
            let cost = words::pushes(Pushes(extra));
            labelled(
                "Not quite",
                Ink::Costly,
                format!("That push costs {cost} more than the best."),
            )
        }
        Some(Verdict::Fatal) => labelled("Dead end", Ink::Danger, "That push is fatal."),
        None if turn.has_pushed() || turn.wants_answer => plain(match turn.coach_is_working() {
            true => "The coach is thinking…",
            false => "The coach could prove nothing here in time.",
        }),
        None => {
            let task = match score {
                Score::Unanswered if exercise.drill.mistake.is_empty() => {
                    "Few pushes survive here. Find a best one."
                }
                Score::Unanswered => "You once went wrong here. Find a best push.",
                Score::Hit | Score::Miss => "Find a best push.",
            };
            labelled("Your turn", Ink::Gold, task)
        }
    }
}

/// The wait for the positions, the reason why there are none, or the end of the sitting.
pub fn draw_words(practice: &Practice, cx: &Context, page: &mut Page) {
    let body = cx.regions().body;
    let (heading, paragraphs) = match practice.scores.len() {
        _ if practice.is_choosing() => ("Choosing positions…", Vec::new()),
        0 => nothing_to_do(practice, cx),
        _ => ending(practice, cx),
    };
    let mut lines = vec![Line::from(page.strong(heading, Ink::Gold))];
    if !practice.scores.is_empty() {
        lines.extend([Line::default(), Line::from(scores(practice, page))]);
    }
    for text in paragraphs {
        lines.push(Line::default());
        lines.extend(page.paragraph(&text, TEXT_WIDTH.min(body.width), Ink::Text));
    }
    let area = body.centered_vertically(Constraint::Length(lines.len() as u16));
    page.write_lines(area, lines.into_iter().map(Line::centered));
}

fn nothing_to_do(practice: &Practice, cx: &Context) -> (&'static str, Vec<String>) {
    let key = cx.keymap.label(Action::Practice);
    if let Some(due) = practice.next_due() {
        let next = format!("Your next position comes back {}.", when(due, cx));
        return ("Nothing is due", vec![next, "Until then, play on.".to_owned()]);
    }
    let what = "Practice brings back the positions in which a push of yours was costly or fatal, \
                and tight spots from the levels that you have solved.";
    let how = format!("Play a few levels, and then press {key}.");
    ("Nothing to practise yet", vec![what.to_owned(), how])
}

fn ending(practice: &Practice, cx: &Context) -> (&'static str, Vec<String>) {
    let (hits, misses) = (practice.count(Score::Hit), practice.count(Score::Miss));
    let count = practice.scores.len();
    let heading = match hits {
        _ if hits == count => "Perfect",
        _ if 2 * hits >= count => "Well done",
        _ => "That is all for this sitting",
    };
    let mut paragraphs = vec![format!("You found {hits} of {count} at the first try.")];
    paragraphs.extend(match (misses, practice.chosen.left_over) {
        (0, 0) => practice.next_due().map(|due| format!("More is due {}.", when(due, cx))),
        (0, more) => Some(format!("Still due: {}.", counted(more, "position"))),
        (1, _) => Some("The one that you missed comes back next time.".to_owned()),
        (_, _) => Some(format!("The {misses} that you missed come back next time.")),
    });
    (heading, paragraphs)
}

/// "tomorrow", or "in 3 days".
fn when(due: u64, cx: &Context) -> String {
    match cx.session.clock.days_until(due) {
        0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        days => format!("in {days} days"),
    }
}
