//! Takes needless walking out of a solution, with an effort that suits its size.

use super::push_list::PushList;
use super::rearrange::Rearranger;
use super::rewalk::rewalk;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Maze, Walker};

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

/// Takes needless walking out of the best solution so far.
pub fn tidy(maze: &Maze, care: Care, findings: &Findings, meter: &mut Meter) -> Result<(), Stop> {
    fn by_size(moves: u64) -> u64 {
        moves.saturating_pow(4) / 500
    }
    let worth: fn(u64) -> u64 = match care {
        Care::Quick => by_size,
        Care::Watched => |moves| by_size(moves).max(MOST_EFFORT / 8),
        Care::Full => |_| MOST_EFFORT,
    };
    tidy_within(maze, MOST_EFFORT, worth, findings, meter)
}

/// Tidies with at most `effort`. Of that, the dear method gets what `worth` grants to a solution
/// of so many moves.
pub(super) fn tidy_within(
    maze: &Maze,
    effort: u64,
    worth: fn(u64) -> u64,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let ends = meter.effort() + effort;
    let list = PushList::best_of(findings, maze).filter(|list| !list.pushes.is_empty());
    let Some(list) = list else { return Ok(()) };
    let (walker, rearranger) = (Walker::new(maze), Rearranger::new(maze, meter));
    let mut tidier = Tidier { maze, findings, list, walker, rearranger };
    tidier.apply(Tidier::rearrange, effort / 2, meter)?;
    let moves = findings.best().map_or(0, |best| best.moves().len() as u64);
    let effort = worth(moves).min(ends.saturating_sub(meter.effort()));
    if effort >= LEAST_EFFORT {
        tidier.apply(Tidier::rewalk, effort, meter)?;
    }
    Ok(())
}

struct Tidier<'a> {
    maze: &'a Maze,
    findings: &'a Findings,
    list: PushList,
    walker: Walker<'a>,
    rearranger: Rearranger<'a>,
}

impl Tidier<'_> {
    /// Runs `method`, and offers what it achieved before effort or memory ran out.
    fn apply(
        &mut self,
        method: fn(&mut Self, &mut Meter) -> Result<(), Stop>,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match meter.attempt(effort, |meter| method(self, meter)) {
            Ok(_) | Err(Stop::Memory) => self.list.offer(&mut self.walker, self.findings, meter),
            Err(stop) => Err(stop),
        }
    }

    fn rearrange(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.list.runs().len() == 1 {
            return Ok(());
        }
        self.rearranger.rearrange(&mut self.list, meter)
    }

    /// Searches ever longer windows with ever wider beams, until one search leaves nothing out.
    fn rewalk(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Self { maze, list, walker, rearranger, .. } = self;
        let (mut run_count, mut width) = FIRST_WINDOWS;
        loop {
            let (mut saved, mut first, mut runs) = (false, 0, list.runs());
            if runs.len() <= run_count * 3 / 2 {
                run_count = runs.len();
            }
            while first < runs.len() {
                let end = runs.len().min(first + run_count);
                let (is_last, window) = (end == runs.len(), runs[first].start..runs[end - 1].end);
                let rewalked = rewalk(maze, list, window, width, walker, meter)?;
                if first == 0 && is_last && rewalked.exhaustive {
                    return Ok(());
                }
                saved |= rewalked.saved;
                runs = list.runs();
                first = if is_last { runs.len() } else { first + run_count.div_ceil(2) };
            }
            if saved {
                rearranger.rearrange(list, meter)?;
            }
            (run_count, width) = (run_count * 2, width.saturating_mul(3));
        }
    }
}
