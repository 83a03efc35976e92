//! The solver's proofs before the checker, and the checker before the plain search.

use proptest::prelude::*;

use super::properties::build_all;
use super::*;
use crate::formats::parse_moves;
use crate::proof::{Verdict, check};
use crate::rules::random::{any_direction, any_position, crowded_position, solvable_in};
use crate::rules::{Solution, drawn};
use crate::solver::prove::{search_both_ways, search_by_learning, search_forward};
use crate::solver::{Cancel, Limits, certify, solve};

/// The proof that `solve --proof` would write.
fn certified(position: &Position) -> String {
    let limits = Limits::untimed();
    certify(position, &solve(position, &limits).outcome, &limits, &Cancel::new()).unwrap()
}

/// The proof of each prover by itself. There is none if the position needs no search.
fn proofs_of_each(position: &Position, has_groups: bool) -> Vec<String> {
    let outcome = solve(position, &Limits::untimed()).outcome;
    let prove = |prover: Search| {
        with_problem(position, |problem, findings, meter| {
            if has_groups {
                build_all(problem.dead_groups, problem, problem.distances, meter);
            }
            let certificate = Certificate::new(position, outcome.solution(), Budget::unlimited());
            outcome.solution().into_iter().for_each(|solution| findings.offer(solution.clone()));
            // The matching alone may prove that solution shortest.
            (!findings.is_proven()).then(|| {
                prover(problem, Some(&certificate), findings, meter).unwrap();
                certificate.into_text().unwrap()
            })
        })?
    };
    [search_forward, search_both_ways, search_by_learning].into_iter().filter_map(prove).collect()
}

#[track_caller]
fn assert_holds(position: &Position, proof: &str) {
    let fewest = plain::fewest_pushes(position);
    let verdict = Verdict { lower_bound: fewest, pushes: fewest, flaw: None };
    assert_eq!(check(position, proof.as_bytes()), verdict, "{proof}");
}

/// `proof` with a bound that is too high, and with `dead` for a bound.
fn overstated(proof: &str, fewest: Pushes) -> [String; 2] {
    let with = |bound: &str, keeps_solution: bool| {
        let lines = proof.lines().filter(|line| keeps_solution || !line.starts_with("solution"));
        let lines = lines.map(|line| if line.starts_with("bound") { bound } else { line });
        lines.map(|line| format!("{line}\n")).collect()
    };
    [with(&format!("bound {}", fewest.0 + 1), true), with("bound dead", false)]
}

/// Drops a line or a word after the rows, or puts another word in its place.
fn altered(proof: &str, [line, word, change]: [usize; 3]) -> String {
    let mut lines: Vec<String> = proof.lines().map(str::to_owned).collect();
    let first = lines.iter().position(|line| line.starts_with("bound")).unwrap();
    let index = first + line % (lines.len() - first);
    let mut words: Vec<String> = lines[index].split(' ').map(str::to_owned).collect();
    let word = word % words.len();
    let number = words[word].parse::<usize>().unwrap_or(0);
    match change % 6 {
        0 => words.clear(),
        1 => words[word].clear(),
        2 => words[word] = "dead".to_owned(),
        3 => words[word] = (number + 1).to_string(),
        4 => words[word] = (number + 2).to_string(),
        _ => words[word] = (change % 30).to_string(),
    }
    lines[index] = words.join(" ");
    lines.join("\n")
}

/// `proof` with the rows and the solution of `other`'s own proof.
fn transplanted(proof: &str, other: &Position) -> String {
    let (own, is_head) = (certified(other), |line: &&str| line.starts_with("row"));
    let rows = own.lines().skip(1).take_while(is_head);
    let solution = own.lines().find(|line| line.starts_with("solution")).unwrap_or("solution");
    let body = proof.lines().skip(1).skip_while(is_head);
    let body = body.map(|line| if line.starts_with("solution") { solution } else { line });
    proof.lines().take(1).chain(rows).chain(body).map(|line| format!("{line}\n")).collect()
}

