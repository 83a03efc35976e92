//! Asking the coach for hints, costs and the way back, and keeping it abreast of the game.

use super::play::{STRIDE, slide};
use super::{Effect, Effects};
use crate::coach::{Count, Reply};
use crate::rules::Pushes;
use crate::tui::keys::Action;
use crate::tui::model::{Aid, Model, Screen, Task};
use crate::words;

/// Tells the coach of the game that the player is making moves in.
pub fn follow(model: &mut Model, effects: &mut Effects) {
    let play = &mut model.play;
    let game = match &model.screen {
        Screen::Review(review) if review.task == Task::Trying => review.stage.game(),
        _ => play.stage.game(),
    };
    let Some(job) = play.coach.follow(game) else { return };
    effects.push(Effect::Analyse(job.into()));
    match &mut play.aid {
        Some(Aid::Costs(costs)) => *costs = play.coach.costs(),
        aid => *aid = None,
    }
}

pub fn hear(model: &mut Model, reply: Reply) {
    if model.play.coach.hear(reply)
        && let Some(Aid::Costs(costs)) = &mut model.play.aid
    {
        *costs = model.play.coach.costs();
    }
}

/// Wakes a search that has stopped.
pub fn wake(model: &mut Model, effects: &mut Effects) {
    effects.extend(model.play.coach.ask().map(|job| Effect::Analyse(job.into())));
}

/// Whether the coach has anything to help with. If not, the screen already says why.
pub fn can_help(model: &Model) -> bool {
    let game = model.play.game();
    !game.is_won() && !game.awaits_first_push()
}

pub fn ask(model: &mut Model, action: Action, effects: &mut Effects) {
    if !can_help(model) {
        return;
    }
    let play = &mut model.play;
    (play.autoplay, play.stage.selection) = (None, None);
    let moves = play.game().moves().len();
    play.aid = match (action, play.aid.take(), play.coach.hint()) {
        (Action::Hint, Some(Aid::Hint { gentle: false, .. }), Some(hint)) => {
            return slide(model, STRIDE, |game| _ = game.push(hint.push));
        }
        (Action::Costs, Some(Aid::Costs(_)), _) => return,
        (Action::Costs, ..) => Some(Aid::Costs(play.coach.costs())),
        (Action::Rewind, ..) => Some(Aid::Rewind),
        _ => Some(Aid::Hint { gentle: action == Action::GentleHint, moves }),
    };
    wake(model, effects);
}

/// Does what was asked once the coach knows enough. Only an answer that is shown counts as help.
pub fn serve(model: &mut Model) {
    let play = &mut model.play;
    match &play.aid {
        Some(Aid::Hint { .. }) if play.coach.hint().is_some() => play.stage.mark_helped(),
        Some(Aid::Costs(costs)) if costs.iter().any(|(_, verdict)| verdict.is_some()) => {
            play.stage.mark_helped()
        }
        Some(Aid::Rewind) => rewind(model),
        _ => {}
    }
}

fn rewind(model: &mut Model) {
    let play = &mut model.play;
    let (made, working) = (play.game().pushes(), play.coach_is_working());
    let remark = match (play.coach.count(), play.coach.rewind_point()) {
        (Some(Count::Exact(_) | Count::Between(..)), _) => {
            "This position can still be solved.".into()
        }
        (Some(Count::Dead), _) if made.0 == 0 => "This level has no solution.".into(),
        // While the coach is at work, it may yet find a later position to go back to.
        (_, Some(point)) if point.sure || !working => {
            play.stage.jump(|game| game.rewind_to(point.pushes));
            let back = words::pushes(Pushes(made.0 - point.pushes.0));
            let place = match play.coach.count_after(point.pushes.0 as usize).most() {
                Some(_) if point.sure => "the last position that can be solved.",
                Some(_) => "a position that can be solved. Later ones may be too.",
                None => "the start. No solution is known yet.",
            };
            format!("Went back {back}, to {place}")
        }
        _ if working => return,
        _ => "No position of this attempt is known to be solvable.".into(),
    };
    play.aid = None;
    model.notices.say(remark);
}
