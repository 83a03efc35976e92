//! Turns each frame into the fewest bytes that lead to it from the one before.

use std::io::{self, Write};

use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use super::graphics::{self, Protocol};
use crate::picture::{Image, Painter, Rgb, Scene, Theme, Window};
use crate::tui::look::CellSize;

/// The blank that a picture shows through. Text that is written over it hides the picture there.
pub const PICTURE_CELL: &str = "\u{a0}";

/// kitty keeps every picture that it gets, so a board goes as tiles of so many cells, and a new
/// tile takes the place of the old.
const KITTY_TILE: (u16, u16) = (6, 3);
/// xterm cuts off a picture with more pixels a side.
const LONGEST_SIDE: u16 = 1000;
/// The bytes that the slide of one move may take. Beyond them it has fewer frames.
const SLIDE_BYTES: usize = 52_000;

/// All that is on the screen at one time.
#[derive(Default)]
pub struct Frame {
    pub text: Buffer,
    /// They do not overlap.
    pub pictures: Vec<Picture>,
}

/// A board in real pixels. It is painted only when it is sent.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub area: Rect,
    pub cell: CellSize,
    pub scene: Scene,
    pub window: Window,
    pub theme: Theme,
    pub backdrop: Rgb,
}

/// What the terminal shows now.
pub struct Display {
    protocol: Option<Protocol>,
    /// None if that is not known.
    text: Option<Buffer>,
    painted: Vec<Painted>,
    /// The pictures that kitty holds, each with its id.
    tiles: Vec<(Rect, u32)>,
    last_id: u32,
    /// The bytes of each frame since the player last changed squares.
    slide_bytes: Vec<usize>,
}

struct Painted {
    picture: Picture,
    image: Image,
    painter: Painter,
}

impl Display {
    pub fn new(protocol: Option<Protocol>) -> Self {
        let (painted, tiles, slide_bytes) = Default::default();
        Self { protocol, text: None, painted, tiles, last_id: 0, slide_bytes }
    }

    /// Others may have drawn on the screen, so the next frame is sent whole, and in `protocol`.
    pub fn forget(&mut self, protocol: Option<Protocol>) {
        self.protocol = protocol;
        self.text = None;
    }

