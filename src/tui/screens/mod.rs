//! The screens. One that has keys of its own is listed in [`ALL`].

mod browser;
pub mod commands;
mod editor;
mod ending;
pub mod help;
mod lines;
mod plan;
mod play;
mod practice;
mod reverse;
mod review;
mod solutions;
mod why;

use super::screen::{Entry, Screen};

/// Under each of its headings, the help lists keys in this order.
#[rustfmt::skip]
pub const ALL: &[Entry] = &[
    editor::ENTRY,
    browser::ENTRY,
    play::ENTRY,
    why::ENTRY,
    plan::ENTRY,
    review::ENTRY,
    practice::ENTRY,
    lines::ENTRY,
    solutions::ENTRY,
    reverse::ENTRY,
];

/// The screen that lies under all others.
pub fn bottom() -> Box<dyn Screen> {
    Box::<play::PlayScreen>::default()
}
