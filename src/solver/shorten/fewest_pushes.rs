//! A* over a section, for the fewest pushes of its free boxes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::plan::{fingerprint, play, stance};
use super::section::{Section, Step};
use crate::solver::bounds::Matching;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// Where a search stands: in the pause before `stage`, having pushed the free boxes so often.
#[derive(Clone, Copy)]
struct Progress {
    stage: usize,
    pushes: u32,
    /// The fingerprint of the stage and the free boxes.
    print: u64,
}

/// A step from an expanded node.
#[derive(Clone, Copy)]
struct Edge {
    parent: usize,
    step: Step,
}

struct Node {
    progress: Progress,
    /// All the boxes, free or not.
    state: State,
    region: CellSet,
    arrival: Option<Edge>,
}

struct Search<'a> {
    problem: Problem<'a>,
    section: &'a Section,
    matchings: Vec<Matching>,
    nodes: Vec<Node>,
    closed: HashTable<usize>,
    edges: Vec<Edge>,
    /// Edges by their bound on the pushes, and then the newest first.
    open: BinaryHeap<(Reverse<u32>, u32)>,
    shifts: Vec<Shift>,
    rng: &'a mut ChaCha8Rng,
    /// Whether the free boxes move as early as they can, or as late.
    eager: bool,
    most: u32,
}

