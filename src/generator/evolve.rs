//! Evolves designs. Several lines of descent compete, and after each heat the weaker half stops.

use std::cmp::Reverse;
use std::hash::Hash;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::grid::{Grid, Squares};
use crate::rules::Square;
use crate::solver::Cancel;

/// For each heat, the lines of descent that run in it.
const HEATS: [usize; 4] = [8, 4, 2, 1];

/// The work that a mutation counts for even if it is not judged, so that every heat ends.
const MUTATION_WORK: usize = 4;

/// What a style varies, and what it likes.
pub trait Breed {
    type Design: Copy + Eq + Hash;

    /// A child may be this much less fit than the best of its line, in per cent, and still replace
    /// its parent. This lets a line leave a design that no single change improves.
    const TOLERANCE: u32 = 10;

    /// A design made from nothing, if chance allows.
    fn founder(&self, random: &mut ChaCha8Rng) -> Option<Self::Design>;

    /// `design` after a few small changes; `None` if they break it.
    fn mutate(&self, design: &Self::Design, random: &mut ChaCha8Rng) -> Option<Self::Design>;

    /// `None` if `design` makes no level, or is too costly to judge.
    fn fitness(&mut self, design: &Self::Design) -> Option<u32>;

    /// The positions examined so far.
    fn work(&self) -> usize;
}

#[derive(Clone, Copy)]
struct Scored<Design> {
    design: Design,
    fitness: u32,
}

struct Evolution<'a, B: Breed> {
    breed: &'a mut B,
    random: &'a mut ChaCha8Rng,
    cancel: &'a Cancel,
    /// Small designs have few neighbours, and each comes up again and again.
    judged: FxHashMap<B::Design, Option<u32>>,
    mutations: usize,
}

/// The fittest design found in about `work` positions. Cancelling cuts the search short.
pub fn evolve<B: Breed>(
    breed: &mut B,
    work: usize,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<B::Design> {
    let mut evolution =
        Evolution { breed, random, cancel, judged: FxHashMap::default(), mutations: 0 };
    let mut lines: Vec<_> = (0..4 * HEATS[0]).filter_map(|_| evolution.founder()).collect();
    for runners in HEATS {
        lines.sort_by_key(|line| Reverse(line.fitness));
        lines.truncate(runners);
        for line in &mut lines {
            *line = evolution.descend(*line, work / HEATS.len() / runners);
        }
    }
    Some(lines.first()?.design)
}

impl<B: Breed> Evolution<'_, B> {
    fn founder(&mut self) -> Option<Scored<B::Design>> {
        let design = self.breed.founder(self.random)?;
        Some(Scored { design, fitness: self.breed.fitness(&design)? })
    }

    /// The fittest descendant of `parent`, or itself.
    fn descend(&mut self, mut parent: Scored<B::Design>, work: usize) -> Scored<B::Design> {
        let mut best = parent;
        let end = self.work() + work;
        while self.work() < end && !self.cancel.is_cancelled() {
            let least = best.fitness - best.fitness * B::TOLERANCE / 100;
            if let Some(child) = self.child(&parent.design).filter(|child| child.fitness >= least) {
                parent = child;
                if child.fitness > best.fitness {
                    best = child;
                }
            }
        }
        best
    }

    fn child(&mut self, parent: &B::Design) -> Option<Scored<B::Design>> {
        self.mutations += 1;
        let design = self.breed.mutate(parent, self.random)?;
        let fitness = *self.judged.entry(design).or_insert_with(|| self.breed.fitness(&design));
        Some(Scored { design, fitness: fitness? })
    }

    fn work(&self) -> usize {
        self.breed.work() + MUTATION_WORK * self.mutations
    }
}

/// `merit`, discounted by `clutter` per cent.
pub fn discounted(merit: u32, clutter: u32) -> u32 {
    10_000 * merit / (100 + clutter)
}

/// One of `squares`, and sometimes a neighbour: a straight wall cannot move one square at a time
/// without growing ragged on the way.
pub fn patch(grid: Grid, squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let first = any_of(squares, random);
    if random.random_ratio(1, 3) {
        first | any_of(grid.beside(first) & squares, random)
    } else {
        first
    }
}

/// A rectangle of this width and height, anywhere on `canvas`.
pub fn any_rectangle(
    canvas: Canvas,
    (width, height): (u16, u16),
    random: &mut ChaCha8Rng,
) -> Squares {
    let top = random.random_range(0..=canvas.height - height);
    let left = random.random_range(0..=canvas.width - width);
    canvas.grid.rectangle(Square::new(top, left), width, height)
}

/// One of `squares`; empty if there is none.
pub fn any_of(squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let place = random.random_range(0..squares.count().max(1));
    squares.iter().nth(place as usize).unwrap_or_default()
}

pub fn one_of<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    *choices.choose(random).expect("every list of choices has one")
}
