//! The author's tools. `cargo bench --bench editor -- FILE [LEVELS]` times the new par after single
//! edits to the first levels of a file; with `--gif` it times a GIF of the first solution that is long enough.
//! With no file it times a collection of 10,000 levels, and `same_as` on growing ones.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use sokoban::internals::{Simulation, rearrange};
use sokoban::{Aim, Collection, Level, Limits, Square, Tile};

const EDITS_A_LEVEL: usize = 10;
const GIF_MOVES: usize = 500;

fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    let Some(path) = arguments.first() else {
        return collection();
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
        let folder = tempfile::TempDir::new()?;
        std::fs::write(folder.path().join("level.sok"), level.to_string())?;
        let moves = String::from_iter(moves.iter().map(|step| step.letter()));
        let (_, time) = run(folder.path(), &format!("picture level.sok --moves {moves} -o a.gif"))?;
        let size = folder.path().join("a.gif").metadata()?.len() / 1024;
        println!("{}: {GIF_MOVES} moves in {time:.0?}, {size} KiB", level.title);
        break;
    }
    Ok(())
}

/// Rooms of 10 by 10 with a title, a note and a solution each. The bits of its number are each one's
/// inner walls.
fn rooms(count: usize) -> String {
    let room = |number: usize| {
        let sign = |bit: usize| if number >> bit & 1 == 1 { '#' } else { ' ' };
        let rows = [0, 6, 12].map(|low| {
            format!("# {} #\n#        #\n", String::from_iter((low..low + 6).map(sign)))
        });
        let wall = "#".repeat(10);
        let board = format!("{wall}\n#@$ .  * #\n#        #\n{}{wall}", rows.concat());
        format!("{board}\nTitle: Room {number}\nA note.\n\nSolution\nRR\n\n")
    };
    (0..count).map(room).collect()
}

fn collection() -> anyhow::Result<()> {
    const LEVELS: usize = 10_000;
    let folder = tempfile::TempDir::new()?;
    let path = folder.path().join("rooms.sok");
    std::fs::write(&path, rooms(LEVELS))?;
    let mut began = Instant::now();
    rearrange(&path, |step| {
        println!("{step}, {LEVELS} levels: {:.1?}", began.elapsed());
        began = Instant::now();
    })?;
    let saved = Collection::read("", &std::fs::read(&path)?)?;
    anyhow::ensure!(saved.levels[LEVELS - 1].title == "Room 0");

    for count in [LEVELS, 2 * LEVELS, 4 * LEVELS, 8 * LEVELS] {
        std::fs::write(&path, rooms(count) + &rooms(1))?;
        let (out, time) = run(folder.path(), "list rooms.sok")?;
        anyhow::ensure!(out.matches("(same as").count() == 1);
        println!("list with same_as, {count} levels: {time:.1?}");
    }
    Ok(())
}

/// What the program prints in `folder`, and how long that takes.
fn run(folder: &Path, arguments: &str) -> anyhow::Result<(String, Duration)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
    command.args(arguments.split(' ')).current_dir(folder).env("SOKOBAN_HOME", "home");
    let began = Instant::now();
    let output = command.output()?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok((String::from_utf8(output.stdout)?, began.elapsed()))
}
