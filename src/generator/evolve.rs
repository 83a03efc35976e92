//! Evolves rooms. Several lines of descent compete, and after each heat the weaker half stops.

use std::cmp::Reverse;

use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::judge::{Draft, Judge};
use super::room::Room;
use crate::solver::Cancel;

/// For each heat, the lines of descent that run in it.
const HEATS: [usize; 4] = [8, 4, 2, 1];

/// A child may be this much less fit than the best of its line, in per cent, and still replace its
/// parent. This lets a line leave a room that no single change improves.
const TOLERANCE: u32 = 10;

/// Starts that are tried in each room, and in the winner.
const QUICK_STARTS: usize = 4;
const FINAL_STARTS: usize = 600;

/// The work that a mutation counts for even if it is not judged, so that every heat ends.
const MUTATION_WORK: usize = 4;

struct Evolution<'a, 'plan> {
    judge: &'a mut Judge<'plan>,
    random: &'a mut ChaCha8Rng,
    cancel: &'a Cancel,
    /// Small rooms have few neighbours, and each comes up again and again.
    judged: FxHashMap<Room, Option<Draft>>,
    mutations: usize,
}

/// The fittest draft found in about `work` positions. Cancelling cuts the search short.
pub fn evolve(
    judge: &mut Judge,
    work: usize,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<Draft> {
    let mut evolution =
        Evolution { judge, random, cancel, judged: FxHashMap::default(), mutations: 0 };
    let mut lines: Vec<Draft> = (0..4 * HEATS[0]).filter_map(|_| evolution.founder()).collect();
    for runners in HEATS {
        lines.sort_by_key(|draft| Reverse(draft.fitness));
        lines.truncate(runners);
        for line in &mut lines {
            *line = evolution.descend(*line, work / HEATS.len() / runners);
        }
    }
    judge.best_start(&lines.first()?.room, FINAL_STARTS)
}

impl Evolution<'_, '_> {
    fn founder(&mut self) -> Option<Draft> {
        let room = self.judge.plan.random_room(self.random);
        self.judge.best_start(&room, QUICK_STARTS)
    }

    /// The fittest descendant of `parent`, or itself.
    fn descend(&mut self, mut parent: Draft, work: usize) -> Draft {
        let mut best = parent;
        let end = self.work() + work;
        while self.work() < end && !self.cancel.is_cancelled() {
            let least = best.fitness - best.fitness * TOLERANCE / 100;
            if let Some(child) = self.child(&parent).filter(|child| child.fitness >= least) {
                parent = child;
                if child.fitness > best.fitness {
                    best = child;
                }
            }
        }
        best
    }

    fn child(&mut self, parent: &Draft) -> Option<Draft> {
        self.mutations += 1;
        let room = self.judge.plan.mutate(&parent.room, self.random)?;
        *self.judged.entry(room).or_insert_with(|| self.judge.best_start(&room, QUICK_STARTS))
    }

    fn work(&self) -> usize {
        self.judge.work() + MUTATION_WORK * self.mutations
    }
}