#[track_caller]
fn assert_shows_no_more(position: &Position, fewest: Option<Pushes>, proof: &str) {
    let Verdict { lower_bound, flaw, .. } = check(position, proof.as_bytes());
    assert!(flaw.is_some() || lower_bound == fewest, "{proof}");
    assert!(fewest.is_none() || lower_bound <= fewest, "{proof}");
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn every_answer_is_certified(position in prop_oneof![any_position(), crowded_position()]) {
        assert_holds(&position, &certified(&position));
    }

    #[test]
    fn each_prover_writes_a_proof_that_holds(position in crowded_position(), has_groups: bool) {
        proofs_of_each(&position, has_groups).iter().for_each(|proof| assert_holds(&position, proof));
    }

    #[test]
    fn an_altered_proof_shows_no_more_than_is_true(position in crowded_position(), edits: [[usize; 3]; 8]) {
        let fewest = plain::fewest_pushes(&position);
        for proof in proofs_of_each(&position, false) {
            let lies = fewest.into_iter().flat_map(|fewest| overstated(&proof, fewest));
            for text in lies.chain([proof.clone()]) {
                assert_shows_no_more(&position, fewest, &text);
                edits.iter().for_each(|&edit| assert_shows_no_more(&position, fewest, &altered(&text, edit)));
            }
        }
    }

    #[test]
    fn a_proof_fails_on_another_position(
        position in crowded_position(),
        steps in prop::collection::vec(any_direction(), 1..12),
    ) {
        let mut other = position.clone();
        for step in steps {
            let _ = other.step(step);
        }
        for proof in proofs_of_each(&position, false).into_iter().chain([certified(&position)]) {
            prop_assert_eq!(check(&other, proof.as_bytes()).flaw.is_none(), other == position);
            assert_shows_no_more(&other, plain::fewest_pushes(&other), &transplanted(&proof, &other));
        }
    }

    #[test]
    fn a_line_stands_for_its_mirror_image(half in solvable_in(4, 4, 1..=2)) {
        let position = mirrored(&half);
        for proof in proofs_of_each(&position, false) {
            prop_assert_eq!(check(&position, proof.as_bytes()).flaw, None, "{}", proof);
        }
    }
}

#[test]
fn answers_that_need_no_search_are_certified() {
    for picture in ["@*", "@#*", "@$-.", "@.$", "@.#$", "@$.#*", "-----\n@$$..", "$@$..\n-----"] {
        assert_holds(&drawn(picture), &certified(&drawn(picture)));
    }
}

#[test]
fn a_level_too_large_for_a_matching_is_certified() {
    let position = drawn(&format!(".$@##\n{}", ".$-$.\n".repeat(200)));
    let steps = parse_moves(&format!("Lr{}", "dLrRl".repeat(200))).unwrap();
    let outcome = Outcome::Optimal(Solution::replay(&position, steps).unwrap());
    let proof = certify(&position, &outcome, &Limits::untimed(), &Cancel::new()).unwrap();
    let verdict = check(&position, proof.as_bytes());
    assert_eq!((verdict.lower_bound, verdict.flaw), (Some(Pushes(401)), None));
}

#[test]
fn the_learning_search_ends_where_boxes_can_only_go_back_and_forth() {
    let position = drawn("----###\n@$--**.\n----###");
    assert_exact(&outcome_of(search_by_learning, &position).unwrap(), None);
    let proofs = proofs_of_each(&position, false);
    assert_eq!(proofs.len(), 3);
    proofs.iter().for_each(|proof| assert_holds(&position, proof));
}

#[test]
fn the_examples_in_the_manual_hold() {
    let page = include_str!("../../../docs/proofs.md");
    let mut examples = page.split("```text\n").skip(1).filter_map(|it| it.split("```").next());
    for picture in [
        "#######\n#-----#\n#@$-*.#\n#-----#\n#######",
        "#########\n#----####\n#@$--**.#\n#----####\n#########",
    ] {
        assert_holds(&drawn(picture), examples.next().unwrap());
    }
}

#[test]
fn a_bound_is_never_stored_above_the_best_solution() {
    let position = drawn("@$-.");
    let findings = Findings::new(&position, Budget::unlimited());
    findings.offer(solve(&position, &Limits::untimed()).outcome.solution().unwrap().clone());
    findings.prove_at_least(Pushes(40));
    assert_eq!((findings.lower_bound(), findings.own_bound()), (Pushes(2), Some(Pushes(2))));
}
