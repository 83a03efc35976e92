//! What is known of the positions met in an attempt, and what follows from it.
//!
//! A node is named by the pushes that lead to it, so walking changes nothing, and a position that
//! was left by undo is still known on return. Whatever is learnt of one node spreads to its
//! neighbours, which answers many questions with no search.

use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use super::Count;
use crate::rules::{Position, Push, Pushes};
use crate::solver::Outcome;

#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Grows whenever something is learnt.
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

#[derive(Clone, Debug, Default)]
pub struct Node {
    parent: Option<NodeId>,
    children: Vec<(Push, NodeId)>,
    /// Whether `children` holds every legal push.
    complete: bool,
    dead: bool,
    least: Pushes,
    best: Option<Best>,
    /// The longest search that it has had: zero for a look-up, and `None` before that.
    pub effort: Option<Duration>,
}

/// The shortest solution known.
#[derive(Clone, Debug)]
struct Best {
    pushes: Pushes,
    way: Way,
}

#[derive(Clone, Debug)]
enum Way {
    /// The last pushes of a solution, which all the nodes along it share.
    EndOf(Arc<[Push]>),
    /// A push to a child, and then the child's best.
    Through(Push, NodeId),
}

impl Node {
    pub fn count(&self) -> Count {
        match &self.best {
            _ if self.dead => Count::Dead,
            None => Count::AtLeast(self.least),
            // Every push changes one box's colour on a chequered board, so the lengths of all
            // solutions differ by even numbers.
            Some(best) => match best.pushes.0.saturating_sub(self.least.0) / 2 * 2 {
                0 => Count::Exact(best.pushes),
                gap => Count::Between(Pushes(best.pushes.0 - gap), best.pushes),
            },
        }
    }

    pub fn child(&self, push: Push) -> Option<NodeId> {
        self.children.iter().find_map(|&(known, child)| (known == push).then_some(child))
    }

    /// Takes in a bound, where `None` means dead. Like the next, it returns whether that is news.
    fn raise(&mut self, least: Option<Pushes>) -> bool {
        let news = !self.dead && least.is_none_or(|least| least > self.least);
        if news {
            (self.dead, self.least) = (least.is_none(), least.unwrap_or(self.least));
        }
        news
    }

