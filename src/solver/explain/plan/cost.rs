//! Why a push cost something: the better push, and what the best solution after this one has to
//! do that the other is spared.

use std::cmp::Reverse;

use super::reason::{Hindrance, Reason, Reasoner};
use super::runs::{BoxId, Runs};
use super::step::{Purpose, Step};
use crate::rules::{BoxRoutes, Position, Push};
use crate::solver::explain::diagram::{Diagram, Marks};
use crate::words::counted;

/// So many of the steps that a costly push brings on are shown.
const STEPS_SHOWN: usize = 3;

/// Two solutions of one position, and the box that is pushed most often in vain in the longer.
struct Comparison {
    best: Runs,
    yours: Runs,
    victim: BoxId,
    /// The victim's pushes in each.
    in_best: usize,
    in_yours: usize,
}

/// Holds a costly push against a better one. The first diagram has the better push as its arrow,
/// and its box as "the other box" if that is not the one pushed.
///
/// `best` and `yours` must both solve `before`, and `yours` begins with the costly push.
/// `None` unless it is the longer and begins otherwise.
pub fn costly_push(before: &Position, best: &[Push], yours: &[Push]) -> Option<Vec<Diagram>> {
    let (&better, &made) = (best.first()?, yours.first()?);
    if better == made || yours.len() <= best.len() {
        return None;
    }
    let comparison = Comparison::new(Runs::new(before, best), Runs::new(before, yours))?;
    let other = Some(better.from).filter(|&square| square != made.from);
    let marks = Marks {
        this: Some(made.from),
        others: Vec::from_iter(other),
        pushes: vec![better],
        ..Marks::default()
    };
    let detours = comparison.detours();
    let text = comparison.verdict(better, yours, &detours);
    let reasoner = Reasoner::new(&comparison.best);
    let better_step = Step::new(&comparison.best, &reasoner, 0, &reasoner.states().next()?);
    let direction = made.direction.name();
    let mut account = vec![
        Diagram::new(before, marks, text),
        Diagram::new(before, better_step.marks, better_step.text),
        Diagram::new(
            before,
            Marks::route(&[made]),
            format!("Instead, you pushed this box {direction}."),
        ),
    ];
    for (index, step) in detours {
        let (marks, text) = match (index, step.pushes.0) {
            (0, 1) => continue,
            (0, _) => (
                Marks::route(&step.marks.pushes),
                "From your push, the box goes on this way.".into(),
            ),
            _ => (step.marks, format!("Later: {}", step.idea.to_ascii_lowercase())),
        };
        account.push(Diagram::new(&comparison.yours.position_before(index), marks, text));
    }
    account.push(comparison.reckoning(yours.len() - best.len()));
    Some(account)
}

impl Comparison {
    fn new(best: Runs, yours: Runs) -> Option<Self> {
        let counts = best.pushes_by_box().into_iter().zip(yours.pushes_by_box()).enumerate();
        let pushed = yours.list.first()?.box_id;
        let loss = |&(id, (in_best, in_yours)): &(usize, (usize, usize))| {
            (in_yours.saturating_sub(in_best), id == pushed.0)
        };
        let (victim, (in_best, in_yours)) = counts.max_by_key(loss)?;
        Some(Self { best, yours, victim: BoxId(victim), in_best, in_yours })
    }

    /// The victim's steps in the longer solution that most leave its path in the shorter, in order.
    fn detours(&self) -> Vec<(usize, Step)> {
        let of_victim = self.best.list.iter().filter(|run| run.box_id == self.victim);
        let needed: Vec<Push> = of_victim.flat_map(|run| run.pushes.iter().copied()).collect();
        let extra = |index: usize| {
            self.yours.list[index].pushes.iter().filter(|push| !needed.contains(push)).count()
        };
        let mut indices: Vec<usize> = (0..self.yours.list.len()).collect();
        indices.retain(|&index| self.yours.list[index].box_id == self.victim);
        indices.sort_by_key(|&index| Reverse(extra(index)));
        let with_extra = indices.iter().filter(|&&index| extra(index) > 0).count();
        indices.truncate(with_extra.clamp(1, STEPS_SHOWN));
        let reasoner = Reasoner::new(&self.yours);
        let states = reasoner.states().enumerate().filter(|(index, _)| indices.contains(index));
        states
            .map(|(index, state)| (index, Step::new(&self.yours, &reasoner, index, &state)))
            .collect()
    }

