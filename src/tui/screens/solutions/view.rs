//! The table of solutions.

use ratatui::layout::Rect;

use super::state::Solutions;
use crate::coach::{Count, Par};
use crate::game::Manner;
use crate::picture::Ink;
use crate::rules::{Metric, Metrics};
use crate::session::{ListedSolution, SolutionSource};
use crate::store::{SavedSolution, SolutionOrigin};
use crate::tui::context::Context;
use crate::tui::widgets::list::write_row;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::regions::split_top;

const WIDEST: u16 = 78;
const FINDER_WIDTH: usize = 10;

/// The two lines of a heading, a width, and the metric under them.
type Column = ([&'static str; 2], usize, fn(Metrics) -> u32);

const COLUMNS: [Column; 6] = [
    (["", "Pushes"], 7, |it| it.pushes),
    (["", "Moves"], 7, |it| it.moves),
    (["Box", "lines"], 7, |it| it.box_lines),
    (["Box", "changes"], 9, |it| it.box_changes),
    (["Pushing", "sessions"], 10, |it| it.pushing_sessions),
    (["Player", "lines"], 8, |it| it.player_lines),
];

/// The headings, the rows, a line on the chosen solution, and one for what the solver is doing.
fn table(cx: &Context) -> Rect {
    let body = split_top(cx.regions().body, 1).1;
    let width = body.width.min(WIDEST);
    Rect { x: body.x + (body.width - width) / 2, width, ..body }
}

pub fn list(cx: &Context) -> Rect {
    let rows = split_top(table(cx), 2).1;
    Rect { height: rows.height.saturating_sub(3), ..rows }
}

pub fn draw(screen: &Solutions, cx: &Context, page: &mut Page) {
    let (table, list) = (table(cx), list(cx));
    for line in 0..2 {
        let headings = COLUMNS.map(|(heading, width, _)| format!("{:>width$}", heading[line]));
        let text = format!("  {:FINDER_WIDTH$}{}", "", headings.concat());
        page.write(table, line as u16, [page.text(text, Ink::Muted)]);
    }
    let in_view = screen.list.in_view(screen.rows.len(), list.height);
    for (row, place) in (0..).zip(in_view.clone()) {
        let listed = &screen.rows[place];
        let metrics = listed.solution.metrics();
        let figures = COLUMNS.map(|(_, width, metric)| format!("{:>width$}", metric(metrics)));
        let spans = vec![
            page.text(format!("{:FINDER_WIDTH$}", finder(listed.finder)), Ink::Text),
            page.text(figures.concat(), Ink::Text),
            page.text(note(listed, screen, cx), Ink::Gold),
            page.text(format!("  {}", listed.saved.as_ref().map_or("", |it| &it.name)), Ink::Text),
        ];
        write_row(list, row, spans, (place == screen.list.cursor).then_some(true), page);
    }
    let mut below = 3 + in_view.len() as u16;
    if let Some(saved) = screen.chosen().and_then(|listed| listed.saved.as_ref()) {
        let name = if saved.name.is_empty() { String::new() } else { format!("{}  ", saved.name) };
        let spans =
            [page.text(format!("  {name}"), Ink::Text), page.text(story(saved), Ink::Muted)];
        page.write(table, below, spans);
        below += 1;
    }
    let status = match cx.session.play.coach.count() {
        _ if screen.has(SolutionSource::Solver) => return,
        None => "This level starts solved.",
        Some(Count::Dead) => "This level has no solution.",
        _ if cx.session.play.coach_is_working() => "The solver is searching…",
        _ if screen.rows.is_empty() => "The solver has found no solution.",
        _ => "The solver has found no shorter one.",
    };
    page.write(table, below, [page.text(format!("  {status}"), Ink::Muted)]);
}

/// How and when a solution came into the player's progress.
fn story(saved: &SavedSolution) -> String {
    let origin = match saved.origin {
        SolutionOrigin::Played => "Played",
        SolutionOrigin::Watched => "Watched",
        SolutionOrigin::Pasted => "Pasted",
        SolutionOrigin::Imported => "Imported",
        SolutionOrigin::Shortened => "Shortened by the solver",
        SolutionOrigin::Unknown => "Saved by an earlier release",
    };
    let manner = match (saved.manner, saved.origin) {
        (Manner::Helped, SolutionOrigin::Played) => " with help",
        (Manner::Guessed, _) => ", with pushes taken back",
        _ => "",
    };
    let date = saved.date.map(|date| format!(", {date:.16} UTC")).unwrap_or_default();
    format!("{origin}{manner}{date}")
}

fn finder(finder: SolutionSource) -> &'static str {
    match finder {
        SolutionSource::Player => "Your own",
        SolutionSource::PlayerWithHelp => "With help",
        SolutionSource::File => "The file's",
        SolutionSource::Solver => "Solver's",
    }
}

/// Whether it is at par, and by which metrics it is the best of the player's own.
fn note(listed: &ListedSolution, screen: &Solutions, cx: &Context) -> String {
    let is_best = |metric| {
        let own = screen.rows.iter().filter(|it| it.finder == SolutionSource::Player);
        own.min_by_key(|it| it.solution.metrics().rank(metric)) == Some(listed)
    };
    let best = match [Metric::Pushes, Metric::Moves].map(is_best) {
        [true, true] => Some("your best"),
        [true, false] => Some("best pushes"),
        [false, true] => Some("best moves"),
        [false, false] => None,
    };
    let is_par = cx.session.play.coach.par() == Some(Par::Proven(listed.solution.pushes()));
    let note = Vec::from_iter(is_par.then_some("par").into_iter().chain(best)).join(", ");
    if note.is_empty() { note } else { format!("  {note}") }
}
