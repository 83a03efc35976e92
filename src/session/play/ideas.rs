//! The ideas of the position, shown one at a time. They cost no stars: thinking must never cost
//! more than guessing.

use super::{Aid, AidKind, Play};
use crate::explain::Idea;
use crate::rules::Push;

/// How far the player has come through the ideas of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IdeaTour {
    /// The last is on show, unless the tour waits or has ended.
    seen: Vec<Idea>,
    stop: TourStop,
    /// The pushes that led to the position.
    made: Vec<Push>,
    /// Whether it goes on from an earlier position, and so ends in silence if there is no idea.
    is_following: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TourStop {
    /// The coach is still looking for the next idea.
    #[default]
    Waiting,
    /// An idea is on show, and more may follow.
    Idea,
    /// It was known to be the last when it was shown.
    LastIdea,
    /// The position has no idea, or no more.
    NoneLeft,
}

impl IdeaTour {
    /// The tour once the attempt's pushes are `made`. An idea stays until it is done, or an undo.
    pub(super) fn after(mut self, made: &[Push]) -> Option<Self> {
        let pushes = made.strip_prefix(&self.made[..]);
        let shown = match self.stop {
            TourStop::NoneLeft => return None,
            TourStop::Waiting => None,
            TourStop::Idea | TourStop::LastIdea => self.seen.pop(),
        };
        let kept = shown
            .zip(pushes)
            .and_then(|(idea, pushes)| pushes.iter().copied().try_fold(idea, Idea::after));
        let stop = if kept.is_some() { TourStop::Idea } else { TourStop::Waiting };
        Some(Self { seen: Vec::from_iter(kept), stop, made: made.to_vec(), is_following: true })
    }
}

impl Play {
    /// The idea on show.
    pub fn idea(&self) -> Option<&Idea> {
        let Some(Aid::Ideas(tour)) = &self.aid else { return None };
        tour.seen.last().filter(|_| matches!(tour.stop, TourStop::Idea | TourStop::LastIdea))
    }

    /// Where the tour of ideas stands, if the player is on one, and whether it has shown any.
    pub fn idea_stop(&self) -> Option<(TourStop, bool)> {
        let Some(Aid::Ideas(tour)) = &self.aid else { return None };
        Some((tour.stop, !tour.seen.is_empty()))
    }

    /// Shows the next idea. After the last comes the gentle hint, but only once the screen has
    /// said that it will count as help.
    pub fn ask_for_idea(&mut self) {
        let seen = match &self.aid {
            _ if !self.can_help() => return,
            _ if self.is_dead_end() => return self.ask(AidKind::GentleHint),
            Some(Aid::Ideas(tour))
                if matches!(tour.stop, TourStop::LastIdea | TourStop::NoneLeft) =>
            {
                return self.ask(AidKind::GentleHint);
            }
            Some(Aid::Ideas(tour)) => tour.seen.clone(),
            _ => Vec::new(),
        };
        self.autoplay = None;
        let made = self.game().push_list().to_vec();
        self.aid = Some(Aid::Ideas(IdeaTour { seen, made, ..IdeaTour::default() }));
    }

    /// Has the coach look for the ideas of the position, or of the level once it is won.
    pub fn want_ideas(&mut self) {
        self.job = self.coach.want_ideas().or(self.job.take());
    }

    /// Goes on to the next idea once the coach has it.
    pub(super) fn serve_idea(&mut self) {
        self.want_ideas();
        let is_over = !self.can_help();
        let Some(Aid::Ideas(tour)) = &mut self.aid else { return };
        if tour.stop == TourStop::Waiting {
            let is_new = |idea: &&Idea| !tour.seen.iter().any(|seen| seen.overlaps(idea));
            let mut unseen = self.coach.ideas().iter().filter(is_new);
            let (next, are_all) = (unseen.next().cloned(), self.coach.has_all_ideas());
            tour.stop = match (&next, are_all && unseen.next().is_none()) {
                (Some(_), true) => TourStop::LastIdea,
                (Some(_), false) => TourStop::Idea,
                (None, true) => TourStop::NoneLeft,
                (None, false) => TourStop::Waiting,
            };
            tour.seen.extend(next);
        }
        if is_over || tour.is_following && tour.stop == TourStop::NoneLeft {
            self.aid = None;
        }
    }
}
