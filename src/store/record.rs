//! All that is saved of one level, and the changes that a game makes to it.

use rustc_hash::FxHashMap;

use super::solution::{Date, SavedSolution, SolutionOrigin};
use crate::game::{Game, Manner, Stars};
use crate::rules::{Metric, Move, Position, Pushes};

/// All that is saved of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What the level was called when it was first solved, or else when it was last played.
    pub name: LevelName,
    /// The proven minimum.
    pub par: Option<Pushes>,
    /// The attempt, with its board, its lines and its reverse game.
    pub game: Game,
    /// The solutions, oldest first.
    pub solutions: Vec<SavedSolution>,
    pub drills: Vec<Drill>,
    /// When `optimize` last searched the level to the end of its limits.
    pub optimized: Option<Date>,
}

/// What a level is called. It plays no part in the level's identity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelName {
    pub pack: String,
    pub title: String,
}

/// A position to practise, and its schedule. Times are in seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drill {
    /// The moves from the start of the level to the position.
    pub moves: Vec<Move>,
    /// The walk and the push that the player made there; empty if the drill is from no mistake.
    pub mistake: Vec<Move>,
    /// Whether a glance would have caught the mistake.
    pub slip: bool,
    /// How many answers in a row were right.
    pub hits: u8,
    pub due: u64,
    /// Of two drills of one position, the one that changed later stays.
    pub changed: u64,
    /// A retired drill is kept, so that no merge brings it back.
    pub retired: bool,
}

/// What a list of levels shows of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The best reached without help.
    pub own: Option<Score>,
    /// The best reached with help.
    pub helped: Option<Score>,
    /// The fewest pushes of a clean solution.
    pub clean: Option<Pushes>,
    /// The proven minimum.
    pub par: Option<Pushes>,
    /// Whether an attempt is saved.
    pub started: bool,
    /// Whether only auto-solve has finished the level.
    pub watched: bool,
}

/// The fewest pushes and the fewest moves, which may come from different solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub pushes: Pushes,
    pub moves: usize,
}

/// How far the player has come with a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Unsolved,
    Watched,
    Solved,
}

/// A change names only what changed, so that it merges with another game's. Applying it twice
/// does no more than applying it once.
pub enum Change {
    Game(Game),
    Par(Pushes),
    AddSolutions(Vec<SavedSolution>),
    RenameSolution(SavedSolution),
    DeleteSolution(SavedSolution),
    Drill(Drill),
    Optimized(Date),
    Merge(Record),
    /// Only the par stays.
    Clear,
}

impl Record {
    /// The record of a level that was never played.
    pub fn new(start: &Position) -> Self {
        let game = Game::new(start.clone());
        Self {
            name: LevelName::default(),
            par: None,
            game,
            solutions: vec![],
            drills: vec![],
            optimized: None,
        }
    }

    pub fn start(&self) -> &Position {
        self.game.start()
    }

    /// The best solution by `metric`, with help or without. Of equals it is the oldest.
    pub fn best(&self, metric: Metric) -> Option<&SavedSolution> {
        self.solutions.iter().min_by_key(|saved| saved.rank(metric))
    }

    /// The best solution by `metric` among those that had help, or those that had none.
    pub fn best_among(&self, helped: bool, metric: Metric) -> Option<&SavedSolution> {
        let rivals = self.solutions.iter().filter(|saved| saved.is_helped() == helped);
        rivals.min_by_key(|saved| saved.rank(metric))
    }

    pub fn summary(&self) -> Summary {
        let score = |helped| {
            let rivals = self.solutions.iter().filter(|saved| saved.is_helped() == helped);
            Some(Score {
                pushes: rivals.clone().map(|saved| saved.solution.pushes()).min()?,
                moves: rivals.map(|saved| saved.solution.moves().len()).min()?,
            })
        };
        let clean = self.solutions.iter().filter(|saved| saved.manner == Manner::Clean);
        Summary {
            own: score(false),
            helped: score(true),
            clean: clean.map(|saved| saved.solution.pushes()).min(),
            par: self.par,
            started: !self.game.is_blank(),
            watched: self.status() == Status::Watched,
        }
    }

    pub(super) fn status(&self) -> Status {
        use SolutionOrigin::{Shortened, Watched};
        let is_watched = |saved: &SavedSolution| saved.is_helped() && saved.origin == Watched;
        if self.solutions.is_empty() {
            Status::Unsolved
        } else if self.solutions.iter().all(|saved| is_watched(saved) || saved.origin == Shortened)
        {
            Status::Watched
        } else {
            Status::Solved
        }
    }

