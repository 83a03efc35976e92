//! An attempt as a tree sees it: the positions of its nodes, and what its pushes took.

use crate::analysis::tree::{NodeId, Tree};
use crate::game::Game;
use crate::rules::{Metric, Position, Pushes};

/// The position of the node after the first `pushes` of `game`.
pub fn position_after(game: &Game, pushes: usize, metric: Metric) -> Position {
    let mut position = game.position_after(Pushes(pushes as u32));
    if metric == Metric::Moves {
        let mut legs = game.moves().split_inclusive(|step| step.is_push());
        let onward = legs.nth(pushes).unwrap_or_default().iter().rev();
        onward.filter(|step| !step.is_push()).for_each(|&step| position.step_back(step));
    }
    position
}

/// Adds to `line`, which holds the nodes of the start and of some pushes of `game`, the rest.
pub fn extend(line: &mut Vec<NodeId>, tree: &mut Tree, game: &Game) {
    let made = line.len() - 1;
    let mut position = position_after(game, made, tree.metric());
    for &push in &game.push_list()[made..] {
        let takes = match tree.metric() {
            Metric::Pushes => 1,
            Metric::Moves => {
                let steps = position.steps_for(push).expect("the pushes of a game are legal");
                position.play(steps).map_or(0, |moves| moves.len() as u32)
            }
        };
        line.push(tree.grow(line[line.len() - 1], push, takes));
    }
}

/// What the player has spent on each push of `game`: where moves count, the walk as it was made.
pub fn spent(game: &Game, metric: Metric) -> Vec<u32> {
    let pushes = game.push_list().len();
    match metric {
        Metric::Pushes => vec![1; pushes],
        Metric::Moves => {
            let legs = game.moves().split_inclusive(|step| step.is_push());
            legs.take(pushes).map(|leg| leg.len() as u32).collect()
        }
    }
}
