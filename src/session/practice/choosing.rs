//! Chooses the positions of a sitting. It reads every record and may search, so it is a task.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;

use super::drills::is_due;
use crate::analysis::{Analyzer, Verdict};
use crate::explain::fatal_landings;
use crate::rules::{Metric, Move, Position, Push};
use crate::solver::{Cancel, Limits};
use crate::store::{Drill, LevelName, Record};

/// The positions in one sitting.
const SITTING: usize = 10;
/// With nothing due, so many solved levels are searched, at so many positions each.
const LEVELS_SEARCHED: usize = 2 * SITTING;
const POSITIONS_SEARCHED: usize = 8;
/// A position whose pushes take more to price is passed over, and its level with it.
const MOST_NODES: u64 = 50_000;
const MOST_TIME: Duration = Duration::from_secs(1);

/// A drill with its level.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: Position,
    pub name: LevelName,
    pub drill: Drill,
}

#[derive(Debug, Default)]
pub struct Chosen {
    pub exercises: Vec<Exercise>,
    /// The drills that are due, but did not fit in.
    pub left_over: usize,
    /// When the first of the others is due.
    pub next_due: Option<u64>,
}

/// The drills that are due at `now`, or else positions of solved levels.
pub fn choose(records: impl Iterator<Item = Record>, now: u64, cancel: &Cancel) -> Chosen {
    let mut due = Vec::new();
    let mut later = Vec::new();
    let mut solved = Vec::new();
    for record in records.take_while(|_| !cancel.is_cancelled()) {
        let in_use = record.drills.iter().filter(|drill| !drill.retired);
        later.extend(in_use.map(|drill| drill.due).filter(|&due| due > now).min());
        // Every level has its turn before any has a second, and slips come last.
        let drills = record.drills.iter().filter(|drill| is_due(drill, now));
        for (turn, drill) in drills.sorted_by_key(|drill| (drill.slip, drill.due)).enumerate() {
            due.push(((turn, drill.slip, drill.due), exercise(&record, drill.clone())));
        }
        if !record.solutions.is_empty() {
            solved.push(record);
        }
        if solved.len() > 2 * LEVELS_SEARCHED {
            keep_least_practised(&mut solved);
        }
    }
    let left_over = due.len().saturating_sub(SITTING);
    due.sort_by_key(|&(rank, _)| rank);
    let mut exercises = due.into_iter().map(|(_, it)| it).take(SITTING).collect_vec();
    if exercises.is_empty() {
        keep_least_practised(&mut solved);
        let found =
            solved.iter().filter_map(|it| Some(exercise(it, tightest_position(it, cancel)?)));
        exercises.extend(found.take(SITTING));
    }
    Chosen { exercises, left_over, next_due: later.into_iter().min() }
}

fn exercise(record: &Record, drill: Drill) -> Exercise {
    Exercise { start: record.start().clone(), name: record.name.clone(), drill }
}

/// Among levels that were practised equally long ago, those with more boxes have more to find.
fn keep_least_practised(records: &mut Vec<Record>) {
    records.sort_by_key(|record| {
        let practised = record.drills.iter().map(|drill| drill.changed).max();
        (practised, Reverse(record.start().boxes().len().min(4)), record.par)
    });
    records.truncate(LEVELS_SEARCHED);
}

/// The position on the level's best solution that has the most traps, unless it is a drill already.
fn tightest_position(record: &Record, cancel: &Cancel) -> Option<Drill> {
    let start = record.start();
    let moves = record.best(Metric::Pushes)?.solution.moves();
    let used = record.drills.iter().map(|drill| drill.position(start).normalised()).collect_vec();
    // The player has a choice to make wherever a walk follows a push.
    let is_choice =
        |&made: &usize| made == 0 || moves[made - 1].is_push() && !moves[made].is_push();
    let choices = (0..moves.len()).filter(is_choice).collect_vec();
    let limits = Limits { time: Some(MOST_TIME), nodes: Some(MOST_NODES), ..Limits::default() };
    let mut analyzer = Analyzer::new(start.board());
    let mut candidates = Vec::new();
    // Positions near the end are the quickest to price, so they come first.
    for &made in choices.iter().step_by(choices.len().div_ceil(POSITIONS_SEARCHED).max(1)).rev() {
        let drill = first_met(&moves[..made]);
        let position = drill.position(start);
        if used.contains(&position.normalised()) {
            continue;
        }
        let analysis = analyzer.analyze(&position, &limits, cancel);
        if analysis.stopped_by.is_some() {
            break;
        }
        let options = analysis.options.iter();
        let fatal = options.filter(|(_, verdict)| *verdict == Some(Verdict::Fatal));
        let fatal = fatal.map(|&(push, _)| push).collect_vec();
        // A trap is fatal, but not at a glance.
        let is_trap = |push: &&Push| fatal_landings(&position, push.from, &[push.to()]).is_empty();
        let survivors = analysis.options.len() - fatal.len();
        if survivors <= fatal.len() && fatal.len() >= 2 {
            candidates.push(((fatal.iter().filter(is_trap).count(), Reverse(survivors)), drill));
        }
    }
    candidates.into_iter().max_by_key(|&(merit, _)| merit).map(|(_, drill)| drill)
}

/// A position that the player never got wrong is dropped after one right answer, as a slip is.
fn first_met(moves: &[Move]) -> Drill {
    Drill { moves: moves.to_vec(), slip: true, ..Drill::default() }
}
