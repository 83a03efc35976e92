//! What keys and the mouse do in the editor.

use ratatui::layout::Position as Cell;

use super::collection;
use super::state::{Drag, EditorScreen, Layout, Leave, Prompt, Shading, Subject, with_margin};
use crate::draft::{Contents, Draft, Edited, Sign, Sketch, UNTITLED, Words};
use crate::formats::{self, Level};
use crate::rules::{Direction, Orientation, Square};
use crate::session::Saving;
use crate::tui::context::{Context, Effect};
use crate::tui::keys::Action::{self, *};
use crate::tui::keys::EditorAction::*;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::widgets::list::List;

/// Makes an edit, or says why not.
pub fn edit(cx: &mut Context, change: impl FnOnce(&mut Draft) -> Edited) {
    if let Some(Err(refusal)) = cx.session.editing.editor.as_mut().map(|it| change(&mut it.draft)) {
        cx.session.notices.say(refusal.to_string());
    }
}

pub fn draw(state: &mut EditorScreen, sign: Sign, cx: &mut Context) {
    state.brush = sign;
    edit(cx, |draft| draft.draw(sign));
}

pub fn act(state: &mut EditorScreen, action: Action, cx: &mut Context) -> Next {
    if let Some(next) = collection::act(state, action, cx) {
        return next;
    }
    let editing = &mut cx.session.editing;
    let notices = &mut cx.session.notices;
    let Some(editor) = &mut editing.editor else { return Next::Close };
    let draft = &mut editor.draft;
    let brush = state.brush;
    let is_selecting = draft.selected().is_some();
    match action {
        Move(way) => edit(cx, |draft| draft.walk(way)),
        Run(way) if is_selecting => edit(cx, |draft| draft.shift(way)),
        Run(way) => edit(cx, |draft| draft.stroke(draft.cursor().towards(way), brush)),
        Undo | UndoPush if !draft.undo() => notices.say("There is nothing to undo."),
        Redo if !draft.redo() => notices.say("There is nothing to redo."),
        Undo | UndoPush | Redo => {}
        InEditor(Select) | Cancel | Confirm if is_selecting => draft.let_go(),
        InEditor(Select) => draft.select(),
        InEditor(Erase) => edit(cx, |draft| draft.draw(Sign::Floor)),
        InEditor(Turn) => edit(cx, |draft| draft.orient(Orientation::CLOCKWISE)),
        InEditor(Mirror) => edit(cx, |draft| draft.orient(Orientation::MIRRORED)),
        Copy => {
            let piece = draft.copy();
            let mut sketch = Sketch::default();
            sketch.lay(&piece);
            let words =
                if is_selecting { Default::default() } else { draft.contents().words.clone() };
            cx.effects.push(Effect::Copy(Contents { sketch, words }.bare_level().to_string()));
            editor.clipboard = Some(piece);
            notices.say(format!(
                "Copied. {} pastes it at the cursor.",
                cx.keymap.label(InEditor(Paste))
            ));
        }
        InEditor(Paste) => match editor.clipboard.clone() {
            Some(piece) => edit(cx, |draft| draft.paste(&piece)),
            None => {
                notices.say(format!("Nothing is copied yet. {} copies.", cx.keymap.label(Copy)))
            }
        },
        InEditor(Describe) => {
            let Words { title, author, comment } = &draft.contents().words;
            let title = if title == UNTITLED { "" } else { title };
            state.prompt = Some(Prompt::describe(Subject::Level, &[title, author, comment]));
        }
        InEditor(TidyWalls) if draft.sketch().find(Sign::has_player).next().is_none() => {
            notices.say("It needs a player first, to tell the inside from the outside.");
        }
        InEditor(TidyWalls) => {
            notices.say("The floor has one layer of wall round it.");
            edit(cx, Draft::tidy_walls);
        }
        InEditor(ShowDead) => toggle(state, Shading::DeadSquares),
        InEditor(ShowUnused) => toggle(state, Shading::Unused),
        InEditor(Harden) => editor.harden(notices),
        InEditor(Collection) => state.list = Some(List::at(editor.index())),
        PreviousLevel if !(0..editor.index()).rev().any(|index| editor.go_to(index)) => {
            notices.say("This is the first level.");
        }
        NextLevel
            if !(editor.index() + 1..editor.outline.items.len()).any(|it| editor.go_to(it)) =>
        {
            let [list, add] = [Collection, AddLevel].map(|it| cx.keymap.label(InEditor(it)));
            notices.say(format!("This is the last level. {list} and then {add} adds one."));
        }
        InEditor(Save) => editor.save(None),
        Confirm => cx.session.try_draft(),
        Cancel if state.shading.is_some() => state.shading = None,
        Cancel if editing.is_standalone => {}
        Cancel => ask_to_leave(state, Leave::ToPlay, cx),
        Quit => ask_to_leave(state, Leave::Quit, cx),
        _ if action.is_global() => return Next::Pass(action),
        _ => {}
    }
    Next::Stay
}

