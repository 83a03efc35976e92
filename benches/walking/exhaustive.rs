//! The fewest moves among the solutions with the fewest pushes, found with none of the solver's
//! code: pulls from the solved position, one layer for each pull, and no pruning.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use sokoban::{Board, Direction, Position, Square, Tile};

/// Where the boxes stand, in reading order.
type Boxes = Vec<Square>;
/// Squares for the player, the one with the fewest moves left first.
type Players = BinaryHeap<Reverse<(usize, Square)>>;

/// `None` if there is no solution, or the search passes `most_layouts` of the boxes.
pub fn fewest_moves(start: &Position, most_layouts: usize) -> Option<usize> {
    let board = start.board();
    let beside_goals =
        board.goals().iter().flat_map(|goal| Direction::ALL.map(|it| beside(*goal, it)));
    let last_squares = beside_goals.filter(|&square| board.tile(square) == Tile::Floor);
    let solved: Players = last_squares.map(|square| Reverse((0, square))).collect();
    let mut layer = FxHashMap::from_iter([(board.goals().to_vec(), solved)]);
    let mut visited: FxHashMap<Boxes, Vec<bool>> = FxHashMap::default();
    while !layer.is_empty() {
        for (boxes, mut players) in std::mem::take(&mut layer) {
            if visited.len() > most_layouts {
                return None;
            }
            let squares = usize::from(board.width()) * usize::from(board.height());
            let visited = visited.entry(boxes.clone()).or_insert_with(|| vec![false; squares]);
            while let Some(Reverse((moves, player))) = players.pop() {
                if std::mem::replace(&mut visited[index(board, player)], true) {
                    continue;
                }
                if player == start.player() && boxes == start.boxes() {
                    return Some(moves);
                }
                for direction in Direction::ALL {
                    let next = beside(player, direction);
                    if board.tile(next) == Tile::Wall || boxes.contains(&next) {
                        continue;
                    }
                    players.push(Reverse((moves + 1, next)));
                    if let Some(pulled) = pulled(&boxes, player, direction) {
                        layer.entry(pulled).or_default().push(Reverse((moves + 1, next)));
                    }
                }
            }
        }
    }
    None
}

/// Past the board's edge this gives a square that every board calls wall.
fn beside(Square { row, column }: Square, direction: Direction) -> Square {
    let offset = |less, more| i16::from(direction == more) - i16::from(direction == less);
    Square::new(
        row.wrapping_add_signed(offset(Direction::Up, Direction::Down)),
        column.wrapping_add_signed(offset(Direction::Left, Direction::Right)),
    )
}

fn index(board: &Board, square: Square) -> usize {
    usize::from(square.row) * usize::from(board.width()) + usize::from(square.column)
}

/// The boxes after the player has stepped off `player` with one in tow, if one stands behind.
fn pulled(boxes: &Boxes, player: Square, direction: Direction) -> Option<Boxes> {
    let behind = boxes.binary_search(&beside(player, direction.opposite())).ok()?;
    let mut boxes = boxes.clone();
    boxes[behind] = player;
    boxes.sort_unstable();
    Some(boxes)
}
