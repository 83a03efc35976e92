//! The keys that matter most at the moment. The footer shows them, and each can be clicked.

use ratatui::layout::{Position as Cell, Rect};
use unicode_width::UnicodeWidthStr;

use super::page::Page;
use crate::picture::Ink;
use crate::tui::keys::{Action, Keymap};

/// The actions whose keys a button shows, and its text. A click does the last of them.
pub type Offer = (&'static [Action], &'static str);

pub const HELP: Offer = (&[Action::Help], "help");
pub const QUIT: Offer = (&[Action::Quit], "quit");
pub const CLOSE: Offer = (&[Action::Cancel], "close");

/// More keys than this are a list to study, which is what the help is for.
const MOST_BUTTONS: usize = 6;

pub struct Footer(Vec<(Button, Rect)>);

struct Button {
    action: Action,
    keys: String,
    text: &'static str,
}

impl Footer {
    pub fn new(offers: Vec<Offer>, keymap: &Keymap, line: Rect) -> Self {
        let button = |(actions, text): Offer| {
            let keys: Option<Vec<String>> = actions
                .iter()
                .map(|&action| Some(keymap.keys(action).next()?.to_string()))
                .collect();
            Some(Button { action: *actions.last()?, keys: keys?.join(" "), text })
        };
        Self(lay_out(offers.into_iter().filter_map(button).collect(), line))
    }

    pub fn action_at(&self, cell: Cell) -> Option<Action> {
        self.0.iter().find(|(_, area)| area.contains(cell)).map(|(button, _)| button.action)
    }

    pub fn draw(&self, page: &mut Page) {
        for (button, area) in &self.0 {
            let text = format!(" {}", button.text);
            page.write(
                *area,
                0,
                [page.text(&*button.keys, Ink::Accent), page.text(text, Ink::Muted)],
            );
        }
    }
}

/// Drops the buttons that do not fit, from the end, but keeps the last two: help and the way out.
fn lay_out(mut buttons: Vec<Button>, line: Rect) -> Vec<(Button, Rect)> {
    const GAP: usize = 3;
    let width = |button: &Button| button.keys.width() + 1 + button.text.width();
    let total = |buttons: &[Button]| buttons.iter().map(|it| width(it) + GAP).sum::<usize>();
    while buttons.len() > MOST_BUTTONS || total(&buttons) > usize::from(line.width) + GAP {
        buttons.remove(buttons.len().checked_sub(3).unwrap_or(buttons.len() - 1));
    }
    let mut x = line.x;
    let place = |button: Button| {
        let area = Rect { x, width: width(&button) as u16, ..line };
        x = area.right().saturating_add(GAP as u16);
        (button, area)
    };
    buttons.into_iter().map(place).collect()
}
