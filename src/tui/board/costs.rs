//! Writes what each push costs on the square where its box would land.

use std::collections::BTreeMap;

use super::labels;
use super::viewport::Viewport;
use crate::coach::Verdict;
use crate::rules::{Orientation, Push, Square};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::verdict::{arrow, verdict_ink};

type Cost = (Push, Option<Verdict>);

/// Where that would hide the `player`, or there is no room left, the box carries the cost.
pub fn draw(costs: &[Cost], player: Option<Square>, viewport: &Viewport, page: &mut Page) {
    let seen = |Push { from, direction }| Push {
        from: viewport.image(from),
        direction: viewport.view.turn(direction),
    };
    let costs: Vec<Cost> = costs.iter().map(|&(push, verdict)| (seen(push), verdict)).collect();
    let player = player.map(|square| viewport.image(square));
    let viewport = &viewport.showing(Orientation::SAME);
    let side = viewport.zoom.columns() as usize;
    // The shortest label takes two cells.
    let room = side * side / 4;
    let mut by_square: BTreeMap<Square, Vec<Cost>> = BTreeMap::new();
    let (underfoot, clear): (Vec<Cost>, _) =
        costs.iter().partition(|(push, _)| Some(push.to()) == player);
    for cost @ (push, _) in clear.into_iter().chain(underfoot) {
        let (first, second) =
            if Some(push.to()) == player { (push.from, push.to()) } else { (push.to(), push.from) };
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
        labels::write(square, &labels.collect::<Vec<_>>(), viewport, page);
    }
}

/// The fullest wording that fits in `width`.
fn label((push, verdict): Cost, width: usize) -> String {
    let arrow = arrow(push.direction);
    let word = verdict.map_or_else(|| "?".to_owned(), |verdict| verdict.to_string());
    let (short, sign) = match verdict {
        Some(Verdict::Best) => ("+0", '0'),
        Some(Verdict::Wastes(extra)) => (&*word, char::from_digit(extra, 10).unwrap_or('+')),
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
