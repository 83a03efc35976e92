//! Progress as the files of a backup, which are those of the progress folder.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Store;
use super::files::{KEPT_FILE, PLACE_FILE, RECORD_FOLDERS};
use super::format::{self, Fault};
use super::level_id::LevelId;
use super::record::{Change, LevelName};

impl Store {
    /// The name and the text of each file that a backup of the `wanted` levels holds.
    pub fn back_up(
        &self,
        wanted: impl Fn(LevelId) -> bool,
    ) -> impl Iterator<Item = (String, String)> {
        let kept = self.kept().iter().filter(|level| wanted(LevelId::of(&level.start)));
        let kept = kept.cloned().collect_vec();
        let kept = (!kept.is_empty()).then(|| (KEPT_FILE.to_owned(), format::write_kept(&kept)));
        let place = self.place().filter(|place| wanted(place.id));
        let place = place.map(|place| (PLACE_FILE.to_owned(), format::write_place(&place)));
        let ids = self.opened().into_iter().filter(move |&id| wanted(id)).sorted_unstable();
        let records = ids.filter_map(|id| {
            let record = self.record(id).filter(|record| !record.is_blank())?;
            let folder = RECORD_FOLDERS[record.status() as usize];
            Some((format!("{folder}/{id}.json"), format::write_record(&record)))
        });
        kept.into_iter().chain(place).chain(records)
    }

    /// Whether this store has all the work in a file that [`Self::back_up`] once gave.
    pub fn has_all_of(&self, name: &str, bytes: &[u8]) -> bool {
        let covers = |id| Some(self.record(id)?.covers(&format::read_record(id, bytes).ok()?));
        match name {
            PLACE_FILE => true,
            KEPT_FILE => format::read_kept(bytes).is_ok_and(|old| {
                let known =
                    FxHashSet::from_iter(self.kept().iter().map(|it| LevelId::of(&it.start)));
                old.iter().all(|it| known.contains(&LevelId::of(&it.start)))
            }),
            _ => level_of(name).and_then(covers) == Some(true),
        }
    }

    /// Merges a file that [`Self::back_up`] gave, or says why it cannot.
    pub fn restore(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.merge_file(name, bytes).map_err(|fault| match fault {
            Fault::Newer => "it is from a newer release".to_owned(),
            Fault::Damaged { cause, rest } => {
                _ = rest.map(|rest| self.merge_file(name, rest.as_bytes()));
                format!("it is damaged: {cause}")
            }
        })
    }

    fn merge_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), Fault> {
        match name {
            KEPT_FILE => self.keep(format::read_kept(bytes)?),
            PLACE_FILE if self.place().is_some() => {}
            PLACE_FILE => self.save_place(format::read_place(bytes)?),
            _ => {
                let id = level_of(name).ok_or_else(|| format::damaged("it names no level"))?;
                let record = format::read_record(id, bytes)?;
                let start = record.start().clone();
                self.edit_solutions(&start, &LevelName::default(), Change::Merge(record));
            }
        }
        Ok(())
    }
}

fn level_of(file: &str) -> Option<LevelId> {
    LevelId::parse(Path::new(file).file_stem()?.to_str()?)
}
