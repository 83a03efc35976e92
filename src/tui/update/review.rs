//! The keys of the review: going through the pushes, and trying for a better one.

use super::{Effects, coaching, play};
use crate::coach::Verdict;
use crate::game::Game;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::keys::Action;
use crate::tui::model::{Model, Review, Screen, Task};

pub fn open(model: &mut Model, effects: &mut Effects) {
    if model.play.game().push_list().is_empty() {
        return model.notices.say("There is nothing to review before the first push.");
    }
    let review = Review::new(model.play.game(), &model.play.coach);
    play::leave_for(model, Screen::Review(Box::new(review)));
    model.play.aid = None;
    coaching::wake(model, effects);
}

/// Takes in what the coach has found since.
pub fn refresh(model: &mut Model) {
    let Screen::Review(review) = &mut model.screen else { return };
    if let Task::Looking { seeking } = review.task {
        review.findings = model.play.coach.review();
        if let Some(first) = review.findings.mistakes.first().filter(|_| seeking) {
            review.look_at(model.play.game(), first.number as usize - 1);
        }
    }
    if review.answer().is_some() {
        model.play.stage.mark_helped();
    }
}

pub fn act(model: &mut Model, action: Action, effects: &mut Effects) {
    let Screen::Review(review) = &mut model.screen else { return };
    match action {
        Action::Review => model.screen = Screen::Play,
        Action::Hint if review.mistake().is_some() => {
            if review.has_tried() {
                retry(review, model.play.game());
            }
            review.shows_answer = true;
            coaching::wake(model, effects);
        }
        _ if review.task == Task::Trying => try_push(model, action),
        Action::Cancel => model.screen = Screen::Play,
        Action::Confirm if review.cursor < model.play.game().push_list().len() => {
            review.task = Task::Trying
        }
        _ => look_around(review, model.play.game(), action),
    }
}

fn look_around(review: &mut Review, attempt: &Game, action: Action) {
    let here = review.cursor;
    let mut mistakes = review.findings.mistakes.iter().map(|mistake| mistake.number as usize - 1);
    let pushes = match action {
        Action::Move(Left) | Action::PushBack | Action::Undo => here.saturating_sub(1),
        Action::Move(Right) | Action::PushOn | Action::Redo => here + 1,
        Action::Move(Up) => mistakes.rfind(|&at| at < here).unwrap_or(here),
        Action::Move(Down) => mistakes.find(|&at| at > here).unwrap_or(here),
        Action::First => 0,
        Action::Last => usize::MAX,
        _ => return,
    };
    review.look_at(attempt, pushes);
}

fn try_push(model: &mut Model, action: Action) {
    let Screen::Review(review) = &mut model.screen else { return };
    let found = review.verdict(&model.play.coach) == Some(Verdict::Best);
    match action {
        Action::Move(_) | Action::Run(_) if !review.has_tried() => play::walk(model, action),
        Action::Confirm if found => {
            let mut better = review.stage.game().clone();
            if model.play.game().is_helped() {
                better.mark_helped();
            }
            model.play.win = None;
            model.play.stage.jump(|game| {
                *game = better;
                true
            });
            model.screen = Screen::Play;
        }
        Action::Confirm | Action::Undo | Action::UndoPush | Action::Restart => {
            retry(review, model.play.game())
        }
        Action::Cancel => review.look_at(model.play.game(), review.cursor),
        _ => {}
    }
}

fn retry(review: &mut Review, attempt: &Game) {
    review.look_at(attempt, review.cursor);
    review.task = Task::Trying;
}
