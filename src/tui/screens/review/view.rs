//! The board before a push, a chart of the pushes left, and the pushes that cost.

use ratatui::layout::{Position as Cell, Rect};
use ratatui::text::Line;

use super::layout::{Columns, Layout};
use super::state::{Mode, ReviewScreen};
use crate::coach::Count;
use crate::picture::Ink;
use crate::session::Session;
use crate::tui::board::{self, paint_cell};
use crate::tui::context::Context;
use crate::tui::widgets::figure::left_label;
use crate::tui::widgets::list::above;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::verdict::{verdict, verdict_ink};

pub fn draw(review: &ReviewScreen, cx: &Context, page: &mut Page) {
    let (session, Layout { board, chart, mistakes }) = (&cx.session, Layout::of(&review.stage, cx));
    let mut scene = review.stage.scene(review.copy.game(), session);
    let answer = review.answer().filter(|_| !review.has_tried());
    if let Some(better) = answer {
        scene.marks = board::diagram::marks(&better.marks);
    }
    board::draw(&scene, &board, page);
    if answer.is_none()
        && review.mode != Mode::Trying
        && let Some(&push) = review.line.push_list().get(review.cursor)
    {
        let cost =
            session.play.coach.verdicts().nth(review.cursor).and_then(|judged| judged.verdict);
        board::costs::draw(&[(push, cost)], scene.player, &board, page);
    }
    if !chart.is_empty() {
        draw_chart(review, chart, page);
        draw_mistakes(session, review, mistakes, page);
    }
}

fn draw_chart(review: &ReviewScreen, chart: Rect, page: &mut Page) {
    let counts = &review.findings.counts;
    let Some(here) = counts.get(review.cursor) else { return };
    let ink = if *here == Count::Dead { Ink::Danger } else { Ink::Gold };
    let heading = [
        page.text(format!("{}  ", left_label(review.metric)), Ink::Muted),
        page.strong(here.to_string(), ink),
    ];
    page.write(Rect { y: chart.y - 1, height: 1, ..chart }, 0, heading);
    let top = counts.iter().filter_map(|count| count.least()).max().unwrap_or(0).max(1);
    page.write(chart, chart.height - 1, [page.text("  0", Ink::Muted)]);
    page.write(chart, 0, [page.text(format!("{top:3}"), Ink::Muted)]);
    let columns = Columns::new(chart, counts.len());
    let axis = Rect { y: chart.bottom(), height: 2, ..columns.area };
    let mut pointer = None;
    for x in columns.area.left()..columns.area.right() {
        let positions = columns.positions_at(x);
        if positions.contains(&review.cursor) {
            pointer.get_or_insert(x);
        }
        // A bar stands for the position before a push, and takes the colour of that push.
        let mut mistakes = review.findings.mistakes.iter();
        let mistake = mistakes.find(|mistake| positions.contains(&(mistake.number as usize - 1)));
        let count = counts[positions.start];
        let ink = match mistake {
            Some(mistake) => verdict_ink(Some(mistake.verdict)),
            None if positions.contains(&review.cursor) => Ink::Text,
            None if count.is_proven() => Ink::Wall,
            None => Ink::Rule,
        };
        if !columns.is_gap(x) {
            bar(Rect { x, width: 1, ..chart }, count, top, ink, page);
        }
        let sign = if mistake.is_some() && !columns.is_gap(x) {
            page.text("×", ink)
        } else {
            page.text("─", Ink::Rule)
        };
        page.write(Rect { x, width: 1, ..axis }, 0, [sign]);
    }
    if let Some(x) = pointer {
        let last = review.cursor + 1 == counts.len();
        let label = if last { "end".into() } else { format!("push {}", review.cursor + 1) };
        let (label, x) = match x.checked_sub(label.len() as u16 + 1) {
            Some(left) if x + label.len() as u16 + 2 > chart.right() => {
                (format!("{label} ^"), left)
            }
            _ => (format!("^ {label}"), x),
        };
        page.write(Rect { x, width: chart.right() - x, ..axis }, 1, [page.text(label, Ink::Text)]);
    }
}

/// A dead end is a column of haze, since no number of pushes would do.
fn bar(column: Rect, count: Count, top: u32, ink: Ink, page: &mut Page) {
    let pixels = count
        .least()
        .map(|least| (u64::from(least) * 2 * u64::from(column.height)).div_ceil(top.into()));
    for place @ Cell { y, .. } in column.positions() {
        let Some(cell) = page.buffer.cell_mut(place) else { continue };
        let below = 2 * u64::from(column.bottom() - 1 - y);
        match pixels.map(|pixels| pixels.saturating_sub(below)) {
            None => _ = cell.set_symbol("░").set_style(page.look.text(Ink::Danger)),
            Some(0) => {}
            Some(1) => _ = cell.set_symbol("▄").set_style(page.look.text(ink)),
            Some(_) if page.look.has_colour() => paint_cell(cell, ink, ink, page.look),
            Some(_) => _ = cell.set_symbol("█"),
        }
    }
}

fn draw_mistakes(session: &Session, review: &ReviewScreen, list: Rect, page: &mut Page) {
    let (mistakes, counts) = (&review.rows, &review.findings.counts);
    page.write(above(list), 0, [page.text("Mistakes", Ink::Muted)]);
    if mistakes.is_empty() {
        let (text, ink) = match counts.iter().all(|count| count.is_proven()) {
            true if counts.first() == Some(&Count::Dead) => {
                ("None: it has no solution.", Ink::Text)
            }
            // A level that starts solved has no count by which to judge its first push.
            true if counts.contains(&Count::Dead) => ("The first push was fatal.", Ink::Text),
            true => ("None: every push was best.", Ink::Accent),
            false if session.play.coach_is_working() => ("None so far; still judging.", Ink::Text),
            false => ("None that could be proven.", Ink::Text),
        };
        return page.write(list, 0, [page.text(text, ink)]);
    }
    let digits = mistakes.last().map_or(0, |row| row.judged.number).to_string().len();
    for (row, index) in (0..).zip(review.list.in_view(mistakes.len(), list.height)) {
        let mistake = &mistakes[index];
        let chosen = review.row_index() == Some(index);
        let number =
            format!("{} push {:digits$}  ", if chosen { '›' } else { ' ' }, mistake.judged.number);
        let mut line = Line::from(page.text(number, Ink::Text));
        line.extend(verdict(mistake.judged, "  ", page));
        if mistake.undone.is_some() {
            let gap = " ".repeat((18 + digits).saturating_sub(line.width()));
            line.push_span(page.text(gap + "undone", Ink::Muted));
        }
        page.write_line(list, row, line);
        if chosen {
            page.restyle(list, row, page.look.selection());
        }
    }
}
