//! Levels and moves, pasted in and copied out.

use rustc_hash::FxHashSet;

use super::shelves::{Series, Spot};
use super::state::Session;
use super::tracked::Gait;
use crate::formats::{Collection, Level, ReadError, StoredGame, moves_in};
use crate::library::{Origin, Pack};
use crate::rules::Direction;
use crate::store::{Kept, LevelId};
use crate::words;

const NOT_IN_PLAY: &str = "Moves can be pasted only into a level being played.";

impl Session {
    /// The open level with the moves made, as text for the clipboard.
    pub fn copy(&mut self) -> String {
        let (game, original) = (self.play.game(), self.shelves.level(self.play.spot));
        let mut level = Level::new(&original.title, game.start());
        level.author.clone_from(&original.author);
        if !game.moves().is_empty() {
            let title = if game.is_won() { "Solution" } else { "Snapshot" };
            level.games.push(StoredGame::new(title, game.moves()));
        }
        let moves = words::counted(game.moves().len(), "move");
        self.notices.say(format!("Sent the level and {moves} to the terminal's clipboard."));
        level.to_string()
    }

    /// Opens the levels in `text`, or plays its moves. Moves that fit only the start of the level
    /// become an offer.
    pub fn paste(&mut self, text: &str) {
        self.read_pasted(text, Self::play_pasted);
    }

    /// Opens the levels in `text`, and refuses moves.
    pub fn paste_levels(&mut self, text: &str) {
        self.read_pasted(text, |session, _| session.notices.say(NOT_IN_PLAY));
    }

    /// Plays the moves that were on offer until the key in hand, and says whether there were any.
    pub fn accept_offer(&mut self) -> bool {
        self.notices.take_open_offer().map(|steps| self.play_from_start(steps)).is_some()
    }

    fn read_pasted(&mut self, text: &str, on_moves: fn(&mut Self, Vec<Direction>)) {
        let error = match Collection::read("pasted text", text.as_bytes()) {
            Ok(collection) => return self.open_pasted(collection),
            Err(error) => error,
        };
        let is_prose = matches!(error, ReadError::NoLevels { has_other_signs: false, .. });
        match moves_in(text.as_bytes()).and_then(|game| game.played_steps()) {
            Ok(steps) if !steps.is_empty() => on_moves(self, steps),
            _ if text.contains('#') || !is_prose => self.notices.report(error, self.clock.now),
            _ => self.notices.say("What you pasted is neither a level nor moves."),
        }
    }

    fn open_pasted(&mut self, mut collection: Collection) {
        if let Err(diagnostic) = collection.levels[0].position() {
            self.notices.report(diagnostic, self.clock.now);
        }
        let Some(level) = collection.levels.iter().position(|it| it.position().is_ok()) else {
            return;
        };
        self.keep_pasted(&collection.levels);
        let saved = collection.levels[level].saved_game().and_then(|it| it.played_steps().ok());
        collection.title.get_or_insert_with(|| "Pasted".into());
        let shelf = self.shelves.add(Pack::new("pasted", Origin::Text, collection));
        self.open(Spot { shelf, level });
        // The level has opened as the player left it, if they have played it before.
        let played = self.play.game().moves().iter().map(|step| step.direction());
        if let Some(steps) = saved.filter(|steps| !played.eq(steps.iter().copied())) {
            self.play_from_start(steps);
        }
    }

    /// Keeps the levels for later games, whether this one gets to open them or not.
    fn keep_pasted(&mut self, levels: &[Level]) {
        let series = Series::Pasted.name();
        let mut known: FxHashSet<_> =
            self.store.kept(&series).iter().map(|kept| LevelId::of(&kept.start)).collect();
        let kept = |level: &Level| {
            Some(Kept { title: level.title.clone(), start: level.position().ok()? })
        };
        let new =
            levels.iter().filter_map(kept).filter(|kept| known.insert(LevelId::of(&kept.start)));
        self.store.keep_all(&series, new.collect());
    }

    /// Plays all of `steps` as one undo step, or none.
    fn play_pasted(&mut self, steps: Vec<Direction>) {
        let game = self.play.game();
        let [from_here, from_start] =
            [game.position(), game.start()].map(|it| it.clone().play(steps.iter().copied()));
        match from_here {
            Ok(_) if !game.is_won() => {
                let moves = self.play_all(steps);
                self.notices.say(format!("Played {moves}. One undo takes them back."));
            }
            _ if from_start.is_ok() => self.notices.offer(steps),
            Err(error) if !game.is_won() => {
                self.notices.say(format!("Nothing was played, as {error}."))
            }
            _ => self.notices.say(NOT_IN_PLAY),
        }
    }

    /// The restart is a step of the history, so the attempt so far is not lost.
    fn play_from_start(&mut self, steps: Vec<Direction>) {
        if let Err(error) = self.play.game().start().clone().play(steps.iter().copied()) {
            return self.notices.say(format!("The saved game does not fit, as {error}."));
        }
        self.restart();
        self.play.win = None;
        let moves = self.play_all(steps);
        self.notices
            .say(format!("Played {moves} from the start. Undo leads back to where you were."));
    }

    /// Returns how many moves were made, in words.
    fn play_all(&mut self, steps: Vec<Direction>) -> String {
        let before = self.play.game().moves().len();
        self.take_over(Gait::Stride, |game| _ = game.play(steps));
        words::counted(self.play.game().moves().len() - before, "move")
    }
}

#[test]
fn every_pasted_level_is_kept_once_though_only_the_first_opens() {
    let mut session = Session::in_memory("#@$--.#", crate::store::Settings::default());
    for _ in 0..2 {
        session.paste("; A\n#@$.#\n\n; Bad\n#@$#\n\n; B\n#@$-.#");
    }
    let titles: Vec<_> = session.store.kept("pasted").into_iter().map(|it| it.title).collect();
    assert_eq!(titles, ["A", "B"]);
}
