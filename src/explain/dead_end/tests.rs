//! Each kind on a drawn board, and what is blamed against a search with no pruning.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashSet;

use super::DeadEndKind::*;
use super::*;
use crate::explain::sentence::{MOST_COLUMNS, Role, Span};
use crate::rules::random::{any_position, crowded_position};
use crate::rules::{Direction, drawn};

fn explained(position: &Position) -> DeadEnd {
    DeadEnd::find(position, &Limits { time: None, ..Limits::default() }, &Cancel::new())
}

/// Boxes, which keep their places in the list, and the player.
type Arrangement = (Vec<Square>, Square);

/// Every arrangement of `boxes` that steps lead to, with all others gone. No push is made that
/// leads to one which `may_go_on` refuses.
fn arrangements(
    position: &Position,
    boxes: &[Square],
    mut may_go_on: impl FnMut(&[Square], Square) -> bool,
) -> impl Iterator<Item = Arrangement> {
    let mut pending = vec![(boxes.to_vec(), position.player())];
    let mut seen = FxHashSet::default();
    std::iter::from_fn(move || {
        let (boxes, player) = pending.pop()?;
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
                pending.push((moved, next));
            }
        }
        Some((boxes, player))
    })
}

/// Whether `boxes`, with all others gone, can be put on any goals.
pub fn can_be_solved(position: &Position, boxes: &[Square]) -> bool {
    plain::can_go_home(position, boxes, usize::MAX) == Some(true)
}

/// The sentence fits its line, and what it speaks of is marked.
pub fn check_diagram(diagram: &Diagram) {
    let Diagram { position, marks, sentence } = diagram;
    let text = sentence.to_string();
    assert!(sentence.width() <= MOST_COLUMNS && text.ends_with('.'), "{text}");
    for span in sentence.spans() {
        let is_shown = match span {
            Span::Mark(Role::This, _) => marks.this.is_some() || !marks.blamed.is_empty(),
            Span::Mark(Role::Other, _) => !marks.others.is_empty(),
            Span::Mark(Role::Goals, _) => !marks.goals.is_empty(),
            Span::Mark(Role::Area, _) => !marks.area.is_empty(),
            // These words would not turn with the view.
            Span::Text(words) => {
                !words.split([' ', '.', ',']).any(|it| ["up", "down", "right", "top"].contains(&it))
            }
            _ => true,
        };
        assert!(is_shown, "{span:?} in {diagram:?}");
    }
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
        for (together, _) in arrangements(position, &[&[other], boxes].concat(), lives) {
            assert!(!goals.contains(&together[0]), "{position:?}");
            assert!(!goals.iter().all(|goal| together.contains(goal)), "{position:?}");
        }
    }
}

/// What a sentence says can never happen does not, whatever is pushed. A new sentence that says
/// "never" or "frozen" fails here until its claim is checked.
fn check_never(Diagram { position, marks, sentence }: &Diagram) {
    let text = sentence.to_string();
    if !["never", "frozen", "only slide", "every way"]
        .iter()
        .any(|word| text.to_lowercase().contains(word))
    {
        return;
    }
    let Marks { blamed, others, area, .. } = marks;
    let boxes = [&blamed[..], others].concat();
    let mut futures = arrangements(position, &boxes, |_, _| true);
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let holds = if says(&["frozen", "move again"]) {
        futures.all(|(boxes, _)| boxes.starts_with(blamed))
    } else if says(&["never leave", "only slide"]) {
        futures.all(|(boxes, _)| boxes[..blamed.len()].iter().all(|it| area.contains(it)))
    } else if says(&["never get behind it", "every way to get behind it"]) {
        !futures.any(|arrangement| is_behind(sentence, &arrangement))
    } else if says(&["never get behind one", "walled in"]) {
        futures.all(|(moved, _)| moved == boxes)
    } else if says(&["never get out"]) {
        futures.all(|(_, player)| area.contains(&player) || boxes.contains(&player))
    } else if says(&["never enter"]) {
        futures.all(|(_, player)| !area.contains(&player))
    } else {
        false
    };
    assert!(holds, "{text} {position:?}");
}

