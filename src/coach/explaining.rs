//! The coach's reasons. Those that take a search come from the analyst; the others are read off
//! the solutions that are known.

use super::judgement::Judged;
use super::{Coach, line};
use crate::analysis::{Count, Verdict};
use crate::explain::sentence::{Sentence, THIS_BOX, sentence, shaded};
use crate::explain::{self, DeadEnd, Diagram, Marks, Outlook, Plan, Step, gathered};
use crate::rules::{Metric, Position, Push};
use crate::words;

/// The first step of the best solution that was known when it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub step: Step,
    pub account: Vec<Diagram>,
    /// What the whole attempt comes to by that solution.
    pub total: u32,
}

impl Hint {
    /// The sentence and its marks. A `gentle` hint gives the idea without the push.
    pub fn shown(&self, gentle: bool) -> (Sentence, Marks) {
        match gentle {
            true => (self.step.idea(), self.step.idea_marks()),
            false => (self.step.sentence(), self.step.marks.clone()),
        }
    }
}

/// What is known by now of a solution that the player was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Shortest,
    BestKnown,
    /// A shorter one has been found since.
    Outdated,
}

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

    /// The moves that the walk since the last push is proven to have cost, if any.
    pub fn cost_of_walk(&self) -> Option<u32> {
        let walk = self.game.moves().iter().rev().take_while(|step| !step.is_push());
        let walked = (self.metric() == Metric::Moves).then(|| walk.count() as u32)?;
        match Verdict::between(self.tree[self.here()].count(), walked, self.count()?)? {
            Verdict::Wastes(moves) => Some(moves),
            Verdict::Best | Verdict::Fatal => None,
        }
    }

    /// What was better than the walk since the last push; `None` unless it cost something.
    pub fn better_than_walk(&self) -> Option<Vec<Diagram>> {
        let moves = words::in_metric(self.cost_of_walk()?, Metric::Moves);
        let pushes = self.game.push_list().len();
        let before = line::position_after(&self.game, pushes, Metric::Moves);
        let better = explain::Hint::new(&before, &self.plan_after(pushes, &before))?.account;
        let sentence = sentence!["Your walk to here costs ", moves, " more than the best way on."];
        let position = self.game.position().clone();
        Some([vec![Diagram { position, marks: Marks::default(), sentence }], better].concat())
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
                explain::costly_push(before, &best, &yours).or_else(best_alone)
            }
            _ if judged.is_mere_detour() => Some(vec![detour(before, judged)?]),
            (Verdict::Wastes(moves), Metric::Moves) => {
                let mut account = best_alone()?;
                account.push(push_alone(before, judged.push, moves - judged.detour));
                account.extend(detour(before, judged).filter(|_| judged.detour > 0));
                Some(account)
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

/// The push itself, apart from any detour on the way to it.
fn push_alone(before: &Position, push: Push, wasted: u32) -> Diagram {
    let (way, moves) = (push.direction, words::in_metric(wasted, Metric::Moves));
    let sentence = sentence![
        "You pushed ",
        THIS_BOX,
        " ",
        way,
        ". Even with no detour, that costs ",
        moves,
        " more."
    ];
    Diagram { position: before.clone(), marks: Marks::route(&[push]), sentence }
}

/// The shortest walk to a push that the player came to by a longer one.
fn detour(before: &Position, judged: Judged) -> Option<Diagram> {
    let (mut square, mut area) = (before.player(), Vec::new());
    for &step in before.steps_for(judged.push)?.split_last()?.1 {
        square = square.towards(step);
        area.push(square);
    }
    let opening = if judged.is_mere_detour() { "A best push, but" } else { "Besides," };
    let moves = words::in_metric(judged.detour, Metric::Moves);
    let sentence = match area.is_empty() {
        true => sentence![opening, " it needed no walk. Yours wasted ", moves, "."],
        false => sentence![
            opening,
            " the walk by ",
            shaded("the shaded squares"),
            " is ",
            moves,
            " shorter."
        ],
    };
    let marks = Marks { area, ..Marks::route(&[judged.push]) };
    Some(Diagram { position: before.clone(), marks, sentence })
}
