//! Private parts, opened to benchmarks and fuzz targets. It promises nothing.

pub use crate::coach::{Activity, Analyst, Coach, Reply};
pub use crate::formats::promises::{check_any_file, check_any_moves, check_any_run_length};
pub use crate::game::Game;
pub use crate::generator::interest::{Interest, measure as measure_interest};
pub use crate::proof::{Flaw, Verdict, check as check_proof};
pub use crate::solver::explain::dead_end::plain::can_go_home;
pub use crate::solver::plain::fewest_pushes as plain_search;
pub use crate::solver::positions_that_fit;
pub use crate::solver::simulation::effort_on_cores;
pub use crate::store::read_save;
pub use crate::tui::simulation::{Simulation, play_events};
pub use crate::tui::terminal::Terminal;

/// `moves` from `start`, as `sokoban picture` films them by default.
pub fn gif_of(start: &crate::Position, moves: &[crate::Move]) -> anyhow::Result<Vec<u8>> {
    use crate::picture::{Extent, Print, Scene, Tiles, write_gif};
    let print = Print::new(Extent::of(start.board()), None, Default::default())?;
    let scene = Scene::still(Tiles::of(start.board()), start.boxes(), Some(start.player()));
    let mut bytes = Vec::new();
    write_gif(print, scene, moves, &mut bytes)?;
    Ok(bytes)
}
