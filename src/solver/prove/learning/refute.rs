//! Depth-first search that says which boxes are to blame when it fails.
//!
//! A push without waste lowers a box or takes it out, and a pull without waste raises it. So no
//! line of search comes back to a state with the slack that it had there.

use super::conflict::{Argument, Conflict};
use super::nogood::Nogood;
use super::nogoods::Nogoods;
use super::ordering::{Advice, MoveOrdering, TieBreaks};
use super::subproblem::Subproblem;
use crate::solver::limits::usable_stack;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Shift, State, Way};

/// The stack that this search asks for. It recurses once for each shift of a line.
pub const DEEP_STACK: usize = 40 << 20;
/// The most stack that one shift takes, even unoptimised.
const STACK_PER_SHIFT: usize = 5 << 10;
/// What a study may take for each time that its nogood has fallen short.
const STUDY_EFFORT: u64 = 100_000;

pub enum Decision {
    /// These shifts do the subproblem within the slack.
    Done(Vec<Shift>),
    /// These boxes of the root waste more than the slack.
    Wastes(Nogood),
}

pub struct Refuter<'a, 'maze, 'ordering> {
    subproblem: &'a Subproblem<'a>,
    nogoods: &'a mut Nogoods<'maze>,
    ordering: Option<&'a mut MoveOrdering<'ordering>>,
    ties: TieBreaks,
    studies: bool,
    /// The shifts that led to the state in hand.
    line: Vec<Shift>,
    stack: Lease,
}

impl<'a, 'maze, 'ordering> Refuter<'a, 'maze, 'ordering> {
    pub fn new(
        subproblem: &'a Subproblem<'a>,
        nogoods: &'a mut Nogoods<'maze>,
        meter: &Meter,
    ) -> Self {
        let (ties, line, stack) = (TieBreaks::default(), Vec::new(), meter.lease());
        Self { subproblem, nogoods, ordering: None, ties, studies: true, line, stack }
    }

    /// A search of the whole level. One that `studies` nogoods refutes sooner, but a hard group can
    /// take all of its effort, so one that does not finds a solution sooner.
    pub fn diving(
        self,
        ordering: &'a mut MoveOrdering<'ordering>,
        ties: TieBreaks,
        studies: bool,
    ) -> Self {
        Self { ordering: Some(ordering), ties, studies, ..self }
    }

