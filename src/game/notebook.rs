//! A whole game as text, for saving: its history, its lines and its reverse game. Reading it back
//! replays every move.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::attempt::Game;
use super::lines::Lines;
use super::record::{Record, RecordError};
use super::reverse::Reverse;
use super::tree::{Node, Tree};
use crate::rules::{Direction, Move, Position};

/// All of a [`Game`] but its level.
#[derive(Debug, Serialize, Deserialize)]
pub struct Notebook {
    game: Record,
    lines: Vec<Branch>,
    reverse: Option<ReverseRecord>,
}

/// A line, less what the lines before it have spelled out.
#[derive(Debug, Serialize, Deserialize)]
struct Branch {
    /// The move that it goes on from, counted from 1 through all lines before it; 0 is the start.
    after: usize,
    moves: String,
    name: Option<String>,
    helped: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct ReverseRecord {
    line: String,
    played: usize,
    helped: bool,
    lines: Vec<Branch>,
}

impl Game {
    /// What [`Self::from_notebook`] needs to make this game again.
    pub fn notebook(&self) -> Notebook {
        let reverse = self.reverse.as_ref().map(|reverse| ReverseRecord {
            line: reverse.line().iter().map(|step| step.letter()).collect(),
            played: reverse.played().len(),
            helped: reverse.is_helped(),
            lines: write(&reverse.lines),
        });
        Notebook { game: self.record(), lines: write(&self.lines), reverse }
    }

    /// The game that `notebook` was made from.
    pub fn from_notebook(start: Position, notebook: &Notebook) -> Result<Self, RecordError> {
        let mut game = Self::restore(start, &notebook.game)?;
        game.lines = read(&notebook.lines)?;
        check(plays_forward(&game.start, &game.lines.tree))?;
        if let Some(record) = &notebook.reverse {
            let mut reverse = Reverse::new(&game.start).ok_or(RecordError::Line)?;
            check(reverse.replace(&moves(&record.line)?, record.played, record.helped))?;
            reverse.lines = read(&record.lines)?;
            let mut lines = (0..record.lines.len()).map(|index| reverse.lines.moves(index));
            check(lines.all(|line| Reverse::position_on(&game.start, &line).is_some()))?;
            game.reverse = Some(reverse);
        }
        Ok(game)
    }
}

fn check(plays: bool) -> Result<(), RecordError> {
    if plays { Ok(()) } else { Err(RecordError::Line) }
}

fn write(lines: &Lines) -> Vec<Branch> {
    let (mut numbers, mut written) = (vec![0; lines.tree.len()], 0);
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
        });
    }
    branches
}

fn read(branches: &[Branch]) -> Result<Lines, RecordError> {
    let (mut lines, mut nodes) = (Lines::default(), vec![Node::START]);
    for branch in branches {
        let mut end = *nodes.get(branch.after).ok_or(RecordError::Count)?;
        let tree = Arc::make_mut(&mut lines.tree);
        for step in moves(&branch.moves)? {
            end = tree.grow(end, &[step]);
            nodes.push(end);
        }
        lines.add(end, branch.name.as_deref(), branch.helped);
    }
    Ok(lines)
}

fn moves(letters: &str) -> Result<Vec<Move>, RecordError> {
    let step = |letter: char| {
        let kind = if letter.is_uppercase() { Move::Push } else { Move::Walk };
        Direction::from_letter(letter).map(kind).ok_or(RecordError::Sign(letter))
    };
    letters.chars().map(step).collect()
}

/// Depth first, so that a move that many lines share is played once.
fn plays_forward(start: &Position, tree: &Tree) -> bool {
    let (mut position, mut played) = (start.clone(), Vec::new());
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
