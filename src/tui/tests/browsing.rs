//! The browser, and the levels that are made on demand.

use super::*;
use crate::generator::{Difficulty, Style};
use crate::session::NewLevel;

#[test]
fn any_level_opens_from_the_list() {
    game().play("tab end enter").shows("3 / 3 Corridor").shows("Pushes left 3");
}

#[test]
fn the_list_shows_stars_and_attempts_in_progress() {
    let mut game = game();
    game.play(BEND)
        .play("enter l tab")
        .shows("1 Bend 7x6 4 ★★★")
        .shows("2 Room 8x5 3 …")
        .shows("levels 3/9★")
        .shows("1/3 solved");
}

#[test]
fn search_takes_letters_as_text_and_finds_titles_and_numbers() {
    game().play("/ q").shows("0 levels").play("backspace r O o").shows("1 level");
    game().play("/ r O o enter").shows("2 / 3 Room");
    game().play("/ 3 enter").shows("3 / 3 Corridor");
}

#[test]
fn progress_is_cleared_only_after_asking() {
    let mut game = game();
    game.play(BEND).play("tab x").shows("Clear?").play("esc").shows("Bend 7x6 4 ★★★");
    game.play("x enter").hides("★★★").shows("0/3 solved");
    game.play("esc").shows("Moves 0").hides("Your best");
}

#[test]
fn a_narrow_window_shows_the_list_that_has_the_keys() {
    let mut game = game_of(LEVELS, 40, 16);
    game.play("tab").shows("Corridor").play("h").shows("Endless").hides("Corridor");
}

#[test]
fn the_browser_opens_before_a_large_pack_is_counted() {
    let levels: String =
        (1..=2000).map(|n| format!("#####\n#@$.#\n#####\nTitle: No {n}\n\n")).collect();
    let mut game = game_of(&levels, 80, 24);
    game.press("tab end");
    game.shows("2000 No 2000").hides("0/2000").settle().shows("0/2000");
}

#[test]
fn an_order_says_that_it_waits_for_the_pack_to_be_read() {
    let mut game = game();
    game.press("tab o o");
    game.shows("reading…").settle().hides("reading…");
    assert!(game.find("3 Corridor").y < game.find("2 Room").y);
}

#[test]
fn long_titles_come_before_figures() {
    let mut game = game_of(&LEVELS.replace("Bend", "Round the Corner"), 80, 24);
    game.play("tab").shows("› 1 Round the Corner 4");
}

#[test]
fn endless_makes_the_next_level_while_one_is_played_and_keeps_the_boards() {
    let mut game = game();
    game.play("tab h k l enter").shows("Making a new level…").deliver();
    game.settle().shows("Endless 1 / 1 Easy rooms 1").shows("Par 2");
    assert_eq!(game.wanted_levels(), [NewLevel::Endless(Style::Rooms, Difficulty::Easy)]);
    game.deliver();
    game.play("l l enter").shows("Endless 2 / 2 Easy rooms 2");
    assert_eq!(game.app.cx.session.store().kept().len(), 2);
}

#[test]
fn an_endless_style_goes_on_at_the_difficulty_that_was_chosen() {
    let mut game = game();
    game.play("tab h k l").shows("+ Easy maze").shows("+ Hard depot");
    game.play("j j j j j enter").deliver();
    game.settle().shows("Endless 1 / 1 Hard maze 1");
    assert_eq!(game.wanted_levels(), [NewLevel::Endless(Style::Maze, Difficulty::Hard)]);
    game.deliver();
    game.play("l l enter").shows("Hard maze 2");
    assert_eq!(game.app.cx.session.store().kept().len(), 2);
}

#[test]
fn a_level_that_is_no_longer_awaited_does_not_open() {
    let mut game = game();
    game.play("tab h k l enter esc").deliver();
    game.shows("1 / 3 Bend");
}

#[test]
fn daily_has_one_level_for_each_date() {
    let mut game = game();
    game.play("tab h home l enter");
    assert_eq!(game.wanted_levels(), [NewLevel::Daily(20_000)]);
    game.deliver();
    game.shows("Daily 1 / 1 2024-10-04").play("]").shows("This is the last level.");
    game.app.cx.session.clock.today += 1;
    game.play("]").deliver();
    game.shows("Daily 2 / 2 2024-10-05");
}

#[test]
fn a_level_without_a_title_has_its_number_once_with_its_size_and_boxes() {
    game_of("#######\n#@$$..#\n#######", 80, 24).play("tab").shows("› 1 7x3 2");
}

#[test]
fn filters_keep_the_unsolved_those_in_progress_and_those_above_par() {
    let mut game = game();
    game.play(BEND).play("] l k l l j h k h h j l l l tab").shows("2/3 solved");
    game.play("f").shows("1 unsolved").shows("3 Corridor").hides("1 Bend");
    game.play("f").shows("0 in progress").shows("No level here is");
    game.play("f").shows("1 above par").shows("› 2 Room").play("f").shows("1 Bend");
    game.play("esc ] l tab f f").shows("1 in progress").shows("› 3 Corridor");
}

#[test]
fn any_column_sorts_either_way_and_the_unknown_come_last() {
    let mut game = game_of(LEVELS, 130, 24);
    let order = |game: &mut Simulation| {
        let mut names = ["1 Bend", "2 Room", "3 Corridor"];
        names.sort_by_key(|name| game.find(name).y);
        names.map(|name| &name[..1]).concat()
    };
    assert_eq!(order(game.play("] l tab o")), "132");
    assert_eq!(order(game.play("o").shows("↑size")), "321");
    assert_eq!(order(game.play("o o").shows("↑par")), "213");
    assert_eq!(order(game.play("O")), "123");
    assert_eq!(order(game.click_on("title").click_on("title")), "231");
    game.play("j enter").shows("3 / 3 Corridor").shows("Pushes left 3");
}

#[test]
fn the_search_takes_packs_and_authors_and_names_the_pack() {
    let levels = LEVELS.replace("Title: Room", "Title: Room\nAuthor: Nobody");
    let mut game = game_of(&levels, 80, 24);
    game.play("/ l e v space 2").shows("1 level").shows("› 2 Room levels");
    game.play("esc / n o b o d").shows("1 level").shows("› 2 Room levels");
}

#[test]
fn a_level_of_classic_size_shows_its_boxes_and_goals_at_80x24() {
    let (wall, floor) = ("#".repeat(20), format!("#{}#\n", " ".repeat(18)));
    let level = format!(
        "{wall}\n#@${}#\n{}#{}.#\n{wall}",
        " ".repeat(16),
        floor.repeat(13),
        " ".repeat(17)
    );
    let mut game = Simulation::new(&level, 80, 24);
    let screen = game.play("tab").shows("20x17 1").screen();
    assert!(screen.contains("@v[]") && screen.contains("()▒▒"), "{screen}");
    game.play("h").shows("Endless");
}

#[test]
fn an_order_by_a_hidden_column_is_named() {
    let mut game = game_of(&LEVELS.replace("Bend", "Round the Corner"), 80, 24);
    game.play("tab").hides("size").play("o o").shows("↑size");
}

#[test]
fn a_level_never_played_has_nothing_to_clear() {
    game().play("tab x").hides("Clear?").shows("no progress");
}
