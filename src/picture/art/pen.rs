//! Drawing shapes and text in hundredths of a square, so that one drawing serves every size.

use std::sync::LazyLock;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Rect, Stroke,
    Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::picture::palette::{Ink, Theme};
use crate::rules::Direction;

/// In hundredths of a square, from its top left corner.
pub type Point = (f32, f32);

static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::bold(), 0).expect("the built-in font is sound"));

/// An ink, perhaps made lighter, darker or see-through.
#[derive(Clone, Copy)]
pub struct Tint {
    ink: Ink,
    light: f32,
    opacity: f32,
}

impl Ink {
    /// Mixed with so much white or, below 0, black.
    pub(super) const fn lit(self, light: f32) -> Tint {
        Tint { ink: self, light, opacity: 1. }
    }

    pub(super) const fn faded(self, opacity: f32) -> Tint {
        self.lit(0.).faded(opacity)
    }
}

impl Tint {
    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

impl From<Ink> for Tint {
    fn from(ink: Ink) -> Self {
        ink.lit(0.)
    }
}

/// Collects shapes, and paints all that it has collected as one.
pub struct Pen<'a> {
    pixmap: &'a mut Pixmap,
    theme: Theme,
    /// Pixels in a hundredth of a square.
    unit: f32,
    corner: (i32, i32),
    pointing: Direction,
    shapes: PathBuilder,
    clip: Option<Mask>,
}

impl<'a> Pen<'a> {
    pub fn new(pixmap: &'a mut Pixmap, theme: Theme, side: i32) -> Self {
        let unit = side as f32 / 100.;
        let shapes = PathBuilder::new();
        Self { pixmap, theme, unit, corner: (0, 0), pointing: Direction::Right, shapes, clip: None }
    }

    /// Whether a square has room for fine lines.
    pub fn is_large(&self) -> bool {
        self.unit >= 0.3
    }

    /// `length`, or as much more as makes it so many `pixels`.
    pub fn at_least(&self, pixels: f32, length: f32) -> f32 {
        length.max(pixels / self.unit)
    }

    /// `length` as a whole number of pixels, so that lines are equally wide wherever they lie.
    pub fn whole(&self, length: f32) -> f32 {
        (length * self.unit).round().max(1.) / self.unit
    }

    /// Goes on in the square with this top left pixel.
    pub fn at(&mut self, corner: (i32, i32)) -> &mut Self {
        self.corner = corner;
        self
    }

    /// Turns what is drawn from now on, as if it pointed right. Left is the mirror image.
    pub fn pointing(&mut self, direction: Direction) -> &mut Self {
        self.pointing = direction;
        self
    }

    fn place(&self, (x, y): Point) -> (f32, f32) {
        let (x, y) = match self.pointing {
            Direction::Right => (x, y),
            Direction::Left => (100. - x, y),
            Direction::Down => (y, x),
            Direction::Up => (y, 100. - x),
        };
        (self.corner.0 as f32 + x * self.unit, self.corner.1 as f32 + y * self.unit)
    }

    /// A rectangle with round corners. Its edges fall between pixels, which keeps them crisp.
    pub fn rect(&mut self, [left, top, right, bottom]: [f32; 4], radius: f32) -> &mut Self {
        let [a, b] = [(left, top), (right, bottom)].map(|point| self.place(point));
        // The nudge rounds a half the same way in every square.
        let edges = [a.0.min(b.0), a.1.min(b.1), a.0.max(b.0), a.1.max(b.1)];
        let [left, top, right, bottom] = edges.map(|edge| (edge + 0.51).floor());
        let radius = (radius * self.unit).min((right - left).min(bottom - top) / 2.);
        let path = &mut self.shapes;
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.quad_to(right, top, right, top + radius);
        path.line_to(right, bottom - radius);
        path.quad_to(right, bottom, right - radius, bottom);
        path.line_to(left + radius, bottom);
        path.quad_to(left, bottom, left, bottom - radius);
        path.line_to(left, top + radius);
        path.quad_to(left, top, left + radius, top);
        path.close();
        self
    }

    pub fn oval(&mut self, (x, y): Point, across: f32, down: f32) -> &mut Self {
        let [a, b] = [(x - across, y - down), (x + across, y + down)].map(|it| self.place(it));
        if let Some(bounds) = Rect::from_points(&[a.into(), b.into()]) {
            self.shapes.push_oval(bounds);
        }
        self
    }

    pub fn disc(&mut self, middle: Point, radius: f32) -> &mut Self {
        self.oval(middle, radius, radius)
    }

