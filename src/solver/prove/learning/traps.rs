//! Ends the deepening where the blamed boxes can go back and forth for ever, but never finish.
//!
//! Each round only shows that they waste a little more. Boxes that can finish are no longer blamed
//! once the slack passes their waste, so in the end those blamed are dead alone. The search that
//! shows that gets ever more effort.

use super::nogood::Nogood;
use super::nogoods::Nogoods;
use crate::solver::deadlocks::DeadAlone;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{State, Way};

/// So many rounds of deepening go by before a trap is suspected.
const PATIENCE: u32 = 16;
/// A search for a trap takes about one part in so many of all effort so far.
const PARTS: u64 = 32;

pub struct Traps<'a> {
    problem: Problem<'a>,
    findings: &'a Findings,
    rounds: u32,
    /// The effort at which to search next.
    due: u64,
}

impl<'a> Traps<'a> {
    pub fn new(problem: Problem<'a>, findings: &'a Findings) -> Self {
        Self { problem, findings, rounds: 0, due: 0 }
    }

    /// `blamed`, which ended a round of deepening from the start; or its boxes as dead, if they are.
    pub fn examine(
        &mut self,
        blamed: Nogood,
        nogoods: &Nogoods,
        meter: &mut Meter,
    ) -> Result<Nogood, Stop> {
        self.rounds += 1;
        let is_due = self.rounds >= PATIENCE && meter.effort() >= self.due;
        if !is_due || blamed.waste >= Nogood::DEAD || self.findings.best_pushes().is_some() {
            return Ok(blamed);
        }
        self.due = 2 * meter.effort();
        let Problem { maze, start, .. } = self.problem;
        let group = State { boxes: blamed.boxes.clone(), player: start.player };
        let mut alone = DeadAlone::new(maze, self.problem.into(), meter);
        match alone.proves_dead(&group, meter.effort() / PARTS, meter) {
            Ok(false) | Err(Stop::Memory) => return Ok(blamed),
            dead => dead?,
        };
        let entry = nogoods.log().map(|log| log.borrow_mut().dead(maze, Way::Push, group));
        Ok(Nogood {
            grounds: entry.into_iter().collect::<Result<_, _>>()?,
            ..Nogood::dead(blamed.boxes)
        })
    }
}
