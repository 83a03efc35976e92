//! What each message does to the model. Nothing here waits: work that takes time or touches the
//! terminal is returned as an [`Effect`].

mod autoplay;
mod browser;
mod clipboard;
mod coaching;
mod keyboard;
mod levels;
mod mouse;
mod play;
mod review;

use std::sync::Arc;

use crossterm::event::Event;
use ratatui::layout::Size;

use super::layout::{Body, Layout};
use super::model::{Aid, Clock, LevelIds, Model, Order, Screen};
use crate::coach::{Job, Reply};
use crate::generator::GeneratedLevel;
use crate::library::Pack;
use crate::store::Setting;

pub enum Message {
    /// The game has begun, on the level in the model.
    Begun,
    Terminal(Event),
    /// The time that [`Model::next_tick`] named has come.
    Tick,
    Analysed(Reply),
    Generated(Order, GeneratedLevel),
    /// The packs of the player's library are read.
    Shelved(Vec<Pack>),
    Identified {
        shelf: usize,
        ids: LevelIds,
    },
    Problem(String),
}

pub enum Effect {
    Analyse(Box<Job>),
    Generate(Order),
    /// Work out the identity of each level of these shelves.
    Identify(Vec<(usize, Arc<Pack>)>),
    Remember(Setting),
    Copy(String),
    Suspend,
    Quit,
}

type Effects = Vec<Effect>;

pub fn update(model: &mut Model, message: Message, clock: Clock) -> Vec<Effect> {
    let mut effects = Effects::new();
    model.clock = clock;
    model.stage_mut().catch_up(clock.now);
    match message {
        Message::Begun => levels::begin(model, &mut effects),
        Message::Terminal(Event::Key(key)) => keyboard::press(model, key, &mut effects),
        Message::Terminal(Event::Mouse(event)) => mouse::handle(model, event, &mut effects),
        Message::Terminal(Event::Paste(text)) => clipboard::paste(model, &text, &mut effects),
        Message::Terminal(Event::Resize(width, height)) => model.size = Size::new(width, height),
        Message::Terminal(Event::FocusGained | Event::FocusLost) | Message::Tick => {}
        Message::Analysed(reply) => coaching::hear(model, reply),
        Message::Generated(order, level) => levels::deliver(model, order, level, &mut effects),
        Message::Shelved(packs) => {
            model.shelves.add_missing(packs);
            browser::count_solved(model, &mut effects);
        }
        Message::Identified { shelf, ids } => browser::identified(model, shelf, ids),
        Message::Problem(problem) => model.notices.report(problem, clock.now),
    }
    settle(model, &mut effects);
    effects
}

/// All that follows from a change, whichever message made it.
fn settle(model: &mut Model, effects: &mut Effects) {
    coaching::follow(model, effects);
    coaching::serve(model);
    autoplay::advance(model);
    // Serving and autoplay may have moved.
    coaching::follow(model, effects);
    review::refresh(model);
    play::save(model);
    scroll(model);
}

/// Keeps in view what the player attends to.
fn scroll(model: &mut Model) {
    let layout = Layout::of(model);
    if let Some(viewport) = layout.board() {
        let moves_now = model.play.game().moves().len();
        let just_asked =
            matches!(model.play.aid, Some(Aid::Hint { moves, .. }) if moves == moves_now);
        let hinted = model.play.coach.hint().filter(|_| just_asked).map(|hint| hint.push.from);
        let player = model.stage().scene(model.clock.now).position.player();
        model.stage_mut().camera = viewport.following(hinted.unwrap_or(player));
    }
    match (&mut model.screen, layout.body) {
        (Screen::Browser(browser), Body::Browser { packs, levels, .. }) => {
            browser.packs.settle(model.shelves.all().len(), packs.height);
            browser
                .levels
                .settle(browser.row_count(&model.shelves, model.clock.today), levels.height);
        }
        (Screen::Review(review), Body::Review { mistakes, .. }) => {
            review.mistakes.cursor = review.mistake_index().unwrap_or(review.mistakes.cursor);
            review.mistakes.settle(review.findings.mistakes.len(), mistakes.height);
        }
        _ => {}
    }
}
