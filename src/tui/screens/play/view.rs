//! The board with the coach's marks, and the panel or the card of a win.

use super::layout::{Layout, Panel};
use super::{panel, win};
use crate::picture::Marks;
use crate::session::{Aid, AutoplayState, Session};
use crate::store::CoachMode;
use crate::tui::board::{self, Stage};
use crate::tui::context::Context;
use crate::tui::widgets::page::Page;

pub fn draw(stage: &Stage, cx: &Context, page: &mut Page) {
    let (session, Layout { board, panel }) = (&cx.session, Layout::of(stage, cx));
    let mut scene = stage.scene(session.play.game(), session.clock.now);
    let shows_marks = stage.selection.is_none() && stage.shows_last_push();
    if shows_marks {
        scene.marks = marks(session);
    }
    board::draw(&scene, &board, page);
    if shows_marks && let Some(Aid::Costs(costs)) = &session.play.aid {
        board::costs::draw(costs, scene.player, &board, page);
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

fn marks(session: &Session) -> Marks {
    let play = &session.play;
    let mut marks = Marks::default();
    if let Some(blame) = play.coach.dead_end().filter(|_| session.coach_mode() != CoachMode::Off) {
        marks.blamed.extend(&blame.boxes);
    }
    if let (Some(Aid::Hint { gentle, .. }), Some(hint)) = (&play.aid, play.coach.hint()) {
        marks.chosen = Some(hint.push.from);
        marks.arrow = (!gentle).then_some(hint.push);
        marks.ghost = (!gentle).then_some(hint.ends_on);
    }
    let paused = play.autoplay.as_ref().filter(|autoplay| autoplay.state == AutoplayState::Paused);
    if let Some(push) = paused
        .and_then(|autoplay| autoplay.next_push(play.game()))
        .filter(|_| play.game().is_helped())
    {
        (marks.chosen, marks.arrow) = (Some(push.from), Some(push));
    }
    marks
}
