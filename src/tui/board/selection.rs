//! A box that is picked to be sent, and where it can go.

use crate::coach::fatal_landings;
use crate::rules::{BoxRoutes, Direction, Handling, Position, Square};

pub struct Selection {
    pub square: Square,
    pub routes: BoxRoutes,
    pub targets: Vec<Square>,
    /// The targets that are plainly fatal. Others may be fatal too.
    pub fatal: Vec<Square>,
}

impl Selection {
    /// The box on `square`, or why it cannot be moved.
    pub fn of(
        square: Square,
        position: &Position,
        handling: Handling,
    ) -> Result<Self, &'static str> {
        let routes = BoxRoutes::by(handling, position, square);
        let targets = routes.targets();
        let fatal = match handling {
            Handling::Push if targets.is_empty() => return Err(hindrance(square, position)),
            Handling::Pull if targets.is_empty() => {
                return Err("You cannot pull that box from here.");
            }
            Handling::Push => fatal_landings(position, square, &targets),
            Handling::Pull => Vec::new(),
        };
        Ok(Self { square, routes, targets, fatal })
    }
}

/// A push needs room on both sides of the box, and the player on one of them.
fn hindrance(square: Square, position: &Position) -> &'static str {
    let has_room = |is_open: &dyn Fn(Square) -> bool| {
        let sides = |way: Direction| [way, way.opposite()].map(|way| square.towards(way));
        Direction::ALL.into_iter().any(|way| sides(way).into_iter().all(is_open))
    };
    if !has_room(&|side| !position.board().is_wall(side)) {
        "That box is in a corner: it can never move."
    } else if !has_room(&|side| position.is_free(side)) {
        "That box is held by a box beside it, which would have to move first."
    } else {
        "You cannot get behind that box from here."
    }
}
