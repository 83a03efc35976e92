//! "Dead alone" against the plain search, and the tables of dead groups against "dead alone".

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{DeadAlone, DeadGroups};
use crate::rules::Position;
use crate::rules::random::solvable_position;
use crate::solver::bounds::{Distances, Targets};
use crate::solver::meter::{Budget, Meter};
use crate::solver::plain;
use crate::solver::space::{Maze, State, Way};

fn on(position: &Position, test: impl FnOnce(&Maze, &Distances, &mut Meter)) {
    let (maze, budget) = (&Maze::new(position.board()), Budget::unlimited());
    let meter = &mut Meter::new(&budget);
    test(maze, &Distances::new(maze, maze.floor(), Targets::goals(maze), meter).unwrap(), meter);
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_pushes().into_iter().filter_map(|push| position.after(push))
}

/// The effort of finding the dead groups of `size` by the table, and by a search of each.
fn check_groups(maze: &Maze, distances: &Distances, size: usize, meter: &mut Meter) -> (u64, u64) {
    let (groups, none, began) = (DeadGroups::default(), DeadGroups::default(), meter.effort());
    (2..=size).for_each(|size| groups.build(size, maze, distances, meter).unwrap());
    let (built, mut pushes) = (meter.effort(), Vec::new());
    let mut alone =
        DeadAlone::new(maze, super::Destination { distances, dead_groups: &none }, meter);
    for boxes in distances.live().iter().combinations(size).map(|cells| maze.set_of(cells)) {
        for state in State::in_every_region(maze, &boxes) {
            if alone.proves_dead(&state, u64::MAX, meter).unwrap() {
                continue;
            }
            Way::Push.list_shifts(maze, &boxes, &state.region(maze), distances.live(), &mut pushes);
            for &push in &pushes {
                let after = state.after(push);
                if groups.completed_by(push, &after.boxes).is_some() {
                    assert!(alone.proves_dead(&after, u64::MAX, meter).unwrap());
                }
            }
        }
    }
    (built - began, meter.effort() - built)
}

/// This is why the tables are not filled by asking [`DeadAlone`].
#[test]
fn a_table_of_groups_takes_a_fraction_of_the_effort_of_searching_each() {
    let position = crate::rules::drawn(
        "##########
         #...#    #
         #.   $ $ #
         #  # $ $ #
         ##   #  @#
         ##########",
    );
    on(&position, |maze, distances, meter| {
        let (table, searches) = check_groups(maze, distances, 3, meter);
        assert!(table * 2 < searches, "{table} against {searches}");
    });
}

#[test]
fn a_table_that_two_threads_set_out_to_build_is_built_once() {
    on(&crate::rules::drawn("-------\n-$$$$$-\n@.....-"), |maze, distances, meter| {
        let (groups, mut sizes) = (DeadGroups::default(), Vec::new());
        while let Some(size) = groups.next_size(distances) {
            groups.build(size, maze, distances, meter).unwrap();
            let built = meter.effort();
            groups.build(size, maze, distances, meter).unwrap();
            assert_eq!(meter.effort(), built);
            sizes.push(size);
        }
        assert_eq!(sizes, [2, 3, 4]);
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    /// One `DeadAlone` answers for many positions, so what it remembers is tested too.
    #[test]
    fn with_all_the_boxes_dead_alone_means_unsolvable(start in solvable_position()) {
        on(&start, |maze, distances, meter| {
            let groups = DeadGroups::default();
            let mut alone = DeadAlone::new(maze, super::Destination { distances, dead_groups: &groups }, meter);
            let near = children(&start).flat_map(|child| children(&child).take(2).collect_vec());
            for position in near.chain(children(&start)).chain([start.clone()]) {
                let Some(state) = State::of(maze, &position) else { return };
                let is_dead = plain::fewest_pushes(&position).is_none();
                assert_eq!(alone.decide(&state, u64::MAX, meter), Ok(Some(is_dead)), "{position}");
            }
        });
    }
}
