//! The library as a program outside uses it: each test does what a line of the crate's docs offers.

use std::error::Error;
use std::num::NonZeroUsize;
use std::time::Duration;

use sokoban::Direction::{Down, Left, Right, Up};
use sokoban::{
    Aim, Analyzer, Blocked, Cancel, Collection, DeadEndKind, Diagnostic, Difficulty, Generator,
    Level, Limits, Metric, Move, MovesError, Outcome, Position, Purpose, Pushes, ReadError,
    ReplayError, Setup, SetupError, Solution, Solver, Square, StopCause, StoredGame, Style, Tile,
    Verdict, daily_level, explain, parse_moves, solve,
};

fn read(board: &[u8]) -> Position {
    Collection::read("board", board).unwrap().levels[0].position().unwrap()
}

/// `@ $.#`
fn corridor() -> Position {
    let mut setup = Setup::new(5, 1);
    setup.players.push(Square::new(0, 0));
    setup.boxes.push(Square { row: 0, column: 2 });
    setup.goals.push(Square::new(0, 3));
    setup.walls.push(Square::new(0, 4));
    setup.position().unwrap()
}

/// This fails to compile if a program could not hand a solver to a thread, or an error to `anyhow`.
const _: fn() = || {
    fn crosses_threads<T: Send + Sync + 'static>() {}
    fn is_error<T: Error + Send + Sync + 'static>() {}
    crosses_threads::<(Solver, Cancel, Collection, Generator, sokoban::Explanation)>();
    is_error::<Blocked>();
    is_error::<Diagnostic>();
    is_error::<MovesError>();
    is_error::<ReadError>();
    is_error::<ReplayError>();
    is_error::<SetupError>();
};

#[test]
fn building_and_playing_a_level() {
    let mut position = corridor();
    let tiles = [2, 3, 4].map(|column| position.board().tile(Square::new(0, column)));
    assert_eq!(tiles, [Tile::Floor, Tile::Goal, Tile::Wall]);
    assert_eq!(position.step(Up), Err(Blocked::Wall));
    assert_eq!(position.play([Right, Right]), Ok(vec![Move::Walk(Right), Move::Push(Right)]));
    assert_eq!(position.step(Right), Err(Blocked::BoxAgainstWall));
    assert!(position.is_solved());
    assert_eq!(position.to_string(), "  @*#");
    assert_eq!(Setup::new(1, 1).position(), Err(SetupError::NoPlayer));
}

#[test]
fn checking_and_measuring_a_solution() {
    let replay = |text| Solution::replay(&corridor(), parse_moves(text).unwrap());
    assert_eq!(replay("r"), Err(ReplayError::Unfinished { moves: 1, boxes_left: 1 }));
    let illegal = ReplayError::Illegal { number: 2, direction: Down, cause: Blocked::Wall };
    assert_eq!(replay("rd"), Err(illegal));
    assert!(parse_moves("(r").is_err());

    let short = replay("2r").unwrap().metrics();
    let long = replay("rlrR").unwrap().metrics();
    assert_eq!([long.moves, long.pushes, long.box_lines, long.player_lines], [4, 1, 1, 3]);
    assert!(short.rank(Metric::Pushes) < long.rank(Metric::Pushes));
}

#[test]
fn writing_and_reading_levels() {
    let mut level = Level::new("Corridor", &corridor());
    level.games.push(StoredGame::new("Solution", &[Move::Walk(Right), Move::Push(Right)]));
    let mut collection = Collection::default();
    collection.title = Some("All".to_owned());
    collection.levels.push(level);

    let text = collection.to_string() + "####\n#@.#\n####\n";
    let Collection { title, levels, .. } = Collection::read("all.sok", text.as_bytes()).unwrap();
    assert_eq!((title.as_deref(), levels[0].title.as_str()), (Some("All"), "Corridor"));
    assert_eq!(levels[0].games[0].steps(), Ok(vec![Right, Right]));

    let diagnostic = levels[1].position().unwrap_err();
    assert_eq!((diagnostic.file(), diagnostic.line()), ("all.sok", text.lines().count() - 2));
    assert!(matches!(Collection::read("empty", b""), Err(ReadError::NoLevels { .. })));
}

