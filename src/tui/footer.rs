//! The keys that matter most at the moment. The footer shows them, and each can be clicked.

use super::keys::Action::{self, *};
use super::model::{AutoplayState, Model, Pane, Row, Screen, Task};
use crate::coach::{Count, Verdict};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::store::CoachMode;

pub struct Button {
    /// What a click does.
    pub action: Action,
    pub keys: String,
    pub text: &'static str,
}

type Entry = (&'static [Action], &'static str);

const HELP: Entry = (&[Help], "help");
const QUIT: Entry = (&[Quit], "quit");
const LEVELS: Entry = (&[Browse], "levels");
const UNDO: Entry = (&[Undo], "undo");
const RESTART: Entry = (&[Restart], "restart");
const REVIEW: Entry = (&[Review], "review");
const CLOSE: Entry = (&[Cancel], "close");
const ANSWER: Entry = (&[Hint], "answer");

pub fn buttons(model: &Model) -> Vec<Button> {
    let keymap = &model.preferences.keymap;
    let button = |(actions, text): Entry| {
        let keys: Option<Vec<String>> =
            actions.iter().map(|&action| Some(keymap.keys(action).next()?.to_string())).collect();
        Some(Button { action: *actions.last()?, keys: keys?.join(" "), text })
    };
    entries(model).into_iter().filter_map(button).collect()
}

fn entries(model: &Model) -> Vec<Entry> {
    if model.help.is_some() {
        return vec![(&[Move(Up), Move(Down)], "scroll"), CLOSE, QUIT];
    }
    match &model.screen {
        Screen::Play => playing(model),
        Screen::Browser(browser) if browser.clearing.is_some() => {
            vec![(&[Confirm], "clear it"), (&[Cancel], "keep it")]
        }
        Screen::Browser(browser) if browser.search.is_some() => {
            vec![(&[Confirm], "play"), (&[Cancel], "end the search")]
        }
        Screen::Browser(browser) if browser.focus == Pane::Packs => {
            vec![(&[Move(Right)], "levels"), (&[Search], "search"), HELP, CLOSE]
        }
        Screen::Browser(browser) if !matches!(model.chosen_row(browser), Some(Row::Level(_))) => {
            vec![(&[Confirm], "play"), (&[Move(Left)], "packs"), HELP, CLOSE]
        }
        Screen::Browser(_) => vec![
            (&[Confirm], "play"),
            (&[Move(Left)], "packs"),
            (&[Search], "search"),
            (&[ClearProgress], "clear progress"),
            (&[NextUnsolved], "next unsolved"),
            HELP,
            CLOSE,
        ],
        Screen::Review(review) if review.verdict(&model.play.coach) == Some(Verdict::Best) => {
            vec![
                (&[Confirm], "play on from here"),
                (&[Undo], "try again"),
                HELP,
                (&[Cancel], "back"),
            ]
        }
        Screen::Review(review) if review.task == Task::Trying => {
            vec![(&[Undo], "try again"), ANSWER, HELP, (&[Cancel], "back")]
        }
        Screen::Review(review) => {
            let mut entries: Vec<Entry> = vec![(&[Move(Left), Move(Right)], "push")];
            if !review.findings.mistakes.is_empty() {
                entries.push((&[Move(Up), Move(Down)], "mistake"));
            }
            if review.mistake().is_some() {
                entries.extend([(&[Confirm][..], "try it"), ANSWER]);
            }
            [entries, vec![HELP, CLOSE]].concat()
        }
    }
}

fn playing(model: &Model) -> Vec<Entry> {
    let play = &model.play;
    let dead = model.coach_mode() != CoachMode::Off && play.coach.count() == Some(Count::Dead);
    if let Some(autoplay) = &play.autoplay {
        let toggle = if autoplay.state == AutoplayState::Paused { "go on" } else { "pause" };
        vec![
            (&[AutoSolve], toggle),
            (&[Slower, Faster], "speed"),
            (&[PushBack, PushOn], "step"),
            (&[Cancel], "take over"),
            HELP,
            QUIT,
        ]
    } else if play.win.is_some() {
        vec![(&[Confirm], "next level"), REVIEW, RESTART, LEVELS, (&[Copy], "copy"), HELP, QUIT]
    } else if dead {
        vec![(&[Rewind], "back to solvable"), UNDO, RESTART, REVIEW, LEVELS, HELP, QUIT]
    } else {
        let (hint, solve): (Entry, Entry) = ((&[Hint], "hint"), (&[AutoSolve], "solve"));
        let mut entries = vec![hint, solve, UNDO, RESTART, LEVELS, (&[Costs], "costs"), REVIEW];
        if play.stored_solution.is_some() {
            entries.push((&[Replay], "replay"));
        }
        [entries, vec![HELP, QUIT]].concat()
    }
}
