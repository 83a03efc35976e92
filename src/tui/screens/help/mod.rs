//! The help, over any screen: the keys that count there, and how to read the game.

mod keys;
mod legend;
mod text;

use ratatui::layout::{Constraint, Position as Cell};
use ratatui::text::Line;

use crate::picture::Ink;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Next, Note, Screen};
use crate::tui::widgets::caption::Caption;
use crate::tui::widgets::footer::{CLOSE, Offer, QUIT};
use crate::tui::widgets::page::Page;
use keys::Section;
use text::Block;

struct Help {
    /// The screen that it covers, whose keys close it too.
    beneath: Scope,
    outlasts_level: bool,
    sections: Vec<Section>,
    notes: &'static [Note],
    /// The page in view, counted from 0.
    index: usize,
}

pub fn over(screen: &dyn Screen, cx: &mut Context) -> Box<dyn Screen> {
    cx.session.play.pause();
    Box::new(Help {
        beneath: screen.scope(),
        outlasts_level: screen.outlasts_level(),
        sections: keys::sections(screen, cx),
        notes: screen.notes(),
        index: 0,
    })
}

impl Help {
    fn pages(&self, cx: &Context) -> Vec<Block> {
        text::pages(&self.sections, self.notes, self.beneath, &cx.look, text::area(cx).as_size())
    }
}

impl Screen for Help {
    fn scope(&self) -> Scope {
        self.beneath
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let last = self.pages(cx).len() - 1;
        self.index = match action {
            Action::Move(Up | Left) | Action::PreviousLevel => {
                self.index.min(last).saturating_sub(1)
            }
            Action::Move(Down | Right) | Action::NextLevel => last.min(self.index + 1),
            Action::First => 0,
            Action::Last => last,
            Action::Quit | Action::Suspend | Action::Theme => return Next::Pass(action),
            _ => return Next::Close,
        };
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, _: Cell, _: &mut Context) -> Option<Action> {
        match gesture {
            Gesture::Click | Gesture::RightClick => Some(Action::Help),
            Gesture::Wheel(way) => Some(Action::Move(way)),
            _ => None,
        }
    }

    fn paste(&mut self, _: &str, _: &mut Context) -> Next {
        Next::Close
    }

    fn outlasts_level(&self) -> bool {
        self.outlasts_level
    }

    fn is_aside(&self) -> bool {
        true
    }

    fn title(&self, _: &Context) -> &'static str {
        "Help"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        let mut pages = self.pages(cx);
        let index = self.index.min(pages.len() - 1);
        let place = page.text(format!("{} of {}", index + 1, pages.len()), Ink::Gold);
        page.write_line(cx.regions().footer, 0, Line::from(place).right_aligned());
        let lines = pages.swap_remove(index);
        let height = Constraint::Length(lines.len() as u16);
        page.write_lines(text::area(cx).centered_vertically(height), lines);
    }

    fn caption(&self, _: &Context) -> Option<Caption> {
        None
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        vec![(&[Action::Move(Up), Action::Move(Down)], "more"), CLOSE, QUIT]
    }
}
