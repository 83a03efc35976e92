//! The solutions that a command looks at: those that a source stores, or moves that are typed.

use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::output;
use crate::formats::{Level, Limit, MovesError, WrongSolution, moves_in, parse_moves};
use crate::library::Entry;
use crate::rules::{Direction, Move, Position, Solution};

/// Moves as typed: read, but not yet played.
#[derive(Clone, Debug)]
pub(super) struct Steps(pub Vec<Direction>);

impl Steps {
    /// `-` stands for the moves on standard input, which may have a title.
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text != "-" {
            return Ok(Self(parse_moves(text)?));
        }
        let dashes = env::args_os().filter(|word| word == "-").count();
        ensure!(dashes < 2, "standard input can give the levels or the moves, but not both");
        let bytes = Limit::File.read(io::stdin())?;
        Limit::File.check(bytes.len() as u64).map_err(MovesError::Past)?;
        Ok(Self(moves_in(&bytes)?.played_steps()?))
    }
}

/// Plays the moves of `--after`, if it is given.
pub(super) fn play_after(position: &mut Position, after: Option<&Steps>) -> Result<Vec<Move>> {
    position.play(after.into_iter().flat_map(|Steps(steps)| steps).copied()).context("--after")
}

/// The solutions that a source stores, or one that is typed.
#[derive(Debug, Args)]
pub(super) struct Solutions {
    /// A solution (lurd, or words) of one level, in place of the stored ones; - reads it from standard input
    #[arg(long, value_parser = Steps::parse)]
    pub moves: Option<Steps>,
}

impl Solutions {
    /// Refuses `entries` if none has a solution to look at.
    pub(super) fn check(&self, entries: &[Entry]) -> Result<()> {
        if self.moves.is_some() && entries.len() > 1 {
            bail!("--moves is a solution of one level: say which with --level N");
        }
        if !entries.iter().any(|entry| self.has_any(entry.level)) {
            let invalid = entries.iter().filter_map(|entry| entry.level.position().err());
            invalid.for_each(output::complain);
            bail!("there are no stored solutions here: give one with --level N --moves MOVES");
        }
        Ok(())
    }

    fn has_any(&self, level: &Level) -> bool {
        match level.position() {
            Ok(start) => self.replay(level, &start).next().is_some(),
            Err(_) => self.claimed(level) > 0,
        }
    }

    /// How many solutions there are said to be. For an invalid level nothing more can be known.
    pub(super) fn claimed(&self, level: &Level) -> usize {
        match self.moves {
            Some(_) => 1,
            None => level.games.iter().filter(|game| game.is_solution()).count(),
        }
    }

    /// Replays the typed solution, or else each one that `level` stores.
    pub(super) fn replay(
        &self,
        level: &Level,
        start: &Position,
    ) -> impl Iterator<Item = Result<Solution, WrongSolution>> {
        let typed = self.moves.iter();
        let typed = typed.map(|Steps(steps)| Ok(Solution::winning(start, steps.iter().copied())?));
        let stored = level.games.iter().filter(|_| self.moves.is_none());
        typed.chain(stored.filter_map(|game| game.solution(start)))
    }
}
