//! The game in play, and its history.

use std::sync::Arc;

use super::lines::Lines;
use super::reverse::Reverse;
use crate::rules::{Blocked, Direction, Metric, Move, Position, Push, Pushes, Solution, Square};

/// A level being played.
///
/// Restarts are part of the history, and cut it into *tries*. The moves, pushes and help mark are
/// those of the try in which the player stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) start: Position,
    position: Position,
    /// The moves that lead from `start` to `position`.
    pub(super) moves: Vec<Move>,
    /// The pushes among `moves`.
    pushes: Vec<Push>,
    pub(super) history: Vec<Entry>,
    /// How many entries are played; the rest wait for redo.
    pub(super) played: usize,
    /// How many tries, counted from the first, had help. Help marks every try so far, since undo
    /// could carry it back into any of them.
    pub(super) helped_tries: usize,
    /// The pushes that the coach has marked, oldest first.
    pub(super) mistakes: Vec<MarkedPush>,
    /// Every try but the last was kept here when it ended.
    pub(super) lines: Lines,
    pub(super) reverse: Option<Reverse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// A move that begins an undo step.
    Move(Move),
    /// A move that is undone and redone with the one before it.
    Joined(Move),
    Restart,
}

/// A push that the coach has marked costly or fatal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedPush {
    /// The moves from the start of the level. The last is the push.
    pub moves: Arc<[Move]>,
    pub harm: Harm,
    /// The try that it belongs to, counted from 1; 0 once that try has left the history.
    pub(super) try_number: usize,
    /// Its place in the history, until other moves take that.
    pub(super) entry: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Fatal,
    /// The shortest solution became so many pushes or moves longer.
    Costs(u32, Metric),
}

impl Game {
    /// A game with no history.
    pub fn new(start: Position) -> Self {
        Self {
            position: start.clone(),
            start,
            moves: Vec::new(),
            pushes: Vec::new(),
            history: Vec::new(),
            played: 0,
            helped_tries: 0,
            mistakes: Vec::new(),
            lines: Lines::default(),
            reverse: None,
        }
    }

    /// The same game on another drawing of its level, which may have other margins.
    pub fn drawn_as(mut self, start: &Position) -> Self {
        self.start = start.clone();
        let moves = std::mem::take(&mut self.moves);
        self.reset();
        for step in moves {
            self.advance(step.direction()).expect("both drawings allow the same moves");
        }
        self.reverse = self.reverse.and_then(|reverse| reverse.drawn_as(start));
        self
    }

    /// The level as it begins.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The level as it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The level as it stood after the first `pushes`, with the player ready to make the next.
    pub fn position_after(&self, pushes: Pushes) -> Position {
        let mut position = self.position.clone();
        let mut too_many = self.pushes().0.saturating_sub(pushes.0);
        let mut moves = self.moves.iter().rev();
        while let Some(&step) = moves.next().filter(|_| too_many > 0) {
            position.step_back(step);
            too_many -= u32::from(step.is_push());
        }
        position
    }

    /// The moves from the start to here.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The pushes from the start to here.
    pub fn push_list(&self) -> &[Push] {
        &self.pushes
    }

    /// How many pushes led here.
    pub fn pushes(&self) -> Pushes {
        Pushes(self.pushes.len() as u32)
    }

    /// The way that the player last went.
    pub fn facing(&self) -> Direction {
        self.moves.last().map_or(Direction::Down, |last| last.direction())
    }

    /// How many boxes stand on goals.
    pub fn boxes_home(&self) -> usize {
        self.position.boxes().iter().filter(|&&square| self.start.board().is_goal(square)).count()
    }

    /// Whether the level starts solved, and so cannot be won before a box has moved.
    pub fn awaits_first_push(&self) -> bool {
        self.pushes.is_empty() && self.start.is_solved()
    }

    /// Whether every box is on a goal, after at least one push.
    pub fn is_won(&self) -> bool {
        !self.pushes.is_empty() && self.position.is_solved()
    }

    /// The moves of a won game.
    pub fn solution(&self) -> Option<Solution> {
        let steps = self.is_won().then(|| self.moves.iter().map(|step| step.direction()))?;
        Solution::replay(&self.start, steps).ok()
    }

