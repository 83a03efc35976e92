//! A level played backwards: the boxes start on the goals, and are pulled.
//!
//! A reverse *line* begins on the square where the level's player does. Its steps before the first
//! pull are the *jump*, which may cross anything. [`Move::Push`] stands for a pull.

use std::iter::repeat_n;

use super::lines::{Lines, through_last_push};
use crate::rules::{Direction, Move, Position, Pushes, Square};

/// A reverse game, with lines of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reverse {
    /// The level as it begins, which is where the pulls must lead.
    start: Position,
    position: Position,
    line: Vec<Move>,
    /// How many steps of `line` are played; the rest wait for redo.
    played: usize,
    helped: bool,
    pub(super) lines: Lines,
}

/// Whether a step away from a box brings it along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Pull,
    LetGo,
}

impl Reverse {
    /// A reverse game of the level `start`; `None` if no box could be pulled off its goal.
    pub(super) fn new(start: &Position) -> Option<Self> {
        let areas = areas(start);
        let stays = |area: &Position| area.walk_to(start.player()).is_some();
        let position = match areas.iter().any(stays) {
            true => start.solved_with(start.player())?,
            false => areas.into_iter().next()?,
        };
        let line = jump(start.player(), position.player());
        let start = start.clone();
        let played = line.len();
        let lines = Lines::default();
        Some(Self { start, position, line, played, helped: false, lines })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The jump and the moves, with those that wait for redo.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The jump and the moves that lead here.
    pub fn played(&self) -> &[Move] {
        &self.line[..self.played]
    }

    /// The moves from the first pull to here.
    pub fn moves(&self) -> &[Move] {
        &self.played()[jump_length(self.played())..]
    }

    pub fn pulls(&self) -> Pushes {
        Pushes::among(self.played())
    }

    pub fn is_helped(&self) -> bool {
        self.helped
    }

    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The lines, to change. Whatever is added must be a legal reverse line.
    pub fn lines_mut(&mut self) -> &mut Lines {
        &mut self.lines
    }

    /// Takes one step, if the square is free.
    pub fn step(&mut self, direction: Direction, grip: Grip) -> bool {
        let pulls = grip == Grip::Pull && self.position.can_pull(direction);
        let step = if pulls { Move::Push(direction) } else { Move::Walk(direction) };
        let is_legal = self.position.step_in_reverse(step);
        if is_legal {
            if self.line[self.played..].iter().any(|step| step.is_push()) {
                self.keep_line();
            }
            self.line.truncate(self.played);
            self.line.push(step);
            self.played += 1;
        }
        is_legal
    }

    /// Walks to `target` and moves no box. Before the first pull it jumps there.
    pub fn walk_to(&mut self, target: Square) -> bool {
        if self.moves().is_empty() {
            let line = jump(self.start.player(), target);
            return self.replace(&line, line.len(), false);
        }
        let walk = self.position.walk_to(target);
        walk.is_some_and(|walk| walk.into_iter().all(|way| self.step(way, Grip::LetGo)))
    }

    /// Before the first pull, jumps to the next area from which a box can be pulled.
    pub fn jump_on(&mut self) -> bool {
        let areas = areas(&self.start);
        let here = areas.iter().position(|area| area.walk_to(self.position.player()).is_some());
        let next = here.map_or(0, |here| (here + 1) % areas.len());
        self.moves().is_empty() && here != Some(next) && self.walk_to(areas[next].player())
    }

    /// Takes back one step, but none of a jump that came over a wall or a box.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.played().last() else { return false };
        let back = last.reversed();
        let behind = self.position.player();
        let can = back.is_push() || self.position.is_free(behind.towards(back.direction()));
        if can {
            self.position.step(back.direction()).expect("a push takes back a pull");
            self.played -= 1;
        }
        can
    }

    pub fn redo(&mut self) -> bool {
        let next = self.line.get(self.played);
        let can = next.is_some_and(|&step| self.position.step_in_reverse(step));
        self.played += usize::from(can);
        can
    }

