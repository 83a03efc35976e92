//! The plan: the order of the goals, where boxes are parked, and the stages, which open into steps.

mod state;
mod view;

use ratatui::layout::Position as Cell;

use super::why::Why;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::session::AidKind;
use crate::tui::board::{Viewport, diagram};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Group, Scope, Topic, row};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, notice, stacked};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::Page;
use state::PlanScreen;
use view::Layout;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

#[rustfmt::skip]
const KEYS: &[Group] = &[
    Group { topic: Topic::Coach, only_on: &[], rows: &[
        row(Action::Plan, "plan", "G", "the whole plan"),
    ] },
];

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let session = &mut cx.session;
    if (action, beneath) != (Action::Plan, Scope::Play) || !session.play.can_help() {
        return None;
    }
    if session.play.is_dead_end() {
        // That makes the coach say why there is no plan, in any mode.
        session.play.ask(AidKind::GentleHint);
        return None;
    }
    session.play.pause();
    session.play.wake_coach();
    Some(Box::<PlanScreen>::default())
}

impl Screen for PlanScreen {
    fn scope(&self) -> Scope {
        Scope::Plan
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        use Action::*;
        let action = match action {
            Action::Plan | Cancel => return Next::Close,
            Move(Right) | Explain | Confirm if let Some(index) = self.closed_stage() => {
                self.open(index);
                return Next::Stay;
            }
            Confirm if self.step_index().is_none() && self.close() => return Next::Stay,
            Move(Left) if self.close() => return Next::Stay,
            Explain | Confirm if self.step_index().is_some() => {
                return self.account().map_or(Next::Stay, |account| Next::Open(Why::of(account)));
            }
            Hint if self.plan.is_none() => {
                cx.session.play.wake_coach();
                return Next::Stay;
            }
            Move(Right) | PushOn | Hint | Confirm => Move(Down),
            Move(Left) | PushBack => Move(Up),
            _ if action.is_global() => return Next::Pass(action),
            _ => action,
        };
        self.list.act(action, self.rows().len(), Layout::of(self, cx).list.height);
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        self.list.point(gesture, cell, self.rows().len(), Layout::of(self, cx).list)
    }

    fn settle(&mut self, cx: &mut Context) {
        let is_of_other_metric = self.metric != Some(cx.session.play.coach.metric());
        if self.plan.is_none() || is_of_other_metric {
            let play = &mut cx.session.play;
            self.plan = play.show_plan();
            self.metric = Some(play.coach.metric());
            self.stages.clear();
            self.open_stage = None;
        }
        // Ideas come a little later, and may split a stage as long as the player is in none.
        let is_untouched = self.list.cursor == 0 && self.open_stage.is_none();
        if let Some(plan) = self.plan().filter(|_| is_untouched || self.stages.is_empty()) {
            self.stages = cx.session.play.stages_of(plan);
        }
        let layout = Layout::of(self, cx);
        self.list.settle(self.rows().len(), layout.list.height);
        let focus = match self.diagram() {
            Some(step) => diagram::focus(&step),
            None => self.first_goal().unwrap_or(cx.session.play.game().position().player()),
        };
        self.camera = layout.board.following(focus);
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        Some(Layout::of(self, cx).board)
    }

    fn title(&self, _: &Context) -> &'static str {
        "Plan"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(self, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        stacked(notice(&cx.session), view::caption(self, cx))
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        if self.plan.is_some() {
            offers.push((&[Action::Move(Up), Action::Move(Down)], "choose"));
        } else if !cx.session.play.coach_is_working() && !cx.session.play.is_dead_end() {
            offers.push((&[Action::Hint], "search on"));
        }
        if self.closed_stage().is_some() {
            offers.push((&[Action::Move(Right)], "its steps"));
        } else if self.step_index().is_some() {
            offers.push((&[Action::Explain], "why"));
        }
        [offers, vec![HELP, CLOSE]].concat()
    }
}
