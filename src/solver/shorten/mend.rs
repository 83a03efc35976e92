//! Makes the solution of an earlier position serve for one that differs in a few boxes.
//!
//! After a stray push most of the old solution still works. So the boxes that are out of place are
//! freed, and all others keep their pushes: a [`Section`] that begins off the list.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::fewest_pushes::{Leeway, fewest_pushes};
use super::push_list::PushList;
use super::section::{Neighbourhood, Section};
use crate::rules::Push;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Maze, State, Way};

/// With more boxes out of place, the old solution is of little use.
const MOST_STRAYS: usize = 4;
/// If the strays cannot find their way by themselves, so many of their neighbours are freed too.
const NEIGHBOURS: [usize; 3] = [0, 2, 5];
/// The effort for each of those attempts.
const EFFORT: u64 = 4_000_000;
/// The pushes that mending may add.
const SPARE: usize = 40;
/// The free boxes may move before each of so many runs, as well as where they used to.
const PAUSES: usize = 6;

/// Offers a solution made from `pushes`, which solve `earlier`, if one is soon found.
pub fn mend(
    problem: Problem,
    (earlier, pushes): (&State, &[Push]),
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let shift = |push: &Push| Way::Push.shift(maze, maze.cell(push.from), push.direction);
    let mut list = PushList { start: earlier.clone(), pushes: pushes.iter().map(shift).collect() };
    let Some(played) = nearest(&list, start) else { return Ok(()) };
    list = PushList { start: list.state_at(played), pushes: list.pushes.split_off(played) };
    let pauses: Vec<usize> = list.runs().iter().take(PAUSES).map(|run| run.start).collect();
    for neighbours in NEIGHBOURS {
        let kept = far_from_strays(maze, &list.start, start, neighbours);
        let (window, freed) = (0..list.pushes.len(), &list.start.boxes - &kept);
        if freed.is_empty() {
            continue;
        }
        let neighbourhood = Neighbourhood { window, freed, pauses: pauses.clone() };
        let search = |meter: &mut Meter| {
            let mut section = Section::new(maze, &list, &neighbourhood, meter)?;
            section.start = State { boxes: &start.boxes - &kept, player: start.player };
            let leeway = Leeway { avoided: None, spare: SPARE };
            fewest_pushes(problem, &section, leeway, &mut ChaCha8Rng::seed_from_u64(0), meter)
        };
        if let Some(Some(pushes)) = meter.attempt(EFFORT, search)? {
            return findings.offer_pushes(pushes.into_iter().map(|push| push.as_push(maze)));
        }
    }
    Ok(())
}

/// After how many of its pushes `list` last has the fewest boxes elsewhere than `start` has.
fn nearest(list: &PushList, start: &State) -> Option<usize> {
    let (mut state, mut nearest) = (list.start.clone(), (MOST_STRAYS, None));
    for (played, &push) in list.pushes.iter().enumerate() {
        let strays = start.boxes.len() - state.boxes.count_shared(&start.boxes);
        if strays <= nearest.0 {
            nearest = (strays, Some(played));
        }
        state.play(&[push]);
    }
    nearest.1
}

/// The boxes that both states have, but for so many `neighbours` of the others and the player.
fn far_from_strays(maze: &Maze, listed: &State, start: &State, neighbours: usize) -> CellSet {
    let strays = (&start.boxes - &listed.boxes).with(start.player);
    let distance = |&cell: &Cell| {
        strays.iter().map(|stray| maze.square(stray).distance(maze.square(cell))).min()
    };
    let mut shared: Vec<Cell> = (&start.boxes & &listed.boxes).iter().collect();
    shared.sort_by_cached_key(distance);
    maze.set_of(shared.into_iter().skip(neighbours))
}
