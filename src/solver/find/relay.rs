//! Short searches from a position that one end has reached to a position that the other has.
//!
//! Often the forward finders get through the opening and stick near the goals, while the backward
//! ones do the reverse, and they pass each other by having moved different boxes. Between two of
//! their positions, neither hard part is left. Each leg is drawn afresh, so an unlucky one costs
//! little, and its own milestones serve later legs.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::course::Course;
use super::fess::Ending;
use super::finder::{Finder, Style};
use super::guide::Precedence;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, State};

/// The effort of the first leg. Each later one gets a little more.
const FIRST_LEG: u64 = 6_000_000;
/// How many steps a zone may stretch from its centre.
const WIDEST_ZONE: usize = 5;

/// Runs legs until one meets the other end.
pub fn run(finder: &mut Finder, variant: usize, meter: &mut Meter) -> Result<(), Stop> {
    let Finder { course, transpositions, .. } = *finder;
    let mut random = ChaCha8Rng::seed_from_u64(variant as u64 * 2 + course.way as u64);
    let mut effort = FIRST_LEG;
    for style in (0..).map(Style::of_round) {
        let [ours, theirs] = [course.way, course.way.reversed()]
            .map(|way| transpositions.milestone(way, |count| random.random_range(0..count)));
        // The milestone itself may be a dead end, so set out from anywhere on the way to it.
        let path = transpositions.path(ours);
        let root = path[random.random_range(0..path.len())];
        let [from, stuck, to] = [root, ours, theirs].map(|node| transpositions.state(node));
        let zone = trouble_zone(course, &stuck, &to, &mut random);
        let guide = Precedence::new(course.leg(&from, &to), zone, meter)?;
        let leg = |meter: &mut Meter| finder.search(guide, style, &[root], meter);
        match meter.attempt(effort, leg)? {
            Some(Ending::Done) => break,
            Some(Ending::Exhausted) => {}
            None => effort += effort / 8,
        }
    }
    Ok(())
}

/// The cells round one of the boxes that were left over in `stuck`, for a leg that ends in `to`.
/// Whatever kept that box from moving is best dealt with early, while there is still room.
fn trouble_zone(course: Course, stuck: &State, to: &State, random: &mut ChaCha8Rng) -> CellSet {
    let maze = course.maze;
    let left_over = &(&stuck.boxes - &to.boxes) - course.targets.cells;
    let mut zone = maze.set_of(left_over.iter().choose(random));
    for _ in 0..random.random_range(1..=WIDEST_ZONE) {
        zone |= &maze.touching(maze.floor(), &zone);
    }
    &zone - &to.boxes
}
