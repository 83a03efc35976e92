//! Pasting and copying.

use super::*;

#[test]
fn pasted_moves_are_one_undo_step() {
    let mut game = game();
    game.paste("2r ur\rD");
    assert_eq!(game.moves(), "RRurD");
    assert_eq!(game.play("u").moves(), "");
}

#[test]
fn one_illegal_move_keeps_all_from_being_played() {
    let mut game = game();
    game.paste("rrrr");
    assert_eq!(game.shows("Nothing was played,").moves(), "");
}

#[test]
fn a_pasted_level_opens_whatever_its_line_ends() {
    for end in ["\n", "\r", "\r\n"] {
        let mut game = game();
        game.paste(&["######", "#@$ .#", "######", "Title: Snippet"].join(end));
        game.settle().shows("Snippet").shows("Pushes left 2");
    }
}

#[test]
fn what_cannot_be_opened_leaves_the_game_as_it_is() {
    let mut game = game();
    game.play("l").paste("Dear diary");
    game.shows("neither a level nor moves.").paste("######\n#@$$.#\n######");
    assert!(game.screen().contains("pasted text:1:"));
    assert_eq!(game.shows("Bend").moves(), "R");
}

#[test]
fn a_copy_pasted_into_another_game_brings_the_level_and_the_moves() {
    let copied = game().play("l l k Y").copied.take().unwrap();
    let mut other = game_of("#####\n#@$.#\n#####", 80, 24);
    other.paste(&copied);
    assert_eq!(other.shows("Bend").moves(), "RRu");
}

#[test]
fn moves_are_played_under_a_title_as_the_commands_print_them() {
    for text in [
        "Solution/Moves 3/2\nRRu",
        "Solution: RRu",
        "Level 1: 2 pushes, 3 moves; no fewer pushes will do\rRRu\r1 level in 0.01 s: 1 optimal",
        "Snapshot\nRRu*r",
    ] {
        let mut game = game();
        game.paste(text);
        assert_eq!(game.moves(), "RRu", "{text}");
    }
}

#[test]
fn moves_that_fit_only_the_start_are_offered_until_the_next_key() {
    let mut game = game();
    game.play("l l").paste("RRu");
    assert_eq!(game.shows("fit only the start. Enter").play("k enter").moves(), "RRu");
    game.play("j").paste("RRurD");
    assert_eq!(game.play("enter").moves(), "RRurD");
    assert_eq!(game.play("u u").moves(), "RRud");
}

#[test]
fn a_pasted_saved_game_opens_at_its_point_though_the_level_was_played_before() {
    let copied = game().play("l l k Y").copied.take().unwrap();
    assert!(copied.contains("\nSnapshot\n"));
    let mut other = game();
    other.play("l").paste(&copied);
    assert_eq!(other.moves(), "RRu");
    assert_eq!(other.play("u u").moves(), "R");
}

#[test]
fn pasted_moves_are_help_unless_they_are_the_players_own() {
    for (keys, stars) in [("o", "★☆☆"), (BEND, "★★★")] {
        for only_moves in [false, true] {
            let mut game = game();
            let copied = game.play(keys).play("Y r").copied.take().unwrap();
            let snapshot = copied.replace("Solution", "Snapshot").replace(" with help", "");
            // A snapshot that wins would be a solution, which is listed and not played.
            let snapshot = snapshot.replace("RRurDD", "RRurD");
            game.paste(if only_moves { "RRurD" } else { &snapshot });
            game.settle().play("j").shows(&format!("Solved {stars}"));
        }
    }
    let mut game = game();
    game.play("l l r").paste("RRu");
    game.hides("This try had help").paste("rD");
    game.shows("2 moves as help.").shows("This try had help");
}

#[test]
fn a_pasted_saved_game_is_help_in_a_level_never_played() {
    let mut game = game();
    game.paste("#######\n#@$  .#\n#######\n\nSnapshot\nR*R");
    game.play("end l").shows("Solved ★☆☆");
}

#[test]
fn a_reverse_game_is_copied_and_pasted_with_its_jump() {
    let mut game = game();
    let copied = game.play("R l l l j k k Y r").copied.take().unwrap();
    assert!(copied.contains("\nSnapshot\n[rrrd]UU\n"), "{copied}");
    game.paste("[3rd]UU");
    game.shows("Pulls 2").hides("with help").paste("[rrrd]UUldLL");
    game.shows("with help").play("enter").shows("Solved ★☆☆");
    game.paste("[]U");
    game.shows("do not fit this level.");

    let mut other = game_of("#####\n#@$.#\n#####", 80, 24);
    other.paste(&copied);
    other.play("R").shows("Pulls 2").shows("with help");
}
