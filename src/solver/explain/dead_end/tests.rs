//! Each kind on a drawn board, and what is blamed against a search with no pruning.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashSet;

use super::DeadEndKind::*;
use super::*;
use crate::rules::random::{any_position, crowded_position};
use crate::rules::{Direction, drawn};

fn explained(position: &Position) -> DeadEnd {
    DeadEnd::find(position, &Limits { time: None, ..Limits::default() }, &Cancel::new())
}

/// Every arrangement of `boxes` that steps lead to, with all others gone. The boxes keep their
/// places in the list. No step goes on from an arrangement that `may_go_on` refuses.
fn arrangements(
    position: &Position,
    boxes: &[Square],
    mut may_go_on: impl FnMut(&[Square], Square) -> bool,
) -> impl Iterator<Item = Vec<Square>> {
    let mut pending = vec![(position.player(), boxes.to_vec())];
    let mut seen = FxHashSet::default();
    std::iter::from_fn(move || {
        let (player, boxes) = pending.pop()?;
        for direction in Direction::ALL {
            let next = player.towards(direction);
            let pushed = |&it: &Square| if it == next { next.towards(direction) } else { it };
            let moved: Vec<Square> = boxes.iter().map(pushed).collect();
            let legal = moved.iter().chain([&next]).all(|&it| !position.board().is_wall(it))
                && moved.iter().all_unique();
            if legal
                && seen.insert((next, moved.clone()))
                && (moved == boxes || may_go_on(&moved, next))
            {
                pending.push((next, moved));
            }
        }
        Some(boxes)
    })
}

/// Whether `boxes`, with all others gone, can be put on any goals.
pub fn can_be_solved(position: &Position, boxes: &[Square]) -> bool {
    plain::can_go_home(position, boxes, usize::MAX) == Some(true)
}

/// The sentence fits its line, and what it speaks of is marked.
pub fn check_diagram(diagram: &Diagram) {
    let Diagram { position, marks, text } = diagram;
    assert!(text.len() <= 78 && text.ends_with('.'), "{text}");
    let speaks_of = |words: &[&str]| words.iter().any(|word| text.contains(word));
    assert!(
        !speaks_of(&["shaded", "along the", "leave the"]) || !marks.area.is_empty(),
        "{diagram:?}"
    );
    assert!(!speaks_of(&["marked"]) || !marks.goals.is_empty(), "{diagram:?}");
    assert!(!speaks_of(&["this push"]) || marks.pushes.len() == 1, "{diagram:?}");
    assert!(!speaks_of(&["these pushes"]) || marks.pushes.len() > 1, "{diagram:?}");
    let mut boxes = marks.blamed.iter().chain(&marks.this).chain(&marks.others);
    assert!(boxes.all(|&square| position.has_box(square)), "{diagram:?}");
    assert!(marks.goals.iter().all(|&square| position.board().is_goal(square)), "{diagram:?}");
    assert!(!position.has_box(position.player()), "{diagram:?}");
}

/// No other box gets to the goals while the blamed ones live, and those cannot fill them all.
fn check_barred(position: &Position, boxes: &[Square], goals: &[Square]) {
    let mut alive = rustc_hash::FxHashMap::default();
    for &other in position.boxes().iter().filter(|square| !boxes.contains(square)) {
        let lives = |together: &[Square], player| {
            let boxes = together[1..].to_vec();
            let test = || can_be_solved(&position.rearranged(Vec::new(), player), &boxes);
            *alive.entry((boxes.clone(), player)).or_insert_with(test)
        };
        for together in arrangements(position, &[&[other], boxes].concat(), lives) {
            assert!(!goals.contains(&together[0]), "{position:?}");
            assert!(!goals.iter().all(|goal| together.contains(goal)), "{position:?}");
        }
    }
}

