//! Why a push cost something: the better push, and what the best solution after this one has to
//! do that the other is spared.

use std::cmp::Reverse;

use super::reason::{Hindrance, Reason, Reasoner};
use super::runs::{BoxId, Runs};
use super::step::{Purpose, Step};
use crate::explain::diagram::{Diagram, Marks};
use crate::explain::sentence::{OTHER_BOX, Sentence, THIS_BOX, clause, sentence};
use crate::rules::{BoxRoutes, Position, Push};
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

/// Holds a costly push against a better one. The first diagram has the better push as its arrow.
/// In every diagram "this box" is the one pushed, and "the other box" that of the better push.
///
/// `best` and `yours` must both solve `before`, and `yours` begins with the costly push.
/// `None` unless it is the longer and begins otherwise.
pub fn costly_push(before: &Position, best: &[Push], yours: &[Push]) -> Option<Vec<Diagram>> {
    let (&better, &made) = (best.first()?, yours.first()?);
    if better == made || yours.len() <= best.len() {
        return None;
    }
    let comparison = Comparison::new(Runs::new(before, best), Runs::new(before, yours))?;
    let Comparison { best: best_runs, yours: your_runs, victim, .. } = &comparison;
    let (pushed, better_box) = (your_runs.list[0].box_id, best_runs.list[0].box_id);
    // The boxes have the same ids in both solutions.
    let diagram = |index, pushes: &[Push], sentence| {
        let square = |id| your_runs.square_before(index, id);
        let others = Vec::from_iter((better_box != pushed).then(|| square(better_box)));
        let marks = Marks {
            this: Some(square(pushed)),
            others,
            pushes: pushes.to_vec(),
            ..Marks::default()
        };
        Diagram::new(&your_runs.position_before(index), marks, sentence)
    };
    let name = |id| match id {
        _ if id == pushed => clause![THIS_BOX],
        _ if id == better_box => clause![OTHER_BOX],
        _ => clause![if better_box == pushed { "another box" } else { "a third box" }],
    };
    let detours = comparison.detours();
    let reasoner = Reasoner::new(best_runs);
    let step = Step::new(best_runs, &reasoner, 0, &reasoner.states().next()?);
    let mut account = vec![
        diagram(0, &[better], comparison.verdict(better, yours, &detours)),
        diagram(
            0,
            &step.marks.pushes,
            sentence!["best is to take ", name(better_box), " this way, ", why(&step), "."],
        ),
        diagram(0, &[made], sentence!["instead, you pushed ", THIS_BOX, " ", made.direction, "."]),
    ];
    for (index, step) in detours {
        let sentence = match (index, step.pushes.0) {
            (0, 1) => continue,
            (0, _) => sentence!["from your push, ", THIS_BOX, " goes on this way."],
            _ => sentence!["later ", name(*victim), " goes this way, ", why(&step), "."],
        };
        account.push(diagram(index, &step.marks.pushes, sentence));
    }
    let (taken, lost) =
        (counted(comparison.in_yours, "push"), counted(yours.len() - best.len(), "push"));
    let reckoning = sentence![
        name(*victim),
        " takes ",
        taken,
        " in place of ",
        comparison.in_best,
        ". In all, you lose ",
        lost,
        "."
    ];
    account.push(diagram(0, &[], reckoning));
    Some(account)
}

/// What `step` is for, in words that point at no box.
fn why(step: &Step) -> &'static str {
    match step.purpose {
        Purpose::Home => "to its goal",
        Purpose::Park => "to let a box pass",
        Purpose::Door => "to open a door",
        Purpose::Behind => "to let you get behind a box",
        Purpose::Turn => "to turn it round",
        Purpose::Early => "before a box blocks it",
        Purpose::Advance => "towards its goal",
    }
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
    fn verdict(&self, better: Push, yours: &[Push], detours: &[(usize, Step)]) -> Sentence {
        let made = yours[0];
        let is_other_box = better.from != made.from;
        let is_undone =
            yours.get(1).is_some_and(|next| next.from == made.to() && next.to() == made.from);
        let harm = match self.hindrance(made).filter(|_| is_other_box && !is_undone) {
            Some(Hindrance::Path) => clause!["puts ", THIS_BOX, " on its path"],
            Some(Hindrance::Stance(_)) => clause!["keeps you from getting behind it"],
            Some(Hindrance::Door) => clause!["shuts the door that leads to it"],
            None => {
                let harm =
                    if is_undone { "only gets undone".into() } else { self.fate(made, detours) };
                let which = if is_other_box { OTHER_BOX } else { THIS_BOX };
                return sentence![
                    "Your push ",
                    harm,
                    ". Better push ",
                    which,
                    " ",
                    better.direction,
                    "."
                ];
            }
        };
        sentence![OTHER_BOX, " first: your push ", harm, "."]
    }

    /// What `made` does to the victim.
    fn fate(&self, made: Push, detours: &[(usize, Step)]) -> Sentence {
        let any_detour =
            |is_such: &dyn Fn(&Step) -> bool| detours.iter().any(|(_, step)| is_such(step));
        let is_pushed = self.victim == self.yours.list[0].box_id;
        let name = if is_pushed { clause![THIS_BOX] } else { clause!["a box"] };
        let undoes = |push: &Push| push.from == made.to() && push.to() == made.from;
        if is_pushed && any_detour(&|step| step.marks.pushes.iter().any(undoes)) {
            "gets undone later".into()
        } else if self.turns_in(&self.yours) > self.turns_in(&self.best) {
            clause!["leaves ", name, " to be turned"]
        } else if self.distance_in(&self.yours) > self.distance_in(&self.best) {
            clause!["sends ", name, " to a farther goal"]
        } else if !is_pushed
            && any_detour(&|it| {
                it.purpose != Purpose::Home && matches!(it.reason, Reason::Serves { .. })
            })
        {
            clause!["leaves ", name, " in the way"]
        } else {
            clause!["sends ", name, " the long way round"]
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
}
