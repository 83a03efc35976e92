//! How interesting a level is, read off one optimal solution and the wrong turns beside it.

use super::grid::Squares;
use super::room::{Placement, Push, Room};
use super::table::Table;
use crate::rules::Pushes;

/// A box line is dull from the push after this many.
const BRISK_LINE: usize = 3;

/// What makes a level interesting or dull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    /// The fewest pushes. Length alone earns nothing.
    pub par: Pushes,
    /// Pushes beyond the matching bound: how much harder the level is than it looks.
    pub detours: u32,
    /// Pushes that take a box farther from the nearest open goal.
    pub retreats: u32,
    /// Times that the player comes back to a box after pushing another.
    pub returns: u32,
    /// Different pushes on the way that bring a box nearer to an open goal, and lose the level.
    pub traps: u32,
    /// Pushes that prolong a box line.
    pub plods: u32,
    /// Boxes that never move.
    pub idle_boxes: u32,
    /// Groups of boxes, beyond the first, that never use a square that another group uses.
    pub side_puzzles: u32,
}

impl Interest {
    /// All the counts in one figure.
    pub fn score(&self) -> i32 {
        let rewards = self.detours + 2 * self.retreats + 3 * self.returns + 2 * self.traps;
        let penalties = 2 * self.plods + 10 * self.idle_boxes + 10 * self.side_puzzles;
        rewards.cast_signed() - penalties.cast_signed()
    }
}

/// Measures starts in one room.
pub struct Critic<'a> {
    room: &'a Room,
    table: &'a Table,
    distances: Distances,
}

/// Where one box is, and all that it and the player behind it have stood on.
struct Track {
    end: Squares,
    used: Squares,
}

impl<'a> Critic<'a> {
    /// `table` must be the full table of `room`.
    pub fn new(room: &'a Room, table: &'a Table) -> Self {
        Self { room, table, distances: Distances::new(room) }
    }

    /// The interest of `start`; `None` if it is unsolvable.
    pub fn measure(&self, start: Placement) -> Option<Interest> {
        Some(self.study(start)?.0)
    }

    /// The interest of `start`, and the solution that it was read off.
    pub fn study(&self, start: Placement) -> Option<(Interest, Vec<Push>)> {
        let (mut here, par) = self.table.find(start.boxes, start.region)?;
        let mut solution: Vec<Push> = Vec::with_capacity(par.0 as usize);
        let mut traps = [Squares::NONE; 4];
        let mut retreats = 0;
        for left in (0..par.0).rev().map(Pushes) {
            let mut best = None;
            for push in self.room.pushes(here) {
                match self.table.find(push.applied_to(here.boxes), push.from) {
                    Some((next, pushes)) if pushes == left => {
                        let ease = ease(solution.last(), push);
                        if best.is_none_or(|(easiest, _, _)| ease > easiest) {
                            best = Some((ease, push, next));
                        }
                    }
                    None if self.gain(push, here) > 0 => {
                        let known = &mut traps[push.direction as usize];
                        *known = *known | push.from;
                    }
                    _ => {}
                }
            }
            let (_, push, next) = best.expect("a position in the table was pulled from another");
            retreats += u32::from(self.gain(push, here) < 0);
            solution.push(push);
            here = next;
        }
        let tracks = self.tracks(start.boxes, &solution);
        let moved = tracks.len() as u32;
        let runs = solution.chunk_by(|last, next| last.to == next.from).count() as u32;
        let lines = solution.chunk_by(|last, &next| ease(Some(last), next) == Ease::StraightOn);
        let interest = Interest {
            par,
            detours: par.0 - self.distances.matching(start.boxes),
            retreats,
            returns: runs - moved,
            traps: traps.iter().map(|squares| squares.count()).sum(),
            plods: lines.map(|line| line.len().saturating_sub(BRISK_LINE) as u32).sum(),
            idle_boxes: start.boxes.count() - moved,
            side_puzzles: groups(&tracks).saturating_sub(1),
        };
        Some((interest, solution))
    }

