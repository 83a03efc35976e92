//! How far a level looks from solved: the pushes that boxes would need if each were alone.

use super::room::Room;
use super::squares::Squares;

/// Stands for the distance of a box that cannot get there.
const UNREACHABLE: u8 = u8::MAX;

/// For each goal, the pushes from each square to it, if the player could always get behind the box.
pub struct Distances(Vec<(Squares, [u8; Squares::CAPACITY])>);

impl Distances {
    pub fn new(room: &Room) -> Self {
        Self(room.goals.iter().map(|goal| (goal, pushes_to(goal, room))).collect())
    }

    /// The pushes from `square` to the nearest goal that is not `taken`.
    pub fn nearest(&self, square: Squares, taken: Squares) -> u8 {
        let open = self.0.iter().filter(|(goal, _)| !goal.meets(taken));
        open.map(|(_, pushes)| pushes[square.index()]).min().unwrap_or(UNREACHABLE)
    }

    /// The cheapest way to give each box a goal of its own. It tries all sets of goals, which for
    /// a handful of boxes is the fastest way.
    pub fn matching(&self, boxes: Squares) -> u32 {
        let boxes: Vec<usize> = boxes.iter().map(Squares::index).collect();
        // For each set of goals, the cost of filling it with the first boxes.
        let mut cheapest = vec![0; 1 << boxes.len()];
        for filled in 1..cheapest.len() {
            let last_box = boxes[filled.count_ones() as usize - 1];
            let cost =
                |goal: usize| cheapest[filled ^ 1 << goal] + u32::from(self.0[goal].1[last_box]);
            let goals = Squares(filled as u128).iter().map(Squares::index);
            cheapest[filled] = goals.map(cost).min().unwrap_or(0);
        }
        cheapest[cheapest.len() - 1]
    }
}

fn pushes_to(goal: Squares, room: &Room) -> [u8; Squares::CAPACITY] {
    let mut pushes = [UNREACHABLE; Squares::CAPACITY];
    let (mut frontier, mut unseen, mut distance) = (goal, room.floor, 0);
    while !frontier.is_empty() {
        frontier.iter().for_each(|square| pushes[square.index()] = distance);
        unseen = unseen - frontier;
        frontier = room.pulled(frontier) & unseen;
        distance += 1;
    }
    pushes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn two_boxes_cannot_share_the_nearest_goal() {
        let (room, start) = Room::of(&drawn("@$-$.--.")).unwrap();
        let distances = Distances::new(&room);
        assert_eq!(distances.nearest(start.boxes.first(), Squares::NONE), 3);
        assert_eq!(distances.nearest(start.boxes.first(), room.goals.first()), 6);
        assert_eq!(distances.nearest(start.region, Squares::NONE), UNREACHABLE);
        assert_eq!(distances.matching(start.boxes), 7);
    }
}
