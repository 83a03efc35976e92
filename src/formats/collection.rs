//! The levels of one file.

use super::level::Level;
use super::lines;

/// The levels of one file, in order. It prints as SOK text that reads back the same.
///
/// ```
/// use sokoban::{Collection, Limits, Pushes};
///
/// let text = "; Corridor\n######\n#@$ .#\n######\n\n; No box\n####\n#@.#\n####\n";
/// let collection = Collection::read("two.xsb", text.as_bytes())?;
/// let [corridor, no_box] = &collection.levels[..] else { panic!("there are two levels") };
///
/// let report = sokoban::solve(&corridor.position()?, &Limits::default());
/// assert_eq!(corridor.title, "Corridor");
/// assert_eq!(report.outcome.solution().unwrap().pushes(), Pushes(2));
///
/// assert_eq!(no_box.position().unwrap_err().to_string(), "two.xsb:7: there are no boxes");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// The title of the whole.
    pub title: Option<String>,
    /// The author of the whole.
    pub author: Option<String>,
    /// The other text before the first level.
    pub notes: String,
    /// Every level, the invalid ones too.
    pub levels: Vec<Level>,
}

impl Collection {
    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        lines::field(&self.notes, key)
    }

    /// The bytes that all boards and games expand to.
    pub(crate) fn expanded_length(&self) -> u64 {
        self.levels.iter().map(Level::expanded_length).sum()
    }
}
