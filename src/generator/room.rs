//! Boards and positions as sets of squares, and the way between them and the rules' types.

use super::grid::{Grid, Squares};
use crate::rules::{Direction, Frame, Position, Setup, Square};

/// A board small enough for one [`Squares`]. All that is not floor is wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub grid: Grid,
    /// Goals are floor too.
    pub floor: Squares,
    pub goals: Squares,
}

/// The boxes, and the region in which the player walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub boxes: Squares,
    pub region: Squares,
}

/// One push of one box.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub from: Squares,
    pub to: Squares,
    pub direction: Direction,
}

impl Push {
    /// Where `boxes` stand afterwards.
    pub fn applied_to(self, boxes: Squares) -> Squares {
        (boxes - self.from) | self.to
    }
}

impl Room {
    /// `boxes`, with the player on `player`.
    #[inline]
    pub fn place(&self, boxes: Squares, player: Squares) -> Placement {
        Placement { boxes, region: self.grid.flood(player, self.floor - boxes) }
    }

    /// Every push that the player can walk to and make.
    pub fn pushes(&self, Placement { boxes, region }: Placement) -> impl Iterator<Item = Push> {
        let grid = self.grid;
        let free = self.floor - boxes;
        Direction::ALL.into_iter().flat_map(move |direction| {
            let movable =
                boxes & grid.shift(region, direction) & grid.shift(free, direction.opposite());
            movable.iter().map(move |from| Push {
                from,
                to: grid.shift(from, direction),
                direction,
            })
        })
    }

    /// The squares from which one push takes a lone box to one of `squares`.
    pub fn pulled(&self, squares: Squares) -> Squares {
        let Self { grid, floor, .. } = *self;
        let pulled = |way: Direction| grid.shift(squares, way) & grid.shift(floor, way.opposite());
        Direction::ALL.into_iter().map(pulled).collect::<Squares>() & floor
    }

    /// The squares from which a lone box could reach a goal, if the player could always get behind it.
    pub fn live(&self) -> Squares {
        let mut live = self.goals;
        loop {
            let wider = live | self.pulled(live);
            if wider == live {
                return live;
            }
            live = wider;
        }
    }

    /// The level, with the player in the open and off the goals, where it hides nothing.
    pub fn level(&self, start: Placement) -> Position {
        let openness = |&square: &Squares| {
            (!square.meets(self.goals), (self.grid.beside(square) & start.region).count())
        };
        self.position(start.boxes, start.region.iter().max_by_key(openness).unwrap_or_default())
    }

    /// The level as the rules know it, with no wall that a player could not see.
    pub fn position(&self, boxes: Squares, player: Squares) -> Position {
        let squares = |set: Squares| set.iter().map(|bit| self.grid.square(bit));
        let frame = Frame::round(squares(self.floor));
        let framed = |set| -> Vec<Square> {
            let inset = |at| frame.within(at).towards(Direction::Down).towards(Direction::Right);
            squares(set).map(inset).collect()
        };
        let mut setup = Setup::new(frame.width + 2, frame.height + 2);
        setup.walls = walls_round(&framed(self.floor), setup.width, setup.height);
        setup.goals = framed(self.goals);
        setup.boxes = framed(boxes);
        setup.players = framed(player);
        setup.position().expect("a room has a box for each goal, and all stand on its floor")
    }

    /// The room of `position` and its pieces; `None` if it is too large, or if a box or a goal
    /// is walled off alone.
    pub fn of(position: &Position) -> Option<(Self, Placement)> {
        let board = position.board();
        let inside = board.inside();
        let frame = Frame::round(inside.iter().copied());
        let grid = Grid::new(frame.width, frame.height)?;
        let bits = |squares: &[Square]| -> Squares {
            let bit = |&at: &Square| grid.bit(frame.within(at));
            squares.iter().filter(|&&at| board.is_inside(at)).map(bit).collect()
        };
        let outside = |at: &&Square| !board.is_inside(**at);
        let room = Self { grid, floor: bits(&inside), goals: bits(board.goals()) };
        (position.boxes().iter().filter(outside).eq(board.goals().iter().filter(outside)))
            .then(|| (room, room.place(bits(position.boxes()), bits(&[position.player()]))))
    }
}

/// The squares that touch `floor`, and those that would otherwise be holes in a thick wall.
fn walls_round(floor: &[Square], width: u16, height: u16) -> Vec<Square> {
    let touches_floor = |square: Square| {
        let near =
            |at: &Square| at.row.abs_diff(square.row).max(at.column.abs_diff(square.column)) <= 1;
        floor.iter().any(near)
    };
    let on_board = |at: &Square| at.row < height && at.column < width;
    let sees_the_edge = |square: Square| {
        Direction::ALL.into_iter().any(|direction| {
            let ray = std::iter::successors(Some(square), |at| Some(at.towards(direction)));
            !ray.take_while(on_board).any(touches_floor)
        })
    };
    (0..height)
        .flat_map(|row| (0..width).map(move |column| Square::new(row, column)))
        .filter(|&square| !floor.contains(&square) && !sees_the_edge(square))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn only_walls_that_shape_the_level_are_drawn() {
        let level = drawn(
            "##########
             ##########
             ##@$.  ###
             ## ### ###
             ## ### ###
             ## ###   #
             ##     ###
             ##########",
        );
        let (room, start) = Room::of(&level).unwrap();
        let trimmed = drawn(
            "#######
             #@$.  #
             # ### #
             # ### ###
             # ###   #
             #     ###
             #######",
        );
        assert_eq!(room.position(start.boxes, start.region.first()), trimmed);
    }

    #[test]
    fn a_level_that_does_not_fit_has_no_room() {
        let level = |rows: usize| drawn(&format!("@$.------\n{}", "-\n".repeat(rows - 1)));
        assert!(Room::of(&level(12)).is_some());
        assert!(Room::of(&level(13)).is_none());
        assert!(Room::of(&drawn("@$#.")).is_none());
    }
}
