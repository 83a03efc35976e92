//! Sokoban: the rules, level files, a solver that proves the fewest pushes, and a level generator.
//!
//! | To | Start at |
//! |---|---|
//! | read levels in any format | [`Collection::read`] |
//! | build a level, or play one | [`Setup`], [`Position::step`] |
//! | check a solution | [`parse_moves`], [`Solution::replay`] |
//! | solve one position, or many of one board | [`solve`], [`Solver`] |
//! | price every legal push, or grade a play | [`Analyzer`], [`Position::legal_pushes`] |
//! | learn the idea of a position, why it is dead, or what each push is for | [`explain`] |
//! | make new levels | [`Generator`], [`Style`], [`Constraints`] |
//!
//! The default feature `app` adds the game and the command line. With `default-features = false`
//! all of the above remains, and no terminal crate is built.

// Some of the crate's private functions serve only the game.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod analysis;
mod explain;
mod formats;
mod generator;
mod proof;
mod rules;
mod solver;
mod words;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod coach;
#[cfg(feature = "app")]
mod draft;
#[cfg(feature = "app")]
mod game;
#[cfg(feature = "app")]
mod library;
#[cfg(feature = "app")]
mod picture;
#[cfg(feature = "app")]
mod safe_write;
#[cfg(feature = "app")]
mod session;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod tui;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internals;

pub use analysis::{Analysis, Analyzer, Grade, Verdict};
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::run as run_program;
pub use explain::{
    DeadEnd, DeadEndKind, Explanation, Holds, Idea, IdeaKind, Plan, Purpose, Step, explain,
};
pub use formats::{
    Collection, Diagnostic, Level, Limit, MovesError, ReadError, StoredGame, parse_moves,
};
pub use generator::{
    ConstraintError, Constraints, Difficulty, GeneratedLevel, Generator, Style, UnknownDifficulty,
    UnknownStyle, daily_level,
};
pub use rules::{
    Blocked, Board, Direction, Metric, Metrics, Move, Position, Push, Pushes, ReplayError, Setup,
    SetupError, Solution, Square, Tile,
};
pub use solver::{Aim, Cancel, Limits, Outcome, Report, Solver, StopCause, solve};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
