//! Ideas: what `g` shows, how long it stays, and that it is no help.

use insta::assert_snapshot;

use super::*;
use crate::rules::Orientation;

/// The goal is behind the player, so the box must first go right, to where it can be turned.
const ROOM_TO_TURN: &str = "
#########
#####   #
#.@$    #
#####   #
#########";

fn turn() -> Simulation {
    game_of(ROOM_TO_TURN, 80, 24)
}

fn idea(game: &Simulation) -> Option<String> {
    game.app.cx.session.play.idea().map(|idea| idea.text.clone())
}

impl Simulation {
    /// Presses `g` until the footer has said that it is help, and then once more.
    pub(super) fn gentle_hint(&mut self) -> &mut Self {
        for _ in 0..4 {
            if self.play("g").has("g which box: costs stars") {
                break;
            }
        }
        assert!(!is_helped(self.shows("g which box: costs stars")));
        self.play("g")
    }
}

#[test]
fn ideas_and_their_reasons_are_free_until_the_screen_has_said_otherwise() {
    let mut game = turn();
    assert_snapshot!("idea", game.play("g").screen());
    game.play("x").shows("Why").play("esc");
    assert!(idea(&game).is_some() && !is_helped(&game));
    assert!(is_helped(turn().gentle_hint().shows("Hint")));
}

#[test]
fn an_idea_stays_until_it_is_done_and_the_win_names_it() {
    let mut game = turn();
    let first = idea(game.play("g"));
    assert!(first.is_some() && idea(game.play("l")) == first);
    assert_ne!(idea(game.play("l l")), first);
    game.play("k l l j h h h h h").shows("Solved ★★★").shows("The idea:");
}

#[test]
fn an_idea_brings_no_verdicts_to_a_player_who_has_turned_the_coach_off() {
    let mut game = turn();
    assert!(idea(game.play("c c g l")).is_some());
    game.hides("Pushes left").hides("best");
}

#[test]
fn the_words_of_an_idea_turn_with_the_view() {
    let mut game = turn();
    let sentence = game.play("g").app.cx.session.play.idea().unwrap().diagram().sentence.clone();
    let seen = sentence.spans().iter().map(|span| span.words(Orientation::CLOCKWISE));
    let screen = game.play("T").screen();
    assert!(seen.into_iter().all(|words| screen.contains(words.trim())), "{screen}");
}
