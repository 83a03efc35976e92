//! What the editor has done in the background: solving, comparing levels and writing files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::draft::{Item, LevelKey, Outline};
use crate::explain::DeadEnd;
use crate::formats::Level;
use crate::library::{Document, Library, Recovery, SaveError, Shape};
use crate::rules::{Board, Metric, Position};
use crate::solver::farthest::{Farthest, farthest};
use crate::solver::{Aim, Cancel, Limits, Outcome, Report, Solver};

const TIME_TO_APPRAISE: Duration = Duration::from_secs(30);
/// Each level of the list gets this long.
const TIME_TO_RATE: Duration = Duration::from_secs(2);
/// The search for the hardest start may take this long.
const TIME_TO_HARDEN: Duration = Duration::from_secs(4);

pub enum EditorTask {
    /// Finds the par, or why there is none, and then the fewest moves if those are counted.
    Appraise(Position, Metric),
    /// Finds the par of each level, briefly.
    Rate(Vec<Item>),
    Harden(Board),
    /// Works out the shapes of a document's levels, and of those in the library.
    Compare(Arc<Document>, Library),
}

pub enum EditorWrite {
    /// With a path, it goes to a new file there.
    Save(Arc<Document>, Outline, Option<PathBuf>),
    Recovery(Arc<Recovery>, Arc<Document>, Outline),
    RemoveRecovery(Arc<Recovery>),
}

pub enum EditorResponse {
    Appraised(Position, Box<Appraisal>),
    /// An invalid level has no outcome.
    Rated(Item, Option<Outcome>),
    Hardened(Board, Option<Farthest>),
    Compared(Shapes),
    /// This comes with the outline that was to be saved.
    Saved(Result<Document, SaveError>, Outline),
    NoRecovery(String),
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    pub outcome: Outcome,
    /// Whether the search goes on.
    pub is_early: bool,
    pub dead_end: Option<DeadEnd>,
    /// The search for the fewest moves, once it has begun.
    pub by_moves: Option<Report>,
}

#[derive(Default)]
pub struct Shapes {
    /// An invalid level has none.
    pub own: FxHashMap<LevelKey, Option<Shape>>,
    /// The title of a pack that has each shape, and the level's number there.
    pub in_library: FxHashMap<Shape, (Arc<str>, usize)>,
}

pub fn shape_of(level: &Level) -> Option<Shape> {
    level.position().ok().map(|start| Shape::of(&start))
}

impl EditorTask {
    pub fn run(self, cancel: &Cancel, respond: &dyn Fn(EditorResponse)) {
        let respond = |response| {
            if !cancel.is_cancelled() {
                respond(response);
            }
        };
        match self {
            Self::Appraise(start, metric) => {
                appraise(&start, metric, cancel, &|it| {
                    respond(EditorResponse::Appraised(start.clone(), it.into()))
                });
            }
            Self::Rate(items) => {
                let limits = Limits { time: Some(TIME_TO_RATE), ..Limits::default() };
                let solve = |start: Position| {
                    Solver::new(start.board()).solve(&start, &limits, cancel, |_| {}).outcome
                };
                for item in items.into_iter().take_while(|_| !cancel.is_cancelled()) {
                    let outcome = item.level.position().ok().map(solve);
                    respond(EditorResponse::Rated(item, outcome));
                }
            }
            Self::Harden(board) => {
                let limits = Limits { time: Some(TIME_TO_HARDEN), ..Limits::default() };
                let found = farthest(&board, &limits, cancel);
                respond(EditorResponse::Hardened(board, found));
            }
            Self::Compare(document, library) => {
                respond(EditorResponse::Compared(shapes(&document, &library, cancel)));
            }
        }
    }
}

/// The answer never waits for its reason.
fn appraise(start: &Position, metric: Metric, cancel: &Cancel, respond: &(dyn Fn(Appraisal) + '_)) {
    let of = |outcome: &Outcome, is_early| Appraisal {
        outcome: outcome.clone(),
        is_early,
        dead_end: None,
        by_moves: None,
    };
    let limits = Limits { time: Some(TIME_TO_APPRAISE), ..Limits::default() };
    let mut solver = Solver::new(start.board());
    let outcome =
        solver.solve(start, &limits, cancel, |so_far| respond(of(&so_far.outcome, true))).outcome;
    respond(of(&outcome, false));
    if outcome == Outcome::Unsolvable {
        respond(Appraisal {
            dead_end: Some(DeadEnd::find(start, &limits, cancel)),
            ..of(&outcome, false)
        });
    } else if metric == Metric::Moves {
        let tell = |report: &Report, is_early| {
            respond(Appraisal { by_moves: Some(report.clone()), ..of(&outcome, is_early) })
        };
        let limits = Limits { aim: Aim::FewestMoves, ..limits };
        tell(&solver.solve(start, &limits, cancel, |so_far| tell(so_far, true)), false);
    }
}

fn shapes(document: &Document, library: &Library, cancel: &Cancel) -> Shapes {
    let items = document.saved.items.iter().take_while(|_| !cancel.is_cancelled());
    let own = items.map(|item| (item.key, shape_of(&item.level))).collect();
    let mut in_library = FxHashMap::default();
    let names =
        library.names().into_iter().filter(|name| Some(&**name) != library.name_of(document));
    for pack in names.take_while(|_| !cancel.is_cancelled()).flat_map(|name| library.load(&name)) {
        let title: Arc<str> = pack.title.into();
        for (number, shape) in (1..).zip(pack.levels.iter().map(shape_of)) {
            if let Some(shape) = shape {
                in_library.entry(shape).or_insert_with(|| (Arc::clone(&title), number));
            }
        }
    }
    Shapes { own, in_library }
}

impl EditorWrite {
    pub fn run(self) -> Option<EditorResponse> {
        let backed_up = match self {
            Self::Save(document, outline, path) => {
                let saved = match path {
                    Some(path) => document.save_as(&path, &outline),
                    None => document.save(&outline),
                };
                return Some(EditorResponse::Saved(saved, outline));
            }
            Self::Recovery(recovery, document, outline) => recovery.write(&document, &outline),
            Self::RemoveRecovery(recovery) => recovery.remove(),
        };
        let error = backed_up.err()?;
        Some(EditorResponse::NoRecovery(format!("unsaved edits cannot be backed up: {error}")))
    }

    pub fn recovery_path(&self) -> Option<PathBuf> {
        let Self::Recovery(recovery, ..) = self else { return None };
        Some(recovery.path.clone())
    }
}
