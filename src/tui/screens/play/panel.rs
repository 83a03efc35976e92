//! The figures of the attempt: in a column beside the board, or folded into one line above it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::win;
use crate::coach::{Activity, Count, Judged};
use crate::game::Stars;
use crate::picture::Ink;
use crate::rules::Metric;
use crate::session::Play;
use crate::store::CoachMode;
use crate::tui::widgets::figure::{Figure, left_label, par_figure};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::verdict::verdict;
use crate::words;

/// The longest list of verdicts.
const LAST_PUSHES: usize = 10;

pub fn draw(play: &Play, area: Rect, page: &mut Page) {
    let (game, mode) = (play.game(), play.coach_mode());
    let line = |figure: Figure| figure.line(area.width, page);
    let heading = match left(play, page) {
        _ if game.is_won() => page.strong("Solved", Ink::Accent).into(),
        Some(figure) => line(figure),
        None => Line::default(),
    };
    let home = format!("{} / {}", game.boxes_home(), game.position().boxes().len());
    let mut lines = vec![
        heading,
        search(play).map(|search| page.text(search, Ink::Muted).into()).unwrap_or_default(),
        line(Figure::new("Pushes", game.pushes(), page)),
        line(Figure::new("Moves", game.moves().len(), page)),
        line(Figure::new("Boxes home", home, page)),
        Line::default(),
    ];
    let par = par(play, page).filter(|_| mode != CoachMode::Off);
    let records = [par, best(play, page), streak(play, page), taken_back(play, page)];
    let before = lines.len();
    lines.extend(records.into_iter().flatten().map(line));
    if game.is_helped() {
        lines.push(page.text("This try had help", Ink::Muted).into());
    }
    lines.extend((lines.len() > before).then(Line::default));
    let room = usize::from(area.height).saturating_sub(lines.len() + 1).min(LAST_PUSHES);
    let verdicts = play.coach.verdicts();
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
pub fn draw_folded(play: &Play, area: Rect, page: &mut Page) {
    let (game, mode) = (play.game(), play.coach_mode());
    let short =
        |figure: Figure| vec![page.text(format!("{} ", figure.label), Ink::Muted), figure.value];
    let last =
        play.coach.verdicts().next_back().filter(|_| mode == CoachMode::Full && !game.is_won());
    let home = format!("{}/{}", game.boxes_home(), game.position().boxes().len());
    let parts = [
        match play.win {
            Some(win) => Some(win::title(play, win, 0, page).spans),
            None => left(play, page).map(short),
        },
        Some(short(Figure::new("Pushes", game.pushes(), page))),
        Some(short(Figure::new("Moves", game.moves().len(), page))),
        game.is_helped().then(|| vec![page.text("With help", Ink::Muted)]),
        last.map(|last| {
            [page.text("Last ", Ink::Muted)].into_iter().chain(verdict(last, " ", page)).collect()
        }),
        search(play).map(|search| vec![page.text(search, Ink::Muted)]),
        par(play, page).filter(|_| mode != CoachMode::Off || game.is_won()).map(|mut par| {
            let unit = par.note.pop().map(|unit| [page.text(" ", Ink::Muted), unit]);
            short(par).into_iter().chain(unit.into_iter().flatten()).collect()
        }),
        streak(play, page).map(short),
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
fn left(play: &Play, page: &Page) -> Option<Figure> {
    let count = play.coach.count()?;
    let (ink, note) = match (count, play.coach_mode()) {
        (Count::Dead, CoachMode::Full | CoachMode::Warnings) => (Ink::Danger, ""),
        (Count::Exact(_), CoachMode::Full) => (Ink::Gold, "minimum"),
        (_, CoachMode::Full) => (Ink::Text, ""),
        _ => return None,
    };
    let (value, note) = (page.strong(count.to_string(), ink), vec![page.text(note, Ink::Muted)]);
    Some(Figure { label: left_label(play.coach.metric()), value, note })
}

/// How the search for the count goes, until that is proven.
fn search(play: &Play) -> Option<String> {
    play.coach
        .count()
        .filter(|count| !count.is_proven() && play.coach_mode() == CoachMode::Full)?;
    Some(match play.coach.activity() {
        Activity::Searching { nodes: 0 } | Activity::Pondering => "searching".into(),
        Activity::Searching { nodes } => format!("searching: {} tried", words::rounded(nodes)),
        Activity::Resting => "search paused".into(),
        Activity::Failed => "the search failed".into(),
    })
}

pub fn par(play: &Play, page: &Page) -> Option<Figure> {
    let coach = &play.coach;
    match coach.metric() {
        Metric::Pushes => Some(par_figure(coach.par()?, page)),
        Metric::Moves => {
            Some(par_figure(coach.moves_par()?, page).noted([page.text("moves", Ink::Muted)]))
        }
    }
}

/// The marked pushes that this try has taken back, of which a clean try has at most two.
pub fn taken_back(play: &Play, page: &Page) -> Option<Figure> {
    let count = play.game().taken_back().count();
    (count > 0 && play.has_stars()).then(|| Figure::new("Taken back", count, page))
}

pub fn streak(play: &Play, page: &Page) -> Option<Figure> {
    let days = play.daily?.streak as usize;
    (days > 0).then(|| Figure::new("Streak", words::counted(days, "day"), page))
}

fn best(play: &Play, page: &Page) -> Option<Figure> {
    let summary = play.summary;
    let own = summary.own.map(|score| ("Your best", score));
    let (label, score) = own.or(summary
        .helped
        .map(|score| (if summary.watched { "Watched" } else { "With help" }, score)))?;
    if play.coach.metric() == Metric::Moves {
        return Some(Figure::new(label, score.moves, page).noted([page.text("moves", Ink::Muted)]));
    }
    let starred = play.has_stars();
    let stars = starred.then(|| page.stars(Stars(summary.stars(None))));
    Some(Figure::new(label, score.pushes, page).noted(stars.into_iter().flatten()))
}