fn toggle(state: &mut EditorScreen, shading: Shading) {
    state.shading = Some(shading).filter(|_| state.shading != Some(shading));
}

fn ask_to_leave(state: &mut EditorScreen, to: Leave, cx: &mut Context) {
    match &cx.session.editing.editor {
        Some(editor) if editor.saving == Saving::UnderWay => state.leaving = Some(to),
        Some(editor) if editor.is_unsaved => state.prompt = Some(Prompt::Unsaved(to)),
        _ => leave(to, cx),
    }
}

pub fn leave(to: Leave, cx: &mut Context) {
    match to {
        Leave::ToPlay => cx.session.leave_editor(),
        Leave::Quit => cx.effects.push(Effect::Quit),
    }
}

/// A whole level takes the place of the draft. Any other rows of signs float at the cursor.
pub fn paste(text: &str, cx: &mut Context) {
    let levels = formats::Collection::read("pasted text", text.as_bytes()).map(|read| read.levels);
    let whole = levels.ok().and_then(|levels| levels.into_iter().find(|it| it.position().is_ok()));
    let part = || Contents::of(&Level::of_signs(text));
    if let Some(mut contents) = whole.as_ref().and_then(Contents::of) {
        edit(cx, |draft| {
            if whole.is_some_and(|level| level.is_untitled()) {
                contents.words.clone_from(&draft.contents().words);
            }
            draft.replace(contents)
        });
        cx.session
            .notices
            .say("The pasted level has taken the draft's place. Undo brings that back.");
    } else if let Some(piece) = part().and_then(|it| Some(it.sketch.piece(it.sketch.frame()?))) {
        edit(cx, |draft| draft.paste(&piece));
    } else {
        cx.session.notices.say("What you pasted is neither a level nor a part of one.");
    }
}

/// Follows the saving, and keeps the cursor in view.
pub fn settle(state: &mut EditorScreen, cx: &mut Context) {
    let Some(editor) = &mut cx.session.editing.editor else { return };
    let cursor = editor.draft.cursor();
    let sheet = with_margin(editor.draft.reach());
    if let Saving::Refused { why, other_name } = editor.saving.clone() {
        editor.saving = Saving::Idle;
        state.prompt = Some(Prompt::other_name(why, &other_name));
    } else if editor.saving == Saving::Idle
        && state.prompt.is_none()
        && let Some(to) = state.leaving.take()
    {
        ask_to_leave(state, to, cx);
    }
    if let Some(list) = &mut state.list {
        collection::settle(list, cx);
    }
    if state.drag.is_none() {
        state.sheet = sheet;
        state.camera = Layout::of(state, cx).board.following(sheet.within(cursor));
    }
}

pub fn point(
    state: &mut EditorScreen,
    gesture: Gesture,
    cell: Cell,
    cx: &mut Context,
) -> Option<Action> {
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

pub fn drag(state: &EditorScreen, cell: Cell, cx: &mut Context) {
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
