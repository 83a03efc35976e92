//! Playing in reverse, and the solution that is there when the two games meet.

use super::state::Session;
use crate::game::Reverse;

impl Session {
    /// Takes up the reverse game, or says why there is none.
    pub fn begin_reverse(&mut self) -> bool {
        let begun = self.pull(|_| true);
        if begun {
            self.cancel();
        } else {
            self.notices.say("No box can be pulled off its goal, so there is no reverse game.");
        }
        begun
    }

    /// Changes the reverse game, and returns what `change` does.
    pub fn pull(&mut self, change: impl FnOnce(&mut Reverse) -> bool) -> bool {
        self.play.attempt.annotate(|game| game.reverse_mut().is_some_and(change))
    }

    /// Plays the solution that the two games make together, if they have met.
    pub fn take_meeting(&mut self) -> bool {
        let Some(solution) = self.play.meeting.take() else { return false };
        let game = self.play.game();
        let helped = game.is_helped() || game.reverse().is_some_and(Reverse::is_helped);
        // Its line is kept, and the offer is not made again.
        self.pull(Reverse::restart);
        self.go_to(solution.moves(), solution.moves().len(), helped);
        true
    }
}
