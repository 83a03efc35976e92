//! The editor's line under the board, and its footer.

use super::keys::{MIRROR, SAVE, TURN};
use super::state::{Field, Overlay, Prompt, State};
use super::view;
use crate::formats::printable;
use crate::picture::Ink;
use crate::rules::Direction::Right;
use crate::session::Editor;
use crate::tui::context::Context;
use crate::tui::keys::Action::*;
use crate::tui::widgets::caption::{Caption, labelled, notice, plain};
use crate::tui::widgets::footer::{HELP, Offer, QUIT};
use crate::words::counted;

pub fn choose(state: &State, editor: &Editor, cx: &Context) -> Option<Caption> {
    match &state.prompt {
        Some(prompt) => question(prompt, cx),
        None => notice(&cx.session).or_else(|| remark(state, editor, cx)),
    }
}

fn question(prompt: &Prompt, cx: &Context) -> Option<Caption> {
    // The end of a long text is where the typing is.
    let typed = |text: &str| {
        let signs = Vec::from_iter(printable(&text.replace('\n', " / ")).chars());
        let from = signs.len().saturating_sub(cx.size.width.into());
        format!("{}{}_", if from > 0 { "…" } else { "" }, String::from_iter(&signs[from..]))
    };
    match prompt {
        Prompt::Describe { words, field } => {
            labelled(field.label(), Ink::Accent, typed(field.of(words)))
        }
        Prompt::OtherName { why, name } => labelled(
            "Not saved",
            Ink::Danger,
            format!("{why} Save under another name: {}", typed(name)),
        ),
        Prompt::Unsaved(_) => {
            labelled("Unsaved", Ink::Costly, "Save your changes first? n throws them away.")
        }
    }
}

fn remark(state: &State, editor: &Editor, cx: &Context) -> Option<Caption> {
    let dead_end = editor.appraisal.as_ref().and_then(|it| it.dead_end.as_ref());
    if editor.draft.is_floating() {
        return plain("The arrows move it. Nothing under it is lost until you put it down.");
    } else if editor.draft.selected().is_some() {
        let shift = cx.keymap.label(Run(Right));
        return plain(format!(
            "The arrows stretch the selection, {shift} moves it, a sign fills it."
        ));
    }
    match (state.overlay, &editor.position) {
        (Some(Overlay::DeadSquares), _) if editor.draft.contents().board().is_none() => {
            plain("Dead squares can be shown once there are a player and a goal.")
        }
        (Some(Overlay::DeadSquares), _) => {
            plain("From the shaded squares, a box can never reach a goal.")
        }
        (Some(Overlay::Unused), _) => plain(view::unused(editor).map_or_else(
            || "Unused parts can be shown once there is a solution.".into(),
            |it| {
                let floor = counted(it.floor.len(), "square");
                match it.boxes.len() {
                    0 => format!("The solver's solution leaves {floor} unused."),
                    boxes => format!(
                        "The solver's solution leaves {floor} and {} unused.",
                        counted(boxes, "box")
                    ),
                }
            },
        )),
        (None, lack) if editor.survey.leaks() => {
            let lack = lack.as_ref().err().map_or("", String::as_str);
            labelled("Leak", Ink::Costly, format!("The player can walk out along the dots. {lack}"))
        }
        (None, Err(lack)) => plain(lack),
        (None, Ok(_)) => plain(&dead_end?.text),
    }
}

pub fn footer(state: &State, editor: &Editor, cx: &Context) -> Vec<Offer> {
    match state.prompt {
        Some(Prompt::Describe { field: Field::Comment, .. }) => {
            vec![(&[Confirm], "done"), (&[Cancel], "cancel")]
        }
        Some(Prompt::Describe { .. }) => vec![(&[Confirm], "next"), (&[Cancel], "cancel")],
        Some(Prompt::OtherName { .. }) => vec![(&[Confirm], "save"), (&[Cancel], "go on editing")],
        Some(Prompt::Unsaved(_)) => {
            vec![(&[Confirm], "save and leave"), (&[Cancel], "go on editing")]
        }
        None if editor.draft.selected().is_some() => {
            vec![
                (&[Confirm], "done"),
                (&[TURN], "turn"),
                (&[MIRROR], "mirror"),
                (&[Copy], "copy"),
                HELP,
                QUIT,
            ]
        }
        None => {
            let mut offers: Vec<Offer> =
                vec![(&[Confirm], "play"), (&[SAVE], "save"), (&[Undo], "undo"), (&[Redo], "redo")];
            offers.extend((!cx.session.editing.is_all).then_some((&[Cancel][..], "close")));
            [offers, vec![HELP, QUIT]].concat()
        }
    }
}
