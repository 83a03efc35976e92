//! `sokoban explain`.

use serde_json::json;

use super::{CORRIDOR, INVALID, Sandbox, UNSOLVABLE, warehouse};

/// The left box is in the way of the right one.
const TWO_BOXES: &str = "######\n#    #\n#.$$@#\n#.  ##\n######\n";

#[test]
fn a_dead_end_has_a_kind_its_boxes_and_a_sentence() {
    let run = Sandbox::new().pipe(UNSOLVABLE, "explain - --format json");
    let record = &run.records()[0];
    assert_eq!(
        (run.code, &record["status"], &record["plan"]),
        (1, &json!("unsolvable"), &json!(null))
    );
    let text = "This box is stuck in a corner: it can never move again.";
    let dead_end = json!({"kind": "corner", "boxes": [[1, 3]], "others": [], "goals": [], "area": [], "text": text});
    assert_eq!(record["dead_end"], dead_end);
    assert!(["level", "title", "pack", "file"].iter().all(|&field| !record[field].is_null()));
}

#[test]
fn a_plan_has_a_step_for_each_run_of_pushes() {
    let run = Sandbox::new().pipe(TWO_BOXES, "explain - --format json");
    let record = &run.records()[0];
    assert_eq!(
        (run.code, &record["status"], &record["dead_end"]),
        (0, &json!("optimal"), &json!(null))
    );
    let steps = record["plan"].as_array().unwrap();
    assert_eq!(steps.iter().map(|step| step["pushes"].as_u64().unwrap()).sum::<u64>(), 4);
    assert_eq!((&steps[0]["from"], &steps[0]["for"]), (&json!([2, 2]), &json!([2, 3])));
    assert_eq!(steps.last().unwrap()["purpose"], "home");
}

#[test]
fn text_draws_a_dead_end_and_lists_a_plan() {
    let sandbox = Sandbox::new();
    let dead = sandbox.pipe(TWO_BOXES, "explain - --after ulD").out;
    assert!(
        dead.contains("corner") && dead.contains("  #. X##\n") && dead.contains("[3,3]"),
        "{dead}"
    );
    let plan = sandbox.pipe(CORRIDOR, "explain - --after rR").out;
    assert!(
        plan.ends_with("  1. [1,4] to [1,5], 1 push\n     Push right: take this box home.\n"),
        "{plan}"
    );
}

#[test]
fn a_solved_position_has_a_plan_of_no_steps() {
    assert_eq!(
        Sandbox::new().pipe(CORRIDOR, "explain - --after rRR --format json").column("plan"),
        ["[]"]
    );
}

#[test]
fn with_no_answer_or_no_valid_level_nothing_is_explained() {
    let sandbox = Sandbox::new();
    for (level, flags, status, code) in [
        (&*warehouse(), "--node-limit 1", "unknown", 3),
        (INVALID, "", "invalid", 2),
        (CORRIDOR, "--after u", "invalid", 2),
    ] {
        let run = sandbox.pipe(level, &format!("explain - --format json {flags}"));
        assert_eq!((run.code, run.column("status")), (code, vec![status.to_owned()]));
        assert_eq!([run.column("dead_end"), run.column("plan")], [["null"], ["null"]]);
    }
}

#[test]
fn ideas_come_with_a_plan_and_are_null_without_one() {
    let sandbox = Sandbox::new();
    let door = "####\n#  ######\n#@ *    #\n####  $ #\n   #.   #\n   ######\n";
    let idea = &sandbox.pipe(door, "explain - --format json").records()[0]["ideas"][0];
    assert_eq!([&idea["kind"], &idea["holds"]], ["lift", "always"]);
    assert_eq!(idea["squares"], json!([[2, 3]]));
    assert!(sandbox.pipe(door, "explain -").out.contains("Idea: This box must leave its goal"));
    assert_eq!(
        sandbox.pipe(CORRIDOR, "explain - --after rR --format json").column("ideas"),
        ["[]"]
    );
    assert_eq!(sandbox.pipe(UNSOLVABLE, "explain - --format json").column("ideas"), ["null"]);
}
