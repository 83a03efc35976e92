//! Pictures as files: a PNG, or a GIF that is written frame by frame.

use std::io::{self, Write};

use super::canvas::Canvas;
use super::palette::Ink;
use super::scene::Scene;
use super::tiles::Extent;
use super::window::Window;
use crate::rules::Frame;
use crate::store::ThemeName;

/// The side of the most detailed sprites.
const SIDE: u16 = 12;
/// The most pixels along a side of a picture.
const MOST_PIXELS: u32 = 4096;

/// The size and colours of a picture.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    whole: Window,
    /// How many pixels of the file go to the side of one of a sprite.
    scale: u16,
    theme: ThemeName,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("at scale {scale} a side has {pixels} pixels, which is past the limit of {MOST_PIXELS}")]
pub struct TooLarge {
    scale: u16,
    pixels: u32,
}

impl Print {
    /// Without a `scale` it is 3, or less where the limit asks for that.
    pub fn new(extent: Extent, scale: Option<u16>, theme: ThemeName) -> Result<Self, TooLarge> {
        let (columns, rows) = extent.drawn();
        let longer = u32::from(columns.max(rows) * SIDE);
        let scale = scale.unwrap_or((MOST_PIXELS / longer).clamp(1, 3) as u16);
        let pixels = longer * u32::from(scale);
        if pixels > MOST_PIXELS {
            return Err(TooLarge { scale, pixels });
        }
        let (width, height) = ((columns * SIDE).into(), (rows * SIDE).into());
        let whole = Window { extent, side: SIDE.into(), left: 0, top: 0, width, height };
        Ok(Self { whole, scale, theme })
    }

    pub fn write_png(self, scene: &Scene, out: impl Write) -> io::Result<()> {
        let (width, height) = (self.scaled(self.whole.width), self.scaled(self.whole.height));
        let mut encoder = png::Encoder::new(out, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels(scene, self.whole))?;
        Ok(writer.finish()?)
    }

    fn scaled(self, length: i32) -> u16 {
        length as u16 * self.scale
    }

    /// Red, green and blue of each ink in turn.
    fn palette(self) -> Vec<u8> {
        let channels = |ink: Ink| ink.rgb(self.theme).to_be_bytes().into_iter().skip(1);
        Ink::all().flat_map(channels).collect()
    }

    /// The place in the palette of each pixel of `window`, row by row.
    fn pixels(self, scene: &Scene, window: Window) -> Vec<u8> {
        let (canvas, scale) = (Canvas::of(scene, window), usize::from(self.scale));
        let row = |y| {
            let pixel = |x| std::iter::repeat_n(canvas.pixel(x, y) as u8, scale);
            Vec::from_iter((0..window.width).flat_map(pixel)).repeat(scale)
        };
        (0..window.height).flat_map(row).collect()
    }
}

/// A GIF that plays for ever. It keeps no frame that it has written.
pub struct Film<W: Write> {
    print: Print,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Film<W> {
    pub fn new(print: Print, out: W) -> io::Result<Self> {
        let (width, height) = (print.scaled(print.whole.width), print.scaled(print.whole.height));
        let mut encoder =
            gif::Encoder::new(out, width, height, &print.palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { print, encoder })
    }

    /// Shows `scene` for so many `hundredths` of a second. If only some squares have `changed`,
    /// the frame holds only those.
    pub fn show(
        &mut self,
        scene: &Scene,
        changed: Option<Frame>,
        hundredths: u16,
    ) -> io::Result<()> {
        let (print, whole) = (self.print, self.print.whole);
        let window = changed.map_or(whole, |Frame { corner, width, height }| {
            let (left, top) = whole.corner(corner);
            Window {
                left,
                top,
                width: (width * SIDE).into(),
                height: (height * SIDE).into(),
                ..whole
            }
        });
        let frame = gif::Frame {
            delay: hundredths,
            left: print.scaled(window.left),
            top: print.scaled(window.top),
            width: print.scaled(window.width),
            height: print.scaled(window.height),
            buffer: print.pixels(scene, window).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}
