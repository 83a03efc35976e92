//! Conflict analysis: the argument that one state wastes too much, built on as few of its boxes as
//! possible.
//!
//! Blame some boxes, and think the others away. The blamed boxes either stay where they are or
//! one of them moves first. If staying and each first move waste more than the slack, so do they.
//! A move that the other boxes prevent cannot be tried, so the boxes in its way are blamed too.

use super::nogood::Nogood;
use super::nogoods::Nogoods;
use super::subproblem::Subproblem;
use crate::solver::deadlocks::{CorralSearch, freezes_after};
use crate::solver::meter::{Meter, Stop};
use crate::solver::prove::certificate::{Entry, Log};
use crate::solver::space::{Cell, CellSet, Shift, State, Way};

/// One state under examination.
pub struct Conflict<'a> {
    subproblem: &'a Subproblem<'a>,
    state: &'a State,
    slack: u32,
    region: CellSet,
    /// The legal shifts, most promising first.
    pub shifts: Vec<Shift>,
    /// Why shifts fail, in terms of the boxes before the shift.
    answers: Vec<(Shift, Nogood)>,
}

/// How far an argument gets.
pub enum Argument {
    Complete(Nogood),
    /// This shift must be searched.
    Needs(Shift),
    /// These boxes would be happy to stay, so another must be blamed.
    CouldStay(CellSet),
}

/// The fence of a PI-corral, one of whose pushes may as well come first.
pub struct Fence {
    boxes: CellSet,
    pushes: Vec<Shift>,
}

impl<'a> Conflict<'a> {
    pub fn open(subproblem: &'a Subproblem<'a>, state: &'a State, slack: u32) -> Self {
        let (region, mut shifts) = (state.region(subproblem.maze), Vec::new());
        subproblem.way().list_shifts(
            subproblem.maze,
            &state.boxes,
            &region,
            subproblem.live(),
            &mut shifts,
        );
        Self { subproblem, state, slack, region, shifts, answers: Vec::new() }
    }

    pub fn region(&self) -> &CellSet {
        &self.region
    }

    fn answer(&self, shift: Shift) -> Option<&Nogood> {
        self.answers.iter().find(|(answered, _)| *answered == shift).map(|(_, nogood)| nogood)
    }

    /// Notes that `shift` fails because of `nogood`, which speaks of the boxes after it.
    pub fn record(&mut self, shift: Shift, mut nogood: Nogood) {
        nogood.boxes.carry(shift.to, shift.from);
        nogood.waste = (nogood.waste + self.subproblem.waste(shift)).min(Nogood::DEAD);
        self.answers.push((shift, nogood));
    }

    /// The fence with fewest pushes. It has a box off its goal, for with boxes thought away an
    /// empty goal need not be filled.
    pub fn narrowest_fence(&self) -> Option<Fence> {
        let Self { subproblem, state, region, shifts, .. } = self;
        let (maze, live) = (subproblem.maze, subproblem.live());
        if subproblem.way() == Way::Pull {
            return None;
        }
        let affordable = |push| subproblem.waste(push) <= self.slack;
        let corrals = CorralSearch { maze, live, state, region, pushes: shifts, affordable };
        let corral = corrals.narrowest_corral(|it| !it.fence.is_subset(subproblem.targets))?;
        let fence = self.fence(corral.fence.clone(), |push| corral.is_entered_by(push));
        debug_assert!(fence.is_some(), "this is no PI-corral");
        fence
    }

    /// `boxes` as a fence, if each affordable push that they have alone is legal among all the
    /// boxes and `goes_inward`. The argument needs no more, and so does not trust the look for
    /// corrals.
    pub fn fence(&self, boxes: CellSet, goes_inward: impl Fn(&Shift) -> bool) -> Option<Fence> {
        let Self { subproblem, state, shifts, slack, .. } = self;
        let (maze, live, mut pushes) = (subproblem.maze, subproblem.live(), Vec::new());
        Way::Push.list_shifts(maze, &boxes, &maze.region(&boxes, state.player), live, &mut pushes);
        pushes.retain(|&push| !freezes_after(maze, live, &boxes, push));
        pushes.sort_by_key(|&push| subproblem.waste(push));
        let mut affordable = pushes.iter().filter(|&&push| subproblem.waste(push) <= *slack);
        let is_sound = affordable.all(|push| shifts.contains(push) && goes_inward(push));
        is_sound.then_some(Fence { boxes, pushes })
    }

    /// Writes down why `nogood`, which was argued here, holds.
    pub fn log(&self, nogood: &Nogood, fence: Option<Fence>, log: &mut Log) -> Result<Entry, Stop> {
        let Subproblem { maze, destination, .. } = *self.subproblem;
        let grounds = |shift| {
            let answers = self.answers.iter().filter(|(answered, _)| *answered == shift);
            let fitting = answers.map(|(_, it)| it).filter(|it| it.boxes.is_subset(&nogood.boxes));
            let best = || fitting.max_by_key(|it| it.waste).map(|it| it.grounds.clone());
            (self.subproblem.waste(shift) < nogood.waste).then(|| best().unwrap_or_default())
        };
        let group = State { boxes: nogood.boxes.clone(), player: self.state.player };
        let step = log.step(maze, destination, (group, fence.map(|it| it.boxes)), grounds)?;
        log.add(self.subproblem.way(), Some(nogood.waste).filter(|&it| it < Nogood::DEAD), step)
    }

