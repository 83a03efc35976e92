//! Making a solution shorter, in pushes or in moves.
//!
//! Nothing here feeds a bound, and every result is replayed before it is kept. A *run* is a
//! longest stretch of pushes of one box, and a *window* any stretch of a solution's pushes.
//!
//! Each of the [`rounds`] draws a [`neighbourhood`] of boxes in a window, turns that into a
//! [`section`] with distances for each [`pause`] and a [`schedule`], and [`mod@search`]es it. In
//! between they [`rearrange`] the pushes. This file says which rounds are played, and for how long.

mod neighbourhood;
mod pause;
mod push_list;
mod rearrange;
mod rounds;
mod schedule;
mod search;
mod section;
#[cfg(test)]
mod tests;

use rand::RngExt;

pub use push_list::PushList;
use rounds::{REARRANGEMENT_EFFORT, Round, Rounds};
pub use search::{Terms, search};
pub use section::{Finish, Neighbourhood, Section};

use super::deadlocks::Destination;
use super::findings::Findings;
use super::length::Length;
use super::meter::{Meter, Stop};
use super::problem::Problem;
use super::race::Seat;
use super::space::Maze;
use crate::rules::Metric;

/// Effort without a gain, for each unit of a solution's size. Past this the search has half its share.
const STUCK: u64 = 100_000;
/// Past this it begins a new descent. One that counts only pushes waits half as long.
const RESTART: u64 = 200_000;
/// Past this it gives up.
const HOPELESS: u64 = 5_000_000;
/// The kicks of a descent may add so many pushes in all or, where walking counts, so many moves.
const MOST_PUSHES_ASTRAY: u32 = 4;
const MOST_MOVES_ASTRAY: u32 = 12;

/// The most that finishing touches may cost.
const TIDYING_EFFORT: u64 = 16_000_000;
/// A few rounds need so much.
const LEAST_EFFORT: u64 = 100_000;
const TIDYING_ROUNDS_PER_RUN: usize = 4;

/// Shortens each best solution of the race as it comes, and rests in between. With no `metric` it
/// counts only pushes. Each `variant` draws its own sections, and takes up the others' gains.
pub fn keep_shortening(
    metric: Option<Metric>,
    variant: usize,
    find_afresh: impl Fn(Problem, usize, &Findings, &mut Meter) -> Option<PushList>,
    problem: Problem<'_>,
    seat: &Seat,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (Problem { maze, start, .. }, findings) = (problem, seat.findings());
    let to_beat = || match (metric, findings.best_pushes()) {
        (None, Some(pushes)) => Length::of_pushes(pushes.0),
        _ => findings.length_to_beat(),
    };
    seat.rest_until(|| findings.best_pushes().is_some(), meter)?;
    let Some(mut first) = PushList::best_of(findings, maze) else { return Ok(()) };
    let size = (first.pushes.len() * metric.map_or(2, |_| start.boxes.len())) as u64;
    let patience = size * if metric.is_some() { RESTART } else { RESTART / 2 };
    let mut rounds = Rounds::new((maze, problem.into()), metric, first.clone(), variant, meter);
    let (mut record, mut gained, mut is_challenge) = (to_beat(), meter.effort(), true);
    loop {
        if meter.effort() - gained > HOPELESS * size {
            seat.rest_until(|| to_beat() < record, meter)?;
        }
        // Early choices decide where a descent by pushes gets stuck, and kicks seldom undo them.
        is_challenge = !is_challenge && metric.is_none();
        if to_beat() < record {
            (record, gained, is_challenge) = (to_beat(), meter.effort(), false);
        }
        if is_challenge {
            first = find_afresh(problem, rounds.rng.random_range(1..1 << 16), findings, meter)
                .unwrap_or(first);
        }
        let best = PushList::best_of(findings, maze).filter(|_| !is_challenge);
        rounds.list = best.unwrap_or_else(|| first.clone());
        rounds.rearrange(REARRANGEMENT_EFFORT, meter)?;
        let (mut least, mut advanced) = (Length::ENDLESS, meter.effort());
        while record <= to_beat() && meter.effort() - advanced < patience {
            if rounds.length < record {
                (record, gained) = (rounds.length, meter.effort());
                rounds.list.offer(&mut rounds.walker, findings, meter)?;
            }
            if rounds.length < least {
                (least, advanced) = (rounds.length, meter.effort());
            }
            let idle = meter.effort() - gained;
            seat.take_part_of_share(STUCK, STUCK + idle / size);
            let is_stuck = meter.effort() - advanced > patience / 2;
            let room = |most: u32| (least.moves() + most).saturating_sub(rounds.length.moves());
            let round = match metric {
                None if is_stuck && rounds.rng.random_bool(0.15) => {
                    Round::Kick { spare: room(MOST_PUSHES_ASTRAY) }
                }
                // As in simulated annealing, such a kick may add about one move.
                Some(_) if rounds.rng.random_bool(0.6) => {
                    let heat = -rounds.rng.random::<f64>().ln();
                    Round::Kick { spare: room(MOST_MOVES_ASTRAY).min(heat as u32) }
                }
                // Cheap searches come first. The longer they fail, the dearer the next may be.
                _ => Round::Descent { effort: idle / 60 },
            };
            rounds.play(round, meter)?;
        }
    }
}

/// How much trouble a short solution is worth. A long one always gets the most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// So little that a batch of easy levels is not held up.
    Quick,
    /// Enough for one that someone will watch, well within a frame.
    Watched,
    /// All there is: better moves were asked for.
    Full,
}

/// Takes needless walking and needless turns of the boxes out of the best solution so far.
pub fn tidy(
    (maze, destination): (&Maze, Destination),
    care: Care,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let list = PushList::best_of(findings, maze).filter(|list| !list.pushes.is_empty());
    let Some(list) = list else { return Ok(()) };
    let mut rounds = Rounds::new((maze, destination), Some(findings.metric()), list, 0, meter);
    rounds.rearrange(TIDYING_EFFORT / 2, meter)?;
    rounds.list.offer(&mut rounds.walker, findings, meter)?;
    let by_size = u64::from(rounds.length.moves()).saturating_pow(4) / 500;
    let worth = match care {
        Care::Quick => by_size,
        Care::Watched => by_size.max(TIDYING_EFFORT / 8),
        Care::Full => TIDYING_EFFORT,
    };
    if worth < LEAST_EFFORT {
        return Ok(());
    }
    let mut count = 0..rounds.list.runs().len() * TIDYING_ROUNDS_PER_RUN;
    meter.attempt(worth.min(TIDYING_EFFORT.saturating_sub(meter.effort())), |meter| {
        count.try_for_each(|_| rounds.play(Round::Straightening, meter))
    })?;
    rounds.list.offer(&mut rounds.walker, findings, meter)
}
