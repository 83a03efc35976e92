//! Tiles and marks as pixels. Nothing here knows of terminals, or whether a level can be played.
//!
//! A [`Scene`] says what there is to see, a [`Window`] which part of it and how large. A
//! [`Painter`] draws that in real pixels, and [`Canvas::of`] in the few that half blocks have. Both
//! use [`Ink`]s, which a [`Theme`] turns into colours.

mod art;
mod canvas;
mod file;
mod image;
mod palette;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;
mod tiles;

pub use art::Painter;
pub use canvas::Canvas;
pub use file::{Card, Print, Sheet};
pub use image::{Image, Indexed, Rgb};
pub use palette::{Ink, Theme};
pub use scene::{Figure, Label, Overlay, Scene, Slide};
pub use tiles::{Extent, Tiles, Window};
