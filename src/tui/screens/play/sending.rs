//! Sending a box with the keys: a cursor does what the mouse does.

use itertools::Itertools;

use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::{Direction, Handling, Position, Square};
use crate::tui::board::{ClickOutcome, Stage};
use crate::tui::context::Context;
use crate::tui::keys::Action::{self, Cancel, Confirm, Move, Run};
use crate::tui::widgets::footer::{HELP, Offer};

/// What `action` comes to, if it is one of sending. `goals` are where the boxes belong.
pub fn act(
    stage: &mut Stage,
    action: Action,
    position: &Position,
    goals: &[Square],
) -> Option<ClickOutcome> {
    if action == Action::SendBox {
        stage.cursor = next_stop(stage, position, goals);
        return Some(ClickOutcome::Nothing);
    }
    let cursor = stage.cursor?;
    match (action, &stage.selection) {
        (Move(way), _) => {
            stage.cursor = floor_towards(cursor, way, position).next().or(Some(cursor))
        }
        (Run(way), _) => {
            stage.cursor = floor_towards(cursor, way, position).last().or(Some(cursor))
        }
        // The box stays picked, as the cursor may have had a long way to come.
        (Confirm, Some(it)) if !position.has_box(cursor) && !it.routes.reaches(cursor) => {
            return Some(ClickOutcome::Refused("The box cannot get there."));
        }
        (Confirm, _) => return Some(stage.click(cursor, position)),
        (Cancel, Some(it)) => (stage.cursor, stage.selection) = (Some(it.square), None),
        (Cancel, None) => stage.let_go(),
        _ => return None,
    }
    Some(ClickOutcome::Nothing)
}

/// The floor in a line from `square`, walls and boxes notwithstanding.
fn floor_towards(
    square: Square,
    way: Direction,
    position: &Position,
) -> impl Iterator<Item = Square> {
    let board = position.board();
    let line = std::iter::successors(Some(square.towards(way)), move |it| Some(it.towards(way)));
    line.take_while(|&it| board.index(it).is_some()).filter(|&it| board.is_inside(it))
}

/// The next goal that the picked box can reach, or with none picked the next box that can be
/// pushed. The nearest to the player come first.
fn next_stop(stage: &Stage, position: &Position, goals: &[Square]) -> Option<Square> {
    let mut stops: Vec<Square> = match (&stage.selection, stage.handling) {
        (Some(it), _) => it.targets.iter().copied().filter(|it| goals.contains(it)).collect(),
        (None, Handling::Push) => {
            position.legal_pushes().iter().map(|push| push.from).unique().collect()
        }
        (None, Handling::Pull) => Vec::new(),
    };
    if stops.is_empty() {
        stops = match &stage.selection {
            Some(selection) => selection.targets.clone(),
            None => position.boxes().to_vec(),
        };
    }
    stops.sort_by_key(|stop| stop.distance(position.player()));
    let after = stops.iter().skip_while(|&&stop| Some(stop) != stage.cursor).nth(1);
    after.or(stops.first()).copied()
}

/// What to do next, with the keys or the mouse.
pub fn advice(stage: &Stage, cx: &Context) -> Option<String> {
    let (enter, fatal) = (cx.keymap.label(Confirm), stage.fatal(&cx.session));
    let advice = match (&stage.selection, stage.cursor) {
        (None, None) => return None,
        (None, Some(_)) => format!("Point at a box, and pick it with {enter}."),
        (Some(_), None) if stage.handling == Handling::Pull => {
            "Click a marked square to pull the box there.".into()
        }
        (Some(_), None) => "Click a marked square to push the box there.".into(),
        (Some(_), Some(cursor)) if fatal.contains(&cursor) => {
            return Some("The box can get here, but that is fatal.".into());
        }
        (Some(_), Some(_)) => format!("{enter} on a marked square sends the box there."),
    };
    Some(if fatal.is_empty() { advice } else { advice + " Shaded: plainly fatal." })
}

pub fn offers(stage: &Stage) -> Option<Vec<Offer>> {
    let (confirm, next) =
        if stage.selection.is_some() { ("send", "next target") } else { ("pick", "next box") };
    let point: Offer = (&[Move(Left), Move(Down), Move(Up), Move(Right)], "point");
    let offers: [Offer; 5] =
        [(&[Confirm], confirm), point, (&[Action::SendBox], next), HELP, (&[Cancel], "cancel")];
    stage.cursor.map(|_| offers.into())
}
