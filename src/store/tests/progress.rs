//! What is saved comes back, whatever a second game does meanwhile.

use super::*;

/// If this fails, the format has changed: raise its version, and add a sample of the new one.
#[test]
fn what_is_written_today_is_the_newest_sample() {
    let home = Home::new();
    let mut store = home.store();
    let start = drawn(HALL);
    let saved = |moves, manner, origin| SavedSolution {
        manner,
        date: Date::parse("2026-01-31 18:04:00"),
        ..won(&played(HALL, moves), origin).unwrap()
    };
    let named = SavedSolution {
        name: "The long way".into(),
        notes: "Author: Sample".into(),
        ..saved("dudurRR", Manner::Clean, SolutionOrigin::Imported)
    };
    let guessed = saved("durRR", Manner::Guessed, SolutionOrigin::Played);
    let watched = saved("rRR", Manner::Helped, SolutionOrigin::Watched);
    store.save_solutions(&start, &sample_name(), vec![named, guessed, watched]);
    let mut game = played(HALL, "rR");
    game.mark_helped();
    try_again(&mut game, "drrruL");
    bookmark(&mut game, "From behind");
    game.mark_mistake(Pushes(1), crate::game::Harm::Costs(2, Metric::Pushes));
    game.undo();
    let reverse = game.reverse_mut().unwrap();
    reverse.walk_to(Square::new(1, 4));
    reverse.step(Direction::Left, Grip::Pull);
    store.save_game(&game, &sample_name());
    store.save_par(&start, Pushes(2));
    let mistake = played(HALL, "drrruL").moves().to_vec();
    let drill =
        Drill { mistake, hits: 1, due: 1_769_968_800, changed: 1_769_882_640, ..Drill::default() };
    store.put_drill(&start, &sample_name(), drill);
    let kept =
        |series, title: &str| SeriesLevel { series, title: title.into(), start: drawn("@$-.") };
    let maze = Series::Endless(Style::Maze, Difficulty::Hard);
    store.keep(vec![kept(Series::Daily(20_484), "2026-01-31"), kept(maze, "Level 1")]);
    store.save_place(Place { source: ":daily".into(), level: 1, id: id("@$-.") });
    let unwritten = store.record(id(HALL));
    drop(store);
    let sample = Home::with_sample("v3");
    assert_eq!(home.files(""), sample.files(""));
    assert_eq!(sample.store().record(id(HALL)), unwritten);
    assert_eq!(sample.store().kept(), home.store().kept());
}

#[test]
fn an_attempt_comes_back_with_its_history_wherever_its_board_is_drawn() {
    let home = Home::new();
    let mut game = played(HALL, "rRd");
    game.undo();
    game.mark_helped();
    save(&mut home.store(), &game);
    assert_eq!(home.store().resume(&drawn(HALL)), game);
    assert_eq!(home.store().resume(&drawn("@-$-.-\n------")).position(), &drawn("--@$.-\n------"));
}

#[test]
fn a_level_that_is_opened_again_has_the_moves_that_another_game_made_meanwhile() {
    for own_moves in ["", "d"] {
        let home = Home::new();
        let mut store = home.store();
        store.resume(&drawn(HALL));
        save(&mut store, &played(HALL, own_moves));
        store.flush();
        save(&mut home.store(), &played(HALL, "rR"));
        store.save_par(&drawn(HALL), Pushes(2));
        assert_eq!(store.resume(&drawn(HALL)), played(HALL, "rR"));
        assert!(store.summary(id(HALL)).started);
    }
}

#[test]
fn leaving_a_level_unplayed_keeps_the_moves_that_another_game_made_meanwhile() {
    let home = Home::new();
    let mut store = home.store();
    let game = store.resume(&drawn(HALL));
    save(&mut home.store(), &played(HALL, "rR"));
    save(&mut store, &game);
    drop(store);
    assert_eq!(home.store().resume(&drawn(HALL)), played(HALL, "rR"));
}

#[test]
fn a_better_solution_by_another_game_is_seen_and_can_be_cleared() {
    let home = Home::new();
    let mut store = home.store();
    store.resume(&drawn(BEND));
    save(&mut store, &played(HALL, "durRR"));
    store.flush();
    save(&mut home.store(), &played(HALL, "rRR"));
    save(&mut home.store(), &played(BEND, "R"));
    store.refresh();
    assert_eq!(store.summary(id(HALL)).own, score(2, 3));
    store.clear(&drawn(BEND));
    drop(store);
    assert!(!home.store().summary(id(BEND)).started);
}

#[test]
fn looking_at_a_level_writes_nothing() {
    let home = Home::new();
    let mut store = home.store();
    let game = store.resume(&drawn(HALL));
    save(&mut store, &game);
    assert_eq!(store.summary(id(HALL)), Summary::default());
    drop(store);
    assert_eq!(files_in(home.0.path()), [] as [PathBuf; 0]);
}

