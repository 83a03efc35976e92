//! The search for levels.

use crate::session::{Shelves, Spot};

/// Levels of every pack, found by title.
#[derive(Default)]
pub struct Search {
    pub text: String,
    pub found: Vec<Spot>,
}

impl Search {
    /// Finds the titles that hold the text, in either case. A number first finds that level of
    /// `shelf`.
    pub fn run(&mut self, shelves: &Shelves, shelf: usize) {
        let wanted = self.text.to_lowercase();
        let holds = |title: &str| match wanted.as_bytes() {
            [] => true,
            // No copy of each title in the common case, as there may be 100,000.
            bytes if wanted.is_ascii() => {
                title.as_bytes().windows(bytes.len()).any(|part| part.eq_ignore_ascii_case(bytes))
            }
            _ => title.to_lowercase().contains(&wanted),
        };
        let number =
            wanted.parse().ok().filter(|number| (1..=shelves[shelf].len()).contains(number));
        let numbered = number.map(|number: usize| Spot { shelf, level: number - 1 });
        self.found.clear();
        self.found.extend(numbered);
        for shelf in (shelf..shelves.all().len()).chain(0..shelf) {
            let levels = shelves[shelf].pack.levels.iter().enumerate();
            let titled = levels.filter(|(_, level)| holds(&level.title));
            let spots = titled.map(|(level, _)| Spot { shelf, level });
            self.found.extend(spots.filter(|&spot| Some(spot) != numbered));
        }
    }
}
