//! The folders that hold a player's settings and data.

use std::env;
use std::path::PathBuf;

use etcetera::{AppStrategy, AppStrategyArgs};

/// Where settings and data live. The folders need not exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds progress and imported packs.
    pub data: PathBuf,
}

/// The platform does not say where the user's home is.
#[derive(Debug, thiserror::Error)]
#[error("there is no home folder: set SOKOBAN_HOME to a folder for settings and progress")]
pub struct NoHome;

impl Home {
    /// `SOKOBAN_HOME` if it is set, and else the platform's usual folders.
    pub fn find() -> Result<Self, NoHome> {
        if let Some(folder) = env::var_os("SOKOBAN_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let app = AppStrategyArgs { app_name: "sokoban".into(), ..AppStrategyArgs::default() };
        let usual = etcetera::choose_app_strategy(app).map_err(|_| NoHome)?;
        Ok(Self { config: usual.config_dir(), data: usual.data_dir() })
    }

    /// One folder for everything.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder }
    }
}
