//! `sokoban edit`: opens a level in the editor.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;

use crate::cli::selection;
use crate::formats::Level;
use crate::library::{Document, Home, Library, OpenError, Origin};
use crate::session::Editor;
use crate::tui::{self, Start};

/// Draw a level, and see its par as you go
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
    let (document, model) = match (file, level) {
        (None, None) => (library.own_pack(), None),
        (None, &Some(number)) => find(&library, &library.own_pack().path, number)?,
        (Some(path), number) => find(&library, path, number.unwrap_or(1))?,
    };
    let editor = Editor::open(document, model, &library)?;
    tui::run(&home, Start::Edit(editor.into())).map(ExitCode::from)
}

/// Where level `number` of `path` is saved. If that is not where it stands, the level too.
fn find(library: &Library, path: &Path, number: usize) -> Result<(Document, Option<Level>)> {
    let is_blank = fs::read_to_string(path).is_ok_and(|text| text.trim().is_empty());
    let source = match library.open(path) {
        Ok(source) => source,
        // A word that is nearly a pack's name is more likely a slip than the name of a new file.
        Err(error @ OpenError::Unknown { nearest: Some(_), .. }) if path.extension().is_none() => {
            bail!(error)
        }
        Err(error) if path == Path::new("-") || path.exists() && !is_blank => bail!(error),
        Err(_) => {
            ensure!(number == 1, "there is no level {number}: {} has none yet", path.display());
            return Ok((Document::new(path), None));
        }
    };
    let is_added = number == source.levels().count() + 1;
    let entry = selection::one(&source, number - usize::from(is_added))?;
    let before = source.levels().take_while(|other| !std::ptr::eq(other.pack, entry.pack)).count();
    let at = |path: &Path| Document::of(path, entry.pack.clone(), number - 1 - before);
    Ok(match entry.pack.origin {
        Origin::Path(_) => (at(path), None),
        Origin::Imported => (at(&library.path(&entry.pack.name)), None),
        Origin::BuiltIn | Origin::Text => {
            (library.own_pack(), (!is_added).then(|| entry.level.clone()))
        }
    })
}
