//! A way back to a plan that the player has left, which is far cheaper to find than a new plan.

use crate::rules::{BoxRoutes, Position, Push, Square};

/// With more boxes astray than this, a fresh search is the better bet.
const MOST_ASTRAY: usize = 4;

/// Pushes that solve `strayed`, made from `plan`, which solves `planned`.
///
/// The plan is played on both positions, but for its pushes of boxes that the player has moved.
/// At each stage we try to take those boxes to where the plan then has them, and keep the shortest
/// result. A push that was only made early thus costs nothing.
pub fn rejoin(
    strayed: &Position,
    mut planned: Position,
    plan: &[Push],
    must_stop: impl Fn() -> bool,
) -> Option<Vec<Push>> {
    let mut strayed = strayed.clone();
    let mut played = Vec::new();
    let mut shortest: Option<Vec<Push>> = None;
    for stage in 0..=plan.len() {
        let rest = &plan[stage..];
        if let Some((bridge, joined)) = bridge(&strayed, &planned)
            && rest.first().is_none_or(|&next| joined.steps_for(next).is_some())
        {
            let length = played.len() + bridge.len() + rest.len();
            if shortest.as_ref().is_none_or(|shortest| length < shortest.len()) {
                shortest = Some([&played, &bridge, rest].concat());
            }
            if bridge.is_empty() {
                break;
            }
        }
        let Some(&push) = rest.first().filter(|_| !must_stop()) else { break };
        planned = planned.after(push)?;
        if strayed.has_box(push.from) {
            let Some(next) = strayed.after(push) else { break };
            strayed = next;
            played.push(push);
        }
    }
    shortest
}

/// Pushes that put the boxes of `from` where `to` has them, one box at a time, and their result.
fn bridge(from: &Position, to: &Position) -> Option<(Vec<Push>, Position)> {
    let mut position = from.clone();
    let mut pushes = Vec::new();
    loop {
        let (astray, wanted) = (only_in(&position, to), only_in(to, &position));
        match astray.len() {
            0 => return Some((pushes, position)),
            1..=MOST_ASTRAY => {}
            _ => return None,
        }
        let routes = astray.iter().map(|&square| BoxRoutes::new(&position, square));
        let shortest_of = |routes: BoxRoutes| {
            wanted.iter().filter_map(|&target| routes.pushes_to(target)).min_by_key(Vec::len)
        };
        for push in routes.filter_map(shortest_of).min_by_key(Vec::len)? {
            position = position.after(push)?;
            pushes.push(push);
        }
    }
}

fn only_in(one: &Position, other: &Position) -> Vec<Square> {
    one.boxes().iter().copied().filter(|&square| !other.has_box(square)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Direction, Pushes, Solution, drawn};

    const HALL: &str = "------\n@$--.-\n------\n-$--.-\n------";

    /// The pushes left after `strays`, by way of a plan that takes the upper box home first.
    fn rejoined(strays: &str) -> Option<Pushes> {
        let steps = |letters: &str| -> Vec<_> {
            letters.chars().filter_map(Direction::from_letter).collect()
        };
        let start = drawn(HALL);
        let plan = Solution::replay(&start, steps("RRRlllddRRR")).unwrap().push_list(&start);
        let mut strayed = start.clone();
        strayed.play(steps(strays)).unwrap();
        let pushes = rejoin(&strayed, start, &plan, || false)?;
        Some(Solution::from_pushes(&strayed, pushes).unwrap().pushes())
    }

    #[test]
    fn pushes_made_early_are_left_out() {
        assert_eq!(rejoined("ddRR"), Some(Pushes(4)));
        assert_eq!(rejoined("ddRRR"), Some(Pushes(3)));
    }

    #[test]
    fn a_box_pushed_aside_is_brought_back() {
        assert_eq!(rejoined("RurD"), Some(Pushes(6)));
    }

    #[test]
    fn a_dead_position_cannot_rejoin() {
        assert_eq!(rejoined("drU"), None);
    }
}
