//! The nogoods that failed searches have taught, and which of them apply to a state.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::nogood::Nogood;
use super::subproblem::Scope;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::prove::certificate::{Entry, Log};
use crate::solver::space::{Cell, Maze, State};

/// A leaf is split when it holds more nogoods than this.
const LEAF_SIZE: usize = 32;
/// A nogood is studied after it has fallen short so many times.
const PATIENCE: u32 = 16;

/// A tree that finds the nogoods whose boxes are all present. A fork sends nogoods one way if
/// they have a box on its cell, so a state without that box need only look the other way.
enum Branch {
    Fork { cell: Cell, with: u32, without: u32 },
    Leaf(Vec<Label>),
}

#[derive(Clone, Copy)]
struct Label {
    /// The boxes folded into one word: a quick test that most nogoods fail.
    signature: u64,
    nogood: u32,
    waste: u32,
}

/// How often a nogood has fallen short since it was last studied, and how often it may.
#[derive(Clone, Copy)]
struct Shortfalls {
    count: u32,
    patience: u32,
}

impl Default for Shortfalls {
    fn default() -> Self {
        Self { count: 0, patience: PATIENCE }
    }
}

pub struct Nogoods<'a> {
    maze: &'a Maze,
    /// Every nogood here holds in it.
    scope: Option<Scope>,
    /// Only if a proof is wanted.
    log: Option<&'a RefCell<Log>>,
    /// With a log, where each nogood stands in it.
    entries: Vec<Entry>,
    tree: Vec<Branch>,
    /// For each nogood, its boxes and then the player's region among them alone.
    sets: Vec<u64>,
    words: usize,
    /// For each nogood, when to study it; `None` once its waste is known exactly.
    shortfalls: Vec<Option<Shortfalls>>,
    pending: Vec<u32>,
    found: Vec<(Label, u32)>,
    lease: Lease,
}

fn signature(boxes: &[u64]) -> u64 {
    boxes.iter().fold(0, |folded, word| folded.rotate_left(7) | word)
}

