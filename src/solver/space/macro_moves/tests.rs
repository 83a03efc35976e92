//! Macro moves and connectivity against single shifts and flood fills.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

use super::*;
use crate::rules::random::any_position;
use crate::rules::{Square, drawn};
use crate::solver::meter::{Budget, Meter};
use crate::solver::space::{Cell, Maze, State, Way};

fn with_meter(test: impl FnOnce(&mut Meter)) {
    test(&mut Meter::new(&Budget::unlimited()));
}

/// The fewest shifts of the box on `from` to each normalised state that it can bring about.
fn shift_by_shift(maze: &Maze, way: Way, start: &State, from: Cell) -> FxHashMap<State, u32> {
    let start = start.clone().normalised(maze);
    let mut lengths = FxHashMap::from_iter([(start.clone(), 0)]);
    let mut queue = std::collections::VecDeque::from([(start.clone(), from, 0)]);
    let mut shifts = Vec::new();
    while let Some((state, at, length)) = queue.pop_front() {
        way.list_shifts(maze, &state.boxes, &state.region(maze), maze.floor(), &mut shifts);
        for &shift in shifts.iter().filter(|shift| shift.from == at) {
            let after = state.after(shift).normalised(maze);
            lengths.entry(after.clone()).or_insert_with(|| {
                queue.push_back((after, shift.to, length + 1));
                length + 1
            });
        }
    }
    lengths.remove(&start);
    lengths
}

#[test]
fn a_box_beside_a_pillar_closes_a_loop_and_one_in_a_door_a_region() {
    let position = drawn(
        "
        #########
        #  $  # #
        #  #  $ #
        #@  ..# #
        #########",
    );
    let maze = Maze::new(position.board());
    let mut state = State::of(&maze, &position).unwrap();
    with_meter(|meter| {
        let mut generator = MoveGenerator::new(&maze, Way::Push, meter).unwrap();
        assert_eq!(generator.arrange(&state, meter), Ok(Connectivity { regions: 2, loops: 1 }));
        state.boxes.carry(maze.cell(Square::new(1, 3)), maze.cell(Square::new(1, 1)));
        assert_eq!(generator.arrange(&state, meter), Ok(Connectivity { regions: 2, loops: 0 }));
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn macro_moves_are_what_single_shifts_reach(position in any_position(), pulling: bool) {
        let (maze, way) = (Maze::new(position.board()), if pulling { Way::Pull } else { Way::Push });
        let Some(start) = State::of(&maze, &position) else { return Ok(()) };
        with_meter(|meter| {
            let [mut generator, mut afresh] = [(); 2].map(|()| MoveGenerator::new(&maze, way, meter).unwrap());
            generator.arrange(&start, meter).unwrap();
            for from in start.boxes.iter() {
                let mut lengths = FxHashMap::default();
                for landing in generator.moves_of(from, |_| true, meter).unwrap().0 {
                    let after = landing.macro_move.apply(&start).normalised(&maze);
                    assert_eq!(Ok(landing.connectivity), afresh.arrange(&after, meter));
                    assert_eq!(lengths.insert(after, landing.length), None);
                }
                assert_eq!(lengths, shift_by_shift(&maze, way, &start, from));
            }
        });
    }

    /// The two ways to tell where a box can go agree, if the other boxes are taken for walls.
    #[test]
    fn a_box_reaches_a_goal_if_a_lone_one_does(position in any_position(), pulling: bool) {
        let (maze, way) = (&Maze::new(position.board()), if pulling { Way::Pull } else { Way::Push });
        let Some(State { boxes, .. }) = &State::of(maze, &position) else { return Ok(()) };
        with_meter(|meter| {
            let (mut generator, ends) = (MoveGenerator::new(maze, way, meter).unwrap(), maze.goals() - boxes);
            let able = generator.able_to_reach((boxes, boxes), &ends, |_| true, meter).unwrap();
            for from in boxes.iter() {
                let range = range(maze, way, &maze.set_of([from]), &boxes.without(from), None, meter);
                assert_eq!(able.contains(from), range.unwrap().intersects(&ends), "{position}");
            }
        });
    }
}