    /// Of two solutions with equal pushes the later is kept, since the solver tidies the walking
    /// last.
    fn offer(&mut self, solution: &Arc<[Push]>, pushes: Pushes) -> bool {
        let news = self.best.as_ref().is_none_or(|best| {
            let same = matches!(&best.way, Way::EndOf(known) if Arc::ptr_eq(known, solution));
            pushes < best.pushes || (pushes == best.pushes && !same)
        });
        if news {
            self.best = Some(Best { pushes, way: Way::EndOf(Arc::clone(solution)) });
        }
        news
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

    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], revision: 0 }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The node that `push`, which must be legal, leads to from `parent`.
    pub fn grow(&mut self, parent: NodeId, push: Push) -> NodeId {
        self[parent].child(push).unwrap_or_else(|| {
            let child = NodeId(self.nodes.len());
            self.nodes.push(Node { parent: Some(parent), ..Node::default() });
            self.nodes[parent.0].children.push((push, child));
            self.hand_down(parent, push, child);
            child
        })
    }

    /// Gives `node`, which stands for `position`, a child for each legal push.
    pub fn expand(&mut self, node: NodeId, position: &Position) {
        for push in position.legal_pushes() {
            self.grow(node, push);
        }
        self.nodes[node.0].complete = !position.is_solved();
        self.spread(node);
    }

    /// The best solution known from `node`; empty if there is none.
    pub fn plan(&self, mut node: NodeId) -> impl Iterator<Item = Push> {
        let mut rest: &[Push] = &[];
        let mut descending = true;
        std::iter::from_fn(move || {
            if descending {
                let Best { pushes, way } = self[node].best.as_ref()?;
                match way {
                    &Way::Through(push, child) => {
                        node = child;
                        return Some(push);
                    }
                    Way::EndOf(solution) => (rest, descending) = (last(solution, *pushes), false),
                }
            }
            rest.split_off_first().copied()
        })
    }

    /// Takes in what the solver says of `position`, for which `node` stands.
    pub fn learn(&mut self, node: NodeId, position: &Position, outcome: &Outcome) {
        if let Some(solution) = outcome.solution() {
            self.learn_solution(node, solution.push_list(position));
        }
        self.learn_bound(node, outcome.lower_bound());
    }

    /// Takes in `pushes` that solve `node`.
    pub fn learn_solution(&mut self, node: NodeId, pushes: Vec<Push>) {
        let length = Pushes(pushes.len() as u32);
        if self.nodes[node.0].offer(&pushes.into(), length) {
            self.spread(node);
        }
    }

    /// Takes in that `node` needs `least` pushes or more; `None` means that it is dead.
    pub fn learn_bound(&mut self, node: NodeId, least: Option<Pushes>) {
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

    /// One push brings the goal at most one push closer, and none revives a dead position. If the
    /// parent's solution begins with this push, the rest of it solves the child.
    fn hand_down(&mut self, parent: NodeId, push: Push, child: NodeId) -> bool {
        let least = self[parent].count().least().map(|least| Pushes(least.0.saturating_sub(1)));
        let mut news = self.nodes[child.0].raise(least);
        if let Some(Best { pushes, way: Way::EndOf(solution) }) = self[parent].best.clone()
            && last(&solution, pushes).first() == Some(&push)
        {
            news |= self.nodes[child.0].offer(&solution, Pushes(pushes.0 - 1));
        }
        news
    }

    /// A child's solution solves the parent with one push more. And every solution begins with
    /// some legal push, so once all are known the easiest of them bounds the parent.
    fn gather(&mut self, parent: NodeId) -> bool {
        let counts =
            || self[parent].children.iter().map(|&(push, it)| (push, it, self[it].count()));
        let least = counts().filter_map(|(.., count)| Some(count.least()? + Pushes(1))).min();
        let through = |(push, child, count): (_, _, Count)| {
            Some(Best { pushes: count.most()? + Pushes(1), way: Way::Through(push, child) })
        };
        let shortest = counts().filter_map(through).min_by_key(|best| best.pushes);
        let node = &mut self.nodes[parent.0];
        let mut news = node.complete && node.raise(least);
        if let Some(shortest) = shortest
            && node.best.as_ref().is_none_or(|best| shortest.pushes < best.pushes)
        {
            (node.best, news) = (Some(shortest), true);
        }
        news
    }
}

fn last(solution: &[Push], pushes: Pushes) -> &[Push] {
    &solution[solution.len() - pushes.0 as usize..]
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
        let mut tree = Tree::new();
        tree.learn_solution(Tree::ROOT, vec![right(1), right(2), right(3)]);
        let first = tree.grow(Tree::ROOT, right(1));
        assert_eq!(tree[first].count(), Count::Between(Pushes(0), Pushes(2)));
        tree.learn_bound(Tree::ROOT, Some(Pushes(2)));
        assert_eq!(tree[Tree::ROOT].count(), Count::Exact(Pushes(3)));
        let second = tree.grow(first, right(2));
        assert_eq!(tree[second].count(), Count::Exact(Pushes(1)));
        assert_eq!(tree.plan(second).collect::<Vec<_>>(), [right(3)]);
    }

    #[test]
    fn a_later_solution_solves_all_that_came_before() {
        let mut tree = Tree::new();
        let first = tree.grow(Tree::ROOT, right(1));
        let second = tree.grow(first, right(2));
        tree.learn_solution(second, vec![right(3)]);
        assert_eq!(tree[Tree::ROOT].count(), Count::Between(Pushes(1), Pushes(3)));
        assert_eq!(tree.plan(Tree::ROOT).collect::<Vec<_>>(), [right(1), right(2), right(3)]);
    }

    #[test]
    fn a_position_is_dead_once_all_its_pushes_are() {
        let mut tree = Tree::new();
        let only = tree.grow(Tree::ROOT, right(2));
        tree.learn_bound(only, None);
        assert_eq!(tree[Tree::ROOT].count(), Count::AtLeast(Pushes(0)));
        tree.expand(Tree::ROOT, &drawn(".@$-"));
        assert_eq!(tree[Tree::ROOT].count(), Count::Dead);
    }

    #[test]
    fn a_solved_position_is_not_dead_for_want_of_pushes() {
        let mut tree = Tree::new();
        tree.expand(Tree::ROOT, &drawn("@*"));
        assert_ne!(tree[Tree::ROOT].count(), Count::Dead);
    }
}