    /// Whether it holds nothing that is worth a file.
    pub(super) fn is_blank(&self) -> bool {
        self.par.is_none()
            && self.game.is_blank()
            && self.solutions.is_empty()
            && self.drills.is_empty()
    }

    /// Makes a `change` that was made while the level was called `name`.
    pub(super) fn apply(&mut self, name: &LevelName, change: &Change) {
        if self.solutions.is_empty() && *name != LevelName::default() {
            self.name = name.clone();
        }
        match change {
            Change::Game(game) => self.take_up(game.clone()),
            Change::Par(par) => self.par = Some(*par),
            Change::AddSolutions(new) => self.add_solutions(new),
            Change::RenameSolution(new) => {
                for saved in self.solutions.iter_mut().filter(|saved| saved.key() == new.key()) {
                    saved.name.clone_from(&new.name);
                }
            }
            Change::DeleteSolution(gone) => self.solutions.retain(|it| it.key() != gone.key()),
            Change::Drill(drill) => self.put_drill(drill),
            Change::Optimized(date) => self.optimized = Some(*date),
            Change::Merge(other) => self.merge(other),
            Change::Clear => *self = Self { par: self.par, ..Self::new(self.start()) },
        }
    }

    /// Adds all that `other`, a record of the same level, holds. Our attempt stays in play if we
    /// have one, and the other's becomes a line.
    pub(super) fn merge(&mut self, other: &Self) {
        let is_first_solved = self.solutions.is_empty() && !other.solutions.is_empty();
        if is_first_solved || self.name == LevelName::default() {
            self.name = other.name.clone();
        }
        self.par = self.par.or(other.par);
        self.optimized = self.optimized.max(other.optimized);
        if self.game.has_history() {
            self.game.absorb(&other.game);
        } else if self.game.is_blank() || !other.game.is_blank() {
            self.take_up(other.game.clone());
        }
        self.add_solutions(&other.solutions);
        other.drills.iter().for_each(|drill| self.put_drill(drill));
    }

    /// Whether `other`, a record of the same level, has no solution, line or drill that this lacks.
    pub(super) fn covers(&self, other: &Self) -> bool {
        // Every field is named, so that a new one cannot be overlooked.
        let Self { game, solutions, drills, name: _, par: _, optimized: _ } = other;
        let mut both = self.clone();
        both.game.absorb(game);
        both.add_solutions(solutions);
        drills.iter().for_each(|drill| both.put_drill(drill));
        both.game == self.game
            && both.solutions.len() == self.solutions.len()
            && both.drills.len() == self.drills.len()
    }

    /// A par that a solution beats was never proven, whatever its file says.
    pub(super) fn drop_refuted_par(&mut self) {
        self.par.take_if(|par| self.solutions.iter().any(|saved| saved.solution.pushes() < *par));
    }

    pub(super) fn add_solutions(&mut self, new: &[SavedSolution]) {
        let known = std::mem::take(&mut self.solutions);
        let mut places = FxHashMap::default();
        for saved in known.iter().chain(new) {
            let place = *places.entry(saved.key()).or_insert(self.solutions.len());
            match self.solutions.get_mut(place) {
                Some(first) => first.merge(saved),
                None => self.solutions.push(saved.clone()),
            }
        }
        self.drop_refuted_par();
    }

    fn take_up(&mut self, mut game: Game) {
        game.absorb(&self.game);
        self.game = game;
    }

    fn put_drill(&mut self, new: &Drill) {
        let position = |drill: &Drill| drill.position(self.start()).normalised();
        let wanted = position(new);
        match self.drills.iter().position(|known| position(known) == wanted) {
            Some(place) if self.drills[place].changed > new.changed => {}
            Some(place) => self.drills[place] = new.clone(),
            None => self.drills.push(new.clone()),
        }
    }
}

impl Drill {
    /// The position to solve, in the level `start`.
    pub fn position(&self, start: &Position) -> Position {
        let mut position = start.clone();
        let steps = self.moves.iter().map(|step| step.direction());
        position.play(steps).expect("a drill's moves are legal in its level");
        position
    }
}

impl Summary {
    /// The player's own best, or else the best with help.
    pub fn best(&self) -> Option<Score> {
        self.own.or(self.helped)
    }

    /// The most stars earned, from 0 to 3. `par` serves where none is saved, and must be proven.
    pub fn stars(&self, par: Option<Pushes>) -> u8 {
        let bests = [
            (self.clean, Manner::Clean),
            (self.own.map(|score| score.pushes), Manner::Guessed),
            (self.helped.map(|score| score.pushes), Manner::Helped),
        ];
        let earned = bests.into_iter().filter_map(|(pushes, manner)| {
            Some(Stars::earned(pushes?, self.par.or(par), manner).0)
        });
        earned.max().unwrap_or(0)
    }
}
