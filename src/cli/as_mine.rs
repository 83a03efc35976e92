//! `import --as-mine`: the solutions and snapshots of a source become the player's progress.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::batch::{Batch, cores};
use super::exit::Exit;
use super::output;
use super::saves::{Saves, name_of};
use crate::formats::{Limit, StoredGame};
use crate::game::Game;
use crate::library::{Entry, Source};
use crate::rules::{Position, Solution};
use crate::solver::{Cancel, Limits, Outcome, Solver};
use crate::store::{LevelId, SavedSolution, Store};
use crate::words::counted;

/// How long it may take to prove one level's par again.
const PROVING_TIME: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Taken {
    solutions: usize,
    bests: usize,
    snapshots: usize,
    exit: Option<Exit>,
}

/// Returns a line that says what was taken.
pub(super) fn take(source: &Source, cancel: &Cancel) -> Result<(String, Exit)> {
    let mut saves = Saves::open()?;
    let mut tally = Taken::default();
    let mut claims = Vec::new();
    // A board that stands in the source many times is still read and written once.
    let identified = |entry: Entry<'_>| entry.level.position().ok().map(|it| LevelId::of(&it));
    let boards = source.levels().filter_map(|it| Some((identified(it)?, it))).into_group_map();
    for (id, entries) in boards.into_iter().sorted_by_key(|(_, entries)| entries[0].number) {
        if cancel.is_cancelled() {
            break;
        }
        let mut level = Intake::new(entries[0].level.position()?);
        entries.iter().for_each(|&entry| level.take(entry, &saves.store, &mut tally));
        let claims_par = entries.iter().any(|entry| entry.level.field("Par").is_some());
        let start = level.save(entries[0], &mut saves.store, &mut tally);
        if claims_par && saves.store.summary(id).par.is_none() && !start.is_solved() {
            let solutions = saves.store.solutions(id).into_iter().map(|saved| saved.solution);
            let best = solutions.min_by_key(|solution| solution.length());
            claims.extend(best.map(|best| (entries[0].number, start, best)));
        }
        let games =
            entries.iter().flat_map(|it| it.level.games.iter().chain(&it.level.reverse_games));
        saves.pace(games.map(StoredGame::length).sum::<u64>() as usize);
    }
    prove_pars(&claims, &mut saves.store, cancel)?;
    let report = format!(
        "Took {} ({}) and {} as yours\n",
        counted(tally.solutions, "solution"),
        counted(tally.bests, "new best"),
        counted(tally.snapshots, "snapshot"),
    );
    let exit = saves.close("import").max(tally.exit.unwrap_or(Exit::Success));
    Ok((report, if cancel.is_cancelled() { Exit::Interrupted } else { exit }))
}

/// What has been taken for one board so far.
struct Intake {
    start: Position,
    game: Option<Game>,
    solutions: Vec<SavedSolution>,
    /// The solutions that stood under the title of a snapshot.
    won_snapshots: Vec<SavedSolution>,
    /// The moves of all these solutions.
    moves: u64,
}

impl Intake {
    fn new(start: Position) -> Self {
        Self { start, game: None, solutions: Vec::new(), won_snapshots: Vec::new(), moves: 0 }
    }

    fn take(&mut self, entry: Entry, store: &Store, tally: &mut Taken) {
        for stored in entry.level.games.iter().chain(&entry.level.reverse_games) {
            let (exit, cause) = match Limit::Moves.check(self.moves + stored.length()) {
                Err(limit) => (Exit::BadInput, format!("the level's games would be past {limit}")),
                Ok(()) => match self.take_game(stored, store, tally) {
                    Ok(()) => continue,
                    Err(error) => (Exit::Negative, error.to_string()),
                },
            };
            let title = if stored.title.is_empty() { "a game" } else { &stored.title };
            output::complain(format_args!("level {}: {title} is left out: {cause}", entry.number));
            tally.exit = tally.exit.max(Some(exit));
        }
    }

    fn take_game(&mut self, stored: &StoredGame, store: &Store, tally: &mut Taken) -> Result<()> {
        let solution = match stored.is_reverse() {
            true => Game::won_in_reverse(&self.start, stored),
            false => stored.solution(&self.start).transpose()?,
        };
        let is_snapshot = Game::is_snapshot(stored);
        let is_unfinished = solution.is_none() || stored.current().is_some();
        self.moves += solution.as_ref().map_or(0, |solution| solution.moves().len() as u64);
        let solutions = if is_snapshot { &mut self.won_snapshots } else { &mut self.solutions };
        solutions.extend(solution.map(|solution| SavedSolution::from_stored(solution, stored)));
        if is_snapshot || is_unfinished || stored.is_reverse() {
            self.game.get_or_insert_with(|| store.resume(&self.start)).take_snapshot(stored)?;
            tally.snapshots += 1;
        }
        Ok(())
    }

    /// Returns the board.
    fn save(mut self, entry: Entry, store: &mut Store, tally: &mut Taken) -> Position {
        // An export has a won try both as a solution and as a line, and only the first tells how it
        // was played.
        let told: FxHashSet<_> = self.solutions.iter().map(|it| it.solution.moves()).collect();
        self.won_snapshots.retain(|won| !told.contains(won.solution.moves()));
        self.solutions.append(&mut self.won_snapshots);
        if !self.solutions.is_empty() {
            tally.solutions += self.solutions.len();
            tally.bests += store.save_solutions(&self.start, &name_of(entry), self.solutions);
        }
        if let Some(game) = self.game {
            store.save_game(&game, &name_of(entry));
        }
        self.start
    }
}

/// Stars rest on par, and a file's word for it is no proof.
fn prove_pars(
    claims: &[(usize, Position, Arc<Solution>)],
    store: &mut Store,
    cancel: &Cancel,
) -> Result<()> {
    let limits = Limits { time: Some(PROVING_TIME), threads: cores(), ..Limits::default() };
    let batch = Batch::new(claims.len(), limits, cancel);
    let prove = |index: usize| {
        let (number, start, best) = &claims[index];
        let report = batch.search(|limits, _| {
            Solver::new(start.board()).improve(start, best, limits, cancel, |_| {})
        });
        (number, start, report.outcome)
    };
    batch.run(prove, |(number, start, outcome)| {
        match outcome {
            Outcome::Optimal(solution) => store.save_par(start, solution.pushes()),
            _ => output::warn(format_args!(
                "level {number}: its par is not proven again yet, so its third star waits"
            )),
        }
        Ok(())
    })?;
    Ok(())
}
