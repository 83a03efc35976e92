//! What the words of one line say: a `Key: value` pair, or the title of a game.

use super::moves::{self, Resemblance};

const LONGEST_KEY: usize = 40;
/// A line may be megabytes long, and only this much of it can be the title of a game.
const LONGEST_TITLE: usize = 200;

/// The key of a `Key: value` or `Key = value` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    /// The title of the whole.
    Collection,
    Author,
    Game,
    Comment,
    CommentEnd,
    /// Moves may follow on the same line.
    Solution,
    /// A fact that level files often give. It stays in the notes, and is never a title.
    Fact,
    /// Any other words before a colon, as in "Level 1: The start".
    Other,
}

const FACTS: [&str; 18] = [
    "boxes",
    "copyright",
    "date",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "homepage",
    "id",
    "license",
    "optimizer",
    "par",
    "set",
    "solver",
    "time",
    "url",
    "view",
    "website",
];

impl Key {
    fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "title" => Self::Title,
            "collection" => Self::Collection,
            "author" => Self::Author,
            "game" => Self::Game,
            "comment" | "comments" => Self::Comment,
            "comment-end" | "comment_end" | "comment end" | "commentend" => Self::CommentEnd,
            name if name.contains("solution") && is_about_solution(name) => Self::Fact,
            name if name.contains("solution") || name == "moves" => Self::Solution,
            name if FACTS.contains(&name) || name.starts_with("date ") || name.ends_with(" by") => {
                Self::Fact
            }
            _ => Self::Other,
        }
    }
}

/// The value of `Solution name` is no solution, even if it is "dull".
fn is_about_solution(name: &str) -> bool {
    ["name", "title", "author", " by", "comment", "date", "time"]
        .iter()
        .any(|end| name.ends_with(end))
}

/// What the title of a game says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Solution,
    Saved,
}

impl Claim {
    pub(super) fn of(title: &str) -> Option<Self> {
        let title = title[..title.floor_char_boundary(LONGEST_TITLE)].to_lowercase();
        // The name of a snapshot may say anything.
        if title.starts_with("snapshot") || title.starts_with("save") && !title.contains("solution")
        {
            Some(Self::Saved)
        } else if title.contains("solution") || title.trim_end_matches(':') == "moves" {
            Some(Self::Solution)
        } else {
            (title.contains("save") || title.contains("snapshot")).then_some(Self::Saved)
        }
    }
}

pub(super) fn split_key(text: &str) -> Option<(Key, &str)> {
    match split_pair(text) {
        Some((name, value)) if names_other_game(name, value) => Some((Key::Game, value)),
        Some((name, value)) => Some((Key::named(name), value)),
        None => (text.len() <= 2 * LONGEST_KEY && Key::named(text.trim()) == Key::CommentEnd)
            .then_some((Key::CommentEnd, "")),
    }
}

/// A puzzle's type may also be "Classic" or "Maze", which says nothing of its rules.
fn names_other_game(name: &str, value: &str) -> bool {
    ["puzzle type", "game type", "type", "variant"].iter().any(|key| name.eq_ignore_ascii_case(key))
        && ["hexo", "hexa", "trio", "octo", "multiban"]
            .iter()
            .any(|it| value.to_lowercase().starts_with(it))
}

/// The title and the moves of a line that has both: `Solution: rRR`, `Solution rRR` or
/// `Solution (Moves: 3, Pushs: 2): rRR`.
pub(super) fn split_game(text: &str) -> Option<(&str, &str)> {
    let start = &text[..text.floor_char_boundary(LONGEST_TITLE)];
    let (title, moves, least) = match split_key(text) {
        Some((Key::Solution, _)) => {
            let (at, mark) = start.rmatch_indices([':', '：', '=']).next()?;
            (&text[..at], &text[at + mark.len()..], Resemblance::Faint)
        }
        None if start.split_once([' ', '\t'])?.0.eq_ignore_ascii_case("solution") => {
            let words = start.split_inclusive([' ', '\t']).enumerate();
            let title = words.take_while(|&(index, word)| index == 0 || moves::letters(word) == 0);
            let (title, moves) = text.split_at(title.map(|(_, word)| word.len()).sum());
            (title, moves, Resemblance::Close)
        }
        _ => return None,
    };
    (Resemblance::of(moves.trim()) >= least).then_some((title.trim(), moves.trim()))
}

/// If `title` announces a game, how much the text under it must resemble moves to be that game.
pub(super) fn announces(title: &str) -> Option<Resemblance> {
    const BEFORE: [&str; 7] = ["best", "my", "optimal", "shortest", "move", "push", "pushes"];
    const AFTER: [&str; 4] = ["moves", "pushes", "pushs", "steps"];
    let claim = Claim::of(title).filter(|_| title.starts_with(char::is_alphabetic))?;
    let title = title.to_lowercase();
    let words = title.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    let mut words = words.skip_while(|word| BEFORE.contains(word));
    // "Solution by Ann" and "Solution (YASS)" are titles, where "Solution needs a trick" is prose.
    let rest = title.split_once("solution").map_or("", |(_, rest)| rest.trim_start());
    let is_title = rest.starts_with("by ") || rest.starts_with(['(', '[', '/', '#', '-']);
    Some(match (claim, words.next()) {
        (Claim::Solution, Some("solution")) if is_title || words.all(|it| AFTER.contains(&it)) => {
            Resemblance::None
        }
        (Claim::Solution, Some("solution" | "moves")) => Resemblance::Faint,
        (Claim::Solution, _) => Resemblance::Close,
        (Claim::Saved, _) => Resemblance::Exact,
    })
}

/// The name and the value of a line. Only a known key takes `=`, since "E = mc2" is a title.
fn split_pair(text: &str) -> Option<(&str, &str)> {
    // A line may be megabytes long, and only its start can be a key.
    let start = &text[..text.floor_char_boundary(2 * LONGEST_KEY)];
    let split_at = |marks: &[char]| {
        let (at, mark) = start.match_indices(marks).next()?;
        let name = Some(text[..at].trim()).filter(|name| name.len() <= LONGEST_KEY)?;
        Some((name, text[at + mark.len()..].trim()))
    };
    let is_known = |(name, _): &(&str, &str)| Key::named(name) != Key::Other;
    split_at(&[':', '：', '=']).filter(is_known).or_else(|| split_at(&[':', '：']))
}

/// The value of the first line of `notes` that has `key`, in any case.
pub(super) fn field<'a>(notes: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = notes.lines().filter_map(split_pair);
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}
