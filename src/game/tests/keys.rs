//! Games written as the keys that play them.

use crate::game::Game;
use crate::rules::{Direction, Move, drawn};

pub const ROOM: &str = "@-$--.\n------";

/// The game after `keys`: `lurd` step, `z` undoes, `Z` undoes a push, `y` and `Y` redo likewise,
/// `/` restarts, `<` and `>` go to the ends, `?` is help, `!` marks the last push as fatal, and
/// `M` bookmarks.
pub fn after(picture: &str, keys: &str) -> Game {
    let mut game = Game::new(drawn(picture));
    keys.chars().for_each(|key| press(&mut game, key));
    game
}

pub fn press(game: &mut Game, key: char) {
    match key {
        'z' => _ = game.undo(),
        'Z' => _ = game.undo_push(),
        'y' => _ = game.redo(),
        'Y' => _ = game.redo_push(),
        '/' => _ = game.restart(),
        '<' => _ = game.undo_all(),
        '>' => _ = game.redo_all(),
        '?' => game.mark_helped(),
        '!' => _ = game.mark_mistake(game.pushes(), crate::game::Harm::Fatal),
        'M' => {
            let (moves, helped) = (game.moves().to_vec(), game.is_helped());
            game.lines_mut().bookmark(&moves, None, helped);
        }
        letter => _ = game.step(Direction::from_letter(letter).unwrap()),
    }
}

pub fn letters(game: &Game) -> String {
    spelled(game.moves())
}

pub fn spelled(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
