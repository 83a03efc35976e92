//! What version 2 adds: lines, reverse games and every solution.

use super::*;
use crate::game::Grip;
use crate::rules::{Move, Solution};

fn spelled(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

fn lines(game: &Game) -> Vec<String> {
    (0..game.lines().all().len()).map(|index| spelled(&game.lines().moves(index))).collect()
}

fn solutions(store: &Store) -> Vec<String> {
    let spell = |it: Reached| format!("{}{}", it.solution, if it.helped { "?" } else { "" });
    store.solutions(id(HALL)).into_iter().map(spell).collect()
}

fn reached(letters: &str, helped: bool) -> Reached {
    let steps = letters.chars().filter_map(Direction::from_letter);
    Reached { solution: Solution::replay(&drawn(HALL), steps).unwrap(), helped }
}

/// Restarts, and makes the moves of `letters`.
fn try_again(game: &mut Game, letters: &str) {
    game.restart();
    letters.chars().filter_map(Direction::from_letter).for_each(|way| _ = game.step(way));
}

fn bookmark(game: &mut Game, name: &str) {
    let moves = game.moves().to_vec();
    game.lines_mut().bookmark(&moves, Some(name), false);
}

#[test]
fn the_tries_and_the_bests_of_version_1_become_lines_and_solutions() {
    let home = Home::with_sample();
    let mut store = home.store();
    let game = store.resume(&drawn(HALL));
    assert_eq!((lines(&game), game.lines().all()[0].helped), (vec!["rR".to_owned()], true));
    assert_eq!(solutions(&store), ["durRR", "rRR?"]);
    save(&mut store, &played(HALL, "rRR"));
    drop(store);
    assert_eq!(solutions(&home.store()), ["durRR", "rRR?", "rRR"]);
}

#[test]
fn the_sample_of_version_2_opens() {
    let home = Home::with_sample_of("v2");
    let game = home.store().resume(&drawn(HALL));
    assert_eq!(lines(&game), ["rR", "druR", "drrruL"]);
    let line = &game.lines().all()[2];
    assert_eq!((line.name.as_deref(), line.helped), (Some("From behind"), false));
    assert_eq!(spelled(game.reverse().unwrap().played()), "rrrL");
    assert_eq!(solutions(&home.store()), ["dudurRR", "durRR", "rRR?"]);
}

/// If this fails, the format has changed: raise its version, and add a sample of the new one.
#[test]
fn the_lines_and_solutions_written_today_are_the_newest_sample() {
    let (sample, home) = (Home::with_sample_of("v2"), Home::new());
    let (mut store, name) =
        (home.store(), LevelName { pack: "Sample".into(), title: "Hall".into() });
    for (letters, helped) in [("dudurRR", false), ("durRR", false), ("rRR", true)] {
        store.save_solution(&drawn(HALL), &name, reached(letters, helped));
    }
    let mut game = played(HALL, "rR");
    game.mark_helped();
    try_again(&mut game, "druR");
    try_again(&mut game, "drrruL");
    bookmark(&mut game, "From behind");
    let reverse = game.reverse_mut().unwrap();
    reverse.walk_to(crate::rules::Square::new(1, 4));
    reverse.step(Direction::Left, Grip::Pull);
    store.save_game(&game, &name);
    drop(store);
    assert_eq!(files_in(&sample.path("")).len(), 4);
    assert_same_files(&sample, &home);
}

/// Release 1 knows only attempts and results, and may replace or clear them.
#[test]
fn play_in_release_1_costs_no_line_and_no_solution() {
    let (home, older) = (Home::new(), Home::new());
    let mut game = played(HALL, "durRR");
    save(&mut home.store(), &game);
    try_again(&mut game, "drrruL");
    save(&mut home.store(), &game);

    let mut game = played(HALL, "rRR");
    save(&mut older.store(), &game);
    try_again(&mut game, "d");
    save(&mut older.store(), &game);
    for file in [attempt_file(id(HALL)), results_file(id(HALL))] {
        fs::copy(older.path(&file), home.path(&file)).unwrap();
    }

    let game = home.store().resume(&drawn(HALL));
    assert_eq!(spelled(game.moves()), "d");
    assert_eq!(lines(&game), ["durRR", "drrruL", "rRR"]);
    assert_eq!(solutions(&home.store()), ["durRR", "rRR"]);
}

#[test]
fn two_games_at_one_level_keep_each_others_lines_and_bookmarks() {
    let home = Home::new();
    let mut stores = [home.store(), home.store()];
    let mut games = stores.each_ref().map(|store| store.resume(&drawn(HALL)));
    for (letters, player) in [("rR", 0), ("druR", 1), ("drrruL", 0), ("d", 1)] {
        try_again(&mut games[player], letters);
        if letters == "druR" {
            bookmark(&mut games[player], "Kept");
        }
        save(&mut stores[player], &games[player]);
        stores[player].flush();
    }
    let mut all = lines(&home.store().resume(&drawn(HALL)));
    all.sort();
    assert_eq!(all, ["drrruL", "druR", "rR"]);
}

#[test]
fn a_deleted_line_stays_deleted_though_the_history_holds_it() {
    let home = Home::new();
    let mut game = played(HALL, "rR");
    try_again(&mut game, "d");
    save(&mut home.store(), &game);
    let mut game = home.store().resume(&drawn(HALL));
    game.lines_mut().delete(0);
    save(&mut home.store(), &game);
    assert_eq!(lines(&home.store().resume(&drawn(HALL))), [] as [&str; 0]);
}

#[test]
fn a_reverse_game_alone_begins_a_level_and_follows_its_board() {
    let home = Home::new();
    let mut game = Game::new(drawn(HALL));
    let reverse = game.reverse_mut().unwrap();
    for way in [Direction::Right, Direction::Right, Direction::Right, Direction::Left] {
        reverse.step(way, Grip::Pull);
    }
    save(&mut home.store(), &game);
    assert!(home.store().summary(id(HALL)).started);
    let bare = home.store().resume(&drawn("@-$-.-\n------"));
    assert_eq!(*bare.reverse().unwrap().position(), drawn("--@$.-\n------"));
}

#[test]
fn deleting_solutions_moves_the_bests_and_at_last_unsolves_the_level() {
    let home = Home::with_sample_of("v2");
    let delete = |letters, helped| {
        home.store().delete_solution(
            &drawn(HALL),
            &LevelName::default(),
            &reached(letters, helped),
        );
    };
    delete("durRR", false);
    assert_eq!(home.store().summary(id(HALL)).own, score(2, 7));
    assert_eq!(home.store().results(id(HALL)).unwrap().name.title, "Hall");
    delete("dudurRR", false);
    delete("rRR", true);
    assert!(!home.store().is_solved(id(HALL)) && solutions(&home.store()).is_empty());
}

#[test]
fn clearing_a_level_takes_its_lines_and_solutions_too() {
    let home = Home::with_sample_of("v2");
    home.store().clear(&drawn(HALL));
    assert!(home.store().resume(&drawn(HALL)).is_blank() && solutions(&home.store()).is_empty());
}

#[test]
fn lines_that_do_not_replay_are_set_aside_and_the_attempt_stays() {
    for (good, bad) in
        [("\"rruL\"", "\"rruR\""), ("\"after\": 0", "\"after\": 99"), ("rrrL", "rrrR")]
    {
        let home = Home::with_sample_of("v2");
        let file = home.path(format::lines_file(id(HALL)));
        let text = fs::read_to_string(&file).unwrap();
        fs::write(&file, text.replace(good, bad)).unwrap();
        let (store, troubles) = home.open();
        assert_eq!(spelled(store.resume(&drawn(HALL)).moves()), "drrruL");
        assert!(matches!(troubles.try_recv(), Ok(Trouble::SetAside { .. })), "{bad}");
    }
}
