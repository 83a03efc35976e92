//! The words for directions in a sentence about the board, made true of a turned picture.

use crate::rules::{Direction, Orientation};

/// What stands before and after a direction, and its words in the order of [`Direction::ALL`].
/// Elsewhere "left" and "right" have their other meanings.
const PHRASES: [(&str, [&str; 4], &str); 7] = [
    ("Push ", WAYS, ":"),
    ("push it ", WAYS, " "),
    ("push this box ", WAYS, "."),
    ("pushed this box ", WAYS, "."),
    ("push the other box ", WAYS, "."),
    ("(", WAYS, ") fails"),
    ("the ", ["left", "top", "right", "bottom"], " wall"),
];
const WAYS: [&str; 4] = ["left", "up", "right", "down"];

/// `text` for a board that is laid in `view`.
pub fn turned(text: &str, view: Orientation) -> String {
    let mut found = Vec::new();
    for (before, words, after) in PHRASES {
        for way in Direction::ALL {
            let (old, new) = (words[way as usize], words[view.turn(way) as usize]);
            let phrase = format!("{before}{old}{after}");
            found.extend(text.match_indices(&phrase).map(|(at, _)| (at + before.len(), old, new)));
        }
    }
    found.sort_unstable();
    let mut turned = text.to_owned();
    for (at, old, new) in found.into_iter().rev() {
        turned.replace_range(at..at + old.len(), new);
    }
    turned
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rules::random::any_position;
    use crate::solver::{Limits, explain};

    #[test]
    fn only_directions_turn() {
        for (text, seen) in [
            ("Push left: no push is left.", "Push up: no push is left."),
            ("They cannot leave the right wall.", "They cannot leave the bottom wall."),
            ("Better push the other box up.", "Better push the other box right."),
            ("You pushed this box down. It was right.", "You pushed this box left. It was right."),
            ("move 4 (right) fails", "move 4 (down) fails"),
        ] {
            assert_eq!(turned(text, Orientation::CLOCKWISE), seen);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 96, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        /// A sentence with a new way to name a direction fails here until it is in `PHRASES`.
        #[test]
        fn a_quarter_turn_leaves_no_direction_of_an_explanation(position in any_position()) {
            let limits = Limits { nodes: Some(5000), threads: 1.try_into().unwrap(), ..Limits::default() };
            let explanation = explain(&position, &limits);
            let account = explanation.dead_end.iter().flat_map(|it| &it.account);
            let steps = explanation.plan.iter().flat_map(|it| it.steps());
            let words = |text: &str| {
                text.split(|it: char| !it.is_alphabetic()).map(str::to_owned).collect_vec()
            };
            for text in account.map(|it| &it.text).chain(steps.map(|it| &it.text)) {
                let (old, new) = (words(text), words(&turned(text, Orientation::CLOCKWISE)));
                for ((before, word), seen) in old.iter().tuple_windows().zip(&new[1..]) {
                    let remains = word == "left" && ["is", "are", "boxes"].contains(&&**before);
                    let names_way = WAYS.contains(&&**word) || word == "top" || word == "bottom";
                    prop_assert_eq!(word != seen, names_way && !remains, "{}", text);
                }
            }
        }
    }
}
