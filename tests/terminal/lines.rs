//! Lines, solutions and reverse play, from one sitting to the next.

use std::fs;

use crate::{home, is_saved, play};

#[test]
fn lines_and_named_bookmarks_survive_a_kill() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("llMluk'").sees("Lines").sees("Dead end");
    game.send("nturn here\r").until("the save", |_| is_saved(home.path(), "turn here"));
    game.signal("KILL").exit_code();

    let mut game = play(&home, &[]);
    game.send("'").sees("turn here").sees("2 left").sees("Dead end");
    game.send("j\r").sees("Pushes left Dead end").sees("Moves 3");
}

#[test]
fn solutions_are_listed_and_replayed_in_a_later_game() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    assert_eq!(game.send("llkljj").sees("Solved").send("q").exit_code(), 0);
    let mut game = play(&home, &["levels.sok", "--level", "1"]);
    game.send("P").sees("Solutions").sees("Your own 4 6").sees("Solver's 4 6");
    game.send("\r").sees("Solved").sees("Moves 6");
}

#[test]
fn a_reverse_game_goes_on_in_a_later_game_and_becomes_a_solution() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    assert_eq!(game.send("Rllljkk").sees("Reverse").sees("Pulls 2").send("q").exit_code(), 0);
    let mut game = play(&home, &[]);
    game.send("R").sees("Pulls 2").send("Hjhh").sees("Found");
    game.send("\r").sees("Solved").sees("Pushes 4");
}

/// A named pipe among the level's files holds the game inside its save until it is killed.
#[test]
fn a_kill_in_the_middle_of_a_save_loses_only_that_save() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("llM").until("the save", |_| is_saved(home.path(), "Bookmark 1"));
    let record = fs::read_dir(home.path().join("progress/unsolved")).unwrap().next().unwrap();
    let pipe = home.path().join("progress/watched").join(record.unwrap().file_name());
    fs::create_dir(pipe.parent().unwrap()).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The lock is taken for the whole of a save.
    let lock = fs::File::open(home.path().join("progress/.lock")).unwrap();
    let is_saving = || lock.try_lock().map(|()| lock.unlock().unwrap()).is_err();
    game.until("the first save to end", |_| !is_saving());
    game.send("kM").sees("\"Bookmark 2\".").until("the second save", |_| is_saving());
    game.signal("KILL").exit_code();
    fs::remove_file(&pipe).unwrap();
    let draft = home.path().join("progress/unsolved/.sokoban-draft-killed");
    fs::write(&draft, "{\"version\": 3, \"boa").unwrap();

    let mut game = play(&home, &[]);
    game.send("'").sees("Bookmark 1").send("'lM").sees("\"Bookmark 2\".");
    assert!(!game.transcript.contains("Problem"));
    game.until("the save", |_| is_saved(home.path(), "Bookmark 2"));
    assert!(!draft.exists());
}
