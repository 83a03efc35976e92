//! Replacing a file so that neither a kill nor a full disk can tear it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path};

/// How many may be writing in a folder at once.
#[derive(Clone, Copy)]
pub enum Writers {
    /// A lock keeps the others out. Every draft can then have one name, so kills leave no heap.
    One,
    Many,
}

/// Gives `path` this text all at once, or leaves it as it was. A link stays a link.
pub fn replace(path: &Path, text: &str, writers: Writers) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut names = tempfile::Builder::new();
    let draft = match writers {
        Writers::One => names.prefix(".draft").rand_bytes(0).make_in(folder, |it| File::create(it)),
        Writers::Many => names.prefix(".draft-").make_in(folder, |it| File::create_new(it)),
    }?;
    draft.as_file().write_all(text.as_bytes())?;
    // Some file systems have no permissions to set.
    _ = permissions.map(|permissions| draft.as_file().set_permissions(permissions));
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