fn directions(sentence: &Sentence) -> Vec<Direction> {
    let direction = |span: &Span| if let Span::Direction(it) = span { Some(*it) } else { None };
    sentence.spans().iter().filter_map(direction).collect()
}

/// Whether the player stands behind the first box, for a push in a direction that `sentence` names.
fn is_behind(sentence: &Sentence, (boxes, player): &Arrangement) -> bool {
    directions(sentence).into_iter().any(|direction| player.towards(direction) == boxes[0])
}

/// With no box cornered, the player does not get where the sentence says that it takes that.
fn check_price(position: &Position, DeadEnd { marks, sentence, text, .. }: &DeadEnd) {
    let board = position.board();
    let is_cornered = |square: &Square| {
        let [left, up, right, down] = Direction::ALL.map(|it| board.is_wall(square.towards(it)));
        (left || right) && (up || down) && !board.is_goal(*square)
    };
    let boxes = [&marks.blamed[..], &marks.others].concat();
    let harmed = match text
        .split_once("getting behind it ")
        .and_then(|(_, rest)| rest.split_once("corners "))
    {
        Some((_, "it.")) => 0..1,
        Some((_, "the other." | "the other box." | "another box.")) => 1..boxes.len(),
        Some((_, "a box.")) => 0..boxes.len(),
        _ => return,
    };
    let is_unharmed = |boxes: &[Square], _| !boxes[harmed.clone()].iter().any(is_cornered);
    let mut futures = arrangements(position, &boxes, is_unharmed);
    let is_reached = |it: &Arrangement| match marks.area[..] {
        _ if text.contains("must go") => is_behind(sentence, it),
        [stance] if text.contains("this far") => {
            (it.0[0], it.1) == (marks.pushes.last().unwrap().to(), stance)
        }
        _ => (it.0[0], it.1) == (marks.blamed[0], marks.area[0]),
    };
    assert!(!futures.any(|it| is_reached(&it)), "{text} {position:?}");
}

/// Every diagram gives each role as many boxes as the first does, and the pushes shown lead from
/// the boxes of one role to the boxes of the same.
fn check_roles(account: &[Diagram]) {
    let roles = |it: &Diagram| {
        [&it.marks.blamed, &it.marks.others]
            .map(|boxes| boxes.iter().copied().sorted().collect_vec())
    };
    for (diagram, next) in account.iter().tuple_windows() {
        let pushed = |square| {
            diagram
                .marks
                .pushes
                .iter()
                .fold(square, |at, push| if push.from == at { push.to() } else { at })
        };
        let moved =
            roles(diagram).map(|boxes| boxes.into_iter().map(pushed).sorted().collect_vec());
        let is_leap = next.sentence.to_string().starts_with("Short of a jam");
        assert_eq!(roles(next).map(|it| it.len()), roles(&account[0]).map(|it| it.len()));
        assert!(is_leap || [moved, roles(&account[0])].contains(&roles(next)), "{next:?}");
    }
}

/// The boxes that bar goals, and those goals, however few the boxes of `position` are.
fn barred(position: &Position) -> Option<(Vec<Square>, Vec<Square>)> {
    let (maze, budget) = (Maze::new(position.board()), Budget::unlimited());
    let (meter, all, mut found) = (&mut Meter::new(&budget), State::of(&maze, position)?, None);
    let inquiry = Inquiry::new(position, &maze, meter).unwrap();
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
    dead_end.account.iter().for_each(check_never);
    check_price(position, &dead_end);
    check_roles(&dead_end.account);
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
    let (shown, text) = ((0..board.height()).map(row).join("|"), &dead_end.text);
    assert_eq!((dead_end.kind, &*shown), (kind, marked), "{text}");
    assert!(text.contains(words), "{text}");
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
    check(".-#-|----|@$-*", Wall, "bottom wall, which has only 1 goal", "----|----|:X:X");
}

#[test]
fn the_player_may_never_get_behind_a_box() {
    check("-#-|+$-|-#-", Behind, "must go left", "--:|-X:|--:");
    check("--.*-|-$--@|-##--", Behind, "can go this far, but then", "---O-|-X---|---:-");
    check("---+|-$$.|-#--", Behind, "pins the other box to a wall", "----|-OX-|----");
    check("@$..#$", Behind, "walled in", "-----X");
}

