//! The board in reverse, with the squares marked that the boxes must reach.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::picture::{Ink, Scene};
use crate::rules::{Direction, Square};

use crate::tui::board::{self, Camera, Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::widgets::caption::{Caption, labelled};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::regions::split_top;

pub struct Layout {
    figures: Rect,
    pub board: Viewport,
}

impl Layout {
    pub fn of(camera: Camera, cx: &Context) -> Self {
        let (figures, room) = split_top(cx.regions().middle, 1);
        Self { figures, board: cx.framing(camera).viewport(room) }
    }
}

pub fn draw(stage: &Stage, cx: &Context, page: &mut Page) {
    let (layout, game) = (Layout::of(stage.camera, cx), cx.session.play.game());
    let Some(reverse) = game.reverse() else { return };
    let (position, start) = (reverse.position(), game.start());
    // The player looks at the box that it pulls.
    let facing = reverse.played().last().map_or(Direction::Down, |&last| {
        if last.is_push() { last.direction().opposite() } else { last.direction() }
    });
    let mut scene =
        Scene { facing, slide: stage.slide(cx.session.clock.now), ..board::still(position) };
    let open: Vec<Square> =
        start.boxes().iter().copied().filter(|&square| !position.has_box(square)).collect();
    match &stage.selection {
        Some(selection) => {
            scene.marks.chosen = Some(selection.square);
            scene.marks.dots.extend(&selection.targets);
            // The dots now show where the box can go, so shade tells where boxes belong.
            scene.marks.shaded.extend(open.iter().map(|&square| (square, Ink::Mark)));
        }
        None => scene.marks.dots.extend(&open),
    }
    scene.marks.cursor = stage.cursor;
    scene.marks.ghost = open.is_empty().then_some(start.player());
    board::draw(&scene, &layout.board, page);

    let boxes = start.boxes().len();
    let figures = [
        ("Pulls ", reverse.pulls().to_string()),
        ("   Moves ", reverse.moves().len().to_string()),
        ("   Boxes at their start ", format!("{} / {boxes}", boxes - open.len())),
        (if reverse.is_helped() { "   with help" } else { "" }, String::new()),
    ];
    let spans = figures.map(|(name, it)| [page.text(name, Ink::Muted), page.text(it, Ink::Text)]);
    page.write_line(layout.figures, 0, Line::from(spans.concat()).centered());
}

/// What to do, while that may not be plain.
pub fn advice(cx: &Context) -> Option<Caption> {
    let game = cx.session.play.game();
    let reverse = game.reverse()?;
    let text = if reverse.moves().is_empty() {
        "Walk away from a box to pull it, and bring each to a dot."
    } else if reverse.position().boxes() == game.start().boxes() {
        "The boxes are right, but you cannot walk to the marked square, where the level starts."
    } else {
        return None;
    };
    labelled("", Ink::Muted, text)
}
