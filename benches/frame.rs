//! The time from a key to the bytes of its frame: on a 50x50 level while the solver runs, the
//! same with 1,000 lines, and in the browser on 100,000 levels.
//! It prints percentiles, since a player notices the slow frames.

use std::io;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use sokoban::internals::{Game, Simulation};
use sokoban::{Collection, Direction};

const FRAMES: usize = 600;
/// Between keys, so that the solver is at work when the next comes.
const PAUSE: Duration = Duration::from_millis(5);

/// A hall of pillars with 121 boxes, far too many for the solver to finish with.
fn hall() -> String {
    let square = |row: usize, column: usize| match (row, column) {
        (0 | 49, _) | (_, 0 | 49) => '#',
        (4, 3) => '@',
        (4..=44, 4..=44) if row.is_multiple_of(4) && column.is_multiple_of(4) => '$',
        (25..=45, 25..=45) if row % 2 == 1 && column % 2 == 1 => '.',
        _ if row % 4 == 2 && column % 4 == 2 => '#',
        _ => ' ',
    };
    (0..50).flat_map(|row| (0..50).map(move |column| square(row, column)).chain(['\n'])).collect()
}

fn many_levels() -> String {
    (1..=100_000)
        .map(|number| format!("######\n#@$ .#\n######\nTitle: Room {number}\n\n"))
        .collect()
}

/// A random walk of `moves` through `level`, from which 1,000 lines branch off at even distances.
/// Each goes on for at least `tail` moves, and ends in a push.
fn with_lines(level: &str, moves: usize, tail: usize) -> Game {
    const LINES: usize = 1000;
    let levels = Collection::read("level", level.as_bytes()).expect("it is a level").levels;
    let mut game = Game::new(levels[0].position().expect("it is valid"));
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut wander = |game: &mut Game| {
        let direction = *Direction::ALL.choose(&mut random).expect("there are four");
        game.step(direction).is_ok_and(|step| step.is_push())
    };
    for line in 1..=LINES {
        let fork = line * moves / LINES;
        while game.moves().len() < fork {
            wander(&mut game);
        }
        let mut branch = game.clone();
        while !wander(&mut branch) || branch.moves().len() < fork + tail {}
        game.lines_mut().keep(branch.moves(), false);
    }
    assert!(game.lines().all().len() > LINES * 99 / 100, "few lines continue another");
    game
}

/// Presses the keys of `first` unmeasured, and then those of `keys` over and over.
fn measure(name: &str, levels: &str, size: (u16, u16), first: &str, keys: &str) {
    measure_in(name, Simulation::new(levels, size.0, size.1), size, first, keys);
}

fn measure_in(name: &str, mut game: Simulation, size: (u16, u16), first: &str, keys: &str) {
    let (width, height) = size;
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, width, height)) };
    let backend = CrosstermBackend::new(io::BufWriter::new(io::sink()));
    let mut terminal = Terminal::with_options(backend, options).expect("a sink cannot fail");
    game.press(first);
    game.identify();
    let mut searching = 0;
    let frame = |key| {
        sleep(PAUSE);
        searching += usize::from(game.is_searching());
        let pressed = Instant::now();
        game.press(key);
        game.let_solver_run();
        terminal.draw(|frame| game.draw(frame.buffer_mut())).expect("a sink cannot fail");
        pressed.elapsed()
    };
    let mut times: Vec<Duration> = keys.split(' ').cycle().take(FRAMES).map(frame).collect();
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[FRAMES * percent / 100].as_secs_f64() * 1e3);
    let busy = searching * 100 / FRAMES;
    println!("{name:26} {width:3}x{height}  {median:6.2}  {slow:6.2}  {busy:9}%");
}

fn main() {
    println!("{:26} window  median     99%  solver busy", "key to frame, in ms");
    let (hall, walk, push) = (hall(), "j j j j j j j j k k k k k k k k", "l l u u");
    for size in [(80, 24), (200, 60)] {
        measure("50x50, walking", &hall, size, "", walk);
        measure("50x50, pushing", &hall, size, "", push);
        measure("50x50, scrolling pixel art", &hall, size, "i i i", walk);
    }
    // 100,000 moves are spread over the lines, or are one line that all the others leave.
    for (shape, attempt) in
        [("bush", with_lines(&hall, 1000, 100)), ("trunk", with_lines(&hall, 100_000, 10))]
    {
        for (doing, first, keys) in [
            ("playing", "", "l l j j U h h k k U M"),
            ("paging", "'", "j j j pgdn"),
            ("jumping", "", "' pgdn pgdn enter"),
        ] {
            let mut game = Simulation::new(&hall, 140, 40);
            game.adopt(attempt.clone());
            measure_in(&format!("1,000 lines {shape} {doing}"), game, (140, 40), first, keys);
        }
    }
    let levels = many_levels();
    measure("100,000 levels, opening", &levels, (140, 40), "tab", "tab");
    measure("100,000 levels, paging", &levels, (140, 40), "tab", "pgdn");
    measure("100,000 levels, searching", &levels, (140, 40), "/", "m 7 backspace backspace");
    measure("100,000 levels, filtering", &levels, (140, 40), "tab", "f");
    measure("100,000 levels, sorting", &levels, (140, 40), "tab", "o");
    measure("100,000 sorted, paging", &levels, (140, 40), "tab o o f", "pgdn");
}
