//! The analyzer against the plain search.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::random::{any_direction, crowded_position, solvable_in};
use crate::rules::{Direction, Position, Push, Pushes, drawn};
use crate::solver::plain::fewest_pushes;
use crate::solver::{Cancel, Limits, StopCause};

fn nodes(nodes: u64) -> Limits {
    Limits { time: None, nodes: Some(nodes), ..Limits::default() }
}

fn true_verdict(before: &Position, push: Push) -> Verdict {
    let Some(Pushes(left)) = fewest_pushes(&before.after(push).unwrap()) else {
        return Verdict::Fatal;
    };
    match left + 1 - fewest_pushes(before).unwrap().0 {
        0 => Verdict::Best,
        wasted => Verdict::Wastes(wasted),
    }
}

/// It judges every push in turn, with no halving.
fn true_grade(start: &Position, steps: &[Direction]) -> Grade {
    let mut grade = Grade::default();
    let mut position = start.clone();
    for (number, &direction) in (1..).zip(steps) {
        let before = position.clone();
        if before.is_solved() && grade.pushes.0 > 0 {
            break;
        }
        let first = match position.step(direction) {
            Err(_) => &mut grade.first_illegal,
            Ok(step) if step.is_push() => {
                grade.pushes.0 += 1;
                match true_verdict(&before, Push { from: position.player(), direction }) {
                    Verdict::Wastes(_) if !start.is_solved() => &mut grade.first_costly,
                    Verdict::Fatal if fewest_pushes(&before).is_some() => &mut grade.first_fatal,
                    _ => continue,
                }
            }
            Ok(_) => continue,
        };
        first.get_or_insert(number);
    }
    grade.solved = position.is_solved() && grade.pushes.0 > 0;
    let has_excess = grade.solved && !start.is_solved();
    grade.excess = has_excess.then(|| Pushes(grade.pushes.0 - fewest_pushes(start).unwrap().0));
    grade
}

fn any_start() -> impl Strategy<Value = Position> {
    prop_oneof![3 => solvable_in(6, 5, 1..=3), 1 => crowded_position()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn options_agree_with_the_plain_search_along_a_walk(
        mut position in any_start(),
        steps in prop::collection::vec(any_direction(), 6),
        has_table: bool,
    ) {
        let make = if has_table { Analyzer::new } else { Analyzer::without_table };
        let mut analyzer = make(position.board());
        for direction in steps {
            let analysis = analyzer.analyze(&position, &nodes(u64::MAX), &Cancel::new());
            let truth = |push| (push, Some(true_verdict(&position, push)));
            let options: Vec<_> = position.legal_pushes().into_iter().map(truth).collect();
            prop_assert_eq!((analysis.options, analysis.stopped_by), (options, None));
            let found = analysis.report.outcome.solution().map(|solution| solution.pushes());
            prop_assert_eq!(found, fewest_pushes(&position));
            _ = position.step(direction);
        }
    }

    #[test]
    fn grades_agree_with_the_plain_search(
        start in any_start(),
        mut steps in prop::collection::vec(any_direction(), 0..30),
        goes_on_to_win: bool,
    ) {
        let mut end = start.clone();
        steps.iter().for_each(|&direction| _ = end.step(direction));
        let ending = crate::solver::solve(&end, &nodes(u64::MAX)).outcome;
        if let Some(solution) = ending.solution().filter(|_| goes_on_to_win) {
            steps.extend(solution.steps().chain(Direction::ALL));
        }
        let mut analyzer = Analyzer::new(start.board());
        let grade = analyzer.grade(&start, steps.clone(), &nodes(u64::MAX), &Cancel::new());
        prop_assert_eq!(grade, true_grade(&start, &steps));
    }

    #[test]
    fn a_limit_leaves_answers_out_and_says_so_but_makes_none_wrong(
        start in any_start(),
        steps in prop::collection::vec(any_direction(), 0..30),
        limit in 0..40_u64,
    ) {
        let (limits, cancel) = (nodes(limit), Cancel::new());
        let analysis = Analyzer::new(start.board()).analyze(&start, &limits, &cancel);
        for (push, verdict) in analysis.options {
            match verdict {
                Some(verdict) => prop_assert_eq!(verdict, true_verdict(&start, push)),
                None => prop_assert_eq!(analysis.stopped_by, Some(StopCause::Nodes)),
            }
        }
        let grade = Analyzer::new(start.board()).grade(&start, steps.clone(), &limits, &cancel);
        let truth = true_grade(&start, &steps);
        prop_assert!(grade == truth || grade.stopped_by == Some(StopCause::Nodes));
        prop_assert!(grade.first_costly.is_none() || grade.first_costly == truth.first_costly);
        prop_assert!(grade.first_fatal.is_none() || grade.first_fatal == truth.first_fatal);
        prop_assert!(grade.excess.is_none() || grade.excess == truth.excess);
    }
}

const ROOM: &str = "------\n@$--.-\n------\n-$-.--\n------";

#[test]
fn what_was_proven_needs_no_second_search() {
    let mut position = drawn(ROOM);
    let mut analyzer = Analyzer::without_table(position.board());
    let first = analyzer.analyze(&position, &nodes(u64::MAX), &Cancel::new());
    position.step(Direction::Down).unwrap();
    let second = analyzer.analyze(&position, &nodes(0), &Cancel::new());
    assert_eq!((second.options, second.stopped_by), (first.options, None));
}

#[test]
fn a_plainly_fatal_push_is_told_even_with_no_nodes_to_spend() {
    let position = drawn(ROOM);
    let analysis = Analyzer::new(position.board()).analyze(&position, &nodes(0), &Cancel::new());
    assert!(analysis.options.iter().any(|(_, verdict)| *verdict == Some(Verdict::Fatal)));
}

#[test]
fn the_same_boxes_on_another_board_are_another_position() {
    let mut analyzer = Analyzer::new(drawn("@$.").board());
    for (picture, verdict) in [("@$.", Verdict::Best), ("@$-\n--.", Verdict::Fatal)] {
        let analysis = analyzer.analyze(&drawn(picture), &nodes(u64::MAX), &Cancel::new());
        assert_eq!(analysis.options[0].1, Some(verdict));
    }
}