#[test]
fn solving_within_limits() {
    let position = corridor();
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(60));
    limits.nodes = Some(1000);
    limits.threads = NonZeroUsize::MIN;
    let report = solve(&position, &limits);
    assert!(report.is_proven(Metric::Pushes) && report.stopped_by.is_none());
    assert_eq!(report.outcome, Outcome::Optimal(report.outcome.solution().unwrap().clone()));

    let long = Solution::replay(&position, [Right, Left, Right, Right]).unwrap();
    let mut solver = Solver::new(position.board());
    let improved = solver.improve(&position, &long, &limits, &Cancel::new(), |_| {});
    assert_eq!(improved.outcome, report.outcome);

    limits.memory = 0;
    assert_eq!(solve(&position, &limits).stopped_by, Some(StopCause::Memory));
}

#[test]
fn a_proof_of_the_fewest_moves_is_optimal() {
    let position = read(include_bytes!("cases/fewest-pushes-not-moves.xsb"));
    let mut limits = Limits::default();
    limits.aim = Aim::FewestMoves;
    let report = solve(&position, &limits);
    let Outcome::Optimal(solution) = &report.outcome else { panic!("{report:?}") };
    assert_eq!(report.lower_bound(Metric::Moves), Some(solution.metrics().moves));
    assert!(report.is_proven(Metric::Moves) && !report.is_proven(Metric::Pushes));
}

#[test]
fn pricing_pushes_and_grading_a_play() {
    let (start, limits, cancel) = (corridor(), Limits::default(), Cancel::new());
    let [push] = start.legal_pushes()[..] else { panic!("there is one push") };
    assert!(start.after(push).unwrap().is_solved());
    let mut analyzer = Analyzer::new(start.board());
    assert_eq!(analyzer.analyze(&start, &limits, &cancel).options, [(push, Some(Verdict::Best))]);
    let grade = analyzer.grade(&start, [Up, Right, Right], &limits, &cancel);
    assert_eq!((grade.excess, grade.first_illegal), (Some(Pushes(0)), Some(1)));
}

#[test]
fn explaining_a_solution_and_a_dead_end() {
    let mut limits = Limits::default();
    limits.time = Some(Duration::MAX);
    let plan = explain(&corridor(), &limits).plan.unwrap();
    let step = &plan.steps()[0];
    assert_eq!((step.from, step.to), (Square::new(0, 2), Square::new(0, 3)));
    assert_eq!((step.pushes, step.purpose), (Pushes(1), Purpose::Home));

    let dead_end = explain(&read(b"#####\n#@.$#\n#####"), &limits).dead_end.unwrap();
    let text: &String = &dead_end.text;
    assert!(text.contains(dead_end.kind.name()));
    assert_eq!((dead_end.kind, dead_end.boxes), (DeadEndKind::Corner, vec![Square::new(1, 3)]));
}

#[test]
fn generating_levels() {
    let cancel = Cancel::new();
    let generator = Generator::new(Difficulty::Easy, 7);
    let first = generator.level(0, &cancel).unwrap();
    let report = solve(&first.position, &Limits::default());
    assert_eq!(report.lower_bound(Metric::Pushes), Some(first.par.0));
    assert_eq!(Vec::from_iter(generator.levels(1, NonZeroUsize::MIN, &cancel)), [first]);

    let style: Style = "maze".parse().unwrap();
    let maze = generator.with_style(style).level(0, &cancel).unwrap();
    assert_eq!(maze.position.boxes().len(), 1);

    cancel.cancel();
    assert_eq!(daily_level(0, &cancel), None);
}
