//! The game when it counts moves.

use super::*;
use crate::rules::Metric;

/// The fewest moves take more than the fewest pushes.
fn two_pars() -> Simulation {
    game_of(include_str!("../../../tests/cases/fewest-pushes-not-moves.xsb"), 80, 24)
}

#[test]
fn m_switches_the_count_and_par_and_holds_for_the_next_level() {
    let mut game = game();
    game.shows("Pushes left 4").play("m").shows("Moves left 6 minimum").shows("Par 6 moves");
    assert_eq!(game.app.cx.session.settings.metric, Metric::Moves);
    game.play("]").shows("Moves left 3").play("k").shows("Moves left 4");
    game.play("m").shows("Pushes left 3").hides("Moves left");
}

#[test]
fn a_needless_walk_is_charged_to_its_push_and_can_be_done_better_in_review() {
    let mut game = game();
    game.play("] m l k j l").shows("1 → best").shows("2 → +2");
    game.play("v").shows("Moves left 2").shows("Push 2 costs 2 moves more.");
    game.play("enter l").shows("That is a best push.");
}

#[test]
fn costs_follow_the_player() {
    let mut game = game_of("##########\n#.$--@-$.#\n##########", 80, 24);
    game.play("m e").shows("← +1").shows("→ best");
    game.play("h").shows("← best").shows("→ +1");
}

#[test]
fn auto_solve_follows_the_metric_and_the_card_shows_both_pars() {
    let (mut by_pushes, mut by_moves) = (two_pars(), two_pars());
    by_pushes.play("o");
    by_moves.play("m o");
    let pushes = |game: &Simulation| game.moves().matches(char::is_uppercase).count();
    let (fewest_pushes, fewest_moves) = (pushes(&by_pushes), by_moves.moves().len());
    assert!(fewest_pushes < pushes(&by_moves) && fewest_moves < by_pushes.moves().len());
    for game in [&mut by_pushes, &mut by_moves] {
        game.shows(&format!("Par {fewest_pushes}")).shows(&format!("Par {fewest_moves}"));
    }
}
