//! What keys and the mouse do in play.

use ratatui::layout::Position as Cell;

use super::layout::Layout;
use super::{sending, win};
use crate::game::Game;
use crate::session::{Aid, AidKind, Pace, Session, Travel};
use crate::tui::board::{ClickOutcome, Stage};
use crate::tui::context::Context;
use crate::tui::keys::Action::{self, *};
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::screens::ending::Ending;

pub fn act(stage: &mut Stage, action: Action, cx: &mut Context) -> Next {
    let session = &mut cx.session;
    if action == SendBox {
        session.play.rest();
    }
    let game = session.play.game();
    if !game.is_won()
        && let Some(pointed) =
            sending::act(stage, action, game.position(), game.start().board().goals())
    {
        carry_out(pointed, session);
        return Next::Stay;
    }
    if matches!(action, Hint | GentleHint | Costs | Rewind | AutoSolve | PushOn | Cancel) {
        stage.let_go();
    }
    match action {
        Move(direction) => session.play.take_over(Pace::Step, |game| _ = game.step(direction)),
        Run(direction) => session.play.take_over(Pace::Stride, |game| _ = game.run(direction)),
        Undo => session.play.travel(Travel::Back, Game::undo),
        UndoPush => session.play.travel(Travel::Back, Game::undo_push),
        Redo => session.play.travel(Travel::Forward, Game::redo),
        First => session.play.leap(Game::undo_all),
        Last => session.play.leap(Game::redo_all),
        Restart => session.play.restart(),
        Hint => session.play.ask(AidKind::Hint),
        GentleHint => session.play.ask_for_idea(),
        Costs => session.play.ask(AidKind::Costs),
        DeadSquares => toggle_dead_squares(cx),
        Rewind => session.play.ask(AidKind::Rewind),
        AutoSolve => session.play.toggle_auto_solve(),
        Replay => replay(session),
        Faster => session.change_speed(1),
        Slower => session.change_speed(-1),
        PushOn if session.play.push_on() => {}
        PushOn => session.notices.say("There is no push to redo."),
        PushBack => session.play.push_back(),
        PreviousLevel => session.previous_level(),
        NextLevel => session.next_level(),
        NextUnsolved => session.next_unsolved(),
        Confirm if session.accept_offer() => {}
        Confirm | Cancel if session.play.is_draft && session.play.autoplay.is_none() => {
            return Next::Pass(action);
        }
        Confirm if session.play.win.is_some() => return go_on(session),
        Copy => {
            let play = &session.play;
            let copied = win::line_to_share(play).unwrap_or_else(|| play.copy());
            cx.copy(copied);
        }
        Cancel => session.play.cancel(),
        _ => return Next::Pass(action),
    }
    Next::Stay
}

fn go_on(session: &mut Session) -> Next {
    if let Some(levels) = session.levels_ended() {
        return Next::Open(Ending::open(levels, session));
    }
    if session.play.daily.is_some() {
        session.notices.say("There is a new daily level at each midnight, UTC.");
    } else if session.go_on() {
        return Next::Stay;
    } else {
        session.notices.say("You have solved every level here. Pick another pack.");
    }
    Next::Pass(Browse)
}

fn toggle_dead_squares(cx: &mut Context) {
    cx.shades_dead_squares ^= true;
    if cx.shades_dead_squares {
        cx.session.notices.say(match cx.session.play.dead_squares() {
            [] => "Here a lone box can reach a goal from every square.",
            _ => "From the shaded squares, a box can never reach a goal.",
        });
    }
}

fn replay(session: &mut Session) {
    let (play, store) = session.play_with_store();
    match play.replayable(store) {
        Some(listed) => play.replay(&listed),
        None => session.notices.say("This level has no stored solution to replay."),
    }
}

pub fn point(stage: &mut Stage, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
    let board = Layout::of(stage, cx).board;
    let session = &mut cx.session;
    let square = board.square_at(cell).filter(|_| !session.play.game().is_won());
    if gesture == Gesture::Click && square.is_some() {
        session.play.autoplay = None;
        stage.cursor = None;
    }
    carry_out(stage.point(gesture, square, session.play.game().position()), session)
}

fn carry_out(pointed: ClickOutcome, session: &mut Session) -> Option<Action> {
    match pointed {
        ClickOutcome::Nothing => {}
        ClickOutcome::Action(action) => return Some(action),
        ClickOutcome::Walk(target) => {
            session.play.take_over(Pace::Stride, |game| _ = game.walk_to(target))
        }
        ClickOutcome::Moves(moves) => {
            let steps = moves.into_iter().map(|step| step.direction());
            session.play.take_over(Pace::Stride, |game| _ = game.play(steps));
        }
        ClickOutcome::Refused(reason) => session.notices.say(reason),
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
