//! Each purpose on a drawn board, and plans against a replay by the rules.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::explain::dead_end::tests::check_diagram;
use crate::explain::{Idea, explain};
use crate::rules::random::crowded_position;
use crate::rules::{BoxRoutes, Direction, Pushes, drawn};
use crate::solver::{Limits, plain, solve};

fn best_pushes(position: &Position) -> Option<Vec<Push>> {
    let report = solve(position, &Limits { time: None, ..Limits::default() });
    Some(report.outcome.solution()?.push_list(position))
}

/// Each step, played by the rules, leads to the next, and says of its box what becomes of it.
fn check_plan(start: &Position) {
    let Some(pushes) = best_pushes(start) else { return };
    let pushes = gathered(start, &pushes);
    let (plan, mut position) = (Plan::of_pushes(start, &pushes), start.clone());
    let steps = plan.steps();
    for (index, step) in steps.iter().enumerate() {
        assert_eq!(position.boxes(), plan.position_before(index).boxes());
        assert!(step.serves.is_none_or(|other| other != step.from && position.has_box(other)));
        assert_eq!(step.serves.is_some(), step.text.contains("the other"), "{}", step.text);
        assert_eq!(!step.marks.goals.is_empty(), step.text.contains("marked"), "{}", step.text);
        assert!(step.from != step.to || !step.text.contains("box home"), "{start:?}");
        let routes = BoxRoutes::new(&position, step.from);
        assert!(step.from == step.to || routes.reaches(step.to));
        for &push in &step.marks.pushes {
            position = position.after(push).unwrap();
        }
        let moves_again = steps[index + 1..].iter().any(|later| later.from == step.to);
        assert_eq!(step.purpose == Purpose::Home, !moves_again, "{start:?}");
        assert!(steps.get(index + 1).is_none_or(|next| next.from != step.to));
        plan.account(index).iter().for_each(check_diagram);
    }
    assert!(position.is_solved());
    check_stages(start, &plan);
    let total = steps.iter().fold(Pushes(0), |sum, step| sum + step.pushes);
    assert_eq!(Some(total), plain::fewest_pushes(start));
    assert_eq!(Hint::new(start, &pushes).map(|hint| hint.step).as_ref(), steps.first());
}

/// The stages share out the steps, and none holds more than one box's way home.
fn check_stages(start: &Position, plan: &Plan) {
    let ideas = explain(start, &Limits { time: None, ..Limits::default() }).ideas;
    let (stages, steps) = (plan.stages(&ideas), plan.steps());
    assert!(stages.iter().flat_map(|stage| stage.steps.clone()).eq(0..steps.len()));
    for PlanStage { steps: own, milestone, sentence, marks } in stages {
        let (last, earlier) = steps[own.clone()].split_last().unwrap();
        assert!(earlier.iter().all(|step| step.purpose != Purpose::Home));
        match milestone {
            Milestone::Goal(number) => assert_eq!(plan.goal_order()[number - 1], last.to),
            Milestone::Idea(motif) => {
                let is_met =
                    |idea: &Idea| last.marks.pushes.iter().any(|&push| idea.is_met_by(push));
                assert!(ideas.iter().any(|idea| idea.motif == motif && is_met(idea)));
            }
        }
        let pushes: Vec<Push> =
            steps[own.clone()].iter().flat_map(|step| step.marks.pushes.clone()).collect();
        assert_eq!(marks.after(&pushes).this, Some(last.to));
        check_diagram(&Diagram::new(&plan.position_before(own.start), marks, sentence));
    }
}

