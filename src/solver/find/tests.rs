//! The finders alone, with no prover, against a search with no pruning.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::rules::random::{any_position, solvable_position};
use crate::rules::{Position, Setup, Square, drawn};
use crate::solver::bounds::{Distances, Targets};
use crate::solver::deadlocks::DeadGroups;
use crate::solver::meter::Budget;
use crate::solver::portfolio::{self, STRATEGIES, Strategy};
use crate::solver::space::{Cell, Maze, State};
use crate::solver::tests::config;
use crate::solver::{Aim, Limits, Outcome, Report, plain};

/// Twelve boxes, a goal room with one door, and boxes in that door's way.
const STOREROOM: &str = "
    #################
    #....#     #    #
    #....# $ $ $ $  #
    #....  $## # $# #
    #   ## $   $    #
    #####  # $ ## $ #
    ##### $   $  @  #
    #####    #   ####
    #################";

/// Seven boxes with little room.
const CELLAR: &str = "
    ###########
    ##   .. . #
    ##.$$.$ $ #
    # $ ### *##
    # .$ ##   #
    #    ## @ #
    ###########";

/// Twelve boxes among their goals.
const PATTERN: &str = "
    ##########
    #@       #
    # $.$.$. #
    # .$.$.$ #
    # $.$.$. #
    # .$.$.$ #
    #        #
    ##########";

pub fn with_meter<T>(test: impl FnOnce(&mut Meter) -> T) -> T {
    test(&mut Meter::new(&Budget::unlimited()))
}

/// Runs `test` on the problem that `position` is; `None` if a glance shows it to be solved or dead.
fn with_problem<T>(position: &Position, test: impl FnOnce(Problem) -> T) -> Option<T> {
    let maze = &Maze::new(position.board());
    let start = &State::of(maze, position)?;
    let distances =
        &with_meter(|meter| Distances::new(maze, maze.floor(), Targets::goals(maze), meter))
            .unwrap();
    let dead_groups = &DeadGroups::default();
    let problem = Problem { maze, distances, dead_groups, start, earlier: &[] };
    (!position.is_solved() && start.boxes.is_subset(distances.live())).then(|| test(problem))
}

/// Like [`with_problem`], for one of its two courses.
pub fn with_course<T>(
    position: &Position,
    way: Way,
    test: impl FnOnce(Course, &mut Meter) -> T,
) -> Option<T> {
    with_problem(position, |problem| {
        with_meter(|meter| test(Common::new(problem, meter).unwrap().course(way), meter))
    })
}

pub fn cell(maze: &Maze, row: u16, column: u16) -> Cell {
    maze.cell(Square::new(row, column))
}

fn limited_to(nodes: u64) -> Limits {
    Limits {
        time: None,
        nodes: Some(nodes),
        aim: Aim::AnySolution,
        threads: 1.try_into().unwrap(),
        ..Limits::default()
    }
}

/// Findings that stay empty.
pub fn nothing_found() -> Findings {
    Findings::new(&drawn("#@$.#"), Budget::unlimited())
}

fn finders() -> impl Iterator<Item = Method> {
    STRATEGIES.into_iter().filter_map(|(strategy, _)| match strategy {
        Strategy::Find(method) => Some(method),
        _ => None,
    })
}

fn run_all(position: &Position, limits: &Limits) -> Report {
    let findings = Findings::new(position, Budget::of(limits));
    let mut finders = STRATEGIES.to_vec();
    finders.retain(|(strategy, _)| matches!(strategy, Strategy::Find(..)));
    with_problem(position, |problem| portfolio::race(&finders, problem, &findings, &mut |_| {}));
    findings.report()
}

fn run_alone(position: &Position, method: Method, variant: usize, nodes: u64) -> Report {
    let findings = Findings::new(position, Budget::of(&limited_to(nodes)));
    with_problem(position, |problem| {
        let meter = &mut Meter::new(findings.budget());
        Finders::new(problem).find(method, variant, &findings, meter)
    });
    findings.report()
}

/// Whether one finder solves `position`. The findings keep only what they have replayed.
fn solves_alone(position: &Position, method: Method, nodes: u64) -> bool {
    run_alone(position, method, 0, nodes).outcome.solution().is_some()
}

#[test]
fn each_finder_clears_a_level_of_its_kind() {
    for method in finders() {
        let level = match method {
            Method::Packing(_) => STOREROOM,
            Method::Repair(_) => PATTERN,
            Method::Width(_) => CELLAR,
        };
        assert!(solves_alone(&drawn(level), method, 20_000), "{method:?}");
    }
}

#[test]
fn each_variant_of_a_finder_finds_a_solution_and_they_do_not_all_search_alike() {
    for (method, level) in [
        (Method::Packing(Way::Push), CELLAR),
        (Method::Repair(Way::Push), PATTERN),
        (Method::Width(Way::Push), CELLAR),
    ] {
        let position = drawn(level);
        let nodes = (0..3).map(|variant| {
            let report = run_alone(&position, method, variant, 200_000);
            assert!(report.outcome.solution().is_some(), "{method:?} {variant}");
            report.nodes
        });
        assert!(nodes.unique().count() > 1, "{method:?}");
    }
}

#[test]
fn a_node_limit_makes_the_run_repeatable() {
    let [first, second] = [(); 2].map(|()| run_all(&drawn(STOREROOM), &limited_to(20_000)));
    assert!(first.outcome.solution().is_some());
    assert_eq!((first.outcome, first.nodes), (second.outcome, second.nodes));
}

#[test]
fn the_finders_end_at_the_first_solution_even_if_the_race_goes_on() {
    let limits = Limits { aim: Aim::FewestPushes, ..limited_to(50_000) };
    let report = run_all(&drawn(STOREROOM), &limits);
    assert!(report.outcome.solution().is_some() && report.nodes < 50_000);
}

#[test]
fn the_finders_give_up_on_a_dead_level_and_claim_nothing() {
    let dead = drawn(
        "
        ########
        #@$ $..#
        ########",
    );
    let report = run_all(&dead, &limited_to(1_000_000));
    assert!(matches!(report.outcome, Outcome::Unknown { .. }));
    assert!(report.nodes < 1_000_000);
}

#[test]
fn the_finders_end_when_memory_runs_out() {
    let report = run_all(&drawn(STOREROOM), &Limits { memory: 20_000, ..limited_to(20_000) });
    assert!(matches!(report.outcome, Outcome::Unknown { .. }));
}

#[test]
fn a_floor_too_wide_for_the_tables_is_crossed() {
    let mut setup = Setup::new(70, 30);
    setup.players = vec![Square::new(0, 0)];
    setup.boxes = (1..4).map(|index| Square::new(index * 7, 5)).collect();
    setup.goals = (0..3).map(|row| Square::new(row, 69)).collect();
    assert!(run_all(&setup.position().unwrap(), &limited_to(2_000)).outcome.solution().is_some());
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn each_finder_solves_just_what_can_be_solved(
        position in prop_oneof![any_position(), solvable_position()],
    ) {
        let solvable = plain::fewest_pushes(&position).is_some();
        for method in finders() {
            // Repair never ends by itself.
            let nodes = if solvable || !matches!(method, Method::Repair(_)) { 100_000 } else { 100 };
            prop_assert_eq!(solves_alone(&position, method, nodes), solvable, "{:?}", method);
        }
    }
}
