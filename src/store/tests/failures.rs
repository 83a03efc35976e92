//! Damaged files, newer files and disks that fail.

use super::*;

#[test]
fn a_change_is_written_with_no_flush() {
    let home = Home::new();
    let mut store = home.store();
    save(&mut store, &played(HALL, "r"));
    assert!(comes_to_exist(&home.path(record_file(id(HALL), Status::Unsolved))));
}

fn comes_to_exist(path: &Path) -> bool {
    (0..3000).any(|_| {
        thread::sleep(std::time::Duration::from_millis(10));
        path.exists()
    })
}

#[test]
fn a_failed_save_is_tried_again_with_no_further_change() {
    let home = Home::new();
    let obstacle = home.0.path().join("progress");
    fs::write(&obstacle, "").unwrap();
    let (mut store, errors) = home.open();
    save(&mut store, &played(HALL, "r"));
    assert!(matches!(errors.recv(), Ok(StoreError::Unsaved { .. })));
    fs::remove_file(obstacle).unwrap();
    assert!(comes_to_exist(&home.path(record_file(id(HALL), Status::Unsolved))));
    drop(store);
    assert_eq!(errors.try_iter().count(), 0);
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    let good = &Home::with_sample("v3").files("solved")[0].1;
    let damages = [
        String::new(),
        good[..good.len() / 2].to_owned(),
        good.replace("#------#", "#-----##"),
        good.replace("#------#", "#--x---#"),
    ];
    let home = Home::with_sample("v3");
    let file = home.path(record_file(id(HALL), Status::Solved));
    for (number, damaged) in (1..).zip(damages) {
        fs::write(&file, &damaged).unwrap();
        let (mut store, errors) = home.open();
        assert_eq!(store.record(id(HALL)), None);
        assert!(save(&mut store, &played(HALL, "rRR")));
        drop(store);
        let aside = file.with_added_extension(format!("damaged-{number}"));
        assert_eq!(fs::read_to_string(&aside).unwrap(), damaged);
        let errors: Vec<_> = errors.try_iter().collect();
        assert!(
            matches!(&errors[..], [StoreError::SetAside { aside: told, .. }] if *told == aside)
        );
        assert_eq!(home.store().summary(id(HALL)).own, score(2, 3));
        assert_eq!(home.store().damaged_files().len(), number);
    }
}

#[test]
fn a_part_that_does_not_replay_costs_no_other() {
    for (good, bad, solutions_left, has_game) in [
        ("\"durRR\"", "\"durR\"", 2, true),
        ("\"after\": 0", "\"after\": 99", 3, false),
        ("rrrL", "rrrR", 3, false),
        ("\"mistake\": \"d", "\"mistake\": \"u", 3, true),
    ] {
        let home = Home::with_sample("v3");
        let file = home.path(record_file(id(HALL), Status::Solved));
        let damaged = fs::read_to_string(&file).unwrap().replace(good, bad);
        fs::write(&file, &damaged).unwrap();
        let (store, errors) = home.open();
        let record = store.record(id(HALL)).unwrap();
        assert_eq!((record.solutions.len(), record.game.has_history()), (solutions_left, has_game));
        let Ok(StoreError::SetAside { aside, .. }) = errors.try_recv() else { panic!("{bad}") };
        assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
        assert_eq!(home.store().record(id(HALL)), Some(record));
    }
}

#[test]
fn a_record_that_a_kill_left_in_two_folders_is_one() {
    let home = Home::new();
    save(&mut home.store(), &played(HALL, "rRd"));
    home.add_sample("v3");
    let record = home.store().record(id(HALL)).unwrap();
    assert!(record.solutions.len() == 3 && lines(&record.game).contains(&"rR".to_owned()));
    save(&mut home.store(), &played(HALL, "d"));
    assert_eq!((home.files("unsolved").len(), home.files("solved").len()), (0, 1));
}

#[test]
fn a_newer_format_is_never_overwritten() {
    const NEWER: &str = r#"{"version": 4, "board": 7}"#;
    let home = Home::with_sample("v3");
    let files = files_in(&home.path(""));
    files.iter().for_each(|file| fs::write(file, NEWER).unwrap());
    let (mut store, errors) = home.open();
    store.clear(&drawn(HALL));
    save(&mut store, &played(HALL, "rRR"));
    store.save_place(Place { source: "elsewhere".into(), level: 3, id: id(HALL) });
    store.keep(vec![SeriesLevel {
        series: Series::Pasted,
        title: String::new(),
        start: drawn(HALL),
    }]);
    assert_eq!(store.summary(id(HALL)).own, score(2, 3));
    drop(store);
    assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == NEWER));
    let is_newer = |cause: &StoreError| matches!(cause, StoreError::Newer { .. });
    let lost =
        errors.try_iter().filter(|it| matches!(it, StoreError::Lost(cause) if is_newer(cause)));
    assert_eq!(lost.count(), files.len());
}

/// A file or folder in the way fails a write for every user, which permissions do not.
#[test]
fn when_saving_fails_the_game_goes_on_says_so_once_and_saves_later() {
    for obstacle in ["progress", "progress/solved"] {
        let home = Home::new();
        let obstacle = home.0.path().join(obstacle);
        fs::create_dir_all(obstacle.parent().unwrap()).unwrap();
        fs::write(&obstacle, "").unwrap();
        let (mut store, errors) = home.open();
        for moves in ["durRR", "rRR"] {
            assert!(save(&mut store, &played(HALL, moves)));
            store.flush();
        }
        assert!(store.is_solved(id(HALL)));
        assert!(matches!(errors.try_iter().collect::<Vec<_>>()[..], [StoreError::Unsaved { .. }]));

        fs::remove_file(&obstacle).unwrap();
        drop(store);
        assert_eq!(home.store().summary(id(HALL)).own, score(2, 3));
    }
}

#[test]
fn read_only_files_are_read_and_left_as_they_are() {
    let home = Home::with_sample("v3");
    for file in files_in(&home.path("")) {
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).unwrap();
    }
    check_play_goes_on_unsaved(home.0.path());
    assert_eq!(home.store().summary(id(HALL)).own, score(2, 5));
}

#[cfg(unix)]
#[test]
fn a_full_disk_tears_no_file() {
    if let Some(home) = on_full_disk("a_full_disk_tears_no_file", "v3", check_play_goes_on_unsaved)
    {
        assert_eq!(home.files(""), Home::with_sample("v3").files(""));
    }
}