fn check_costs(start: &Position) {
    let Some(best) = best_pushes(start) else { return };
    for push in start.legal_pushes() {
        let Some(rest) = best_pushes(&start.after(push).unwrap()) else { continue };
        let yours = [vec![push], rest].concat();
        let cost = costly_push(start, &best, &yours);
        assert_eq!(cost.is_some(), yours.len() > best.len());
        for diagram in cost.iter().flatten() {
            check_diagram(diagram);
            let has_same_roles =
                (diagram.marks.this, diagram.marks.others.iter().all(|&it| it == best[0].from));
            assert!(diagram.position != *start || has_same_roles == (Some(push.from), true));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn a_plan_replays_to_a_shortest_solution(position in crowded_position()) {
        check_plan(&position);
    }

    #[test]
    fn exactly_the_costly_pushes_have_a_reason(position in crowded_position()) {
        check_costs(&position);
    }
}

#[test]
fn a_solution_of_another_position_makes_no_plan() {
    let solution = Solution::replay(&drawn("@$."), [Direction::Right]).unwrap();
    assert!(Plan::new(&drawn("@$-."), &solution).is_err());
}

fn start(picture: &str) -> Position {
    drawn(&picture.replace('|', "\n"))
}

fn pushes_of(start: &Position, moves: &str) -> Vec<Push> {
    let steps = moves.chars().filter_map(Direction::from_letter);
    Solution::replay(start, steps).unwrap().push_list(start)
}

fn plan(picture: &str, moves: &str) -> Plan {
    Plan::of_pushes(&start(picture), &pushes_of(&start(picture), moves))
}

/// The first step of `moves` has this `purpose`, `serves` this box and says these `words`.
#[track_caller]
fn check(picture: &str, moves: &str, purpose: Purpose, serves: Option<(u16, u16)>, words: &str) {
    let plan = plan(picture, moves);
    let (step, serves) = (&plan.steps()[0], serves.map(|(row, column)| Square::new(row, column)));
    assert_eq!((step.purpose, step.serves), (purpose, serves));
    assert!(step.text.contains(words), "{}", step.text);
    assert!(step.idea_marks().pushes.is_empty() && !step.idea().to_string().starts_with("Push"));
    plan.account(0).iter().for_each(check_diagram);
}

#[test]
fn a_box_goes_home_and_the_step_says_why_now() {
    check("--@|-$.|---", "lldR", Purpose::Home, None, "take this box home.");
    check("---|-$+|-$.", "ulldRldR", Purpose::Home, None, "in no other box's way");
    check("@--|-$-|.*-", "rrddLruulD", Purpose::Home, Some((1, 1)), "clears the way");
    check("--.|-$$|-@.", "luurrDullddrUluR", Purpose::Home, Some((1, 1)), "in this solution");
    check("-.+|-$*|-$-|---", "lldddrruUddlluRdrUlU", Purpose::Home, None, "the marked goals shut");
    check("-----|.*-$@|##---", "ulldLurrrdLL", Purpose::Home, None, "on to another goal");
}

#[test]
fn a_box_is_parked_so_that_another_can_pass() {
    check("----|.$$@|.--#", "ullDurrdLLrdL", Purpose::Park, Some((1, 2)), "the other box can pass");
    check("+*---|-$---|--#--", "RRllddrUruLrdrruLL", Purpose::Park, Some((1, 1)), "off its goal");
}

#[test]
fn a_push_opens_a_door_or_lets_the_player_behind_a_box() {
    check("+#-|*--|-$-|---|---", "DrrddlUdlUUdrruL", Purpose::Door, Some((2, 1)), "open the door");
    check("----|+$$-|.---", "urrDLrrdLL", Purpose::Behind, Some((1, 1)), "get behind");
}

#[test]
fn a_box_goes_out_and_back_to_turn() {
    check("#--|---|*$-|+-#|---", "rUruulDlDurrdL", Purpose::Turn, Some((2, 0)), "and back");
    check(
        "##@##|##$##|.----|##-#-|##---",
        "DDrrddllUdrruulLL",
        Purpose::Home,
        None,
        "to get behind it",
    );
    check("@##|$##|.--|-#-|---", "DDrrddllU", Purpose::Home, None, "past its goal");
}

#[test]
fn a_box_moves_before_another_blocks_it() {
    check(
        "----|-$#-|.-*-|@---",
        "rrruLLrruullDurrdddlllURuulD",
        Purpose::Early,
        Some((1, 1)),
        "before the other blocks",
    );
}

#[test]
fn must_is_said_only_of_an_order_that_the_walls_force() {
    let row = plan("-----|..$-@|##-$-|##---", "lLLrrrddlUruLL");
    assert_eq!(row.goal_order(), [Square::new(1, 0), Square::new(1, 1)]);
    assert_eq!(row.musts(), [(Square::new(1, 0), Square::new(1, 1))]);
    assert!(row.steps()[0].text.contains("must"));
    let free = plan("@$.|-$.", "RldR");
    assert!(free.musts().is_empty() && free.steps().iter().all(|it| !it.text.contains("must")));
}

#[test]
fn a_push_in_passing_waits_for_its_box_s_next_run() {
    let (picture, moves) = ("@$-.|-$.-", "RldRuR");
    check(picture, moves, Purpose::Advance, None, "part of its way");
    assert_eq!(plan(picture, moves).parking(), [Square::new(0, 2)]);
    let start = start(picture);
    let plan = Plan::of_pushes(&start, &gathered(&start, &pushes_of(&start, moves)));
    assert_eq!(Vec::from_iter(plan.steps().iter().map(|step| step.pushes.0)), [1, 2]);
}

#[track_caller]
fn check_cost(picture: &str, best: &str, yours: &str, text: &str) {
    let start = start(picture);
    let cost = costly_push(&start, &pushes_of(&start, best), &pushes_of(&start, yours)).unwrap();
    assert_eq!(cost[0].sentence.to_string(), text);
    cost.iter().for_each(check_diagram);
}

#[test]
fn a_costly_push_is_held_against_the_better_one() {
    let text = "Your push only gets undone. Better push this box right.";
    check_cost("-----|--$@.", "ulldRR", "LulldRRR", text);
    let text = "Your push sends this box the long way round. Better push this box right.";
    check_cost("-@--|-$.-|----|----", "ldR", "DldRdrU", text);
    let text = "The other box first: your push puts this box on its path.";
    check_cost("--@--|--$--|-$--.|--.--|-----|-----", "llddRRRuulDD", "DDDlddrUlluuRRR", text);
}
