//! What the coach is telling the player. The caption and the board both ask here.

use crate::coach::{Count, Pointers, Standing};
use crate::picture::Ink;
use crate::rules::Pushes;
use crate::session::{AutoplayState, Session};
use crate::store::CoachMode;
use crate::tui::board::Stage;

/// A sentence, and what it points at.
pub struct Telling<'a> {
    pub label: (&'static str, Ink),
    pub text: &'a str,
    pub marks: Pointers,
}

pub fn telling<'a>(stage: &Stage, session: &'a Session) -> Option<Telling<'a>> {
    const HINT: (&str, Ink) = ("Hint", Ink::Mark);
    let play = &session.play;
    if play.autoplay.is_some() {
        step_on_show(stage, session)
    } else if let Some(dead_end) = play.coach.dead_end() {
        let (label, marks) = (("Dead end", Ink::Danger), dead_end.marks.clone());
        session.announces_dead_end().then_some(Telling { label, text: &dead_end.text, marks })
    } else if let Some((hint, gentle)) = play.hint() {
        let (text, marks) = hint.shown(gentle);
        Some(Telling { label: HINT, text, marks })
    } else {
        // Its pushes are fatal, and must not look like advice.
        let outlook = session.hinted_outlook()?;
        let marks = Pointers { pushes: Vec::new(), ..outlook.marks.clone() };
        Some(Telling { label: HINT, text: &outlook.text, marks })
    }
}

/// The step of auto-solve that the picture has reached. Its route is shown in a pause.
fn step_on_show<'a>(stage: &Stage, session: &'a Session) -> Option<Telling<'a>> {
    let game = session.play.game();
    let autoplay = session.play.autoplay.as_ref().filter(|_| game.is_helped())?;
    let under_way = u32::from(!stage.shows_last_push());
    let (step, rest) = autoplay.step_after(Pushes(game.pushes().0.checked_sub(under_way)?))?;
    let this = [rest[0].from, rest[0].to()].into_iter().find(|&it| stage.shown(game).has_box(it));
    let shows_route = autoplay.state == AutoplayState::Paused && under_way == 0;
    let pushes = if shows_route { rest.to_vec() } else { Vec::new() };
    let marks = Pointers { this, pushes, ..step.idea_marks() };
    Some(Telling { label: ("", Ink::Mark), text: &step.idea, marks })
}

/// For the header: what is being watched, how far the coach's word holds, or else its mode.
pub fn status(session: &Session) -> &'static str {
    let play = &session.play;
    if let Some(autoplay) = play.autoplay.as_ref().filter(|autoplay| !autoplay.is_replay()) {
        let is_in_doubt = matches!(play.coach.count(), Some(Count::Between(..)));
        return match (autoplay.state == AutoplayState::Paused, is_in_doubt) {
            (false, false) => "Auto-solve",
            (false, true) => "Auto-solve, not yet proven shortest",
            (true, false) => "Paused",
            (true, true) => "Paused, not yet proven shortest",
        };
    }
    match (play.hint().map(|(hint, _)| play.coach.standing(hint.total)), session.settings.coach) {
        (Some(Standing::BestKnown), _) => "hint not yet proven best",
        (Some(Standing::Outdated), _) => "a better hint is ready",
        (_, CoachMode::Full) => "",
        (_, CoachMode::Warnings) => "coach: warnings",
        (_, CoachMode::Off) => "coach: off",
    }
}
