//! Sokoban: the rules, level files, a solver that proves the fewest pushes, and a level generator.
//!
//! | To | Start at |
//! |---|---|
//! | read levels in any format | [`Collection::read`] |
//! | build a level, or play one | [`Setup`], [`Position::step`] |
//! | check a solution | [`parse_moves`], [`Solution::replay`] |
//! | solve one position, or many of one board | [`solve`], [`Solver`] |
//! | make new levels | [`Generator`] |

mod cli;
mod coach;
mod formats;
mod game;
mod generator;
mod library;
mod rules;
mod solver;
mod store;
mod tui;
mod words;

#[doc(hidden)]
pub use cli::run as run_program;
pub use formats::{
    Collection, Diagnostic, Level, Limit, MovesError, ReadError, StoredGame, parse_moves,
};
pub use generator::{Difficulty, GeneratedLevel, Generator, UnknownDifficulty, daily_level};
pub use rules::{
    Blocked, Board, Direction, Move, Position, Pushes, ReplayError, Setup, SetupError, Solution,
    Square, Tile,
};
pub use solver::{Aim, Cancel, Limits, Outcome, Report, Solver, solve};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

/// Private parts, opened to benchmarks and fuzz targets. It promises nothing.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::coach::{Activity, Analyst, Coach, Reply};
    pub use crate::formats::promises::{check_any_file, check_any_moves, check_any_run_length};
    pub use crate::game::Game;
    pub use crate::generator::interest::{Interest, measure as measure_interest};
    pub use crate::solver::plain::fewest_pushes as plain_search;
    pub use crate::solver::positions_that_fit;
    pub use crate::store::read_save;
    pub use crate::tui::simulation::{Simulation, play_events};
    pub use crate::tui::terminal::Terminal;
}
