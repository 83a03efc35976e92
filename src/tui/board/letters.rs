//! A board as text: two signs a square, or four by two where there is room and no pixel art.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{Figure, Scene, Viewport, Zoom};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Square;
use crate::tui::look::{Depth, Ink, Look};

/// The signs of a square: small, then the two lines of the large size.
type Signs = [&'static str; 3];

pub fn draw(scene: &Scene, viewport: &Viewport, look: &Look, buffer: &mut Buffer) {
    for tile in viewport.tiles() {
        let square = viewport.square(tile);
        let (signs, style) = picture(scene, square, look);
        let lines = if viewport.zoom == Zoom::SIGNS { &signs[..1] } else { &signs[1..] };
        for (line, signs) in (0..).zip(lines) {
            for (column, sign) in (0..).zip(signs.chars()) {
                let place = viewport.cell_of(square, column, line);
                if let Some(cell) = place.and_then(|place| buffer.cell_mut(place)) {
                    cell.set_char(sign).set_style(style);
                }
            }
        }
    }
}

fn picture(scene: &Scene, square: Square, look: &Look) -> (Signs, Style) {
    const BLANK: Signs = ["  ", "    ", "    "];
    let board = scene.position.board();
    let goal = board.is_goal(square);
    let floor = if (square.row ^ square.column) & 1 == 0 { Ink::Floor } else { Ink::FloorCheck };
    let on_floor = |ink| look.on(ink, floor).bold();
    let Some(figure) = scene.figure(square) else {
        return match (board.is_wall(square), look.depth) {
            (true, Depth::None) if look.ascii => (["##", "####", "####"], Style::new()),
            (true, Depth::None) => (["▒▒", "▒▒▒▒", "▒▒▒▒"], Style::new()),
            (true, _) => (["▒▒", "▒▒▒▒", "▒▒▒▒"], look.on(Ink::WallJoint, Ink::Wall)),
            _ if goal => (["()", " /\\ ", " \\/ "], on_floor(Ink::Goal)),
            _ if board.is_inside(square) => (BLANK, look.on(Ink::Text, floor)),
            _ => (BLANK, Style::new()),
        };
    };
    let signs = match (figure, goal) {
        (Figure::Player(Left), false) => ["<@", "<@@ ", " /\\ "],
        (Figure::Player(Right), false) => ["@>", " @@>", " /\\ "],
        (Figure::Player(Up), false) => ["@^", "\\@@/", " /\\ "],
        (Figure::Player(Down), false) => ["@v", "/@@\\", " /\\ "],
        (Figure::Player(Left), true) => ["<+", "<@@ ", "(/\\)"],
        (Figure::Player(Right), true) => ["+>", " @@>", "(/\\)"],
        (Figure::Player(Up), true) => ["+^", "\\@@/", "(/\\)"],
        (Figure::Player(Down), true) => ["+v", "/@@\\", "(/\\)"],
        (Figure::Box, _) => ["[]", "[\\/]", "[/\\]"],
        (Figure::BoxHome, _) => ["**", "[**]", "[**]"],
        (Figure::BoxMarked, false) => ["!!", "[!!]", "[!!]"],
        (Figure::BoxMarked, true) => ["!*", "[!!]", "[**]"],
        (Figure::BoxBlamed, false) => ["><", "[><]", "[><]"],
        (Figure::BoxBlamed, true) => ["x*", "[><]", "[**]"],
        (Figure::BoxWithArrow(Left), _) => ["←!", "[←←]", "[←←]"],
        (Figure::BoxWithArrow(Right), _) => ["!→", "[→→]", "[→→]"],
        (Figure::BoxWithArrow(Up), _) => ["!↑", "[↑↑]", "[↑↑]"],
        (Figure::BoxWithArrow(Down), _) => ["!↓", "[↓↓]", "[↓↓]"],
        (Figure::Arrow(Left), _) => ["←←", " ←← ", " ←← "],
        (Figure::Arrow(Right), _) => ["→→", " →→ ", " →→ "],
        (Figure::Arrow(Up), _) => ["↑↑", " ↑↑ ", " ↑↑ "],
        (Figure::Arrow(Down), _) => ["↓↓", " ↓↓ ", " ↓↓ "],
        (Figure::Ghost, false) => ["::", ":  :", ":  :"],
        (Figure::Ghost | Figure::Dot, true) => ["{}", ":/\\:", ":\\/:"],
        (Figure::Dot, false) => ["··", " ·· ", "    "],
    };
    let style = match figure {
        Figure::Player(_) => look.on(Ink::Paper, Ink::Overalls).bold(),
        Figure::Box => look.on(Ink::Eye, Ink::Wood).bold(),
        Figure::BoxHome => look.on(Ink::Tick, Ink::Home).bold(),
        Figure::BoxMarked | Figure::BoxWithArrow(_) => look.on(Ink::Paper, Ink::Mark).bold(),
        Figure::BoxBlamed => look.on(Ink::BlameDark, Ink::Blame).bold(),
        Figure::Arrow(_) | Figure::Ghost | Figure::Dot => on_floor(Ink::Mark),
    };
    (signs, style)
}
