//! What the packing order makes of a drawn board, and its quick measure against its full one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::unpacking::find_phases;
use super::*;
use crate::rules::drawn;
use crate::rules::random::solvable_position;
use crate::solver::find::tests::{cell, nothing_found, with_course};

const BLIND_ALLEY: &str = "
    ###########
    #####     #
    #...  $$$ #
    #####   @ #
    ###########";

fn with_drawn(picture: &str, test: impl FnOnce(Course, &mut Meter)) {
    with_course(&drawn(picture), Way::Push, test).unwrap();
}

/// The steps left with boxes in these columns of the alley's row.
fn steps_left(
    order: &mut PackingOrder,
    course: Course,
    columns: [u16; 3],
    meter: &mut Meter,
) -> u32 {
    let boxes = course.maze.set_of(columns.map(|column| cell(course.maze, 2, column)));
    order.assess(&State { boxes, player: cell(course.maze, 1, 5) }, meter).unwrap().steps
}

#[test]
fn a_blind_alley_is_filled_from_its_end() {
    with_drawn(BLIND_ALLEY, |course, meter| {
        let mut order =
            PackingOrder::new(course, Supply::Basin, u64::MAX, &nothing_found(), meter).unwrap();
        for (columns, steps) in [([6, 7, 8], 3), ([3, 7, 8], 3), ([1, 3, 8], 2), ([1, 2, 8], 1)] {
            assert_eq!(steps_left(&mut order, course, columns, meter), steps);
        }
    });
}

#[test]
fn a_packing_order_parks_a_box_that_cannot_come_in_last() {
    // To push a box from the passage towards either goal, the player must stand on the other.
    let picture = "
        #############
        #      ######
        # # $$@#    #
        # #    #    #
        # ## ###    #
        #  . .      #
        ########    #
        #############";
    with_drawn(picture, |course, meter| {
        let phases: Vec<_> =
            find_phases(course, Supply::Origins, u64::MAX, &nothing_found(), meter)
                .unwrap()
                .collect();
        assert_eq!(&phases[0].boxes, course.maze.goals());
        assert!(phases.iter().any(|phase| !phase.boxes.is_subset(course.maze.goals())));
        assert!(phases.last().unwrap().boxes.is_empty());
    });
}

fn check_macro_moves(mut order: PackingOrder, course: Course, start: &State, meter: &mut Meter) {
    let mut generator = MoveGenerator::new(course.maze, course.way, meter).unwrap();
    generator.arrange(start, meter).unwrap();
    for from in start.boxes.iter() {
        for landing in
            generator.moves_of(from, |shift| course.live.contains(shift.to), meter).unwrap().0
        {
            order.assess(start, meter).unwrap();
            let quick = order.after(landing.macro_move);
            assert_eq!(Ok(quick), order.assess(&landing.macro_move.apply(start), meter));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_macro_move_is_measured_as_the_position_after_it(position in solvable_position()) {
        with_course(&position, Way::Push, |course, meter| {
            let start = course.problem.start;
            for supply in [Supply::Basin, Supply::Origins] {
                check_macro_moves(PackingOrder::new(course, supply, u64::MAX, &nothing_found(), meter).unwrap(), course, start, meter);
            }
        });
    }
}
