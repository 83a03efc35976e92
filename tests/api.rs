//! The library as a program outside sees it. Each line is a promise: add to this file, and change
//! nothing in it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::time::Duration;

use sokoban::Direction::{Down, Left, Right, Up};
use sokoban::{
    Aim, Blocked, Board, Cancel, Collection, Diagnostic, Difficulty, Direction, GeneratedLevel,
    Generator, Level, Limit, Limits, Move, MovesError, Outcome, Position, Pushes, ReadError,
    ReplayError, Report, Setup, SetupError, Solution, Solver, Square, StoredGame, Tile,
    UnknownDifficulty, daily_level, parse_moves, solve,
};

/// Fails to compile if one of the types lacks one of the traits.
macro_rules! promise {
    ($traits:tt for $($kind:ty),+) => { $(promise!(@one $traits $kind);)+ };
    (@one [$($traits:tt)+] $kind:ty) => {
        const _: fn() = || {
            fn has<T: $($traits)+ + Debug + Send + Sync + 'static>() {}
            has::<$kind>();
        };
    };
}

promise!([Error + Clone + Eq] for Blocked, Diagnostic, Limit, MovesError, ReadError, ReplayError);
promise!([Error + Clone + Eq] for SetupError, UnknownDifficulty);
promise!([Copy + Eq] for Aim, Blocked, Generator, Limit);
promise!([Copy + Eq + Hash] for Move, Tile);
promise!([Copy + Ord + Hash] for Difficulty, Direction, Pushes, Square);
promise!([Clone + Eq + Hash] for Board, Position);
promise!([Clone + Eq] for Collection, GeneratedLevel, Level, Limits, Outcome, Report, Setup);
promise!([Clone + Eq] for Solution, StoredGame);
promise!([Clone + Default] for Aim, Cancel, Collection, Limits, Pushes);
promise!([Display] for Collection, Difficulty, Level, Move, Position, Pushes, Solution);
promise!([Sized] for Solver);

/// `@ $.`
fn corridor() -> Position {
    let mut setup = Setup::new(5, 1);
    setup.players.push(Square::new(0, 0));
    setup.boxes.push(Square { row: 0, column: 2 });
    setup.goals.push(Square::new(0, 3));
    setup.walls.push(Square::new(0, 4));
    assert_eq!((setup.width, setup.height), (5_u16, 1_u16));
    setup.position().unwrap()
}

#[test]
fn playing() {
    let mut position = corridor();
    let board: Board = position.board().clone();
    assert_eq!((board.width(), board.height()), (5_u16, 1_u16));
    assert_eq!(board.goals(), [Square::new(0, 3)]);
    let tiles = [2, 3, 4].map(|column| board.tile(Square::new(0, column)));
    assert_eq!(tiles, [Tile::Floor, Tile::Goal, Tile::Wall]);

    assert_eq!(position.step(Up), Err(Blocked::Wall));
    assert_eq!(position.play([Right, Right]), Ok(vec![Move::Walk(Right), Move::Push(Right)]));
    assert_eq!(position.step(Right), Err(Blocked::BoxAgainstWall));
    assert_eq!((position.player(), position.boxes()), (Square::new(0, 2), board.goals()));
    assert!(position.is_solved() && position.has_box(Square::new(0, 3)));
    assert_eq!(position.to_string(), "  @*#");

    let push = Move::Push(Left);
    assert_eq!((push.direction(), push.is_push(), push.letter()), (Left, true, 'L'));
    assert_eq!(Direction::ALL, [Left, Up, Right, Down]);
    assert_eq!((Up.opposite(), Up.letter(), Direction::from_letter('D')), (Down, 'u', Some(Down)));
    assert_eq!((Pushes(1) + Pushes(2)).0, 3_u32);
    assert_eq!(Setup::new(1, 1).position(), Err(SetupError::NoPlayer));
}

#[test]
fn checking_moves() {
    let replay = |text| Solution::replay(&corridor(), parse_moves(text).unwrap());
    let solution = replay("2r").unwrap();
    assert_eq!((solution.pushes(), solution.moves().len()), (Pushes(1), 2));
    assert_eq!(replay("r"), Err(ReplayError::Unfinished { moves: 1, boxes_left: 1 }));
    let illegal = ReplayError::Illegal { number: 2, direction: Down, cause: Blocked::Wall };
    assert_eq!(replay("rd"), Err(illegal));
    assert_eq!(parse_moves("x"), Err(MovesError::UnknownSign('x')));
    assert_eq!(parse_moves("(r"), Err(MovesError::RunLength));
    assert_eq!(parse_moves("99999999r"), Err(MovesError::Past(Limit::Moves)));
}

