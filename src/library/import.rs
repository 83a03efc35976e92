//! Putting packs into the library, and taking them out.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::built_in;
use super::catalogue::Library;
use super::error::OpenError;
use super::pack::{self, Origin, Pack};
use crate::formats::{Collection, Level, StoredGame};
use crate::safe_write::{self, free_path};

/// The name under which a pack is now in the library.
#[derive(Debug, PartialEq, Eq)]
pub enum Imported {
    /// It was added.
    New(String),
    /// Its levels were there already, and have gained its games or notes.
    Updated(String),
    /// It was there already, and nothing changed.
    Already(String),
}

impl Library {
    /// Copies each of `packs` in. If its name is taken by other levels it gets a number, and if by
    /// the same levels it is merged with them. Nothing that the library holds is lost.
    pub fn import(&self, packs: &[Pack]) -> impl Iterator<Item = Result<Imported, OpenError>> {
        // For each name, the packs that may have asked for it: `set` and `set-2` for `set`.
        let mut namesakes: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for name in self.imported_names() {
            let numbered =
                name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
            for wanted in [&*name].into_iter().chain(numbered.map(|(wanted, _)| wanted)) {
                namesakes.entry(wanted.to_owned()).or_default().push(name.clone());
            }
        }
        packs.iter().map(move |pack| {
            self.import_beside(pack, namesakes.get(&pack.name).map_or(&[], Vec::as_slice))
        })
    }

    fn import_beside(&self, pack: &Pack, namesakes: &[String]) -> Result<Imported, OpenError> {
        if matches!(pack.origin, Origin::BuiltIn | Origin::Imported) {
            return Ok(Imported::Already(pack.name.clone()));
        }
        let text = pack.to_sok()?;
        // Levels are compared as the library would hold them.
        let Collection { levels, .. } = Collection::read(&pack.name, text.as_bytes())?;
        let new = Pack { levels, ..pack.clone() };
        for name in namesakes {
            let Ok(stored) = self.load(name) else { continue };
            let Some(merged) = merged(&stored, &new) else { continue };
            if merged == stored || stored.to_sok().is_ok_and(|stored| stored == text) {
                return Ok(Imported::Already(name.clone()));
            }
            let path = self.path(name);
            // Writing it anew would drop the games that the editor set aside behind `::`.
            let hides_lines = |bytes: Vec<u8>| bytes.windows(3).any(|it| it == b"\n::");
            if fs::read(&path).is_ok_and(hides_lines) {
                continue;
            }
            let written = safe_write::replace(&path, merged.to_sok()?);
            written.map_err(|error| OpenError::io(path, error))?;
            return Ok(Imported::Updated(name.clone()));
        }
        let stored = store(&self.folder, &pack.name, text.as_bytes());
        stored.map(Imported::New).map_err(|error| OpenError::io(&self.folder, error))
    }

    /// Takes an imported pack out, and returns its name and where its file is now. The file is set
    /// aside, since it may have been edited or have outlived its source. Progress is kept elsewhere.
    pub fn remove(&self, name: &str) -> Result<(String, PathBuf), OpenError> {
        let name = self.resolve(name)?;
        if self.is_built_in(&name) {
            return Err(OpenError::BuiltIn(name));
        }
        let path = self.path(&name);
        let folder = self.folder.with_file_name("removed");
        let place = free_path(|taken| folder.join(format!("{}.sok", pack::variant(&name, taken))));
        let moved = fs::create_dir_all(&folder).and_then(|()| fs::rename(&path, &place));
        moved.map_err(|error| OpenError::io(&path, error))?;
        Ok((name, place))
    }
}

/// Writes a pack under the first name like `wanted` that is free, and returns that name.
fn store(folder: &Path, wanted: &str, bytes: &[u8]) -> io::Result<String> {
    fs::create_dir_all(folder)?;
    for name in (0..).map(|taken| pack::variant(wanted, taken)) {
        let path = folder.join(format!("{name}.sok"));
        if built_in::has(&name) || is_device(&name) || path.symlink_metadata().is_ok() {
            continue;
        }
        match safe_write::create(&path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|()| name),
        }
    }
    unreachable!("names never run out")
}

/// Windows keeps these names for devices, whatever their extension.
fn is_device(name: &str) -> bool {
    let numbered = name.strip_suffix(|sign: char| sign.is_ascii_digit());
    cfg!(windows)
        && (["con", "prn", "aux", "nul"].contains(&name) || matches!(numbered, Some("com" | "lpt")))
}

/// `stored` with all that `new` adds to it. `None` unless they have the same boards, and disagree
/// on no title and no author.
fn merged(stored: &Pack, new: &Pack) -> Option<Pack> {
    if stored.levels.len() != new.levels.len() {
        return None;
    }
    let title = agreed(stored.header().title, new.header().title)?;
    let pairs = stored.levels.iter().zip(&new.levels);
    Some(Pack {
        name: stored.name.clone(),
        title: title.unwrap_or_else(|| stored.name.clone()),
        author: agreed(stored.author.as_deref(), new.author.as_deref())?,
        notes: joined(&stored.notes, &new.notes),
        origin: Origin::Imported,
        levels: pairs
            .zip(1..)
            .map(|((old, new), number)| merged_level(old, new, number))
            .collect::<Option<_>>()?,
    })
}

fn merged_level(stored: &Level, new: &Level, number: usize) -> Option<Level> {
    if !stored.has_board_of(new) {
        return None;
    }
    let number = number.to_string();
    let [old_title, new_title] =
        [stored, new].map(|it| Some(&*it.title).filter(|&it| it != number));
    let mut level = stored.clone();
    level.title = agreed(old_title, new_title)?.unwrap_or(number);
    level.author = agreed(stored.author.as_deref(), new.author.as_deref())?;
    level.notes = joined(&stored.notes, &new.notes);
    add_games(&mut level.games, &new.games);
    add_games(&mut level.reverse_games, &new.reverse_games);
    Some(level)
}

/// What either says, or `None` if they contradict each other.
fn agreed(stored: Option<&str>, new: Option<&str>) -> Option<Option<String>> {
    let is_clash = stored.zip(new).is_some_and(|(stored, new)| stored != new);
    (!is_clash).then(|| stored.or(new).map(str::to_owned))
}

/// The `stored` notes, and the `new` lines that they lack.
fn joined(stored: &str, new: &str) -> String {
    let known = FxHashSet::from_iter(stored.lines().chain([""]));
    Vec::from_iter(stored.lines().chain(new.lines().filter(|line| !known.contains(line))))
        .join("\n")
}

/// A game with the same title and moves is the same game, and gains only notes.
fn add_games(stored: &mut Vec<StoredGame>, new: &[StoredGame]) {
    let key = |game: &StoredGame| (game.title.clone(), game.text().to_owned());
    let places = FxHashMap::from_iter(stored.iter().map(key).zip(0..));
    for game in new {
        match places.get(&key(game)) {
            Some(&place) => {
                let known: &mut StoredGame = &mut stored[place];
                known.notes = joined(&known.notes, &game.notes);
            }
            None => stored.push(game.clone()),
        }
    }
}
