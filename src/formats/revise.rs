//! Changing one level of a file, so that the others read as they did.

use std::ops::Range;

use super::collection::Collection;
use super::drawing::Drawing;
use super::level::Level;
use super::write::{self, STAND_IN_NOTE};
use super::{encoding, lines, sections};
use crate::rules::Setup;

impl Level {
    /// A level of these pieces, which need not be valid.
    pub(crate) fn unfinished(setup: &Setup) -> Self {
        let mut rows = vec![vec![b' '; setup.width.into()]; setup.height.into()];
        let pieces = [
            (&setup.walls, b"##"),
            (&setup.goals, b".."),
            (&setup.boxes, b"$*"),
            (&setup.players, b"@+"),
        ];
        for (squares, [on_floor, on_goal]) in pieces {
            for square in squares {
                let sign = &mut rows[usize::from(square.row)][usize::from(square.column)];
                *sign = if *sign == b'.' { *on_goal } else { *on_floor };
            }
        }
        // A blank line would end the board.
        let rows = rows.iter().map(|row| match row.trim_ascii_end() {
            [] => b"-",
            signs => signs,
        });
        Self::of_signs(&String::from_utf8_lossy(&Vec::from_iter(rows).join(&b'\n')))
    }

    /// `text` as rows of signs, whatever they hold.
    pub(crate) fn of_signs(text: &str) -> Self {
        let text = encoding::decode(text.as_bytes());
        Self::drawn(&Default::default(), 1, Drawing::Signs(text.trim_matches('\n').into()))
    }

    /// The pieces, valid or not, and the notes. A board that could be written only as a note, under
    /// one that stands in for it, is taken out of the notes again.
    pub(crate) fn unchecked(&self) -> Option<(Setup, &str)> {
        let noted = self.notes.rsplit_once(STAND_IN_NOTE).filter(|_| self.position().is_err());
        let recovered = noted.and_then(|(notes, rest)| {
            let rows = rest.split_once('\n').map_or("", |(_, rows)| rows);
            Some((Drawing::Signs(rows.into()).setup().ok()?, notes.trim_end()))
        });
        recovered.or_else(|| Some((self.drawing.setup().ok()?, &self.notes)))
    }

    fn says_the_same(&self, other: &Self) -> bool {
        (&self.title, &self.author, &self.notes, &self.games)
            == (&other.title, &other.author, &other.notes, &other.games)
    }
}

impl Collection {
    /// The new text of the file that holds `original`, whose levels are now these, with the one at
    /// `index` changed or added. `None` if the file's format is not one that we write, or if one of
    /// the other levels would not read back as it is.
    pub(crate) fn revised(&self, original: &[u8], index: usize) -> Option<String> {
        let old = encoding::decode(original);
        let lines = lines::split(&old);
        let sections = sections::find(&lines);
        let is_signs = |section: &sections::Section| matches!(section.drawing, Drawing::Signs(_));
        let is_ours =
            old.trim().is_empty() || !sections.is_empty() && sections.iter().all(is_signs);
        if !is_ours {
            return None;
        }
        let numbers =
            |Range { start, end }: Range<usize>| lines[start].number - 1..lines[end - 1].number;
        let place = sections.get(index).map(|section| numbers(section.lines.clone()));
        let spliced = place.and_then(|place| self.spliced(&old, place, index));
        // What `::` hides from the reader belongs to no level.
        let hidden = old.split_inclusive('\n').filter(|line| line.trim_start().starts_with("::"));
        let anew = || {
            String::from_iter(hidden.map(|line| format!("{}\n", line.trim_end())))
                + &self.to_string()
        };
        let text =
            spliced.or_else(|| Some(anew()).filter(|text| self.reads_back(text, Some(index))))?;
        let has_returns = original.windows(2).any(|pair| pair == b"\r\n");
        Some(if has_returns { text.replace('\n', "\r\n") } else { text })
    }

    /// `old` with a new board on the lines of `place`, if that is all the change that is needed.
    fn spliced(&self, old: &str, place: Range<u32>, index: usize) -> Option<String> {
        let board = write::rows(&self.levels[index].drawing).ok()? + "\n";
        let lines = Vec::from_iter(old.split_inclusive('\n'));
        let (before, after) = (&lines[..place.start as usize], &lines[place.end as usize..]);
        Some([before, &[&board], after].concat().concat())
            .filter(|text| self.reads_back(text, None))
    }

    /// Whether `text` has these boards and, but for the level at `spared`, says the same of each.
    fn reads_back(&self, text: &str, spared: Option<usize>) -> bool {
        let Ok(read) = Self::read("", text.as_bytes()) else { return false };
        let is_kept = |(index, (new, old)): (usize, (&Level, &Level))| {
            Some(index) == spared || new.says_the_same(old) && same_board(new, old)
        };
        read.levels.len() == self.levels.len()
            && read.levels.iter().zip(&self.levels).enumerate().all(is_kept)
    }
}

fn same_board(one: &Level, other: &Level) -> bool {
    one.drawing.setup().ok() == other.drawing.setup().ok()
}
