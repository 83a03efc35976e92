//! How the game looks on this terminal: a theme, cut down to what the terminal can show.

mod abilities;
mod few_colours;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

pub use abilities::{Abilities, CellSize, Depth};
use few_colours::{SUBSTITUTES, Substitute};

use crate::picture::{Ink, Rgb, Theme};
use crate::store::{Colours, Settings, ThemeName};

/// The colour of each ink, and whether only ASCII may be drawn.
#[derive(Clone, Debug)]
pub struct Look {
    colours: [Color; Ink::COUNT],
    pub depth: Depth,
    pub ascii: bool,
    pub theme: Theme,
    /// The size of a cell, if boards are drawn in real pixels.
    pub cell: Option<CellSize>,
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
        let theme = match settings.theme {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
            ThemeName::HighContrast => Theme::HighContrast,
        };
        let mut colours = [Color::Reset; Ink::COUNT];
        for Substitute(ink, indexed, named) in SUBSTITUTES {
            colours[ink as usize] = match depth {
                Depth::True => ink.rgb(theme).into(),
                Depth::Ansi256 => Color::Indexed(indexed[theme as usize]),
                Depth::Ansi16 => named[usize::from(theme == Theme::Light)],
                Depth::None => Color::Reset,
            };
        }
        let ascii = settings.ascii || !terminal.unicode;
        let mut look = Self { colours, depth, ascii, theme, cell: None };
        look.cell = terminal.cell.filter(|_| look.allows_pictures());
        look
    }

    pub fn allows_pictures(&self) -> bool {
        self.has_colour() && !self.ascii
    }

    /// The colour that this terminal gives to the paper, into which a picture must blend.
    pub fn backdrop(&self) -> Rgb {
        match self.colour(Ink::Paper) {
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
            _ if self.theme == Theme::Light => [u8::MAX; 3],
            _ => [0; 3],
        }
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

/// Replaces every sign of a frame that is beyond ASCII, so that no view has to care.
pub fn keep_to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char(match cell.symbol() {
            "←" => '<',
            "→" | "›" => '>',
            "↑" => '^',
            "↓" => 'v',
            "★" => '*',
            "☆" | "·" | "…" => '.',
            "✓" | "╭" | "╮" | "╰" | "╯" => '+',
            "×" => 'x',
            "─" => '-',
            "│" => '|',
            "█" | "▒" | "┃" => '#',
            "▄" => '_',
            "░" => ':',
            _ => '?',
        });
    }
}
