//! What all saved files share: their names, a version, and the ways to be unusable.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::level_id::LevelId;

pub const ATTEMPTS_FOLDER: &str = "attempts";
pub const LINES_FOLDER: &str = "lines";
pub const RESULTS_FOLDER: &str = "results";
pub const PLACE_FILE: &str = "place.json";
pub const SHELF_FILE: &str = "boards.json";

pub fn attempt_file(id: LevelId) -> PathBuf {
    [ATTEMPTS_FOLDER, &format!("{id}.json")].iter().collect()
}

pub fn lines_file(id: LevelId) -> PathBuf {
    [LINES_FOLDER, &format!("{id}.json")].iter().collect()
}

pub fn solutions_file(id: LevelId) -> PathBuf {
    ["solutions", &format!("{id}.json")].iter().collect()
}

pub fn results_file(id: LevelId) -> PathBuf {
    [RESULTS_FOLDER, &format!("{id}.json")].iter().collect()
}

/// Why a file cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Newer,
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub(super) fn damaged(cause: &str) -> Fault {
    Fault::Damaged(cause.to_owned())
}

/// The content of one kind of file.
pub trait Document: Sized {
    /// The same as plain JSON values, unchecked.
    type Json: Serialize + DeserializeOwned;

    /// The version of the format that last changed this kind of file. Any change to what it holds
    /// raises this, so that older releases leave it alone.
    const VERSION: u64 = 1;

    fn from_json(json: Self::Json) -> Result<Self, Fault>;

    fn to_json(&self) -> Self::Json;

    /// Where it belongs in the progress folder.
    fn file(&self) -> PathBuf;

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        match serde_json::from_slice::<Versioned<Ignored>>(bytes)?.version {
            version if version > Self::VERSION => Err(Fault::Newer),
            version if version < Self::VERSION => {
                Err(damaged(&format!("there is no version {version}")))
            }
            _ => Self::from_json(serde_json::from_slice(bytes)?),
        }
    }

    fn encode(&self) -> String {
        let json = Versioned { version: Self::VERSION, content: self.to_json() };
        serde_json::to_string_pretty(&json).expect("every key is a string") + "\n"
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Ignored {}

/// Titles reach the terminal, which would obey control characters.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, "")
}
