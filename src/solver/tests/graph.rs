//! The whole state space of a small level, on the rules alone.

use std::collections::HashMap;

use crate::rules::Position;
use crate::solver::problem::Problem;
use crate::solver::space::Shift;

/// Every position that can be reached from a start, with no pruning.
pub struct Graph {
    pub positions: Vec<Position>,
    pub numbers: HashMap<Position, usize>,
    /// The fewest pushes from each position.
    pub left: Vec<Option<u32>>,
    /// The fewest pushes to each position.
    pub depth: Vec<u32>,
}

impl Graph {
    pub fn new(start: &Position) -> Self {
        let (mut positions, mut depth) = (vec![start.clone()], vec![0]);
        let mut numbers = HashMap::from([(start.normalised(), 0)]);
        let (mut parents, mut next) = (vec![Vec::new()], 0);
        while let Some(position) = positions.get(next).cloned() {
            for child in position.legal_pushes().into_iter().filter_map(|it| position.after(it)) {
                let number = *numbers.entry(child.normalised()).or_insert_with(|| {
                    positions.push(child);
                    parents.push(Vec::new());
                    depth.push(depth[next] + 1);
                    positions.len() - 1
                });
                parents[number].push(next);
            }
            next += 1;
        }
        let mut left = vec![None; positions.len()];
        let mut layer: Vec<_> = (0..left.len()).filter(|&it| positions[it].is_solved()).collect();
        for pushes in 0.. {
            layer.retain(|&it| left[it].is_none() && left[it].replace(pushes).is_none());
            if layer.is_empty() {
                break;
            }
            layer = layer.iter().flat_map(|&it| parents[it].clone()).collect();
        }
        Self { positions, numbers, left, depth }
    }

    pub fn left_after(&self, problem: Problem, position: &Position, push: Shift) -> Option<u32> {
        self.left[self.numbers[&position.after(push.as_push(problem.maze)).unwrap().normalised()]]
    }

    pub fn solvable(&self) -> impl Iterator<Item = (&Position, u32)> {
        self.positions.iter().zip(&self.left).filter_map(|(it, left)| Some((it, (*left)?)))
    }
}
