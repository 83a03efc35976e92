//! Commands: actions by name.

use super::*;

#[test]
fn a_few_letters_find_an_action_with_its_key_and_enter_does_it() {
    let mut game = game();
    game.play("l l : r s t r t").shows("Commands").shows("› restart r");
    assert_eq!(game.play("enter").hides("Commands").moves(), "");
    assert_eq!(game.play(": u n d o enter").moves(), "RR");
    game.play(": b r o w s e r enter").shows("Packs");
}

#[test]
fn every_action_of_play_comes_first_for_its_own_name() {
    let mut game = game();
    let rows = crate::tui::app::default_keymap().rows().collect::<Vec<_>>();
    for (_, row) in rows.iter().filter(|(it, row)| it.only_on.is_empty() && row.name != "commands")
    {
        game.press(":");
        game.paste(row.name);
        game.shows(&format!("› {}", row.name.replace('-', " "))).press("esc");
    }
}

#[test]
fn the_actions_are_those_of_the_screen_beneath() {
    let mut game = game();
    game.play(": f i l t e r").hides("› filter").play("esc tab : f i l t e r enter");
    game.shows("3 unsolved").play(": h i n t z").shows("No action here").play("enter");
    game.shows("Commands").play("esc esc E : t u r n").shows("› turn selection T").hides("view");
}

#[test]
fn an_action_that_has_lost_its_key_can_still_be_done() {
    let mut game = game();
    game.app.cx.keymap.bind("hint", &["r".into()]).unwrap();
    assert_eq!(game.play("l : r e s t a r t enter").moves(), "");
}

#[test]
fn ctrl_u_clears_every_text_field() {
    for keys in [":", "/", "l M ' n", "E n"] {
        game().play(keys).play("z z ctrl-u q x backspace").shows("q_");
    }
}
