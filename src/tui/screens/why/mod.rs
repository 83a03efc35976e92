//! Why: the coach's longer account, stepped through on a board of its own.

use ratatui::layout::Position as Cell;
use ratatui::text::Line;

use crate::coach::Diagram;
use crate::game::Game;
use crate::picture::Ink;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Position;
use crate::session::Reason;
use crate::tui::board::{self, Camera, Viewport, diagram};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Group, Scope, Topic, row};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::sentence::sentence;
use crate::tui::widgets::caption::{Caption, notice, plain, stacked};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::Page;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

#[rustfmt::skip]
const KEYS: &[Group] = &[
    Group { topic: Topic::Coach, only_on: &[], rows: &[
        row(Action::Explain, "explain", "x", "explain why"),
    ] },
];

#[derive(Default)]
pub struct Why {
    account: Vec<Diagram>,
    /// Whether the coach's account of a dead end is still to be put in front.
    awaits_dead_end: bool,
    /// The game whose dead end that is, if it is not the one that the coach follows.
    dead_game: Option<Game>,
    index: usize,
    camera: Camera,
}

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    if (action, beneath) != (Action::Explain, Scope::Play) {
        return None;
    }
    let Some(reason) = cx.session.play.explain() else {
        let key = cx.keymap.label(action);
        let remark = format!("{key} explains a dead end, a hint or a costly push. None is shown.");
        cx.session.notices.say(remark);
        return None;
    };
    cx.session.play.pause();
    Some(match reason {
        Reason::Account(account) => Why::of(account),
        Reason::DeadEnd => Box::new(Why { awaits_dead_end: true, ..Why::default() }),
    })
}

impl Why {
    pub fn of(account: Vec<Diagram>) -> Box<Self> {
        Box::new(Self { account, ..Self::default() })
    }

    /// The dead end in which `game` stands, and after it the `sequel`.
    pub fn of_dead_end(game: Game, sequel: Vec<Diagram>) -> Box<Self> {
        Box::new(Self { awaits_dead_end: true, dead_game: Some(game), ..*Self::of(sequel) })
    }

    fn diagram(&self) -> Option<&Diagram> {
        self.account.get(self.index).filter(|_| !self.awaits_dead_end)
    }

    fn position<'a>(&'a self, cx: &'a Context) -> &'a Position {
        self.dead_game.as_ref().unwrap_or(cx.session.play.game()).position()
    }

    fn viewport(&self, cx: &Context) -> Viewport {
        cx.framing(self.camera).viewport(cx.regions().middle)
    }
}

impl Screen for Why {
    fn scope(&self) -> Scope {
        Scope::Why
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        use Action::*;
        let last = if self.awaits_dead_end { 0 } else { self.account.len().saturating_sub(1) };
        self.index = match action {
            Move(Right | Down) | Confirm | Hint | PushOn | Redo => last.min(self.index + 1),
            Move(Left | Up) | PushBack | Undo => self.index.saturating_sub(1),
            First => 0,
            Last => last,
            Cancel | Explain => return Next::Close,
            _ if action.is_global() => return Next::Pass(action),
            _ => self.index,
        };
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, _: Cell, _: &mut Context) -> Option<Action> {
        match gesture {
            Gesture::Click => Some(Action::Confirm),
            Gesture::RightClick => Some(Action::Cancel),
            Gesture::Wheel(way) => Some(Action::Move(way)),
            _ => None,
        }
    }

    fn settle(&mut self, cx: &mut Context) {
        if self.awaits_dead_end
            && let Some(dead_end) = cx.session.play.coach.dead_end()
        {
            let is_in_caption = self.dead_game.is_none() && cx.session.play.announces_dead_end();
            self.account.splice(..0, dead_end.account.iter().skip(is_in_caption.into()).cloned());
            self.awaits_dead_end = false;
        }
        let focus = self.diagram().map_or(self.position(cx).player(), diagram::focus);
        self.camera = self.viewport(cx).following(focus);
    }

    fn trial(&self) -> Option<&Game> {
        self.dead_game.as_ref()
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        Some(self.viewport(cx))
    }

    fn title(&self, _: &Context) -> &'static str {
        "Why"
    }

    fn is_aside(&self) -> bool {
        true
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        let scene = self.diagram().map_or_else(|| board::still(self.position(cx)), diagram::scene);
        board::draw(&scene, &self.viewport(cx), page);
        if self.diagram().is_some() {
            let place = format!("{} of {}", self.index + 1, self.account.len());
            let place = Line::from(page.text(place, Ink::Gold)).right_aligned();
            page.write_line(cx.regions().footer, 0, place);
        }
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        let told = match self.diagram() {
            Some(diagram) => sentence(("", Ink::Text), &diagram.sentence, &diagram.marks, cx),
            None if cx.session.play.coach_is_working() => plain("Working out the reason…"),
            None => plain("There is no solution from here, but the reason was not found."),
        };
        stacked(notice(&cx.session), told)
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        vec![(&[Action::Move(Left), Action::Move(Right)], "step"), HELP, CLOSE]
    }
}
