//! Work that takes time. The session asks for it, and never waits for it.

use std::sync::Arc;

use super::shelves::{LevelIds, Order};
use crate::coach::{Job, Reply};
use crate::generator::GeneratedLevel;
use crate::library::Pack;
use crate::store::Setting;

pub enum Request {
    Analyse(Box<Job>),
    Generate(Order),
    /// Work out the identity of each level of these shelves.
    Identify(Vec<(usize, Arc<Pack>)>),
    Remember(Setting),
}

/// What comes of work in the background.
pub enum News {
    Analysed(Reply),
    Generated(Order, GeneratedLevel),
    /// The packs of the player's library are read.
    Shelved(Vec<Pack>),
    Identified {
        shelf: usize,
        ids: LevelIds,
    },
    Problem(String),
}
