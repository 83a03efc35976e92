//! All that an edit can change, and how it becomes a level of a file again.

use std::cmp::Reverse;

use itertools::Itertools;

use super::sketch::{Sign, Sketch};
use crate::formats::{Level, StoredGame};
use crate::rules::{Board, Frame, Orientation, Position, Setup, SetupError, Square};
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

    /// The level that these contents are, with no games.
    pub fn bare_level(&self) -> Level {
        let mut level = Level::of_signs("");
        level.redraw(&self.sketch.setup());
        level.notes.clone_from(&self.words.comment);
        self.name(&mut level);
        level
    }

    /// The level that these contents make of `model`. Its games turn with its board. Any other change
    /// to the board drops the stated par, and the games that no longer hold.
    pub fn level(&self, model: &Level) -> Level {
        let Some(old) = Self::of(model) else { return self.bare_level() };
        let setup = self.sketch.setup();
        if old.words == self.words && old.sketch.setup() == setup {
            return model.clone();
        }
        let turn = old.sketch.turn_into(&self.sketch);
        let mut level = model.clone();
        level.redraw(&setup);
        self.name(&mut level);
        let notes = model.unchecked().map_or("", |(_, notes)| notes).lines();
        let notes = notes.filter(|line| turn.is_some() || !is_par(line));
        level.notes = if old.words.comment == self.words.comment {
            notes.collect::<Vec<_>>().join("\n")
        } else {
            let par = notes.filter(|line| is_par(line));
            par.chain(self.words.comment.lines()).collect::<Vec<_>>().join("\n")
        };
        let turned = |games: &[StoredGame], turn| games.iter().map(|it| it.turned(turn)).collect();
        level.reverse_games = turn.map_or_else(Vec::new, |turn| turned(&model.reverse_games, turn));
        level.games = match (turn, self.position()) {
            (Some(turn), _) => turned(&model.games, turn),
            (None, Ok(start)) => still_holding(model, &start),
            (None, Err(_)) => Vec::new(),
        };
        level
    }

    fn name(&self, level: &mut Level) {
        let Words { title, author, .. } = &self.words;
        level.retitle(if title.is_empty() { UNTITLED } else { title });
        level.author = Some(author.clone()).filter(|author| !author.is_empty());
    }
}

/// The games of `model` that hold from `start`. The board may have been turned as well as changed,
/// so they are taken in the orientation in which most do.
fn still_holding(model: &Level, start: &Position) -> Vec<StoredGame> {
    let old_start = model.position().ok();
    let has_won = |game: &StoredGame| {
        game.is_solution() || old_start.as_ref().is_some_and(|old| game.solution(old).is_some())
    };
    let games = Vec::from_iter(model.games.iter().map(|game| (game, has_won(game))));
    let hold = |game: StoredGame, has_won: bool| {
        let mut position = start.clone();
        position.play(game.steps().ok()?).ok()?;
        (!has_won || position.is_solved()).then(|| without_claim(game))
    };
    let holding =
        |turn| Vec::from_iter(games.iter().filter_map(|&(it, won)| hold(it.turned(turn), won)));
    let tried =
        Orientation::all().map(holding).take_while_inclusive(|held| held.len() < games.len());
    tried.min_by_key(|held| Reverse(held.len())).unwrap_or_default()
}

/// What was the shortest solution of one board need not be that of another.
fn without_claim(mut game: StoredGame) -> StoredGame {
    game.title = game.title.replace(" (fewest pushes)", "").replace(" (fewest moves)", "");
    game
}
