//! `import --as-mine`: the solutions and snapshots of a source become the player's progress.

use std::time::Duration;

use anyhow::Result;

use super::batch::{Batch, cores};
use super::exit::Exit;
use super::mine::{Mine, name_of};
use super::output;
use super::solutions::WrongSolution;
use crate::formats::StoredGame;
use crate::game::{Game, tells_of_help};
use crate::library::{Entry, Source};
use crate::rules::{Position, Solution};
use crate::solver::{Cancel, Limits, Outcome, Solver};
use crate::store::{LevelId, Reached, Store};
use crate::words::counted;

/// How long it may take to prove one level's par again.
const PROVING_TIME: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Tally {
    solutions: usize,
    bests: usize,
    snapshots: usize,
    wrong: usize,
}

/// Returns a line that says what was taken.
pub(super) fn take(source: &Source, cancel: &Cancel) -> Result<(String, Exit)> {
    let (mut mine, mut tally, mut claims) = (Mine::open()?, Tally::default(), Vec::new());
    for entry in source.levels() {
        let Ok(start) = entry.level.position() else { continue };
        take_level(entry, &start, &mut mine.store, &mut tally);
        let id = LevelId::of(&start);
        if entry.level.field("Par").is_some() && mine.store.summary(id).par.is_none() {
            let solutions = mine.store.solutions(id).into_iter().map(|it| it.solution);
            claims.extend(solutions.min_by_key(Solution::length).map(|best| (entry, start, best)));
        }
    }
    prove_pars(&claims, &mut mine.store, cancel)?;
    let report = format!(
        "Took {} ({}) and {} as yours\n",
        counted(tally.solutions, "solution"),
        counted(tally.bests, "new best"),
        counted(tally.snapshots, "snapshot"),
    );
    let exit = match mine.close("import") {
        _ if cancel.is_cancelled() => Exit::Interrupted,
        Exit::Success if tally.wrong > 0 => Exit::Negative,
        exit => exit,
    };
    Ok((report, exit))
}

fn take_level(entry: Entry, start: &Position, store: &mut Store, tally: &mut Tally) {
    let (name, mut game) = (name_of(entry), None);
    for stored in entry.level.games.iter().chain(&entry.level.reverse_games) {
        let solution = if stored.is_solution() && !stored.is_reverse() {
            replay(start, stored).map(Some).map_err(|error| error.to_string())
        } else {
            let taken = game.get_or_insert_with(|| store.resume(start)).take_snapshot(stored);
            tally.snapshots += usize::from(taken.is_ok());
            let claims_win = stored.is_reverse() && stored.is_solution();
            let won = || claims_win.then(|| Game::won_in_reverse(start, stored))?;
            taken.map(|()| won()).map_err(|error| error.to_string())
        };
        match solution {
            Ok(None) => {}
            Ok(Some(solution)) => {
                let reached = Reached { solution, helped: tells_of_help(&stored.title) };
                tally.solutions += 1;
                tally.bests += usize::from(store.save_solution(start, &name, reached));
            }
            Err(cause) => {
                let title = if stored.title.is_empty() { "a game" } else { &stored.title };
                output::complain(format_args!(
                    "level {}: {title} is left out: {cause}",
                    entry.number
                ));
                tally.wrong += 1;
            }
        }
    }
    if let Some(game) = game {
        store.save_attempt(&game, &name);
    }
}

fn replay(start: &Position, stored: &StoredGame) -> Result<Solution, WrongSolution> {
    Ok(Solution::replay(start, stored.steps()?)?)
}

/// Stars rest on par, and a file's word for it is no proof.
fn prove_pars(
    claims: &[(Entry, Position, Solution)],
    store: &mut Store,
    cancel: &Cancel,
) -> Result<()> {
    let limits = Limits { time: Some(PROVING_TIME), threads: cores(), ..Limits::default() };
    let batch = Batch::new(claims.len(), limits, cancel);
    let prove = |index: usize| {
        let (entry, start, best) = &claims[index];
        let report = batch.search(|limits, _| {
            Solver::new(start.board()).improve(start, best, limits, cancel, |_| {})
        });
        (entry.number, start, report.outcome)
    };
    batch.run(prove, |(number, start, outcome)| {
        match outcome {
            Outcome::Optimal(solution) => store.save_par(start, solution.pushes()),
            _ => output::warn(format_args!(
                "level {number}: its par is not proven again yet, so its stars may differ"
            )),
        }
        Ok(())
    })?;
    Ok(())
}