    /// Goes back to just before the last pull.
    pub fn undo_pull(&mut self) -> bool {
        let before = self.played;
        while self.undo() && !self.line[self.played].is_push() {}
        self.played != before
    }

    /// Redoes as far as the next pull.
    pub fn redo_pull(&mut self) -> bool {
        let before = self.played;
        while self.redo() && !self.line[self.played - 1].is_push() {}
        self.played != before
    }

    /// Puts every box back on its goal, and leaves help behind.
    pub fn restart(&mut self) -> bool {
        let jump = self.line[..jump_length(&self.line)].to_vec();
        self.replace(&jump, jump.len(), false)
    }

    /// Keeps this line among the lines, with what there is to redo of it.
    pub fn keep_line(&mut self) {
        self.lines.keep(&self.line, self.helped);
    }

    /// Stands after the first `played` steps of `line`, and keeps the line that it leaves. Returns
    /// whether `line` is legal; if not, nothing changes.
    pub fn go_to(&mut self, line: &[Move], played: usize, helped: bool) -> bool {
        if self.line.starts_with(line) && played > jump_length(line) {
            while self.played < played && self.redo() {}
            while self.played > played && self.undo() {}
            return true;
        }
        self.replace(line, played, helped)
    }

    /// Whether the player has made the reverse `line` without help.
    pub fn has_played_alone(&self, line: &[Move]) -> bool {
        let line = through_last_push(line);
        line.is_empty() || (!self.helped && self.line.starts_with(line)) || self.lines.has_own(line)
    }

    /// The level `start` as it stands after the reverse `line`; `None` unless that is legal.
    pub fn position_on(start: &Position, line: &[Move]) -> Option<Position> {
        let (jump, moves) = line.split_at(jump_length(line));
        let landing = jump.iter().fold(start.player(), |at, step| at.towards(step.direction()));
        let mut position = start.solved_with(landing)?;
        moves.iter().all(|&step| position.step_in_reverse(step)).then_some(position)
    }

    pub(super) fn is_blank(&self) -> bool {
        through_last_push(&self.line).is_empty() && self.lines.all().is_empty()
    }

    /// The same game on another drawing of its level, which may have other margins.
    pub(super) fn drawn_as(&self, start: &Position) -> Option<Self> {
        let position = Self::position_on(start, self.played())?;
        Some(Self { start: start.clone(), position, ..self.clone() })
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        let mut theirs = other.lines.clone();
        if !self.line.starts_with(through_last_push(&other.line)) {
            theirs.keep(&other.line, other.helped);
        }
        self.lines.absorb(&theirs);
    }

    pub(super) fn replace(&mut self, line: &[Move], played: usize, helped: bool) -> bool {
        let Some(position) = Self::position_on(&self.start, line) else { return false };
        self.keep_line();
        self.position = position;
        self.line = line.to_vec();
        self.helped = helped;
        self.played = line.len();
        while self.played > played && self.undo() {}
        true
    }
}

/// How many steps of a reverse `line` come before its first pull.
pub(super) fn jump_length(line: &[Move]) -> usize {
    line.iter().take_while(|step| !step.is_push()).count()
}

fn jump(from: Square, to: Square) -> Vec<Move> {
    let legs = [
        (Direction::Up, from.row.saturating_sub(to.row)),
        (Direction::Down, to.row.saturating_sub(from.row)),
        (Direction::Left, from.column.saturating_sub(to.column)),
        (Direction::Right, to.column.saturating_sub(from.column)),
    ];
    legs.into_iter().flat_map(|(way, length)| repeat_n(Move::Walk(way), length.into())).collect()
}

/// The solved level once for each area in which a box can be pulled, the player ready to pull.
fn areas(start: &Position) -> Vec<Position> {
    let mut areas: Vec<Position> = Vec::new();
    for &goal in start.board().goals() {
        for direction in Direction::ALL {
            let stance = goal.towards(direction);
            if let Some(ready) = start.solved_with(stance).filter(|it| it.can_pull(direction))
                && areas.iter().all(|area| area.walk_to(stance).is_none())
            {
                areas.push(ready);
            }
        }
    }
    areas
}
