//! Properties: what is written reads back the same, and no bytes break the reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{BOARD, outline, read, seeded};
use crate::formats::fuzzing::{check_any_file, check_any_moves, check_any_run_length};
use crate::formats::text::{Notes, phrase};
use crate::formats::write::portable_title;
use crate::formats::{Collection, Level, StoredGame};
use crate::rules::drawn;

/// Lines that mean something to the reader.
const LINES: &[&str] = &[
    "",
    "",
    "",
    BOARD,
    BOARD,
    "#####",
    "#@$.#",
    "#@x.#",
    "5#|#pb.#|5#",
    "*",
    "-",
    "+$",
    "B",
    "1.",
    "12",
    "#2b",
    "SBT",
    "S.B",
    ".#T",
    "[\"SBT\"]",
    "rRR",
    "R",
    "3(r",
    ")",
    "[r]L",
    "r*l",
    "Solution",
    "Solution: R",
    "Title: A",
    "Title:",
    "Title: 'A'",
    "'\"A\"'",
    "Author: X",
    "Game: Hexoban",
    "Game: Sokoban",
    "Comment:",
    "Comment: c",
    "Comment-End:",
    "Par: 3",
    "Collection: A",
    "Title = A",
    "Level 2",
    "; 1",
    "U2",
    "Saved game",
    "; Solution",
    "; moves",
    "; rR",
    "Solution rR",
    "Solution (Moves: 1): R",
    "Solution: rxR",
    "up, down",
    "r,R",
    "r2,",
    "rRxR",
    "[1, 1]L",
    "Date: 1",
    r##"{"board": "#@$.#", "solution": "x"}"##,
    "; A",
    ";",
    "// A",
    ":: A",
    "> A",
    "```",
    "  words",
    "倉庫",
    "<Level><L>@$.</L></Level>",
    "<Level Id='r'>",
    "<a>",
    "</a>",
];

fn line() -> impl Strategy<Value = String> {
    prop_oneof![4 => select(LINES).prop_map(str::to_owned), 1 => "[ -~\t\x1b\u{9b}é]{0,6}"]
}

fn notes() -> impl Strategy<Value = String> {
    vec(line(), 0..4).prop_map(|lines| {
        let mut notes = Notes::default();
        lines.iter().flat_map(|text| text.split('\n')).for_each(|line| notes.push(line));
        notes.finish()
    })
}

fn name() -> impl Strategy<Value = String> {
    line().prop_map(|line| phrase(&line).unwrap_or("Name".into()))
}

prop_compose! {
    fn level()(
        (title, author, notes) in (name(), name(), notes()),
        row in "[-#*]{0,3}",
        games in vec((line(), notes(), "[lurdLURD][lurdLURD*]{0,150}"), 0..3),
    ) -> Level {
        let mut level = Level::new(title, &drawn(&format!("#{row}\n#####\n#@$.#\n#####")));
        let game = |(title, notes, moves): &(String, String, String)| {
            let mut game = StoredGame::from_text(title, moves);
            game.title = portable_title(&game);
            game.notes.clone_from(notes);
            game
        };
        (level.author, level.notes, level.games) = (Some(author), notes, games.iter().map(game).collect());
        level
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_the_text_holds_it_reads_back(
        (title, author, notes) in (name(), name(), notes()),
        levels in vec(level(), 1..4),
    ) {
        let written = Collection { title: Some(title), author: Some(author), notes, levels };
        let back = Collection::read("f", written.to_string().as_bytes()).unwrap();
        let facts = |Collection { title, author, notes, levels }| {
            let level = |it: Level| (it.position(), it.title, it.author, it.notes, it.games);
            (title, author, notes, levels.into_iter().map(level).collect::<Vec<_>>())
        };
        prop_assert_eq!(facts(back), facts(written));
    }

    #[test]
    fn run_length_and_moves_keep_their_promises(text in r"[1-3()rU*]{0,9}|\[[2r*]{0,2}\][2rU*\[\n]{0,6}") {
        check_any_run_length(&text);
        check_any_moves(&text);
    }

    #[test]
    fn any_lines_give_a_collection_or_an_error(lines in vec(line(), 0..16)) {
        check_any_file(lines.join("\n").as_bytes());
    }

    #[test]
    fn no_damage_to_an_archive_makes_the_reader_panic(place in any::<Index>(), byte in any::<u8>()) {
        let mut bytes = include_bytes!("../../../fuzz/seeds/levels.zip").to_vec();
        *place.get_mut(&mut bytes) = byte;
        check_any_file(&bytes);
    }

    #[test]
    fn any_bytes_give_a_collection_or_an_error(
        before in vec(any::<u8>(), 0..40),
        line in line(),
        after in vec(any::<u8>(), 0..40),
    ) {
        check_any_file(&[&before, &b"\n"[..], line.as_bytes(), b"\n", &after].concat());
    }
}

#[test]
fn a_title_cannot_smuggle_in_a_level_or_a_solution() {
    let mut level = Level::new(format!("x\n\n{BOARD}\n\nSolution\nR"), &drawn(BOARD));
    level.notes = format!("{BOARD}\nR\nTitle: other\x1b[2J");
    let back = read(&level.to_string()).levels;
    assert_eq!((back.len(), back[0].games.len()), (1, 0));
    assert_eq!(back[0].title, "x  ##### #@$.# #####  Solution R");
    assert_eq!(back[0].notes, format!("{BOARD}\nR\nTitle: other[2J"));
}

#[test]
fn a_grid_is_written_inside_a_wall() {
    let back = read(&read("SBT.\n....").to_string());
    assert_eq!(outline(&back.levels[0]), "######|#@$. #|#    #|######");
}

#[test]
fn an_invalid_level_is_written_as_it_was_or_else_stood_in_for() {
    assert_eq!(read("#@$$.#").to_string(), "; 1\n#@$$.#\nTitle: 1\n\n");
    let back = read(&read("['SB']").to_string());
    assert!(back.levels[0].position().is_err());
    assert!(back.levels[0].notes.ends_with("a grid needs one T, but this has 0\nSB"));
}

#[test]
fn what_is_written_has_the_words_and_the_title_lines_that_other_programs_need() {
    let text = "Title: Set\n\nBOARD\nTitle: A\nPar: 1\n\nBOARD\nTitle: B\n\nSaved game 2\nr";
    let written = "Collection: Set\n\n; A\nBOARD\nTitle: A\nPar: 1\n\n\
                   ; B\nBOARD\nTitle: B\n\nSnapshot 2\nr\n\n";
    assert_eq!(read(text).to_string(), written.replace("BOARD", BOARD));
}

#[test]
fn a_faulty_solution_under_a_title_like_a_key_stays_a_solution() {
    let text = format!("{BOARD}\n\n; Old solution=\"a\" of mine: #1#\n//#pb-.B[\n");
    assert_eq!(read(&text).levels[0].games.len(), 1);
    crate::formats::fuzzing::check_any_file(text.as_bytes());
}

#[test]
fn a_new_board_is_not_joined_to_the_rows_after_it_by_mixed_line_ends() {
    crate::formats::fuzzing::check_any_file(include_bytes!(
        "../../../tests/fuzzed/mixed-line-ends"
    ));
}
