//! Saving and loading, with real files.

mod lines;

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::*;
use crate::rules::{Direction, drawn};

const HALL: &str = "########\n#@-$-.-#\n#------#\n########";
const BEND: &str = "------\n@$----\n---.--";

/// A data folder, and the stores that are opened on it.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of the sample that was saved by the first release.
    fn with_sample() -> Self {
        Self::with_sample_of("v1")
    }

    fn with_sample_of(version: &str) -> Self {
        let home = Self::new();
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(version);
        for file in files_in(&sample) {
            let copy = home.0.path().join(file.strip_prefix(&sample).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, fs::read(file).unwrap()).unwrap();
        }
        home
    }

    fn open(&self) -> (Store, Receiver<Trouble>) {
        let (tell, troubles) = mpsc::channel();
        (Store::open(self.0.path(), move |trouble| _ = tell.send(trouble)), troubles)
    }

    fn store(&self) -> Store {
        Store::open(self.0.path(), |trouble| panic!("{trouble}"))
    }

    fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join("progress").join(file)
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

fn played(picture: &str, letters: &str) -> Game {
    let mut game = Game::new(drawn(picture));
    for direction in letters.chars().filter_map(Direction::from_letter) {
        game.step(direction).unwrap();
    }
    game
}

fn save(store: &mut Store, game: &Game) -> bool {
    store.save_game(game, &LevelName::default())
}

fn id(picture: &str) -> LevelId {
    LevelId::of(&drawn(picture))
}

fn score(pushes: u32, moves: usize) -> Option<Score> {
    Some(Score { pushes: Pushes(pushes), moves })
}

#[test]
fn the_sample_of_version_1_opens() {
    let home = Home::with_sample();
    let store = home.store();
    let summary =
        Summary { own: score(2, 5), helped: score(2, 3), par: Some(Pushes(2)), started: true };
    assert_eq!(store.summary(id(HALL)), summary);
    assert_eq!(
        store.all_results()[0].name,
        LevelName { pack: "Sample".into(), title: "Hall".into() }
    );

    let mut game = store.resume(&drawn(HALL));
    assert_eq!((game.moves().len(), game.pushes(), game.is_helped()), (4, Pushes(1), false));
    assert!(game.redo() && !game.redo());
    assert!((0..4).all(|_| game.undo()) && game.is_helped());

    let daily = Kept { title: "2026-01-31".into(), start: drawn("@$-.") };
    assert_eq!(store.place(), Some(Place { source: ":daily".into(), level: 1, id: id("@$-.") }));
    assert_eq!(store.kept("daily"), [daily]);

    let settings = Settings {
        theme: ThemeName::HighContrast,
        speed: 7,
        coach: CoachMode::Warnings,
        metric: crate::rules::Metric::Pushes,
        colours: Colours::Ansi256,
        ascii: true,
        mouse: false,
        animate: false,
        keys: vec![("undo".into(), vec!["x".into(), "backspace".into()])],
    };
    assert_eq!(SettingsFile::new(home.0.path()).read(|_, _| Ok(())), (settings, vec![]));
}

/// If this fails, the format has changed: raise its version, and add a sample of the new one.
#[test]
fn what_is_written_today_is_the_newest_sample() {
    let (sample, home) = (Home::with_sample(), Home::new());
    let (old, mut new) = (sample.store(), home.store());
    let name = LevelName { pack: "Sample".into(), title: "Hall".into() };
    let mut helped = played(HALL, "rRR");
    helped.mark_helped();
    for game in [played(HALL, "durRR"), helped, old.resume(&drawn(HALL))] {
        new.save_game(&game, &name);
    }
    new.save_par(&drawn(HALL), Pushes(2));
    new.save_place(old.place().unwrap());
    new.keep("daily", old.kept("daily").remove(0));
    drop(new);
    assert_same_files(&sample, &home);
}

/// Each progress file of `sample` must be in `home`, with the same text.
fn assert_same_files(sample: &Home, home: &Home) {
    for file in files_in(&sample.path("")) {
        let written = home.path(file.strip_prefix(sample.path("")).unwrap());
        let lines = |path| fs::read_to_string(path).unwrap().replace('\r', "");
        assert_eq!(lines(written), lines(file));
    }
}

