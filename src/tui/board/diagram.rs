//! Shows on the board what the coach's sentences point at.

use itertools::Itertools;

use super::stage::still;
use crate::coach::{Diagram, Pointers};
use crate::picture::{Ink, Marks, Scene};
use crate::rules::Square;

pub fn scene(diagram: &Diagram) -> Scene {
    Scene { marks: marks(&diagram.marks), ..still(&diagram.position) }
}

/// A route has an arrow for its first push, dots for the rest and a ghost at its end.
pub fn marks(pointers: &Pointers) -> Marks {
    let Pointers { blamed, this, others, goals, area, pushes } = pointers;
    let shade = if blamed.is_empty() { Ink::Muted } else { Ink::Mark };
    let mut marks = Marks {
        chosen: *this,
        others: others.iter().copied().collect(),
        goals: goals.iter().copied().collect(),
        blamed: blamed.iter().copied().collect(),
        shaded: area.iter().map(|&square| (square, shade)).collect(),
        arrows: pushes.clone(),
        ..Marks::default()
    };
    if pushes.iter().tuple_windows().all(|(push, next)| push.to() == next.from) {
        marks.arrows.truncate(1);
        marks.dots.extend(pushes.iter().map(|push| push.to()));
        marks.ghost = pushes.last().map(|push| push.to());
    }
    marks
}

/// The square to keep in view on a board that scrolls.
pub fn focus(diagram: &Diagram) -> Square {
    let Pointers { blamed, this, others, goals, pushes, .. } = &diagram.marks;
    let marked = this.iter().chain(blamed).chain(others).chain(goals).copied();
    let mut squares = pushes.iter().map(|push| push.from).chain(marked);
    squares.next().unwrap_or(diagram.position.player())
}
