//! The part of a level that never changes: walls and goals.

use std::sync::Arc;

use super::{Direction, Square};

/// What a square is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing can enter.
    Wall,
    /// Plain floor.
    Floor,
    /// Floor on which a box must end.
    Goal,
}

/// The walls and goals of a level. All beyond its edges is wall. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Arc<Layout>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Layout {
    width: u16,
    height: u16,
    tiles: Box<[Tile]>,
    inside: Box<[bool]>,
    goals: Box<[Square]>,
}

impl Layout {
    fn index(&self, square: Square) -> Option<usize> {
        (square.row < self.height && square.column < self.width)
            .then(|| usize::from(square.row) * usize::from(self.width) + usize::from(square.column))
    }
}

impl Board {
    /// The most squares that a board may have along one side.
    pub(crate) const MAX_SIDE: u16 = 256;

    /// `tiles` holds the rows one after another; `player` tells the inside from the outside.
    pub(super) fn new(width: u16, height: u16, tiles: Vec<Tile>, player: Square) -> Self {
        let goals = squares(width, height)
            .zip(&tiles)
            .filter_map(|(square, &tile)| (tile == Tile::Goal).then_some(square))
            .collect();
        let inside = vec![false; tiles.len()].into();
        let mut layout = Layout { width, height, tiles: tiles.into(), inside, goals };
        let mut pending = vec![player];
        while let Some(square) = pending.pop() {
            if let Some(index) = layout.index(square)
                && layout.tiles[index] != Tile::Wall
                && !std::mem::replace(&mut layout.inside[index], true)
            {
                pending.extend(Direction::ALL.map(|direction| square.towards(direction)));
            }
        }
        Self(Arc::new(layout))
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.0.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.0.height
    }

    /// What `square` is made of.
    pub fn tile(&self, square: Square) -> Tile {
        self.index(square).map_or(Tile::Wall, |index| self.0.tiles[index])
    }

    /// The goals in reading order.
    pub fn goals(&self) -> &[Square] {
        &self.0.goals
    }

    pub(crate) fn is_wall(&self, square: Square) -> bool {
        self.tile(square) == Tile::Wall
    }

    pub(crate) fn is_goal(&self, square: Square) -> bool {
        self.tile(square) == Tile::Goal
    }

    /// Whether the player could walk to `square` if there were no boxes.
    pub(crate) fn is_inside(&self, square: Square) -> bool {
        self.index(square).is_some_and(|index| self.0.inside[index])
    }

    /// Whether the player could walk to the edge if there were no boxes.
    pub(crate) fn is_open(&self) -> bool {
        let (bottom, right) = (self.height() - 1, self.width() - 1);
        let sides = (0..=bottom).flat_map(|row| [Square::new(row, 0), Square::new(row, right)]);
        let ends =
            (0..=right).flat_map(|column| [Square::new(0, column), Square::new(bottom, column)]);
        sides.chain(ends).any(|square| self.is_inside(square))
    }

    /// The squares that are inside, in reading order.
    pub(crate) fn inside(&self) -> Vec<Square> {
        let mut squares = Vec::with_capacity(self.area());
        for (row, flags) in (0..).zip(self.0.inside.chunks(usize::from(self.width()))) {
            let columns = (0..).zip(flags).filter(|(_, is_inside)| **is_inside);
            squares.extend(columns.map(|(column, _)| Square::new(row, column)));
        }
        squares
    }

    /// The place of `square` in a table of [`Self::area`] entries; `None` beyond the edges.
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        self.0.index(square)
    }

    pub(crate) fn area(&self) -> usize {
        self.0.tiles.len()
    }

    /// Every square in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        squares(self.width(), self.height())
    }
}

fn squares(width: u16, height: u16) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Square::new(row, column)))
}
