//! Saving and loading, with real files.

mod backup;
mod failures;
mod migration;
mod progress;

use std::sync::mpsc::Receiver;
use std::{fs, thread};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::files::record_file;
use super::*;
use crate::game::{Grip, Manner};
use crate::generator::{Difficulty, Style};
use crate::rules::{Direction, Square, drawn, letters};

const HALL: &str = "########\n#@-$-.-#\n#------#\n########";
const BEND: &str = "------\n@$----\n---.--";

/// A data folder, and the stores that are opened on it.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_sample(version: &str) -> Self {
        let home = Self::new();
        home.add_sample(version);
        home
    }

    fn add_sample(&self, version: &str) {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(version);
        for file in files_in(&sample) {
            let copy = self.0.path().join(file.strip_prefix(&sample).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, fs::read(file).unwrap()).unwrap();
        }
    }

    fn open(&self) -> (Store, Receiver<StoreError>) {
        let (tell, errors) = mpsc::channel();
        (Store::open(self.0.path(), move |error| _ = tell.send(error)), errors)
    }

    fn store(&self) -> Store {
        Store::open(self.0.path(), |error| panic!("{error}"))
    }

    fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join("progress").join(file)
    }

    /// The name and the text of each file in `folder` of the progress, but for the lock.
    fn files(&self, folder: &str) -> Vec<(PathBuf, String)> {
        let root = self.path(folder);
        let files = files_in(&root).into_iter().filter(|file| !file.ends_with(".lock"));
        let text = |file: &Path| fs::read_to_string(file).unwrap().replace('\r', "");
        files.map(|file| (file.strip_prefix(&root).unwrap().to_owned(), text(&file))).collect()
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

/// Restarts, and makes the moves of `letters`.
fn try_again(game: &mut Game, letters: &str) {
    game.restart();
    letters.chars().filter_map(Direction::from_letter).for_each(|way| _ = game.step(way));
}

fn bookmark(game: &mut Game, name: &str) {
    let moves = game.moves().to_vec();
    game.lines_mut().bookmark(&moves, Some(name), false);
}

fn lines(game: &Game) -> Vec<String> {
    (0..game.lines().all().len()).map(|index| letters(&game.lines().moves(index))).collect()
}

fn won(game: &Game, origin: SolutionOrigin) -> Option<SavedSolution> {
    Some(SavedSolution::new(game.solution()?, game.manner(), origin))
}

/// Saves `game`, and its solution if it is won. Returns whether that is a new best.
fn save(store: &mut Store, game: &Game) -> bool {
    let name = LevelName::default();
    store.save_game(game, &name);
    let solution = won(game, SolutionOrigin::Played);
    solution.is_some_and(|it| store.save_solutions(game.start(), &name, vec![it]) > 0)
}

/// The solutions of the hall, with `?` after those that had help.
fn solutions(store: &Store) -> Vec<String> {
    let spell =
        |it: SavedSolution| format!("{}{}", it.solution, if it.is_helped() { "?" } else { "" });
    store.solutions(id(HALL)).into_iter().map(spell).collect()
}

fn id(picture: &str) -> LevelId {
    LevelId::of(&drawn(picture))
}

fn score(pushes: u32, moves: usize) -> Option<Score> {
    Some(Score { pushes: Pushes(pushes), moves })
}

fn sample_name() -> LevelName {
    LevelName { pack: "Sample".into(), title: "Hall".into() }
}

/// A limit on the size of files fails a write half-way, as a full disk does. It holds for a whole
/// process, so `test` runs itself again under it. There this calls `work` and returns `None`.
#[cfg(unix)]
fn on_full_disk(test: &str, version: &str, work: impl FnOnce(&Path)) -> Option<Home> {
    const FULL_HOME: &str = "SOKOBAN_TEST_FULL_HOME";
    if let Some(folder) = std::env::var_os(FULL_HOME) {
        work(folder.as_ref());
        return None;
    }
    let home = Home::with_sample(version);
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$1""#])
        .arg(std::env::current_exe().unwrap())
        .arg(test)
        .env(FULL_HOME, home.0.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    Some(home)
}

/// Beats the sample's best in `data_folder`, where nothing can be written.
fn check_play_goes_on_unsaved(data_folder: &Path) {
    let (tell, errors) = mpsc::channel();
    let mut store = Store::open(data_folder, move |error| _ = tell.send(error));
    assert!(save(&mut store, &played(HALL, "rRR")));
    store.flush();
    assert_eq!(store.summary(id(HALL)).own, score(2, 3));
    let told: Vec<_> = errors.try_iter().collect();
    assert!(matches!(told[..], [StoreError::Unsaved { .. }]));
    drop(store);
    assert_eq!(errors.try_iter().collect::<Vec<_>>(), [StoreError::Lost(told[0].clone().into())]);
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
    fn whatever_the_migration_joins_can_be_saved(
        place in any::<prop::sample::Index>(),
        sign in prop::sample::select(&b"lurdLURD/-012"[..]),
    ) {
        let mut files = include_bytes!("../../../fuzz/seeds/old-level").to_vec();
        *place.get_mut(&mut files) = sign;
        read_save(&files);
    }

    #[test]
    fn whatever_is_taken_from_snapshots_can_be_saved(
        games in r"(\n(Snapshot|Snapshot in play|SaveGame)( with help)?(: A| - B)?\n(\[[rd]{0,4}\])?[lrrdLLR*]{1,6}\n){1,4}",
    ) {
        read_save(format!("{HALL}\n{games}").as_bytes());
    }
}