    /// The bytes that show `frame`, all at once. There are none if nothing has changed.
    pub fn show(&mut self, Frame { text, pictures }: Frame) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        let old = match self.text.take().filter(|old| old.area == text.area) {
            Some(old) => old,
            None => {
                if self.protocol == Some(Protocol::Kitty) {
                    out.extend(graphics::DELETE_ALL_KITTY.as_bytes());
                }
                out.extend(b"\x1b[0m\x1b[2J");
                self.tiles.clear();
                Buffer::empty(text.area)
            }
        };
        // Text comes first, since it wipes out sixels.
        let changes = old.diff(&text);
        write_text(&changes, &mut out)?;
        if let Some(protocol) = self.protocol {
            let mut stale = Cells::new(text.area);
            changes.iter().for_each(|&(x, y, _)| stale.add(Rect::new(x, y, 1, 1)));
            self.paint(pictures, &mut stale);
            self.write_pictures(protocol, &text, stale, &mut out)?;
        }
        self.text = Some(text);
        if out.is_empty() {
            return Ok(out);
        }
        if self.painted.iter().any(|it| it.picture.scene.slide.is_some()) {
            self.slide_bytes.push(out.len());
        }
        Ok([b"\x1b[?2026h", &out[..], b"\x1b[0m\x1b[?2026l"].concat())
    }

    /// Paints the `pictures` that are new, and adds the cells in which they differ to `stale`.
    fn paint(&mut self, pictures: Vec<Picture>, stale: &mut Cells) {
        let mut before = std::mem::take(&mut self.painted).into_iter();
        for picture in pictures {
            let old = before.next().filter(|old| old.picture.has_place_of(&picture));
            let Some(mut painted) = old else {
                let mut painter = Painter::new(picture.theme, picture.backdrop);
                let image = painter.paint(&picture.scene, picture.window);
                stale.add(picture.area);
                self.painted.push(Painted { picture, image, painter });
                continue;
            };
            if picture.scene.slide.is_none() || picture.scene.player != painted.picture.scene.player
            {
                self.slide_bytes.clear();
            }
            // Room is left for this frame, and for the one at rest.
            let next_two = 2 * self.slide_bytes.last().unwrap_or(&0);
            let is_affordable = self.slide_bytes.iter().sum::<usize>() + next_two <= SLIDE_BYTES;
            if is_affordable && picture != painted.picture {
                let image = painted.painter.paint(&picture.scene, picture.window);
                picture.compare(&painted.image, &image, stale);
                painted.picture = picture;
                painted.image = image;
            }
            self.painted.push(painted);
        }
    }

    fn write_pictures(
        &mut self,
        protocol: Protocol,
        text: &Buffer,
        mut stale: Cells,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let replaced = self.tiles.extract_if(.., |tile| stale.any_in(tile.0)).collect_vec();
        replaced.iter().for_each(|tile| stale.add(tile.0));
        // A picture that touches the last line would scroll the screen.
        let screen = Rect { height: text.area.height.saturating_sub(1), ..text.area };
        for Painted { picture, image, .. } in &self.painted {
            let (area, cell) = (picture.area.intersection(screen), picture.cell);
            let is_shown = |place| text[place].symbol() == PICTURE_CELL;
            let patches = match protocol {
                Protocol::Kitty => grid(area, KITTY_TILE)
                    .flat_map(|tile| rectangles(tile, |place| is_shown(place) && stale.has(place)))
                    .collect_vec(),
                Protocol::Sixel | Protocol::Iterm2 => (stale.clusters(area).into_iter())
                    .flat_map(|it| {
                        grid(it, (LONGEST_SIDE / cell.width, LONGEST_SIDE / cell.height))
                    })
                    .flat_map(|part| rectangles(part, is_shown))
                    .collect_vec(),
            };
            for patch in patches {
                let corner = cell.pixels(patch.x - area.x, patch.y - area.y);
                let part = image.cut(corner, cell.pixels(patch.width, patch.height));
                move_to(patch.as_position(), out)?;
                match protocol {
                    Protocol::Sixel => graphics::sixel(&part, out)?,
                    Protocol::Iterm2 => graphics::iterm2(&part, patch.as_size(), out)?,
                    Protocol::Kitty => {
                        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
                        self.tiles.push((patch, self.last_id));
                        graphics::kitty(&part, patch.as_size(), self.last_id, out)?;
                    }
                }
            }
        }
        // The old tiles go last, so that no gap flickers.
        replaced.into_iter().try_for_each(|(_, id)| graphics::delete_kitty(id, out))
    }
}

impl Picture {
    fn has_place_of(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.area, it.cell, it.theme, it.backdrop);
        place(self) == place(other)
    }

    /// Adds to `stale` the cells in which two images of this picture's size differ.
    fn compare(&self, old: &Image, new: &Image, stale: &mut Cells) {
        let width = usize::from(self.cell.width);
        for y in (0..new.height()).filter(|&y| old.row(y) != new.row(y)) {
            let line = self.area.y + (y / u32::from(self.cell.height)) as u16;
            let cells = old.row(y).chunks(width).zip(new.row(y).chunks(width));
            for (column, _) in (self.area.x..).zip(cells).filter(|(_, (old, new))| old != new) {
                stale.add(Rect::new(column, line, 1, 1));
            }
        }
    }
}

/// A set of the screen's cells.
struct Cells {
    screen: Rect,
    marked: Vec<bool>,
}

impl Cells {
    fn new(screen: Rect) -> Self {
        Self { screen, marked: vec![false; screen.area() as usize] }
    }

    fn index(&self, place: Position) -> usize {
        usize::from(place.y) * usize::from(self.screen.width) + usize::from(place.x)
    }

    fn add(&mut self, area: Rect) {
        for place in area.intersection(self.screen).positions() {
            let index = self.index(place);
            self.marked[index] = true;
        }
    }

