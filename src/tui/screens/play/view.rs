//! The board with the coach's marks, and the panel or the card of a win.

use super::layout::{Layout, Panel, win_on_show};
use super::{coaching, panel, win};
use crate::coach::Verdict;
use crate::picture::Ink;
use crate::session::Aid;
use crate::tui::board::{self, Stage};
use crate::tui::context::Context;
use crate::tui::widgets::page::Page;

pub fn draw(stage: &Stage, cx: &Context, page: &mut Page) {
    let (play, Layout { board, panel }) = (&cx.session.play, Layout::of(stage, cx));
    let mut scene = stage.scene(play.game(), &cx.session);
    let shows_marks = stage.selection.is_none() && stage.shows_last_push();
    if let Some(telling) = coaching::telling(stage, play)
        && (shows_marks || play.autoplay.is_some())
    {
        scene.marks = board::diagram::marks(&telling.marks);
    }
    // A sentence's "shaded squares" must be the only ones.
    if cx.shades_dead_squares && scene.marks.shaded.is_empty() {
        scene.marks.shaded.extend(play.dead_squares().iter().map(|&it| (it, Ink::Muted)));
    }
    scene.marks.cursor = stage.cursor;
    board::draw(&scene, &board, page);
    if shows_marks && let Some(Aid::Costs(costs)) = &play.aid {
        board::costs::draw(costs, scene.player, &board, page);
    }
    if shows_marks && let Some(outlook) = play.hinted_outlook() {
        let fatal: Vec<_> = outlook.fatal.iter().map(|&it| (it, Some(Verdict::Fatal))).collect();
        board::costs::draw(&fatal, scene.player, &board, page);
    }
    match (panel, win_on_show(stage, play)) {
        (Panel::Side(area), Some(win)) => win::draw(win, area, cx, page),
        (Panel::Side(area), None) => panel::draw(play, area, page),
        (Panel::Folded(line), _) => panel::draw_folded(play, line, page),
    }
}
