//! What the coach is telling the player. The caption and the board both ask here.

use crate::coach::{Count, Diagram, Marks, Standing};
use crate::explain::sentence::Sentence;
use crate::picture::Ink;
use crate::rules::Pushes;
use crate::session::{AutoplayState, Play};
use crate::store::CoachMode;
use crate::tui::board::Stage;

pub const IDEA: (&str, Ink) = ("Idea", Ink::Gold);

/// A sentence, and what it points at.
pub struct Telling {
    pub label: (&'static str, Ink),
    pub sentence: Sentence,
    pub marks: Marks,
}

pub fn telling(stage: &Stage, play: &Play) -> Option<Telling> {
    const HINT: (&str, Ink) = ("Hint", Ink::Mark);
    if play.autoplay.is_some() {
        step_on_show(stage, play)
    } else if let Some(idea) = play.idea().filter(|_| !play.announces_dead_end()) {
        let Diagram { sentence, marks, .. } = idea.diagram().clone();
        Some(Telling { label: IDEA, sentence, marks })
    } else if let Some(dead_end) = play.coach.dead_end() {
        let (label, marks) = (("Dead end", Ink::Danger), dead_end.marks.clone());
        play.announces_dead_end().then_some(Telling {
            label,
            sentence: dead_end.sentence.clone(),
            marks,
        })
    } else if let Some((hint, gentle)) = play.hint() {
        let (sentence, marks) = hint.shown(gentle);
        Some(Telling { label: HINT, sentence, marks })
    } else {
        // Its pushes are fatal, and must not look like advice.
        let outlook = play.hinted_outlook()?;
        let marks = Marks { pushes: Vec::new(), ..outlook.marks.clone() };
        Some(Telling { label: HINT, sentence: outlook.sentence.clone(), marks })
    }
}

/// What auto-solve says of the push that the picture has reached. Its route is shown in a pause.
fn step_on_show(stage: &Stage, play: &Play) -> Option<Telling> {
    let game = play.game();
    let autoplay = play.autoplay.as_ref().filter(|_| game.is_helped())?;
    if let Some(idea) = autoplay.opening().cloned() {
        return Some(Telling { label: IDEA, sentence: idea.sentence, marks: idea.marks });
    }
    let under_way = u32::from(!stage.shows_last_push());
    let made = Pushes(game.pushes().0.checked_sub(under_way)?);
    let (sentence, mut marks) = autoplay.narration(made, |it| stage.shown(game).has_box(it))?;
    if autoplay.state != AutoplayState::Paused || under_way > 0 {
        marks.pushes.clear();
    }
    Some(Telling { label: ("", Ink::Mark), sentence, marks })
}

/// For the header: what is being watched, how far the coach's word holds, or else its mode.
pub fn status(play: &Play, mode: CoachMode) -> &'static str {
    if let Some(autoplay) = play.autoplay.as_ref().filter(|autoplay| !autoplay.is_replay()) {
        let is_in_doubt = matches!(play.coach.count(), Some(Count::Between(..)));
        return match (autoplay.state == AutoplayState::Paused, is_in_doubt) {
            (false, false) => "Auto-solve",
            (false, true) => "Auto-solve, not yet proven shortest",
            (true, false) => "Paused",
            (true, true) => "Paused, not yet proven shortest",
        };
    }
    match (play.hint().map(|(hint, _)| play.coach.standing(hint.total)), mode) {
        (Some(Standing::BestKnown), _) => "hint not yet proven best",
        (Some(Standing::Outdated), _) => "a better hint is ready",
        (_, CoachMode::Full) => "",
        (_, CoachMode::Warnings) => "coach: warnings",
        (_, CoachMode::Off) => "coach: off",
    }
}
