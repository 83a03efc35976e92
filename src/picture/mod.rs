//! Tiles and marks as pixels. Nothing here knows of terminals, or whether a level can be played.
//!
//! A [`Scene`] says what there is to see, a [`Window`] which part of it and how large, and
//! [`Canvas::of`] paints that in [`Ink`]s, which a theme turns into colours.

mod canvas;
mod file;
mod palette;
mod replay;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;
mod tiles;
mod window;

pub use canvas::Canvas;
pub use file::Print;
pub use palette::Ink;
pub use replay::write_gif;
pub use scene::{Figure, Marks, Scene, Slide};
pub use tiles::{Extent, Tiles};
pub use window::Window;
