//! `sokoban edit`: opens a level in the editor.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;

use crate::cli::selection;
use crate::library::{Document, Home, Library, OWN_PACK, OpenError, Origin};
use crate::session::{Editor, Opening};
use crate::tui::{self, Start};

/// Draw levels and arrange a collection, and see each par as you go
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban edit                          a new level, for your own pack
  sokoban edit levels.sok --level 3     a level of a file
  sokoban edit first-steps --level 5    a copy of a built-in level")]
pub struct Edit {
    /// A level file, which need not exist yet, or a pack's name [default: your own pack]
    file: Option<PathBuf>,
    /// The level to edit, counted from 1; one past the last adds a level
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<usize>,
}

pub fn run(Edit { file, level }: &Edit) -> Result<ExitCode> {
    let home = Home::find()?;
    let library = Library::new(&home);
    let (document, opening) = match file {
        Some(path) if !is_own_pack(path) => find(&library, path, level.unwrap_or(1))?,
        _ => {
            let document = library.own_pack();
            let count = document.saved.items.len();
            let number = level.unwrap_or(if file.is_some() { 1 } else { count + 1 });
            let opening = opening(number, count)?;
            (document, opening)
        }
    };
    let editor = Editor::open(document, opening, &library)?;
    tui::run(&home, Start::Edit(editor.into())).map(ExitCode::from)
}

/// The player's own pack has its name even before it has a level.
fn is_own_pack(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case(OWN_PACK) && !path.is_file()
}

/// Level `number` of `count`. One past the last is a new level.
fn opening(number: usize, count: usize) -> Result<Opening> {
    let last = count + 1;
    ensure!(
        (1..=last).contains(&number),
        "there is no level {number}: there {}, and --level {last} adds one",
        match count {
            0 => "is none yet".into(),
            1 => "is only 1".into(),
            _ => format!("are {count}"),
        }
    );
    Ok(if number == last { Opening::Blank } else { Opening::Level(number - 1) })
}

/// Where level `number` of `path` is saved, and what to open there.
fn find(library: &Library, path: &Path, number: usize) -> Result<(Document, Opening)> {
    let is_blank = || fs::read_to_string(path).is_ok_and(|text| text.trim().is_empty());
    let source = match library.open(path) {
        Ok(source) => source,
        // A word that is nearly a pack's name is more likely a slip than the name of a new file.
        Err(error @ OpenError::Unknown { nearest: Some(_), .. }) if path.extension().is_none() => {
            bail!(error)
        }
        Err(error) if path == Path::new("-") || path.exists() && !is_blank() => bail!(error),
        Err(_) => {
            ensure!(number == 1, "there is no level {number}: {} has none yet", path.display());
            return Ok((Document::open(path), Opening::Blank));
        }
    };
    let is_added = number == source.levels().count() + 1;
    let entry = selection::one(&source, number - usize::from(is_added))?;
    let pack = entry.pack;
    let before = source.levels().take_while(|other| !std::ptr::eq(other.pack, pack)).count();
    let here = opening(number - before, pack.levels.len())?;
    Ok(match pack.origin {
        Origin::Path(_) => (Document::of(path, pack), here),
        Origin::Imported if pack.name == OWN_PACK => (library.own_pack(), here),
        Origin::Imported => (Document::of(&library.path(&pack.name), pack), here),
        _ if is_added => (library.own_pack(), Opening::Blank),
        _ => (library.own_pack(), Opening::Copy(entry.level.clone().into())),
    })
}