    /// What is wrong with the first push of `yours`, and what is better.
    fn verdict(&self, better: Push, yours: &[Push], detours: &[(usize, Step)]) -> String {
        let made = yours[0];
        let is_other_box = better.from != made.from;
        let is_undone =
            yours.get(1).is_some_and(|next| next.from == made.to() && next.to() == made.from);
        let harm = match self.hindrance(made).filter(|_| is_other_box && !is_undone) {
            Some(Hindrance::Path) => "puts this box on its path",
            Some(Hindrance::Stance(_)) => "keeps you from getting behind it",
            Some(Hindrance::Door) => "shuts the door that leads to it",
            None => {
                let harm =
                    if is_undone { "only gets undone".into() } else { self.fate(made, detours) };
                let which = if is_other_box { "the other" } else { "this" };
                return format!(
                    "Your push {harm}. Better push {which} box {}.",
                    better.direction.name()
                );
            }
        };
        format!("The other box first: your push {harm}.")
    }

    /// What `made` does to the victim.
    fn fate(&self, made: Push, detours: &[(usize, Step)]) -> String {
        let any_detour =
            |is_such: &dyn Fn(&Step) -> bool| detours.iter().any(|(_, step)| is_such(step));
        let is_pushed = self.victim == self.yours.list[0].box_id;
        let name = if is_pushed { "this box" } else { "a box" };
        let undoes = |push: &Push| push.from == made.to() && push.to() == made.from;
        if is_pushed && any_detour(&|step| step.marks.pushes.iter().any(undoes)) {
            "gets undone later".into()
        } else if self.turns_in(&self.yours) > self.turns_in(&self.best) {
            format!("leaves {name} to be turned")
        } else if self.distance_in(&self.yours) > self.distance_in(&self.best) {
            format!("sends {name} to a farther goal")
        } else if !is_pushed
            && any_detour(&|it| {
                it.purpose != Purpose::Home && matches!(it.reason, Reason::Serves { .. })
            })
        {
            format!("leaves {name} in the way")
        } else {
            format!("sends {name} the long way round")
        }
    }

    /// How many of the victim's runs in `runs` turn it.
    fn turns_in(&self, runs: &Runs) -> usize {
        let reasoner = Reasoner::new(runs);
        let own =
            runs.list.iter().zip(reasoner.states()).filter(|(it, _)| it.box_id == self.victim);
        own.filter_map(|(run, state)| reasoner.turning_point(run, &state)).count()
    }

    /// The pushes that would take the victim to its goal in `runs`, if it were alone.
    fn distance_in(&self, runs: &Runs) -> usize {
        let from = runs.start.boxes()[self.victim.0];
        let alone = runs.start.rearranged(vec![from], runs.start.player());
        BoxRoutes::new(&alone, from).pushes_to(runs.goal_of(self.victim)).map_or(0, |it| it.len())
    }

    /// What keeps the better solution's first run from being played after `made`.
    fn hindrance(&self, made: Push) -> Option<Hindrance> {
        let reasoner = Reasoner::new(&self.best);
        let mut state = reasoner.states().next()?;
        reasoner.play(&mut state, &[made]).ok()?;
        reasoner.play(&mut state, &self.best.list[0].pushes).err()
    }

    fn reckoning(&self, cost: usize) -> Diagram {
        let start = &self.best.start;
        let marks = Marks { this: Some(start.boxes()[self.victim.0]), ..Marks::default() };
        let (yours, best) = (counted(self.in_yours, "push"), self.in_best);
        let cost = counted(cost, "push");
        Diagram::new(
            start,
            marks,
            format!("This box takes {yours} in place of {best}. In all, you lose {cost}."),
        )
    }
}
