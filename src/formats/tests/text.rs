//! Which text belongs to which level.

use super::read;

#[track_caller]
fn check_titles(text: &str, collection: Option<&str>, levels: &[&str]) {
    let read = read(text);
    let titles: Vec<&str> = read.levels.iter().map(|level| &*level.title).collect();
    assert_eq!((read.title.as_deref(), &titles[..]), (collection, levels), "{text}");
}

/// Each game as `title=moves`, for each level.
#[track_caller]
fn check_games(text: &str, expected: &[&[&str]]) {
    let games: Vec<Vec<String>> = (read(text).levels.iter())
        .map(|level| {
            level.games.iter().map(|game| format!("{}={}", game.title, game.text)).collect()
        })
        .collect();
    assert_eq!(games, expected, "{text}");
}

#[test]
fn a_title_that_touches_the_end_of_a_board_comes_first() {
    let text = "Title: Set\n\n;One\nBOARD\nID: 4\nTitle: A\n\nTwo\n\nBOARD\ntitle:'B'";
    check_titles(text, Some("Set"), &["A", "B"]);
    check_titles("BOARD\nComment:\nTitle: no\n\nComment-End:\nTitle: A", None, &["A"]);
}

#[test]
fn a_lone_line_before_a_board_comes_next() {
    check_titles(
        "words\nwords\n\n'A'\nBOARD\nB\n\nBOARD\n\n#50 (3)\n\nBOARD",
        None,
        &["A", "B", "#50 (3)"],
    );
    check_titles("Part 1: A\n-----\n\nBOARD\nRating: 3\n\nBOARD", None, &["Part 1: A", "2"]);
    check_titles("Author: Us\n\nBOARD\n\nsome\nnotes\n\nBOARD", None, &["1", "2"]);
}

#[test]
fn a_drawing_that_is_no_level_is_no_title() {
    check_titles("#####\n# . #\n#####\n\nBOARD", None, &["1"]);
}

#[test]
fn then_the_last_remark() {
    check_titles("; Set\n;\n; A\n; Date: today\n\nBOARD\n\n; B\nwords\nBOARD", None, &["A", "B"]);
}

#[test]
fn titles_may_stand_before_every_board() {
    check_titles("Title: A\nBOARD", None, &["A"]);
    check_titles("Title: Set\n\nTitle: A\nBOARD\nTitle: B\nBOARD", Some("Set"), &["A", "B"]);
    let collection = read("Title: A\nAuthor: X\nBOARD\n\nAuthor: Y\nTitle: B\n\nBOARD");
    let authors: Vec<_> = collection.levels.iter().map(|level| level.author.as_deref()).collect();
    assert_eq!((collection.author.as_deref(), authors), (None, vec![Some("X"), Some("Y")]));
}

#[test]
fn a_title_between_a_board_and_its_solution_names_that_board() {
    let text = "Title: Set\n\nBOARD\nTitle: A\n\nSolution\nR\n\n; B\nBOARD";
    check_titles(text, Some("Set"), &["A", "B"]);
    check_games(text, &[&["Solution=R"], &[]]);
}

#[test]
fn a_title_after_a_blank_line_goes_the_way_of_the_last() {
    check_titles("BOARD\n\nTitle: A\n\nBOARD\n\nTitle: B", None, &["A", "B"]);
    check_titles("BOARD\n\nTitle: B\nBOARD", None, &["1", "B"]);
}

#[test]
fn a_title_after_a_blank_line_is_that_of_the_board_before_even_if_few_have_one() {
    check_titles("BOARD\n\nTitle: A\n\nBOARD", None, &["A", "2"]);
    check_titles("; 1\nBOARD\n\nTitle: A\n\n; 2\nBOARD", None, &["A", "2"]);
    check_titles("Title: Set\n\nBOARD\nTitle: A\n\nBOARD", Some("Set"), &["A", "2"]);
    check_titles("Title: Set\n\nA\nBOARD\n\nTitle: A\n\nB\nBOARD", Some("Set"), &["A", "B"]);
}

#[test]
fn labels_may_stand_under_every_board() {
    check_titles("; Set\n\nBOARD\n; 7\n\nBOARD\n; 8", None, &["7", "8"]);
    check_titles("BOARD\n\n; A\n\nBOARD\n\n; B\n", None, &["A", "B"]);
    check_titles("; 7\n\nBOARD\n; 8\n\nBOARD\n; 9", None, &["7", "8"]);
    check_titles("; A\n\nBOARD\n; easy\n\n; B\n\nBOARD\n; hard", None, &["A", "B"]);
    assert_eq!(read("BOARD\n; 7\n; easy").levels[0].notes, "easy");
}

