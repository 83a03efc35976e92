//! Shows on the board what the coach's sentences point at.

use itertools::Itertools;

use super::stage::still;
use crate::coach::{Diagram, Marks};
use crate::picture::{Ink, Overlay, Scene};
use crate::rules::Square;

pub fn scene(diagram: &Diagram) -> Scene {
    Scene { marks: marks(&diagram.marks), ..still(&diagram.position) }
}

/// A route has an arrow for its first push, a line for the rest and a ghost at its end.
pub fn marks(marks: &Marks) -> Overlay {
    let Marks { blamed, this, others, goals, area, pushes } = marks;
    let shade = shade(marks);
    let mut overlay = Overlay {
        chosen: *this,
        others: others.iter().copied().collect(),
        goals: goals.iter().copied().collect(),
        blamed: blamed.iter().copied().collect(),
        shaded: area.iter().map(|&square| (square, shade)).collect(),
        arrows: pushes.clone(),
        ..Overlay::default()
    };
    if pushes.iter().tuple_windows().all(|(push, next)| push.to() == next.from) {
        overlay.arrows.truncate(1);
        overlay.route.clone_from(pushes);
        overlay.ghost = pushes.last().map(|push| push.to());
    }
    // An arrow would be lost in hatching of its own ink, and the hatching round it is enough.
    let is_under_arrow = |square: &Square| pushes.iter().any(|push| push.to() == *square);
    if shade == Ink::Mark && !area.iter().all(is_under_arrow) {
        overlay.shaded.retain(|square, _| !is_under_arrow(square));
    }
    overlay
}

/// The ink of the area. Beside the push of a hint it is only the background.
pub fn shade(marks: &Marks) -> Ink {
    if marks.blamed.is_empty() && !marks.pushes.is_empty() { Ink::Muted } else { Ink::Mark }
}

/// The square to keep in view on a board that scrolls.
pub fn focus(diagram: &Diagram) -> Square {
    let Marks { blamed, this, others, goals, area, pushes } = &diagram.marks;
    let marked = this.iter().chain(blamed).chain(others).chain(goals).chain(area).copied();
    let mut squares = pushes.iter().map(|push| push.from).chain(marked);
    squares.next().unwrap_or(diagram.position.player())
}
