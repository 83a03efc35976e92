//! The help, over any screen: the keys that count there, and how to read the game.

mod keys;
mod legend;
mod text;

use ratatui::layout::Position as Cell;
use ratatui::text::Line;

use crate::picture::Ink;
use crate::rules::Direction::{Down, Up};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Next, Note, Screen};
use crate::tui::widgets::caption::Caption;
use crate::tui::widgets::footer::{CLOSE, Offer, QUIT};
use crate::tui::widgets::page::Page;
use keys::Section;

struct Help {
    /// The screen that it covers, whose keys close it too.
    beneath: Scope,
    outlasts_level: bool,
    sections: Vec<Section>,
    notes: &'static [Note],
    /// How many lines are scrolled out.
    scrolled: usize,
}

pub fn over(screen: &dyn Screen, cx: &mut Context) -> Box<dyn Screen> {
    cx.session.pause();
    Box::new(Help {
        beneath: screen.scope(),
        outlasts_level: screen.outlasts_level(),
        sections: keys::sections(screen, cx),
        notes: screen.notes(),
        scrolled: 0,
    })
}

impl Help {
    fn lines(&self, cx: &Context) -> Vec<Line<'static>> {
        text::lines(&self.sections, self.notes, self.beneath, &cx.look, text::area(cx).width)
    }
}

impl Screen for Help {
    fn scope(&self) -> Scope {
        self.beneath
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let lines = match action {
            Action::Move(Up) => -1,
            Action::Move(Down) => 1,
            Action::PreviousLevel => -10,
            Action::NextLevel => 10,
            Action::First => isize::MIN,
            Action::Last => isize::MAX,
            Action::Quit | Action::Suspend | Action::Theme => return Next::Pass(action),
            _ => return Next::Close,
        };
        let area = text::area(cx);
        let out_of_view = self.lines(cx).len().saturating_sub(area.height.into());
        self.scrolled = self.scrolled.saturating_add_signed(lines).min(out_of_view);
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
        let area = text::area(cx);
        let (lines, height) = (self.lines(cx), usize::from(area.height));
        let top = height.saturating_sub(lines.len()) / 2;
        let scrolled = self.scrolled.min(lines.len().saturating_sub(height));
        if scrolled + height < lines.len() {
            let more = Line::from(page.text("↓ more", Ink::Gold)).right_aligned();
            page.write_line(cx.regions().footer, 0, more);
        }
        for (row, line) in (top as u16..).zip(lines.into_iter().skip(scrolled)) {
            page.write_line(area, row, line);
        }
    }

    fn caption(&self, _: &Context) -> Option<Caption> {
        None
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        vec![(&[Action::Move(Up), Action::Move(Down)], "scroll"), CLOSE, QUIT]
    }
}
