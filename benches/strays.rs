//! How often does help come within a second after stray pushes, if the level's solution is known?
//!
//! `cargo bench --bench strays -- FILE FOLDER` reads positions from FILE. The title of each begins
//! with a NAME, and FOLDER has its level in NAME.sok and a solution in NAME.sol. Each position is
//! put to a solver that knows this solution, and to a new one.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use sokoban::{Aim, Cancel, Collection, Limits, Outcome, Position, Solution, Solver, parse_moves};

fn main() -> Result<()> {
    // Cargo passes flags of its own.
    let Some((file, folder)) = env::args().skip(1).filter(|it| it != "--bench").collect_tuple()
    else {
        bail!("name a file of positions, and the folder of their levels");
    };
    let levels = Collection::read(&file, &fs::read(&file)?)?.levels;
    let (mut warm, mut cold) = (0, 0);
    for level in &levels {
        let name = level.title.split(' ').next().context("a position has no title")?;
        let stray = level.position()?;
        warm += u32::from(answers(taught(&Path::new(&folder).join(name))?, &stray));
        cold += u32::from(answers(Solver::new(stray.board()), &stray));
    }
    println!(
        "of {} positions, {warm} are answered with the solution known and {cold} without",
        levels.len()
    );
    Ok(())
}

/// A solver that has been shown the solution of the level at `path`, and has not searched.
fn taught(path: &Path) -> Result<Solver> {
    let level = Collection::read("level", &fs::read(path.with_extension("sok"))?)?;
    let start = level.levels.first().context("there is no level")?.position()?;
    let steps = parse_moves(&fs::read_to_string(path.with_extension("sol"))?)?;
    let (mut solver, mut limits) = (Solver::new(start.board()), Limits::default());
    limits.nodes = Some(1);
    solver.improve(&start, &Solution::replay(&start, steps)?, &limits, &Cancel::new(), |_| {});
    Ok(solver)
}

fn answers(mut solver: Solver, position: &Position) -> bool {
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(1));
    limits.aim = Aim::AnySolution;
    let report = solver.solve(position, &limits, &Cancel::new(), |_| {});
    !matches!(report.outcome, Outcome::Unknown { .. })
}
