//! What is a board, in every format, and what is wrong with one.

use std::io::Read;

use flate2::Compression;
use flate2::read::GzEncoder;

use super::{BOARD, outline, read};
use crate::formats::diagnostic::OUR_SIGNS;
use crate::formats::{Collection, Level, Limit, ReadError};
use crate::rules::drawn;

const SMALL: &str = "#####|#@$.#|#####";

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(read(text).levels.iter().map(outline).collect::<Vec<_>>(), expected, "{text}");
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn a_gzip_file_that_is_cut_short_is_refused() {
    let packed = gzip(BOARD);
    let error = Collection::read("f", &packed[..packed.len() - 3]).unwrap_err();
    assert!(error.to_string().starts_with("f: it cannot be unpacked"), "{error}");
}

#[test]
fn a_board_in_other_signs_is_told_the_signs_of_sokoban() {
    for text in [
        "XXXXX\nX@*.X\nXXXXX",
        "+ + + + +\n+ * @ - +\n+ + + + +",
        "######\n#& B.#\n######",
        "..####\n###P.#\n.#O*.#\n.#####",
        "[[1,1,1,1,1],[1,2,3,4,1],[1,1,1,1,1]]",
        "WWWWW\nWPCGW\nWWWWW",
    ] {
        let said = match Collection::read("f", text.as_bytes()) {
            Ok(collection) => outline(&collection.levels[0]),
            Err(error) => error.to_string(),
        };
        assert!(said.contains("Sokoban's") && said.ends_with(OUR_SIGNS), "{text}: {said}");
    }
}

#[test]
fn a_level_is_the_same_however_it_was_saved() {
    let plain = "  ####\n###  #\n#@$ .#\n######\n";
    let each_line = |before: &str, after: &str| -> String {
        plain.lines().map(|line| format!("{before}{line}{after}")).collect()
    };
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let texts = [
        format!("\u{feff}{plain}"),
        format!("\n\n \n{plain}\n\n\x1a"),
        format!("My best level\n=============\n{plain}"),
        format!("## 1.\n{plain}"),
        format!("-----\n1.\n{plain}B\n"),
        format!("```text\n{plain}```\n"),
        plain.trim_end().into(),
        plain.replace(' ', "-"),
        plain.replace(' ', "_").replace('@', "p").replace('$', "b"),
        plain.replace(' ', "\u{a0}"),
        "2-4#|3#2-#|\n#@$-.#|2(3#)|".into(),
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("", "\r\r\n"),
        each_line("", "\n\n"),
        each_line("", " \t \n"),
        each_line("    ", "\n"),
        each_line("\t", "\n"),
        each_line("> > ", "\n"),
        each_line("      ", "\n").replacen("        ", "\t", 1),
    ];
    let encoded: [Vec<u8>; 9] = [
        utf16(&each_line("", "\r\n"), u16::to_le_bytes),
        utf16(&plain.replace(' ', "\u{a0}"), u16::to_le_bytes),
        [b"; caf\xe9\n", plain.replace(' ', "\u{a0}").as_bytes()].concat(),
        [gzip(&plain[..10]), gzip(&plain[10..])].concat(),
        utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        utf16(plain, u16::to_le_bytes),
        utf16(plain, u16::to_be_bytes),
        plain.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect(),
    ];
    for bytes in texts.map(String::into_bytes).iter().chain(&encoded) {
        let levels = Collection::read("f", bytes).unwrap().levels;
        let outlines: Vec<_> = levels.iter().map(outline).collect();
        assert_eq!(outlines, ["  ####|###  #|#@$ .#|######"], "{}", bytes.escape_ascii());
    }
}

#[test]
fn rows_need_no_wall() {
    check("  *\n#####\n-\n#@$.#", &["  *|#####|-|#@$.#"]);
    check("@$.", &["@$."]);
    check("3-B\n#pb.#\n5#", &["   *|#@$.#|#####"]);
}

#[test]
fn text_made_of_board_signs_is_no_level() {
    let texts =
        ["12", "#50 (3)", "*****", "-----", "B+", "#1b", "...", "$$$", "# # #\n### #", "BS"];
    for text in texts {
        check(&format!("BOARD\n\n{text}\n\nBOARD"), &[SMALL, SMALL]);
    }
    check(":: 5#|#@$.#|5#\n; #@$.#\n// #@$.#\nBOARD", &[SMALL]);
}

#[test]
fn a_closed_comment_holds_its_board_and_an_open_one_ends_at_it() {
    check("BOARD\nComment:\nlike this:\n\nBOARD\nComment-End:", &[SMALL]);
    check("BOARD\nComment: open\nBOARD\nComment: closed\nComment_end:", &[SMALL, SMALL]);
}