/// What a sentence says can never happen does not, whatever is pushed.
fn check_claims(position: &Position, DeadEnd { marks, text, .. }: &DeadEnd) {
    let mut futures = arrangements(position, &marks.blamed, |_, _| true);
    if text.contains("move again") {
        assert!(futures.all(|boxes| boxes == marks.blamed), "{position:?}");
    } else if text.contains("never leave") || text.contains("only slide") {
        assert!(futures.flatten().all(|square| marks.area.contains(&square)), "{position:?}");
    } else if text.contains("between them") {
        let mut goals = futures.flatten().filter(|&square| position.board().is_goal(square));
        assert!(goals.all(|goal| marks.goals.contains(&goal)), "{position:?}");
    }
}

/// The boxes that bar goals, and those goals, however few the boxes of `position` are.
fn barred(position: &Position) -> Option<(Vec<Square>, Vec<Square>)> {
    let (maze, budget) = (Maze::new(position.board()), Budget::unlimited());
    let (meter, all, mut found) = (&mut Meter::new(&budget), State::of(&maze, position)?, None);
    let inquiry = Inquiry::new(&maze, meter).unwrap();
    inquiry.find_barred(&all, all.boxes.len(), &mut found, meter).unwrap();
    found.map(|barred| (inquiry.squares(&barred.boxes), inquiry.squares(&barred.goals)))
}

fn check_dead_end(position: &Position) -> DeadEnd {
    let dead_end = explained(position);
    dead_end.account.iter().for_each(check_diagram);
    if dead_end.goals.is_empty() {
        assert!(!can_be_solved(position, &dead_end.boxes), "{dead_end:?}");
        for fewer in position.boxes().iter().copied().combinations(dead_end.boxes.len() - 1) {
            assert!(can_be_solved(position, &fewer), "{fewer:?} would do in {dead_end:?}");
        }
    } else {
        check_barred(position, &dead_end.boxes, &dead_end.goals);
    }
    check_claims(position, &dead_end);
    dead_end
}

fn check_if_dead(position: &Position) {
    if !can_be_solved(position, position.boxes()) {
        check_dead_end(position);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 128, ..Default::default() })]

    #[test]
    fn the_blamed_boxes_are_a_smallest_dead_set(position in any_position()) {
        check_if_dead(&position);
    }

    #[test]
    fn they_are_so_too_among_boxes_in_each_other_s_way(position in crowded_position()) {
        check_if_dead(&position);
    }

    #[test]
    fn barred_goals_are_out_of_reach(position in prop_oneof![any_position(), crowded_position()]) {
        if let Some((boxes, goals)) = barred(&position) {
            assert!(!can_be_solved(&position, position.boxes()), "{position:?}");
            check_barred(&position, &boxes, &goals);
        }
    }
}

#[test]
fn with_no_time_every_box_is_blamed() {
    let position = drawn("$----\n-@$..\n-----");
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(DeadEnd::find(&position, &Limits::default(), &cancel).boxes, position.boxes());
}

/// Explains a drawn dead end, and holds it against the `marked` picture: `X` is a blamed box, `O`
/// another that the sentence speaks of, `!` a marked goal and `:` a shaded square.
#[track_caller]
fn check(picture: &str, kind: DeadEndKind, words: &str, marked: &str) -> DeadEnd {
    let position = drawn(&picture.replace('|', "\n"));
    let dead_end = check_dead_end(&position);
    let Marks { blamed, others, goals, area, .. } = &dead_end.marks;
    let sign = |square| {
        let legend = [('X', blamed), ('O', others), ('!', goals), (':', area)];
        legend.into_iter().find(|(_, squares)| squares.contains(&square)).map_or('-', |it| it.0)
    };
    let board = position.board();
    let row = |row| (0..board.width()).map(|column| sign(Square::new(row, column))).join("");
    assert_eq!((dead_end.kind, &*(0..board.height()).map(row).join("|")), (kind, marked));
    assert!(dead_end.text.contains(words), "{}", dead_end.text);
    dead_end
}

