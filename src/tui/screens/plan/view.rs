//! The board with the goals numbered or with one stage or step marked, and the list of stages.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::state::{PlanScreen, Row};
use crate::coach::{Plan, Purpose, Standing};
use crate::explain::{Milestone, PlanStage, Step, sentence::sentence};
use crate::picture::Ink;
use crate::rules::{Position, Pushes, Square};
use crate::tui::board::{self, Viewport, Zoom, diagram, labels};
use crate::tui::context::Context;
use crate::tui::sentence::sentence;
use crate::tui::widgets::caption::{Caption, labelled, plain};
use crate::tui::widgets::list::write_row;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::regions::split_top;
use crate::tui::widgets::verdict::arrow;
use crate::words;

const COLUMN_WIDTH: u16 = 27;
/// So many proven pairs of goals are named, in as many lines as they need.
const MOST_MUSTS: usize = 4;

/// In a narrow window, and while there is no plan, there is only the board.
pub struct Layout {
    pub board: Viewport,
    heading: Rect,
    pub list: Rect,
}

impl Layout {
    pub fn of(screen: &PlanScreen, cx: &Context) -> Self {
        let (framing, body) = (cx.framing(screen.camera), cx.regions().body);
        let Some(plan) = screen.plan().filter(|_| body.width >= 2 * COLUMN_WIDTH) else {
            return Self { board: framing.viewport(body), heading: Rect::ZERO, list: Rect::ZERO };
        };
        let (board, column) = framing.beside(body, COLUMN_WIDTH);
        let heading = 3 + musts(plan).len().min(MOST_MUSTS + 1);
        // There is room for any stage to open, so that the list stays where it is.
        let most_rows = 1
            + screen.stages.len()
            + screen.stages.iter().map(|it| it.steps.len()).max().unwrap_or(0);
        // The last line is left to a caption that needs two.
        let height = (heading + most_rows).min(column.height.saturating_sub(1).into()) as u16;
        let column = Rect { y: column.y + (column.height - height) / 2, height, ..column };
        let (heading, list) = split_top(column, heading as u16);
        Self { board, heading, list }
    }
}

pub fn draw(screen: &PlanScreen, cx: &Context, page: &mut Page) {
    let (Layout { board, heading, list }, play) = (Layout::of(screen, cx), &cx.session.play);
    let position = play.game().position();
    match (screen.diagram(), screen.plan()) {
        (Some(step), _) => board::draw(&diagram::scene(&step), &board, page),
        (None, Some(plan)) => {
            let goals = (1..).zip(plan.goal_order()).collect_vec();
            draw_overview(position, &goals, &plan.parking(), &board, page);
        }
        (None, None) => {
            let layers = (1..).zip(play.coach.outlook().into_iter().flat_map(|it| &it.order));
            let goals =
                layers.flat_map(|(number, goals)| goals.iter().map(move |&it| (number, it)));
            draw_overview(position, &goals.collect_vec(), &[], &board, page);
        }
    }
    if let Some((plan, total)) = &screen.plan {
        let lines = summary(plan, screen.stages.len(), play.coach.standing(*total), page);
        page.write_lines(heading, lines);
        draw_rows(screen, plan, list, page);
    }
}

fn draw_overview(
    position: &Position,
    goals: &[(usize, Square)],
    parking: &[Square],
    board: &Viewport,
    page: &mut Page,
) {
    let is_small = board.zoom == Zoom::SIGNS;
    let is_taken = |square| position.has_box(square) || square == position.player();
    let has_room = |&square: &Square| !is_taken(square) && goals.iter().all(|it| it.1 != square);
    let (lettered, shaded): (Vec<Square>, Vec<Square>) =
        parking.iter().copied().partition(has_room);
    let mut scene = board::still(position);
    scene.marks.shaded.extend(shaded.into_iter().map(|square| (square, Ink::Muted)));
    board::draw(&scene, board, page);
    let margin = if board.zoom >= Zoom::DETAILED { " " } else { "" };
    let mut write = |square, text: &str, ink| {
        labels::write(square, &[(format!("{margin}{text:2}{margin}"), ink)], board, page);
    };
    lettered.into_iter().for_each(|square| write(square, "P", Ink::Text));
    for &(number, square) in goals {
        // A small square holds two signs. They hide what stands there, so they take its colour.
        let text = if number > 99 && is_small { "++".into() } else { format!("{number:2}") };
        let ink = match square {
            _ if !is_small => Ink::Gold,
            _ if square == position.player() => Ink::Overalls,
            _ if position.has_box(square) => Ink::Wood,
            // Neighbours must not read as one number.
            _ if (square.row + square.column) % 2 == 1 => Ink::Text,
            _ => Ink::Goal,
        };
        write(square, &text, ink);
    }
}

