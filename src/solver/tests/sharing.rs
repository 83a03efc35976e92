//! What one search hands on to another stays true, and saves it work.

use std::num::NonZeroUsize;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::formats::Collection;
use crate::solver::portfolio::{STRATEGIES, Strategy};
use crate::solver::race::{self, Seat};
use crate::solver::{Limits, prove};

fn workshop() -> Vec<Position> {
    let pack = Collection::read("pack", include_bytes!("../../../levels/workshop.sok")).unwrap();
    pack.levels.iter().map(|level| level.position().unwrap()).collect()
}

pub fn knowledge_of(position: &Position) -> Knowledge {
    Knowledge::new(position.board(), &mut Meter::new(&Budget::unlimited())).unwrap()
}

/// What one learning search proves with no other help than `knowledge`, and its nodes.
pub fn learn(knowledge: &mut Knowledge, position: &Position, variant: usize) -> (Outcome, u64) {
    let findings = &Findings::new(position, Budget::unlimited());
    let mut meter = Meter::new(findings.budget());
    let start = &State::of(&knowledge.maze, position).unwrap();
    knowledge.recall(start, findings, &mut meter).unwrap();
    if !findings.budget().is_over() {
        let problem = knowledge.problem(start);
        let _ = prove::search_by_learning(variant, problem, findings, &mut meter);
    }
    drop(meter);
    (findings.outcome(), findings.report().nodes)
}

#[test]
fn nogoods_stay_true_after_stray_pushes_and_save_work() {
    let (mut rng, mut warm, mut cold) = (ChaCha8Rng::seed_from_u64(5), 0, 0);
    for start in workshop() {
        let (mut knowledge, mut position) = (knowledge_of(&start), start.clone());
        learn(&mut knowledge, &start, 0);
        for variant in 0..3 {
            let pushes = position.legal_pushes();
            let stray = position.after(*pushes.choose(&mut rng).unwrap()).unwrap();
            let (outcome, nodes) = learn(&mut knowledge, &stray, variant);
            let fewest = plain::fewest_pushes(&stray);
            assert_exact(&outcome, fewest);
            warm += nodes;
            cold += learn(&mut knowledge_of(&stray), &stray, variant).1;
            if fewest.is_some_and(|it| it.0 > 1) {
                position = stray;
            }
        }
    }
    assert!(warm < cold, "{warm} nodes against {cold}");
}

#[test]
fn an_earlier_solution_is_mended_for_most_stray_pushes_that_can_be_recovered_from() {
    let (mut solvable, mut mended) = (0, 0);
    for start in workshop() {
        let mut knowledge = knowledge_of(&start);
        let (outcome, _) = learn(&mut knowledge, &start, 0);
        let pushes = outcome.solution().unwrap().push_list(&start);
        knowledge.remember(State::of(&knowledge.maze, &start).unwrap(), pushes.clone(), &outcome);
        let stray = start.legal_pushes().into_iter().find(|&push| push != pushes[0]);
        let Some(stray) = stray.and_then(|push| start.after(push)) else { continue };
        let findings = &Findings::new(&stray, Budget::unlimited());
        let state = &State::of(&knowledge.maze, &stray).unwrap();
        knowledge.mend(state, findings, &mut Meter::new(findings.budget())).unwrap();
        let fewest = plain::fewest_pushes(&stray);
        assert!(findings.best_pushes().is_none_or(|it| fewest.unwrap() <= it));
        solvable += u32::from(fewest.is_some());
        mended += u32::from(findings.best_pushes().is_some());
    }
    assert!(2 * mended > solvable, "{mended} of {solvable}");
}

#[test]
fn variants_that_race_agree_with_the_plain_search() {
    let learning = STRATEGIES.into_iter().find(|row| matches!(row.0, Strategy::Learning));
    let limits = Limits { threads: NonZeroUsize::new(2).unwrap(), ..Limits::untimed() };
    for position in workshop() {
        with_problem(&position, |problem, _, _| {
            let findings = Findings::new(&position, Budget::of(&limits));
            let entrants = (0..4).map(|variant| (variant, learning.unwrap().1)).collect();
            let search = |variant, seat: &Seat, meter: &mut Meter| {
                prove::search_by_learning(variant, problem, seat.findings(), meter)
            };
            race::run(entrants, search, &findings, &mut |_| {});
            assert_exact(&findings.outcome(), plain::fewest_pushes(&position));
        });
    }
}