#[test]
fn one_box_is_dead_in_a_corner_along_a_wall_or_in_an_area() {
    check("$--|-@.|---", Corner, "corner", "X--|---|---");
    check("--@|#-$|-.-", Wall, "slide along the right wall", "--:|--X|--:");
    check("-+-|-$-|-#-", Stranded, "never leave the shaded area", "---|:X:|:-:");
}

#[test]
fn a_wall_can_have_too_few_goals() {
    check(".-#-|----|@$-*", Wall, "bottom wall, where there is only 1 goal", "----|----|:X:X");
}

#[test]
fn the_player_may_never_get_behind_a_box() {
    check("-#-|+$-|-#-", Behind, "to push it left", "---|-X:|---");
    check("--.*-|-$--@|-##--", Behind, "behind the other", "---X-|-O---|-----");
    check("@$..#$", Behind, "walled in", "-----X");
}

#[test]
fn boxes_freeze_each_other() {
    check(
        ".-$$-.|--@---|--$.--|------",
        Frozen,
        "none can ever move",
        "--XX--|------|------|------",
    );
    check("--#|-$*|+-#", Frozen, "any push leaves one", "---|-XX|---");
}

#[test]
fn boxes_can_outnumber_their_goals() {
    check("---|#$-|-*+", Crowded, "2 boxes can reach only 1 goal", "---|-X-|-X-");
    let picture = "-----#|--@-$.|----$-|.--#--";
    check(picture, Crowded, "In each other's way", "------|----X!|----X-|------");
}

#[test]
fn a_goal_can_be_out_of_every_box_s_reach() {
    let dead_end = check("---+|-#$-|-$-#|*.-*", OutOfReach, "No box", "----|----|----|-!--");
    assert_eq!((dead_end.boxes, dead_end.goals), (vec![], vec![Square::new(3, 1)]));
    check("-#.|$*#|@#-|---", OutOfReach, "walled in", "--!|---|---|---");
}

#[test]
fn a_frozen_box_bars_a_goal_which_is_blamed_only_among_many_boxes() {
    let few = check("--#|-$@|*-.", DeadEndKind::Barred, "Frozen on its goal", "---|-O-|X-!");
    assert_eq!((few.boxes.len(), few.goals, few.area), (2, vec![], vec![Square::new(2, 2)]));
    let picture = "-#---|---$-|#-#-#|#@$-*|#-..*";
    let many =
        check(picture, DeadEndKind::Barred, "Frozen on its goal", "-----|-----|-----|----X|--!--");
    assert_eq!((many.boxes.len(), many.goals), (1, vec![Square::new(4, 2)]));
}

#[test]
fn goals_can_be_filled_in_the_wrong_order() {
    check("@#-|---|-$*|.--", Order, "Wrong order", "---|---|-OX|---");
    check("-#-|***|-$-|@--|.-#", Order, "Wrong order", "---|XX-|---|---|!--");
}

#[test]
fn the_player_can_be_shut_out_or_in() {
    let picture = "---$----.|##$#-----|---@-$-..|---------";
    check(picture, ClosedOff, "closed off", ":::X-----|--X------|---------|---------");
    check("---|-$#|-*+", ShutIn, "shut in", "---|-X-|-X:");
}

#[test]
fn boxes_block_each_other_s_way() {
    check("---+|-$$.|-#--", Blocked, "neither can get to a goal", "----|-XX-|----");
}

#[test]
fn where_no_pattern_fits_each_push_is_followed_to_its_bad_end() {
    let picture = "---|@$*|-#-|.--";
    let dead_end = check(picture, Tangled, "cannot all get home", "---|-XX|---|---");
    let supposed = dead_end.account.iter().filter(|diagram| diagram.text.starts_with("Suppose"));
    let tried: Vec<_> = supposed.flat_map(|diagram| diagram.marks.pushes.clone()).collect();
    assert_eq!(tried, drawn(&picture.replace('|', "\n")).legal_pushes());
    assert!(!tried.is_empty());
}
