//! A game's lines as the snapshots of a level file, and back. Their titles carry what SOK has no
//! field for: `Snapshot` or `SaveGame`, `with help` or not, and ` - NAME` for a bookmark.

use super::attempt::Game;
use super::lines::{Lines, through_last_push};
use super::reverse::Reverse;
use crate::formats::{Level, MovesError, ReverseError, StoredGame};
use crate::rules::{Move, Position, ReplayError, Solution};

const SNAPSHOT: &str = "Snapshot";
/// Other programs resume the game of this title, which must be a forward one.
const SAVE_GAME: &str = "SaveGame";
const IN_PLAY: &str = "Snapshot in play";
const WITH_HELP: &str = " with help";

/// A file can spell more in a few bytes than memory holds. Play itself has no such limits.
const MOST_LINES: usize = 20_000;
const MOST_MOVES: usize = 2_000_000;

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
    #[error("the level would be past the limit of 20,000 lines or 2 million different moves")]
    TooMuch,
}

/// Whether the title of a solution or a snapshot says that it had help.
pub fn tells_of_help(title: &str) -> bool {
    split_title(title).0.to_lowercase().contains(WITH_HELP)
}

/// The kind of game that `title` tells, and the name after it.
fn split_title(title: &str) -> (&str, &str) {
    let splits = [" - ", ": "].into_iter().filter_map(|gap| title.split_once(gap));
    splits.min_by_key(|(kind, _)| kind.len()).unwrap_or((title, ""))
}

/// `kind`, and whether it had help, as a title.
pub fn title(kind: &str, helped: bool) -> String {
    format!("{kind}{}", if helped { WITH_HELP } else { "" })
}

impl Game {
    /// All lines and bookmarks, and last the games in play, so that other programs open those.
    pub(crate) fn snapshots(&self) -> Vec<StoredGame> {
        let line = self.line();
        let mut lines = self.lines.clone();
        let (last, helped) = self.last_try();
        if last != line {
            lines.keep(&last, helped);
        }
        let mut all = written(&lines, StoredGame::snapshot);
        if let Some(reverse) = &self.reverse {
            all.extend(written(reverse.lines(), StoredGame::reverse));
            if !through_last_push(reverse.line()).is_empty() {
                let title = title(IN_PLAY, reverse.is_helped());
                all.push(StoredGame::reverse(&title, reverse.line(), reverse.played().len()));
            }
        }
        if !line.is_empty() {
            let title = title(SAVE_GAME, self.is_helped());
            all.push(StoredGame::snapshot(&title, &line, self.moves.len()));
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

    /// Whether `stored` has the title of a line or a game in play, be it won or not.
    pub(crate) fn is_snapshot(stored: &StoredGame) -> bool {
        !matches!(Role::of(&stored.title), Role::Foreign)
    }

    /// Adds `stored` to the lines. One of another program becomes a bookmark, under its title. The
    /// game that was in play is taken up, unless this one has moves of its own.
    pub(crate) fn take_snapshot(&mut self, stored: &StoredGame) -> Result<(), SnapshotError> {
        let helped = tells_of_help(&stored.title);
        let role = Role::of(&stored.title);
        let name = match role {
            Role::Line(name) => name,
            Role::InPlay => "",
            Role::Foreign => &stored.title,
        };
        let keep = |lines: &mut Lines, line: &[Move], played: usize| {
            let is_bookmark = !name.is_empty() && played > 0;
            let end = if is_bookmark { &line[..played] } else { through_last_push(line) };
            if is_bookmark {
                lines.bookmark(end, Some(name), helped);
            }
            lines.keep(line, helped);
            lines.annotate(end, &stored.notes);
        };
        if stored.is_reverse() {
            let (line, played) = stored.reverse_line()?;
            let is_legal = |line| Reverse::position_on(&self.start, line).is_some();
            let can_stand = is_legal(&line[..played]);
            let reverse = is_legal(&line).then(|| self.reverse_mut()).flatten();
            let reverse = reverse.ok_or(SnapshotError::IllegalInReverse)?;
            check_room(reverse.lines(), &line)?;
            if role == Role::InPlay && through_last_push(reverse.line()).is_empty() {
                reverse.go_to(&line, played, helped);
            } else {
                keep(reverse.lines_mut(), &line, if can_stand { played } else { 0 });
            }
        } else {
            let line = self.start.clone().play(stored.steps()?)?;
            let played = stored.current().unwrap_or(line.len());
            check_room(&self.lines, &line)?;
            let is_taken_up = role == Role::InPlay && self.history.is_empty();
            if is_taken_up {
                self.go_to(&line, played, helped);
            }
            // Only a line has a place for notes.
            if !is_taken_up || !stored.notes.is_empty() {
                keep(&mut self.lines, &line, played);
            }
        }
        Ok(())
    }
}

/// What the title of a snapshot makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role<'a> {
    /// With a name it is a bookmark.
    Line(&'a str),
    InPlay,
    Foreign,
}

impl<'a> Role<'a> {
    fn of(title: &'a str) -> Self {
        let (kind, name) = split_title(title);
        match kind.trim_end_matches(WITH_HELP) {
            SNAPSHOT => Self::Line(name),
            IN_PLAY => Self::InPlay,
            // Other programs add the counts, as in `SaveGame 12/3`.
            kind if name.is_empty() && without_counts(kind).eq_ignore_ascii_case(SAVE_GAME) => {
                Self::InPlay
            }
            _ => Self::Foreign,
        }
    }
}

fn without_counts(title: &str) -> &str {
    title.trim_end_matches(|sign: char| !sign.is_alphabetic())
}

fn check_room(lines: &Lines, line: &[Move]) -> Result<(), SnapshotError> {
    let fits = lines.all().len() < MOST_LINES && lines.tree.len() + line.len() <= MOST_MOVES;
    if fits { Ok(()) } else { Err(SnapshotError::TooMuch) }
}

fn written(lines: &Lines, write: fn(&str, &[Move], usize) -> StoredGame) -> Vec<StoredGame> {
    let games = lines.all().iter().enumerate().map(|(index, line)| {
        let name = line.name.as_ref().map(|name| format!(" - {name}")).unwrap_or_default();
        let title = title(SNAPSHOT, line.helped) + &name;
        let mut stored = write(&title, &lines.moves(index), line.moves);
        stored.notes = line.notes.as_deref().unwrap_or_default().to_owned();
        stored
    });
    games.collect()
}
