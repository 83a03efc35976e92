//! An earlier solution saves work after a stray push.

use super::*;
use crate::formats::Collection;
use crate::solver::portfolio::{self, STRATEGIES, Strategy};
use crate::solver::{Limits, solve};

fn workshop() -> Vec<Position> {
    let pack = Collection::read("pack", include_bytes!("../../../levels/workshop.sok")).unwrap();
    pack.levels.iter().map(|level| level.position().unwrap()).collect()
}

fn knowledge_of(position: &Position) -> Knowledge {
    Knowledge::new(position.board(), &mut Meter::new(&Budget::unlimited())).unwrap()
}

#[test]
fn the_finders_rejoin_an_earlier_solution_in_far_fewer_nodes_than_they_need_without_it() {
    let mut finders = STRATEGIES.to_vec();
    finders.retain(|(strategy, _)| matches!(strategy, Strategy::Find(_)));
    let (mut warm, mut cold) = (0, 0);
    for start in workshop() {
        let mut knowledge = knowledge_of(&start);
        let pushes =
            solve(&start, &Limits::untimed()).outcome.solution().unwrap().push_list(&start);
        knowledge.remember(State::of(&knowledge.maze, &start).unwrap(), pushes.clone(), Pushes(0));
        let stray = start.legal_pushes().into_iter().find(|&push| push != pushes[0]);
        let Some(stray) = stray.and_then(|push| start.after(push)) else { continue };
        if solve(&stray, &Limits::untimed()).outcome == Outcome::Unsolvable {
            continue;
        }
        let nodes = |knowledge: &Knowledge| {
            let findings = &Findings::new(&stray, Budget::unlimited());
            let state = &State::of(&knowledge.maze, &stray).unwrap();
            portfolio::race(&finders, knowledge.problem(state), findings, &mut |_| {});
            assert!(findings.best().is_some(), "{stray}");
            findings.report().nodes
        };
        warm += nodes(&knowledge);
        cold += nodes(&knowledge_of(&stray));
    }
    assert!(2 * warm < cold, "{warm} nodes against {cold}");
}