/// New pushes for the window of `section`, no more than it had. Ties are broken at random, so
/// that a solution keeps changing even when it gets no shorter.
pub fn fewest_pushes(
    problem: Problem,
    section: &Section,
    rng: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Result<Option<Vec<Shift>>, Stop> {
    let mut search = Search {
        problem,
        section,
        matchings: section.distances.iter().map(Matching::new).collect(),
        nodes: Vec::new(),
        closed: HashTable::new(),
        edges: Vec::new(),
        open: BinaryHeap::new(),
        shifts: Vec::new(),
        eager: rng.random(),
        most: section.free_pushes,
        rng,
    };
    let maze = problem.maze;
    let mut lease = budget.lease();
    let boxes = &section.start.boxes | &section.stages[0].fixed;
    let state = State { boxes, player: section.start.player };
    let progress = Progress { stage: 0, pushes: 0, print: 0 };
    let mut next = Some(Node { progress, region: state.region(maze), state, arrival: None });
    while let Some(node) = next {
        if search.is_finish(&node) {
            return Ok(Some(search.pushes_to(&node)));
        }
        lease.grow(4 * size_of::<Node>() + maze.size() / 4)?;
        search.expand(node, budget)?;
        next = search.next_node(budget)?;
    }
    Ok(None)
}

impl Progress {
    fn after(self, step: Step) -> Self {
        match step {
            Step::Push(push) => Self {
                pushes: self.pushes + 1,
                print: self.print ^ fingerprint(push.from) ^ fingerprint(push.to),
                ..self
            },
            Step::PlayStage => {
                let stage_print = fingerprint(Cell(!(self.stage as u32)));
                Self { stage: self.stage + 1, print: self.print ^ stage_print, ..self }
            }
        }
    }
}

impl Search<'_> {
    fn is_finish(&self, node: &Node) -> bool {
        let stage = node.progress.stage;
        stage + 1 == self.section.stages.len()
            && self.section.distances[stage]
                .targets()
                .iter()
                .all(|&it| node.state.boxes.contains(it))
            && self.section.exit.is_none_or(|exit| node.region.contains(exit))
    }

    fn pushes_to(&self, node: &Node) -> Vec<Shift> {
        let edges = std::iter::successors(node.arrival, |edge| self.nodes[edge.parent].arrival);
        let steps: Vec<Step> = edges.map(|edge| edge.step).collect();
        self.section.pushes(steps.into_iter().rev())
    }

    fn is_closed(&self, progress: Progress, player: Cell) -> bool {
        let same = |&index: &usize| {
            let node = &self.nodes[index];
            node.progress.print == progress.print && node.region.contains(player)
        };
        self.closed.find(progress.print, same).is_some()
    }

    /// Follows open edges until one leads somewhere new.
    fn next_node(&mut self, budget: &mut Budget) -> Result<Option<Node>, Stop> {
        let maze = self.problem.maze;
        while let Some((_, edge)) = self.open.pop() {
            budget.work(60)?;
            let edge = self.edges[edge as usize];
            let parent = &self.nodes[edge.parent];
            let progress = parent.progress.after(edge.step);
            let pushes = match &edge.step {
                Step::Push(push) => std::slice::from_ref(push),
                Step::PlayStage => &self.section.stages[parent.progress.stage].pushes,
            };
            if self.is_closed(progress, pushes[pushes.len() - 1].player) {
                continue;
            }
            let mut state = parent.state.clone();
            play(&mut state, &pushes[..1]);
            let viable = match edge.step {
                Step::Push(push) => !self.problem.is_fatal(push, &state),
                Step::PlayStage => try_to_play(maze, &mut state, &pushes[1..], budget)?,
            };
            if viable {
                let region = state.region(maze);
                return Ok(Some(Node { progress, state, region, arrival: Some(edge) }));
            }
        }
        Ok(None)
    }

    fn expand(&mut self, node: Node, budget: &mut Budget) -> Result<(), Stop> {
        let (maze, Progress { stage: number, pushes, print }) = (self.problem.maze, node.progress);
        let (stage, distances) = (&self.section.stages[number], &self.section.distances[number]);
        budget.node(200 + maze.flood_effort())?;
        let free = State { boxes: &node.state.boxes - &stage.fixed, player: node.state.player };
        let mut children = smallvec::SmallVec::<[(Step, u32); 32]>::new();
        if self.matchings[number].bound(distances, &free, budget)?.is_some() {
            Way::Push.list_shifts(
                maze,
                &free.boxes,
                &node.region,
                distances.live(),
                &mut self.shifts,
            );
            budget.work(self.shifts.len() * (30 + 8 * distances.targets().len()))?;
            for &push in &self.shifts {
                let step = Step::Push(push);
                if !self.is_closed(node.progress.after(step), push.player)
                    && let Some(left) = self.matchings[number].bound_after_shift(distances, push)
                    && pushes + 1 + left <= self.most
                {
                    children.push((step, left));
                }
            }
        }
        if let (Some(&first), Some(last)) = (stage.pushes.first(), stage.pushes.last())
            && node.region.contains(stance(maze, first))
            && !free.boxes.intersects(&stage.swept)
            && let free = (State { player: last.player, ..free })
            && let distances = &self.section.distances[number + 1]
            && let Some(left) = self.matchings[number + 1].bound(distances, &free, budget)?
            && pushes + left <= self.most
        {
            children.push((Step::PlayStage, left));
        }
        // Going on with the box just pushed comes first: whole runs are easier to move later.
        let last_box = match node.arrival {
            Some(Edge { step: Step::Push(push), .. }) => Some(push.to),
            _ => None,
        };
        children.shuffle(self.rng);
        children.sort_by_key(|&(step, _)| match step {
            Step::Push(push) if Some(push.from) == last_box => 3,
            Step::Push(_) => 1,
            Step::PlayStage if self.eager => 0,
            Step::PlayStage => 2,
        });
        let parent = self.nodes.len();
        for (step, left) in children {
            let rank = node.progress.after(step).pushes + left;
            self.open.push((Reverse(rank), self.edges.len() as u32));
            self.edges.push(Edge { parent, step });
        }
        self.nodes.push(node);
        self.closed.insert_unique(print, parent, |&index| self.nodes[index].progress.print);
        Ok(())
    }
}

/// Plays `pushes`, whose cells are clear, for as long as the player can walk to them.
fn try_to_play(
    maze: &Maze,
    state: &mut State,
    pushes: &[Shift],
    budget: &mut Budget,
) -> Result<bool, Stop> {
    budget.work(pushes.len() * 5)?;
    for &push in pushes {
        let stance = stance(maze, push);
        let round_the_corner = || {
            let corner = maze.next(state.player, push.direction.opposite());
            maze.neighbours(stance).contains(&corner)
                && corner != Cell::WALL
                && !state.boxes.contains(corner)
        };
        if state.player != stance && !round_the_corner() {
            budget.work(maze.flood_effort())?;
            if !state.region(maze).contains(stance) {
                return Ok(false);
            }
        }
        play(state, &[push]);
    }
    Ok(true)
}
