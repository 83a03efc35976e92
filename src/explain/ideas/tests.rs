//! Every idea is held against a search that knows the rules and prunes nothing.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rustc_hash::FxHashSet;

use super::*;
use crate::explain::{explain, gathered};
use crate::rules::Metric;
use crate::rules::drawn;
use crate::rules::random::crowded_position;
use crate::solver::{Solver, plain};

fn limits() -> Limits {
    Limits { time: None, ..Limits::default() }
}

/// The fewest pushes of a solution of which `idea` is false. With `only`, that box alone counts.
fn fewest_without(start: &Position, idea: &Idea, only: Option<Square>) -> Option<u32> {
    let mut seen = FxHashSet::default();
    let mut queue = VecDeque::from([(start.clone(), only, false, 0)]);
    while let Some((position, only, is_true, pushes)) = queue.pop_front() {
        if position.is_solved() {
            if is_true {
                continue;
            }
            return Some(pushes);
        }
        for push in position.legal_pushes() {
            let (squares, counts) = (&idea.squares, only.is_none_or(|only| only == push.from));
            let is_true = match idea.kind {
                IdeaKind::Visit => counts && squares.contains(&push.to()),
                IdeaKind::Lift => counts && squares.contains(&push.from),
                IdeaKind::Push => counts && *squares == [push.from, push.to()],
                IdeaKind::Last => squares.contains(&push.to()),
                IdeaKind::Before if squares.contains(&push.to()) => push.to() == squares[1],
                IdeaKind::Before => is_true,
            };
            let is_final = is_true && !matches!(idea.kind, IdeaKind::Last | IdeaKind::Before);
            let next = position.after(push).unwrap();
            let only = only.map(|only| if only == push.from { push.to() } else { only });
            if !is_final && seen.insert((next.normalised(), only, is_true)) {
                queue.push_back((next, only, is_true, pushes + 1));
            }
        }
    }
    None
}

/// Whether `is_it` holds of any idea that can be proven, and not only of the three that are told.
fn any_idea(position: &Position, with_table: bool, mut is_it: impl FnMut(Idea) -> bool) -> bool {
    let mut solver = Solver::new(position.board());
    let outcome = solver.solve(position, &limits(), &Cancel::new(), |_| {}).outcome;
    let solution = gathered(position, &outcome.solution().unwrap().push_list(position));
    if with_table {
        solver.grow_table(Metric::Pushes, &limits(), &Cancel::new());
    }
    let known = Known {
        position,
        solution: &solution,
        is_shortest: true,
        table: solver.table(),
        lesson: None,
    };
    let (maze, budget) = (Maze::new(position.board()), Budget::unlimited());
    let meter = &mut Meter::new(&budget);
    let Some(mut finder) = Finder::new(&maze, known, meter).unwrap() else { return false };
    let candidates = finder.candidates.clone().into_iter();
    candidates.cartesian_product([true, false]).any(|(candidate, surprises)| {
        finder.prove(candidate, surprises, meter).unwrap().is_some_and(|(_, idea)| is_it(idea))
    })
}

impl Motif {
    /// Whether every solution of `position` is proven to need a surprising idea with this lesson,
    /// and a chapter on it would tell that first.
    pub fn is_needed_in(self, position: &Position) -> bool {
        let mut solver = Solver::new(position.board());
        let outcome = solver.solve(position, &limits(), &Cancel::new(), |_| {}).outcome;
        let solution = &gathered(position, &outcome.solution().unwrap().push_list(position));
        let known =
            Known { position, solution, is_shortest: true, table: None, lesson: Some(self) };
        let (cancel, mut first) = (Cancel::new(), None);
        Idea::find(known, &limits(), &cancel, |idea| {
            first.get_or_insert(idea);
            cancel.cancel();
        });
        first.is_some_and(|it| it.motif == self && it.surprises && it.holds == Holds::Always)
    }
}

#[test]
fn no_idea_is_false() {
    let mut runner = TestRunner::deterministic();
    let mut seen = BTreeSet::new();
    for case in 0..120 {
        let position = crowded_position().new_tree(&mut runner).unwrap().current();
        let Some(par) = plain::fewest_pushes(&position) else { continue };
        let mut ideas = Vec::new();
        let keep = |idea| {
            ideas.push(idea);
            false
        };
        any_idea(&position, case % 2 == 0, keep);
        for idea in ideas {
            let only = idea.diagram().marks.this;
            match (idea.holds, fewest_without(&position, &idea, only)) {
                (Holds::AtPar, Some(pushes)) => assert!(pushes > par.0, "{position:?}{idea:?}"),
                (_, without) => assert_eq!(without, None, "{position:?}{idea:?}"),
            }
            assert!(idea.text.len() <= 72, "{}", idea.text);
            for diagram in &idea.account {
                assert!(diagram.sentence.to_string().len() <= 78, "{}", diagram.sentence);
            }
            seen.insert((idea.kind, idea.holds));
        }
    }
    assert_eq!(seen.len(), 10, "each kind must be met in both strengths: {seen:?}");
}

fn ideas(rows: &str) -> Vec<Idea> {
    explain(&drawn(rows), &limits()).ideas
}

const SIDE_ROOM: &str = "########
                         #   ####
                         #    $@.
                         #   ####
                         ########";

#[test]
fn a_room_is_preferred_to_its_squares_and_told_once() {
    let [idea] = &ideas(SIDE_ROOM)[..] else { panic!("one manoeuvre is one idea") };
    assert_eq!(idea.text, "This box must go into the shaded room, so you can push it back right.");
    assert_eq!((idea.squares.len(), idea.holds, idea.surprises), (9, Holds::Always, true));
    assert_eq!(
        idea.account[1].sentence.to_string(),
        "Without the idea, this box can get this far, but never home."
    );
}

#[test]
fn a_box_in_a_doorway_must_leave_its_goal() {
    let idea = &ideas("####\n#  ######\n#@ *    #\n####  $ #\n####.   #\n#########")[0];
    assert_eq!((idea.kind, idea.motif), (IdeaKind::Lift, Motif::Lifting));
    assert_eq!(idea.squares, [Square::new(2, 3)]);
}

#[test]
fn the_next_push_is_no_idea() {
    assert_eq!(ideas("#####\n#@$.#\n#####"), []);
}

#[test]
fn with_no_solution_known_the_walls_still_give_an_order() {
    let position = &drawn("###---\n...-$-\n###$$@\n###---\n###---");
    let known = Known { position, solution: &[], is_shortest: false, table: None, lesson: None };
    let mut ideas = Vec::new();
    Idea::find(known, &limits(), &Cancel::new(), |idea| ideas.push(idea));
    assert_eq!((ideas.len(), ideas[0].kind), (1, IdeaKind::Before));
    assert!(ideas[0].squares.is_sorted(), "the far goal comes first");
}
