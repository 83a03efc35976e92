//! Edits, case by case and at random.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::formats::{Collection, Level, Revised, Revision, StoredGame};
use crate::rules::random::{any_position, solvable_position};
use crate::rules::{Direction, Orientation, Square, drawn};
use crate::solver::{Limits, plain, solve};

fn contents(picture: &str) -> Contents {
    let rows = Vec::from_iter(picture.lines().map(str::trim));
    Contents::of(&Level::of_signs(&rows.join("\n"))).unwrap()
}

/// `lurd` move the cursor and `LURD` the selection, signs are drawn, `v` selects, `;` lets go, `y`
/// and `p` copy and paste, `t` and `m` turn and mirror, `w` tidies, `s` strokes, `z` and `Z` undo and redo.
fn press(draft: &mut Draft, keys: &str) {
    let mut copied = None;
    for key in keys.chars() {
        match (key, Direction::from_letter(key), Sign::from_letter(key)) {
            ('a'..='z', Some(way), _) => draft.walk(way).unwrap(),
            (_, Some(way), _) => draft.shift(way).unwrap(),
            (_, _, Some(sign)) => draft.draw(sign).unwrap(),
            ('v', ..) => draft.select(),
            (';', ..) => draft.let_go(),
            ('y', ..) => copied = Some(draft.copy()),
            ('p', ..) => copied.iter().for_each(|piece| draft.paste(piece).unwrap()),
            ('t', ..) => draft.orient(Orientation::CLOCKWISE).unwrap(),
            ('m', ..) => draft.orient(Orientation::MIRRORED).unwrap(),
            ('w', ..) => draft.tidy_walls().unwrap(),
            ('s', ..) => {
                let Square { row, column } = draft.cursor();
                draft.stroke(Square::new(row + 1, column + 2), Sign::Wall).unwrap();
            }
            ('n', ..) => {
                let title = format!("{}!", draft.contents().words.title);
                let words = Words { title, author: "Ann".into(), comment: "#@$.#".into() };
                draft.set_words(words).unwrap();
            }
            ('z', ..) => _ = draft.undo(),
            _ => _ = draft.redo(),
        }
    }
}

#[track_caller]
fn check(before: &str, keys: &str, after: &str) {
    let mut draft = Draft::new(contents(before));
    press(&mut draft, keys);
    assert_eq!(draft.sketch().setup(), contents(after).sketch.setup(), "after {keys:?}");
}

#[test]
fn signs_are_typed_onto_the_cursors_square() {
    check("#@$.#", "r*r ", "#@*-#");
    check("#+$-#", "rr@", "#.$@#");
    check("@$.", "lu#", "#\n-@$.");
    check("@$.-", "rvrd#", "@##\n-##");
}

#[test]
fn a_floating_piece_destroys_only_what_it_is_put_down_on() {
    check("@$#.#", "rvRRR;", "@-#.$");
    check("@$#.#", "rvRrrr;z", "@$#.#");
    check("@$.#", "rvrydpl;", "@$.#\n-$.");
}

