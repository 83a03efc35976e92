//! What keys do with lines.

use super::state::{LinesScreen, Mode};
use super::view::Layout;
use crate::formats::printable;
use crate::game::Lines;
use crate::session::Side;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::keys::Action::InLines;
use crate::tui::keys::LinesAction::*;
use crate::tui::screen::Next;
use crate::tui::widgets::field::TextField;

pub fn bookmark(side: Side, cx: &mut Context) {
    let remark = match cx.session.play.bookmark(side) {
        Some(name) => {
            let (name, lines) = (printable(&name), cx.keymap.label(Action::Lines));
            format!("Kept as \"{name}\". {lines} lists your bookmarks and lines.")
        }
        None => {
            format!("The start needs no bookmark: {} goes there.", cx.keymap.label(Action::Restart))
        }
    };
    cx.session.notices.say(remark);
}

pub fn act(screen: &mut LinesScreen, action: Action, cx: &mut Context) -> Next {
    if action.is_global() {
        return Next::Pass(action);
    }
    let (height, session, side) = (Layout::of(cx).list.height, &mut cx.session, screen.side);
    match (std::mem::replace(&mut screen.mode, Mode::Choosing), action, screen.chosen()) {
        (Mode::Naming(name), Action::Confirm, Some(index)) => {
            session.play.edit_lines(side, |lines| lines.rename(index, name.text()));
            screen.in_play = session.play.line_in_play(side);
        }
        (Mode::Naming(name), ..) if action != Action::Cancel => screen.mode = Mode::Naming(name),
        (Mode::Deleting, Action::Confirm, Some(index)) => {
            session.play.edit_lines(side, |lines| lines.delete(index));
            screen.list_anew(session);
        }
        (Mode::Naming(_) | Mode::Deleting, ..) => {}
        (_, Action::Cancel | Action::Lines, _) => return Next::Close,
        (_, Action::Confirm, Some(index)) => {
            session.play.go_to_line(side, index);
            return Next::Close;
        }
        (_, InLines(Name), Some(_)) => {
            screen.mode = Mode::Naming(TextField::new("", Lines::NAME_LIMIT))
        }
        (_, InLines(Delete), Some(index)) if Some(index) == screen.in_play => {
            session.notices.say("You are playing this line. Leave it first.");
        }
        (_, InLines(Delete), Some(_)) => screen.mode = Mode::Deleting,
        _ if screen.list.act(action, screen.rows.len(), height) => {}
        _ => return Next::Pass(action),
    }
    Next::Stay
}
