//! The nodes that fixed levels take. A refactoring must leave them alone; a change to the search
//! updates them, and says in its commit what it measured.

use sokoban::{Aim, Collection, Limits, Metric, solve};

/// Large enough to need the learning search.
const YARD: &str = "\
###################
#....#      #     #
#....# $ $    $ $ #
#....  $ $  #  $  #
#..  #  $ # ##    #
## ### $  $  # $  #
#   $   ##   #    #
#       ## $   $  #
#            #  @ #
###################";

/// The nodes, the pushes found and the lower bounds, each summed over the levels.
fn signature(levels: &str, aim: Aim) -> (u64, u32, u32) {
    let mut limits = Limits::default();
    (limits.time, limits.nodes, limits.memory, limits.aim) = (None, Some(30_000), 1 << 30, aim);
    let mut sums = (0, 0, 0);
    for level in Collection::read("levels", levels.as_bytes()).unwrap().levels {
        let report = solve(&level.position().unwrap(), &limits);
        sums.0 += report.nodes;
        sums.1 += report.outcome.solution().unwrap().pushes().0;
        sums.2 += report.lower_bound(Metric::Pushes).unwrap();
    }
    sums
}

#[test]
fn the_search_examines_the_same_positions_as_before() {
    let harbour = include_str!("../levels/harbour.sok");
    let signatures = [
        signature(include_str!("../levels/first-steps.sok"), Aim::FewestPushes),
        signature(include_str!("../levels/workshop.sok"), Aim::FewestPushes),
        signature(harbour, Aim::FewestPushes),
        signature(harbour, Aim::AnySolution),
        signature(YARD, Aim::FewestPushes),
    ];
    let before = [
        (93, 116, 116),
        (8010, 927, 927),
        (72148, 1561, 1561),
        (76488, 1565, 1501),
        (4711, 152, 152),
    ];
    assert_eq!(signatures, before);
}
