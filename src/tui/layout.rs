//! Where everything stands on the screen. Drawing and the mouse both ask here.

use ratatui::layout::{Constraint, Margin, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::board::{Viewport, Zoom};
use super::footer::{self, Button};
use super::model::{Model, Pane, Screen};

/// Below this width, the panel never costs the board a size.
const NARROW: u16 = 80;
const PANEL_HEIGHT: u16 = 16;
/// The lines of the review's panel that are neither chart nor list.
const REVIEW_HEADINGS: u16 = 5;

pub struct Layout {
    pub header: Rect,
    /// All between the header and the message.
    pub middle: Rect,
    pub body: Body,
    /// One line. A longer message grows upwards.
    pub message: Rect,
    pub footer: Vec<(Button, Rect)>,
}

pub enum Body {
    Play {
        board: Viewport,
        panel: Panel,
    },
    Review {
        board: Viewport,
        chart: Rect,
        mistakes: Rect,
    },
    /// Each list has a line for its heading above it. One with no room is empty.
    Browser {
        packs: Rect,
        levels: Rect,
        preview: Rect,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Side(Rect),
    Folded(Rect),
}

impl Layout {
    pub fn of(model: &Model) -> Self {
        let Size { width, height } = model.size;
        let line = |present: bool| Constraint::Length(present.into());
        let airy = height >= 30;
        let [header, _, middle, message, _, footer] =
            Rect::new(0, 0, width, height).layout(&ratatui::layout::Layout::vertical([
                line(height >= 8),
                line(airy),
                Constraint::Fill(1),
                line(height >= 6),
                line(airy),
                line(height >= 10),
            ]));
        let inset = |area: Rect| area.inner(Margin::new(if width >= 100 { 2 } else { 1 }, 0));
        let body = match &model.screen {
            Screen::Play => play(model, middle),
            Screen::Review(_) => review(model, inset(middle)),
            Screen::Browser(lists) => browser(inset(middle), lists.focus),
        };
        let footer = buttons(footer::buttons(model), inset(footer));
        Self { header: inset(header), middle, body, message: inset(message), footer }
    }

    pub fn board(&self) -> Option<&Viewport> {
        match &self.body {
            Body::Play { board, .. } | Body::Review { board, .. } => Some(board),
            Body::Browser { .. } => None,
        }
    }
}

/// The size of the board in `room`; none if it has to scroll.
fn zoom(model: &Model, room: Rect) -> Option<Zoom> {
    let (board, look) = (model.stage().game().start().board(), &model.preferences.look);
    let largest = Zoom::fitting(board, room.as_size(), look);
    match model.play.zoom {
        Some(chosen) => Some(chosen).filter(|&chosen| Some(chosen) <= largest),
        None => largest,
    }
}

fn viewport(model: &Model, room: Rect) -> Viewport {
    let zoom = model.play.zoom.or(zoom(model, room)).unwrap_or(Zoom::SIGNS);
    Viewport::new(model.stage().game().start().board(), room, zoom, model.stage().camera)
}

/// The board with a column of `width` at its right, the two centred together.
fn beside(model: &Model, middle: Rect, width: u16) -> (Viewport, Rect) {
    let room = Rect { width: middle.width.saturating_sub(width + 2), ..middle };
    let board_width = viewport(model, room).area.width;
    let spare = room.width - board_width;
    let gap = 2 + (spare / 4).min(5);
    let x = middle.x + (spare + 2 - gap) / 2;
    let board = viewport(model, Rect { x, width: board_width, ..middle });
    (board, Rect { x: x + board_width + gap, width, ..middle }.intersection(middle))
}

/// Just enough for `Pushes left  at least 12`, and on a large board for two digits more.
fn panel_width(model: &Model) -> u16 {
    let board = model.play.game().start().board();
    if u32::from(board.width()) * u32::from(board.height()) <= 100 { 24 } else { 26 }
}

fn play(model: &Model, middle: Rect) -> Body {
    let panel_width = panel_width(model);
    let (line, under) = split_top(middle, 1);
    let narrowed = Rect { width: middle.width.saturating_sub(panel_width + 2), ..middle };
    let (with_panel, without) = (zoom(model, narrowed), zoom(model, under));
    let cramped = narrowed.width < 16 || middle.height < 9 || with_panel.is_none();
    let large_enough = middle.width >= NARROW && with_panel >= Some(Zoom::DETAILED);
    if cramped || with_panel < without && !large_enough {
        let line = line.inner(Margin::new(1, 0));
        return Body::Play { board: viewport(model, under), panel: Panel::Folded(line) };
    }
    let (board, column) = beside(model, middle, panel_width);
    let height = PANEL_HEIGHT.max(board.area.height.saturating_sub(2)).min(column.height);
    let y = column.y + (column.height - height).div_ceil(2);
    Body::Play { board, panel: Panel::Side(Rect { y, height, ..column }) }
}

fn review(model: &Model, middle: Rect) -> Body {
    if middle.width < 56 {
        let (nothing, board) = (Rect::ZERO, viewport(model, middle));
        return Body::Review { board, chart: nothing, mistakes: nothing };
    }
    let (board, column) = beside(model, middle, (middle.width * 3 / 10).clamp(28, 48));
    let height = board.area.height.max(19).min(column.height);
    let column = Rect { y: column.y + (column.height - height).div_ceil(2), height, ..column };
    let (chart, rest) =
        split_top(split_top(column, 1).1, height.saturating_sub(REVIEW_HEADINGS) * 3 / 5);
    Body::Review { board, chart, mistakes: split_top(rest, REVIEW_HEADINGS - 1).1 }
}

fn browser(middle: Rect, focus: Pane) -> Body {
    let (packs, levels) = match middle.width {
        0..44 if focus == Pane::Packs => (middle.width, 0),
        0..44 => (0, middle.width),
        width @ 44..72 => (22, width - 24),
        width => ((width / 4).clamp(21, 30), (width * 3 / 8).min(52)),
    };
    let area = split_top(middle, 1 + u16::from(middle.height >= 12)).1;
    let column = |x: u16, width: u16| Rect { x, width, ..area }.intersection(area);
    let packs = column(area.x, packs);
    let levels = column(packs.right() + if packs.is_empty() { 0 } else { 2 }, levels);
    Body::Browser { packs, levels, preview: column(levels.right() + 2, area.width) }
}

fn split_top(area: Rect, lines: u16) -> (Rect, Rect) {
    let lines = lines.min(area.height);
    (
        Rect { height: lines, ..area },
        Rect { y: area.y + lines, height: area.height - lines, ..area },
    )
}

/// Drops the buttons that do not fit, from the end, but keeps the last two: help and the way out.
fn buttons(mut buttons: Vec<Button>, line: Rect) -> Vec<(Button, Rect)> {
    const GAP: usize = 3;
    let width = |button: &Button| button.keys.width() + 1 + button.text.width();
    while buttons.iter().map(|button| width(button) + GAP).sum::<usize>()
        > usize::from(line.width) + GAP
    {
        buttons.remove(buttons.len().checked_sub(3).unwrap_or(buttons.len() - 1));
    }
    let mut x = line.x;
    let place = |button: Button| {
        let area = Rect { x, width: width(&button) as u16, ..line };
        x = area.right().saturating_add(GAP as u16);
        (button, area)
    };
    buttons.into_iter().map(place).collect()
}

/// The positions of an attempt that the columns of its chart stand for.
pub struct Columns {
    /// The columns, clear of the scale at their left.
    pub area: Rect,
    positions: usize,
}

impl Columns {
    pub fn new(chart: Rect, positions: usize) -> Self {
        let room = usize::from(chart.width.saturating_sub(4));
        let width =
            if positions <= room { positions * (room / positions.max(1)).min(4) } else { room };
        Self { area: Rect { x: chart.x + 4, width: width as u16, ..chart }, positions }
    }

    /// Whether the column at `x` is left empty, to part wide bars.
    pub fn is_gap(&self, x: u16) -> bool {
        let each = usize::from(self.area.width) / self.positions;
        each >= 3 && usize::from(x - self.area.x) % each == each - 1
    }

    /// The positions in the column at `x` of the screen: at least one.
    pub fn positions_at(&self, x: u16) -> std::ops::Range<usize> {
        let first =
            |column: u16| usize::from(column) * self.positions / usize::from(self.area.width);
        let column = x - self.area.x;
        first(column)..first(column + 1).max(first(column) + 1)
    }
}
