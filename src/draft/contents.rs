//! All that an edit can change, and how it becomes a level of a file again.

use super::sketch::{Sign, Sketch};
use crate::formats::{Level, StoredGame};
use crate::rules::{Board, Frame, Position, Pushes, Setup, SetupError, Square};
use crate::words::counted;

pub const UNTITLED: &str = "Untitled";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub sketch: Sketch,
    pub words: Words,
}

/// What an author says of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    pub title: String,
    pub author: String,
    pub comment: String,
}

fn is_par(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("par"))
}

impl Contents {
    /// An empty room with the player in it.
    pub fn blank() -> Self {
        let mut setup = Setup::new(9, 7);
        let squares = Frame { corner: Square::new(0, 0), width: 9, height: 7 }.squares();
        setup.walls.extend(squares.filter(|it| it.row % 6 == 0 || it.column % 8 == 0));
        setup.players.push(Square::new(3, 2));
        let sketch = Sketch::of(&setup);
        Self { sketch, words: Words { title: UNTITLED.into(), ..Words::default() } }
    }

    /// `None` if the board of `level` cannot be read at all.
    pub fn of(level: &Level) -> Option<Self> {
        let (setup, notes) = level.unchecked()?;
        let words = Words {
            title: level.title.clone(),
            author: level.author.clone().unwrap_or_default(),
            comment: Vec::from_iter(notes.lines().filter(|line| !is_par(line))).join("\n"),
        };
        Some(Self { sketch: Sketch::of(&setup), words })
    }

    /// The start of the level, or a sentence that says what it lacks.
    pub fn position(&self) -> Result<Position, String> {
        let setup = self.sketch.setup();
        let (boxes, goals) = (setup.boxes.len(), setup.goals.len());
        let mut needs = Vec::from_iter(setup.players.is_empty().then(|| "a player".to_owned()));
        match (boxes, goals) {
            (0, 0) => needs.extend(["a box".to_owned(), "a goal".to_owned()]),
            _ if boxes < goals => needs.push(counted(goals - boxes, "more box")),
            _ if goals < boxes => needs.push(counted(boxes - goals, "more goal")),
            _ => {}
        }
        setup.position().map_err(|error| match (error, &needs[..]) {
            (SetupError::SeveralPlayers(count), _) => format!("It needs one player, not {count}."),
            (error, []) => format!("It cannot be played, as {error}."),
            (_, [only]) => format!("It needs {only}."),
            (_, [first @ .., last]) => format!("It needs {} and {last}.", first.join(", ")),
        })
    }

    /// The walls and goals, whatever boxes there are. It takes a goal, and a player to tell the inside.
    pub fn board(&self) -> Option<Board> {
        let mut setup = self.sketch.setup();
        let frame = self.sketch.frame()?;
        let is_free = |sign: Sign| sign != Sign::Wall && !sign.has_player();
        let free = frame.squares().filter(|&it| is_free(self.sketch.sign(it)));
        let free = free.map(|square| frame.within(square));
        setup.boxes = free.take(setup.goals.len()).collect();
        Some(setup.position().ok()?.board().clone())
    }

    /// The level that these contents make of `original`. A new board loses the stated par, and the
    /// stored games that no longer hold.
    pub fn level(&self, original: Option<&Level>) -> Level {
        let Words { title, author, comment } = &self.words;
        let mut level = Level::unfinished(&self.sketch.setup());
        level.notes.clone_from(comment);
        if let Some(original) = original {
            match Self::of(original).filter(|old| old.sketch.setup() == self.sketch.setup()) {
                Some(old) if old.words == self.words => return original.clone(),
                Some(_) => {
                    let par = original.notes.lines().filter(|line| is_par(line));
                    level.notes = Vec::from_iter(par.chain(comment.lines())).join("\n");
                    level.games.clone_from(&original.games);
                    level.reverse_games.clone_from(&original.reverse_games);
                }
                None => {
                    let start = self.position().ok();
                    let replay = |game| still_holding(game, start.as_ref()?);
                    level.games = original.games.iter().filter_map(replay).collect();
                }
            }
        }
        level.title = if title.is_empty() { UNTITLED.into() } else { title.clone() };
        level.author = Some(author.clone()).filter(|author| !author.is_empty());
        level
    }
}

/// A solution gets a plain title, as its old one may claim that it is the shortest.
fn still_holding(game: &StoredGame, start: &Position) -> Option<StoredGame> {
    let mut position = start.clone();
    let moves = position.play(game.steps().ok()?).ok()?;
    if !game.is_solution() {
        return Some(game.clone());
    }
    let title = format!("Solution {}/{}", moves.len(), Pushes::among(&moves));
    position.is_solved().then(|| StoredGame::new(title, &moves))
}
