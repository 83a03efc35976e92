//! The sheet with its marks, the panel and the header.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::*;
use super::layout::Layout;
use super::state::{Overlay, State};
use crate::coach::Pointers;
use crate::draft::{Sign, Unused};
use crate::picture::{Extent, Ink, Marks, Scene, Tiles};
use crate::rules::{Square, Tile};
use crate::session::Editor;
use crate::solver::Outcome;
use crate::solver::explain::dead_squares;
use crate::tui::board;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::page::{Page, fit, pad};
use crate::words::{counted, pushes};

const SIGN_NAMES: [&str; 7] =
    ["floor", "wall", "box", "goal", "player", "box on goal", "player on goal"];

const TOOLS: [(&[Action], &str); 8] = [
    (&[SELECT], "select"),
    (&[Action::Copy, PASTE], "copy, paste"),
    (&[TURN, MIRROR], "turn, mirror"),
    (&[DESCRIBE], "title, author"),
    (&[TIDY], "tidy the walls"),
    (&[DEAD], "dead squares"),
    (&[UNUSED], "unused parts"),
    (&[HARDEN], "hardest start"),
];

pub fn draw(state: &State, editor: &Editor, cx: &Context, page: &mut Page) {
    let Layout { board, panel } = Layout::of(state, cx);
    board::draw(&scene(state, editor), &board, page);
    let (answer, ink) = answer(editor);
    let count = |is_it, noun| counted(editor.draft.sketch().find(is_it).count(), noun);
    let pieces = format!("{}, {}", count(Sign::has_box, "box"), count(Sign::has_goal, "goal"));
    let entry = |keys: String, text: &'static str| {
        Line::from(vec![page.text(pad(&keys, 6), Ink::Accent), page.text(text, Ink::Muted)])
    };
    let sign = |sign: Sign| {
        let key = if sign == Sign::Floor { "Space".into() } else { sign.letter().to_string() };
        let line = entry(key, SIGN_NAMES[sign as usize]);
        if sign == state.brush { line.patch_style(page.look.selection()) } else { line }
    };
    let tool = |(actions, text): (&[Action], _)| {
        entry(Vec::from_iter(actions.iter().map(|&it| cx.keymap.label(it))).join(" "), text)
    };
    let mut lines = vec![page.strong(answer, ink).into(), page.text(pieces, Ink::Muted).into()];
    lines.push(Line::default());
    lines.extend(Sign::ALL.map(sign));
    lines.push(Line::default());
    lines.extend(TOOLS.map(tool));
    page.write_lines(panel, lines);
}

/// What the solver makes of the level. Only a proven minimum is called par.
fn answer(editor: &Editor) -> (String, Ink) {
    let Some(appraisal) = &editor.appraisal else {
        return (
            if editor.position.is_ok() { "Solving…" } else { "Unfinished" }.into(),
            Ink::Muted,
        );
    };
    let more = if appraisal.is_early { "…" } else { "" };
    match &appraisal.outcome {
        Outcome::Optimal(solution) => (format!("Par {}", solution.pushes()), Ink::Gold),
        Outcome::Unsolvable => ("No solution".into(), Ink::Danger),
        Outcome::Solved { solution, lower_bound } => {
            (format!("{lower_bound} to {}{more}", pushes(solution.pushes())), Ink::Text)
        }
        Outcome::Unknown { lower_bound } => {
            (format!("At least {}{more}", pushes(*lower_bound)), Ink::Text)
        }
    }
}

/// What the solver's solution has no use for, once there is one.
pub fn unused(editor: &Editor) -> Option<Unused> {
    let solution = editor.appraisal.as_ref()?.outcome.solution()?;
    Some(Unused::by(solution, editor.position.as_ref().ok()?))
}

fn scene(state: &State, editor: &Editor) -> Scene {
    let (sheet, sketch) = (state.sheet, editor.draft.sketch());
    let shown = |square| sheet.contains(square).then(|| sheet.within(square));
    let player = sketch.find(Sign::has_player).next();
    let frame = sketch.frame().unwrap_or(sheet);
    let ground = |square| {
        let square = sheet.on_board(square);
        let tile = match sketch.sign(square) {
            Sign::Wall => Tile::Wall,
            sign if sign.has_goal() => Tile::Goal,
            _ => Tile::Floor,
        };
        (tile, editor.survey.is_inside(square) || player.is_none() && frame.contains(square))
    };
    let tiles = Tiles::new(Extent { width: sheet.width, height: sheet.height, rim: 0 }, ground);
    let boxes = Vec::from_iter(sketch.find(Sign::has_box).filter_map(shown));
    let mut scene = Scene::still(tiles, &boxes, player.and_then(shown));
    // The solver counts squares from the corner of the level.
    scene.marks = marks(state, editor, |square| shown(frame.on_board(square)));
    scene.marks.dots.extend(editor.survey.leak().filter_map(shown));
    scene.marks.cursor = shown(editor.draft.cursor());
    let selected = editor.draft.selected().into_iter().flat_map(|area| area.squares());
    scene.marks.selected.extend(selected.filter_map(shown));
    scene
}

fn marks(state: &State, editor: &Editor, shown: impl Fn(Square) -> Option<Square>) -> Marks {
    let (mut pointers, mut ink) = (Pointers::default(), Ink::Danger);
    match (state.overlay, editor.appraisal.as_ref().and_then(|it| it.dead_end.as_ref())) {
        (Some(Overlay::DeadSquares), _) => {
            pointers.area.extend(editor.draft.contents().board().iter().flat_map(dead_squares));
            ink = Ink::Muted;
        }
        (Some(Overlay::Unused), _) => {
            let Unused { floor, boxes } = unused(editor).unwrap_or_default();
            (pointers.area, pointers.blamed, ink) = (floor, boxes, Ink::Muted);
        }
        (None, Some(dead_end)) => pointers.clone_from(&dead_end.marks),
        (None, None) => {}
    }
    let placed = |squares: Vec<Square>| squares.into_iter().filter_map(&shown);
    Marks {
        chosen: pointers.this.and_then(&shown),
        blamed: placed(pointers.blamed).collect(),
        others: placed(pointers.others).collect(),
        goals: placed(pointers.goals).collect(),
        shaded: placed(pointers.area).map(|square| (square, ink)).collect(),
        ..Marks::default()
    }
}

/// The file, the level's number there, and its title.
pub fn header(editor: &Editor, status: &str, cx: &Context, area: Rect, page: &mut Page) {
    let document = &editor.document;
    let number = document.number().map_or("  new  ".into(), |number| format!("  {number}  "));
    let room = usize::from(area.width).saturating_sub(number.len() + status.len() + 1);
    let place = page.text(fit(&cx.session.editing.library.title_of(document), room / 2), Ink::Text);
    let title =
        page.strong(fit(&editor.draft.contents().words.title, room - place.width()), Ink::Text);
    page.write(area, 0, [place, page.text(number, Ink::Muted), title]);
    page.write_line(area, 0, Line::from(page.text(status, Ink::Muted)).right_aligned());
}
