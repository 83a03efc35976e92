//! Depth-first search that says which boxes are to blame when it fails.
//!
//! A push without waste lowers a box or takes it out, and a pull without waste raises it. So no
//! line of search comes back to a state with the slack that it had there.

use super::conflict::{Argument, Conflict};
use super::nogoods::{Nogood, Nogoods};
use super::ordering::{Advice, MoveOrdering};
use super::subproblem::Subproblem;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Shift, State, Way};

/// Longer lines would overflow the stack.
const MOST_SHIFTS: usize = 8_000;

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
    /// The shifts that led to the state in hand.
    line: Vec<Shift>,
    stack: Lease,
}

impl<'a, 'maze, 'ordering> Refuter<'a, 'maze, 'ordering> {
    pub fn new(
        subproblem: &'a Subproblem<'a>,
        nogoods: &'a mut Nogoods<'maze>,
        ordering: Option<&'a mut MoveOrdering<'ordering>>,
        meter: &Meter,
    ) -> Self {
        nogoods.serve(subproblem.scope(), meter);
        Self { subproblem, nogoods, ordering, line: Vec::new(), stack: meter.lease() }
    }

    /// Whether the subproblem can be done from `root` with at most `slack` waste.
    pub fn decide(
        &mut self,
        root: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Decision, Stop> {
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
            let waste = ordering.matching_waste(state, meter)?;
            if waste > slack {
                return Ok(Some(Nogood::new(state.boxes.clone(), waste)));
            }
            ordering.advise(state, conflict.region(), &mut advice, meter)?;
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
                Argument::Complete(nogood) if fence.is_some() => break nogood,
                Argument::Complete(nogood) => {
                    break conflict.shrink(nogood, self.nogoods, meter)?;
                }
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
    ///
    /// A dive studies nothing. One hard group would take all its short effort, dive after dive.
    fn recall(
        &mut self,
        state: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        let known = self.nogoods.recall(state, slack, meter)?;
        if known.is_some() || self.ordering.is_some() {
            return Ok(known);
        }
        let Some((number, mut nogood)) = self.nogoods.worth_studying(state) else {
            return Ok(None);
        };
        let group = State { boxes: nogood.boxes.clone(), player: state.player };
        let depth = self.line.len();
        while nogood.waste <= slack {
            match self.refute(&group, nogood.waste, Advice::none(self.subproblem.maze), meter)? {
                Some(stronger) => nogood = stronger,
                None => {
                    self.nogoods.settle(number);
                    break;
                }
            }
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
        if self.line.len() == MOST_SHIFTS {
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
                self.ordering.as_ref().map(|ordering| ordering.tie_break(shift.to)),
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