#[test]
fn a_bad_level_keeps_its_place_and_names_line_and_cause() {
    for (board, error) in [
        ("####\n#$.#\n####", "f:5: there is no player"),
        ("#@ #", "f:5: there are no boxes"),
        ("#@$$.#", "f:5: boxes and goals must be as many, but boxes: 2, goals: 1"),
        ("#@$.@#", "f:5: there are 2 players, which is another game: Sokoban has one"),
        (
            "#####\n#@$x#\n#####",
            &format!("f:6: 'x' is not one of Sokoban's signs, which are {OUR_SIGNS}"),
        ),
        (
            "#####\n#@$é#\n#####",
            &format!("f:6: 'é' is not one of Sokoban's signs, which are {OUR_SIGNS}"),
        ),
        ("BOARD\nGame = Hexoban", "f:5: this level is for another game, Hexoban"),
        ("BOARD\nPuzzle Type: Hexoban", "f:5: this level is for another game, Hexoban"),
        (
            " # # # #\n# @ $ . #\n # # # #",
            "f:5: its squares are spaced out on a staggered grid, so it is for another game, Hexoban",
        ),
        (
            "# # # # #\n# @ $ . #\n# # # # #",
            "f:5: its squares are spaced out: take away every second column",
        ),
        ("5#|#@$(.#|5#", "f:5: the brackets do not match"),
        ("BOARD\nGame: Hexoban", "f:5: this level is for another game, Hexoban"),
        ("SB.\n...", "f:5: a grid needs one T, but this has 0"),
        ("SBT\n..", "f:5: row 2 of the grid has 2 squares, but the first has 3"),
        ("254#@$.", "f:5: the board is past the limit of 256 squares a side"),
        ("@$.|256(#|)", "f:5: the board is past the limit of 256 squares a side"),
        ("@$.99999999999999999999999#", "f:5: the board is past the limit of 256 squares a side"),
        ("BOARD\n9999(9999r)", "f:5: a stored solution is past the limit of 10 million moves"),
    ] {
        check(&format!("BOARD\n\n{board}\n\nBOARD"), &[SMALL, error, SMALL]);
    }
    let deep = format!("#@$.{}#{}", "(".repeat(33), ")".repeat(33));
    check(&deep, &["f:1: the board is past the limit of groups 32 deep"]);
}

#[test]
fn the_largest_board_is_within_the_limit() {
    let size = read("253#@$.|255(256#|)").levels[0].setup().unwrap();
    assert_eq!((size.width, size.height, size.boxes.len()), (256, 256, 1));
}

#[test]
fn a_game_in_the_header_holds_for_levels_that_name_none() {
    let text = "Game: Trioban\n\nBOARD\n\nBOARD\nGame: Sokoban";
    check(text, &["f:3: this level is for another game, Trioban", SMALL]);
}

#[test]
fn only_a_drawn_board_is_expected_to_be_closed() {
    let warning = |level: &Level| level.warning().map(|warning| warning.line());
    let levels = read("BOARD\n\n#####\n#@$.\n#####\n\nSBT").levels;
    assert_eq!(levels.iter().map(warning).collect::<Vec<_>>(), [None, Some(5), None]);
}

#[test]
fn a_grid_keeps_its_full_size_in_every_spelling() {
    for text in [
        r##"[["S","B","T","."],[".","#",".","."]]"##,
        r##"["SBT.", ".#.."]"##,
        r##"{"grid": [["SBT."], [".#.."]]}"##,
        r##""[[\"S\",\"B\",\"T\",\".\"],[\".\",\"#\",\".\",\".\"]]""##,
        "Input: grid = [[“S”,“B”,“T”,“.”],\n   [‘.’,‘#’,'.','.'],\n]\nOutput: 1",
        "[[S,B,T,.],[.,#,.,.]]",
        "SBT.\n.#..",
        "Input: grid =\n  S B T .\n  . # . .",
    ] {
        let levels = read(text).levels;
        let positions: Vec<_> = levels.iter().map(Level::position).collect();
        assert_eq!(positions, [Ok(drawn("@$.-\n-#--"))], "{text}");
    }
}

#[test]
fn a_bad_grid_is_named() {
    let text = "[\"SBT\"]\n[[\"S\",\"x\"]]\n[[\"S\",\"B\"";
    let unknown = "f:2: 'x' is not a sign of a grid, which has S, B, T, # and .";
    check(text, &["@$.", unknown, "f:3: the grid's [ is never closed"]);
}

