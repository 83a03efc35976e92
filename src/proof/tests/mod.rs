//! The checker on proofs that no solver wrote. The solver's tests hold it against the plain search.

mod false_proofs;
mod geometry;

use super::{MOST_BYTES, Verdict, check};
use crate::rules::{Pushes, drawn};

/// The box on the goal must make way, which wastes a push. Squares 5 to 9 are the middle row.
const MAKE_WAY: &str = "-----\n@$-*.\n-----";
const MAKE_WAY_IN_3: &str = "urrdRullldRR";
const MAKE_WAY_IN_5: &str = "urrdRullldRurrdLulldRR";

/// A proof for `picture`. `|` stands for the end of a line.
fn text(picture: &str, lines: &str) -> String {
    let rows = picture.replace('\n', "|row ");
    format!("sokoban proof 1|row {rows}|{lines}|end|").replace('|', "\n")
}

fn judge(picture: &str, lines: &str) -> Verdict {
    check(&drawn(picture), text(picture, lines).as_bytes())
}

fn shortest(pushes: u32) -> Verdict {
    Verdict { lower_bound: Some(Pushes(pushes)), pushes: Some(Pushes(pushes)), flaw: None }
}

fn by_nogoods() -> String {
    let nogoods = "nogood 1 push 1 5 : 6 8 ; 6 r 2|nogood 2 push dead 6 : 7 8";
    text(MAKE_WAY, &format!("bound 3|solution {MAKE_WAY_IN_3}|prices 0 0|zone|{nogoods}|start 1"))
}

#[test]
fn one_minimum_is_proven_in_many_ways() {
    assert_eq!(check(&drawn(MAKE_WAY), by_nogoods().as_bytes()), shortest(3));
    for argument in [
        "prices 1 0|zone|start",
        "prices 0 0|zone 9|nogood 1 pull 1 0 : 9|solved 0 1|start",
        "radius 0|start",
        "radius 5|to 0 0 : 8 9|solved 0|start",
    ] {
        let lines = format!("bound 3|solution {MAKE_WAY_IN_3}|{argument}");
        assert_eq!(judge(MAKE_WAY, &lines), shortest(3), "{argument}");
    }
}

#[test]
fn dead_boxes_may_cite_each_other_in_a_circle() {
    // The left box can go back and forth for ever, but the other two never make way.
    let picture = "----###\n@$--**.\n----###";
    let nogoods =
        "nogood 1 push dead 0 : 5 8 9 ; 5 r 2|nogood 2 push dead 0 : 6 8 9 ; 6 l 1 ; 6 r 3";
    let lines = format!("bound dead|radius 0|{nogoods}|nogood 3 push dead 0 : 7 8|start 1");
    assert_eq!(judge(picture, &lines), Verdict::default());
}

#[test]
fn a_box_that_is_walled_off_needs_no_argument() {
    assert_eq!(judge("@.#$", "bound dead|radius 0|start"), Verdict::default());
    assert!(judge("@$.#*", "bound dead|radius 0|start").flaw.is_some());
}

#[test]
fn the_bound_is_rounded_to_the_parity_and_stands_without_a_shortest_solution() {
    let prove = |bound, solution| {
        judge(MAKE_WAY, &format!("bound {bound}|solution {solution}|radius 0|start"))
    };
    assert_eq!(prove(2, MAKE_WAY_IN_3), shortest(3));
    for (bound, solution, shown, pushes) in [(1, MAKE_WAY_IN_3, 1, 3), (3, MAKE_WAY_IN_5, 3, 5)] {
        let verdict = prove(bound, solution);
        assert_eq!(
            (verdict.lower_bound, verdict.pushes),
            (Some(Pushes(shown)), Some(Pushes(pushes)))
        );
        assert_eq!(verdict.flaw.unwrap().reason, "the solution is longer than the bound");
    }
}

#[test]
fn line_ends_blank_lines_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", by_nogoods().replace('\n', " \r\n\r\n").replace(" :", "\t:"));
    assert_eq!(check(&drawn(MAKE_WAY), saved.as_bytes()), shortest(3));
}

