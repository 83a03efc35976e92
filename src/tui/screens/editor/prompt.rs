//! Answering the editor's questions.

use crossterm::event::KeyCode;

use super::keys::{SAVE, SCOPE};
use super::state::{Field, Leave, Prompt, State};
use super::update::{edit, leave};
use crate::draft::UNTITLED;
use crate::formats::printable;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Key};

/// Says whether the question took `key`. Only quitting and suspending get past it.
pub fn type_key(state: &mut State, key: Key, cx: &mut Context) -> bool {
    let Some(mut prompt) = state.prompt.take() else { return false };
    let action = cx.keymap.action(key, SCOPE);
    if let Prompt::Unsaved(to) = prompt {
        match (key.sign().map(|sign| sign.to_ascii_lowercase()), action) {
            (Some('y' | 's'), _) | (_, Some(SAVE | Action::Confirm)) => {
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
    let saves_as = action == Some(SAVE) && matches!(prompt, Prompt::OtherName { .. });
    match (prompt.text(), key.edit(), key.code) {
        (Some(text), Some(edit), _) => edit(text),
        (.., KeyCode::Esc) => {
            state.leaving = None;
            return true;
        }
        (.., code) if saves_as || matches!(code, KeyCode::Enter | KeyCode::Tab) => {
            state.prompt = answer(prompt, cx);
            return true;
        }
        (.., KeyCode::Up) => {
            if let Prompt::Describe { field, .. } = &mut prompt {
                *field = Field::ALL[(*field as usize).saturating_sub(1)];
            }
        }
        _ if matches!(action, Some(Action::Quit | SAVE)) => {
            if let Prompt::Describe { words, .. } = prompt {
                answer(Prompt::Describe { words, field: Field::Comment }, cx);
            }
            return false;
        }
        _ => {}
    }
    state.prompt = Some(prompt);
    action != Some(Action::Suspend)
}

pub fn paste(prompt: &mut Prompt, pasted: &str) {
    if let Some(text) = prompt.text() {
        text.push_str(printable(pasted).trim());
    }
}

pub fn save_and_leave(state: &mut State, to: Leave, cx: &mut Context) {
    cx.session.editing.editor.iter_mut().for_each(|editor| editor.save(None));
    (state.prompt, state.leaving) = (None, Some(to));
}

/// Acts on what was typed, and returns the next question.
pub fn answer(prompt: Prompt, cx: &mut Context) -> Option<Prompt> {
    match prompt {
        Prompt::Describe { mut words, field } => {
            if let Some(&field) = Field::ALL.get(field as usize + 1) {
                return Some(Prompt::Describe { words, field });
            }
            for text in [&mut words.title, &mut words.author, &mut words.comment] {
                *text = text.trim().to_owned();
            }
            if words.title.is_empty() {
                words.title = UNTITLED.into();
            }
            edit(cx, |draft| draft.set_words(words));
        }
        Prompt::OtherName { name, why } if name.trim().is_empty() => {
            return Some(Prompt::OtherName { name, why });
        }
        Prompt::OtherName { name, .. } => {
            cx.session.editing.editor.as_mut()?.save(Some(name.trim().into()));
        }
        Prompt::Unsaved(_) => {}
    }
    None
}