#[test]
fn boxes_freeze_each_other() {
    check(
        ".-$$-.|--@---|--$.--|------",
        Frozen,
        "each blocks the only way",
        "--XX--|------|------|------",
    );
}

#[test]
fn boxes_can_outnumber_their_goals() {
    check("---|#$-|-*+", Crowded, "which has only 1 goal", "::-|-X-|:X-");
    let picture = "-----#|--@-$.|----$-|.--#--";
    check(picture, Crowded, "In each other's way", "------|----X!|----X-|------");
}

#[test]
fn a_goal_can_be_out_of_every_box_s_reach() {
    let dead_end = check("---+|-#$-|-$-#|*.-*", OutOfReach, "none is there", "----|----|----|-!:-");
    assert_eq!((dead_end.boxes, dead_end.goals), (vec![], vec![Square::new(3, 1)]));
    check("-#.|$*#|@#-|---", OutOfReach, "walled in", "--!|---|---|---");
}

#[test]
fn a_frozen_box_bars_a_goal_which_is_blamed_only_among_many_boxes() {
    let (picture, marked) = ("--.--*|-###$@|-###--|------", "--!--X|----O-|------|------");
    let few = check(picture, DeadEndKind::Barred, "where you must stand", marked);
    assert_eq!((few.boxes.len(), few.others, few.goals), (2, vec![Square::new(1, 4)], vec![]));
    let picture = "-#---|---$-|#-#-#|#@$-*|#-..*";
    let many = check(
        picture,
        DeadEndKind::Barred,
        "frozen where you must",
        "-----|-----|-----|----X|--!--",
    );
    assert_eq!((many.boxes.len(), many.goals), (1, vec![Square::new(4, 2)]));
}

#[test]
fn the_player_can_be_shut_out_or_in() {
    let picture = "---$----.|##$#-----|---@-$-..|---------";
    check(
        picture,
        ClosedOff,
        "the other box blocks every way",
        ":::X-----|--O------|---------|---------",
    );
    check("---|-$#|-*+", ShutIn, "shut in", "---|-X-|-X:");
}

#[test]
fn boxes_block_each_other_s_way() {
    check("##--##|--$*.-|---@--", Blocked, "any push corners a box", "------|--XX--|------");
    check("-#-|***|-$-|@--|.-#", Blocked, "can safely go", "---|XX-|---|---|!--");
}

#[test]
fn a_box_that_can_be_pushed_is_not_called_frozen() {
    for picture in ["----|*$.-|-*-@", "--#|-$*|+-#"] {
        let dead_end = check_dead_end(&drawn(&picture.replace('|', "\n")));
        assert!(![Frozen, DeadEndKind::Barred].contains(&dead_end.kind), "{}", dead_end.text);
    }
}

#[test]
fn the_sentence_names_the_push_that_is_needed_and_what_it_would_cost() {
    let words = "must go right, but getting behind it corners the other";
    check("-*-.-|--$@-|###--", ClosedOff, words, ":O---|::X--|-----");
}

#[test]
fn a_box_that_has_just_gone_home_in_the_way_is_a_mistake_of_order() {
    let words = "Wrong order: this box is home, but keeps you from pushing the other box left.";
    check(".$--*-|####@-|####--", Order, words, "-O::X-|------|------");
}

#[test]
fn only_floor_that_the_player_cannot_reach_is_shaded() {
    let picture = "--.---|----$-|###-##|#--*@-|###---";
    check(picture, Order, "pushing the other box left", "------|----O:|------|---X--|------");
}

#[test]
fn where_no_pattern_fits_each_push_is_followed_to_its_bad_end() {
    let picture = "---|@$*|-#-|.--";
    let dead_end = check(picture, Tangled, "cannot all get home", "---|-XX|---|---");
    let supposed = dead_end
        .account
        .iter()
        .filter(|diagram| diagram.sentence.to_string().starts_with("Suppose"));
    let tried: Vec<_> = supposed.flat_map(|diagram| diagram.marks.pushes.clone()).collect();
    assert_eq!(tried, drawn(&picture.replace('|', "\n")).legal_pushes());
    assert!(!tried.is_empty());
}
