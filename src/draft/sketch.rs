//! Signs on a sheet without edges: a level that need not be valid yet.

use std::collections::BTreeMap;

use crate::rules::{Frame, Orientation, Setup, Square};

/// What one square holds, as a level file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Floor,
    Wall,
    Box,
    Goal,
    Player,
    BoxOnGoal,
    PlayerOnGoal,
}

impl Sign {
    pub const ALL: [Self; 7] = [
        Self::Floor,
        Self::Wall,
        Self::Box,
        Self::Goal,
        Self::Player,
        Self::BoxOnGoal,
        Self::PlayerOnGoal,
    ];

    pub const fn letter(self) -> char {
        [' ', '#', '$', '.', '@', '*', '+'][self as usize]
    }

    /// `-` and `_` are floor too, as in level files.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = if matches!(letter, '-' | '_') { ' ' } else { letter };
        Self::ALL.into_iter().find(|sign| sign.letter() == letter)
    }

    pub const fn has_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }

    /// What a second click leaves. The player stays, as there is only one.
    pub const fn undone(self) -> Self {
        if self.has_player() { self } else { Self::Floor }
    }

    /// What is left when the box or the player goes.
    pub const fn vacated(self) -> Self {
        if self.has_goal() { Self::Goal } else { Self::Floor }
    }
}

/// Every square that is not named is floor. Squares keep their numbers as the sketch grows, which
/// is why a sketch starts far from row and column 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch(BTreeMap<Square, Sign>);

impl Sketch {
    /// Where the top left square of a level is put.
    pub const ORIGIN: Square = Square::new(1 << 15, 1 << 15);

    pub fn of(setup: &Setup) -> Self {
        let frame = Frame { corner: Self::ORIGIN, width: setup.width, height: setup.height };
        let mut sketch = Self::default();
        for (square, letter) in frame.squares().zip(setup.rows().concat()) {
            sketch.put(square, Sign::from_letter(letter.into()).unwrap_or(Sign::Floor));
        }
        sketch
    }

    /// The pieces, counted from the corner of [`Self::frame`].
    pub fn setup(&self) -> Setup {
        let Some(frame) = self.frame() else { return Setup::new(0, 0) };
        let mut setup = Setup::new(frame.width, frame.height);
        self.signs()
            .for_each(|(square, sign)| setup.put(frame.within(square), sign.letter() as u8));
        setup
    }

    /// The smallest rectangle round the signs, if there are any.
    pub fn frame(&self) -> Option<Frame> {
        (!self.0.is_empty()).then(|| Frame::round(self.0.keys().copied()))
    }

    /// How to lay this sketch so that it is `other`, if that can be done.
    pub fn turn_into(&self, other: &Self) -> Option<Orientation> {
        let piece = self.piece(self.frame()?);
        let corner = other.frame()?.corner;
        let fits = |&orientation: &Orientation| {
            let signs = piece.placed(orientation, corner).signs;
            signs.into_iter().all(|(square, sign)| other.sign(square) == sign)
        };
        Orientation::all().filter(|_| self.0.len() == other.0.len()).find(fits)
    }

    pub fn sign(&self, square: Square) -> Sign {
        self.0.get(&square).copied().unwrap_or(Sign::Floor)
    }

    /// All that is not floor, in reading order.
    pub fn signs(&self) -> impl Iterator<Item = (Square, Sign)> {
        self.0.iter().map(|(&square, &sign)| (square, sign))
    }

    pub fn find(&self, is_it: fn(Sign) -> bool) -> impl Iterator<Item = Square> {
        self.signs().filter_map(move |(square, sign)| is_it(sign).then_some(square))
    }

    /// Returns what was there.
    pub fn put(&mut self, square: Square, sign: Sign) -> Sign {
        let old =
            if sign == Sign::Floor { self.0.remove(&square) } else { self.0.insert(square, sign) };
        old.unwrap_or(Sign::Floor)
    }

    /// Like [`Self::put`], but a new player takes the place of the old one.
    pub fn draw(&mut self, square: Square, sign: Sign) {
        if sign.has_player() {
            for old in self.find(Sign::has_player).collect::<Vec<_>>() {
                self.put(old, self.sign(old).vacated());
            }
        }
        self.put(square, sign);
    }

    /// A copy of the signs in `area`.
    pub fn piece(&self, area: Frame) -> Piece {
        Piece { area, signs: self.signs().filter(|&(square, _)| area.contains(square)).collect() }
    }

    pub fn clear(&mut self, area: Frame) {
        self.0.retain(|&square, _| !area.contains(square));
    }

    /// Covers the area of `piece` with it, floor included.
    pub fn lay(&mut self, piece: &Piece) {
        self.clear(piece.area);
        piece.signs.iter().for_each(|&(square, sign)| self.draw(square, sign));
    }
}

/// A rectangle cut out of a sketch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub area: Frame,
    signs: Vec<(Square, Sign)>,
}

impl Piece {
    /// The same piece in `orientation`, with its top left at `corner`.
    pub fn placed(&self, orientation: Orientation, corner: Square) -> Self {
        let area = Frame { corner, ..self.area.laid(orientation) };
        let place = |&(square, sign)| (area.on_board(self.area.image(square, orientation)), sign);
        Self { area, signs: self.signs.iter().map(place).collect() }
    }
}
