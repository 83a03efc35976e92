//! What each guide makes of a drawn board, and its quick measure against its full one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::planner::find_stages;
use super::*;
use crate::rules::drawn;
use crate::rules::random::solvable_position;
use crate::solver::find::course::Course;
use crate::solver::find::hauls::Hauler;
use crate::solver::find::tests::{cell, with_course};
use crate::solver::space::Way;

const BLIND_ALLEY: &str = "
    ###########
    #####     #
    #...  $$$ #
    #####   @ #
    ###########";

fn with_drawn(picture: &str, test: impl FnOnce(Course, &mut Budget)) {
    with_course(&drawn(picture), Way::Push, test).unwrap();
}

/// The steps left with boxes in these columns of the alley's row.
fn steps_left(
    guide: &mut impl Guide,
    course: Course,
    columns: [u16; 3],
    budget: &mut Budget,
) -> u32 {
    let boxes = course.maze.set_of(columns.map(|column| cell(course.maze, 2, column)));
    guide.assess(&State { boxes, player: cell(course.maze, 1, 5) }, budget).unwrap().steps
}

#[test]
fn a_blind_alley_is_filled_from_its_end() {
    with_drawn(BLIND_ALLEY, |course, budget| {
        let mut plan = Plan::new(course, Supply::Basin, u64::MAX, budget).unwrap();
        let mut precedence = Precedence::new(course, course.maze.empty_set(), budget).unwrap();
        for (columns, steps) in [([6, 7, 8], 3), ([3, 7, 8], 3), ([1, 3, 8], 2), ([1, 2, 8], 1)] {
            assert_eq!(steps_left(&mut plan, course, columns, budget), steps);
            assert_eq!(steps_left(&mut precedence, course, columns, budget), steps);
        }
    });
}

#[test]
fn a_plan_parks_a_box_that_cannot_come_in_last() {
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
    with_drawn(picture, |course, budget| {
        let stages: Vec<_> =
            find_stages(course, Supply::Origins, u64::MAX, budget).unwrap().collect();
        assert_eq!(&stages[0].boxes, course.maze.goals());
        assert!(stages.iter().any(|stage| !stage.boxes.is_subset(course.maze.goals())));
        assert!(stages.last().unwrap().boxes.is_empty());
    });
}

#[test]
fn a_box_in_the_only_door_bars_those_behind_it() {
    with_drawn(BLIND_ALLEY, |course, budget| {
        let hotspots = Hotspots::new(course, budget).unwrap();
        let boxes = &course.problem.start.boxes;
        assert_eq!(hotspots.at(cell(course.maze, 2, 4), boxes), 3);
    });
}

fn check_hauls(mut guide: impl Guide, course: Course, start: &State, budget: &mut Budget) {
    let mut hauler = Hauler::new(course.maze, course.way, budget).unwrap();
    hauler.arrange(start, budget).unwrap();
    for from in start.boxes.iter() {
        let others = &start.boxes - &course.maze.set_of([from]);
        for reach in hauler.hauls(from, course.live, budget).unwrap().0 {
            guide.assess(start, budget).unwrap();
            let quick = guide.after_hauls(&others)(reach.haul);
            assert_eq!(Ok(quick), guide.assess(&reach.haul.apply(start), budget));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_haul_is_measured_as_the_position_after_it(position in solvable_position()) {
        with_course(&position, Way::Push, |course, budget| {
            let start = course.problem.start;
            for supply in [Supply::Basin, Supply::Origins] {
                check_hauls(Plan::new(course, supply, u64::MAX, budget).unwrap(), course, start, budget);
            }
            let precedence = Precedence::new(course, start.boxes.clone(), budget).unwrap();
            check_hauls(precedence, course, start, budget);
        });
    }
}
