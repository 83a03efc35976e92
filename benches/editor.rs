//! The author's tools. `cargo bench --bench editor -- FILE [LEVELS]` times the new par after single
//! edits to the first levels of a file; with `--gif` it times a GIF of the first solution that is long enough.

use std::time::{Duration, Instant};

use sokoban::internals::{Simulation, gif_of};
use sokoban::{Aim, Collection, Level, Limits, Square, Tile};

const EDITS_A_LEVEL: usize = 10;
const GIF_MOVES: usize = 500;

fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    let Some(path) = arguments.first() else {
        println!("give a level file");
        return Ok(());
    };
    let levels = Collection::read(path, &std::fs::read(path)?)?.levels;
    match arguments.get(1).map(String::as_str) {
        Some("--gif") => film(&levels),
        count => edit(&levels[..count.map_or(Ok(levels.len()), str::parse)?]),
    }
}

/// Each edit leaves a whole level: it makes a wall of a floor square, opens a wall, or moves the player.
fn edit(levels: &[Level]) -> anyhow::Result<()> {
    let mut times = Vec::new();
    for level in levels {
        let start = level.position()?;
        let (board, mut cursor) = (start.board(), start.player());
        let mut game = Simulation::new(&level.to_string(), 80, 24);
        game.press("E");
        let row = |row| (1..board.width() - 1).map(move |column| Square::new(row, column));
        let is_bare = |&it: &Square| {
            board.tile(it) != Tile::Goal && !start.has_box(it) && it != start.player()
        };
        let squares = Vec::from_iter((1..board.height() - 1).flat_map(row).filter(is_bare));
        let spread = squares.iter().step_by(squares.len().div_ceil(EDITS_A_LEVEL).max(1));
        for (number, &square) in spread.enumerate() {
            let keys = |key: &str, from: u16, to: u16| key.repeat(to.saturating_sub(from).into());
            game.press(&(keys("j ", cursor.row, square.row) + &keys("k ", square.row, cursor.row)));
            game.press(
                &(keys("l ", cursor.column, square.column)
                    + &keys("h ", square.column, cursor.column)),
            );
            cursor = square;
            let sign = match board.tile(square) {
                Tile::Wall => "space",
                _ if number % 3 == 0 => "@",
                _ => "#",
            };
            let pressed = Instant::now();
            game.press(sign);
            times.push(game.await_par(Duration::from_secs(1)).then(|| pressed.elapsed()));
            game.press("u");
        }
    }
    let quick = times.iter().flatten().filter(|time| time.as_millis() < 100).count();
    let share = 100.0 * quick as f64 / times.len() as f64;
    println!("proven within 100 ms after {share:.1}% of {} edits", times.len());
    Ok(())
}

fn film(levels: &[Level]) -> anyhow::Result<()> {
    let mut limits = Limits::default();
    limits.aim = Aim::AnySolution;
    for level in levels {
        let start = level.position()?;
        let outcome = sokoban::solve(&start, &limits).outcome;
        let Some(moves) = outcome.solution().and_then(|it| it.moves().get(..GIF_MOVES)) else {
            continue;
        };
        let began = Instant::now();
        let bytes = gif_of(&start, moves)?;
        println!(
            "{}: {GIF_MOVES} moves in {:.0?}, {} KiB",
            level.title,
            began.elapsed(),
            bytes.len() / 1024
        );
        break;
    }
    Ok(())
}
