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
mod precedence;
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

thread_local! { static LANE: std::cell::RefCell<String> = Default::default(); }
fn read_knob(n: &str, d: u64) -> u64 { LANE.with_borrow(|l| l.split(':').filter_map(|p| p.split_once('=')).find(|p| p.0 == n).map(|p| p.1.to_string())).or(std::env::var(n).ok()).map_or(d, |v| v.parse().unwrap()) }
macro_rules! knob { ($n:literal, $d:expr) => {{ thread_local! { static V: u64 = $crate::solver::find::read_knob($n, $d); } V.with(|v| *v) }} }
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
    let lanes = std::env::var("L").unwrap_or("fba:PACKC=1,fos:NOV=8,bos,fr,br".into());
    let (lanes, all) = lanes.split_once('/').unwrap_or((&lanes, ""));
    lanes.split(',').map(|lane| {
        let (trails, lane) = (trails.clone(), format!("{lane}:{all}").as_bytes().to_vec());
        Strategy::new(100 / lanes.split(',').count() as u32, move |budget| {
            LANE.set(String::from_utf8(lane.clone()).unwrap());
            let trails = trails.get_or_init(|| Trails::new(problem, &mut budget.race().budget())).as_ref().map_err(|stop| *stop)?;
            let maze = problem.maze;
            let live = &range(maze, Way::Push, &maze.empty_set(), &problem.start.boxes, Some(problem.start.player), budget)? & problem.distances.live();
            let live = &live | maze.goals();
            let course = Course::new(problem, if lane[0] == b'f' { Way::Push } else { Way::Pull }, &live);
            let effort = knob!("PE", 30) * 1_000_000;
            let stages = match lane[1] { b'b' => find_stages(course, Supply::Basin, effort, budget)?, b'o' => find_stages(course, Supply::Origins, effort, budget)?, _ => course.ends()[..1].to_vec() };
            let plan = Plan::new(course, &stages, if lane[2] == b'a' { Strays::AtRisk } else { Strays::ShutOut }, budget)?;
            if lane[1] == b'r' {
                let mut pursuit = Pursuit::new(course, trails, plan, budget)?;
                let mut rng = 12345u64;
                let mut effort = knob!("RE", 5) * 1_000_000;
                loop {
                    let mut pick = |way: Way| { rng = rng.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407); let m = trails.milestones[way as usize].lock().unwrap(); if m.is_empty() { trails.roots(way)[0] } else { m[(rng >> 33) as usize % m.len()] } };
                    let target = trails.state(pick(course.way.reversed()));
                    let own = pick(course.way);
                    let mut rand = |n: usize| { rng = rng.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407); (rng >> 33) as usize % n.max(1) };
                    let mut along = |node| { let t = trails.trail(node); t[rand(t.len())].clone() };
                    let from = if knob!("RF", 1) == 1 { vec![own] } else { vec![trails.find(&along(own)).unwrap().0] };
                    let target = if knob!("RT", 0) == 1 { along(trails.find(&target).unwrap().0) } else { target };
                    let stubborn = &(&trails.state(own).boxes - &target.boxes) - course.targets.cells;
                    pursuit.zone = match knob!("ST", 0) { 0 => maze.empty_set(), 1 => stubborn, _ => {
                        let mut near = maze.set_of(stubborn.iter().nth(rand(stubborn.len())));
                        for _ in 0..1 + rand(5) { near |= &maze.touching(maze.floor(), &near); }
                        &near - &target.boxes
                    } };
                    let origin = trails.state(from[0]);
                    let mut aim = course;
                    aim.origins = &origin.boxes;
                    aim.targets.cells = &target.boxes;
                    aim.targets.player = Some(target.player);
                    let plan = if knob!("RP", 0) == 1 { let stages = find_stages(aim, Supply::Origins, effort / 2, budget)?; Some(Plan::new(aim, &stages, Strays::ShutOut, budget)?) } else { None };
                    pursuit.aim(aim, plan, budget)?;
                    let mut search = Fess::new(pursuit, &from, budget)?;
                    if budget.attempt(effort, |budget| search.run(budget))? == Some(true) { if knob!("W", 0) > 0 { eprint!("{} ", String::from_utf8_lossy(&lane[..2])); } return Ok(()); }
                    pursuit = search.terrain;
                    effort += effort / 8;
                }
            }
            let mut search = Fess::new(Pursuit::new(course, trails, plan, budget)?, trails.roots(course.way), budget)?;
            let r = search.run(budget);
            if knob!("V", 0) > 0 { eprintln!("  {} {r:?} {} nodes, effort {}ms best {:?}", String::from_utf8_lossy(&lane), search.count, budget.effort() / 1000000, search.best.map(|b| b.0.niche)); }
            if knob!("V", 0) > 1 && r != Ok(true) && let Some(b) = search.best { search.terrain.show(b.1) }
            if r == Ok(true) && knob!("W", 0) > 0 { eprint!("{} ", String::from_utf8_lossy(&lane[..2])); }
            r.map(drop)
        })
    }).collect()
}
