//! A game as plain values, for saving. Reading it back replays every move.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::attempt::{Entry, Game, Harm, MarkedPush, tries};
use super::lines::Lines;
use super::reverse::Reverse;
use super::tree::{Node, Tree};
use crate::rules::{Blocked, Direction, Metric, Move, Position, letters};

const RESTART: char = '/';
const JOIN: char = '-';

/// All of a [`Game`] but its level.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedGame {
    /// LURD, with `-` between the moves of one undo step and `/` for a restart.
    history: String,
    played: usize,
    helped_tries: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<SavedMistake>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Branch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reverse: Option<SavedReverse>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMistake {
    moves: String,
    cost: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_moves: bool,
    #[serde(rename = "try")]
    try_number: usize,
    entry: Option<usize>,
}

/// A line, less what the lines before it have spelled out.
#[derive(Debug, Serialize, Deserialize)]
struct Branch {
    /// The move that it goes on from, counted from 1 through all lines before it; 0 is the start.
    after: usize,
    moves: String,
    helped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedReverse {
    line: String,
    played: usize,
    helped: bool,
    lines: Vec<Branch>,
}

/// Why a [`SavedGame`] is no game of its level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SavedGameError {
    #[error("{0:?} has no meaning at its place in the history")]
    Sign(char),
    #[error("a move of the history cannot be played: {0}")]
    Illegal(#[from] Blocked),
    #[error("it counts more moves or tries than its history holds")]
    Count,
    #[error("one of its lines cannot be played")]
    Line,
}

impl Game {
    /// What [`Self::restore`] needs to make this game again.
    pub fn saved(&self) -> SavedGame {
        let mut history = String::with_capacity(self.history.len());
        for entry in &self.history {
            match entry {
                Entry::Move(step) => history.push(step.letter()),
                Entry::Joined(step) => history.extend([JOIN, step.letter()]),
                Entry::Restart => history.push(RESTART),
            }
        }
        let mistakes = self.mistakes.iter().map(|mistake| SavedMistake {
            moves: letters(&mistake.moves),
            cost: if let Harm::Costs(cost, _) = mistake.harm { Some(cost) } else { None },
            by_moves: matches!(mistake.harm, Harm::Costs(_, Metric::Moves)),
            try_number: mistake.try_number,
            entry: mistake.entry,
        });
        let reverse = self.reverse.as_ref().map(|reverse| SavedReverse {
            line: letters(reverse.line()),
            played: reverse.played().len(),
            helped: reverse.is_helped(),
            lines: write_lines(&reverse.lines),
        });
        SavedGame {
            history,
            played: self.played,
            helped_tries: self.helped_tries,
            mistakes: mistakes.collect(),
            lines: write_lines(&self.lines),
            reverse,
        }
    }

    /// The game that `saved` was made from.
    pub fn restore(start: Position, saved: &SavedGame) -> Result<Self, SavedGameError> {
        let mut game = Self::new(start);
        game.replay(&saved.history)?;
        if saved.played > game.played || saved.helped_tries > tries(&game.history) {
            return Err(SavedGameError::Count);
        }
        game.helped_tries = saved.helped_tries;
        while game.played > saved.played {
            game.back();
        }
        for &SavedMistake { ref moves, cost, by_moves, try_number, entry } in &saved.mistakes {
            let moves = replay_letters(&mut game.start.clone(), moves)?;
            check(moves.last().is_some_and(|last| last.is_push()))?;
            let metric = if by_moves { Metric::Moves } else { Metric::Pushes };
            let harm = cost.map_or(Harm::Fatal, |cost| Harm::Costs(cost, metric));
            game.mistakes.push(MarkedPush { moves: moves.into(), harm, try_number, entry });
        }
        game.lines = read_lines(&saved.lines)?;
        check(plays_forward(&game.start, &game.lines.tree))?;
        if let Some(saved) = &saved.reverse {
            let mut reverse = Reverse::new(&game.start).ok_or(SavedGameError::Line)?;
            check(reverse.replace(&read_moves(&saved.line)?, saved.played, saved.helped))?;
            reverse.lines = read_lines(&saved.lines)?;
            let mut lines = (0..saved.lines.len()).map(|index| reverse.lines.moves(index));
            check(lines.all(|line| Reverse::position_on(&game.start, &line).is_some()))?;
            game.reverse = Some(reverse);
        }
        Ok(game)
    }