#[test]
fn a_proof_that_is_cut_anywhere_is_refused() {
    let (position, proof) = (drawn(MAKE_WAY), by_nogoods());
    for length in 0..proof.trim_end().len() {
        let verdict = check(&position, &proof.as_bytes()[..length]);
        assert!(verdict.flaw.is_some() && verdict.lower_bound.is_none(), "{}", &proof[..length]);
    }
}

#[test]
fn a_malformed_proof_is_refused_at_its_line() {
    let long = format!("zone{}", " ".repeat(17 << 20));
    for (right, wrong, error) in [
        ("sokoban", "soko", "line 1: this is not a proof"),
        ("proof 1", "proof 2", "line 1: only version 1 is known"),
        ("@$-", "-$@", "line 3: the proof is for another position"),
        ("row -----\nbound", "bound", "line 4: the proof is for another position"),
        ("bound", "row -----\nbound", "line 5: the proof is for another position"),
        ("bound 3", "bound 99999999999999999999", "line 5: a number of at most nine digits"),
        ("bound 3", "bound +3", "line 5: a number of at most nine digits"),
        ("bound 3", "bound dead", "line 6: `radius` is expected"),
        ("urrd", "u2rd", "line 6: a solution has only the letters"),
        ("urrd", "uurd", "line 6: move 2 (up) fails"),
        ("prices 0 0", "prices 0", "line 7: each goal has one price"),
        ("zone", "zone 15", "line 8: there is no such square"),
        ("zone", &long, "line 8: the line is too long"),
        ("5 : 6 8", "5 : 8 6", "line 9: squares go in rising order"),
        ("5 : 6 8", "5 : 6 6", "line 9: squares go in rising order"),
        ("5 : 6 8", "6 : 6 8", "line 9: the player stands on a box"),
        ("5 : 6 8", "5 :", "line 9: `:` and boxes are expected"),
        ("r 2", "r 0", "line 9: no nogood is 0"),
        ("r 2", "r 3", "line 9: no nogood is 3"),
        ("r 2", "r 2 ; 6 r 2", "line 9: a shift is answered twice"),
        ("r 2", "r 2 ; 7 r", "line 9: a shift is answered that cannot be made"),
        ("nogood 2", "nogood 3", "line 10: nogood 2 is expected"),
        ("push dead 6 : 7 8", "pull dead 6 : 7 8 / 7", "line 9: nogood 2 does not apply"),
        ("start", "from 0 5 : 6 8\nstart", "line 11: a proof by waste lists no positions"),
        ("end\n", "end\nend\n", "line 13: nothing may follow `end`"),
    ] {
        let verdict = check(&drawn(MAKE_WAY), by_nogoods().replacen(right, wrong, 1).as_bytes());
        let flaw = verdict.flaw.unwrap().to_string();
        assert!(flaw.starts_with(error), "{flaw}, not {error}");
    }
    for (lines, reason) in [
        ("from 0 5 : 6", "a position has a box for each goal"),
        ("from 0 5 : 6 8|from 1 0 : 6 8", "the position is listed twice"),
        ("to 0 0 : 8 9 / 8", "the line should have ended sooner"),
    ] {
        let verdict = judge(MAKE_WAY, &format!("bound dead|radius 0|{lines}|start"));
        assert_eq!(verdict.flaw.unwrap().reason, reason);
    }
}

#[test]
fn the_largest_numbers_do_not_overflow_and_the_largest_files_are_not_read() {
    let huge = by_nogoods().replace("0 0", "999999999 0").replace("push 1", "push 999999999");
    assert!(
        check(&drawn(MAKE_WAY), huge.replace("bound 3", "bound 999999999").as_bytes())
            .flaw
            .is_some()
    );
    let flaw = check(&drawn(MAKE_WAY), &vec![0; MOST_BYTES + 1]).flaw.unwrap();
    assert_eq!(flaw.reason, "a proof has at most 512 MiB");
}
