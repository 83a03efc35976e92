//! The time from a key to the bytes of its frame: on a 50x50 level while the solver runs, the
//! same with 1,000 lines, and in the browser on 100,000 levels. With the argument `pixels`: the
//! same in real pixels, and the bytes that a key costs.
//! It prints percentiles, since a player notices the slow frames.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use sokoban::internals::{Game, Protocol, Simulation};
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
    game.press(first);
    game.finish_tasks();
    let mut searching = 0;
    let frame = |key| {
        sleep(PAUSE);
        searching += usize::from(game.is_searching());
        let pressed = Instant::now();
        game.press(key);
        game.let_solver_run();
        std::hint::black_box(game.draw());
        pressed.elapsed()
    };
    let times = keys.split(' ').cycle().take(FRAMES).map(frame).collect();
    let [median, slow] = percentiles(times);
    let busy = searching * 100 / FRAMES;
    println!("{name:26} {width:3}x{height}  {median:6.2}  {slow:6.2}  {busy:9}%");
}

/// Presses `keys` over and over at 100x30 cells of 10x20 pixels, and lets every animation run out.
fn measure_pixels(name: &str, levels: &str, first: &str, keys: &str) {
    for protocol in [Protocol::Kitty, Protocol::Sixel, Protocol::Iterm2] {
        let mut game = Simulation::new(levels, 100, 30);
        game.show_pictures(protocol);
        game.press(first);
        let began = Instant::now();
        let whole = game.draw().len() / 1000;
        let opening = began.elapsed().as_secs_f64() * 1e3;
        let (mut times, mut most_bytes) = (Vec::new(), 0);
        for key in keys.split(' ').cycle().take(FRAMES) {
            let pressed = Instant::now();
            game.press(key);
            game.let_solver_run();
            let mut bytes = game.draw().len();
            times.push(pressed.elapsed());
            while game.tick() {
                bytes += game.draw().len();
            }
            assert!(game.draw().is_empty(), "nothing is sent while idle");
            most_bytes = most_bytes.max(bytes.div_ceil(1000));
        }
        let [median, slow] = percentiles(times);
        let protocol = format!("{protocol:?}");
        println!(
            "{name:22} {protocol:6} {median:7.2} {slow:7.2} {most_bytes:12} {opening:10.1} {whole:4}"
        );
    }
}

/// The median, and the time that 99% keep within, in ms.
fn percentiles(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3)
}

fn pixels() {
    const LARGEST: &str = "#######\n#@$  .#\n#######";
    const SMALL: &str = "#########\n#       #\n# @$  * #\n#  # $  #\n# .   . #\n#########";
    println!(
        "{:29} {:>7} {:>7} {:>12} {:>10} {:>4}",
        "key to frame, in ms", "median", "99%", "most KB/key", "first, ms", "KB"
    );
    measure_pixels("7x3, pushing", LARGEST, "", "l l u u");
    measure_pixels("9x6, pushing", SMALL, "", "l l j u u u");
    measure_pixels("9x6, with hints", SMALL, "", "space l space l u u");
    measure_pixels("50x50, pushing", &hall(), "", "l l u u");
    let across = ["j"; 40].into_iter().chain(["k"; 40]).collect::<Vec<_>>().join(" ");
    measure_pixels("50x50, scrolling", &hall(), "", &across);
}

fn main() {
    if std::env::args().any(|argument| argument == "pixels") {
        return pixels();
    }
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
