//! The board with the coach's marks, and the panel or the card of a win.

use super::layout::{Layout, Panel};
use super::{coaching, panel, win};
use crate::coach::Verdict;
use crate::picture::Ink;
use crate::session::Aid;
use crate::tui::board::{self, Stage};
use crate::tui::context::Context;
use crate::tui::widgets::page::Page;

pub fn draw(stage: &Stage, cx: &Context, page: &mut Page) {
    let (session, Layout { board, panel }) = (&cx.session, Layout::of(stage, cx));
    let mut scene = stage.scene(session.play.game(), session);
    let shows_marks = stage.selection.is_none() && stage.shows_last_push();
    if let Some(telling) = coaching::telling(stage, session)
        && (shows_marks || session.play.autoplay.is_some())
    {
        scene.marks = board::diagram::marks(&telling.marks);
    }
    // A sentence's "shaded squares" must be the only ones.
    if scene.marks.shaded.is_empty() {
        scene.marks.shaded.extend(session.shaded_squares().iter().map(|&it| (it, Ink::Muted)));
    }
    scene.marks.cursor = stage.cursor;
    board::draw(&scene, &board, page);
    if shows_marks && let Some(Aid::Costs(costs)) = &session.play.aid {
        board::costs::draw(costs, scene.player, &board, page);
    }
    if shows_marks && let Some(outlook) = session.hinted_outlook() {
        let fatal: Vec<_> = outlook.fatal.iter().map(|&it| (it, Some(Verdict::Fatal))).collect();
        board::costs::draw(&fatal, scene.player, &board, page);
    }
    match (panel, session.play.win.filter(|win| !win.dismissed && !stage.is_moving())) {
        (Panel::Side(area), Some(win)) => win::draw_beside(session, win, area, page),
        (Panel::Side(area), None) => panel::draw(session, area, page),
        (Panel::Folded(line), win) => {
            panel::draw_folded(session, line, page);
            if let Some(win) = win {
                win::draw_over(session, win, cx.regions().middle, page);
            }
        }
    }
}