fn holds(words: &[u64], cell: Cell) -> bool {
    words[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
}

impl<'a> Nogoods<'a> {
    pub fn new(maze: &'a Maze, log: Option<&'a RefCell<Log>>, lease: Lease) -> Self {
        let (tree, words) = (vec![Branch::Leaf(Vec::new())], maze.floor().words().len());
        Self {
            maze,
            scope: None,
            log,
            entries: Vec::new(),
            tree,
            sets: Vec::new(),
            words,
            shortfalls: Vec::new(),
            pending: Vec::new(),
            found: Vec::new(),
            lease,
        }
    }

    pub fn log(&self) -> Option<&'a RefCell<Log>> {
        self.log
    }

    /// Turns to a subproblem of this `scope`. If that counts more, any nogood may grow. If it does
    /// not count all that the last one did, none can be trusted.
    pub fn serve(&mut self, scope: Scope, meter: &Meter) {
        match &self.scope {
            Some(last) if *last == scope => {}
            Some(last) if !last.carries_over_to(&scope) => {
                *self = Self::new(self.maze, self.log, meter.lease());
            }
            _ => self.shortfalls.fill(Some(Shortfalls::default())),
        }
        self.scope = Some(scope);
    }

    fn boxes(&self, label: Label) -> &[u64] {
        &self.sets[label.nogood as usize * 2 * self.words..][..self.words]
    }

    fn region(&self, label: Label) -> &[u64] {
        &self.sets[(label.nogood as usize * 2 + 1) * self.words..][..self.words]
    }

    /// With a log, the one ground of `nogood` is its own entry.
    pub fn learn(&mut self, nogood: &Nogood, player: Cell) -> Result<(), Stop> {
        let group = State { boxes: nogood.boxes.clone(), player };
        let (waste, entry) = (nogood.waste, nogood.grounds.first().copied());
        let mut index = 0;
        while let Branch::Fork { cell, with, without } = self.tree[index] {
            index = if group.boxes.contains(cell) { with } else { without } as usize;
        }
        self.lease.reserve(&mut self.sets, 2 * self.words)?;
        self.lease.grow(4 * size_of::<Label>())?;
        let Branch::Leaf(labels) = &mut self.tree[index] else { return Ok(()) };
        let mut labels = std::mem::take(labels);
        let signature = signature(group.boxes.words());
        let same = |label: &&mut Label| {
            label.signature == signature
                && self.boxes(**label) == group.boxes.words()
                && holds(self.region(**label), group.player)
        };
        if let Some(label) = labels.iter_mut().find(same) {
            if waste > label.waste {
                label.waste = waste;
                entry.into_iter().for_each(|entry| self.entries[label.nogood as usize] = entry);
            }
        } else {
            let number = (self.sets.len() / (2 * self.words)) as u32;
            labels.push(Label { signature, nogood: number, waste });
            self.shortfalls.push(Some(Shortfalls::default()));
            self.entries.extend(entry);
            self.sets.extend(group.boxes.words());
            self.sets.extend(group.region(self.maze).words());
        }
        self.tree[index] =
            if labels.len() > LEAF_SIZE { self.split(labels) } else { Branch::Leaf(labels) };
        Ok(())
    }

    fn split(&mut self, labels: Vec<Label>) -> Branch {
        let mut counts = vec![0; self.maze.size()];
        let mut boxes = self.maze.empty_set();
        for &label in &labels {
            boxes.words_mut().copy_from_slice(self.boxes(label));
            boxes.iter().for_each(|cell| counts[cell.index()] += 1);
        }
        let telling =
            (0..).map(Cell).zip(counts).filter(|&(_, count)| count > 0 && count < labels.len());
        let Some((cell, _)) = telling.max_by_key(|&(_, count)| count) else {
            return Branch::Leaf(labels);
        };
        let (with, without) = labels.into_iter().partition(|&label| holds(self.boxes(label), cell));
        let first = self.tree.len() as u32;
        self.tree.extend([Branch::Leaf(with), Branch::Leaf(without)]);
        Branch::Fork { cell, with: first, without: first + 1 }
    }

    /// Disjoint nogoods that apply to `state` and together waste more than `slack`, as one.
    pub fn recall(
        &mut self,
        state: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        meter.work(self.gather(state))?;
        let enough = self.found.iter().filter(|(label, _)| label.waste > slack);
        if let Some(&(label, _)) = enough.min_by_key(|(label, size)| (*size, Reverse(label.waste)))
        {
            return Ok(Some(self.nogood(label)));
        }
        if self.found.len() < 2 {
            return Ok(None);
        }
        self.found.sort_unstable_by_key(|&(label, size)| {
            (size * 1024 / label.waste, Reverse(label.waste))
        });
        if let Some(sum) = self.add_up(slack) {
            return Ok(Some(sum));
        }
        self.found.sort_unstable_by_key(|&(label, size)| (Reverse(label.waste), size));
        Ok(self.add_up(slack))
    }

    /// After [`Self::recall`] has failed on `state`: the smallest of its nogoods that have often
    /// fallen short, with its number and how often that was.
    pub fn worth_studying(&mut self, state: &State) -> Option<(usize, Nogood, u32)> {
        let (boxes, shortfalls) = (state.boxes.len() as u32, &mut self.shortfalls);
        let is_due = |&&(label, size): &&(Label, u32)| {
            let shortfalls = shortfalls[label.nogood as usize].as_mut().filter(|_| size < boxes);
            shortfalls.is_some_and(|it| {
                it.count = it.count.saturating_add(1);
                it.count >= it.patience
            })
        };
        let &(label, _) = self.found.iter().filter(is_due).min_by_key(|(_, size)| size)?;
        let shortfalls = shortfalls[label.nogood as usize].as_mut()?;
        shortfalls.count = 0;
        let patience = shortfalls.patience;
        Some((label.nogood as usize, self.nogood(label), patience))
    }

    /// Notes that a nogood's study was cut short. The next comes later, and may take longer.
    pub fn postpone(&mut self, number: usize) {
        self.shortfalls[number]
            .iter_mut()
            .for_each(|it| it.patience = it.patience.saturating_mul(2));
    }

    /// Notes that a nogood's boxes can do with the waste that is now known of them.
    pub fn settle(&mut self, number: usize) {
        self.shortfalls[number] = None;
    }

    fn nogood(&self, label: Label) -> Nogood {
        let mut boxes = self.maze.empty_set();
        boxes.words_mut().copy_from_slice(self.boxes(label));
        Nogood { boxes, waste: label.waste, grounds: self.entry(label).into_iter().collect() }
    }

    fn entry(&self, label: Label) -> Option<Entry> {
        self.entries.get(label.nogood as usize).copied()
    }

    fn add_up(&self, slack: u32) -> Option<Nogood> {
        let mut sum = Nogood::none(self.maze);
        for &(label, _) in &self.found {
            let boxes = self.boxes(label);
            if boxes.iter().zip(sum.boxes.words()).all(|(new, taken)| new & taken == 0) {
                sum.boxes.words_mut().iter_mut().zip(boxes).for_each(|(taken, new)| *taken |= new);
                sum.waste += label.waste;
                sum.grounds.extend(self.entry(label));
                if sum.waste > slack {
                    return Some(sum);
                }
            }
        }
        None
    }

    /// Lists the nogoods that apply, each with its size, and returns the effort.
    fn gather(&mut self, state: &State) -> usize {
        let (present, mut effort) = (state.boxes.words(), 100);
        let absent = !signature(present);
        self.found.clear();
        self.pending.push(0);
        while let Some(mut index) = self.pending.pop() {
            let labels = loop {
                effort += 4;
                match &self.tree[index as usize] {
                    Branch::Leaf(labels) => break labels,
                    &Branch::Fork { cell, with, without } => {
                        if holds(present, cell) {
                            self.pending.push(with);
                        }
                        index = without;
                    }
                }
            };
            effort += 30;
            for &label in labels.iter().filter(|label| label.signature & absent == 0) {
                let boxes = self.boxes(label);
                if boxes.iter().zip(present).all(|(needed, here)| needed & !here == 0)
                    && holds(self.region(label), state.player)
                {
                    let size = boxes.iter().map(|word| word.count_ones()).sum();
                    self.found.push((label, size));
                }
            }
        }
        effort + self.found.len() * 40
    }
}
