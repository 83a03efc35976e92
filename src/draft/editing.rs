//! The edits that an author can make, at a cursor or in a selection.

use super::contents::{Contents, Words};
use super::history::History;
use super::sketch::{Piece, Sign, Sketch};
use super::survey::tidied;
use crate::rules::{Board, Direction, Frame, Orientation, Position, Square};

/// An edit would make the board larger than a level may be, and was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A board has at most {} squares a side.", Board::MAX_SIDE)]
pub struct TooLarge;

pub type Edited = Result<(), TooLarge>;

#[derive(Clone, Debug)]
pub struct Draft {
    history: History,
    cursor: Square,
    selection: Option<Selection>,
    /// Whether the newest step of the history is a stroke or a floating piece that may go on.
    step_is_open: bool,
}

#[derive(Clone, Debug)]
enum Selection {
    /// From this corner to the cursor.
    Stretched(Square),
    /// It destroys nothing that it passes over, as the sketch under it is kept.
    Floating { piece: Piece, under: Sketch },
}

impl Draft {
    /// The cursor starts on the player.
    pub fn new(contents: Contents) -> Self {
        let cursor = contents.sketch.find(Sign::has_player).next().unwrap_or(Sketch::ORIGIN);
        Self { history: History::new(contents), cursor, selection: None, step_is_open: false }
    }

    pub fn contents(&self) -> &Contents {
        self.history.contents()
    }

    pub fn sketch(&self) -> &Sketch {
        &self.contents().sketch
    }

    pub fn cursor(&self) -> Square {
        self.cursor
    }

    /// The smallest rectangle round the signs and the cursor.
    pub fn reach(&self) -> Frame {
        let signs = self.sketch().frame().into_iter().flat_map(Frame::corners);
        Frame::round(signs.chain([self.cursor]))
    }

    pub fn selected(&self) -> Option<Frame> {
        Some(match self.selection.as_ref()? {
            Selection::Stretched(corner) => Frame::round([*corner, self.cursor]),
            Selection::Floating { piece, .. } => piece.area,
        })
    }

    /// The selection, or else the whole level.
    fn subject(&self) -> Frame {
        self.selected().or(self.sketch().frame()).unwrap_or(self.reach())
    }

    pub fn is_floating(&self) -> bool {
        matches!(self.selection, Some(Selection::Floating { .. }))
    }

    /// Puts the cursor on `square`, unless no level could reach that far.
    pub fn point_at(&mut self, square: Square) {
        let signs = self.sketch().frame().into_iter().flat_map(Frame::corners);
        if fits(Frame::round(signs.chain(self.selected().map(|it| it.corner)).chain([square]))) {
            self.cursor = square;
        }
    }

    /// Moves the cursor, and with it a floating piece.
    pub fn walk(&mut self, direction: Direction) -> Edited {
        self.walk_to(self.cursor.towards(direction))
    }

    pub fn walk_to(&mut self, square: Square) -> Edited {
        if self.is_floating() {
            return self.carry_to(square);
        }
        // A wall that is drawn in two goes is undone in two.
        self.step_is_open = false;
        self.point_at(square);
        Ok(())
    }

    /// Takes hold of the selection at `square`, so that it goes where the cursor goes.
    pub fn grab(&mut self, square: Square) -> Edited {
        self.float(Orientation::SAME, self.subject().corner)?;
        self.cursor = square;
        Ok(())
    }

    /// Begins a selection at the cursor.
    pub fn select(&mut self) {
        self.let_go();
        self.selection = Some(Selection::Stretched(self.cursor));
    }

