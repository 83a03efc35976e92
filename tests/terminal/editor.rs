//! The editor, from its keys to the file.

use super::*;

const RIGHT: &str = "\x1b[C";
const SAVE: &str = "\x13";

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap_or_default()
}

fn backups(home: &TempDir) -> String {
    let files = fs::read_dir(home.path().join("drafts")).into_iter().flatten().flatten();
    let is_backup = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "sok");
    files.map(|file| file.path()).filter(is_backup).flat_map(fs::read_to_string).collect()
}

/// Moves the box of `Corridor` one square towards its goal.
fn shorten_corridor(home: &TempDir, file: &str) -> Session {
    let mut editor = play(home, &["edit", file, "--level", "2"]);
    editor.sees("Par 3").send(&RIGHT.repeat(3)).send(" ").sees("It needs 1 more box.");
    editor.send(RIGHT).send("$").sees("Par 2");
    editor
}

#[test]
fn an_edit_changes_the_par_and_only_its_own_lines_of_the_file() {
    let home = home();
    let mut editor = shorten_corridor(&home, "levels.sok");
    editor.send("\r").sees("Pushes left 2").send("o").sees("Solved");
    editor.send("\x1b").sees("Editor: unsaved").sees("Par 2");
    editor.send(SAVE).sees("Saved as level 2 of levels.sok.");
    assert_eq!(editor.send("q").is_handed_back().exit_code(), 0);
    let won = "#@   $ .#\n#########\nTitle: Corridor\n\nSolution 5/2\nrrrRR\n\n";
    assert_eq!(
        read(&home, "levels.sok"),
        LEVELS.replace("#@  $  .#\n#########\nTitle: Corridor\n", won)
    );
    assert_eq!(backups(&home), "");
    assert!(!is_saved(home.path(), "rrrRR"), "a draft's game is no progress");
}

#[test]
fn a_killed_editors_draft_comes_back_and_quitting_asks_about_it() {
    let home = home();
    let mut editor = shorten_corridor(&home, "levels.sok");
    editor.until("the backup", |_| backups(&home).contains("#@   $ .#"));
    editor.signal("KILL").exit_code();

    let mut editor = play(&home, &["edit", "levels.sok", "--level", "2"]);
    editor.sees("Your unsaved work is back.").sees("Par 2");
    editor.send("q").sees("Save your changes first?").send("n").exit_code();
    assert_eq!((read(&home, "levels.sok").as_str(), backups(&home).as_str()), (LEVELS, ""));
}

#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    let home = home();
    let mut editor = shorten_corridor(&home, "levels.sok");
    fs::write(home.path().join("levels.sok"), "#@$.#").unwrap();
    editor.send("qy").sees("has changed").sees("levels-2.sok_");
    assert_eq!(editor.send("\r").exit_code(), 0);
    assert_eq!(read(&home, "levels.sok"), "#@$.#");
    assert!(["Elbow", "#@   $ .#"].iter().all(|text| read(&home, "levels-2.sok").contains(text)));
}

#[test]
fn a_format_that_we_do_not_write_gets_another_name() {
    let home = home();
    let xml = "<SokobanLevels><LevelCollection><Level Id='One'><L>#@$.#</L></Level>\
               <Level Id='Two'><L>#@  $  .#</L></Level></LevelCollection></SokobanLevels>";
    fs::write(home.path().join("old.slc"), xml).unwrap();
    let mut editor = shorten_corridor(&home, "old.slc");
    editor.send(SAVE).sees("own format.").send("\r").sees("Saved as level 2 of old.sok.");
    assert_eq!(read(&home, "old.slc"), xml);
    assert!(read(&home, "old.sok").contains("Title: One"));
}

#[test]
fn an_unfinished_level_is_saved_and_opens_again() {
    let home = home();
    let mut editor = play(&home, &["edit", "new.sok"]);
    editor.send(".").sees("It needs a player and 1 more box.").send("qy").exit_code();
    play(&home, &["edit", "new.sok"]).sees("0 boxes, 1 goal").sees("It needs a player");
}

