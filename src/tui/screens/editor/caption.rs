//! The editor's line under the board, and its footer.

use unicode_truncate::UnicodeTruncateStr;

use super::state::{EditorScreen, Prompt, Shading};
use super::{collection, view};
use crate::formats::printable;
use crate::picture::Ink;
use crate::rules::Direction::Right;
use crate::session::Editor;
use crate::tui::context::Context;
use crate::tui::keys::Action::*;
use crate::tui::keys::EditorAction::*;
use crate::tui::widgets::caption::{Caption, labelled, notice, plain};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::footer::{HELP, Offer, QUIT};
use crate::tui::widgets::page::fit;
use crate::words::counted;

pub fn choose(state: &EditorScreen, editor: &Editor, cx: &Context) -> Option<Caption> {
    match &state.prompt {
        Some(prompt) => question(prompt, cx),
        None if state.list.is_some() => {
            notice(&cx.session).or_else(|| plain(collection::advice(cx)))
        }
        None => notice(&cx.session).or_else(|| remark(state, editor, cx)),
    }
}

fn question(prompt: &Prompt, cx: &Context) -> Option<Caption> {
    // Of a long text, only a line's worth on each side of the cursor is shown.
    let typed = |field: &TextField| {
        let width = usize::from(cx.size.width);
        let (before, after) = field.halves();
        let [before, after] = [before, after].map(|half| printable(&half.replace('\n', " / ")));
        let (end, _) = before.unicode_truncate_start(width);
        let cut = if end.len() < before.len() { "…" } else { "" };
        format!("{cut}{end}_{}", fit(&after, width))
    };
    match prompt {
        Prompt::Describe { fields, index, .. } => {
            labelled(["Title", "Author", "Comment"][*index], Ink::Accent, typed(&fields[*index]))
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

fn remark(state: &EditorScreen, editor: &Editor, cx: &Context) -> Option<Caption> {
    let dead_end = editor.appraisal.as_ref().and_then(|it| it.dead_end.as_ref());
    if editor.draft.is_floating() {
        return plain("The arrows move it. Nothing under it is lost until you put it down.");
    } else if editor.draft.selected().is_some() {
        let shift = cx.keymap.label(Run(Right));
        return plain(format!(
            "The arrows stretch the selection, {shift} moves it, a sign fills it."
        ));
    }
    match (state.shading, &editor.position) {
        (Some(Shading::DeadSquares), _) if editor.draft.contents().board().is_none() => {
            plain("Dead squares can be shown once there are a player and a goal.")
        }
        (Some(Shading::DeadSquares), _) => {
            plain("From the shaded squares, a box can never reach a goal.")
        }
        (Some(Shading::Unused), _) => plain(view::unused(editor).map_or_else(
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
        (None, Ok(_)) if dead_end.is_none() => plain(view::twin(editor.twin(editor.item())?)),
        (None, Ok(_)) => plain(&dead_end?.text),
    }
}

pub fn footer(state: &EditorScreen, editor: &Editor, cx: &Context) -> Vec<Offer> {
    match &state.prompt {
        Some(Prompt::Describe { fields, index, .. }) if index + 1 == fields.len() => {
            vec![(&[Confirm], "done"), (&[Cancel], "cancel")]
        }
        Some(Prompt::Describe { .. }) => vec![(&[Confirm], "next"), (&[Cancel], "cancel")],
        Some(Prompt::OtherName { .. }) => vec![(&[Confirm], "save"), (&[Cancel], "go on editing")],
        Some(Prompt::Unsaved(_)) => {
            vec![(&[Confirm], "save and leave"), (&[Cancel], "go on editing")]
        }
        None if state.list.is_some() => collection::OFFERS.into(),
        None if editor.draft.selected().is_some() => {
            vec![
                (&[Confirm], "done"),
                (&[InEditor(Turn)], "turn"),
                (&[InEditor(Mirror)], "mirror"),
                (&[Copy], "copy"),
                HELP,
                QUIT,
            ]
        }
        None => {
            let mut offers: Vec<Offer> = vec![
                (&[Confirm], "play"),
                (&[InEditor(Save)], "save"),
                (&[Undo], "undo"),
                (&[Redo], "redo"),
            ];
            offers.extend((!cx.session.editing.is_standalone).then_some((&[Cancel][..], "close")));
            [offers, vec![HELP, QUIT]].concat()
        }
    }
}