    /// Ends the selection or the stroke.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.step_is_open = false;
    }

    /// Makes a change that belongs to the open step of the history, or opens one.
    fn carry_on(&mut self, change: impl FnOnce(&mut Contents)) -> Edited {
        let mut contents = self.contents().clone();
        change(&mut contents);
        if !contents.sketch.frame().is_none_or(fits) {
            return Err(TooLarge);
        }
        self.step_is_open = if self.step_is_open {
            self.history.amend(contents)
        } else {
            self.history.record(contents)
        };
        Ok(())
    }

    /// Makes a change that is one step of the history.
    fn edit(&mut self, change: impl FnOnce(&mut Contents)) -> Edited {
        self.let_go();
        let edited = self.carry_on(change);
        self.let_go();
        edited
    }

    pub fn undo(&mut self) -> bool {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> bool {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History) -> bool) -> bool {
        self.let_go();
        let moved = step(&mut self.history);
        self.keep_cursor_near();
        moved
    }

    fn keep_cursor_near(&mut self) {
        if let Some(frame) = self.sketch().frame().filter(|_| !fits(self.reach())) {
            self.cursor = frame.corner;
        }
    }

    /// Draws `sign` at the cursor, or fills the selection with it.
    pub fn draw(&mut self, sign: Sign) -> Edited {
        let area = self.selected().filter(|_| !sign.has_player());
        let area = area.unwrap_or(Frame::round([self.cursor]));
        self.edit(|contents| area.squares().for_each(|square| contents.sketch.draw(square, sign)))
    }

    /// Draws `sign` from the cursor to `end`. Until [`Self::let_go`], one undo takes it all back.
    pub fn stroke(&mut self, end: Square, sign: Sign) -> Edited {
        let from = self.cursor;
        self.point_at(end);
        let line = line(from, self.cursor);
        self.carry_on(|contents| line.for_each(|square| contents.sketch.draw(square, sign)))
    }

    /// Moves the selection, or else the whole level, by a square.
    pub fn shift(&mut self, direction: Direction) -> Edited {
        self.carry_to(self.cursor.towards(direction))
    }

    /// Moves the cursor to `square`, and the selection as far.
    fn carry_to(&mut self, square: Square) -> Edited {
        let (Square { row, column }, from) = (self.subject().corner, self.cursor);
        let moved = |place: u16, from: u16, to: u16| place.wrapping_add(to.wrapping_sub(from));
        let corner = Square::new(
            moved(row, from.row, square.row),
            moved(column, from.column, square.column),
        );
        self.float(Orientation::SAME, corner)?;
        self.cursor = square;
        Ok(())
    }

    /// Turns or mirrors the selection, or else the whole level.
    pub fn orient(&mut self, orientation: Orientation) -> Edited {
        let area = self.subject();
        let was_selected = self.selection.is_some();
        self.float(orientation, area.corner)?;
        if area.contains(self.cursor) {
            self.cursor = area.on_board(area.image(self.cursor, orientation));
        }
        if !was_selected {
            self.let_go();
        }
        self.keep_cursor_near();
        Ok(())
    }

    fn float(&mut self, orientation: Orientation, corner: Square) -> Edited {
        let (piece, under) = match self.selection.clone() {
            Some(Selection::Floating { piece, under }) => (piece, under),
            _ => {
                let area = self.subject();
                let mut under = self.sketch().clone();
                under.clear(area);
                self.step_is_open = false;
                (self.sketch().piece(area), under)
            }
        };
        self.hover(piece.placed(orientation, corner), under)
    }

    fn hover(&mut self, piece: Piece, under: Sketch) -> Edited {
        if !fits(piece.area) {
            return Err(TooLarge);
        }
        self.carry_on(|contents| {
            contents.sketch.clone_from(&under);
            contents.sketch.lay(&piece);
        })?;
        self.selection = Some(Selection::Floating { piece, under });
        Ok(())
    }

    /// The selection, or else the whole level.
    pub fn copy(&mut self) -> Piece {
        let piece = self.sketch().piece(self.subject());
        self.let_go();
        piece
    }

    /// Lays `piece` at the cursor, where it floats.
    pub fn paste(&mut self, piece: &Piece) -> Edited {
        self.let_go();
        self.hover(piece.placed(Orientation::SAME, self.cursor), self.sketch().clone())
    }

    /// Puts `contents` in the place of all that there is.
    pub fn replace(&mut self, contents: Contents) -> Edited {
        self.cursor = Self::new(contents.clone()).cursor;
        self.edit(|old| *old = contents)
    }

    pub fn set_words(&mut self, words: Words) -> Edited {
        self.edit(|contents| contents.words = words)
    }

    /// Leaves one layer of wall round the floor that the player can reach.
    pub fn tidy_walls(&mut self) -> Edited {
        self.edit(|contents| contents.sketch = tidied(&contents.sketch))
    }

    /// Puts the boxes and the player where `start`, a position of this board, has them.
    pub fn start_from(&mut self, start: &Position) -> Edited {
        let Some(frame) = self.sketch().frame() else { return Ok(()) };
        self.edit(|Contents { sketch, .. }| {
            let is_piece = |sign: Sign| sign.has_box() || sign.has_player();
            for square in Vec::from_iter(sketch.find(is_piece)) {
                sketch.put(square, sketch.sign(square).vacated());
            }
            for &square in start.boxes().iter().chain([&start.player()]) {
                let sign = Sign::from_letter(start.sign(square)).unwrap_or(Sign::Floor);
                sketch.put(frame.on_board(square), sign);
            }
        })
    }
}

/// Whether `frame` is small enough for a level, and well clear of where squares wrap round.
fn fits(frame: Frame) -> bool {
    let is_clear = |place| (2 * Board::MAX_SIDE..u16::MAX - 2 * Board::MAX_SIDE).contains(&place);
    frame.width.max(frame.height) <= Board::MAX_SIDE
        && is_clear(frame.corner.row)
        && is_clear(frame.corner.column)
}

/// Squares that touch by their sides, so that a quickly drawn wall has no gaps.
fn line(from: Square, to: Square) -> impl Iterator<Item = Square> {
    std::iter::successors(Some(from), move |&square| {
        let gap = |next: &Square| next.row.abs_diff(to.row).max(next.column.abs_diff(to.column));
        let nearer = Direction::ALL.map(|way| square.towards(way)).into_iter();
        nearer.filter(|next| next.distance(to) < square.distance(to)).min_by_key(gap)
    })
}
