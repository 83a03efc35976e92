//! What can be said of a position of which no solution is known.

use super::dead_end::inquiry::Inquiry;
use super::diagram::{Diagram, Marks};
use super::order;
use crate::explain::sentence::{Sentence, marked, marked_goals, sentence, shaded, this};
use crate::rules::{Position, Push, Square};
use crate::solver::meter::{Budget, Memory, Meter, Stop};
use crate::solver::space::{Maze, State, Way};
use crate::solver::{Cancel, Limits};

/// The effort for proving one push fatal.
const PUSH_EFFORT: u64 = 500_000;

/// The order of the goals and the fatal pushes, as far as they are proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The empty goals in layers, the innermost first: each goal must be filled before some goal of
    /// a later layer. It is empty if the walls prove no order.
    pub order: Vec<Vec<Square>>,
    /// Pushes that are proven to lead to a dead end. Others may too.
    pub fatal: Vec<Push>,
    pub sentence: Sentence,
    /// The innermost goals, and the fatal pushes as arrows.
    pub marks: Marks,
    /// Its first diagram is the sentence and its marks.
    pub account: Vec<Diagram>,
}

impl Outlook {
    /// Of `limits` it heeds time and memory. A limit leaves the fatal pushes found so far.
    pub fn find(position: &Position, limits: &Limits, cancel: &Cancel) -> Self {
        let budget =
            Budget::new(&Limits { nodes: None, ..limits.clone() }, cancel, &Memory::default());
        let mut refuted = Vec::new();
        _ = refute_pushes(position, &mut refuted, &mut Meter::new(&budget));
        let fatal: Vec<Push> = refuted.iter().map(|&(push, _)| push).collect();
        let empty = position.board().goals().iter().filter(|&&goal| !position.has_box(goal));
        let mut order = order::layers(position.board(), empty.copied().collect());
        if order.len() < 2 {
            order.clear();
        }
        let goals = order.first().cloned().unwrap_or_default();
        let pushes = if fatal.len() == 1 { "the push shown is" } else { "the pushes shown are" };
        let sentence = match (goals.is_empty(), fatal.is_empty()) {
            (true, true) => {
                sentence!["No solution is known yet, and no push is known to be fatal."]
            }
            (true, false) => sentence!["No solution is known yet, but ", pushes, " fatal."],
            (false, true) => sentence![
                "No solution is known yet, but ",
                marked_goals(goals.len()),
                " must not be filled last."
            ],
            (false, false) => sentence![
                "No solution yet. Never fill ",
                marked_goals(goals.len()),
                " last; ",
                pushes,
                " fatal."
            ],
        };
        let marks = Marks { goals, pushes: fatal.clone(), ..Marks::default() };
        let mut account = vec![Diagram::new(position, marks.clone(), sentence.clone())];
        account.extend(order.windows(2).enumerate().map(|(index, layers)| {
            let marks = Marks {
                goals: layers[0].clone(),
                area: order[index + 1..].concat(),
                ..Marks::default()
            };
            Diagram::new(
                position,
                marks,
                sentence![
                    marked("each marked goal"),
                    " must be filled before the last of ",
                    shaded("the shaded ones"),
                    " is."
                ],
            )
        }));
        account.extend(refuted.into_iter().map(|(_, diagram)| diagram));
        Self { order, fatal, sentence, marks, account }
    }
}

/// Adds each push that is quickly proven fatal to `refuted`, with what it leads to.
fn refute_pushes(
    position: &Position,
    refuted: &mut Vec<(Push, Diagram)>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let maze = &Maze::new(position.board());
    let Some(state) = State::of(maze, position) else { return Ok(()) };
    let inquiry = Inquiry::new(position, maze, meter)?;
    let (mut alone, mut shifts) = (inquiry.dead_alone(meter), Vec::new());
    Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), maze.floor(), &mut shifts);
    for shift in shifts {
        meter.work(maze.flood_effort() + state.boxes.len().pow(2))?;
        let after = state.after(shift);
        let fence = State { boxes: inquiry.fences(&after), player: after.player };
        let (marks, sentence) = match inquiry.glance(&after, meter)? {
            Some(pattern) => (pattern.marks, pattern.sentence),
            None if alone.proves_dead(&fence, PUSH_EFFORT, meter)? => (
                inquiry.blame(&fence.boxes),
                sentence!["After this push, ", this("these boxes"), " could not all get home."],
            ),
            None => continue,
        };
        let push = shift.as_push(maze);
        if let Some(position) = position.after(push) {
            refuted.push((
                push,
                Diagram { position, marks: Marks { pushes: vec![push], ..marks }, sentence },
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::explain::dead_end::tests::{can_be_solved, check_diagram};
    use crate::rules::random::crowded_position;
    use crate::rules::{Direction, drawn};

    fn outlook(position: &Position) -> Outlook {
        Outlook::find(position, &Limits { time: None, ..Limits::default() }, &Cancel::new())
    }

    #[test]
    fn the_end_of_a_corridor_of_goals_is_filled_first() {
        let outlook = outlook(&drawn("###---\n...-$-\n###$$@\n###---\n###---"));
        let in_turn: Vec<_> = (0..3).map(|column| vec![Square::new(1, column)]).collect();
        assert_eq!(outlook.order, in_turn);
        assert_eq!(outlook.marks.goals, in_turn[0]);
        assert!(
            outlook.fatal.contains(&Push { from: Square::new(1, 4), direction: Direction::Right })
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn no_solution_follows_a_fatal_push(position in crowded_position()) {
            let outlook = outlook(&position);
            outlook.account.iter().for_each(check_diagram);
            for after in outlook.fatal.iter().map(|&push| position.after(push).unwrap()) {
                assert!(!can_be_solved(&after, after.boxes()), "{after:?}");
            }
        }
    }
}
