//! Work that takes time. The session asks for it, and never waits for it.

use std::sync::Arc;

use super::errands::{Errand, Tidings};
use super::shelves::{LevelIds, Order, level_ids};
use crate::coach::{Job, Reply};
use crate::generator::GeneratedLevel;
use crate::library::Pack;
use crate::rules::{Metric, Position, Solution};
use crate::store::{LevelName, Setting};

pub enum Request {
    Analyse(Box<Job>),
    Generate(Order),
    /// Work out the identity of each level of these packs.
    Identify(Vec<Arc<Pack>>),
    Remember(Setting),
    Errand(Errand),
    Shorten(Box<Shortening>),
}

/// A solution to shorten, with its level, which may be closed by the time that it is done.
pub struct Shortening {
    pub(super) start: Position,
    pub(super) name: LevelName,
    pub(super) from: Solution,
    pub(super) metric: Metric,
}

/// What comes of work in the background.
pub enum News {
    Analysed(Reply),
    Generated(Order, GeneratedLevel),
    /// The packs of the player's library are read.
    Shelved(Vec<Pack>),
    Identified(Arc<Pack>, LevelIds),
    /// The shortest solution that was found, which may be the one that was given.
    Shortened(Box<Shortening>, Solution),
    Errand(Box<Tidings>),
    Problem(String),
}

/// Does the work of [`Request::Identify`] for one pack.
pub fn identify(pack: Arc<Pack>) -> News {
    let ids = level_ids(&pack);
    News::Identified(pack, ids)
}
