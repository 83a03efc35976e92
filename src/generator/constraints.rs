//! What a caller may ask of levels beyond their style, and how that bends each style's recipe.

use std::ops::RangeInclusive;

use super::kind::Style;
use crate::words::counted;

/// Judging a design takes a time that doubles with each box.
const MOST_BOXES: u32 = 12;
/// A level with constraints is given up after so many attempts.
const MOST_ATTEMPTS: u32 = 12;
/// The positions that one attempt may examine, however many have failed before it.
const MOST_WORK: usize = 3_000_000;

/// What generated levels must keep to. Whatever is left open follows their difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraints {
    /// The greatest width and height, walls included.
    pub size: Option<(u16, u16)>,
    /// The number of boxes.
    pub boxes: Option<u32>,
    /// The least and the greatest par.
    pub par: Option<(u32, u32)>,
}

/// Why the generator takes no such [`Constraints`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConstraintError(String);

impl Constraints {
    /// Refuses what can be told without trying.
    pub(super) fn check(self, style: Style) -> Result<(), ConstraintError> {
        let (width, height) = self.floor_size();
        let (least_width, least_height) = match style {
            Style::Rooms if width >= 3 => (3, 1),
            Style::Rooms => (1, 3),
            Style::Maze | Style::Pattern => (3, 3),
            Style::Depot => (8, 5),
        };
        let boxes = self.boxes.unwrap_or(1);
        let fault = if !(1..=MOST_BOXES).contains(&boxes) {
            format!("a generated level has 1 to {MOST_BOXES} boxes")
        } else if style == Style::Maze && boxes != 1 {
            "a maze has one box".to_owned()
        } else if style == Style::Depot && self.boxes.is_some_and(|it| matches!(it, 1 | 7 | 11)) {
            "a depot's goals form a block, so it cannot have 1, 7 or 11 boxes".to_owned()
        } else if width < least_width || height < least_height {
            let (width, height) = (least_width + 2, least_height + 2);
            format!("the style {style} needs a size of at least {width}x{height}, walls included")
        } else if u32::from(width) * u32::from(height) < boxes + 2 {
            let boxes = counted(boxes as usize, "box");
            format!("{width}x{height} squares inside the walls leave no room to push {boxes}")
        } else if self.par.is_some_and(|(least, most)| least > most || most == 0) {
            "a range of par goes from the lower number to the higher, and past 0".to_owned()
        } else {
            return Ok(());
        };
        Err(ConstraintError(fault))
    }

    /// The attempts at one level. Without constraints they have no end, since most succeed.
    pub(super) fn attempts(self) -> impl Iterator<Item = Attempt> {
        let count = if self == Self::default() { u32::MAX } else { MOST_ATTEMPTS };
        (0..count).map(move |number| Attempt { constraints: self, number })
    }

    fn floor_size(self) -> (u16, u16) {
        let (width, height) = self.size.unwrap_or((u16::MAX, u16::MAX));
        (width.saturating_sub(2), height.saturating_sub(2))
    }
}

/// One attempt at a level. Each method takes a figure of a recipe, and fits it to the constraints.
#[derive(Clone, Copy, Default)]
pub struct Attempt {
    constraints: Constraints,
    /// How many came before it.
    number: u32,
}

impl Attempt {
    pub fn floor_size(self, (width, height): (u16, u16)) -> (u16, u16) {
        let (most_width, most_height) = self.constraints.floor_size();
        (width.min(most_width), height.min(most_height))
    }

    pub fn asked_boxes(self) -> Option<u32> {
        self.constraints.boxes
    }

    /// A small floor of `area` squares gets fewer boxes than usual.
    pub fn boxes(self, usual: u32, area: u32) -> u32 {
        self.constraints.boxes.unwrap_or(usual.min(area / 6).max(1))
    }

    /// The pars to accept. Where other constraints put the usual ones out of reach, each failure
    /// lets shorter levels in.
    pub fn pars(self, usual: RangeInclusive<u32>) -> RangeInclusive<u32> {
        match self.constraints.par {
            Some((least, most)) => least.max(1)..=most,
            None if self.is_free() => usual,
            None => (usual.start() >> (self.number / 2)).max(1)..=*usual.end(),
        }
    }

    /// The pars that evolution should stop at: the usual ones, or else the first of those asked for.
    pub fn ceilings(self, usual: RangeInclusive<u32>) -> RangeInclusive<u32> {
        let Some((least, most)) = self.constraints.par else { return usual };
        least.max(1)..=most.min(least.saturating_add(usual.end() - usual.start()))
    }

    /// The length to reward, which is at least the par that was asked for.
    pub fn wanted_par(self, usual: u32) -> u32 {
        self.constraints
            .par
            .map_or(usual, |(least, most)| least.saturating_add(usual / 2).min(most))
    }

    /// The positions that a table may hold, which more boxes need more of.
    pub fn table_size(self, usual: usize) -> usize {
        usual.max(1_000 * self.constraints.boxes.unwrap_or(0) as usize)
    }

    /// The positions to examine. Failures raise that, and a small floor of `area` squares lowers it,
    /// as its designs would all evolve into the same few.
    pub fn work(self, usual: usize, area: u32) -> usize {
        if self.is_free() {
            return usual;
        }
        let raised = (usual << (self.number / 2)).min(MOST_WORK.max(usual));
        raised.min(10 * (area as usize).pow(3))
    }

    fn is_free(self) -> bool {
        self.constraints == Constraints::default()
    }
}
