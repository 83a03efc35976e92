//! What goes to the store, and when.

use super::play::Win;
use super::state::Session;
use crate::coach::Par;
use crate::library::Origin;

impl Session {
    /// Notes that the player has been shown an answer.
    pub fn mark_helped(&mut self) {
        self.play.attempt.mark_helped();
        self.save();
    }

    /// Waits until all that is saved has reached the disk.
    pub fn flush(&mut self) {
        self.store.flush();
    }

    pub(super) fn save(&mut self) {
        self.tell_price_of_help();
        self.save_play();
        self.play.summary = self.store.summary(self.play.id);
    }

    /// Hands a changed game, and a newly proven par, to the store, and notes a win.
    fn save_play(&mut self) {
        let name = self.level_name();
        let play = &mut self.play;
        if let Some(Par::Proven(par)) = play.coach.par()
            && self.store.summary(play.id).par != Some(par)
        {
            self.store.save_par(play.game().start(), par);
        }
        if !play.attempt.take_unsaved() {
            return;
        }
        play.meeting = play.game().meeting().filter(|_| !play.game().is_won());
        if play.win.is_some() && play.game().is_won() {
            // Only lines or the help mark are new, and help that comes after a win had no part in it.
            return self.store.save_attempt(play.game(), &name);
        }
        let (game, before) = (play.attempt.game(), self.store.summary(play.id));
        let helped = game.is_helped();
        let solved_before = if helped { before.helped } else { before.own }.is_some();
        let new_best = self.store.save_game(game, &name) && solved_before;
        if game.is_won() != play.win.is_some() {
            play.win = game.is_won().then_some(Win { helped, new_best, dismissed: false });
            if let Some(solution) = game.solution() {
                play.coach.offer(&solution);
                (play.aid, play.autoplay) = (None, None);
            }
            self.save_place();
        }
    }

    /// A later game opens this level, or the one after it if this one is won.
    pub(super) fn save_place(&mut self) {
        let in_file = self.shelves[self.play.spot.shelf].pack.origin != Origin::Text;
        let next = self
            .shelves
            .after(self.play.spot)
            .next()
            .filter(|_| in_file && self.play.win.is_some());
        let mut spots = next.into_iter().chain([self.play.spot]);
        if let Some(place) = spots.find_map(|spot| self.shelves.place(spot)) {
            self.store.save_place(place);
        }
    }
}
