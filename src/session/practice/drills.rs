//! Which of the player's mistakes become drills, and when each comes back.
//!
//! Times are in seconds since 1970, and are always passed in.

use crate::explain::fatal_landings;
use crate::rules::{Move, Position, Push};
use crate::store::Drill;

pub const DAY: u64 = 86_400;
/// A level keeps no more drills than this in use, so that one bad evening does not fill every sitting.
const MOST_DRILLS: usize = 12;
/// After so many hits in a row the wait, of about a year by then, grows no more.
const MOST_HITS: u8 = 9;

/// The drill for the costly or fatal push that ends `moves`, in the level `start`, which has the
/// `known` drills. There is none if that would only repeat one of them.
///
/// Two mistakes are the same if they are made in the same position, or if they are the same push
/// while other boxes stand elsewhere. Making one again counts as a miss.
pub fn of_mistake(start: &Position, moves: &[Move], known: &[Drill], now: u64) -> Option<Drill> {
    let (_, earlier) = moves.split_last()?;
    let walk_begins = earlier.iter().rposition(|step| step.is_push()).map_or(0, |last| last + 1);
    let (moves, mistake) = moves.split_at(walk_begins);
    let new = Drill { moves: moves.to_vec(), mistake: mistake.to_vec(), ..Drill::default() };
    let position = new.position(start);
    let push = wrong_push(&new, start)?;
    let normalised = position.normalised();
    let is_same = |old: &&Drill| {
        old.position(start).normalised() == normalised || wrong_push(old, start) == Some(push)
    };
    let slip = !fatal_landings(&position, push.from, &[push.to()]).is_empty();
    match known.iter().find(is_same) {
        // A slip that was dropped stays so, and a drill that is due already has nothing to learn.
        Some(old) if slip && old.retired => None,
        Some(old) if !old.retired && old.hits == 0 && (slip || !old.slip) => None,
        Some(old) => Some(answered(old, false, now)),
        None if known.iter().filter(|old| !old.retired).count() >= MOST_DRILLS => None,
        None => Some(Drill { slip, due: now, changed: now, ..new }),
    }
}

/// The push that the player once made in the position of `drill`.
pub fn wrong_push(drill: &Drill, start: &Position) -> Option<Push> {
    let direction = drill.mistake.last()?.direction();
    let mut position = drill.position(start);
    position.play(drill.mistake.iter().map(|step| step.direction())).ok()?;
    Some(Push { from: position.player(), direction })
}

/// `drill` after an answer. A miss is due at the next sitting, and is no mere slip any more. Hits
/// come back after 1, 3, 7, 15 days and so on, but a slip is dropped.
pub fn answered(drill: &Drill, is_hit: bool, now: u64) -> Drill {
    let hits = if is_hit { drill.hits.saturating_add(1).min(MOST_HITS) } else { 0 };
    let days = (1 << hits) - 1;
    Drill {
        hits,
        due: if is_hit { (now / DAY + days) * DAY } else { now },
        slip: is_hit && drill.slip,
        retired: is_hit && drill.slip,
        // The answer must win the merge with the drill as it was, even if the clock has gone back.
        changed: now.max(drill.changed.saturating_add(1)),
        ..drill.clone()
    }
}

pub fn is_due(drill: &Drill, now: u64) -> bool {
    !drill.retired && drill.due <= now
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::parse_moves;
    use crate::rules::drawn;

    const NOON: u64 = 20_000 * DAY + DAY / 2;
    const HALL: &str = "-------\n-@$--.-\n-------\n--$-.--\n-------";

    fn drill(letters: &str, known: &[Drill]) -> Option<Drill> {
        let moves = drawn(HALL).play(parse_moves(letters).unwrap()).unwrap();
        of_mistake(&drawn(HALL), &moves, known, NOON)
    }

    #[test]
    fn a_drill_is_the_position_before_the_walk_to_the_push() {
        let drill = drill("RurD", &[]).unwrap();
        assert_eq!((drill.moves.len(), drill.mistake.len()), (1, 3));
        assert!(is_due(&drill, NOON) && !drill.slip);
    }

    #[test]
    fn each_distinct_mistake_makes_one_drill() {
        let known = [drill("urD", &[]).unwrap()];
        assert_eq!(drill("ludrurD", &known), None, "the same push after another walk");
        assert_eq!(drill("urrdL", &known), None, "another push in the same position");
        assert_eq!(drill("ddRluuurD", &known), None, "the same push with another box moved");
        assert!(drill("RurD", &known).is_some());
    }

    #[test]
    fn a_mistake_that_is_made_again_is_a_miss() {
        let learnt = answered(&drill("urD", &[]).unwrap(), true, NOON - 1);
        let again = drill("urD", &[learnt]).unwrap();
        assert!(again.hits == 0 && is_due(&again, NOON));
    }

    #[test]
    fn hits_come_back_after_ever_more_days_and_a_miss_at_once() {
        let mut drill = drill("urD", &[]).unwrap();
        let mut now = NOON;
        for days in [1, 3, 7, 15, 31] {
            drill = answered(&drill, true, now);
            now += days * DAY;
            assert!(!is_due(&drill, now - DAY) && is_due(&drill, now - DAY / 2));
        }
        let missed = answered(&drill, false, now);
        assert!(is_due(&missed, now));
        assert!(is_due(&answered(&missed, true, now), now + DAY));
    }

    #[test]
    fn a_slip_is_dropped_once_it_is_answered_unless_it_is_missed() {
        let slip = drill("drU", &[]).unwrap();
        let dropped = answered(&slip, true, NOON);
        assert!(slip.slip && !is_due(&dropped, u64::MAX));
        assert_eq!(drill("drU", &[dropped]), None);
        let missed = answered(&slip, false, NOON);
        assert!(is_due(&answered(&missed, true, NOON), NOON + DAY));
    }

    #[test]
    fn an_answer_is_newer_than_its_drill_whatever_the_clock_says() {
        let drill = drill("urD", &[]).unwrap();
        assert!(answered(&drill, true, 0).changed > drill.changed);
    }
}