    pub fn argue_at(&self, fence: &Fence) -> Argument {
        let mut sum = Nogood::dead(fence.boxes.clone());
        for &push in &fence.pushes {
            match (self.subproblem.waste(push), self.answer(push)) {
                (waste, _) if waste > self.slack => sum.waste = sum.waste.min(waste),
                (_, Some(answer)) => sum.include(answer),
                _ => return Argument::Needs(push),
            }
        }
        Argument::Complete(sum)
    }

    /// Starts by blaming `blamed`, and blames more as it has to.
    pub fn argue(
        &mut self,
        mut blamed: CellSet,
        nogoods: &mut Nogoods,
        meter: &mut Meter,
    ) -> Result<Argument, Stop> {
        loop {
            if let Some(shift) = self.spread_blame(&mut blamed) {
                return Ok(Argument::Needs(shift));
            }
            let staying = self.subproblem.waste_of_staying(&blamed, self.state.player);
            if staying <= self.slack {
                return Ok(Argument::CouldStay(blamed));
            }
            match self.least_waste_of_moving(&blamed, nogoods, meter)? {
                Ok(moving) => {
                    let waste = moving.min(staying);
                    return Ok(Argument::Complete(Nogood::new(blamed, waste)));
                }
                Err(prevented) => blamed |= &self.obstacles(prevented, &blamed),
            }
        }
    }

    /// Adds the boxes for which the legal shifts of the blamed ones fail, or returns a shift that
    /// has not failed yet.
    fn spread_blame(&self, blamed: &mut CellSet) -> Option<Shift> {
        loop {
            let before = blamed.len();
            for &shift in &self.shifts {
                if blamed.contains(shift.from) && self.subproblem.waste(shift) <= self.slack {
                    let Some(answer) = self.answer(shift) else { return Some(shift) };
                    *blamed |= &answer.boxes;
                }
            }
            if blamed.len() == before {
                return None;
            }
        }
    }

    /// The least that the `blamed` boxes waste after any first shift with the board to
    /// themselves, or a shift for which that is not known to exceed the slack.
    fn least_waste_of_moving(
        &mut self,
        blamed: &CellSet,
        nogoods: &mut Nogoods,
        meter: &mut Meter,
    ) -> Result<Result<u32, Shift>, Stop> {
        let (subproblem, maze) = (self.subproblem, self.subproblem.maze);
        meter.work(maze.flood_effort() * 4)?;
        let alone = State { boxes: blamed.clone(), player: self.state.player };
        let (mut shifts, mut least) = (Vec::new(), Nogood::DEAD);
        subproblem.way().list_shifts(
            maze,
            blamed,
            &alone.region(maze),
            subproblem.live(),
            &mut shifts,
        );
        for shift in shifts {
            let waste = subproblem.waste(shift);
            if waste > self.slack {
                least = least.min(waste);
            } else if let Some(answer) = self.answer(shift).filter(|it| it.boxes.is_subset(blamed))
            {
                least = least.min(answer.waste);
            } else {
                let after = alone.after(shift);
                let known = match subproblem.doomed_by(shift, &after.boxes) {
                    None if subproblem.exits.contains(shift.to) => None,
                    None => nogoods.recall(&after, self.slack - waste, meter)?,
                    doomed => doomed,
                };
                let Some(nogood) = known else { return Ok(Err(shift)) };
                least = least.min(nogood.waste + waste);
                self.record(shift, nogood);
            }
        }
        Ok(Ok(least))
    }

    /// Boxes, not yet `blamed`, that keep the player from making `shift`.
    fn obstacles(&self, shift: Shift, blamed: &CellSet) -> CellSet {
        let (maze, boxes) = (self.subproblem.maze, &self.state.boxes);
        let stance = maze.next(shift.from, self.subproblem.way().side(shift.direction));
        let is_taken = |&cell: &Cell| cell != shift.from && boxes.contains(cell);
        if let Some(cell) = [shift.to, stance, shift.player].into_iter().find(is_taken) {
            return maze.set_of([cell]);
        }
        let fence_towards = |area: &CellSet, far: Cell| {
            let fence = &maze.touching(boxes, area) | blamed;
            &maze.touching(&fence, &maze.region(&fence, far)) - blamed
        };
        let near_player = fence_towards(&self.region, stance);
        let near_stance = fence_towards(&maze.region(boxes, stance), self.state.player);
        if near_player.len() < near_stance.len() { near_player } else { near_stance }
    }

    /// Tries each of the nogood's boxes as the first to be blamed: the search may have begun with
    /// one that has no part in the trouble.
    pub fn shrink(
        &mut self,
        mut nogood: Nogood,
        nogoods: &mut Nogoods,
        meter: &mut Meter,
    ) -> Result<Nogood, Stop> {
        for cell in (&nogood.boxes - self.subproblem.targets).iter() {
            if nogood.boxes.contains(cell)
                && nogood.boxes.len() > 2
                && let Argument::Complete(other) =
                    self.argue(self.subproblem.maze.set_of([cell]), nogoods, meter)?
                && other.boxes.len() < nogood.boxes.len()
                && other.waste >= nogood.waste
            {
                nogood = other;
            }
        }
        Ok(nogood)
    }
}
