//! What keys and the mouse do in play.

use ratatui::layout::Position as Cell;

use super::layout::Layout;
use super::sending;
use crate::game::Game;
use crate::session::{Aid, Gait, Question, Session, Way};
use crate::tui::board::{Pointed, Stage};
use crate::tui::context::{Context, Effect};
use crate::tui::keys::Action::{self, *};
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;

pub fn act(stage: &mut Stage, action: Action, cx: &mut Context) -> Next {
    let session = &mut cx.session;
    if let Some(pointed) = sending::act(stage, action, session) {
        carry_out(pointed, session);
        return Next::Stay;
    }
    if matches!(action, Hint | GentleHint | Costs | Rewind | AutoSolve | PushOn | Cancel) {
        stage.let_go();
    }
    match action {
        Move(direction) => session.take_over(Gait::Step, |game| _ = game.step(direction)),
        Run(direction) => session.take_over(Gait::Stride, |game| _ = game.run(direction)),
        Undo => session.travel(Way::Back, Game::undo),
        UndoPush => session.travel(Way::Back, Game::undo_push),
        Redo => session.travel(Way::On, Game::redo),
        First => session.leap(Game::undo_all),
        Last => session.leap(Game::redo_all),
        Restart => session.restart(),
        Hint => session.ask(Question::Hint),
        GentleHint => session.ask(Question::GentleHint),
        Costs => session.ask(Question::Costs),
        DeadSquares => session.toggle_dead_squares(),
        Rewind => session.ask(Question::Rewind),
        AutoSolve => session.toggle_auto_solve(),
        Replay => session.replay(),
        Faster => session.change_speed(1),
        Slower => session.change_speed(-1),
        PushOn => session.push_on(),
        PushBack => session.push_back(),
        PreviousLevel => session.previous_level(),
        NextLevel => session.next_level(),
        NextUnsolved => session.next_unsolved(),
        Confirm if session.accept_offer() => {}
        Confirm | Cancel if session.is_trying_draft() && session.play.autoplay.is_none() => {
            return Next::Pass(action);
        }
        Confirm if session.play.win.is_some() => {
            if !session.go_on() {
                session.notices.say("You have solved every level here. Pick another pack.");
                return Next::Pass(Browse);
            }
        }
        Copy => cx.effects.push(Effect::Copy(session.copy())),
        Cancel => session.cancel(),
        _ => return Next::Pass(action),
    }
    Next::Stay
}

pub fn point(stage: &mut Stage, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
    let board = Layout::of(stage, cx).board;
    let session = &mut cx.session;
    let square = board.square_at(cell).filter(|_| !session.play.game().is_won());
    if gesture == Gesture::Click && square.is_some() {
        (session.play.autoplay, stage.cursor) = (None, None);
    }
    carry_out(stage.point(gesture, square, session.play.game().position()), session)
}

fn carry_out(pointed: Pointed, session: &mut Session) -> Option<Action> {
    match pointed {
        Pointed::Nothing => {}
        Pointed::Action(action) => return Some(action),
        Pointed::Walk(target) => session.take_over(Gait::Stride, |game| _ = game.walk_to(target)),
        Pointed::Steps(steps) => session.take_over(Gait::Stride, |game| _ = game.play(steps)),
        Pointed::Refused(reason) => session.notices.say(reason),
    }
    None
}

/// Brings the picture up to date, and keeps in view what the player attends to.
pub fn settle(stage: &mut Stage, cx: &mut Context) {
    let session = &mut cx.session;
    stage.keep_up(&mut session.play.attempt, session.clock.now, session.settings.animate);
    let (play, game) = (&cx.session.play, cx.session.play.game());
    let just_asked =
        matches!(play.aid, Some(Aid::Hint { moves, .. }) if moves == game.moves().len());
    let hinted = play.hint().filter(|_| just_asked).map(|(hint, _)| hint.step.from);
    let followed = stage.cursor.or(hinted).unwrap_or(stage.shown(game).player());
    stage.camera = Layout::of(stage, cx).board.following(followed);
}