    /// Notes that the player was helped. Undo keeps the mark; a restart begins a try without it.
    /// Pushes that wait for redo were made before the help, and are kept as they are.
    pub fn mark_helped(&mut self) {
        self.keep_redo();
        self.helped_tries = tries(&self.history);
    }

    /// Whether this try had help.
    pub fn is_helped(&self) -> bool {
        self.helped_tries > 0 && self.try_number() <= self.helped_tries
    }

    /// The marked pushes that this try has taken back, oldest first. Those of later tries count
    /// too, since undo has carried what they taught back into this one.
    pub fn taken_back(&self) -> impl Iterator<Item = &MarkedPush> {
        let try_number = self.try_number();
        self.mistakes.iter().filter(move |mistake| {
            mistake.try_number >= try_number
                && mistake.entry.is_none_or(|entry| entry >= self.played)
        })
    }

    /// The try in which the player stands, counted from 1.
    pub(super) fn try_number(&self) -> usize {
        tries(&self.history[..self.played])
    }

    /// Takes one step. A blocked step changes nothing, and keeps what there is to redo.
    pub fn step(&mut self, direction: Direction) -> Result<Move, Blocked> {
        let step = self.advance(direction)?;
        self.append(Entry::Move(step));
        Ok(step)
    }

    /// Takes `steps` as one undo step, as far as a blocked one or a win. Returns the moves made.
    pub fn play(&mut self, steps: impl IntoIterator<Item = Direction>) -> &[Move] {
        let before = self.moves.len();
        for direction in steps {
            let entry = if self.moves.len() == before { Entry::Move } else { Entry::Joined };
            let Ok(step) = self.advance(direction) else { break };
            self.append(entry(step));
            if step.is_push() && self.is_won() {
                break;
            }
        }
        &self.moves[before..]
    }

    /// Walks to `push` by a shortest way and makes it, if it is legal.
    pub fn push(&mut self, push: Push) -> &[Move] {
        self.play(self.position.steps_for(push).unwrap_or_default())
    }

    /// Walks to `target` by a shortest way, if there is one.
    pub fn walk_to(&mut self, target: Square) -> &[Move] {
        self.play(self.position.walk_to(target).unwrap_or_default())
    }

    /// Walks in `direction` until a wall or a box is in the way. It never pushes.
    pub fn run(&mut self, direction: Direction) -> &[Move] {
        let ahead = |square: &Square| Some(square.towards(direction));
        let way = std::iter::successors(Some(self.position.player()), ahead).skip(1);
        let length = way.take_while(|&square| self.position.is_free(square)).count();
        self.play(std::iter::repeat_n(direction, length))
    }

    /// Goes back to the start as a step of the history. Like all the ways through the history, it
    /// returns whether anything changed.
    pub fn restart(&mut self) -> bool {
        if self.moves.is_empty() && !self.is_helped() && self.taken_back().next().is_none() {
            return false;
        }
        self.drop_redo();
        self.keep_line();
        self.reset();
        self.append(Entry::Restart);
        true
    }

    /// Takes back one undo step: a move, a group of moves or a restart.
    pub fn undo(&mut self) -> bool {
        self.travel(|game| while let Some(Entry::Joined(_)) = game.back() {})
    }

    /// Plays again what [`Self::undo`] took back.
    pub fn redo(&mut self) -> bool {
        self.travel(|game| {
            game.forward();
            while let Some(Entry::Joined(_)) = game.history.get(game.played) {
                game.forward();
            }
        })
    }

    /// Goes back to just before the last push; with none, to the start; from there, past a restart.
    pub fn undo_push(&mut self) -> bool {
        match self.pushes().0.checked_sub(1) {
            Some(fewer) => self.rewind_to(Pushes(fewer)),
            None if self.moves.is_empty() => self.undo(),
            None => self.undo_all(),
        }
    }

    /// Plays the history on through its next push, or its next restart.
    pub fn redo_push(&mut self) -> bool {
        use {Entry::Joined, Move::Walk};
        self.travel(
            |game| while let Some(Entry::Move(Walk(_)) | Joined(Walk(_))) = game.forward() {},
        )
    }

