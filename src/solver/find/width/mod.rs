//! Best-first width search (after Lipovetzky and Geffner), over single pushes or pulls.
//!
//! On a small, dense level a position that looks good is most likely dead, and a greedy search
//! spends all its time on that one's descendants. Here positions that are unlike those seen so
//! far go first, and the matching only decides among equally novel ones.

mod novelty;

use novelty::Novelty;

use super::course::Course;
use super::pruning::Pruner;
use super::transpositions::{Mark, TranspositionTable};
use crate::solver::bounds::Heuristic;
use crate::solver::deadlocks::{corral_effort, corral_pushes};
use crate::solver::findings::Findings;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::prove::{GroupBuilder, OpenList};
use crate::solver::space::{NodeId, Shift, State, Way};

/// How many ranks of novelty each variant tells apart. Past the last, the search is greedy.
const RANKS: [usize; 4] = [6, 2, 12, 4];
/// So many positions are expanded between two looks at what the other finders have done.
const BATCH: usize = 32;

/// Searches until it meets a path from the other end, or has no position left.
pub fn search(
    course: Course,
    transpositions: &TranspositionTable,
    variant: usize,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut search = Search {
        course,
        transpositions,
        findings,
        ahead: Heuristic::new(course.destination.distances),
        novelty: Novelty::new(RANKS[variant % RANKS.len()], meter.lease()),
        pruner: Pruner::new(course, meter),
        open: OpenList::new(meter.lease()),
        queued: NodeSet { words: Vec::new(), lease: meter.lease() },
        shifts: Vec::new(),
        variant,
        least: u32::MAX,
    };
    let mut groups = GroupBuilder::new(course.maze, [course.destination]);
    let mut milestones = 0;
    while findings.best_pushes().is_none() && !transpositions.is_abandoned() {
        // The roots are the first milestones. Later ones are where any finder has got to.
        while let Some(milestone) = transpositions.milestone_after(course.way, milestones) {
            milestones += 1;
            if search.queued.insert(milestone)? {
                search.open.push((0, 0), milestone)?;
            }
        }
        groups.build_if_due(meter)?;
        for _ in 0..BATCH {
            let Some((_, node)) = search.open.pop() else { return Ok(()) };
            search.expand(node, meter)?;
        }
    }
    Ok(())
}

struct Search<'a> {
    course: Course<'a>,
    transpositions: &'a TranspositionTable<'a>,
    findings: &'a Findings,
    ahead: Heuristic<'a>,
    novelty: Novelty,
    pruner: Pruner<'a>,
    /// By rank of novelty, then by bound.
    open: OpenList<(u32, u32)>,
    queued: NodeSet,
    shifts: Vec<Shift>,
    variant: usize,
    /// The lowest bound so far.
    least: u32,
}

impl Search<'_> {
    fn expand(&mut self, node: NodeId, meter: &mut Meter) -> Result<(), Stop> {
        let Course { maze, way, live, .. } = self.course;
        meter.node(300 + 10 * maze.flood_effort())?;
        let state = self.transpositions.state(node);
        let region = state.region(maze);
        self.course.list_shifts(&state.boxes, &region, &mut self.shifts);
        if way == Way::Push {
            meter.work(1000 + corral_effort(maze, &state))?;
            corral_pushes(maze, live, &state, &region, &mut self.shifts);
        }
        if self.shifts.is_empty()
            || self.pruner.is_dead(&state, &region, meter)?
            || self.ahead.bound(&state, meter)?.is_none()
        {
            return Ok(());
        }
        // The first to come is the more novel, so another order makes another search.
        let first = self.variant % self.shifts.len();
        self.shifts.rotate_left(first);
        (0..self.shifts.len())
            .try_for_each(|index| self.follow(node, &state, self.shifts[index], meter))
    }

    /// Queues the position to which `shift` leads from `state`, or hands in a solution through it.
    fn follow(
        &mut self,
        node: NodeId,
        state: &State,
        shift: Shift,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { course, transpositions, findings, .. } = *self;
        let Course { maze, way, .. } = course;
        meter.work(150 + 3 * maze.flood_effort())?;
        let after = state.after(shift);
        if course.is_fatal(shift, &after) {
            return Ok(());
        }
        let after = after.normalised(maze);
        match transpositions.add(&after, Some(node), Mark::Reached(way), meter)? {
            (_, Mark::Dead) => Ok(()),
            (next, Mark::Reached(by)) if by != way => {
                // There is nothing more to look for.
                transpositions.join(way, node, next, findings, meter).and(Err(Stop::Over))
            }
            (next, _) if self.queued.insert(next)? => {
                meter.work(100 + 10 * self.ahead.distances.targets().len())?;
                let places = self.ahead.distances.places(shift);
                let Some(bound) = self.ahead.bound_after(places) else { return Ok(()) };
                if bound < self.least {
                    self.least = bound;
                    transpositions.add_milestone(way, next);
                }
                self.open.push((self.novelty.rank(bound, shift, &after.boxes)?, bound), next)
            }
            _ => Ok(()),
        }
    }
}

/// A bit for each node of the transposition table.
struct NodeSet {
    words: Vec<u64>,
    lease: Lease,
}

impl NodeSet {
    /// Whether `node` is new to the set.
    fn insert(&mut self, node: NodeId) -> Result<bool, Stop> {
        let (index, bit) = (node.0 as usize / 64, 1 << (node.0 % 64));
        self.lease.lengthen(&mut self.words, index + 1)?;
        let word = &mut self.words[index];
        Ok(std::mem::replace(word, *word | bit) & bit == 0)
    }
}
