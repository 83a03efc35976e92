//! What the terminal can show, told from its environment.

/// How many colours there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Ansi16,
    Ansi256,
    True,
}

/// The pixels of one cell of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSize {
    pub width: u16,
    pub height: u16,
}

impl CellSize {
    pub const HALF_BLOCKS: Self = Self { width: 1, height: 2 };
    /// For a terminal that does not tell.
    pub const USUAL: Self = Self { width: 10, height: 20 };

    /// None for a size that no font has.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let is_sound = (3..=100).contains(&width) && (6..=200).contains(&height);
        is_sound.then_some(Self { width: width as u16, height: height as u16 })
    }

    /// So many columns and lines, in pixels.
    pub fn pixels(self, columns: u16, lines: u16) -> (u32, u32) {
        (u32::from(columns) * u32::from(self.width), u32::from(lines) * u32::from(self.height))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub unicode: bool,
    /// Known once the terminal has said that it shows pictures.
    pub cell: Option<CellSize>,
}

impl Abilities {
    /// `variable` reads the environment. An empty variable counts as unset.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let antique = term == "dumb" || term.starts_with("vt1") || term.starts_with("vt2");
        let depth = if antique || set("NO_COLOR").is_some() {
            Depth::None
        } else if term.starts_with("mlterm") || set("MLTERM").is_some() {
            // It rounds true colours to these, which would show the edges of a picture.
            Depth::Ansi256
        } else if matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || ["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm", "contour"]
                .iter()
                .any(|name| term.contains(name))
            || set("WT_SESSION").is_some() && !term.starts_with("screen")
            || cfg!(windows) && term.is_empty()
        {
            Depth::True
        } else if term.contains("256") {
            Depth::Ansi256
        } else {
            Depth::Ansi16
        };
        // With no locale at all, as on Windows and in containers, UTF-8 is the better guess.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let utf8 = locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf"));
        Self { depth, unicode: utf8 && !antique, cell: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_tells_depth_and_character_set() {
        for (environment, depth, unicode) in [
            ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", Depth::True, true),
            ("TERM=xterm-256color COLORTERM=yes", Depth::Ansi256, true),
            ("TERM=xterm-256color NO_COLOR=", Depth::Ansi256, true),
            ("TERM=xterm COLORTERM=24bit NO_COLOR=1", Depth::None, true),
            ("TERM=xterm LC_ALL=C LANG=C.utf8", Depth::Ansi16, false),
            ("TERM=wezterm", Depth::True, true),
            ("TERM=mlterm", Depth::Ansi256, true),
            ("TERM=xterm MLTERM=3.9.3", Depth::Ansi256, true),
            ("TERM=vt100", Depth::None, false),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            };
            assert_eq!(
                Abilities::detect(variable),
                Abilities { depth, unicode, cell: None },
                "{environment}"
            );
        }
    }
}
