//! A game's lines as the snapshots of a level file, and back. Their titles carry what SOK has no
//! field for: `Snapshot`, then `in play` or not, `with help` or not, and `: NAME` for a bookmark.

use super::attempt::Game;
use super::lines::{Lines, through_last_push};
use super::reverse::Reverse;
use crate::formats::{Level, MovesError, ReverseError, StoredGame};
use crate::rules::{Move, Position, ReplayError, Solution};

const SNAPSHOT: &str = "Snapshot";
const IN_PLAY: &str = " in play";
const WITH_HELP: &str = " with help";

/// Why a snapshot is no game of its level.
#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error(transparent)]
    Unreadable(#[from] MovesError),
    #[error(transparent)]
    UnreadableInReverse(#[from] ReverseError),
    #[error(transparent)]
    Illegal(#[from] ReplayError),
    #[error("its jump or one of its steps is not possible in reverse")]
    IllegalInReverse,
}

/// Whether the title of a solution or a snapshot says that it had help.
pub fn tells_of_help(title: &str) -> bool {
    title.split(':').next().is_some_and(|kind| kind.to_lowercase().contains(WITH_HELP))
}

/// `kind`, and whether it had help, as a title.
pub fn title(kind: &str, helped: bool) -> String {
    format!("{kind}{}", if helped { WITH_HELP } else { "" })
}

impl Game {
    /// All lines and bookmarks, and last the games in play, so that other programs open those.
    pub(crate) fn snapshots(&self) -> Vec<StoredGame> {
        let in_play = |helped| title(&format!("{SNAPSHOT}{IN_PLAY}"), helped);
        let (line, mut lines) = (self.line(), self.lines.clone());
        let (last, helped) = self.last_try();
        if last != line {
            lines.keep(&last, helped);
        }
        let mut all = written(&lines, StoredGame::snapshot);
        if let Some(reverse) = &self.reverse {
            all.extend(written(reverse.lines(), StoredGame::reverse));
            if !through_last_push(reverse.line()).is_empty() {
                let (title, played) = (in_play(reverse.is_helped()), reverse.played().len());
                all.push(StoredGame::reverse(&title, reverse.line(), played));
            }
        }
        if !line.is_empty() {
            all.push(StoredGame::snapshot(&in_play(self.is_helped()), &line, self.moves.len()));
        }
        all
    }

    /// The unfinished games that `level` holds, with the rest of their moves to redo. The forward
    /// one is taken as far as it can be played.
    pub(crate) fn saved_in(level: &Level, start: &Position) -> Self {
        let mut game = Self::new(start.clone());
        if let Some(saved) = level.saved_game() {
            for direction in saved.steps().unwrap_or_default() {
                if game.is_won() || game.step(direction).is_err() {
                    break;
                }
            }
            if tells_of_help(&saved.title) {
                game.mark_helped();
            }
            let current = saved.current().unwrap_or(game.moves.len());
            while game.moves.len() > current {
                game.undo();
            }
            if game.is_won() {
                game = Self::new(start.clone());
            }
        }
        if let Some(saved) =
            level.reverse_games.iter().rfind(|saved| Self::won_in_reverse(start, saved).is_none())
            && let Ok((line, played)) = saved.reverse_line()
            && let Some(reverse) = game.reverse_mut()
        {
            reverse.go_to(&line, played, tells_of_help(&saved.title));
        }
        game
    }

    /// The forward solution, if the reverse game `stored` pulls the boxes to where `start` has them.
    pub(crate) fn won_in_reverse(start: &Position, stored: &StoredGame) -> Option<Solution> {
        let (line, _) = stored.reverse_line().ok()?;
        let mut game = Self::new(start.clone());
        game.reverse_mut()?.go_to(&line, line.len(), false);
        game.meeting()
    }

    /// Adds `stored` to the lines. One of another program becomes a bookmark, under its title. The
    /// game that was in play is taken up, unless this one has moves of its own.
    pub(crate) fn take_snapshot(&mut self, stored: &StoredGame) -> Result<(), SnapshotError> {
        let helped = tells_of_help(&stored.title);
        let (kind, name) = stored.title.split_once(": ").unwrap_or((&stored.title, ""));
        let (name, is_in_play) = match kind.trim_end_matches(WITH_HELP).strip_prefix(SNAPSHOT) {
            Some("") => (name, false),
            Some(IN_PLAY) => ("", true),
            _ => (stored.title.as_str(), false),
        };
        let keep = |lines: &mut Lines, line: &[Move], played: usize| {
            if !name.is_empty() && played > 0 {
                lines.bookmark(&line[..played], Some(name), helped);
            }
            lines.keep(line, helped);
        };
        if stored.is_reverse() {
            let (line, played) = stored.reverse_line()?;
            let is_legal = |line| Reverse::position_on(&self.start, line).is_some();
            let can_stand = is_legal(&line[..played]);
            let reverse = is_legal(&line).then(|| self.reverse_mut()).flatten();
            let reverse = reverse.ok_or(SnapshotError::IllegalInReverse)?;
            if is_in_play && through_last_push(reverse.line()).is_empty() {
                reverse.go_to(&line, played, helped);
            } else {
                keep(reverse.lines_mut(), &line, if can_stand { played } else { 0 });
            }
        } else {
            let line = self.start.clone().play(stored.steps()?)?;
            let played = stored.current().unwrap_or(line.len());
            if is_in_play && self.history.is_empty() {
                self.go_to(&line, played, helped);
            } else {
                keep(&mut self.lines, &line, played);
            }
        }
        Ok(())
    }
}

fn written(lines: &Lines, write: fn(&str, &[Move], usize) -> StoredGame) -> Vec<StoredGame> {
    let games = lines.all().iter().enumerate().map(|(index, line)| {
        let name = line.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
        write(&(title(SNAPSHOT, line.helped) + &name), &lines.moves(index), line.moves)
    });
    games.collect()
}