    fn replay(&mut self, history: &str) -> Result<(), SavedGameError> {
        let mut signs = history.chars();
        while let Some(sign) = signs.next() {
            let direction = |letter: Option<char>| {
                letter.and_then(Direction::from_letter).ok_or(SavedGameError::Sign(sign))
            };
            let entry = match sign {
                RESTART => {
                    self.reset();
                    Entry::Restart
                }
                JOIN if !self.moves.is_empty() => {
                    Entry::Joined(self.advance(direction(signs.next())?)?)
                }
                letter => Entry::Move(self.advance(direction(Some(letter))?)?),
            };
            self.append(entry);
        }
        Ok(())
    }
}

/// Plays the LURD of a saved file.
pub fn replay_letters(position: &mut Position, letters: &str) -> Result<Vec<Move>, SavedGameError> {
    let step = |letter| {
        Ok(position.step(Direction::from_letter(letter).ok_or(SavedGameError::Sign(letter))?)?)
    };
    letters.chars().map(step).collect()
}

fn check(plays: bool) -> Result<(), SavedGameError> {
    if plays { Ok(()) } else { Err(SavedGameError::Line) }
}

fn write_lines(lines: &Lines) -> Vec<Branch> {
    let mut numbers = vec![0; lines.tree.len()];
    let mut written = 0;
    let mut branches = Vec::new();
    for line in lines.all() {
        let way = lines.tree.way_back(line.end);
        let new: Vec<_> = way.take_while(|(node, _)| numbers[node.index()] == 0).collect();
        let fork = new.last().map_or(line.end, |&(first, _)| lines.tree.parent(first));
        for (node, _) in new.iter().rev() {
            written += 1;
            numbers[node.index()] = written;
        }
        branches.push(Branch {
            after: numbers[fork.index()],
            moves: new.iter().rev().map(|(_, step)| step.letter()).collect(),
            name: line.name.as_deref().map(str::to_owned),
            helped: line.helped,
            notes: line.notes.as_deref().map(str::to_owned),
        });
    }
    branches
}

fn read_lines(branches: &[Branch]) -> Result<Lines, SavedGameError> {
    let mut lines = Lines::default();
    let mut nodes = vec![Node::START];
    for branch in branches {
        let mut end = *nodes.get(branch.after).ok_or(SavedGameError::Count)?;
        let tree = Arc::make_mut(&mut lines.tree);
        for step in read_moves(&branch.moves)? {
            end = tree.grow(end, &[step]);
            nodes.push(end);
        }
        lines.add(end, branch.name.as_deref(), branch.helped).notes =
            branch.notes.as_deref().map(Arc::from);
    }
    Ok(lines)
}

fn read_moves(letters: &str) -> Result<Vec<Move>, SavedGameError> {
    letters.chars().map(|it| Move::from_letter(it).ok_or(SavedGameError::Sign(it))).collect()
}

/// The walk is depth first, so that a move that many lines share is played once.
fn plays_forward(start: &Position, tree: &Tree) -> bool {
    let mut position = start.clone();
    let mut played = Vec::new();
    let mut pending: Vec<_> = tree.children(Node::START).collect();
    while let Some((node, step)) = pending.pop() {
        let before = tree.counts(node).0 as usize - 1;
        played.drain(before..).rev().for_each(|step| position.step_back(step));
        if position.step(step.direction()) != Ok(step) {
            return false;
        }
        played.push(step);
        pending.extend(tree.children(node));
    }
    true
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::rules::drawn;

    fn restore(history: &str, played: usize, helped_tries: usize) -> Result<Game, SavedGameError> {
        let saved = json!({ "history": history, "played": played, "helped_tries": helped_tries });
        Game::restore(drawn("@-$-.-"), &serde_json::from_value(saved).unwrap())
    }

    #[test]
    fn a_saved_game_holds_groups_restarts_and_the_place_in_them() {
        let mut game = restore("r-R/rl", 2, 1).unwrap();
        assert_eq!((game.moves().len(), game.is_helped()), (2, true));
        assert!(game.undo() && game.moves().is_empty());
        assert!(game.redo_all() && !game.is_helped());
        assert_eq!(game.saved().history, "r-R/rl");
    }

    #[test]
    fn a_false_history_is_refused() {
        assert_eq!(restore("rx", 0, 0), Err(SavedGameError::Sign('x')));
        assert_eq!(restore("r/-r", 0, 0), Err(SavedGameError::Sign('-')));
        assert_eq!(restore("r-", 0, 0), Err(SavedGameError::Sign('-')));
        assert_eq!(restore("l", 0, 0), Err(SavedGameError::Illegal(Blocked::Wall)));
        assert_eq!(restore("r", 2, 0), Err(SavedGameError::Count));
        assert_eq!(restore("r", 1, 2), Err(SavedGameError::Count));
    }
}
