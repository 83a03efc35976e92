//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".

mod agenda;
mod corrals;
mod course;
mod fess;
mod hauls;
mod hotspots;
mod judge;
mod obstacles;
mod plan;
mod planner;
mod pursuit;
mod score;
mod trails;

use std::sync::{Arc, OnceLock};

use super::problem::Problem;
use super::race::{Budget, Stop, Strategy};
use super::space::*;
use course::{Course, range};
use fess::{Fess, Terrain};
use plan::{Plan, Strays};
use planner::{Supply, find_stages};
use pursuit::Pursuit;
use trails::Trails;

macro_rules! knob { ($n:literal, $d:expr) => {{ static V: std::sync::LazyLock<u64> = std::sync::LazyLock::new(|| std::env::var($n).map_or($d, |v| v.parse().unwrap())); *V }} }
use knob;

fn draw(maze: &Maze, states: &[State]) {
    for g in states.chunks(8) {
        for row in 0..maze.size() / maze.stride() {
            let mut line = String::new();
            for s in g {
                for c in 0..maze.stride() {
                    let c = Cell((row * maze.stride() + c) as u32);
                    line.push(match (maze.floor().contains(c), s.boxes.contains(c), maze.goals().contains(c), s.player == c) { (false, ..) => '#', (_, true, true, _) => '*', (_, true, ..) => '$', (_, _, true, true) => '+', (.., true) => '@', (_, _, true, _) => '.', _ => ' ' });
                }
                line += "# ";
            }
            eprintln!("{line}");
        }
        eprintln!();
    }
}

/// The strategies that look for a first solution.
pub fn strategies(problem: Problem<'_>) -> Vec<Strategy<'_>> {
    let trails = Arc::new(OnceLock::new());
    let lanes = std::env::var("L").unwrap_or("fba,fos,bos".into());
    lanes.split(',').map(|lane| {
        let (trails, lane) = (trails.clone(), lane.as_bytes().to_vec());
        Strategy::new(100 / lanes.split(',').count() as u32, move |budget| {
            let trails = trails.get_or_init(|| Trails::new(problem, &mut budget.race().budget())).as_ref().map_err(|stop| *stop)?;
            let maze = problem.maze;
            let live = &range(maze, Way::Push, &maze.empty_set(), &problem.start.boxes, Some(problem.start.player), budget)? & problem.distances.live();
            let live = &live | maze.goals();
            let course = Course::new(problem, if lane[0] == b'f' { Way::Push } else { Way::Pull }, &live);
            let effort = knob!("PE", 200) * 1_000_000;
            let stages = match lane[1] { b'b' => find_stages(course, Supply::Basin, effort, budget)?, b'o' => find_stages(course, Supply::Origins, effort, budget)?, _ => course.ends()[..1].to_vec() };
            let plan = Plan::new(course, &stages, if lane[2] == b'a' { Strays::AtRisk } else { Strays::ShutOut }, budget)?;
            let mut search = Fess::new(Pursuit::new(course, trails, plan, budget)?, trails.roots(course.way), budget)?;
            let r = search.run(budget);
            if knob!("V", 0) > 0 { eprintln!("  {} {r:?} {} nodes, effort {}ms best {:?}", String::from_utf8_lossy(&lane), search.count, budget.effort() / 1000000, search.best.map(|b| b.0.niche)); }
            if knob!("V", 0) > 1 && r != Ok(true) && let Some(b) = search.best { search.terrain.show(b.1) }
            r.map(drop)
        })
    }).collect()
}
