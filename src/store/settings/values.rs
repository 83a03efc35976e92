//! What can be set, and to what.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::rules::Metric;

/// How the player likes the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    /// Of auto-solve; one of [`Self::SPEEDS`].
    pub speed: u8,
    pub coach: CoachMode,
    /// What the coach counts.
    pub metric: Metric,
    pub colours: Colours,
    pub pixels: Pixels,
    pub ascii: bool,
    pub mouse: bool,
    pub animate: bool,
    /// The actions that are given other keys, in the file's order.
    pub keys: Vec<(String, Vec<String>)>,
}

impl Settings {
    /// From slowest to fastest.
    pub const SPEEDS: RangeInclusive<u8> = 1..=9;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeName::default(),
            speed: 5,
            coach: CoachMode::default(),
            metric: Metric::default(),
            colours: Colours::default(),
            pixels: Pixels::default(),
            ascii: false,
            mouse: true,
            animate: true,
            keys: Vec::new(),
        }
    }
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    HighContrast,
}

impl ThemeName {
    /// The next in the cycle.
    pub fn next(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::HighContrast,
            Self::HighContrast => Self::Dark,
        }
    }
}

/// How much the coach says unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CoachMode {
    /// The count, verdicts, par and dead ends.
    #[default]
    Full,
    /// Par and dead ends.
    Warnings,
    /// Nothing.
    #[serde(alias = "false")]
    Off,
}

impl CoachMode {
    /// The next in the cycle.
    pub fn next(self) -> Self {
        match self {
            Self::Full => Self::Warnings,
            Self::Warnings => Self::Off,
            Self::Off => Self::Full,
        }
    }
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colours {
    /// As many as its environment tells.
    #[default]
    Auto,
    #[serde(alias = "truecolor", alias = "truecolour")]
    True,
    #[serde(rename = "256")]
    Ansi256,
    #[serde(rename = "16")]
    Ansi16,
    #[serde(alias = "false", alias = "off")]
    None,
}

/// How pictures are sent to the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pixels {
    /// In the way that it says it has, if any.
    #[default]
    #[serde(alias = "true", alias = "on")]
    Auto,
    Kitty,
    Sixel,
    Iterm2,
    #[serde(alias = "false", alias = "none")]
    Off,
}

/// A setting that can be changed in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme(ThemeName),
    Speed(u8),
    Coach(CoachMode),
    Metric(Metric),
}
