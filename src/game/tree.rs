//! Sequences of moves that share their beginnings, each shared move stored once.

use std::iter::successors;

use crate::rules::{Direction, Move};

/// The place that some moves lead to from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(u32);

impl Node {
    pub const START: Self = Self(0);

    /// Its place in a table of [`Tree::len`] entries.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The tree only grows, and a node comes after its parent.
#[derive(Clone, Debug)]
pub struct Tree(Vec<Links>);

#[derive(Clone, Copy, Debug)]
struct Links {
    step: Move,
    parent: Node,
    child: Option<Node>,
    sibling: Option<Node>,
    moves: u32,
    pushes: u32,
}

impl Default for Tree {
    fn default() -> Self {
        let step = Move::Walk(Direction::Down);
        let parent = Node::START;
        Self(vec![Links { step, parent, child: None, sibling: None, moves: 0, pushes: 0 }])
    }
}

impl Tree {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// How many moves lead to `node`, and how many of them are pushes.
    pub fn counts(&self, node: Node) -> (u32, u32) {
        (self.0[node.index()].moves, self.0[node.index()].pushes)
    }

    /// Where `moves` lead from `node`. What is missing of the way is added.
    pub fn grow(&mut self, node: Node, moves: &[Move]) -> Node {
        moves.iter().fold(node, |node, &step| {
            self.child(node, step).unwrap_or_else(|| self.add_child(node, step))
        })
    }

    /// Where `moves` lead from the start, if the tree holds them.
    pub fn find(&self, moves: &[Move]) -> Option<Node> {
        moves.iter().try_fold(Node::START, |node, &step| self.child(node, step))
    }

    /// The nodes from `node` back to the start, which is left out, each with the move into it.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = (Node, Move)> {
        successors(Some(node), |node| Some(self.parent(*node)))
            .take_while(|&node| node != Node::START)
            .map(|node| (node, self.0[node.index()].step))
    }

    pub fn parent(&self, node: Node) -> Node {
        self.0[node.index()].parent
    }

    /// The moves from the start to `node`.
    pub fn moves_to(&self, node: Node) -> Vec<Move> {
        let mut moves: Vec<Move> = self.way_back(node).map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }

    /// For each node, whether the way to it passes or ends on `node`.
    pub fn through(&self, node: Node) -> Vec<bool> {
        let mut passes = vec![false; self.len()];
        passes[node.index()] = true;
        for index in node.index() + 1..self.len() {
            passes[index] = passes[self.0[index].parent.index()];
        }
        passes
    }

    /// For each node of `other`, the node of this tree that the same moves lead to.
    pub fn matching(&self, other: &Self) -> Vec<Option<Node>> {
        let mut same = vec![Some(Node::START)];
        for links in &other.0[1..] {
            same.push(same[links.parent.index()].and_then(|node| self.child(node, links.step)));
        }
        same
    }

    /// The moves that go on from `node`, each with the node that it leads to.
    pub fn children(&self, node: Node) -> impl Iterator<Item = (Node, Move)> {
        successors(self.0[node.index()].child, |child| self.0[child.index()].sibling)
            .map(|child| (child, self.0[child.index()].step))
    }

    fn child(&self, node: Node, step: Move) -> Option<Node> {
        self.children(node).find_map(|(child, its_step)| (its_step == step).then_some(child))
    }

    fn add_child(&mut self, parent: Node, step: Move) -> Node {
        let node = Node(self.len() as u32);
        let (moves, pushes) = self.counts(parent);
        let moves = moves + 1;
        let pushes = pushes + u32::from(step.is_push());
        let sibling = self.0[parent.index()].child.replace(node);
        self.0.push(Links { step, parent, child: None, sibling, moves, pushes });
        node
    }
}
