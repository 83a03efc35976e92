//! What the readers of progress and settings promise of any input at all, as checks that panic.
//! Property tests and fuzz targets share them.

use super::level_id::LevelId;
use super::record::Record;
use super::settings::Setting;
use super::settings::file::with_setting;
use super::settings::parse::parse;
use super::{format, migration};
use crate::formats::{Collection, decode};
use crate::game::Game;

/// A test gains nothing by playing more.
const MOST_EXPANDED: u64 = 10_000;

/// Reads `bytes` as each kind of saved file, as settings, and as a level file whose games are taken
/// up. What is accepted must survive a rewrite. Zeros part the old files of one level, which the
/// migration joins.
pub fn read_save(bytes: &[u8]) {
    let files = || bytes.split(|&byte| byte == 0);
    if let Some(id) = files().find_map(level_in) {
        let old = migration::READERS.map(|read| files().find_map(|file| read(id, file).ok()));
        let whole = [format::read_record(id, bytes).ok(), migration::combine(old.clone())];
        for record in old.into_iter().chain(whole).flatten() {
            assert_eq!(rewritten(&record), record);
        }
    }
    for kept in [format::read_kept(bytes), migration::read_boards(bytes)].into_iter().flatten() {
        assert_eq!(format::read_kept(format::write_kept(&kept).as_bytes()), Ok(kept));
    }
    if let Ok(place) = format::read_place(bytes) {
        assert_eq!(format::read_place(format::write_place(&place).as_bytes()), Ok(place));
    }
    check_settings(&decode(bytes));
    check_snapshots(bytes);
}

fn level_in(bytes: &[u8]) -> Option<LevelId> {
    let mut json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
    let rows: Vec<String> = serde_json::from_value(json.get_mut("board")?.take()).ok()?;
    Some(LevelId::of(&format::read_board(&rows).ok()?))
}

fn rewritten(record: &Record) -> Record {
    let text = format::write_record(record);
    format::read_record(LevelId::of(record.start()), text.as_bytes()).expect("it was just written")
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
        let record = Record { game, ..Record::new(&start) };
        assert_eq!(format::write_record(&rewritten(&record)), format::write_record(&record));
    }
}