#[test]
fn a_level_or_a_selection_turns_and_mirrors() {
    check("@$.\n#", "t", "#@\n-$\n-.");
    check("@$.\n#", "m", ".$@\n--#");
    check("@$.#", "rvrm", "@.$#");
    check("@$.\n#", "tttt", "@$.\n#");
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_step() {
    check("@\n.", "rss", "@###\n.--###\n-----#");
    check("@\n.", "rssz", "@\n.");
}

#[test]
fn a_board_stops_growing_at_the_limit() {
    let mut draft = Draft::new(contents("#@"));
    press(&mut draft, &format!("{}#", "r".repeat(300)));
    assert_eq!(draft.sketch().setup().width, 256);
    let whole = draft.copy();
    assert_eq!(
        draft.paste(&whole).unwrap_err().to_string(),
        "A board has at most 256 squares a side."
    );
}

#[test]
fn an_unfinished_level_says_what_it_lacks() {
    for (picture, lack) in [
        ("###", "It needs a player, a box and a goal."),
        ("@$$$.", "It needs 2 more goals."),
        ("*.", "It needs a player and 1 more box."),
        ("@@$.", "It needs one player, not 2."),
    ] {
        assert_eq!(contents(picture).position().unwrap_err(), lack);
    }
}

#[test]
fn a_leak_is_the_shortest_way_out() {
    let leak = |picture| {
        let sketch = contents(picture).sketch;
        let within = |square| sketch.frame().unwrap().within(square);
        Vec::from_iter(Survey::of(&sketch).leak().map(within).map(|it| (it.row, it.column)))
    };
    assert_eq!(leak("#####\n#@$.#\n##-##"), [(2, 2), (1, 2), (1, 1)]);
    assert_eq!(leak("-###\n#@$.#\n-###"), []);
}

#[test]
fn tidying_closes_the_level_and_drops_idle_walls() {
    check("#######\n#@$.###\n#######\n#", "w", "#####\n#@$.#\n#####");
    check("@$.", "w", "#####\n#@$.#\n#####");
}

#[test]
fn what_a_solution_does_not_use_is_found() {
    let start = drawn("@$.-\n###*");
    let solution = solve(&start, &Limits::default()).outcome.solution().unwrap().clone();
    let unused = Unused { floor: vec![Square::new(0, 3)], boxes: vec![Square::new(1, 3)] };
    assert_eq!(Unused::by(&solution, &start), unused);
}

#[test]
fn a_new_board_keeps_only_the_solutions_that_hold_and_no_par() {
    let text = "######\n#@$ .#\n#    #\n######\nTitle: A\nPar: 2\nNice.\n\n\
                Solution (fewest pushes)\nRR\n\nSolution\nduRR\n";
    let original = &Collection::read("", text.as_bytes()).unwrap().levels[0];
    let after = |keys| {
        let mut draft = Draft::new(Contents::of(original).unwrap());
        press(&mut draft, keys);
        draft.contents().level(original)
    };
    let titles =
        |level: &Level| Vec::from_iter(level.games.iter().map(|it: &StoredGame| it.title.clone()));
    assert_eq!(after("d#z"), *original);
    assert_eq!((after("n").games, after("n").field("Par")), (original.games.clone(), Some("2")));
    assert_eq!(
        (titles(&after("d#")), after("d#").notes),
        (vec!["Solution".into()], "Nice.".into())
    );
    assert_eq!(after("rr#").games, []);
    for (keys, count, par) in [("t", 2, Some("2")), ("mtt", 2, Some("2")), ("d#t", 1, None)] {
        let level = after(keys);
        let start = level.position().unwrap();
        let right = level.games.iter().filter(|game| matches!(game.solution(&start), Some(Ok(_))));
        assert_eq!((right.count(), level.field("Par")), (count, par), "{keys}");
    }
}

#[test]
fn a_new_title_keeps_the_reverse_games_and_a_turn_turns_them() {
    let text = "######\n#@$ .#\n######\nTitle: A\n\nSnapshot\n[r]L\n";
    let original = &Collection::read("", text.as_bytes()).unwrap().levels[0];
    let mut draft = Draft::new(Contents::of(original).unwrap());
    press(&mut draft, "n");
    let retitled = draft.contents().level(original);
    assert_ne!(retitled.title, original.title);
    assert_eq!(retitled.reverse_games, original.reverse_games);
    press(&mut draft, "t");
    assert_eq!(draft.contents().level(original).reverse_games[0].text(), "[d]U");
}

const ANY_KEYS: &str = "[lurdlurdLURD#$.@*+ v;yptmwsnzZ]{0,40}";

const NEIGHBOURS: [&str; 3] = [
    "; 1\n\n#####\n#@$.#\n#####\n\n; 2\n\n######\n#@$ .#\n######\n\n; Last\n\n#####\n#.$@#\n#####\n",
    "Title: Mine\r\nAuthor: Bo\r\n\r\n#####\r\n#@$.#\r\n#####\r\nTitle: One\r\nA note.\r\n\r\nSolution\r\nR\r\n\r\n\
     6#|#@$-.#|6#\r\nTitle: Two\r\n\r\n####\r\n#@.#\r\n####\r\nTitle: Broken\r\nAuthor: Cy\r\n",
    ":: hidden\n\nFirst\n\n#####\n#@$.#\n#####\n\nSecond\n\n######\n#@$ .#\n######\n\nThird\n\n#####\n#.$@#\n#####\n\nL\n",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(20), ..ProptestConfig::default() })]

    #[test]
    fn any_edits_undo_to_the_start_and_redo_to_the_end(keys in ANY_KEYS) {
        let start = contents("#####\n#@$.#\n#####");
        let mut draft = Draft::new(start.clone());
        press(&mut draft, &keys);
        let end = draft.contents().clone();
        let steps = std::iter::from_fn(|| draft.undo().then_some(())).count();
        prop_assert_eq!(draft.contents(), &start);
        prop_assert!((0..steps).all(|_| draft.redo()));
        prop_assert_eq!(draft.contents(), &end);
    }

    #[test]
    fn a_saved_level_reads_back_and_its_neighbours_are_unchanged(
        keys in ANY_KEYS,
        file in prop::sample::select(&NEIGHBOURS[..]),
    ) {
        let before = Collection::read_own("", file.as_bytes()).unwrap();
        let mut draft = Draft::new(Contents::of(&before.levels[1]).unwrap());
        press(&mut draft, &keys);
        let edited = draft.contents().level(&before.levels[1]);
        let levels = vec![Revised::Unchanged(0), Revised::Changed(1, &edited), Revised::Unchanged(2)];
        let revision = Revision { title: before.title.as_deref(), author: before.author.as_deref(), levels };
        let (bytes, after) = revision.apply(file.as_bytes()).unwrap();
        let text = String::from_utf8(bytes).unwrap();

        let seen = |contents: &Contents| (contents.sketch.setup(), contents.words.clone());
        prop_assert_eq!(seen(&Contents::of(&after.levels[1]).unwrap()), seen(draft.contents()));
        prop_assert_eq!(after.levels.len(), 3);
        for index in [0, 2] {
            prop_assert_eq!(after.levels[index].to_string(), before.levels[index].to_string());
        }
        prop_assert_eq!((after.title, after.author), (before.title, before.author));
        prop_assert_eq!(text.contains(":: hidden"), file.contains(":: hidden"));
    }

    #[test]
    fn tidying_the_walls_never_changes_the_play(start in prop_oneof![any_position(), solvable_position()]) {
        let mut draft = Draft::new(Contents::of(&Level::new("", &start)).unwrap());
        let before = draft.contents().position().unwrap();
        draft.tidy_walls().unwrap();
        let after = draft.contents().position().unwrap();
        prop_assert!(!Survey::of(draft.sketch()).leaks());
        prop_assert_eq!(after.board().inside().len(), before.board().inside().len());
        prop_assert_eq!(plain::fewest_pushes(&after), plain::fewest_pushes(&before));
    }
}
