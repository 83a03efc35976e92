//! Teaches a key at the moment when it helps: once a sitting, and only to a player who is new.

use std::time::{Duration, Instant};

use super::layout::Layout;
use crate::coach::Verdict;
use crate::game::Manner;
use crate::library::Origin;
use crate::picture::Ink;
use crate::rules::Direction::Left;
use crate::session::{READING_TIME, Session};
use crate::store::CoachMode;
use crate::tui::board::{Stage, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::caption::{Caption, labelled, notice};
use crate::words;

/// The least time from one tip to the next. Only the way out of a dead end does not wait.
const PAUSE: Duration = Duration::from_secs(30);
/// A line with so many pushes is worth going back to.
const LONG_LINE: u32 = 5;
/// A player who has left so many lines may be stuck.
const MANY_LINES: usize = 4;
const MANY_UNDOS: usize = 6;
const LONG_WALK: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tip {
    Undo,
    CleanTry,
    DeadSquares,
    Cost,
    Review,
    UndoPush,
    Lines,
    Idea,
    Packs,
    Zoom,
    Run,
}

#[derive(Default)]
pub struct Tips {
    /// Those that the player has seen or outgrown, or whose key they have used.
    known: Vec<Tip>,
    shown: Option<Shown>,
    /// When the last one that was seen came.
    last: Option<Instant>,
    /// How many of the last keys were undos.
    undos: usize,
}

struct Shown {
    tip: Tip,
    text: String,
    since: Instant,
}

impl Tip {
    /// The most pressing first.
    const ALL: [Self; 11] = {
        use Tip::*;
        [Undo, CleanTry, DeadSquares, Cost, Review, UndoPush, Lines, Idea, Packs, Zoom, Run]
    };

    /// A player who has solved so many levels needs it no more. Large levels come late.
    fn outgrown_at(self) -> usize {
        match self {
            Self::Undo => 5,
            Self::Packs | Self::Zoom | Self::Run => 50,
            _ => 20,
        }
    }

    /// Whether `action` shows that the player knows it.
    fn is_used_by(self, action: Action) -> bool {
        match self {
            Self::Undo => matches!(action, Action::Undo | Action::UndoPush | Action::Rewind),
            Self::CleanTry => false,
            Self::DeadSquares => action == Action::DeadSquares,
            Self::Cost | Self::UndoPush => action == Action::UndoPush,
            Self::Review => action == Action::Review,
            Self::Lines => action == Action::Lines,
            Self::Idea => action == Action::GentleHint,
            Self::Packs => action == Action::Browse,
            Self::Zoom => matches!(action, Action::ZoomIn | Action::ZoomOut),
            Self::Run => matches!(action, Action::Run(_)),
        }
    }

    /// What it says, if this is its moment.
    fn text(self, undos: usize, stage: &Stage, cx: &Context) -> Option<String> {
        let (session, play, game) = (&cx.session, &cx.session.play, cx.session.play.game());
        let key = |action| cx.keymap.label(action);
        let left = || game.lines().all().iter().filter(|line| line.name.is_none());
        Some(match self {
            Self::Undo if session.play.is_dead_end() && game.pushes().0 > 0 => {
                format!("You can go back: {} undoes a move.", key(Action::Undo))
            }
            Self::DeadSquares if left().count() > 0 && has_pushed_to_dead_square(session) => {
                format!(
                    "{} shades the squares from which a box reaches no goal.",
                    key(Action::DeadSquares)
                )
            }
            Self::Review if game.is_won() && !play.coach.review().mistakes.is_empty() => {
                format!(
                    "{} reviews your pushes, and shows which of them cost extra.",
                    key(Action::Review)
                )
            }
            _ if session.play.is_dead_end() || game.is_won() => return None,
            Self::CleanTry if game.manner() == Manner::Guessed && play.has_stars() => {
                let restart = key(Action::Restart);
                format!("Three stars allow two mistakes taken back. {restart} starts a clean try.")
            }
            Self::Cost if session.play.coach_mode() == CoachMode::Full => {
                // Taking the push back would not take back a detour on the way to it.
                let last = play.coach.verdicts().next_back().filter(|it| it.detour == 0)?;
                let Verdict::Wastes(extra) = last.verdict? else {
                    return None;
                };
                let extra = words::in_metric(extra, play.coach.metric());
                let has_walked_on = !game.moves().last()?.is_push();
                let undo = key(if has_walked_on { Action::UndoPush } else { Action::Undo });
                format!("That costs {extra} more than the best. {undo} takes it back.")
            }
            Self::UndoPush if undos >= MANY_UNDOS && game.pushes().0 > 0 => {
                format!(
                    "{} undoes a whole push, and {} redoes.",
                    key(Action::UndoPush),
                    key(Action::Redo)
                )
            }
            Self::Lines if left().any(|line| line.pushes.0 >= LONG_LINE) => {
                format!("A line that you leave is kept: {} lists them all.", key(Action::Lines))
            }
            Self::Idea if left().count() >= MANY_LINES && play.summary.own.is_none() => {
                format!(
                    "Stuck? {} gives the idea of the level. It is free.",
                    key(Action::GentleHint)
                )
            }
            Self::Packs if has_opened_several_packs(session) => {
                format!(
                    "There are more packs here: {} and then {} lists them.",
                    key(Action::Browse),
                    key(Action::Move(Left))
                )
            }
            Self::Zoom
                if !game.moves().is_empty() && Layout::of(stage, cx).board.zoom == Zoom::SIGNS =>
            {
                format!("{} draws the board larger, and it scrolls with you.", key(Action::ZoomIn))
            }
            Self::Run
                if !game.moves().last_chunk::<LONG_WALK>()?.iter().any(|step| step.is_push()) =>
            {
                format!("{} runs until something is in the way.", key(Action::Run(game.facing())))
            }
            _ => return None,
        })
    }
}

impl Tips {
    /// Hears a key of the play screen, which also shows that the tip was in view. Other keys than
    /// its own leave it there until it can have been read.
    pub fn note(&mut self, action: Action, now: Instant) {
        self.undos = if action == Action::Undo { self.undos + 1 } else { 0 };
        let seen = self.shown.as_ref().map(|shown| shown.tip);
        for tip in Tip::ALL {
            if (tip.is_used_by(action) || seen == Some(tip)) && !self.known.contains(&tip) {
                self.known.push(tip);
            }
        }
        self.last = self.shown.as_ref().map(|shown| shown.since).or(self.last);
        self.shown.take_if(|shown| {
            shown.tip.is_used_by(action)
                || action == Action::Cancel
                || now >= shown.since + READING_TIME
        });
    }

    /// Ends a tip whose moment has passed, and looks for another.
    pub fn settle(&mut self, stage: &Stage, cx: &mut Context) {
        if !is_welcome(stage, cx) {
            return self.shown = None;
        }
        let (since, text) = (cx.session.clock.now, |tip: Tip| tip.text(self.undos, stage, cx));
        self.shown = self.shown.take().and_then(|old| Some(Shown { text: text(old.tip)?, ..old }));
        if self.shown.is_some() {
            return;
        }
        let is_soon = self.last.is_some_and(|last| since < last + PAUSE);
        let is_due = |tip: &Tip| !self.known.contains(tip) && (*tip == Tip::Undo || !is_soon);
        let mut due = Tip::ALL.into_iter().filter(is_due);
        match due.find_map(|tip| Some(Shown { tip, text: text(tip)?, since })) {
            Some(new) if cx.session.store().solved().len() >= new.tip.outgrown_at() => {
                self.known.push(new.tip)
            }
            new => self.shown = new,
        }
    }

    pub fn caption(&self) -> Option<Caption> {
        labelled("Tip", Ink::Accent, &self.shown.as_ref()?.text)
    }
}

/// Whether the player is just playing, with the coach on and nothing else to read.
fn is_welcome(stage: &Stage, cx: &Context) -> bool {
    let (session, play) = (&cx.session, &cx.session.play);
    let is_asking = play.aid.is_some() || play.autoplay.is_some();
    let is_sending = stage.cursor.is_some() || stage.selection.is_some();
    let has_news = notice(session).is_some() || play.meeting.is_some();
    session.settings.coach != CoachMode::Off
        && !(is_asking || is_sending || has_news || session.play.is_draft)
}

fn has_pushed_to_dead_square(session: &Session) -> bool {
    let game = session.play.game();
    let last = game.push_list().last().filter(|_| session.play.is_dead_end());
    last.is_some_and(|push| session.play.dead_squares().contains(&push.to()))
}

fn has_opened_several_packs(session: &Session) -> bool {
    let origin = &session.packs[session.play.address.pack].pack.origin;
    let mut packs = session.packs.all().iter().filter(|entry| entry.pack.origin == *origin);
    matches!(origin, Origin::Path(_)) && packs.nth(1).is_some()
}
