//! How the game looks on this terminal: a theme, cut down to what the terminal can show.

mod abilities;
mod ascii;
mod few_colours;

use ratatui::style::{Color, Style};

pub use abilities::{Abilities, Depth};
pub use ascii::keep_to_ascii;
use few_colours::{SUBSTITUTES, Substitute};

use crate::picture::Ink;
use crate::store::{Colours, Settings, ThemeName};

/// The colour of each ink, and whether only ASCII may be drawn.
#[derive(Clone, Debug)]
pub struct Look {
    colours: [Color; Ink::COUNT],
    pub depth: Depth,
    pub ascii: bool,
}

impl Look {
    pub fn new(settings: &Settings, terminal: Abilities) -> Self {
        let depth = match settings.colours {
            Colours::Auto => terminal.depth,
            Colours::True => Depth::True,
            Colours::Ansi256 => Depth::Ansi256,
            Colours::Ansi16 => Depth::Ansi16,
            Colours::None => Depth::None,
        };
        let (theme, on_white) = match settings.theme {
            ThemeName::Dark => (0, false),
            ThemeName::Light => (1, true),
            ThemeName::HighContrast => (2, false),
        };
        let mut colours = [Color::Reset; Ink::COUNT];
        for Substitute(ink, indexed, named) in SUBSTITUTES {
            colours[ink as usize] = match depth {
                Depth::True => Color::from_u32(ink.rgb(settings.theme)),
                Depth::Ansi256 => Color::Indexed(indexed[theme]),
                Depth::Ansi16 => named[usize::from(on_white)],
                Depth::None => Color::Reset,
            };
        }
        Self { colours, depth, ascii: settings.ascii || !terminal.unicode }
    }

    pub fn colour(&self, ink: Ink) -> Color {
        self.colours[ink as usize]
    }

    pub fn has_colour(&self) -> bool {
        self.depth != Depth::None
    }

    /// Text in `ink`. Without colour, what should stand out is bold.
    pub fn text(&self, ink: Ink) -> Style {
        let style = Style::new().fg(self.colour(ink));
        match ink {
            Ink::Accent | Ink::Gold | Ink::Danger | Ink::Mark if !self.has_colour() => style.bold(),
            _ => style,
        }
    }

    /// Text in `ink` on `ground`. Without colour, a lit ground is shown in reverse.
    pub fn on(&self, ink: Ink, ground: Ink) -> Style {
        let style = self.text(ink).bg(self.colour(ground));
        if !self.has_colour() && ground.shows_without_colour() { style.reversed() } else { style }
    }

    /// The row of a list that the keys act on, to be laid over its text.
    pub fn selection(&self) -> Style {
        match self.depth {
            Depth::True | Depth::Ansi256 => Style::new().bg(self.colour(Ink::Selection)).bold(),
            Depth::Ansi16 | Depth::None => self.on(Ink::Paper, Ink::Text),
        }
    }
}
