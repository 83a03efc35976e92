//! Takes needless walking out of a solution, with an effort that suits its size.

use super::plan::Plan;
use super::rearrange::Rearranger;
use super::rewalk::rewalk;
use super::walker::Walker;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::Maze;

/// The most that finishing touches may cost.
const MOST_EFFORT: u64 = 16_000_000;
/// A search of windows gets nowhere with less.
const LEAST_EFFORT: u64 = 50_000;
/// The runs in a window, and the width of the beam, to begin with.
const FIRST_WINDOWS: (usize, usize) = (3, 16);

/// How much trouble a short solution is worth. A long one always gets the most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// So little that a batch of easy levels is not held up.
    Quick,
    /// Enough for one that someone will watch, well within a frame.
    Watched,
    /// All there is: better moves were asked for.
    Full,
}

/// Takes needless walking out of the best solution of the race.
pub fn tidy(maze: &Maze, care: Care, budget: &mut Budget) -> Result<(), Stop> {
    fn by_size(moves: u64) -> u64 {
        moves.saturating_pow(4) / 500
    }
    let worth: fn(u64) -> u64 = match care {
        Care::Quick => by_size,
        Care::Watched => |moves| by_size(moves).max(MOST_EFFORT / 8),
        Care::Full => |_| MOST_EFFORT,
    };
    tidy_within(maze, MOST_EFFORT, worth, budget)
}

/// Tidies with at most `effort`. Of that, the dear method gets what `worth` grants to a solution
/// of so many moves.
pub(super) fn tidy_within(
    maze: &Maze,
    effort: u64,
    worth: fn(u64) -> u64,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (race, ends) = (budget.race(), budget.effort() + effort);
    let plan = Plan::best_of(race, maze).filter(|plan| !plan.pushes.is_empty());
    let Some(plan) = plan else { return Ok(()) };
    let (walker, rearranger) = (Walker::new(maze), Rearranger::new(maze, budget));
    let mut tidier = Tidier { maze, plan, walker, rearranger };
    tidier.apply(Tidier::rearrange, effort / 2, budget)?;
    let moves = race.findings().best().map_or(0, |best| best.moves().len() as u64);
    let effort = worth(moves).min(ends.saturating_sub(budget.effort()));
    if effort >= LEAST_EFFORT {
        tidier.apply(Tidier::rewalk, effort, budget)?;
    }
    Ok(())
}

struct Tidier<'a> {
    maze: &'a Maze,
    plan: Plan,
    walker: Walker<'a>,
    rearranger: Rearranger<'a>,
}

impl Tidier<'_> {
    /// Runs `method`, and offers what it achieved before effort or memory ran out.
    fn apply(
        &mut self,
        method: fn(&mut Self, &mut Budget) -> Result<(), Stop>,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        match budget.attempt(effort, |budget| method(self, budget)) {
            Ok(_) | Err(Stop::Memory) => self.plan.offer(&mut self.walker, budget),
            Err(stop) => Err(stop),
        }
    }

    fn rearrange(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.plan.runs().len() == 1 {
            return Ok(());
        }
        self.rearranger.rearrange(&mut self.plan, budget)
    }

    /// Searches ever longer windows with ever wider beams, until one search leaves nothing out.
    fn rewalk(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Self { maze, plan, walker, rearranger } = self;
        let (mut run_count, mut width) = FIRST_WINDOWS;
        loop {
            let (mut saved, mut first, mut runs) = (false, 0, plan.runs());
            if runs.len() <= run_count * 3 / 2 {
                run_count = runs.len();
            }
            while first < runs.len() {
                let end = runs.len().min(first + run_count);
                let (is_last, window) = (end == runs.len(), runs[first].start..runs[end - 1].end);
                let rewalked = rewalk(maze, plan, window, width, walker, budget)?;
                if first == 0 && is_last && rewalked.exhaustive {
                    return Ok(());
                }
                saved |= rewalked.saved;
                runs = plan.runs();
                first = if is_last { runs.len() } else { first + run_count.div_ceil(2) };
            }
            if saved {
                rearranger.rearrange(plan, budget)?;
            }
            (run_count, width) = (run_count * 2, width.saturating_mul(3));
        }
    }
}