/// The numbers of goals that are empty now, each with one that it is proven to come before.
fn musts(plan: &Plan) -> Vec<(usize, usize)> {
    let (order, start) = (plan.goal_order(), plan.position_before(0));
    let number = |goal| order.iter().position(|&it| it == goal).map(|index| index + 1);
    let open = plan.musts().into_iter().filter(|&(first, _)| !start.has_box(first));
    open.filter_map(|(first, second)| number(first).zip(number(second))).collect()
}

fn summary(plan: &Plan, stages: usize, standing: Standing, page: &Page) -> Vec<Line<'static>> {
    let pushes = words::pushes(Pushes(plan.steps().iter().map(|step| step.pushes.0).sum()));
    let standing = match standing {
        Standing::Shortest => "A shortest solution",
        Standing::BestKnown => "Not yet proven shortest",
        Standing::Outdated => "A shorter is now known",
    };
    let size = format!("{pushes} in {}", words::counted(stages, "stage"));
    let mut lines = vec![page.text(standing, Ink::Muted), page.text(size, Ink::Text)];
    let musts = musts(plan);
    let named = musts.iter().take(MOST_MUSTS);
    lines.extend(named.map(|(a, b)| page.text(format!("Goal {a} must precede {b}"), Ink::Gold)));
    if musts.len() > MOST_MUSTS {
        lines.push(page.text(format!("and {} more such", musts.len() - MOST_MUSTS), Ink::Muted));
    }
    lines.into_iter().map(Line::from).collect()
}

fn draw_rows(screen: &PlanScreen, plan: &Plan, list: Rect, page: &mut Page) {
    let rows = screen.rows();
    for (line, row) in (0..).zip(screen.list.in_view(rows.len(), list.height)) {
        let spans = match rows[row] {
            Row::Overview => vec![page.text("Order of the goals", Ink::Text)],
            Row::Stage(index) => {
                stage_row(&screen.stages[index], screen.open_stage == Some(index), page)
            }
            Row::Step(index) => step_row(&plan.steps()[index], page),
        };
        write_row(list, line, spans, (row == screen.list.cursor).then_some(true), page);
    }
}

fn stage_row(stage: &PlanStage, is_open: bool, page: &Page) -> Vec<Span<'static>> {
    let sign = match stage.steps.len() {
        1 => "  ",
        _ if is_open => "- ",
        _ => "+ ",
    };
    let (name, ink) = match stage.milestone {
        Milestone::Goal(number) => (format!("Fill goal {number}"), Ink::Goal),
        Milestone::Idea(motif) => (sentence![motif.name()].to_string(), Ink::Gold),
    };
    let length = format!("  {} steps", stage.steps.len());
    let has_room = "› + ".width() + name.len() + length.len() <= COLUMN_WIDTH.into();
    let length = (stage.steps.len() > 1 && has_room).then(|| page.text(length, Ink::Muted));
    [page.text(sign, Ink::Muted), page.text(name, ink)].into_iter().chain(length).collect()
}

fn step_row(step: &Step, page: &Page) -> Vec<Span<'static>> {
    let what = match step.purpose {
        Purpose::Home => "go home",
        Purpose::Park => "park",
        Purpose::Door => "open a door",
        Purpose::Behind => "get behind",
        Purpose::Turn => "change sides",
        Purpose::Early => "go first",
        Purpose::Advance => "go part way",
    };
    let way = arrow(page.view.turn(step.first_push().direction));
    vec![page.text(format!("    {way} "), Ink::Muted), page.text(what, Ink::Text)]
}

pub fn caption(screen: &PlanScreen, cx: &Context) -> Option<Caption> {
    let play = &cx.session.play;
    if let Some(step) = screen.diagram() {
        return sentence(("", Ink::Text), &step.sentence, &step.marks, cx);
    }
    plain(match screen.plan() {
        Some(plan) if plan.parking().is_empty() => {
            "In this solution the goals are filled in this order."
        }
        Some(_) => "In this solution the goals are filled in this order, and boxes wait on P.",
        None if cx.session.play.is_dead_end() => {
            return labelled("Dead end", Ink::Danger, "There is no solution from here.");
        }
        None if play.coach.outlook().is_some_and(|outlook| !outlook.order.is_empty()) => {
            "No solution yet. Each goal must be filled before some with a higher number."
        }
        None if play.coach_is_working() => "Looking for a solution…",
        None => "No solution was found.",
    })
}
