//! Goals that can no longer be filled, and the few boxes that bar them.
//!
//! With a goal lost, all the boxes together are one too many, and no smaller set need be dead. It
//! is then plainer to name the goal. The proof plays the barring boxes together with one other box,
//! each in turn: every solution holds such a game, since fewer boxes are never in the way more.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern};
use crate::explain::diagram::Marks;
use crate::explain::sentence::*;
use crate::solver::deadlocks::{fence_round, frozen_among};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State, Way, range};

/// The effort for one set of boxes, and for telling whether one arrangement of them is dead.
const TRIAL_EFFORT: u64 = 5_000_000;
const ARRANGEMENT_EFFORT: u64 = 100_000;
/// Sets of up to so many boxes are tried, among so many boxes on goals near the player.
const LARGEST_SET: usize = 4;
const NEAREST: usize = 10;

/// No pushes of the `boxes` that keep them alive let another box reach the `goals`, and they cannot
/// fill them all themselves.
pub struct Barred {
    pub boxes: CellSet,
    pub goals: CellSet,
    /// Whether the boxes can fill some of these goals.
    are_shared: bool,
}

impl Inquiry<'_> {
    /// Looks for at most `most` boxes of `all` that bar goals, and leaves the fewest in `found`.
    pub fn find_barred(
        &self,
        all: &State,
        most: usize,
        found: &mut Option<Barred>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let maze = self.maze;
        let on_goals = State { boxes: &all.boxes & maze.goals(), player: all.player };
        let near: Vec<Cell> = self.nearest_first(&on_goals).into_iter().take(NEAREST).collect();
        let sets =
            (1..=LARGEST_SET.min(most)).flat_map(|size| near.iter().copied().combinations(size));
        let suspects = self.barring_suspects(all, meter)?;
        let suspects = suspects.into_iter().map(|boxes| (boxes, true));
        for (boxes, may_shrink) in suspects.chain(sets.map(|cells| (maze.set_of(cells), false))) {
            let most = found.as_ref().map_or(most + 1, |barred| barred.boxes.len());
            if (may_shrink || boxes.len() < most)
                && let Some(barred) = self.bars(all, &boxes, meter)?
                && let barred = self.shrunk(all, barred, meter)?
                && barred.boxes.len() < most
            {
                *found = Some(barred);
            }
        }
        Ok(())
    }

    /// The only boxes that reach some goal, with and without the frozen ones; the frozen ones; and
    /// the boxes in and round each closed-off area.
    fn barring_suspects(&self, all: &State, meter: &mut Meter) -> Result<Vec<CellSet>, Stop> {
        let maze = self.maze;
        let frozen = frozen_among(maze, self.distances.live(), &all.boxes);
        let mut suspects = vec![frozen.clone()];
        // Without a table of distances, the goals are too many to look at one by one.
        for walls in [maze.empty_set(), frozen].iter().dedup().filter(|_| self.distances.has_rows())
        {
            let mut feeders: FxHashMap<Cell, CellSet> =
                (maze.goals() - walls).iter().map(|goal| (goal, maze.empty_set())).collect();
            for cell in (&all.boxes - walls).iter() {
                let alone = State { boxes: maze.set_of([cell]), player: all.player };
                for goal in (&self.range(&alone, walls, meter)? & maze.goals()).iter() {
                    feeders.entry(goal).and_modify(|boxes| boxes.insert(cell));
                }
            }
            let is_short = |boxes: &&CellSet| {
                feeders.values().filter(|it| it.is_subset(boxes)).count() > boxes.len()
            };
            let short =
                feeders.values().unique().filter(is_short).min_by_key(|it| (it.len(), it.first()));
            suspects.extend(short.map(|boxes| boxes | walls));
        }
        let closed = maze
            .regions(&all.boxes)
            .filter(|it| !it.contains(all.player) && it.intersects(maze.goals()));
        for area in closed {
            meter.work(8 * maze.flood_effort())?;
            suspects
                .extend([maze.touching(&all.boxes, &area), fence_round(maze, &all.boxes, &area)]);
        }
        Ok(suspects)
    }

    /// Leaves out each box without which the rest still bar a goal, the farthest first.
    fn shrunk(&self, all: &State, mut barred: Barred, meter: &mut Meter) -> Result<Barred, Stop> {
        loop {
            let boxes = State { boxes: barred.boxes.clone(), player: all.player };
            for cell in self.nearest_first(&boxes).into_iter().rev() {
                barred = self.bars(all, &barred.boxes.without(cell), meter)?.unwrap_or(barred);
            }
            if barred.boxes == boxes.boxes {
                return Ok(barred);
            }
        }
    }

    /// The goals that `boxes` are proven to bar, if any.
    fn bars(
        &self,
        all: &State,
        boxes: &CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Barred>, Stop> {
        let others = State { boxes: &all.boxes - boxes, player: all.player };
        let doubtful = self.maze.goals() - &self.range(&others, boxes, meter)?;
        if others.boxes.is_empty() || doubtful.is_subset(boxes) {
            return Ok(None);
        }
        let play = |meter: &mut Meter| self.play_against(boxes, &others, doubtful, meter);
        Ok(meter.attempt(TRIAL_EFFORT, play)?.flatten())
    }

    /// Plays `boxes` with one of `others`, and strikes from `unreached` each goal that this
    /// reaches. Its pushes come first, so that a set which makes way at once is cleared at once.
    fn play_against(
        &self,
        boxes: &CellSet,
        others: &State,
        mut unreached: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Barred>, Stop> {
        let (maze, live) = (self.maze, self.distances.live());
        let start = |other| (State { boxes: boxes.with(other), player: others.player }, other);
        let mut queue: VecDeque<(State, Cell)> = others.boxes.iter().map(start).collect();
        let (mut seen, mut pushes) = (FxHashSet::default(), Vec::new());
        let mut verdicts: FxHashMap<State, bool> = FxHashMap::default();
        let mut dead_alone = self.dead_alone(meter);
        let mut fillings = FxHashSet::default();
        while let Some((state, other)) = queue.pop_front() {
            meter.work(200 + 2 * maze.flood_effort())?;
            let (region, barring) = (state.region(maze), state.boxes.without(other));
            if !seen.insert((barring.clone(), other, region.first())) {
                continue;
            }
            let is_new = fillings.insert(&barring & &unreached) | unreached.contains(other);
            unreached.remove(other);
            if is_new && fillings.iter().any(|filled| unreached.is_subset(filled)) {
                return Ok(None);
            }
            Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut pushes);
            for &push in &pushes {
                let next = state.after(push);
                if push.from == other {
                    queue.push_front((next, push.to));
                    continue;
                }
                let alone = State { boxes: next.boxes.without(other), player: next.player }
                    .normalised(maze);
                if !verdicts.contains_key(&alone) {
                    verdicts.insert(
                        alone.clone(),
                        dead_alone.proves_dead(&alone, ARRANGEMENT_EFFORT, meter)?,
                    );
                }
                if !verdicts[&alone] {
                    queue.push_back((next, other));
                }
            }
        }
        let goals_where = |holds: &dyn Fn(Cell) -> bool| {
            maze.set_of(unreached.iter().filter(|&goal| holds(goal)))
        };
        let never = goals_where(&|goal| fillings.iter().all(|filled| !filled.contains(goal)));
        let not_always = goals_where(&|goal| fillings.iter().any(|filled| !filled.contains(goal)));
        let are_shared = never.is_empty();
        Ok(Some(Barred {
            boxes: boxes.clone(),
            goals: if are_shared { not_always } else { never },
            are_shared,
        }))
    }

    pub fn barred_pattern(
        &self,
        all: &State,
        barred: &Barred,
        meter: &mut Meter,
    ) -> Result<Pattern, Stop> {
        let (maze, Barred { boxes, goals, are_shared }) = (self.maze, barred);
        let others = State { boxes: &all.boxes - boxes, player: all.player };
        let (count, lost) = (
            boxes.len(),
            if *are_shared { marked("a marked goal") } else { marked_goals(goals.len()) },
        );
        let mut marks = Marks { goals: self.squares(goals), ..self.blame(boxes) };
        let is_in_the_way = self.range(&others, &maze.empty_set(), meter)?.intersects(goals);
        let (kind, sentence) = if count == 0 {
            let sources = range(maze, Way::Pull, goals, &maze.empty_set(), None, meter)?;
            let sentence = if sources.intersects(&all.boxes) {
                sentence!["no box can reach ", lost, " any more."]
            } else {
                marks.area = self.squares(&sources);
                sentence![
                    "only a box in ",
                    shaded("the shaded area"),
                    " could reach ",
                    lost,
                    ", and none is there."
                ]
            };
            (DeadEndKind::OutOfReach, sentence)
        } else if !is_in_the_way && count < goals.len() {
            let sentence = sentence![
                "only ",
                these_boxes(count),
                " can still reach the ",
                goals.len(),
                " ",
                marked("marked goals"),
                ": one stays empty."
            ];
            (DeadEndKind::OutOfReach, sentence)
        } else if boxes.is_subset(maze.goals())
            && frozen_among(maze, self.distances.live(), boxes) == *boxes
        {
            return self.barrier(boxes, &others, goals, meter);
        } else if self.are_home_too_early(boxes) {
            let too_early =
                by_count(count, " is home too early, and bars ", " are home too early, and bar ");
            (
                DeadEndKind::Order,
                sentence!["wrong order: ", these_boxes(count), too_early, lost, "."],
            )
        } else {
            let bar = by_count(count, "it bars", "they bar");
            let sentence = sentence![
                "wherever ",
                these_boxes(count),
                " can safely go, ",
                bar,
                " the way to ",
                lost,
                "."
            ];
            (DeadEndKind::Blocked, sentence)
        };
        Ok(Pattern::new(kind, marks, sentence))
    }
}
