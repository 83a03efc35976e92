use super::*;
use crate::rules::{Direction, Frame, Orientation, Square, drawn};
use crate::solver::{Limits, Outcome, solve};

fn run(style: Style, difficulty: Difficulty, count: usize, threads: usize) -> Vec<GeneratedLevel> {
    let generator = Generator::new(difficulty, 1).with_style(style);
    generator.levels(count, NonZeroUsize::new(threads).unwrap(), &Cancel::new()).collect()
}

fn check_par(level @ GeneratedLevel { position, par }: &GeneratedLevel) {
    let outcome = solve(position, &Limits { time: None, ..Limits::default() }).outcome;
    assert!(matches!(outcome, Outcome::Optimal(best) if best.pushes() == *par), "{level:?}");
}

fn check(level: &GeneratedLevel, difficulty: Difficulty) {
    let (GeneratedLevel { position, par }, recipe) = (level, rooms::Recipe::of(difficulty));
    assert!(position.board().width().max(position.board().height()) <= 11, "{level:?}");
    assert!(recipe.boxes.contains(&(position.boxes().len() as u32)), "{level:?}");
    assert!((recipe.least_par..=*recipe.most_par.end()).contains(&par.0), "{level:?}");
    check_par(level);
}

#[test]
fn levels_keep_to_their_difficulty_and_the_solver_confirms_their_par() {
    for (difficulty, count) in [(Difficulty::Easy, 30), (Difficulty::Hard, 1)] {
        let levels = run(Style::Rooms, difficulty, count, 1);
        assert_eq!(levels.len(), count);
        levels.iter().for_each(|level| check(level, difficulty));
    }
    check(&daily_level(20_000, &Cancel::new()).unwrap(), Difficulty::Medium);
}

#[test]
fn threads_do_not_change_a_run() {
    for &style in Style::ALL {
        let levels = run(style, Difficulty::Easy, 4, 1);
        assert_eq!(levels, run(style, Difficulty::Easy, 4, 2), "{style}");
        levels.iter().for_each(check_par);
    }
}

#[test]
fn a_hard_maze_has_one_box_and_a_long_way() {
    let [maze] = &run(Style::Maze, Difficulty::Hard, 1, 1)[..] else { panic!() };
    assert!(maze.position.boxes().len() == 1 && maze.par >= Pushes(30), "{maze:?}");
}

#[test]
fn a_pattern_is_its_own_image_with_its_goals_and_boxes() {
    for GeneratedLevel { position, .. } in run(Style::Pattern, Difficulty::Easy, 8, 1) {
        let (board, inside) = (position.board(), position.board().inside());
        let frame = Frame::round(inside.iter().copied());
        let view = |orientation| -> FxHashSet<_> {
            let seen =
                |&at| (frame.image(at, orientation), board.is_goal(at), position.has_box(at));
            inside.iter().map(seen).collect()
        };
        let views: Vec<_> = Orientation::all().map(view).collect();
        assert!(views[1..].contains(&views[0]), "{position}");
    }
}

/// A box in a depot's goal room could not have been the last to arrive if it has no room to be
/// pulled.
#[test]
fn a_depot_has_a_goal_that_cannot_be_filled_last() {
    for GeneratedLevel { position, .. } in run(Style::Depot, Difficulty::Easy, 8, 1) {
        let board = position.board();
        let is_free = |at| !board.is_wall(at) && !board.is_goal(at);
        let can_be_last = |goal: &Square| {
            let has_room =
                |way| is_free(goal.towards(way)) && is_free(goal.towards(way).towards(way));
            Direction::ALL.into_iter().any(has_room)
        };
        assert!(!board.goals().iter().all(can_be_last), "{position}");
    }
}

/// Fails on a machine that would make other levels, and after any change to the series.
#[test]
fn a_seed_gives_the_same_level_everywhere() {
    let level = Generator::new(Difficulty::Easy, 1).level(0, &Cancel::new()).unwrap();
    let expected = drawn(
        "########
             #@ # ..#
             # $ $  ##
             ## #    #
             -#.$    #
             -########",
    );
    assert_eq!(level.position, expected);
    assert_ne!(Generator::new(Difficulty::Easy, 2).level(0, &Cancel::new()), Some(level));
}

#[test]
fn a_run_passes_over_mirror_images_whatever_its_batch() {
    let series = ["@$.", ".$@", "@\n$\n.", "@$-.", ".-$@", "@$--.", "@$---."]
        .map(|picture| GeneratedLevel { position: drawn(picture), par: Pushes(0) });
    for batch in 1..=4 {
        let make = |at: Range<u64>| at.map(|index| series.get(index as usize).cloned()).collect();
        let run: Vec<_> = distinct(3, batch, make).collect();
        assert_eq!(run, [0, 3, 5].map(|index| series[index].clone()));
    }
}

#[test]
fn a_run_ends_when_no_new_level_comes() {
    let level = GeneratedLevel { position: drawn("@$."), par: Pushes(1) };
    assert_eq!(distinct(5, 2, |at| at.map(|_| Some(level.clone())).collect()).count(), 1);
    assert_eq!(distinct(5, 2, |at| at.map(|_| None).collect()).count(), 0);
}

#[test]
fn levels_keep_to_their_constraints() {
    for (style, size, boxes, par) in [
        (Style::Rooms, (10, 10), 4, (15, 25)),
        (Style::Rooms, (5, 3), 1, (1, 1)),
        (Style::Rooms, (4, 9), 2, (2, 6)),
        (Style::Maze, (8, 8), 1, (6, 9)),
        (Style::Pattern, (9, 7), 2, (4, 12)),
        (Style::Depot, (12, 9), 3, (15, 60)),
    ] {
        let constraints = Constraints { size: Some(size), boxes: Some(boxes), par: Some(par) };
        let generator = Generator::new(Difficulty::Easy, 1).with_style(style);
        let level = generator.with_constraints(constraints).unwrap().level(0, &Cancel::new());
        let level = level.unwrap_or_else(|| panic!("no {style} of {constraints:?}"));
        let board = level.position.board();
        assert!(board.width() <= size.0 && board.height() <= size.1, "{level:?}");
        assert_eq!(level.position.boxes().len(), boxes as usize, "{level:?}");
        assert!((par.0..=par.1).contains(&level.par.0), "{level:?}");
        check_par(&level);
    }
}

#[test]
fn every_cramped_size_is_refused_or_tried_to_an_end() {
    for (&style, size, boxes) in
        itertools::iproduct!(Style::ALL, [(0, 9), (3, 5), (4, 4), (5, 5), (14, 3)], [1, 3, 7])
    {
        let constraints = Constraints { size: Some(size), boxes: Some(boxes), par: Some((90, 99)) };
        let generator = Generator::new(Difficulty::Hard, 1).with_style(style);
        if let Ok(generator) = generator.with_constraints(constraints) {
            assert_eq!(generator.level(0, &Cancel::new()), None, "{style} {constraints:?}");
        }
    }
}

#[test]
fn cancelling_gives_no_level() {
    let cancel = Cancel::new();
    cancel.cancel();
    for &style in Style::ALL {
        let generator = Generator::new(Difficulty::Hard, 1).with_style(style);
        assert_eq!(generator.level(0, &cancel), None);
        assert_eq!(generator.levels(9, NonZeroUsize::MIN, &cancel).count(), 0);
    }
}
