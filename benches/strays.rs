//! How much sooner does help come after a stray push, if the solver has seen the level's start?
//!
//! `cargo bench --bench strays -- FILE` follows each level's solution to a few points, and makes a
//! random push there. It counts the nodes to any answer and to a proven one: warm, by the solver
//! that solved the start, and cold, by a new one. Positions that a glance decides are left out.

use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sokoban::{Aim, Cancel, Collection, Direction, Limits, Outcome, Position, Report, Solver};

const MOST_NODES: u64 = 50_000;
const STRAYS_A_LEVEL: usize = 3;

#[derive(Default, Debug)]
struct Tally {
    reached: u32,
    nodes: u64,
    time: Duration,
}

fn main() -> Result<()> {
    let file = env::args().skip(1).find(|it| it != "--bench").context("name a level file")?;
    let (mut rng, mut positions) = (ChaCha8Rng::seed_from_u64(0), 0);
    let mut tallies: [[Tally; 2]; 2] = Default::default();
    for level in Collection::read(&file, &fs::read(&file)?)?.levels {
        let start = level.position()?;
        let mut warm = Solver::new(start.board());
        let first = solve(&mut warm, &start, Aim::FewestPushes);
        let Some(solution) = first.outcome.solution() else { continue };
        let (steps, mut position) =
            (Vec::from_iter(solution.moves().iter().map(|it| it.direction())), start);
        for stretch in steps.chunks(steps.len().div_ceil(STRAYS_A_LEVEL).max(1)) {
            let stray = after_a_random_push(&position, &mut rng);
            let is_open = |stray: &Position| {
                solve(&mut Solver::new(stray.board()), stray, Aim::AnySolution).nodes > 0
            };
            if let Some(stray) = stray.filter(is_open) {
                positions += 1;
                let solvers = [&mut warm, &mut Solver::new(stray.board())];
                for (solver, [any, proven]) in solvers.into_iter().zip(&mut tallies) {
                    any.add(solver, &stray, Aim::AnySolution);
                    proven.add(solver, &stray, Aim::FewestPushes);
                }
            }
            for &step in stretch {
                position.step(step)?;
            }
        }
    }
    println!("{positions} positions, at most {MOST_NODES} nodes each");
    for (name, [any, proven]) in ["warm", "cold"].into_iter().zip(tallies) {
        println!("{name}: any answer {any:.2?}, then a proof {proven:.2?}");
    }
    Ok(())
}

fn after_a_random_push(position: &Position, rng: &mut ChaCha8Rng) -> Option<Position> {
    let mut stray = position.clone();
    for _ in 0..10_000 {
        let _ = stray.step(*Direction::ALL.choose(rng)?);
        if stray.boxes() != position.boxes() {
            return Some(stray);
        }
    }
    None
}

fn solve(solver: &mut Solver, position: &Position, aim: Aim) -> Report {
    let mut limits = Limits::default();
    (limits.time, limits.nodes, limits.aim) = (None, Some(MOST_NODES), aim);
    solver.solve(position, &limits, &Cancel::new(), |_| {})
}

impl Tally {
    fn add(&mut self, solver: &mut Solver, position: &Position, aim: Aim) {
        let Report { outcome, nodes, elapsed, .. } = solve(solver, position, aim);
        let is_answer = !matches!(outcome, Outcome::Unknown { .. });
        self.reached += u32::from(outcome.is_proven() || aim == Aim::AnySolution && is_answer);
        self.nodes += nodes;
        self.time += elapsed;
    }
}