#[test]
fn a_copy_goes_to_the_players_own_pack() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("E").sees("Par 4").send("n\x15Mine\rAnn\r\r").send(SAVE);
    game.sees("Saved as level 1 of My levels.").send("\x1b").sees("Pushes left 4");
    game.send("\t/Mine").sees("My levels");
    assert!(read(&home, "packs/my-levels.sok").contains("Title: Mine\nAuthor: Ann"));
    assert_eq!(read(&home, "levels.sok"), LEVELS);
}

#[test]
fn saving_on_the_way_out_goes_back_to_the_level() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("E").sees("Par 4").send("n\x15Mine\r\r\r").sees("Editor: unsaved");
    game.send("\x1b").sees("Save your changes first?").send("\r").sees("Pushes left 4");
}

#[test]
fn the_save_key_takes_the_other_name_that_was_typed() {
    let home = home();
    let mut editor = shorten_corridor(&home, "levels.sok");
    fs::write(home.path().join("levels.sok"), "#@$.#").unwrap();
    editor.send(SAVE).sees("levels-2.sok_").send("\x15other.sok").send(SAVE);
    editor.sees("Saved as level 2 of other.sok.");
}

#[test]
fn a_collection_is_made_arranged_titled_played_and_saved() {
    const SHIFT_UP: &str = "\x1b[1;2A";
    let paste = |title: &str, row: &str| {
        let wall = "#".repeat(row.len());
        format!("\x1b[200~{wall}\n{row}\n{wall}\nTitle: {title}\nOf {title}.\n\x1b[201~")
    };
    let home = home();
    let mut editor = play(&home, &["edit", "set.sok"]);
    editor.sees("Unfinished").send(&paste("One", "#@$.#")).sees("Par 1");
    editor.send("Ln\r").sees("Unfinished").send(&paste("Two", "#@$ .#")).sees("Par 2");
    editor.send("Ln\r").sees("Unfinished").send(&paste("Three", "#@$  .#")).sees("Par 3");
    editor.send("L").sees("Collection").send(&SHIFT_UP.repeat(2)).sees("1 Three").sees("3 Two");
    editor.send("jx").sees("2 levels").send("u").sees("2 One");
    editor.send("tHalls\rAnn\r").sees("Halls  3 levels by Ann");
    editor
        .send("\r]")
        .sees("Editor: unsaved")
        .send("\r")
        .sees("Pushes left 2")
        .send(&RIGHT.repeat(2));
    editor.sees("Solved").send("\r").sees("Editor: unsaved").send(SAVE);
    assert_eq!(editor.sees("Saved as level 3 of set.sok.").send("q").exit_code(), 0);

    let set = sokoban::Collection::read("", read(&home, "set.sok").as_bytes()).unwrap();
    assert_eq!((set.title.as_deref(), set.author.as_deref()), (Some("Halls"), Some("Ann")));
    let facts = |level: &sokoban::Level| {
        let games = Vec::from_iter(level.games.iter().map(|game| game.steps().unwrap().len()));
        let width = level.position().unwrap().board().width();
        format!("{} {} {width} {games:?}", level.title, level.notes)
    };
    let expected = ["Three Of Three. 7 []", "One Of One. 5 []", "Two Of Two. 6 [2]"];
    assert_eq!(Vec::from_iter(set.levels.iter().map(facts)), expected);
    assert_eq!(backups(&home), "");
}

#[test]
fn a_level_of_the_players_own_pack_is_edited_where_it_stands() {
    let home = home();
    let mut editor = play(&home, &["edit", "my-levels"]);
    editor
        .sees("Unfinished")
        .send("\x1b[200~#@$.#\x1b[201~Ln\x1b[200~#@$ .#\x1b[201~")
        .sees("Par 2");
    editor.send(SAVE).sees("the pack my-levels").send("q").exit_code();
    assert_eq!(read(&home, "my-levels"), "");

    let mut game = play(&home, &["my-levels", "--level", "2"]);
    game.sees("Pushes left 2").send("E").sees("Editor").send("FLkx\r").send(SAVE);
    game.sees("Saved as level 1 of My levels.").send("\x1b").sees("Pushes left 2");
    let pack = read(&home, "packs/my-levels.sok");
    assert!(pack.contains("#. $@#") && pack.matches('@').count() == 1, "{pack}");
}