fn slc(levels: &str) -> String {
    format!(
        "\n<?xml version=\"1.0\"?>\n<!DOCTYPE SokobanLevels SYSTEM \"absent.dtd\">\n\
         <SokobanLevels><Title>Set</Title><Description>\n  &lt;b&gt;\n</Description>\n\
         <LevelCollection Copyright=\"Us\">\n{levels}</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn slc_gives_rows_and_facts() {
    let collection = read(&slc("<Level Id=\"R & D&#10;\"><L> #</L><L></L><L>@$.</L><L/></Level>"));
    let level = &collection.levels[0];
    assert_eq!((collection.title.as_deref(), &*collection.notes), (Some("Set"), "<b>"));
    assert_eq!((&*level.title, level.author.as_deref()), ("R & D", Some("Us")));
    assert_eq!(outline(level), " #|-|@$.");
}

#[test]
fn broken_xml_costs_only_its_own_level() {
    let good = "<Level><L>@$.</L></Level>\n";
    let text = slc(&format!("{good}<Level>\n<L>@$.</Level>\n<Level></Level>\n{good}"));
    let broken = "f:10: the XML is broken: expected 'L' tag, not 'Level'";
    check(&text, &["@$.", broken, "f:11: there is no player", "@$."]);
    assert_eq!(read(&text).title.as_deref(), Some("Set"));
}

#[test]
fn what_would_expand_too_far_is_refused_whole() {
    let entity = format!("<!DOCTYPE a [<!ENTITY e \"{}\">]>", "#".repeat(20_000));
    for text in [
        "@$.|255(255#|)\n\n".repeat(4200),
        format!("{BOARD}{}", "\n\n9999999r".repeat(27)),
        format!("{BOARD}{}", "\n\n9999999(r\n)".repeat(27)),
        format!("{entity}<a><Level><L>{}</L></Level></a>", "&e;".repeat(20_000)),
    ] {
        let refusal = Collection::read("f", text.as_bytes()).err();
        assert_eq!(refusal, Some(ReadError::past("f", Limit::Expanded)));
    }
}

#[test]
fn a_million_lines_past_a_limit_are_refused_whole() {
    let million = |line: &str| line.repeat(1_000_001);
    for (text, limit) in [
        (format!("@$.{}", million("\n#")), Limit::Side),
        (format!("SBT{}", million("\nS")), Limit::Side),
        (format!("<a><Level>{}</Level></a>", million("<L/>")), Limit::Side),
        (format!("{BOARD}{}", million("\nlurdlurdlu")), Limit::Moves),
    ] {
        let refusal = Collection::read("f", text.as_bytes()).err();
        assert_eq!(refusal, Some(ReadError::past("f", limit)));
    }
}

#[test]
fn a_file_without_a_board_is_an_error() {
    for text in ["", "Dear diary", "[1, 2]", "<html></html>", "#####\n#####"] {
        let error = Collection::read("f\x1b", text.as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), "f: there are no levels in it");
    }
}

#[test]
fn a_closed_diamond_is_no_hexoban() {
    let rows = "   #|  # #| # $ #|# @ . #| #   #|  # #|   #";
    check(&format!("{rows}\nPuzzle Type: Classic"), &[rows]);
}

#[test]
fn moves_alone_are_named_as_such() {
    let error = Collection::read("f", b"rRR\n").unwrap_err().to_string();
    assert!(error.starts_with("f: there are no levels in it, only moves"), "{error}");
}

#[test]
fn a_par_in_json_may_be_any_kind_of_number() {
    for par in ["12", "12.0", "\"12\""] {
        let text = format!(r##"{{"board": "#@$.#", "par": {par}}}"##);
        assert_eq!(read(&text).levels[0].notes, "Par: 12");
    }
}

#[test]
fn json_holds_a_board_as_a_string_or_as_rows_and_a_bad_line_costs_only_itself() {
    let first = r######"{"level":1,"title":"A","board":["#####","#@$.#","#####"],"par":1,"solution":"right"}"######;
    let second = r######"{"map":"easy","level":"#####\r\n#@$.#\r\n#####\r\n"}"######;
    let text = format!("{first}\n\n{{\"board\":\n{{\"id\":3}}\n{second}\n");
    let broken = "f:3: the JSON is broken: EOF while parsing a value at column 9";
    check(
        &text,
        &[SMALL, broken, "f:4: the JSON has no \"board\" with the rows of a level", SMALL],
    );
    check(&format!("[\n{first},\n{second}\n]"), &[SMALL, SMALL]);
    check(&format!("```json\n// Two.\n{first}\n{second}\n```"), &[SMALL, SMALL]);
    let level = &read(first).levels[0];
    assert_eq!((&*level.title, level.field("Par"), &*level.games[0].text), ("A", Some("1"), "r"));
}
