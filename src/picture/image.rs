//! A finished picture, and its colours cut down to a palette.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tiny_skia::{Color, Pixmap};

use super::art::Pen;
use super::palette::Theme;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// No pixel of it is see-through.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(Pixmap);

/// An image of at most 256 colours.
pub struct Indexed {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<Rgb>,
    /// The place in the palette of each pixel, row by row.
    pub pixels: Vec<u8>,
}

impl Image {
    /// It has at least one pixel.
    pub fn new(width: u32, height: u32, [red, green, blue]: Rgb) -> Self {
        let mut pixmap =
            Pixmap::new(width.max(1), height.max(1)).expect("a picture fits in memory");
        pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        Self(pixmap)
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Red, green, blue and a fourth byte of each pixel in a row.
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.width() as usize;
        &self.0.data().as_chunks().0[y as usize * width..][..width]
    }

    pub fn pixels(&self) -> impl Iterator<Item = Rgb> {
        self.0.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue])
    }

    /// The part with this top left pixel and size, which must lie within the image.
    pub fn cut(&self, (left, top): (u32, u32), (width, height): (u32, u32)) -> Self {
        let mut part = Self::new(width, height, [0; 3]);
        for (y, row) in (top..).zip(part.0.data_mut().chunks_mut(4 * width as usize)) {
            row.copy_from_slice(self.row(y)[left as usize..][..width as usize].as_flattened());
        }
        part
    }

    pub(super) fn pen(&mut self, theme: Theme, side: i32) -> Pen<'_> {
        Pen::new(&mut self.0, theme, side)
    }

    pub(super) fn paste(&mut self, image: &Self, corner: (i32, i32)) {
        self.lay(&image.0, corner);
    }

    /// Lays `stamp` over the image. tiny-skia's own way allows for scaling, and is much slower.
    pub(super) fn lay(&mut self, stamp: &Pixmap, (left, top): (i32, i32)) {
        let (width, height) = (self.width() as i32, self.height() as i32);
        let columns = left.max(0)..(left + stamp.width() as i32).min(width);
        let below = self.0.data_mut().as_chunks_mut::<4>().0;
        let rows =
            (top..height).zip(stamp.data().as_chunks::<4>().0.chunks(stamp.width() as usize));
        for (y, row) in rows.filter(|(y, _)| *y >= 0 && !columns.is_empty()) {
            let below = &mut below[(y * width + columns.start) as usize..][..columns.len()];
            for (below, above) in below.iter_mut().zip(&row[(columns.start - left) as usize..]) {
                let through = u16::from(u8::MAX - above[3]);
                for (below, above) in below.iter_mut().zip(above) {
                    *below =
                        above.saturating_add(((u16::from(*below) * through + 127) / 255) as u8);
                }
            }
        }
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width(), self.height());
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels().collect_vec().as_flattened())?;
        Ok(writer.finish()?)
    }

    /// Colours that fill areas stay exact, so that parts which are cut down one by one still join.
    /// The rest are blends along edges, and each takes a near colour if there is one.
    pub fn indexed(&self) -> Indexed {
        /// So many equal pixels in a row are an area.
        const AREA: usize = 5;
        /// The squared distance up to which a blend is near.
        const NEAR: u32 = 500;

        let runs = self.pixels().dedup_with_count().collect_vec();
        let mut counts = FxHashMap::<Rgb, (bool, usize)>::default();
        for &(length, colour) in &runs {
            let (is_area, count) = counts.entry(colour).or_default();
            *is_area |= length >= AREA;
            *count += length;
        }
        let mut palette = Vec::<Rgb>::new();
        let mut places = FxHashMap::default();
        for (colour, (is_area, _)) in counts.into_iter().sorted_by_key(|it| Reverse((it.1, it.0))) {
            let distances = palette.iter().map(|&other| distance(colour, other));
            let place = match distances.enumerate().min_by_key(|it| it.1) {
                Some((place, _)) if palette.len() == 256 => place,
                Some((place, distance)) if distance <= NEAR && !is_area => place,
                _ => {
                    palette.push(colour);
                    palette.len() - 1
                }
            };
            places.insert(colour, place as u8);
        }
        let mut pixels = Vec::new();
        for (length, colour) in runs {
            pixels.resize(pixels.len() + length, places[&colour]);
        }
        Indexed { width: self.width(), height: self.height(), palette, pixels }
    }
}

impl Indexed {
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}
