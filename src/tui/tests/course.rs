//! The journey: the course, its endings, the stars on the way, and the daily level.

use insta::assert_snapshot;

use super::*;
use crate::library::{Library, course};
use crate::session::Session;
use crate::solver::{Aim, Limits, solve};
use crate::store::Store;

fn new_player() -> Simulation {
    let settings = Settings { colours: Colours::None, ..Settings::default() };
    let session =
        Session::begin(None, None, &Library::default(), Store::in_memory(), settings, drop);
    let mut game = Simulation::of_session(session.unwrap(), 80, 24);
    game.settle();
    game
}

/// Wins at par as a player would, by the keys and with no help.
fn win(game: &mut Simulation) -> &mut Simulation {
    let solution = game.settle().app.cx.session.play.solvers_solution().unwrap().solution;
    for step in solution.moves() {
        game.press(["left", "up", "right", "down"][step.direction() as usize]);
    }
    game.settle().shows("Solved ★★★")
}

#[test]
fn a_new_player_gets_the_first_lesson_and_a_chapter_ends_in_the_next() {
    let (mut game, chapters) = (new_player(), course().chapters());
    let [first, second] = [0, 1].map(|it| format!("Chapter {}: {}", it + 1, chapters[it].name));
    let count = chapters[0].levels.len();
    game.shows(&format!("{first} 1 / {count}")).shows(chapters[0].lesson);
    win(&mut game).play("enter").hides("Lesson");
    for _ in 1..count {
        win(&mut game).play("enter");
    }
    game.shows(&format!("{first} is complete!")).shows(&format!("{0} of {0} stars", 3 * count));
    game.shows(&format!("› {second}")).play("enter").shows(&second).shows(chapters[1].lesson);
}

#[test]
fn the_board_stays_where_it_is_when_the_lesson_goes() {
    let mut game = new_player();
    let board = game.board();
    assert_eq!(game.play("space").hides("Lesson").board(), board);
}

#[test]
fn the_browser_opens_with_the_course_and_the_ways_to_play_every_day() {
    let mut game = new_player();
    win(&mut game).play("tab").shows("Chapter 1:");
    let rows = ["The Course 3/", "Daily", "Practice", "Endless", "First Steps"];
    let lines = Vec::from_iter(game.screen().lines().skip(3).map(str::to_owned));
    for (line, row) in lines.iter().zip(rows) {
        assert!(Vec::from_iter(line.split_whitespace()).join(" ").contains(row), "{line}");
    }
}

#[test]
fn the_last_level_of_the_course_ends_it_and_leads_to_no_pack_of_the_same_levels() {
    let mut game = new_player();
    // The coach would ponder this large level for as long as it may, so it is not let think.
    game.press("tab end enter ]");
    game.shows("This is the last level.");
    let start = game.app.cx.session.play.game().start();
    let limits = Limits { time: None, aim: Aim::AnySolution, ..Limits::default() };
    let solution = solve(start, &limits).outcome.solution().unwrap().to_string();
    game.paste(&solution);
    while game.tick() {}
    game.press("enter");
    game.shows("The end of The Course").shows(course().chapters()[0].name);
    game.shows("› Solve").shows("Today's level");
}

#[test]
fn a_pack_ends_with_its_stars_and_what_is_left_to_win() {
    let mut game = game();
    game.play("space space l k l j j ] ] l l l l l").shows("Enter go on").play("enter");
    assert_snapshot!(game.screen());
    game.play("enter").shows("2 / 3 Room").play("l l l enter").shows("levels is complete!");
    game.shows("7 of 9 stars").play("enter").shows("1 / 3 Bend");
}

#[test]
fn a_win_after_guessing_counts_what_was_taken_back_and_offers_a_clean_try() {
    let mut game = game();
    game.play("l l l u l u l u").shows("Taken back 3").play("k l j j");
    game.shows("Solved ★★☆").shows("Taken back 3").hides("Perfect:").shows("r clean try");
    assert_snapshot!(game.screen());
    game.play("r").hides("Taken back").play(BEND).shows("Solved ★★★").shows("Perfect:");
    assert_eq!(game.screen().matches("Par").count(), 1);
}

#[test]
fn the_review_has_each_undone_mistake_once_and_lets_the_player_mend_it() {
    let mut game = game();
    game.play("] j l k u u u j l k u u u l k l l j h U k h h j l l").shows("Solved ★★☆");
    game.play("v").shows("› push 1 ↑ fatal undone").shows("push 2 ← +2 undone");
    assert_eq!(game.screen().matches("undone").count(), 2);
    game.shows("You took this push back: it is fatal.").play("down").shows("it costs 2 pushes");
    game.play("enter k h h j l")
        .shows("That is a best push.")
        .play("esc left")
        .shows("Push 1 is a best");
    game.play("esc").shows("Solved ★★☆");
    assert!(!is_helped(&game));
}

#[test]
fn a_watched_level_is_marked_and_comes_back_as_unsolved() {
    let mut game = game();
    game.play("o enter l l l ] n").shows("1 / 3 Bend").shows("Watched 4");
    game.play("tab").shows("Bend watched").shows("1/3 solved").play("f").shows("2 unsolved");
    game.play("esc").play(BEND).play("tab").hides("watched");
}

#[test]
fn daily_keeps_a_streak_and_shares_a_line_that_gives_nothing_away() {
    let mut game = game();
    game.play("tab h home l enter").deliver();
    game.play("l l").shows("Streak 1 day").shows("Y share").hides("next level");
    game.app.cx.session.clock.today += 1;
    game.play("]").deliver();
    game.settle().shows("Streak 1 day").play("l l l Y").shows("Streak 2 days");
    assert_eq!(game.copied.take().unwrap(), "Sokoban Daily 2024-10-05 ★★★ par, 2 days in a row");
    game.play("enter").shows("Daily 2 days");
}

#[test]
fn wrong_tries_in_the_review_count_as_pushes_taken_back() {
    let mut game = game();
    game.play("] l v home enter k l j").shows("Not that").play("u j l k u k l l j h esc esc");
    assert_eq!(game.app.cx.session.play.game().taken_back().count(), 3);
    game.play("l l").shows("Solved ★★☆");
}

#[test]
fn a_stored_solution_that_is_stepped_through_or_shortened_solves_nothing() {
    let level = "########\n#      #\n#@$  . #\n#      #\n########\n\nSolution\nRdrruLulldRRR";
    for keys in ["P right . . . . .", "P o esc"] {
        let mut game = game_of(level, 80, 24);
        let session = &mut game.play(keys).app.cx.session;
        let id = session.play.id;
        assert!(session.store().summary(id).watched, "{keys}");
    }
}

#[test]
fn the_first_idea_of_a_level_in_the_course_is_that_of_its_chapter() {
    let mut session = Session::in_memory(LEVELS, Settings::default());
    let pack = session.packs.add(course());
    session.open(crate::session::Address { pack, level: 19 });
    let mut game = Simulation::of_session(session, 80, 24);
    let play = &game.settle().play("g").app.cx.session.play;
    assert_eq!(play.coach.ideas()[0].motif, crate::explain::Motif::Turning);
}
