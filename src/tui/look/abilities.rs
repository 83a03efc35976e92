//! What the terminal can show, told from its environment.

/// How many colours there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Ansi16,
    Ansi256,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub unicode: bool,
}

impl Abilities {
    /// `variable` reads the environment. An empty variable counts as unset.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let antique = term == "dumb" || term.starts_with("vt1") || term.starts_with("vt2");
        let depth = if antique || set("NO_COLOR").is_some() {
            Depth::None
        } else if matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || ["direct", "kitty", "ghostty", "alacritty", "foot"]
                .iter()
                .any(|name| term.contains(name))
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
        Self { depth, unicode: utf8 && !antique }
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
            ("TERM=vt100", Depth::None, false),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            };
            assert_eq!(Abilities::detect(variable), Abilities { depth, unicode }, "{environment}");
        }
    }
}
