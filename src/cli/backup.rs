//! A backup: the library's packs and all progress, in one zip file.
//!
//! The progress is in a hidden folder, so to every other command a backup is an archive of packs.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::izip;
use rustc_hash::{FxHashMap, FxHashSet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::exit::Exit;
use super::saves::Saves;
use super::{output, selection};
use crate::formats::{Collection, Limit};
use crate::library::{Imported, Library, Origin, PROGRESS_FOLDER, Pack, Source};
use crate::safe_write;
use crate::store::{LevelId, Store};
use crate::words::counted;

const PACKS: &str = "packs/";

pub(super) type Archive = ZipArchive<BufReader<File>>;

/// The backup at `path`; `None` if anything else is there.
pub(super) fn open(path: &Path) -> Option<Archive> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    ZipArchive::new(BufReader::new(file))
        .ok()
        .filter(|zip| zip.index_for_name(PROGRESS_FOLDER).is_some())
}

/// Backs up the whole library and all progress, or else the packs and the levels of `source`.
pub(super) fn write(path: &Path, source: Option<&Source>, store: &Store) -> Result<Exit> {
    ensure!(
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")),
        "--output writes a backup, whose name must end in .zip; for SOK, use `export > FILE`"
    );
    let packs = packs_of(&selection::library()?, source)?;
    let wanted: Option<FxHashSet<LevelId>> = source.map(|source| {
        source.levels().flat_map(|it| it.level.position()).map(|it| LevelId::of(&it)).collect()
    });
    let progress = store.back_up(|id| wanted.as_ref().is_none_or(|wanted| wanted.contains(&id)));
    let progress =
        progress.map(|(name, text)| (format!("{PROGRESS_FOLDER}{name}"), text.into_bytes()));

    let pack_count = packs.len();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_directory(PROGRESS_FOLDER, SimpleFileOptions::default())?;
    let mut held = FxHashMap::default();
    for (name, bytes) in packs.into_iter().chain(progress) {
        zip.start_file(&name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
        held.insert(file_name(&name).to_owned(), bytes);
    }
    // An earlier backup may be the only copy of what this home lacks.
    let is_covered = |mut old: Archive| {
        let members = Vec::from_iter(old.file_names().flatten().map(String::from));
        members.iter().filter(|member| !member.ends_with('/')).all(|member| {
            let both = read(&mut old, member).ok().zip(held.get(file_name(member)));
            both.is_some_and(|(old, new)| match member.strip_prefix(PROGRESS_FOLDER) {
                _ if old == *new => true,
                Some(name) => store.has_all_of(name, &old),
                None => work_in(&old).is_subset(&work_in(new)),
            })
        })
    };
    ensure!(
        fs::metadata(path).map_or(true, |old| old.len() == 0) || open(path).is_some_and(is_covered),
        "{} holds something that this backup would not: choose another name",
        path.display()
    );
    safe_write::replace(path, zip.finish()?.into_inner())
        .with_context(|| format!("cannot write {}", path.display()))?;
    let packs = counted(pack_count, "pack");
    output::remark(format_args!("Backed up {packs} and your progress to {}", path.display()));
    Ok(Exit::Success)
}

/// The name and the bytes of each pack's file. Those of the library are copied as they are.
fn packs_of(library: &Library, source: Option<&Source>) -> Result<Vec<(String, Vec<u8>)>> {
    let member = |name: &str, bytes| (format!("{PACKS}{name}.sok"), bytes);
    let copy = |name: &str| {
        let path = library.path(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(member(name, bytes))
    };
    let Some(source) = source else {
        return library.imported_names().iter().map(|name| copy(name)).collect();
    };
    let write = |pack: &Pack| match pack.origin {
        Origin::Imported => copy(&pack.name),
        // Restored under that name, it would hide the built-in pack.
        _ if library.is_built_in(&pack.name) => {
            Ok(member(&format!("{}-2", pack.name), pack.to_sok()?.into()))
        }
        _ => Ok(member(&pack.name, pack.to_sok()?.into())),
    };
    source.packs.iter().filter(|pack| pack.origin != Origin::BuiltIn).map(write).collect()
}

/// Each board in a pack's file, alone and with each of its games. One that is invalid goes by all
/// its text.
fn work_in(bytes: &[u8]) -> FxHashSet<(String, String)> {
    let mut work = FxHashSet::default();
    for level in Collection::read("", bytes).unwrap_or_default().levels {
        let board = level.position().map_or(level.to_string(), |it| it.to_string());
        let games = level.all_games().map(|game| game.text()).chain([""]);
        work.extend(games.map(|game| (board.clone(), game.to_owned())));
    }
    work
}

fn file_name(member: &str) -> &str {
    member.rsplit('/').next().unwrap_or_default()
}

/// Adds the packs of `backup` to the library and, if `as_mine`, its progress to the player's.
pub(super) fn restore(mut backup: Archive, as_mine: bool) -> Result<Exit> {
    let library = selection::library()?;
    let mut saves = Saves::open()?;
    let mut exit = Exit::Success;
    let mut report = String::new();
    let (mut namesakes, mut their_files) = (Vec::new(), Vec::new());
    let mut levels = 0;
    for member in Vec::from_iter(backup.file_names().flatten().map(String::from)) {
        let pack = member.strip_prefix(PACKS).and_then(|name| name.strip_suffix(".sok"));
        let progress = member.strip_prefix(PROGRESS_FOLDER).filter(|name| name.ends_with(".json"));
        let mut restore_member = || {
            if let Some(name) = pack {
                let bytes = read(&mut backup, &member)?;
                if library.restore(name, &bytes)? {
                    report += &format!("{name} is in your library\n");
                } else {
                    namesakes.push(Pack::new(name, Origin::Text, Collection::read(name, &bytes)?));
                    their_files.push(bytes);
                }
            } else if let Some(name) = progress.filter(|_| as_mine) {
                let bytes = read(&mut backup, &member)?;
                saves.store.restore(name, &bytes).map_err(anyhow::Error::msg)?;
                saves.pace(bytes.len());
                levels += usize::from(name.contains('/'));
            }
            anyhow::Ok(())
        };
        if let Err(error) = restore_member() {
            output::complain(format_args!("{member}: {error}"));
            exit = Exit::BadInput;
        }
    }
    // These come last, so that none takes a numbered name that another pack of the backup has.
    for (pack, bytes, imported) in izip!(&namesakes, their_files, library.import(&namesakes)) {
        // The file also has the games that the editor set aside, which no level holds.
        if let Ok(Imported::New(name)) = &imported {
            safe_write::replace(&library.path(name), bytes)?;
        }
        match imported {
            Ok(Imported::New(name) | Imported::Updated(name) | Imported::Already(name)) => {
                report += &format!("{} is in your library as {name}\n", pack.name);
            }
            Err(error) => {
                output::complain(error);
                exit = Exit::BadInput;
            }
        }
    }
    report += &match as_mine {
        true => format!("Took the progress on {} as yours\n", counted(levels, "level")),
        false => "This is a backup: to take its progress too, add --as-mine\n".to_owned(),
    };
    exit.worsen(saves.close("import"));
    Ok(exit.after(io::stdout().write_all(report.as_bytes()))?)
}

fn read(backup: &mut Archive, member: &str) -> Result<Vec<u8>> {
    let bytes = Limit::File.read(backup.by_name(member)?)?;
    ensure!(Limit::File.check(bytes.len() as u64).is_ok(), "it is past {}", Limit::File);
    Ok(bytes)
}
