//! All that is drawn on a board, and what that comes to on each square.

use std::collections::{BTreeMap, BTreeSet};

use super::palette::Ink;
use super::tiles::{Tiles, Window};
use crate::rules::{Direction, Move, Orientation, Push, Square};

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub tiles: Tiles,
    pub boxes: BTreeSet<Square>,
    pub player: Option<Square>,
    pub facing: Direction,
    /// The move, made or taken back, that led here, while it is still under way.
    pub slide: Option<Slide>,
    pub marks: Overlay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub step: Move,
    /// How much of a square is still to go, from 1 down to 0. It is negative for a move taken back.
    pub to_go: f32,
}

/// A word or a number, and the ink of its ground.
pub type Label = (String, Ink);

#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    /// The box to think about, or the one that was clicked.
    pub chosen: Option<Square>,
    /// The boxes that a sentence calls "the other".
    pub others: BTreeSet<Square>,
    /// The goals that a sentence calls "marked".
    pub goals: BTreeSet<Square>,
    pub arrows: Vec<Push>,
    /// The pushes of one box, in order.
    pub route: Vec<Push>,
    /// Where the chosen box ends up.
    pub ghost: Option<Square>,
    /// Where the chosen box could go.
    pub dots: BTreeSet<Square>,
    /// The boxes that make a dead end.
    pub blamed: BTreeSet<Square>,
    /// Floor that is hatched, each square in an ink.
    pub shaded: BTreeMap<Square, Ink>,
    pub cursor: Option<Square>,
    /// Squares that are outlined, whatever stands on them.
    pub selected: BTreeSet<Square>,
    /// What is written on each square, in real pixels. Elsewhere it is text over the board.
    pub labels: BTreeMap<Square, Vec<Label>>,
    /// The stars of a win, earned or not. Only real pixels show them, and no view turns them.
    pub stars: Vec<(Square, bool)>,
}

impl Overlay {
    /// The squares on which the route turns, in order. One turn alone is plain to see, and left out.
    pub fn turning_points(&self) -> Vec<Square> {
        let turns = self.route.windows(2).filter(|pair| pair[0].direction != pair[1].direction);
        let turns = Vec::from_iter(turns.map(|pair| pair[1].from));
        if turns.len() > 1 { turns } else { Vec::new() }
    }

    pub(super) fn is_on_route(&self, square: Square) -> bool {
        self.route.iter().any(|push| push.to() == square)
    }
}

/// What stands out on a square. Every way of drawing chooses its picture by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Player(Direction),
    Box,
    BoxHome,
    BoxMarked,
    /// A box carries its arrow when something else stands where that would be.
    BoxWithArrow(Direction, Ink),
    BoxBlamed,
    BoxOther,
    GoalMarked,
    Arrow(Direction),
    Ghost,
    Dot,
}

impl Scene {
    /// A scene at rest, with no marks.
    pub fn still(tiles: Tiles, boxes: &[Square], player: Option<Square>) -> Self {
        let boxes = boxes.iter().copied().collect();
        Self {
            tiles,
            boxes,
            player,
            facing: Direction::Down,
            slide: None,
            marks: Overlay::default(),
        }
    }

    /// The same scene, turned or mirrored. Its sprites and its light stay upright.
    pub fn oriented(&self, view: Orientation) -> Self {
        let image = |square| self.tiles.extent().image(square, view);
        let all = |squares: &BTreeSet<Square>| squares.iter().copied().map(image).collect();
        let push = |it: &Push| Push { from: image(it.from), direction: view.turn(it.direction) };
        let step = |step| match step {
            Move::Walk(direction) => Move::Walk(view.turn(direction)),
            Move::Push(direction) => Move::Push(view.turn(direction)),
        };
        let marks = &self.marks;
        Self {
            tiles: self.tiles.oriented(view),
            boxes: all(&self.boxes),
            player: self.player.map(image),
            facing: view.turn(self.facing),
            slide: self.slide.map(|slide| Slide { step: step(slide.step), ..slide }),
            marks: Overlay {
                chosen: marks.chosen.map(image),
                others: all(&marks.others),
                goals: all(&marks.goals),
                arrows: marks.arrows.iter().map(push).collect(),
                route: marks.route.iter().map(push).collect(),
                ghost: marks.ghost.map(image),
                dots: all(&marks.dots),
                blamed: all(&marks.blamed),
                shaded: marks.shaded.iter().map(|(&square, &ink)| (image(square), ink)).collect(),
                cursor: marks.cursor.map(image),
                selected: all(&marks.selected),
                stars: marks.stars.clone(),
                labels: marks.labels.iter().map(|(&at, it)| (image(at), it.clone())).collect(),
            },
        }
    }

    /// Whether the figure on `square` is still on its way there.
    pub(super) fn is_sliding(&self, square: Square) -> bool {
        self.slide.zip(self.player).is_some_and(|(Slide { step, .. }, player)| {
            square == player || step.is_push() && square == player.towards(step.direction())
        })
    }

    /// The top left pixel of the figure on `square`, which lags behind while it slides.
    pub(super) fn figure_corner(&self, square: Square, window: Window) -> (i32, i32) {
        let (x, y) = window.corner(square);
        let Some(slide) = self.slide.filter(|_| self.is_sliding(square)) else { return (x, y) };
        let lag = (slide.to_go * window.side as f32) as i32;
        match slide.step.direction() {
            Direction::Left => (x + lag, y),
            Direction::Up => (x, y + lag),
            Direction::Right => (x - lag, y),
            Direction::Down => (x, y - lag),
        }
    }

    pub fn figure(&self, square: Square) -> Option<Figure> {
        let marks = &self.marks;
        Some(if Some(square) == self.player {
            Figure::Player(self.facing)
        } else if self.boxes.contains(&square) {
            let is_taken = |to| {
                Some(to) == self.player || self.boxes.contains(&to) || marks.goals.contains(&to)
            };
            let carried = marks.arrows.iter().find(|it| it.from == square && is_taken(it.to()));
            if marks.others.contains(&square) {
                Figure::BoxOther
            } else if let Some(push) = carried {
                let is_blamed = marks.chosen != Some(square) && marks.blamed.contains(&square);
                Figure::BoxWithArrow(push.direction, if is_blamed { Ink::Blame } else { Ink::Mark })
            } else if marks.chosen == Some(square) {
                Figure::BoxMarked
            } else if marks.blamed.contains(&square) {
                Figure::BoxBlamed
            } else if self.tiles.is_goal(square) {
                Figure::BoxHome
            } else {
                Figure::Box
            }
        } else if marks.goals.contains(&square) {
            Figure::GoalMarked
        } else if let Some(push) = marks.arrows.iter().find(|push| push.to() == square) {
            Figure::Arrow(push.direction)
        } else if marks.ghost == Some(square) {
            Figure::Ghost
        } else {
            return (marks.dots.contains(&square) || marks.is_on_route(square))
                .then_some(Figure::Dot);
        })
    }
}