    pub fn line(&mut self, points: &[Point]) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            let (x, y) = self.place(point);
            if index == 0 { self.shapes.move_to(x, y) } else { self.shapes.line_to(x, y) }
        }
        self
    }

    /// Continues a line to `end`, in a curve that is drawn towards `pull`.
    pub fn bend(&mut self, pull: Point, end: Point) -> &mut Self {
        let (pull, end) = (self.place(pull), self.place(end));
        self.shapes.quad_to(pull.0, pull.1, end.0, end.1);
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.shapes.close();
        self
    }

    /// One line of text, centred on a point.
    pub fn text(&mut self, text: &str, middle: Point, size: f32) -> &mut Self {
        /// Half the height of a digit, as a share of the size.
        const RISE: f32 = 0.365;
        let start = (middle.0 - text_width(text) * size / 2., middle.1 + RISE * size);
        let (x, y) = self.place(start);
        let scale = size * self.unit / f32::from(FONT.units_per_em());
        let mut letters = Letters { path: &mut self.shapes, x, y: y.round(), scale };
        for sign in text.chars() {
            let glyph = FONT.glyph_index(sign).unwrap_or_default();
            FONT.outline_glyph(glyph, &mut letters);
            letters.x += f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        }
        self
    }

    pub fn fill(&mut self, tint: impl Into<Tint>) {
        self.paint(|pen, path| pen.fill_path(path, tint.into()));
    }

    pub fn stroke(&mut self, width: f32, tint: impl Into<Tint>) {
        self.paint(|pen, path| pen.stroke_path(path, width, tint.into()));
    }

    /// Fills, within an edge that sets it off from any ground.
    pub fn fill_edged(&mut self, tint: impl Into<Tint>, edge: impl Into<Tint>) {
        self.paint(|pen, path| {
            pen.stroke_path(path, pen.edge_width(), edge.into());
            pen.fill_path(path, tint.into());
        });
    }

    pub fn stroke_edged(&mut self, width: f32, tint: impl Into<Tint>, edge: impl Into<Tint>) {
        self.paint(|pen, path| {
            pen.stroke_path(path, width + pen.edge_width(), edge.into());
            pen.stroke_path(path, width, tint.into());
        });
    }

    /// Keeps what `draw` paints inside the shapes.
    pub fn within(&mut self, draw: impl FnOnce(&mut Self)) {
        self.paint(|pen, path| {
            pen.clip = Mask::new(pen.pixmap.width(), pen.pixmap.height());
            if let Some(clip) = &mut pen.clip {
                clip.fill_path(path, FillRule::Winding, true, Transform::identity());
            }
            draw(pen);
            pen.clip = None;
        });
    }

    fn edge_width(&self) -> f32 {
        self.at_least(1.2, 4.5)
    }

    fn paint(&mut self, paint: impl FnOnce(&mut Self, &Path)) {
        if let Some(path) = std::mem::take(&mut self.shapes).finish() {
            paint(self, &path);
        }
    }

    fn fill_path(&mut self, path: &Path, tint: Tint) {
        let (paint, clip) = (self.colour(tint), self.clip.as_ref());
        self.pixmap.fill_path(path, &paint, FillRule::Winding, Transform::identity(), clip);
    }

    fn stroke_path(&mut self, path: &Path, width: f32, tint: Tint) {
        let stroke = Stroke {
            width: width * self.unit,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let (paint, clip) = (self.colour(tint), self.clip.as_ref());
        self.pixmap.stroke_path(path, &paint, &stroke, Transform::identity(), clip);
    }

    fn colour(&self, Tint { ink, light, opacity }: Tint) -> Paint<'static> {
        let towards = if light < 0. { 0. } else { 255. };
        let mix = |channel: u8| f32::from(channel) + (towards - f32::from(channel)) * light.abs();
        let [red, green, blue] = ink.rgb(self.theme).map(|channel| mix(channel).round() as u8);
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba8(red, green, blue, (opacity * 255.) as u8));
        paint
    }
}

/// The width of `text` at size 1.
pub fn text_width(text: &str) -> f32 {
    let advance = |sign| FONT.glyph_hor_advance(FONT.glyph_index(sign).unwrap_or_default());
    text.chars().filter_map(advance).map(f32::from).sum::<f32>() / f32::from(FONT.units_per_em())
}

/// Lays the outlines of a font, whose y runs upwards, on a line that begins at `x` and `y`.
struct Letters<'a> {
    path: &'a mut PathBuilder,
    x: f32,
    y: f32,
    scale: f32,
}

impl Letters<'_> {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + x * self.scale, self.y - y * self.scale)
    }
}

impl OutlineBuilder for Letters<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2)) = (self.place(x1, y1), self.place(x2, y2));
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
