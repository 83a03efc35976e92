//! The figures of the attempt: in a column beside the board, or folded into one line above it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::coach::{Activity, Count, Judged, Stars};
use crate::picture::Ink;
use crate::rules::Metric;
use crate::session::Session;
use crate::store::CoachMode;
use crate::tui::widgets::figure::{Figure, left_label, par_figure};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::verdict::verdict;
use crate::words;

/// The longest list of verdicts.
const LAST_PUSHES: usize = 10;

pub fn draw(session: &Session, area: Rect, page: &mut Page) {
    let (game, mode) = (session.play.game(), session.coach_mode());
    let line = |figure: Figure| figure.line(area.width, page);
    let heading = match left(session, page) {
        _ if game.is_won() => page.strong("Solved", Ink::Accent).into(),
        Some(figure) => line(figure),
        None => Line::default(),
    };
    let home = format!("{} / {}", game.boxes_home(), game.position().boxes().len());
    let mut lines = vec![
        heading,
        search(session).map(|search| page.text(search, Ink::Muted).into()).unwrap_or_default(),
        line(Figure::new("Pushes", game.pushes(), page)),
        line(Figure::new("Moves", game.moves().len(), page)),
        line(Figure::new("Boxes home", home, page)),
        Line::default(),
    ];
    let records = par(session, page).into_iter().chain(best(session, page));
    let before = lines.len();
    lines.extend(records.map(line));
    if game.is_helped() {
        lines.push(page.text("This try had help", Ink::Muted).into());
    }
    lines.extend((lines.len() > before).then(Line::default));
    let room = usize::from(area.height).saturating_sub(lines.len() + 1).min(LAST_PUSHES);
    let verdicts = session.play.coach.verdicts();
    if mode == CoachMode::Full && verdicts.len() > 0 && room > 0 {
        let digits = verdicts.len().to_string().len();
        let row = |judged: Judged| {
            let number = page.text(format!("{:digits$}  ", judged.number), Ink::Muted);
            Line::from_iter([number].into_iter().chain(verdict(judged, "  ", page)))
        };
        lines.push(page.text("Last pushes", Ink::Muted).into());
        lines.extend(verdicts.rev().take(room).map(row).collect::<Vec<_>>().into_iter().rev());
    }
    page.write_lines(area, lines);
}

/// As many figures as fit, the most needed first.
pub fn draw_folded(session: &Session, area: Rect, page: &mut Page) {
    let (game, mode) = (session.play.game(), session.coach_mode());
    let short =
        |figure: Figure| vec![page.text(format!("{} ", figure.label), Ink::Muted), figure.value];
    let last = session.play.coach.verdicts().next_back().filter(|_| mode == CoachMode::Full);
    let home = format!("{}/{}", game.boxes_home(), game.position().boxes().len());
    let parts = [
        if game.is_won() {
            Some(vec![page.strong("Solved", Ink::Accent)])
        } else {
            left(session, page).map(short)
        },
        Some(short(Figure::new("Pushes", game.pushes(), page))),
        Some(short(Figure::new("Moves", game.moves().len(), page))),
        game.is_helped().then(|| vec![page.text("With help", Ink::Muted)]),
        last.map(|last| {
            [page.text("Last ", Ink::Muted)].into_iter().chain(verdict(last, " ", page)).collect()
        }),
        search(session).map(|search| vec![page.text(search, Ink::Muted)]),
        par(session, page).map(|mut par| {
            let unit = par.note.pop().map(|unit| [page.text(" ", Ink::Muted), unit]);
            short(par).into_iter().chain(unit.into_iter().flatten()).collect()
        }),
        Some(short(Figure::new("Boxes home", home, page))),
    ];
    let (mut line, gap) = (Line::default(), if area.width >= 60 { "   " } else { "  " });
    for part in parts.into_iter().flatten().map(Line::from) {
        if line.spans.is_empty() {
            line = part;
        } else if line.width() + gap.len() + part.width() <= area.width.into() {
            line.push_span(gap);
            line.extend(part);
        }
    }
    page.write_line(area, 0, line);
}

/// The pushes or moves left, as far as the coach may tell.
fn left(session: &Session, page: &Page) -> Option<Figure> {
    let count = session.play.coach.count()?;
    let (ink, note) = match (count, session.coach_mode()) {
        (Count::Dead, CoachMode::Full | CoachMode::Warnings) => (Ink::Danger, ""),
        (Count::Exact(_), CoachMode::Full) => (Ink::Gold, "minimum"),
        (_, CoachMode::Full) => (Ink::Text, ""),
        _ => return None,
    };
    let (value, note) = (page.strong(count.to_string(), ink), vec![page.text(note, Ink::Muted)]);
    Some(Figure { label: left_label(session.play.coach.metric()), value, note })
}

/// How the search for the count goes, until that is proven.
fn search(session: &Session) -> Option<String> {
    session
        .play
        .coach
        .count()
        .filter(|count| !count.is_proven() && session.coach_mode() == CoachMode::Full)?;
    Some(match session.play.coach.activity() {
        Activity::Searching { nodes: 0 } | Activity::Pondering => "searching".into(),
        Activity::Searching { nodes } => format!("searching: {} tried", words::rounded(nodes)),
        Activity::Resting => "search paused".into(),
        Activity::Failed => "the search failed".into(),
    })
}

fn par(session: &Session, page: &Page) -> Option<Figure> {
    let coach = &session.play.coach;
    match coach.metric() {
        _ if session.coach_mode() == CoachMode::Off => None,
        Metric::Pushes => Some(par_figure(coach.par()?, page)),
        Metric::Moves => {
            Some(par_figure(coach.moves_par()?, page).noted([page.text("moves", Ink::Muted)]))
        }
    }
}

fn best(session: &Session, page: &Page) -> Option<Figure> {
    let summary = session.play.summary;
    let own = summary.own.map(|score| ("Your best", score, false));
    let (label, score, helped) = own.or(summary.helped.map(|score| ("With help", score, true)))?;
    if session.play.coach.metric() == Metric::Moves {
        return Some(Figure::new(label, score.moves, page).noted([page.text("moves", Ink::Muted)]));
    }
    let starred = session.has_stars();
    let stars =
        starred.then(|| page.stars(Stars::earned(score.pushes, session.play.coach.par(), helped)));
    Some(Figure::new(label, score.pushes, page).noted(stars.into_iter().flatten()))
}
