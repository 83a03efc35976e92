//! The solutions of the open level: the player's, the file's and the solver's, with their metrics.

mod keys;
mod state;
mod view;

use ratatui::layout::Position as Cell;

use super::play;
use crate::game::Game;
use crate::picture::Ink;
use crate::rules::Direction::Right;
use crate::tui::context::{Context, Effect};
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Note, Screen};
use crate::tui::widgets::caption::{Caption, labelled, notice, plain};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::Page;
use keys::{DELETE, KEYS, SCOPE, SHORTEN, SOLUTIONS};
use state::Solutions;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    (beneath == play::SCOPE && action == SOLUTIONS)
        .then(|| Box::new(Solutions::open(&mut cx.session)) as _)
}

impl Screen for Solutions {
    fn scope(&self) -> Scope {
        SCOPE
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        if action.is_global() {
            return Next::Pass(action);
        }
        let (height, was_deleting) = (view::list(cx).height, std::mem::take(&mut self.is_deleting));
        let session = &mut cx.session;
        let chosen = self.chosen().cloned();
        match (action, &chosen) {
            (Action::Confirm, Some(listed)) if was_deleting => {
                session.delete_solution(listed);
                self.list_anew(session);
            }
            _ if was_deleting => {}
            (Action::Cancel | SOLUTIONS, _) => return Next::Close,
            (Action::Confirm | Action::Replay, Some(listed)) => {
                session.replay_listed(listed);
                return Next::Close;
            }
            (Action::Move(Right), Some(listed)) => {
                session.step_through(listed);
                let [on, back, end] =
                    [Action::PushOn, Action::PushBack, Action::Last].map(|it| cx.keymap.label(it));
                let remark = format!("{on} and {back} go push by push, {end} to the end.");
                session.notices.say(remark + " Any move plays on.");
                return Next::Close;
            }
            (SHORTEN, Some(listed)) => session.shorten(listed),
            (Action::Copy, Some(listed)) => {
                cx.effects.push(Effect::Copy(session.copy_solution(listed)));
            }
            (DELETE, Some(listed)) if listed.is_saved() => self.is_deleting = true,
            (DELETE, Some(_)) => session.notices.say("Only your own solutions can be deleted."),
            _ if self.list.act(action, self.rows.len(), height) => {}
            _ => return Next::Pass(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        if self.is_deleting {
            return (gesture != Gesture::Release).then_some(Action::Cancel);
        }
        self.list.point(gesture, cell, self.rows.len(), view::list(cx))
    }

    fn settle(&mut self, cx: &mut Context) {
        self.catch_up(&mut cx.session);
        self.list.settle(self.rows.len(), view::list(cx).height);
    }

    fn trial(&self) -> Option<&Game> {
        Some(&self.at_start)
    }

    fn title(&self, _: &Context) -> &'static str {
        "Solutions"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(self, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        if self.is_deleting {
            return labelled("Delete?", Ink::Danger, "This solution will be lost.");
        }
        notice(&cx.session).or_else(|| match self.chosen()? {
            _ if cx.session.is_shortening => plain("Looking for a shorter solution…"),
            listed if listed.is_help() => {
                labelled("", Ink::Muted, "Playing this one counts as help.")
            }
            _ => None,
        })
    }

    fn notes(&self) -> &'static [Note] {
        &[(
            "Columns",
            "Box lines: straight runs of one box. Box changes: how often you go on to another box. Pushing sessions: runs of pushes with no walk between. Player lines: straight runs of the player.",
        )]
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        use Action::{Cancel, Confirm, Copy, Move};
        let Some(listed) = self.chosen() else { return vec![HELP, CLOSE] };
        if self.is_deleting {
            return vec![(&[Confirm], "delete it"), (&[Cancel], "keep it")];
        }
        let mut offers: Vec<Offer> = vec![
            (&[Confirm], "replay"),
            (&[Move(Right)], "load"),
            (&[SHORTEN], "shorten"),
            (&[Copy], "copy"),
        ];
        offers.extend(listed.is_saved().then_some::<Offer>((&[DELETE], "delete")));
        [offers, vec![HELP, CLOSE]].concat()
    }
}
