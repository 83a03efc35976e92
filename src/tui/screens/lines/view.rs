//! The list of lines, and the picture of the chosen one beside it.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::state::LinesScreen;
use crate::coach::Count;
use crate::picture::Ink;
use crate::session::{Session, Side};
use crate::store::CoachMode;
use crate::tui::board::{self, Camera, Framing, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::list::{above, write_row};
use crate::tui::widgets::page::{Page, pad};
use crate::tui::widgets::regions::split_top;
use crate::words::counted;

const NARROWEST_LIST: u16 = 38;
const WIDEST_LIST: u16 = 62;
/// A narrower list leaves the moves to the preview.
const WIDTH_FOR_MOVES: u16 = 48;
/// The room that the preview's words take.
const FACT_WIDTH: u16 = 28;
const FACT_LINES: u16 = 3;
const COUNT_WIDTH: usize = 7;
const VERDICT_WIDTH: usize = 12;

pub struct Layout {
    pub list: Rect,
    preview: Rect,
}

impl Layout {
    pub fn of(cx: &Context) -> Self {
        let body = cx.regions().body;
        // The picture is as large as a list with all its columns allows.
        let framing = Framing { chosen: None, ..cx.framing(Camera::default()) };
        let room = Rect { width: body.width.saturating_sub(WIDTH_FOR_MOVES + 2), ..body };
        let zoom = framing.zoom(split_top(room, FACT_LINES).1).unwrap_or(Zoom::SIGNS);
        let picture = zoom.size_of(framing.board).width.max(FACT_WIDTH);
        let spare = body.width.saturating_sub(picture + 2);
        let list = Constraint::Length(spare.clamp(NARROWEST_LIST, WIDEST_LIST));
        let columns = ratatui::layout::Layout::horizontal([list, Constraint::Fill(1)]).spacing(2);
        let [list, preview] = body.layout(&columns);
        Self { list: split_top(list, 1).1, preview }
    }
}

pub fn draw(screen: &LinesScreen, cx: &Context, page: &mut Page) {
    if screen.rows.is_empty() {
        let (body, key) = (split_top(cx.regions().body, 1).1, cx.keymap.label(Action::Bookmark));
        let text = format!(
            "Nothing is kept yet. A line that you leave by undo or restart is kept here, and {key} \
             bookmarks where you stand."
        );
        return page.write_lines(body, page.paragraph(&text, body.width, Ink::Muted));
    }
    let Layout { list, preview } = Layout::of(cx);
    draw_list(screen, &cx.session, list, page);
    draw_preview(screen, cx, preview, page);
}

fn draw_list(screen: &LinesScreen, session: &Session, area: Rect, page: &mut Page) {
    let is_judged = screen.side == Side::Forward && session.play.coach_mode() != CoachMode::Off;
    let has_moves = area.width >= WIDTH_FOR_MOVES && screen.side == Side::Forward;
    let counts = |pushes: String, moves: String| match has_moves {
        true => format!("{pushes:>COUNT_WIDTH$}{moves:>COUNT_WIDTH$}  "),
        false => format!("{pushes:>COUNT_WIDTH$}  "),
    };
    let pushes = if screen.side == Side::Forward { "Pushes" } else { "Pulls" };
    let heading = counts(pushes.into(), "Moves".into());
    let room = usize::from(area.width).saturating_sub(4 + heading.len() + VERDICT_WIDTH);
    let heading = format!("    {:room$}{heading}", "");
    page.write(above(area), 0, [page.text(heading, Ink::Muted)]);

    let lines = session.play.lines(screen.side).all();
    for (row, place) in (0..).zip(screen.list.in_view(screen.rows.len(), area.height)) {
        let (index, is_chosen) = (screen.rows[place], place == screen.list.cursor);
        let (line, help) = (&lines[index], if lines[index].helped { " (help)" } else { "" });
        let label = screen.label(index, session);
        // The preview tells of help too.
        let help = if label.width() + help.len() <= room { help } else { "" };
        let mut spans = vec![
            page.text(if line.name.is_some() { "* " } else { "  " }, Ink::Gold),
            page.text(pad(&(label + help), room), Ink::Text),
            page.text(counts(line.pushes.to_string(), line.moves.to_string()), Ink::Text),
        ];
        spans.extend(is_judged.then(|| verdict(screen.counts.get(&index), session, page)));
        write_row(area, row, spans, is_chosen.then_some(true), page);
    }
}

/// What is left at the end of a line, as far as the coach may tell.
fn verdict(count: Option<&Count>, session: &Session, page: &Page) -> Span<'static> {
    match (count, session.play.coach_mode()) {
        (Some(Count::Dead), _) => page.text("Dead end", Ink::Danger),
        (Some(Count::Exact(0)), _) => page.text("Solved", Ink::Accent),
        (Some(Count::Exact(left)), CoachMode::Full) => page.text(format!("{left} left"), Ink::Gold),
        (Some(Count::AtLeast(least)), CoachMode::Full) => {
            page.text(format!("{least}+ left"), Ink::Muted)
        }
        (Some(count), CoachMode::Full) => page.text(format!("{count} left"), Ink::Text),
        (None, CoachMode::Full) => page.text("·", Ink::Muted),
        _ => Span::default(),
    }
}

fn draw_preview(screen: &LinesScreen, cx: &Context, area: Rect, page: &mut Page) {
    let Some((index, position)) = screen.preview.as_ref().filter(|_| area.width >= 10) else {
        return;
    };
    let (line, (facts, room)) =
        (&cx.session.play.lines(screen.side).all()[*index], split_top(area, FACT_LINES));
    let made = match screen.side {
        Side::Forward => counted(line.moves, "move"),
        Side::Reverse => counted(line.pushes.0 as usize, "pull"),
    };
    let (boxes, board) = (position.boxes(), position.board());
    let home = boxes.iter().filter(|&&square| board.is_goal(square)).count();
    let figures = format!("{made}, {home} / {} boxes home", boxes.len());
    let help = if line.helped { " (help)" } else { "" };
    let label = page.strong(screen.label(*index, &cx.session) + help, Ink::Text);
    page.write_line(facts, 0, label.into_centered_line());
    page.write_line(facts, 1, page.text(figures, Ink::Muted).into_centered_line());

    let viewport = |camera, room| Framing { chosen: None, ..cx.framing(camera) }.viewport(room);
    let room = Rect { height: viewport(Camera::default(), room).area.height, ..room };
    let camera = viewport(Camera::default(), room).following(position.player());
    board::draw(&board::still(position), &viewport(camera, room), page);
}
