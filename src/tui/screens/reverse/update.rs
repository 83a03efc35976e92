//! What keys and the mouse do in reverse.

use crate::game::{Grip, Reverse};
use crate::rules::{self, Direction, Position, Square};
use crate::session::{Motion, Pace, Session, Travel};
use crate::tui::board::{ClickOutcome, Stage};
use crate::tui::context::Context;
use crate::tui::keys::Action::{self, *};
use crate::tui::keys::ReverseAction::*;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::screens::play::sending;

pub fn act(stage: &mut Stage, action: Action, cx: &mut Context) -> Next {
    let game = cx.session.play.game();
    if let Some(reverse) = game.reverse()
        && let Some(pointed) = sending::act(stage, action, reverse.position(), game.start().boxes())
    {
        carry_out(stage, pointed, &mut cx.session);
        return Next::Stay;
    }
    if action == Cancel && stage.selection.take().is_some() {
        return Next::Stay;
    }
    if !action.is_global() {
        stage.let_go();
    }
    let position = |cx: &Context| Some(cx.session.play.game().reverse()?.position().clone());
    let slides = cx.session.settings.animate && matches!(action, Move(_) | Run(_) | Undo | Redo);
    let before = position(cx).filter(|_| slides);
    let next = change(action, cx);
    let step = before.zip(position(cx)).and_then(|(before, after)| step_between(before, &after));
    stage.show(step, cx.session.clock.now);
    next
}

/// The one step that leads to `after`. A pull looks like a push that is taken back.
fn step_between(from: Position, after: &Position) -> Option<Motion> {
    let way =
        Direction::ALL.into_iter().find(|&way| from.player().towards(way) == after.player())?;
    let (step, travel) = match from.has_box(after.player()) {
        true => (rules::Move::Push(way), Travel::Forward),
        false if from.boxes() == after.boxes() => (rules::Move::Walk(way), Travel::Forward),
        false => (rules::Move::Push(way.opposite()), Travel::Back),
    };
    Some(Motion::Moved { from, moves: [step].into(), travel, pace: Pace::Step })
}

fn change(action: Action, cx: &mut Context) -> Next {
    let session = &mut cx.session;
    let all_the_way = |step: fn(&mut Reverse) -> bool| {
        move |reverse: &mut Reverse| std::iter::from_fn(|| step(reverse).then_some(())).count() > 0
    };
    match action {
        Move(direction) => _ = session.play.pull(|reverse| reverse.step(direction, Grip::Pull)),
        Run(direction) => _ = session.play.pull(|reverse| reverse.step(direction, Grip::LetGo)),
        Undo => _ = session.play.pull(Reverse::undo),
        Redo => _ = session.play.pull(Reverse::redo),
        UndoPush | PushBack => _ = session.play.pull(Reverse::undo_pull),
        PushOn => _ = session.play.pull(Reverse::redo_pull),
        First => _ = session.play.pull(all_the_way(Reverse::undo)),
        Last => _ = session.play.pull(all_the_way(Reverse::redo)),
        Restart => _ = session.play.pull(Reverse::restart),
        Copy => session.play.copy_reverse().into_iter().for_each(|copied| cx.copy(copied)),
        InReverse(Jump) => jump(session),
        Confirm if session.play.take_meeting() => return Next::Close,
        Action::Reverse | Cancel => return Next::Close,
        PreviousLevel => session.previous_level(),
        NextLevel => session.next_level(),
        NextUnsolved => session.next_unsolved(),
        Bookmark | Lines | Confirm => return Next::Pass(action),
        _ if action.is_global() => return Next::Pass(action),
        _ => {
            let key = cx.keymap.label(Action::Reverse);
            session.notices.say(format!("That is for the forward game: {key} goes back to it."));
        }
    }
    Next::Stay
}

fn jump(session: &mut Session) {
    if !session.play.pull(Reverse::jump_on) {
        let has_pulled = session.play.game().reverse().is_some_and(|it| !it.moves().is_empty());
        session.notices.say(match has_pulled {
            true => "You can jump only before the first pull.",
            false => "You can walk to every box that can be pulled.",
        });
    }
}

pub fn point(
    stage: &mut Stage,
    gesture: Gesture,
    square: Option<Square>,
    session: &mut Session,
) -> Option<Action> {
    let position = session.play.game().reverse()?.position();
    if gesture == Gesture::Click {
        stage.cursor = None;
    }
    let pointed = match square.filter(|&it| position.board().is_inside(it) && position.is_free(it))
    {
        // Before the first pull the player may jump there, where no walk leads.
        Some(free) if gesture == Gesture::Click && stage.selection.is_none() => {
            ClickOutcome::Walk(free)
        }
        _ => stage.point(gesture, square, position),
    };
    carry_out(stage, pointed, session)
}

fn carry_out(stage: &mut Stage, pointed: ClickOutcome, session: &mut Session) -> Option<Action> {
    match pointed {
        ClickOutcome::Nothing => {}
        ClickOutcome::Action(action) => return Some(action),
        ClickOutcome::Refused(reason) => session.notices.say(reason),
        ClickOutcome::Walk(target) => {
            stage.let_go();
            if !session.play.pull(|reverse| reverse.walk_to(target)) {
                session.notices.say("Boxes are in the way.");
            }
        }
        ClickOutcome::Moves(moves) => {
            stage.let_go();
            let grip = |step: &rules::Move| if step.is_push() { Grip::Pull } else { Grip::LetGo };
            session.play.pull(|game| moves.iter().all(|it| game.step(it.direction(), grip(it))));
        }
    }
    None
}