#[test]
fn a_won_game_comes_back_restarted() {
    let mut store = Store::in_memory();
    save(&mut store, &played(HALL, "rRR"));
    let mut game = store.resume(&drawn(HALL));
    assert!(game.moves().is_empty() && game.undo() && game.is_won());
}

#[test]
fn bests_are_kept_by_pushes_and_by_moves_and_apart_from_help() {
    let home = Home::new();
    let mut store = home.store();
    assert!(save(&mut store, &played(BEND, "ududududRRurD")));
    assert!(save(&mut store, &played(BEND, "RRRurDrdL")));
    assert!(!save(&mut store, &played(BEND, "udRRRurDrdL")));
    let mut helped = played(BEND, "RRurD");
    helped.mark_helped();
    assert!(save(&mut store, &helped));
    drop(store);

    let summary = home.store().summary(id(BEND));
    assert_eq!((summary.own, summary.helped), (score(3, 9), score(3, 5)));
}

#[test]
fn clearing_a_level_leaves_only_its_par() {
    let home = Home::with_sample("v3");
    let mut store = home.store();
    assert!(store.is_solved(id(HALL)) && store.summary(id(HALL)).started);
    store.clear(&drawn(HALL));
    store.flush();
    for store in [store, home.store()] {
        assert!(!store.is_solved(id(HALL)));
        assert_eq!(store.summary(id(HALL)), Summary { par: Some(Pushes(2)), ..Summary::default() });
    }
}

#[test]
fn a_win_just_after_clearing_is_all_that_stays() {
    let home = Home::with_sample("v3");
    let mut store = home.store();
    store.clear(&drawn(HALL));
    assert!(save(&mut store, &played(HALL, "dudurRR")));
    drop(store);
    let summary = home.store().summary(id(HALL));
    assert_eq!((summary.own, summary.helped), (score(2, 7), None));
}

#[test]
fn two_games_at_once_lose_none_of_each_others_results() {
    const ROUNDS: usize = 12;
    let home = Home::new();
    let corridor = |length: usize| format!("@{}$.", "-".repeat(length));
    let play = |writer: usize| {
        let mut store = home.store();
        for round in 0..ROUNDS {
            let own_level = corridor(2 * round + writer);
            let start = drawn(&own_level);
            store.keep(vec![SeriesLevel { series: Series::Pasted, title: String::new(), start }]);
            // Both solve the same level, one with help and one without.
            let mut game = played(&corridor(round), &"r".repeat(round + 1));
            if writer == 1 {
                game.mark_helped();
            }
            save(&mut store, &game);
            store.flush();
        }
    };
    thread::scope(|scope| _ = [0, 1].map(|writer| scope.spawn(move || play(writer))));
    let store = home.store();
    assert_eq!(store.kept().len(), 2 * ROUNDS);
    let both = |record: &Record| record.solutions.len() == 2;
    assert_eq!(store.records().filter(both).count(), ROUNDS);
}

#[test]
fn one_game_does_not_undo_anothers_changes_to_the_same_level() {
    let home = Home::new();
    let (mut first, mut second) = (home.store(), home.store());
    save(&mut second, &Game::new(drawn(HALL)));
    assert!(!second.is_solved(id(HALL)));
    save(&mut first, &played(HALL, "rRR"));
    first.flush();
    second.save_par(&drawn(HALL), Pushes(2));
    second.flush();
    second.refresh();
    assert!(second.is_solved(id(HALL)));
    let summary = Summary {
        own: score(2, 3),
        clean: Some(Pushes(2)),
        par: Some(Pushes(2)),
        started: true,
        ..Summary::default()
    };
    assert_eq!(home.store().summary(id(HALL)), summary);
}

#[test]
fn a_win_is_saved_though_another_game_has_cleared_a_better_one() {
    let home = Home::new();
    let mut store = home.store();
    save(&mut store, &played(HALL, "rRR"));
    store.flush();
    home.store().clear(&drawn(HALL));
    save(&mut store, &played(HALL, "durRR"));
    drop(store);
    assert_eq!(home.store().summary(id(HALL)).own, score(2, 5));
}