    /// How much nearer `push` brings its box to an open goal.
    fn gain(&self, push: Push, before: Placement) -> i32 {
        let distance = |square| i32::from(self.distances.nearest(square, before.boxes - push.from));
        distance(push.from) - distance(push.to)
    }

    /// A track for each box that `solution` moves.
    fn tracks(&self, boxes: Squares, solution: &[Push]) -> Vec<Track> {
        let mut tracks: Vec<_> =
            boxes.iter().map(|end| Track { end, used: Squares::NONE }).collect();
        for push in solution {
            let stance = self.room.grid.shift(push.from, push.direction.opposite());
            if let Some(track) = tracks.iter_mut().find(|track| track.end == push.from) {
                *track = Track { end: push.to, used: track.used | stance | push.from | push.to };
            }
        }
        tracks.retain(|track| !track.used.is_empty());
        tracks
    }
}

/// How naturally one push follows another. Among optimal pushes the critic takes the easiest, so
/// that a level earns little for changes of box that it does not force.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ease {
    OtherBox,
    SameBox,
    StraightOn,
}

fn ease(last: Option<&Push>, next: Push) -> Ease {
    match last.filter(|last| last.to == next.from) {
        None => Ease::OtherBox,
        Some(last) if last.direction == next.direction => Ease::StraightOn,
        Some(_) => Ease::SameBox,
    }
}

/// How many groups the tracks form, when those that share a square belong together.
fn groups(tracks: &[Track]) -> u32 {
    let mut groups: Vec<Squares> = Vec::new();
    for track in tracks {
        let met: Squares = groups.extract_if(.., |group| group.meets(track.used)).collect();
        groups.push(met | track.used);
    }
    groups.len() as u32
}

/// The interest of any level whose floor fits 128 bits and that has at most 16 boxes and `most`
/// solvable positions; `None` for others, and if it is unsolvable.
pub fn measure(position: &crate::rules::Position, most: usize) -> Option<Interest> {
    let (room, start) = Room::of(position).filter(|(room, _)| room.goals.count() <= 16)?;
    let mut table = Table::default();
    table.fill(&room, most).ok()?;
    Critic::new(&room, &table).measure(start)
}

/// Stands for the distance of a box that cannot get there.
const UNREACHABLE: u8 = u8::MAX;

/// How far a level looks from solved.
/// For each goal, the pushes from each square to it, if the player could always get behind the box.
struct Distances(Vec<(Squares, [u8; Squares::CAPACITY])>);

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
    let mut frontier = goal;
    let mut unseen = room.floor;
    let mut distance = 0;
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

    fn check(picture: &str, par: u32, expected: Interest) {
        let measured = measure(&drawn(picture), usize::MAX);
        assert_eq!(measured, Some(Interest { par: Pushes(par), ..expected }));
    }

    #[test]
    fn a_long_box_line_is_dull() {
        check("@$--.", 3, Interest::default());
        check("@$----.", 5, Interest { plods: 2, ..Interest::default() });
    }

    #[test]
    fn a_box_that_never_moves_is_dull() {
        check("@$.*", 1, Interest { idle_boxes: 1, ..Interest::default() });
    }

    #[test]
    fn boxes_that_never_meet_are_separate_puzzles() {
        check(".$@-$.", 2, Interest { side_puzzles: 1, ..Interest::default() });
        check(".$@$.", 2, Interest::default());
    }

    #[test]
    fn pushing_away_first_is_a_retreat_and_a_detour() {
        let level = "---##
                     -#-##
                     --$@.";
        check(level, 4, Interest { detours: 2, retreats: 1, ..Interest::default() });
    }

    #[test]
    fn filling_a_goal_too_soon_is_a_trap() {
        let level = ".$-.-
                     ###$-
                     ###@-";
        check(level, 2, Interest { traps: 1, side_puzzles: 1, ..Interest::default() });
    }

    #[test]
    fn taking_turns_counts_each_return() {
        let level = drawn(
            "--@--
             -#$$-
             ..--#",
        );
        assert_eq!(measure(&level, usize::MAX).unwrap().returns, 2);
    }

    #[test]
    fn an_unsolvable_level_has_no_measure() {
        assert_eq!(measure(&drawn("$@."), usize::MAX), None);
    }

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
