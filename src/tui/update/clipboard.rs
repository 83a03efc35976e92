//! Levels and moves, pasted in and copied out.

use super::play::{STRIDE, take_over};
use super::{Effect, Effects, browser, levels};
use crate::formats::{Collection, Level, StoredGame, parse_moves, printable};
use crate::library::{Origin, Pack};
use crate::rules::Direction;
use crate::tui::model::{Model, Screen, Spot};
use crate::words;

pub fn copy(model: &mut Model, effects: &mut Effects) {
    let (game, original) = (model.play.game(), model.shelves.level(model.play.spot));
    let mut level = Level::new(&original.title, game.start());
    level.author.clone_from(&original.author);
    if !game.moves().is_empty() {
        let title = if game.is_won() { "Solution" } else { "Saved game" };
        level.games.push(StoredGame::new(title, game.moves()));
    }
    effects.push(Effect::Copy(level.to_string()));
    let moves = words::counted(game.moves().len(), "move");
    model.notices.say(format!("Sent the level and {moves} to the terminal's clipboard."));
}

pub fn paste(model: &mut Model, text: &str, effects: &mut Effects) {
    model.help = None;
    model.notices.move_on(model.clock.now);
    let is_one_line = !text.trim().contains(['\n', '\r']);
    if is_one_line && browser::edit_search(model, |search| *search += &printable(text.trim())) {
        return;
    }
    match (Collection::read("pasted text", text.as_bytes()), parse_moves(text)) {
        (Ok(collection), _) if !collection.levels.is_empty() => open(model, collection, effects),
        (_, Ok(steps)) if !steps.is_empty() => play(model, steps),
        (Err(error), _) if text.contains('#') => model.notices.report(error, model.clock.now),
        _ => model.notices.say("What you pasted is neither a level nor moves."),
    }
}

fn open(model: &mut Model, mut collection: Collection, effects: &mut Effects) {
    let valid = collection.levels.iter().position(|level| level.position().is_ok());
    if let Err(diagnostic) = collection.levels[0].position() {
        model.notices.report(diagnostic, model.clock.now);
    }
    if let Some(level) = valid {
        collection.title.get_or_insert_with(|| "Pasted".into());
        let shelf = model.shelves.add(Pack::new("pasted", Origin::Text, collection));
        levels::open(model, Spot { shelf, level }, effects);
    }
}

/// Plays all of `steps` as one undo step, or none.
fn play(model: &mut Model, steps: Vec<Direction>) {
    if !matches!(model.screen, Screen::Play) || model.play.game().is_won() {
        return model.notices.say("Moves can be pasted only into a level being played.");
    }
    match model.play.game().position().clone().play(steps.iter().copied()) {
        Ok(_) => {
            let before = model.play.game().moves().len();
            take_over(model, STRIDE, |game| _ = game.play(steps));
            let moves = words::counted(model.play.game().moves().len() - before, "move");
            model.notices.say(format!("Played {moves}. One undo takes them back."));
        }
        Err(error) => model.notices.say(format!("Nothing was played, as {error}.")),
    }
}
