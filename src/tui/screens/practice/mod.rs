//! Practice: positions in which to find a best push, one after another.

mod view;

use ratatui::layout::{Position as Cell, Rect};

use crate::coach::Verdict;
use crate::session::{Pace, Practice, Turn};
use crate::tui::board::{ClickOutcome, Stage, Viewport, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action::{Cancel, Confirm, Explain, Hint, Undo};
use crate::tui::keys::{Action, Group, Scope, Topic, row};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::screens::why::Why;
use crate::tui::widgets::caption::{Caption, notice, stacked};
use crate::tui::widgets::footer::{HELP, Offer};
use crate::tui::widgets::page::Page;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

#[rustfmt::skip]
const KEYS: &[Group] = &[
    Group { topic: Topic::Levels, only_on: &[], rows: &[
        row(Action::Practice, "practice", "D", "practise your mistakes"),
    ] },
];

const NEXT: Offer = (&[Confirm], "next");
const AGAIN: Offer = (&[Undo], "try again");
const ANSWER: Offer = (&[Hint], "answer");
const WHY: Offer = (&[Explain], "why");
const LEAVE: Offer = (&[Cancel], "back to the game");

struct PracticeScreen {
    stage: Stage,
    /// The size that the player had chosen for the open level.
    level_zoom: Option<Zoom>,
}

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    if (action, beneath) != (Action::Practice, Scope::Play) {
        return None;
    }
    if cx.session.practice.is_none() {
        cx.session.begin_practice();
    }
    Some(Box::new(PracticeScreen { stage: Stage::default(), level_zoom: cx.zoom.take() }))
}

fn practice(cx: &Context) -> &Practice {
    cx.session.practice.as_ref().expect("a practice lasts as long as its screen")
}

impl PracticeScreen {
    fn viewport(&self, cx: &Context) -> Viewport {
        cx.framing(self.stage.camera).viewport(cx.regions().middle)
    }

    fn close(&self, cx: &mut Context) -> Next {
        cx.session.end_practice();
        cx.zoom = self.level_zoom;
        Next::Close
    }
}

/// What `action` does to the position on the board.
fn answer(turn: &mut Turn, action: Action) -> Next {
    match action {
        Action::Move(_) | Action::Run(_) if turn.has_pushed() => {}
        Action::Move(way) => turn.attempt.advance(Pace::Step, |game| _ = game.step(way)),
        Action::Run(way) => turn.attempt.advance(Pace::Stride, |game| _ = game.run(way)),
        Undo | Action::UndoPush | Action::Restart => turn.retry(),
        Hint => turn.ask_for_answer(),
        Explain => return turn.reason().map_or(Next::Stay, |account| Next::Open(Why::of(account))),
        _ => {}
    }
    Next::Stay
}

impl Screen for PracticeScreen {
    fn scope(&self) -> Scope {
        Scope::Practice
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let action = cx.on_board(action);
        let Some(practice) = &mut cx.session.practice else { return Next::Close };
        let (is_over, is_choosing) = (practice.is_over(), practice.is_choosing());
        match (action, &mut practice.turn) {
            (Cancel, _) if self.stage.selection.is_some() => self.stage.let_go(),
            (Cancel, _) => return self.close(cx),
            _ if action.is_global() => return Next::Pass(action),
            (Confirm, Some(_)) => {
                practice.next();
                cx.zoom = None;
            }
            (_, Some(turn)) => return answer(turn, action),
            (Confirm, None) if is_over => cx.session.begin_practice(),
            (Confirm, None) if !is_choosing => return self.close(cx),
            (_, None) => {}
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        let square = self.viewport(cx).square_at(cell);
        let turn = cx.session.practice.as_mut()?.turn.as_mut()?;
        let square = square.filter(|_| !turn.has_pushed());
        match self.stage.point(gesture, square, turn.attempt.game().position()) {
            ClickOutcome::Nothing => {}
            ClickOutcome::Action(action) => return Some(action),
            ClickOutcome::Walk(target) => {
                turn.attempt.advance(Pace::Stride, |it| _ = it.walk_to(target))
            }
            ClickOutcome::Moves(moves) => turn.attempt.play_to_first_push(&moves),
            ClickOutcome::Refused(reason) => cx.session.notices.say(reason),
        }
        None
    }

    fn paste(&mut self, _: &str, _: &mut Context) -> Next {
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        let session = &mut cx.session;
        let Some(turn) = session.practice.as_mut().and_then(|it| it.turn.as_mut()) else {
            self.stage = Stage::default();
            return;
        };
        self.stage.keep_up(&mut turn.attempt, session.clock.now, session.settings.animate);
        let player = self.stage.shown(turn.attempt.game()).player();
        self.stage.camera = self.viewport(cx).following(player);
    }

    fn outlasts_level(&self) -> bool {
        true
    }

    fn stage(&self) -> Option<&Stage> {
        Some(&self.stage)
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        practice(cx).turn.as_ref().map(|_| self.viewport(cx))
    }

    fn title(&self, _: &Context) -> &'static str {
        "Practice"
    }

    fn draw_header(&self, title: &str, cx: &Context, area: Rect, page: &mut Page) {
        view::draw_header(practice(cx), title, area, page);
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        match &practice(cx).turn {
            Some(turn) => view::draw_board(turn, &self.stage, &self.viewport(cx), cx, page),
            None => view::draw_words(practice(cx), cx, page),
        }
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        stacked(notice(&cx.session), view::caption(practice(cx), cx))
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        let offers = match &practice(cx).turn {
            None if practice(cx).is_over() && practice(cx).has_more_due() => {
                vec![(&[Confirm][..], "practise more")]
            }
            None => vec![],
            Some(turn) => match turn.verdict() {
                Some(Verdict::Best) => vec![NEXT, WHY],
                Some(_) => vec![AGAIN, WHY, ANSWER, NEXT],
                None if turn.has_pushed() => vec![AGAIN, NEXT],
                None if turn.answer.is_some() => vec![WHY, NEXT],
                None => vec![ANSWER, (&[Confirm], "skip")],
            },
        };
        [offers, vec![HELP, LEAVE]].concat()
    }

    fn borrowed_keys(&self, _: &Context) -> Vec<Offer> {
        vec![AGAIN, (&[Hint], "show a best push"), WHY, (&[Confirm], "next position")]
    }
}
