//! The packs that one SOURCE holds, with their levels numbered straight through.

use super::error::OpenError;
use super::pack::Pack;
use crate::formats::Level;

/// What was found in a file, a folder, an archive or the library.
#[derive(Debug, Default)]
pub struct Source {
    /// The packs, in order.
    pub packs: Vec<Pack>,
    /// The files that could not be read. They cost none of the others.
    pub problems: Vec<OpenError>,
}

/// A level in its place.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Counted from 1, straight through the packs.
    pub number: usize,
    /// The pack that holds it.
    pub pack: &'a Pack,
    /// The level itself.
    pub level: &'a Level,
}

impl Source {
    /// Every level in order.
    pub fn levels(&self) -> impl Iterator<Item = Entry<'_>> {
        let levels =
            self.packs.iter().flat_map(|pack| pack.levels.iter().map(move |level| (pack, level)));
        (1..).zip(levels).map(|(number, (pack, level))| Entry { number, pack, level })
    }
}

impl From<Pack> for Source {
    fn from(pack: Pack) -> Self {
        Self { packs: vec![pack], problems: Vec::new() }
    }
}
