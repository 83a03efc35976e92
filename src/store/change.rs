//! What a game changes in its saved files.

use std::mem;
use std::path::Path;

use super::disk::Lock;
use super::folder::Folder;
use super::format::{Album, Attempt, Kept, NamedGame, Place, Shelf};
use super::results::{Reached, Results};
use super::trouble::Trouble;
use crate::game::Record;
use crate::rules::{Position, Pushes};

/// A change to one file. It names only what changed, so that it merges with another game's.
pub enum Change {
    Record(Position, Record),
    Par(Position, Pushes),
    Results(Results),
    /// The solution that goes, and the best of those that stay.
    DropResult(Reached, Option<Results>),
    ClearResults,
    Lines(Box<NamedGame>),
    ClearLines,
    AddSolutions(Position, Vec<Reached>),
    DropSolution(Reached),
    ClearSolutions,
    Place(Place),
    Keep(String, Vec<Kept>),
}

impl Change {
    /// Whether `older`, a change to the same file, need not be written if this one is.
    pub fn replaces(&self, older: &Self) -> bool {
        mem::discriminant(self) == mem::discriminant(older)
            && matches!(self, Self::Record(..) | Self::Par(..) | Self::Lines(_) | Self::Place(_))
    }

    pub fn apply(&self, folder: &Folder, lock: &Lock, file: &Path) -> Result<(), Trouble> {
        let or_new = |old: Option<Attempt>, start| old.unwrap_or_else(|| Attempt::new(start));
        match self {
            Self::Record(start, record) => folder.update(lock, file, |old| {
                Some(Attempt { record: record.clone(), ..or_new(old, start) })
            }),
            Self::Par(start, par) => folder
                .update(lock, file, |old| Some(Attempt { par: Some(*par), ..or_new(old, start) })),
            Self::Results(new) => {
                folder.update(lock, file, |old| Some(new.clone().merged_into(old)))
            }
            Self::ClearResults => folder.update(lock, file, |_: Option<Results>| None),
            Self::DropResult(gone, rest) => folder.update(lock, file, |old: Option<Results>| {
                let Some(old) = old else { return rest.clone() };
                let all = old.reached().chain(rest.iter().flat_map(Results::reached));
                Results::best_of(&old.start, &old.name, all.filter(|it| it != gone).collect())
            }),
            Self::Lines(new) => folder.update(lock, file, |old: Option<NamedGame>| {
                let mut new = NamedGame::clone(new);
                if let Some(old) = old {
                    new.game.absorb(&old.game);
                }
                Some(new).filter(|new| !new.game.is_blank())
            }),
            Self::ClearLines => folder.update(lock, file, |_: Option<NamedGame>| None),
            Self::AddSolutions(start, new) => folder.update(lock, file, |old: Option<Album>| {
                let known = old.map(|old| old.solutions).unwrap_or_default();
                Some(Album { start: start.clone(), solutions: Reached::union(known, new.clone()) })
            }),
            Self::DropSolution(gone) => folder.update(lock, file, |old: Option<Album>| {
                let mut album = old?;
                album.solutions.retain(|reached| reached != gone);
                Some(album).filter(|album| !album.solutions.is_empty())
            }),
            Self::ClearSolutions => folder.update(lock, file, |_: Option<Album>| None),
            Self::Place(place) => folder.update(lock, file, |_| Some(place.clone())),
            Self::Keep(series, levels) => folder.update(lock, file, |old: Option<Shelf>| {
                let mut shelf = old.unwrap_or_default();
                shelf.add(series, levels);
                Some(shelf)
            }),
        }
    }
}
