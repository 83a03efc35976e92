//! The play screen: the board with the coach's marks, and the panel or the card of a win.

use ratatui::layout::Rect;

use super::{Page, panel, win};
use crate::store::CoachMode;
use crate::tui::board::{Marks, Viewport};
use crate::tui::layout::Panel;
use crate::tui::model::{Aid, AutoplayState, Model};

pub fn draw(model: &Model, viewport: &Viewport, panel: Panel, middle: Rect, page: &mut Page) {
    let stage = &model.play.stage;
    let mut scene = stage.scene(model.clock.now);
    if stage.selection.is_none() && stage.shows_last_push() {
        scene.marks = marks(model);
    }
    scene.draw(viewport, page.look, page.buffer);
    match (panel, model.play.win.filter(|win| !win.dismissed && !stage.is_moving())) {
        (Panel::Side(area), Some(win)) => win::draw_beside(model, win, area, page),
        (Panel::Side(area), None) => panel::draw(model, area, page),
        (Panel::Folded(line), win) => {
            panel::draw_folded(model, line, page);
            if let Some(win) = win {
                win::draw_over(model, win, middle, page);
            }
        }
    }
}

fn marks(model: &Model) -> Marks<'_> {
    let play = &model.play;
    let mut marks = Marks::default();
    if let Some(blame) = play.coach.dead_end().filter(|_| model.coach_mode() != CoachMode::Off) {
        marks.blamed = &blame.boxes;
    }
    match (&play.aid, play.coach.hint()) {
        (Some(Aid::Hint { gentle, .. }), Some(hint)) => {
            marks.chosen = Some(hint.push.from);
            marks.arrow = (!gentle).then_some(hint.push);
            marks.ghost = (!gentle).then_some(hint.ends_on);
        }
        (Some(Aid::Costs(costs)), _) => marks.costs = costs,
        _ => {}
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
