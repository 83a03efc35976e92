//! The figures of the attempt: in a column beside the board, or folded into one line above it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Page;
use crate::coach::{Activity, Count, Judged, Par, Stars};
use crate::store::CoachMode;
use crate::tui::board::{arrow, verdict_ink};
use crate::tui::look::Ink;
use crate::tui::model::Model;
use crate::words;

/// The longest list of verdicts.
const LAST_PUSHES: usize = 10;

/// A label, its figure, and a note on that.
pub struct Figure {
    label: &'static str,
    value: Span<'static>,
    note: Vec<Span<'static>>,
}

impl Figure {
    pub fn new(label: &'static str, value: impl ToString, page: &Page) -> Self {
        Self { label, value: page.text(value.to_string(), Ink::Text), note: Vec::new() }
    }

    pub fn noted(mut self, note: impl IntoIterator<Item = Span<'static>>) -> Self {
        self.note.extend(note);
        self
    }

    /// As a line of a table. The note is left out if it does not fit in `width`.
    pub fn line(self, width: u16, page: &Page) -> Line<'static> {
        let column = if 13 + self.value.width() <= width.into() { 13 } else { 12 };
        let label = page.text(format!("{:column$}", self.label), Ink::Muted);
        let mut line = Line::from(vec![label, self.value]);
        let gap = Span::raw(" ".repeat(17usize.saturating_sub(line.width()).max(1)));
        let note = Line::from_iter([gap].into_iter().chain(self.note));
        if line.width() + note.width() <= width.into() {
            line.extend(note);
        }
        line
    }
}

pub fn draw(model: &Model, area: Rect, page: &mut Page) {
    let (game, mode) = (model.play.game(), model.coach_mode());
    let line = |figure: Figure| figure.line(area.width, page);
    let heading = match left(model, page) {
        _ if game.is_won() => page.strong("Solved", Ink::Accent).into(),
        Some(figure) => line(figure),
        None => Line::default(),
    };
    let home = format!("{} / {}", game.boxes_home(), game.position().boxes().len());
    let mut lines = vec![
        heading,
        search(model).map(|search| page.text(search, Ink::Muted).into()).unwrap_or_default(),
        line(Figure::new("Pushes", game.pushes(), page)),
        line(Figure::new("Moves", game.moves().len(), page)),
        line(Figure::new("Boxes home", home, page)),
        Line::default(),
    ];
    let records = par(model, page).into_iter().chain(best(model, page));
    let before = lines.len();
    lines.extend(records.map(line));
    if game.is_helped() {
        lines.push(page.text("This try had help", Ink::Muted).into());
    }
    lines.extend((lines.len() > before).then(Line::default));
    let room = usize::from(area.height).saturating_sub(lines.len() + 1).min(LAST_PUSHES);
    let verdicts = model.play.coach.verdicts();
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
pub fn draw_folded(model: &Model, area: Rect, page: &mut Page) {
    let (game, mode) = (model.play.game(), model.coach_mode());
    let short =
        |figure: Figure| vec![page.text(format!("{} ", figure.label), Ink::Muted), figure.value];
    let last = model.play.coach.verdicts().next_back().filter(|_| mode == CoachMode::Full);
    let home = format!("{}/{}", game.boxes_home(), game.position().boxes().len());
    let parts = [
        if game.is_won() {
            Some(vec![page.strong("Solved", Ink::Accent)])
        } else {
            left(model, page).map(short)
        },
        Some(short(Figure::new("Pushes", game.pushes(), page))),
        Some(short(Figure::new("Moves", game.moves().len(), page))),
        last.map(|last| {
            [page.text("Last ", Ink::Muted)].into_iter().chain(verdict(last, " ", page)).collect()
        }),
        search(model).map(|search| vec![page.text(search, Ink::Muted)]),
        par(model, page).map(short),
        Some(short(Figure::new("Home", home, page))),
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

/// The pushes left, as far as the coach may tell.
fn left(model: &Model, page: &Page) -> Option<Figure> {
    let count = model.play.coach.count()?;
    let (ink, note) = match (count, model.coach_mode()) {
        (Count::Dead, CoachMode::Full | CoachMode::Warnings) => (Ink::Danger, ""),
        (Count::Exact(_), CoachMode::Full) => (Ink::Gold, "minimum"),
        (_, CoachMode::Full) => (Ink::Text, ""),
        _ => return None,
    };
    let (value, note) = (page.strong(count.to_string(), ink), vec![page.text(note, Ink::Muted)]);
    Some(Figure { label: "Pushes left", value, note })
}

/// How the search for the count goes, until that is proven.
fn search(model: &Model) -> Option<String> {
    model
        .play
        .coach
        .count()
        .filter(|count| !count.is_proven() && model.coach_mode() == CoachMode::Full)?;
    Some(match model.play.coach.activity() {
        Activity::Searching { nodes: 0 } | Activity::Pondering => "searching".into(),
        Activity::Searching { nodes } => format!("searching: {} tried", words::rounded(nodes)),
        Activity::Resting => "search paused".into(),
        Activity::Failed => "the search failed".into(),
    })
}

fn par(model: &Model, page: &Page) -> Option<Figure> {
    model
        .play
        .coach
        .par()
        .filter(|_| model.coach_mode() != CoachMode::Off)
        .map(|par| par_figure(par, page))
}

pub fn par_figure(par: Par, page: &Page) -> Figure {
    match par {
        Par::Proven(pushes) => Figure::new("Par", pushes, page),
        Par::BestKnown(pushes) => Figure::new("Best known", pushes, page),
    }
}

fn best(model: &Model, page: &Page) -> Option<Figure> {
    let summary = model.store.summary(model.play.id);
    let own = summary.own.map(|score| ("Your best", score, false));
    let (label, score, helped) = own.or(summary.helped.map(|score| ("With help", score, true)))?;
    let starred = !model.play.game().start().is_solved();
    let stars =
        starred.then(|| page.stars(Stars::earned(score.pushes, model.play.coach.par(), helped)));
    Some(Figure::new(label, score.pushes, page).noted(stars.into_iter().flatten()))
}

/// The direction of a push and the verdict on it; a dot while there is none.
pub fn verdict(judged: Judged, gap: &str, page: &Page) -> [Span<'static>; 2] {
    let word = judged.verdict.map_or_else(|| "·".into(), |verdict| verdict.to_string());
    let direction = format!("{}{gap}", arrow(judged.push.direction));
    [page.text(direction, Ink::Text), page.text(word, verdict_ink(judged.verdict))]
}