#[test]
fn an_attempt_comes_back_with_its_history_wherever_its_board_is_drawn() {
    let home = Home::new();
    let mut game = played(HALL, "rRd");
    game.undo();
    game.mark_helped();
    save(&mut home.store(), &game);
    assert_eq!(home.store().resume(&drawn(HALL)), game);
    assert_eq!(home.store().resume(&drawn("@-$-.-\n------")).record(), game.record());
}

#[test]
fn a_change_is_written_with_no_flush() {
    let home = Home::new();
    let mut store = home.store();
    save(&mut store, &played(HALL, "r"));
    assert!(comes_to_exist(&home.path(attempt_file(id(HALL)))));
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
    let (mut store, troubles) = home.open();
    save(&mut store, &played(HALL, "r"));
    assert!(matches!(troubles.recv(), Ok(Trouble::Unsaved { .. })));
    fs::remove_file(obstacle).unwrap();
    assert!(comes_to_exist(&home.path(attempt_file(id(HALL)))));
    drop(store);
    assert_eq!(troubles.try_iter().count(), 0);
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
    let results = home.store().results(id(BEND)).unwrap();
    let titles: Vec<_> = results.solutions().into_iter().map(|(title, _)| title).collect();
    assert_eq!(titles, ["Solution, fewest pushes", "Solution, fewest moves", "Solution with help"]);
}

#[test]
fn clearing_a_level_leaves_only_its_par() {
    let home = Home::with_sample();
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
    let home = Home::with_sample();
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
            store.keep("endless", Kept { title: String::new(), start: drawn(&own_level) });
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
    assert_eq!(store.kept("endless").len(), 2 * ROUNDS);
    let both = |results: &&Results| results.own.is_some() && results.helped.is_some();
    assert_eq!(store.all_results().iter().filter(both).count(), ROUNDS);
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
    let summary = Summary { own: score(2, 3), helped: None, par: Some(Pushes(2)), started: true };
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
fn a_damaged_file_is_set_aside_and_reported() {
    let home = Home::with_sample();
    let file = home.path(results_file(id(HALL)));
    let good = fs::read_to_string(&file).unwrap();
    let damages = [
        String::new(),
        good[..good.len() / 2].to_owned(),
        good.replace("durRR", "durR"),
        good.replace("#------#", "#-----##"),
        good.replace("#------#", "#--x---#"),
    ];
    for (number, damaged) in (1..).zip(damages) {
        fs::write(&file, &damaged).unwrap();
        let (mut store, troubles) = home.open();
        assert_eq!(store.results(id(HALL)), None);
        assert!(save(&mut store, &played(HALL, "rRR")));
        drop(store);
        let aside = file.with_added_extension(format!("damaged-{number}"));
        assert_eq!(fs::read_to_string(&aside).unwrap(), damaged);
        let troubles: Vec<_> = troubles.try_iter().collect();
        assert!(matches!(&troubles[..], [Trouble::SetAside { aside: told, .. }] if *told == aside));
        assert_eq!(home.store().summary(id(HALL)).own, score(2, 3));
    }
}

#[test]
fn a_newer_format_is_never_overwritten() {
    const NEWER: &str = r#"{"version": 2, "board": 7}"#;
    let home = Home::with_sample();
    let files = files_in(&home.path(""));
    files.iter().for_each(|file| fs::write(file, NEWER).unwrap());
    let (mut store, troubles) = home.open();
    store.clear(&drawn(HALL));
    save(&mut store, &played(HALL, "rRR"));
    store.save_place(Place { source: "elsewhere".into(), level: 3, id: id(HALL) });
    store.keep("daily", Kept { title: String::new(), start: drawn(HALL) });
    assert_eq!(store.summary(id(HALL)).own, score(2, 3));
    drop(store);
    assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == NEWER));
    let is_newer = |cause: &Trouble| matches!(cause, Trouble::Newer { .. });
    let lost =
        troubles.try_iter().filter(|it| matches!(it, Trouble::Lost(cause) if is_newer(cause)));
    assert_eq!(lost.count(), files.len());
}

