//! The screens, one folder each. A new one needs only its place in [`ALL`].

mod browser;
mod help;
mod lines;
mod play;
mod reverse;
mod review;
mod solutions;

use super::screen::{Entry, Screen};

/// Under each of its headings, the help lists keys in this order.
#[rustfmt::skip]
pub const ALL: &[Entry] = &[
    browser::ENTRY,
    play::ENTRY,
    review::ENTRY,
    lines::ENTRY,
    solutions::ENTRY,
    reverse::ENTRY,
    help::ENTRY,
];

/// The screen that lies under all others.
pub fn bottom() -> Box<dyn Screen> {
    Box::<play::PlayScreen>::default()
}
