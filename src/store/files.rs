//! Which file holds what, and how each is changed under the lock.
//!
//! A record lies in the folder of its status, so counting solved levels opens no file. It moves by
//! being written in one place and then removed from the other. After a kill between the two it is
//! in both, and so reading merges all that it finds.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::folder::{Folder, Reader, StoreError, level_file};
use super::kept::{Place, SeriesLevel, add_new};
use super::level_id::LevelId;
use super::record::{Record, Status};
use super::{format, migration};

/// The order is that in which a record moves, so a reader does not miss one that is moving.
pub const RECORD_FOLDERS: [&str; 3] = ["unsolved", "watched", "solved"];
pub const KEPT_FILE: &str = "kept.json";
pub const PLACE_FILE: &str = "last.json";

pub fn record_file(id: LevelId, status: Status) -> PathBuf {
    level_file(RECORD_FOLDERS[status as usize], id)
}

pub fn all_ids(folder: &Folder) -> FxHashSet<LevelId> {
    migration::FOLDERS.into_iter().chain(RECORD_FOLDERS).flat_map(|it| folder.ids(it)).collect()
}

pub fn solved_ids(folder: &Folder) -> FxHashSet<LevelId> {
    let folders = migration::FOLDERS[..2].iter().chain(&RECORD_FOLDERS[2..]);
    folders.flat_map(|it| folder.ids(it)).collect()
}

pub fn read_record(reader: &mut Reader, id: LevelId) -> Option<Record> {
    let old = migration::read_record(reader, id);
    let new = RECORD_FOLDERS
        .map(|folder| reader.read(&level_file(folder, id), |it| format::read_record(id, it)));
    let mut records = new.into_iter().rev().chain([old]).flatten();
    let mut record = records.next()?;
    records.for_each(|other| record.merge(&other));
    Some(record)
}

pub fn read_kept(reader: &mut Reader) -> Vec<SeriesLevel> {
    let old = migration::read_kept(reader).unwrap_or_default();
    let mut kept = reader.read(KEPT_FILE.as_ref(), format::read_kept).unwrap_or_default();
    add_new(&mut kept, &old);
    kept
}

pub fn read_place(reader: &mut Reader) -> Option<Place> {
    let old = migration::read_place(reader);
    reader.read(PLACE_FILE.as_ref(), format::read_place).or(old)
}

/// Applies `change` to what the level's files hold now, which another game may have written.
pub fn update_record(
    folder: &Folder,
    id: LevelId,
    change: impl FnOnce(&mut Option<Record>),
) -> Result<(), StoreError> {
    update(folder, |reader| {
        let mut record = read_record(reader, id);
        change(&mut record);
        let record = record.filter(|record| !record.is_blank())?;
        Some((record_file(id, record.status()), format::write_record(&record)))
    })
}

pub fn add_kept(folder: &Folder, new: &[SeriesLevel]) -> Result<(), StoreError> {
    update(folder, |reader| {
        let mut kept = read_kept(reader);
        add_new(&mut kept, new);
        (!kept.is_empty()).then(|| (KEPT_FILE.into(), format::write_kept(&kept)))
    })
}

/// With no `new` place, the saved one stays.
pub fn set_place(folder: &Folder, new: Option<&Place>) -> Result<(), StoreError> {
    update(folder, |reader| {
        let saved = read_place(reader);
        Some((PLACE_FILE.into(), format::write_place(new.or(saved.as_ref())?)))
    })
}

/// Writes the file that `rewrite` returns, in place of all that it has read. Nothing is written
/// if one of those could not be read.
fn update(
    folder: &Folder,
    rewrite: impl FnOnce(&mut Reader) -> Option<(PathBuf, String)>,
) -> Result<(), StoreError> {
    let lock = folder.lock()?;
    let mut reader = folder.reader(Some(&lock));
    let new = rewrite(&mut reader);
    if let Some(error) = reader.errors.pop() {
        return Err(error);
    }
    if let Some((file, text)) = &new {
        folder.write(file, text).map_err(|error| folder.unsaved(&error))?;
        reader.found.retain(|found| found != file);
    }
    let retire = |file: &Path| match migration::is_old(file) {
        true => migration::set_aside(folder, file),
        false => fs::remove_file(folder.root.join(file)),
    };
    reader.found.iter().try_for_each(|file| retire(file)).map_err(|error| folder.unsaved(&error))
}
