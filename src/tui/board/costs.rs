//! Writes what each push costs on the square where its box would land.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;

use super::{Viewport, arrow, verdict_ink};
use crate::coach::Verdict;
use crate::rules::{Push, Pushes, Square};
use crate::tui::look::{Ink, Look};

type Cost = (Push, Option<Verdict>);

/// Where that would hide the `player`, or there is no room left, the box carries the cost.
pub fn draw(costs: &[Cost], player: Square, viewport: &Viewport, look: &Look, buffer: &mut Buffer) {
    let side = viewport.zoom.side() as usize;
    // The shortest label takes two cells.
    let room = side * side / 4;
    let mut by_square: BTreeMap<Square, Vec<Cost>> = BTreeMap::new();
    let (underfoot, clear): (Vec<Cost>, _) =
        costs.iter().partition(|(push, _)| push.to() == player);
    for cost @ (push, _) in clear.into_iter().chain(underfoot) {
        let (first, second) =
            if push.to() == player { (push.from, player) } else { (push.to(), push.from) };
        let is_full = by_square.get(&first).is_some_and(|costs| costs.len() >= room);
        by_square.entry(if is_full { second } else { first }).or_default().push(cost);
    }
    for (square, mut costs) in by_square {
        // A push down comes from the top of the square, and a push up from its bottom.
        costs.sort_by_key(|(push, _)| push.from);
        costs.truncate(room);
        let width = if costs.len() <= side / 2 { side } else { side / 2 };
        let labels =
            costs.iter().map(|&cost @ (_, verdict)| (label(cost, width), verdict_ink(verdict)));
        write_labels(square, &labels.collect::<Vec<_>>(), viewport, look, buffer);
    }
}

/// The fullest wording that fits in `width`.
fn label((push, verdict): Cost, width: usize) -> String {
    let arrow = arrow(push.direction);
    let word = verdict.map_or_else(|| "?".to_owned(), |verdict| verdict.to_string());
    let (short, sign) = match verdict {
        Some(Verdict::Best) => ("+0", '0'),
        Some(Verdict::Wastes(Pushes(extra))) => {
            (&*word, char::from_digit(extra, 10).unwrap_or('+'))
        }
        Some(Verdict::Fatal) => ("×", '×'),
        None => ("?", '?'),
    };
    let wordings = [
        format!(" {arrow} {word} "),
        format!("{arrow} {word}"),
        format!("{arrow}{word}"),
        format!("{arrow} {short}"),
        format!("{arrow}{short}"),
    ];
    let fitting = wordings.into_iter().find(|wording| wording.chars().count() <= width);
    fitting.unwrap_or_else(|| format!("{arrow}{sign}"))
}

/// Centres `labels` on `square`: one a line, or two where the lines are too few.
fn write_labels(
    square: Square,
    labels: &[(String, Ink)],
    viewport: &Viewport,
    look: &Look,
    buffer: &mut Buffer,
) {
    let (side, count) = (viewport.zoom.side(), labels.len() as i32);
    let across = if count <= side / 2 { 1 } else { 2 };
    let (width, top) = (side / across, (side / 2 - (count + across - 1) / across) / 2);
    for (index, (text, ink)) in (0..).zip(labels) {
        let left = index % across * width + (width - text.chars().count() as i32) / 2;
        for (column, sign) in (left..).zip(text.chars()) {
            let place = viewport.cell_of(square, column, top + index / across);
            if let Some(cell) = place.and_then(|place| buffer.cell_mut(place)) {
                cell.set_char(sign).set_style(look.on(Ink::Paper, *ink).bold());
            }
        }
    }
}
