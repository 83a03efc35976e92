//! Putting a solution into an order that is easier to tell.
//!
//! A solver gives a box a push in passing where that saves walking. Such a push serves nothing yet,
//! so it is put off until the box moves on anyway. The pushes stay the same.

use super::reason::Reasoner;
use super::runs::Runs;
use crate::rules::{Position, Push};

/// How many runs ahead a box's next one may be.
const FARTHEST: usize = 50;
/// The pushes that may be tried out in all. Only a huge solution takes more.
const MOST_PUSHES: usize = 200_000;

/// `pushes`, which must solve `start`, with each run joined to its box's next where it can wait.
pub fn gathered(start: &Position, pushes: &[Push]) -> Vec<Push> {
    let runs = Runs::new(start, pushes);
    let reasoner = Reasoner::new(&runs);
    let Some(mut state) = reasoner.states().next() else { return Vec::new() };
    let (mut list, mut order, mut tried) = (runs.list.clone(), Vec::new(), 0);
    for index in 0..list.len() {
        let run = std::mem::take(&mut list[index].pushes);
        if let Some(next) =
            list[index].next.filter(|next| next - index <= FARTHEST && tried < MOST_PUSHES)
        {
            let joined = [&run[..], &list[next].pushes].concat();
            let between = list[index + 1..next].iter().flat_map(|run| &run.pushes);
            let line: Vec<Push> = between.chain(&joined).copied().collect();
            tried += line.len();
            if reasoner.play(&mut state.clone(), &line).is_ok() {
                list[next].pushes = joined;
                continue;
            }
        }
        if reasoner.play(&mut state, &run).is_err() {
            return pushes.to_vec();
        }
        order.extend(run);
    }
    order
}
