//! Of all the shortest walks between a solution's pushes, those with the fewest turns.

use super::push_list::PushList;
use crate::rules::Direction;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, Maze, Shift, State, Walker};

/// The end of a shortest walk and the push after it, from some cell on.
#[derive(Clone, Copy)]
struct Tail {
    cell: Cell,
    /// Its first step.
    heading: Direction,
    turns: u32,
    /// The tail after that step, in the layer before.
    rest: usize,
}

/// Every step that makes the pushes of `list`, in the fewest player lines.
pub fn spell_straight(
    maze: &Maze,
    list: &PushList,
    walker: &mut Walker,
    meter: &mut Meter,
) -> Result<Vec<Direction>, Stop> {
    let (mut state, mut steps) = (list.start.clone(), Vec::new());
    for &push in &list.pushes {
        let layers = tails(maze, &state, push, walker, meter)?;
        let last = steps.last().copied();
        let turns = |tail: &Tail| tail.turns + u32::from(Some(tail.heading) != last);
        let whole = &layers[layers.len() - 1];
        let mut index = (0..whole.len()).min_by_key(|&index| turns(&whole[index])).unwrap_or(0);
        for layer in layers.iter().rev() {
            steps.push(layer[index].heading);
            index = layer[index].rest;
        }
        state.play(&[push]);
    }
    Ok(steps)
}

/// The straightest tails of the way to `push`, in layers by their length. The last are whole.
fn tails(
    maze: &Maze,
    state: &State,
    push: Shift,
    walker: &mut Walker,
    meter: &mut Meter,
) -> Result<Vec<Vec<Tail>>, Stop> {
    let stance = push.stance(maze);
    walker.set_out_from(state.player);
    let length = walker.steps_to(stance, u32::MAX, &state.boxes, meter)?.unwrap_or(0);
    let mut layers = vec![vec![Tail { cell: stance, heading: push.direction, turns: 0, rest: 0 }]];
    for walked in (0..length).rev() {
        let mut layer = Vec::new();
        for (rest, tail) in layers[layers.len() - 1].iter().enumerate() {
            for heading in Direction::ALL {
                let cell = maze.next(tail.cell, heading.opposite());
                if cell != Cell::WALL
                    && walker.steps_to(cell, walked, &state.boxes, meter)?.is_some()
                {
                    let turns = tail.turns + u32::from(heading != tail.heading);
                    layer.push(Tail { cell, heading, turns, rest });
                }
            }
        }
        layer.sort_unstable_by_key(|tail| (tail.cell, tail.heading, tail.turns, tail.rest));
        layer.dedup_by_key(|tail| (tail.cell, tail.heading));
        layers.push(layer);
    }
    Ok(layers)
}
