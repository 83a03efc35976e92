//! Pictures as files: a PNG of a position or of a whole collection, and a GIF of moves.

use std::io::{self, Write};

use super::art::{Painter, text_width};
use super::image::{Image, Indexed};
use super::palette::{Ink, Theme};
use super::scene::Scene;
use super::tiles::{Extent, Window};
use crate::rules::{Frame, Move};

/// The side of a square at scale 1.
const SIDE: u32 = 12;
/// The most pixels along a side of a picture.
const MOST_PIXELS: u32 = 4096;

/// How long a GIF shows the start, each move and the end, in hundredths of a second.
const START: u16 = 80;
const MOVE: u16 = 12;
const END: u16 = 250;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error(
        "at scale {scale} a side has {pixels} pixels, which is past the limit of {MOST_PIXELS}"
    )]
    Scale { scale: u32, pixels: u64 },
    #[error("{0} levels are too many for a sheet, which has at most {MOST_PIXELS} pixels a side")]
    Sheet(usize),
}

/// The size and colours of a picture of one level.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    whole: Window,
    theme: Theme,
}

impl Print {
    /// Without a `scale` it is 3, or less where the limit asks for that.
    pub fn new(extent: Extent, scale: Option<u16>, theme: Theme) -> Result<Self, TooLarge> {
        let (columns, rows) = extent.drawn();
        let longer = u32::from(columns.max(rows)) * SIDE;
        let scale = scale.map_or((MOST_PIXELS / longer).clamp(1, 3), u32::from);
        let pixels = u64::from(longer) * u64::from(scale);
        if pixels > MOST_PIXELS.into() {
            return Err(TooLarge::Scale { scale, pixels });
        }
        Ok(Self { whole: Window::whole(extent, (SIDE * scale) as i32), theme })
    }

    pub fn write_png(self, scene: &Scene, out: impl Write) -> io::Result<()> {
        painter(self.theme).paint(scene, self.whole).write_png(out)
    }

    /// Writes a GIF that plays for ever: `scene`, and then each of `moves`, which must be legal there.
    pub fn write_gif(self, mut scene: Scene, moves: &[Move], out: impl Write) -> io::Result<()> {
        let (width, height) = (self.whole.width as u16, self.whole.height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut painter = painter(self.theme);
        let mut show = |scene: &Scene, window: Window, delay| {
            let Indexed { palette, pixels, .. } = painter.paint(scene, window).indexed();
            let frame = gif::Frame {
                delay,
                left: window.left as u16,
                top: window.top as u16,
                width: window.width as u16,
                height: window.height as u16,
                palette: Some(palette.into_flattened()),
                buffer: pixels.into(),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)
        };
        show(&scene, self.whole, if moves.is_empty() { END } else { START })?;
        for (number, step) in (1..).zip(moves) {
            let Some(from) = scene.player else { break };
            scene.facing = step.direction();
            let mut front = from.towards(scene.facing);
            scene.player = Some(front);
            if scene.boxes.remove(&front) {
                front = front.towards(scene.facing);
                scene.boxes.insert(front);
            }
            let changed = self.whole.on(Frame::round([from, front]));
            show(&scene, changed, if number == moves.len() { END } else { MOVE })?;
        }
        encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// The place of one level on a sheet.
pub struct Card {
    /// An invalid level has none.
    pub scene: Option<Scene>,
    pub title: String,
    pub note: String,
}

/// A collection on one page: equal cards in rows, under a heading.
pub struct Sheet {
    columns: u32,
    rows: u32,
    /// The width of a card, in pixels. Every other length is a share of it.
    card: u32,
    theme: Theme,
}

impl Sheet {
    /// The width of a card at scale 1. In less than this, its title cannot be read.
    const CARD: u32 = 120;
    /// In hundredths of a card's width.
    const HEIGHT: u32 = 112;
    const HEADING: u32 = 30;
    const MARGIN: u32 = 8;

    /// Without a `scale` it is 3, or less where the limit asks for that.
    pub fn new(levels: usize, scale: Option<u16>, theme: Theme) -> Result<Self, TooLarge> {
        let count = levels.max(1) as u32;
        let columns = ((count as f32 * 1.2).sqrt().ceil() as u32).min(count);
        let rows = count.div_ceil(columns);
        let longer =
            (100 * columns + Self::MARGIN).max(Self::HEIGHT * rows + Self::HEADING + Self::MARGIN);
        let largest = 100 * MOST_PIXELS / longer;
        let card = match scale.map(u32::from) {
            _ if largest < Self::CARD => return Err(TooLarge::Sheet(levels)),
            None => largest.min(3 * Self::CARD),
            Some(scale) if scale * Self::CARD <= largest => scale * Self::CARD,
            Some(scale) => {
                let pixels = u64::from(longer) * u64::from(scale * Self::CARD) / 100;
                return Err(TooLarge::Scale { scale, pixels });
            }
        };
        Ok(Self { columns, rows, card, theme })
    }

    pub fn write_png(&self, heading: &str, cards: &[Card], out: impl Write) -> io::Result<()> {
        let pixels = |hundredths: u32| hundredths * self.card / 100;
        let width = 100 * self.columns + Self::MARGIN;
        let height = Self::HEIGHT * self.rows + Self::HEADING + Self::MARGIN / 2;
        let mut page = Image::new(pixels(width), pixels(height), Ink::Paper.rgb(self.theme));
        let mut pen = page.pen(self.theme, self.card as i32);
        let heading = fit(heading, (width - 2 * Self::MARGIN) as f32 / 11.);
        pen.text(&heading, (width as f32 / 2., 16.), 11.).fill(Ink::Text);
        for (index, card) in (0..).zip(cards) {
            let left = pixels(100 * (index % self.columns) + Self::MARGIN / 2);
            let top = pixels(Self::HEIGHT * (index / self.columns) + Self::HEADING);
            self.draw(card, (left as i32, top as i32), &mut page);
        }
        page.write_png(out)
    }

    fn draw(&self, card: &Card, (left, top): (i32, i32), page: &mut Image) {
        let width = self.card as i32;
        let mut pen = page.pen(self.theme, width);
        pen.at((left, top)).rect([3., 0., 97., 106.], 5.).fill(Ink::Card);
        pen.text(&fit(&card.title, 88. / 6.5), (50., 90.), 6.5).fill(Ink::Text);
        pen.text(&card.note, (50., 99.), 5.5).fill(Ink::Muted);
        let Some(scene) = &card.scene else { return };
        let (columns, rows) = scene.tiles.extent().drawn();
        let side = (width * 86 / 100 / i32::from(columns)).min(width * 78 / 100 / i32::from(rows));
        let mut window = Window::whole(scene.tiles.extent(), side.clamp(1, width / 8));
        // A level with more squares than the card has pixels is cut off.
        window.width = window.width.min(width * 86 / 100);
        window.height = window.height.min(width * 78 / 100);
        let board = Painter::new(self.theme, Ink::Card.rgb(self.theme)).paint(scene, window);
        let corner =
            (left + (width - window.width) / 2, top + (width * 88 / 100 - window.height) / 2);
        page.paste(&board, corner);
    }
}

fn painter(theme: Theme) -> Painter {
    Painter::new(theme, Ink::Paper.rgb(theme))
}

/// `text`, cut short with `…` if at size 1 it is wider than `width`.
fn fit(text: &str, width: f32) -> String {
    if text_width(text) <= width {
        return text.to_owned();
    }
    let mut used = text_width("…");
    let kept = text.chars().take_while(|sign| {
        used += text_width(&sign.to_string());
        used <= width
    });
    kept.chain(['…']).collect()
}
