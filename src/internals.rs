//! Private parts, opened to tests, benchmarks and fuzz targets. It promises nothing.

pub use crate::cli::check_any_requests;
pub use crate::coach::{Activity, Analyst, Coach, Reply};
pub use crate::explain::dead_end::plain::can_go_home;
pub use crate::formats::fuzzing::{check_any_file, check_any_moves, check_any_run_length};
pub use crate::game::Game;
pub use crate::generator::interest::{Interest, measure as measure_interest};
pub use crate::proof::check as check_proof;
pub use crate::solver::plain::fewest_pushes as plain_search;
pub use crate::store::read_save;
pub use crate::tui::simulation::{Simulation, play_events};
pub use crate::tui::terminal::{Protocol, Terminal, check_any_answers};

/// The first idea of a position, as the game finds it once the table is grown.
pub struct FirstIdea {
    /// Whether the table was completed within the limits.
    pub has_table: bool,
    /// It is `None` if there is no idea.
    pub holds: Option<crate::Holds>,
    /// Whether the relaxed game does without it.
    pub surprises: bool,
    /// Whether it is about the order of the goals.
    pub is_order: bool,
    /// The time until it was told, or until the search for one ended.
    pub time: std::time::Duration,
}

/// Solves `position` and grows its table, each within `limits`, and then times its first idea.
pub fn first_idea(position: &crate::Position, limits: &crate::Limits) -> FirstIdea {
    use crate::explain::{Idea, Known, gathered};
    use crate::solver::{Cancel, Outcome, Solver, TableState};

    let (mut solver, cancel) = (Solver::new(position.board()), Cancel::new());
    let outcome = solver.solve(position, limits, &cancel, |_| {}).outcome;
    let has_table =
        solver.grow_table(crate::Metric::Pushes, limits, &cancel) == TableState::Complete;
    let began = std::time::Instant::now();
    let pushes = outcome.solution().map(|it| gathered(position, &it.push_list(position)));
    let is_shortest = matches!(outcome, Outcome::Optimal(_));
    let known = Known {
        position,
        solution: &pushes.unwrap_or_default(),
        is_shortest,
        table: solver.table(),
        lesson: None,
    };
    let mut first = None;
    Idea::find(known, limits, &cancel, |idea| {
        first.get_or_insert((idea, began.elapsed()));
        cancel.cancel();
    });
    let (idea, time) = first.unzip();
    FirstIdea {
        has_table,
        holds: idea.as_ref().map(|idea| idea.holds),
        surprises: idea.as_ref().is_some_and(|idea| idea.surprises),
        is_order: idea.is_some_and(|idea| idea.kind.is_order()),
        time: time.unwrap_or_else(|| began.elapsed()),
    }
}

/// Opens the file at `path` as `sokoban edit` does, moves its first level to the end, and saves.
/// `done` hears of each of the three.
pub fn rearrange(path: &std::path::Path, mut done: impl FnMut(&str)) -> anyhow::Result<()> {
    use crate::library::{Document, Home, Library};
    use crate::session::{Editor, Opening};
    let library = Library::new(&Home::at(path.with_file_name("home")));
    let document = Document::of(path, &library.open(path)?.packs[0]);
    let mut editor = Editor::open(document, Opening::Level(0), &library)?;
    done("open");
    editor.arrange(crate::draft::OutlineStep::Move(
        editor.item().key,
        editor.outline.items.len() - 1,
    ));
    done("reorder");
    editor.document.save(&editor.outline)?;
    done("save");
    Ok(())
}
