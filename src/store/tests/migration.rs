//! Homes of formats 1 and 2 open whole, before, during and after their migration.

use super::*;

const OLD: [&str; 2] = ["v1", "v2"];

/// All that a store knows of a sample.
fn contents(store: &Store) -> Vec<(String, String)> {
    assert!(store.is_solved(id(HALL)));
    store.back_up(|_| true).collect()
}

fn contents_of_sample(version: &str) -> Vec<(String, String)> {
    contents(&Home::with_sample(version).store())
}

#[test]
fn the_sample_of_version_1_opens() {
    let home = Home::with_sample("v1");
    for _ in ["before", "after"] {
        let store = home.store();
        let summary = store.summary(id(HALL));
        assert_eq!((summary.own, summary.helped), (score(2, 5), score(2, 3)));
        assert_eq!((summary.par, summary.stars(None)), (Some(Pushes(2)), 3));
        assert_eq!(store.record(id(HALL)).unwrap().name, sample_name());
        assert_eq!(solutions(&store), ["durRR", "rRR?"]);

        let mut game = store.resume(&drawn(HALL));
        assert_eq!((lines(&game), game.lines().all()[0].helped), (vec!["rR".to_owned()], true));
        assert_eq!((game.moves().len(), game.pushes(), game.is_helped()), (4, Pushes(1), false));
        assert!(game.redo() && !game.redo());
        assert!((0..4).all(|_| game.undo()) && game.is_helped());

        let series = Series::Daily(20_484);
        let daily = SeriesLevel { series, title: "2026-01-31".into(), start: drawn("@$-.") };
        assert_eq!(store.kept(), [daily]);
        assert_eq!(
            store.place(),
            Some(Place { source: ":daily".into(), level: 1, id: id("@$-.") })
        );
    }

    let settings = Settings {
        theme: ThemeName::HighContrast,
        speed: 7,
        coach: CoachMode::Warnings,
        colours: Colours::Ansi256,
        ascii: true,
        mouse: false,
        animate: false,
        keys: vec![("undo".into(), vec!["x".into(), "backspace".into()])],
        ..Settings::default()
    };
    assert_eq!(SettingsFile::new(home.0.path()).read(|_, _| Ok(())), (settings, vec![]));
}

#[test]
fn the_sample_of_version_2_opens() {
    let home = Home::with_sample("v2");
    for _ in ["before", "after"] {
        let store = home.store();
        let game = store.resume(&drawn(HALL));
        assert_eq!(letters(game.moves()), "drrruL");
        assert_eq!(lines(&game), ["rR", "druR", "drrruL"]);
        let line = &game.lines().all()[2];
        assert_eq!((line.name.as_deref(), line.helped), (Some("From behind"), false));
        assert_eq!(letters(game.reverse().unwrap().played()), "rrrL");
        assert_eq!(solutions(&store), ["dudurRR", "durRR", "rRR?"]);
        assert_eq!(store.summary(id(HALL)).stars(Some(Pushes(2))), 3);
    }
}

#[test]
fn the_old_files_are_set_aside_as_they_were_and_one_record_is_left() {
    for version in OLD {
        let home = Home::with_sample(version);
        let old = home.files("");
        drop(home.store());
        assert_eq!(home.files("old"), old);
        fs::remove_dir_all(home.path("old")).unwrap();
        let records = home.files("").into_iter().filter(|(name, _)| name.iter().count() > 1);
        assert_eq!(records.count(), 1);
        assert_eq!(contents(&home.store()), contents_of_sample(version));
    }
}

#[test]
fn old_files_that_turn_up_later_are_taken_in_too() {
    let home = Home::with_sample("v1");
    save(&mut home.store(), &played(HALL, "rRR"));
    home.add_sample("v2");
    drop(home.store());
    assert_eq!(home.files("old").len(), 8);
    assert_eq!(solutions(&home.store()), ["durRR", "rRR?", "rRR", "dudurRR"]);
    let game = home.store().resume(&drawn(HALL));
    assert!(lines(&game).contains(&"drrruL".to_owned()) && game.reverse().is_some());
}