    fn has(&self, place: Position) -> bool {
        self.marked[self.index(place)]
    }

    fn any_in(&self, area: Rect) -> bool {
        area.positions().any(|place| self.has(place))
    }

    /// Rectangles round the cells in `area`, parted where a line or a column has none. Each picture
    /// brings its own palette, so a few whole ones are shorter than many exact ones.
    fn clusters(&self, area: Rect) -> Vec<Rect> {
        let join = |strips: &mut dyn Iterator<Item = Rect>| {
            let touch = |a: Rect, b: Rect| a.bottom() == b.y || a.right() == b.x;
            let strips = strips.filter(|&strip| self.any_in(strip));
            strips
                .coalesce(|a, b| if touch(a, b) { Ok(a.union(b)) } else { Err((a, b)) })
                .collect_vec()
        };
        join(&mut area.rows()).into_iter().flat_map(|band| join(&mut band.columns())).collect()
    }
}

/// `area` in parts of at most this size.
fn grid(area: Rect, (width, height): (u16, u16)) -> impl Iterator<Item = Rect> {
    let tops = (area.top()..area.bottom()).step_by(height.into());
    let corners = tops.cartesian_product((area.left()..area.right()).step_by(width.into()));
    corners.map(move |(y, x)| Rect::new(x, y, width, height).intersection(area))
}

/// Rectangles that cover exactly the cells of `area` that are `wanted`.
fn rectangles(area: Rect, wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let mut found = Vec::<Rect>::new();
    for row in area.rows() {
        for (_, run) in
            row.columns().chunk_by(|cell| wanted(cell.as_position())).into_iter().filter(|it| it.0)
        {
            let run = run.reduce(Rect::union).expect("a run has a cell");
            let is_above =
                |it: &&mut Rect| (it.x, it.width, it.bottom()) == (run.x, run.width, run.y);
            match found.iter_mut().find(is_above) {
                Some(above) => above.height += 1,
                None => found.push(run),
            }
        }
    }
    found
}

fn move_to(place: Position, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b[{};{}H", u32::from(place.y) + 1, u32::from(place.x) + 1)
}

/// crossterm would send the 16 named colours as `38;5;N`, which a terminal with only those lacks.
fn write_text(changes: &[(u16, u16, &Cell)], out: &mut Vec<u8>) -> io::Result<()> {
    const ATTRIBUTES: [(Modifier, u8); 6] = [
        (Modifier::BOLD, 1),
        (Modifier::DIM, 2),
        (Modifier::ITALIC, 3),
        (Modifier::UNDERLINED, 4),
        (Modifier::REVERSED, 7),
        (Modifier::CROSSED_OUT, 9),
    ];
    let mut cursor = None;
    let mut before = &Cell::EMPTY;
    for &(x, y, cell) in changes {
        if cursor.replace((x + 1, y)) != Some((x, y)) {
            move_to(Position::new(x, y), out)?;
        }
        if cell.modifier != before.modifier {
            let set = ATTRIBUTES.iter().filter(|it| cell.modifier.contains(it.0));
            write!(out, "\x1b[{}m", [0].into_iter().chain(set.map(|it| it.1)).format(";"))?;
            before = &Cell::EMPTY;
        }
        for (colour, old, base) in [(cell.fg, before.fg, 30), (cell.bg, before.bg, 40)] {
            if colour != old {
                write_colour(colour, base, out)?;
            }
        }
        out.extend(cell.symbol().replace(PICTURE_CELL, " ").as_bytes());
        before = cell;
    }
    Ok(())
}

/// `base` is the code of black: 30 for text, and 40 for its ground.
fn write_colour(colour: Color, base: u8, out: &mut Vec<u8>) -> io::Result<()> {
    let offset = match colour {
        Color::Rgb(red, green, blue) => {
            return write!(out, "\x1b[{};2;{red};{green};{blue}m", base + 8);
        }
        Color::Indexed(index) => return write!(out, "\x1b[{};5;{index}m", base + 8),
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::Reset => 9,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
    };
    write!(out, "\x1b[{}m", base + offset)
}
