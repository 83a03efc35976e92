//! Drills on a real disk, and the choice of a sitting.

use std::path::Path;

use super::drills::{DAY, answered, of_mistake};
use super::*;
use crate::analysis::Analyzer;
use crate::formats::parse_moves;
use crate::game::Manner;
use crate::rules::{Position, Solution, drawn};
use crate::solver::{Cancel, Limits};
use crate::store::{Drill, LevelName, SavedSolution, SolutionOrigin};

const NOW: u64 = 20_000 * DAY;

fn hall(length: usize) -> Position {
    let floor = "-".repeat(length);
    drawn(&format!(
        "-------{floor}\n-@$--.-{floor}\n-------{floor}\n--$-.--{floor}\n-------{floor}"
    ))
}

fn open(home: &Path) -> Store {
    Store::open(home, |error| panic!("{error}"))
}

fn go_wrong(store: &mut Store, start: &Position, letters: &str) -> Drill {
    let moves = start.clone().play(parse_moves(letters).unwrap()).unwrap();
    let drill = of_mistake(start, &moves, &[], NOW).unwrap();
    store.put_drill(start, &LevelName::default(), drill.clone());
    drill
}

fn sitting(store: &Store, now: u64) -> Chosen {
    choose(store.records(), now, &Cancel::new())
}

fn drills_of(chosen: Chosen) -> Vec<Drill> {
    chosen.exercises.into_iter().map(|exercise| exercise.drill).collect()
}

#[test]
fn drills_and_their_schedule_survive_a_restart_with_no_level_file() {
    let home = tempfile::tempdir().unwrap();
    let mut store = open(home.path());
    let drill = go_wrong(&mut store, &hall(0), "RurD");
    assert_eq!(
        drills_of(sitting(&store, NOW)),
        std::slice::from_ref(&drill),
        "before it is written"
    );
    drop(store);

    let mut store = open(home.path());
    let [exercise] = &sitting(&store, NOW).exercises[..] else { panic!("one drill is due") };
    assert_eq!((&exercise.start, &exercise.drill), (&hall(0), &drill));
    let learnt = answered(&drill, true, NOW);
    store.put_drill(&exercise.start, &exercise.name, learnt.clone());
    drop(store);

    let store = open(home.path());
    let today = sitting(&store, NOW);
    assert_eq!((today.exercises.len(), today.next_due), (0, Some(NOW + DAY)));
    assert_eq!(drills_of(sitting(&store, NOW + DAY)), [learnt]);
}

#[test]
fn two_games_at_once_keep_each_others_drills_and_the_later_answer() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (open(home.path()), open(home.path()));
    let shared = go_wrong(&mut one, &hall(0), "urD");
    let own = go_wrong(&mut other, &hall(0), "RurD");
    one.flush();
    // The earlier answer reaches the disk last.
    let later = answered(&shared, true, NOW + 60);
    other.put_drill(&hall(0), &LevelName::default(), later.clone());
    drop(other);
    one.put_drill(&hall(0), &LevelName::default(), answered(&shared, false, NOW + 30));
    drop(one);

    let store = open(home.path());
    assert_eq!(drills_of(sitting(&store, NOW + 90)), std::slice::from_ref(&own));
    assert_eq!(drills_of(sitting(&store, NOW + DAY)), [own, later]);
}

#[test]
fn a_sitting_has_ten_positions_and_every_level_has_its_turn() {
    let mut store = Store::in_memory();
    for length in 0..6 {
        for letters in ["urD", "RurD", "RRurD"] {
            go_wrong(&mut store, &hall(length), letters);
        }
    }
    let Chosen { exercises, left_over, .. } = sitting(&store, NOW);
    assert_eq!((exercises.len(), left_over), (10, 8));
    assert!((0..6).all(|length| exercises[..6].iter().any(|it| it.start == hall(length))));
}

#[test]
fn solved_levels_serve_only_when_nothing_is_due_and_few_of_their_pushes_survive() {
    let start = drawn("--@--\n-#$$-\n..--#");
    let solution = crate::solver::solve(&start, &Limits::default()).outcome.solution().cloned();
    let saved = |it: Solution| SavedSolution::new(it, Manner::Clean, SolutionOrigin::Played);
    let mut store = Store::in_memory();
    store.save_solutions(&start, &LevelName::default(), Vec::from_iter(solution.map(saved)));

    let [drill] = &drills_of(sitting(&store, NOW))[..] else { panic!("the level gives one") };
    let position = drill.position(&start);
    let analysis =
        Analyzer::new(start.board()).analyze(&position, &Limits::default(), &Cancel::new());
    let fatal = analysis.options.iter().filter(|(_, verdict)| *verdict == Some(Verdict::Fatal));
    assert!((analysis.options.len().div_ceil(2)..analysis.options.len()).contains(&fatal.count()));

    store.put_drill(&start, &LevelName::default(), answered(drill, true, NOW));
    assert!(drills_of(sitting(&store, NOW)).iter().all(|next| next.moves != drill.moves));
    let mistake = go_wrong(&mut store, &hall(0), "urD");
    assert_eq!(drills_of(sitting(&store, NOW)), [mistake]);
}
