//! What the names of files say: their kind, their order, and which belong together.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// `cave.xsb` for `cave.xsb.gz`.
pub(super) fn unpacked(path: &Path) -> PathBuf {
    if has_extension(path, "gz") { path.with_extension("") } else { path.to_owned() }
}

pub(super) fn is_solutions(path: &Path) -> bool {
    has_extension(&unpacked(path), "sol")
}

/// The file that holds the solutions of the level file `path`, if there is one.
pub(super) fn solutions_beside(path: &Path) -> Option<PathBuf> {
    let names = ["sol", "SOL", "sol.gz"].map(|end| unpacked(path).with_extension(end));
    names.into_iter().find(|beside| !is_solutions(path) && beside.is_file())
}

pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// `2` comes before `10`, and case counts only between names that are otherwise equal.
pub(super) fn natural_order(a: &Path, b: &Path) -> Ordering {
    let parts = a.iter().zip(b).map(|(a, b)| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    parts.into_iter().find(|order| order.is_ne()).unwrap_or_else(|| a.cmp(b))
}
