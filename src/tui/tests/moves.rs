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
    game.play("v").shows("Moves left 2").shows("The walk to push 2 is 2 moves too long.");
    game.play("enter").shows("Find a shorter walk.");
    game.play("k j l").shows("A best push, but the walk is 2 moves too long.");
    game.play("space").shows("A best push, but it needed no walk. Yours wasted 2 moves.");
    game.play("l").shows("That is a best push.");
}

/// Either box is as good to begin with, so the coach's own choice must not be called better.
#[test]
fn a_detour_to_any_best_push_blames_the_walk_alone() {
    for keys in ["m l h h h x", "m h l l l x"] {
        let mut game = game_of("#########\n#.$-@-$.#\n#########", 80, 24);
        game.play(keys).shows("1 of 1").shows("A best push, but the walk by the shaded squares");
        game.shows("is 2 moves shorter.");
    }
}

#[test]
fn a_costly_push_and_a_detour_to_it_are_told_apart() {
    let mut game = game_of("##########\n#.$--@-$.#\n##########", 80, 24);
    game.play("m l h h h h").shows("Last ← +3").play("x end").shows("Besides, the walk");
    game.shows("2 moves shorter.").play("left").shows("that costs 1 move more.");
}

#[test]
fn a_costly_step_is_explained_before_any_push() {
    let mut game = game();
    game.play("] m l").hides("x why: costs stars").play("k").shows("x why: costs stars");
    game.play("x").shows("Your walk to here costs 2 moves more than the best way on.");
    game.play("right").shows("Push right:");
}

#[test]
fn a_hint_follows_the_walk() {
    let mut game = game_of("##########\n#.$--@-$.#\n##########", 80, 24);
    game.play("m space").shows("Push right:").play("h").shows("Push left:");
    game.play("space").shows("Moves 3").shows("Moves left 5");
}

#[test]
fn costs_follow_the_player() {
    let mut game = game_of("##########\n#.$--@-$.#\n##########", 80, 24);
    game.play("m e").shows("← +1").shows("→ best");
    game.play("h").shows("← best").shows("→ +1");
}

#[test]
fn auto_solve_follows_the_metric_and_the_card_shows_its_par() {
    let (mut by_pushes, mut by_moves) = (two_pars(), two_pars());
    by_pushes.play("o");
    by_moves.play("m o");
    let pushes = |game: &Simulation| game.moves().matches(char::is_uppercase).count();
    let (fewest_pushes, fewest_moves) = (pushes(&by_pushes), by_moves.moves().len());
    assert!(fewest_pushes < pushes(&by_moves) && fewest_moves < by_pushes.moves().len());
    by_pushes.shows(&format!("Par {fewest_pushes}")).shows(&format!("min. {fewest_moves}"));
    by_moves.shows(&format!("Par {fewest_moves} moves")).hides(&format!("Par {fewest_pushes}"));
}

#[test]
fn m_counts_on_every_screen() {
    for keys in ["G", "space x", "tab", "R", "E"] {
        game().play(keys).play("m").shows("The coach counts moves.");
    }
}
