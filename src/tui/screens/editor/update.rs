//! What keys do in the editor.

use super::keys::*;
use super::layout::Layout;
use super::state::{Field, Leave, Overlay, Prompt, State, with_margin};
use crate::draft::{Contents, Draft, Edited, Sign, Sketch, UNTITLED};
use crate::formats::{Collection, Level};
use crate::rules::Orientation;
use crate::session::Saving;
use crate::tui::context::{Context, Effect};
use crate::tui::keys::Action::{self, *};
use crate::tui::screen::Next;

/// Makes an edit, or says why not.
pub fn edit(cx: &mut Context, change: impl FnOnce(&mut Draft) -> Edited) {
    if let Some(Err(refusal)) = cx.session.editing.editor.as_mut().map(|it| change(&mut it.draft)) {
        cx.session.notices.say(refusal.to_string());
    }
}

pub fn draw(state: &mut State, sign: Sign, cx: &mut Context) {
    state.brush = sign;
    edit(cx, |draft| draft.draw(sign));
}

pub fn act(state: &mut State, action: Action, cx: &mut Context) -> Next {
    let (editing, notices) = (&mut cx.session.editing, &mut cx.session.notices);
    let Some(editor) = &mut editing.editor else { return Next::Close };
    let (draft, brush) = (&mut editor.draft, state.brush);
    let is_selecting = draft.selected().is_some();
    match action {
        Move(way) => edit(cx, |draft| draft.walk(way)),
        Run(way) if is_selecting => edit(cx, |draft| draft.shift(way)),
        Run(way) => edit(cx, |draft| draft.stroke(draft.cursor().towards(way), brush)),
        Undo | UndoPush if !draft.undo() => notices.say("There is nothing to undo."),
        Redo if !draft.redo() => notices.say("There is nothing to redo."),
        Undo | UndoPush | Redo => {}
        SELECT | Cancel | Confirm if is_selecting => draft.let_go(),
        SELECT => draft.select(),
        ERASE => edit(cx, |draft| draft.draw(Sign::Floor)),
        TURN => edit(cx, |draft| draft.orient(Orientation::CLOCKWISE)),
        MIRROR => edit(cx, |draft| draft.orient(Orientation::MIRRORED)),
        Copy => {
            let (piece, mut sketch) = (draft.copy(), Sketch::default());
            sketch.lay(&piece);
            let words =
                if is_selecting { Default::default() } else { draft.contents().words.clone() };
            cx.effects.push(Effect::Copy(Contents { sketch, words }.level(None).to_string()));
            editor.clipboard = Some(piece);
            notices.say(format!("Copied. {} pastes it at the cursor.", cx.keymap.label(PASTE)));
        }
        PASTE => match editor.clipboard.clone() {
            Some(piece) => edit(cx, |draft| draft.paste(&piece)),
            None => {
                notices.say(format!("Nothing is copied yet. {} copies.", cx.keymap.label(Copy)))
            }
        },
        DESCRIBE => {
            let mut words = draft.contents().words.clone();
            if words.title == UNTITLED {
                words.title.clear();
            }
            state.prompt = Some(Prompt::Describe { words, field: Field::Title });
        }
        TIDY if draft.sketch().find(Sign::has_player).next().is_none() => {
            notices.say("It needs a player first, to tell the inside from the outside.");
        }
        TIDY => {
            notices.say("The floor has one layer of wall round it.");
            edit(cx, Draft::tidy_walls);
        }
        DEAD => toggle(state, Overlay::DeadSquares),
        UNUSED => toggle(state, Overlay::Unused),
        HARDEN => editor.harden(notices),
        SAVE => editor.save(None),
        Confirm => cx.session.try_draft(),
        Cancel if state.overlay.is_some() => state.overlay = None,
        Cancel if editing.is_all => {}
        Cancel => ask_to_leave(state, Leave::ToPlay, cx),
        Quit => ask_to_leave(state, Leave::Quit, cx),
        _ if action.is_global() => return Next::Pass(action),
        _ => {}
    }
    Next::Stay
}

fn toggle(state: &mut State, overlay: Overlay) {
    state.overlay = Some(overlay).filter(|_| state.overlay != Some(overlay));
}

fn ask_to_leave(state: &mut State, to: Leave, cx: &mut Context) {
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
    let levels = Collection::read("pasted text", text.as_bytes()).map(|read| read.levels);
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
pub fn settle(state: &mut State, cx: &mut Context) {
    let Some(editor) = &mut cx.session.editing.editor else { return };
    let cursor = editor.draft.cursor();
    let sheet = with_margin(editor.draft.reach());
    if let Saving::Refused { why, other_name } = editor.saving.clone() {
        editor.saving = Saving::Idle;
        state.prompt = Some(Prompt::OtherName { why, name: other_name.display().to_string() });
    } else if editor.saving == Saving::Idle
        && state.prompt.is_none()
        && let Some(to) = state.leaving.take()
    {
        ask_to_leave(state, to, cx);
    }
    if state.drag.is_none() {
        state.sheet = sheet;
        state.camera = Layout::of(state, cx).board.following(sheet.within(cursor));
    }
}
