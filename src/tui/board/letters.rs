//! A board as text: two signs a square, or four by two where there is room and no pixel art.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use super::viewport::{Viewport, Zoom};
use crate::picture::{Figure, Ink, Scene};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Square;
use crate::tui::look::{Depth, Look};
use crate::tui::widgets::page::Page;

/// The signs of a square: small, then the two lines of the large size.
type Signs = [&'static str; 3];

pub fn draw(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    for square in viewport.window().squares() {
        let (mut signs, mut style) = picture(scene, square, page.look);
        let is_cursor = scene.marks.cursor == Some(square);
        if is_cursor || scene.marks.selected.contains(&square) {
            // A wall's own signs look the same in any two colours, and in reverse.
            if scene.tiles.is_wall(square) {
                signs = ["##", "####", "####"];
            }
            if page.look.has_colour() {
                style = page.look.on(Ink::Paper, if is_cursor { Ink::Text } else { Ink::Mark });
            } else {
                style.add_modifier.toggle(Modifier::REVERSED);
            }
            style.add_modifier.set(Modifier::UNDERLINED, is_cursor);
        }
        let lines = if viewport.zoom == Zoom::SIGNS { &signs[..1] } else { &signs[1..] };
        // On a larger square, walls and shading spread, and all else keeps to the middle.
        let (side, is_even) = (viewport.zoom.columns(), lines[0].chars().all_equal());
        let spreads = is_even && lines.iter().all_equal() && scene.figure(square).is_none();
        let (width, height) =
            if spreads { (side, side / 2) } else { (side.min(4), lines.len() as i32) };
        let (left, top) = ((side - width) / 2, (side / 2 - height) / 2);
        for (line, signs) in (top..top + height).zip(lines.iter().cycle()) {
            for (column, sign) in (left..left + width).zip(signs.chars().cycle()) {
                let place = viewport.cell_of(square, column, line);
                if let Some(cell) = place.and_then(|place| page.buffer.cell_mut(place)) {
                    cell.set_char(sign).set_style(style);
                }
            }
        }
    }
}

fn picture(scene: &Scene, square: Square, look: &Look) -> (Signs, Style) {
    const BLANK: Signs = ["  ", "    ", "    "];
    let (tiles, shade) = (&scene.tiles, scene.marks.shaded.get(&square));
    let goal = tiles.is_goal(square);
    let floor = Ink::of_floor(square);
    let on_floor = |ink| look.on(ink, floor).bold();
    let Some(figure) = scene.figure(square) else {
        return match (tiles.is_wall(square), look.depth) {
            (true, Depth::None) if look.ascii => (["##", "####", "####"], Style::new()),
            (true, Depth::None) => (["▒▒", "▒▒▒▒", "▒▒▒▒"], Style::new()),
            (true, _) => (["▒▒", "▒▒▒▒", "▒▒▒▒"], look.on(Ink::WallJoint, Ink::Wall)),
            _ if let Some(&ink) = shade => (
                if goal { ["(/", "//\\/", "/\\//"] } else { ["//", "////", "////"] },
                on_floor(ink),
            ),
            _ if goal => (["()", " /\\ ", " \\/ "], on_floor(Ink::Goal)),
            _ if tiles.is_inside(square) => (BLANK, look.on(Ink::Text, floor)),
            _ => (BLANK, Style::new()),
        };
    };
    let (mut signs, style) = figure_picture(figure, goal, floor, look);
    if figure != Figure::GoalMarked && scene.marks.goals.contains(&square) {
        signs = match figure {
            Figure::Player(_) => ["@!", signs[1], "(!!)"],
            _ => [signs[0], signs[1], "(!!)"],
        };
    }
    if matches!(figure, Figure::Player(_)) && shade == Some(&Ink::Mark) {
        signs = ["@/", signs[1], "////"];
    }
    (signs, style)
}

/// The two signs of `figure` on a small board, for a legend.
pub fn sign(figure: Figure, look: &Look) -> Span<'static> {
    let ([small, ..], style) = figure_picture(figure, false, Ink::Floor, look);
    Span::styled(small, style)
}

fn figure_picture(figure: Figure, goal: bool, floor: Ink, look: &Look) -> (Signs, Style) {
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
        (Figure::BoxOther, false) => ["&&", "[&&]", "[&&]"],
        (Figure::BoxOther, true) => ["&*", "[&&]", "[**]"],
        (Figure::GoalMarked, _) => ["(!", "/!!\\", "\\!!/"],
        (Figure::BoxWithArrow(Left, _), _) => ["←!", "[!!]", "[←←]"],
        (Figure::BoxWithArrow(Right, _), _) => ["!→", "[!!]", "[→→]"],
        (Figure::BoxWithArrow(Up, _), _) => ["!↑", "[!!]", "[↑↑]"],
        (Figure::BoxWithArrow(Down, _), _) => ["!↓", "[!!]", "[↓↓]"],
        (Figure::Arrow(Left), _) => ["←←", " ←← ", " ←← "],
        (Figure::Arrow(Right), _) => ["→→", " →→ ", " →→ "],
        (Figure::Arrow(Up), _) => ["↑↑", " ↑↑ ", " ↑↑ "],
        (Figure::Arrow(Down), _) => ["↓↓", " ↓↓ ", " ↓↓ "],
        (Figure::Ghost, false) => ["::", ":  :", ":  :"],
        (Figure::Ghost, true) => ["{}", ":/\\:", ":\\/:"],
        (Figure::Dot, true) => ["(·", "·/\\·", " \\/ "],
        (Figure::Dot, false) => ["··", " ·· ", "    "],
    };
    let style = match figure {
        Figure::Player(_) => look.on(Ink::Paper, Ink::Overalls).bold(),
        Figure::Box => look.on(Ink::Eye, Ink::Wood).bold(),
        Figure::BoxHome => look.on(Ink::Tick, Ink::Home).bold(),
        Figure::BoxMarked => look.on(Ink::Paper, Ink::Mark).bold(),
        Figure::BoxWithArrow(_, ink) => look.on(Ink::Paper, ink).bold(),
        Figure::BoxBlamed => look.on(Ink::BlameDark, Ink::Blame).bold(),
        Figure::BoxOther | Figure::GoalMarked => look.on(Ink::Paper, Ink::Other).bold(),
        Figure::Arrow(_) | Figure::Ghost | Figure::Dot => look.on(Ink::Mark, floor).bold(),
    };
    (signs, style)
}
