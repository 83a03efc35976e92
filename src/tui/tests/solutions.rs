//! The list of solutions.

use insta::assert_snapshot;

use super::*;

/// `Room` takes three pushes, and its file has a solution of five.
const ROOM: &str = "########\n#      #\n#@$  . #\n#      #\n########\nSolution\nRurrdLdlluRRR\n";
/// Five pushes too, by the lower way round.
const DETOUR: &str = "l j l l k h k h h j l l l";

fn solved_the_long_way() -> Simulation {
    let mut game = game_of(ROOM, 80, 24);
    game.play(DETOUR).shows("Solved");
    game
}

#[test]
fn the_list_holds_every_kind_with_its_metrics() {
    let mut game = solved_the_long_way();
    let screen = game.play("r k j l l l r j k o P").screen();
    let id = game.app.cx.session.play.id;
    let date = game.app.cx.session.store().solutions(id)[1].date.unwrap();
    assert_snapshot!("solutions", screen.replace(&format!("{date:.16}"), "2026-01-31 18:04"));
}

#[test]
fn a_replay_is_help_unless_the_solution_is_the_players_own() {
    let mut game = solved_the_long_way();
    assert_eq!(game.play("P enter").shows("Solved ★★☆").moves(), "RdrruLulldRRR");
    assert_eq!(game.play("P end enter").shows("Solved ★☆☆").moves(), "RRR");
}

#[test]
fn the_player_plays_on_from_any_point_of_a_solution() {
    let mut game = solved_the_long_way();
    assert_eq!(game.play("P l .").moves(), "R");
    game.play("l l").shows("Solved ★★★");
    game.play("P end l .").shows("This try had help");
}

#[test]
fn a_shortened_solution_joins_the_original_as_one_with_help() {
    let mut game = solved_the_long_way();
    game.play("P o").shows("Shortened to 3 pushes and 3 moves,");
    game.shows("Your own 5 13").shows("With help 3 3");
    game.play("j o").shows("No shorter solution was found.");
}

#[test]
fn a_solution_is_copied_with_its_level() {
    let mut game = solved_the_long_way();
    assert!(game.play("P Y").copied.take().unwrap().contains("\nSolution\nRdrruLulldRRR\n"));
    assert!(game.play("end Y").copied.take().unwrap().contains("\nSolution with help\nRRR\n"));
}

#[test]
fn deleting_the_best_makes_the_next_one_the_best() {
    let mut game = solved_the_long_way();
    game.play("r l l l r").shows("Your best 3");
    game.play("P x esc").shows("Your own 3").play("x enter esc").shows("Your best 5");
    game.play("P x enter").hides("Your own").play("x").shows("Only your own");
    game.play("esc").hides("Your best");
}

#[test]
fn a_walk_with_fewer_turns_is_not_called_shorter() {
    let mut game = game_of("########\n#@    ##\n#     ##\n#   $. #\n########", 80, 24);
    game.play("l j l j l P o").shows("No shorter solution was found.");
}

#[test]
fn a_solution_tells_its_origin_and_takes_a_name_that_goes_with_its_copy() {
    let mut game = solved_the_long_way();
    game.play("P").shows("Played,").play("n x q esc").hides("xq");
    game.play("n").paste("Round the back");
    game.play("enter")
        .shows("Round the back Played,")
        .play("esc P")
        .shows("Round the back Played,");
    assert!(
        game.play("Y").copied.take().unwrap().contains("\nRound the back\nRdrruLulldRRR\nDate: ")
    );
    game.play("o j").shows("Shortened by the solver,").play("j n").shows("Only your own");
}
