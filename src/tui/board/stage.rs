//! A game on show. Moves take effect at once, and the picture trails behind them, so that no
//! animation ever delays or drops input.

use std::time::Instant;

use super::selection::Selection;
use super::trail::Trail;
use super::viewport::Camera;
use crate::game::Game;
use crate::picture::{Ink, Scene, Slide, Tiles};
use crate::rules::{Direction, Handling, Move, Position, Square};
use crate::session::{Motion, Session, TrackedGame};
use crate::store::CoachMode;
use crate::tui::keys::Action;
use crate::tui::mouse::Gesture;

/// How a game is shown. The game itself is kept elsewhere.
#[derive(Default)]
pub struct Stage {
    trail: Option<Trail>,
    pub selection: Option<Selection>,
    /// The square that the keys point at, while they are sending a box.
    pub cursor: Option<Square>,
    pub camera: Camera,
    /// How a box that is sent is moved.
    pub handling: Handling,
}

/// What the player means by a gesture over a game.
pub enum ClickOutcome {
    Nothing,
    Action(Action),
    Walk(Square),
    Moves(Vec<Move>),
    /// Why it cannot be done.
    Refused(&'static str),
}

/// `position` at rest, with no marks.
pub fn still(position: &Position) -> Scene {
    Scene::still(Tiles::of(position.board()), position.boxes(), Some(position.player()))
}

impl Stage {
    /// A stage for a reverse game.
    pub fn pulling() -> Self {
        Self { handling: Handling::Pull, ..Self::default() }
    }

    /// Takes in the last change of `game`, and brings the picture up to `now`.
    pub fn keep_up(&mut self, game: &mut TrackedGame, now: Instant, animate: bool) {
        match game.take_unshown() {
            Some(Motion::Begun) => *self = Self::default(),
            Some(change) => {
                self.show(animate.then_some(change), now);
                self.let_go();
            }
            None => self.advance(now),
        }
    }

    /// Begins to show `change`; with none, the picture comes to rest at once.
    pub fn show(&mut self, change: Option<Motion>, now: Instant) {
        self.trail = change.and_then(|change| Trail::of(change, now));
    }

    /// Brings the picture up to `now`.
    pub fn advance(&mut self, now: Instant) {
        self.trail = self.trail.take().and_then(|trail| trail.at(now));
    }

    pub fn slide(&self, now: Instant) -> Option<Slide> {
        self.trail.as_ref().map(|trail| trail.slide(now))
    }

    pub fn let_go(&mut self) {
        (self.selection, self.cursor) = (None, None);
    }

    /// Drops a selection that was made in another position.
    pub fn let_go_unless_in(&mut self, position: &Position) {
        if self.selection.as_ref().is_some_and(|it| it.routes.start() != position) {
            self.let_go();
        }
    }

    /// The targets of the selection that are plainly fatal, unless the coach is off.
    pub fn fatal(&self, session: &Session) -> &[Square] {
        let warned =
            self.selection.as_ref().filter(|_| session.play.coach_mode() != CoachMode::Off);
        warned.map_or(&[], |selection| &selection.fatal)
    }

    pub fn is_moving(&self) -> bool {
        self.trail.is_some()
    }

    /// Whether the picture has its boxes where the game has them, so that marks fit it.
    pub fn shows_last_push(&self) -> bool {
        !self.trail.as_ref().is_some_and(Trail::has_push)
    }

    /// The position of `game` that the picture has reached.
    pub fn shown<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.trail.as_ref().map_or(game.position(), |trail| &trail.shown)
    }

    /// The picture now, with the selection and the cursor as its only marks.
    pub fn scene(&self, game: &Game, session: &Session) -> Scene {
        let slide = self.slide(session.clock.now);
        let facing = slide.map_or(game.facing(), |slide| slide.step.direction());
        let mut scene = Scene { facing, slide, ..still(self.shown(game)) };
        if let Some(selection) = &self.selection {
            scene.marks.chosen = Some(selection.square);
            scene.marks.dots.extend(&selection.targets);
        }
        for &square in self.fatal(session) {
            scene.marks.dots.remove(&square);
            scene.marks.shaded.insert(square, Ink::Danger);
        }
        scene.marks.cursor = self.cursor;
        scene
    }

    /// `square` is the one under the mouse, if moves may be made in `position`.
    pub fn point(
        &mut self,
        gesture: Gesture,
        square: Option<Square>,
        position: &Position,
    ) -> ClickOutcome {
        match (gesture, square, &self.selection) {
            (Gesture::Click, Some(square), _) => self.click(square, position),
            // Letting go over a square that the selected box can reach is as good as a click there.
            (Gesture::Release, Some(square), Some(selection))
                if selection.routes.reaches(square) =>
            {
                self.click(square, position)
            }
            (Gesture::Click | Gesture::Release, ..) => ClickOutcome::Nothing,
            (Gesture::RightClick, _, Some(_)) => ClickOutcome::Action(Action::Cancel),
            (Gesture::RightClick | Gesture::Wheel(Direction::Up), ..) => {
                ClickOutcome::Action(Action::Undo)
            }
            (Gesture::Wheel(_), ..) => ClickOutcome::Action(Action::Redo),
        }
    }

    /// Picks the box on `square`, sends the picked one there, or walks there.
    pub fn click(&mut self, square: Square, position: &Position) -> ClickOutcome {
        match self.selection.take() {
            Some(selection) if selection.square == square => ClickOutcome::Nothing,
            _ if position.has_box(square) => match Selection::of(square, position, self.handling) {
                Ok(selection) => {
                    self.selection = Some(selection);
                    ClickOutcome::Nothing
                }
                Err(reason) => ClickOutcome::Refused(reason),
            },
            _ if !position.board().is_inside(square) => ClickOutcome::Nothing,
            Some(selection) => selection
                .routes
                .moves_to(square)
                .map_or(ClickOutcome::Refused("The box cannot get there."), ClickOutcome::Moves),
            None if position.walk_to(square).is_none() => {
                ClickOutcome::Refused("Boxes are in the way.")
            }
            None => ClickOutcome::Walk(square),
        }
    }
}
