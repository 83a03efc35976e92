//! How to read the game: the signs of the board, the coach's words, and the mouse.

use ratatui::text::{Line, Span};

use crate::picture::{Figure, Ink};
use crate::rules::Direction::Right;
use crate::tui::board::sign;
use crate::tui::look::Look;
use crate::tui::screen::Note;

pub const RULES: [Note; 3] = [
    ("Goal", "Push every box onto a goal. You can never pull one."),
    ("Par", "The fewest pushes that solve the level, once that is proven."),
    ("Stars", "★☆☆ for any solution, ★★☆ without help, ★★★ at par in a clean try."),
];

pub const SCORES: [Note; 3] = [
    (
        "Help",
        "A hint, the plan, the costs, auto-solve, or seeing a better push. An idea is not help.",
    ),
    (
        "Clean",
        "A try without help that takes back at most two pushes that the coach marked costly or fatal. A restart begins a new try.",
    ),
    (
        "Verdicts",
        "best: no push is better. +2: it costs two more. fatal: it leads to a dead end, where no solution is left. A dot: not yet proven.",
    ),
];

pub const GESTURES: [Note; 2] = [
    (
        "Mouse",
        "Click the floor to walk there. Click a box, then where it should go. Right click undoes, and the wheel goes through the history.",
    ),
    ("Paste", "A level opens. Moves are played."),
];

/// The signs of a small board. The pixel art has the same colours.
pub fn signs(look: &Look) -> Vec<Line<'static>> {
    let figure = |figure| sign(figure, look);
    let ground = |signs, ink| Span::styled(signs, look.on(ink, Ink::Floor).bold());
    let lines = [
        vec![(figure(Figure::Player(Right)), "you"), (ground("()", Ink::Goal), "a goal")],
        vec![(figure(Figure::Box), "a box"), (figure(Figure::BoxHome), "a box on a goal")],
        vec![(figure(Figure::BoxMarked), "\"this box\", in a hint")],
        vec![(figure(Figure::Dot), "its way"), (figure(Figure::Ghost), "where it stops")],
        vec![(figure(Figure::BoxOther), "\"the other box\"")],
        vec![(figure(Figure::BoxBlamed), "a box at fault in a dead end")],
        vec![(figure(Figure::GoalMarked), "\"the marked goal\"")],
        vec![(ground("//", Ink::Mark), "\"the shaded squares\"")],
    ];
    let explained = |(sign, meaning): (Span<'static>, &str)| {
        [sign, Span::styled(format!(" {meaning:9}"), look.text(Ink::Text))]
    };
    lines.into_iter().map(|line| line.into_iter().flat_map(explained).collect()).collect()
}