#[test]
fn reading_and_writing() {
    let mut level = Level::new("Corridor", &corridor());
    (level.author, level.notes) = (Some("Us".to_owned()), "Short.".to_owned());
    level.games.push(StoredGame::new("Solution", &[Move::Walk(Right), Move::Push(Right)]));
    let mut collection = Collection::default();
    (collection.title, collection.levels) = (Some("All".to_owned()), vec![level]);

    let text = collection.to_string() + "####\n#@.#\n####\n";
    let Collection { title, author, notes, levels, .. } =
        Collection::read("all.sok", text.as_bytes()).unwrap();
    assert_eq!((title.as_deref(), author, notes.as_str()), (Some("All"), None, ""));
    assert_eq!((levels[0].title.as_str(), levels[0].warning()), ("Corridor", None));
    let game = &levels[0].games[0];
    assert_eq!((game.title.as_str(), game.is_solution()), ("Solution", true));
    assert_eq!((game.steps(), game.current()), (Ok(vec![Right, Right]), None));

    let diagnostic: Diagnostic = levels[1].position().unwrap_err();
    assert_eq!((diagnostic.file(), diagnostic.line()), ("all.sok", text.lines().count() - 2));
    let error = Collection::read("empty", b"").unwrap_err();
    assert!(matches!(error, ReadError::NoLevels { file, .. } if file == "empty"));
}

#[test]
fn solving() {
    let (position, cancel, mut limits) = (corridor(), Cancel::new(), Limits::default());
    (limits.time, limits.nodes) = (Some(Duration::from_secs(60)), Some(1000_u64));
    (limits.memory, limits.threads) = (1_usize << 24, NonZeroUsize::MIN);
    assert_eq!(std::mem::replace(&mut limits.aim, Aim::AnySolution), Aim::FewestPushes);

    let Report { outcome, nodes, elapsed, .. } = solve(&position, &limits);
    let _: (u64, Duration) = (nodes, elapsed);
    assert!(outcome.is_proven() && outcome.lower_bound() == Some(Pushes(1)));
    assert_eq!(outcome, Outcome::Optimal(outcome.solution().unwrap().clone()));

    let long = Solution::replay(&position, [Right, Left, Right, Right]).unwrap();
    let mut solver = Solver::new(position.board());
    assert_eq!(solver.solve(&position, &limits, &cancel, |_: &Report| {}).outcome, outcome);
    assert_eq!(solver.improve(&position, &long, &limits, &cancel, |_| {}).outcome, outcome);
    let unproven = [
        Outcome::Solved { solution: long, lower_bound: Pushes(0) },
        Outcome::Unknown { lower_bound: Pushes(0) },
    ];
    assert!(Outcome::Unsolvable.is_proven() && !unproven.iter().any(Outcome::is_proven));
}

#[test]
fn generating_in_a_style() {
    use sokoban::{Style, UnknownStyle};
    promise!([Copy + Ord + Hash + Default + Display] for Style);
    promise!([Error + Clone + Eq] for UnknownStyle);

    let rooms = Generator::new(Difficulty::Easy, 7);
    assert_eq!(rooms.with_style(Style::default()), rooms);
    let maze = rooms.with_style("maze".parse().unwrap()).level(0, &Cancel::new()).unwrap();
    assert_eq!(maze.position.boxes().len(), 1);

    let all: &[Style] = Style::ALL;
    assert!(all.starts_with(&[Style::Rooms, Style::Maze, Style::Pattern, Style::Depot]));
    assert_eq!(Style::Depot.name(), "depot");
    let _: UnknownStyle = "cave".parse::<Style>().unwrap_err();
}

#[test]
fn generating() {
    let (generator, cancel) = (Generator::new("easy".parse().unwrap(), 7_u64), Cancel::new());
    let first = generator.level(0_u64, &cancel).unwrap();
    let GeneratedLevel { position, par, .. } = &first;
    assert_eq!(solve(position, &Limits::default()).outcome.lower_bound(), Some(*par));
    assert_eq!(Vec::from_iter(generator.levels(1, NonZeroUsize::MIN, &cancel)), [first]);

    let all: &[Difficulty] = Difficulty::ALL;
    assert!(all.starts_with(&[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]));
    assert_eq!(Difficulty::Hard.name(), "hard");
    let _: UnknownDifficulty = "brutal".parse::<Difficulty>().unwrap_err();

    cancel.cancel();
    assert!(cancel.is_cancelled() && daily_level(0_u64, &cancel).is_none());
}

#[test]
fn measuring_solutions() {
    use sokoban::{Metric, Metrics};
    promise!([Copy + Eq + Hash + Default] for Metric, Metrics);

    let measure = |text| Solution::replay(&corridor(), parse_moves(text).unwrap()).unwrap();
    let (short, long) = (measure("rR").metrics(), measure("rlrR").metrics());
    let Metrics { moves, pushes, box_lines, box_changes, pushing_sessions, player_lines, .. } =
        long;
    assert_eq!([moves, pushes, box_lines, box_changes], [4_u32, 1, 1, 1]);
    assert_eq!([pushing_sessions, player_lines], [1_u32, 3]);
    assert_eq!((short.count(Metric::default()), short.count(Metric::Moves)), (1_u32, 2));
    assert!(short.rank(Metric::Pushes) < long.rank(Metric::Pushes));
}

