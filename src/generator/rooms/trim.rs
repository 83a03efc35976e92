//! Takes away the floor and the walls that play no part.

use super::judge::{Candidate, Judge};
use crate::generator::room::Room;
use crate::generator::squares::Squares;
use crate::rules::Direction;

/// Fills floor and removes pillars for as long as that leaves the par as it is, the level no less
/// interesting, its outline no more ragged and its symmetry whole.
pub fn trim(mut candidate: Candidate, judge: &mut Judge) -> Candidate {
    // Filling never adds corners and removing a pillar takes some away, so this ends.
    while let Some(simpler) = simplify(&candidate, judge) {
        candidate = simpler;
    }
    candidate
}

fn simplify(candidate: &Candidate, judge: &mut Judge) -> Option<Candidate> {
    let (Room { grid, floor, goals }, blueprint) = (candidate.room, judge.blueprint);
    let pieces = goals | candidate.start.boxes;
    // A whole side at once, since a part of it would leave the outline more ragged.
    let sides =
        Direction::ALL.into_iter().flat_map(|way| grid.parts(floor - grid.shift(floor, way)));
    let filled =
        sides.chain((floor - pieces).iter()).map(|patch| floor - blueprint.with_twins(patch));
    let pillars = (blueprint.canvas.squares() - floor)
        .iter()
        .filter(|&wall| (grid.beside(wall) & floor).count() == 4);
    let opened = pillars.map(|pillar| floor | blueprint.with_twins(pillar));
    let is_tidy =
        |&new: &Squares| grid.raggedness(new) <= grid.raggedness(floor) && grid.is_joined(new);
    filled.chain(opened).filter(|&new| (pieces - new).is_empty()).filter(is_tidy).find_map(
        |floor| {
            let room = Room { floor, ..candidate.room };
            let start = room.place(candidate.start.boxes, (candidate.start.region & floor).first());
            judge.with_start(&room, start).filter(|simpler| {
                simpler.interest.par == candidate.interest.par
                    && simpler.interest.score() >= candidate.interest.score()
            })
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Difficulty;
    use crate::generator::rooms::{blueprint::Blueprint, recipe::Recipe};
    use crate::rules::drawn;

    /// `picture` is nine squares wide, as the generator's grid is.
    fn trimmed(picture: &str) -> String {
        let (room, start) = Room::of(&drawn(picture)).unwrap();
        let (recipe, blueprint) = (Recipe::of(Difficulty::Easy), Blueprint::without_symmetry());
        let mut judge = Judge::new(&recipe, &blueprint);
        let Candidate { room, start, .. } =
            trim(judge.with_start(&room, start).unwrap(), &mut judge);
        room.position(start.boxes, start.region.first()).to_string()
    }

    #[test]
    fn unused_floor_and_pillars_go() {
        let level = "---------
                     -#-------
                     ---@$.---";
        assert_eq!(trimmed(level), "#####\n#@$.#\n#####");
    }

    #[test]
    fn floor_that_is_only_walked_on_stays() {
        let level = "@$.######
                     --#######
                     $-#######
                     .--------";
        assert_eq!(trimmed(level), "#####\n#@$.#\n# ###\n#$#\n#.#\n###");
    }
}
