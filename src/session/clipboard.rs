//! Levels and moves, pasted in and copied out.

use rustc_hash::FxHashSet;

use super::lines::Side;
use super::shelves::{Series, Spot};
use super::state::Session;
use super::tracked::Gait;
use crate::formats::{Collection, Level, ReadError, StoredGame, moves_in};
use crate::game::{through_last_push, title};
use crate::library::{Origin, Pack};
use crate::rules::{Direction, Move};
use crate::store::{Kept, LevelId};
use crate::words;

const NOT_IN_PLAY: &str = "Moves can be pasted only into a level being played.";

impl Session {
    /// The open level with the moves made, as text for the clipboard.
    pub fn copy(&mut self) -> String {
        let game = self.play.game();
        let kind = if game.is_won() { "Solution" } else { "Snapshot" };
        let stored = StoredGame::new(title(kind, game.is_helped()), game.moves());
        let moves = words::counted(game.moves().len(), "move");
        self.copy_with(stored, &moves)
    }

    /// The open level with its reverse game, as text for the clipboard.
    pub fn copy_reverse(&mut self) -> Option<String> {
        let reverse = self.play.game().reverse()?;
        let (title, line) = (title("Snapshot", reverse.is_helped()), reverse.played());
        let pulls = words::counted(reverse.pulls().0 as usize, "pull");
        Some(self.copy_with(StoredGame::reverse(&title, line, line.len()), &pulls))
    }

    /// The open level with `game`, which the player is told of as `what`.
    pub(super) fn copy_with(&mut self, game: StoredGame, what: &str) -> String {
        let original = self.shelves.level(self.play.spot);
        let mut level = Level::new(&original.title, self.play.game().start());
        level.author.clone_from(&original.author);
        level.games.push(game);
        self.notices.say(format!("Sent the level and {what} to the terminal's clipboard."));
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
        let game = moves_in(text.as_bytes());
        if let Some(reverse) = game.as_ref().ok().filter(|game| game.is_reverse()) {
            return self.paste_reverse(reverse);
        }
        match game.and_then(|game| game.played_steps()) {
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
        self.stop_trying_draft();
        self.keep_pasted(&collection.levels);
        let saved = collection.levels[level].saved_game().and_then(|it| it.played_steps().ok());
        let reverse = collection.levels[level].reverse_games.last().cloned();
        // A level that the player has never played opens at these, which are not the player's own.
        for level in &mut collection.levels {
            let games = level.games.iter_mut().chain(&mut level.reverse_games);
            games
                .filter(|it| it.is_reverse() || !it.is_solution())
                .for_each(|it| it.title = title("Snapshot", true));
        }
        collection.title.get_or_insert_with(|| "Pasted".into());
        let shelf = self.shelves.add(Pack::new("pasted", Origin::Text, collection));
        self.open(Spot { shelf, level });
        // The level has opened as the player left it, if they have played it before.
        let played = self.play.game().moves().iter().map(|step| step.direction());
        if let Some(steps) = saved.filter(|steps| !played.eq(steps.iter().copied())) {
            self.play_from_start(steps);
        }
        if let Some(reverse) = reverse {
            self.paste_reverse(&reverse);
        }
    }

    /// Makes `stored` the reverse game. The one that there was is kept as a line.
    fn paste_reverse(&mut self, stored: &StoredGame) {
        let (line, played) = match stored.reverse_line() {
            Ok(game) => game,
            Err(error) => return self.notices.say(format!("Nothing was played, as {error}.")),
        };
        let fits = self.pull(|it| it.go_to(&line, played, !it.has_played_alone(&line)));
        self.notices.say(match fits {
            true => "The pasted pulls are this level's reverse game now.",
            false => "Nothing was played, as the pasted pulls do not fit this level.",
        });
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

    /// Returns how many moves were made, in words. They are help unless they are the player's own.
    fn play_all(&mut self, steps: Vec<Direction>) -> String {
        let mut ahead = self.play.game().clone();
        let made = ahead.play(steps.iter().copied());
        let (moves, has_push) =
            (words::counted(made.len(), "move"), made.iter().any(|it| it.is_push()));
        let is_help = has_push && !self.is_own(ahead.moves());
        if is_help {
            // What led here stays the player's own, should the paste be a slip.
            self.keep_line(Side::Forward);
            self.play.attempt.mark_helped();
        }
        self.take_over(Gait::Stride, |game| _ = game.play(steps));
        if is_help { moves + " as help" } else { moves }
    }

    /// Whether the player has made `moves` from the start without help, as far as their last push.
    fn is_own(&mut self, moves: &[Move]) -> bool {
        let moves = through_last_push(moves);
        self.play.game().has_played_alone(moves)
            || self.own_solutions().iter().any(|own| own.moves().starts_with(moves))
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
