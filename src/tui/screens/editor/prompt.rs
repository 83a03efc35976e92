//! The questions that the editor asks on the line under the board, and their answers.

use crossterm::event::KeyCode;

use super::state::{EditorScreen, Leave, Prompt, Subject};
use super::update::{edit, leave};
use crate::draft::{OutlineStep, UNTITLED, Words};
use crate::formats::phrase;
use crate::tui::context::Context;
use crate::tui::keys::Action::InEditor;
use crate::tui::keys::EditorAction::Save;
use crate::tui::keys::{Action, Key, Scope};

/// Says whether the question took `key`. Only quitting, saving and suspending get past it.
pub fn type_key(state: &mut EditorScreen, key: Key, cx: &mut Context) -> bool {
    let Some(mut prompt) = state.prompt.take() else { return false };
    let action = cx.keymap.action(key, Scope::Editor);
    if let Prompt::Unsaved(to) = prompt {
        match (key.sign().map(|sign| sign.to_ascii_lowercase()), action) {
            (Some('y' | 's'), _) | (_, Some(InEditor(Save) | Action::Confirm)) => {
                save_and_leave(state, to, cx)
            }
            (Some('n'), _) => {
                cx.session.editing.editor.iter_mut().for_each(|editor| editor.discard());
                leave(to, cx);
            }
            // The backup stays, so even this loses nothing.
            (_, Some(Action::Quit)) => leave(Leave::Quit, cx),
            (_, Some(Action::Cancel)) => {}
            _ => state.prompt = Some(prompt),
        }
        return true;
    }
    if prompt.field().is_some_and(|field| field.type_key(key)) {
        state.prompt = Some(prompt);
        return true;
    }
    let saves_as = action == Some(InEditor(Save)) && matches!(prompt, Prompt::OtherName { .. });
    if saves_as || matches!(key.code, KeyCode::Enter | KeyCode::Tab) {
        state.prompt = answer(prompt, cx);
        return true;
    }
    match (&mut prompt, key.code) {
        (_, KeyCode::Esc) => {
            state.leaving = None;
            return true;
        }
        (Prompt::Describe { index, .. }, KeyCode::Up) => *index = index.saturating_sub(1),
        _ if matches!(action, Some(Action::Quit | InEditor(Save))) => {
            describe(&prompt, cx);
            return false;
        }
        _ => {}
    }
    state.prompt = Some(prompt);
    action != Some(Action::Suspend)
}

pub fn save_and_leave(state: &mut EditorScreen, to: Leave, cx: &mut Context) {
    cx.session.editing.editor.iter_mut().for_each(|editor| editor.save(None));
    state.prompt = None;
    state.leaving = Some(to);
}

/// Acts on what was typed, and returns the next question.
pub fn answer(mut prompt: Prompt, cx: &mut Context) -> Option<Prompt> {
    match &mut prompt {
        Prompt::Describe { fields, index, .. } if *index + 1 < fields.len() => {
            *index += 1;
            return Some(prompt);
        }
        Prompt::Describe { .. } => describe(&prompt, cx),
        Prompt::OtherName { name, .. } => match name.text().trim() {
            "" => return Some(prompt),
            name => cx.session.editing.editor.as_mut()?.save(Some(name.into())),
        },
        Prompt::Unsaved(_) => {}
    }
    None
}

fn describe(prompt: &Prompt, cx: &mut Context) {
    let Prompt::Describe { subject, fields, .. } = prompt else { return };
    let [title, author] = [0, 1].map(|index| phrase(fields[index].text()));
    match (subject, &mut cx.session.editing.editor) {
        (Subject::Collection, Some(editor)) => {
            _ = editor.arrange(OutlineStep::Name { title, author })
        }
        (Subject::Collection, None) => {}
        (Subject::Level, _) => {
            let words = Words {
                title: title.unwrap_or(UNTITLED.into()),
                author: author.unwrap_or_default(),
                comment: fields[2].text().trim().to_owned(),
            };
            edit(cx, |draft| draft.set_words(words));
        }
    }
}
