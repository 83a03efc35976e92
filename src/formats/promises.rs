//! What the readers promise of any input at all, as checks that panic. Property tests and fuzz
//! targets share them.

use super::collection::Collection;
use super::level::Level;
use super::moves::{StoredGame, parse_moves};
use super::run_length;
use super::write::portable_title;
use crate::rules::{Position, Square};

/// A test gains nothing by expanding more.
const MOST_EXPANDED: u64 = 100_000;

/// Any bytes give an error or a collection, whose text is printable and reads back the same.
pub fn check_any_file(bytes: &[u8]) {
    let first = match Collection::read("file", bytes) {
        Ok(collection) if collection.expanded_length() <= MOST_EXPANDED => collection,
        _ => return,
    };
    let text = first.to_string();
    let second = Collection::read("file", text.as_bytes()).expect("what is written reads back");
    let header = |it: &Collection| (it.title.clone(), it.author.clone(), it.notes.clone());
    assert_eq!(header(&first), header(&second), "{text}");
    assert_eq!(first.levels.len(), second.levels.len(), "{text}");
    for (before, after) in first.levels.iter().zip(&second.levels) {
        check_same_level(before, after, &text);
    }
    assert!(!text.contains(|sign: char| sign.is_control() && sign != '\n'), "{text:?}");
}

fn check_same_level(before: &Level, after: &Level, text: &str) {
    let game = |game: &StoredGame| (portable_title(game), game.text.clone());
    let games = |level: &Level| level.games.iter().map(game).collect::<Vec<_>>();
    let facts = |level: &Level| (level.title.clone(), level.author.clone(), games(level));
    assert_eq!(facts(before), facts(after), "{text}");
    match (before.position(), after.position()) {
        (Ok(start), Ok(again)) => {
            assert_eq!(before.notes, after.notes, "{text}");
            assert!(start == again || is_walled_copy(&start, &again), "{text}");
        }
        (Err(error), Err(_)) => {
            assert!(after.notes.starts_with(&before.notes), "{text}");
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
        (start, again) => panic!("{start:?} came back as {again:?} from {text}"),
    }
}

fn is_walled_copy(start: &Position, again: &Position) -> bool {
    let shifted = |square: Square| Square::new(square.row + 1, square.column + 1);
    let (inner, outer) = (start.board(), again.board());
    inner.squares().all(|square| {
        (inner.tile(square), start.has_box(square))
            == (outer.tile(shifted(square)), again.has_box(shifted(square)))
    }) && again.player() == shifted(start.player())
}

/// The measure of any run-length is the length of its expansion.
pub fn check_any_run_length(text: &str) {
    if let Ok(length @ ..=MOST_EXPANDED) = run_length::measure(text) {
        assert_eq!(run_length::expand(text).len() as u64, length);
    }
}

/// Any text gives an error, or moves that are the same when they are spelled out and read again.
pub fn check_any_moves(text: &str) {
    let game = StoredGame::from_text("", text);
    if let Ok(..=MOST_EXPANDED) = game.length {
        let steps = game.steps().expect("moves that have a measure can be read");
        let letters: String = steps.iter().map(|step| step.letter()).collect();
        assert!(game.current().is_none_or(|current| current <= steps.len()));
        assert_eq!(parse_moves(&letters), Ok(steps));
    }
}