    /// Whether the subproblem can be done from `root` with at most `slack` waste.
    pub fn decide(
        &mut self,
        root: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Decision, Stop> {
        self.nogoods.serve(self.subproblem.scope(), meter);
        Ok(match self.refute(root, slack, Advice::none(self.subproblem.maze), meter)? {
            Some(nogood) => Decision::Wastes(nogood),
            None => Decision::Done(std::mem::take(&mut self.line)),
        })
    }

    /// Why `state` wastes more than `slack`; `None` if it does not.
    fn refute(
        &mut self,
        state: &State,
        slack: u32,
        mut advice: Advice,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        if let Some(nogood) = self.recall(state, slack, meter)? {
            return Ok(Some(nogood));
        }
        if self.subproblem.waste_of_staying(&state.boxes, state.player) <= slack {
            return Ok(None);
        }
        meter.node(self.subproblem.maze.flood_effort() * 10)?;
        let mut conflict = Conflict::open(self.subproblem, state, slack);
        if let (Some(ordering), None) = (&mut self.ordering, advice.next()) {
            ordering.advise(state, conflict.region(), self.ties, &mut advice, meter)?;
        }
        self.order(&mut conflict.shifts, &advice);
        let fence = advice.next().is_none().then(|| conflict.narrowest_fence()).flatten();
        let mut suspects = self.subproblem.maze.empty_set();
        let mut nogood = loop {
            let argument = match &fence {
                Some(fence) => conflict.argue_at(fence),
                None => conflict.argue(suspects.clone(), self.nogoods, meter)?,
            };
            match argument {
                // A dive blames the boxes in the order of its advice, and so too many.
                Argument::Complete(nogood) if fence.is_none() && self.ordering.is_some() => {
                    break conflict.shrink(nogood, self.nogoods, meter)?;
                }
                Argument::Complete(nogood) => break nogood,
                Argument::CouldStay(blamed) => {
                    suspects.insert(self.next_suspect(state, &conflict.shifts, &blamed));
                }
                Argument::Needs(shift) => {
                    match self.follow(state, shift, slack, &advice, meter)? {
                        None => return Ok(None),
                        // The shift had no part in the trouble, so no other shift need be tried.
                        Some(nogood)
                            if !nogood.boxes.contains(shift.to) && nogood.waste > slack =>
                        {
                            return Ok(Some(nogood));
                        }
                        Some(nogood) => conflict.record(shift, nogood),
                    }
                }
            }
        };
        if let Some(log) = self.nogoods.log() {
            nogood.grounds.push(conflict.log(&nogood, fence, &mut log.borrow_mut())?);
        }
        self.nogoods.learn(&nogood, state.player)?;
        Ok(Some(nogood))
    }

    /// What the nogoods say of `state`. One that keeps falling short is first studied by itself:
    /// it was learnt with little slack, and its boxes may well waste more than it says.
    fn recall(
        &mut self,
        state: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        let known = self.nogoods.recall(state, slack, meter)?;
        if known.is_some() || !self.studies {
            return Ok(known);
        }
        let Some((number, mut nogood, shortfalls)) = self.nogoods.worth_studying(state) else {
            return Ok(None);
        };
        let group = State { boxes: nogood.boxes.clone(), player: state.player };
        let depth = self.line.len();
        let study = |meter: &mut Meter| {
            while nogood.waste <= slack {
                match self.refute(
                    &group,
                    nogood.waste,
                    Advice::none(self.subproblem.maze),
                    meter,
                )? {
                    Some(stronger) => nogood = stronger,
                    None => return Ok(true),
                }
            }
            Ok(false)
        };
        match meter.attempt(u64::from(shortfalls) * STUDY_EFFORT, study)? {
            Some(true) => self.nogoods.settle(number),
            Some(false) => {}
            None => self.nogoods.postpone(number),
        }
        self.line.truncate(depth);
        if nogood.waste > slack {
            Ok(Some(nogood))
        } else {
            self.nogoods.recall(state, slack, meter)
        }
    }

    fn follow(
        &mut self,
        state: &State,
        shift: Shift,
        slack: u32,
        advice: &Advice,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        let mut child = state.after(shift);
        if let Some(nogood) = self.subproblem.doomed_by(shift, &child.boxes) {
            return Ok(Some(nogood));
        }
        if self.subproblem.exits.contains(shift.to) {
            child.boxes.remove(shift.to);
        }
        self.descend(shift, &child)?;
        let nogood =
            self.refute(&child, slack - self.subproblem.waste(shift), advice.after(shift), meter)?;
        if nogood.is_some() {
            self.line.pop();
        }
        Ok(nogood)
    }

    fn descend(&mut self, shift: Shift, child: &State) -> Result<(), Stop> {
        if self.line.len() * STACK_PER_SHIFT >= usable_stack(DEEP_STACK) {
            return Err(Stop::Memory);
        }
        self.line.push(shift);
        let frame = 2048 + 16 * size_of_val(child.boxes.words()) + 64 * child.boxes.len();
        self.stack.grow_to(self.line.len() * frame)
    }

    /// The move ordering's choice first; then the cheapest shift, keeping to one box for as long as
    /// it goes.
    fn order(&self, shifts: &mut [Shift], advice: &Advice) {
        let (subproblem, last) = (self.subproblem, self.line.last().map(|shift| shift.to));
        shifts.sort_by_cached_key(|&shift| {
            let height = i64::from(subproblem.prices.height(shift.to, shift.player));
            (
                Some(shift) != advice.next(),
                advice.is_placed(shift.from),
                subproblem.waste(shift),
                self.ordering.is_some() && subproblem.targets.contains(shift.to),
                Some(shift.from) != last,
                self.ties.rank(shift.to),
                if subproblem.way() == Way::Push { height } else { -height },
            )
        });
    }

    /// A box that is not yet `blamed`, if possible the one that should move next.
    fn next_suspect(&self, state: &State, shifts: &[Shift], blamed: &CellSet) -> Cell {
        let targets = self.subproblem.targets;
        let movable = shifts.iter().map(|shift| shift.from);
        let restless = movable.filter(|&cell| self.ordering.is_some() || !targets.contains(cell));
        let astray = &state.boxes - targets;
        let mut suspects = restless.chain(astray.iter()).chain(state.boxes.iter());
        suspects.find(|&cell| !blamed.contains(cell)).unwrap_or_default()
    }
}
