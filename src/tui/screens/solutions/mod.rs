//! The solutions of the open level: the player's, the file's and the solver's, with their metrics.

mod keys;
mod state;
mod view;

use ratatui::layout::Position as Cell;

use crate::game::{Game, Lines};
use crate::picture::Ink;
use crate::rules::Direction::Right;
use crate::session::ListedSolution;
use crate::tui::context::Context;
use crate::tui::keys::Action::InSolutions;
use crate::tui::keys::SolutionsAction::*;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Note, Screen};
use crate::tui::widgets::caption::{Caption, labelled, notice, plain};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::Page;
use keys::KEYS;
use state::Solutions;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    (beneath == Scope::Play && action == Action::Solutions)
        .then(|| Box::new(Solutions::open(&mut cx.session)) as _)
}

impl Screen for Solutions {
    fn scope(&self) -> Scope {
        Scope::Solutions
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        if action.is_global() {
            return Next::Pass(action);
        }
        let (height, was_deleting) = (view::list(cx).height, std::mem::take(&mut self.is_deleting));
        let session = &mut cx.session;
        let chosen = self.chosen().cloned();
        match (action, &chosen) {
            (Action::Confirm, Some(listed)) if let Some(name) = self.name.take() => {
                let (play, store) = session.play_with_store();
                play.rename_solution(listed, name.text(), store);
                self.list_anew(session);
            }
            _ if self.name.is_some() => _ = self.name.take_if(|_| action == Action::Cancel),
            (Action::Confirm, Some(listed)) if was_deleting => {
                let (play, store) = session.play_with_store();
                play.delete_solution(listed, store);
                self.list_anew(session);
            }
            _ if was_deleting => {}
            (Action::Cancel | Action::Solutions, _) => return Next::Close,
            (Action::Confirm | Action::Replay, Some(listed)) => {
                session.play.replay(listed);
                return Next::Close;
            }
            (Action::Move(Right), Some(listed)) => {
                session.play.step_through(listed);
                let [on, back, end] =
                    [Action::PushOn, Action::PushBack, Action::Last].map(|it| cx.keymap.label(it));
                let remark = format!("{on} and {back} go push by push, {end} to the end.");
                session.notices.say(remark + " Any move plays on.");
                return Next::Close;
            }
            (InSolutions(Shorten), Some(listed)) => session.toggle_shortening(&listed.solution),
            (Action::Copy, Some(listed)) => cx.copy(cx.session.play.copy_solution(listed)),
            (InSolutions(Delete), Some(listed)) if listed.is_saved() => self.is_deleting = true,
            (InSolutions(Name), Some(ListedSolution { saved: Some(saved), .. })) => {
                self.name = Some(TextField::new(&saved.name, Lines::NAME_LIMIT));
            }
            (InSolutions(Delete | Name), Some(_)) => {
                session.notices.say("Only your own solutions can be named or deleted.")
            }
            _ if self.list.act(action, self.rows.len(), height) => {}
            _ => return Next::Pass(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        if self.is_deleting || self.name.is_some() {
            return (gesture != Gesture::Release).then_some(Action::Cancel);
        }
        self.list.point(gesture, cell, self.rows.len(), view::list(cx))
    }

    fn type_key(&mut self, key: Key, _: &mut Context) -> bool {
        self.name.as_mut().is_some_and(|name| name.type_key(key))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        match &mut self.name {
            Some(name) => name.paste(text),
            None => cx.session.paste_levels(text),
        }
        Next::Stay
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
        if let Some(name) = &self.name {
            return labelled("Name", Ink::Mark, name.shown());
        }
        if self.is_deleting {
            return labelled("Delete?", Ink::Danger, "This solution will be lost.");
        }
        notice(&cx.session).or_else(|| match self.chosen()? {
            _ if cx.session.is_shortening() => plain("Looking for a shorter solution…"),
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

    fn borrowed_keys(&self, _: &Context) -> Vec<Offer> {
        use Action::{Confirm, Copy, Move};
        vec![(&[Confirm], "replay"), (&[Move(Right)], "load, to step through"), (&[Copy], "copy")]
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        use Action::{Cancel, Confirm, Copy, Move};
        let Some(listed) = self.chosen() else { return vec![HELP, CLOSE] };
        if self.name.is_some() {
            return vec![(&[Confirm], "name it"), (&[Cancel], "cancel")];
        }
        if self.is_deleting {
            return vec![(&[Confirm], "delete it"), (&[Cancel], "keep it")];
        }
        let mut offers: Vec<Offer> = vec![
            (&[Confirm], "replay"),
            (&[Move(Right)], "load"),
            (&[InSolutions(Shorten)], if cx.session.is_shortening() { "stop" } else { "shorten" }),
        ];
        offers.push(match listed.is_saved() {
            true => (&[InSolutions(Name)], "name"),
            false => (&[Copy], "copy"),
        });
        [offers, vec![HELP, CLOSE]].concat()
    }
}
