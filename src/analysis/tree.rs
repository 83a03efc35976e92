//! What is known of the positions met in an attempt, and what follows from it.
//!
//! A node is named by the pushes that lead to it, so walking changes nothing, and a position that
//! was left by undo is still known on return. Whatever is learnt of one node spreads to its
//! neighbours, which answers many questions with no search.
//!
//! A tree counts pushes or moves. For moves, a node has the player where its last push left it,
//! and a push takes a shortest walk from there and one move more.

use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use super::verdict::{Count, Verdict};
use crate::rules::{Metric, Position, Push, Solution};
use crate::solver::Report;

#[derive(Clone, Debug)]
pub struct Tree {
    metric: Metric,
    nodes: Vec<Node>,
    /// A number that grows whenever something is learnt.
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

#[derive(Clone, Debug, Default)]
pub struct Node {
    parent: Option<NodeId>,
    /// What the push from the parent takes.
    pub takes: u32,
    children: Vec<(Push, NodeId)>,
    /// Whether `children` holds every legal push.
    complete: bool,
    dead: bool,
    least: u32,
    best: Option<Best>,
    /// The longest search that it has had: zero for a look-up, and `None` before that.
    pub effort: Option<Duration>,
}

/// The shortest solution known.
#[derive(Clone, Debug)]
struct Best {
    count: u32,
    continuation: Continuation,
}

#[derive(Clone, Debug)]
enum Continuation {
    /// A solution, which all the nodes along it share, from the push with this index on.
    EndOf(Arc<[Push]>, usize),
    /// A push to a child, and then the child's best.
    Through(Push, NodeId),
}

impl Node {
    pub fn count(&self) -> Count {
        let most = self.best.as_ref().map(|best| best.count);
        if self.dead { Count::Dead } else { Count::within(self.least, most) }
    }

    pub fn children(&self) -> &[(Push, NodeId)] {
        &self.children
    }

    pub fn child(&self, push: Push) -> Option<NodeId> {
        self.children.iter().find_map(|&(known, child)| (known == push).then_some(child))
    }

    /// Takes in a bound, where `None` means dead. Like the next, it returns whether that is news.
    fn raise(&mut self, least: Option<u32>) -> bool {
        let news = !self.dead && least.is_none_or(|least| least > self.least);
        if news {
            self.dead = least.is_none();
            self.least = least.unwrap_or(self.least);
        }
        news
    }

    /// Of two equally short solutions the later is kept, since the solver tidies the walking last.
    fn offer(&mut self, solution: &Arc<[Push]>, first: usize, count: u32) -> bool {
        let news = self.best.as_ref().is_none_or(|best| {
            let same = matches!(&best.continuation, Continuation::EndOf(known, _) if Arc::ptr_eq(known, solution));
            count < best.count || (count == best.count && !same)
        });
        if news {
            self.best = Some(Best {
                count,
                continuation: Continuation::EndOf(Arc::clone(solution), first),
            });
        }
        news
    }

