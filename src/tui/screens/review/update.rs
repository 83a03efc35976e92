//! What keys and the mouse do in the review.

use ratatui::layout::Position as Cell;

use super::layout::{Columns, Layout};
use super::state::{Mode, Review};
use crate::coach::Verdict;
use crate::game::Game;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Pushes;
use crate::session::{Gait, Session};
use crate::tui::board::Pointed;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::screens::why::Why;

pub fn act(review: &mut Review, action: Action, session: &mut Session) -> Next {
    let attempt = session.play.game();
    match action {
        Action::Review => return Next::Close,
        Action::Explain => return explain(review, session),
        Action::Hint if review.mistake().is_some() => {
            if review.has_tried() {
                review.retry(attempt);
            }
            review.shows_answer = true;
            session.wake_coach();
        }
        _ if review.mode == Mode::Trying => return try_push(review, action, session),
        Action::Cancel => return Next::Close,
        Action::Confirm if review.cursor < attempt.push_list().len() => review.mode = Mode::Trying,
        _ => return look_around(review, action, attempt),
    }
    Next::Stay
}

/// A fatal push is explained by its dead end, which is no help unless the answer is on show.
fn explain(review: &Review, session: &mut Session) -> Next {
    let coach = &session.play.coach;
    let why = match review.verdict_in_question(coach) {
        _ if review.is_in_dead_end() => Why::of_dead_end(review.copy.game().clone(), Vec::new()),
        Some(Verdict::Fatal) if review.has_tried() => {
            Why::of_dead_end(review.copy.game().clone(), Vec::new())
        }
        Some(Verdict::Fatal) => {
            let mut game = session.play.game().clone();
            game.rewind_to(Pushes(review.cursor as u32 + 1));
            Why::of_dead_end(game, review.answer.clone().unwrap_or_default())
        }
        _ => match coach.better_than(review.cursor) {
            Some(account) => {
                session.mark_helped();
                Why::of(account)
            }
            None => {
                session.notices.say("This push is not known to have cost anything.");
                return Next::Stay;
            }
        },
    };
    Next::Open(why)
}

fn look_around(review: &mut Review, action: Action, attempt: &Game) -> Next {
    let here = review.cursor;
    let mut mistakes = review.findings.mistakes.iter().map(|mistake| mistake.number as usize - 1);
    let pushes = match action {
        Action::Move(Left) | Action::PushBack | Action::Undo => here.saturating_sub(1),
        Action::Move(Right) | Action::PushOn | Action::Redo => here + 1,
        Action::Move(Up) => mistakes.rfind(|&at| at < here).unwrap_or(here),
        Action::Move(Down) => mistakes.find(|&at| at > here).unwrap_or(here),
        Action::First => 0,
        Action::Last => usize::MAX,
        _ => return Next::Pass(action),
    };
    review.look_at(attempt, pushes);
    Next::Stay
}

fn try_push(review: &mut Review, action: Action, session: &mut Session) -> Next {
    let attempt = session.play.game();
    match action {
        Action::Move(_) | Action::Run(_) if review.has_tried() => {}
        Action::Move(way) => review.copy.advance(Gait::Step, |game| _ = game.step(way)),
        Action::Run(way) => review.copy.advance(Gait::Stride, |game| _ = game.run(way)),
        Action::Confirm if review.verdict(&session.play.coach) == Some(Verdict::Best) => {
            session.adopt(review.copy.game().clone());
            return Next::Close;
        }
        Action::Confirm | Action::Undo | Action::UndoPush | Action::Restart => {
            review.retry(attempt)
        }
        Action::Cancel => review.look_at(attempt, review.cursor),
        _ => return Next::Pass(action),
    }
    Next::Stay
}

pub fn point(
    review: &mut Review,
    gesture: Gesture,
    cell: Cell,
    cx: &mut Context,
) -> Option<Action> {
    let layout = Layout::of(&review.stage, cx);
    if gesture == Gesture::Click
        && let Some(pushes) = pushes_under(cell, review, &layout)
    {
        review.look_at(cx.session.play.game(), pushes);
    }
    let may_move = review.mode == Mode::Trying && !review.has_tried();
    let square = layout.board.square_at(cell).filter(|_| may_move);
    match review.stage.point(gesture, square, review.copy.game().position()) {
        Pointed::Nothing => {}
        Pointed::Action(action) => return Some(action),
        Pointed::Walk(target) => review.copy.advance(Gait::Stride, |game| _ = game.walk_to(target)),
        Pointed::Steps(steps) => review.copy.advance(Gait::Stride, |game| _ = game.play(steps)),
        Pointed::Refused(reason) => cx.session.notices.say(reason),
    }
    None
}

/// How many pushes lead to the position that the list or the chart shows under `cell`.
fn pushes_under(cell: Cell, review: &Review, layout: &Layout) -> Option<usize> {
    let mistakes = &review.findings.mistakes;
    let columns = Columns::new(layout.chart, review.findings.counts.len());
    match review.mistakes.row_at(mistakes.len(), layout.mistakes, cell) {
        Some(row) => Some(mistakes[row].number as usize - 1),
        None => columns.area.contains(cell).then(|| columns.positions_at(cell.x).start),
    }
}

/// Takes in what the coach has found since, and keeps the player and the mistake in view.
pub fn settle(review: &mut Review, cx: &mut Context) {
    let session = &mut cx.session;
    if review.metric != session.play.coach.metric() {
        (review.metric, review.answer) = (session.play.coach.metric(), None);
        review.look_at(session.play.game(), review.cursor);
    }
    if let Mode::Looking { seeking } = review.mode {
        review.findings = session.play.coach.review();
        if let Some(first) = review.findings.mistakes.first().filter(|_| seeking) {
            review.look_at(session.play.game(), first.number as usize - 1);
        }
    }
    if review.shows_answer && review.answer.is_none() && !review.has_tried() {
        review.answer = session.play.coach.better_than(review.cursor);
    }
    if review.answer().is_some() {
        session.mark_helped();
    }
    review.stage.keep_up(&mut review.copy, session.clock.now, session.settings.animate);
    let layout = Layout::of(&review.stage, cx);
    review.stage.camera = layout.board.following(review.stage.shown(review.copy.game()).player());
    review.mistakes.cursor = review.mistake_index().unwrap_or(review.mistakes.cursor);
    review.mistakes.settle(review.findings.mistakes.len(), layout.mistakes.height);
}