#[test]
fn explaining() {
    use sokoban::{DeadEnd, DeadEndKind, Explanation, Plan, Purpose, Step, explain};
    promise!([Clone + Eq + Debug + Send + Sync] for Explanation, DeadEnd, Plan, Step);
    promise!([Copy + Ord + Hash + Debug] for DeadEndKind, Purpose);

    let Explanation { report, dead_end, plan, .. } = explain(&corridor(), &Limits::default());
    let solution = report.outcome.solution().unwrap();
    let made: Result<Plan, ReplayError> = Plan::new(&corridor(), solution);
    assert_eq!((dead_end, plan.as_ref()), (None, made.as_ref().ok()));
    let steps: &[Step] = plan.as_ref().unwrap().steps();
    let Step { from, to, pushes, purpose, serves, text, .. } = steps[0].clone();
    assert_eq!((from, to), (corridor().boxes()[0], corridor().board().goals()[0]));
    assert_eq!((pushes, purpose.name(), serves), (Pushes(1), "home", None::<Square>));
    let _: String = text;

    let stuck = Collection::read("stuck", b"#####\n#@.$#\n#####").unwrap().levels[0].position();
    let DeadEnd { kind, boxes, goals, area, text, .. } =
        explain(&stuck.unwrap(), &Limits::default()).dead_end.unwrap();
    assert_eq!([boxes, goals, area], [vec![Square::new(1, 3)], vec![], vec![]]);
    assert!(kind == DeadEndKind::Corner && text.contains(kind.name()));

    use DeadEndKind as Kind;
    let _ = [Kind::Wall, Kind::Stranded, Kind::Behind, Kind::Frozen, Kind::Crowded, Kind::Barred];
    let _ = [Kind::OutOfReach, Kind::Order, Kind::ClosedOff, Kind::ShutIn, Kind::Blocked];
    let _ = (Kind::Tangled, [Purpose::Home, Purpose::Park, Purpose::Door, Purpose::Behind]);
    let _ = [Purpose::Turn, Purpose::Early, Purpose::Advance];
}

#[test]
fn solving_for_moves() {
    use sokoban::Metric;

    let file = include_bytes!("cases/fewest-pushes-not-moves.xsb");
    let position = Collection::read("case", file).unwrap().levels[0].position().unwrap();
    let mut limits = Limits::default();
    limits.aim = Aim::FewestMoves;
    let by_moves = solve(&position, &limits);
    let solution = by_moves.outcome.solution().unwrap();
    assert!(by_moves.is_proven(Metric::Moves) && !by_moves.is_proven(Metric::Pushes));
    assert_eq!(by_moves.lower_bound(Metric::Moves), Some(solution.metrics().moves));
    // An outcome speaks of pushes, whatever the aim.
    assert!(matches!(by_moves.outcome, Outcome::Solved { .. }));

    limits.aim = Aim::FewestPushesThenMoves;
    let mut solver = Solver::new(position.board());
    let by_pushes = solver.improve(&position, solution, &limits, &Cancel::new(), |_| {});
    assert!(
        by_pushes.outcome.is_proven() && by_pushes.outcome.lower_bound() < Some(solution.pushes())
    );
}

#[test]
fn the_limit_that_stopped_a_search() {
    use sokoban::StopCause;
    promise!([Copy + Eq + Hash] for StopCause);

    let mut limits = Limits::default();
    assert_eq!(solve(&corridor(), &limits).stopped_by, None);
    limits.memory = 0;
    assert_eq!(solve(&corridor(), &limits).stopped_by, Some(StopCause::Memory));
    let _ = [StopCause::Time, StopCause::Nodes, StopCause::Threads, StopCause::Cancel];
}

#[test]
fn the_limits_and_faults_of_whole_files() {
    let _ = [Limit::Levels, Limit::AllLevels, Limit::Lines];
    let read = |bytes: &[u8]| Collection::read("file", bytes).unwrap_err();
    assert!(matches!(read(b"\x1f\x8b\x08 cut short"), ReadError::Damaged { .. }));
    assert!(matches!(read(b"words"), ReadError::NoLevels { has_other_signs: false, .. }));
}

#[test]
fn explaining_takes_the_longest_time_limit() {
    let stuck = Collection::read("stuck", b"#####\n#@.$#\n#####").unwrap().levels[0].position();
    let mut limits = Limits::default();
    limits.time = Some(std::time::Duration::MAX);
    assert!(sokoban::explain(&stuck.unwrap(), &limits).dead_end.is_some());
}
