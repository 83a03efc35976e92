//! Draws a position with the coach's marks, as pixel art or as text.

mod costs;
mod letters;
mod pixels;
mod sprites;
mod viewport;

use ratatui::buffer::Buffer;

pub use pixels::paint_cell;
pub use viewport::{Camera, Viewport, Zoom};

use super::look::{Ink, Look};
use crate::coach::Verdict;
use crate::rules::{BoxRoutes, Direction, Move, Position, Push, Square};

/// All that is drawn on a board.
pub struct Scene<'a> {
    pub position: &'a Position,
    pub facing: Direction,
    /// The move, made or taken back, that led to `position`, while it is still under way.
    pub slide: Option<Slide>,
    pub marks: Marks<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub step: Move,
    /// How much of a square is still to go, from 1 down to 0. It is negative for a move taken back.
    pub to_go: f32,
}

#[derive(Default)]
pub struct Marks<'a> {
    /// The box to think about, or the one that was clicked.
    pub chosen: Option<Square>,
    pub arrow: Option<Push>,
    /// Where the chosen box ends up.
    pub ghost: Option<Square>,
    /// Where the chosen box could go.
    pub routes: Option<&'a BoxRoutes>,
    /// The boxes that make a dead end.
    pub blamed: &'a [Square],
    pub costs: &'a [(Push, Option<Verdict>)],
}

/// What stands out on a square. Both ways of drawing choose their picture by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Figure {
    Player(Direction),
    Box,
    BoxHome,
    BoxMarked,
    /// The marked box carries its arrow when the player stands where that would be.
    BoxWithArrow(Direction),
    BoxBlamed,
    Arrow(Direction),
    Ghost,
    Dot,
}

impl<'a> Scene<'a> {
    /// `position` at rest, with no marks.
    pub fn still(position: &'a Position) -> Self {
        Self { position, facing: Direction::Down, slide: None, marks: Marks::default() }
    }

    pub fn draw(&self, viewport: &Viewport, look: &Look, buffer: &mut Buffer) {
        if viewport.zoom.is_text(look) {
            letters::draw(self, viewport, look, buffer);
        } else {
            pixels::draw(self, viewport, look, buffer);
        }
        costs::draw(self.marks.costs, self.position.player(), viewport, look, buffer);
    }

    fn figure(&self, square: Square) -> Option<Figure> {
        let marks = &self.marks;
        Some(if square == self.position.player() {
            Figure::Player(self.facing)
        } else if self.position.has_box(square) {
            let underfoot = marks.arrow.filter(|push| push.to() == self.position.player());
            if let Some(push) = underfoot.filter(|push| push.from == square) {
                Figure::BoxWithArrow(push.direction)
            } else if marks.chosen == Some(square) {
                Figure::BoxMarked
            } else if marks.blamed.contains(&square) {
                Figure::BoxBlamed
            } else if self.position.board().is_goal(square) {
                Figure::BoxHome
            } else {
                Figure::Box
            }
        } else if let Some(push) = marks.arrow.filter(|push| push.to() == square) {
            Figure::Arrow(push.direction)
        } else if marks.ghost == Some(square) {
            Figure::Ghost
        } else {
            return marks.routes.filter(|routes| routes.reaches(square)).map(|_| Figure::Dot);
        })
    }
}

pub fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Left => '←',
        Direction::Up => '↑',
        Direction::Right => '→',
        Direction::Down => '↓',
    }
}

pub fn verdict_ink(verdict: Option<Verdict>) -> Ink {
    match verdict {
        Some(Verdict::Best) => Ink::Accent,
        Some(Verdict::Wastes(_)) => Ink::Costly,
        Some(Verdict::Fatal) => Ink::Danger,
        None => Ink::Muted,
    }
}
