//! The editor's list of its collection, where levels are added, copied, deleted and moved.

use ratatui::layout::{Position as Cell, Rect};
use ratatui::text::Line;

use super::state::{EditorScreen, Prompt, Subject};
use super::view::{self, title_of};
use crate::draft::{Item, Outline, OutlineStep};
use crate::picture::Ink;
use crate::rules::Direction::{Down, Up};
use crate::rules::Orientation;
use crate::session::Editor;
use crate::tui::context::Context;
use crate::tui::keys::Action::{self, *};
use crate::tui::keys::EditorAction::*;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::screens::browser::draw_level;
use crate::tui::widgets::footer::{HELP, Offer};
use crate::tui::widgets::list::{List, above, write_row};
use crate::tui::widgets::page::{Page, fit, pad};
use crate::tui::widgets::regions::split_top;
use crate::words::counted;

const WIDEST_LIST: u16 = 48;
const PAR_WIDTH: usize = 17;

pub const OFFERS: [Offer; 6] = [
    (&[InEditor(AddLevel)], "new"),
    (&[InEditor(CopyLevel)], "copy"),
    (&[InEditor(DeleteLevel)], "delete"),
    (&[InEditor(Save)], "save"),
    HELP,
    (&[Cancel], "back"),
];

/// The keys that the footer has no room for.
pub fn advice(cx: &Context) -> String {
    let [open, up, name] =
        [Confirm, Run(Up), InEditor(NameCollection)].map(|it| cx.keymap.label(it));
    format!("{open} edits the level, {up} moves it, {name} titles the collection.")
}

/// The areas of the rows and of the preview.
fn layout(cx: &Context) -> (Rect, Rect) {
    let body = split_top(cx.regions().body, 2).1;
    let width = if body.width < 60 { body.width } else { WIDEST_LIST.min(body.width * 3 / 5) };
    (Rect { width, ..body }, Rect { x: body.x + width + 2, ..body }.intersection(body))
}

/// Returns `None` for an action that means the same as over the board.
pub fn act(state: &mut EditorScreen, action: Action, cx: &mut Context) -> Option<Next> {
    let height = layout(cx).0.height;
    let list = state.list.as_mut()?;
    let editor = cx.session.editing.editor.as_mut()?;
    let notices = &mut cx.session.notices;
    let cursor = list.cursor;
    let key = editor.outline.items.get(cursor)?.key;
    match action {
        InEditor(AddLevel | CopyLevel) => {
            editor.add_after(cursor, action == InEditor(CopyLevel));
            list.cursor += 1;
        }
        InEditor(DeleteLevel) => notices.say(if editor.arrange(OutlineStep::Remove(key)) {
            format!("Level {} is deleted. {} brings it back.", cursor + 1, cx.keymap.label(Undo))
        } else {
            "A collection needs at least one level.".into()
        }),
        Run(way @ (Up | Down)) => {
            let to = if way == Up { cursor.checked_sub(1) } else { Some(cursor + 1) };
            list.cursor =
                to.filter(|&to| editor.arrange(OutlineStep::Move(key, to))).unwrap_or(cursor);
        }
        Undo | UndoPush => match editor.undo_step() {
            Some(index) => list.cursor = index.unwrap_or(cursor),
            None => notices.say("There is nothing to undo."),
        },
        Redo => match editor.redo_step() {
            Some(index) => list.cursor = index.unwrap_or(cursor),
            None => notices.say("There is nothing to redo."),
        },
        InEditor(NameCollection) => {
            let Outline { title, author, .. } = &editor.outline;
            let texts = [title, author].map(|text| text.as_deref().unwrap_or_default());
            state.prompt = Some(Prompt::describe(Subject::Collection, &texts));
        }
        Confirm if !editor.go_to(cursor) => notices.say("The board of this level cannot be read."),
        Confirm | Cancel | InEditor(Collection) => state.list = None,
        InEditor(Save) => return None,
        _ if action.is_global() => return None,
        _ => _ = list.act(action, editor.outline.items.len(), height),
    }
    Some(Next::Stay)
}

pub fn point(list: &mut List, gesture: Gesture, cell: Cell, cx: &Context) -> Option<Action> {
    list.point(gesture, cell, cx.session.editing.editor.as_ref()?.outline.items.len(), layout(cx).0)
}

/// Scrolls, and has the levels in view solved.
pub fn settle(list: &mut List, cx: &mut Context) {
    let height = layout(cx).0.height;
    let Some(editor) = &mut cx.session.editing.editor else { return };
    let length = editor.outline.items.len();
    list.settle(length, height);
    editor.rate(list.in_view(length, height));
}

pub fn draw(list: &List, editor: &Editor, cx: &Context, page: &mut Page) {
    let (rows, preview) = layout(cx);
    let outline = &editor.outline;
    let mut about = counted(outline.items.len(), "level");
    about.extend(outline.author.iter().map(|author| format!(" by {author}")));
    let title = outline.title.iter().map(|title| page.strong(format!("{title}  "), Ink::Text));
    let heading = Vec::from_iter(title.chain([page.text(about, Ink::Muted)]));
    page.write(Rect { width: cx.regions().body.width, ..above(rows) }, 0, heading);

    let digits = outline.items.len().to_string().len();
    let title_width = usize::from(rows.width).saturating_sub(digits + PAR_WIDTH + 4);
    for (row, index) in (0..).zip(list.in_view(outline.items.len(), rows.height)) {
        let item = &outline.items[index];
        let (par, ink) = match editor.par(item) {
            None => ("…".into(), Ink::Muted),
            Some(None) => ("Unfinished".into(), Ink::Muted),
            Some(Some(outcome)) => view::pushes_needed(outcome),
        };
        let spans = vec![
            page.text(format!("{:>digits$} ", index + 1), Ink::Muted),
            page.text(pad(title_of(item), title_width) + " ", Ink::Text),
            page.text(fit(&par, PAR_WIDTH), ink),
        ];
        write_row(rows, row, spans, (index == list.cursor).then_some(true), page);
    }
    if let Some(item) = outline.items.get(list.cursor).filter(|_| preview.width >= 10) {
        draw_preview(item, editor, preview, page);
    }
}

fn draw_preview(item: &Item, editor: &Editor, area: Rect, page: &mut Page) {
    let level = &item.level;
    let start = match level.position() {
        Ok(start) => start,
        Err(diagnostic) => {
            let text = format!("It cannot be played: {}.", diagnostic.cause());
            return page.write_lines(area, page.paragraph(&text, area.width, Ink::Muted));
        }
    };
    let games = level.all_games().count();
    let facts = [
        level.author.as_ref().map(|author| format!("By {author}")),
        (games > 0).then(|| counted(games, "stored game")),
        editor.twin(item).map(view::twin),
    ];
    let mut lines =
        vec![Line::from(page.strong(fit(title_of(item), area.width.into()), Ink::Text))];
    lines.extend(
        facts.iter().flatten().flat_map(|fact| page.paragraph(fact, area.width, Ink::Muted)),
    );
    draw_level(&start, Orientation::SAME, lines, area, page);
}
