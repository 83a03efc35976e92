//! The solutions that a command looks at: those that a source stores, or moves that are typed.

use std::env;
use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::output;
use super::selection::{Levels, select};
use crate::formats::{Level, Limit, MovesError, moves_in, parse_moves};
use crate::library::{Entry, Source};
use crate::rules::{Direction, Move, Position, ReplayError, Solution};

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
        let mut bytes = Vec::new();
        io::stdin().take(Limit::File.most() + 1).read_to_end(&mut bytes)?;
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
    #[command(flatten)]
    pub levels: Levels,
    /// A solution (l, u, r, d) of one level, in place of the stored ones; - reads it from standard input
    #[arg(long, value_parser = Steps::parse)]
    pub moves: Option<Steps>,
}

/// Why moves that claim to be a solution are none.
#[derive(Debug, thiserror::Error)]
pub(super) enum WrongSolution {
    #[error(transparent)]
    Unreadable(#[from] MovesError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Solutions {
    /// The levels to look at. It is an error if none has a solution to look at.
    pub(super) fn select<'a>(&self, source: &'a Source) -> Result<Vec<Entry<'a>>> {
        let entries = select(source, self.levels.level)?;
        if self.moves.is_some() && entries.len() > 1 {
            bail!("--moves is a solution of one level: say which with --level N");
        }
        if entries.iter().all(|entry| self.count(entry.level) == 0) {
            let invalid = entries.iter().filter_map(|entry| entry.level.position().err());
            invalid.for_each(output::complain);
            bail!("there are no stored solutions here: give one with --level N --moves MOVES");
        }
        Ok(entries)
    }

    /// How many solutions [`Self::replay`] gives.
    pub(super) fn count(&self, level: &Level) -> usize {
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
        let typed = self.moves.iter().map(|Steps(steps)| Ok(steps.clone()));
        let stored = level.games.iter().filter(|game| game.is_solution() && self.moves.is_none());
        let all = typed.chain(stored.map(|game| game.steps()));
        all.map(|steps| Ok(Solution::replay(start, steps?)?))
    }
}
