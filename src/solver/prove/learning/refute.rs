//! Depth-first search that says which boxes are to blame when it fails.
//!
//! A push without waste lowers a box or takes it out, and a pull without waste raises it. So no
//! line of search comes back to a state with the slack that it had there.

use super::case::{Argument, Case};
use super::guide::{Guide, Intent};
use super::lessons::{Lesson, Lessons};
use super::task::Task;
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::{Cell, CellSet, Shift, State, Way};

/// Longer lines would overflow the stack.
const MOST_SHIFTS: usize = 8_000;

pub enum Verdict {
    /// These shifts do the task within the slack.
    Done(Vec<Shift>),
    /// The task wastes at least this, which is more than the slack.
    Wastes(u32),
}

pub struct Refuter<'a, 'maze, 'guide> {
    task: &'a Task<'a>,
    lessons: &'a mut Lessons<'maze>,
    guide: Option<&'a mut Guide<'guide>>,
    /// The shifts that led to the state in hand.
    line: Vec<Shift>,
    stack: Lease,
}

impl<'a, 'maze, 'guide> Refuter<'a, 'maze, 'guide> {
    pub fn new(
        task: &'a Task<'a>,
        lessons: &'a mut Lessons<'maze>,
        guide: Option<&'a mut Guide<'guide>>,
        budget: &Budget,
    ) -> Self {
        Self { task, lessons, guide, line: Vec::new(), stack: budget.lease() }
    }

    /// Whether the task can be done from `root` with at most `slack` waste.
    pub fn judge(
        &mut self,
        root: &State,
        slack: u32,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        Ok(match self.refute(root, slack, Intent::none(self.task.maze), budget)? {
            Some(lesson) => Verdict::Wastes(lesson.waste),
            None => Verdict::Done(std::mem::take(&mut self.line)),
        })
    }

    /// Why `state` wastes more than `slack`; `None` if it does not.
    fn refute(
        &mut self,
        state: &State,
        slack: u32,
        mut intent: Intent,
        budget: &mut Budget,
    ) -> Result<Option<Lesson>, Stop> {
        if let Some(lesson) = self.recall(state, slack, budget)? {
            return Ok(Some(lesson));
        }
        if self.task.waste_of_staying(&state.boxes, state.player) <= slack {
            return Ok(None);
        }
        budget.node(self.task.maze.flood_effort() * 10)?;
        let mut case = Case::open(self.task, state, slack);
        if let (Some(guide), None) = (&mut self.guide, intent.next()) {
            let waste = guide.matching_waste(state, budget)?;
            if waste > slack {
                return Ok(Some(Lesson { boxes: state.boxes.clone(), waste }));
            }
            guide.advise(state, case.region(), &mut intent, budget)?;
        }
        self.order(&mut case.shifts, &intent);
        let fence = intent.next().is_none().then(|| case.narrowest_fence()).flatten();
        let mut suspects = self.task.maze.empty_set();
        let lesson = loop {
            let argument = match &fence {
                Some(fence) => case.argue_at(fence),
                None => case.argue(suspects.clone(), self.lessons, budget)?,
            };
            match argument {
                Argument::Complete(lesson) if fence.is_some() => break lesson,
                Argument::Complete(lesson) => break case.shrink(lesson, self.lessons, budget)?,
                Argument::CouldStay(blamed) => {
                    suspects.insert(self.next_suspect(state, &case.shifts, &blamed));
                }
                Argument::Needs(shift) => {
                    match self.follow(state, shift, slack, &intent, budget)? {
                        None => return Ok(None),
                        // The shift had no part in the trouble, so no other shift need be tried.
                        Some(lesson)
                            if !lesson.boxes.contains(shift.to) && lesson.waste > slack =>
                        {
                            return Ok(Some(lesson));
                        }
                        Some(lesson) => case.record(shift, lesson),
                    }
                }
            }
        };
        self.lessons.learn(&lesson, state.player)?;
        Ok(Some(lesson))
    }

    /// What the lessons say of `state`. One that keeps falling short is first studied by itself:
    /// it was learnt with little slack, and its boxes may well waste more than it says.
    ///
    /// A dive studies nothing. One hard group would take all its short effort, dive after dive.
    fn recall(
        &mut self,
        state: &State,
        slack: u32,
        budget: &mut Budget,
    ) -> Result<Option<Lesson>, Stop> {
        let known = self.lessons.recall(state, slack, budget)?;
        if known.is_some() || self.guide.is_some() {
            return Ok(known);
        }
        let Some((number, mut lesson)) = self.lessons.worth_studying(state) else {
            return Ok(None);
        };
        let group = State { boxes: lesson.boxes.clone(), player: state.player };
        let depth = self.line.len();
        while lesson.waste <= slack {
            match self.refute(&group, lesson.waste, Intent::none(self.task.maze), budget)? {
                Some(stronger) => lesson = stronger,
                None => {
                    self.lessons.settle(number);
                    break;
                }
            }
        }
        self.line.truncate(depth);
        if lesson.waste > slack {
            Ok(Some(lesson))
        } else {
            self.lessons.recall(state, slack, budget)
        }
    }

    fn follow(
        &mut self,
        state: &State,
        shift: Shift,
        slack: u32,
        intent: &Intent,
        budget: &mut Budget,
    ) -> Result<Option<Lesson>, Stop> {
        let mut child = state.after(shift);
        if let Some(lesson) = self.task.doomed_by(shift, &child.boxes) {
            return Ok(Some(lesson));
        }
        if self.task.exits.contains(shift.to) {
            child.boxes.remove(shift.to);
        }
        self.descend(shift, &child)?;
        let lesson =
            self.refute(&child, slack - self.task.waste(shift), intent.after(shift), budget)?;
        if lesson.is_some() {
            self.line.pop();
        }
        Ok(lesson)
    }

    fn descend(&mut self, shift: Shift, child: &State) -> Result<(), Stop> {
        if self.line.len() == MOST_SHIFTS {
            return Err(Stop::Memory);
        }
        self.line.push(shift);
        let frame = 2048 + 16 * size_of_val(child.boxes.words()) + 64 * child.boxes.len();
        self.stack.grow_to(self.line.len() * frame)
    }

    /// The guide's choice first; then the cheapest shift, keeping to one box for as long as it goes.
    fn order(&self, shifts: &mut [Shift], intent: &Intent) {
        let (task, last) = (self.task, self.line.last().map(|shift| shift.to));
        shifts.sort_by_cached_key(|&shift| {
            let height = i64::from(task.prices.height(shift.to, shift.player));
            (
                Some(shift) != intent.next(),
                intent.is_placed(shift.from),
                task.waste(shift),
                self.guide.is_some() && task.targets.contains(shift.to),
                Some(shift.from) != last,
                self.guide.as_ref().map(|guide| guide.whim_for(shift.to)),
                if task.way() == Way::Push { height } else { -height },
            )
        });
    }

    /// A box that is not yet `blamed`, if possible the one that should move next.
    fn next_suspect(&self, state: &State, shifts: &[Shift], blamed: &CellSet) -> Cell {
        let targets = self.task.targets;
        let movable = shifts.iter().map(|shift| shift.from);
        let restless = movable.filter(|&cell| self.guide.is_some() || !targets.contains(cell));
        let astray = &state.boxes - targets;
        let mut suspects = restless.chain(astray.iter()).chain(state.boxes.iter());
        suspects.find(|&cell| !blamed.contains(cell)).unwrap_or_default()
    }
}
