//! `sokoban import` and `sokoban remove`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::{Exit, args, output, selection};
use crate::library::{Imported, Origin};
use crate::words::counted;

pub(super) fn import(path: &Path) -> Result<Exit> {
    let library = selection::library()?;
    let (source, mut exit) = selection::open(path)?;
    for entry in source.levels() {
        if let Err(error) = entry.level.position() {
            output::complain(format_args!("level {}: {error}", entry.number));
            exit = Exit::BadInput;
        }
    }
    // Nothing is printed until all is in, so that a closed pipe cannot stop the import halfway.
    let mut report = String::new();
    for pack in &source.packs {
        let imported = match pack.origin {
            Origin::BuiltIn | Origin::Imported => Ok(Imported::Already(pack.name.clone())),
            Origin::Path(_) | Origin::Text => library.import(pack),
        };
        match imported {
            Ok(Imported::Already(name)) => {
                report += &format!("{name} is in your library already\n")
            }
            Ok(Imported::New(name)) => {
                if name != pack.name {
                    output::warn(format_args!("other levels have the name {}", pack.name));
                }
                let levels = counted(pack.levels.len(), "level");
                let escape = if args::is_command(&name) { "-- " } else { "" };
                report +=
                    &format!("Imported {levels} as {name}; to play: sokoban {escape}{name}\n");
            }
            Err(error) => {
                output::complain(error);
                exit = Exit::BadInput;
            }
        }
    }
    io::stdout().write_all(report.as_bytes())?;
    Ok(exit)
}

pub(super) fn remove(name: &str) -> Result<Exit> {
    let name = selection::library()?.remove(name)?;
    writeln!(io::stdout(), "Removed {name}; your progress in it is kept")?;
    Ok(Exit::Success)
}