    /// Goes back until only `pushes` are made, and the player stands ready to make the next.
    pub fn rewind_to(&mut self, pushes: Pushes) -> bool {
        self.travel(|game| while game.pushes() > pushes && game.back().is_some() {})
    }

    /// Takes back the steps since the last push.
    pub fn undo_walk(&mut self) -> bool {
        let has_walked = |game: &Self| game.moves.last().is_some_and(|step| !step.is_push());
        self.travel(|game| while has_walked(game) && game.back().is_some() {})
    }

    /// Goes back to the start of this try; from there, to the start of the first.
    pub fn undo_all(&mut self) -> bool {
        self.travel(|game| {
            game.played = if game.moves.is_empty() { 0 } else { game.played - game.moves.len() };
            game.reset();
        })
    }

    /// Redoes all that there is to redo.
    pub fn redo_all(&mut self) -> bool {
        self.travel(|game| while game.forward().is_some() {})
    }

    /// Keeps the last try among the lines, with what there is to redo of it.
    pub fn keep_line(&mut self) {
        let (moves, helped) = self.last_try();
        self.lines.keep(&moves, helped);
    }

    /// The moves of the last try, and whether it had help.
    pub(super) fn last_try(&self) -> (Vec<Move>, bool) {
        let last = self.history.rsplit(|&entry| entry == Entry::Restart).next().unwrap_or_default();
        (moves_of(last), self.helped_tries == tries(&self.history))
    }

    fn travel(&mut self, way: impl FnOnce(&mut Self)) -> bool {
        let before = self.played;
        way(self);
        self.played != before
    }

    /// Puts `entry`, which is already played, in the place of all that there was to redo.
    pub(super) fn append(&mut self, entry: Entry) {
        self.drop_redo();
        self.history.push(entry);
        self.played += 1;
    }

    fn keep_redo(&mut self) {
        if moves_of(&self.history[self.played..]).iter().any(|step| step.is_push()) {
            self.keep_line();
        }
    }

    fn drop_redo(&mut self) {
        if self.played < self.history.len() {
            self.keep_redo();
            self.history.truncate(self.played);
            let tries = tries(&self.history);
            self.helped_tries = self.helped_tries.min(tries);
            for mistake in &mut self.mistakes {
                mistake.try_number = mistake.try_number.min(tries);
                mistake.entry = mistake.entry.filter(|&entry| entry < self.played);
            }
        }
    }

    pub(super) fn forward(&mut self) -> Option<Entry> {
        let entry = *self.history.get(self.played)?;
        match entry {
            Entry::Move(step) | Entry::Joined(step) => {
                self.advance(step.direction()).expect("the history holds only legal moves");
            }
            Entry::Restart => self.reset(),
        }
        self.played += 1;
        Some(entry)
    }

    pub(super) fn back(&mut self) -> Option<Entry> {
        let last = self.played.checked_sub(1)?;
        if let Some(step) = self.moves.pop() {
            self.position.step_back(step);
            self.pushes.truncate(self.pushes.len() - usize::from(step.is_push()));
            self.played = last;
        } else {
            // The last entry is a restart: replay the try that it ended.
            let restart = self.history[..last].iter().rposition(|&entry| entry == Entry::Restart);
            self.played = restart.map_or(0, |index| index + 1);
            while self.played < last {
                self.forward();
            }
        }
        Some(self.history[last])
    }

    pub(super) fn advance(&mut self, direction: Direction) -> Result<Move, Blocked> {
        let step = self.position.step(direction)?;
        self.moves.push(step);
        if step.is_push() {
            self.pushes.push(Push { from: self.position.player(), direction });
        }
        Ok(step)
    }

    pub(super) fn reset(&mut self) {
        self.position.clone_from(&self.start);
        self.moves.clear();
        self.pushes.clear();
    }
}

pub(super) fn tries(history: &[Entry]) -> usize {
    1 + history.iter().filter(|&&entry| entry == Entry::Restart).count()
}

pub(super) fn moves_of(entries: &[Entry]) -> Vec<Move> {
    let step = |entry: &Entry| match *entry {
        Entry::Move(step) | Entry::Joined(step) => Some(step),
        Entry::Restart => None,
    };
    entries.iter().filter_map(step).collect()
}
