//! The coach's reasons. Those that take a search come from the analyst; the others are read off
//! the solutions that are known.

use super::advice::{Hint, Standing};
use super::judgement::{Count, Verdict};
use super::{Coach, line};
use crate::rules::{Metric, Position, Push};
use crate::solver::explain::{self, Cost, DeadEnd, Diagram, Marks, Outlook, Plan, gathered};
use crate::words;

impl Coach {
    /// Why the position is dead. It can come a little later than [`Count::Dead`].
    pub fn dead_end(&self) -> Option<&DeadEnd> {
        self.reasons.dead_end.as_deref()
    }

    /// What is proven of a position while no solution of it is known.
    pub fn outlook(&self) -> Option<&Outlook> {
        self.reasons.outlook.as_deref().filter(|_| matches!(self.count(), Some(Count::AtLeast(_))))
    }

    /// [`Self::plan`], in the order that is easiest to tell. It stays the same while the player
    /// follows it, unless a shorter one is found.
    pub fn tell_plan(&mut self) -> Option<Vec<Push>> {
        let plan = self.plan()?;
        if self.metric() == Metric::Moves {
            return Some(plan);
        }
        if self.told.len() != plan.len() {
            self.told = gathered(self.game.position(), &plan);
        }
        Some(self.told.clone())
    }

    /// The first step of [`Self::tell_plan`].
    pub fn hint(&mut self) -> Option<Hint> {
        let pushes = self.tell_plan()?;
        let explain::Hint { step, account } = explain::Hint::new(self.game.position(), &pushes)?;
        Some(Hint { step, account, total: self.total()? })
    }

    /// All the steps of [`Self::tell_plan`].
    pub fn steps(&mut self) -> Option<Plan> {
        let pushes = self.tell_plan()?;
        Some(Plan::of_pushes(self.game.position(), &pushes))
    }

    /// How a solution stands by which the whole attempt comes to `total`.
    pub fn standing(&self, total: u32) -> Standing {
        match self.count() {
            _ if self.total().is_some_and(|best| best < total) => Standing::Outdated,
            Some(Count::Exact(_)) => Standing::Shortest,
            _ => Standing::BestKnown,
        }
    }

    /// Whether the last push is proven to have made the solution longer.
    pub fn last_push_was_costly(&self) -> bool {
        let verdict = self.verdicts().next_back().and_then(|judged| judged.verdict);
        matches!(verdict, Some(Verdict::Wastes(_)))
    }

    /// What was better than the push with this `index`, and why; `None` unless it cost something.
    pub fn better_than(&self, index: usize) -> Option<Vec<Diagram>> {
        let judged = self.verdicts().nth(index)?;
        let verdict = judged.verdict.filter(|&verdict| verdict != Verdict::Best)?;
        let before = &line::position_after(&self.game, index, self.metric());
        let best = self.plan_after(index, before);
        let best_alone = || Some(explain::Hint::new(before, &best)?.account);
        match (verdict, self.metric()) {
            (Verdict::Wastes(_), Metric::Pushes) => {
                let onward = self.plan_after(index + 1, &before.after(judged.push)?);
                let yours = [vec![judged.push], onward].concat();
                Cost::new(before, &best, &yours).map(|cost| cost.account).or_else(best_alone)
            }
            (Verdict::Wastes(moves), Metric::Moves) => {
                let reckoning = reckon_moves(before, judged.push, moves, best.first());
                Some(match best.first() == Some(&judged.push) {
                    true => vec![reckoning],
                    false => [best_alone()?, vec![reckoning]].concat(),
                })
            }
            _ => best_alone(),
        }
    }

    /// The best solution known of `position`, which the first `pushes` of the attempt lead to.
    fn plan_after(&self, pushes: usize, position: &Position) -> Vec<Push> {
        let plan: Vec<Push> = self.tree.plan(self.line[pushes]).collect();
        if self.metric() == Metric::Pushes { gathered(position, &plan) } else { plan }
    }
}

/// Where moves count, the fault may lie in the walk alone.
fn reckon_moves(before: &Position, made: Push, wasted: u32, best: Option<&Push>) -> Diagram {
    let moves = words::in_metric(wasted, Metric::Moves);
    let text = match best == Some(&made) {
        true => format!("This push was right, but your walk to it was {moves} too long."),
        false => format!("You pushed this box. With the walk to it, that costs {moves} more."),
    };
    let marks = Marks { this: Some(made.from), pushes: vec![made], ..Marks::default() };
    Diagram { position: before.clone(), marks, text }
}