#[test]
fn authors_may_stand_above_their_boards() {
    for (text, expected) in [
        ("A\nAuthor: X\nBOARD\n\nB\nDate: 1\nAuthor: Y\n\nBOARD", ["A by X", "B by Y"]),
        ("Author: X\n\nA\nBOARD\n\nAuthor: Y\n\nB\nBOARD", ["A by X", "B by Y"]),
        ("Author: X\nBOARD\nAuthor: Y\nBOARD", ["1 by X", "2 by Y"]),
        ("Level 1\nAuthor: X\nBOARD\n\nLevel 2\nBOARD", ["Level 1 by X", "Level 2 by "]),
        ("A\nBOARD\n\nB\nAuthor: Y\nBOARD", ["A by ", "B by Y"]),
        ("Author: All\n\nBOARD\nAuthor: X\n\nBOARD", ["1 by X", "2 by All"]),
        ("BOARD\n\nAuthor: X\n\nBOARD", ["1 by X", "2 by "]),
    ] {
        let levels = read(text).levels.into_iter();
        let found = levels.map(|it| format!("{} by {}", it.title, it.author.unwrap_or_default()));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn a_quoted_line_under_a_number_is_the_name_and_statistics_are_none() {
    check_titles("; 1\n'A'\n\nBOARD\n\nLevel 2\n\"B\"\nBOARD", None, &["A", "B"]);
    let text = "; 7\n\n'9 moves'\n\nBOARD\n\nLevel 8\n12 moves, 3 pushes\nBOARD";
    check_titles(text, None, &["7", "Level 8"]);
    check_titles("Level 1\n; 2/2 0:05\n'A'\nBOARD\n\n; 2\n9 moves\n'B'\nBOARD", None, &["A", "B"]);
    assert_eq!(read("; 1\n'A'\nBOARD").levels[0].notes, "");
}

#[test]
fn a_known_key_may_have_an_equals_sign() {
    check_titles(
        "Collection = Set\n\nBOARD\nTitle = A: B\n\nE = mc2\nBOARD",
        Some("Set"),
        &["A: B", "E = mc2"],
    );
    check_games("BOARD\nSolution = R", &[&["Solution=R"]]);
}

#[test]
fn what_ends_in_a_count_or_is_about_a_solution_is_no_solution() {
    check_titles("BOARD\n\nR\n\nU2\nBOARD", None, &["1", "U2"]);
    check_games("BOARD\nSolution name: dull\n\nSolution: 34 moves\nThe solution\nis long", &[&[]]);
}

#[test]
fn a_name_may_be_spelled_like_moves() {
    check_titles("rul\n\nBOARD\n\nD\n\nBOARD\n\nDull\n\nBOARD", None, &["rul", "D", "Dull"]);
    check_games("Set\n\nBOARD\n\nrR\n\nBOARD", &[&["=rR"], &[]]);
    check_games("Set\n\nBOARD\n\nR\n\nBOARD\n\nR", &[&["=R"], &["=R"]]);
}

#[test]
fn notes_and_authors_stay_with_their_level() {
    let collection = read(
        "Author: All\n; free to copy\n\nA\nBOARD\nComment: one\n\n\n  two\nComment-End:\nPar: 1\n\n\
         B\nBOARD\nAuthor: Own",
    );
    let [first, second] = &collection.levels[..] else { panic!("{collection}") };
    assert_eq!((&*collection.notes, &*first.notes), ("free to copy", "one\n\n  two\nPar: 1"));
    assert_eq!((first.author.as_deref(), second.author.as_deref()), (Some("All"), Some("Own")));
}

#[test]
fn an_endless_author_is_not_copied_whole_to_every_level() {
    let collection = read(&format!("Author: {}\nBOARD", "é".repeat(5000)));
    assert_eq!(collection.levels[0].author, Some("é".repeat(100)));
}

#[test]
fn stored_moves_are_joined_and_keep_their_titles() {
    check_games(
        "BOARD\nR\n\nBest 3/1\n> u1\n> 0\n> R 2(l\n> )\n2\nBOARD",
        &[&["=R", "Best 3/1=u10R2(l)"], &[]],
    );
    check_games("BOARD\nSolution: rr\nR\nSolution:\nL", &[&["Solution=rrR", "Solution=L"]]);
    check_games("BOARD\nAuthor: X\nr*l\n\nReverse\n[r]L\nuu\n\nSolution: undefined", &[&["=r*l"]]);
    check_games("BOARD\nComment:\nR\nComment-End:", &[&[]]);
}

#[test]
fn a_solutions_file_fits_one_level_or_all() {
    let games = |levels: &str, solutions: &str| {
        let mut collection = read(levels);
        let fits = collection.add_solutions(solutions.as_bytes()).is_some();
        let counts: Vec<_> = collection.levels.iter().map(|level| level.games.len()).collect();
        (fits, counts)
    };
    assert_eq!(games("BOARD", "r\nR\n\nOther\nR"), (true, vec![2]));
    assert_eq!(games("BOARD\n\nBOARD", "; 1\nR\n\n; 2\nl\nR"), (true, vec![1, 1]));
    assert_eq!(games("BOARD\n\nBOARD", "R\nR\n"), (true, vec![1, 1]));
    assert_eq!(games("BOARD\n\nBOARD", "R"), (false, vec![0, 0]));
    assert_eq!(games("BOARD", "right,\nright"), (true, vec![1]));
    assert_eq!(games("BOARD", "no idea"), (false, vec![0]));
}

#[test]
fn a_solution_is_found_in_every_spelling_and_names_no_level() {
    for (written, game) in [
        ("Solution (Moves: 2, Pushs: 1): rR", "Solution (Moves: 2, Pushs: 1)=rR"),
        ("; Solution\n; r\n; R", "Solution=rR"),
        ("; moves\n; rR", "moves=rR"),
        ("; Solution\n; moves\n; rR", "moves=rR"),
        ("Solution\n; rR", "Solution=rR"),
        ("; Solution rR", "Solution=rR"),
        ("; solution 2/1 rR", "solution 2/1=rR"),
        ("Solution\nright, down,\nup", "Solution=rdu"),
        ("Solution: R,R,U", "Solution=RRU"),
        ("My try\nr,R, U", "My try=rRU"),
        ("Saved game\n\nR", "Saved game=R"),
        ("Before lunch\n\nrR", "Before lunch=rR"),
        ("Solution up\nrR", "Solution up=rR"),
        ("Solution\trR", "Solution=rR"),
        ("My try\nright, down,\nup, up", "My try=rduu"),
        ("right, right", "=rr"),
    ] {
        let text = format!("BOARD\n\n{written}\n\nBOARD");
        check_games(&text, &[&[game], &[]]);
        check_titles(&text, None, &["1", "2"]);
    }
    check_games("Solution: R\n\nBOARD", &[&["Solution=R"]]);
    check_titles("BOARD\n\nUp, Down\n\nBOARD\n\nup, up\nBOARD", None, &["1", "Up, Down", "up, up"]);
    check_games(
        "Title: A\nSolution: R\nBOARD\n\nTitle: B\nSolution: rR\nBOARD",
        &[&["Solution=R"], &["Solution=rR"]],
    );
}

#[test]
fn what_claims_to_be_a_solution_is_kept_though_it_is_no_moves() {
    for written in [
        "Solution\nRdxrU",
        "Solution\n\nRdxrU",
        "Solution: RdxrU",
        "Solution: r2",
        "; Solution RdxrU",
        "Solution 9/3\nrrrr\nrrxr\nllll",
        "Best solution:\nask me for it",
        "Solution\n→→↑",
        "Solution by Ann\nnorth, east",
        "Solution (YASS 2.1)\nnot found",
        "; Solution\n; right, rihgt, up",
    ] {
        let first = read(&format!("BOARD\n\n{written}\n\nBOARD"));
        for collection in [read(&first.to_string()), first] {
            let [game] = &collection.levels[0].games[..] else { panic!("{collection}") };
            assert!(game.is_solution() && game.steps().is_err(), "{written}");
            assert_eq!(collection.levels[1].title, "2");
        }
    }
    check_games("BOARD\nSolution needs a trick\nat the door\n\nSolution\n=====", &[&[]]);
    check_games("BOARD\nSolution\n\nsee below", &[&["Solution=see below"]]);
    check_games("; Solution\nBOARD\nSolution:\n\nLadder\n\nBOARD", &[&[], &[]]);
}

#[test]
fn a_game_keeps_its_own_title_and_notes() {
    for gap in ["\n", "\n\n"] {
        let first = read(&format!(
            "Author: Ann\n\nBOARD\nTitle: A\n\nSolution: mine\nR\nAuthor: Bo{gap}Date: 2021\n\nBOARD"
        ));
        let written = first.to_string();
        assert!(written.contains("\nSolution - mine\nR\nTitle: Solution: mine\nAuthor: Bo\n"));
        for collection in [read(&written), first] {
            let game = &collection.levels[0].games[0];
            assert_eq!(game.title, "Solution: mine");
            assert_eq!(game.notes, format!("Author: Bo{gap}Date: 2021"));
            for level in &collection.levels {
                assert_eq!((level.author.as_deref(), &*level.notes), (Some("Ann"), ""));
            }
        }
    }
    let apart = read("Author: Ann\n\nBOARD\n\nR\n\nAuthor: Bo\n\nFound by: Cy\n\nBOARD").levels;
    assert_eq!(apart[0].games[0].notes, "Author: Bo\n\nFound by: Cy");
    assert_eq!((&*apart[1].title, apart[1].author.as_deref()), ("2", Some("Ann")));
    check_titles("BOARD\n\nR\nTitle: mine\n\nBOARD\nSolution: R\nTitle: B", None, &["1", "B"]);
}

#[test]
fn a_jump_may_be_given_as_column_and_row() {
    let level = &read("#####\n# @ #\n# $.#\n#####\n\nSnapshot\n[1, 2]L").levels[0];
    assert_eq!(level.reverse_games[0].text, "[ld]L");
}
