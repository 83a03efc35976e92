//! What the mouse does in the editor.

use ratatui::layout::Position as Cell;

use super::layout::Layout;
use super::state::{Drag, State};
use super::update::edit;
use crate::draft::Sign;
use crate::rules::{Direction, Square};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::mouse::Gesture;

pub fn point(state: &mut State, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
    let layout = Layout::of(state, cx);
    let square = layout.board.square_at(cell).map(|square| state.sheet.on_board(square));
    let draft = &mut cx.session.editing.editor.as_mut().filter(|_| state.prompt.is_none())?.draft;
    match (gesture, square) {
        (Gesture::Wheel(Direction::Up), _) => return Some(Action::Undo),
        (Gesture::Wheel(_), _) => return Some(Action::Redo),
        (Gesture::Click, None) => state.brush = layout.sign_at(cell).unwrap_or(state.brush),
        (Gesture::Click | Gesture::RightClick, Some(square)) => {
            let is_on_selection = draft.selected().map(|area| area.contains(square));
            let is_begun = draft.selected().is_some_and(|area| area.width * area.height == 1);
            let drag = match is_on_selection {
                _ if gesture == Gesture::RightClick => Drag::Drawing(Sign::Floor),
                Some(true) if !is_begun || draft.is_floating() => Drag::Moving,
                Some(_) => Drag::Selecting,
                // A second click takes a sign away again.
                None if draft.sketch().sign(square) == state.brush => {
                    Drag::Drawing(state.brush.undone())
                }
                None => Drag::Drawing(state.brush),
            };
            match drag {
                Drag::Moving => edit(cx, |draft| draft.grab(square)),
                Drag::Selecting => {
                    draft.let_go();
                    draft.point_at(square);
                    draft.select();
                }
                Drag::Drawing(_) => {
                    draft.let_go();
                    draft.point_at(square);
                }
            }
            // Only the left button's release is reported.
            state.drag = Some(drag).filter(|_| gesture == Gesture::Click);
            follow(drag, square, cx);
        }
        (Gesture::Release, _) => {
            drag(state, cell, cx);
            if let Drag::Drawing(_) = state.drag.take()? {
                cx.session.editing.editor.as_mut()?.draft.let_go();
            }
        }
        (Gesture::RightClick, None) => {}
    }
    None
}

pub fn drag(state: &State, cell: Cell, cx: &mut Context) {
    if let (Some(drag), Some(square)) = (state.drag, Layout::of(state, cx).board.square_at(cell)) {
        follow(drag, state.sheet.on_board(square), cx);
    }
}

fn follow(drag: Drag, square: Square, cx: &mut Context) {
    edit(cx, |draft| match drag {
        Drag::Drawing(sign) => draft.stroke(square, sign),
        Drag::Selecting | Drag::Moving => draft.walk_to(square),
    });
}
