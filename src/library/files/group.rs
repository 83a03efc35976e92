//! Which files make one pack, and what it is called.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::names;
use crate::formats::Collection;
use crate::library::pack::{self, Origin, Pack};

/// A file of several levels is a pack. In a folder or an archive, so is a run of files of one
/// level each whose names differ only in a number at the end.
pub(super) fn into_packs(
    source: &Path,
    collections: Vec<(PathBuf, Collection)>,
    origin: &Origin,
) -> Vec<Pack> {
    let mut given = Names::default();
    let mut packs: Vec<Pack> = Vec::new();
    let mut previous_series = None;
    for (path, collection) in collections {
        let is_in_series = path != source && collection.levels.len() == 1;
        let series = is_in_series.then(|| (path.parent().map(Path::to_owned), series_name(&path)));
        match (packs.last_mut(), &series) {
            (Some(pack), Some(_)) if series == previous_series => join(pack, collection),
            (_, Some((_, name))) => {
                packs.push(Pack::new(&given.unique(name), origin.clone(), collection))
            }
            (_, None) => {
                packs.push(Pack::new(&given.unique(&stem(&path)), origin.clone(), collection))
            }
        }
        previous_series = series;
    }
    packs
}

/// The header of one file does not describe the series, so it stays with its level.
fn join(pack: &mut Pack, Collection { notes, levels, .. }: Collection) {
    if let [first] = &mut pack.levels[..] {
        first.notes = joined(&std::mem::take(&mut pack.notes), &first.notes);
        pack.author = None;
    }
    for mut level in levels {
        level.notes = joined(&notes, &level.notes);
        level.set_number(pack.levels.len() + 1);
        pack.levels.push(level);
    }
}

fn joined(first: &str, second: &str) -> String {
    format!("{first}\n{second}").trim_matches('\n').to_owned()
}

fn stem(path: &Path) -> String {
    names::unpacked(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `cave` for `cave_007.sok` and `cave.7`; the name of the folder for `007.sok`.
fn series_name(path: &Path) -> String {
    let stem = stem(path);
    let name = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
    match (name.trim_end_matches(['-', '_', '.', ' ', '#']), path.parent()) {
        ("", Some(folder)) => self::stem(&folder.canonicalize().unwrap_or_else(|_| folder.into())),
        (name, _) => name.to_owned(),
    }
}

/// The pack names given out so far.
#[derive(Default)]
struct Names {
    given: FxHashSet<String>,
    /// How many variants of each name have been tried.
    tried: FxHashMap<String, usize>,
}

impl Names {
    fn unique(&mut self, text: &str) -> String {
        let wanted = pack::name_from(text);
        let tried = self.tried.entry(wanted.clone()).or_default();
        loop {
            let name = pack::variant(&wanted, *tried);
            *tried += 1;
            if self.given.insert(name.clone()) {
                return name;
            }
        }
    }
}