/// A kill leaves today's files written, and any of the old ones not yet set aside.
#[test]
fn a_kill_at_any_point_of_the_migration_loses_nothing() {
    for version in OLD {
        let old = Home::with_sample(version).files("");
        for left in old.iter().powerset() {
            let home = Home::with_sample(version);
            drop(home.store());
            for (name, _) in left {
                fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
                fs::rename(home.path("old").join(name), home.path(name)).unwrap();
            }
            for _ in ["during", "after"] {
                assert_eq!(contents(&home.store()), contents_of_sample(version));
            }
            assert_eq!(home.files("old"), old);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_an_old_home_as_it_was() {
    let test = "a_full_disk_leaves_an_old_home_as_it_was";
    for version in OLD {
        let Some(home) = on_full_disk(test, version, check_play_goes_on_unsaved) else { return };
        assert_eq!(home.files(""), Home::with_sample(version).files(""));
    }
}

/// A folder in the place of the lock fails every write for every user, which permissions do not.
#[test]
fn a_home_that_cannot_be_written_opens_whole_and_without_a_complaint() {
    for version in OLD {
        let home = Home::with_sample(version);
        fs::create_dir(home.path(".lock")).unwrap();
        assert_eq!(contents(&home.store()), contents_of_sample(version));
        assert_eq!(home.files(""), Home::with_sample(version).files(""));
    }
}

#[test]
fn two_games_that_migrate_and_play_at_once_lose_nothing() {
    for version in OLD {
        let home = Home::with_sample(version);
        let mut expected = solutions(&Home::with_sample(version).store());
        let home = &home;
        let wins = ["rRR", "rlrRR"];
        thread::scope(|scope| {
            _ = wins
                .map(|moves| scope.spawn(move || save(&mut home.store(), &played(HALL, moves))));
        });
        expected.extend(wins.map(String::from));
        assert_eq!(
            solutions(&home.store()).iter().sorted().collect_vec(),
            expected.iter().sorted().collect_vec()
        );
        assert_eq!(home.files("old"), Home::with_sample(version).files(""));
    }
}

#[test]
fn one_damaged_file_hides_nothing_that_the_others_hold() {
    for (name, _) in Home::with_sample("v2").files("") {
        let home = Home::with_sample("v2");
        fs::write(home.path(&name), "{").unwrap();
        let (store, errors) = home.open();
        drop(store);
        assert!(matches!(errors.try_recv(), Ok(StoreError::SetAside { .. })));
        let store = home.store();
        let expected = if name.starts_with("solutions") { 2 } else { 3 };
        assert!(store.is_solved(id(HALL)) && solutions(&store).len() == expected, "{name:?}");
        assert_eq!(letters(store.resume(&drawn(HALL)).moves()), "drrruL");
    }
}

#[test]
fn what_old_names_and_titles_told_of_a_series_becomes_data() {
    let home = Home::with_sample("v1");
    let names = [("endless-medium", "Level 1"), ("endless-maze", "Level 3, hard"), ("pasted", "A")];
    let levels = names.map(
        |(series, title)| serde_json::json!({ "series": series, "title": title, "board": ["@$."] }),
    );
    let boards = serde_json::json!({ "version": 1, "levels": levels });
    fs::write(home.path("boards.json"), boards.to_string()).unwrap();
    let place = fs::read_to_string(home.path("place.json")).unwrap();
    fs::write(home.path("place.json"), place.replace(":daily", ":endless-maze")).unwrap();
    let store = home.store();
    let expected = [
        Series::Endless(Style::Rooms, Difficulty::Medium),
        Series::Endless(Style::Maze, Difficulty::Hard),
        Series::Pasted,
    ];
    assert_eq!(store.kept().iter().map(|level| level.series).collect_vec(), expected);
    assert_eq!(store.place().unwrap().source, ":endless");
}
