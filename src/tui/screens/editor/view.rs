//! The sheet with its marks, the panel and the header.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::state::{EditorScreen, Layout, Shading};
use crate::coach::Marks;
use crate::draft::{Item, Sign, Unused};
use crate::explain::dead_squares;
use crate::picture::{Extent, Ink, Overlay, Scene, Tiles};
use crate::rules::{Metric, Square, Tile};
use crate::session::{Editor, Twin};
use crate::solver::{Outcome, Report};
use crate::tui::board;
use crate::tui::context::Context;
use crate::tui::keys::Action::{self, InEditor};
use crate::tui::keys::EditorAction::*;
use crate::tui::widgets::header;
use crate::tui::widgets::page::{Page, pad};
use crate::words::{counted, pushes};

const SIGN_NAMES: [&str; 7] =
    ["floor", "wall", "box", "goal", "player", "box on goal", "player on goal"];

const TOOLS: [(&[Action], &str); 9] = [
    (&[InEditor(Select)], "select"),
    (&[Action::Copy, InEditor(Paste)], "copy, paste"),
    (&[InEditor(Turn), InEditor(Mirror)], "turn, mirror"),
    (&[InEditor(Describe)], "title, author"),
    (&[InEditor(TidyWalls)], "tidy the walls"),
    (&[InEditor(ShowDead)], "dead squares"),
    (&[InEditor(ShowUnused)], "unused parts"),
    (&[InEditor(Harden)], "hardest start"),
    (&[InEditor(Collection)], "all levels"),
];

pub fn draw(state: &EditorScreen, editor: &Editor, cx: &Context, page: &mut Page) {
    let Layout { board, panel } = Layout::of(state, cx);
    board::draw(&scene(state, editor), &board, page);
    let (answer, ink) = answer(editor, cx.session.settings.metric);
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
fn answer(editor: &Editor, metric: Metric) -> (String, Ink) {
    let Some(appraisal) = &editor.appraisal else {
        return (
            if editor.position.is_ok() { "Solving…" } else { "Unfinished" }.into(),
            Ink::Muted,
        );
    };
    let (text, ink) = match (&appraisal.by_moves, &appraisal.outcome) {
        (Some(report), _) => moves_needed(report),
        (None, outcome) if metric == Metric::Moves && *outcome != Outcome::Unsolvable => {
            return ("Solving…".into(), Ink::Muted);
        }
        (None, outcome) => pushes_needed(outcome),
    };
    (if appraisal.is_early && ink == Ink::Text { text + "…" } else { text }, ink)
}

pub fn pushes_needed(outcome: &Outcome) -> (String, Ink) {
    match outcome {
        Outcome::Optimal(solution) => (format!("Par {}", solution.pushes()), Ink::Gold),
        Outcome::Unsolvable => ("No solution".into(), Ink::Danger),
        Outcome::Solved { solution, lower_bound } => {
            (format!("{lower_bound} to {}", pushes(solution.pushes())), Ink::Text)
        }
        Outcome::Unknown { lower_bound } => {
            (format!("At least {}", pushes(*lower_bound)), Ink::Text)
        }
    }
}

fn moves_needed(report: &Report) -> (String, Ink) {
    let Some(least) = report.lower_bound(Metric::Moves) else {
        return pushes_needed(&report.outcome);
    };
    let moves = |count| counted(count, "move");
    match report.outcome.solution().map(|solution| solution.moves().len()) {
        Some(best) if best == least as usize => (format!("Par {}", moves(best)), Ink::Gold),
        Some(best) => (format!("{least} to {}", moves(best)), Ink::Text),
        None => (format!("At least {}", moves(least as usize)), Ink::Text),
    }
}

/// What the solver's solution has no use for, once there is one.
pub fn unused(editor: &Editor) -> Option<Unused> {
    let solution = editor.appraisal.as_ref()?.outcome.solution()?;
    Some(Unused::by(solution, editor.position.as_ref().ok()?))
}

fn scene(state: &EditorScreen, editor: &Editor) -> Scene {
    let sheet = state.sheet;
    let sketch = editor.draft.sketch();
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

fn marks(
    state: &EditorScreen,
    editor: &Editor,
    shown: impl Fn(Square) -> Option<Square>,
) -> Overlay {
    let mut pointers = Marks::default();
    let mut ink = Ink::Danger;
    match (state.shading, editor.appraisal.as_ref().and_then(|it| it.dead_end.as_ref())) {
        (Some(Shading::DeadSquares), _) => {
            pointers.area.extend(editor.draft.contents().board().iter().flat_map(dead_squares));
            ink = Ink::Muted;
        }
        (Some(Shading::Unused), _) => {
            let Unused { floor, boxes } = unused(editor).unwrap_or_default();
            pointers.area = floor;
            pointers.blamed = boxes;
            ink = Ink::Muted;
        }
        (None, Some(dead_end)) => pointers.clone_from(&dead_end.marks),
        (None, None) => {}
    }
    let placed = |squares: Vec<Square>| squares.into_iter().filter_map(&shown);
    Overlay {
        chosen: pointers.this.and_then(&shown),
        blamed: placed(pointers.blamed).collect(),
        others: placed(pointers.others).collect(),
        goals: placed(pointers.goals).collect(),
        shaded: placed(pointers.area).map(|square| (square, ink)).collect(),
        ..Overlay::default()
    }
}

/// The file, and the number and the title of its level at `index`.
pub fn header(
    editor: &Editor,
    index: usize,
    status: &str,
    cx: &Context,
    area: Rect,
    page: &mut Page,
) {
    let document = &editor.document;
    let Some(item) = editor.outline.items.get(index) else { return };
    // Several new levels are told apart by their numbers.
    let is_only_new = editor.outline.items.len() == document.saved.items.len() + 1
        && document.saved.index_of(item.key).is_none();
    let number = if is_only_new { "new".into() } else { (index + 1).to_string() };
    let place = cx.session.editing.library.title_of(document);
    header::draw([&place, &number, title_of(item)], status, area, page);
}

/// The number that a level without a title was read with is out of date once it has moved.
pub fn title_of(item: &Item) -> &str {
    if item.level.is_untitled() { "" } else { &item.level.title }
}

pub fn twin(twin: Twin) -> String {
    let (number, place) = match &twin {
        Twin::Here(number) => (number, "this collection"),
        Twin::InLibrary { pack, number } => (number, &**pack),
    };
    format!("The same as level {number} of {place}, perhaps turned or mirrored.")
}
