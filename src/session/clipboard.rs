//! Levels and moves, pasted in and copied out.

use super::shelves::Spot;
use super::state::Session;
use super::tracked::Gait;
use crate::formats::{Collection, Level, StoredGame, parse_moves};
use crate::library::{Origin, Pack};
use crate::rules::Direction;
use crate::words;

const NOT_IN_PLAY: &str = "Moves can be pasted only into a level being played.";

impl Session {
    /// The open level with the moves made, as text for the clipboard.
    pub fn copy(&mut self) -> String {
        let (game, original) = (self.play.game(), self.shelves.level(self.play.spot));
        let mut level = Level::new(&original.title, game.start());
        level.author.clone_from(&original.author);
        if !game.moves().is_empty() {
            let title = if game.is_won() { "Solution" } else { "Saved game" };
            level.games.push(StoredGame::new(title, game.moves()));
        }
        let moves = words::counted(game.moves().len(), "move");
        self.notices.say(format!("Sent the level and {moves} to the terminal's clipboard."));
        level.to_string()
    }

    /// Opens the levels in `text`, or plays its moves.
    pub fn paste(&mut self, text: &str) {
        self.read_pasted(text, Self::play_pasted);
    }

    /// Opens the levels in `text`, and refuses moves.
    pub fn paste_levels(&mut self, text: &str) {
        self.read_pasted(text, |session, _| session.notices.say(NOT_IN_PLAY));
    }

    fn read_pasted(&mut self, text: &str, on_moves: fn(&mut Self, Vec<Direction>)) {
        match (Collection::read("pasted text", text.as_bytes()), parse_moves(text)) {
            (Ok(collection), _) if !collection.levels.is_empty() => self.open_pasted(collection),
            (_, Ok(steps)) if !steps.is_empty() => on_moves(self, steps),
            (Err(error), _) if text.contains('#') => self.notices.report(error, self.clock.now),
            _ => self.notices.say("What you pasted is neither a level nor moves."),
        }
    }

    fn open_pasted(&mut self, mut collection: Collection) {
        let valid = collection.levels.iter().position(|level| level.position().is_ok());
        if let Err(diagnostic) = collection.levels[0].position() {
            self.notices.report(diagnostic, self.clock.now);
        }
        if let Some(level) = valid {
            collection.title.get_or_insert_with(|| "Pasted".into());
            let shelf = self.shelves.add(Pack::new("pasted", Origin::Text, collection));
            self.open(Spot { shelf, level });
        }
    }

    /// Plays all of `steps` as one undo step, or none.
    fn play_pasted(&mut self, steps: Vec<Direction>) {
        if self.play.game().is_won() {
            return self.notices.say(NOT_IN_PLAY);
        }
        match self.play.game().position().clone().play(steps.iter().copied()) {
            Ok(_) => {
                let before = self.play.game().moves().len();
                self.take_over(Gait::Stride, |game| _ = game.play(steps));
                let moves = words::counted(self.play.game().moves().len() - before, "move");
                self.notices.say(format!("Played {moves}. One undo takes them back."));
            }
            Err(error) => self.notices.say(format!("Nothing was played, as {error}.")),
        }
    }
}
