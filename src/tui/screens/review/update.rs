//! What keys and the mouse do in the review.

use ratatui::layout::Position as Cell;

use super::layout::{Columns, Layout};
use super::state::{Mode, ReviewScreen};
use crate::coach::{Diagram, Verdict};
use crate::game::Game;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Pushes;
use crate::session::{Pace, Session};
use crate::tui::board::ClickOutcome;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::screens::why::Why;

pub fn act(review: &mut ReviewScreen, action: Action, session: &mut Session) -> Next {
    match action {
        Action::Review => return Next::Close,
        Action::Explain => return explain(review, session),
        Action::Hint if review.mistake().is_some() => {
            if review.has_tried() {
                review.retry();
            }
            review.shows_answer = true;
            session.play.wake_coach();
        }
        _ if review.mode == Mode::Trying => return try_push(review, action, session),
        Action::Cancel => return Next::Close,
        Action::Confirm if review.cursor < review.line.push_list().len() => {
            review.mode = Mode::Trying
        }
        _ => return look_around(review, action, session.play.game()),
    }
    Next::Stay
}

/// A fatal push is explained by its dead end, which is no help unless the answer is on show.
fn explain(review: &ReviewScreen, session: &mut Session) -> Next {
    let coach = &session.play.coach;
    let why = match review.verdict_in_question(coach) {
        _ if review.is_in_dead_end() => Why::of_dead_end(review.copy.game().clone(), Vec::new()),
        Some(Verdict::Fatal) if review.has_tried() => {
            Why::of_dead_end(review.copy.game().clone(), Vec::new())
        }
        Some(Verdict::Fatal) => {
            let mut game = review.line.clone();
            game.rewind_to(Pushes(review.cursor as u32 + 1));
            Why::of_dead_end(game, review.answer.clone().unwrap_or_default())
        }
        _ => match coach.better_than(review.cursor) {
            Some(account) => {
                session.play.mark_helped();
                let is_on_show = review.answer().is_some();
                Why::of(if is_on_show { Diagram::after_first(&account) } else { account })
            }
            None => {
                session.notices.say("This push is not known to have cost anything.");
                return Next::Stay;
            }
        },
    };
    Next::Open(why)
}

fn look_around(review: &mut ReviewScreen, action: Action, attempt: &Game) -> Next {
    let (here, rows) = (review.cursor, &review.rows);
    let (earlier, later) = match review.row_index() {
        Some(index) => (index, index + 1),
        None => {
            let before = rows.partition_point(|row| row.place() < here);
            (before, before)
        }
    };
    match action {
        Action::Move(Left) | Action::PushBack | Action::Undo => {
            review.look_at_attempt(attempt, here.saturating_sub(1));
        }
        Action::Move(Right) | Action::PushOn | Action::Redo => {
            review.look_at_attempt(attempt, here + 1);
        }
        Action::Move(Up) if earlier > 0 => review.look_at_row(attempt, earlier - 1),
        Action::Move(Down) if later < rows.len() => review.look_at_row(attempt, later),
        Action::First => review.look_at_attempt(attempt, 0),
        Action::Last => review.look_at_attempt(attempt, usize::MAX),
        _ => return Next::Pass(action),
    }
    Next::Stay
}

fn try_push(review: &mut ReviewScreen, action: Action, session: &mut Session) -> Next {
    match action {
        Action::Move(_) | Action::Run(_) if review.has_tried() => {}
        Action::Move(way) => review.copy.advance(Pace::Step, |game| _ = game.step(way)),
        Action::Run(way) => review.copy.advance(Pace::Stride, |game| _ = game.run(way)),
        Action::Confirm if review.verdict(&session.play.coach) == Some(Verdict::Best) => {
            session.play.adopt(review.copy.game().clone());
            return Next::Close;
        }
        Action::Confirm | Action::Undo | Action::UndoPush | Action::Restart => review.retry(),
        Action::Cancel => review.look_at(review.cursor),
        _ => return Next::Pass(action),
    }
    Next::Stay
}

pub fn point(
    review: &mut ReviewScreen,
    gesture: Gesture,
    cell: Cell,
    cx: &mut Context,
) -> Option<Action> {
    let layout = Layout::of(&review.stage, cx);
    if gesture == Gesture::Click {
        let attempt = cx.session.play.game();
        let columns = Columns::new(layout.chart, review.findings.counts.len());
        if let Some(index) = review.list.row_at(review.rows.len(), layout.mistakes, cell) {
            review.look_at_row(attempt, index);
        } else if columns.area.contains(cell) {
            review.look_at_attempt(attempt, columns.positions_at(cell.x).start);
        }
    }
    let may_move = review.mode == Mode::Trying && !review.has_tried();
    let square = layout.board.square_at(cell).filter(|_| may_move);
    match review.stage.point(gesture, square, review.copy.game().position()) {
        ClickOutcome::Nothing => {}
        ClickOutcome::Action(action) => return Some(action),
        ClickOutcome::Walk(target) => {
            review.copy.advance(Pace::Stride, |game| _ = game.walk_to(target))
        }
        ClickOutcome::Moves(moves) => review.copy.play_to_first_push(&moves),
        ClickOutcome::Refused(reason) => cx.session.notices.say(reason),
    }
    None
}

/// Takes in what the coach has found since, and keeps the player and the mistake in view.
pub fn settle(review: &mut ReviewScreen, cx: &mut Context) {
    let session = &mut cx.session;
    if review.metric != session.play.coach.metric() {
        review.metric = session.play.coach.metric();
        review.answer = None;
        review.look_at(review.cursor);
    }
    if let Mode::Looking { seeking } = review.mode {
        review.hear(&session.play.coach);
        if seeking && !review.rows.is_empty() {
            review.look_at_row(session.play.game(), 0);
            session.settle(review.undone.as_ref().map(|_| &review.line));
            review.hear(&session.play.coach);
        }
    }
    if review.shows_answer && review.answer.is_none() && !review.has_tried() {
        review.answer = session.play.coach.better_than(review.cursor);
    }
    let tried = session.play.coach.verdicts().nth(review.cursor).filter(|_| review.has_tried());
    if let Some(harm) = tried.and_then(|judged| session.play.harm_of(judged)) {
        // A wrong try is a push taken back, or the review would be a place to guess for free.
        let moves = review.copy.game().moves();
        review.line.mark_tried(moves, harm);
        session.play.mark_tried(moves, harm);
    }
    if review.answer().is_some() {
        session.play.mark_helped();
    }
    review.stage.keep_up(&mut review.copy, session.clock.now, session.settings.animate);
    let layout = Layout::of(&review.stage, cx);
    review.stage.camera = layout.board.following(review.stage.shown(review.copy.game()).player());
    review.list.cursor = review.row_index().unwrap_or(review.list.cursor);
    review.list.settle(review.rows.len(), layout.mistakes.height);
}