#[test]
fn two_games_at_one_level_keep_each_others_lines_and_bookmarks() {
    let home = Home::new();
    let mut stores = [home.store(), home.store()];
    let mut games = stores.each_ref().map(|store| store.resume(&drawn(HALL)));
    for (moves, player) in [("rR", 0), ("druR", 1), ("drrruL", 0), ("d", 1)] {
        try_again(&mut games[player], moves);
        if moves == "druR" {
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
    let home = Home::with_sample("v3");
    let [long, short, watched] = home.store().solutions(id(HALL)).try_into().unwrap();
    let delete = |gone| home.store().delete_solution(&drawn(HALL), gone);
    delete(&short);
    assert_eq!(home.store().summary(id(HALL)).own, score(2, 7));
    delete(&long);
    assert!(!home.store().is_solved(id(HALL)) && home.store().summary(id(HALL)).watched);
    delete(&watched);
    assert!(solutions(&home.store()).is_empty());
    assert_eq!(home.store().record(id(HALL)).unwrap().name, sample_name());
}

#[test]
fn a_watched_level_is_unsolved_until_the_player_finishes_it() {
    let home = Home::new();
    let mut store = home.store();
    let mut game = played(HALL, "rRR");
    game.mark_helped();
    let watched = won(&game, SolutionOrigin::Watched).unwrap();
    store.save_solutions(&drawn(HALL), &sample_name(), vec![watched]);
    store.flush();
    for store in [&store, &home.store()] {
        let summary = store.summary(id(HALL));
        assert!(summary.watched && summary.stars(None) == 1 && !store.is_solved(id(HALL)));
    }
    save(&mut store, &game);
    store.flush();
    for store in [&store, &home.store()] {
        assert!(!store.summary(id(HALL)).watched && store.is_solved(id(HALL)));
    }
    assert_eq!(home.files("").len(), 1);
}

#[test]
fn a_guessed_solution_comes_clean_when_it_is_played_again_and_never_goes_back() {
    let home = Home::new();
    let mut stores = [home.store(), home.store()];
    let steps = [
        (Manner::Guessed, SolutionOrigin::Played, 2),
        (Manner::Clean, SolutionOrigin::Pasted, 2),
        (Manner::Clean, SolutionOrigin::Watched, 2),
        (Manner::Clean, SolutionOrigin::Played, 3),
        (Manner::Guessed, SolutionOrigin::Played, 3),
    ];
    for (turn, (manner, origin, stars)) in steps.into_iter().enumerate() {
        let saved = SavedSolution { manner, ..won(&played(HALL, "rRR"), origin).unwrap() };
        stores[turn % 2].save_solutions(&drawn(HALL), &sample_name(), vec![saved]);
        stores[turn % 2].flush();
        assert_eq!(home.store().summary(id(HALL)).stars(Some(Pushes(2))), stars, "turn {turn}");
    }
    assert_eq!(solutions(&home.store()), ["rRR"]);
}

#[test]
fn of_two_drills_of_one_position_the_later_stays_whichever_is_written_first() {
    let home = Home::new();
    let drill = |moves, changed| Drill {
        moves: played(HALL, moves).moves().to_vec(),
        changed,
        ..Drill::default()
    };
    for drill in [drill("rR", 5), drill("rRd", 9), drill("durR", 7), drill("", 1)] {
        home.store().put_drill(&drawn(HALL), &sample_name(), drill);
    }
    assert_eq!(home.store().record(id(HALL)).unwrap().drills, [drill("rRd", 9), drill("", 1)]);
}

#[test]
fn a_streak_is_the_days_in_a_row_whose_level_is_solved_by_any_game() {
    let home = Home::new();
    let mut stores = [home.store(), home.store()];
    for day in [1, 3, 4, 5, 6] {
        let store = &mut stores[day % 2];
        let board = format!("@{}$.", "-".repeat(day));
        let series = Series::Daily(day as u64);
        store.keep(vec![SeriesLevel { series, title: String::new(), start: drawn(&board) }]);
        save(store, &played(&board, &"r".repeat(if day == 6 { 1 } else { day + 1 })));
    }
    drop(stores);
    let streaks = [1, 2, 3, 5, 6, 7].map(|today| home.store().streak(today));
    assert_eq!(streaks, [1, 1, 1, 3, 3, 0]);
}

#[test]
fn a_kept_board_keeps_its_size_and_is_kept_once() {
    let home = Home::new();
    let start = drawn("+$--\n-*--\n----");
    let level = SeriesLevel { series: Series::Pasted, title: "Open field".into(), start };
    for _ in 0..2 {
        home.store().keep(vec![level.clone()]);
    }
    assert_eq!(home.store().kept(), [level]);
}

#[test]
fn jobs_run_in_order_and_only_the_last_that_waits_for_a_path() {
    let home = Home::new();
    let store = home.store();
    let (report, done) = mpsc::channel();
    let (release, gate) = mpsc::channel::<()>();
    let started = report.clone();
    store.write_later(None, move || _ = (started.send(0), gate.recv()));
    assert_eq!(done.recv(), Ok(0));
    for (number, path) in [(1, Some("a")), (2, None), (3, Some("a")), (4, None)] {
        let report = report.clone();
        store.write_later(path.map(PathBuf::from), move || _ = report.send(number));
    }
    drop((release, store));
    assert_eq!(Vec::from_iter(done.try_iter()), [2, 3, 4]);
}