    /// Every push changes one box's colour on a chequered board, so the pushes of all solutions
    /// differ by even numbers.
    fn round_to_parity(&mut self) {
        if let Some(best) = &self.best {
            self.least += (best.count ^ self.least) & 1;
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(metric: Metric) -> Self {
        Self { metric, nodes: vec![Node::default()], revision: 0 }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The node that `push`, which must be legal and `takes` so much, leads to from `parent`.
    pub fn grow(&mut self, parent: NodeId, push: Push, takes: u32) -> NodeId {
        self[parent].child(push).unwrap_or_else(|| {
            let child = NodeId(self.nodes.len());
            self.nodes.push(Node { parent: Some(parent), takes, ..Node::default() });
            self.nodes[parent.0].children.push((push, child));
            self.hand_down(parent, push, child);
            child
        })
    }

    /// Gives `node`, which stands for `position`, a child for each legal push.
    pub fn expand(&mut self, node: NodeId, position: &Position) {
        for (push, takes) in self.options(position) {
            self.grow(node, push, takes);
        }
        self.nodes[node.0].complete = !position.is_solved();
        self.spread(node);
    }

    /// Every legal push in `position`, and what it takes from where the player stands.
    pub fn options(&self, position: &Position) -> Vec<(Push, u32)> {
        match self.metric {
            Metric::Pushes => position.legal_pushes().into_iter().map(|push| (push, 1)).collect(),
            Metric::Moves => position.moves_for_pushes(),
        }
    }

    /// Every legal push in `position`, with its cost where that is proven. The player has come there
    /// by walking on from `node`, and needs the count `before`.
    pub fn costs(
        &self,
        node: NodeId,
        position: &Position,
        before: Count,
    ) -> Vec<(Push, Option<Verdict>)> {
        let cost = |push, takes| match self[self[node].child(push)?].count() {
            Count::Dead => Some(Verdict::Fatal),
            after => Verdict::between(before, takes, after),
        };
        self.options(position).into_iter().map(|(push, takes)| (push, cost(push, takes))).collect()
    }

    /// The count, and the first push of the best solution known, for a player who has walked on
    /// from `node` and now has these `options`. The node must be expanded, and not solved.
    pub fn after_walking(&self, node: NodeId, options: &[(Push, u32)]) -> (Count, Option<Push>) {
        let child = |&(push, takes): &(Push, u32)| Some((push, self[node].child(push)?, takes));
        let (least, best) = self.weigh(options.iter().filter_map(child));
        let count = least.map(|least| Count::within(least, best.as_ref().map(|best| best.count)));
        let first = best.and_then(|best| match best.continuation {
            Continuation::Through(push, _) => Some(push),
            Continuation::EndOf(..) => None,
        });
        (count.unwrap_or(Count::Dead), first)
    }

    /// The best solution known from `node`; empty if there is none.
    pub fn plan(&self, mut node: NodeId) -> impl Iterator<Item = Push> {
        let mut rest: &[Push] = &[];
        let mut descending = true;
        std::iter::from_fn(move || {
            if descending {
                match &self[node].best.as_ref()?.continuation {
                    &Continuation::Through(push, child) => {
                        node = child;
                        return Some(push);
                    }
                    Continuation::EndOf(solution, first) => {
                        rest = &solution[*first..];
                        descending = false;
                    }
                }
            }
            rest.split_off_first().copied()
        })
    }

    /// Takes in what the solver says of `position`, for which `node` stands.
    pub fn learn(&mut self, node: NodeId, position: &Position, report: &Report) {
        if let Some(solution) = report.outcome.solution() {
            self.learn_solution(node, position, solution);
        }
        self.learn_bound(node, report.lower_bound(self.metric));
    }

    /// Takes in a `solution` of `position`, for which `node` stands.
    pub fn learn_solution(&mut self, node: NodeId, position: &Position, solution: &Solution) {
        self.learn_plan(node, solution.push_list(position), solution.metrics().count(self.metric));
    }

    /// Takes in `pushes` that solve `node` with this `count`.
    pub fn learn_plan(&mut self, node: NodeId, pushes: Vec<Push>, count: u32) {
        if self.nodes[node.0].offer(&pushes.into(), 0, count) {
            self.spread(node);
        }
    }

    /// Takes in that `node` needs `least` or more; `None` means that it is dead.
    pub fn learn_bound(&mut self, node: NodeId, least: Option<u32>) {
        if self.nodes[node.0].raise(least) {
            self.spread(node);
        }
    }

    pub fn note_effort(&mut self, node: NodeId, effort: Duration) {
        let noted = &mut self.nodes[node.0].effort;
        *noted = Some(effort).max(*noted);
    }

    /// Draws every conclusion from a change at `node`.
    fn spread(&mut self, node: NodeId) {
        self.revision += 1;
        self.gather(node);
        let mut changed = vec![node];
        while let Some(node) = changed.pop() {
            for index in 0..self[node].children.len() {
                let (push, child) = self[node].children[index];
                if self.hand_down(node, push, child) {
                    changed.push(child);
                }
            }
            changed.extend(self[node].parent.filter(|&parent| self.gather(parent)));
        }
    }

    /// A push brings the goal no closer than it takes, and none revives a dead position. If the
    /// parent's solution begins with this push, the rest of it solves the child.
    fn hand_down(&mut self, parent: NodeId, push: Push, child: NodeId) -> bool {
        let takes = self[child].takes;
        let least = self[parent].count().least().map(|least| least.saturating_sub(takes));
        let mut news = self.nodes[child.0].raise(least);
        if let Some(Best { count, continuation: Continuation::EndOf(solution, first) }) =
            self[parent].best.clone()
            && solution.get(first) == Some(&push)
        {
            news |= self.nodes[child.0].offer(&solution, first + 1, count - takes);
        }
        self.tighten(child);
        news
    }

    /// A child's solution solves the parent with one push more. And every solution begins with
    /// some legal push, so once all are known the easiest of them bounds the parent.
    fn gather(&mut self, parent: NodeId) -> bool {
        let options = self[parent].children.iter().map(|&(push, it)| (push, it, self[it].takes));
        let (least, shortest) = self.weigh(options);
        let node = &mut self.nodes[parent.0];
        let mut news = node.complete && node.raise(least);
        if let Some(shortest) = shortest
            && node.best.as_ref().is_none_or(|best| shortest.count < best.count)
        {
            node.best = Some(shortest);
            news = true;
        }
        self.tighten(parent);
        news
    }

    /// The lowest bound and the best solution by way of `options`: pushes, their nodes and what
    /// each takes.
    fn weigh(
        &self,
        options: impl Iterator<Item = (Push, NodeId, u32)> + Clone,
    ) -> (Option<u32>, Option<Best>) {
        let least =
            |(_, child, takes): (_, NodeId, u32)| Some(self[child].count().least()? + takes);
        let through = |(push, child, takes): (_, NodeId, u32)| {
            Some(Best {
                count: self[child].count().most()? + takes,
                continuation: Continuation::Through(push, child),
            })
        };
        let shortest = options.clone().filter_map(through).min_by_key(|best| best.count);
        (options.filter_map(least).min(), shortest)
    }

    fn tighten(&mut self, node: NodeId) {
        if self.metric == Metric::Pushes {
            self.nodes[node.0].round_to_parity();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Direction, Square, drawn};

    fn right(column: u16) -> Push {
        Push { from: Square::new(0, column), direction: Direction::Right }
    }

    #[test]
    fn a_proof_is_handed_down_its_own_solution() {
        let mut tree = Tree::new(Metric::Pushes);
        tree.learn_plan(Tree::ROOT, vec![right(1), right(2), right(3)], 3);
        let first = tree.grow(Tree::ROOT, right(1), 1);
        assert_eq!(tree[first].count(), Count::Between(0, 2));
        tree.learn_bound(Tree::ROOT, Some(2));
        assert_eq!(tree[Tree::ROOT].count(), Count::Exact(3));
        let second = tree.grow(first, right(2), 1);
        assert_eq!(tree[second].count(), Count::Exact(1));
        assert_eq!(tree.plan(second).collect::<Vec<_>>(), [right(3)]);
    }

    #[test]
    fn a_later_solution_solves_all_that_came_before() {
        let mut tree = Tree::new(Metric::Pushes);
        let first = tree.grow(Tree::ROOT, right(1), 1);
        let second = tree.grow(first, right(2), 1);
        tree.learn_plan(second, vec![right(3)], 1);
        assert_eq!(tree[Tree::ROOT].count(), Count::Between(1, 3));
        assert_eq!(tree.plan(Tree::ROOT).collect::<Vec<_>>(), [right(1), right(2), right(3)]);
    }

    #[test]
    fn a_position_is_dead_once_all_its_pushes_are() {
        let mut tree = Tree::new(Metric::Pushes);
        let only = tree.grow(Tree::ROOT, right(2), 1);
        tree.learn_bound(only, None);
        assert_eq!(tree[Tree::ROOT].count(), Count::AtLeast(0));
        tree.expand(Tree::ROOT, &drawn(".@$-"));
        assert_eq!(tree[Tree::ROOT].count(), Count::Dead);
    }

    #[test]
    fn a_solved_position_is_not_dead_for_want_of_pushes() {
        let mut tree = Tree::new(Metric::Pushes);
        tree.expand(Tree::ROOT, &drawn("@*"));
        assert_ne!(tree[Tree::ROOT].count(), Count::Dead);
    }
}
