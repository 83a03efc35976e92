//! The player's own pushes wait here for their verdicts, and the mistakes among them become drills.

use super::Play;
use crate::rules::{Move, Push};
use crate::session::practice::drills;
use crate::store::{SolutionOrigin, Store};

/// On a hard level no verdict may ever come, so only the latest pushes wait.
const MOST_WAITING: usize = 16;

/// A push of the player's, with all that led to it. It may have been undone since.
pub struct OwnPush {
    moves: Vec<Move>,
    pushes: Vec<Push>,
}

impl Play {
    /// Notes that the player has made all pushes of the attempt but the first `earlier`.
    pub(super) fn note_own_pushes(&mut self, earlier: usize) {
        let game = self.attempt.game();
        let pushes = game.push_list();
        if self.origin != SolutionOrigin::Played || pushes.len() == earlier {
            return;
        }
        let ends = (1..).zip(game.moves()).filter(|(_, step)| step.is_push());
        for (count, (end, _)) in (1..).zip(ends).skip(earlier).take(MOST_WAITING) {
            let moves = game.moves()[..end].to_vec();
            self.unjudged.push(OwnPush { moves, pushes: pushes[..count].to_vec() });
        }
        self.unjudged.drain(..self.unjudged.len().saturating_sub(MOST_WAITING));
    }

    /// Saves a drill for each waiting push that has proved a mistake. `now` is in seconds since 1970.
    pub(in crate::session) fn save_drills(&mut self, store: &mut Store, now: u64) {
        let coach = &self.coach;
        let judged = self.unjudged.extract_if(.., |own| coach.is_mistake(&own.pushes).is_some());
        for OwnPush { moves, pushes } in Vec::from_iter(judged) {
            // Pushing the same box further astray is one mistake.
            let goes_on = matches!(pushes[..], [.., before, last] if before.to() == last.from)
                && coach.is_mistake(&pushes[..pushes.len() - 1]) == Some(true);
            if goes_on || coach.is_mistake(&pushes) != Some(true) {
                continue;
            }
            let start = self.game().start();
            let known = store.record(self.id).map(|record| record.drills).unwrap_or_default();
            if let Some(drill) = drills::of_mistake(start, &moves, &known, now) {
                store.put_drill(start, &self.name(), drill);
            }
        }
    }
}
