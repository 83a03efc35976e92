//! Pasted text, which may be levels, moves or a reverse game.

use super::{Address, Pace, Session, Side};
use crate::formats::{Collection, Level, ReadError, StoredGame, moves_in};
use crate::game::title;
use crate::library::{Origin, Pack};
use crate::rules::{Direction, ReplayError};
use crate::store::{Series, SeriesLevel};
use crate::words;

const NOT_IN_PLAY: &str = "Moves can be pasted only into a level being played.";

impl Session {
    /// Opens the levels in `text`, or plays its moves. Moves that fit only the start of the level
    /// become an offer. For moves that fit nowhere it returns the first that fails.
    pub fn paste(&mut self, text: &str) -> Option<ReplayError> {
        let steps = self.read_pasted(text)?;
        self.play_pasted(steps)
    }

    /// Opens the levels in `text`, and refuses moves.
    pub fn paste_levels(&mut self, text: &str) {
        if self.read_pasted(text).is_some() {
            self.notices.say(NOT_IN_PLAY);
        }
    }

    /// Plays the moves that were on offer until the key in hand, and says whether there were any.
    pub fn accept_offer(&mut self) -> bool {
        self.notices.take_open_offer().map(|steps| self.play_from_start(steps)).is_some()
    }

    /// Takes in all that `text` can be but moves, which it returns.
    fn read_pasted(&mut self, text: &str) -> Option<Vec<Direction>> {
        let error = match Collection::read("pasted text", text.as_bytes()) {
            Ok(collection) => {
                self.open_pasted(collection);
                return None;
            }
            Err(error) => error,
        };
        let is_prose = matches!(error, ReadError::NoLevels { has_other_signs: false, .. });
        let game = moves_in(text.as_bytes());
        if let Some(reverse) = game.as_ref().ok().filter(|game| game.is_reverse()) {
            self.paste_reverse(reverse);
            return None;
        }
        match game.and_then(|game| game.played_steps()) {
            Ok(steps) if !steps.is_empty() => return Some(steps),
            _ if text.contains('#') || !is_prose => self.notices.report(error, self.clock.now),
            _ => self.notices.say("What you pasted is neither a level nor moves."),
        }
        None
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
        let reverse = collection.levels[level].reverse_games.last().cloned();
        // A level that the player has never played opens at these, which are not the player's own.
        for level in &mut collection.levels {
            let games = level.games.iter_mut().chain(&mut level.reverse_games);
            games
                .filter(|it| it.is_reverse() || !it.is_solution())
                .for_each(|it| it.title = title("Snapshot", true));
        }
        collection.title.get_or_insert_with(|| "Pasted".into());
        let pack = self.packs.add(Pack::new("pasted", Origin::Text, collection));
        self.open(Address { pack, level });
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
        let fits = self.play.pull(|it| it.go_to(&line, played, !it.has_played_alone(&line)));
        self.notices.say(match fits {
            true => "The pasted pulls are this level's reverse game now.",
            false => "Nothing was played, as the pasted pulls do not fit this level.",
        });
    }

    /// Keeps the levels for later games, whether this one gets to open them or not.
    pub(super) fn keep_pasted(&mut self, levels: &[Level]) {
        let kept = |level: &Level| {
            let start = level.position().ok()?;
            Some(SeriesLevel { series: Series::Pasted, title: level.title.clone(), start })
        };
        self.store.keep(levels.iter().filter_map(kept).collect());
    }

    /// Plays all of `steps` as one undo step, or none.
    fn play_pasted(&mut self, steps: Vec<Direction>) -> Option<ReplayError> {
        let game = self.play.game();
        let [from_here, from_start] =
            [game.position(), game.start()].map(|it| it.clone().play(steps.iter().copied()));
        match from_here {
            Ok(_) if !game.is_won() => {
                let moves = self.play_all(steps);
                self.notices.say(format!("Played {moves}. One undo takes them back."));
            }
            _ if from_start.is_ok() => self.notices.offer(steps),
            Err(error) if !game.is_won() => return Some(error),
            _ => self.notices.say(NOT_IN_PLAY),
        }
        None
    }

    /// The restart is a step of the history, so the attempt so far is not lost.
    fn play_from_start(&mut self, steps: Vec<Direction>) {
        if let Err(error) = self.play.game().start().clone().play(steps.iter().copied()) {
            return self.notices.say(format!("The saved game does not fit, as {error}."));
        }
        self.play.restart();
        self.play.win = None;
        let moves = self.play_all(steps);
        self.notices
            .say(format!("Played {moves} from the start. Undo leads back to where you were."));
    }

    /// Returns how many moves were made, in words. They are help unless they are the player's own.
    fn play_all(&mut self, steps: Vec<Direction>) -> String {
        let mut ahead = self.play.game().clone();
        let made = ahead.play(steps.iter().copied());
        let moves = words::counted(made.len(), "move");
        let has_push = made.iter().any(|it| it.is_push());
        let (play, store) = self.play_with_store();
        let is_help = has_push && !play.is_own(ahead.moves(), store);
        if is_help {
            // What led here stays the player's own, should the paste be a slip.
            self.play.keep_line(Side::Forward);
            self.play.mark_helped();
        }
        if has_push {
            self.play.note_paste(ahead.moves());
        }
        self.play.take_over(Pace::Stride, |game| _ = game.play(steps));
        if is_help { moves + " as help" } else { moves }
    }
}

#[test]
fn every_pasted_level_is_kept_once_though_only_the_first_opens() {
    let mut session = Session::in_memory("#@$--.#", crate::store::Settings::default());
    for _ in 0..2 {
        session.paste("; A\n#@$.#\n\n; Bad\n#@$#\n\n; B\n#@$-.#");
    }
    let titles: Vec<_> = session.store.kept().iter().map(|it| &it.title).collect();
    assert_eq!(titles, ["A", "B"]);
}
