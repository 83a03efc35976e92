//! What the readers of progress and settings promise of any input at all, as checks that panic.
//! Property tests and fuzz targets share them.

use std::fmt::Debug;

use super::format::{Album, Attempt, Document, NamedGame, Place, Shelf};
use super::results::{LevelName, Results};
use super::settings::Setting;
use super::settings::change::with_setting;
use super::settings::parse::parse;
use crate::formats::{Collection, decode};
use crate::game::Game;

/// A test gains nothing by playing more.
const MOST_EXPANDED: u64 = 10_000;

/// Reads `bytes` as each kind of saved file, as settings, and as a level file whose games are taken
/// up. What is accepted must survive a rewrite.
pub fn read_save(bytes: &[u8]) {
    check::<Attempt>(bytes);
    check::<Results>(bytes);
    check::<NamedGame>(bytes);
    check::<Album>(bytes);
    check::<Place>(bytes);
    check::<Shelf>(bytes);
    check_settings(&decode(bytes));
    check_snapshots(bytes);
}

fn check<D: Document + PartialEq + Debug>(bytes: &[u8]) {
    if let Ok(document) = D::decode(bytes) {
        assert_eq!(D::decode(document.encode().as_bytes()), Ok(document));
    }
}

/// A change takes effect, and leaves every other setting as it was.
fn check_settings(text: &str) {
    let read = |text: &str| parse(text, |_, _| Ok(())).0;
    let mut expected = read(text);
    expected.speed = 8;
    if let Ok(changed) = with_setting(text, Setting::Speed(8)) {
        assert_eq!(read(&changed), expected, "{changed}");
    }
}

/// Whatever is taken from a file's snapshots and reverse games can be saved.
fn check_snapshots(bytes: &[u8]) {
    let collection = Collection::read("file", bytes).ok();
    let small = collection.filter(|it| it.expanded_length() <= MOST_EXPANDED);
    for level in small.iter().flat_map(|collection| &collection.levels) {
        let Ok(start) = level.position() else { continue };
        let mut game = Game::saved_in(level, &start);
        for stored in level.games.iter().chain(&level.reverse_games) {
            _ = game.take_snapshot(stored);
        }
        let saved = NamedGame { name: LevelName::default(), game }.encode();
        let again = NamedGame::decode(saved.as_bytes()).map(|game| game.encode());
        assert_eq!(again, Ok(saved));
    }
}
