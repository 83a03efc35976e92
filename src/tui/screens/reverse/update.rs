//! What keys and the mouse do in reverse.

use super::keys::{JUMP, REVERSE};
use crate::game::{Grip, Reverse};
use crate::rules::{self, Direction, Position, Square};
use crate::session::{Change, Gait, Session, Way};
use crate::tui::board::Stage;
use crate::tui::context::{Context, Effect};
use crate::tui::keys::Action::{self, *};
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;

pub fn act(stage: &mut Stage, action: Action, cx: &mut Context) -> Next {
    let position = |cx: &Context| Some(cx.session.play.game().reverse()?.position().clone());
    let slides = cx.session.settings.animate && matches!(action, Move(_) | Run(_) | Undo | Redo);
    let before = position(cx).filter(|_| slides);
    let next = change(action, cx);
    let step = before.zip(position(cx)).and_then(|(before, after)| step_between(before, &after));
    stage.show(step, cx.session.clock.now);
    next
}

/// The one step that leads to `after`. A pull looks like a push that is taken back.
fn step_between(from: Position, after: &Position) -> Option<Change> {
    let way =
        Direction::ALL.into_iter().find(|&way| from.player().towards(way) == after.player())?;
    let (step, way) = match from.has_box(after.player()) {
        true => (rules::Move::Push(way), Way::On),
        false if from.boxes() == after.boxes() => (rules::Move::Walk(way), Way::On),
        false => (rules::Move::Push(way.opposite()), Way::Back),
    };
    Some(Change::Moved { from, moves: [step].into(), way, gait: Gait::Step })
}

fn change(action: Action, cx: &mut Context) -> Next {
    let session = &mut cx.session;
    let all_the_way = |step: fn(&mut Reverse) -> bool| {
        move |reverse: &mut Reverse| std::iter::from_fn(|| step(reverse).then_some(())).count() > 0
    };
    match action {
        Move(direction) => _ = session.pull(|reverse| reverse.step(direction, Grip::Pull)),
        Run(direction) => _ = session.pull(|reverse| reverse.step(direction, Grip::LetGo)),
        Undo => _ = session.pull(Reverse::undo),
        Redo => _ = session.pull(Reverse::redo),
        UndoPush | PushBack => _ = session.pull(Reverse::undo_pull),
        PushOn => _ = session.pull(Reverse::redo_pull),
        First => _ = session.pull(all_the_way(Reverse::undo)),
        Last => _ = session.pull(all_the_way(Reverse::redo)),
        Restart => _ = session.pull(Reverse::restart),
        Copy => cx.effects.extend(session.copy_reverse().map(Effect::Copy)),
        JUMP => jump(session),
        Confirm if session.take_meeting() => return Next::Close,
        REVERSE | Cancel => return Next::Close,
        PreviousLevel => session.previous_level(),
        NextLevel => session.next_level(),
        NextUnsolved => session.next_unsolved(),
        Bookmark | Lines | Confirm => return Next::Pass(action),
        _ if action.is_global() => return Next::Pass(action),
        _ => {
            let key = cx.keymap.label(REVERSE);
            session.notices.say(format!("That is for the forward game: {key} goes back to it."));
        }
    }
    Next::Stay
}

fn jump(session: &mut Session) {
    if !session.pull(Reverse::jump_on) {
        let has_pulled = session.play.game().reverse().is_some_and(|it| !it.moves().is_empty());
        session.notices.say(match has_pulled {
            true => "You can jump only before the first pull.",
            false => "You can walk to every box that can be pulled.",
        });
    }
}

pub fn point(gesture: Gesture, square: Option<Square>, session: &mut Session) -> Option<Action> {
    match gesture {
        Gesture::Click => {
            let square = square.filter(|&it| session.play.game().start().board().is_inside(it))?;
            if !session.pull(|reverse| reverse.walk_to(square)) {
                session.notices.say("Boxes are in the way.");
            }
            None
        }
        Gesture::RightClick | Gesture::Wheel(Direction::Up) => Some(Undo),
        Gesture::Wheel(_) => Some(Redo),
        _ => None,
    }
}