/// A file or folder in the way fails a write for every user, which permissions do not.
#[test]
fn when_saving_fails_the_game_goes_on_says_so_once_and_saves_later() {
    for obstacle in ["progress", "progress/results", "progress/results/.draft/file"] {
        let home = Home::new();
        let obstacle = home.0.path().join(obstacle);
        fs::create_dir_all(obstacle.parent().unwrap()).unwrap();
        fs::write(&obstacle, "").unwrap();
        let (mut store, troubles) = home.open();
        for letters in ["durRR", "rRR"] {
            assert!(save(&mut store, &played(HALL, letters)));
            store.flush();
        }
        assert!(store.is_solved(id(HALL)));
        assert!(matches!(troubles.try_iter().collect::<Vec<_>>()[..], [Trouble::Unsaved { .. }]));

        fs::remove_file(&obstacle).unwrap();
        _ = fs::remove_dir(home.path("results/.draft"));
        drop(store);
        assert_eq!(home.store().summary(id(HALL)).own, score(2, 3));
    }
}

#[test]
fn read_only_files_are_read_and_left_as_they_are() {
    let home = Home::with_sample();
    for file in files_in(&home.path("")) {
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).unwrap();
    }
    check_play_goes_on_unsaved(home.0.path());
    assert_eq!(home.store().summary(id(HALL)).own, score(2, 5));
}

/// A limit on the size of files fails a write half-way, as a full disk does. It holds for a whole
/// process, so the test runs itself again under it.
#[cfg(unix)]
#[test]
fn a_full_disk_tears_no_file() {
    const FULL_HOME: &str = "SOKOBAN_TEST_FULL_HOME";
    if let Some(folder) = std::env::var_os(FULL_HOME) {
        return check_play_goes_on_unsaved(folder.as_ref());
    }
    let home = Home::with_sample();
    let before = home.store().summary(id(HALL));
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" a_full_disk_tears_no_file"#])
        .arg(std::env::current_exe().unwrap())
        .env(FULL_HOME, home.0.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    assert_eq!(home.store().summary(id(HALL)), before);
    assert!(!files_in(home.0.path()).iter().any(|file| file.ends_with(".draft")));
}

/// Beats the sample's best in `data_folder`, where nothing can be written.
fn check_play_goes_on_unsaved(data_folder: &Path) {
    let (tell, troubles) = mpsc::channel();
    let mut store = Store::open(data_folder, move |trouble| _ = tell.send(trouble));
    assert!(save(&mut store, &played(HALL, "rRR")));
    store.flush();
    assert_eq!(store.summary(id(HALL)).own, score(2, 3));
    let told: Vec<_> = troubles.try_iter().collect();
    assert!(matches!(told[..], [Trouble::Unsaved { .. }]));
    drop(store);
    assert_eq!(troubles.try_iter().collect::<Vec<_>>(), [Trouble::Lost(told[0].clone().into())]);
}

#[test]
fn a_kept_board_keeps_its_size_and_is_kept_once() {
    let home = Home::new();
    let level = Kept { title: "Open field".into(), start: drawn("+$--\n-*--\n----") };
    for _ in 0..2 {
        home.store().keep("endless", level.clone());
    }
    assert_eq!((home.store().kept("endless"), home.store().kept("daily")), (vec![level], vec![]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_edit_of_a_save_makes_the_reader_panic(
        file in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-#@$.*+lurd/0-9\"é]{0,2}"), 0..3),
    ) {
        let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves"));
        let mut bytes = fs::read(file.get(&files)).unwrap();
        for (place, text) in edits {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, text.bytes());
        }
        read_save(&bytes);
    }

    #[test]
    fn whatever_is_taken_from_snapshots_can_be_saved(
        games in r"(\nSnapshot( in play)?( with help)?(: A)?\n(\[[rd]{0,4}\])?[lrrdLLR*]{1,6}\n){1,4}",
    ) {
        read_save(format!("{HALL}\n{games}").as_bytes());
    }
}
