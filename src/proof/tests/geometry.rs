//! The checker's clever parts, held against their definitions.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::proof::distances::Sides;
use crate::proof::floor::{Floor, NEVER, State, Way, sum};
use crate::proof::matching::Matching;
use crate::rules::drawn;
use crate::rules::random::crowded_position;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn a_side_is_a_region_of_a_lone_box(position in crowded_position()) {
        let Some(floor) = &Floor::new(&position) else { return Ok(()) };
        let sides = Sides::new(floor);
        for cell in 0..floor.size() {
            let lone = |player| State { player, boxes: vec![cell] };
            let players = (0..floor.size()).filter(|&player| player != cell);
            let places: Vec<_> = players.map(|it| (it, sides.places(&lone(it)))).collect();
            for (player, place) in &places {
                let region = floor.region(&lone(*player));
                prop_assert!(places.iter().all(|(other, its)| region[*other] == (its == place)));
            }
        }
    }

    /// One matching follows a walk of pushes, dead ones too.
    #[test]
    fn the_estimate_is_the_cheapest_assignment(position in crowded_position(), picks: [usize; 20]) {
        let Some(floor) = &Floor::new(&position) else { return Ok(()) };
        let sides = &Sides::new(floor);
        for way in [Way::Push, Way::Pull] {
            let (mut matching, mut state) = (Matching::new(sides, way), floor.start.clone());
            let targets = sides.targets(way);
            let columns = targets.chunks(1).map(|it| sides.heights(way, it, &[0])).collect_vec();
            for pick in picks {
                let places = sides.places(&state);
                let cost = |order: Vec<&Vec<i64>>| sum(order.iter().zip(&places).map(|(it, &at)| it[at]));
                let least = columns.iter().permutations(places.len()).map(cost).min();
                prop_assert_eq!(Some(matching.estimate(&places)), least);
                let shifts = floor.shifts(Way::Push, &state, &floor.region(&state)).collect_vec();
                let goes_on = least != Some(NEVER) && !shifts.is_empty();
                state = if goes_on { state.after(shifts[pick % shifts.len()]) } else { floor.start.clone() };
            }
        }
    }
}

#[test]
fn symmetries_keep_the_floor_the_goals_the_boxes_and_the_region() {
    let count = |picture| Floor::new(&drawn(picture)).unwrap().symmetries().len();
    assert_eq!(count("@--\n-*-\n---"), 8);
    assert_eq!(count("####\n#@--\n#-*-\n#--#"), 2);
    assert_eq!(count("@--\n-*-\n---\n---"), 2);
    assert_eq!(count("@.-\n-$-\n---"), 2);
    assert_eq!(count("@$-\n-.-\n---"), 2);
    assert_eq!(count("@*-"), 2);
    assert_eq!(count("$@$\n.-."), 2);
}
