//! Commands, and the tools that it leads to.

use crate::{home, play};

#[test]
fn commands_finds_an_action_shows_its_key_and_does_it() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("ll").sees("Moves 2").send(":").sees("Commands");
    game.send("rstrt").sees("› restart r").send("\r").sees("Moves 0");
    game.send(":turn\r").send("j").sees("Moves 1");
    game.send(":send\r").sees("Point at a box,").send("\rB\r").sees("Solved");
    assert_eq!(game.send(":quit\r").exit_code(), 0);
}
