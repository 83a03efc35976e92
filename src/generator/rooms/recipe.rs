//! What each difficulty asks of a room.

use std::ops::RangeInclusive;

use crate::generator::difficulty::Difficulty;

/// The ranges from which a level's blueprint is drawn, and the work that it may take.
pub struct Recipe {
    /// One is drawn, so a count that is listed twice is twice as common.
    pub boxes: &'static [u32],
    /// Of the floor, without the outer walls.
    pub width: RangeInclusive<u16>,
    pub height: RangeInclusive<u16>,
    /// A winner with fewer pushes is thrown away, and the work begins again.
    pub least_par: u32,
    /// Length is rewarded up to here and no further.
    pub wanted_par: u32,
    /// A ceiling keeps levels from scoring by length, and drawing it varies their length.
    pub most_par: RangeInclusive<u32>,
    /// Rooms with more solvable positions are given up: they are loose, and slow to judge.
    pub table_size: usize,
    /// Positions to examine for one level. Never time, which would differ between machines.
    pub work: usize,
}

impl Recipe {
    pub const fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self {
                boxes: &[2, 3, 3],
                width: 6..=8,
                height: 5..=6,
                least_par: 10,
                wanted_par: 14,
                most_par: 12..=24,
                table_size: 2_000,
                // With more, rooms this small all evolve into the same few levels.
                work: 50_000,
            },
            Difficulty::Medium => Self {
                boxes: &[3, 4],
                width: 6..=9,
                height: 5..=7,
                least_par: 20,
                wanted_par: 29,
                most_par: 30..=44,
                table_size: 4_000,
                work: 3_000_000,
            },
            Difficulty::Hard => Self {
                boxes: &[4, 4, 5, 5, 5, 6, 6, 7],
                width: 7..=9,
                height: 6..=8,
                least_par: 30,
                wanted_par: 47,
                most_par: 48..=80,
                table_size: 8_000,
                work: 6_000_000,
            },
        }
    }
}
